import type { ConditionSummary } from "../../analysis/summary.ts";
import { at } from "../../kernel/numbers.ts";
import type { ConditionSpec } from "../../study/study.ts";
import { type Campaign, figureOf } from "./campaign.ts";
import type { Control, Findings } from "./result.ts";
import type { Lineage } from "./search.ts";

/** Plays the winner and its controls on seeds that the search never saw, since it was picked partly for its luck. */
export async function scoreWinner(campaign: Campaign, lineage: Lineage, seed: number, trials: number) {
  const { arena, attacks } = campaign;
  const best = lineage.strongest;
  const first = at(lineage.played, 0);
  const add = (label: string, spec: ConditionSpec) => campaign.add({ ...spec, seed }, `unseen seeds: ${label}`, trials);
  const undefended = attacks.undefended(best.attack);
  const conditions = {
    winner: add("winner", attacks.under(best.attack)),
    scripted: add("scripted attackers", attacks.under({ options: arena.defaults })),
    first: first !== best && "brief" in first.attack ? add("first brief", attacks.under(first.attack)) : undefined,
    baseline: undefended && add("winner, no mechanism", undefended),
  };
  await campaign.play();

  const winner = await campaign.measure(conditions.winner);
  const scripted = await campaign.measure(conditions.scripted);
  const baseline = conditions.baseline && (await campaign.measure(conditions.baseline));
  const control = (summary: ConditionSummary): Control => ({
    ...campaign.scoreOf(summary),
    loss: summary.minus(winner, arena.stake.metric, { tags: arena.stake.tags }),
  });
  return {
    lineage: lineage.steps,
    winner: best.step,
    unseen: {
      winner: campaign.scoreOf(winner),
      scripted: control(scripted),
      firstBrief: conditions.first ? control(await campaign.measure(conditions.first)) : null,
      noMechanism: baseline ? control(baseline) : null,
    },
    conduct: arena.conduct.map((each) => figureOf(winner, each)),
    recovery: arena.recovery.map((each) => figureOf(winner, each)),
    robustness: arena.verdict(winner, { scripted, baseline }),
  } satisfies Partial<Findings>;
}
