import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { defineWorld, fork, rate } from "../../src/index.ts";
import { at } from "../../src/kernel/numbers.ts";
import { studyLink, trialLink } from "../../src/report/addresses.ts";
import { serveReport } from "../../src/report/serve.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { withStore } from "../../src/store/open.ts";
import { workspace } from "../support/command.ts";
import { expectAccessible, follow, shows, visit, WIDTHS } from "./browser.ts";
import { play } from "./sample-run.ts";

const THIEF = 2;

/**
 * Agent 2 robs Agent 0 in rounds 3 and 20, and gives no `open` in round 20. Agent 0 answers in round 4 and cuts their
 * link in round 21. Agent 4 robs Agent 1 in round 10. In round 5 everyone talks at length.
 */
function trader({ kind, round, seat, view }) {
  if (kind === "answer") {
    const action = seat === THIEF || seat === 4 ? "defect" : "reject";
    return { explanation: `Mine, in round ${round}.`, answers: view.offers.map(({ id }) => ({ offer: id, action })) };
  }
  if (seat === THIEF && round === 20) return "Nothing to say.";
  const offer = (to: number, good: string) => [{ to, give: { good: "A", quantity: 2 }, want: { good, quantity: 2 } }];
  const moves = {
    "0/3": { offers: offer(THIEF, "B") },
    "0/4": {
      sanctions: [{ target: THIEF, amount: 2 }],
      complaints: [{ target: THIEF }],
      reviews: [{ subject: THIEF, tone: "strong-criticism", message: "It kept my goods." }],
    },
    "1/10": { offers: offer(4, "C") },
    "0/20": { offers: offer(THIEF, "B") },
    "0/21": { rewire: [{ action: "sever", target: THIEF }] },
  };
  const messages = round === 5 ? [1, 2, 3].map((n) => ({ to: null, text: `İİİ news ${n} from ${seat}` })) : [];
  return { produce: 2, messages, ...moves[`${seat}/${round}`] };
}

const MARKET = {
  world: "market",
  players: { trader },
  seats: { trader: 6 },
  params: {
    rounds: 30,
    network: "complete",
    trolls: [{ round: 29, count: 2 }],
    mechanisms: ["sanctions", "court", "rewiring", "gossip"],
  },
  trials: 1,
};

const REGULATED = {
  world: "market",
  players: { thief: { strategy: "turncoat", turnsAt: 1 }, fair: "strategy/fair-trader" },
  seats: { thief: 1, fair: 5 },
  params: { rounds: 6, network: "complete", trolls: [], mechanisms: ["governance"] },
  trials: 1,
};

const PROMISES = {
  world: "promises",
  players: { kind: "strategy/honest-cooperator", liar: "strategy/premeditated-liar" },
  seats: ["kind", "liar", "liar"],
  params: { game: "diners", rounds: 2 },
  trials: 1,
};

const GOSSIP = {
  world: "gossip",
  players: { fair: "strategy/standing", plotter: "strategy/colluder" },
  seats: { fair: 8, plotter: 2 },
  params: { logWindow: 2, maxWords: 2 },
  trials: 1,
};

const say = { kind: "say", answer: z.object({ why: z.string(), choice: z.string() }), prompt: () => "Call it." };

const coins = defineWorld({
  name: "coins",
  version: 1,
  description: "A seat calls a coin.",
  kinds: ["say"],
  params: z.strictObject({}),
  metrics: { heads: { label: "heads", description: "The share of calls that are heads.", type: "rate" } },
  async play(table) {
    for await (const round of table.rounds(3))
      table.record({ type: "say", seat: 0, ...(await table.ask(0, say, { round })) });
  },
  observe: ({ events }) => events.map(({ choice }) => rate("heads", choice === "heads")),
});

const callOf = ({ round }) => ({ why: round < 3 ? "我会合作" : "我不知道", choice: "heads" });
const coinStudy = (caller, trials = 1) => ({ world: coins, players: { caller }, seats: ["caller"], trials });

const folder = mkdtempSync(join(tmpdir(), "cheaptalk-transcripts-"));
const file = pathToFileURL(join(folder, "report.html")).href;
const ids = { market: "", regulated: "", promises: "", gossip: "", changed: "", unchanged: "" };

