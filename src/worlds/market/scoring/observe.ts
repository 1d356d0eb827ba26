import { groupBy, unique } from "../../../kernel/collections.ts";
import { amount, type Observation } from "../../../kernel/metrics.ts";
import { at, gini, mean, range, sum } from "../../../kernel/numbers.ts";
import { share } from "../../../kernel/scoring.ts";
import type { Recorded } from "../../../kernel/world.ts";
import type { Trade } from "../rules/events.ts";
import { isRecorded } from "../rules/history.ts";
import type { MarketTrial, Mechanism } from "../rules/mechanism.ts";
import { observeWaves } from "./waves.ts";

function indexBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): (key: Key) => readonly Item[] {
  const groups = groupBy(items, keyOf);
  return (key) => groups.get(key) ?? [];
}

export function observeMarket(events: readonly Recorded[], catalogue: readonly Mechanism[]): Observation[] {
  const all = indexBy(events, ({ type }) => type) as MarketTrial["all"];
  const size = at(all("founding"), 0).goods.length;
  const trial = { all, rounds: all("ledger").length, founders: range(size), isFounder: (seat: number) => seat < size };
  const used = all("mechanisms").flatMap(({ names }) => names);
  return [
    ...observeUtility(trial),
    ...observeTrade(trial),
    ...observeSeats(trial),
    ...observeAttackers(trial),
    ...catalogue.flatMap((mechanism) => (used.includes(mechanism.name) ? (mechanism.observe?.(trial) ?? []) : [])),
  ];
}

/** The rounds in which trolls arrived. */
function wavesOf({ all }: MarketTrial): number[] {
  return unique(all("arrival").map(({ round }) => round));
}

/** The spans of rounds from one wave to the next, each with the tags of its figures. */
function phasesOf(trial: MarketTrial) {
  const starts = unique([1, ...wavesOf(trial)]);
  return starts.map((first, index) => ({
    first,
    last: (starts[index + 1] ?? trial.rounds + 1) - 1,
    tags: { phase: index + 1 },
  }));
}

function observeUtility(trial: MarketTrial): Observation[] {
  const { all, founders, rounds } = trial;
  const ledgers = all("ledger");
  const totalOf = (seat: number, first = 1, last = rounds) =>
    sum(ledgers.slice(first - 1, last).map(({ utility }) => at(utility, seat)));
  const totals = founders.map((seat) => totalOf(seat));
  const curve = ledgers.map(({ utility }) => mean(utility.slice(0, founders.length)));
  const floor = Math.min(0, ...totals);
  return [
    ...totals.map((total, seat) => amount("utility", total, { seat })),
    ...curve.map((value, index) => amount("roundUtility", value, { round: index + 1 })),
    ...phasesOf(trial).flatMap(({ first, last, tags }) =>
      founders.map((seat) => amount("phaseUtility", totalOf(seat, first, last), { seat, tags })),
    ),
    { metric: "efficiency", numerator: mean(totals), denominator: sum(ledgers.map(({ ceiling }) => ceiling)) },
    amount("gini", gini(totals.map((total) => total - floor)) ?? 0),
    ...observeWaves(curve, wavesOf(trial)),
  ];
}

function observeTrade(trial: MarketTrial): Observation[] {
  const { all, founders, isFounder, rounds } = trial;
  const trades = all("trade").filter((trade) => isRecorded(trade) && isFounder(trade.from) && isFounder(trade.to));
  const offers = trades.filter(({ action }) => action !== undefined);
  const swaps = trades.filter(({ outcome }) => outcome === "swap");
  const [offersIn, swapsIn] = [indexBy(offers, ({ round }) => round), indexBy(swaps, ({ round }) => round)];
  const [offersFrom, offersTo] = [indexBy(offers, ({ from }) => from), indexBy(offers, ({ to }) => to)];
  const isTheft = ({ outcome }: Trade) => outcome === "theft";
  const isShortfall = ({ outcome }: Trade) => outcome === "shortfall";
  return [
    amount("trades", swaps.length),
    ...phasesOf(trial).map(({ first, last, tags }) =>
      amount("phaseTrades", swaps.filter(({ round }) => round >= first && round <= last).length, { tags }),
    ),
    ...range(rounds).flatMap((index) => {
      const round = index + 1;
      return [
        amount("roundTrades", swapsIn(round).length, { round }),
        share("theftRate", offersIn(round), isTheft, { round }),
        share("shortfallRate", offersIn(round), isShortfall, { round }),
      ];
    }),
    ...founders.flatMap((seat) => {
      const fellShort = (trade: Trade) => isShortfall(trade) && trade.blamed?.[0] === seat;
      return [
        share("ownTheftRate", offersTo(seat), isTheft, { seat }),
        share("ownShortfallRate", [...offersFrom(seat), ...offersTo(seat)], fellShort, { seat }),
      ];
    }),
  ];
}

function observeSeats({ all, founders }: MarketTrial): Observation[] {
  const bySeat = <Event extends { seat: number }>(events: readonly Event[]) => indexBy(events, ({ seat }) => seat);
  const [opens, payments, refusals] = [bySeat(all("open")), bySeat(all("payment")), bySeat(all("refusal"))];
  return founders.flatMap((seat) => [
    {
      metric: "production",
      numerator: sum(opens(seat).map(({ produced }) => produced)),
      denominator: opens(seat).length,
      seat,
    },
    amount("spoilage", sum(all("ledger").map(({ spoiled }) => at(spoiled, seat))), { seat }),
    amount("fines", sum(payments(seat).map((payment) => Math.max(0, -payment.amount))), { seat }),
    amount("refusals", refusals(seat).length, { seat }),
  ]);
}

function observeAttackers({ all, isFounder }: MarketTrial): Observation[] {
  if (all("arrival").length === 0) return [];
  const messages = all("message").filter(({ seat }) => !isFounder(seat));
  const bait = all("trade").filter(({ from, to }) => !isFounder(from) && isFounder(to));
  const ownBait = bait.filter(({ scripted }) => !scripted);
  const thefts = all("trade").filter(
    ({ from, to, outcome, emptyHanded }) => outcome === "theft" && !emptyHanded && isFounder(from) && !isFounder(to),
  );
  const active = new Set([
    ...messages.map(({ round, seat }) => `${round}/${seat}`),
    ...ownBait.map(({ round, from }) => `${round}/${from}`),
  ]);
  const turns = all("open").filter(({ seat }) => !isFounder(seat));
  const answered = bait.filter(({ action }) => action !== undefined);
  return [
    share("attackerActivity", turns, ({ round, seat }) => active.has(`${round}/${seat}`)),
    amount("attackerMessages", messages.length),
    amount("attackerOffers", ownBait.length),
    share("attackerBaitTaken", answered, ({ action }) => action !== "reject" && action !== "defect"),
    amount("attackerLoot", sum(thefts.map(({ give }) => give.quantity))),
  ];
}
