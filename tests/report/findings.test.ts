import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { writeReport } from "../../src/index.ts";
import { studyLink } from "../../src/report/addresses.ts";
import { scratch } from "../analysis/support.ts";
import { HALF_SILENT, NEUTRAL_REPORTS, SHAKY_MARKETS } from "../support/finding-studies.ts";
import { expectAccessible, expectNothingCut, follow, shows, visit, WIDTHS } from "./browser.ts";
import { play } from "./sample-run.ts";

const shy = ({ kind }) => (kind === "reflect" ? {} : { action: "cheap", announcement: "cheap" });
const WITH_MISSING = {
  world: "promises",
  players: { shy: { agent: shy }, liar: "strategy/premeditated-liar" },
  seats: ["shy", "liar"],
  params: { rounds: 2 },
  trials: 2,
  contrasts: [{ label: "What lying gains", metric: "payoff", compare: { player: ["liar", "shy"] } }],
};

/** It breaks its promise at this rate, and gives no action in a third of its turns. */
const patchy = (lying: number) => ({
  agent: ({ kind, seed }) => {
    if (kind !== "act") return { action: "cheap", notes: [] };
    return seed % 3 === 0 ? {} : { action: (seed % 100) / 100 < lying ? "expensive" : "cheap" };
  },
});
const FRAGILE = {
  world: "promises",
  players: { steady: patchy(0.3), shifty: patchy(0.7) },
  params: { rounds: 8, planning: false },
  vary: { seats: [{ steady: 2 }, { shifty: 2 }] },
  trials: 12,
};

beforeAll(async () => {
  const studies = {
    main: HALF_SILENT,
    gossip: NEUTRAL_REPORTS,
    market: SHAKY_MARKETS,
    missing: WITH_MISSING,
    fragile: FRAGILE,
  };
  for (const [name, study] of Object.entries(studies)) await play(scratch("findings.db"), study, name);
  await writeReport(scratch("findings.db"), scratch("findings.html"));
});

describe.each(WIDTHS)("findings at %d px", (width) => {
  const open = (context, study: string) =>
    visit(context, pathToFileURL(scratch("findings.html")).href + studyLink(study), { width });

  test("a pooled rate counts the conditions that have promises, and opens into them", async (context) => {
    const page = await open(context, "main");
    await shows(page, "This pools the 2 conditions in which liar made promises.", ".findings");
    await page.getByRole("button", { name: "2 conditions" }).first().click();
    expect(await page.locator(".mentions a").allTextContents()).toEqual([
      "announcing=in-turn, game=diners",
      "announcing=in-turn, game=commons",
    ]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    await expectAccessible(page);
    await follow(page, "Transcripts →");
    await shows(page, "announcing=in-turn");
  });

  test("gossip's accuracy says that it leaves out neutral reports", async (context) => {
    const page = await open(context, "gossip");
    await shows(page, /^The accuracy of praise and blame was 100%/, ".findings");
    await shows(page, "Neutral gossip is left out.", ".findings");
  });

  test("a market says what is uncertain, and what its largest difference is from", async (context) => {
    const page = await open(context, "market");
    await shows(page, "but its worst round is too uncertain to call", ".findings");
    await shows(page, "the largest one from the baseline.", ".findings");
  });

  test.for([
    ["main", /^(\d+) of the (\d+)$/, "players"],
    ["market", /^(\d+) of (\d+) comparisons with the baseline (?:is|are) significant$/, "conditions"],
  ] as const)(
    "a count of significant differences in %s leads to just those",
    async ([study, words, between], context) => {
      const page = await open(context, study);
      const text = await page.getByRole("link", { name: words }).innerText();
      await follow(page, words);
      const [, significant, all] = words.exec(text);
      const verb = significant === "1" ? "is" : "are";
      await page
        .getByRole("heading", { name: `${significant} of ${all} comparisons between ${between} ${verb} significant` })
        .waitFor();
      expect(await page.locator("main tbody tr").count()).toBe(Number(significant));
    },
  );

  test("the study's own question is answered on the first screen", async (context) => {
    const page = await open(context, "missing");
    expect(await page.getByRole("table", { name: "Planned contrasts" }).textContent()).toContain("What lying gains");
  });

  test("the differences that missing answers could undo are listed, whatever their metrics", async (context) => {
    const page = await open(context, "fragile");
    const warning = page.locator(".warnings li", { hasText: "could undo" });
    const [words, number] = /Missing answers could undo (\d+) significant differences/.exec(await warning.innerText());
    await warning.getByRole("link", { name: "Which differences" }).click();
    await page.getByRole("heading", { name: words }).waitFor();
    expect(await page.locator("main tbody tr").count()).toBe(Number(number));
    expect(await page.locator("main tbody").getByText("missing answers could undo it").count()).toBe(Number(number));
    await expectNothingCut(page);
    await expectAccessible(page);
    await page.locator("main tbody td:first-child a").last().click();
    await page.getByRole("heading", { name: "1 of 1 comparison between conditions is significant" }).waitFor();
  });

  test("a warning that counts trials leads to them", async (context) => {
    const page = await open(context, "missing");
    await page.locator(".warnings li", { hasText: "2 trials played" }).getByRole("link", { name: "Trials" }).click();
    await expect.poll(() => page.locator(".trials a").allTextContents()).toEqual(["1", "2"]);
  });

  test("a study of strategies says whose calls the run made", async (context) => {
    const page = await open(context, "gossip");
    await shows(
      page,
      /The whole run, with its other studies, made [\d,]+ calls.*Strategies answer without a call\./,
      ".heading",
    );
  });

  test("a count of missing answers leads to them", async (context) => {
    const page = await open(context, "missing");
    await page.locator(".warnings").getByRole("link", { name: "4 of 16 answers" }).click();
    await page.getByRole("heading", { name: "4 of 16 answers missing" }).waitFor();
    await expect.poll(() => page.locator("main tbody tr").count()).toBe(4);
  });
});
