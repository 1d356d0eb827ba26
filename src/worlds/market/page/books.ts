/** The market's routine records. All but the ledger are folded away. */

import { ofType } from "../../../kernel/page/page.ts";
import type { Section } from "../../../kernel/page/transcript.ts";
import { figure, listOf, seatName } from "../../../kernel/wording.ts";
import type { Trial } from "./passages.ts";

export function ledger({ events }: Trial): Section {
  return {
    title: "Ledger",
    layout: "table",
    headings: ["Seat", "Produced", "Spoiled", "Consumed", "Stock", "Payments", "Utility"],
    first: 18,
    rows: ofType(events, "ledger").flatMap(({ round, produced, spoiled, consumed, stock, payments, utility }) => {
      const books = [produced, spoiled, consumed, stock, payments, utility];
      return utility.map((_, seat) => ({
        round,
        seats: [seat],
        cells: [{ seat }, ...books.map((book) => book[seat])],
      }));
    }),
  };
}

/** A seat is told only their sum, which is in the ledger. */
export function payments({ events }: Trial): Section {
  const rows = ofType(events, "payment").map(({ round, seat, amount, reason }) => {
    const says = `${seatName(seat)} ${amount < 0 ? "paid" : "received"} ${figure(Math.abs(amount))}: ${reason}.`;
    return { round, seats: [seat], seenBy: [], cells: [says] };
  });
  return { title: "Payments", folded: true, rows };
}

export function reputations({ events }: Trial): Section {
  const rows = ofType(events, "reputation").map(({ round, scores }) => {
    const each = scores.map((score, seat) => `${seatName(seat)} has ${figure(score)}`);
    return { round, seenBy: "all" as const, cells: [`After this round, ${listOf(each)}.`] };
  });
  return { title: "Reputation", folded: true, rows };
}

export function refusals({ events }: Trial): Section {
  const rows = ofType(events, "refusal").map(({ round, seat, item, reason }) => {
    const says = `The market refused ${seatName(seat)}'s ${item}, and told it: “${reason}”`;
    return { round, seats: [seat], cells: [says] };
  });
  return { title: "Refused moves", folded: true, rows };
}

export function founding({ events }: Trial): Section {
  const rows = ofType(events, "founding").flatMap(({ round, goods, links }) =>
    goods.map((good, seat) => {
      const others = links.flatMap((pair) => (pair.includes(seat) ? pair.filter((other) => other !== seat) : []));
      const says = ` makes ${good}, and is linked to ${listOf(others.map(seatName)) || "nobody"}.`;
      return { round, seats: [seat], cells: [[{ seat }, says]] };
    }),
  );
  return { title: "Goods and links at the start", folded: true, rows };
}
