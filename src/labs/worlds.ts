import type { Labs } from "../kernel/lab/labs.ts";
import type { World } from "../kernel/world.ts";
import type { Supplied } from "../players/spec.ts";
import type { RunOptions } from "../run/options.ts";
import { versionFor } from "../run/study-for-run.ts";
import { builtInWorlds } from "../study/built-in-world.ts";
import { loadWorld } from "../study/resolve-world.ts";
import { worldKey } from "../study/study.ts";
import { Tree } from "../study/tree.ts";
import { atVersion } from "../study/world-version.ts";
import { judgeWorld } from "./judge/world.ts";
import { optimiserWorld } from "./redteam/optimiser.ts";

/** The labs' own worlds, by their keys, for replaying a run that holds their trials. */
export const labWorlds: Supplied = new Map([optimiserWorld, judgeWorld].map((world) => [worldKey(world), world]));

/** The built-in worlds that a lab can run on. */
export async function worldsWith(lab: keyof Labs): Promise<World[]> {
  return (await builtInWorlds()).filter(({ labs }) => labs?.[lab]);
}

export interface LabPlace extends Pick<RunOptions, "onNotice"> {
  readonly out: string;
  readonly cwd?: string;
}

/** A lab's `world` option: a built-in world's name, a module's path, or a world itself. It is given at the run's version. */
export async function loadWorldOption(
  given: string | World,
  supplied: Map<string, unknown>,
  { out, cwd = process.cwd(), onNotice }: LabPlace,
) {
  const { world, ref } = await loadWorld(Tree.of({ source: { name: "--world", folder: cwd } }, given), supplied);
  const version = await versionFor(out, world, onNotice);
  return { world: atVersion(world, version), ref: { ...ref, version } };
}
