import { guardOf } from "../../analysis/conclusions/guard.ts";
import { describeCharts } from "../../analysis/conclusions/page.ts";
import { WorldStudy } from "../../analysis/world-study.ts";
import { capitalised } from "../../kernel/format.ts";
import { at } from "../../kernel/numbers.ts";
import type { Chart } from "../../kernel/page/charts.ts";
import { summaryOf } from "../compose.ts";
import type { Campaign } from "./campaign.ts";
import { type Findings, unseenScores } from "./result.ts";

/** The world's own overview, of the winner and its controls alone. The search's candidates would crowd them out. */
export async function unseenCharts({ study, arena, attacks, runner }: Campaign, findings: Findings): Promise<Chart[]> {
  const scores = unseenScores(findings);
  const conditions = study.conditions.filter(({ id }) => scores.some(({ condition }) => condition === id));
  const labels = conditions.map(({ label }) => label);
  const summaries = await Promise.all(conditions.map((one) => summaryOf(runner.store, one, attacks.world)));
  const unseen = at(WorldStudy.allOf({ ...study, conditions, baseline: labels[0] }, summaries), 0);
  const { overview = [] } = describeCharts(attacks.world, unseen, {}, guardOf(new Map()));
  const stake: Chart = {
    type: "intervals",
    title: `${capitalised(arena.stake.label)} on unseen seeds`,
    note: "Lower is a stronger attack.",
    metrics: [arena.stake],
    rows: scores.map(({ label, utility }) => ({ title: label, estimates: [utility] })),
    wide: true,
  };
  // A world's charts cannot show a stake that is scored apart from its metrics.
  return [...(arena.scoring || overview.length === 0 ? [stake] : []), ...overview].map((chart) => among(labels, chart));
}

function among(conditions: readonly string[], chart: Chart): Chart {
  if (chart.type === "network") return chart;
  if (chart.type !== "menu") return { conditions, ...chart };
  const options = chart.options.map(({ label, charts }) => ({
    label,
    charts: charts.map((each) => among(conditions, each)),
  }));
  return { ...chart, options };
}
