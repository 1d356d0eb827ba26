import { mapValues } from "../kernel/collections.ts";
import { canonical, digest } from "../kernel/json.ts";
import { identityOf } from "../players/kinds/index.ts";
import type { ConditionSpec } from "./study.ts";

/** A hash of whatever can change play. Paths, prices, keys, timeouts and tags cannot, so changing them loses nothing. */
export function conditionId({ world, params, seats, players, seed, branch }: ConditionSpec): string {
  const { name, variant, version, module, supplied, revision } = world;
  return digest(
    canonical({
      world: { name, variant, version, module: module?.hash, supplied, revision },
      params,
      seats,
      players: mapValues(players, identityOf),
      seed,
      branch,
    }),
  );
}
