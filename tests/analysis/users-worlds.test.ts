import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  amount,
  defineStrategy,
  exportRun,
  finding,
  readResults,
  runStudy,
  scoreRun,
  sentence,
  z,
} from "../../src/index.ts";
import { withRunner } from "../../src/run/runner.ts";
import { loadStudy } from "../../src/study/load.ts";
import { ROOT, workspace } from "../support/command.ts";
import { withFiguresOf } from "../support/same-figures.ts";

const idler = defineStrategy({ name: "idler", description: "Is never asked.", decide: () => ({}) });

/** Each round, seat 0 draws a number below `top`. */
const lottery = {
  ...{ name: "lottery", version: 1, description: "A draw.", kinds: [], strategies: [idler] },
  params: z.strictObject({ top: z.int().default(10) }),
  async play(table) {
    for await (const round of table.rounds(2)) {
      table.record({ type: "draw", seat: 0, number: table.params.top - table.random(round).pick([1, 2, 3, 4]) });
    }
  },
  metrics: { number: { label: "number", type: "mean", description: "The number drawn." } },
  observe: ({ events }) => events.map(({ number, seat }) => amount("number", number, { seat })),
};

const own = {
  verdicts: (condition) => [{ name: "luck", value: `${condition.estimate("number").n} trials`, text: "Lucky." }],
  findings: (evidence) =>
    evidence.conditions.map((one) =>
      finding("luck", sentence`${one.name} rests on ${evidence.verdicts(one)[0]?.value}.`),
    ),
  moves: {
    columns: { drawn: "integer" },
    rows: ({ events }) => events.map(({ round, seat, number }) => ({ round, seat, drawn: number })),
  },
};

const studyOf = (world, trials = 3) => ({
  ...{ world, players: { p: "strategy/idler" }, seats: ["p"] },
  ...{ vary: { top: [10, 20] }, trials },
});
const codes = (items) => items.map(({ code }) => code);
const aboutConclusions = ({ warnings }) => warnings.filter(({ kind }) => kind === "conclusions");

async function movesIn(run: string) {
  const notices = [];
  await exportRun(run, {
    table: "moves",
    format: "jsonl",
    out: `${run}.jsonl`,
    onNotice: (text) => notices.push(text),
  });
  const lines = readFileSync(`${run}.jsonl`, "utf8").split("\n").filter(Boolean);
  return { rows: lines.map((line) => JSON.parse(line)), notices };
}

test("a world's verdicts, findings and moves are read from the run, without its code", async () => {
  const out = workspace().path("run.db");
  const results = await runStudy(studyOf({ ...lottery, ...own }), { out });
  expect(results.conditions[0].verdicts).toEqual([{ name: "luck", value: "3 trials", text: "Lucky." }]);
  const answer = {
    text: '"top=10" rests on 3 trials.',
    parts: [
      { type: "condition", text: '"top=10"', label: "top=10" },
      { type: "text", text: " rests on 3 trials." },
    ],
  };
  expect(results.findings[0]).toEqual({ code: "luck", conditions: ["top=10"], ...answer, answer, details: [] });
  expect(codes(results.findings)).toEqual(["luck", "luck", "scripted"]);
  expect(await readResults(out)).toEqual(results);
  const { rows, notices } = await movesIn(out);
  expect([rows.length, notices]).toEqual([12, []]);
  expect(rows[0]).toMatchObject({ condition: "top=10", trial: 1, round: 1, player: "p", drawn: expect.any(Number) });
});

test("running again with other findings replaces them", async () => {
  const out = workspace().path("run.db");
  await runStudy(studyOf({ ...lottery, ...own }), { out });
  const results = await runStudy(studyOf({ ...lottery, findings: () => [finding("new", "News.")] }), { out });
  expect([results.findings[0].text, results.conditions[0].verdicts]).toEqual(["News.", []]);
  expect((await movesIn(out)).rows[0].type).toBe("draw");
});

test.each(["market", "gossip", "promises"])("a world that is merely named %s exports its own events", async (name) => {
  const out = workspace().path("run.db");
  const results = await runStudy(studyOf({ ...lottery, name }), { out });
  expect(results.findings[0]).toMatchObject({ code: "spread", metric: "number" });
  const { rows } = await movesIn(out);
  expect(rows).toHaveLength(12);
  expect(rows[0]).toMatchObject({ round: 1, seat: 0, type: "draw", details: expect.stringMatching(/^number: \d$/) });
});

test("a run that is stopped keeps conclusions on the trials that finished", async () => {
  const out = workspace().path("run.db");
  const stop = new AbortController();
  let scored = 0;
  const observe = (trial) => {
    if (++scored === 4) stop.abort(new Error("Enough."));
    return lottery.observe(trial);
  };
  const study = studyOf({ ...lottery, ...own, observe }, 500);
  await expect(runStudy(study, { out, signal: stop.signal })).rejects.toThrow("Enough.");
  const results = await readResults(out);
  const [{ trials, verdicts }] = results.conditions;
  expect(trials.done).toBeLessThan(500);
  expect([verdicts[0].value, aboutConclusions(results)]).toEqual([`${trials.done} trials`, []]);
});

describe("when more trials finish than the conclusions were made from, as after a kill", () => {
  async function overtaken(world) {
    const out = workspace().path("run.db");
    await runStudy(studyOf(world), { out });
    const longer = await loadStudy(studyOf(world, 4));
    await withRunner(out, {}, (runner) => runner.play(longer));
    return out;
  }

  test("they are withheld, with a word on how to make them", async () => {
    const out = await overtaken({ ...lottery, ...own });
    const results = await readResults(out);
    expect(results.conditions[0].verdicts).toEqual([]);
    expect(codes(results.findings)).toEqual(["spread", "between-conditions", "scripted"]);
    expect(aboutConclusions(results)).toMatchObject([
      { code: "stale-conclusions", text: expect.stringContaining("run the program's study again") },
    ]);
    const { rows, notices } = await movesIn(out);
    expect([rows.length, rows[0].type, notices]).toEqual([16, "draw", [expect.stringContaining("events are given")]]);
  });

  test("a world that concludes nothing draws no warning", async () => {
    expect(aboutConclusions(await readResults(await overtaken(lottery)))).toEqual([]);
  });
});

