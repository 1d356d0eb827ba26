import { setImmediate as nextTurn } from "node:timers/promises";
import { sql } from "kysely";
import type { Backend } from "./backend.ts";
import type { Db } from "./tables.ts";

type Work<T> = (db: Db) => Promise<T>;

/** Reads and writes on a backend. Writes that arrive together share one commit. */
export class Database {
  #batch: { works: Work<unknown>[]; results: Promise<unknown[]> } | undefined;
  #idle: Promise<unknown> = Promise.resolve();

  /** @param format Below the newest only for a run of an earlier release that is open for reading. */
  constructor(
    private readonly backend: Backend,
    readonly format: number,
  ) {}

  get writable(): boolean {
    return this.backend.writable;
  }

  read<T>(work: Work<T>): Promise<T> {
    return this.backend.guard(() => work(this.backend.db));
  }

  /** Reads the run as it stood at one moment, whatever is being written. The work may use only the `db` it is given. */
  snapshot<T>(work: Work<T>): Promise<T> {
    return this.read((db) => {
      const transaction = db.transaction();
      // SQLite's transactions are always snapshots.
      return (this.backend.url ? transaction.setIsolationLevel("repeatable read") : transaction).execute(work);
    });
  }

  /** Throws `Damaged` if any page is unsound, even one that no query would meet. */
  checkPages(): Promise<void> {
    return this.read(() => this.backend.checkPages());
  }

  /** Resolves once the work is committed. It may be run again after a lost connection, so it must be idempotent. */
  async write<T>(work: Work<T>): Promise<T> {
    if (!this.#batch) {
      const works: Work<unknown>[] = [];
      const results = this.#idle.then(() => nextTurn()).then(() => this.#commit(works));
      this.#batch = { works, results };
      this.#idle = results.catch(() => {});
    }
    const { works, results } = this.#batch;
    const index = works.push(work) - 1;
    return (await results)[index] as T;
  }

  /** For one statement that nothing else should fail with, and that closing should not wait for. */
  writeAlone<T>(work: Work<T>): Promise<T> {
    return this.read(work);
  }

  /** In milliseconds since 1970, by a clock that all the machines of a run share. */
  async now(): Promise<number> {
    if (!this.backend.url) return Date.now();
    const { rows } = await this.read((db) => sql<{ now: Date }>`select clock_timestamp() as now`.execute(db));
    return Number(rows[0]?.now);
  }

  async close(): Promise<void> {
    await this.#idle;
    await this.backend.close();
  }

  #commit(works: readonly Work<unknown>[]): Promise<unknown[]> {
    this.#batch = undefined;
    return this.read((db) =>
      db.transaction().execute(async (inside) => {
        const results: unknown[] = [];
        for (const work of works) results.push(await work(inside));
        return results;
      }),
    );
  }
}
