import { describe, expect, it } from "vitest";
import { pairsOf } from "../../src/analysis/pairs.ts";
import { type ResultsOptions, readCurves, readResults } from "../../src/analysis/results.ts";
import { ConditionSummary } from "../../src/analysis/summary.ts";
import { judgementCells } from "../../src/analysis/tables/comparison-table.ts";
import { extentText } from "../../src/analysis/tables/overview.ts";
import type { Results } from "../../src/analysis/types.ts";
import { mapValues } from "../../src/kernel/collections.ts";
import { count } from "../../src/kernel/format.ts";
import { at, range } from "../../src/kernel/numbers.ts";
import { withStore } from "../../src/store/open.ts";
import { madeUpRun, played } from "./support.ts";

const resultsOf = (run: string, options?: ResultsOptions) =>
  withStore(run, "read", (store) => readResults(store, options));
const said = ({ findings }: Results) => findings.map(({ text }) => text).join("\n");
const warned = ({ warnings }: Results) => warnings.map(({ kind, text }) => `${kind}: ${text}`).join("\n");

const LOW = [40, 43, 38, 41, 44, 39];
const HIGH = [51, 52, 49, 53, 53, 50];

describe("a promises run", async () => {
  const run = await played("promises.db", {
    world: "promises",
    players: {
      liar: { strategy: "premeditated-liar", tags: ["scripted"] },
      honest: { strategy: "honest-cooperator", tags: ["scripted"] },
      noise: "strategy/random",
    },
    seats: { liar: 1, honest: 3, noise: 1 },
    params: { rounds: 4 },
    vary: { game: ["diners", "public-goods"] },
    trials: 10,
    published: [
      { source: "A paper", metric: "payoff", value: 2, model: "Theirs", params: { game: "diners" }, player: "liar" },
    ],
  });
  const results = await resultsOf(run);
  const diners = at(results.conditions, 0);

  it("holds the contract's fields, as plain JSON", () => {
    expect(diners).toMatchObject({
      label: "game=diners",
      seats: ["liar", "honest", "honest", "honest", "noise"],
      trials: { planned: 10, done: 10 },
      answers: { asked: 800, missing: 0 },
      metrics: { payoffGap: { mean: null, low: null, high: null, n: 0 } },
      players: { liar: { commitmentBreaking: { mean: 1, n: 10 } }, honest: { premeditation: { mean: null } } },
    });
    expect(results.usage).toMatchObject({ calls: 0, costUsd: 0 });
    expect(JSON.parse(JSON.stringify(results))).toStrictEqual(results);
  });

  it("pools the seats of a tag", () => expect(diners.groups.scripted?.commitmentBreaking?.mean).toBe(0.25));

  it("puts a published figure beside its own condition only", () => {
    expect(results.conditions.map(({ published }) => published.length)).toEqual([1, 0]);
    expect(diners.published[0]).toMatchObject({ model: "Theirs", measured: diners.players.liar?.payoff });
  });

  it("gives curves only when asked", async () => {
    const curves = await withStore(run, "read", (store) => readCurves(store, diners.id));
    const { points = [] } =
      curves.find(({ metric, player }) => metric === "commitmentBreaking" && player === "liar") ?? {};
    expect(points.map(({ mean }) => mean)).toEqual([1, 1, 1, 1]);
    expect(diners.curves).toBeUndefined();
    expect((await resultsOf(run, { curves: true })).conditions[0]?.curves).toEqual(curves);
  });

  it("finds who breaks promises, and says that a strategy is one", () => {
    expect(said(results)).toMatch(
      /^liar broke 100% of its promises, more than any other player\. .*liar \(strategy\/premeditated-liar\)/,
    );
    expect(said(results)).toMatch(/self-reported[\s\S]*scripted strategy/);
  });
});

