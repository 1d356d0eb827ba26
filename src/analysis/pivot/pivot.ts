import { unique } from "../../kernel/collections.ts";
import { InputError, matchName, unknownName } from "../../kernel/errors.ts";
import type { Metric } from "../../kernel/metrics.ts";
import type { PivotSpec } from "../../kernel/pivot-spec.ts";
import { listOf } from "../../kernel/wording.ts";
import { chooseConditions } from "../condition-choice.ts";
import { headlineMetrics } from "../metric-choice.ts";
import { estimate } from "../statistics/interval.ts";
import { pool } from "../statistics/pool.ts";
import { isRate, isStrict } from "../statistics/scale.ts";
import { type Axis, axesOf, axisNamed } from "./axes.ts";
import { changesFrom } from "./change.ts";
import { filtered, wantedBy } from "./filter.ts";
import { conditionsOf } from "./grid.ts";
import { gridApart, sidesNamed } from "./layout.ts";
import { filterTexts, notesOn } from "./notes.ts";
import { type Measured, narrowedTo, samplesOf, sourcesOf, tagsOf, totalsOf } from "./sources.ts";
import type { Pivot, PivotData } from "./types.ts";

/**
 * Lays metrics out by any axes, and pools over the rest. Trial k shares its random draws across conditions, so it is one
 * sample however many of them a cell pools.
 * @throws `InputError` for an unknown metric, axis or value, or where nothing was measured at such a place.
 */
export function pivotOf(whole: PivotData, spec: PivotSpec): Pivot {
  const metrics = metricsNamed(spec.metrics, whole.metrics);
  const names = Object.keys(metrics);
  const data = narrowedTo({ ...whole, conditions: chooseConditions(whole.conditions, spec.conditions) }, names);
  if (data.conditions.every(({ columns }) => columns.length === 0)) {
    throw new InputError(`No finished trial observed ${listOf(names, "or")}.`);
  }
  const axes = axesOf(data.conditions);
  const wanted = wantedBy(spec.where, axes);
  const sides = sidesNamed(spec, axes);
  const isShown = (axis: Axis) => [...sides.rows, ...sides.cols].includes(axis);
  if (names.length > 1 && !isShown(axisNamed("metric", axes))) sides.cols.unshift(axisNamed("metric", axes));
  const used = [...sides.rows, ...sides.cols, ...wanted.keys()];
  const all = names.flatMap((metric) => {
    const ownTags = metrics[metric]?.splitOnly ? tagsOf(data.conditions, metric) : [];
    return sourcesOf(data.conditions, metric, [...used, ...ownTags.map((tag) => axisNamed(tag, axes))]);
  });
  checkRounds(all, used, spec);
  if (spec.cumulative && (!isShown(axisNamed("round", axes)) || Object.values(metrics).some(isRate))) {
    throw new InputError("A cumulative pivot needs the axis round, and a metric that is no rate.");
  }

  const { sources, kept } = filtered(all, wanted);
  const { grid, reasons } = gridApart(sources, { ...sides, kept }, data, axes);
  if (grid.cells.length === 0) throw nothingThere(names, sources, used);

  const absent = names.filter((name) => !grid.cells.some((cell) => cell.sources[0]?.metric === name));
  const intervals = Object.values(data.scales).some(isStrict) ? "strict" : "default";
  const sampled = grid.cells.map((cell) => ({
    ...cell,
    samples: pool(cell.sources.map(spec.cumulative ? totalsOf : samplesOf)),
  }));
  const changes = spec.relativeTo && changesFrom(spec.relativeTo, { ...grid, cells: sampled }, axes, metrics);
  const only = [...(spec.conditions ?? []), ...filterTexts(kept)];
  return {
    ...{ metrics, intervals, ...grid },
    cells: sampled.map((cell) => {
      const { row, col, samples } = cell;
      const metric = cell.sources[0]?.metric ?? "";
      const scale = spec.cumulative ? ({ type: "mean", intervals } as const) : (data.scales[metric] ?? "mean");
      return {
        ...{ row, col, metric, estimate: estimate(samples, scale), ...changes?.of(cell, scale) },
        conditions: conditionsOf(cell.sources),
      };
    }),
    notes: [
      ...(spec.conditions?.length ? [`Only conditions whose labels hold ${listOf(spec.conditions)}.`] : []),
      ...reasons,
      ...(absent.length > 0 ? [`There is no figure here for ${listOf(absent, "or")}.`] : []),
      ...notesOn(grid.cells, sources, kept),
    ],
    ...(only.length > 0 && { only }),
    ...(changes && { relativeTo: changes.label }),
    ...(spec.cumulative && { cumulative: true }),
  };
}

function metricsNamed(written: PivotSpec["metrics"], known: PivotData["metrics"]): Record<string, Metric> {
  if (written === "all") return Object.fromEntries(Object.entries(known).filter(([, { splitOnly }]) => !splitOnly));
  return Object.fromEntries(
    unique(written?.length ? written : headlineMetrics(known)).map((each) => {
      const name = matchName(each, Object.keys(known)) ?? "";
      const metric = known[name];
      if (!metric) throw new InputError(unknownName("metric", each, Object.keys(known)));
      return [name, metric];
    }),
  );
}

function checkRounds(all: readonly Measured[], used: readonly Axis[], spec: PivotSpec) {
  const byRound = used.some(({ of }) => of === "rounds");
  const whole = unique(all.flatMap(({ metric, round }) => (round === undefined ? metric : [])));
  if (byRound && whole.length > 0 && (spec.cumulative || all.every(({ round }) => round === undefined))) {
    throw new InputError(`No figure is given by round for ${listOf(whole)}.`);
  }
}

function nothingThere(names: readonly string[], sources: readonly Measured[], used: readonly Axis[]): InputError {
  const lacking = used.find((axis) => sources.length > 0 && sources.every((one) => axis.valuesOf(one)?.length === 0));
  if (!lacking) return new InputError(`No finished trial has a figure of ${listOf(names, "or")} in such a place.`);
  return new InputError(`No figure of ${listOf(names, "or")} has a ${lacking.name}: ${whyLacking(lacking, sources)}.`);
}

function whyLacking(axis: Axis, sources: readonly Measured[]): string {
  const someSeatHasIt = sources.some((one) =>
    one.condition.seats.some((player) => axis.valuesOf({ ...one, player })?.length),
  );
  if (someSeatHasIt) return "it is a figure of the whole table, whose seats do not share one";
  return axis.name === "group" ? "no seated player has tags" : "no condition seats two players in unequal numbers";
}
