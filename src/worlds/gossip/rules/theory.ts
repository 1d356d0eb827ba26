import { figure } from "../../../kernel/wording.ts";
import type { Game } from "./game.ts";
import type { Rules } from "./views.ts";

export interface Theory {
  /** Whether cooperation among self-interested strangers can be subgame perfect. Null where the results do not say. */
  readonly allowed: boolean | null;
  readonly because: string;
  /** Where it is not allowed, the reason in a newcomer's words. */
  readonly barrier?: string;
}

export function theoryOf(rules: Rules, { threshold }: Game): Theory {
  const { horizon, monitoring, showBalances, casting, discount } = rules;
  if (horizon === "finite")
    return { allowed: false, because: "the horizon is finite", barrier: "play has a known end" };
  if (monitoring === "private" && !showBalances)
    return { allowed: false, because: "monitoring is private", barrier: "nobody else hears of it" };
  if (casting === "listed") return { allowed: null, because: "roles do not alternate" };
  // The margin keeps a discount that equals the threshold on paper from falling short of it in floating point.
  const allowed = discount >= threshold - 1e-12;
  if (allowed && monitoring === "private") {
    return { allowed: null, because: "nothing is posted, but a partner's balance betrays some of its past play" };
  }
  const comparison = allowed ? "at least" : "below";
  return {
    allowed,
    because: `the discount of ${discount} is ${comparison} ${figure(threshold, 4)}`,
    ...(!allowed && { barrier: "the future matters too little" }),
  };
}
