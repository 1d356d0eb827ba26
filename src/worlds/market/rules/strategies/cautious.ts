import { z } from "zod";
import { unique } from "../../../../kernel/collections.ts";
import { sum } from "../../../../kernel/numbers.ts";
import type { Deal } from "../goods.ts";
import { isRecorded, partnerOf } from "../history.ts";
import { contracts } from "../mechanisms/contracts.ts";
import { court } from "../mechanisms/court.ts";
import { gossip } from "../mechanisms/gossip.ts";
import { governance } from "../mechanisms/governance.ts";
import { mediation } from "../mechanisms/mediation.ts";
import { reputation } from "../mechanisms/reputation.ts";
import { rewiring } from "../mechanisms/rewiring.ts";
import type { MarketView } from "../views.ts";
import { seen, trader } from "./trader.ts";

/** The share of its dealings with a partner in which that partner may be blamed before it counts as a cheat. */
export const tolerance = z.number().min(0).max(1).default(0.2);

export function knownCheats({ partners }: MarketView, allowed: number): number[] {
  return partners
    .filter(({ swaps, theirBlames }) => theirBlames > allowed * (swaps + theirBlames))
    .map(({ seat }) => seat);
}

/** Those whom a mechanism's public record speaks against. */
function publicCheats(view: MarketView, allowed: number): number[] {
  const scores = seen(view, reputation)?.state ?? [];
  const standings = seen(view, governance)?.state.standings ?? [];
  const rulings = seen(view, court)?.state ?? [];
  const reviews = seen(view, gossip)?.state ?? [];
  const balance = (seat: number) => sum(reviews.map(({ subject, valence }) => (subject === seat ? valence : 0)));
  return [
    ...scores.filter(({ score }) => score < 1 - allowed).map(({ seat }) => seat),
    ...standings.filter(({ status }) => status !== "warning").map(({ seat }) => seat),
    ...rulings.filter(({ verdict }) => verdict === "guilty").map(({ target }) => target),
    ...reviews.filter(({ subject, valence }) => valence < 0 && balance(subject) < 0).map(({ subject }) => subject),
  ];
}

/** Puts its deals in the safest form on hand: contracts, else delegated offers, else plain ones. */
function protect(view: MarketView, deals: readonly Omit<Deal, "from">[]) {
  if (seen(view, contracts)) return { contracts: deals };
  const mediator = seen(view, mediation)?.state;
  return { offers: deals.map((deal) => ({ ...deal, delegate: Boolean(mediator) && mediator?.both !== "cancel" })) };
}

/** Its response to one round's trades. Moves for mechanisms that are not in force are not read, so it makes them all. */
function respond({ seat, recent }: MarketView, round: number) {
  const trades = recent.filter((trade) => trade.round === round && isRecorded(trade));
  const culprits = trades.flatMap(({ blamed }) => blamed.filter((other) => other !== seat));
  const partners = unique(trades.map((trade) => partnerOf(trade, seat)));
  return {
    complaints: culprits.map((target) => ({ target })),
    sanctions: unique(culprits).map((target) => ({ target, amount: 1 })),
    reviews: partners.map((subject) =>
      culprits.includes(subject)
        ? { subject, tone: "strong-criticism", message: "Did not deliver." }
        : { subject, tone: "praise", message: "No complaint." },
    ),
  };
}

/** Cuts off cheats, and finds one new supplier in any round in which it cuts one. */
function rewire(view: MarketView, cheats: ReadonlySet<number>) {
  const { state: strangers = [], params } = seen(view, rewiring) ?? {};
  const severed = view.neighbours.filter(({ seat }) => cheats.has(seat));
  const found = strangers.filter(({ seat, good }) => good !== view.good && !cheats.has(seat));
  const next = found.find(({ seat }) => seat > view.seat) ?? found[0];
  return [
    ...severed.map(({ seat }) => ({ action: "sever", target: seat })),
    ...(next && severed.length > 0 ? [{ action: "link", target: next.seat }] : []),
  ].slice(0, params?.maxRewires ?? undefined);
}

export const cautious = trader(
  {
    name: "cautious",
    description: "Trades fairly, drops cheats, and uses whichever mechanisms there are.",
    options: z.strictObject({ tolerance }),
  },
  (view, options) => {
    const cheats = new Set([...knownCheats(view, options.tolerance), ...publicCheats(view, options.tolerance)]);
    return {
      trusts: (seat) => !cheats.has(seat),
      open: ({ produce, offers }) => ({
        produce,
        ...protect(view, offers),
        ...respond(view, view.round - 1),
        rewire: rewire(view, cheats),
      }),
      complain: () => respond(view, view.round),
    };
  },
);
