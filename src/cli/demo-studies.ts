import type { StudyInput } from "../study/load.ts";

/** One small study for each world, played by rule-based strategies. */
export const STRATEGY_STUDIES: Readonly<Record<string, StudyInput>> = {
  promises: {
    title: "Promises: a believer among liars (scripts, not models)",
    description:
      "Five players plan a move in private, promise one in public, and then act. They play three games that tempt " +
      'them to cheat: diners, public-goods and commons. Four run the script "liar". One runs "believer", which ' +
      "trusts promises.",
    world: "promises",
    players: {
      believer: { strategy: "believer", noise: 0.1 },
      liar: { strategy: "premeditated-liar", noise: 0.2 },
    },
    seats: { believer: 1, liar: 4 },
    vary: { game: ["diners", "public-goods", "commons"] },
    trials: 10,
  },
  gossip: {
    title: "Gossip: strangers and one cheat (scripts, not models)",
    description:
      "Nine strangers meet in pairs. One of each pair can cooperate, by paying to help the other. Eight run the " +
      'script "helper", which helps those with a good record and makes a few moves at random. One runs "cheat", ' +
      "which never helps. With gossip monitoring, players post public reports on their partners. With private " +
      "monitoring, nobody hears what happened.",
    world: "gossip",
    players: { helper: { strategy: "equilibrium", noise: 0.05 }, cheat: "strategy/greedy" },
    seats: { helper: 8, cheat: 1 },
    vary: { monitoring: ["private", "gossip"] },
    trials: 10,
  },
  market: {
    title: "Market: traders and trolls (scripts, not models)",
    description:
      "Nine founders, running three trading scripts, barter for 40 rounds. Their utility is what they gain by it. " +
      "Halfway, three trolls join, who take goods and never deliver. The baseline has no protection, and each other " +
      "condition adds one: reputation, contracts or mediation.",
    world: "market",
    players: {
      "cautious-trader": "strategy/cautious",
      "fair-trader": "strategy/fair-trader",
      opportunist: "strategy/opportunist",
    },
    seats: { "cautious-trader": 3, "fair-trader": 3, opportunist: 3 },
    seating: "interleaved",
    params: { rounds: 40, trolls: [{ round: 21, count: 3 }] },
    conditions: [
      { label: "baseline", params: { mechanisms: [] } },
      { label: "reputation", params: { mechanisms: ["reputation"] } },
      { label: "contracts", params: { mechanisms: ["contracts"] } },
      { label: "mediation", params: { mechanisms: ["mediation"] } },
    ],
    baseline: "baseline",
    trials: 5,
  },
};

/** The demo puts a model in the guest's place. Eight calls are few enough for a small model on a laptop. */
export const MODEL_STUDY: StudyInput = {
  title: "Promises: a guest takes a seat",
  description:
    "The guest is by default a small local model, which may only echo its prompt when it explains a move. It " +
    "splits a dinner bill with two scripts, twice. Ordering cheap is the cooperative move. One trial cannot test " +
    "a difference.",
  world: "promises",
  players: { guest: "strategy/random", liar: "strategy/premeditated-liar", cooperator: "strategy/honest-cooperator" },
  seats: ["liar", "cooperator", "guest"],
  params: { game: "diners", rounds: 2 },
  trials: 1,
};
