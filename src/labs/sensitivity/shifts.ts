import type { Addend, Side } from "../../analysis/addends.ts";
import { valuesOf } from "../../analysis/missing.ts";
import { rangeOf } from "../../analysis/statistics/scale.ts";
import type { ConditionSummary } from "../../analysis/summary.ts";
import type { Contrast, Subject } from "../../kernel/findings.ts";
import { at } from "../../kernel/numbers.ts";
import { signOf } from "../compose.ts";
import type { Design, Factor, Variant } from "./design.ts";
import type { Shift } from "./judge.ts";
import { PairedSum } from "./paired-sum.ts";
import type { Movement } from "./result.ts";

/** Each variant's finished trials, in the order of the study's conditions. */
export type Summaries = (variant: Variant) => readonly ConditionSummary[];

export type PlacedShift = Shift & Pick<Movement, "level" | "against" | "of" | "minus">;

/** Finds any figure of the study in each variant, and how far it shifts between them. */
export class Shifts {
  readonly #places: ReadonlyMap<string, number>;

  /** @param share The margin, as a share of a metric's scale. */
  constructor(
    private readonly design: Design,
    private readonly summaries: Summaries,
    private readonly share: number,
  ) {
    this.#places = new Map(design.own.conditions.map(({ label }, index) => [label, index]));
  }

  /**
   * One for each of the factor's levels, but none where the metric has no meaning.
   * @param isClaim Whether a finding rests on the sign.
   */
  of({ reference, others }: Factor, metric: string, contrast: Contrast, isClaim = false): PlacedShift[] {
    const sumIn = (variant: Variant) => new PairedSum(this.#terms(variant, contrast, 1), metric);
    const sign = isClaim ? signOf(sumIn(this.design.own).bounds()) : 0;
    const margin = this.#margin(metric, contrast);
    return others.flatMap(({ name, variant }) => {
      const terms = [...this.#terms(variant, contrast, 1), ...this.#terms(reference.variant, contrast, -1)];
      const movement = new PairedSum(terms, metric);
      const tooManyMissing = movement.missingShare > this.share && !this.#isBounded(movement, terms, metric);
      const varied = sumIn(variant);
      if (varied.estimate.mean === null && sumIn(reference.variant).estimate.mean === null && !tooManyMissing)
        return [];
      const claim = sign === 0 ? undefined : { sign, varied };
      return { level: name, against: reference.name, ...contrast, movement, margin, tooManyMissing, claim };
    });
  }

  /** Filling in bounds a rate of the whole table. A mean has no bounds, and one player may have lost more than its part. */
  #isBounded(movement: PairedSum, terms: readonly Addend[], metric: string): boolean {
    const isTableRate = ({ player, summary }: Side) => player === undefined && summary.typeOf(metric) === "rate";
    return movement.estimate.mean !== null && terms.every(({ sides }) => sides.every(isTableRate));
  }

  #terms(variant: Variant, { of, minus }: Contrast, sign: 1 | -1): Addend[] {
    const term = (subject: Subject, weight: number) => ({
      weight,
      sides: this.#in(variant, subject).map((summary) => ({ summary, player: subject.player })),
    });
    return [term(of, sign), ...(minus ? [term(minus, -sign)] : [])];
  }

  #in(variant: Variant, { conditions }: Subject): ConditionSummary[] {
    return conditions.map((label) => at(this.summaries(variant), this.#places.get(label) ?? -1));
  }

  /** A difference has the margins of both its figures. */
  #margin(metric: string, { of, minus }: Contrast): number {
    const everywhere = (subject: Subject) => this.design.variants.flatMap((variant) => this.#in(variant, subject));
    const scaleOf = (subject: Subject) => scale(everywhere(subject), metric, subject.player);
    return this.share * (scaleOf(of) + (minus ? scaleOf(minus) : 0));
  }
}

/** The width of a metric's range, or without one, the largest size that the figure took in any trial or round. */
function scale(summaries: readonly ConditionSummary[], metric: string, player?: string): number {
  const { min, max } = rangeOf(at(summaries, 0).scaleOf(metric));
  if (Number.isFinite(max - min)) return max - min;
  return summaries
    .flatMap(({ trials }) => trials.flatMap(({ series }) => series))
    .filter((series) => series.metric === metric && series.player === player && !series.tags)
    .flatMap(valuesOf)
    .reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
}
