import type { ModelPrice } from "@pydantic/genai-prices";
import { mapValues, unique } from "../../kernel/collections.ts";
import { range } from "../../kernel/numbers.ts";
import type { Environment } from "../calling/secrets.ts";
import type { ModelSpec, Price } from "../spec.ts";
import { type FlexOffer, flexOfferFor, usesFlex } from "./flex.ts";
import { generationOf } from "./generations.ts";
import { optionValues, TIER_OPTIONS } from "./provider-options.ts";
import { hostedBy, isEmbedded } from "./providers.ts";

export interface BilledTokens {
  /** All input tokens, those read from or written to a cache included. */
  readonly inputTokens: number;
  readonly cachedTokens?: number;
  readonly cacheWriteTokens?: number;
  /** All output tokens, reasoning included. */
  readonly outputTokens: number;
  /** The service tier that the server says it used, which need not be the one that was asked for. */
  readonly tier?: string;
}

/** The fields of `Price` are for a short prompt. The methods allow for long-context tiers and cache surcharges. */
interface TokenPricing extends Price {
  readonly kind: "per-token";
  /** US dollars for one call. */
  cost(tokens: BilledTokens): number;
  /** The most that one call of this size can cost. */
  worstCase(inputTokens: number, outputTokens: number): number;
}

export type Pricing =
  | { readonly kind: "free" }
  | { readonly kind: "unknown" }
  | { readonly kind: "per-call"; readonly usd: number }
  | TokenPricing;

type SheetAt = (time: number, billedTier?: string) => ModelPrice;

/** Where a user adds prices, in the current directory. */
export const PRICE_FILE = "model-prices.yaml";

const HOUR_MS = 3_600_000;
const PLAIN_TIERS = ["auto", "default", "standard", "global", "flex"];

/** Needs no key and makes no request. */
export async function modelPrice(spec: ModelSpec, env: Environment = process.env): Promise<Pricing> {
  if (isEmbedded(spec)) return { kind: "free" };
  const hosted = hostedBy(spec);
  const spread = hosted?.provider.priceSpread ?? 1;
  if (spec.price) {
    const { input, output, cachedInput } = spec.price;
    const write = hosted ? input * generationOf(spec.model).cacheWrite : input;
    const sheet = { input_mtok: input, output_mtok: output, cache_read_mtok: cachedInput, cache_write_mtok: write };
    return tokenPricing(
      atFlexPrice(() => sheet, usesFlex(spec) ? flexOfferFor(spec) : undefined),
      spread,
    );
  }
  if (!hosted) return { kind: "unknown" };
  if (hosted.provider.isFree?.(hosted.modelId)) return { kind: "free" };

  const { calcPrice } = await import("@pydantic/genai-prices");
  const listed = (time: number, tier = "default") =>
    calcPrice({}, hosted.modelId, {
      providerId: hosted.name,
      priceContext: { service_tier: tier },
      timestamp: new Date(time),
    });
  const entry = listed(Date.now());
  if (entry?.model_price.input_mtok === undefined || entry.model_price.output_mtok === undefined)
    return { kind: "unknown" };
  // For a tier that it does not know, the list gives the standard price.
  const tiers = entry.model.price_variants?.map(({ when }) => when.service_tier) ?? [];
  const premium = premiumTier(spec);
  if (premium !== undefined && !tiers.includes(premium)) return { kind: "unknown" };
  const [asked] = premium === undefined ? tiersOf(spec) : [premium];
  const sheetAt: SheetAt = (time, billed) =>
    listed(time, billed !== undefined && tiers.includes(billed) ? billed : asked)?.model_price ?? {};
  const unlistedFlex = asked === "flex" && !tiers.includes(asked) ? flexOfferFor(spec) : undefined;
  return tokenPricing(
    byTheMinute(atFlexPrice(sheetAt, unlistedFlex)),
    spread,
    hosted.provider.surcharge?.(hosted.modelId, env),
  );
}

