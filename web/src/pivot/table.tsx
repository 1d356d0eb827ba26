import { figureColumns } from "../../../src/analysis/pivot/table.ts";
import type { Heading, Pivot } from "../../../src/analysis/pivot/types.ts";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import { capitalised } from "../../../src/kernel/format.ts";
import { byLabel } from "../../../src/report/charts/figures.ts";
import { Figure } from "../components/cells.tsx";
import { type Column, Table } from "../components/table.tsx";
import { figureLink } from "../route.ts";

/** A cell that pools nothing leads to its transcripts. */
export function PivotTable({ pivot, conditions }: { pivot: Pivot; conditions: readonly ConditionResult[] }) {
  const known = byLabel(conditions);
  const keys = pivot.rows.axes.map(
    (axis, index): Column<Heading> => ({ heading: capitalised(axis), value: ({ labels }) => labels[index] || "–" }),
  );
  const figures = figureColumns(pivot).map(
    ({ title, remark, unit, at }): Column<Heading> => ({
      heading: remark ? `${title}, ${remark}` : title,
      numeric: true,
      value: (row) => at(row).estimate?.mean,
      cell(row) {
        const { cell, estimate, type } = at(row);
        if (!cell || !estimate) return <span class="muted">–</span>;
        const { player, round } = { ...cell.row, ...cell.col };
        const only = cell.conditions.length === 1 && !remark && known.get(cell.conditions[0] ?? "");
        const slice = { metric: cell.metric, player: player?.toString(), round: Number(round) || undefined };
        return <Figure {...{ estimate, type, unit }} href={only ? figureLink(only, slice) : undefined} />;
      },
    }),
  );
  return <Table label="Pivot" columns={[...keys, ...figures]} rows={pivot.rows.headings} />;
}
