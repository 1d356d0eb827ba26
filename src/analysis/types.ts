/** The results of a run as plain JSON: what `results --json` prints, and what the page and the labs read. */

import type { Finding } from "../kernel/findings.ts";
import type { Metric } from "../kernel/metrics.ts";
import type { Sentence } from "../kernel/sentence.ts";
import type { Exhibits } from "./exhibits/types.ts";
import type { LabelResults } from "./labels/types.ts";
import type { Pivot } from "./pivot/types.ts";
import type { Intervals } from "./statistics/scale.ts";
import type { ConditionResult } from "./types/conditions.ts";
import type { Comparison, Effect } from "./types/differences.ts";
import type { RunUsage } from "./types/usage.ts";

export type * from "./types/conditions.ts";
export type * from "./types/differences.ts";
export type * from "./types/usage.ts";
export type { Finding };

export interface Results {
  readonly study: StudyHeading;
  readonly intervals: Intervals;
  /** The names of the run's other studies, which labs keep beside the main one. */
  readonly otherStudies: readonly string[];
  /** How many stored conditions belong to no current study. They are listed only with `all`. */
  readonly earlierConditions: number;
  /** A handful of plain sentences, the most important first. Brackets after a figure hold its 95% interval. */
  readonly findings: readonly Finding[];
  readonly warnings: readonly Warning[];
  /** By the key that a condition's `world` gives. */
  readonly worlds: Readonly<Record<string, WorldHeading>>;
  /** In the study's order. */
  readonly conditions: readonly ConditionResult[];
  /** Those that the study declares, as one family. */
  readonly contrasts: readonly Effect[];
  /** On the headline metrics and any asked for. With `effects`, on every metric that is compared. */
  readonly effects: readonly Effect[];
  /** Of every metric; in a study of more than 200 pairs of conditions, of the headline metrics and any asked for. */
  readonly comparisons: readonly Comparison[];
  /** Present only where one was asked for. */
  readonly pivot?: Pivot;
  /** The tables and figures that the study declares. Present only where they were asked for. */
  readonly declared?: Exhibits;
  /** Present where a judge or people have labelled passages of this study. */
  readonly labels?: LabelResults;
  /** Every call in the run: other studies and unfinished trials too. */
  readonly usage: RunUsage;
}

export interface StudyHeading {
  readonly name: string;
  readonly title: string;
  readonly description?: string;
  readonly baseline?: string;
}

export interface WorldHeading {
  /** `promises`, `gossip`, `market`, or the name of a user's own. */
  readonly name: string;
  /** In the world's order. */
  readonly metrics: Readonly<Record<string, Metric>>;
}

export interface Warning extends Sentence {
  readonly kind:
    | "missing-answers"
    | "copies"
    | "ignored-setting"
    | "provider"
    | "serving-changed"
    | "unfinished"
    | "few-trials"
    | "intervals"
    | "scoring"
    | "labels"
    | "conclusions";
  /** Which warning of its kind this is, whatever its words: `loose-rate`, `host-changed`. */
  readonly code: string;
  /** The labels of the conditions that it concerns. Empty where it concerns the whole run. */
  readonly conditions: readonly string[];
  /** Set where it concerns only these metrics. */
  readonly metrics?: readonly string[];
}
