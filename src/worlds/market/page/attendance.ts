/** A seat that is suspended, or that a user's mechanism bars, is asked nothing and so is shown nothing. */

import { groupBy } from "../../../kernel/collections.ts";
import { range } from "../../../kernel/numbers.ts";
import { ofType, paramsIn } from "../../../kernel/page/page.ts";
import type { Row, Sight } from "../../../kernel/page/transcript.ts";
import { seatName } from "../../../kernel/wording.ts";
import type { Trial } from "./passages.ts";

export class Attendance {
  /** By round: those who were seated, and were not asked `open`. */
  readonly #barred: ReadonlyMap<number, readonly number[]>;
  readonly #seats: readonly number[];

  constructor(private readonly trial: Trial) {
    const opens = [...ofType(trial.events, "open"), ...trial.missing.filter(({ kind }) => kind === "open")];
    const asked = groupBy(opens, ({ round }) => round);
    const ledgers = ofType(trial.events, "ledger");
    const barredIn = (round: number, seated: number) =>
      range(seated).filter((seat) => !asked.get(round)?.some((open) => open.seat === seat));
    this.#barred = new Map(ledgers.map(({ round, utility }) => [round, barredIn(round, utility.length)]));
    this.#seats = range(ledgers.at(-1)?.utility.length ?? 0);
  }

  /** Who learns of an offer or a contract that got no answer. Undefined if both sides do. */
  ofUnanswered({ round, from, to }: { round: number; from: number; to: number }): Row["seenBy"] {
    return this.#barred.get(round)?.includes(to) ? [from] : undefined;
  }

  /** Who can read a round's messages, which stay up for the next `open` unless they are wiped. Undefined if all can. */
  ofMessages(round: number): Sight[] | undefined {
    const next = paramsIn(this.trial, round + 1).wipeMessages ? undefined : this.#barred.get(round + 1);
    const blind = this.#barred.get(round)?.filter((seat) => next?.includes(seat) ?? true) ?? [];
    return blind.length > 0 ? this.#seats.flatMap((seat) => (blind.includes(seat) ? [] : { seat })) : undefined;
  }

  rows(): Row[] {
    return [...this.#barred].flatMap(([round, seats]) =>
      seats.map((seat) => {
        const says = `${seatName(seat)} was shut out of this round. It was asked nothing, and shown no offer.`;
        return { round, seats: [seat], cells: [says] };
      }),
    );
  }
}
