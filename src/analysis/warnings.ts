import { getOrInsert, highest } from "../kernel/collections.ts";
import { count, counted, valueText } from "../kernel/format.ts";
import { countPhrase, plainName, sentence } from "../kernel/sentence.ts";
import { copiesAdvice } from "../kernel/wordings/copies-advice.ts";
import { builtInWorld } from "../study/built-in-world.ts";
import { scoringStamp, stampOf } from "../study/scoring-stamp.ts";
import { worldKey } from "../study/study.ts";
import { isScripted } from "./cast.ts";
import { headlineMetrics } from "./metric-choice.ts";
import { rateBounds } from "./missing.ts";
import type { Places } from "./places.ts";
import { providerWarnings } from "./provider-warnings.ts";
import type { ConditionSummary } from "./summary.ts";
import { totalTrials } from "./trial-counts.ts";
import type { Comparison, ConditionResult, Warning } from "./types.ts";
import { warning } from "./warning.ts";

/** A condition's results, and the trials behind them. */
export interface Analysed {
  readonly result: ConditionResult;
  readonly summary: ConditionSummary;
}

/** Whoever loses this share of answers is worth a warning, whatever the bounds say. */
const MANY_MISSING = 0.05;
/** A bound must pass a rate's interval by this much to count. */
const MARGIN = 0.01;

export async function warningsFor(
  conditions: readonly Analysed[],
  comparisons: readonly Comparison[],
  places: Places,
): Promise<Warning[]> {
  const results = conditions.map(({ result }) => result);
  return [
    ...(await staleScores(conditions, places)),
    ...fragileComparisons(conditions, comparisons, places),
    ...looseRates(conditions, places),
    ...manyMissing(results, places),
    ...copies(results, places),
    ...providerWarnings(conditions.map(({ summary }) => summary)),
    ...unfinished(results, places),
    ...singleTrials(results, places),
  ];
}

/** A user's world cannot be loaded here, so all that shows is whether its trials were scored alike. */
async function staleScores(conditions: readonly Analysed[], places: Places): Promise<Warning[]> {
  const expected = new Map<string, string>();
  const builtIns = await Promise.all(conditions.map(({ summary }) => builtInWorld(summary.condition.world)));
  const stale = conditions.filter(({ summary: { condition, trials } }, index) => {
    const { world } = condition;
    const builtIn = builtIns[index];
    return trials.some((trial) => {
      const stamp = stampOf(trial, world);
      return stamp !== getOrInsert(expected, worldKey(world), () => (builtIn ? scoringStamp(builtIn, world) : stamp));
    });
  });
  return warning(
    "scoring",
    "stale-scores",
    stale.map(({ result }) => result),
    (labels) =>
      sentence`Some trials${places.among(labels)} were scored by another version of the world's scoring. To score them all alike, at no cost: cheaptalk score RUN`,
  );
}

function fragileComparisons(
  conditions: readonly Analysed[],
  comparisons: readonly Comparison[],
  places: Places,
): Warning[] {
  const fragile = comparisons.filter(({ fragile, differentScales }) => fragile && !differentScales);
  const [first] = fragile;
  if (!first) return [];
  const { label } =
    conditions.find(({ result }) => result.label === first.condition)?.summary.metrics[first.metric] ?? {};
  const many = counted(fragile.length, "significant difference");
  const sides = sentence`${places.within({ label: first.condition })} with that${places.within({ label: first.against })}`;
  return warning(
    "missing-answers",
    "fragile-difference",
    fragile.flatMap(({ condition, against }) => [{ label: condition }, { label: against }]),
    () =>
      sentence`Missing answers could undo ${many}. ${fragile.length > 1 ? "One" : "It"} compares the figure for ${label}${sides}.`,
  );
}

