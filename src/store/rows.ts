import type { Db, Tables } from "./tables.ts";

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
