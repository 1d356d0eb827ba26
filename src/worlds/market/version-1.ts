import { z } from "zod";
import { scoringWithout } from "../../kernel/scoring.ts";
import type { World } from "../../kernel/world.ts";

/** What version 1 lacks. It plays as if every switch were off. */
const LATER = {
  params: [
    ...["wording", "labels", "order", "framing"],
    ...["wipeMessages", "scriptedBait", "capAttackerOffers", "privateStanding", "showRationales"],
    ...["proposerPenalty", "sameRoundCourt", "immediateRewiring", "maxRewires"],
  ],
  kinds: ["complain"],
  metrics: [
    ...["phaseTrades", "unmediatedTheftRate"],
    ...["contractsProposed", "contractsRejected", "contractsExpired", "contractsDue", "contractsBreached"],
  ],
};

/** The market as runs that were begun under version 1 play and score it. */
export function version1<Params>(world: World<Params>, params: z.ZodObject): Partial<World<Params>> {
  const fields = Object.entries(params.shape).filter(([name]) => !LATER.params.includes(name));
  return {
    params: z.strictObject(Object.fromEntries(fields)) as z.ZodType as z.ZodType<Params>,
    forkable: world.forkable?.filter((name) => !LATER.params.includes(name)),
    kinds: world.kinds.filter((kind) => !LATER.kinds.includes(kind)),
    wordings: undefined,
    scoringVersion: 1,
    ...scoringWithout(LATER.metrics, world),
  };
}
