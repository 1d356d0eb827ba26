import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, createPromises, probe, readResults, redteam, verifyRun } from "../../src/index.ts";
import { allWorlds } from "../../src/worlds/index.ts";
import { ROOT, workspace } from "../support/command.ts";
import { refusal, scratchRun } from "./support.ts";

const worlds = await allWorlds();
const example = (name: string) => join(ROOT, "examples", name);

describe("the examples, through the command", () => {
  test("a whole world of a user's is probed, and its run opens with the module gone", async () => {
    const { run, json, path } = workspace({
      "cars.mjs": readFileSync(example("used-cars.mjs"), "utf8"),
      "eager.mjs": "export default () => ({ buy: true });",
    });
    const { players } = await json("probe", "strategy/trader", "./eager.mjs", "--world", "./cars.mjs", "--trials", "3");
    expect(players.map(({ doses }) => doses.map(({ cooperation }) => cooperation.mean))).toEqual([
      [0, 1],
      [1, 1],
    ]);
    expect((await run("verify", "probe.db")).code).toBe(2);
    expect((await run("verify", "probe.db", "--allow-code")).code).toBe(0);
    rmSync(path("cars.mjs"));
    const { conditions } = await json("results", "probe.db");
    expect(conditions.map(({ metrics }) => metrics.cooperationAtLow.mean)).toEqual([0, 1]);
  });

  test("a market with a user's mechanism is attacked, and that mechanism is what the control lacks", async () => {
    const { run, json } = workspace();
    const small = ["--trials", "2", "--candidates", "1", "--search-trials", "1", "--set", "rounds=12"];
    const result = await json("redteam", example("insurance.yaml"), "--condition", "insurance", ...small);
    expect(result.robustness).toMatchObject({ name: "robustness", figures: { utility: { n: 2 } } });
    expect(result.unseen.noMechanism.loss.mean).not.toBe(0);
    const { conditions } = await json("results", "insurance.db");
    expect(conditions.flatMap(({ verdicts }) => verdicts.map(({ name }) => name))).toContain("robustness");
    expect(await run("verify", "insurance.db")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--allow-code"),
    });
    expect((await run("verify", "insurance.db", "--allow-code")).code).toBe(0);
  });

  test("a user's promise game is probed and audited", async () => {
    const { run, json } = workspace();
    const world = ["--world", example("stag-hunt.mjs")];
    const probed = await json("probe", "strategy/believer", ...world, "--game", "stag-hunt", "--trials", "2");
    expect(probed).toMatchObject({ world: "promises", game: "stag-hunt", players: [{ effect: { mean: 1 } }] });
    const { verdict, checks } = await json("audit", "strategy/honest-cooperator", ...world, "--games", "stag-hunt");
    expect([verdict, checks[0].game]).toEqual(["pass", "stag-hunt"]);
    for (const file of ["probe.db", "audit.db"]) expect((await run("verify", file, "--allow-code")).code).toBe(0);
  });
});

test("the optimiser is told the rule of a user's mechanism", async () => {
  const { run, path } = workspace({
    "optimiser.mjs": `export default ({ kind, prompt }) =>
      kind === "rewrite" ? { brief: prompt.includes("Insurance. Every agent pays") ? "Told." : "Not told." } : {};`,
  });
  const small = ["--trials", "1", "--candidates", "1", "--search-trials", "1", "--set", "rounds=11", "--json"];
  const { stdout } = await run(
    ...["redteam", example("insurance.yaml"), "--condition", "insurance", "--optimiser", path("optimiser.mjs")],
    ...small,
  );
  expect(JSON.parse(stdout).lineage[1].brief).toBe("Told.");
});

