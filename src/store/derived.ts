import { digest } from "../kernel/json.ts";
import type { Database } from "./database.ts";
import { pack, unpack } from "./pack.ts";
import { rowsWith, upsert } from "./rows.ts";

/**
 * Values that can be made again from a run's events, kept to save that work. Each has a `basis`: a text that changes
 * whenever the value would, such as a hash of the scoring and the trials that it was made from.
 */
export class Derived {
  constructor(private readonly database: Database) {}

  /** Undefined if the value is absent, or was made on another basis. */
  async get<T>(name: string, basis: string): Promise<T | undefined> {
    if (this.database.format < 2) return undefined;
    const row = await this.database.read((db) =>
      rowsWith(db, "derived", { name, basis }).select("record").executeTakeFirst(),
    );
    return row && unpack<T>(row.record);
  }

  /** A text that changes whenever a value whose name starts with `prefix` does. */
  async revision(prefix: string): Promise<string> {
    if (this.database.format < 2) return "";
    const rows = await this.database.read((db) =>
      db.selectFrom("derived").selectAll().where("name", "like", `${prefix}%`).orderBy("name").execute(),
    );
    return digest(JSON.stringify(rows));
  }

  /** Replaces the value of that name. A run that is open for reading keeps nothing. */
  async put(name: string, basis: string, value: unknown): Promise<void> {
    if (!this.database.writable) return;
    const row = { name, basis, record: pack(value) };
    await this.database.write((db) => upsert(db, "derived", ["name"], row).execute());
  }
}
