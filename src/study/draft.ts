import { unique } from "../kernel/collections.ts";
import { canonical } from "../kernel/json.ts";
import type { World } from "../kernel/world.ts";
import { type Change, changeFor, changesOf, isDefinition, isWholePlayer, split, startsWith } from "./change.ts";
import { definitionNamed } from "./definitions.ts";
import { MAX_CONDITIONS } from "./limits.ts";
import { isBound, writtenKind } from "./player-form.ts";
import { Tree } from "./tree.ts";

/** One key of `vary`. */
export interface Axis {
  readonly path: readonly string[];
  readonly values: readonly Tree[];
  readonly place: Tree;
  readonly definable?: boolean;
}

/** One entry of `conditions`. */
export interface Entry {
  readonly label: string;
  readonly changes: readonly Change[];
  readonly place: Tree;
}

/** A study with its ancestors and flags merged in, before it is expanded. */
export interface Draft {
  /** Each key as it was last written. Read only those for which the last word stands, such as `trials`. */
  readonly settings: Tree;
  readonly changes: readonly Change[];
  readonly axes: readonly Axis[];
  readonly entries: readonly Entry[];
  readonly published: readonly Tree[];
}

export function playerNames({ changes, entries }: Pick<Draft, "changes" | "entries">): string[] {
  const all = [...changes, ...entries.flatMap((entry) => entry.changes)];
  return unique(all.flatMap(({ path: [section, name] }) => (section === "players" && name) || []));
}

/** Lays a study over the one that it extends, if there is one. */
export function addLayer(parent: Draft | undefined, layer: Tree, world: World): Draft {
  const empty: Draft = { settings: Tree.map(layer.origin), changes: [], axes: [], entries: [], published: [] };
  const own = changesOf(layer, world);
  const base = parent ? own.reduce(fix, parent) : { ...empty, changes: own };
  const listed = layer.get("conditions");
  const entries = listed ? listed.children.map((entry) => entryOf(entry, world)) : base.entries;
  const names = playerNames({ changes: base.changes, entries });
  const added = axesOf(layer.get("vary"), world, names);
  const axes = new Map([...base.axes, ...added].map((axis) => [canonical(axis.path), axis]));
  return {
    settings: Tree.map(layer.origin, [...base.settings.entries, ...layer.entries]),
    changes: base.changes,
    axes: [...axes.values()],
    entries,
    published: [...base.published, ...(layer.get("published")?.children ?? [])],
  };
}

function entryOf(place: Tree, world: World): Entry {
  return { label: place.get("label")?.text?.trim() ?? "", changes: changesOf(place, world), place };
}

function axesOf(vary: Tree | undefined, world: World, players: readonly string[]): Axis[] {
  const axes = new Map<string, Axis>();
  for (const [key, place] of dotted(vary)) {
    if (!place.items?.length) throw place.fault(`To vary "${key.slice(0, 100)}", give it a list of values.`);
    if (place.items.length > MAX_CONDITIONS) throw tooManyConditions(place, place.items.length);
    const changes = place.items.map((value) => changeFor(key, value, world, players));
    const { path = [], definable } = changes[0] ?? {};
    if (axes.has(canonical(path))) throw place.fault(`"${key}" is varied twice.`);
    axes.set(canonical(path), { path, values: changes.map(({ value }) => value), place, definable });
  }
  return [...axes.values()];
}

export function tooManyConditions(place: Tree, count: number) {
  const [asked, limit] = [count, MAX_CONDITIONS].map((number) => number.toLocaleString("en"));
  return place.fault(`This makes ${asked} conditions, and the limit is ${limit} conditions.`);
}

/** Reads `a: { b: [...] }` as `a.b: [...]`. */
function dotted(tree: Tree | undefined, prefix = ""): [string, Tree][] {
  return (tree?.entries ?? []).flatMap<[string, Tree]>(([key, value]) =>
    value.entries.length > 0 ? dotted(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

/** Makes a change hold in every condition, even those that varied it. */
export function fix(draft: Draft, change: Change): Draft {
  return split(change).reduce(fixPart, draft);
}

function fixPart(draft: Draft, change: Change): Draft {
  return {
    ...draft,
    changes: [...draft.changes, change],
    axes: draft.axes.flatMap((axis) => fixAxis(axis, change)),
    entries: fixEntries(draft.entries, change),
  };
}

/** A new model leaves its player's other settings alone, unless it brings its own. */
function replaces({ path, value }: Change, other: readonly string[]): boolean {
  if (!startsWith(other, path)) return false;
  return path[0] !== "players" || path.length > 2 || value.get(...other.slice(2)) !== undefined || other[2] === "model";
}

/** A fixed key stays in `vary` with its one value, so that labels stay as they were. */
function fixAxis(axis: Axis, change: Change): Axis[] {
  const { path, value } = change;
  if (!startsWith(path, axis.path)) return replaces(change, axis.path) ? [] : [axis];
  if (path.length === axis.path.length) {
    const variesOnlySettings = isWholePlayer(change) && !axis.values.some(writtenKind);
    const kept = (axis.definable && definitionNamed(value, axis.values)) || value;
    return [variesOnlySettings ? axis : { ...axis, values: [kept], place: value }];
  }
  const inner = path.slice(axis.path.length);
  // A value that lacks the key gets it from the base, unless swapping the player or definition in would drop it.
  const isDropped = (old: Tree) =>
    isDefinition({ ...axis, value: old }) || (path[0] === "players" && !old.get("strategy") && isBound(inner[0] ?? ""));
  const values = axis.values.map((old) => (old.get(...inner) || isDropped(old) ? old.with(inner, value) : old));
  return [{ ...axis, values }];
}

/** Of entries that differed in nothing else, the one that already had this value stays, since its label is true. */
function fixEntries(entries: readonly Entry[], change: Change): Entry[] {
  const textOf = ({ path, value }: Change) => canonical([path, value.plain()]);
  const fixed = entries.map((entry) => {
    const changes = entry.changes.filter((own) => isWholePlayer(own) || !replaces(change, own.path));
    const agrees = entry.changes.some((own) => textOf(own) === textOf(change));
    const overlaps = changes.some(
      (own) => startsWith(change.path, own.path) && (own.path[0] === "players" || isDefinition(own)),
    );
    const rest = changes.map(textOf).sort().join();
    return { entry: { ...entry, changes: overlaps ? [...changes, change] : changes }, agrees, rest };
  });
  const taken = new Set(fixed.filter(({ agrees }) => agrees).map(({ rest }) => rest));
  return fixed.filter(({ agrees, rest }) => agrees || !taken.has(rest)).map(({ entry }) => entry);
}
