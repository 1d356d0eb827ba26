import type { Columns } from "../../kernel/moves.ts";
import type { Passage } from "../../kernel/page/transcript.ts";
import { isMissing } from "../../kernel/play.ts";
import type { Recorded, World } from "../../kernel/world.ts";
import type { StoredTrial } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import { originalOf } from "../../study/built-in-world.ts";
import { type Condition, isBuiltIn, type StudyRecord } from "../../study/study.ts";
import { metricsOf } from "../studies.ts";
import { OF_TRIAL, type TrialConclusions, wholeTrial } from "./draw.ts";
import { genericPassages } from "./generic-passages.ts";
import { unguarded } from "./guard.ts";
import { columnsKey, type Finished, type Key, trialKey } from "./keys.ts";

/** Reads what a condition's world makes of each of its trials, running no user's code. */
export class TrialReader {
  /**
   * @param only The one trial that will be read.
   * @param world Its code, where that is at hand, to take the original's place.
   */
  static async open(
    store: Store,
    condition: Condition,
    studies: readonly StudyRecord[],
    only?: number,
    world?: World,
  ): Promise<TrialReader> {
    const trials = await store.trials(condition.id, only);
    const finished = new Map(
      trials.map(({ trial, fingerprint, seats, rounds }) => [trial, { trial, fingerprint, seats, rounds }]),
    );
    return new TrialReader(
      store,
      condition,
      finished,
      world ?? (await originalOf(condition.world, await metricsOf(condition, studies, trials))),
    );
  }

  /** @param original The built-in world that knows these events, if one does. */
  private constructor(
    private readonly store: Store,
    readonly condition: Condition,
    readonly finished: ReadonlyMap<number, Finished & Pick<StoredTrial, "seats" | "rounds">>,
    readonly original: World | undefined,
  ) {}

  /** The columns of the stored moves, if every finished trial has them. */
  async storedColumns(): Promise<Columns | undefined> {
    return (
      (await this.#stored<Columns | null>(columnsKey(this.condition.id, [...this.finished.values()]))) ?? undefined
    );
  }

  /**
   * What is stored of the trial, or else what the original makes of its events so far, or else undefined.
   * @param known Its events, if they are already read.
   */
  async read<Name extends keyof TrialConclusions>(
    name: Name,
    trial: number,
    known?: readonly Recorded[],
  ): Promise<TrialConclusions[Name]> {
    const finished = this.finished.get(trial);
    const stored = finished && (await this.#stored<TrialConclusions>(trialKey(this.condition.id, finished)));
    return stored?.[name] ?? this.fromOriginal(name, trial, known);
  }

  /** The world's own, or else the prose among its events. */
  async passages(trial: number, known?: readonly Recorded[]): Promise<readonly Passage[]> {
    const events = known ?? (await this.store.events({ condition: this.condition.id, trial }));
    return (await this.read("passages", trial, events)) ?? genericPassages(events.filter((event) => !isMissing(event)));
  }

  async fromOriginal<Name extends keyof TrialConclusions>(
    name: Name,
    trial: number,
    known?: readonly Recorded[],
  ): Promise<TrialConclusions[Name]> {
    if (!this.original) return undefined;
    const { seats } = this.finished.get(trial) ?? this.condition;
    const events = known ?? (await this.store.events({ condition: this.condition.id, trial }));
    const whole = wholeTrial(this.condition, trial, seats, events);
    return OF_TRIAL[name](this.original, whole, unguarded) as TrialConclusions[Name];
  }

  async #stored<Value>(key: Key): Promise<Value | undefined> {
    return isBuiltIn(this.condition.world) ? undefined : this.store.derived.get<Value>(...key);
  }
}
