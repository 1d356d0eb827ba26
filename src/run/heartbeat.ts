import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, Paused, type PauseReason } from "../kernel/errors.ts";
import { Secrets } from "../players/calling/secrets.ts";
import type { Ending, Heartbeat } from "../store/status/heartbeats.ts";
import type { MissingCount } from "../store/status/missing.ts";
import type { Progress } from "../store/status/progress.ts";
import type { Store } from "../store/store.ts";
import { type Condition, permissionsFor } from "../study/study.ts";
import type { RunOptions } from "./options.ts";

const EVERY_MS = 1_000;
/** A database that is away must not hold up the report of that very fault. */
const LAST_WRITE_MS = 3_000;

/** The messages of these pauses quote nobody. */
const IN_OUR_WORDS: readonly PauseReason[] = ["budget", "disk", "missing-answers", "person"];

/** Keeps this process's progress in the run, for `view`, and at last why it ended. */
export class HeartbeatWriter {
  /** Set by a worker that has nothing that it can play. */
  isIdle = false;
  #id: string = randomUUID();
  #study: string | undefined;
  #progress: Progress | undefined;
  #halt: unknown;
  #mayQuote = true;
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> | undefined;
  readonly #secrets: Secrets;

  constructor(
    private readonly store: Store,
    private readonly missing: MissingCount,
    private readonly options: RunOptions,
  ) {
    this.#secrets = Secrets.inEnvironment({ ...process.env, ...options.env });
  }

  /** Only one process at a time leads a run, so it takes the place of the one before it. */
  async lead(study: string): Promise<void> {
    if (this.#study === undefined) await this.store.heartbeats.forgetDeparted();
    this.#id = "leader";
    this.#study = study;
    this.#halt = undefined;
  }

  /** A user's own code may hold keys that we cannot recognise, so from then on nobody's errors are quoted. */
  willPlay(condition: Condition): void {
    const isSupplied = Object.values(condition.players).some(
      (spec) => "supplied" in spec && spec.supplied !== undefined,
    );
    if (isSupplied || permissionsFor(condition).some(({ needs }) => needs === "code")) {
      this.#mayQuote = false;
    }
  }

  /** Nothing is written before the first of these. */
  update(progress: Progress): void {
    this.#progress = progress;
    if (this.#timer) return;
    const beat = () => (this.#writing ??= this.#write().finally(() => (this.#writing = undefined)));
    this.#timer = setInterval(beat, EVERY_MS).unref();
    void beat();
  }

  /** A lab may catch what halted its study, as an audit does when the budget is spent. It is still why play ended. */
  halted(cause: unknown): void {
    this.#halt = cause;
  }

  async end(): Promise<void> {
    clearInterval(this.#timer);
    const ending = this.#ending();
    const written = Promise.resolve(this.#writing).then(() => this.#write(ending ?? "finished"));
    await Promise.race([written, sleep(LAST_WRITE_MS, undefined, { ref: false })]);
  }

  #ending(): Ending | undefined {
    const error = this.#halt;
    if (error instanceof Paused) {
      const message = IN_OUR_WORDS.includes(error.reason) ? error.message : this.#quote(error.message);
      return { cause: error.reason, message };
    }
    if (error instanceof InputError) return { cause: "error", message: this.#quote(error.message) };
    const { signal, dropSignal } = this.options;
    if (error !== undefined) return { cause: signal?.aborted || dropSignal?.aborted ? "interrupted" : "error" };
    const { trialsDone = 0, trialsPlanned = 0 } = this.#progress ?? {};
    return trialsDone < trialsPlanned ? { cause: "early" } : undefined;
  }

  #quote(text: string | undefined): string | undefined {
    return this.#mayQuote && text !== undefined ? this.#secrets.fromReply(text) : undefined;
  }

  /** A store that cannot be written is the work's to report. */
  async #write(ending?: Ending | "finished"): Promise<void> {
    if (!this.#progress) return;
    const { heartbeats } = this.store;
    if (ending === "finished") return heartbeats.remove(this.#id).catch(() => {});
    const { command } = this.options;
    const { waiting, ...progress } = this.#progress;
    const beat: Omit<Heartbeat, "at"> = {
      id: this.#id,
      host: hostname(),
      pid: process.pid,
      command: command === undefined ? undefined : { text: this.#secrets.fromReply(command), folder: process.cwd() },
      study: this.#study,
      isIdle: this.isIdle,
      progress: { ...progress, waiting: waiting && { ...waiting, message: this.#quote(waiting.message) } },
      missing: this.missing.byCondition,
      ending,
    };
    await heartbeats.save(beat).catch(() => {});
  }
}
