/** Finds the trials that several runs share, and which run's copy of each is kept. */

import { groupBy } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { counted } from "../../kernel/format.ts";
import { type Call, keyText } from "../../kernel/journal.ts";
import { at } from "../../kernel/numbers.ts";
import { saveChecksum } from "../../store/checksums.ts";
import { unpack } from "../../store/pack.ts";
import type { StoredTrial, TrialKey } from "../../store/records.ts";
import { insertNew, rowsWith } from "../../store/rows.ts";
import { conditionsIn } from "../../store/studies.ts";
import type { Db } from "../../store/tables.ts";
import { callsIn, startedIn } from "../../store/trial-log.ts";
import { same } from "../replay.ts";
import { trialName } from "../schedule.ts";
import type { Source } from "./source.ts";

const MOST_NAMED = 5;

/** One trial, and the runs that hold any of it: first the one that got furthest. */
export interface HeldTrial {
  readonly key: TrialKey;
  readonly holders: readonly Source[];
}

/** Refuses, naming them, the trials that were played differently in two runs. */
export async function chooseTrials(sources: readonly Source[]): Promise<HeldTrial[]> {
  const held: { key: TrialKey; source: Source }[][] = [];
  for (const source of sources) held.push((await startedIn(source.db)).map((key) => ({ key, source })));
  const trials: HeldTrial[] = [];
  const conflicts: HeldTrial[] = [];
  for (const copies of groupBy(held.flat(), ({ key }) => trialName(key)).values()) {
    const { key } = at(copies, 0);
    const holders = copies.map(({ source }) => source);
    if (holders.length === 1) {
      trials.push({ key, holders });
      continue;
    }
    const played = await Promise.all(holders.map((source) => readCopy(source, key)));
    played.sort((a, b) => Number(b.finished) - Number(a.finished) || b.rounds.length - a.rounds.length);
    trials.push({ key, holders: played.map(({ source }) => source) });
    const rivals = await firstRivals(played, key);
    if (rivals) conflicts.push({ key, holders: rivals });
  }
  if (conflicts.length > 0) throw await refusal(conflicts);
  return trials;
}

/** One run's copy of a trial: the events of its ended rounds, and the calls of the round in play. */
async function readCopy(source: Source, key: TrialKey) {
  const rounds = await rowsWith(source.db, "rounds", key).select("events").orderBy("round").execute();
  const journal = await rowsWith(source.db, "journal", key).select("record").execute();
  const finished = await rowsWith(source.db, "trials", key).select("summary").executeTakeFirst();
  return {
    source,
    finished: finished !== undefined,
    fingerprint: finished && unpack<StoredTrial>(finished.summary).fingerprint,
    rounds,
    open: journal.map(({ record }) => unpack<Call>(record)),
  };
}

type Copy = Awaited<ReturnType<typeof readCopy>>;

/** @param copies The furthest first. */
async function firstRivals(copies: readonly Copy[], key: TrialKey): Promise<Source[] | undefined> {
  for (const [index, behind] of copies.entries()) {
    for (const ahead of copies.slice(0, index))
      if (!(await leadsTo(behind, ahead, key))) return [ahead.source, behind.source];
  }
  return undefined;
}

/** Whether one copy is the same game as another, as far as it goes. */
async function leadsTo(behind: Copy, ahead: Copy, key: TrialKey): Promise<boolean> {
  if (behind.finished) return behind.fingerprint === ahead.fingerprint;
  const eventsOf = (copy: Copy) => copy.rounds.slice(0, behind.rounds.length).map(({ events }) => unpack(events));
  if (!same(eventsOf(behind), eventsOf(ahead))) return false;
  for (const [round, calls] of groupBy(behind.open, (call) => call.round)) {
    const theirs = new Map((await callsIn(ahead.source.db, key, round)).map((call) => [keyText(call), call]));
    const differs = (call: Call, other = theirs.get(keyText(call))) =>
      other && !same([call.question, call.reading], [other.question, other.reading]);
    if (calls.some((call) => differs(call))) return false;
  }
  return true;
}

async function refusal(conflicts: readonly HeldTrial[]): Promise<InputError> {
  const named: string[] = [];
  for (const { key, holders } of conflicts.slice(0, MOST_NAMED)) {
    const condition = (await conditionsIn(at(holders, 0).db, [key.condition])).get(key.condition);
    named.push(
      `  trial ${key.trial} of "${condition?.label ?? key.condition}", in ${holders.map(({ label }) => label).join(" and ")}`,
    );
  }
  return new InputError(
    [
      `Nothing was merged, as the runs hold different answers for ${counted(conflicts.length, "trial")}:`,
      ...named,
      ...(conflicts.length > MOST_NAMED ? [`  and ${conflicts.length - MOST_NAMED} more`] : []),
      'Runs can be pooled if each plays other conditions, or has a "seed" of its own.',
    ].join("\n"),
  );
}

/** Copies the furthest copy whole. A call that only another has is paid for too, so it is kept if its round is still open. */
export async function copyTrial({ key, holders }: HeldTrial, target: Db): Promise<void> {
  const { db } = at(holders, 0);
  const rounds = await rowsWith(db, "rounds", key).selectAll().execute();
  for (const row of rounds) await target.insertInto("rounds").values(row).execute();
  const finished = await rowsWith(db, "trials", key).selectAll().executeTakeFirst();
  if (finished) {
    await target.insertInto("trials").values(finished).execute();
    return saveChecksum(target, "trials", `${key.condition}/${key.trial}`, finished.usage);
  }
  for (const holder of holders) {
    for (const row of await rowsWith(holder.db, "journal", key).selectAll().execute()) {
      if (!rounds.some(({ round }) => round === row.round)) await insertNew(target, "journal", row).execute();
    }
  }
}
