/** Reads a pivot's axes, and adds those that it would be wrong to pool over. */

import { firstRepeated, unique } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { type Metric, scaleDependsOnGame } from "../../kernel/metrics.ts";
import type { PivotSpec } from "../../kernel/pivot-spec.ts";
import { listOf } from "../../kernel/wording.ts";
import { type Axis, axisNamed, type Source, setsScale } from "./axes.ts";
import { gridOf, type Layout } from "./grid.ts";
import type { PivotData } from "./types.ts";

export function sidesNamed({ rows = [], cols = [] }: PivotSpec, axes: ReadonlyMap<string, Axis>) {
  const named = (names: readonly string[]) => names.map((name) => axisNamed(name, axes));
  const sides = { rows: named(rows), cols: named(cols) };
  const twice = firstRepeated([...sides.rows, ...sides.cols]);
  if (twice) throw new InputError(`The axis "${twice.name}" is given twice. Keep it in the rows or in the columns.`);
  return sides;
}

/** The grid, with whatever axes must be added to it, and the reasons that a reader should be given. */
export function gridApart<Item extends Source>(
  sources: readonly Item[],
  layout: Layout,
  data: PivotData,
  axes: ReadonlyMap<string, Axis>,
  reasons: readonly string[] = [],
): { grid: ReturnType<typeof gridOf<Item>>; reasons: readonly string[] } {
  const grid = gridOf(sources, layout, data);
  const next = separationFor(grid.cells, data.metrics, axes);
  if (!next) return { grid, reasons };
  const wider = next.side === "rows" ? { rows: [next.axis, ...layout.rows] } : { cols: [...layout.cols, next.axis] };
  return gridApart(sources, { ...layout, ...wider }, data, axes, next.reason ? [...reasons, next.reason] : reasons);
}

interface Separation {
  readonly axis: Axis;
  readonly side: "rows" | "cols";
  readonly reason?: string;
}

/** The first axis over which some cell would pool figures that must stay apart. */
function separationFor(
  cells: readonly { readonly sources: readonly Source[] }[],
  metrics: Readonly<Record<string, Metric>>,
  axes: ReadonlyMap<string, Axis>,
): Separation | undefined {
  /** The labels of the metrics, of those that `applies` picks, that some cell pools over an axis. */
  const pooledOver = (axis: Axis, applies: (metric: Metric) => boolean) =>
    unique(
      cells.flatMap(({ sources }) => {
        const metric = metrics[sources[0]?.metric ?? ""];
        const isPooled = () => unique(sources.map((source) => axis.valuesOf(source)?.[0])).length > 1;
        return metric && applies(metric) && isPooled() ? metric.label : [];
      }),
    );
  for (const axis of axes.values()) {
    if (axis.of === "tags" && pooledOver(axis, ({ splitOnly = false }) => splitOnly).length > 0) {
      return { axis, side: "cols" };
    }
    const scaled = setsScale(axis) ? pooledOver(axis, scaleDependsOnGame) : [];
    if (scaled.length > 0) {
      const reason = `Each ${axis.name} is shown apart, since the scale of ${listOf(scaled)} differs between them.`;
      return { axis, side: "rows", reason };
    }
  }
  return undefined;
}
