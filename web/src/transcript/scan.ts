import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import { messageOf } from "../../../src/kernel/errors.ts";
import { paths } from "../../../src/report/resources.ts";
import { FOLLOW_EVERY_MS, Revision } from "../resource.ts";
import { isLive, load } from "../source.ts";
import { useStudy } from "../study.ts";
import type { Searchable } from "./game.ts";

export interface TrialOf {
  readonly condition: ConditionResult;
  readonly trial: number;
}

export interface Scan<Found> {
  /** One for each trial that has been read, in their order. */
  readonly found: readonly Found[];
  readonly done: boolean;
  readonly error?: string;
}

const TYPING_MS = 200;
const REDRAW_MS = 150;

/** The trials of these conditions whose transcripts can be opened. */
export function useTrials(conditions: readonly ConditionResult[]): TrialOf[] {
  const { transcripts } = useStudy();
  return conditions.flatMap((condition) => (transcripts[condition.id] ?? []).map((trial) => ({ condition, trial })));
}

export function isFinished({ condition, trial }: TrialOf): boolean {
  return condition.trials.finished.includes(trial);
}

/**
 * Reads some trials one by one, giving what it has found as it goes. In a live run it goes on to read those that change.
 * @param question All that `find` depends on. The scan starts again when it changes.
 * @param find Is given what was found in the trials before this one.
 */
export function useScan<Found>(
  trials: readonly TrialOf[],
  question: unknown,
  find: (game: Searchable & TrialOf, before: readonly Found[]) => Found,
): Scan<Found> {
  const [scan, setScan] = useState<Scan<Found>>({ found: [], done: false });
  const revision = useContext(Revision);
  const run = useRef({ trials, revision });
  run.current = { trials, revision };

  useEffect(() => {
    let wanted = true;
    let shown: Scan<Found> = { found: [], done: false };
    const known = new Map<string, { value: Found; isFinal?: boolean; revision?: string }>();

    async function pass() {
      const { trials, revision } = run.current;
      const found: Found[] = [];
      let drawn = performance.now();
      for (const one of trials) {
        const path = (isLive ? paths.passages : paths.transcript)({ condition: one.condition.id, trial: one.trial });
        const old = known.get(path);
        const page = old?.isFinal || old?.revision === revision ? null : await load<Searchable>(path);
        if (!wanted) return;
        const value = page ? find({ ...page, ...one }, found) : old?.value;
        if (value === undefined) continue;
        if (page) known.set(path, isFinished(one) ? { value, isFinal: page.isFinal, revision } : { value });
        found.push(value);
        if (shown.done || performance.now() - drawn < REDRAW_MS) continue;
        show({ found: [...found], done: false });
        drawn = performance.now();
      }
      const isSame = found.length === shown.found.length && found.every((each, index) => each === shown.found[index]);
      if (!shown.done || shown.error || !isSame) show({ found, done: true });
    }

    function show(next: Scan<Found>) {
      shown = next;
      if (wanted) setScan(next);
    }

    async function follow() {
      const started = performance.now();
      await pass().catch((error) => show({ ...shown, done: true, error: messageOf(error) }));
      // A large run is never asked for faster than it can answer.
      if (wanted && isLive) timer = setTimeout(follow, Math.max(FOLLOW_EVERY_MS, performance.now() - started));
    }

    setScan((old) => ({ ...old, done: false }));
    let timer = setTimeout(follow, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(question)]);
  return scan;
}
