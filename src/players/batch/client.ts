import { freeContext } from "../../kernel/journal.ts";
import type { CallContext } from "../../kernel/player.ts";
import type { Caller } from "../calling/caller.ts";
import type { Endpoint } from "../calling/endpoint.ts";
import { Failure } from "../calling/failure.ts";
import type { Post, Send } from "../calling/http.ts";
import { Api, type BatchService, type Ended, type Listed, type Running } from "./service.ts";

/** A batch's files are large, whatever the player allows for one call. */
const TIMEOUT_SECONDS = 600;

export type BatchContext = Pick<CallContext, "halt" | "abort" | "notify">;

/** Speaks to one batch service. It outwaits outages as a call does, and gives back the failures that will not pass. */
export class BatchClient {
  readonly caller: Caller;

  /** @param call An ordinary call, for its address and headers. */
  constructor(
    readonly service: BatchService,
    private readonly endpoint: Endpoint,
    caller: Caller,
    private readonly send: Send,
    private readonly call: Post,
  ) {
    this.caller = { ...caller, timeoutSeconds: TIMEOUT_SECONDS };
  }

  get api(): Api {
    return new Api(this.send, this.call, this.service.callPath);
  }

  /** Calls may share a batch only if their headers agree, since those can turn features on. */
  get headers(): string {
    return JSON.stringify(this.call.headers);
  }

  /** Asks only once, since a second request could be paid for too. Gives the provider's id for the batch. */
  create(name: string, items: readonly string[], context: BatchContext): Promise<string | Failure> {
    let asked = false;
    return this.#ask(context, async (api) => {
      if (asked) return new Failure("timeout", `no reply within ${TIMEOUT_SECONDS} s`, { maybeBilled: true });
      asked = true;
      return this.service.create(api, name, items).catch((error) => {
        asked = !neverLeft(error);
        return failureIf(error, () => asked);
      });
    });
  }

  check(id: string, context: BatchContext): Promise<Running | Ended | Failure> {
    return this.#ask({ ...context, abort: context.halt }, (api) => this.service.check(api, id));
  }

  /** The account's batches back to a time, and perhaps some earlier ones. */
  async since(time: number, context: BatchContext): Promise<Listed[] | Failure> {
    const found: Listed[] = [];
    for (let cursor: string | undefined; ; ) {
      const page = await this.#ask({ ...context, abort: context.halt }, (api) => this.service.list(api, cursor));
      if (page instanceof Failure) return page;
      found.push(...page.batches);
      if (page.next === undefined || page.batches.some(({ createdAt }) => createdAt < time)) return found;
      cursor = page.next;
    }
  }

  async #ask<T>(context: BatchContext, work: (api: Api) => Promise<T>): Promise<T | Failure> {
    const send = (signal: AbortSignal) =>
      work(new Api(this.send, { ...this.call, signal }, this.service.callPath)).catch((error) =>
        failureIf(error, ({ kind }) => kind === "refused"),
      );
    const request = { caller: this.caller, worstCaseUsd: () => undefined, send };
    const reply = await this.endpoint.send(request, { ...freeContext(), ...context });
    return "result" in reply ? reply.result : reply.failure;
  }
}

function failureIf(error: unknown, isFinal: (failure: Failure) => boolean): Failure {
  if (error instanceof Failure && isFinal(error)) return error;
  throw error;
}

function neverLeft(error: unknown): boolean {
  return error instanceof Failure && error.details.status === undefined && !error.details.maybeBilled;
}
