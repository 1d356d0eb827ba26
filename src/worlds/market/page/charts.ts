import { unique } from "../../../kernel/collections.ts";
import { counted } from "../../../kernel/format.ts";
import { sum } from "../../../kernel/numbers.ts";
import type { Chart, LineChart } from "../../../kernel/page/charts.ts";
import type { PageCondition } from "../../../kernel/page/page.ts";
import type { MarketParams } from "../rules/params.ts";

type Condition = PageCondition<MarketParams>;

export function overview(all: readonly Condition[]): Chart[] {
  const utility = (condition: Condition) => condition.estimate("utility").mean ?? -Infinity;
  const ranked = all.toSorted((a, b) => utility(b) - utility(a));
  const conditions = ranked.map(({ label }) => label);
  return [
    {
      type: "intervals",
      title: "Ranking by utility",
      note: "A founder's total over a trial. Comparisons says which gaps are significant.",
      metrics: ["utility"],
      conditions,
    },
    {
      type: "intervals",
      title: "Inequality, in the same order",
      note: "The Gini coefficient of founders' totals. Lower is more equal.",
      metrics: ["gini"],
      conditions,
    },
    utilityByRound(ranked),
    {
      type: "intervals",
      title: "Theft against shortfall",
      note: "Why offers between founders failed once taken up: the goods were stolen, or a side lacked them.",
      metrics: [
        { metric: "theftRate", label: "theft" },
        { metric: "shortfallRate", label: "shortfall" },
      ],
      conditions,
      wide: true,
    },
  ];
}

/** Beside the baseline, more noisy lines than this cannot be told apart. */
const MOST_OTHERS = 3;

function utilityByRound(ranked: readonly Condition[]): Chart {
  const base = ranked.find(({ isBaseline }) => isBaseline) ?? ranked.at(-1);
  const others = ranked.filter((condition) => condition !== base);
  const option = (label: string, beside: readonly Condition[]) => {
    const drawn = base ? [base, ...beside] : beside;
    const chart: Chart = {
      type: "lines",
      title: "Utility by round",
      note: "A founder's mean utility in each round. Dashed lines mark the waves of trolls.",
      metrics: ["roundUtility"],
      conditions: drawn.map((condition) => condition.label),
      events: wavesOf(drawn),
      wide: true,
    };
    return { label, charts: [chart] };
  };
  const options = [
    option(others.length > MOST_OTHERS ? `The top ${MOST_OTHERS}` : "All", others.slice(0, MOST_OTHERS)),
    ...(others.length > 1 ? others : []).map((other) => option(other.label, [other])),
  ];
  return { type: "menu", label: `Beside ${base?.label}`, options };
}

/** A wave bears its size only where every condition has the same. */
function wavesOf(conditions: readonly Condition[]): LineChart["events"] {
  const schedules = conditions.map(({ params }) => params.trolls);
  return unique(schedules.flat().map(({ round }) => round)).map((round) => {
    const [size = 0, ...more] = unique(
      schedules.map((waves) => sum(waves.map((wave) => (wave.round === round ? wave.count : 0)))),
    );
    return { round, label: more.length > 0 ? "trolls, in some" : `+${counted(size, "troll")}` };
  });
}

export function detail(condition: Condition): Chart[] {
  const events = wavesOf([condition]);
  return [
    {
      type: "network",
      title: "The trade network",
      note: "Seats stand in a ring, each marked with the good that it makes. Faint lines join neighbours.",
      edges: { line: "swap", arrow: "theft, pointing at the thief", dashed: "shortfall" },
      nodes: { circle: "founder", square: "troll" },
      wide: true,
    },
    { type: "lines", title: "A founder's utility, by round", metrics: ["roundUtility"], events },
    { type: "lines", metrics: ["theftRate"], events },
    { type: "intervals", title: "Utility by player", metrics: ["utility"] },
    {
      type: "intervals",
      title: "Who steals, and who falls short",
      metrics: [
        { metric: "ownTheftRate", label: "own theft rate" },
        { metric: "ownShortfallRate", label: "own shortfall rate" },
      ],
    },
  ];
}
