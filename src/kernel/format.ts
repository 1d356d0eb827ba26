/** Numbers as tables and sentences show them. */

import type { Estimate, Metric } from "./metrics.ts";
import { type Sentence, worded } from "./sentence.ts";
import { grouped } from "./wording.ts";

type Type = Metric["type"];

export function count(value: number): string {
  return grouped(String(value));
}

/** "1 trial", "2 trials". */
export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Without a unit. A figure and its bounds take their decimals from one `scale`, so that they read alike. */
function digits(value: number, type: Type, scale: number): string {
  if (type === "rate") return [0, 1].includes(Math.abs(value)) ? String(100 * value) : (100 * value).toFixed(1);
  if (scale > 0 && scale < 0.01) return value.toFixed(Math.min(12, 1 - Math.floor(Math.log10(scale))));
  return value.toFixed(scale >= 1000 ? 0 : scale >= 100 ? 1 : scale >= 1 || scale === 0 ? 2 : 3);
}

export function valueText(value: number, type: Type): string {
  return digits(value, type, Math.abs(value)) + (type === "rate" ? "%" : "");
}

/** An estimate's numbers, without units. */
export function partsOf({ mean, low, high }: Estimate, type: Type): { mean: string; bounds?: [string, string] } {
  if (mean === null) return { mean: "–" };
  const scale = Math.max(...[mean, low, high].map((value) => Math.abs(value ?? 0)));
  const show = (value: number) => digits(value, type, scale);
  return { mean: show(mean), ...(low !== null && high !== null && { bounds: [show(low), show(high)] }) };
}

/** For a sentence: "96.7% (94.1 to 99.0)". */
export function figurePhrase(estimate: Estimate, type: Type, unit = "%", outOf?: number): Sentence {
  const { mean, bounds } = partsOf(estimate, type);
  const spread = bounds && estimate.low !== estimate.high ? bounds.join(" to ") : "in every trial";
  const interval = estimate.unbounded ? "no strict interval" : estimate.n === 1 ? "one trial" : spread;
  return worded(estimate, type === "rate" ? mean + unit : mean, interval, outOf);
}

/** The size of a difference, whose direction the sentence gives: "12.0 points (3.1 to 20.9)". */
export function gapPhrase(difference: Estimate, type: Type): Sentence {
  return figurePhrase(magnitude(difference), type, " points");
}

export function figureText(estimate: Estimate, type: Type, unit?: string): string {
  return figurePhrase(estimate, type, unit).text;
}

/** A difference taken the way round that makes it positive. */
export function magnitude(difference: Estimate): Estimate {
  return (difference.mean ?? 0) < 0 ? negated(difference) : difference;
}

/** A difference taken the other way round. */
export function negated({ mean, low, high, ...rest }: Estimate): Estimate {
  const flip = (value: number | null) => value && -value;
  return { mean: flip(mean), low: flip(high), high: flip(low), ...rest };
}

/** "a (openai/gpt-5.2)". Whatever names a player says what it is, so that no strategy passes for a model. */
export function playerText(name: string, model: string): string {
  return name === model || model === `strategy/${name}` ? model : `${name} (${model})`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Any title as a file's name: "el-farol-by-round". */
export function slug(title: string): string {
  const plain = title.normalize("NFKD").replace(/\p{M}/gu, "");
  return (
    plain
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "untitled"
  );
}
