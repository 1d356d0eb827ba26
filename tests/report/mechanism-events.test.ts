import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { createMarket, defineMechanism, runStudy } from "../../src/index.ts";
import { trialLink } from "../../src/report/addresses.ts";
import { readTrialPage } from "../../src/report/trial-page.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { withStore } from "../../src/store/open.ts";
import { otherEventRow } from "../../src/worlds/market/page/other-events.ts";
import { ROOT, workspace } from "../support/command.ts";
import { expectAccessible, expectNothingCut, shows, visit, WIDTHS } from "./browser.ts";
import { HOSTILE, HOSTILE_AS_SHOWN } from "./sample-run.ts";

function lastTrial(run: string) {
  return withStore(run, "read", async (store) => {
    const studies = await store.studies();
    const key = { condition: studies[0].conditions.at(-1).id, trial: 1 };
    return { key, page: await readTrialPage(store, studies, key), events: await store.events(key) };
  });
}

function studyWith(start, trader: unknown = "strategy/fair-trader") {
  const world = createMarket([defineMechanism({ name: "loans", rule: () => "Loans.", start })]);
  const params = { rounds: 2, network: "complete", trolls: [], mechanisms: ["loans"] };
  return { world, players: { trader }, seats: { trader: 3 }, params, trials: 1 };
}

test("each claim of the insurance example says who claimed for whose fault, and is marked", async () => {
  const { run, path } = workspace();
  await run("run", join(ROOT, "examples/insurance.yaml"), "--out", "run.db", "--trials", "1");
  const { page, events } = await lastTrial(path("run.db"));
  const rows = page.sections.flatMap(({ rows }) => rows).filter(({ topic }) => topic === "claims");
  const failed = events.filter(({ type, blamed }) => type === "trade" && blamed?.length === 1);
  expect(page.marked).toBe("thefts, shortfalls and claims");
  expect(rows.map(({ cells }) => cells[0])).toEqual(
    failed.map(
      ({ from, to, blamed: [one] }) => `Agent ${from + to - one} claimed 2 for a trade that Agent ${one} failed.`,
    ),
  );
});

test("giving an event words, or other words, buys no answer again", async () => {
  let calls = 0;
  const trader = () => ({ produce: 1, answers: [], calls: calls++ });
  const out = workspace().path("run.db");
  const versions = [
    (market) => ({ endRound: () => market.record({ type: "loan" }) }),
    (market) => ({ endRound: () => market.record({ type: "loan", transcript: { says: "A loan." } }) }),
    (market) => ({ endRound: () => market.record({ type: "loan", transcript: { says: "Credit." } }) }),
  ];
  for (const [index, start] of versions.entries()) {
    await runStudy(studyWith(start, trader), { out });
    expect(JSON.stringify((await lastTrial(out)).page.sections)).toContain(["Loan", "A loan.", "Credit."][index]);
    expect(calls).toBe(6);
  }
});

test.each([
  [{ say: "Lent." }, /says: .*expected string/],
  [{ says: "Lent.", seats: 1 }, /seats: .*expected array/],
  [{ says: "Lent.", seenby: "all" }, /Unrecognized key: "seenby"/],
])("words of the wrong shape are named, and the fields stand in: %j", (transcript, fault) => {
  const row = otherEventRow({ type: "loan", round: 1, transcript });
  expect(row).toMatchObject({ seenBy: [], below: { muted: expect.stringMatching(fault) } });
  expect(JSON.stringify(row.cells)).toContain("“Lent.”");
});

test.for(WIDTHS)("events read as sentences, with or without words of their own, at %i px", async (width, context) => {
  const { path } = workspace();
  const start = (market) => ({
    endRound() {
      const lent = { good: "A", quantity: 2 };
      market.record({ type: "loanDue", seat: 0, target: 1, lent, amount_owed: 1 / 3, late: false, rounds: [1, 2] });
      market.record({ type: "default", seat: 1, transcript: { says: `Agent 1 defaulted. ${HOSTILE}`, seenBy: "all" } });
    },
  });
  await runStudy(studyWith(start), { out: path("run.db") });
  await writeReport(path("run.db"), path("report.html"));
  const link = trialLink((await lastTrial(path("run.db"))).key, { seat: 1 });
  const page = await visit(context, pathToFileURL(path("report.html")) + link, { width });
  await shows(
    page,
    /^Agent 0 .*: loan due \(target: Agent 1; lent: 2\sA; amount owed: 0.3333; late: no; rounds: 1 and 2\)$/,
  );
  await expectNothingCut(page);
  await expectAccessible(page);
  await page.getByLabel("As Agent 1 saw it").check();
  await page.getByText("loan due").waitFor({ state: "detached" });
  await shows(page, `Agent 1 defaulted. ${HOSTILE_AS_SHOWN}`);
});