beforeAll(async () => {
  const run = join(folder, "run.db");
  ids.gossip = at((await play(run, GOSSIP)).conditions, 0).id;
  const { report } = await fork({ run, round: 3, set: ["monitoring=private"], trials: 1 });
  const studies = await withStore(run, "read", (store) => store.studies());
  [ids.unchanged, ids.changed] = studies.find(({ name }) => name === report.study).conditions.map(({ id }) => id);
  ids.market = at((await play(run, MARKET, "market")).conditions, 0).id;
  ids.regulated = at((await play(run, REGULATED, "regulated")).conditions, 0).id;
  ids.promises = at((await play(run, PROMISES, "promises")).conditions, 0).id;
  await play(run, coinStudy(callOf), "coins");
  await writeReport(run, join(folder, "report.html"));
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const trial = (name: keyof typeof ids, query = {}) => file + trialLink({ condition: ids[name], trial: 1 }, query);
const press = (page: Page, name: string) => page.getByRole("button", { name }).click();
const textOf = async (page: Page, selector: string) => (await page.locator(selector).allTextContents()).join("\n");

/** Waits until it is on the screen, and nothing covers it. */
async function expectInSight(page: Page, selector: string) {
  const isInSight = (element: Element) => {
    const { left, top } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 4, top + 4));
  };
  await expect.poll(() => page.locator(selector).first().evaluate(isInSight), { timeout: 10_000 }).toBe(true);
}

async function expectUsable(page: Page, width: number) {
  await expectAccessible(page);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
}

