/** Main effects, interactions and trends, and the contrasts that a study planned. docs/effects.md gives the method. */

import { at } from "../../kernel/numbers.ts";
import type { Levels } from "../../study/design/cells.ts";
import { spanOf } from "../../study/design/steps.ts";
import { type PlannedContrast, worldKey } from "../../study/study.ts";
import { headlineMetrics } from "../metric-choice.ts";
import { isFragile } from "../missing.ts";
import { baselineLevels } from "../pairs.ts";
import { judgeFamily } from "../statistics/family.ts";
import { NO_ESTIMATE } from "../statistics/interval.ts";
import type { Effect } from "../types.ts";
import type { WorldStudy } from "../world-study.ts";
import { type Measured, Measurer } from "./measure.ts";
import { questionsOf, sharesOf } from "./questions.ts";

/**
 * @param all Whether on every metric that is compared, or on none. By default, on the headline ones and those wanted.
 * @param wanted Metrics to compare however large the study is.
 */
export function effectsIn(study: WorldStudy, all?: boolean, wanted = (_metric: string) => false): Effect[] {
  return study
    .metricsToCompare(wanted)
    .filter((metric) => all ?? (wanted(metric) || headlineMetrics(study.metrics).includes(metric)))
    .flatMap((metric) => effectsOn(study, metric));
}

/** Each metric is a family of its own, so asking for more changes none of the rest. */
export function effectsOn(study: WorldStudy, metric: string): Effect[] {
  const baseline = baselineLevels(study.conditions, study.baseline);
  const family = Measurer.allOf(study.played, metric).flatMap((measurer) =>
    questionsOf(measurer.design, baseline).flatMap((steps) => measurer.measure(steps) ?? []),
  );
  return judged(study, family, sharesOf(family.map(({ steps }) => steps)));
}

type Asked = Measured & { readonly label?: string; readonly where?: Levels };

const UNMEASURED = {
  addends: [],
  difference: { estimate: NO_ESTIMATE, p: null, error: null, pairs: 0, counted: 0 },
  settings: 0,
};

/** One family, whatever their metrics. A contrast that the trials cannot answer is still listed. */
export function plannedContrasts(study: WorldStudy): Effect[] {
  const measure = (contrast: PlannedContrast): Asked[] => {
    const { metric, steps, where } = contrast;
    const found = Measurer.allOf(study.played, metric).flatMap((measurer) => measurer.measure(steps, where) ?? []);
    return (found.length > 0 ? found : [UNMEASURED]).map((measured) => ({ ...contrast, ...measured }));
  };
  return judged(study, study.record.contrasts?.flatMap(measure) ?? []);
}

function judged(study: WorldStudy, family: readonly Asked[], shares?: number[]): Effect[] {
  const differences = family.map(({ difference }) => difference);
  return judgeFamily(differences, shares).map((judgement, index) => {
    const { label, metric, steps, where = {}, game, addends, settings } = at(family, index);
    const [step, other] = steps;
    const { mean } = judgement.difference;
    return {
      ...(label !== undefined && { label }),
      ...{ metric, world: worldKey(study.world), factors: steps.map(({ factor }) => factor), steps },
      ...study.namesIn({ steps, where }),
      ...(Object.keys(where).length > 0 && { where }),
      ...(game !== undefined && { game }),
      settings,
      ...judgement,
      ...(step?.trend && !other && mean !== null && { slope: mean / spanOf(step) }),
      ...(isFragile(addends, metric, judgement) && { fragile: true }),
    };
  });
}
