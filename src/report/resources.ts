/** All that the page reads. A report file embeds these resources under their paths, and `view` serves them there. */

import type { Curve, Results } from "../analysis/types.ts";
import type { PauseReason } from "../kernel/errors.ts";
import type { Chart } from "../kernel/page/charts.ts";
import type { Transcript } from "../kernel/page/transcript.ts";
import type { LabReport } from "../labs/lab-report.ts";
import type { BatchRecord } from "../store/batches/record.ts";
import type { TrialKey } from "../store/records.ts";
import type { Heartbeat } from "../store/status/heartbeats.ts";
import type { Progress, WaitCause } from "../store/status/progress.ts";
import type { PackedPassages } from "./passages.ts";

export const paths = {
  index: "index",
  /** Only `view` has this. */
  status: "status",
  study: (name: string) => `study/${encodeURIComponent(name)}`,
  condition: (id: string) => `condition/${encodeURIComponent(id)}`,
  /** A metric's sums, trial by trial, from which the page makes its pivots. */
  sums: (study: string, metric: string) => `sums/${encodeURIComponent(study)}/${encodeURIComponent(metric)}`,
  effects: (study: string) => `effects/${encodeURIComponent(study)}`,
  exhibits: (study: string) => `exhibits/${encodeURIComponent(study)}`,
  transcript: ({ condition, trial }: TrialKey) => `transcript/${encodeURIComponent(condition)}/${trial}`,
  /** Only `view` has this. */
  passages: ({ condition, trial }: TrialKey) => `passages/${encodeURIComponent(condition)}/${trial}`,
  calls: ({ condition, trial }: TrialKey, round: number) => `calls/${encodeURIComponent(condition)}/${trial}/${round}`,
};

/** The id of the element in which a report file keeps its resources, each as base64 of zlib-packed JSON. */
export const EMBEDDED_ID = "cheaptalk-data";

export interface RunIndex {
  readonly studies: readonly StudyEntry[];
  /** Changes whenever a trial starts or ends, a process leaves it unfinished, or a study, or a world's or a lab's conclusions, change. */
  readonly revision: string;
  /** The batches that the run is waiting for, if there are any. */
  readonly batches?: readonly BatchRecord[];
  /** Set while the run has more to play. */
  readonly unfinished?: TrialCounts;
  /** In a file: which transcripts it holds, in plain sentences. */
  readonly sample?: string;
}

export type TrialCounts = Pick<Progress, "trialsDone" | "trialsPlanned">;

/** A run is `unfinished` if it has trials left and no process has said why, as with a copy or an earlier release's run. */
export type RunState = (
  | { readonly state: "playing" | "finished" | "unfinished" }
  | { readonly state: "waiting"; readonly cause: WaitCause | "calls-in-flight" | "collection" | "silence" }
  | { readonly state: "paused"; readonly cause: PauseReason }
  | { readonly state: "stopped"; readonly cause: "interrupted" | "died" | "error" | "early" }
) & {
  /** What the process told its user. */
  readonly message?: string;
  /** What resumes the run. */
  readonly command?: Heartbeat["command"];
  /** When the process was last heard from, in milliseconds since 1970. */
  readonly since?: number;
};

export type RunStatus = RunState & Pick<Heartbeat, "study" | "progress" | "missing">;

export interface StudyEntry {
  readonly name: string;
  readonly title: string;
  /** Ids. */
  readonly conditions: readonly string[];
}

export interface StudyData {
  readonly results: Results;
  readonly lab?: LabReport;
  /** Whether it declares any tables or figures. */
  readonly hasExhibits: boolean;
  /** For each condition's id, the trials whose transcripts can be opened, unfinished ones included. */
  readonly transcripts: Readonly<Record<string, readonly number[]>>;
  /** By the keys of `results.worlds`. */
  readonly charts: Readonly<Record<string, StudyCharts>>;
}

export interface StudyCharts {
  readonly overview: readonly Chart[];
  /** The label of the condition whose charts are shown first. */
  readonly featured?: string;
  /** By the condition's id. */
  readonly details: Readonly<Record<string, readonly Chart[]>>;
}

export interface ConditionData {
  readonly curves: readonly Curve[];
  /** The finished trials. */
  readonly trials: readonly TrialFigures[];
}

export interface TrialFigures {
  readonly trial: number;
  /** The player's name for each seat, added seats included. */
  readonly seats: readonly string[];
  readonly missing: number;
  /** This trial's own value of each metric that is defined in it, for the table and by player. */
  readonly figures: readonly { readonly metric: string; readonly player?: string; readonly value: number }[];
}

/** All that a search needs of a trial, which is far quicker to serve than the whole. */
export type TrialPassages = Pick<TrialPage, "seats" | "sections" | "passages">;

export interface TrialPage extends Transcript {
  readonly passages: PackedPassages;
  /** The player's name for each seat. Until the trial is finished, added seats are left out. */
  readonly seats: readonly string[];
  readonly finished: boolean;
  readonly endedRounds: number;
  /** It may still be in play. */
  readonly lastRound: number;
  /** The rounds in which a model or an agent was called. */
  readonly callRounds: readonly number[];
}