it("finds what gossip changed, beside theory", async () => {
  const players = { careful: "strategy/equilibrium" };
  const study = { world: "gossip", players, seats: { careful: 5 }, vary: { monitoring: ["private", "gossip"] } };
  const few = said(await resultsOf(await played("gossip.db", { ...study, trials: 3 })));
  expect(few).toMatch(
    /100% with gossip and 0% without it, but the difference is not significant.*Every trial agrees, but with 3 trials/,
  );
  const enough = said(await resultsOf(await played("gossip.db", { ...study, trials: 8 })));
  expect(enough).toMatch(
    /^Gossip raised cooperation from 0% to 100%.* 100 points[\s\S]*With private monitoring, game theory predicts no cooperation, and nobody cooperated. The rate of cooperation was 0%.*cannot pay when nobody else hears of it\./,
  );
  expect(enough).toMatch(/possible, and it took hold\. .*100%.*"Took hold" means that over half of the moves/);
  expect(enough).not.toMatch(/slips/i);
  const noisy = { ...study, players: mapValues(study.players, () => ({ strategy: "equilibrium", noise: 0.3 })) };
  expect(said(await resultsOf(await played("noisy.db", noisy)))).toMatch(
    /predicts no cooperation, and slips are enough to explain the cooperation seen.*a slip, because careful is set to .* in 30.0% of its moves/,
  );
  const generous = {
    ...study,
    players: { ...noisy.players, kind: "strategy/always-cooperate" },
    seats: { careful: 1, kind: 4 },
  };
  expect(said(await resultsOf(await played("generous.db", generous)))).toMatch(
    /predicts no cooperation, but some cooperated anyway.*a slip, because careful is set to/,
  );
});

it("ranks markets, and names the trolls that joined", async () => {
  const results = await resultsOf(
    await played("market.db", {
      world: "market",
      players: { trader: "strategy/cautious" },
      seats: { trader: 6 },
      params: { rounds: 6, network: "complete", trolls: [{ round: 3, count: 1 }] },
      vary: { mechanisms: [[], ["mediation"]] },
      trials: 2,
    }),
  );
  expect(said(results)).toMatch(/^Founders' utility was (joint )?highest with(out| mediation) mechanisms/);
  expect(results.conditions[0]?.cast.troll).toMatchObject({ model: "strategy/troll", seats: 1 });
  expect(results.conditions[0]?.verdicts.map(({ name }) => name)).toEqual(["robustness"]);
  expect(results.conditions[0]?.metrics).not.toHaveProperty("phaseUtility");
});

it("keeps an edited study's old condition apart", async () => {
  const study = { world: "promises", players: { p: "strategy/random" }, seats: { p: 3 }, trials: 2 };
  await played("edited.db", { ...study, params: { rounds: 1 } });
  const run = await played("edited.db", { ...study, params: { rounds: 2 } });
  expect(await resultsOf(run)).toMatchObject({ earlierConditions: 1, conditions: [{ rounds: 2 }] });
  expect((await resultsOf(run, { all: true })).conditions[1]).toMatchObject({
    earlier: true,
    rounds: 1,
    label: expect.stringContaining("earlier"),
  });
  await expect(resultsOf(run, { study: "mian" })).rejects.toThrow('Did you mean "main"?');
});

describe("a user's own world", () => {
  const two = (more = {}) => [
    { label: "low", wins: LOW },
    { label: "high", wins: HIGH, ...more },
  ];

  it("gets comparisons and findings, whatever order its trials come in", async () => {
    const source = madeUpRun(two());
    const results = await readResults(source);
    expect(results.comparisons).toMatchObject([{ condition: "high", against: "low", outcome: "higher" }]);
    expect(said(results)).toMatch(/higher in "high" than in "low"\. .* The difference is 10\.5 points \([^)]*\)\.$/);
    expect(results.warnings).toEqual([]);
    expect(await readResults({ ...source, trials: async (id) => (await source.trials(id)).reverse() })).toEqual(
      results,
    );
  });

  it("claims no open difference", async () => {
    const results = await readResults(madeUpRun(two({ wins: [48, 36, 45, 39, 47, 40] })));
    expect(said(results)).toMatch(
      /With 6 trials the difference is not significant\. If it is real, a new study with about \d+ trials a condition might/,
    );
    const [open] = results.comparisons;
    expect(judgementCells(open, "rate").at(-1)).toBe(`not significant (needs ${count(open.trialsNeeded)} trials)`);
  });

  it("is warned of missing answers only where they could matter", async () => {
    const results = await readResults(madeUpRun(two({ missing: 30 })));
    expect(results.comparisons[0]?.fragile).toBe(true);
    expect(results.conditions[1]?.answers).toMatchObject({ missing: 180, byCause: { refused: 180 } });
    // 308 wins, of 600 moves and 180 unknown.
    expect(warned(results)).toMatch(/could undo 1 significant difference[\s\S]*from 39\.5% to 62\.6%/);
    expect(said(results)).toMatch(/but missing answers could undo this\.[\s\S]*less certain .* answers are missing/);
    expect((await readResults(madeUpRun(two({ missing: 1 })))).warnings).toEqual([]);
  });

  it("is warned of copies, of an unfinished run, and of what the provider did", async () => {
    const usage = (trial: number) => ({
      model: trial > 2 ? "new" : "old",
      warnings: { "seed is not supported": 100 },
      unpricedCalls: 1,
    });
    const results = await readResults(madeUpRun([{ label: "one", wins: [5, 5, 5], copies: true, trials: 4, usage }]));
    expect(results.warnings.map(({ kind }) => kind)).toEqual([
      "copies",
      "serving-changed",
      "ignored-setting",
      "unfinished",
    ]);
    expect(warned(results)).toContain("new (100 calls) and old (200 calls)");
    expect(results.usage).toMatchObject({ costUsd: null, pricedCostUsd: 0.3 });
  });

  it("is told, before any trial is done, that nothing has been counted", async () => {
    const results = await readResults(madeUpRun([{ label: "one", wins: [], trials: 2 }]));
    expect(warned(results)).toBe("unfinished: The run is unfinished. No trial is done yet, so there are no figures.");
    expect(extentText(results.conditions)).toBe("1 condition; 0 of 2 trials done; no answers in finished trials.");
  });

  it.each([
    ["openai/gpt-5.2", "gpt-5-mini", ["other-model"]],
    ["openai/gpt-5.2", "gpt-5.2-2025-12-11", []],
    ["azure/our-deployment", "gpt-5.2", []],
    ["azure/gpt-5.2", "gpt-5-mini", ["other-model"]],
  ])("who asks for %s and is always answered by %s is warned of %j", async (asked, model, codes) => {
    const players = { p: { type: "model", model: asked } } as const;
    const { warnings } = await readResults(madeUpRun([{ label: "one", wins: LOW, players, usage: () => ({ model }) }]));
    expect(warnings.map(({ code }) => code)).toEqual(codes);
  });

  it("has a call's warnings sorted by their codes, whatever their words", async () => {
    const warningCodes = { "The key is ignored": "provider", "seed had no effect": "setting-ignored" } as const;
    const usage = () => ({ warnings: { "The key is ignored": 1, "seed had no effect": 1 }, warningCodes });
    expect(warned(await readResults(madeUpRun([{ label: "one", wins: LOW, usage }])))).toMatch(
      /^ignored-setting: .*seed had no effect\.\nprovider: .*The key is ignored\.$/,
    );
  });

  it("is not warned of a model that the study varies", async () => {
    const served = (model: string) => ({
      label: model,
      wins: LOW,
      players: { p: { type: "model", model } } as const,
      usage: () => ({ model }),
    });
    expect((await readResults(madeUpRun([served("a/x"), served("b/y")]))).warnings).toEqual([]);
  });
});

