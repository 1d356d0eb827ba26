import { everyTwo, unique } from "../../kernel/collections.ts";
import { at } from "../../kernel/numbers.ts";
import { pairedDifference } from "../statistics/difference.ts";
import { type Judgement, judgeFamily } from "../statistics/family.ts";
import { samplesOf } from "./sources.ts";
import type { PivotData } from "./types.ts";

/** `difference` is `player` minus `against`, at the table of the condition with this label. */
export interface PlayerComparison extends Judgement {
  readonly condition: string;
  readonly player: string;
  readonly against: string;
}

/** Every two players who shared a table in one world, as one family: the gaps that findings count. */
export function comparePlayers({ conditions, scales }: PivotData, world: string, metric: string): PlayerComparison[] {
  const pairs = conditions
    .filter((condition) => condition.world === world)
    .flatMap((condition) => {
      const samplesFor = (player: string) => {
        const column = condition.columns.find((one) => one.metric === metric && one.player === player && !one.tags);
        return column ? samplesOf({ ...column, condition }) : [];
      };
      return everyTwo(unique(condition.seats)).map(([player, against]) => ({
        sides: { condition: condition.label, player, against },
        test: pairedDifference(samplesFor(player), samplesFor(against), scales[metric] ?? "mean"),
      }));
    })
    .filter(({ test }) => test.estimate.mean !== null);
  return judgeFamily(pairs.map(({ test }) => test)).map((judged, index) => ({ ...at(pairs, index).sides, ...judged }));
}
