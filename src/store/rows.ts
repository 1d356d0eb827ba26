import type { SelectQueryBuilder } from "kysely";
import type { Db, Tables } from "./tables.ts";

/** Starts a query of the rows that have these values. One that is undefined narrows nothing. */
export function rowsWith<Table extends keyof Tables>(db: Db, table: Table, values: Partial<Tables[Table]>) {
  const rows = db.selectFrom(table) as SelectQueryBuilder<Tables, Table, Record<never, never>>;
  return rows.where((row) => row.and(values as never));
}

/** Inserts a row, unless the table has one with its key. */
export function insertNew<Table extends keyof Tables>(db: Db, table: Table, row: Tables[Table]) {
  return into(db, table, row).onConflict((old) => old.doNothing());
}

/** Inserts a row, in place of any with the same values in the columns of the key. */
export function upsert<Table extends keyof Tables>(
  db: Db,
  table: Table,
  key: (keyof Tables[Table])[],
  row: Tables[Table],
) {
  return into(db, table, row).onConflict((old) => old.columns(key as never[]).doUpdateSet(row as never));
}

function into<Table extends keyof Tables>(db: Db, table: Table, row: Tables[Table]) {
  return db.insertInto(table).values(row as never);
}
