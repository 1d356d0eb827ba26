import type { CallWarningCode } from "../kernel/call-warnings.ts";
import type { Call } from "../kernel/journal.ts";
import type { JsonObject } from "../kernel/json.ts";
import type { Tokens } from "../kernel/player.ts";
import type { TrialSummary } from "../kernel/trial.ts";

export interface TrialKey {
  /** The condition's id. */
  readonly condition: string;
  readonly trial: number;
}

export function trialName({ condition, trial }: TrialKey): string {
  return `${condition}-${trial}`;
}

/** A call as the run keeps it. One from format 1 has neither of these fields. */
export interface StoredCall extends Call {
  /** When the request that was answered was sent, in ISO 8601 and UTC. */
  readonly calledAt?: string;
  /** The release that made it. */
  readonly cheaptalkVersion?: string;
}

/** The calls of one player that one model and host served, under one set of decoding settings. */
export interface Usage extends Tokens {
  readonly player: string;
  readonly model?: string;
  readonly host?: string;
  readonly decoding?: JsonObject;
  /** Set for copies of calls that another condition paid for. */
  readonly adopted?: true;
  readonly calls: number;
  /** The cost of the calls whose price is known. */
  readonly costUsd: number;
  readonly unpricedCalls: number;
  readonly savedUsd: number;
  readonly latencyMs: number;
  /** Each warning, and how many calls drew it. */
  readonly warnings: Readonly<Record<string, number>>;
  /** The code of each warning that has one. */
  readonly warningCodes?: Readonly<Record<string, CallWarningCode>>;
}

/** A finished trial. */
export interface StoredTrial extends TrialKey, TrialSummary {
  readonly usage: readonly Usage[];
  /** A hash of every call's record, raw replies included. */
  readonly callsDigest: string;
  /** The stamp of the scoring that made its observations. A trial that was finished in format 1 has none. */
  readonly scoring?: string;
}
