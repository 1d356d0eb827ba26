import { InputError, messageOf } from "../kernel/errors.ts";
import { environment } from "../run/environment.ts";
import type { RunOptions } from "../run/runner.ts";
import { labelOf } from "../store/backend.ts";
import { explain, Interrupted } from "./exit.ts";
import type { RunFlags } from "./flags.ts";
import { sweepOnOneThread } from "./heap.ts";
import { commandLine, holdsSecret } from "./next-steps.ts";
import { ProgressLine } from "./progress-line.ts";

/** One Ctrl-C under `npm start` arrives twice, from the terminal and from npm. */
const ECHO_MS = 300;
/** Whatever sends SIGTERM will not wait for ever: Kubernetes, for one, kills after 30 s. */
const TERMINATION_MS = 25_000;
/** Work that does not watch the signals, such as a download, must not keep the user waiting. */
const UNHEEDED_MS = 5_000;
/** Time to close the run once its calls are dropped. */
const DROPPING_MS = 2_000;

/** Does work that plays trials, with progress on stderr and a Ctrl-C that keeps the calls in flight. */
export async function attended<T>(flags: RunFlags, work: (options: RunOptions) => Promise<T>): Promise<T> {
  sweepOnOneThread();
  // Users' own modules read their keys from here too.
  Object.assign(process.env, environment());
  const line = new ProgressLine();
  const stop = new AbortController();
  const drop = new AbortController();
  let interruptedAt: number | undefined;
  let watchdog: NodeJS.Timeout | undefined;

  const halt = (notice: string) => {
    interruptedAt = performance.now();
    line.notice(notice);
    stop.abort(new Interrupted());
    watchdog = setTimeout(() => process.exit(explain(stop.signal.reason)), UNHEEDED_MS).unref();
  };
  const dropCalls = () => {
    drop.abort(new Interrupted());
    setTimeout(() => process.exit(explain(stop.signal.reason)), DROPPING_MS).unref();
  };
  const interrupt = () => {
    if (interruptedAt === undefined)
      halt("Stopping once the calls in flight are stored. Press Ctrl-C again to drop them.");
    else if (performance.now() - interruptedAt > ECHO_MS) dropCalls();
  };
  const terminate = () => {
    if (interruptedAt === undefined)
      halt(`Stopping once the calls in flight are stored, or in ${TERMINATION_MS / 1000} s.`);
    setTimeout(dropCalls, TERMINATION_MS).unref();
  };
  const crash = (error: unknown) => stop.abort(strayFailure(error));
  const handlers = Object.entries({
    SIGINT: interrupt,
    SIGTERM: terminate,
    SIGHUP: terminate,
    uncaughtException: crash,
  });
  for (const [event, handler] of handlers) process.on(event, handler);
  try {
    return await work({
      concurrency: flags.concurrency,
      patience: flags.patience,
      budgetUsd: flags.budget === "none" ? null : flags.budget,
      releaseHolds: flags.releaseHolds,
      allowMissing: flags.allowMissing,
      command: typedCommand(),
      signal: stop.signal,
      dropSignal: drop.signal,
      onProgress(progress) {
        if (progress.awaitedCalls) watchdog?.refresh();
        line.update(progress);
      },
      onNotice: (message) => line.notice(message),
    });
  } finally {
    for (const [event, handler] of handlers) process.off(event, handler);
    clearTimeout(watchdog);
    line.end();
  }
}

/** The command line, without the password of a run's database. Undefined if another address in it may hold a secret. */
function typedCommand(): string | undefined {
  const database = /postgres(ql)?:\/\/.*/is;
  const words = process.argv.slice(2);
  if (words.some((word) => holdsSecret(word.replace(database, "")))) return undefined;
  return commandLine(words.map((word) => word.replace(database, labelOf)));
}

/** An error that nothing was waiting for. It stops the run as Ctrl-C does, so that the calls in flight are kept. */
function strayFailure(error: unknown): unknown {
  const origin = (error as Error | undefined)?.stack?.split("\n").find((line) => /^\s+at .*file:/.test(line));
  if (error instanceof InputError || origin?.includes(new URL("..", import.meta.url).href)) return error;
  return new InputError(`A module failed outside any call: ${messageOf(error)}${origin ? ` (${origin.trim()})` : ""}`);
}
