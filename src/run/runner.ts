import { InputError } from "../kernel/errors.ts";
import { counted } from "../kernel/format.ts";
import { sum } from "../kernel/numbers.ts";
import type { Player } from "../kernel/player.ts";
import { dollars } from "../kernel/wording.ts";
import { PlayerPool } from "../players/pool.ts";
import type { Supplied } from "../players/spec.ts";
import { withStore } from "../store/open.ts";
import type { Usage } from "../store/records.ts";
import { MissingCount } from "../store/status/missing.ts";
import type { Store } from "../store/store.ts";
import { resolveWorld } from "../study/resolve-world.ts";
import type { Condition, Study } from "../study/study.ts";
import { Batches } from "./batches/batches.ts";
import { batchWorkOf, trialsCovered } from "./batches/work.ts";
import { Budget, checkPrices } from "./budget.ts";
import { environment } from "./environment.ts";
import { HeartbeatWriter } from "./heartbeat.ts";
import { MissingAnswers } from "./missing-answers.ts";
import type { RunOptions } from "./options.ts";
import { playHere } from "./play-here.ts";
import { predecessorsOf } from "./predecessors.ts";
import { ProgressMeter } from "./progress.ts";
import { Backlog } from "./schedule.ts";
import { scoreStale } from "./score.ts";
import type { Cast } from "./setup.ts";
import { supervise } from "./supervise.ts";

export type { RunOptions };

/** Plays studies into one run. Its players keep their pacing and loaded models from one study to the next. */
export class Runner {
  readonly missingAnswers = new MissingAnswers();
  readonly heartbeat: HeartbeatWriter;
  readonly #pool: PlayerPool;
  readonly #missing = new MissingCount();
  #counted: Promise<void> | undefined;
  #released = false;
  #toldOfOthers = false;

  constructor(
    readonly store: Store,
    readonly options: RunOptions = {},
  ) {
    const { env = environment(), concurrency, patience, onNotice } = options;
    this.#pool = new PlayerPool({ env, concurrency, patience, log: onNotice });
    this.heartbeat = new HeartbeatWriter(store, this.#missing, { ...options, env });
  }

  /**
   * Saves the study and plays the trials that the run lacks. Throws `Paused` if it must stop for now.
   * @param choose Picks the jobs to play, where not all are wanted.
   * @param save Stands in for saving the study, where its conditions are kept in another way.
   */
  async play(study: Study, choose = (jobs: Backlog) => jobs, save = () => this.store.saveStudy(study)): Promise<void> {
    const { store, options } = this;
    const left = Backlog.of(study.conditions, await store.finishedTrials());
    const jobs = choose(left);
    const { budgetUsd = (await store.spending()).budgetUsd } = options;
    const usage = await store.usage();

    // Whatever can be wrong with a player is found before the first call, and before the run is changed.
    const unpriced = budgetUsd !== null && usage.find(({ unpricedCalls }) => unpricedCalls > 0);
    if (unpriced) {
      throw new InputError(
        `A budget cannot cover this run: it holds calls of "${unpriced.player}" whose price was unknown.`,
      );
    }
    const work = await batchWorkOf(jobs, store);
    const isBatched = jobs.conditions.some(work.concerns);
    if (isBatched && options.queueOnly && store.url !== undefined) {
      throw new InputError(
        "A batch gathers the calls of all trials, so workers cannot play them. Remove --queue-only.",
      );
    }
    // What a program supplied exists only in this process, so no worker could play it.
    const url = !isBatched && study.supplied.size === 0 && jobs.size > 0 ? store.url : undefined;
    const casts = new Map<string, Cast>();
    for (const condition of jobs.conditions) {
      if (budgetUsd !== null) await checkPrices(condition);
      if (url === undefined || !options.queueOnly) casts.set(condition.id, await this.cast(condition, study.supplied));
    }
    await Promise.all([save(), store.ledger.setBudget(budgetUsd)]);
    await scoreStale(store, study, options.onNotice);
    if (options.releaseHolds && !this.#released) await this.#releaseHolds();
    if (work.others > 0 && !this.#toldOfOthers) {
      this.#toldOfOthers = true;
      const calls = counted(work.others, "call");
      options.onNotice?.(
        `Batches hold ${calls} of other trials. Play those within 29 days, or their answers are lost.`,
      );
    }

    const planned = sum(study.conditions.map(({ trials }) => trials));
    for (const condition of jobs.conditions) this.heartbeat.willPlay(condition);
    await this.heartbeat.lead(study.name);
    const meter = await this.meter(usage);
    meter.setTrials(planned, planned - left.size);
    await supervise(this, meter, async (halt) => {
      const context = { store, halt, meter, casts, options, missingAnswers: this.missingAnswers };
      if (url !== undefined) return (await import("./queue/play-shared.ts")).playShared(url, jobs, context);
      const batches = isBatched ? new Batches(work, store, halt, options, budgetUsd !== null) : undefined;
      meter.batches = batches;
      try {
        if (budgetUsd === null) return await playHere(jobs, { ...context, batches });
        // What is held for these trials' batches is part of what is left to play.
        const { spentUsd, lostUsd } = await store.ledger.spending(batches?.owners);
        const availableUsd = budgetUsd - spentUsd - lostUsd;
        const covered = batches && (await trialsCovered(study, store, availableUsd));
        const budget = batches?.budget ?? new Budget(store.ledger);
        await playHere(jobs, { ...context, batches, budget, availableUsd, covered });
      } finally {
        await batches?.close();
      }
    });
  }

  /** A meter that starts from what the run holds. */
  async meter(usage: readonly Usage[]): Promise<ProgressMeter> {
    this.#counted ??= this.store.database.snapshot((db) => this.#missing.read(db));
    await this.#counted;
    const meter = new ProgressMeter(this.#missing);
    meter.setUsage(usage);
    meter.setSpending(await this.store.spending());
    return meter;
  }

  /** Only once: a lab plays many studies, and what it loses on the way must stay held. */
  async #releaseHolds(): Promise<void> {
    const { store } = this;
    this.#released = true;
    const roster = store.url === undefined ? undefined : await import("./queue/roster.ts");
    await roster?.openRoster(store);
    const batches = (await store.batches.awaited()).map(({ id }) => id);
    const usd = await store.ledger.releaseLost([...((await roster?.liveWorkers(store)) ?? []), ...batches]);
    this.options.onNotice?.(`Released ${dollars(usd)} that was held for lost requests.`);
  }

  /** Loads a condition's world and players, making no call. */
  async cast(condition: Condition, supplied?: Supplied): Promise<Cast> {
    const world = await resolveWorld(condition.world, supplied);
    const players = new Map<string, Player>();
    for (const [name, spec] of Object.entries(condition.players)) {
      players.set(name, await this.#pool.get(name, spec, world, supplied));
    }
    return { condition, world, players, predecessors: await predecessorsOf(condition, this.store) };
  }

  async close(): Promise<void> {
    await Promise.all([this.heartbeat.end(), this.#pool.close()]);
  }
}

/** Opens or creates a run, lends a runner on it, and closes both. */
export function withRunner<T>(
  location: string,
  options: RunOptions,
  work: (runner: Runner) => Promise<T>,
  mode: "create" | "write" | "join" = "create",
): Promise<T> {
  return withStore(location, mode, async (store) => {
    if (store.warning) options.onNotice?.(store.warning);
    const runner = new Runner(store, options);
    try {
      return await work(runner);
    } catch (error) {
      runner.heartbeat.halted(error);
      throw error;
    } finally {
      await runner.close();
    }
  });
}
