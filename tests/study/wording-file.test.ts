import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import agent from "../../examples/agent.mjs";
import { wordingFile } from "../../src/cli/commands/wording.ts";
import { settleParams } from "../../src/study/params.ts";
import { allWorlds } from "../../src/worlds/index.ts";
import { promises } from "../../src/worlds/promises/world.ts";
import { play, scripted } from "../support/play.ts";

const worlds = await allWorlds();
const cwd = mkdtempSync(join(tmpdir(), "wording-"));
afterAll(() => rmSync(cwd, { recursive: true }));

function load(text, world = promises) {
  writeFileSync(join(cwd, "mine.yaml"), text);
  return settleParams(world, { wording: "mine.yaml" }, world.name === "market" ? 18 : 5, { cwd });
}

const shipped = worlds.flatMap((world) => (world.wordings?.names ?? []).map((name) => [world.name, name, world]));
test.each(shipped)("%s prints its %s wording as a file that loads unchanged", (worldName, name, world) => {
  expect(load(wordingFile(worldName, name), world).wording.phrases).toEqual(world.wordings.phrases(name));
});

test("a file's phrases reach the prompt", async () => {
  const params = load("extends: terse\nphrases:\n  game.diners.dish: |\n    {dish} = {joy} for {cost}.\n");
  const { calls } = await play({ world: promises, params, seats: ["agent", "agent"], players: { agent } });
  expect(calls[0].prompt).toContain("cheap or expensive.\ncheap = 5 for 2. expensive = 10 for 8.\nPayoff");
});

test.each([
  ["game.diners.dish: Dish {dish} gives {joy}.", /^mine.yaml:3: .*omits \{cost\}/],
  ["round.number: Round {round} of {rounds}.", /^mine.yaml:3: .*Unknown fact "rounds"/],
  ["round.numbr: Round {round}.", /^mine.yaml:3: .*Did you mean "round.number"/],
  ['rules.missing: " "', /^mine.yaml:3: /],
])("%s is refused with its line", (line, message) => {
  expect(() => load(`extends: plain\nphrases:\n  ${line}\n`)).toThrow(message);
});

test("a file that extends nothing needs every phrase", () => {
  expect(() => load("phrases:\n  question.act: Move.\n")).toThrow(/^mine.yaml:1: .*lacks the phrase/);
});

test.each([
  [(_, original) => original.replaceAll("cheap", "A"), /never names "cheap"/],
  [(_, original) => `${original} Reply {"choice": ...}`, /asks for "choice"/],
  [(_, original) => `${original} Think first.`, /^$/],
])("a prompts module is warned of only where it contradicts the format", async (act, warning) => {
  const players = { agent: { ...scripted("agent", agent), prompts: { act } } };
  const { calls } = await play({ world: promises, params: { rounds: 1 }, seats: ["agent", "agent"], players });
  expect(calls.find(({ kind }) => kind === "act").warnings.join()).toMatch(warning);
});
