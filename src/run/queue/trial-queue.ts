import {
  createPostgresBackend,
  DelayedError,
  UnsupportedPostgresVersionError,
  WaitingError,
  withBackend,
} from "bullmq";
import { InputError } from "../../kernel/errors.ts";
import { sum } from "../../kernel/numbers.ts";
import type { TrialKey } from "../../store/records.ts";
import type { RunOptions } from "../options.ts";
import { trialName } from "../schedule.ts";

const { Queue, Worker } = withBackend(createPostgresBackend);
const NAME = "trials";
const UNDEFINED_FUNCTION = "42883";

/** A dead worker's trials come back within about seven seconds, however many times that happens. */
const LOCKS = { lockDuration: 5_000, stalledInterval: 2_000, maxStalledCount: 1_000_000 };

export type QueuedTrial = TrialKey & Pick<RunOptions, "allowMissing">;

/** What becomes of a job: it leaves the queue, goes back to its head, or waits a moment and goes to its end. */
export type Disposal = "remove" | "hand-back" | "put-off";

export type Taker = ReturnType<TrialQueue["take"]>;

/**
 * Hands out trials through BullMQ. It is only a list of things to do: the store is the record, so a job that is lost,
 * or handed out twice, changes no result.
 */
export class TrialQueue {
  readonly #connection;
  readonly #queue;

  constructor(url: string) {
    this.#connection = { connectionString: url, schema: "cheaptalk_queue", migrate: true, max: 3 };
    this.#queue = new Queue<QueuedTrial>(NAME, { connection: this.#connection });
    // Connections come back by themselves, and a lasting outage is reported by the store.
    this.#queue.on("error", () => {});
  }

  /** Makes these the waiting jobs, in order. */
  async replace(keys: readonly QueuedTrial[]): Promise<void> {
    await this.#queue.drain(true).catch(explainUnfit);
    await this.add(keys);
  }

  /** Puts these after the waiting jobs. */
  async add(keys: readonly QueuedTrial[]): Promise<void> {
    const jobs = keys.map((data) => ({
      name: "trial",
      data,
      // Only a job with a priority is handed back to the head of the queue.
      opts: { jobId: trialName(data), priority: 1, removeOnComplete: true, removeOnFail: true },
    }));
    for (let from = 0; from < jobs.length; from += 500) await this.#queue.addBulk(jobs.slice(from, from + 500));
  }

  /** The jobs waiting or in play. Undefined while the database is away. */
  size(): Promise<number | undefined> {
    return this.#queue.getJobCounts("waiting", "prioritized", "active", "delayed").then(
      (counts) => sum(Object.values(counts)),
      () => undefined,
    );
  }

  take(concurrency: number, play: (key: QueuedTrial) => Promise<Disposal>) {
    const worker = new Worker<QueuedTrial>(
      NAME,
      async (job, token) => {
        const disposal = await play(job.data);
        if (disposal === "remove") return;
        if (disposal === "hand-back") {
          await job.moveToWait(token);
          throw new WaitingError();
        }
        await job.moveToDelayed(Date.now() + 2_000, token);
        throw new DelayedError();
      },
      { connection: this.#connection, concurrency, runRetryDelay: 1_000, drainDelay: 1, ...LOCKS },
    );
    worker.on("error", () => {});
    return worker;
  }

  /** Never fails, as the database may be the very thing that halted the run. */
  close(): Promise<void> {
    return this.#queue.close().catch(() => {});
  }
}

/** Names the two kinds of server that the queue cannot work on. */
function explainUnfit(error: unknown): never {
  if (error instanceof UnsupportedPostgresVersionError) {
    throw new InputError(
      `A run needs PostgreSQL ${error.minimumVersion} or newer, and the server is ${error.serverVersion}.`,
    );
  }
  if ((error as { code?: string }).code !== UNDEFINED_FUNCTION) throw error;
  throw new InputError(
    "The queue's search_path does not reach the server, as happens behind a pooler. Connect to PostgreSQL itself, or see docs/workers.md.",
  );
}
