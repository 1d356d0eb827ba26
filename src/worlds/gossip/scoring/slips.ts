/** A strategy with `noise` sometimes cooperates when it means to defect, which can be all the cooperation there is. */

import { groupBy, unique } from "../../../kernel/collections.ts";
import { valueText } from "../../../kernel/format.ts";
import { pick } from "../../../kernel/json.ts";
import type { Summary } from "../../../kernel/metrics.ts";
import { mean } from "../../../kernel/numbers.ts";
import { listed, plainName, sentence } from "../../../kernel/sentence.ts";

/** Undefined where nobody slips. */
export function slipsIn(conditions: readonly Summary<unknown>[]) {
  const slippers = conditions.flatMap(noiseBySeat).filter(({ noise }) => noise > 0);
  if (slippers.length === 0) return undefined;
  const couldExplainAll = conditions.every(
    (condition) =>
      (condition.estimate("cooperation").low ?? 1) <= mean(noiseBySeat(condition).map(({ noise }) => noise)),
  );
  const clauses = [...groupBy(slippers, ({ player }) => player)].map(([player, seats]) => {
    const chances = unique(seats.map(({ noise }) => valueText(noise, "rate")));
    return sentence`${plainName(player)} is set to do the opposite of what it intends in ${listed(chances, "or")} of its moves`;
  });
  return { couldExplainAll, detail: sentence`Some cooperation may be a slip, because ${listed(clauses)}.` };
}

function noiseBySeat({ seats, players }: Summary<unknown>) {
  return seats.map((player) => ({ player, noise: Number(pick(players, player, "options", "noise") ?? 0) }));
}
