/** How far a run has come, and the words for it that the terminal and the page share. */

import { count, counted } from "../../kernel/format.ts";
import { sum } from "../../kernel/numbers.ts";
import { dollars } from "../../kernel/wording.ts";
import type { BatchRecord } from "../batches/record.ts";
import type { Spending } from "../ledger.ts";
import type { Usage } from "../records.ts";

/** `retry` is a failed request that is being tried again, whatever it failed of. */
export type WaitCause = "rate-limit" | "outage" | "retry" | "batch" | "person" | "workers";

export interface Wait {
  readonly cause: WaitCause;
  /** What the user was last told of it. */
  readonly message?: string;
}

/** The counts cover the whole run, and not only this process's part. */
export interface Progress {
  readonly trialsDone: number;
  readonly trialsPlanned: number;
  readonly calls: number;
  readonly missingAnswers: number;
  /** Null if a price is unknown. */
  readonly spentUsd: number | null;
  /** Absent when the run has no cap. */
  readonly budgetUsd?: number;
  /** Under a budget, the worst case of the requests that are in flight or were lost. It is no part of `spentUsd`. */
  readonly heldUsd?: number;
  /** While the run is stopping, this process's calls in flight, which it waits for. */
  readonly awaitedCalls?: number;
  /** The batches that this process is waiting for, if there are any. */
  readonly batches?: readonly BatchRecord[];
  /** Why no answer is arriving, where that is known. */
  readonly waiting?: Wait;
  /** Null until there is enough to go on. */
  readonly secondsLeft: number | null;
}

export const WAITING_FOR: Readonly<Record<WaitCause, string>> = {
  "rate-limit": "Waiting for a rate limit to lift",
  outage: "Waiting for an outage to end",
  retry: "Waiting to get a failed request through",
  batch: "Waiting for a batch",
  person: "Waiting for a person to answer",
  workers: "Waiting for a worker",
};

export function totalsOf(usage: readonly Usage[]): Pick<Progress, "calls" | "spentUsd"> {
  const isPriced = usage.every(({ unpricedCalls }) => unpricedCalls === 0);
  return {
    calls: sum(usage.map(({ calls }) => calls)),
    spentUsd: isPriced ? sum(usage.map(({ costUsd }) => costUsd)) : null,
  };
}

export function capOf({ budgetUsd, heldUsd }: Spending): Pick<Progress, "budgetUsd" | "heldUsd"> {
  return budgetUsd === null ? {} : { budgetUsd, heldUsd };
}

export function trialsText({ trialsDone, trialsPlanned }: Pick<Progress, "trialsDone" | "trialsPlanned">): string {
  return `${count(trialsDone)} of ${counted(trialsPlanned, "trial")}`;
}

/** As in "$4.20 of $10.00 spent" and "$0.35 held". A run that has neither a call nor a budget has none. */
export function moneyTexts({ calls, spentUsd, budgetUsd, heldUsd }: Progress): string[] {
  if (calls === 0 && budgetUsd === undefined) return [];
  if (spentUsd === null) return ["cost unknown"];
  const cap = budgetUsd === undefined ? "" : ` of ${dollars(budgetUsd)}`;
  return [`${dollars(spentUsd)}${cap} spent`, ...(heldUsd ? [`${dollars(heldUsd)} held`] : [])];
}

export function timeLeftText({ secondsLeft }: Progress): string {
  return secondsLeft === null ? "time left unknown" : `about ${duration(secondsLeft)} left`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${(seconds / 3600).toFixed(1)} h` : `${(seconds / 86_400).toFixed(1)} days`;
}
