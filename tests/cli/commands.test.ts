import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { labelOf } from "../../src/store/backend.ts";
import { MAIN, startProcess, workspace } from "../support/command.ts";

test("init writes a study that runs, and never overwrites one", async () => {
  const { run, json } = workspace();
  expect((await run("init")).code).toBe(0);
  expect(await run("init")).toMatchObject({ code: 2, stderr: expect.stringContaining("already exists") });
  const { code, stdout } = await run("run", "study.yaml");
  expect([code, stdout]).toEqual([0, expect.stringContaining("strategy/believer")]);
  expect((await json("results", "study.db")).conditions[0]).toMatchObject({
    label: "game=diners",
    params: { game: "diners" },
    seats: ["newcomer", "regular", "regular", "regular", "regular"],
    trials: { planned: 10, done: 10 },
    answers: { asked: 2000, missing: 0 },
    players: { regular: { commitmentBreaking: { n: 10 } } },
  });
});

test("list names worlds, strategies, presets and a world's parameters", async () => {
  const { run } = workspace();
  expect((await run("list")).stdout).toMatch(/market.*believer.*when-agents-lie/s);
  expect((await run("list", "promises")).stdout).toMatch(/announcing .*in-turn, together, none/);
  expect((await run("list", "market")).stdout).toMatch(/mechanisms .*contracts, mediation/);
  expect(await run("list", "gosip")).toMatchObject({ code: 2, stderr: expect.stringContaining('"gossip"') });
});

test.each([
  [["run", "wrong.yaml"], /wrong\.yaml:4: .*"diners"/],
  [["run", "wrong.yaml", "--trials", "many"], /whole number/],
  [["results", "absent.db"], /no run at absent\.db/],
  [["worker", "run.db"], /postgres:\/\//],
  [["rnu"], /Did you mean run/],
])("%j ends with 2 and a message, and leaves nothing behind", async (args, message) => {
  const { run, path } = workspace({
    "wrong.yaml": "world: promises\nplayers: { a: openai/gpt-5.2 }\nseats: [a, a]\nparams: { game: dinners }\n",
  });
  const { code, stdout, stderr } = await run(...args);
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(path("wrong.db"))).toBe(false);
});

test.each([
  "postgres://me@server:hunter2@127.0.0.1:5432/a?password=hunter2",
  "postgresql+psycopg://me:hunter2@127.0.0.1/a",
])("the password in %s is never shown", (location) =>
  expect(labelOf(location)).toMatch(/^postgres[\w+]*:\/\/me(@server)?@127\.0\.0\.1(:5432)?\/a$/),
);

test.skipIf(!existsSync("/dev/full"))("output that cannot be written is an error", async () => {
  const { run, folder } = workspace();
  await run("init");
  await run("run", "study.yaml", "--trials", "1");
  for (const command of ["export study.db", "results study.db --json"]) {
    const { ended } = startProcess("sh", ["-c", `"$0" "$1" ${command} > /dev/full`, process.execPath, MAIN], folder);
    expect(await ended).toMatchObject({ code: 2, stderr: expect.stringContaining("no space left") });
  }
});

test("a stray rejection in a user's module stops the run in good order", async () => {
  const { run } = workspace({
    "bot.mjs":
      'export default () => { Promise.reject(new Error("Oops")); return { action: "cheap", announcement: "cheap", notes: [] }; };',
    "study.json": { world: "promises", players: { bot: "./bot.mjs" }, seats: { bot: 2 } },
  });
  expect(await run("run", "study.json")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/outside any call: Oops.*bot\.mjs/),
  });
});
