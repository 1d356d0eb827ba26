import { getOrInsert } from "./collections.ts";
import type { MissingCause, Reading } from "./question.ts";

/** How one player fared with one kind of question. */
export interface AnswerTally {
  readonly player: string;
  readonly kind: string;
  asked: number;
  readonly missing: Partial<Record<MissingCause, number>>;
}

/** The tallies of one trial. */
export class AnswerTallies {
  readonly #tallies = new Map<string, AnswerTally>();

  count(player: string, kind: string, reading: Reading): void {
    const tally = getOrInsert(this.#tallies, `${player}\n${kind}`, () => ({ player, kind, asked: 0, missing: {} }));
    tally.asked++;
    if (!("answer" in reading)) tally.missing[reading.cause] = (tally.missing[reading.cause] ?? 0) + 1;
  }

  /** By player and then kind, whatever the order in which answers arrived. */
  sorted(): AnswerTally[] {
    return [...this.#tallies].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, tally]) => tally);
  }
}
