import { groupBy } from "../kernel/collections.ts";
import { sum } from "../kernel/numbers.ts";
import type { TrialKey } from "../store/records.ts";
import type { Condition } from "../study/study.ts";

export { trialName } from "../store/records.ts";

export interface Job {
  readonly condition: Condition;
  readonly trial: number;
}

/** A condition's trials up to `last`, but for those that are done. */
interface Stretch {
  readonly condition: Condition;
  readonly last: number;
  readonly done: ReadonlySet<number>;
}

const sizeOf = ({ last, done }: Stretch) => last - [...done].filter((trial) => trial <= last).length;

/**
 * What is left to play: trial 1 of every condition, then trial 2, so that a run which stops early is balanced.
 * A study may plan millions of trials, so a job is made only when it is reached.
 */
export class Backlog implements Iterable<Job> {
  readonly size: number;
  readonly #stretches: readonly Stretch[];

  private constructor(stretches: readonly Stretch[]) {
    this.#stretches = stretches.filter((stretch) => sizeOf(stretch) > 0);
    this.size = sum(this.#stretches.map(sizeOf));
  }

  static of(conditions: readonly Condition[], finished: readonly TrialKey[]): Backlog {
    const whole = conditions.map((condition) => ({ condition, last: condition.trials, done: new Set<number>() }));
    return new Backlog(whole).without(finished);
  }

  /** Those with a trial left, in the study's order. */
  get conditions(): Condition[] {
    return this.#stretches.map(({ condition }) => condition);
  }

  has({ condition, trial }: TrialKey): boolean {
    return this.#stretches.some((one) => one.condition.id === condition && trial <= one.last && !one.done.has(trial));
  }

  without(finished: readonly TrialKey[]): Backlog {
    const byCondition = groupBy(finished, ({ condition }) => condition);
    const trialsOf = ({ id }: Condition) => byCondition.get(id)?.map(({ trial }) => trial) ?? [];
    return new Backlog(
      this.#stretches.map((one) => ({ ...one, done: new Set([...one.done, ...trialsOf(one.condition)]) })),
    );
  }

  /** A backlog for each key that the conditions have. */
  split<Key>(keyOf: (condition: Condition) => Key): Map<Key, Backlog> {
    const groups = groupBy(this.#stretches, ({ condition }) => keyOf(condition));
    return new Map([...groups].map(([key, stretches]) => [key, new Backlog(stretches)]));
  }

  /** Without the trials whose numbers are higher than their condition's last. */
  upTo(lastOf: (condition: Condition) => number): Backlog {
    return this.#cut(({ condition }) => lastOf(condition));
  }

  /** The next so many trials of each condition. */
  nextOfEach(count: number): Backlog {
    return this.#cut(({ done }) => {
      let last = 0;
      for (let found = 0; found < count; ) if (!done.has(++last)) found++;
      return last;
    });
  }

  *[Symbol.iterator](): Iterator<Job, undefined> {
    let open = this.#stretches;
    for (let trial = 1; open.length > 0; trial++) {
      for (const { condition, done } of open) if (!done.has(trial)) yield { condition, trial };
      open = open.filter(({ last }) => last > trial);
    }
  }

  #cut(lastOf: (stretch: Stretch) => number): Backlog {
    return new Backlog(this.#stretches.map((one) => ({ ...one, last: Math.min(one.last, lastOf(one)) })));
  }
}