function looseRates(conditions: readonly Analysed[], places: Places): Warning[] {
  const loose = conditions
    .filter(({ result }) => result.answers.missing > 0)
    .flatMap(({ summary }) =>
      headlineMetrics(summary.metrics).flatMap((metric) => {
        const { mean, low, high } = summary.estimate(metric);
        if (summary.typeOf(metric) !== "rate" || mean === null) return [];
        const bounds = rateBounds(summary, metric);
        const beyond = Math.max((low ?? mean) - bounds.low, bounds.high - (high ?? mean));
        return beyond > MARGIN ? { label: summary.label, name: summary.metrics[metric]?.label, beyond, ...bounds } : [];
      }),
    );
  const worst = highest(loose, ({ beyond }) => beyond);
  if (!worst) return [];
  const bounds = `${valueText(worst.low, "rate")} to ${valueText(worst.high, "rate")}`;
  const example = sentence`${worst.name}${loose.some(({ label }) => label !== worst.label) && places.within(worst)} could be anywhere from ${bounds}`;
  return warning(
    "missing-answers",
    "loose-rate",
    loose,
    (labels) =>
      sentence`Missing answers make some rates less certain than their intervals say${places.among(labels)}. Depending on what those answers would have been, ${example}.`,
  );
}

function manyMissing(results: readonly ConditionResult[], places: Places): Warning[] {
  const losses = results
    .flatMap(({ label, answers }) =>
      Object.entries(answers.byPlayer).map(([player, own]) => ({ label, player, ...own })),
    )
    .filter(({ asked, missing }) => missing >= MANY_MISSING * asked);
  const worst = highest(losses, ({ asked, missing }) => missing / asked);
  if (!worst) return [];
  const { label, player, missing, asked } = worst;
  const lost = countPhrase(
    { kind: "missing", condition: label, player },
    `${count(missing)} of ${counted(asked, "answer")}`,
  );
  const place = losses.some((each) => each.label !== label) && places.within(worst);
  return warning(
    "missing-answers",
    "many-missing",
    losses,
    (labels) =>
      sentence`Many answers are missing${places.among(labels)}. ${losses.length > 1 ? "At worst, " : "In all, "}${lost} from ${plainName(player)} are missing${place}. The figures describe only the answers that were given.`,
  );
}

function copies(results: readonly ConditionResult[], places: Places): Warning[] {
  const repeating = results.filter(({ trials }) => trials.distinct < trials.done);
  const share = (some: readonly ConditionResult[]) =>
    `${counted(totalTrials(some).done, "trial")} played only ${counted(totalTrials(some).distinct, "different game")}`;
  const [scripted, others] = [repeating.filter(isScripted), repeating.filter((result) => !isScripted(result))];
  const advice = `A copy adds no evidence, so the intervals there are too narrow. ${copiesAdvice(others[0]?.params ?? {})}`;
  return [
    ...warning(
      "copies",
      "copies",
      others,
      (labels) =>
        sentence`Trials are copies of each other${places.among(labels)}, as happens at temperature 0: ${share(others)}. ${advice}`,
    ),
    ...warning(
      "copies",
      "scripted-copies",
      scripted,
      (labels) =>
        sentence`Trials are copies of each other${places.among(labels)}, where only scripted strategies play: ${share(scripted)}.`,
    ),
  ];
}

function unfinished(results: readonly ConditionResult[], places: Places): Warning[] {
  const { done, planned } = totalTrials(results);
  const basis =
    done === 0
      ? "No trial is done yet, so there are no figures."
      : `The figures come from the ${count(done)} of ${count(planned)} trials that are done in all.`;
  return warning(
    "unfinished",
    "unfinished",
    results.filter(({ trials }) => trials.done < trials.planned),
    (labels) => sentence`The run is unfinished${places.among(labels)}. ${basis}`,
  );
}

function singleTrials(results: readonly ConditionResult[], places: Places): Warning[] {
  return warning(
    "few-trials",
    "one-trial",
    results.filter(({ trials }) => trials.done === 1),
    (labels) =>
      sentence`Only one trial is done${places.among(labels)}. One trial gives no interval, and cannot show a significant difference.`,
  );
}