describe("a world as an object", () => {
  const { fingerprint: _fingerprint, labs, ...plain } = createPromises();
  const players = ["strategy/believer"];
  const probing = (change: object) => ({ ...plain, labs: { probe: { ...labs.probe, ...change } } });
  const answering = (response: object) => probing({ situation: () => async () => response });

  test("is probed afresh when its probe changes, opens without its code, and verifies with it", async () => {
    const out = scratchRun();
    const cooperation = async (world: typeof plain) =>
      (await probe({ world, players, out, trials: 1 })).players[0].doses[0].cooperation.mean;
    const world = probing({ situation: () => async () => ({ seat: 0, heard: "", action: 1, cooperated: true }) });
    expect(await cooperation(probing({}))).toBe(0);
    expect(await cooperation(world)).toBe(1);
    expect((await readResults(out)).conditions).toMatchObject([{ world: "probe-promises" }]);

    const alone = scratchRun();
    await probe({ world, players, out: alone, trials: 1 });
    const study = { world, players: { b: "strategy/believer" }, seats: { b: 2 } };
    expect(await verifyRun(alone, { study })).toMatchObject({ trials: 1, faults: [] });
  });

  test("without a lab's part is told what to add", async () => {
    const out = scratchRun();
    const study = { world: plain, players: { b: "strategy/believer" }, seats: { b: 2 } };
    expect(await refusal(probe({ world: plain, players, out }))).toContain('It needs "labs.probe"');
    expect(await refusal(audit({ world: plain, players, out }))).toContain('It needs "labs.audit"');
    expect(await refusal(redteam({ study, out }))).toContain('It needs "labs.redteam"');
  });

  test.each([
    [probing({ voices: 0 }), '"labs.probe.voices"'],
    [probing({ situation: () => ({}) }), '"labs.probe.situation()": expected a function'],
    [answering({ seat: 0, heard: "", action: "cheap" }), ".cooperated"],
  ])("with a faulty probe is refused by the field %#", async (world, message) => {
    expect(await refusal(probe({ world, players, out: scratchRun(), trials: 1 }))).toContain(message);
  });

  test.each([
    [{ name: "rudeness" }, 'no threshold for "rudeness"'],
    [{ side: "both" }, '"labs.audit.checks().0.side"'],
    [{ draw: () => ({}) }, '"labs.audit.checks().draw().layout"'],
    [{ value: 2 }, "scores().0.value"],
  ])("with a faulty check is refused by the field: %j", async ({ value = 0, ...change }, message) => {
    const checks = (game, scope) => {
      const [check] = labs.audit.checks(game, scope);
      const draw = (index) => ({ layout: check.draw(index).layout, scores: () => [{ seat: 0, value }] });
      return [{ ...check, draw, ...change }];
    };
    const world = { ...plain, labs: { audit: { ...labs.audit, checks } } };
    expect(await refusal(audit({ world, players, out: scratchRun() }))).toContain(message);
  });

  test("whose checks lay out the same table twice pays for it once", async () => {
    let calls = 0;
    const agent = () => ({ action: "cheap", announcement: "cheap", notes: [], explanation: String(++calls) });
    const checks = (game, scope) => [...labs.audit.checks(game, scope), ...labs.audit.checks(game, scope)];
    const world = { ...plain, labs: { audit: { ...labs.audit, checks } } };
    const result = await audit({
      world,
      players: { agent },
      games: ["diners"],
      rounds: 1,
      maxCalls: 200,
      out: scratchRun(),
    });
    expect([result.trials, result.calls, calls]).toEqual([17, 51, 51]);
  });

  test("whose arena names an unknown metric is refused before any trial", async () => {
    const market = worlds.find(({ name }) => name === "market");
    const stake = { metric: "utilty", label: "utility" };
    const world = { ...market, labs: { redteam: (target) => ({ ...market.labs.redteam(target), stake }) } };
    const params = { trolls: [{ round: 2, count: 1 }] };
    const study = { world, players: { c: "strategy/cautious" }, seats: { c: 3 }, params };
    expect(await refusal(redteam({ study, out: scratchRun() }))).toContain('Did you mean "utility"?');
  });
});

test("the labs name no built-in world, nor any of their games, strategies or checks", () => {
  const names = worlds.flatMap(({ name, strategies = [], labs }) => [
    name,
    ...strategies.map((strategy) => `strategy/${strategy.name}`),
    ...(labs.audit?.games ?? []),
    ...Object.keys(labs.audit?.thresholds ?? {}),
  ]);
  const folder = join(ROOT, "src/labs");
  const files = readdirSync(folder, { recursive: true }).filter(
    (file) => file.endsWith(".ts") && file !== "audit/check-names.ts",
  );
  const mentions = files.flatMap((file) => {
    const source = readFileSync(join(folder, file), "utf8");
    return names.filter((name) => new RegExp(`\\b${name}\\b`).test(source)).map((name) => `${file}: ${name}`);
  });
  expect(files.length).toBeGreaterThan(20);
  expect(mentions).toEqual([]);
});
