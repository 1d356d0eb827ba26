import { unique } from "./collections.ts";
import type { Estimate, Summary, Verdict } from "./metrics.ts";
import {
  type Between,
  briefly,
  joined,
  listed,
  plainName,
  type Sentence,
  sentence,
  statement,
  trimmed,
  type Words,
} from "./sentence.ts";

/** Something that a study found. Its `text` and `parts` are the whole, with every interval: the answer, and then the details. */
export interface Finding extends Sentence {
  /** One short sentence with plain names, which claims no more than the statistics allow. */
  readonly answer: Sentence;
  /** The figures, what was compared with what, and the caveats. */
  readonly details: readonly Sentence[];
  /** Which finding this is, whatever its words and figures: `spread`, `gossip-effect`. */
  readonly code: string;
  /** Where the numbers come from, for a link. */
  readonly metric?: string;
  /** Labels. */
  readonly conditions: readonly string[];
  readonly player?: string;
  /** What it would reverse with. Without any, it only reports its metric's figures. */
  readonly contrasts?: readonly Contrast[];
}

/** As a world may build one by hand, or a run may have stored it. With no `answer`, all of its text is the answer. */
export type GivenFinding = Omit<Finding, "answer" | "details"> & Partial<Finding>;

/** A difference in a finding's metric, whose sign the finding rests on. Without `minus`, it is the figure's own sign. */
export interface Contrast {
  readonly of: Subject;
  readonly minus?: Subject;
}

/** Whose figure: the table's or one player's, pooled over the conditions with these labels. */
export interface Subject {
  readonly conditions: readonly string[];
  readonly player?: string;
}

export function conditionContrast({
  upper,
  lower,
}: Pick<Gap<{ readonly label: string }>, "upper" | "lower">): Contrast {
  return { of: { conditions: [upper.label] }, minus: { conditions: [lower.label] } };
}

export function playerContrast({ upper, lower, condition }: Gap<string> & { condition: { label: string } }): Contrast {
  const conditions = [condition.label];
  return { of: { conditions, player: upper }, minus: { conditions, player: lower } };
}

export interface FindingOptions extends Partial<Pick<Finding, "metric" | "conditions" | "player" | "contrasts">> {
  /** Sentences to stand under the answer. Those that are empty, `false` or `undefined` are left out. */
  readonly details?: readonly Words[];
}

/** @param options By default, its conditions are those that it names. */
export function finding(code: string, says: Sentence | string, options: FindingOptions = {}): Finding {
  const { details: given = [], ...source } = options;
  const answer = joined([says]);
  const details = given.map(trimmed).filter(({ text }) => text !== "");
  const { text, parts } = joined([answer, ...details], " ");
  const named = unique(parts.flatMap((part) => (part.type === "condition" ? part.label : [])));
  return { code, text, parts, answer, details, conditions: named, ...source };
}

export function withAnswer(given: GivenFinding): Finding {
  const { text, parts, answer = { text, parts }, details = [] } = given;
  return { ...given, answer, details };
}

/** The same finding, with these details in place of its own. */
export function detailed(found: Finding, details: readonly Words[]): Finding {
  return { ...found, ...finding(found.code, found.answer, { details, conditions: found.conditions }) };
}

/** The same findings, each with one more detail at its end. */
export function withDetail(findings: readonly Finding[], detail: Words): Finding[] {
  return findings.map((found) => detailed(found, [...found.details, detail]));
}

/** The detail that says what each player is, so that no strategy passes for a model. */
export function whoIsWho(players: readonly Sentence[]): Sentence {
  return sentence`${players.length === 1 ? "Player" : "Players"}: ${listed(players)}.`;
}

/** What made a gap the most telling of these, in words. Undefined where it is the only one. */
export function rankOf({ difference }: Gap, gaps: readonly Gap[]): string | undefined {
  if (gaps.length < 2) return undefined;
  const isLargest = gaps.every((gap) => (gap.difference.mean ?? 0) <= (difference.mean ?? 0));
  return isLargest ? "the largest" : "the largest significant";
}

/** Where gaps between players were looked for: " between any two players in any condition". */
export function amongPlayers(gaps: readonly (Gap<string> & { condition: unknown })[]): string {
  const players = unique(gaps.flatMap(({ upper, lower }) => [upper, lower]));
  const conditions = unique(gaps.map(({ condition }) => condition));
  return `${players.length > 2 ? " between any two players" : ""}${conditions.length > 1 ? " in any condition" : ""}`;
}

const MOST_OTHERS_NAMED = 3;

