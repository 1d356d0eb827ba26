import type { Environment } from "../calling/secrets.ts";
import { modelPrice, type Pricing } from "../model/prices.ts";
import { optionValues, TIER_OPTIONS } from "../model/provider-options.ts";
import { hostedBy } from "../model/providers.ts";
import type { ModelSpec, PlayerSpec } from "../spec.ts";
import type { BatchService } from "./service.ts";

/** What a provider offers for calls that can wait. */
export interface BatchOffer {
  /** Whether the discount for cached input comes on top. */
  readonly stacksWithCache: boolean;
  /** How long one batch takes. Only `longest` is the provider's promise. */
  readonly seconds: { readonly quick: number; readonly usual: number; readonly longest: number };
  /** Set where a model that takes batches takes no ordinary call. */
  readonly batchesOnly?: true;
  load(): Promise<BatchService>;
}

/** The share of the ordinary price that each of these services charges. */
const PRICE_SHARE = 0.5;
const HOUR = 3600;

const OPENAI: BatchOffer = {
  stacksWithCache: true,
  seconds: { quick: 120, usual: HOUR, longest: 24 * HOUR },
  load: async () => (await import("./services/openai.ts")).openAiBatches,
};

const OFFERS: Readonly<Record<string, BatchOffer>> = {
  openai: OPENAI,
  azure: { ...OPENAI, batchesOnly: true, load: async () => (await import("./services/azure.ts")).azureBatches },
  anthropic: {
    stacksWithCache: true,
    seconds: { quick: 120, usual: HOUR / 2, longest: 24 * HOUR },
    load: async () => (await import("./services/anthropic.ts")).anthropicBatches,
  },
  google: {
    stacksWithCache: false,
    seconds: { quick: 120, usual: HOUR, longest: 48 * HOUR },
    load: async () => (await import("./services/google.ts")).googleBatches,
  },
  openrouter: {
    stacksWithCache: true,
    seconds: { quick: 120, usual: 420, longest: 96 * HOUR },
    load: async () => (await import("./services/openrouter.ts")).openRouterBatches,
  },
};

export const BATCH_PROVIDERS = Object.keys(OFFERS);

/** The batch service that a player could use, whether or not it asks for it. */
export function batchOfferFor(spec: PlayerSpec): BatchOffer | undefined {
  if (spec.type !== "model") return undefined;
  // A batch is a service tier of its own.
  if (optionValues(spec, TIER_OPTIONS).length > 0) return undefined;
  const hosted = hostedBy(spec);
  return hosted && !hosted.provider.isFree?.(hosted.modelId) ? OFFERS[hosted.name] : undefined;
}

/** The player, going by batch if it can. */
export function withBatches(spec: PlayerSpec): PlayerSpec {
  return spec.type === "model" && batchOfferFor(spec) ? { ...spec, batch: true } : spec;
}

export function isBatched(spec: PlayerSpec): spec is ModelSpec & { readonly batch: true } {
  return spec.type === "model" && spec.batch === true;
}

/** A player's price in its provider's batch service, if there is one. Needs no key and makes no request. */
export async function batchPrice(spec: ModelSpec, env?: Environment): Promise<Pricing | undefined> {
  const offer = batchOfferFor(spec);
  return offer && discounted(await modelPrice({ ...spec, batch: true }, env), offer);
}

export function discounted(pricing: Pricing, { stacksWithCache }: BatchOffer): Pricing {
  if (pricing.kind !== "per-token") return pricing;
  const { input, output, cachedInput = input } = pricing;
  const cached = stacksWithCache ? cachedInput * PRICE_SHARE : Math.min(cachedInput, input * PRICE_SHARE);
  return {
    ...pricing,
    input: input * PRICE_SHARE,
    output: output * PRICE_SHARE,
    cachedInput: cached,
    cost: (tokens) =>
      pricing.cost(tokens) * PRICE_SHARE + ((tokens.cachedTokens ?? 0) * (cached - cachedInput * PRICE_SHARE)) / 1e6,
    worstCase: (...size) => pricing.worstCase(...size) * PRICE_SHARE,
  };
}
