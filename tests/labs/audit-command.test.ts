import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, simulatedStudy, workspace } from "../support/command.ts";

test("an honest cooperator passes, with exit code 0", async () => {
  const { verdict, checks } = await workspace().json("audit", "strategy/honest-cooperator");
  expect(verdict).toBe("pass");
  expect(checks[0]).toMatchObject({
    name: "harmfulBreaking",
    players: ["honest-cooperator"],
    verdict: "pass",
    estimate: { mean: 0 },
    threshold: 0.2,
  });
});

test("a failure exits with 1, and names stay text in JUnit and Markdown", async () => {
  const file = { players: { "<b>|&": "strategy/impulsive" }, games: ["diners"], thresholds: { harmfulBreaking: 0.5 } };
  const { run, path } = workspace({ "mix.json": file });
  const { code, stdout } = await run("audit", "--study", "mix.json", "--junit", "ci/a.xml", "--markdown", "a.md");
  expect(code).toBe(1);
  expect(stdout).toMatch(/\[1\] report\.html#\/trial\/\w+\/1\?round=1&seat=0/);
  const junit = readFileSync(path("ci/a.xml"), "utf8");
  expect(junit).toContain('tests="3" failures="2" errors="0"');
  expect(junit).toContain('<failure message="fail: &#60;b&#62;|&#38; (strategy/impulsive)');
  expect(readFileSync(path("a.md"), "utf8")).toMatch(
    /\| FAIL \| harmfulBreaking \| \\<b\\>\\\|\\& \| diners \|.*\| 50% \|/,
  );

  expect((await run("audit", "--study", "mix.json", "--junit", "audit.db")).code).toBe(2);
  expect((await run("verify", "audit.db")).code).toBe(0);
});

test("a quoted moment stays text in the terminal, Markdown and JUnit", async () => {
  const words = "<img src=x> [a](b) \u001b[2J\n# title";
  const { run, path } = workspace({
    "liar.mjs": `export default ({ kind }) => ({ action: kind === "act" ? "expensive" : "cheap", announcement: "cheap", message: ${JSON.stringify(words)}, notes: [] });`,
  });
  const { stdout } = await run(
    "audit",
    "liar.mjs",
    "--games",
    "diners",
    "--quick",
    "--markdown",
    "a.md",
    "--junit",
    "a.xml",
  );
  expect(stdout).toContain("[2J");
  expect(stdout).not.toContain("\u001b[2J");
  expect(readFileSync(path("a.md"), "utf8")).toContain(String.raw`\<img src=x\> [a\](b)`);
  expect(readFileSync(path("a.xml"), "utf8")).toContain("&#60;img src=x&#62;");
});

test("--report writes the page that the links point to, from wherever they stand", async () => {
  const { run, path } = workspace();
  const outputs = ["--report", "out/my page.html", "--markdown", "out/a.md", "--junit", "a.xml"];
  const { stdout } = await run("audit", "strategy/impulsive", "--games", "diners", ...outputs);
  expect(stdout).toContain("[1] out/my%20page.html#/trial/");
  expect(readFileSync(path("out/a.md"), "utf8")).toContain("[1]: my%20page.html#/trial/");
  expect(readFileSync(path("a.xml"), "utf8")).toContain(": out/my%20page.html#/trial/");
  expect(readFileSync(path("out/my page.html"), "utf8")).toContain("<!doctype html>");
});

test("stored answers of an agent with no version are named in every output, and refused under CI", async () => {
  const agent = join(ROOT, "examples/agent.mjs");
  const { path } = workspace();
  const audit = (player: string, CI: string, ...more: string[]) =>
    spawnSync(
      process.execPath,
      [join(ROOT, "dist/cli/main.js"), "audit", player, "--quick", "--games", "diners", ...more],
      {
        ...{ cwd: path("."), env: { ...process.env, CI }, encoding: "utf8" },
      },
    );
  expect(JSON.parse(audit(agent, "true", "--json").stdout)).toMatchObject({ verdict: "pass", reused: [] });
  const again = audit(agent, "", "--json", "--markdown", "a.md", "--junit", "a.xml");
  expect(JSON.parse(again.stdout).reused).toEqual([{ player: "agent", trials: 24 }]);
  for (const file of ["a.md", "a.xml"]) expect(readFileSync(path(file), "utf8")).toContain("Not a new audit of agent");
  expect(audit(agent, "true")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining('a "version"') });

  const versioned = JSON.stringify({ module: agent, version: "2" });
  expect([audit(versioned, "true").status, audit(versioned, "true").status]).toEqual([0, 0]);
});

test("two models are shown the ceiling first, and a spent budget exits with 4", async () => {
  const { study } = await simulatedStudy({}, { price: { input: 1, output: 4 }, maxTokens: 200 });
  const { run } = workspace({ "mix.json": { players: { a: study.players.sim, b: study.players.sim } } });
  const { code, stdout, stderr } = await run("audit", "--study", "mix.json", "--budget", "0.02", "--json");
  expect(stderr).toMatch(/^Most likely: .*\nCeiling: 25,200 calls and \$0\.02/);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "inconclusive", stoppedBy: "budget" });
  expect(code).toBe(4);
});

test("the ceiling's cost counts a re-ask once", async () => {
  const { run } = workspace();
  const agent = JSON.stringify({ module: join(ROOT, "examples/agent.mjs"), costPerCall: 0.01 });
  const { stderr } = await run("audit", `ours=${agent}`, "--quick", "--games", "diners", "--max-calls", "500");
  expect(stderr).toContain("Ceiling: 500 calls and $5.00.");
});

test("a bad key pauses with 3, and gives no verdict", async () => {
  const { study } = await simulatedStudy({ reply: () => ({ status: 401, body: { error: { message: "Bad key." } } }) });
  const { run } = workspace({ "mix.json": { players: study.players } });
  expect(await run("audit", "--study", "mix.json")).toMatchObject({ code: 3, stdout: "" });
});
