import type { World } from "../kernel/world.ts";

/** Each is imported when it is wanted, as most commands need only one. */
const WORLDS = new Map<string, () => Promise<World>>([
  ["promises", async () => (await import("./promises/world.ts")).promises],
  ["gossip", async () => (await import("./gossip/world.ts")).gossip],
  ["market", async () => (await import("./market/world.ts")).market],
]);

export const WORLD_NAMES: readonly string[] = [...WORLDS.keys()];

export async function worldNamed(name: string): Promise<World | undefined> {
  return WORLDS.get(name)?.();
}

export function allWorlds(): Promise<World[]> {
  return Promise.all([...WORLDS.values()].map((load) => load()));
}
