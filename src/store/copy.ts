import { InputError } from "../kernel/errors.ts";
import { fillFormat2 } from "./migrations.ts";
import { isHeartbeat } from "./status/heartbeats.ts";
import type { Store } from "./store.ts";
import type { Db, Tables } from "./tables.ts";

const TRIAL = ["condition", "trial"];

/** Each table's key, which gives its rows an order to page through. */
const FORMAT_1_KEYS = {
  cheaptalk: ["format"],
  studies: ["name"],
  conditions: ["id"],
  journal: [...TRIAL, "round", "kind", "seat", "attempt"],
  rounds: [...TRIAL, "round"],
  trials: TRIAL,
  holds: ["id"],
  documents: ["name"],
};

const KEYS: Record<keyof Tables, readonly string[]> = {
  ...FORMAT_1_KEYS,
  derived: ["name"],
  duplicates: ["id"],
  batches: ["id"],
  batched: ["id"],
  checksums: ["source", "name"],
};

const PAGE = 200;

/** Copies a run into an empty one, as it stood at one moment. The copy is written whole or not at all. */
export async function copyRun(from: Store, to: Store): Promise<void> {
  if ((await to.studies()).length > 0) throw new InputError(`${to.label} already holds a run. Name a new one.`);
  await from.database.checkPages();
  const older = from.database.format < 2;
  await from.database.snapshot((source) =>
    to.database.write(async (target) => {
      for (const table of Object.keys(older ? FORMAT_1_KEYS : KEYS))
        await copyTable(table as keyof Tables, source, target);
      if (older) await fillFormat2(target);
      await target.updateTable("cheaptalk").set({ format: to.database.format }).execute();
    }),
  );
}

async function copyTable(table: keyof Tables, source: Db, target: Db): Promise<void> {
  await target.deleteFrom(table).execute();
  const ordered = KEYS[table].reduce(
    (query, key) => query.orderBy(source.dynamic.ref(key)),
    source.selectFrom(table).selectAll(),
  );
  for (let offset = 0; ; offset += PAGE) {
    const rows = await ordered.limit(PAGE).offset(offset).execute();
    if (rows.length === 0) break;
    const kept = table === "derived" ? rows.filter(({ name }) => !isHeartbeat(name)) : rows;
    if (kept.length > 0) await target.insertInto(table).values(kept).execute();
  }
}
