import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { fork } from "../../src/index.ts";
import { at } from "../../src/kernel/numbers.ts";
import { studyLink } from "../../src/report/addresses.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { simulatedStudy, workspace } from "../support/command.ts";
import { expectAccessible, follow, shows, visit, WIDTHS } from "./browser.ts";
import { play } from "./sample-run.ts";

/** Two rounds of three seats. A deputy reflects for seat 0, and never in a form that can be read. */
async function runWithMissing(trials: number) {
  const { path } = workspace();
  const { study } = await simulatedStudy();
  const mute = (await simulatedStudy({ reply: () => ({ text: "I would rather not say." }) })).study.players.sim;
  const players = { ...study.players, boss: { ...study.players.sim, byKind: { reflect: "mute" } }, mute };
  const run = path("run.db");
  const { conditions } = await play(run, { ...study, players, seats: ["boss", "sim", "sim"], trials });
  const report = async (maxBytes?: number) => ({
    ...(await writeReport(run, path("report.html"), { maxBytes })),
    url: pathToFileURL(path("report.html")).href,
  });
  return { run, report, condition: at(conditions, 0).id };
}

const rows = (page: Page) => page.getByRole("table", { name: "Missing answers" }).locator("tbody tr");

describe.each(WIDTHS)("at %i px", (width) => {
  test("the missing answers are listed as they are counted, and each leads to every try", async (context) => {
    const { report, condition } = await runWithMissing(2);
    const { url } = await report();
    const list = (player: string) => url + studyLink("main", "transcripts", { missing: 1, condition, player });
    const page = await visit(context, list(""), { width });
    await shows(page, "4 of 48 answers missing", "[aria-busy=false]");
    expect(await rows(page).count()).toBe(4);
    await expectAccessible(page);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);

    await page.goto(list("boss"));
    await shows(page, "0 of 12 answers missing", "[aria-busy=false]");
    await expect.poll(() => rows(page).count()).toBe(0);
    await page.goto(list("mute"));
    await shows(page, "4 of 4 answers missing", "[aria-busy=false]");
    await rows(page).nth(3).getByRole("link", { name: "“reflect” to Agent 0" }).click();
    await shows(page, "I would rather not say.");
    expect(page.url()).toContain(`/trial/${condition}/2?round=2&seat=0`);
    const tries = await page.locator(".calls details[open] > summary").allTextContents();
    expect(tries.map((text) => /reflect, try \d/.exec(text)?.[0])).toEqual([1, 2, 3].map((n) => `reflect, try ${n}`));
    await expectAccessible(page);
  });

  test("a sampled report says how many of the missing answers it lists", async (context) => {
    const { report } = await runWithMissing(8);
    const { bytes: figuresAlone } = await report(1);
    const { url, sample } = await report(figuresAlone + 16_000);
    const held = Number(/holds (\d) of the run's 8/.exec(sample)?.[1]);
    expect(held).toBeGreaterThan(0);
    const page = await visit(context, url + studyLink("main", "transcripts", { missing: 1 }), { width });
    await shows(page, "16 of 192 answers missing");
    await shows(page, `This file lists ${2 * held} of them. The rest are in trials that it leaves out`);
    expect(await rows(page).count()).toBe(2 * held);
  });
});

test("a report that is short of room keeps the tries of missing answers before other prompts", async (context) => {
  const { path } = workspace();
  const agent = ({ round, kind }) => (round === 12 && kind === "act" ? "No." : { action: "cheap", notes: [] });
  const params = { rounds: 12, planning: false };
  await play(path("run.db"), { world: "promises", players: { agent }, seats: { agent: 2 }, params, trials: 1 });
  const { bytes } = await writeReport(path("run.db"), path("report.html"));
  const { sample } = await writeReport(path("run.db"), path("report.html"), { maxBytes: bytes - 3_000 });
  expect(sample).toMatch(/up to round \d+\. It has every try of the missing answers in 1 round\./);
  const page = await visit(
    context,
    pathToFileURL(path("report.html")) + studyLink("main", "transcripts", { missing: 1 }),
  );
  await follow(page, "“act” to Agent 1");
  await shows(page, "Why it could not be used");
});

test("a branch's answer that went missing before the fork leads to the parent's tries", async (context) => {
  const { run, report, condition } = await runWithMissing(1);
  const forked = await fork({ run, round: 2, players: { 0: "strategy/honest-cooperator" }, trials: 1 });
  const { url } = await report();
  const page = await visit(
    context,
    url + studyLink(forked.report.study, "transcripts", { missing: 1, player: "mute" }),
  );
  // Both branches inherit round 1. In round 2 only the unchanged one still asks the deputy.
  await shows(page, "3 of 3 answers missing", "[aria-busy=false]");
  expect(await rows(page).count()).toBe(3);
  await follow(page, "“reflect” to Agent 0");
  await shows(page, "I would rather not say.");
  expect(page.url()).toContain(`/trial/${condition}/1?round=1`);
});
