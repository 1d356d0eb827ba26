/** Which of the built-in worlds can speak of a stored condition. Finding out runs no user's code. */

import type { World } from "../kernel/world.ts";
import { worlds } from "../worlds/index.ts";
import { isBuiltIn, type WorldRef, worldKey } from "./study.ts";
import { atVersion, versionsOf } from "./world-version.ts";

/** The built-in world that played a condition, if this release can play that version. */
export function builtInWorld(ref: WorldRef): World | undefined {
  const world = isBuiltIn(ref) ? worlds.find(({ name }) => name === ref.name) : undefined;
  return world && versionsOf(world).includes(ref.version) ? atVersion(world, ref.version) : undefined;
}

/**
 * The built-in world that knows a condition's events: its own, or the one that a user's world was made from, as by
 * `createMarket`. Such a world has the original's name and most of its metrics, which a mere namesake has not.
 */
export function originalOf(ref: WorldRef, metrics: World["metrics"]): World | undefined {
  const newest = worlds.find(({ name }) => name === worldKey(ref));
  const world = newest && versionsOf(newest).includes(ref.version) ? atVersion(newest, ref.version) : newest;
  if (!world || isBuiltIn(ref)) return world;
  const names = Object.keys(world.metrics);
  return names.filter((name) => Object.hasOwn(metrics, name)).length > names.length / 2 ? world : undefined;
}
