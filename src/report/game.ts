import type { ConditionResult } from "../analysis/types.ts";
import type { Row, Section } from "../kernel/page/transcript.ts";
import type { MissingCause } from "../kernel/question.ts";
import type { TrialPage, TrialPassages } from "./resources.ts";

/** One trial, ready to be read. */
export interface Game extends TrialPage {
  readonly condition: ConditionResult;
  readonly trial: number;
}

/** What the lists of passages and of missing answers read of a trial. Its whole page has this too. */
export interface Searchable extends TrialPassages {
  readonly missing: readonly MissingAnswer[];
  /** False while the trial is in play, and for a user's world, which may be scored again. */
  readonly isFinal: boolean;
}

export interface MissingAnswer {
  readonly round: number;
  readonly seat: number;
  readonly kind: string;
  readonly cause: MissingCause;
  /** Who was asked. Not known for a seat that was added to an unfinished trial. */
  readonly player?: string;
  /** In a fork's branch: the question came before the fork, so its calls are the parent trial's. */
  readonly inherited?: boolean;
}

/** Who played a seat in a round. A fork may have seated another; a seat added to an unfinished trial is not known. */
export function playerAt(
  { condition: { branch }, seats }: Pick<Game, "condition" | "seats">,
  seat: number,
  round: number,
): string | undefined {
  return (branch && round >= branch.round ? branch.seats?.[seat] : undefined) ?? seats[seat];
}

export function rowsIn({ rows }: Section, round: number): Row[] {
  return rows.filter((row) => row.round === round);
}