/** How to give a player the price that it lacks. */
export function missingPriceAdvice(spec: ModelSpec): string {
  const tier = premiumTier(spec);
  const own = "the player price: { input, output }";
  const advice =
    tier === undefined
      ? `Give ${own}, or add the line "${spec.model}: { input: …, output: …, asOf: YYYY-MM-DD }" to ${PRICE_FILE}`
      : `Its providerOptions ask for "${tier}", which is billed above the standard price. Give ${own} for that service`;
  return `${advice}. Prices are in dollars for a million tokens; 0 if it is free.`;
}

/** The service that a player's options ask for, if it may cost more than the standard one. */
export function premiumTier(spec: ModelSpec): string | undefined {
  return tiersOf(spec).find((tier) => !PLAIN_TIERS.includes(tier));
}

/** The services that a player asks for. */
export function tiersOf(spec: ModelSpec): string[] {
  const keys = hostedBy(spec)?.provider.tierOptions ?? TIER_OPTIONS;
  const own = optionValues(spec, keys).filter((tier) => typeof tier === "string");
  return usesFlex(spec) ? [...own, "flex"] : own;
}

/** Searching the list is slow, and no price changes within a minute. */
function byTheMinute(sheetAt: SheetAt): SheetAt {
  let last: { key: string; sheet: ModelPrice } | undefined;
  return (time, billed) => {
    const key = `${Math.floor(time / 60_000)} ${billed}`;
    if (last?.key !== key) last = { key, sheet: sheetAt(time, billed) };
    return last.sheet;
  };
}

/** Halves standard prices, unless the server says that it billed the call at another tier. */
function atFlexPrice(standardAt: SheetAt, offer: FlexOffer | undefined): SheetAt {
  if (!offer) return standardAt;
  const half = (price: ModelPrice[string]) =>
    typeof price === "object"
      ? { ...price, base: price.base / 2, tiers: price.tiers.map((tier) => ({ ...tier, price: tier.price / 2 })) }
      : price && price / 2;
  return (time, billed = "flex") => {
    const standard = standardAt(time, billed);
    if (billed !== "flex") return standard;
    const halved = mapValues(standard, half);
    return offer.stacksWithCache ? halved : { ...halved, cache_read_mtok: standard.cache_read_mtok };
  };
}

function tokenPricing(sheetAt: SheetAt, spread: number, surcharge = 1): TokenPricing {
  const { input, output, cachedInput } = ratesOf(sheetAt(Date.now()), 0, surcharge);
  // Some providers charge by the time of day, and a call that asks for a cheap tier may be served at the standard one.
  const times = range(24).map((hour) => Date.now() + hour * HOUR_MS);
  const sheets = unique([...times.map((time) => sheetAt(time)), sheetAt(Date.now(), "default")]);
  return {
    kind: "per-token",
    input,
    output,
    cachedInput,
    cost({ inputTokens, cachedTokens = 0, cacheWriteTokens = 0, outputTokens, tier }) {
      const rates = ratesOf(sheetAt(Date.now(), tier), inputTokens, surcharge);
      const fresh = Math.max(0, inputTokens - cachedTokens - cacheWriteTokens);
      const cache = cachedTokens * rates.cachedInput + cacheWriteTokens * rates.cacheWrite;
      return (fresh * rates.input + cache + outputTokens * rates.output) / 1e6;
    },
    worstCase(inputTokens, outputTokens) {
      const costs = sheets.map((sheet) => {
        const rates = ratesOf(sheet, inputTokens, surcharge);
        return inputTokens * Math.max(rates.input, rates.cachedInput, rates.cacheWrite) + outputTokens * rates.output;
      });
      return (spread * Math.max(...costs)) / 1e6;
    },
  };
}

/** Dollars for a million tokens. The prompt's length sets the tier of the whole call. */
function ratesOf(sheet: ModelPrice, inputTokens: number, surcharge: number) {
  const rate = (key: string) => {
    const price = sheet[key];
    if (typeof price !== "object") return price && price * surcharge;
    return (price.tiers.findLast((tier) => inputTokens > tier.start)?.price ?? price.base) * surcharge;
  };
  const input = rate("input_mtok") ?? 0;
  const output = rate("output_mtok") ?? 0;
  return {
    input,
    output,
    cachedInput: rate("cache_read_mtok") ?? input,
    cacheWrite: rate("cache_write_mtok") ?? input,
  };
}
