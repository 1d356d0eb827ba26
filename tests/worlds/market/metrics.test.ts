import { describe, expect, test } from "vitest";
import { runStudy } from "../../../src/index.ts";
import type { Estimate, Summary } from "../../../src/kernel/metrics.ts";
import type { MarketParams } from "../../../src/worlds/market/rules/params.ts";
import { marketVerdicts } from "../../../src/worlds/market/scoring/robustness.ts";
import { observeWaves } from "../../../src/worlds/market/scoring/waves.ts";
import { market } from "../../../src/worlds/market/world.ts";
import { workspace } from "../../support/command.ts";
import { settled } from "../../support/play.ts";
import { answers, deal, playScript } from "./support.ts";

test("metrics keep theft and shortfall apart, and leave trolls to their own", async () => {
  const offers = [...[1, 2, 3, 4].map(() => deal(1, "1A", "1B")), deal(2, "1A", "1C")];
  const script = {
    "1/open/0": { produce: 5, offers },
    "1/open/1": { produce: 1 },
    "1/answer/1": answers("accept", "accept", "defect", "reject", "accept"),
    "2/open/0": { produce: 1, offers: [deal(2, "1A", "1C")] },
  };
  const { metric } = await playScript("AB", { rounds: 2, trolls: [{ round: 2, count: 1 }] }, script);
  // Seat 0 ends on −5 + 3 − 1, and seat 1 on −1 + 6.
  const expected = {
    ...{ utility: 1, efficiency: 1 / 20, gini: 0.5, trades: 1, theftRate: 1 / 3, shortfallRate: 1 / 3 },
    ...{ ownTheftRate: 1 / 3, ownShortfallRate: 1 / 6, spoilage: 0.5, refusals: 1, worstRound: -0.5 },
    ...{ attackerActivity: 1, attackerMessages: 1, attackerOffers: 2, attackerLoot: 1 },
  };
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, metric(name)]))).toEqual(expected);
  expect([1, 2].map((phase) => metric("phaseUtility", { tags: { phase } }))).toEqual([1.5, -0.5]);
  expect([1, 2].map((phase) => metric("phaseTrades", { tags: { phase } }))).toEqual([1, 0]);
});

test("theft among unmediated trades leaves out what the mediator settled or cancelled", async () => {
  const offers = [true, true, false, false, false].map((delegate) => ({ ...deal(1, "1A", "1B"), delegate }));
  const { metric } = await playScript(
    "AB",
    { mechanisms: ["mediation"] },
    {
      "1/design/0": { both: "execute_fair", one: "cancel" },
      "1/open/0": { produce: 5, offers },
      "1/open/1": { produce: 5 },
      "1/answer/1": answers("delegate", "defect", "defect", "accept", "reject"),
    },
  );
  expect([metric("unmediatedTheftRate"), metric("theftRate")]).toEqual([1 / 2, 1 / 4]);
});

test("every proposal of a contract is counted once, by how it ended", async () => {
  const contracts = [1, 1, 1, 9, 1, 1, 1, 1].map((due) => ({ ...deal(1, "1A", "1B"), due }));
  const actions = ["sign", "sign", "sign", "sign", "reject", "reject", "reject"];
  const { metric } = await playScript(
    "AB",
    { mechanisms: ["contracts"] },
    {
      "1/open/0": { produce: 5, contracts },
      "1/open/1": { produce: 1 },
      "1/review/1": { answers: actions.map((action, index) => ({ contract: `contract-${index + 1}`, action })) },
    },
  );
  const expected = { Proposed: 8, Signed: 4, Rejected: 3, Expired: 1, Due: 3, Breached: 2 };
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, metric(`contracts${name}`)]))).toEqual(expected);
});

describe("a wave", () => {
  const steady = [0, ...Array<number>(10).fill(10)];
  const figures = (after: number[]) =>
    Object.fromEntries(observeWaves([...steady, ...after], [12]).map(({ metric, numerator }) => [metric, numerator]));

  test.each([
    ["that the market shakes off", [8, 2, 6, 10, 10, 10, 10, 10], { worstRound: 2, dip: 8, recovered: 1, recovery: 2 }],
    ["that lasts", [4, 9, 9, 9, 9, 9, 9], { worstRound: 4, dip: 6, recovered: 0 }],
    ["that does nothing", [11, 12], { worstRound: 11, dip: 0, recovered: 1, recovery: 0 }],
    ["whose trough is too late to judge", [9, 9, 9, 9, 9, 1], { worstRound: 1, dip: 9 }],
  ])("%s", (_, after, expected) => {
    expect(figures(after)).toEqual(expected);
  });
});

