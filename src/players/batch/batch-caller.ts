import type { JsonObject } from "../../kernel/json.ts";
import type { CallRequest, Exchange } from "../../kernel/player.ts";
import { schemaText } from "../../kernel/schema.ts";
import { badRequest, type Caller } from "../calling/caller.ts";
import type { Endpoint } from "../calling/endpoint.ts";
import type { Failure } from "../calling/failure.ts";
import type { Post, Send } from "../calling/http.ts";
import type { Network } from "../calling/network.ts";
import { connect, type Route } from "../model/connection.ts";
import { answeredExchange, failedExchange, type Sent } from "../model/exchange.ts";
import { Fallback, FormatSupport } from "../model/fallback.ts";
import { InputBound } from "../model/input-bound.ts";
import { callOptions, generate } from "../model/model-caller.ts";
import { modelPrice, type Pricing } from "../model/prices.ts";
import type { ModelSpec } from "../spec.ts";
import { BatchClient } from "./client.ts";
import { type BatchOffer, discounted, isBatched } from "./offers.ts";
import type { BatchService, ItemResult } from "./service.ts";

/** Makes a model's requests for a batch and reads their replies, with the adapter that its ordinary calls go through. */
export class BatchCaller {
  readonly #inputBound: InputBound;

  private constructor(
    readonly spec: ModelSpec,
    /** If not, it only collects the batches that the run holds. */
    readonly asksForBatches: boolean,
    readonly offer: BatchOffer,
    readonly service: BatchService,
    readonly caller: Caller,
    /** The same for players whose calls can share a batch. */
    readonly endpoint: Endpoint,
    private readonly route: Route,
    private readonly pricing: Pricing,
    private readonly host: string | undefined,
  ) {
    this.#inputBound = new InputBound(spec);
  }

  static async connect(name: string, written: ModelSpec, offer: BatchOffer, network: Network): Promise<BatchCaller> {
    const spec = { ...written, batch: true };
    const pricing = await modelPrice(spec, network.env);
    const { route, caller, host } = await connect(name, spec, pricing, network);
    if (!route) throw new Error("A supplied model has no batch service.");
    const endpoint = network.endpoint([...route.identity, "batches"]);
    const [service, price] = [await offer.load(), discounted(pricing, offer)];
    return new BatchCaller(spec, isBatched(written), offer, service, caller, endpoint, route, price, host);
  }

  /** The most that the call can cost in a batch. Undefined if its price is unknown. */
  worstCaseUsd(request: CallRequest): number | undefined {
    const { pricing } = this;
    if (pricing.kind !== "per-token") return undefined;
    return pricing.worstCase(this.#inputBound.of(request), this.#fallback(request).outputLimit);
  }

  /** The request that the adapter would send, and the service at its address. Nothing is sent. */
  async prepare(request: CallRequest): Promise<{ body: JsonObject; client: BatchClient }> {
    const posts: Post[] = [];
    const failure = await this.#generate(request, (post) => Promise.reject(posts.push(post))).catch((error) => error);
    const [post] = posts;
    if (!post) throw badRequest(failure, this.caller);
    const client = new BatchClient(this.service, this.endpoint, this.caller, this.route.send, post);
    return { body: this.#bodyOf(post), client };
  }

  /** Throws a `Failure` if the reply cannot be used. */
  async read(request: CallRequest, { text, billedUsd }: ItemResult, latencyMs: number): Promise<Exchange> {
    let body: JsonObject | undefined;
    const result = await this.#generate(request, async (post) => {
      body = this.#bodyOf(post);
      return { status: 200, headers: {}, text };
    });
    const billed = { ...result, request: { body }, tier: undefined, billedUsd: billedUsd ?? result.billedUsd };
    const exchange = answeredExchange(this.#sent(request, latencyMs), billed);
    this.#inputBound.learn(request, exchange.inputTokens);
    return exchange;
  }

  /** The record of a call whose prompt the provider will not take. */
  refused(request: CallRequest, failure: Failure): Exchange {
    return failedExchange(this.#sent(request, 0), failure);
  }

  #generate(request: CallRequest, send: Send) {
    const options = callOptions(this.spec, request, this.#fallback(request));
    return generate({ generate: this.route.through(send) }, options, request);
  }

  #bodyOf(post: Post): JsonObject {
    const body = JSON.parse(post.body ?? "{}");
    return this.service.adapt?.(body) ?? body;
  }

  /** Nothing gives way in a batch, so that a later process makes the same request of it. */
  #fallback({ question }: CallRequest): Fallback {
    return new Fallback(this.spec, schemaText(question.schema), new FormatSupport());
  }

  #sent(request: CallRequest, latencyMs: number): Sent {
    const { spec, pricing, host, caller } = this;
    const options = callOptions(spec, request, this.#fallback(request));
    const worstCaseUsd = this.worstCaseUsd(request);
    return { spec, request, options, pricing, worstCaseUsd, host, warnings: [], latencyMs, secrets: caller.secrets };
  }
}
