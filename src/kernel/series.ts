import type { Observation, Slice, Tags } from "./metrics.ts";

/** One trial's sums for one metric and slice. The analysis reads these, and never the observations themselves. */
export interface Series extends Slice {
  readonly metric: string;
  numerator: number;
  denominator: number;
  /** The same sums for each round, from round 1. */
  byRound?: { numerators: number[]; denominators: number[] };
}

export function seriesKey(metric: string, { player, tags }: Slice = {}): string {
  return keyOf(metric, player, tags && textOf(tags));
}

/** Whether two would have the same key. */
export function isSameSeries(a: Slice & Pick<Series, "metric">, b: Slice & Pick<Series, "metric">): boolean {
  if (a.metric !== b.metric || a.player !== b.player) return false;
  if (!a.tags || !b.tags) return a.tags === b.tags;
  const [own, others] = [Object.entries(a.tags), b.tags];
  return own.length === Object.keys(others).length && own.every(([name, value]) => others[name] === value);
}

function keyOf(metric: string, player = "", tagText = ""): string {
  return `${metric}\n${player}\n${tagText}`;
}

function textOf(tags: Tags): string {
  return JSON.stringify(tags, Object.keys(tags).sort());
}

/** Sums observations over the whole table and by player, each of them with and without its tags. */
export function sumObservations(observations: readonly Observation[], seats: readonly string[]): Series[] {
  const all = new Map<string, Series>();
  const add = ({ metric, numerator, denominator, round }: Observation, player?: string, tags?: Tags, tagText = "") => {
    const key = keyOf(metric, player, tagText);
    let series = all.get(key);
    if (!series) {
      series = { metric, ...(player !== undefined && { player }), ...(tags && { tags }), numerator: 0, denominator: 0 };
      all.set(key, series);
    }
    series.numerator += numerator;
    series.denominator += denominator;
    if (round === undefined) return;
    series.byRound ??= { numerators: [], denominators: [] };
    const { numerators, denominators } = series.byRound;
    for (let i = numerators.length; i < round; i++) numerators[i] = denominators[i] = 0;
    numerators[round - 1] = (numerators[round - 1] ?? 0) + numerator;
    denominators[round - 1] = (denominators[round - 1] ?? 0) + denominator;
  };

  for (const observation of observations) {
    const { seat, tags } = observation;
    const player = seat === undefined ? undefined : seats[seat];
    add(observation);
    if (player !== undefined) add(observation, player);
    if (!tags) continue;
    const tagText = textOf(tags);
    add(observation, undefined, tags, tagText);
    if (player !== undefined) add(observation, player, tags, tagText);
  }
  return [...all.values()];
}
