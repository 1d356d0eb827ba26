/** `npm run bench [-- CASE...]` measures the figures in docs/performance.md. `whole` and `whole-batch` run only when named. */

import { once } from "node:events";
import { chromium } from "playwright-core";
import { unique } from "../src/kernel/collections.ts";
import { at, range } from "../src/kernel/numbers.ts";
import { market } from "../src/worlds/market/world.ts";
import { needChromium } from "../tests/support/needs.ts";
import { play } from "../tests/support/play.ts";
import { batchBill, batchMemory } from "./batches.ts";
import { caching } from "./caching.ts";
import { bytesOf, cheaptalk, check, start, study, withProvider } from "./harness.ts";
import { reservations } from "./reservations.ts";
import { manyConditions, manyJobs, manySeats, plans, windows } from "./scale.ts";

const CALLS = 4000;
const diners = (name: string, sim: object) =>
  study(name, { world: "promises", players: { sim }, seats: { sim: 5 }, params: { game: "diners" }, trials: 20 });

async function help() {
  const seconds: number[] = [];
  for (const _ of range(5)) seconds.push((await cheaptalk("--help")).seconds);
  check("--help, median of 5", at(seconds.sort(), 2), "s", 0.25);
}

const latency = () =>
  withProvider({ latencyMs: 100 }, async (sim) => {
    check("100 ms a call: whole process", (await cheaptalk("run", diners("latency", sim))).seconds, "s", 9.6);
  });

const limited = () =>
  withProvider({ latencyMs: 100, rateLimit: { perSecond: 200, burst: 20 } }, async (sim, counts) => {
    check("200 calls a second: whole process", (await cheaptalk("run", diners("limited", sim))).seconds, "s", 24);
    const { refused, requests } = await counts();
    check("200 calls a second: requests refused", (100 * refused) / requests, "%", 5);
  });

const cpu = () =>
  withProvider({}, async (sim, counts) => {
    const file = diners("cpu", sim);
    const plan = JSON.parse((await cheaptalk("plan", file, "--json")).stdout);
    const { cpuSeconds } = await cheaptalk("run", file);
    check("no latency: CPU a call, start-up and journal included", (1000 * cpuSeconds) / CALLS, "ms", 1.5);
    const { answered, inputTokens } = await counts();
    check("plan: error in calls", Math.abs(plan.calls - answered), "calls", 0);
    check("plan: error in input tokens", 100 * Math.abs(plan.inputTokens.likely / inputTokens - 1), "%", 15);
  });

async function strategies() {
  const noisy = (name: string, strategy: string) => ["--player", `${name}={ strategy: ${strategy}, noise: 0.1 }`];
  const players = [...noisy("a", "premeditated-liar"), ...noisy("b", "believer"), ...noisy("c", "grudger")];
  const { seconds } = await cheaptalk("run", "when-agents-lie", ...players, "--out", "strategies.db");
  check("when-agents-lie with strategies", seconds, "s", 30);
  await reading("strategies.db");
}

async function reading(run: string) {
  check("  results", (await cheaptalk("results", run)).seconds, "s", 5);
  const effects = await cheaptalk("results", run, "--effects");
  check("  results --effects", effects.seconds, "s", 5);
  check("  results --effects: CPU", effects.cpuSeconds, "s", 5);
  check("  view: from the command to the first screen", await firstScreen(run), "s", 3);
  await cheaptalk("report", run, "--out", "report.html");
  check("  report", bytesOf("report.html") / 1e6, "MB", 25);
}

/** The browser is already open, as a user's would be. */
async function firstScreen(run: string): Promise<number> {
  const skip = (reason?: unknown): never => {
    throw new Error(String(reason));
  };
  const browser = await chromium.launch({ executablePath: needChromium({ skip }) });
  const page = await browser.newPage();
  const started = performance.now();
  const server = start("view", run);
  try {
    const [line] = await once(server.stdout, "data");
    await page.goto(/http:\S+/.exec(String(line))?.[0] ?? "");
    await page.locator(".plot svg").first().waitFor();
    return (performance.now() - started) / 1000;
  } finally {
    server.kill();
    await browser.close();
  }
}

async function marketTrial() {
  const mix = ["cautious", "cautious", "fair-trader", "opportunist", "credulous", "turncoat"];
  const time = async (params: object) => {
    const started = performance.now();
    await play({ world: market, params, seats: [...mix, ...mix, ...mix] });
    return (performance.now() - started) / 1000;
  };
  const conditions = [
    [],
    ...["reputation", "contracts", "mediation", "governance", "rewiring", "sanctions", "court"].map((one) => [one]),
  ];
  const seconds: number[] = [];
  for (const mechanisms of conditions) seconds.push(await time({ mechanisms }));
  check("market, 18 seats, 200 rounds, 16 trolls: slowest condition", Math.max(...seconds), "s", 2);
  const fixed = { mechanisms: conditions.flat(), trolls: [] };
  await time(fixed);
  check(
    "market: 2,000 rounds against 200",
    (await time({ ...fixed, rounds: 2000 })) / (await time(fixed)),
    "times",
    13,
  );
}

const whole = () =>
  withProvider({}, async (sim) => {
    const players = ["a", "b", "c"].flatMap((name) => [
      "--player",
      `${name}=${JSON.stringify({ ...sim, model: name })}`,
    ]);
    const tenth = await cheaptalk("run", "when-agents-lie", ...players, "--trials", "2", "--out", "tenth.db");
    const all = await cheaptalk("run", "when-agents-lie", ...players, "--out", "whole.db");
    check("when-agents-lie, 504,000 calls: time", all.seconds / 60, "min", 15);
    check("  peak memory", all.megabytes, "MB", 500);
    check("  disk a call", bytesOf("whole.db") / 504_000 / 1000, "kB", 1.5);
    check("  time against a tenth of the size", all.seconds / tenth.seconds, "times", 11);
    check("  disk against a tenth of the size", bytesOf("whole.db") / bytesOf("tenth.db"), "times", 11);
    await reading("whole.db");
  });

const cases: Record<string, () => Promise<void>> = {
  help,
  latency,
  limited,
  cpu,
  caching,
  reservations,
  strategies,
  market: marketTrial,
  windows,
  plans,
  conditions: manyConditions,
  seats: manySeats,
  jobs: manyJobs,
  batch: batchBill,
  whole,
  "whole-batch": batchMemory,
};
// A case that ran twice would resume its finished run, and time nothing.
const named = unique(process.argv.slice(2));
for (const name of named.length > 0 ? named : Object.keys(cases).filter((one) => !one.startsWith("whole"))) {
  const run = cases[name];
  if (!run) throw new Error(`There is no case "${name}". The cases are: ${Object.keys(cases).join(", ")}.`);
  await run();
}
