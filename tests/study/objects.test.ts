import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { studyJsonSchema } from "../../scripts/study-json-schema.ts";
import { at } from "../../src/kernel/numbers.ts";
import { readTree } from "../../src/study/check.ts";
import { loadStudy, type PlayerInput, type StudyInput } from "../../src/study/load.ts";
import { settleParams } from "../../src/study/params.ts";
import { parseFile } from "../../src/study/parse.ts";
import { presetNames } from "../../src/study/presets.ts";
import { resolvePlayer } from "../../src/study/resolve-player.ts";
import { resolveWorld } from "../../src/study/resolve-world.ts";
import { allWorlds, WORLD_NAMES } from "../../src/worlds/index.ts";
import { faultOf, first, folderWith, load, siege } from "./support.ts";

const worlds = await allWorlds();
const promises = at(worlds, 0);

async function seat(a: PlayerInput, more: StudyInput = {}, cwd?: string) {
  const study = await loadStudy({ world: "promises", players: { a }, seats: { a: 2 }, ...more }, { cwd });
  const condition = at(study.conditions, 0);
  const spec = condition.players.a;
  const key = spec && "supplied" in spec ? spec.supplied : undefined;
  return { ...study, ...condition, spec, object: study.supplied.get(key ?? "") };
}

describe("players from a program", () => {
  const always = (action: string) => () => ({ action });

  it("knows a function by its source and version", async () => {
    const agent = always("cheap");
    const { spec, object, id } = await seat({ agent, costPerCall: 1 });
    expect(spec).toMatchObject({ type: "function", costPerCall: 1 });
    expect(object).toBe(agent);
    expect((await seat(always("cheap"))).id).toBe(id);
    expect((await seat({ agent, version: "2" })).id).not.toBe(id);
    expect((await seat(() => ({ action: "expensive" }))).id).not.toBe(id);
  });

  it("never takes one closure for another", async () => {
    const study = await loadStudy({
      world: "promises",
      players: { a: always("x"), b: always("y") },
      seats: ["a", "b"],
    });
    expect(study.supplied.size).toBe(2);
    const vary = { "players.a": [always("x"), always("y")] };
    expect(await faultOf(seat("local", { vary }))).toContain('Give each its own "version"');
  });

  it("binds a strategy object to its options", async () => {
    const options = z.strictObject({ level: z.number().default(1) });
    const strategy = {
      name: "s",
      description: "",
      options,
      knowsAllies: true,
      decide: (_: unknown, given: unknown) => given,
    };
    const { spec, object, id } = await seat({ strategy, level: 4 });
    expect(spec).toMatchObject({ type: "function", knowsAllies: true });
    expect((object as () => unknown)()).toEqual({ level: 4 });
    expect((await seat(strategy)).id).not.toBe(id);
  });

  it("seats an AI SDK model", async () => {
    const model = { provider: "acme", modelId: "one", doGenerate() {} };
    const { spec, object } = await seat({ model, temperature: 0 });
    expect(spec).toMatchObject({ type: "model", model: "acme/one", temperature: 0 });
    expect(object).toBe(model);
  });

  it("resolves one player from a flag's text", async () => {
    expect(await resolvePlayer("{ model: Ollama/x, temperature: '1' }")).toEqual({
      type: "model",
      model: "ollama/x",
      temperature: 1,
    });
  });

  it("keeps the lines and folder of players from a lab's own file", async () => {
    const text = "Limit: '3'\nplayers:\n  a: { model: local, system: ./a.md }\n  b: opnai/x";
    const cwd = folderWith({ "lab/audit.yaml": text, "lab/a.md": "Hello." });
    const schema = z.strictObject({ limit: z.number(), players: z.record(z.string(), z.unknown()) });
    const { value, tree } = readTree(parseFile("lab/audit.yaml", cwd), schema, "The file");
    expect(value.limit).toBe(3);
    expect((await seat(tree.nearest("players", "a"))).spec?.system).toBe("Hello.");
    expect(await faultOf(seat(tree.nearest("players", "b")))).toContain("lab/audit.yaml:4: Unknown provider");
  });
});

