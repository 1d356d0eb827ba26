import { setImmediate as nextTurn } from "node:timers/promises";
import { getOrInsert, groupBy } from "../../kernel/collections.ts";
import { counted } from "../../kernel/format.ts";
import { sum } from "../../kernel/numbers.ts";
import type { BatchCaller } from "../../players/batch/batch-caller.ts";
import { onAbort } from "../../players/calling/clock.ts";
import type { BatchRecord } from "../../store/batches/record.ts";
import type { Store } from "../../store/store.ts";
import { Budget } from "../budget.ts";
import type { Halt } from "../halt.ts";
import type { RunOptions } from "../options.ts";
import type { Cast } from "../setup.ts";
import { Batch } from "./batch.ts";
import { BatchQueue, type QueueSurroundings } from "./queue.ts";
import { Steps } from "./steps.ts";
import { BatchedTrial, type SharedBatches } from "./trial.ts";
import type { BatchWork } from "./work.ts";

/** Reading a step's replies all at once would hold all their parses in memory. */
const READS_A_TURN = 100;

/** Gathers the calls of a study's trials into batches, a step at a time. */
export class Batches implements SharedBatches {
  readonly steps = new Steps(() => this.#sendAll());
  /** Absent when the run has no cap. */
  readonly budget: Budget | undefined;
  readonly #surroundings: QueueSurroundings;
  readonly #queues = new Map<object, BatchQueue>();
  readonly #open = new Set<Batch>();
  readonly #unwatch: () => void;
  #sending: Promise<void> = Promise.resolve();
  #reading: Promise<unknown> = Promise.resolve();
  #reads = 0;

  constructor(
    readonly work: BatchWork,
    store: Store,
    private readonly halt: Halt,
    { onNotice: notify = () => {}, releaseHolds = false }: RunOptions,
    hasBudget: boolean,
  ) {
    this.budget = hasBudget ? new Budget(store.ledger, undefined, async () => this.owners) : undefined;
    let told = false;
    this.#surroundings = {
      store: store.batches,
      ledger: store.ledger,
      halt: halt.halt,
      abort: halt.abort,
      notify,
      hasBudget,
      givesUp: releaseHolds,
      providerIds: new Set(work.records.flatMap(({ providerId }) => providerId ?? [])),
      opened: (batch) => {
        this.#open.add(batch);
        if (told) return;
        told = true;
        const first = `Sending a batch of ${counted(batch.record.calls, "call")} to ${batch.record.model}.`;
        notify(`${first} You may stop with Ctrl-C while batches run: the same command collects them.`);
      },
      freed: () => this.steps.poke(),
      fail: (error) => halt.fail(error),
    };
    const pending = groupBy(work.pending, ({ batch }) => batch);
    for (const record of work.records) {
      const calls = pending.get(record.id);
      if (calls) this.#open.add(new Batch(record, calls, this.#surroundings));
    }
    this.#unwatch = onAbort(halt.halt, () => {
      for (const queue of this.#queues.values()) queue.abandon(halt.halt.reason);
    });
  }

  /** The batches that are being waited for. */
  get running(): BatchRecord[] {
    return [...this.#open].filter(({ isRunning }) => isRunning).map(({ record }) => record);
  }

  /** The owners of the holds that answers will free. */
  get owners(): string[] {
    return [...this.#open].filter(({ calls }) => calls.size > 0).map(({ record }) => record.id);
  }

  /** Undefined for a trial that has nothing to do with batches. */
  join(cast: Cast, trial: number): BatchedTrial | undefined {
    return this.work.concerns(cast.condition) ? new BatchedTrial(cast, trial, this) : undefined;
  }

  holding(id: string): Batch | undefined {
    for (const batch of this.#open) if (batch.calls.has(id)) return batch;
    return undefined;
  }

  queueOf({ endpoint }: BatchCaller): BatchQueue {
    return getOrInsert(this.#queues, endpoint, () => new BatchQueue(this.#surroundings));
  }

  turnFor(calls: number): Promise<unknown> {
    this.#reads += calls;
    if (this.#reads > READS_A_TURN) {
      this.#reads = calls;
      this.#reading = this.#reading.then(() => nextTurn());
    }
    return this.#reading;
  }

  /** Waits for a batch that is being created, so that its id is kept. */
  async close(): Promise<void> {
    this.steps.close();
    await this.#sending;
    await Promise.all([...this.#open].map(({ idle }) => idle));
    this.steps.close();
    this.#unwatch();
    const left = sum([...this.#open].map(({ calls }) => calls.size));
    if (left > 0)
      this.#surroundings.notify(`The answers to ${counted(left, "call")} are still to be collected from batches.`);
  }

  /** One batch at a time, so that a kill leaves at most one creation in doubt. */
  #sendAll(): void {
    this.#sending = this.#sending
      .then(async () => {
        for (const batch of this.#open) if (batch.calls.size === 0) this.#open.delete(batch);
        for (const [endpoint, queue] of [...this.#queues]) {
          while (this.steps.isStill && (await this.#send(queue))) {
            // It goes to the back of the line, or the first model would always have the first claim on time and money.
            this.#queues.delete(endpoint);
            this.#queues.set(endpoint, queue);
          }
        }
      })
      .catch((error: unknown) => this.halt.fail(error));
  }

  async #send(queue: BatchQueue): Promise<boolean> {
    const sent = await queue.send();
    if (typeof sent === "boolean") return sent;
    // Most calls cost far less than is held for them, so a running batch will leave room for a large one.
    if (this.running.length > 0 || !this.budget) return false;
    // This waits for any ordinary calls in flight, or pauses the run.
    (await this.budget.reservation(this.halt.halt).reserve(sent.needsUsd)).release();
    return true;
  }
}
