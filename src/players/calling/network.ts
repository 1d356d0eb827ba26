import { getOrInsert } from "../../kernel/collections.ts";
import type { Clock } from "./clock.ts";
import { Endpoint } from "./endpoint.ts";
import { Http } from "./http.ts";
import { Slots } from "./pacer.ts";
import { readPatience } from "./patience.ts";
import type { Environment } from "./secrets.ts";

/** What the players of one pool share. */
export class Network {
  readonly http: Http;
  readonly slots: Slots;
  readonly #patienceMs: number | undefined;
  readonly #endpoints = new Map<string, Endpoint>();

  constructor(
    readonly env: Environment,
    readonly clock: Clock,
    { concurrency, patience }: { readonly concurrency?: number; readonly patience?: string },
  ) {
    this.http = new Http(env);
    this.slots = new Slots(concurrency);
    this.#patienceMs = patience === undefined ? undefined : readPatience(patience);
  }

  /** Players whose requests count against the same limit get the same endpoint. */
  endpoint(identity: readonly unknown[], mostInFlight?: number): Endpoint {
    const key = JSON.stringify(identity);
    const limits = { slots: this.slots, patienceMs: this.#patienceMs, mostInFlight };
    return getOrInsert(this.#endpoints, key, () => new Endpoint(this.clock, limits));
  }
}
