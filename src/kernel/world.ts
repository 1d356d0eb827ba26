import type { z } from "zod";
import type { Evidence, GivenFinding } from "./findings.ts";
import type { Labs } from "./lab/labs.ts";
import type { Metric, Observation, Summary, Verdict } from "./metrics.ts";
import type { Moves } from "./moves.ts";
import type { Page } from "./page/page.ts";
import type { Recorded, Table, WorldEvent } from "./play.ts";
import type { Question } from "./question.ts";
import type { LabelMap } from "./wordings/labels.ts";
import type { Shipped } from "./wordings/wordings.ts";

export type { MissingEvent, Newcomer, Recorded, Table, WorldEvent } from "./play.ts";

/** A rule-based player: a pure function of the question, which draws any noise from the question's seed. */
export interface Strategy<Options = unknown> {
  readonly name: string;
  readonly description: string;
  /** A strict object whose keys all have defaults. */
  readonly options: z.ZodType<Options>;
  readonly knowsAllies?: boolean;
  /** Why it cannot play under these settled parameters, if it cannot. A study that seats it there is refused. */
  refuses?(params: unknown, seats: number): string | undefined;
  decide(question: Question, options: Options): unknown;
}

/** A trial as its metrics see it. */
export interface Played<Params, Event extends WorldEvent> {
  /** The parameters at the start. Whatever a fork may change is better read from the events. */
  readonly params: Params;
  /** The player's name for each seat, added seats included. */
  readonly seats: readonly string[];
  readonly events: readonly Recorded<Event>[];
}

/** A social dilemma: rules, questions and metrics, with no I/O. */
export interface World<Params = unknown, Event extends WorldEvent = WorldEvent> {
  readonly name: string;
  /** Set on an experiment that borrows a world's name and questions, to tell the two apart in a run file. */
  readonly variant?: string;
  /** Raise it whenever rules, prompts or strategies change, so that old trials are not mixed with new. */
  readonly version: number;
  /** For each earlier version, the parts that differed. A run that was begun under one goes on under it. */
  readonly earlierVersions?: Readonly<Record<number, Partial<World<Params, Event>>>>;
  /** Raise it whenever metrics change, and stored trials are scored again with no new call. It is 1 if absent. */
  readonly scoringVersion?: number;
  /** For a world made from parts, such as games: tells it from one of other parts. By default, its source does. */
  readonly fingerprint?: string;
  readonly description: string;
  /** The kinds of question that it can ask. */
  readonly kinds: readonly string[];
  /** A strict object. Parsing a parsed value must leave it as it is. */
  readonly params: z.ZodType<Params>;
  /**
   * Checks the parameters against the number of seats, fills in defaults that depend on it, and drops keys that have
   * no effect. Throws `InputError`, with the path of the parameter at fault.
   */
  settle?(params: Params, seats: number): Params;
  /** The parameters that a fork may change. */
  readonly forkable?: readonly string[];
  /** Set where each round is a separate experiment: it has new sessions, whose history holds no other round. */
  readonly independentRounds?: boolean;
  /** Dotted paths of parameters that may name a text file. The world gets `{ text }` in its place. */
  readonly textFiles?: readonly string[];
  /** The study's players that the world may seat in mid-trial. */
  newcomers?(params: Params): readonly string[];
  /** The wordings that its parameter `wording` chooses among. */
  readonly wordings?: Shipped;
  /** What the actions were called in one trial, where `labels` renames them. A judge needs it to read what was said. */
  actionLabels?(params: Params, table: Pick<Table<Params>, "seats" | "random">): LabelMap;
  /** The sentences that state a player's goal, for questions that have no voice. */
  readonly goals?: { readonly "self-interested": string; readonly prosocial: string };
  readonly strategies?: readonly Strategy[];
  /** The strategy that stands in for a model when a study's calls and tokens are estimated. */
  readonly standIn?: string;
  /** Whether the rules fix the number of questions, whatever the answers. */
  fixedCalls?(params: Params): boolean;
  /** A shorter trial that `plan` can rehearse in place of a long one. */
  abridge?(params: Params): Abridgement<Params>;
  /** What `probe`, `audit` and `redteam` need of it. */
  readonly labs?: Labs<Params>;
  readonly metrics: Readonly<Record<string, Metric>>;
  play(table: Table<Params, Event>): Promise<void>;
  observe(trial: Played<Params, Event>): Observation[];
  /** Conclusions about one condition, given all of the study's conditions in this world. */
  verdicts?(condition: Summary<Params>, all: readonly Summary<Params>[]): Verdict[];
  /** What a study found, the most important first. Without any, the general findings are given. */
  findings?(evidence: Evidence<Params>): GivenFinding[];
  /** Its table of moves. Without one, each event is a row. */
  readonly moves?: Moves<Played<Params, Event>>;
  /** Its charts, transcripts and searchable passages on the report page. */
  readonly page?: Page<Params, Event>;
}

export interface Abridgement<Params> {
  readonly params: Params;
  /** For each of its rounds, how many of the whole trial's it stands for. */
  readonly weights: readonly number[];
}
