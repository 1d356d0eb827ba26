export type FailureKind =
  // Worth another try:
  | "rate-limit"
  | "timeout"
  | "transient"
  // The server, or a gateway before it, turned the request away. Only other requests can show whether the prompt is why:
  | "refused"
  | "gateway"
  // The user must act:
  | "key"
  | "quota"
  | "certificate"
  | "invalid"
  // The player's own outcome for this question:
  | "too-large";

interface FailureDetails {
  readonly status?: number;
  /** The number that the error's body gives it, as in JSON-RPC. */
  readonly code?: number;
  readonly waitMs?: number;
  /** Whether the provider may have charged for the request. */
  readonly maybeBilled?: boolean;
  /** The body of the request. */
  readonly sent?: unknown;
  /** What to do about it, where the usual advice would mislead. */
  readonly remedy?: string;
  /** How much of a try it uses up: less than 1 where another request may have been the cause. */
  readonly blame?: number;
  /** Whether the request held a history as well as its question. */
  readonly withHistory?: boolean;
  /** What a program wrote there before it failed. */
  readonly stderr?: string;
}

/** Why one request brought no reply. */
export class Failure extends Error {
  override readonly name = "Failure";

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: FailureDetails = {},
  ) {
    super(message);
  }

  /** The same failure, with further details. */
  with(details: FailureDetails): Failure {
    return new Failure(this.kind, this.message, { ...this.details, ...details });
  }
}

export const MAX_REPLY_BYTES = 1_000_000;

export function tooLarge(sent?: unknown): Failure {
  return new Failure("too-large", "The reply was over the limit of 1 MB.", { maybeBilled: true, sent });
}
