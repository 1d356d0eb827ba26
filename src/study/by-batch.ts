import { mapValues, unique } from "../kernel/collections.ts";
import { isBatched, withBatches } from "../players/batch/offers.ts";
import { describePlayer, isModel } from "../players/kinds/index.ts";
import type { Condition } from "./study.ts";

/** The conditions, with every model that has a batch service set to use it. Their ids stay the same. */
export function byBatch(conditions: readonly Condition[], notify?: (message: string) => void): Condition[] {
  const batched = conditions.map((each) => ({ ...each, players: mapValues(each.players, withBatches) }));
  const models = batched.flatMap(({ players }) => Object.values(players).filter(isModel));
  const others = unique(models.filter((spec) => !isBatched(spec)).map(describePlayer));
  if (others.length > 0) notify?.(`These have no batch service, and are called as usual: ${others.join(", ")}.`);
  return batched;
}
