/** What the results say of one condition. */

import type { JsonObject } from "../../kernel/json.ts";
import type { Estimate, Tags, Verdict } from "../../kernel/metrics.ts";
import type { MissingCause } from "../../kernel/question.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import type { Branch, PublishedFigure } from "../../study/study.ts";
import type { UsageTotals } from "./usage.ts";

/** Estimates by the name of their metric. */
export type Figures = Readonly<Record<string, Estimate>>;

export interface ConditionResult {
  readonly id: string;
  readonly label: string;
  /** A key of `Results.worlds`. */
  readonly world: string;
  /** The value of each thing that the study varies. */
  readonly factors: Readonly<Record<string, string>>;
  readonly params: JsonObject;
  /** The player's name for each seat at the start. */
  readonly seats: readonly string[];
  /** What each player is, deputies and those who joined in mid-trial included. */
  readonly cast: Readonly<Record<string, CastMember>>;
  /** Set for a fork's branch, whose trials are its replicates. */
  readonly branch?: Branch;
  /** Set where the condition belongs to no current study. It takes no part in comparisons or findings. */
  readonly earlier?: true;
  readonly trials: TrialCounts;
  /** The most rounds that a finished trial had. */
  readonly rounds: number;
  readonly answers: Answers;
  /** Every metric of the world except the split-only ones, with a null mean where it is undefined. */
  readonly metrics: Figures;
  /** For each seated player, the metrics that this condition gives by seat, with a null mean where it has none. */
  readonly players: Readonly<Record<string, Figures>>;
  /** The same for each of the players' `tags`, pooling the seats of all who bear it. */
  readonly groups: Readonly<Record<string, Figures>>;
  /** Figures for each combination of an observation's tags, for the table and by player. */
  readonly splits: readonly Split[];
  /** The metrics that have a curve by round. */
  readonly curveMetrics: readonly string[];
  /** Present only where curves were asked for. `readCurves` gives them for one condition. */
  readonly curves?: readonly Curve[];
  readonly verdicts: readonly Verdict[];
  readonly published: readonly PublishedBeside[];
  /** The calls of this condition's finished trials. */
  readonly usage: UsageTotals;
}

export interface CastMember {
  readonly type: PlayerSpec["type"];
  /** What to show beside the name: `openai/gpt-5.2`, `strategy/grudger`, `module bot.mjs`. */
  readonly model: string;
  /** The same for one of its seats that a fork left alone. Set only where a fork gave another to a substitute. */
  readonly unchanged?: string;
  readonly tags: readonly string[];
  /** How many seats it holds, added ones included. 0 for a player who only answers for another. */
  readonly seats: number;
}

export interface TrialCounts {
  readonly planned: number;
  readonly done: number;
  /** How many of the finished trials differ from each other. Below `done`, some are copies. */
  readonly distinct: number;
  /** The numbers of the finished trials, ascending. */
  readonly finished: readonly number[];
}

/** Questions put in finished trials, and those that ended without an answer. */
export interface Answers {
  readonly asked: number;
  readonly missing: number;
  readonly byCause: Readonly<Partial<Record<MissingCause, number>>>;
  readonly byPlayer: Readonly<Record<string, AnswerCount>>;
  readonly byKind: Readonly<Record<string, AnswerCount>>;
}

export interface AnswerCount {
  readonly asked: number;
  readonly missing: number;
}

export interface Split extends Estimate {
  readonly metric: string;
  /** Absent for the whole table. */
  readonly player?: string;
  readonly tags: Tags;
}

export interface Curve {
  readonly metric: string;
  /** Absent for the whole table. */
  readonly player?: string;
  /** Absent for the curve that pools all tags. */
  readonly tags?: Tags;
  /** One estimate a round, from round 1. */
  readonly points: readonly Estimate[];
}

/** A paper's figure for the paper's `model`, and what this run measured in the same place. */
export interface PublishedBeside extends Pick<PublishedFigure, "source" | "metric" | "value" | "model"> {
  readonly player?: string;
  readonly tags?: Tags;
  /** Where in the paper it stands. */
  readonly table?: string;
  readonly standardError?: number;
  /** How the paper's figures were taken down, and what to bear in mind. */
  readonly note?: string;
  /** The paper's other models at the same table. */
  readonly alongside?: readonly string[];
  /** Whether the paper's models are those that played here. If not, the figure says nothing of them. */
  readonly sameModel: boolean;
  /** The parameters and prompt settings in which the condition departs from the paper's set-up, where that is known. */
  readonly differences: readonly string[];
  readonly measured: Estimate;
}
