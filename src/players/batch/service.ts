import { type JsonObject, parseJson, pick } from "../../kernel/json.ts";
import { Failure } from "../calling/failure.ts";
import type { Post, Send } from "../calling/http.ts";

/** All that is particular to one provider's batches. Every request that fails throws a `Failure`. */
export interface BatchService {
  /** The most that one batch may hold. */
  readonly limits: { readonly calls: number; readonly bytes: number };
  /** Matches the end of an ordinary call's path. What is left is the root of the API. */
  readonly callPath: RegExp;
  /** Whether a batch keeps the name that we give it. If not, only its results show whose it is. */
  readonly keepsNames: boolean;
  /** An ordinary call's body, without what a batch does not take. */
  adapt?(body: JsonObject): JsonObject;
  /** Calls may share a batch only if this is the same for them. */
  groupOf?(body: JsonObject): string;
  /** One call as a batch holds it. */
  item(id: string, body: JsonObject, api: Api): object;
  /** Gives the provider's id for the batch. @param items Each as JSON. */
  create(api: Api, name: string, items: readonly string[]): Promise<string>;
  /** One page of the account's batches, the newest first. */
  list(api: Api, cursor: string | undefined): Promise<{ batches: Listed[]; next?: string }>;
  check(api: Api, id: string): Promise<Running | Ended>;
}

export interface Listed {
  readonly id: string;
  readonly name?: string;
  /** Milliseconds since 1970. */
  readonly createdAt: number;
  readonly calls?: number;
}

export interface Running {
  readonly callsDone: number;
}

export interface Ended {
  readonly results: readonly ItemResult[];
  /** Why the calls that have no result have none. */
  readonly failure?: Failure;
}

/** What an ordinary call would have been sent back. */
export interface ItemResult {
  readonly id: string;
  readonly status: number;
  readonly text: string;
  /** What the provider says it charged, where the reply itself does not. */
  readonly billedUsd?: number;
}

type Query = Readonly<Record<string, string | undefined>>;

/** A provider's API, at the address and with the headers that its adapter uses for an ordinary call. */
export class Api {
  /** The end of the ordinary call's path. */
  readonly callPath: string;

  constructor(
    private readonly send: Send,
    readonly call: Post,
    private readonly pattern: RegExp,
  ) {
    this.callPath = pattern.exec(new URL(call.url).pathname)?.[0] ?? "";
  }

  /** Gives the reply as parsed JSON, as `post` does. */
  async get(path: string, query: Query = {}): Promise<unknown> {
    return parseJson(await this.download(path, query));
  }

  download(path: string, query: Query = {}): Promise<string> {
    return this.#request(path, query, { method: "GET" });
  }

  async post(path: string, body: string, type = "application/json"): Promise<unknown> {
    return parseJson(await this.#request(path, {}, { body, headers: { "content-type": type } }));
  }

  async #request(path: string, query: Query, post: Partial<Post>) {
    const url = new URL(this.call.url);
    url.pathname = url.pathname.replace(this.pattern, "") + path;
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
    const headers = { ...this.call.headers, ...post.headers };
    return (await this.send({ ...post, url: url.href, headers, signal: this.call.signal, isBulk: true })).text;
  }
}

/** A reply that cannot be read may still stand for work done, so it is never taken for an empty one. */
export function unreadable(what: string): Failure {
  return new Failure("transient", `${what} could not be read`, { maybeBilled: true });
}

export function textIn(value: unknown, what: string): string {
  if (typeof value === "string" && value !== "") return value;
  throw unreadable(what);
}

/** From the reply to a request that creates a batch. */
export function batchId(reply: unknown): string {
  return textIn(pick(reply, "id"), "the batch's id");
}

export function listIn(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw unreadable(what);
}

export function jsonLines(text: string): unknown[] {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const values = lines.map(parseJson);
  if (values.includes(undefined)) throw unreadable("a batch's results");
  return values;
}

/** Why a batch that has ended left calls without a result. @param cause The provider's words for one that failed. */
export function failureOf(status: string, cause: unknown): Failure | undefined {
  if (status === "failed") return new Failure("refused", `the batch failed: ${cause}`);
  return status === "completed" ? undefined : new Failure("transient", `the batch ended as "${status}"`);
}
