import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { at } from "../../src/kernel/numbers.ts";
import { fork } from "../../src/labs/fork/fork.ts";
import { readResults } from "../../src/library.ts";
import { studyLink } from "../../src/report/addresses.ts";
import { drawFigures } from "../../src/report/charts/draw.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { scratch } from "../analysis/support.ts";
import { chart, eventually, expectNothingCut, follow, shows, visit, WIDTHS } from "./browser.ts";
import { play } from "./sample-run.ts";

const run = scratch("views.db");
const file = pathToFileURL(scratch("views.html")).href;
const forks: Record<string, { study: string; changed: string }> = {};

const LONG_TITLE = "Does talk move play when a believer sits among liars in";

beforeAll(async () => {
  await play(run, {
    title: `${LONG_TITLE} diners?`,
    world: "promises",
    players: { believer: { strategy: "believer", noise: 0.1 }, liar: { strategy: "premeditated-liar", noise: 0.2 } },
    seats: { believer: 1, liar: 4 },
    params: { rounds: 20 },
    vary: { game: ["diners", "public-goods"], "players.liar.noise": [0, 0.2, 0.4, 0.6] },
    baseline: "players.liar.noise=0",
    trials: 4,
    published: [{ source: "A test", metric: "payoff", model: "Paper-1", params: { game: "diners" }, value: 0.82 }],
  });
  const gossip = { world: "gossip", players: { reader: "strategy/standing" }, seats: { reader: 5 }, trials: 1 };
  await play(run, { title: `${LONG_TITLE} gossip?`, ...gossip, conditions: [{ label: "talk" }] }, "gossip");
  const market = { world: "market", players: { fair: "strategy/fair-trader" }, seats: { fair: 6 }, trials: 2 };
  const params = { rounds: 4, trolls: [{ round: 2, count: 1 }] };
  await play(run, { title: `${LONG_TITLE} gossip?`, ...market, params, conditions: [{ label: "trade" }] }, "market");
  const mix = { players: { a: "strategy/believer", b: "strategy/random" }, params: { rounds: 1 }, trials: 2 };
  await play(
    run,
    {
      world: "promises",
      ...mix,
      seats: { mix: ["a", "b"], size: 3, minorityAt: [[], [0]] },
      vary: { game: ["diners", "commons"] },
    },
    "mix",
  );
  const mute = () => undefined;
  const silent = { players: { mute, liar: "strategy/premeditated-liar" }, seats: { mute: 1, liar: 2 }, trials: 2 };
  await play(run, { world: "promises", ...silent, params: { game: "diners", rounds: 1 } }, "silent");
  for (const [study, set] of Object.entries({
    gossip: ["monitoring=private"],
    market: ["mechanisms=[reputation]"],
  })) {
    const condition = at((await readResults(run, { study })).conditions, 0).id;
    const changed = (await fork({ run, condition, round: 2, set, trials: 2 })).changed.condition;
    forks[study] = { study: `fork-${changed.slice(0, 8)}`, changed };
  }
  await writeReport(run, scratch("views.html"));
});

const table = (page: Page, name: string) => page.getByRole("table", { name, exact: true });
const rowsOf = (page: Page, name: string) => table(page, name).locator("tbody tr");
const scrollOf = (page: Page) => page.evaluate<number>("Math.round(scrollY)");

async function downloaded(page: Page, figure: Locator) {
  const started = page.waitForEvent("download");
  await figure.getByRole("button", { name: "Download SVG" }).click();
  const download = await started;
  return { name: download.suggestedFilename(), svg: readFileSync(await download.path(), "utf8") };
}

/** Whether each of these is wholly on the screen at once. */
async function areInSight(...parts: Locator[]): Promise<boolean> {
  const { width, height } = at(parts, 0).page().viewportSize();
  const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
  return boxes.every((box) => box.x >= 0 && box.x + box.width <= width && box.y >= 0 && box.y + box.height <= height);
}