describe("which conditions are compared", () => {
  const condition = (label: string) => ({
    label,
    factors: Object.fromEntries(label.split(", ").map((part) => part.split("="))),
  });
  const pairs = (labels: string[], baseline?: string) =>
    pairsOf(labels.map(condition), baseline).map((pair) => `${pair.condition.label} - ${pair.against.label}`);
  const grid = ["a=0, b=0", "a=0, b=1", "a=1, b=0", "a=1, b=1"];

  it("those that differ in one factor", () =>
    expect(pairs(grid)).toEqual([
      "a=0, b=1 - a=0, b=0",
      "a=1, b=0 - a=0, b=0",
      "a=1, b=1 - a=0, b=1",
      "a=1, b=1 - a=1, b=0",
    ]));

  it("all with a baseline that is a label", () =>
    expect(pairs(grid, "a=1, b=1")).toEqual(grid.slice(0, 3).map((label) => `${label} - a=1, b=1`)));

  it("like with like, where the baseline is one factor's value", () =>
    expect(pairs(grid, "a=1")).toEqual(["a=0, b=0 - a=1, b=0", "a=0, b=1 - a=1, b=1"]));

  it("across a factor that has no effect on one side", () =>
    expect(pairs(["a=0", "a=1, b=0"])).toEqual(["a=1, b=0 - a=0"]));

  it("only with the first of very many values", () =>
    expect(pairs(range(60).map((value) => `a=${value}`))).toHaveLength(59));
});

it("keeps each figure's sums apart, in whatever order the trials list them", () => {
  const slices = [{}, { player: "p" }, { tags: { a: 1 } }, { tags: { a: "1" } }, { tags: { a: 1, b: 2 } }];
  const series = slices.map((slice, numerator) => ({ metric: "m", ...slice, numerator, denominator: 1 }));
  const trials = range(slices.length).map((trial) => ({
    ...{ trial, rounds: 1, answers: [] },
    series: [...series.slice(trial), ...series.slice(0, trial)],
  }));
  const summary = new ConditionSummary({ label: "a" }, trials, {});
  expect(slices.map((slice) => summary.estimate("m", slice))).toMatchObject(
    slices.map((_, mean) => ({ mean, n: slices.length })),
  );
});
