import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { recordOf, unique } from "../kernel/collections.ts";
import { matchName } from "../kernel/errors.ts";
import type { World } from "../kernel/world.ts";
import { KINDS } from "../players/kinds/index.ts";
import type { PlayerKind } from "../players/kinds/kind.ts";
import { modelKind } from "../players/kinds/model.ts";
import { providerOf } from "../players/model/resolve-name.ts";
import { type Forms, formsOf, keysOf, respell } from "./respell.ts";
import { Tree } from "./tree.ts";

/** The keys that say what plays. A player has exactly one. */
export const KIND_KEYS = KINDS.map(({ key }) => key);

/** Undefined for settings that are to be laid over some player's. */
export function writtenKind(player: Tree): PlayerKind | undefined {
  return KINDS.findLast(({ key }) => player.get(key));
}

/** A player as a set of keys, whichever way it was written. */
export function longForm(player: Tree): Tree {
  if (player.fields) return respell(player, ANY_PLAYER);
  const written = player.text?.trim() ?? player.value;
  for (const { key, shortForm } of written === "" ? [] : KINDS) {
    const value = shortForm(written);
    if (value !== undefined) return Tree.map(player.origin, [[key, Tree.leaf(player.origin, value)]]);
  }
  throw player.fault(
    "A player is provider/model, local, strategy/NAME, a module, a script, a URL, a2a:URL, mcp:URL, mcp:SCRIPT, human or a set of keys.",
  );
}

const SETTING_NAMES = unique(KINDS.toReversed().flatMap((kind) => Object.keys(kind.settings(undefined).shape)));

/** Enough to mend the spelling of a player's keys. Other keys may be a strategy's options, and values are left alone. */
const ANY_PLAYER: Forms = [
  { type: "object", properties: recordOf(SETTING_NAMES, () => ({})), additionalProperties: {} },
];

/** Every setting that some player in this world could have. */
export function settingNames(world: World | undefined): string[] {
  const options = (world?.strategies ?? []).flatMap((strategy) => keysOf(formsOf(strategy.options)));
  return unique([...SETTING_NAMES, ...options]);
}

/** The schemas of a player's settings and of its options, if it has any. One of no kind is taken for a model. */
export function schemasOf(player: Tree, world?: World): { settings: z.ZodObject; options?: z.ZodType } {
  const kind = writtenKind(player) ?? modelKind;
  const value = player.get(kind.key)?.value;
  return { settings: kind.settings(value), options: kind.options?.(value, world) };
}

/** Whether a setting means anything for this player. */
export function takesSetting(player: Tree, key: string, world: World | undefined): boolean {
  const kind = writtenKind(player) ?? modelKind;
  const { settings, options } = schemasOf(player, world);
  const setting = matchName(key, [...Object.keys(settings.shape), ...(options ? keysOf(formsOf(options)) : [])]);
  return setting !== undefined && (kind.takes?.(setting, player.get(kind.key)?.value) ?? true);
}

const OF_ONE_PLAYER = ["price", "costPerCall", "version", "tool"];
const OF_ONE_SERVER = ["baseUrl", "apiKeyEnv", "headersEnv", "host", "providerOptions"];

/** Whether a setting may be lost when its player is swapped for another of the same kind. */
export function isBound(key: string): boolean {
  return OF_ONE_PLAYER.includes(key) || OF_ONE_SERVER.includes(key);
}

/** Puts a new player in an old one's place, and keeps the old settings that still apply. */
export function swapPlayer(old: Tree | undefined, next: Tree, world: World): Tree {
  if (!old) return next;
  const kind = writtenKind(next);
  const same = (key: string) => isDeepStrictEqual(old.get(key)?.plain(), next.get(key)?.plain());
  const provider = (player: Tree) => providerOf(player.get("model")?.value);
  const unchanged = kind === undefined || (same(kind.key) && (!next.get("baseUrl") || same("baseUrl")));
  // A name without a provider can only mean another model on the same server.
  const sameServer = next.get("baseUrl") ? same("baseUrl") : provider(next) === undefined;
  const sameProvider = old.get("baseUrl") ? sameServer : !next.get("baseUrl") && provider(old) === provider(next);
  const carries = (key: string) => {
    if (!takesSetting(next, key, world) || OF_ONE_PLAYER.includes(key)) return false;
    if (key === "baseUrl") return sameServer;
    // A service's headers are for its address alone.
    if (key === "headersEnv" && (kind !== modelKind || writtenKind(old) !== modelKind)) return false;
    return sameProvider || !OF_ONE_SERVER.includes(key);
  };
  const kept = old.only((key) => !matchName(key, [...(next.fields?.keys() ?? [])]) && (unchanged || carries(key)));
  return Tree.map(next.origin, [...kept.entries, ...next.entries]);
}