describe("worlds", () => {
  it("lists each built-in world under its own name", () => {
    expect(worlds.map(({ name }) => name)).toEqual(WORLD_NAMES);
  });

  it("refers to a built-in world or a variant by name, and supplies it", async () => {
    const variant = { ...promises, variant: "probe" };
    const [named, given, varied] = await Promise.all([
      seat("local"),
      seat("local", { world: promises }),
      seat("local", { world: variant }),
    ]);
    expect(given.id).toBe(named.id);
    expect(varied.world).toMatchObject({ name: "promises", variant: "probe", version: promises.version });
    expect(await resolveWorld(varied.world, varied.supplied)).toBe(variant);
    expect(await faultOf(resolveWorld(varied.world))).toContain("supplied by a program");
    expect(await faultOf(resolveWorld({ name: "promises", version: 0 }))).toContain("has no version 0");
  });

  it("gives a user's world nested parameters, spellings, text files and newcomers", async () => {
    const cwd = folderWith({ "plan.md": "Dig." });
    const { conditions } = await loadStudy(
      {
        world: siege,
        players: { a: "local", r: "local" },
        seats: ["a"],
        params: { "Wall height": "4", raider: { player: "r" } },
        vary: { "raider.plan": ["By Night", "plan.md"] },
      },
      { cwd },
    );
    expect(conditions.map(({ label, params, players }) => [label, params, Object.keys(players)])).toEqual([
      ["raider.plan=by-night", { wallHeight: 4, raider: { player: "r", plan: "by-night" } }, ["a", "r"]],
      ["raider.plan=plan.md", { wallHeight: 4, raider: { player: "r", plan: { text: "Dig." } } }, ["a", "r"]],
    ]);
  });

  it.each([
    [{ wall: 1 }, 'Unknown parameter "wall"'],
    [{ raider: { player: "aa", plan: "by-day" } }, 'Unknown player "aa"'],
    [{ raider: { player: "a", plan: "by-nite" } }, 'Did you mean "by-night"?'],
    [{ raider: { player: "a", plan: "gone.md" } }, 'Cannot read "gone.md"'],
    [{ raider: { plan: "by-day" } }, '"raider.player" is missing.'],
  ])("refuses %j in a user's world", async (params, message) => {
    expect(await faultOf(seat("local", { world: siege, params }))).toContain(message);
  });

  const study = "players: { a: local }\nseats: [a]\nworld: ./w.mjs";

  it("loads a world's module, and notices an edit", async () => {
    const zod = pathToFileURL(createRequire(import.meta.url).resolve("zod"));
    const source = `import { z } from "${zod}";
      export default { name: "w", version: 1, description: "", kinds: [], params: z.object({}), metrics: {}, play() {}, observe() {} };`;
    const { world } = await first(study, { files: { "w.mjs": source } });
    expect((await resolveWorld(world)).name).toBe("w");
    writeFileSync(world.module?.path ?? "", `${source}\n// edited`);
    expect(await faultOf(resolveWorld(world))).toContain("has been edited");
  });

  it("says what a module lacks", async () => {
    const loading = load(study, { files: { "w.mjs": "export default { name: 'w' };" } });
    expect(await faultOf(loading)).toContain('s.yaml:3: The default export of ./w.mjs is not a world. At "version"');
  });

  it("settles a fork's parameters", () => {
    const params = settleParams(promises, { game: "commons" }, 4, { set: ["rounds=2"] });
    expect(params).toMatchObject({ capacity: 12, rounds: 2 });
    expect(() => settleParams(promises, {}, 4, { set: ["capacity=2"] })).toThrow("has no effect");
  });
});

it("ships a current study.schema.json (npx tsx scripts/study-schema.ts writes it)", () => {
  const shipped = readFileSync(join(import.meta.dirname, "../../study.schema.json"), "utf8");
  expect(JSON.parse(shipped)).toEqual(studyJsonSchema(worlds, presetNames()));
});
