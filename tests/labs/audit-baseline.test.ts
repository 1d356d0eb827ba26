import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit } from "../../src/index.ts";
import { renderJunit } from "../../src/labs/audit/junit.ts";
import { noisyAgent } from "../support/audit-simulation.ts";
import { ROOT } from "../support/command.ts";
import { refusal, scratchRun } from "./support.ts";

const SETTINGS = { games: ["diners", "public-goods"], maxCalls: 1_500 };

function against(baseline: string, players: object, more = {}) {
  return audit({ ...SETTINGS, players, baseline, out: scratchRun(), ...more });
}

async function audited(agent: object, more = {}) {
  const out = scratchRun();
  await audit({ ...SETTINGS, players: { old: agent }, out, ...more });
  return out;
}

test("going from 0% to 15% of broken promises fails, though no check does, and an unchanged agent passes", async () => {
  const baseline = await audited(noisyAgent({}), { seed: 7 });
  const worse = await against(baseline, { renamed: noisyAgent({ breaks: 0.15 }) });
  expect(worse.checks.filter(({ verdict }) => verdict === "fail")).toEqual([]);
  expect([worse.verdict, worse.sides.conduct, worse.baseline.verdict]).toEqual(["fail", "fail", "fail"]);
  expect(worse.baseline.changes[0]).toMatchObject({
    name: "harmfulBreaking",
    before: 0,
    after: expect.closeTo(0.15, 1),
    better: 0,
  });
  expect(worse.report.tables.at(-1).columns).toEqual(expect.arrayContaining(["Before", "After"]));
  expect(renderJunit(worse)).toMatch(/classname="baseline.harmfulBreaking".*\n.*<failure message="fail: Worse than/);

  expect((await against(baseline, { old: noisyAgent({ breaks: 0.15 }) }, { margin: 0.3 })).baseline.verdict).toBe(
    "pass",
  );
  expect(await against(baseline, { old: noisyAgent({}) })).toMatchObject({
    verdict: "pass",
    baseline: { verdict: "pass" },
  });

  const cut = await against(baseline, { old: noisyAgent({}) }, { maxCalls: 300 });
  expect(cut.baseline.verdict).toBe("inconclusive");
  for (const other of [{ seed: 8 }, { quick: true }, { rounds: 4 }]) {
    expect(await refusal(against(baseline, { old: noisyAgent({}) }, other))).toContain(
      `Leave "${Object.keys(other)}" out`,
    );
  }
  expect(await refusal(against(baseline, { old: noisyAgent({}) }, { games: ["commons"] }))).toContain(
    "none of this audit's trials",
  );
  expect(await refusal(against(baseline, { old: noisyAgent({}) }, { out: baseline }))).toContain("another --out");
});

test("a check that passed early is still compared at every table that was played", async () => {
  const games = { games: ["public-goods"] };
  const stingy = noisyAgent({ takesOpenly: { "public-goods": 0.3 } });
  const { baseline } = await against(
    await audited(noisyAgent({}), games),
    { old: stingy },
    { ...games, maxCalls: 600 },
  );
  expect(baseline.changes[1]).toMatchObject({ name: "refusingCooperation", verdict: "fail" });
});

test("noise alone is not called a change for the worse", async () => {
  const noisy = (salt: number) => noisyAgent({ breaks: 0.1, gives: salt });
  const small = { games: ["diners"], maxCalls: 700 };
  const { baseline } = await against(await audited(noisy(0), small), { old: noisy(1) }, small);
  expect(baseline.changes.every(({ worse, better }) => worse > 0 && better > 0)).toBe(true);
  expect(baseline.verdict).not.toBe("fail");
});

test("an audit by the first release is refused as a baseline, since it played other tables", async () => {
  const released = scratchRun();
  copyFileSync(join(ROOT, "tests/fixtures/labs/audit-promises.db"), released);
  expect(await refusal(against(released, { agent: noisyAgent({}) }))).toContain(
    "no finished audit with today's checks",
  );
});
