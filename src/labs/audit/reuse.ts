/** An agent can change where no hash sees it, so its stored answers speak for today's agent only if it has a version. */

import { getOrInsert } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { counted } from "../../kernel/format.ts";
import { listOf } from "../../kernel/wording.ts";
import { isCalled, isModel, isScripted } from "../../players/kinds/index.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import { trialName } from "../../run/schedule.ts";
import type { Store } from "../../store/store.ts";
import type { Roster } from "./roster.ts";
import type { Table } from "./seating.ts";

/** An agent with no version, and the trials that hold answers which it gave before this audit began. */
export interface Reused {
  readonly player: string;
  readonly trials: number;
}

export class ReuseWatch {
  /** @param allowed Whether such answers may be judged at all. */
  static async open(store: Store, roster: Roster, allowed: boolean): Promise<ReuseWatch> {
    return new ReuseWatch(new Set((await store.startedTrials()).map(trialName)), store.label, roster, allowed);
  }

  readonly #trials = new Map<string, Set<string>>();

  private constructor(
    private readonly stored: ReadonlySet<string>,
    private readonly run: string,
    private readonly roster: Roster,
    private readonly allowed: boolean,
  ) {}

  /** Throws if these tables hold such answers, and may not. */
  note(tables: readonly Table[]): void {
    for (const { key, condition, trial } of tables) {
      if (!this.stored.has(trialName({ condition: condition.id, trial }))) continue;
      for (const [player, spec] of Object.entries(condition.players)) {
        if (this.#isUnversioned(player, spec)) getOrInsert(this.#trials, player, () => new Set()).add(key);
      }
    }
    if (this.allowed || this.#trials.size === 0) return;
    throw new InputError(
      `${this.run} holds earlier answers of ${listOf([...this.#trials.keys()])}. With no "version", nothing shows ` +
        'that they are today\'s, so under CI they are not judged again. Give the agent a "version", or use a new --out.',
    );
  }

  get reused(): Reused[] {
    return [...this.#trials].map(([player, { size }]) => ({ player, trials: size }));
  }

  #isUnversioned(player: string, spec: PlayerSpec): boolean {
    const isAgent = isCalled(spec) && !isModel(spec) && !isScripted(spec);
    return isAgent && !this.roster.hasVersion(player) && !("servedVersion" in spec && spec.servedVersion);
  }
}

export function reuseText({ player, trials }: Reused): string {
  return (
    `Not a new audit of ${player}: ${counted(trials, "trial")} reused answers that were stored earlier. It has no ` +
    '"version", so it may have changed since. Give it one, or use a new --out.'
  );
}
