import type { Call, CallKey } from "../kernel/journal.ts";
import { unpack } from "./pack.ts";
import type { Usage } from "./records.ts";
import { usageOf } from "./usage.ts";

/** A call of the round in play. One that was just written is kept as its record alone, so it is serialised only once. */
export class KeptCall implements CallKey {
  readonly round: number;
  readonly kind: string;
  readonly seat: number;
  readonly attempt: number;
  readonly usage: Usage;
  readonly #kept: Call | string;

  constructor(call: Call, record?: string) {
    this.round = call.round;
    this.kind = call.kind;
    this.seat = call.seat;
    this.attempt = call.attempt;
    this.usage = usageOf(call);
    this.#kept = record ?? call;
  }

  get call(): Call {
    return typeof this.#kept === "string" ? unpack<Call>(this.#kept) : this.#kept;
  }

  get record(): string {
    return typeof this.#kept === "string" ? this.#kept : JSON.stringify(this.#kept);
  }
}
