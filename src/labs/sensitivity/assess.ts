import { headlineMetrics } from "../../analysis/metric-choice.ts";
import { highest, recordOf } from "../../kernel/collections.ts";
import type { Contrast, Finding } from "../../kernel/findings.ts";
import { at, sum } from "../../kernel/numbers.ts";
import type { World } from "../../kernel/world.ts";
import type { Study } from "../../study/study.ts";
import type { Design, Factor } from "./design.ts";
import { ownFindings } from "./findings.ts";
import { judge, trialsToHold } from "./judge.ts";
import { type Assessment, type FactorResult, type Movement, REASONS, worstOf } from "./result.ts";
import { type PlacedShift, Shifts, type Summaries } from "./shifts.ts";

export interface Setup {
  readonly source: Study;
  readonly world: World;
  readonly design: Design;
  /** The metrics that the user named, if any. */
  readonly chosen: readonly string[];
  /** As a share of each metric's scale. */
  readonly margin: number;
}

/** All that one factor does to one metric or finding, before it is judged. */
interface Row extends Pick<FactorResult, "name" | "metric"> {
  readonly shifts: readonly PlacedShift[];
}

export function assess({ source, world, design, chosen, margin }: Setup, summaries: Summaries): Assessment {
  const metrics = chosen.length > 0 ? chosen : headlineMetrics(world.metrics);
  const found = ownFindings(source, world, summaries(design.own)).filter(
    ({ metric }) => chosen.length === 0 || chosen.includes(metric),
  );
  const shifts = new Shifts(design, summaries, margin);
  const rowsOf = (metric: string, figures: readonly Contrast[], isClaim = false): Row[] => {
    const shiftsBy = (factor: Factor) => figures.flatMap((figure) => shifts.of(factor, metric, figure, isClaim));
    return design.factors.map((factor) => ({ name: factor.name, metric, shifts: shiftsBy(factor) }));
  };
  const labels = design.own.conditions.map(({ label }) => label);
  const ofMetrics = metrics.flatMap((metric) => rowsOf(metric, figuresOf({ conditions: labels })));
  const ofFindings = found.map((finding) => {
    const { metric, contrasts = [] } = finding;
    return {
      finding,
      rows: contrasts.length > 0 ? rowsOf(metric, contrasts, true) : rowsOf(metric, figuresOf(finding)),
    };
  });

  const all = [...ofMetrics, ...ofFindings.flatMap(({ rows }) => rows)];
  const tests = countTests(all);
  const everyShift = all.flatMap(({ shifts }) => shifts);
  const needed = trialsToHold(everyShift, tests) ?? 0;
  const played = Math.max(...summaries(design.own).map(({ trials }) => trials.length));
  const findings = ofFindings.flatMap(({ finding, rows }) => {
    const factors = rows.flatMap((row) => resultOf(row, tests));
    return factors.length > 0 ? { ...finding, verdict: worstOf(factors), factors } : [];
  });
  const reversals = findings.flatMap(({ factors }) => factors.filter(({ reason }) => reason === "reversed"));
  const factors = ofMetrics
    .flatMap((row) => resultOf(row, tests))
    .map((own) => {
      const reversal = reversals.find(({ name, metric }) => name === own.name && metric === own.metric);
      return reversal && own.verdict !== "depends" ? { ...reversal, movements: own.movements } : own;
    });
  const variants = design.variants.map((variant) => ({
    name: variant.name,
    ...(variant.factor && { factor: variant.factor }),
    conditions: summaries(variant).map((summary) => ({
      id: summary.condition.id,
      label: summary.label,
      metrics: recordOf(metrics, (metric) => summary.estimate(metric)),
    })),
  }));
  return {
    verdict: worstOf([...factors, ...findings]),
    factors,
    findings,
    variants,
    untested: design.untested,
    ...(needed > played && { trialsNeeded: needed }),
  };
}

/** A player's figure over these conditions together, or else the table's in each. */
function figuresOf({ conditions, player }: Pick<Finding, "conditions" | "player">): Contrast[] {
  if (player !== undefined) return [{ of: { conditions, player } }];
  return conditions.map((label) => ({ of: { conditions: [label] } }));
}

/** A finding often quotes a metric's own figure, and that is one test. A reversal is another. */
function countTests(rows: readonly Row[]): number {
  const tests = rows.flatMap(({ name, metric, shifts }) =>
    shifts.map(
      ({ level, of, minus, claim }) => [JSON.stringify([name, metric, level, of, minus]), claim ? 2 : 1] as const,
    ),
  );
  return sum(new Map(tests).values());
}

function resultOf({ name, metric, shifts }: Row, tests: number): FactorResult[] {
  const movements = shifts.map((shift): Movement => {
    const { level, against, of, minus, movement, margin } = shift;
    const reason = judge(shift, tests);
    return {
      ...{ verdict: REASONS[reason], reason, level, against, of, ...(minus && { minus }) },
      ...{ movement: movement.estimate, margin, ...(movement.copies && { copies: true as const }) },
    };
  });
  return movements.length > 0 ? [{ name, metric, ...decisive(movements), movements }] : [];
}

/** Of the movements with the gravest ground for their verdict, the largest. */
export function decisive<Item extends Movement>(movements: readonly Item[]): Item {
  const gravest = Object.keys(REASONS).find((reason) => movements.some((each) => each.reason === reason));
  const size = ({ movement, margin }: Item) => Math.abs(movement.mean ?? 0) / (margin || 1);
  const deciding = movements.filter(({ reason }) => reason === gravest);
  return highest(deciding, size) ?? at(movements, 0);
}
