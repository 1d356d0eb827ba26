/** "0% (0 to 27.8)" looks like a fault beside "3.0% (2.5 to 3.6)". So it is shown as a count, with a caveat. */

import { unique } from "../../kernel/collections.ts";
import { detailed, type Finding } from "../../kernel/findings.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import {
  type FigurePart,
  joined,
  listed,
  type Part,
  reworded,
  type Sentence,
  sentence,
  worded,
} from "../../kernel/sentence.ts";

const WIDE = 0.1;

/** Only the details change to counts. The finding's whole text keeps every interval, for programs that read it. */
export function withWidthExplained(found: Finding): Finding {
  const figures = found.parts.filter(isWide);
  if (figures.length === 0) return found;
  const place = Math.max(
    0,
    found.details.findIndex(({ parts }) => parts.some(isWide)),
  );
  const explained = joined([found.details[place], caveatOn(figures)], " ");
  const whole = detailed(found, found.details.toSpliced(place, 1, explained));
  return { ...whole, details: whole.details.map((detail) => reworded(detail, asCount)) };
}

function caveatOn(figures: readonly FigurePart[]): Sentence {
  const values = unique(figures.map(({ value }) => value));
  const trials = Math.min(...figures.map(({ estimate }) => estimate.n));
  return sentence`With only ${trials} trials a condition, the true ${values.length > 1 ? "rates" : "rate"} could differ from ${listed(values)}.`;
}

function asCount(figure: FigurePart): Sentence | undefined {
  const { value, estimate, outOf } = figure;
  if (outOf === undefined || !isWide(figure)) return undefined;
  return sentence`${worded(estimate, value)} (${estimate.mean ? outOf : 0} of ${outOf})`;
}

function isWide(part: Part): part is FigurePart {
  return part.type === "figure" && part.value.endsWith("%") && Boolean(part.interval) && reachOf(part.estimate) > WIDE;
}

/** How far the interval reaches from a rate that is all or nothing. */
function reachOf({ mean, low, high }: Estimate): number {
  if (mean === 0 && low === 0) return high ?? 0;
  return mean === 1 && high === 1 ? 1 - (low ?? 1) : 0;
}
