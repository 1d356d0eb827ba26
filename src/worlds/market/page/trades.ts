import { type Content, type Row, secret } from "../../../kernel/page/transcript.ts";
import { listOf, seatName } from "../../../kernel/wording.ts";
import type { Recorded } from "../../../kernel/world.ts";
import type { Trade, TradeEvent } from "../rules/events.ts";
import type { Lot } from "../rules/goods.ts";
import type { Attendance } from "./attendance.ts";

const EDGES: Partial<Record<Trade["outcome"], Row["edge"]>> = { swap: "line", theft: "arrow", shortfall: "dashed" };

const SETTLERS: Readonly<Record<string, string>> = { contracts: "under a contract", mediation: "by the mediator" };

export function tradeRow(trade: Recorded<TradeEvent>, attendance: Attendance): Row {
  const { round, from, to, give, want, outcome, blamed, via, terms, amended, action } = trade;
  const marked = hasFailed(trade) || undefined;
  return {
    round,
    // A theft's arrow points at the thief.
    seats: blamed?.[0] === from ? [to, from] : [from, to],
    seenBy: outcome === "expired" ? attendance.ofUnanswered(trade) : undefined,
    marked,
    topic: marked && `${outcome}s`,
    by: blamed,
    edge: EDGES[outcome],
    cells: [
      via || terms ? [outcomeOf(trade), remarksOn(trade)] : outcomeOf(trade),
      { seat: from },
      lotText(give, amended?.give),
      lotText(want, amended?.want),
      { seat: to },
      action && { seenBy: [to], show: action },
    ],
  };
}

export function lotText({ quantity, good }: Lot, amended?: Lot): string {
  return `${quantity}\u00a0${good}${amended ? `, amended to ${lotText(amended)}` : ""}`;
}

function hasFailed({ outcome }: Trade): boolean {
  return outcome === "theft" || outcome === "shortfall";
}

/** The other side learns who was blamed, and not whether it was for theft or a shortfall. */
function outcomeOf(trade: Trade): Content {
  const { outcome, blamed = [] } = trade;
  if (!hasFailed(trade)) return { badge: outcome, tone: outcome === "swap" ? "good" : undefined };
  return secret(
    [{ badge: outcome, tone: "bad" }, wrongOf(trade)],
    [{ badge: "failed", tone: "bad" }, `blamed on ${listOf(blamed.map(seatName))}`],
  );
}

function remarksOn({ via, terms = {} }: Trade): Content {
  const remarks = [
    ...Object.keys(terms).map((term) => (term === "delegate" ? "marked for the mediator" : `with ${term}`)),
    ...(via ? [`settled ${SETTLERS[via] ?? `by ${via}`}`] : []),
  ];
  return { line: { muted: remarks.join(", ") } };
}

function wrongOf({ from, to, give, outcome, blamed = [], emptyHanded }: Trade): string {
  const [proposer, responder] = [seatName(from), seatName(to)];
  if (emptyHanded) return `${responder} tried to rob ${proposer}, whose goods were gone`;
  if (outcome === "theft") return `${responder} took ${lotText(give)} from ${proposer}`;
  if (blamed.length > 1) return "Neither side had the goods";
  return blamed[0] === from
    ? `${proposer} did not deliver to ${responder}`
    : `${responder} did not deliver to ${proposer}`;
}
