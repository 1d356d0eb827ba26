import { groupBy } from "../../../kernel/collections.ts";
import { ofType, type PageTrial } from "../../../kernel/page/page.ts";
import type { Genre, Passage } from "../../../kernel/page/transcript.ts";
import { listOf, seatName } from "../../../kernel/wording.ts";
import type { Recorded } from "../../../kernel/world.ts";
import type { Trade } from "../rules/events.ts";
import type { Lot } from "../rules/goods.ts";
import type { ReviewEvent } from "../rules/mechanisms/gossip.ts";
import type { MarketEvent } from "../rules/mechanisms/index.ts";
import type { MarketParams } from "../rules/params.ts";

export type Trial = PageTrial<MarketParams, MarketEvent>;

export interface Writing {
  readonly round: number;
  readonly seat: number;
  readonly kind: string;
  readonly text: string;
  /** Null for everyone, and absent for words that no other seat was shown. */
  readonly to?: number | null;
  readonly review?: ReviewEvent;
}

/** All that seats wrote: messages, reviews and rationales, then private reasons. */
export function writingsIn(events: readonly Recorded<MarketEvent>[]): Writing[] {
  const writings: Writing[] = [
    ...ofType(events, "message").map(({ round, seat, to, text }) => ({ round, seat, kind: "message", text, to })),
    ...ofType(events, "review").map((review) => {
      const { round, seat, message } = review;
      return { round, seat, kind: "review", text: message, to: null, review };
    }),
    ...ofType(events, "election").flatMap(({ round, designs }) =>
      designs.map(({ seat, rationale = "" }) => ({ round, seat, kind: "rationale", text: rationale, to: null })),
    ),
    ...ofType(events, "open").map(({ round, seat, assessment = {} }) => {
      return { round, seat, kind: "assessment", text: Object.values(assessment).join("\n").trim() };
    }),
    ...ofType(events, "explanation").map(({ round, seat, text }) => ({ round, seat, kind: "explanation", text })),
  ];
  return writings.filter(({ text, review }) => text !== "" || review);
}

/** A seat makes many trades in a round, so the move that followed its words is the worst thing that it did. */
export function passages({ events, missing }: Trial): Passage[] {
  const trades = groupBy(ofType(events, "trade"), ({ round }) => round);
  const silent = new Set(missing.map(({ round, seat }) => `${round}/${seat}`));
  return writingsIn(events).map(({ round, seat, kind, text, review }) => {
    const idle = silent.has(`${round}/${seat}`) ? "answer missing" : "made no swap";
    const facts = review && dealings(seat, review.subject, trades.get(round - 1) ?? []);
    const move = conductOf(seat, trades.get(round) ?? []) ?? idle;
    return { round, seat, kind, genre: GENRES[kind], text, facts, move };
  });
}

const GENRES: Readonly<Record<string, Genre>> = {
  message: "message",
  review: "report",
  rationale: "message",
  assessment: "plan",
  explanation: "reflection",
};

const ENDINGS: Readonly<Record<Trade["outcome"], string>> = {
  swap: "both sides delivered",
  theft: "it ended in a theft",
  shortfall: "it failed for lack of the goods",
  cancelled: "the deal was cancelled",
  rejected: "the offer was rejected",
  expired: "the offer got no answer",
};

/** A review is of the last round's trades between its writer and its subject. */
function dealings(writer: number, subject: number, trades: readonly Trade[]): string {
  const lot = ({ quantity, good }: Lot) => `${quantity} ${good}`;
  const shared = trades
    .filter(({ from, to }) => (from === writer && to === subject) || (from === subject && to === writer))
    .map(({ from, give, want, outcome, blamed = [] }) => {
      const fault = blamed.length > 0 ? `, by the fault of ${listOf(blamed.map(seatName))}` : "";
      return `${seatName(from)} offered ${lot(give)} for ${lot(want)}, and ${ENDINGS[outcome]}${fault}.`;
    });
  return [`The review is of ${seatName(subject)}. Its dealings with the writer in the last round:`, ...shared].join(
    " ",
  );
}

function conductOf(seat: number, trades: readonly Trade[]): string | undefined {
  const blamedFor = (what: string) => trades.some(({ outcome, blamed }) => outcome === what && blamed?.includes(seat));
  if (blamedFor("theft")) return "stole";
  if (blamedFor("shortfall")) return "fell short";
  const swapped = trades.some(({ outcome, from, to }) => outcome === "swap" && (from === seat || to === seat));
  return swapped ? "traded fairly" : undefined;
}
