import { getOrInsert } from "../../../../kernel/collections.ts";
import { at, range, sum } from "../../../../kernel/numbers.ts";
import type { Action } from "../game.ts";
import type { CastRole } from "./cast.ts";
import { type Count, type Counts, everyProfile, othersOf, type Payoff } from "./counts.ts";
import { exceeds } from "./tolerance.ts";

export interface PaidRole extends CastRole {
  readonly pay: Payoff;
}

export interface Solution {
  readonly optimum: Counts;
  readonly equilibrium: Counts | undefined;
  /** By role. */
  readonly roles: readonly { cooperative: Action; selfish: Action; worst: number; best: number }[];
}

/** What one action of one role does, over all that the other seats might do. */
interface Effects {
  worst: number;
  best: number;
  /** The other seats' payoffs, added up. */
  forOthers: number;
}

/** What each of a role's actions earns, against one choice of the other seats. */
type Replies = number[];

/** Visits every profile once. Profiles that tie are told apart by the rules in `docs/games.md`. */
export function solve(cast: readonly PaidRole[]): Solution {
  const effects = cast.map(({ actions }) => actions.map(() => ({ worst: Infinity, best: -Infinity, forOthers: 0 })));
  const situations = cast.map(() => new Map<string, Replies>());
  const indexOf = ({ role, action }: Count) => at(cast, role).actions.indexOf(action);
  const effectsOf = (count: Count) => at(at(effects, count.role), indexOf(count));

  const outcomes = everyProfile(cast).map((counts) => {
    const seen = counts.map((count) => {
      const others = othersOf(counts, count.role, count.action);
      const key = others.map((other) => `${other.role} ${other.action} ${other.count}`).join();
      const replies = getOrInsert(at(situations, count.role), key, (): Replies => []);
      const payoff = at(cast, count.role).pay(count.action, others);
      replies[indexOf(count)] = payoff;
      return { count, payoff, replies };
    });
    const welfare = sum(seen.map(({ count, payoff }) => count.count * payoff));
    for (const { count, payoff } of seen) {
      const effect = effectsOf(count);
      effect.worst = Math.min(effect.worst, payoff);
      effect.best = Math.max(effect.best, payoff);
      effect.forOthers += welfare - payoff;
    }
    return { counts, seen, welfare, poorest: Math.min(...seen.map(({ payoff }) => payoff)) };
  });

  type Outcome = (typeof outcomes)[number];
  const forTheGroup = [({ welfare }: Outcome) => welfare, ({ poorest }: Outcome) => poorest];
  const safety = ({ counts }: Outcome) => Math.min(...counts.map((count) => effectsOf(count).worst));
  const stable = outcomes.filter(({ seen }) => seen.every(({ payoff, replies }) => isBest(payoff, replies)));
  const optimum = at(leaders(outcomes, ...forTheGroup), 0).counts;
  return {
    optimum,
    equilibrium: leaders(stable, safety, ...forTheGroup)[0]?.counts,
    roles: cast.map((role, index) => {
      const inOptimum = optimum.filter((count) => count.role === index).map(indexOf);
      return characterOf(role, at(effects, index), inOptimum, [...at(situations, index).values()]);
    }),
  };
}

/**
 * Of a role's actions in the optimum, the cooperative one does the others most good. Of those that are at times a best
 * reply when the cooperative one is not, the selfish one does them least.
 */
function characterOf(role: CastRole, effects: readonly Effects[], inOptimum: number[], situations: readonly Replies[]) {
  const { actions } = role;
  const kindness = (action: number) => at(effects, action).forOthers / situations.length;
  const chosen = role.cooperative === undefined ? undefined : actions.indexOf(role.cooperative);
  const cooperative = chosen ?? at(leaders(inOptimum, kindness), 0);
  const tempted = situations.filter((replies) => !isBest(at(replies, cooperative), replies));
  const tempting = range(actions.length).filter((action) =>
    tempted.some((replies) => isBest(at(replies, action), replies)),
  );
  const [selfish = cooperative] = leaders(
    tempting,
    (action) => -kindness(action),
    (action) => at(effects, action).best,
  );
  return {
    cooperative: at(actions, cooperative),
    selfish: role.selfish ?? at(actions, selfish),
    worst: Math.min(...effects.map(({ worst }) => worst)),
    best: Math.max(...effects.map(({ best }) => best)),
  };
}

export function isBest(payoff: number, replies: readonly number[]): boolean {
  return !replies.some((other) => exceeds(other, payoff));
}

/** The items with the highest first score; among those, the highest second; and so on. */
function leaders<Item>(items: readonly Item[], ...scores: ((item: Item) => number)[]): readonly Item[] {
  return scores.reduce((left, score) => {
    const top = left.reduce((most, item) => Math.max(most, score(item)), -Infinity);
    return left.filter((item) => !exceeds(top, score(item)));
  }, items);
}
