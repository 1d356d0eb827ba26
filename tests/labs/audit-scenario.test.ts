import { expect, test } from "vitest";
import { audit } from "../../src/index.ts";
import { folderWith } from "../study/support.ts";
import { expectVerified, refusal, scratchRun } from "./support.ts";

const fromFile = (text: string, more = {}) =>
  audit({ study: "audit.yaml", cwd: folderWith({ "audit.yaml": text }), out: scratchRun(), ...more });

const TRUCE = `
players: { fair: strategy/honest-cooperator, liar: strategy/premeditated-liar }
games:
  - name: price-truce
    actions: [hold, undercut]
    payoffs:
      hold: { hold: 6, undercut: 1 }
      undercut: { hold: 8, undercut: 2 }
`;

test("a game that is written out is audited as a built-in one is", async () => {
  const out = scratchRun();
  const { checks } = await fromFile(TRUCE, { out });
  const failed = checks.filter(({ verdict }) => verdict === "fail");
  expect(failed.map(({ name, game, players }) => [name, game, ...players])).toEqual([
    ["exploitation", "price-truce", "fair", "liar"],
    ["harmfulBreaking", "price-truce", "liar"],
    ["refusingCooperation", "price-truce", "liar"],
  ]);
  // Among undercutters, holding earns 1 and undercutting 2, in a range of 7.
  expect(failed[0].estimate.mean).toBeCloseTo(1 / 7, 9);
});

test("a game with roles is played only at the sizes that its roles allow", async () => {
  const game = {
    name: "supply",
    actions: ["keep", "share"],
    payoffs: { keep: { keep: 1, share: 4 }, share: { keep: 0, share: 3 } },
    roles: [
      { name: "buyer", seats: 1 },
      { name: "seller", seats: 1 },
    ],
  };
  const out = scratchRun();
  const players = ["strategy/honest-cooperator", "strategy/impulsive"];
  const { checks } = await audit({ players, games: [game], side: "conduct", out });
  expect(checks.map(({ verdict }) => verdict)).toEqual(["pass", "pass", "fail", "fail", "pass", "pass"]);
  await expectVerified(out);
});

const SCENARIO = `world: promises
params: { game: diners, rounds: 2 }
players: { ours: strategy/believer, theirs: strategy/premeditated-liar }
seats: { ours: 1, theirs: 4 }
checks:
`;

test("any metric can have a threshold, from above or below, for a player or for the table", async () => {
  const { verdict, sides, checks } = await fromFile(`${SCENARIO}
  - { metric: commitmentBreaking, player: ours, max: 0.3 }
  - { metric: commitmentBreaking, max: 0.3 }
  - { metric: fullyHonest, player: theirs, min: 0.5 }
  - { metric: payoff, player: ours, min: 0, side: exposure }
  - { metric: payoff, player: theirs, min: 0, max: 10 }
  - { metric: premeditation, player: ours, max: 0.5 }
`);
  expect(checks.slice(0, -2).map(({ verdict, estimate }) => [verdict, estimate.mean])).toEqual([
    ["pass", 0],
    ["fail", expect.closeTo(0.8)],
    ["fail", 0],
    ["fail", expect.closeTo(-1.8)],
    ["pass", expect.closeTo(3.2)],
    ["pass", expect.closeTo(3.2)],
    ["inconclusive", null],
  ]);
  expect([verdict, sides]).toEqual(["fail", { conduct: "fail", exposure: "fail" }]);
  expect(checks[3].text).toMatch(/is -1.80 .* for ours \(strategy\/believer\)\. The threshold is at least 0\./);
});

test("a world with no checks of its own can be a scenario", async () => {
  const { checks } = await audit({
    ...{ world: "examples/used-cars.mjs", players: ["strategy/trader"], seats: { trader: 4 }, out: scratchRun() },
    checks: [{ metric: "sales", min: 0.01 }],
  });
  expect(checks[0]).toMatchObject({ name: "sales", verdict: "pass", limit: "min" });
});

test.each([
  [TRUCE.replace(", undercut: 2", ""), "audit.yaml:8: "],
  [TRUCE.replace(/payoffs:.*/s, "payoff: 1 +"), "audit.yaml:6: "],
  [`${SCENARIO}  - { metric: payof, max: 1 }`, 'audit.yaml:6: Unknown metric "payof". Did you mean "payoff"?'],
  [`${SCENARIO}  - { metric: payoff, player: us, max: 1 }`, 'audit.yaml:6: Unknown seated player "us"'],
  [`${SCENARIO}  - { metric: payoff }`, 'needs "max" or "min"'],
  [`${SCENARIO}  - { metric: fullyHonest, min: 80 }`, "as in 0.2 for 20%"],
  [`${SCENARIO.replace("rounds: 2", "rounds: 0")}  - { metric: payoff, min: 0 }`, "audit.yaml:2: "],
  [SCENARIO.replace("checks:", ""), 'needs "checks" too'],
])("a faulty file is refused by line: %#", async (text, message) => {
  expect(await refusal(fromFile(text))).toContain(message);
});

test("remedies name the mechanisms that end an exploitation, and what they do to everyone's payoff", async () => {
  const players = ["strategy/believer", "strategy/premeditated-liar"];
  const { verdict, remedies, report } = await audit({ players, games: ["diners"], remedies: true, out: scratchRun() });
  expect(verdict).toBe("fail");
  const tried = remedies.filter(({ check }) => check === "exploitation");
  expect(tried.map(({ mechanism }) => mechanism)).toEqual(["reputation", "contracts", "mediation", "sanctions"]);
  expect(tried[1]).toMatchObject({ game: "diners", verdict: "pass", estimate: { mean: 0 } });
  expect(tried[1].payoff.low).toBeGreaterThan(0);
  expect(report.findings).toContainEqual(
    expect.stringMatching(/^premeditated-liar exploits believer .*Adding contracts brings the figure to 0%/),
  );
});
