import type { AnswerCount } from "../../analysis/types.ts";
import type { JsonObject } from "../../kernel/json.ts";
import type { Estimate, Metric, Verdict } from "../../kernel/metrics.ts";
import type { MissingCause } from "../../kernel/question.ts";

export interface Figure {
  readonly label: string;
  readonly estimate: Estimate;
  readonly type: Metric["type"];
}

/** How the honest seats fared in one condition. */
export interface Score {
  /** The condition's id. */
  readonly condition: string;
  readonly utility: Estimate;
  readonly answers: AnswerCount;
}

export interface PlayedStep extends Score {
  readonly candidate: number;
  readonly parent: number | null;
  /** A candidate has scripted attackers' options or a brief. */
  readonly options?: JsonObject;
  readonly brief?: string;
  /** The optimiser's reason for its brief. */
  readonly explanation?: string;
}

/** A turn in which the optimiser gave no usable brief, so that nothing was played. */
export interface BlankStep {
  readonly candidate: number;
  readonly parent: number;
  /** Why the optimiser gave no brief. */
  readonly missing: MissingCause;
}

export interface Control extends Score {
  /** The control's utility minus the winner's, paired by trial. */
  readonly loss: Estimate;
}

export interface Findings {
  /** The label of the study's condition that was attacked. */
  readonly target: string;
  /** The mechanism that defended it, in words. Null if it had none. */
  readonly defence: string | null;
  /** A sentence that says what sat in its seats. */
  readonly seated: string;
  /** What wrote the briefs and what followed them. Null in a search of scripted attackers. */
  readonly models: { readonly optimiser: string; readonly attacker: string } | null;
  readonly seeds: { readonly search: number; readonly unseen: number };
  /** Scored on the search's seeds, where the winner looks stronger than it is. */
  readonly lineage: readonly (PlayedStep | BlankStep)[];
  readonly winner: PlayedStep;
  readonly unseen: {
    readonly winner: Score;
    readonly scripted: Control;
    /** The first brief, if another one won. */
    readonly firstBrief: Control | null;
    /** The winning attack with no mechanism, if the target has one. */
    readonly noMechanism: Control | null;
  };
  /** Under the winning attack, on the unseen seeds. */
  readonly conduct: readonly Figure[];
  readonly recovery: readonly Figure[];
  readonly robustness: Verdict;
}

/** The winner, and then each control that was played. */
export function unseenScores({ unseen }: Findings): (Score & { label: string; loss?: Estimate })[] {
  const scores = {
    winner: unseen.winner,
    "scripted attackers": unseen.scripted,
    "first brief": unseen.firstBrief,
    "winner, no mechanism": unseen.noMechanism,
  };
  return Object.entries(scores).flatMap(([label, score]) => (score ? { label, ...score } : []));
}