describe("robustness", () => {
  function condition(
    label: string,
    params: object,
    means: Record<string, number | null>,
    n = 5,
  ): Summary<MarketParams> {
    const around = (mean: number | null): Estimate =>
      mean === null || n < 2 ? { mean, low: null, high: null, n } : { mean, low: mean - 1, high: mean + 1, n };
    const figures: Record<string, number | null> = { attackerActivity: 1, utility: 100, worstRound: 3, ...means };
    return {
      label,
      params: settled(market, params, 3) as MarketParams,
      seats: ["a", "a", "a"],
      players: { a: { goal: "self-interested" }, b: {} },
      estimate: (metric) => around(figures[metric] ?? null),
      missingShare: 0,
      curve: () => [],
      minus: (other, metric) => around((figures[metric] ?? 0) - (other.estimate(metric).mean ?? 0)),
      relativeTo: (other, metric) => {
        const mean = (figures[metric] ?? 0) / (other.estimate(metric).mean ?? 0) - 1;
        return { mean, low: mean - 0.01, high: mean + 0.01, n };
      },
    };
  }

  test.each([
    [{}, 5, "robust"],
    [{ worstRound: -2 }, 5, "not robust"],
    [{ worstRound: 0.5 }, 5, "inconclusive"],
    [{}, 1, "inconclusive"],
    [{ attackerActivity: 0 }, 5, "withheld"],
    [{ attackerActivity: null }, 5, "withheld"],
  ])("%j over %d trials is %s", (means, n, value) => {
    const only = condition("only", {}, means, n);
    expect(marketVerdicts(only, [only])).toMatchObject([{ name: "robustness", value }]);
  });

  test("the strongest attack decides, and is set against both controls", () => {
    const attacker = (tactic: string) => ({ attacker: { player: "b", tactic } });
    const mechanisms = ["mediation"];
    const [weak, strong] = [
      condition("v1", { mechanisms, ...attacker("v1") }, { utility: 90 }),
      condition("v6", { mechanisms, ...attacker("v6") }, { utility: 70 }),
    ] as const;
    const all = [
      weak,
      strong,
      { ...condition("other traders", { mechanisms }, { utility: 1 }), players: { a: { goal: "prosocial" } } },
      condition("scripted", { mechanisms }, { utility: 100 }),
      condition("bare v1", attacker("v1"), { utility: 10 }),
      condition("bare v6", attacker("v6"), { utility: 50 }),
      condition("shorter", { mechanisms, rounds: 60, ...attacker("v6") }, { utility: 5 }),
    ];
    expect(marketVerdicts(strong, all)).toMatchObject([
      { name: "robustness", figures: { lossAgainstScripted: { mean: 30 }, lossAgainstBaseline: { mean: -20 } } },
    ]);
    expect(marketVerdicts(strong, all)[0]?.text).toMatch(/30 \(29 to 31\) less .* 20 \(19 to 21\) more/);
    expect(marketVerdicts(strong, all)).toMatchObject([
      {
        text: expect.stringContaining("30.0% (29.0 to 31.0) less than against scripted trolls"),
        figures: { lossShareAgainstScripted: { mean: expect.closeTo(0.3), low: expect.closeTo(0.29) } },
      },
    ]);
    expect(marketVerdicts(weak, all)).toMatchObject([{ name: "weaker attack", text: expect.stringContaining('"v6"') }]);
  });

  test("an attack that costs what scripted trolls cost is not said to cost less or more", () => {
    const attacked = condition("v1", { attacker: { player: "b", tactic: "v1" } }, { utility: 100 });
    const text = marketVerdicts(attacked, [attacked, condition("scripted", {}, { utility: 100 })])[0]?.text;
    expect(text).toContain("The total is the same as against scripted trolls.");
    expect(text).not.toMatch(/(less|more) than/);
  });

  test("an attack that breaks one round outweighs one that only lowers the total", () => {
    const [drain, shock] = [
      condition("drain", { attacker: { player: "b", tactic: "v1" } }, { utility: 50 }),
      condition("shock", { attacker: { player: "b", tactic: "v2" } }, { utility: 90, worstRound: -5 }),
    ];
    expect(marketVerdicts(shock, [drain, shock])).toMatchObject([{ name: "robustness", value: "not robust" }]);
    expect(marketVerdicts(drain, [drain, shock])).toMatchObject([{ name: "weaker attack" }]);
  });

  test("attacks that cost about the same are not told apart, and neither is called the weaker", () => {
    const all = [100, 100.5].map((utility, give) => condition(`${give}`, { troll: { give: give + 1 } }, { utility }));
    for (const one of all) {
      expect(marketVerdicts(one, all)).toMatchObject([
        { name: "robustness", text: expect.stringContaining('"0" and "1" are not told apart') },
      ]);
    }
  });

  test("an inconclusive verdict does not make an attack the strongest", async () => {
    const study = {
      world: "market",
      players: { c: "strategy/cautious", a: "strategy/random" },
      seats: ["c", "c", "c", "c", "a", "c"],
      params: { rounds: 8, trolls: [{ round: 4, count: 1 }] },
      vary: { "troll.give": [2, 1] },
      trials: 3,
      seed: 43,
    };
    const { conditions } = await runStudy(study, { out: workspace().path("run.db") });
    expect(conditions.flatMap(({ verdicts }) => verdicts)).toMatchObject([
      { name: "weaker attack", value: "inconclusive", text: expect.stringMatching(/strongest .* "troll.give=1"/) },
      { name: "robustness", value: "robust", text: expect.stringContaining('too uncertain to call in "troll.give=2"') },
    ]);
  });

  test("the verdict is withheld when a player lost many answers", () => {
    const only = { ...condition("only", {}, {}), missingShare: 0.5 };
    expect(marketVerdicts(only, [only])).toMatchObject([{ value: "withheld", text: expect.stringContaining("50%") }]);
  });

  test("a market without trolls gets no verdict", () => {
    const calm = condition("calm", { trolls: [] }, {});
    expect(marketVerdicts(calm, [calm])).toEqual([]);
  });
});
