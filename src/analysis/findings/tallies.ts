/** How many of some differences are significant, in words. */

import { unique } from "../../kernel/collections.ts";
import type { Gap } from "../../kernel/findings.ts";
import { count, counted } from "../../kernel/format.ts";
import { type Between, countPhrase, listed, plainName, type Sentence, sentence } from "../../kernel/sentence.ts";

const MOST_PLAYERS_NAMED = 4;

export function tally(gaps: readonly Gap[], noun: string): string {
  return isWorthCounting(gaps) ? ` ${tallyWords(gaps, counted(gaps.length, noun))}.` : "";
}

/** @param gaps All that the study has of this metric, so that the count is that of the list which it leads to. */
export function conditionTally(gaps: readonly Gap[], metric: string, hasBaseline: boolean): Sentence {
  if (!isWorthCounting(gaps)) return sentence``;
  const all = `${counted(gaps.length, "comparison")} ${hasBaseline ? "with the baseline" : "between conditions"}`;
  return sentence`${link(gaps, metric, "conditions", tallyWords(gaps, all))}.`;
}

/** @param gaps As for `conditionTally`. */
export function playerTally(gaps: readonly (Gap<string> & { condition: unknown })[], metric: string): Sentence {
  if (!isWorthCounting(gaps)) return sentence``;
  const players = unique(gaps.flatMap(({ upper, lower }) => [upper, lower])).sort();
  const { length } = unique(gaps.map(({ condition }) => condition));
  const conditions = counted(length, "condition");
  if (players.length === 2) {
    const words = `${significantIn(gaps) || "none"} of the ${length}`;
    return sentence`The two players were compared in ${conditions}, and differ significantly in ${link(gaps, metric, "players", words)}${directionOf(gaps)}.`;
  }
  const who = players.length <= MOST_PLAYERS_NAMED ? listed(players.map(plainName)) : "the players";
  const pairs = (players.length * (players.length - 1)) / 2;
  const where =
    gaps.length === pairs * length ? `${length > 1 ? "each of " : ""}${conditions}` : "the conditions where they met";
  const words = tallyWords(gaps, counted(gaps.length, "comparison"));
  return sentence`Comparing ${who} with each other takes ${pairs} comparisons, which were made in ${where}. ${link(gaps, metric, "players", words)}.`;
}

function directionOf(gaps: readonly Gap<string>[]): string {
  const leaders = gaps.flatMap(({ significant, upper }) => (significant ? upper : []));
  if (leaders.length < 2) return "";
  return `, ${unique(leaders).length === 1 ? "each time" : "but not always"} in the same direction`;
}

function isWorthCounting(gaps: readonly Gap[]): boolean {
  return gaps.length > 1 && gaps.some(({ tested }) => tested);
}

function significantIn(gaps: readonly Gap[]): number {
  return gaps.filter(({ significant }) => significant).length;
}

function tallyWords(gaps: readonly Gap[], all: string): string {
  const significant = significantIn(gaps);
  return `${significant === 0 ? "None" : count(significant)} of ${all} ${significant <= 1 ? "is" : "are"} significant`;
}

function link(gaps: readonly Gap[], metric: string, between: Between, words: string): Sentence {
  return countPhrase({ kind: "comparisons", metric, between, significant: significantIn(gaps) > 0 }, words);
}
