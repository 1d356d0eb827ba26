/** Describes a pivot as charts, which carry its figures with them. */

import { groupBy, unique } from "../../kernel/collections.ts";
import { capitalised } from "../../kernel/format.ts";
import { scaleDependsOnGame } from "../../kernel/metrics.ts";
import { at, range } from "../../kernel/numbers.ts";
import type { LineChart } from "../../kernel/page/charts.ts";
import { NO_ESTIMATE } from "../statistics/interval.ts";
import { numbersIn, setsScale } from "./axes.ts";
import { cellsOf, keyOf } from "./grid.ts";
import { titleOf } from "./labels.ts";
import type { Heading, Pivot, PivotChart, Side } from "./types.ts";

/** As many as have a colour and a shape of their own. */
const MOST_SERIES = 8;

/** Numbers that only name things. */
const NOMINAL = ["position", "player", "minority", "majority", "condition", "label"];

interface Subject {
  readonly metric: string;
  /** Empty unless games are drawn apart. */
  readonly game: string;
}

/** The values of a side's last axis, if they are numbers and more than one. */
function stepsOf({ axes, headings }: Side): number[] | undefined {
  const last = axes.at(-1);
  if (last === undefined || NOMINAL.includes(last)) return undefined;
  const steps = numbersIn(unique(headings.flatMap((heading) => heading.at[last] ?? [])));
  return steps && steps.length > 1 ? steps.sort((a, b) => a - b) : undefined;
}

/**
 * Lines along the last axis of the columns, or else of the rows, if that is numeric. Otherwise a dot for each cell.
 * Each metric has charts of its own, and so has each game where the metric's scale depends on it.
 */
export function pivotCharts(pivot: Pivot, type?: PivotChart["type"]): PivotChart[] {
  return Object.entries(pivot.metrics).flatMap(([metric, definition]) => {
    const cells = pivot.cells.filter((cell) => cell.metric === metric);
    const apart = [...pivot.rows.axes, ...pivot.cols.axes].filter(
      (name) => scaleDependsOnGame(definition) && setsScale({ name }),
    );
    const gameOf = ({ row, col }: Pivot["cells"][number]) => apart.map((axis) => row[axis] ?? col[axis]).join(", ");
    return [...groupBy(cells, gameOf)].flatMap(([game, some]) => {
      const own = narrowed(pivot, some, ["metric", ...apart]);
      const along = [own, transposed(own)].find(({ cols }) => stepsOf(cols));
      const subject = { metric, game };
      return along && (type ?? "lines") === "lines" ? lines(along, subject) : bars(own, subject, type === "stacks");
    });
  });
}

/** Some of a pivot's cells, without the axes on which they all agree. */
function narrowed(pivot: Pivot, cells: Pivot["cells"], fixed: readonly string[]): Pivot {
  const sideOf = ({ axes, headings }: Side, side: "row" | "col"): Side => {
    const used = new Set(cells.map((cell) => keyOf(cell[side])));
    const stays = (_: string, index: number) => !fixed.includes(at(axes, index));
    return {
      axes: axes.filter(stays),
      headings: headings.flatMap((one) =>
        used.has(keyOf(one.at)) ? { ...one, labels: one.labels.filter(stays) } : [],
      ),
    };
  };
  return { ...pivot, cells, rows: sideOf(pivot.rows, "row"), cols: sideOf(pivot.cols, "col") };
}

function transposed(pivot: Pivot): Pivot {
  const cells = pivot.cells.map((cell) => ({ ...cell, row: cell.col, col: cell.row }));
  return { ...pivot, rows: pivot.cols, cols: pivot.rows, cells };
}

/** What the headings have in common on all axes but the last, and those that share it. */
function panelsOf({ axes, headings }: Side): [string, Heading[]][] {
  return [...groupBy(headings, ({ labels }) => titleOf(labels.slice(0, -1), axes))];
}

function inEights<Item>(items: readonly Item[]): Item[][] {
  return range(Math.ceil(items.length / MOST_SERIES)).map((n) => items.slice(n * MOST_SERIES, (n + 1) * MOST_SERIES));
}

function frame(
  pivot: Pivot,
  { metric, game }: Subject,
  rows: readonly Heading[],
  cols: readonly Heading[],
  panel: string[],
) {
  const cellAt = cellsOf(pivot);
  const cells = rows.flatMap((row) => cols.flatMap((col) => cellAt(row.at, col.at) ?? []));
  const label = `${pivot.cumulative ? "cumulative " : ""}${pivot.metrics[metric]?.label}`;
  return {
    title: [capitalised(label), [game, ...panel].filter(Boolean).join(", ")].filter(Boolean).join(": "),
    axis: capitalised(label),
    conditions: unique(cells.flatMap(({ conditions }) => conditions)),
    ...(pivot.cumulative && { note: "Each trial's figures, added up over the rounds so far." }),
  };
}

/** A line for each row. With too many for one chart, the rows' outer axes part them. */
function lines(pivot: Pivot, subject: Subject): LineChart[] {
  const [cellAt, { rows, cols }] = [cellsOf(pivot), pivot];
  const across = at(cols.axes, cols.axes.length - 1);
  const isParted = rows.headings.length > MOST_SERIES && rows.axes.length > 1;
  const rowPanels: [string, readonly Heading[]][] = isParted ? panelsOf(rows) : [["", rows.headings]];
  const nameOf = ({ labels }: Heading) =>
    isParted ? titleOf(labels.slice(-1), rows.axes.slice(-1)) : titleOf(labels, rows.axes);
  return panelsOf(cols).flatMap(([colTitle, all]) => {
    const steps = all.filter((col) => Object.hasOwn(col.at, across));
    return rowPanels.flatMap(([rowTitle, some]) =>
      inEights(some.filter((row) => steps.some((col) => cellAt(row.at, col.at)))).map((drawn) => ({
        ...{
          type: "lines" as const,
          ...frame(pivot, subject, drawn, steps, [rowTitle, colTitle]),
          metrics: [subject.metric],
        },
        ...{ across, steps: steps.map((col) => Number(col.at[across])) },
        rows: drawn.map((row) => ({
          title: nameOf(row),
          estimates: steps.map((col) => cellAt(row.at, col.at)?.estimate ?? NO_ESTIMATE),
        })),
      })),
    );
  });
}

/** A row for each row, and in it a dot or a part for each value of the columns' last axis. */
function bars(pivot: Pivot, subject: Subject, stacked: boolean): PivotChart[] {
  const [cellAt, { rows, cols }] = [cellsOf(pivot), pivot];
  return panelsOf(cols).flatMap(([title, all]) =>
    (stacked ? [all] : inEights(all)).map((series) => {
      const drawn = rows.headings.filter((row) => series.some((col) => cellAt(row.at, col.at)));
      const labelOf = ({ labels }: Heading) => titleOf(labels.slice(-1), cols.axes.slice(-1));
      const lone = series.length === 1 ? series.map(labelOf) : [];
      return {
        type: stacked ? "stacks" : "intervals",
        ...frame(pivot, subject, drawn, series, [title, ...lone]),
        metrics: series.map((col) => ({ metric: subject.metric, label: labelOf(col) || "–" })),
        rows: drawn.map((row) => ({
          title: titleOf(row.labels, rows.axes) || "all",
          estimates: series.map((col) => cellAt(row.at, col.at)?.estimate ?? NO_ESTIMATE),
        })),
      };
    }),
  );
}