/** The detail that gives the figures of the players whom a gap leaves out, if they are few. */
export function restOfTable(
  { condition, upper, lower }: Gap<string> & { condition: Summary<unknown> },
  metric: string,
  subject: string,
): Words {
  const others = unique(condition.seats).filter(
    (player) => player !== upper && player !== lower && condition.estimate(metric, { player }).mean !== null,
  );
  const figures = others.map(
    (player) => sentence`${briefly(condition.figure(metric, { player }))} for ${plainName(player)}`,
  );
  return (
    others.length > 0 &&
    others.length <= MOST_OTHERS_NAMED &&
    statement(sentence`${subject} was ${listed(figures)}, who also played`)
  );
}

/** What a world draws its findings from: a study's results in that world, and the statistics to weigh them. */
export interface Evidence<Params = unknown> {
  /** Those that have a finished trial, of which there is at least one, in the study's order. */
  readonly conditions: readonly Summary<Params>[];
  verdicts(condition: Summary<Params>): readonly Verdict[];
  /** " in diners", " with finite horizon", or nothing where there is no other condition. */
  within(condition: Summary<Params>): Sentence;
  /** " in commons than in diners": what tells two conditions apart. */
  versus(upper: Summary<Params>, lower: Summary<Params>): Sentence;
  /** " in diners": what two conditions have in common, of all that the study varies. */
  shared(first: Summary<Params>, second: Summary<Params>): Sentence;

  // Whole findings. Each gives one, or none if there is nothing to say.

  /** "`subject` was…", or "`subject` ranged from… to…". It describes, and claims no difference. */
  spread(metric: string, subject: string, among?: readonly Summary<Params>[]): Finding[];
  /** "`subject` was highest in…", and whether that lead is significant. */
  ranking(metric: string, subject: string): Finding[];
  /** The most telling of `conditionGaps`: "`subject` was higher in… than in…". The subject is in lower case. */
  betweenConditions(metric: string, subject?: string): Finding[];
  /** The most telling of `playerGaps`: "`subject` was higher for… than for…". */
  betweenPlayers(metric: string, subject?: string): Finding[];

  // Material for findings of one's own. Every test is paired by trial, and corrected for the others in its list.

  /** The study's comparisons of two conditions. */
  conditionGaps(metric: string): Gap<Summary<Params>>[];
  /** Every two players who shared a table, by their names. */
  playerGaps(metric: string): (Gap<string> & { readonly condition: Summary<Params> })[];
  /** The largest gap that is significant; failing that, the largest of any. */
  mostTelling<Item extends Gap>(gaps: readonly Item[]): Item | undefined;
  /** " 3 of 8 comparisons are significant.", where there are several and any could be. */
  tally(gaps: readonly Gap[], noun: string): string;
  /** The tally of all of a metric's `conditionGaps` or `playerGaps`, which on the page leads to them. */
  tallyOf(metric: string, between: Between): Sentence;
  /** The players for whom a metric is defined, each pooled over the conditions in which it sat. */
  rankPlayers(metric: string): PlayerRanking;
}

/** A difference in one metric between two conditions or two players. */
export interface Gap<Side = unknown> {
  readonly upper: Side;
  readonly lower: Side;
  /** The upper minus the lower. */
  readonly difference: Estimate;
  /** The difference in words: "12.0 points (3.1 to 20.9)". */
  readonly size: Sentence;
  /** False where no test is possible: with one trial, or nothing but copies of one. */
  readonly tested: boolean;
  readonly significant: boolean;
  /** ", but the difference is not significant": the end of an answer that states the gap. Empty if none is needed. */
  readonly qualifier: string;
  /** The sentence, with a space before it, that keeps the gap from reading as more than it is. Empty if none is needed. */
  readonly caveat: string;
}

export interface PlayerRanking {
  /** From the highest to the lowest. */
  readonly players: readonly PooledPlayer[];
  /** Whether the first is ahead of every other, allowing for its having been picked after the fact. */
  readonly clearLead: boolean;
  /** As a gap's. */
  readonly qualifier: string;
  readonly caveat: string;
}

export interface PooledPlayer {
  readonly player: string;
  /** With what it is: "a (openai/gpt-5.2)". */
  readonly name: Sentence;
  /** Its name alone, unless that also stands for another player in some condition. */
  readonly plainName: Sentence;
  /** The labels of the conditions in which it sat. */
  readonly conditions: readonly string[];
  /** Those of them that add to its figure. A game without promises adds nothing to a rate of broken ones. */
  measuredIn(metric: string): readonly string[];
  estimate(metric: string): Estimate;
  figure(metric: string): Sentence;
}