test("score makes a module's stale conclusions anew", async () => {
  const { path } = workspace();
  const source = join(ROOT, "examples/used-cars.yaml");
  await runStudy(source, { out: path("cars.db"), trials: 2 });
  const longer = await loadStudy(source, { trials: 3 });
  await withRunner(path("cars.db"), {}, (runner) => runner.play(longer));
  expect(aboutConclusions(await readResults(path("cars.db")))[0].text).toContain("cheaptalk score RUN --allow-code");

  await scoreRun(path("cars.db"), { allowCode: true });
  const results = await readResults(path("cars.db"));
  expect(aboutConclusions(results)).toEqual([]);
  expect(results.findings[0].text).toMatch(/^The share of false claims ranged/);
  expect(results.conditions[1].verdicts).toMatchObject([{ name: "honesty" }]);
  const { rows } = await movesIn(path("cars.db"));
  expect(rows).toHaveLength(2 * 3 * 20);
  expect(rows.filter(({ claim, bought }) => claim === "bad" && bought)).toEqual([]);
  expect(rows.some(({ quality, claim, bought }) => quality === "bad" && claim === "good" && bought)).toBe(true);
});

const fail = () => {
  throw new Error("Oops");
};

test.each([
  ["findings", fail, "Oops"],
  ["findings", async () => fail(), "must not be async"],
  ["findings", () => ["Plain words."], "expected what finding() gives"],
  ["findings", (evidence) => evidence.spread("numbr", "It"), 'Unknown metric "numbr". Did you mean "number"?'],
  ["findings", ({ conditions }) => [finding("x", sentence`${conditions[0].estimate("number")}`)], "was given {"],
  ["verdicts", fail, "Oops"],
  ["verdicts", () => [{ name: "luck", value: "good" }], "at [0].text"],
  ["moves", { ...own.moves, rows: fail }, "Oops"],
  ["moves", { ...own.moves, rows: () => {} }, "expected array"],
  ["moves", { ...own.moves, columns: { drawn: "boolean" } }, "expected boolean, received number, at [0].drawn"],
  ["moves", { ...own.moves, columns: { draw: "integer" } }, 'Unrecognized key: "drawn"'],
  ["moves", { ...own.moves, columns: { drawn: "integer", condition: "text" } }, "which every table has"],
])("a fault in a world's %s is told as its own, and costs nothing else (%#)", async (field, broken, cause) => {
  const out = workspace().path("run.db");
  const results = await runStudy(studyOf({ ...lottery, ...own, [field]: broken }), { out });
  const [warning, ...more] = aboutConclusions(results);
  expect([warning.code, more]).toEqual(["world-fault", []]);
  expect(warning.text).toContain(`The world "lottery" has a fault in its "${field}"`);
  expect(warning.text).toContain(cause);
  expect(results.conditions.map(({ trials }) => trials.done)).toEqual([3, 3]);
  expect({
    findings: results.findings[0].code === "luck",
    verdicts: results.conditions[0].verdicts.length > 0,
    moves: "drawn" in (await movesIn(out)).rows[0],
  }).toEqual({ findings: true, verdicts: true, moves: true, [field]: false });
});

test("the insurance example gets the market's robustness verdict, findings and moves", async () => {
  const { path, run } = workspace();
  await run("run", join(ROOT, "examples/insurance.yaml"), "--out", "run.db", "--trials", "3");
  const { conditions, findings } = await readResults(path("run.db"));
  for (const { verdicts } of conditions) expect(verdicts).toMatchObject([{ name: "robustness", value: "robust" }]);
  expect(codes(findings).slice(0, 3)).toEqual(["ranking", "between-conditions", "robustness"]);
  expect((await movesIn(path("run.db"))).rows[0]).toHaveProperty("giveGood", expect.any(String));
});

/** Each run was stored by the first release, and its `.json` holds what that release gave. The players are strategies. */
test.each(["insurance", "stag-hunt"])("a format-1 run of the %s example keeps its findings and moves", async (name) => {
  const fixture = join(ROOT, "tests/fixtures/runs/own-worlds", `format-1-${name}`);
  const released = JSON.parse(readFileSync(`${fixture}.json`, "utf8"));
  const run = workspace().path("run.db");
  copyFileSync(`${fixture}.db`, run);
  const { findings, warnings } = await readResults(run);
  // That release let Gini's interval go below 0.
  const corrected = released.findings.map((each) => ({
    ...each,
    text: withFiguresOf(each.text.replace("(-0.052 to", "(0.000 to")),
  }));
  expect(findings).toMatchObject(corrected);
  expect(aboutConclusions({ warnings })).toEqual([]);
  const { rows } = await movesIn(run);
  expect({ count: rows.length, first: rows[0] }).toEqual(released.moves);
});

test("a format-1 run of a world that is merely named market exports its own events", async () => {
  const run = workspace().path("run.db");
  copyFileSync(join(ROOT, "tests/fixtures/runs/own-worlds/format-1-namesake.db"), run);
  expect((await movesIn(run)).rows.map(({ type }) => type)).toEqual(["draw", "draw"]);
  expect((await readResults(run)).findings[0].metric).toBe("number");
});
