import { expect, test } from "vitest";
import { fork } from "../../src/index.ts";
import { readTrialPage } from "../../src/report/trial-page.ts";
import { withStore } from "../../src/store/open.ts";
import { mechanisms as marketMechanisms } from "../../src/worlds/market/rules/mechanisms/index.ts";
import { simulatedStudy, workspace } from "../support/command.ts";
import { play } from "./sample-run.ts";

/** The first trial of a study's last condition. */
function lastTrial(run: string, name = "main") {
  return withStore(run, "read", async (store) => {
    const studies = await store.studies();
    const key = { condition: studies.find((study) => study.name === name).conditions.at(-1).id, trial: 1 };
    return { page: await readTrialPage(store, studies, key), events: await store.events(key) };
  });
}

async function played(study: object) {
  const run = workspace().path("run.db");
  await play(run, { trials: 1, ...study });
  return { run, ...(await lastTrial(run)) };
}

const EVERY_EVENT = [
  {
    world: "market",
    study: {
      players: { wild: "strategy/random", fair: "strategy/cautious", thief: "strategy/opportunist" },
      seats: { sim: 1, wild: 2, fair: 4, thief: 2 },
      params: { rounds: 12, trolls: [{ round: 3, count: 2 }], mechanisms: marketMechanisms.map(({ name }) => name) },
    },
    types:
      "arrival contract election explanation founding ledger link mechanisms message open payment refusal reputation review ruling sanction standing trade",
    says: [
      /In force from this round: reputation, contracts, .* and gossip\./,
      / joined, as a maker of [ABC]\./,
      / makes A, and is linked to Agent \d/,
      /Agent \d+ took \d\s[ABC] from Agent \d/,
      /Agent \d+ did not deliver to Agent \d/,
      /Agent \d's contract with Agent \d, of \d\s[ABC] for \d\s[ABC], due in round \d+: Agent \d signed it\./,
      /Agent \d's mediator was elected\. It (swaps|calls)/,
      /The regulator flagged Agent \d+ for being blamed in too many trades.*\. It is now under a warning\./,
      /Agent \d cut its link to Agent \d+, from the next round\./,
      /Agent \d paid \d+ to take \d+ from Agent \d/,
      /Agent \d complained of Agent (\d+), and the court found Agent \1 guilty\./,
      /reviewed Agent \d/,
      /"line":\{"muted":"settled under a contract/,
      /Agent \d paid 1: court fee\./,
      /After this round, Agent 0 has [\d.]+, Agent 1 has/,
      /The market refused Agent \d's [a-z ]+, and told it: “/,
    ],
  },
  {
    world: "promises",
    study: {
      players: { wild: "strategy/random", liar: "strategy/premeditated-liar" },
      seats: { sim: 2, wild: 1, liar: 1 },
      params: { rounds: 8, startRound: 2, mechanisms: ["contracts", "mediation", "reputation", "sanctions"] },
    },
    types: "act announce delegate pay plan reflect scripted",
    says: [
      /paid a penalty of \d+ for breaking its promise/,
      /received [\d.]+ for what Agent \d.* promised and did not do/,
      /spent \d+ to sanction Agent \d/,
      /lost \d+ to sanctions by Agent \d/,
      /and the mediator played/,
      /It is part of a scripted past/,
    ],
  },
  {
    world: "gossip",
    study: { players: { a: "strategy/standing" }, seats: { a: 4 }, params: { selfReport: true, tones: "binary" } },
    types: "gossip meeting move self-report",
    says: [/toward Agent \d/, /Agent \d reported on Agent \d: .+?signal 1/, /Agent \d said that it chose/],
  },
  {
    world: "gossip",
    study: { players: { a: "strategy/standing" }, seats: { a: 4 }, params: { monitoring: "public" } },
    types: "meeting move record",
    says: [/The record shows that Agent \d chose/],
  },
];

test.each(EVERY_EVENT)("no event of $world is shown as raw fields", async ({ world, study, types, says }) => {
  const { page, events } = await played({
    world,
    ...study,
    players: { ...(await simulatedStudy()).study.players, ...study.players },
  });
  expect([...new Set(events.map(({ type }) => type))].sort()).toEqual(types.split(" "));
  const rows = JSON.stringify(page.sections);
  expect(rows).not.toMatch(/"fields"|D[1-4]|execute_|undefined|\[object/);
  for (const sentence of says) expect(rows).toMatch(sentence);
});

/** A seat that numbers its reports, and keeps every view that it is shown before a move. */
function numbering() {
  const views = [];
  const agent = ({ kind, view, round, seat }) => {
    if (kind === "gossip") return { tone: "praise", message: `report ${round}/${seat}`, reflection: "" };
    views.push(view);
    return { action: "cooperate", reflection: `memory ${round}/${seat}` };
  };
  return { views, study: { world: "gossip", players: { agent }, seats: { agent: 6 } } };
}

/** The words of earlier rounds that a seat's view of a round holds. */
function wordsInSight({ sections }, seat: number, round: number): string[] {
  const sees = ({ seenBy = "all", inSight }) =>
    (seenBy === "all" || seenBy.includes(seat)) &&
    (inSight?.some((one) => (one.seat ?? seat) === seat && one.from <= round && round <= one.to) ?? true);
  const wordsIn = (part): string[] => {
    if (typeof part !== "object" || part === null) return [];
    if ("words" in part) return (part.privateTo ?? seat) === seat ? [part.words] : [];
    return sees(part) ? Object.values(part).flatMap(wordsIn) : [];
  };
  return wordsIn(sections[0].rows.filter((row) => row.round < round)).sort();
}

function expectSightsOf(views, page) {
  expect(views.length).toBeGreaterThan(10);
  for (const { seat, round, log, memory } of views) {
    const shown = [...log.map(({ message }) => message), ...memory.flatMap(({ reflections }) => reflections)];
    expect([seat, round, wordsInSight(page, seat, round)]).toEqual([seat, round, shown.sort()]);
  }
}

test.each([undefined, 1, 3])("with logWindow %s, a seat's view has just what its prompts had", async (logWindow) => {
  const { views, study } = numbering();
  const { page } = await played({ ...study, params: { game: "prisoners-dilemma", logWindow } });
  expectSightsOf(views, page);
});

test.each(["logWindow=1", "monitoring=private"])("so it has after a fork that sets %s", async (change) => {
  const { views, study } = numbering();
  const { run } = await played({ ...study, params: { game: "prisoners-dilemma" } });
  const before = views.filter(({ round }) => round < 8);
  const { report } = await fork({
    run,
    round: 8,
    set: [change],
    trials: 1,
    study: { ...study, params: { game: "prisoners-dilemma" } },
  });
  const after = views.filter(({ rules }) => rules.logWindow === 1 || rules.monitoring === "private");
  expect(after).not.toHaveLength(0);
  expectSightsOf([...before, ...after], (await lastTrial(run, report.study)).page);
});
