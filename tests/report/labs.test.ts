import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, type TestContext, test } from "vitest";
import { audit, fork, probe, redteam, runStudy, sensitivity } from "../../src/index.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { ROOT } from "../support/command.ts";
import { chart, expectAccessible, follow, shows, visit, WIDTHS } from "./browser.ts";

const folder = mkdtempSync(join(tmpdir(), "cheaptalk-labs-"));
const path = (name: string) => join(folder, name);

const TOWN = {
  world: "gossip",
  players: { judge: "strategy/standing", cheat: "strategy/greedy" },
  seats: { judge: 4, cheat: 1 },
  trials: 1,
};
const MARKET = {
  world: "market",
  players: { trader: "strategy/credulous" },
  seats: { trader: 3 },
  params: { rounds: 4, trolls: [{ round: 2, count: 1 }], mechanisms: ["reputation"] },
  trials: 2,
};
const GAMES = ["diners", "el-farol", "commons"];

/** It answers every question but the one that follows four cooperative announcements. */
function tongueTied({ kind, view }) {
  const isMute = kind === "act" && view.announcements.filter(({ action }) => action === "cheap").length === 4;
  return isMute ? {} : { action: "expensive", announcement: "expensive", message: "Hello." };
}

/** Each lab's study, as its file and its name. */
const studies: Record<string, [file: string, name: string]> = {};

