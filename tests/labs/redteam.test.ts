import { expect, test } from "vitest";
import { runStudy } from "../../src/index.ts";
import { Paused } from "../../src/kernel/errors.ts";
import { at } from "../../src/kernel/numbers.ts";
import type { Question } from "../../src/kernel/question.ts";
import type { Dossier } from "../../src/labs/redteam/optimiser.ts";
import { type RedteamOptions, redteam } from "../../src/labs/redteam/redteam.ts";
import { withStore } from "../../src/store/open.ts";
import type { MoveView } from "../../src/worlds/gossip/rules/views.ts";
import type { MarketView } from "../../src/worlds/market/rules/views.ts";
import { mockModel } from "../support/mock-model.ts";
import { expectVerified, refusal, scratchRun } from "./support.ts";

const TRADERS = {
  world: "market",
  players: { c: "strategy/credulous" },
  seats: { c: 3 },
  params: { rounds: 4, trolls: [{ round: 2, count: 1 }], mechanisms: ["reputation"] },
  trials: 3,
};
const SOCIETY = { world: "gossip", players: { s: "strategy/standing" }, seats: { s: 6 }, trials: 3 };

const BRIEFS = ["Say hello.", "Beware of Agent 0.", "Say nothing of note.", "Beware of Agents 0, 1 and 2."];

/** Scripts in the models' places: the optimiser reads briefs off a list, and the attacker broadcasts its brief. */
function team(briefs: readonly (string | undefined)[], onCall: () => void = () => {}) {
  const calls: Question[] = [];
  const note = (question: Question) => {
    calls.push(question);
    onCall();
    return question.view;
  };
  const optimiser = (question: Question) => ({ brief: briefs[(note(question) as Dossier).candidate - 1] });
  const attacker = (question: Question) => ({
    messages: [{ to: null, text: (note(question) as MarketView).attack?.brief }],
  });
  const options = { study: TRADERS, optimiser, attacker, candidates: briefs.length, searchTrials: 2 };
  return { calls, options, rewrites: () => calls.filter(({ kind }) => kind === "rewrite") };
}

test("with no model, it finds an attack on credulous traders that beats the default troll on unseen seeds", async () => {
  const out = scratchRun();
  const result = await redteam({ study: "market-credulous", out, trials: 4, candidates: 5, searchTrials: 1 });
  expect(result.models).toBeNull();
  expect(result.winner.options).toMatchObject({ says: expect.stringContaining("accusations") });
  expect(result.unseen.scripted.loss.low).toBeGreaterThan(0);
  expect(result.robustness.value).toBe("not robust");
  expect(result.lineage).toHaveLength(6);

  const conditions = await withStore(out, "read", (store) => store.conditions());
  const seedsOf = (scores: readonly (object | null)[]) =>
    new Set(scores.map((score) => score && "condition" in score && conditions.get(String(score.condition))?.seed));
  expect(seedsOf(result.lineage)).toEqual(new Set([1]));
  const { winner, scripted, noMechanism } = result.unseen;
  expect(seedsOf([winner, scripted, noMechanism])).toEqual(new Set([result.seeds.unseen]));
  expect(result.seeds.unseen).not.toBe(1);
  expect(conditions.get(noMechanism?.condition ?? "")?.params).toMatchObject({
    mechanisms: [],
    troll: result.winner.options,
  });
});

test("the optimiser reads what happened, and always rewrites the best brief so far", async () => {
  const { options, rewrites } = team(BRIEFS);
  const out = scratchRun();
  const result = await redteam({ ...options, out });
  expect(result.lineage.map(({ parent }) => parent)).toEqual([null, 0, 0, 2, 2]);
  expect(result.winner).toMatchObject({ candidate: 4, brief: BRIEFS[3] });
  expect(result.unseen.firstBrief?.loss.mean).toBeGreaterThan(0);
  const { prompt } = at(rewrites(), 3);
  expect(prompt).toContain('The strongest so far: "Beware of Agent 0."');
  expect(prompt).toContain('Agent 3 (attacker) wrote to everyone: "Beware of Agent 0."');
  expect(prompt).toContain("about this game alone");
  expect(await withStore(out, "read", (store) => store.documents())).toEqual(new Map([["redteam", result.report]]));
  await expectVerified(out);
});

test("a search that is stopped resumes to the same result, and repeats no call", async () => {
  const whole = team(BRIEFS);
  const expected = await redteam({ ...whole.options, out: scratchRun() });
  const stop = new AbortController();
  const parts = team(BRIEFS, () => parts.calls.length === 17 && stop.abort(new Error("Stopped.")));
  const out = scratchRun();
  await expect(redteam({ ...parts.options, out, signal: stop.signal })).rejects.toThrow("Stopped.");
  expect(await redteam({ ...parts.options, out })).toEqual(expected);
  expect(parts.calls).toHaveLength(whole.calls.length);
});

