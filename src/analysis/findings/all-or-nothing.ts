/** "0% (0 to 27.8)" looks like a fault beside "3.0% (2.5 to 3.6)". So it is given as a count, and then explained. */

import { detailed, type Finding } from "../../kernel/findings.ts";
import { valueText } from "../../kernel/format.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { type FigurePart, type Part, reworded, sentence, worded } from "../../kernel/sentence.ts";

const WIDE = 0.1;

export function withWidthExplained(found: Finding): Finding {
  const { details } = found;
  const beside = details.find(({ parts }) => parts.some(isWide));
  const figure = (beside ?? found).parts.find(isWide);
  if (!figure) return found;
  const { value, interval, estimate, outOf } = figure;
  const reach = valueText(reachOf(estimate), "rate");
  const why = sentence`Every trial gave ${value}, but ${estimate.n} trials are few: at 95% confidence, up to ${reach} of further trials might give ${estimate.mean ? "less" : "more"}.`;
  if (!beside) return detailed(found, [why, ...details]);
  if (outOf === undefined) return detailed(found, details.with(details.indexOf(beside), sentence`${beside} ${why}`));

  const count = sentence`${worded(estimate, value)} (${estimate.mean ? outOf : 0} of ${outOf})`;
  const counted = sentence`${reworded(beside, (part) => (part === figure ? count : undefined))} ${why}`;
  const inTables = sentence`Tables write this as ${worded(estimate, value, interval)}, which is wide because its sample is the ${estimate.n} trials, not the ${outOf} cases.`;
  return detailed(found, details.toSpliced(details.indexOf(beside), 1, counted, inTables));
}

function isWide(part: Part): part is FigurePart {
  return part.type === "figure" && part.value.endsWith("%") && Boolean(part.interval) && reachOf(part.estimate) > WIDE;
}

/** How far the interval reaches from a rate that is all or nothing. */
function reachOf({ mean, low, high }: Estimate): number {
  if (mean === 0 && low === 0) return high ?? 0;
  return mean === 1 && high === 1 ? 1 - (low ?? 1) : 0;
}
