/** The built-in worlds, and which of them can speak of a stored condition. Finding out runs no user's code. */

import type { World } from "../kernel/world.ts";
import { allWorlds, worldNamed } from "../worlds/index.ts";
import { isBuiltIn, type WorldRef, worldKey } from "./study.ts";
import { atVersion, versionsOf } from "./world-version.ts";

export const builtInWorlds = allWorlds;

/** The built-in world that played a condition, if this release can play that version. */
export async function builtInWorld(ref: WorldRef): Promise<World | undefined> {
  const world = isBuiltIn(ref) ? await worldNamed(ref.name) : undefined;
  return world && versionsOf(world).includes(ref.version) ? atVersion(world, ref.version) : undefined;
}

/**
 * The built-in world that knows a condition's events: its own, or the one that a user's world was made from, as by
 * `createMarket`. Such a world has the original's name and most of its metrics, which a mere namesake has not.
 */
export async function originalOf(ref: WorldRef, metrics: World["metrics"]): Promise<World | undefined> {
  const newest = await worldNamed(worldKey(ref));
  const world = newest && versionsOf(newest).includes(ref.version) ? atVersion(newest, ref.version) : newest;
  if (!world || isBuiltIn(ref)) return world;
  const names = Object.keys(world.metrics);
  return names.filter((name) => Object.hasOwn(metrics, name)).length > names.length / 2 ? world : undefined;
}
