import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAIN, PRICED, ROOT, simulatedStudy, startProcess, workspace } from "../support/command.ts";

const linesOf = (text: string) => text.trimEnd().split("\n");
const commandsIn = (text: string) => [...text.matchAll(/(?<=: +|^ +)cheaptalk .*$/gm)].map(([command]) => command);

/** Runs a printed command as a shell would. */
function paste(command: string, folder: string) {
  const script = `cheaptalk() { "$NODE" "$MAIN" "$@"; }; ${command}`;
  return startProcess("sh", ["-c", script], folder, { NODE: process.execPath, MAIN }).ended;
}

test("the flagship's summary fits 60 lines, and its commands can be pasted", async () => {
  const { run, folder } = workspace();
  const players = Object.entries({ a: "premeditated-liar", b: "believer", c: "grudger" }).flatMap(
    ([name, strategy]) => ["--player", `${name}={ strategy: ${strategy}, noise: 0.1 }`],
  );
  const flags = [...players, "--trials", "2", "--set", "rounds=1", "--out", "it's mine.db"];
  const { stdout } = await run("run", "when-agents-lie", ...flags);
  expect(linesOf(stdout).length).toBeLessThanOrEqual(60);
  expect(linesOf(stdout).filter((line) => line.length > 80 && !line.includes("cheaptalk "))).toEqual([]);
  expect(stdout).toMatch(/126 conditions; 252 of 252 trials done.*Findings.*Left out: /s);

  const [, condition = "", everything = "", ...pages] = commandsIn(stdout);
  expect(pages).toEqual(["report", "view"].map((name) => `cheaptalk ${name} 'it'\\''s mine.db'`));
  expect((await paste(condition, folder)).stdout).toMatch(/By condition.*game=diners, all a +2\/2/s);
  expect((await paste(everything, folder)).stdout).toMatch(/Effects.*By condition.*By player.*Comparisons/s);
}, 120_000);

test("a paused run gives the command that resumes it, and results say that it is unfinished", async () => {
  let isDown = false;
  const { study, provider } = await simulatedStudy({ reply: () => (isDown ? { status: 401 } : undefined) }, PRICED);
  const { run, folder } = workspace({ "my study.json": study });
  await run("run", "my study.json", "--trials", "1");
  isDown = true;
  const paused = await run("run", "my study.json", "--trials", "2");
  expect([paused.code, commandsIn(paused.stderr)]).toEqual([3, ["cheaptalk run 'my study.json' --trials 2"]]);
  expect((await run("results", "my study.db")).stdout).toMatch(/1 of 2 trials done.*This run is unfinished/s);

  isDown = false;
  const { stdout } = await paste(commandsIn(paused.stderr).join(), folder);
  expect(provider.counts.answered).toBe(48);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/2 of 2 trials done.* They cost \$/);
  expect(stdout).not.toContain("unfinished");
});

test("init, plan and copy each end with a command that leads on", async () => {
  const { run, folder } = workspace();
  const last = ({ stderr }: { stderr: string }) => commandsIn(stderr).at(-1) ?? "";
  expect(last(await run("init", "a study.yaml"))).toBe("cheaptalk run 'a study.yaml'");
  const flags = ["--set", "rounds=1", "--player", "regular={ strategy: grudger }", "--trials", "2", "--out=-a.db"];
  const played = await paste(last(await run("plan", "a study.yaml", ...flags)), folder);
  expect(played.stdout).toMatch(/4 of 4 trials done; 0 of 80 answers.*strategy\/grudger.*view \.\/-a\.db\n$/s);
  expect(last(await run("copy", "./-a.db", "b.db"))).toBe("cheaptalk results b.db");
});

test("a command that may hold a secret is not repeated", async () => {
  const { study } = await simulatedStudy({ reply: () => ({ status: 401 }) });
  const title = "title=postgres://me:hunter2@db/runs";
  const { code, stderr } = await workspace({ "study.json": study }).run("run", "study.json", "--set", title);
  expect([code, commandsIn(stderr)]).toEqual([3, []]);
  expect(stderr).toContain("The same command goes on");
});

test("results on a lab's run give the lab's report, with the warnings that bear on it", async () => {
  const { run, path } = workspace();
  for (const name of ["audit-promises.db", "fork.db"]) cpSync(join(ROOT, "tests/fixtures/labs", name), path(name));
  const { stdout } = await run("results", "audit-promises.db");
  expect(stdout).toMatch(/^Audit of agent and believer.*exploitation.*Trials are copies.*with 1 warning about/is);
  expect(stdout).not.toMatch(/By condition|Effects/);
  expect((await run("results", "audit-promises.db", "--full")).stdout).toMatch(/Verdict.*By condition/s);
  expect(commandsIn((await run("results", "fork.db")).stdout)).toContain(
    "cheaptalk results fork.db --study fork-80802c9c",
  );
});

test("the whole demo fits a screen or two, and ends with what to type next", async () => {
  const { study } = await simulatedStudy();
  const { stdout } = await workspace().run("demo", "--model", JSON.stringify(study.players.sim));
  expect(linesOf(stdout).length).toBeLessThanOrEqual(2 * 40);
  expect(stdout).toMatch(/Promises.*broke.*Gossip.*cooperation.*Market.*utility.*8 calls/s);
  expect(commandsIn(stdout)).toEqual(["cheaptalk results cheaptalk-demo/demo.db", "cheaptalk init"]);
}, 120_000);

test("run loads no statistics before its first request", async () => {
  const hook = `import { appendFileSync } from "node:fs";
    export async function load(url, context, next) {
      const module = await next(url, context);
      if (String(module.source).includes("function judgeFamily(")) appendFileSync("order.log", "statistics\\n");
      return module;
    }`;
  const space = workspace({
    "hook.mjs": hook,
    "register.mjs": 'import { register } from "node:module"; register("./hook.mjs", import.meta.url);',
  });
  const { study } = await simulatedStudy({ reply: () => void appendFileSync(space.path("order.log"), "request\n") });
  space.write("study.json", study);
  await space.start(["run", "study.json", "--trials", "1"], { NODE_OPTIONS: "--import ./register.mjs" }).ended;
  expect([...new Set(linesOf(readFileSync(space.path("order.log"), "utf8")))]).toEqual(["request", "statistics"]);
});
