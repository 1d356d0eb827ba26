/** Time in milliseconds, as a value that tests can replace. */
export interface Clock {
  now(): number;
  /** Returns a function that cancels the alarm. */
  after(delayMs: number, ring: () => void): () => void;
  /** A number from 0 up to 1, by which to vary a wait. */
  jitter(): number;
}

/** Beyond this, `setTimeout` fires at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

export const realClock: Clock = {
  now: () => performance.now(),
  jitter: () => Math.random(),
  after(delayMs, ring) {
    const timer = setTimeout(ring, Math.min(delayMs, LONGEST_DELAY_MS));
    return () => clearTimeout(timer);
  },
};

const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/** Watches a signal until told to stop. Thousands of calls share a run's signals, so they share one listener too. */
export function onAbort(signal: AbortSignal, react: () => void): () => void {
  const reactions = watchers.get(signal) ?? listenTo(signal);
  reactions.add(react);
  return () => reactions.delete(react);
}

function listenTo(signal: AbortSignal): Set<() => void> {
  const reactions = new Set<() => void>();
  watchers.set(signal, reactions);
  signal.addEventListener("abort", () => {
    for (const react of reactions) react();
  });
  return reactions;
}

/**
 * Waits, or throws the signal's reason as soon as it fires.
 * @param event Ends the wait, if it comes sooner.
 */
export function sleep(clock: Clock, delayMs: number, signal: AbortSignal, event?: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const wake = () => {
      cancel();
      unwatch();
      resolve();
    };
    const cancel = clock.after(delayMs, wake);
    const unwatch = onAbort(signal, () => {
      cancel();
      reject(signal.reason);
    });
    void event?.then(wake);
  });
}
