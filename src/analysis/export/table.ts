import { recordOf } from "../../kernel/collections.ts";
import type { Columns, ColumnType, Row } from "../../kernel/moves.ts";
import type { Condition } from "../../study/study.ts";

export type { Columns, ColumnType, Row };

/** A table whose rows are read from the run only as fast as they are taken. */
export interface Table {
  readonly columns: Columns;
  /** What whoever asked for it should be told. */
  readonly notices?: readonly string[];
  readonly rows: AsyncIterable<Row>;
}

/** A value as a flat file holds it. */
export function flat(value: unknown, type: ColumnType): string | number | boolean | null {
  if (value === undefined || value === null) return null;
  if (type === "json") return JSON.stringify(value);
  if (type === "text") return String(value);
  return type === "boolean" ? Boolean(value) : Number(value);
}

type Varied = Pick<Condition, "factors">;

/** A column for each thing that the conditions vary. */
export function factorColumns(conditions: readonly Varied[]): Columns {
  return recordOf(
    conditions.flatMap((condition) => Object.keys(factorCells(condition))),
    () => "text" as const,
  );
}

export function factorCells({ factors }: Varied): Row {
  return Object.fromEntries(Object.entries(factors).map(([factor, value]) => [`factor.${factor}`, value]));
}
