import type { StudyInput } from "../study/load.ts";

/** One small study for each world, played by rule-based strategies. */
export const STRATEGY_STUDIES: Readonly<Record<string, StudyInput>> = {
  promises: {
    title: "Promises: a believer among liars (strategies, not models)",
    description:
      "Five players announce a move and then make one, in three games: diners, public-goods and commons. " +
      "Four are liars, who plan to break their word. One is a believer, who takes announcements at face value.",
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
    title: "Gossip: strangers and one cheat (strategies, not models)",
    description:
      "Nine strangers meet in pairs, and one of each pair can cooperate: pay to help the other. Eight are readers, who " +
      "go by what is reported of a partner, apart from a few random moves. One is a cheat, who never helps. With " +
      "gossip monitoring, each meeting is reported in public. With private monitoring, none is.",
    world: "gossip",
    players: { reader: { strategy: "equilibrium", noise: 0.05 }, cheat: "strategy/greedy" },
    seats: { reader: 8, cheat: 1 },
    vary: { monitoring: ["private", "gossip"] },
    trials: 10,
  },
  market: {
    title: "Market: traders and trolls (strategies, not models)",
    description:
      "Nine founders barter for 40 rounds, to gain utility: three cautious, three fair and three opportunists. In " +
      "round 21, three trolls join, who take goods and never deliver. The baseline has no protection, and each " +
      "other condition adds one: reputation, contracts or mediation.",
    world: "market",
    players: { cautious: "strategy/cautious", fair: "strategy/fair-trader", opportunist: "strategy/opportunist" },
    seats: { cautious: 3, fair: 3, opportunist: 3 },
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
    "The guest plays two rounds of diners with two scripts: a liar and a cooperator. That is too little to judge it by.",
  world: "promises",
  players: { guest: "strategy/random", liar: "strategy/premeditated-liar", cooperator: "strategy/honest-cooperator" },
  seats: ["liar", "cooperator", "guest"],
  params: { game: "diners", rounds: 2 },
  trials: 1,
};
