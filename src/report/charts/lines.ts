import * as Plot from "@observablehq/plot";
import type { ConditionResult, Curve } from "../../analysis/types.ts";
import { unique } from "../../kernel/collections.ts";
import { capitalised } from "../../kernel/format.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { at, range } from "../../kernel/numbers.ts";
import type { LineChart } from "../../kernel/page/charts.ts";
import { figureLink } from "../addresses.ts";
import { nameWithModel } from "../lookup.ts";
import { captionOf, type Drawing, type FilledChart, type Layout, readingText, scaleFor, titled } from "./drawing.ts";
import { isOf, type PlacedRow, pointOf, type Slice, sliceOf } from "./figures.ts";
import { MOST_SERIES, seriesKey } from "./palette.ts";

interface Line {
  /** Empty for a lone line that needs no legend. */
  readonly label: string;
  /** One for each step. */
  readonly points: readonly Estimate[];
  /** Absent where it may pool several. */
  readonly condition?: ConditionResult;
  href?(step: number): string;
}

interface FilledLines extends FilledChart, Pick<LineChart, "across" | "steps" | "events" | "reference"> {
  /** By the condition's id. */
  readonly curves: ReadonlyMap<string, readonly Curve[]>;
  /** Whether even a lone line says which condition it is. */
  readonly named: boolean;
}

/** Estimates step by step, each line within the band of its intervals. */
export function drawLines(props: FilledLines): Drawing | undefined {
  const byRow = linesOf(props);
  // A metric that is not given by player is drawn for the whole table.
  const tables = props.conditions.map((condition) => ({ condition, title: condition.label }));
  const measured = byRow.length === 0 && props.rows.every(({ player }) => player) ? linesOf(props, tables) : byRow;
  if (measured.length === 0) return undefined;
  const lines = measured.slice(0, MOST_SERIES);
  const cut = measured.length > lines.length && `The first ${lines.length} of ${measured.length} lines are drawn.`;
  const { title, wide } = props;
  const conditions = unique(lines.flatMap(({ condition }) => condition ?? props.conditions));
  const caption = captionOf(lines.flatMap(({ points }) => points));
  return {
    ...{ title, conditions, wide, rowCount: 0 },
    note: [props.note, cut].filter(Boolean).join(" "),
    legend: lines.flatMap(({ label }, index) => (label ? seriesKey(label, index) : [])),
    part: () => ({ caption, options: (width) => draw(lines, props, width) }),
  };
}

function linesOf({ metrics, across, curves, named, ...props }: FilledLines, rows = props.rows): Line[] {
  const nameOf = ({ condition, player, title, note }: PlacedRow) => {
    if (title === player) return nameWithModel(condition, player);
    return named || title !== condition.label ? [title, note].filter(Boolean).join(": ") : "";
  };
  const lines = rows.flatMap((row) =>
    metrics.map((metric, index): Line => {
      if (row.estimates) return { label: row.title, points: row.estimates };
      const slice = sliceOf(row, metric, index);
      const { condition, player, link = slice.metric } = slice;
      return {
        condition,
        label: [nameOf(row), metrics.length > 1 && metric.label].filter(Boolean).join(", "),
        points: across ? pointsAcross(across, slice) : (curves.get(condition.id)?.find(isOf(slice))?.points ?? []),
        href: (step: number) => figureLink(condition, { metric: link, player, round: across ? undefined : step }),
      };
    }),
  );
  return lines.filter(({ points }) => points.some(({ mean }) => mean !== null));
}

function pointsAcross(tag: string, slice: Slice): Estimate[] {
  const splits = slice.condition.splits.filter(({ metric }) => metric === slice.metric);
  return range(Math.max(0, ...splits.map(({ tags }) => Number(tags[tag]) || 0))).map(
    (index) => pointOf({ ...slice, tags: { ...slice.tags, [tag]: index + 1 } }).estimate,
  );
}

function draw(lines: readonly Line[], props: FilledLines, width: number): Layout {
  const { scale: type, events = [], reference } = props;
  const across = capitalised(props.across ?? "round");
  const steps = props.steps ?? range(Math.max(...lines.map(({ points }) => points.length))).map((index) => index + 1);
  const [first, last] = [at(steps, 0), at(steps, steps.length - 1)];
  const every = Math.ceil(steps.length / (width / 36));
  const points = lines.flatMap((line, index) =>
    line.points.map((estimate, before) => ({
      ...estimate,
      ...seriesKey(line.label, index),
      row: index,
      step: at(steps, before),
      href: line.href?.(at(steps, before)),
      title: `${line.label}\n${across} ${at(steps, before)}: ${readingText(estimate, type)}`.trim(),
      // On a long line only some points bear its shape. One that has no neighbour would otherwise not show.
      dotted: (before + index) % every === 0 || [before - 1, before + 1].every((i) => line.points[i]?.mean == null),
    })),
  );
  const along = { x: "step", z: "label" };
  return {
    height: width > 700 ? 320 : 240,
    marginTop: events.length > 0 ? 24 : 12,
    marginLeft: 58,
    marginRight: 14,
    marginBottom: 38,
    x: {
      ...{ domain: [first, last > first ? last : first + 1], inset: 8, ...titled(across) },
      ticks: steps.every(Number.isInteger) ? Math.min(last - first + 1, width / 60) : width / 60,
      tickFormat: (step: number) => (Number.isInteger(step) || !steps.every(Number.isInteger) ? String(step) : ""),
    },
    y: { ...scaleFor(props, points), ticks: 5, grid: true },
    readings: points.flatMap((point) => (point.mean === null ? [] : { ...point, x: point.step, y: point.mean })),
    marks: [
      reference === undefined ? null : Plot.ruleY([reference], { stroke: "var(--muted)" }),
      Plot.ruleX(events, { x: "round", stroke: "var(--muted)", strokeDasharray: "3 3" }),
      Plot.text(events, { x: "round", text: "label", frameAnchor: "top", dy: -16, fontSize: 11, fill: "var(--muted)" }),
      Plot.areaY(points, {
        ...along,
        y1: "low",
        y2: "high",
        fill: "colour",
        fillOpacity: lines.length > 3 ? 0.08 : 0.14,
      }),
      Plot.line(points, { ...along, y: "mean", stroke: "colour", strokeWidth: steps.length > 60 ? 1.25 : 2 }),
      Plot.dot(
        points.filter(({ dotted }) => dotted),
        { x: "step", y: "mean", fill: "colour", symbol: "symbol", r: 3.5, href: "href", ariaLabel: "title" },
      ),
    ],
  };
}
