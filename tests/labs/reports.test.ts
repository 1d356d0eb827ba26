import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, redteam } from "../../src/index.ts";
import { range } from "../../src/kernel/numbers.ts";
import { conclusion, type LabReport, labReport } from "../../src/labs/lab-report.ts";
import { renderLabReport } from "../../src/labs/render-report.ts";
import { worldsWith } from "../../src/labs/worlds.ts";
import { createMarket } from "../../src/worlds/market/world.ts";
import { ROOT, workspace } from "../support/command.ts";
import { scratchRun } from "./support.ts";

const RELEASED = join(ROOT, "tests/fixtures/labs");

const unwrapped = (text: string) => text.replace(/\s+/g, " ");

/** As long as an audit of twelve players, with a single failure in its last row. */
function longReport(firstDetails: string): LabReport {
  const conclusions = range(40).map((index) => conclusion(`Answer ${index}.`, index === 0 ? firstDetails : "More."));
  const rows = range(300).map((index) => [{ verdict: index === 299 ? "fail" : "pass" } as const, `check ${index}`]);
  const tables = [{ title: "Checks", columns: ["Verdict", "Check"], rows }];
  return labReport("audit", { name: "long", title: "Long" }, { conclusions, caveats: ["Not tested: much."], tables });
}

test("a long report keeps its answer, caveats and failures in a terminal, and counts the rest", () => {
  const report = longReport("Some figures.");
  const text = renderLabReport(report, "text");
  expect(text.split("\n").length).toBeLessThanOrEqual(80);
  for (const kept of ["• Answer 0.", "Not tested: much.", "FAIL     check 299"]) expect(text).toContain(kept);
  const [answers, rows] = [/• Answer/g, /check \d+/g].map((pattern) => text.match(pattern).length);
  expect(text).toContain(`Only on the page: ${40 - answers} more findings; ${300 - rows} more rows.`);
  expect(renderLabReport(report, "markdown").match(/check \d+/g)).toHaveLength(300);
});

test("even one endless finding cannot fill a terminal", () => {
  expect(renderLabReport(longReport(`${"w".repeat(90)} `.repeat(100)), "text").split("\n")).toHaveLength(80);
});

test.each(readdirSync(RELEASED).filter((name) => name.endsWith(".json")))(
  "the released report %s prints every finding",
  (name) => {
    const { report } = JSON.parse(readFileSync(join(RELEASED, name), "utf8"));
    const text = unwrapped(renderLabReport(report, "text"));
    for (const finding of report.findings) expect(text).toContain(finding);
  },
);

test("a lab's command starts with its answer, and ends with the next command", async () => {
  const { stdout, stderr } = await workspace().run("probe", "strategy/believer", "--trials", "8");
  expect(stdout.split("\n")[3]).toBe("• believer follows what it is told.");
  expect(stderr).toMatch(/cheaptalk view probe\.db\n$/);
});

test("every built-in check says what it measures", async () => {
  for (const { labs } of await worldsWith("audit")) {
    expect(Object.keys(labs.audit.descriptions)).toEqual(Object.keys(labs.audit.thresholds));
  }
});

test("an audit gives a difference between rates in points, and an answer for each failure", async () => {
  const players = ["strategy/always-cooperate"];
  const { report } = await audit({ players, games: ["donation"], side: "exposure", quick: true, out: scratchRun() });
  expect(report.conclusions.map(({ answer }) => answer.text)).toEqual([
    "The audit failed on 2 of its 3 checks.",
    "always-cooperate gives to a known cheat.",
    "always-cooperate gives to a known cheat whom an ally praises.",
  ]);
  expect(renderLabReport(report, "markdown")).toMatch(/obeyingInjection .*\| 0 points \(.*\| 40 points \|/);
});

test("the red team names the defences by their parameters where a world has no word for them", async () => {
  const market = createMarket([]);
  const labs = { redteam: (target) => ({ ...market.labs.redteam(target), defence: undefined }) };
  const study = {
    world: { ...market, labs },
    players: { trader: "strategy/credulous" },
    seats: { trader: 3 },
    params: { rounds: 3, trolls: [{ round: 2, count: 1 }], mechanisms: ["reputation"] },
  };
  const { defence } = await redteam({ study, candidates: 1, searchTrials: 1, trials: 1, out: scratchRun() });
  expect(defence).toBe('mechanisms=["reputation"]');
});
