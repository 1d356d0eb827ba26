import { figurePhrase } from "../kernel/format.ts";
import { sum } from "../kernel/numbers.ts";
import { type Sentence, sentence } from "../kernel/sentence.ts";
import { estimate, type Sample } from "./statistics/interval.ts";
import { isRate, type Scale } from "./statistics/scale.ts";

/** The samples' figure, for a sentence. A rate keeps its count, so that a finding can say "0 of 340". */
export function figureOf(samples: readonly Sample[], scale: Scale): Sentence {
  const found = estimate(samples, scale);
  if (found.mean === null) return sentence`unknown`;
  if (!isRate(scale)) return figurePhrase(found, "mean");
  const outOf = sum(samples.map(({ denominator }) => denominator));
  return figurePhrase(found, "rate", "%", Number.isInteger(outOf) ? outOf : undefined);
}
