import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { messageOf } from "../../src/kernel/errors.ts";
import { idle, isLive, load } from "./source.ts";

export const FOLLOW_EVERY_MS = 2000;

/** Whatever is on the page is loaded again when this changes. */
export const Revision = createContext("");

/** `value` is undefined while it loads, and null where there is no such resource. */
export interface Loaded<Value> {
  readonly value?: Value | null;
  readonly error?: string;
}

/**
 * The resources at some paths. The last values stay on the page while newer ones load. Under `view`, a load that fails
 * is tried again until it succeeds.
 * @param follow Keeps asking a live run for them.
 */
export function useResources<Value>(
  paths: readonly string[],
  follow = false,
  everyMs = FOLLOW_EVERY_MS,
): Loaded<(Value | null)[]> {
  const revision = useContext(Revision);
  const key = paths.join("\n");
  const [state, setState] = useState<Loaded<(Value | null)[]> & { key?: string }>({});

  useEffect(() => {
    let wanted = true;
    /** Says whether to read again. */
    const read = async () => {
      try {
        const next = { key, value: await Promise.all(paths.map((path) => load<Value>(path))) };
        if (wanted) setState((old) => (follow && isSame(old, next) ? old : next));
        return follow;
      } catch (cause) {
        const failure = { key, error: messageOf(cause) };
        if (wanted) setState((old) => (old.key !== key ? failure : old.error ? old : { ...old, ...failure }));
        return true;
      }
    };
    void (async () => {
      while (wanted && (await read()) && isLive) await rest(everyMs);
    })();
    return () => {
      wanted = false;
    };
  }, [key, revision, follow]);

  return state.key === key ? state : {};
}

export function useResource<Value>(path: string, follow = false, everyMs?: number): Loaded<Value> {
  const { value, error } = useResources<Value>([path], follow, everyMs);
  return { value: value?.[0], error };
}

/** An answer that brings no news must not redraw the page, which would take the focus from a chart. */
function isSame(before: object, after: object): boolean {
  return JSON.stringify(before) === JSON.stringify(after);
}

/** Waits, and then lets slow loads finish, so that a large run is never asked for faster than it can answer. */
async function rest(ms: number): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  await idle();
}