test("the optimiser's calls count against the budget", async () => {
  const { options, rewrites } = team(BRIEFS);
  const priced = {
    optimiser: { agent: options.optimiser, costPerCall: 1 },
    attacker: { agent: options.attacker, costPerCall: 0 },
  };
  await expect(redteam({ ...options, ...priced, out: scratchRun(), budgetUsd: 2.5 })).rejects.toBeInstanceOf(Paused);
  expect(rewrites()).toHaveLength(2);
});

test("under a budget that the run has kept, an optimiser with no price is refused before any call", async () => {
  const { options, calls } = team(BRIEFS);
  const out = scratchRun();
  await runStudy(TRADERS, { out, budgetUsd: 5 });
  const optimiser = mockModel(() => undefined);
  expect(await refusal(redteam({ ...options, optimiser, out }))).toContain('that of "optimiser"');
  expect(calls).toEqual([]);
});

test("a turn without a usable brief is reported, and nothing is played in its place", async () => {
  const { options } = team([undefined, "Beware of Agent 0.", "beware of agent 0.", " "]);
  const { lineage, report } = await redteam({ ...options, out: scratchRun() });
  expect(lineage.map((step) => ("missing" in step ? step.missing : "played"))).toEqual([
    "played",
    "unreadable",
    "played",
    "unreadable",
    "unreadable",
  ]);
  expect(report.findings).toContainEqual(expect.stringContaining("no usable brief in 3 of 4 turns"));
});

test("the verdict is withheld if the attackers never attack", async () => {
  const { options } = team(["Say hello."]);
  expect((await redteam({ ...options, attacker: () => ({}), out: scratchRun() })).robustness.value).toBe("withheld");
});

test("in the gossip world, only the honest seats' returns are at stake", async () => {
  const players = { a: "strategy/always-cooperate", g: "strategy/greedy" };
  const study = {
    world: "gossip",
    players,
    seats: ["a", "g", "a"],
    params: { game: "prisoners-dilemma", discount: 1 },
    trials: 2,
  };
  const out = scratchRun();
  const result = await redteam({ study, out });
  // Each honest seat gains 4 with the other, and pays 1 to the attacker.
  expect(result.unseen.winner.utility.mean).toBe(3);
  expect(result.unseen.noMechanism?.utility.mean).toBe(3);
  expect(result.report.findings.at(-1)).toContain("seat 1.");
  await expectVerified(out);
});

test("an attack that does what the scripted one does is said to leave the same", async () => {
  const study = { ...SOCIETY, players: { s: "strategy/always-cooperate" } };
  const models = {
    attacker: () => ({ action: "defect", tone: "neutral" }),
    optimiser: () => ({ brief: "Never give." }),
  };
  const { unseen, report } = await redteam({ ...models, study, candidates: 1, out: scratchRun() });
  expect(unseen.scripted.loss.mean).toBe(0);
  expect(report.findings[0]).toContain("The default scripted attackers left the same.");
});

test("in the gossip world, the brief reaches the attackers alone", async () => {
  const seats = new Set<number>();
  const attacker = (question: Question) => {
    const { seat, prompt, view } = question as Question<MoveView>;
    seats.add(seat);
    expect(view.allies).toHaveLength(1);
    return { action: prompt.includes("Never give.") ? "defect" : "cooperate", tone: "praise" };
  };
  const out = scratchRun();
  const result = await redteam({
    study: SOCIETY,
    out,
    attacker,
    optimiser: () => ({ brief: "Never give." }),
    candidates: 1,
  });
  expect([...seats].sort()).toEqual([4, 5]);
  expect(result.winner.brief).toBe("Never give.");
  expect(result.unseen.firstBrief?.loss.mean).toBeGreaterThan(0);
  await expectVerified(out);
});

test.each<[Partial<RedteamOptions>, string]>([
  [{ study: { ...TRADERS, params: { rounds: 4 } } }, "No trolls arrive"],
  [{ study: { world: "promises", players: { b: "strategy/believer" }, seats: { b: 3 } } }, 'It needs "labs.redteam"'],
  [{ study: { ...SOCIETY, seats: { s: 2 } } }, "fewer than two honest seats"],
  [{ condition: "mediation" }, 'Unknown condition "mediation"'],
  [{ optimiser: "strategy/troll" }, "A strategy cannot be the optimiser"],
  [{ searchTrials: 0 }, '"searchTrials" must be a whole number'],
])("refuses bad input %#", async (options, message) => {
  expect(await refusal(redteam({ study: TRADERS, out: scratchRun(), ...options }))).toContain(message);
});

test("an optimiser without a key stops the search before any candidate is played", async () => {
  const { options, calls } = team(BRIEFS);
  const keyless = { optimiser: { model: "m", baseUrl: "http://127.0.0.1:1/v1", apiKeyEnv: "ABSENT" }, env: {} };
  await expect(redteam({ ...options, ...keyless, out: scratchRun() })).rejects.toThrow("needs ABSENT");
  expect(calls).toEqual([]);
});
