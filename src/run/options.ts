import type { MissingCause } from "../kernel/question.ts";
import type { Progress } from "./progress.ts";

export interface RunOptions {
  /** The most calls in flight. By default, each provider's limit is found from its replies. */
  readonly concurrency?: number;
  /** How long to outwait an outage, as in `20s` or `2h`. By default 30 minutes, or 20 s if the endpoint has yet to answer. */
  readonly patience?: string;
  /** A hard cap on the whole run, in US dollars. It stays with the run until another replaces it; null lifts it. */
  readonly budgetUsd?: number | null;
  /** Gives the budget back what is held for lost requests. Whatever they were billed is then outside the cap. */
  readonly releaseHolds?: boolean;
  /** Plays on when nearly all of a player's answers are missing: for any cause, or for the causes listed. */
  readonly allowMissing?: boolean | readonly MissingCause[];
  /** Stops the run once the calls in flight are stored. It then rejects with the signal's reason, and can be resumed. */
  readonly signal?: AbortSignal;
  /** Stops the run at once, losing the calls in flight. */
  readonly dropSignal?: AbortSignal;
  /** Called a few times a second, and once at the end. */
  readonly onProgress?: (progress: Progress) => void;
  /** Hears of waits, retries and downloads. */
  readonly onNotice?: (message: string) => void;
  /** The command that resumes the run, for `view` to show when it stops. It is kept in the run until then. */
  readonly command?: string;
  /** On PostgreSQL, leaves every trial to the workers. */
  readonly queueOnly?: boolean;
  /** Where keys are read. By default, the process's environment and `.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}