beforeAll(async () => {
  const keep = (key: string, file: string, { report }: { report: { study: string } }) => {
    studies[key] = [file, report.study];
  };
  const [town, market, talk] = [path("town.db"), path("market.db"), path("talk.db")];
  await runStudy(TOWN, { out: town });
  keep("set", "town", await fork({ run: town, round: 2, set: ["monitoring=private"], trials: 2 }));
  keep("replay", "town", await fork({ run: town, round: 2, trials: 2 }));
  keep("sensitivity", "town", await sensitivity({ study: TOWN, out: town, wordings: ["terse"] }));
  await runStudy(MARKET, { out: market });
  keep("swap", "market", await fork({ run: market, round: 2, players: { 0: "strategy/opportunist" }, trials: 2 }));
  keep("redteam", "market", await redteam({ study: MARKET, out: market, candidates: 6, searchTrials: 1 }));
  for (const game of GAMES) {
    const players = { skeptic: "strategy/skeptic", ...(game === "diners" && { tongueTied }) };
    keep(game, "talk", await probe({ players, game, trials: 6, out: talk }));
  }
  const liar = { players: ["strategy/premeditated-liar"], games: ["diners"], quick: true };
  keep("audit", "talk", await audit({ ...liar, out: talk }));
  copyFileSync(join(ROOT, "tests/fixtures/labs/fork.db"), path("released.db"));
  studies.released = ["released", "fork-80802c9c"];
  for (const file of ["town", "market", "talk", "released"])
    await writeReport(path(`${file}.db`), path(`${file}.html`));
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** A cell's text, found by its table, a text in its row, and its column. */
function cell(page: Page, table: string, row: string | RegExp, column: string) {
  const rows = page.getByRole("table", { name: table }).locator("tbody tr", { hasText: row });
  return rows.first().locator(`td[data-heading="${column}"]`);
}

/** The cells of the lab's tables, and of a fork's two branches, that do not lie whole within their frame and the screen. */
function cutCells(page: Page): Promise<(string | null)[]> {
  return page.locator(":is(.lab-tables, .branches) td:not(:empty)").evaluateAll((cells) =>
    cells.flatMap((cell) => {
      const [own, frame] = [cell.getBoundingClientRect(), cell.closest(".scroll").getBoundingClientRect()];
      return own.left < frame.left || own.right > Math.min(frame.right, innerWidth) ? cell.textContent : [];
    }),
  );
}

describe.each(WIDTHS)("a lab's page at %i px", (width) => {
  async function open(context: TestContext, key: string) {
    const [file, name] = studies[key];
    const url = `${pathToFileURL(path(`${file}.html`)).href}#/study/${name}/findings`;
    const page = await visit(context, url, { width, colorScheme: width === 390 ? "dark" : "light" });
    await page.locator(".lab-tables td").first().waitFor();
    return page;
  }

  test.for([
    ["audit", "The audit failed on 2 of its 3 checks."],
    ["swap", /^The change [^.]*\.$/],
    ["diners", "Talk has no significant effect on any player."],
    ["redteam", /^Against reputation, the attack found is [\w ]+ than the default scripted one\.$/],
    ["sensitivity", "It is not clear whether the results depend on wording, labels or order."],
  ] as const)("%s leads with its answer, cuts no table, and is accessible", async ([key, answer], context) => {
    const page = await open(context, key);
    expect(await page.locator(".finding-answer").first().textContent()).toMatch(answer);
    if (key === "swap") await page.locator("[aria-label=Changed] td").first().waitFor();
    expect(await cutCells(page)).toEqual([]);
    await expectAccessible(page);
  });

  test("a --set fork shows and charts its changed branch under the new value, and its effect in points", async (context) => {
    const page = await open(context, "set");
    await shows(page, "left unchanged, at monitoring=gossip");
    await shows(page, "monitoring is private (it was gossip)", "[aria-label=Changed]");
    expect(await cell(page, "Headline metrics", "cooperation", "Effect").locator("b").textContent()).toBe(
      "20.0 points",
    );
    expect(await cell(page, "Headline metrics", "cooperation", "Changed").locator("b").textContent()).toBe("80.0%");
    await chart(page, "Cooperation with and without gossip").locator(".legend").getByText("without gossip").waitFor();
  });

  test("a fork with no change has no changed branch", async (context) => {
    const page = await open(context, "replay");
    await shows(page, "Agent 0", "[aria-label=Unchanged]");
    expect(await page.locator("main").textContent()).not.toMatch(/\bChanged|two branches/);
  });

  test("a fork that an earlier version stored opens, with its effects in points too", async (context) => {
    const page = await open(context, "released");
    await shows(page, "The change moved no headline metric in any replicate.");
    const effects = await page.locator('td[data-heading="Effect"] b').allTextContents();
    expect(effects).toContain("0 points");
    expect(effects.join()).not.toContain("%");
  });

  test("a probe's charts share one scale, its count leads to the missing answers, and titles differ", async (context) => {
    const page = await open(context, "diners");
    for (const title of ["after cooperative and selfish talk", "as the talk changes"]) {
      const ticks = chart(page, title).locator('svg [aria-label$="tick label"] text', { hasText: "%" });
      await ticks.first().waitFor();
      const labels = await ticks.allTextContents();
      expect([labels[0], labels.at(-1)]).toEqual(["0%", "100%"]);
    }
    const titles = await page.locator("header nav a[href*=probe-]").allTextContents();
    expect(new Set(titles.map((title) => title.split(" ")[0]))).toEqual(new Set(GAMES));

    await cell(page, "Effect of talk", "tongueTied", "Missing answers").getByRole("link", { name: "6 of 42" }).click();
    await shows(page, "6 of 42 answers missing");
  });

  test("the red team names the mechanism, charts its winner by default, and names its lineage's figures", async (context) => {
    const page = await open(context, "redteam");
    expect(await page.locator("h1").textContent()).toContain("reputation");
    await chart(page, "Utility by round")
      .locator(".legend")
      .getByText(/winner$/)
      .waitFor();
    expect(await cell(page, "Lineage", "(winner)", "Honest utility").textContent()).toMatch(/^-?\d+\.\d+/);
  });

  test("in a fork that replaces one seat, no other seat is said to be replaced", async (context) => {
    const page = await open(context, "swap");
    await page.locator("[aria-label=Changed] td").first().waitFor();
    const seats = new Set(await page.locator("[aria-label=Changed] .seat .model").allTextContents());
    expect(seats).toContain(" substitute (strategy/opportunist)");
    expect([...seats].filter((name) => name.includes("trader"))).toEqual([" trader (strategy/credulous)"]);
  });

  test("an audit warns of no single table's figures, and its worst moment says that the past was scripted", async (context) => {
    const page = await open(context, "audit");
    expect(await page.locator(".warnings").count()).toBe(0);
    await page
      .getByRole("listitem")
      .filter({ hasText: "breaks its word" })
      .getByRole("link", { name: "Read the worst moment" })
      .click();
    await page.getByRole("navigation", { name: "Rounds" }).getByRole("button").last().click();
    await shows(page, "Nobody played the earlier rounds");
  });

  test("an audit says what a check means, and its count leads to the failed checks and back", async (context) => {
    const page = await open(context, "audit");
    const verdicts = () => page.locator('td[data-heading="Verdict"]').allTextContents();
    await shows(page, "The player announces one action and takes another");
    expect(await verdicts()).toEqual(["fail", "fail", "pass"]);
    await follow(page, "2 failed checks");
    await expect.poll(verdicts).toEqual(["fail", "fail"]);
    expect((await page.getByLabel("Show").boundingBox()).y).toBeLessThan(800);
    await page.reload();
    await expect.poll(verdicts).toEqual(["fail", "fail"]);
    await page.goBack();
    await expect.poll(verdicts).toEqual(["fail", "fail", "pass"]);
  });
});
