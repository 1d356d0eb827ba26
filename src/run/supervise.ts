import { setTimeout as sleep } from "node:timers/promises";
import { InputError, Paused } from "../kernel/errors.ts";
import { counted } from "../kernel/format.ts";
import type { Store } from "../store/store.ts";
import { Halt } from "./halt.ts";
import type { HeartbeatWriter } from "./heartbeat.ts";
import type { RunOptions } from "./options.ts";
import type { ProgressMeter } from "./progress.ts";

const PROGRESS_EVERY_MS = 250;
const READING_EVERY_MS = 1_000;
/** A database that is away must not hold up the report of that very fault. */
const LAST_READING_MS = 5_000;

interface Supervisor {
  readonly store: Store;
  readonly options: RunOptions;
  readonly heartbeat: HeartbeatWriter;
}

/** Does work that plays trials, and reports its progress. If it halts, says what became of the calls in flight, and throws the cause. */
export async function supervise(
  { store, options: { signal, dropSignal, onProgress, onNotice }, heartbeat }: Supervisor,
  meter: ProgressMeter,
  work: (halt: Halt) => Promise<void>,
): Promise<void> {
  const halt = new Halt(signal, dropSignal);
  let announced = false;
  const report = () => {
    try {
      const awaitedCalls = halt.halt.aborted ? halt.openCalls : 0;
      const progress = { ...meter.read(), ...(awaitedCalls > 0 && { awaitedCalls }) };
      heartbeat.update(progress);
      onProgress?.(progress);
      if (awaitedCalls === 0 || announced) return;
      announced = true;
      const { reason } = halt.halt;
      const cause = reason instanceof Paused || reason instanceof InputError ? ` ${reason.message}` : "";
      onNotice?.(`Waiting for ${counted(awaitedCalls, "call")} in flight before stopping.${cause}`);
    } catch (error) {
      halt.fail(error);
    }
  };
  // A store that cannot be read is the work's to report, so progress neither waits for it nor fails with it.
  const readStore = async () => {
    try {
      meter.setSpending(await store.spending());
      if (store.url === undefined) return;
      meter.setUsage(await store.usage());
      await store.database.snapshot((db) => meter.missing.read(db));
    } catch {}
  };
  heartbeat.update(meter.read());
  let reading: Promise<void> | undefined;
  const tickers = [
    setInterval(report, PROGRESS_EVERY_MS),
    setInterval(() => (reading ??= readStore().finally(() => (reading = undefined))), READING_EVERY_MS),
  ];

  await work(halt).catch((error: unknown) => halt.fail(error));
  for (const ticker of tickers) clearInterval(ticker);
  await Promise.race([Promise.resolve(reading).then(readStore), sleep(LAST_READING_MS, undefined, { ref: false })]);
  report();
  halt.dispose();
  heartbeat.halted(halt.halt.reason);
  if (halt.lostCalls > 0) {
    onNotice?.(`${counted(halt.lostCalls, "call")} could not be kept, and will be made again on resuming.`);
  } else if (halt.halt.aborted && meter.read().calls > 0) {
    onNotice?.("Every answer that arrived is stored.");
  }
  halt.halt.throwIfAborted();
}