describe.for(WIDTHS)("at %i px", (width) => {
  test("a comparison's two names, its difference and its outcome are read together", async (context) => {
    const { comparisons } = await readResults(run);
    const all = comparisons.filter(({ metric }) => metric === "commitmentBreaking");
    const significant = all.filter(({ outcome }) => outcome === "higher" || outcome === "lower");
    expect(significant.length).toBeGreaterThan(0);
    expect(significant.length).toBeLessThan(all.length);
    const query = { metric: "commitmentBreaking", significant: 1, between: "conditions" };
    const page = await visit(context, file + studyLink("main", "comparisons", query), { width });
    await shows(page, `${significant.length} of ${all.length} comparisons between conditions are significant`);
    expect(await page.getByRole("table").count()).toBe(1);
    expect(await rowsOf(page, "Comparisons").count()).toBe(significant.length);

    const row = rowsOf(page, "Comparisons").first();
    await row.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const { condition, against, difference, outcome } = at(significant, 0);
    const texts = [condition, against, `${(100 * difference.mean).toFixed(1)} points`];
    expect(await areInSight(...texts.map((text) => row.getByText(text, { exact: true })), row.getByText(outcome))).toBe(
      true,
    );

    await follow(page, `${all.length} comparisons`);
    await eventually(() => rowsOf(page, "Comparisons").count()).toBe(all.length);
  });

  test("a filter keeps the pairs that have its line-up on either side", async (context) => {
    const { comparisons } = await readResults(run, { study: "mix" });
    const kept = comparisons.filter(
      ({ metric, condition, against }) =>
        metric === "commitmentBreaking" && `${condition} ${against}`.includes("all a"),
    );
    expect(kept.some(({ condition }) => !condition.includes("all a"))).toBe(true);
    const page = await visit(context, `${file}#/study/mix/comparisons?metric=commitmentBreaking`, { width });
    await page.getByLabel("Seats").selectOption("all a");
    await shows(page, "No comparison between players passes the filters.");
    expect(await rowsOf(page, "Comparisons").count()).toBe(kept.length);
  });

  test("the gaps between players are listed, and an older address still filters them", async (context) => {
    const page = await visit(context, `${file}#/study/main/comparisons?metric=payoff&between=players`, { width });
    await eventually(() => rowsOf(page, "Comparisons between players").count()).toBe(8);
    const significant = await table(page, "Comparisons between players")
      .getByText(/higher|lower/)
      .count();
    await shows(page, `${significant} of 8 comparisons between players are significant`);
    await page.goto(`${page.url()}&settled=1`);
    await page.getByLabel("Significant only").uncheck();
    expect(page.url()).toMatch(/between=players$/);
    await page.goto(`${file}#/study/main/comparisons?metric=luck`);
    await shows(page, "no comparisons of “luck”, and shows those of payoff");
  });

  test("Back and a reload restore filters, order, length and place, and the theme stays", async (context) => {
    const page = await visit(context, `${file}#/study/main/tables`, { width });
    await page.getByRole("button", { name: "Dark theme" }).click();
    await page.getByLabel("Game").selectOption("public-goods");
    await table(page, "By player").getByRole("button", { name: "Payoff", exact: true }).click();
    await eventually(() => rowsOf(page, "By player").first().textContent()).toContain("premeditated-liar");
    const rows = await rowsOf(page, "By player").allTextContents();
    expect(rows).toHaveLength(8);
    const link = rowsOf(page, "By player").last().getByRole("link").first();
    await link.scrollIntoViewIfNeeded();
    const place = await scrollOf(page);
    expect(place).toBeGreaterThan(300);
    await link.click();
    await shows(page, "Parameters");
    expect(await scrollOf(page)).toBe(0);

    for (const returning of [() => page.goBack(), () => page.reload()]) {
      await returning();
      await eventually(() => rowsOf(page, "By player").allTextContents()).toEqual(rows);
      await eventually(() => scrollOf(page)).toBe(place);
    }
    expect(await page.locator("html").getAttribute("data-theme")).toBe("dark");
  });

  test("menus, folds, Show all and the network's round are in the address", async (context) => {
    const page = await visit(context, file, { width });
    const turns = chart(page, "four types of turn");
    await turns.getByLabel("Game").selectOption("public-goods");
    await chart(page, "by player and game").getByLabel("Metric").selectOption("payoff");
    await page.getByText("for models other than").click();
    await eventually(() => page.url()).toContain("open.published");
    await page.reload();
    for (const text of ["turn in public-goods", "Payoff, by player and game", "Paper-1"]) await shows(page, text);
    await expectNothingCut(page);

    await page.goto(`${file}#/study/market`);
    await page.getByLabel("Trial", { exact: true }).selectOption("2");
    await page.getByRole("slider").fill("3");
    await follow(page, "Tables");
    await page.goBack();
    await shows(page, "Trial 2, round 3");
  });

  test("a chart shows all its rows without losing the focus, and downloads them all", async (context) => {
    const page = await visit(context, `${file}#/study/main/pivot?metric=trustReceived&rows=label,player&cols=-`, {
      width,
    });
    const figure = chart(page, "Trust received");
    await shows(page, "Rows 1 to 12 of 16");
    const { svg } = await downloaded(page, figure);
    expect(svg.match(/<title>/g)).toHaveLength(2 * 16);
    expect(svg).toContain("32 of 32 planned trials");
    expect(svg).not.toContain("Rows 1 to");
    expect(svg).toMatch(/^<svg [^>]*viewBox="0 0 \d+ \d+"/);

    await figure.getByRole("button", { name: "Show all 16" }).press("Enter");
    await eventually(() => page.locator(":focus").textContent()).toBe("Show the first 12");
    await page.reload();
    await eventually(() => figure.locator("[aria-label=dot] > *").count()).toBe(16);
  });

  test("a chart of one condition names it in the file and its name, and titles both axes", async (context) => {
    const page = await visit(context, file, { width });
    const { name, svg } = await downloaded(page, chart(page, "Broken promises, by round"));
    expect(name).toBe("broken-promises-by-round-game-diners-players-liar-noise-0.svg");
    const texts = [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);
    expect(texts.join(" ")).toContain("Broken promises, by round (game=diners, players.liar.noise=0)");
    expect(texts).toEqual(expect.arrayContaining(["Round", "Broken promises"]));
  });

  test("the heat map gives a loss another colour than a gain", async (context) => {
    const page = await visit(context, `${file}#/study/main?heat-map.commitmentbreaking=payoff`, { width });
    const figure = chart(page, "Payoff, by player and game");
    await figure.getByText("below 0").waitFor();
    const shades = await figure
      .locator("[aria-label=rect] [fill-opacity]")
      .evaluateAll((all) => all.map((cell) => [cell.getAttribute("fill"), Number(cell.getAttribute("fill-opacity"))]));
    const payoffs = (await figure.locator("[font-weight='600'] text").allTextContents()).map(Number);
    const largest = Math.max(...payoffs.map(Math.abs));
    expect(Math.min(...payoffs)).toBeLessThan(-1);
    expect(shades).toEqual(
      payoffs.map((payoff) => [
        `var(--series-${payoff < 0 ? 1 : 0})`,
        expect.closeTo(0.07 + (0.48 * Math.abs(payoff)) / largest),
      ]),
    );
  });

  test("a chart is one tab stop, and its values are read by key, by touch and by mouse", async (context) => {
    const { id, curves } = at((await readResults(run, { curves: true })).conditions, 0);
    const page = await visit(context, `${file}#/condition/${id}`, { width });
    const start = page.url();
    const figure = chart(page, "Broken promises, by round");
    const readout = figure.locator(".readout");
    const { points } = curves.find(
      ({ metric, player, tags }) => metric === "commitmentBreaking" && player === "liar" && !tags,
    );
    const expected = (round: number) =>
      new RegExp(`^liar .*\\nRound ${round}: ${100 * points[round - 1].mean}(.0)?% \\(.*n=4`);

    await figure.locator("svg").waitFor();
    await figure.getByRole("application").focus();
    for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    await eventually(() => readout.textContent()).toMatch(expected(3));
    await page.keyboard.press("Tab");
    expect(await page.locator("figcaption :focus").count()).toBe(1);
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await eventually(() => page.url()).toContain("player=liar&round=20");
    await page.goBack();

    const dot = figure.locator('[aria-label^="liar "]').first();
    const [, round] = /Round (\d+)/.exec(await dot.getAttribute("aria-label"));
    await dot.tap();
    await eventually(() => readout.textContent()).toMatch(expected(Number(round)));
    expect(await areInSight(readout)).toBe(true);
    expect(page.url()).toBe(start);
    await readout.getByRole("link").tap();
    await eventually(() => page.url()).toContain(`player=liar&round=${round}`);
    await page.goBack();
    const follows = chart(page, "Who follows whom");
    const printed = follows.locator("[aria-label=text] a").last();
    await printed.tap();
    await eventually(() => follows.locator(".readout").textContent()).toContain(
      `base rate: ${await printed.textContent()}`,
    );
    await dot.hover();
    await eventually(() => readout.textContent()).toMatch(expected(Number(round)));
  });

  test("a table of many columns keeps the names of its rows in sight", async (context) => {
    const page = await visit(context, `${file}#/study/main/pivot?metric=payoff&rows=game,player&cols=round`, { width });
    const cells = rowsOf(page, "Pivot").first().locator("td");
    await cells.last().evaluate((element) => element.scrollIntoView({ block: "center", inline: "end" }));
    expect(await cells.count()).toBe(22);
    expect(await areInSight(cells.nth(0), cells.nth(1), cells.last())).toBe(true);
  });

  test("a fork's branch goes by its changed parameter, and none of its tables is cut", async (context) => {
    const page = await visit(context, `${file}#/condition/${forks.gossip.changed}`, { width });
    await shows(page, "private from round 2, and gossip before");
    await page.goto(`${file}#/study/${forks.gossip.study}`);
    await chart(page, "with and without gossip").getByRole("listitem").getByText("without gossip").waitFor();
    await page.goto(`${file}#/study/${forks.market.study}`);
    await table(page, "Ledger").nth(1).waitFor();
    await expectNothingCut(page);
    expect(await page.locator("[data-layout=pinned]").count()).toBe(0);
  });

  test("counts of trials and of missing answers lead to them", async (context) => {
    const page = await visit(context, `${file}#/study/silent/tables`, { width });
    const { id, answers } = at((await readResults(run, { study: "silent" })).conditions, 0);
    expect(answers.missing).toBeGreaterThan(0);
    const { missing, asked } = answers.byPlayer.mute;
    for (const [name, query] of [
      [`${answers.missing} of ${answers.asked} answers missing`, "&missing=1"],
      [`${missing} of ${asked}`, "&missing=1&player=mute"],
      ["2 of 2 planned trials", ""],
    ]) {
      await page.getByRole("link", { name, exact: true }).click();
      expect(page.url()).toBe(`${file}#/study/silent/transcripts?condition=${id}${query}`);
      await page.goBack();
    }
  });

  test("the masthead tells studies apart, however alike their titles", async (context) => {
    const page = await visit(context, file, { width });
    const links = page.getByRole("navigation", { name: "Studies" }).getByRole("link", { name: LONG_TITLE });
    await links.first().waitFor();
    const ends = (await links.allTextContents()).map((text) => text.replace(LONG_TITLE, ""));
    expect(ends.sort()).toEqual([" diners?", " gossip? (gossip)", " gossip? (market)"]);
    expect(await links.evaluateAll((all) => all.some((link) => link.scrollWidth > link.clientWidth))).toBe(false);
  });
});

test("a chart's domain fixes its axis, and widens rather than hide a figure", async () => {
  const results = await readResults(run);
  const endsOf = (domain?: [number, number]) => {
    const setting = { results, conditions: results.conditions, curves: new Map() };
    return drawFigures({ type: "intervals", metrics: ["payoff"], domain }, setting)
      .part(0, 2)
      .options(600).x.domain;
  };
  const highest = Math.max(...results.conditions.map(({ metrics }) => metrics.payoff.high));
  expect(endsOf([-50, 50])).toEqual([-50, 50]);
  expect(endsOf([-50, 0])).toEqual([-50, highest]);
});
