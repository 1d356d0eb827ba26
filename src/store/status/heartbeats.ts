/**
 * What the processes that play a run last said of themselves. The rows lie in `derived`, and are no part of the run's
 * record: a process that finishes takes its own away, and no copy has them.
 */

import type { PauseReason } from "../../kernel/errors.ts";
import type { Database } from "../database.ts";
import { pack, unpack } from "../pack.ts";
import { upsert } from "../rows.ts";
import type { MissingByCondition } from "./missing.ts";
import type { Progress } from "./progress.ts";

const PREFIX = "status/";

/** A process that has not been heard from for this long no longer counts as playing. */
export const SILENCE_MS = 10_000;

/** Why a process plays no more. It ends `early` if it was not asked to play every trial, as with a pilot. */
export interface Ending {
  readonly cause: PauseReason | "interrupted" | "error" | "early";
  /** What the user was told. Absent if it might hold a key. */
  readonly message?: string;
}

export interface Heartbeat {
  /** Its process's own. */
  readonly id: string;
  /** By the database's clock, in milliseconds since 1970. */
  readonly at: number;
  readonly host: string;
  readonly pid: number;
  /** What was typed to start the process, and where. Absent for a program that uses the library. */
  readonly command?: { readonly text: string; readonly folder: string };
  /** The name of the study in play. Absent for a worker, which plays any. */
  readonly study?: string;
  /** Set for a worker that has nothing that it can play. */
  readonly isIdle?: boolean;
  readonly progress: Progress;
  readonly missing: MissingByCondition;
  readonly ending?: Ending;
}

export function isHeartbeat(derivedName: string): boolean {
  return derivedName.startsWith(PREFIX);
}

export class Heartbeats {
  constructor(private readonly database: Database) {}

  /** The latest first. */
  async all(): Promise<Heartbeat[]> {
    if (this.database.format < 2) return [];
    const rows = await this.database.read((db) =>
      db.selectFrom("derived").select("record").where("name", "like", `${PREFIX}%`).execute(),
    );
    return rows.map(({ record }) => unpack<Heartbeat>(record)).sort((a, b) => b.at - a.at);
  }

  async save(beat: Omit<Heartbeat, "at">): Promise<void> {
    const row = { name: PREFIX + beat.id, basis: "", record: pack({ at: await this.database.now(), ...beat }) };
    await this.database.writeAlone((db) => upsert(db, "derived", ["name"], row).execute());
  }

  async remove(id: string): Promise<void> {
    await this.database.writeAlone((db) =>
      db
        .deleteFrom("derived")
        .where("name", "=", PREFIX + id)
        .execute(),
    );
  }

  /** Why a process left the run has no bearing on it once another command plays. */
  async forgetDeparted(): Promise<void> {
    const now = await this.database.now();
    for (const { id, at, ending } of await this.all()) if (ending || now - at > SILENCE_MS) await this.remove(id);
  }
}
