/** Small studies of strategies, each of which draws a finding that is easy to word wrongly. */

/** Two of its four conditions have no promises. */
export const HALF_SILENT = {
  world: "promises",
  players: { believer: { strategy: "believer", noise: 0.1 }, liar: { strategy: "premeditated-liar", noise: 0.2 } },
  seats: { believer: 1, liar: 3 },
  params: { rounds: 4 },
  vary: { announcing: ["none", "in-turn"], game: ["diners", "commons"] },
  trials: 6,
};

/** The cheat's reports are all neutral. */
export const NEUTRAL_REPORTS = {
  world: "gossip",
  players: { reader: { strategy: "equilibrium", noise: 0.05 }, cheat: "strategy/greedy" },
  seats: { reader: 4, cheat: 1 },
  vary: { monitoring: ["private", "gossip"] },
  trials: 8,
};

/** Every total is clearly positive, and no worst round is. The baseline lies between the other two. */
export const SHAKY_MARKETS = {
  world: "market",
  players: { cautious: "strategy/cautious", erratic: "strategy/random" },
  seats: ["cautious", "cautious", "cautious", "cautious", "erratic", "cautious"],
  params: { rounds: 8, trolls: [{ round: 4, count: 1 }] },
  conditions: [
    { label: "cheap goods", params: { unitValue: 2.6 } },
    { label: "usual" },
    { label: "dear goods", params: { unitValue: 3.2 } },
  ],
  baseline: "usual",
  trials: 3,
  seed: 43,
};
