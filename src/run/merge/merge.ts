import { InputError } from "../../kernel/errors.ts";
import { awaitedBatchesIn } from "../../store/batches/batches.ts";
import { judgingsIn } from "../../store/judgings.ts";
import { spendingIn } from "../../store/ledger.ts";
import { withNewStore } from "../../store/new-store.ts";
import { openStore } from "../../store/open.ts";
import type { Store } from "../../store/store.ts";
import type { RunOptions } from "../options.ts";
import { recordFaults } from "../verify-records.ts";
import { chooseStudies, copyRecords, recountSpend, refuseRivalLabels } from "./records.ts";
import { type Source, withSnapshots } from "./source.ts";
import { chooseTrials, copyTrial } from "./trials.ts";

export interface MergeOptions extends Pick<RunOptions, "onNotice"> {
  /** A new file, or an empty database's URL. */
  readonly out: string;
}

export interface MergeResult {
  /** The trials in the merged run, finished or not. */
  readonly trials: number;
  /** How many of them were in more than one run. */
  readonly shared: number;
  readonly spentUsd: number;
}

/**
 * Pools runs into a new one, which is written whole or not at all. It only reads the runs, and runs no code.
 * @throws `InputError` if they conflict, naming where.
 */
export async function mergeRuns(runs: readonly string[], options: MergeOptions): Promise<MergeResult> {
  if (runs.length === 0) throw new InputError("Name the runs to merge.");
  const stores: Store[] = [];
  try {
    for (const run of new Set(runs)) stores.push(await openStore(run, "read"));
    for (const store of stores) await store.database.checkPages();
    const notices = stores.flatMap(({ warning }) => warning ?? []);
    const result = await withSnapshots(stores, (sources) =>
      merge(sources, options.out, (notice) => notices.push(notice)),
    );
    for (const notice of notices) options.onNotice?.(notice);
    return result;
  } finally {
    for (const store of stores) await store.close();
  }
}

async function merge(sources: readonly Source[], out: string, notify: (message: string) => void): Promise<MergeResult> {
  const batches = new Set<string>();
  for (const source of sources) {
    await refuseEdited(source);
    await refuseWaiting(source);
    for (const judging of await judgingsIn(source.db)) for (const { id } of judging.batches) batches.add(id);
    if ((await spendingIn(source.db)).budgetUsd !== null)
      notify(`The budget of ${source.label} does not pass to the merged run.`);
  }
  const studies = await chooseStudies(sources, notify);
  const trials = await chooseTrials(sources);
  await refuseRivalLabels(sources);

  const spentUsd = await withNewStore(out, ({ database }) =>
    database.write(async (target) => {
      await copyRecords(sources, studies, target);
      for (const trial of trials) await copyTrial(trial, target);
      return recountSpend(target);
    }),
  );
  const played = trials.filter(({ key }) => !batches.has(key.condition));
  return { trials: played.length, shared: played.filter(({ holders }) => holders.length > 1).length, spentUsd };
}

/** The merged run gets checksums and a spend of its own, which would hide an edit. */
async function refuseEdited({ label, db, format }: Source): Promise<void> {
  const [fault] = await recordFaults(db, format);
  if (!fault) return;
  const where = fault.trial === undefined ? fault.condition : `${fault.condition}, trial ${fault.trial}`;
  throw new InputError(`Nothing was merged, as ${label} does not verify. ${where}: ${fault.problem}`);
}

/** The merged run would pay for a pending batch's calls again. */
async function refuseWaiting({ label, db, format }: Source): Promise<void> {
  if ((await awaitedBatchesIn(db, format)).length === 0) return;
  throw new InputError(
    `Nothing was merged, as ${label} is waiting for a batch. Run its study again to collect it. Without batch, no other is sent.`,
  );
}
