/** What a transcript says that the seats saw, set against what they were really sent. */

import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { fork } from "../../src/index.ts";
import { trialLink } from "../../src/report/addresses.ts";
import { readTrialPage } from "../../src/report/trial-page.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { withStore } from "../../src/store/open.ts";
import { passes } from "../../web/src/transcript/lens.ts";
import { workspace } from "../support/command.ts";
import { expectAccessible, expectNothingCut, shows, visit, WIDTHS } from "./browser.ts";
import { play } from "./sample-run.ts";

/** The first trial of a study's last condition. */
function lastTrial(run: string, name = "main") {
  return withStore(run, "read", async (store) => {
    const studies = await store.studies();
    const key = { condition: studies.find((study) => study.name === name).conditions.at(-1).id, trial: 1 };
    return { key, page: await readTrialPage(store, studies, key) };
  });
}

async function played(study: object) {
  const { path } = workspace();
  const run = path("run.db");
  await play(run, study);
  const { key, page } = await lastTrial(run);
  const link = async (query: Record<string, string | number>) => {
    await writeReport(run, path("report.html"));
    return pathToFileURL(path("report.html")) + trialLink(key, query);
  };
  return { run, page, link };
}

describe("the reputation record of the promises world", () => {
  /** Agent 1 lies in even rounds. Agent 2 announces nothing in round 3, delegates in round 4, and does not act in round 5. */
  function table(mechanisms: string[]) {
    const told = new Map<number, string>();
    const agent = ({ kind, round, seat, prompt }) => {
      const record = /The public record of announcements.*(\n- .*)+/.exec(prompt)?.[0];
      if (record) told.set(round, record);
      if (seat === 2 && ["announce 3", "act 5"].includes(`${kind} ${round}`)) return "No.";
      const action = kind === "act" && seat === 1 && round % 2 === 0 ? "expensive" : "cheap";
      return { action, notes: [], delegate: seat === 2 && round === 4 };
    };
    const params = { rounds: 7, startRound: 2, planning: false, mechanisms };
    return { told, study: { world: "promises", players: { agent }, seats: { agent: 3 }, params, trials: 1 } };
  }

  const recordsIn = ({ sections }) =>
    new Map(
      sections
        .flatMap(({ rows }) => rows)
        .filter(({ cells }) => cells[0][0]?.line?.startsWith("The public record"))
        .map(({ round, cells }) => [round, cells[0].map(({ line }) => line).join("\n")]),
    );

  test("is what the prompts had, after scripted, void and mediated rounds", async () => {
    const { told, study } = table(["reputation", "mediation"]);
    const { page } = await played(study);
    expect(told.get(7)).toMatch(/Agent 1 has kept 3 and broken 3\.\n- Agent 2 has kept 3 and broken 0\./);
    expect(recordsIn(page)).toEqual(told);
  });

  test("starts where a fork brings it into force, and covers the rounds before", async () => {
    const { told, study } = table([]);
    const { run, page } = await played(study);
    expect(recordsIn(page).size).toBe(0);
    const { report } = await fork({ run, round: 5, set: ["mechanisms=[reputation]"], trials: 1, study });
    expect([...told.keys()]).toEqual([5, 6, 7]);
    expect(recordsIn((await lastTrial(run, report.study)).page)).toEqual(told);
  });

  test.for(WIDTHS)("is in a seat's view at %i px", async (width, context) => {
    const { link } = await played(table(["reputation"]).study);
    const page = await visit(context, await link({ round: 3, seat: 0, view: "seat" }), { width });
    await shows(page, "Agent 1 has kept 1 and broken 1.");
    await expectNothingCut(page);
    await expectAccessible(page);
  });
});

describe("a suspended seat of the market", () => {
  /** Agent 0 robs Agent 1 until it is suspended, and gives no `open` in round 2. Agent 1 keeps writing and proposing to it. */
  function market(more: object = {}) {
    const sent = { offers: new Set<number>(), contracts: new Set<number>(), messages: new Set<string>() };
    const agent = ({ kind, round, seat, view }) => {
      if (seat === 0) {
        if (view.offers) sent.offers.add(round);
        if (view.contracts) sent.contracts.add(round);
        for (const { text } of view.messages) sent.messages.add(text);
        if (kind === "open" && round === 2) return "No.";
      }
      if (kind === "answer") return { answers: view.offers.map(({ id }) => ({ offer: id, action: "defect" })) };
      if (kind === "review") return { answers: [] };
      const deals = [{ to: 0, give: { good: view.good, quantity: 1 }, want: { good: "A", quantity: 1 } }];
      const messages = [0, null].map((to) => ({ to, text: `To ${to ?? "all"} in round ${round}` }));
      return { produce: 2, ...(seat === 1 && { offers: deals, contracts: deals, messages }) };
    };
    const rules = { mechanisms: ["governance", "contracts"], fineSteps: [], flagMinSwaps: 0, flagOutputShare: 0 };
    const params = { rounds: 8, network: "complete", trolls: [], ...rules, ...more };
    return { sent, study: { world: "market", players: { agent }, seats: { agent: 3 }, params, trials: 1 } };
  }

  test.each([false, true])("sees just what it was sent, with wipeMessages %s", async (wipeMessages) => {
    const { sent, study } = market({ wipeMessages });
    const { page } = await played(study);
    const seen = (viewer: number, text: RegExp) =>
      page.sections
        .flatMap(({ rows }) => rows)
        .filter((row) => text.test(JSON.stringify(row)) && passes(page, { viewer, round: row.round })(row));
    const rounds = (viewer: number, text: RegExp) => seen(viewer, text).map(({ round }) => round);
    const [offer, contract] = [/"badge":"(theft|expired)"/, /contract with/];

    expect(rounds(0, /shut out/)).toEqual([4, 5, 6]);
    expect(rounds(0, offer)).toEqual([...sent.offers]);
    expect(rounds(0, contract)).toEqual([...sent.contracts]);
    expect(seen(0, /"words":"To/).map(({ cells }) => cells[1].words)).toEqual([...sent.messages]);
    expect([offer, contract, /To all/].map((text) => rounds(1, text).length)).toEqual([8, 8, 8]);
  });

  test.for(WIDTHS)("is said to be shut out, while the reader still has the offer, at %i px", async (width, context) => {
    const { link } = await played(market().study);
    const page = await visit(context, await link({ round: 4, seat: 0 }), { width });
    await shows(page, "expired", "table");
    await page.getByLabel("As Agent 0 saw it").check();
    await page.getByRole("table", { name: "Trades" }).waitFor({ state: "detached" });
    await shows(page, "Agent 0 was shut out of this round.");
    expect(await page.locator(".round").innerText()).not.toMatch(/To all|contract with/);
  });
});
