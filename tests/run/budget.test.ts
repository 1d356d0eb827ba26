import { expect, test } from "vitest";
import { dollars } from "../../src/kernel/wording.ts";
import { billed, PRICED, simulatedStudy, until, workspace } from "../support/command.ts";

test("spend never passes the cap, which stays with the run, and what was bought is whole, balanced trials", async () => {
  const { provider, study } = await simulatedStudy({}, PRICED);
  const { run, json } = workspace({ "study.json": { ...study, vary: { game: ["diners", "commons"] }, trials: 10 } });
  const paused = await run("run", "study.json", "--budget", "1.2");
  expect(paused).toMatchObject({ code: 3, stderr: expect.stringContaining("budget of $1.20") });
  expect((await run("run", "study.json")).code).toBe(3);
  expect(billed(provider)).toBeLessThanOrEqual(1.2);
  expect(billed(provider)).toBeGreaterThan(1.1);

  const { conditions, usage } = await json("results", "study.db");
  expect(usage.costUsd).toBeCloseTo(billed(provider), 9);
  const [first, second] = conditions.map(({ trials }) => trials.done);
  expect(Math.abs(first - second)).toBeLessThanOrEqual(1);
  expect((first + second) * 24).toBeGreaterThan(0.7 * usage.calls);

  expect((await run("run", "study.json", "--budget", "none")).code).toBe(0);
  expect(provider.counts.requests).toBe(20 * 24);
});

test("money held when a run is killed stays held, is shown apart from what is spent, and can be released", async () => {
  const { provider, study } = await simulatedStudy(
    { reply: ({ number }) => (number === 4 ? "hang" : undefined) },
    { ...PRICED, maxTokens: 8000 },
  );
  const { start, run, json } = workspace({ "study.json": { ...study, trials: 1 } });
  const { child, ended } = start(["run", "study.json", "--budget", "5"]);
  await until(() => provider.counts.requests === 4);
  child.kill("SIGKILL");
  await ended;
  const { costUsd, heldUsd } = (await json("results", "study.db")).usage;
  expect(costUsd).toBeCloseTo(billed(provider), 9);
  expect(heldUsd).toBeGreaterThan((8000 * 40) / 1e6);
  const [spent, held] = [dollars(costUsd), dollars(heldUsd)];
  expect((await run("results", "study.db")).stdout.replace(/\s+/g, " ")).toContain(`Another ${held} is held`);

  const paused = await run("run", "study.json", "--budget", "0.7");
  expect([paused.code, provider.counts.requests]).toEqual([3, 4]);
  expect(paused.stderr).toContain(`${spent} of $0.70 spent · ${held} held`);
  expect(paused.stderr).toContain(`${spent} is spent, and ${held} is held`);

  const released = await run("run", "study.json", "--release-holds");
  expect(released).toMatchObject({ code: 0, stderr: expect.stringContaining(`Released ${held}`) });
  expect((await json("results", "study.db")).usage).not.toHaveProperty("heldUsd");
});

test("a budget refuses a player whose price is unknown, before any call", async () => {
  const { provider, study } = await simulatedStudy();
  const { code, stderr } = await workspace({ "study.json": study }).run("run", "study.json", "--budget", "1");
  expect([code, provider.counts.requests]).toEqual([2, 0]);
  expect(stderr).toMatch(/"sim" \(simulated\) is unknown/);
});

test("a call that is sent again with an easier request does not wait for its own reservation", async () => {
  const message = "This model's maximum context length is 4096 tokens. You requested 8192 in the output.";
  const { study } = await simulatedStudy(
    { reply: () => ({ status: 200, body: { error: { code: 400, message } } }) },
    { price: { input: 1, output: 4 } },
  );
  const { code } = await workspace({ "study.json": study }).run("run", "study.json", "--budget", "0.025");
  expect(code).toBe(3);
});
