import { basename, extname } from "node:path";
import { loadStudyFor } from "../run/study-for-run.ts";
import { tell } from "./exit.ts";
import type { RunFlags, StudyFlags } from "./flags.ts";
import { runWord } from "./run-steps.ts";

export function defaultOut(source: string): string {
  return `${basename(source, extname(source))}.db`;
}

/** The study that a command names, as its flags change it, and where its run is kept. */
export async function studyAndRun(source: string, flags: StudyFlags & RunFlags, offline = false) {
  const { trials, set, player: players, batch, patience, out = defaultOut(source) } = flags;
  return {
    study: await loadStudyFor(out, source, { trials, set, players, batch, patience, offline, onNotice: tell }),
    out,
  };
}

type FlagValues = Readonly<Record<string, string | number | readonly string[] | undefined>>;

/** The words that name the same study, run and limits to another command. */
export function studyWords(source: string, flags: StudyFlags & RunFlags, more: FlagValues = {}): string[] {
  const { trials, set, player, out, budget, concurrency } = flags;
  const given = Object.entries({ trials, set, player, out: out && runWord(out), budget, concurrency, ...more });
  return [
    source,
    ...given.flatMap(([flag, values = []]) => [values].flat().flatMap((value) => [`--${flag}`, `${value}`])),
  ];
}
