import { InputError, matchName } from "../kernel/errors.ts";
import type { World } from "../kernel/world.ts";
import { changeFor, playerChange } from "./change.ts";
import { readTree } from "./check.ts";
import { type Draft, fix, playerNames } from "./draft.ts";
import { parseInline } from "./parse.ts";
import { formsOf, keysOf, knownName } from "./respell.ts";
import { studyFile } from "./schema.ts";
import { refusePastedKeys } from "./secrets.ts";
import { type Source, Tree } from "./tree.ts";

/** What the command line changes in a study. */
export interface Flags {
  readonly trials?: number;
  /** `key=value`, with a YAML value. */
  readonly set?: readonly string[];
  /** `name=spec`. */
  readonly players?: readonly string[];
}

const SETTINGS = ["trials", "seed", "seating", "baseline", "title", "prompts"];

export function applyFlags(start: Draft, flags: Flags, world: World, cwd: string): Draft {
  let draft = start;
  for (const flag of flags.players ?? []) {
    const { key, text, source } = splitFlag("--player", flag, cwd);
    draft = fix(draft, playerChange(matchName(key, playerNames(draft)) ?? key, playerFromText(text, source)));
  }
  for (const flag of flags.set ?? []) {
    const { key, value } = parseSetFlag(flag, cwd);
    draft = applySet(draft, key, value, world);
  }
  if (flags.trials === undefined) return draft;
  return withSetting(draft, "trials", Tree.leaf({ source: { name: "--trials", folder: cwd } }, flags.trials));
}

function applySet(draft: Draft, key: string, value: Tree, world: World): Draft {
  const setting = matchName(key, SETTINGS);
  if (setting) return withSetting(draft, setting, value);
  if (draft.entries.length > 0 && matchName(key, ["condition"])) return keepEntries(draft, value);
  if (!key.includes(".")) knownName("parameter", key, [...keysOf(formsOf(world.params)), "seats", ...SETTINGS], value);
  return fix(draft, changeFor(key, value, world, playerNames(draft)));
}

function withSetting(draft: Draft, key: string, value: Tree): Draft {
  const { tree } = readTree(Tree.map(value.origin, [[key, value]]), studyFile, key);
  return { ...draft, settings: draft.settings.with([key], tree.nearest(key)) };
}

function keepEntries(draft: Draft, value: Tree): Draft {
  const labels = draft.entries.map(({ label }) => label);
  const wanted = (value.items?.length ? value.items : [value]).map((one) =>
    knownName("condition", String(one.value), labels, one),
  );
  return { ...draft, entries: draft.entries.filter(({ label }) => wanted.includes(label)) };
}

export function parseSetFlag(flag: string, cwd: string): { key: string; value: Tree } {
  const { key, text, source } = splitFlag("--set", flag, cwd);
  const value = parseInline(text, source);
  refusePastedKeys(Tree.map(value.origin).with(key.split("."), value));
  return { key, value };
}

/** Only text in braces is YAML, so that a model's name or a path may hold any character. */
export function playerFromText(text: string, source: Source): Tree {
  const tree = text.trimStart().startsWith("{") ? parseInline(text, source) : Tree.leaf({ source }, text);
  refusePastedKeys(tree);
  return tree;
}

/** Messages name a flag by its key alone, since its value may be a secret. */
function splitFlag(option: string, flag: string, cwd: string) {
  const [, key, text] = /^([^={]+)=(.*)$/s.exec(flag.normalize()) ?? [];
  if (!key?.trim() || !text?.trim() || key.includes("://")) {
    const form = option === "--set" ? "key=value, as in --set rounds=5" : "name=spec, as in --player a=ollama/qwen3";
    throw new InputError(`${option} takes ${form}.`);
  }
  return { key: key.trim(), text, source: { name: `${option} ${key.trim().slice(0, 100)}`, folder: cwd } };
}
