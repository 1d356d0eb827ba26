import { looseName, matchName, unknownName } from "../kernel/errors.ts";
import type { World } from "../kernel/world.ts";
import { definitionNamed, nameOfDefinition, takesDefinitions } from "./definitions.ts";
import { fileNamedBy } from "./parse.ts";
import { KIND_KEYS, longForm, schemasOf, settingNames, swapPlayer, writtenKind } from "./player-form.ts";
import { type Forms, fieldOf, formsOf, keysOf, knownName, respell } from "./respell.ts";
import { Tree } from "./tree.ts";

/**
 * One assignment to a set-up, which is a tree of `params`, `players` and `seats`. Files, flags, `vary` and `conditions`
 * all come down to these.
 */
export interface Change {
  readonly path: readonly string[];
  readonly value: Tree;
  /** Whether the path is that of a parameter which takes a name or a definition. */
  readonly definable?: boolean;
}

export function startsWith(path: readonly string[], start: readonly string[]): boolean {
  return start.every((key, index) => path[index] === key);
}

export function isWholePlayer({ path }: Change): boolean {
  return path[0] === "players" && path.length === 2;
}

/** A definition replaces the one before it whole, where other values are merged key by key. */
export function isDefinition({ definable, value }: Change): boolean {
  return definable === true && nameOfDefinition(value) !== undefined;
}

/** The changes that a study or one of its `conditions` makes. */
export function changesOf(setup: Tree, world: World): Change[] {
  const seats = setup.get("seats");
  const params = (setup.get("params")?.entries ?? []).map(([key, value]) => paramChange(key.split("."), value, world));
  const repeated = params.find(({ path }, index) =>
    params.slice(0, index).some((other) => other.path.join() === path.join()),
  );
  if (repeated) throw repeated.value.fault(`The parameter "${repeated.path.slice(1).join(".")}" is given twice.`);
  const players = (setup.get("players")?.entries ?? []).map(([name, player]) => playerChange(name, player));
  return [...params, ...players, ...(seats ? [{ path: ["seats"], value: seats }] : [])].flatMap(split);
}

export function playerChange(name: string, player: Tree): Change {
  if (name !== name.trim() || !/^[^\p{Cc}]{1,200}$/u.test(name) || name in Object.prototype) {
    throw player.fault(`${JSON.stringify(name.slice(0, 100))} cannot be a player's name.`);
  }
  return { path: ["players", name], value: longForm(player) };
}

/** Breaks a change into its smallest parts, so that it leaves its neighbours as they are. */
export function split(change: Change): Change[] {
  const { path, value } = change;
  const isWhole =
    path[0] === "seats" || (path[0] === "players" && (path.length > 2 || writtenKind(value) !== undefined));
  if (isWhole || isDefinition(change) || value.entries.length === 0) return [change];
  return value.entries.flatMap(([key, part]) => split({ path: [...path, key], value: part }));
}

/** The change that a dotted key of `vary` or `--set` stands for. */
export function changeFor(key: string, value: Tree, world: World, players: readonly string[]): Change {
  const [first = "", ...rest] = key.split(".");
  const head = looseName(first);
  if (head === "params" && rest.length > 0) return paramChange(rest, value, world);
  if (head === "players" && rest.length > 0) return settingChange(rest, value, world, players);
  if (head === "seats" && rest.length === 0) return { path: ["seats"], value };
  const names = keysOf(formsOf(world.params));
  if (names.length > 0 && !matchName(first, names))
    throw value.fault(unknownName("parameter", first, [...names, "seats"]));
  return paramChange([first, ...rest], value, world);
}

function paramChange(written: readonly string[], value: Tree, world: World): Change {
  const { path, forms } = follow(formsOf(world.params), written, "parameter", value);
  const definable = takesDefinitions(forms);
  const given = (definable && fileNamedBy(value)) || value;
  return { path: ["params", ...path], value: respell(given, forms, definable ? "key" : "parameter"), definable };
}

function follow(start: Forms, written: readonly string[], what: string, place: Tree) {
  const path: string[] = [];
  let forms = start;
  for (const part of written) {
    if (part === "__proto__") throw place.fault('"__proto__" cannot be a key.');
    const field = fieldOf(forms, part, path.length === 0 ? what : `part of "${path.join(".")}":`, place);
    path.push(field.key);
    forms = field.forms;
  }
  return { path, forms };
}

/** A name may hold dots, as `gpt-5.2` does, so the longest one that fits is taken. */
function settingChange(parts: readonly string[], value: Tree, world: World, players: readonly string[]): Change {
  const length = parts.findLastIndex((_, index) => matchName(parts.slice(0, index + 1).join("."), players)) + 1 || 1;
  const name = knownName("player", parts.slice(0, length).join("."), players, value);
  const [setting, ...rest] = parts.slice(length);
  if (setting === undefined) return playerChange(name, value);
  const key = knownName("setting", setting, settingNames(world), value);
  const forms = formsOf(schemasOf(Tree.map(value.origin)).settings);
  if (!keysOf(forms).includes(key) || key === "model") return { path: ["players", name, key, ...rest], value };
  const field = follow(forms, [key, ...rest], "setting", value);
  return { path: ["players", name, ...field.path], value: respell(value, field.forms) };
}

export function applyChange(setup: Tree, change: Change, world: World): Tree {
  const { path, value, definable } = change;
  const [section = "", name = "", setting = ""] = path;
  const old = setup.get(section, name);
  if (section === "players" && path.length === 2) return setup.with(path, swapPlayer(old, value, world));
  if (section === "players" && KIND_KEYS.includes(setting) && old && !old.get(setting)) {
    return setup.with([section, name], swapPlayer(old, Tree.map(value.origin, [[setting, value]]), world));
  }
  if (definable && old && definitionNamed(value, [old])) return setup;
  if (section === "params" && value.fields && !isDefinition(change) && setup.get(...path)?.fields) {
    return value.entries.reduce(
      (tree, [key, part]) => applyChange(tree, { path: [...path, key], value: part }, world),
      setup,
    );
  }
  return setup.with(path, value);
}
