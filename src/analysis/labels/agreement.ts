import { groupBy, unique } from "../../kernel/collections.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { sum } from "../../kernel/numbers.ts";
import { estimate } from "../statistics/interval.ts";

/** One passage's two labels. */
export interface LabelPair {
  /** The trial's number. Trial k shares its random draws across conditions, so it stays one sample. */
  readonly trial: number;
  readonly first: string;
  readonly second: string;
}

export interface Agreement {
  /** How many passages have both labels. */
  readonly passages: number;
  /** The share of them whose labels are the same. */
  readonly agreed: Estimate;
  /** Cohen's kappa. Null where both gave one and the same label throughout, so that chance would agree as well. */
  readonly kappa: number | null;
  /** How often each pair of labels was given. */
  readonly counts: readonly { readonly first: string; readonly second: string; readonly passages: number }[];
}

export function agreementOf(pairs: readonly LabelPair[]): Agreement {
  const matches = (some: readonly LabelPair[]) => some.filter(({ first, second }) => first === second).length;
  const samples = [...groupBy(pairs, ({ trial }) => trial).values()].map((some) => ({
    numerator: matches(some),
    denominator: some.length,
  }));
  const share = (side: "first" | "second", label: string) =>
    pairs.filter((pair) => pair[side] === label).length / pairs.length;
  const labels = unique(pairs.flatMap(({ first, second }) => [first, second])).sort();
  const byChance = sum(labels.map((label) => share("first", label) * share("second", label)));
  return {
    passages: pairs.length,
    agreed: estimate(samples, "rate"),
    kappa: labels.length < 2 ? null : (matches(pairs) / pairs.length - byChance) / (1 - byChance),
    counts: labels.flatMap((first) =>
      labels.flatMap((second) => {
        const passages = pairs.filter((pair) => pair.first === first && pair.second === second).length;
        return passages > 0 ? { first, second, passages } : [];
      }),
    ),
  };
}
