import { type Columns, factorCells, factorColumns, type Row } from "../analysis/export/table.ts";
import type { Records } from "../analysis/pivot/types.ts";
import { tagsText } from "../analysis/tables/cells.ts";
import type { ConditionResult, Figures, Results } from "../analysis/types.ts";

/** Every estimate of a study, unrounded, one to a row: for the table, by player, by group, by tags and by round. */
export function estimateRecords({ conditions }: Results): Records {
  const columns: Columns = {
    condition: "text",
    ...factorColumns(conditions),
    ...{ metric: "text", player: "text", model: "text", group: "text", tags: "text", round: "integer" },
    ...{ mean: "number", low: "number", high: "number", n: "integer" },
  };
  const rows = conditions.flatMap((condition) => {
    const own = factorCells(condition);
    return estimatesOf(condition).flatMap((row) => {
      const model = typeof row.player === "string" ? condition.cast[row.player]?.model : undefined;
      return row.mean === null ? [] : { condition: condition.label, ...own, ...row, model };
    });
  });
  return { columns, rows };
}

function estimatesOf({ metrics, players, groups, splits, curves = [] }: ConditionResult): Row[] {
  const rowsOf = (figures: Figures, whose = {}) =>
    Object.entries(figures).map(([metric, estimate]) => ({ metric, ...whose, ...estimate }));
  return [
    ...rowsOf(metrics),
    ...Object.entries(players).flatMap(([player, figures]) => rowsOf(figures, { player })),
    ...Object.entries(groups).flatMap(([group, figures]) => rowsOf(figures, { group })),
    ...splits.map((split) => ({ ...split, tags: tagsText(split.tags) })),
    ...curves.flatMap(({ points, tags, ...whose }) =>
      points.map((estimate, index) => ({ ...whose, tags: tagsText(tags), round: index + 1, ...estimate })),
    ),
  ];
}
