/** One pass over a study's calls, for what only they can tell: when they were made, and what was asked. */

import { getOrInsert, groupBy, unique } from "../kernel/collections.ts";
import { canonical, type JsonObject } from "../kernel/json.ts";
import { at } from "../kernel/numbers.ts";
import { describePlayer, isModel } from "../players/kinds/index.ts";
import { decodingOf, withoutBlocks } from "../players/model/sent-settings.ts";
import type { PlayerSpec } from "../players/spec.ts";
import type { Judging } from "../store/judgings.ts";
import type { StoredCall } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Condition } from "../study/study.ts";
import { type KeyFinder, refuseKey } from "./keys.ts";

/** The calls of one player that one model and host served, under one set of settings. */
export interface Serving {
  readonly player: string;
  readonly spec: PlayerSpec;
  readonly model?: string;
  readonly host?: string;
  readonly decoding: JsonObject;
  calls: number;
  /** Calls from format 1 have neither a day nor a release. */
  undated: number;
  readonly days: Set<string>;
  readonly releases: Set<string>;
}

export interface Samples {
  readonly condition: Condition;
  readonly trial: number;
  readonly calls: readonly StoredCall[];
}

export interface CallSurvey {
  readonly servings: readonly Serving[];
  readonly samples: readonly Samples[];
}

/** Finished trials only, as in every figure. */
export async function surveyCalls(
  store: Store,
  conditions: readonly Condition[],
  holdsKey: KeyFinder,
): Promise<CallSurvey> {
  const servings = new Map<string, Serving>();
  const samples: Samples[] = [];
  const finished = groupBy(await store.finishedTrials(), ({ condition }) => condition);
  for (const condition of conditions) {
    for (const key of finished.get(condition.id) ?? []) {
      const calls = await store.calls(key);
      if (calls.some(({ prompt, reply }) => holdsKey(prompt) || holdsKey(reply))) {
        refuseKey(`A call in trial ${key.trial} of "${condition.label}"`);
      }
      if (calls.length > 0 && samples.at(-1)?.condition !== condition) {
        samples.push({ condition, trial: key.trial, calls: samplesOf(calls) });
      }
      for (const call of calls) tally(servings, condition, call);
    }
  }
  return { servings: [...servings].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, serving]) => serving), samples };
}

export interface JudgeSurvey extends CallSurvey {
  readonly judging: Judging;
}

/** The calls of each judge that has labelled passages of these conditions. */
export async function surveyJudges(store: Store, conditions: readonly Condition[], holdsKey: KeyFinder) {
  const ids = new Set(conditions.map(({ id }) => id));
  const stored = await store.conditions();
  const surveys: JudgeSurvey[] = [];
  for (const judging of await store.judgings()) {
    const batches = judging.batches.flatMap(({ id, condition }) => (ids.has(condition) && stored.get(id)) || []);
    if (batches.length > 0) surveys.push({ judging, ...(await surveyCalls(store, batches, holdsKey)) });
  }
  return surveys;
}

function tally(servings: Map<string, Serving>, { players }: Condition, call: StoredCall): void {
  const { player, model, host, calledAt, cheaptalkVersion } = call;
  const spec = players[player];
  if (!spec) return;
  const decoding = withoutBlocks(call.decoding ?? (isModel(spec) ? decodingOf(call.settings) : {}));
  const key = canonical([player, describePlayer(spec), model, host, decoding]);
  const serving = getOrInsert(servings, key, () => ({
    ...{ player, spec, model, host, decoding },
    ...{ calls: 0, undated: 0, days: new Set<string>(), releases: new Set<string>() },
  }));
  serving.calls++;
  if (calledAt === undefined) serving.undated++;
  else serving.days.add(calledAt.slice(0, 10));
  if (cheaptalkVersion !== undefined) serving.releases.add(cheaptalkVersion);
}

/** A call for each player and kind of question. It is from the second round that has one, so that it shows some history. */
function samplesOf(calls: readonly StoredCall[]): StoredCall[] {
  const first = calls.filter(({ attempt }) => attempt === 1).sort((a, b) => a.round - b.round || a.seat - b.seat);
  return [...groupBy(first, ({ player, kind }) => `${player}\n${kind}`).values()].map((same) => {
    const [, second] = unique(same.map(({ round }) => round));
    return same.find(({ round }) => round === second) ?? at(same, 0);
  });
}
