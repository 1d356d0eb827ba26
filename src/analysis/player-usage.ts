import { memoised } from "../kernel/collections.ts";
import { counted, playerText } from "../kernel/format.ts";
import { canonical, digest } from "../kernel/json.ts";
import { sum } from "../kernel/numbers.ts";
import { playerName, type Sentence } from "../kernel/sentence.ts";
import { describePlayer, identityOf } from "../players/kinds/index.ts";
import type { PlayerSpec } from "../players/spec.ts";
import type { TrialKey, Usage } from "../store/records.ts";
import type { ConditionSummary } from "./summary.ts";

/** One entry of a trial's usage, with whose it is and where it was run up. */
export interface PlayerUsage extends Usage, TrialKey {
  readonly label: string;
  readonly spec: PlayerSpec;
  readonly who: Sentence;
  /** The same wherever the player has this name and these settings. */
  readonly identity: string;
}

export function playerUsage(summaries: readonly ConditionSummary[]): PlayerUsage[] {
  return summaries.flatMap(usageIn);
}

const usageIn = memoised(({ label, condition, trials }: ConditionSummary): PlayerUsage[] =>
  Object.entries(condition.players).flatMap(([name, spec]) => {
    const shared = {
      label,
      spec,
      condition: condition.id,
      identity: digest(name, canonical(identityOf(spec))),
      who: playerName(name, playerText(name, describePlayer(spec))),
    };
    return trials.flatMap(({ trial, usage }) =>
      usage.filter(({ player }) => player === name).map((each) => ({ trial, ...shared, ...each })),
    );
  }),
);

export function callsIn(usage: readonly Pick<Usage, "calls">[]): string {
  return counted(sum(usage.map(({ calls }) => calls)), "call");
}
