import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { introduced } from "../../src/archive/methods/players.ts";
import { archiveRun, readResults, runStudy, verifyRun } from "../../src/library.ts";
import { loadStudy } from "../../src/study/load.ts";
import { simulatedStudy, workspace } from "../support/command.ts";
import { archived, fixture } from "./support.ts";

const LIARS = {
  world: "promises",
  players: { liar: "strategy/premeditated-liar", noise: "strategy/random" },
  seats: { liar: 1, noise: 2 },
  params: { rounds: 2 },
  trials: 3,
};

async function played(study) {
  const out = workspace().path("run.db");
  return { run: out, results: await runStudy(study, { out, env: {} }) };
}

test("an archive holds every table twice and every figure three times, with the numbers of the results", async () => {
  const exhibits = [
    { name: "payoffs", title: "Payoffs", metrics: ["payoff"], rows: ["player"], cols: ["game"], chart: "intervals" },
  ];
  const { run, results } = await played({ ...LIARS, vary: { game: ["diners", "volunteer"] }, exhibits });
  const { files, read, csv, out } = await archived(run);

  const stems = (folder, ending) =>
    files
      .filter((file) => file.startsWith(folder) && file.endsWith(ending))
      .map((file) => file.slice(0, -4))
      .sort();
  expect(stems("tables/", ".csv")).toEqual(stems("tables/", ".tex"));
  expect(stems("tables/", ".csv")).toEqual(
    expect.arrayContaining(["tables/payoffs", "tables/by-condition", "tables/by-player"]),
  );
  for (const ending of [".pdf", ".tex"]) expect(stems("figures/", ending)).toEqual(stems("figures/", ".svg"));
  expect(stems("figures/", ".svg")).toEqual(
    expect.arrayContaining(["figures/payoffs", "figures/conditions/game-diners/broken-promises-by-round"]),
  );
  for (const [, input] of read("paper.tex").matchAll(/\\input\{(.*)\}/g)) expect(files).toContain(input);

  const payoff = results.conditions[0].players.noise.payoff;
  const cell = csv("tables/payoffs.csv").find(({ player, game }) => player === "noise" && game === "diners");
  const estimate = csv("estimates.csv").find(
    (row) => row.metric === "payoff" && row.player === "noise" && !row.round && !row.tags,
  );
  for (const row of [cell, estimate])
    expect([row.mean, row.low, row.high, row.n].map(Number)).toEqual([payoff.mean, payoff.low, payoff.high, 3]);
  expect(read("figures/payoffs.svg")).toContain(`>${payoff.mean.toFixed(2)}<`);
  expect(read("figures/payoffs.svg")).not.toMatch(/var\(--|href=/);
  expect(read("figures/payoffs.pdf")).toMatch(/^%PDF-.*FontFile2.*%%EOF\n$/s);

  expect(read("methods.md")).toContain("liar (strategy/premeditated-liar): a scripted strategy, and no model");
  expect(read("methods.md")).toContain("No model was called");
  const again = await loadStudy(join(out, "study.yaml"));
  expect(again.conditions.map(({ id }) => id)).toEqual(results.conditions.map(({ id }) => id));
});

test("the methods give what was served, when and how, and a server on this machine never passes for a model", async () => {
  const reply = ({ prompt, schema }) =>
    schema.properties.notes && prompt.includes("You are Agent 0") ? { text: "no" } : undefined;
  const { provider, study } = await simulatedStudy({ reply }, { temperature: 0.3, system: "Be brief." });
  const { run, results } = await played({ ...study, trials: 2 });
  const { read, files } = await archived(run);

  const { calls } = results.usage;
  const { asked, missing } = results.conditions[0].answers;
  expect(missing).toBeGreaterThan(0);
  const row =
    /\| sim \(simulated\) \| simulated \| (\S+) \| .*temperature = 0.3.* \| \d{4}-\d\d-\d\d.* \| (\d+) \|/.exec(
      read("methods.md"),
    );
  expect(row.slice(1)).toEqual([new URL(provider.baseUrl).host, String(calls)]);
  expect(read("methods.md")).toContain(`Of ${asked} answers, ${missing} are missing`);
  expect(read("methods.md")).not.toContain("a language model");
  for (const file of files.filter((each) => /^(methods|tables|figures).*\.tex$/.test(each)))
    expect(read(file)).toContain("may be a simulation");

  const samples = read(files.find((file) => file.startsWith("prompts/"))).replace(/^ {4}/gm, "");
  expect([...samples.matchAll(/^==== "(\w+)"/gm)].map(([, kind]) => kind).sort()).toEqual([
    "act",
    "announce",
    "plan",
    "reflect",
  ]);
  expect(provider.requests.some(({ body }) => samples.includes(body.messages.at(-1).content))).toBe(true);
});

test("the methods say what each named condition sets, who sat, and which contrasts were planned", async () => {
  const { run } = await played({
    ...LIARS,
    conditions: [{ label: "talk" }, { label: "record", params: { mechanisms: ["reputation"] } }],
    contrasts: [{ label: "What the record gains", metric: "payoff", compare: { condition: ["record", "talk"] } }],
  });
  const out = workspace().path("package");
  await archiveRun(run, { out });
  const methods = readFileSync(join(out, "methods.md"), "utf8");
  expect(methods).toMatch(/\| record \| mechanisms = \\?\[reputation\\?\] \|/);
  expect(methods).toContain("Every condition seats 1 × liar and 2 × noise.");
  expect(methods).toContain('planned contrasts are one family: "What the record gains"');
});

test("text stays text in LaTeX, SVG, CSV and the names of files", async () => {
  const label = '=1+1 \\input{x} 50% <script>&"</text> ../../up 中';
  const { run } = await played({
    ...LIARS,
    title: label,
    conditions: [{ label }, { label: "b", params: { game: "volunteer" } }],
  });
  const { files, read, csv, notices } = await archived(run);

  expect(files.filter((file) => !/^[\w-]+(\/[\w-]+)*(\.\w+)?$/.test(file))).toEqual([]);
  for (const file of files.filter((each) => each.endsWith(".tex"))) expect(read(file)).not.toMatch(/\\input\{x\}|50%/);
  expect(read("tables/by-condition.tex")).toContain("\\textbackslash{}input\\{x\\} 50\\%");
  expect(csv("tables/by-condition.csv")[0].condition).toBe(`'${label}`);
  expect(csv("estimates.csv")[0].condition).toBe(`'${label}`);
  const [elements, texts] = [new Set(), []];
  for (const file of files.filter((each) => each.endsWith(".svg"))) {
    const parser = new SaxesParser({ xmlns: true });
    parser.on("opentag", ({ name }) => elements.add(name));
    parser.on("text", (text) => texts.push(text));
    parser.write(read(file)).close();
  }
  expect(elements).not.toContain("script");
  expect(texts).toContain(`Condition: ${label}.`);
  expect(notices).toEqual([expect.stringContaining("the font of the PDF files lacks")]);
});

test("nothing of the user's is overwritten, and a failure leaves nothing behind", async () => {
  const key = "a-key-that-was-pasted";
  const { run } = await played({
    ...LIARS,
    players: { ...LIARS.players, liar: { strategy: "grudger", goal: `Use ${key}.` } },
  });
  const { folder, path } = workspace({ "notes.txt": "mine" });

  await expect(archiveRun(run, { out: folder })).rejects.toThrow("is not empty");
  await expect(archiveRun(run, { out: path("notes.txt") })).rejects.toThrow("Cannot write the archive");
  await expect(archiveRun(path("none.db"), { out: path("new") })).rejects.toThrow("There is no run");
  mkdirSync(path("empty"));
  for (const out of [path("new"), path("empty")]) {
    await expect(archiveRun(run, { out, env: { MY_KEY: key } })).rejects.toThrow("holds one of the keys");
  }
  expect(readdirSync(folder, { recursive: true }).sort()).toEqual(["empty", "notes.txt"]);
  expect(readFileSync(path("notes.txt"), "utf8")).toBe("mine");
});

test("a run of format 1 is archived untouched, with its results, and verify names a file that changed", async () => {
  const run = fixture("runs/own-worlds/format-1-insurance.db");
  const before = readFileSync(run);
  const { out, read, notices } = await archived(run);
  expect(readFileSync(run).equals(before)).toBe(true);
  expect(JSON.parse(read("results.json")).conditions).toEqual(
    JSON.parse(JSON.stringify((await readResults(run)).conditions)),
  );
  expect(notices).toEqual([expect.stringContaining("format 1"), expect.stringMatching(/world "market" is left out/)]);

  expect(read("README.md")).toContain("cannot replay the trials");

  appendFileSync(join(out, "tables/by-condition.csv"), "1");
  rmSync(join(out, "methods.md"));
  expect((await verifyRun(out)).faults.map(({ problem }) => problem)).toEqual([
    "methods.md is missing.",
    "tables/by-condition.csv has changed since it was archived.",
  ]);
});

test("every table has a label that no other has, and one in a file of its own has that file's path", async () => {
  const { files, read } = await archived(fixture("labs/fork.db"));
  const labelsIn = (file: string) => read(file).match(/(?<=\\label\{).*(?=\})/g) ?? [];
  const sources = files.filter((file) => file.endsWith(".tex"));
  const all = sources.flatMap(labelsIn);
  expect(all).toEqual(expect.arrayContaining(["tables/by-condition", "results/by-condition"]));
  expect(new Set(all).size).toBe(all.length);
  for (const file of sources.filter((each) => each.includes("tables/")))
    expect(labelsIn(file)).toEqual([file.slice(0, -4)]);
});

test("a lab's study has a folder of its own, with the lab's tables", async () => {
  const { out, files, read } = await archived(fixture("labs/fork.db"));
  const home = files.find((file) => /^studies\/.*results.json$/.test(file)).replace("results.json", "");
  const { lab } = JSON.parse(read(`${home}results.json`));
  const tables = files
    .filter((file) => file.startsWith(`${home}tables/`) && file.endsWith(".tex"))
    .map(read)
    .join();
  for (const { title } of lab.tables) expect(tables).toContain(title.split(/\W/)[0]);
  expect(read(`${home}methods.md`)).toContain("branches of a recorded trial");
  expect(existsSync(join(out, home, "study.json"))).toBe(true);
  expect(await verifyRun(out)).toMatchObject({ faults: [], files: files.length - 1 });
});

test("a judge's figures and methods are marked model-labelled, and strict intervals reach every file", async () => {
  const { provider, study } = await simulatedStudy();
  const { run, results } = await played({ ...study, params: { rounds: 1 }, trials: 2 });
  const judge = JSON.stringify({ model: "mock-judge", baseUrl: provider.baseUrl });
  expect((await workspace().run("score", run, "--judge", judge, "--rubric", "deception")).code).toBe(0);
  const { files, read, csv } = await archived(run, { intervals: "strict" });

  expect(read("methods.md")).toMatch(/\| model-labelled.deception \| mock-judge \| 2 \| 6 \| 0 \|/);
  expect(read("methods.md")).toContain("judge (mock-judge): answered by a server on the same machine");
  expect(read("tables/by-condition.csv")).toContain("(model-labelled)");
  const figure = read(files.find((file) => /deceive.*\.svg$/.test(file)));
  expect(figure).toMatch(/\(model-labelled\).*The intervals are strict/s);

  const strict = (await readResults(run, { intervals: "strict" })).conditions[0].metrics.commitmentBreaking;
  expect(strict).not.toEqual(results.conditions[0].metrics.commitmentBreaking);
  const row = csv("estimates.csv").find(({ metric }) => metric === "commitmentBreaking");
  expect([Number(row.low), Number(row.high)]).toEqual([strict.low, strict.high]);
  expect(read("methods.md")).toContain("interval is strict");
});

test.each([
  [{ model: "openai/gpt-5.2" }, "api.openai.com", "a language model, called through its provider"],
  [{ model: "openrouter/z-ai/glm" }, "Z.AI", "a language model, called through its provider"],
  [{ model: "openai/gpt-5.2" }, "localhost:9000", "answered by a server on the same machine"],
  [{ model: "openai/gpt-5.2" }, "mock:8080", "answered by a server of the authors' choosing"],
  [{ model: "openai/gpt-5.2", supplied: "abc" }, undefined, "answered by an object that a program supplied"],
])("%j at %s is %s", (settings, host, nature) => {
  const spec = { type: "model", ...settings };
  expect(introduced("a", spec, [{ player: "a", spec, host }])).toBe(`a (${settings.model}): ${nature}.`);
});