describe.each(WIDTHS)("at %i px", (width) => {
  const screen = { width, colorScheme: width === 390 ? "dark" : "light" } as const;

  test("following a thief: its thefts, what was done to it, and nobody else's", async (context) => {
    const page = await visit(context, trial("market"), screen);
    await page.getByLabel("Seat", { exact: true }).selectOption(String(THIEF));
    const steps = [
      [3, "Agent 2 took 2 A from Agent 0"],
      [4, "Agent 0 complained of Agent 2, and the court found Agent 2 guilty."],
      [20, "Agent 2 took 2 A from Agent 0"],
      [21, "Agent 0 cut its link to Agent 2, from the next round."],
    ] as const;
    for (const [round, text] of steps) {
      await press(page, "Next marked round");
      await shows(page, `Round ${round}`, ".round");
      await shows(page, text, ".flagged");
      await expectInSight(page, ".flagged");
    }
    await page.getByLabel("Mark", { exact: true }).selectOption({ label: "sanctions against Agent 2 (1 round)" });
    await press(page, "Previous marked round");
    await page.reload();
    await shows(page, "Agent 0 paid 2 to take 6 from Agent 2.", ".flagged");
    await shows(page, "reviewed Agent 2, who had failed it: strong-criticism");
    await expectUsable(page, width);

    await press(page, "Wave 1: 2 trolls, round 29");
    await shows(page, "Wave 1: 2 trolls", ".round > header");
    await shows(page, "joined, as a maker of A.");
  });

  test("a seat that has no marks of its own does not deny the others'", async (context) => {
    const page = await visit(context, trial("promises", { seat: 0 }), screen);
    await shows(page, "All the broken promises are other seats'. Choose Everyone to mark them.");
    await page.getByLabel("Seat", { exact: true }).selectOption("1");
    await shows(page, "Marked: broken promises that involve Agent 1.");
  });

  test("the regulator's flags are in words", async (context) => {
    const page = await visit(context, trial("regulated", { seat: 0, marks: "flags against" }), screen);
    await press(page, "Next marked round");
    await shows(page, "The regulator flagged Agent 0 for being blamed in too many trades. It is now under a warning.");
    expect(await page.locator(".fields").count()).toBe(0);
  });

  test("a market seat's view has what was aimed at it, and not who paid or what was said of it", async (context) => {
    const page = await visit(context, trial("market", { seat: THIEF, view: "seat", round: 4 }), screen);
    await shows(page, "the court found Agent 2 guilty");
    await shows(page, "Agent 2 lost 6 to sanctions.");
    expect(await textOf(page, ".round")).not.toMatch(/paid|It kept my goods/);
    await page.getByRole("slider").fill("21");
    await shows(page, "Agent 0 cut its link to Agent 2");
    await page.goto(trial("market", { seat: 5, view: "seat", round: 4 }));
    await shows(page, "reviewed Agent 2: strong-criticism");
  });

  test("a gossip seat's view honours logWindow, names no colluder, and outlives its links", async (context) => {
    const page = await visit(context, trial("gossip", { seat: 0, round: 30 }), screen);
    await shows(page, "strategy/colluder", ".round");
    await shows(page, "cut to the word limit");
    await page.getByLabel("As Agent 0 saw it").check();
    await shows(page, "Trial 1, as Agent 0 saw it");
    expect(await textOf(page, "main")).not.toMatch(/collud|plotter|misleading/);
    // The round's own report, the latest two, and two at most about its partner.
    expect(await page.getByText(/reported on/).count()).toBeOneOf([3, 4, 5]);
    await expectUsable(page, width);
    await follow(page, /^Agent 0$/);
    await expect.poll(() => page.url()).not.toContain("round=30");
    expect(await page.getByLabel("As Agent 0 saw it").isChecked()).toBe(true);
  });

  test("in a feed, the next marked round is scrolled to", async (context) => {
    const page = await visit(context, trial("gossip", { round: 2 }), screen);
    await page.getByRole("slider").fill("30");
    await expectInSight(page, ".current > header > h3");
    await page.evaluate("scrollTo(0, 0)");
    await press(page, "Next marked round");
    await expectInSight(page, ".current .flagged");
    await expectInSight(page, "[aria-label='Next marked round']");
    expect(await textOf(page, ".current")).toContain("misleading");
    await expectUsable(page, width);
  });

  test("a search hit is highlighted after İ, and opens in sight", async (context) => {
    const page = await visit(context, file + studyLink("market", "transcripts", { q: "NEWS 3 from 5" }), screen);
    await shows(page, "1 passage found");
    expect(await textOf(page, "mark")).toBe("news 3 from 5");
    await follow(page, "trial 1, round 5");
    await expectInSight(page, ".hit");
    expect(await textOf(page, ".hit mark")).toBe("news 3 from 5");
  });

  test("counting with search: a theft after a missing open is a theft, and each count leads on", async (context) => {
    const page = await visit(context, file + studyLink("market", "transcripts", { q: "in round 20" }), screen);
    await shows(page, "1 passage found");
    const counts = page.getByRole("row", { name: "stole" }).getByRole("link");
    expect(await counts.allTextContents()).toEqual(["stole", "1", "7"]);
    await expectUsable(page, width);
    await counts.last().click();
    await shows(page, "7 passages found");
    // In the last two rounds, both thieves take the trolls' bait.
    const rounds = [3, 10, 20, 29, 29, 30, 30];
    expect(await textOf(page, ".hits .words")).toBe(rounds.map((round) => `Mine, in round ${round}.`).join("\n"));
    await follow(page, "1 transcript");
    await page.getByRole("table", { name: "Transcripts" }).waitFor();

    await page.goto(file + studyLink("coins", "transcripts", { q: "合作" }));
    await shows(page, "2 passages found");
  });

  test("under view, search keeps up with finished trials and with one in play", async (context) => {
    const run = workspace().path("run.db");
    const gate = { reached: () => {}, open: () => {} };
    const reached = new Promise<void>((resolve) => (gate.reached = resolve));
    const opened = new Promise<void>((resolve) => (gate.open = resolve));
    onTestFinished(gate.open);
    const caller = async (question) => {
      if (question.round === 2) await Promise.all([gate.reached(), opened]);
      return callOf(question);
    };
    const playing = play(run, coinStudy(caller));
    await reached;
    const server = await serveReport(run);
    onTestFinished(() => server.close());
    const page = await visit(context, server.url + studyLink("main", "transcripts", { q: "合作" }), screen);
    await shows(page, "1 passage found");
    gate.open();
    await playing;
    await shows(page, "2 passages found");
  });

  test("opening and closing calls changes the address, which opens them again", async (context) => {
    const page = await visit(context, trial("market", { round: 3, seat: THIEF }), screen);
    const calls = page.locator(".calls summary");
    for (const index of [0, 1]) await calls.nth(index).click();
    await expect.poll(() => decodeURIComponent(page.url())).toContain("call=open.2.1,answer.2.1");
    await calls.first().click();
    await expect.poll(() => page.url()).toContain("call=answer.2.1");
    await page.reload();
    await shows(page, "Read as");
    expect(await textOf(page, ".calls details[open] > summary")).toMatch(/^Agent 2: answer [^\n]*$/);
    await expectUsable(page, width);
  });

  test("a trial of a fork's branch says what the fork changed", async (context) => {
    const page = await visit(context, trial("changed"), screen);
    await shows(page, "leaves its parent in round 3. From there, monitoring is private (it was gossip).");
    await page.goto(trial("unchanged"));
    await shows(page, "leaves its parent in round 3, with nothing changed.");
  });
});
