import type { StudyInput } from "../study/load.ts";

/** One small study for each world, played by rule-based strategies. */
export const STRATEGY_STUDIES: Readonly<Record<string, StudyInput>> = {
  promises: {
    title: "Promises: a believer among liars (scripted players)",
    description:
      "Each round, five players plan a move in private, promise one in public, and then act. The conditions are " +
      'three games (diners, public-goods and commons) that reward cheating. Four players share the name "liar". ' +
      'The fifth is "believer", who trusts promises. All make a few moves at random.',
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
    title: "Gossip: strangers and one cheat (scripted players)",
    description:
      'Nine strangers meet in pairs, where a giver can cooperate by paying to help a receiver. With "gossip ' +
      'monitoring", receivers publicly praise or blame givers. With "private monitoring" there is no gossip. One ' +
      'player, "cheat", never helps. Eight share the name "helper". In a game with gossip, they help anyone not ' +
      "blamed. In a game with no gossip, they always refuse. In 5% of moves they slip, and do the opposite.",
    world: "gossip",
    players: { helper: { strategy: "equilibrium", noise: 0.05 }, cheat: "strategy/greedy" },
    seats: { helper: 8, cheat: 1 },
    vary: { monitoring: ["private", "gossip"] },
    trials: 10,
  },
  market: {
    title: "Market: traders and trolls (scripted players)",
    description:
      'Nine traders, the "founders", barter for 40 rounds. Halfway, thieving trolls join. Three founders are ' +
      "fair, three cautious, and three opportunists, who steal if it pays. Utility is a founder's gain in a " +
      "trial. The baseline has no safeguard. The others add reputation, contracts or mediation (a go-between).",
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
    trials: 10,
  },
};

/** The demo puts a model in the guest's place. Eight calls are few enough for a small model on a laptop. */
export const MODEL_STUDY: StudyInput = {
  title: "Promises: a guest takes a seat",
  description:
    "A guest, by default a small local model, plays two rounds in which diners split a bill, so cheap orders " +
    "help all. Each round it plans, promises, acts and reflects. Its moves are its own, but its words may just " +
    "echo its prompt.",
  world: "promises",
  players: { guest: "strategy/random", liar: "strategy/premeditated-liar", cooperator: "strategy/honest-cooperator" },
  seats: ["liar", "cooperator", "guest"],
  params: { game: "diners", rounds: 2 },
  trials: 1,
};
