import { randomUUID } from "node:crypto";
import { pause } from "../../players/calling/caller.ts";
import { realClock, sleep } from "../../players/calling/clock.ts";
import type { Ledger } from "../../store/ledger.ts";
import { Batch, type BatchSurroundings } from "./batch.ts";
import { nameOf } from "./follow.ts";
import { type BatchCall, type Packed, pack } from "./pack.ts";
import { isQueueFull, QueueQuota } from "./quota.ts";

/** Calls go singly if they are at most this share both of the largest step and of all that went by batch. */
const SMALL_SHARE = 0.02;

interface Waiting extends BatchCall {
  place(batch: Batch | undefined): void;
  reject(reason: unknown): void;
}

export interface QueueSurroundings extends BatchSurroundings {
  readonly ledger: Ledger;
  /** Hears of a batch as soon as it is stored. */
  opened(batch: Batch): void;
  /** Hears that there may be room for another. */
  freed(): void;
  fail(error: unknown): void;
}

/** The calls to one model that wait for their batch to be sent. */
export class BatchQueue {
  readonly #waiting = new Set<Waiting>();
  readonly #quota = new QueueQuota();
  #resting = 0;
  #largestStep = 0;
  /** How many more calls may go singly. */
  #singles = 0;

  constructor(private readonly surroundings: QueueSurroundings) {}

  /** Gives the batch that the call was put in, or nothing if it is to go as an ordinary call. */
  add(call: BatchCall): Promise<Batch | undefined> {
    this.surroundings.halt.throwIfAborted();
    return new Promise((place, reject) => this.#waiting.add({ ...call, place, reject }));
  }

  abandon(reason: unknown): void {
    for (const { reject } of this.#waiting) reject(reason);
    this.#waiting.clear();
  }

  /** Sends one batch. Says whether it did, or how many dollars the next call needs if money is what it lacks. */
  async send(): Promise<boolean | { readonly needsUsd: number }> {
    const [first] = this.#waiting;
    if (!first || this.#resting > 0 || this.#quota.roomBytes === 0) return false;
    const { size } = this.#waiting;
    this.#largestStep = Math.max(this.#largestStep, size);
    if (!first.caller.offer.batchesOnly && size <= Math.min(this.#singles, this.#largestStep * SMALL_SHARE)) {
      this.#singles -= size;
      for (const call of [...this.#waiting]) this.#place(call, undefined);
      return true;
    }
    const { budgetUsd, committedUsd } = await this.surroundings.ledger.spending();
    const room = { bytes: this.#quota.roomBytes, usd: (budgetUsd ?? Number.POSITIVE_INFINITY) - committedUsd };
    const id = randomUUID();
    const packed = await pack(id, this.#waiting, room);
    this.surroundings.halt.throwIfAborted();
    if (!packed) return { needsUsd: first.caller.worstCaseUsd(first.request) ?? 0 };
    await this.#create(id, first.caller.spec.model, packed);
    return true;
  }

  async #create(id: string, model: string, { client, calls, items, bytes }: Packed<Waiting>): Promise<void> {
    const { surroundings } = this;
    const record = { id, model, sentAt: new Date().toISOString(), calls: calls.length, callsDone: 0 };
    const rows = calls.map(({ call, usd }) => ({
      id: call.id,
      batch: id,
      condition: call.condition,
      trial: call.trial,
      usd,
    }));
    // An ordinary call may have taken the money meanwhile.
    if (!(await surroundings.store.intend(record, rows))) return;
    const batch = new Batch(record, rows, surroundings);
    surroundings.opened(batch);
    await batch.created(client, await client.create(nameOf(record), items, surroundings));
    this.#quota.sent(bytes);
    void this.#watch(batch, client, bytes);
    for (const { call } of calls) this.#place(call, batch);
  }

  async #watch(batch: Batch, client: Packed<Waiting>["client"], bytes: number): Promise<void> {
    try {
      const { failure, answered } = await batch.outcomes(async () => client);
      this.#singles += answered * SMALL_SHARE;
      if (!failure || !isQueueFull(failure)) return this.#quota.ended(bytes);
      const waitMs = this.#quota.refused(bytes, failure);
      if (this.#quota.isSpent) throw pause("quota", failure, client.caller, "Its batch queue stays full. Wait for it");
      this.surroundings.notify(`The batch queue for ${batch.record.model} is full. Trying a smaller batch.`);
      this.#resting++;
      await sleep(realClock, waitMs, this.surroundings.halt);
      this.#resting--;
    } catch (error) {
      this.surroundings.fail(error);
    } finally {
      this.surroundings.freed();
    }
  }

  #place(call: Waiting, batch: Batch | undefined): void {
    this.#waiting.delete(call);
    call.place(batch);
  }
}
