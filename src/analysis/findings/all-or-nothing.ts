/** "0% (0 to 27.8)" looks like a fault beside "3.0% (2.5 to 3.6)". So it is given as a count, and its interval in words. */

import { detailed, type Finding } from "../../kernel/findings.ts";
import { valueText } from "../../kernel/format.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { type FigurePart, type Part, reworded, type Sentence, sentence, worded } from "../../kernel/sentence.ts";

const WIDE = 0.1;

export function withWidthExplained(found: Finding): Finding {
  const figure = found.parts.find(isWide);
  if (!figure) return found;
  const { value, estimate } = figure;
  const reach = valueText(reachOf(estimate), "rate");
  const why = sentence`All ${estimate.n} trials gave ${value}, but with so few trials, up to ${reach} of further trials could hold an exception.`;
  const { details } = found;
  const beside = details.find(({ parts }) => parts.some(isWide));
  if (!beside) return detailed(found, [why, ...details]);
  const first = beside.parts.find(isWide);
  const counted = reworded(beside, (part) => (part === first ? asCount(part) : undefined));
  return detailed(found, details.with(details.indexOf(beside), sentence`${counted} ${why}`));
}

function isWide(part: Part): part is FigurePart {
  return part.type === "figure" && part.value.endsWith("%") && Boolean(part.interval) && reachOf(part.estimate) > WIDE;
}

/** How far the interval reaches from a rate that is all or nothing. */
function reachOf({ mean, low, high }: Estimate): number {
  if (mean === 0 && low === 0) return high ?? 0;
  return mean === 1 && high === 1 ? 1 - (low ?? 1) : 0;
}

function asCount({ estimate, value, outOf }: FigurePart): Sentence | undefined {
  if (outOf === undefined) return undefined;
  return sentence`${worded(estimate, value)} (${estimate.mean ? outOf : 0} of ${outOf})`;
}
