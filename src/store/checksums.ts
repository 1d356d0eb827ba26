import { sql } from "kysely";
import { digest } from "../kernel/json.ts";
import { upsert } from "./rows.ts";
import type { Db, Tables } from "./tables.ts";

/** What playing again cannot check: how a study was described, what a lab concluded, and that a trial was finished. */
const CHECKED = {
  studies: { key: sql<string>`name`, text: "record" },
  conditions: { key: sql<string>`id`, text: "record" },
  documents: { key: sql<string>`name`, text: "record" },
  trials: { key: sql<string>`condition || '/' || trial`, text: "usage" },
} as const;

type Checksum = Tables["checksums"];
type CheckedTable = Checksum["source"];

/** Call it in the transaction that writes the row. */
export async function saveChecksum(db: Db, source: CheckedTable, name: string, text: string): Promise<void> {
  await upsert(db, "checksums", ["source", "name"], { source, name, digest: digest(text) }).execute();
}

/** The checksums of the rows as they stand. */
export async function computeChecksums(db: Db): Promise<Checksum[]> {
  const tables: Checksum[][] = [];
  for (const source of Object.keys(CHECKED) as CheckedTable[]) {
    const { key, text } = CHECKED[source];
    const rows = await db
      .selectFrom(source)
      .select([key.as("name"), sql.ref<string>(text).as("text")])
      .execute();
    tables.push(rows.map((row) => ({ source, name: row.name, digest: digest(row.text) })));
  }
  return tables.flat();
}

export interface Mismatch {
  readonly source: CheckedTable;
  readonly name: string;
  readonly change: "edited" | "deleted" | "added";
}

/** The rows that are not as cheaptalk wrote them. */
export async function findMismatches(db: Db): Promise<Mismatch[]> {
  const byRow = (checksums: readonly Checksum[]) => new Map(checksums.map((one) => [`${one.source}/${one.name}`, one]));
  const written = byRow(await db.selectFrom("checksums").selectAll().execute());
  const standing = byRow(await computeChecksums(db));
  return [...new Map([...written, ...standing])].flatMap(([row, { source, name }]): Mismatch[] => {
    if (written.get(row)?.digest === standing.get(row)?.digest) return [];
    return [{ source, name, change: !written.has(row) ? "added" : standing.has(row) ? "edited" : "deleted" }];
  });
}
