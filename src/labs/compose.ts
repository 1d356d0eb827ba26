/** What the labs share in composing a study and reading it back. */

import { withConclusions } from "../analysis/conclusions/store.ts";
import { NO_ESTIMATE } from "../analysis/statistics/interval.ts";
import { ConditionSummary } from "../analysis/summary.ts";
import type { AnswerCount } from "../analysis/types.ts";
import { InputError } from "../kernel/errors.ts";
import { count, partsOf } from "../kernel/format.ts";
import type { Estimate, Metric } from "../kernel/metrics.ts";
import type { World } from "../kernel/world.ts";
import type { PlayerSpec, Supplied } from "../players/spec.ts";
import { checkPrices } from "../run/budget.ts";
import type { Runner, RunOptions } from "../run/runner.ts";
import { askingAgents } from "../run/served-versions.ts";
import type { Store } from "../store/store.ts";
import { conditionId } from "../study/condition-id.ts";
import type { PlayerInput } from "../study/input.ts";
import { MAX_TRIALS } from "../study/limits.ts";
import { resolvePlayer } from "../study/resolve-player.ts";
import type { Condition, ConditionSpec, Study, WorldRef } from "../study/study.ts";

export type Metrics = World["metrics"];

export function conditionOf(spec: ConditionSpec, label: string, trials: number): Condition {
  const { world, params, seats, players, seed, branch } = spec;
  const played = { world, params, seats, players, seed, ...(branch && { branch }) };
  return { ...played, id: conditionId(played), label, factors: { condition: label }, trials };
}

export function refOf({ name, variant, version }: World): WorldRef {
  return { name, variant, version };
}

/** Reads a player as a study would, and asks an agent for its own version. */
export type Recruit = (name: string, input: PlayerInput) => Promise<PlayerSpec>;

export function recruiter(
  options: RunOptions & { cwd?: string },
  world: World,
  supplied: Map<string, unknown>,
): Recruit {
  const identify = askingAgents(options);
  return async (name, input) => identify(name, await resolvePlayer(input, { cwd: options.cwd, name, world, supplied }));
}

/** Finds a wrong player, key or price of a condition that is to be played later. It makes no call. */
export async function checkPlayable(runner: Runner, condition: Condition, supplied: Supplied): Promise<void> {
  const { budgetUsd = (await runner.store.spending()).budgetUsd } = runner.options;
  if (budgetUsd !== null) await checkPrices(condition);
  await runner.cast(condition, supplied);
}

/** Plays what the run lacks of a study, and keeps what a user's world concludes from it. */
export function playStudy(runner: Runner, study: Study): Promise<void> {
  return withConclusions(runner.store, study, () => runner.play(study));
}

/** Only the planned trials: the run may hold more from an earlier command, and they must not change the result. */
export async function summaryOf(store: Store, condition: Condition, world: World): Promise<ConditionSummary> {
  const trials = (await store.trials(condition.id)).filter(({ trial }) => trial <= condition.trials);
  return new ConditionSummary(condition, trials, world.metrics);
}

export function answersOf({ answers: { asked, missing } }: ConditionSummary): AnswerCount {
  return { asked, missing };
}

export function missingText({ asked, missing }: AnswerCount): string {
  return `${count(missing)} of ${count(asked)}`;
}

/** "10.0 points" for rates. */
export function differenceText(difference: number, type: Metric["type"]): string {
  return partsOf({ ...NO_ESTIMATE, mean: difference }, type).mean + (type === "rate" ? " points" : "");
}

/** 1 if an interval lies above `margin`, −1 if it lies below its negative, and otherwise 0. */
export function signOf({ low, high }: Pick<Estimate, "low" | "high">, margin = 0): 1 | 0 | -1 {
  return (low ?? 0) > margin ? 1 : (high ?? 0) < -margin ? -1 : 0;
}

/** By name, or as a list. Text in a list may start with `NAME=`; the rest are named after what plays. */
export type PlayersInput = readonly PlayerInput[] | Readonly<Record<string, PlayerInput>>;

export function namedPlayers(players: PlayersInput): [name: string | undefined, PlayerInput][] {
  if (!Array.isArray(players)) return Object.entries(players);
  return players.map((player) => {
    const [, name, spec] = (typeof player === "string" && /^([\p{L}\p{N}_.-]+)=(.*)$/su.exec(player)) || [];
    return [name, spec ?? player];
  });
}

/** "gpt-5.2" for "openai/gpt-5.2". */
export function shortName(model: string): string {
  return model.split("/").findLast(Boolean) ?? model;
}

export function checkCounts(counts: Readonly<Record<string, number>>): void {
  for (const [name, value] of Object.entries(counts)) {
    if (Number.isInteger(value) && value >= 1 && value <= MAX_TRIALS) continue;
    throw new InputError(`"${name}" must be a whole number from 1 to ${MAX_TRIALS}, and is ${value}.`);
  }
}
