import { type Call, type CallKey, freeContext, type Journal } from "../kernel/journal.ts";
import { canonical, chainDigest } from "../kernel/json.ts";
import type { Exchange } from "../kernel/player.ts";
import { thisRelease } from "../kernel/release.ts";
import { playTrial, type TrialOutcome } from "../kernel/trial.ts";
import type { Recorded, World } from "../kernel/world.ts";
import { isCalled } from "../players/kinds/index.ts";
import { Damaged } from "../store/damaged.ts";
import type { StoredCall, Usage } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { TrialLog } from "../store/trial-log.ts";
import { mergeUsage, usageOf } from "../store/usage.ts";
import type { Condition } from "../study/study.ts";
import { offlinePlayers, setupOf } from "./setup.ts";

/** Play came to a question that has no stored answer. */
export class Unanswered extends Error {}

/** Plays a stored trial again with no call, and keeps what the store would have been given at the end of each round. */
export class Replay implements Journal {
  readonly events: Recorded[] = [];
  /** One entry for each round that has calls. */
  readonly roundUsage: Usage[][] = [];
  callsDigest = "";
  readonly #log: TrialLog;

  constructor(
    private readonly store: Store,
    private readonly condition: Condition,
    private readonly trial: number,
  ) {
    this.#log = store.log({ condition: condition.id, trial });
  }

  /** Gives the outcome, or the error at which play stopped. */
  async play(world: World): Promise<TrialOutcome | Error> {
    const { store, condition, trial } = this;
    try {
      const players = offlinePlayers(condition, world, () => Promise.reject(new Unanswered()));
      return await playTrial(setupOf({ condition, world, players }, trial, this, store));
    } catch (error) {
      if (error instanceof Damaged) throw error;
      return error instanceof Error ? error : new Error(String(error));
    }
  }

  find(key: CallKey): Promise<Call | undefined> {
    return this.#log.find(key);
  }

  record({ round, kind, seat }: CallKey): Promise<Call> {
    return Promise.reject(new Unanswered(`No answer is stored for seat ${seat} to "${kind}" in round ${round}.`));
  }

  async closeRound(round: number, events: readonly Recorded[]): Promise<void> {
    const calls = await this.#log.callsOf(round);
    for (const event of events) this.events.push(event);
    if (calls.length === 0) return;
    this.roundUsage.push(mergeUsage(calls.map(usageOf)));
    this.callsDigest = chainDigest(this.callsDigest, Buffer.from(JSON.stringify(calls)));
  }
}

/** Whether today's rules read a trial's stored replies as they were read. A replay takes the stored readings on trust. */
export async function readsAsStored(store: Store, condition: Condition, world: World, trial: number): Promise<boolean> {
  if (!Object.values(condition.players).some(isCalled)) return true;
  const log = store.log({ condition: condition.id, trial });
  const answerOf = ({ reading }: Exchange) => ("answer" in reading ? reading.answer : undefined);
  let agrees = true;
  const journal: Journal = {
    find: async () => undefined,
    async record(header, make) {
      const adopted = await make(freeContext());
      const stored = (await log.find(header)) as StoredCall;
      // Another release may have read the reply in its own way, which is no edit of the world.
      if (stored.cheaptalkVersion === thisRelease.version) agrees &&= same([answerOf(adopted)], [answerOf(stored)]);
      return stored;
    },
    closeRound: async () => {},
  };
  const players = offlinePlayers(condition, world, () => Promise.reject(new Unanswered()));
  const cast = { condition, world, players, predecessors: [condition.id] };
  // Where and why play stops is for a replay to judge.
  await playTrial(setupOf(cast, trial, journal, store)).catch(() => {});
  return agrees;
}

export function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b) || canonical(a) === canonical(b);
}
