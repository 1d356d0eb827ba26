import { expect, onTestFinished, test, vi } from "vitest";
import { modeBlocks, roughDollars, roughDuration } from "../../src/cli/plan-modes.ts";
import { planStudy, runStudy } from "../../src/index.ts";
import { startCachingProvider } from "../support/caching-provider.ts";
import { workspace } from "../support/command.ts";

const promises = (a: unknown, trials = 1) => ({
  ...{ world: "promises", players: { a }, seats: { a: 3 } },
  ...{ params: { rounds: 2 }, trials },
});

async function modesOf(study: object, options = {}) {
  const plan = await planStudy(study, options);
  const text = JSON.stringify(modeBlocks(plan));
  return { plan, text, ...Object.fromEntries(plan.modes.map((mode) => [mode.name, mode])) };
}

test("flex and a batch halve the cost, and a batch takes an hour for each step", async () => {
  const { plan, ordinary, cached, flex, batch, text } = await modesOf(promises("openai/gpt-5.2"));
  expect(ordinary.costUsd.likely).toBe(plan.costUsd.likely);
  expect([cached, flex, batch].map(({ costUsd }) => costUsd.likely / ordinary.costUsd.likely)).toEqual([1, 0.5, 0.5]);
  expect(batch.seconds.likely).toBe(12 * 3600);
  expect(flex.seconds.likely).toBeCloseTo(ordinary.seconds.likely + 12 * 60);
  expect(text).toContain("Recommended: ordinary. The study needs no change.");
});

test.each([
  ["openai/gpt-5.2", 1000, 2, "Recommended: flex. Set flex: true for a."],
  ["anthropic/claude-opus-4-6", 1000, 2, "Recommended: batch. Set batch: true for a."],
  ["anthropic/claude-opus-4-6", 1000, 60, "Recommended: ordinary."],
])("%s, with %d trials of %d rounds: %s", async (model, trials, rounds, advice) => {
  expect((await modesOf({ ...promises(model, trials), params: { rounds } })).text).toContain(advice);
});

test.each(["flex", "batch"])("a study with %s set is planned that way, and compared as before", async (key) => {
  const plain = await modesOf(promises("openai/gpt-5.2"));
  const { plan, ordinary, text } = await modesOf(promises({ model: "openai/gpt-5.2", [key]: true }));
  expect([plan.costUsd.likely, plan.seconds]).toEqual([plain[key].costUsd.likely, plain[key].seconds]);
  expect(plan.players[0].seconds).toEqual(plan.seconds);
  expect([ordinary.costUsd, ordinary.seconds]).toEqual([plain.ordinary.costUsd, plain.ordinary.seconds]);
  expect(text).toContain(`Set ${key}: false for a.`);
});

test("a player that lacks a service stays at its ordinary price, and an unknown price gives no advice", async () => {
  const own = { model: "mine", baseUrl: "http://127.0.0.1:9/v1" };
  const players = { a: "openai/gpt-5.2", b: { ...own, price: { input: 1, output: 4 } } };
  const { plan, batch } = await modesOf({ ...promises(own), players, seats: ["a", "b", "b"] });
  const [a, b] = plan.players.map(({ costUsd }) => costUsd.likely);
  expect(batch.costUsd.likely).toBeCloseTo(a / 2 + b, 10);
  expect(batch.players).toMatchObject([{ offered: true }, { offered: false, set: {} }]);
  expect(await modesOf(promises(own))).toMatchObject({ plan: { recommended: null }, text: "[]" });
});

test("the cached cost of gossip is near the bill, before a pilot and after", async () => {
  const server = await startCachingProvider("anthropic", 0);
  onTestFinished(() => server.close());
  vi.stubEnv("ANTHROPIC_BASE_URL", server.baseUrl);
  vi.stubEnv("ANTHROPIC_API_KEY", "sk-test-0123456789");
  onTestFinished(() => void vi.unstubAllEnvs());
  const a = { model: "anthropic/claude-sonnet-4-6", price: { input: 3, cachedInput: 0.3, output: 0 } };
  const study = { world: "gossip", players: { a }, seats: { a: 9 }, trials: 2 };
  const out = workspace().path("run.db");
  const before = await modesOf(study);
  await runStudy({ ...study, trials: 1 }, { out });
  const after = await modesOf(study, { out });

  expect(server.costShare()).toBeLessThan(0.5);
  const error = ({ cached, ordinary }) =>
    Math.abs(cached.costUsd.likely / ordinary.costUsd.likely - server.costShare());
  expect(error(before)).toBeLessThan(0.1);
  expect(error(after)).toBeLessThan(0.02);
  expect([before.plan.recommended, after.plan.recommended]).toEqual(["cached", "cached"]);
});

test("figures have two significant digits", () => {
  expect([2711.92, 18.64, 9.96, 0.7, 0.001234, 0].map(roughDollars)).toEqual([
    "$2,700",
    "$19",
    "$10",
    "$0.70",
    "$0.0012",
    "$0",
  ]);
  expect([0.512, 89, 864, 35_280, 290_000].map(roughDuration)).toEqual([
    "0.51 s",
    "89 s",
    "14 min",
    "9.8 h",
    "3.4 days",
  ]);
});
