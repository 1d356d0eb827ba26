import { type ModelSpec, namesProvider } from "../spec.ts";

/** A slower service at half the price, for calls that are made one by one. */
export interface FlexOffer {
  /** Whether the discount for cached input comes on top. */
  readonly stacksWithCache: boolean;
}

/** From the providers' own pages and the price list, as of 25 December 2026. Patterns are tried on `provider/model`. */
const OFFERS: readonly (readonly [RegExp, FlexOffer])[] = [
  [/^openai\/(o[3-9]|gpt-[5-9])(?!.*(chat|codex|-pro))(?!(?<=o3)-mini)/, { stacksWithCache: true }],
  [/^google\/gemini-(?!1|2\.0)/, { stacksWithCache: false }],
];

export const FLEX_PROVIDERS = ["openai", "google"];

/** A call may queue for a quarter of an hour, and one that is dropped may still be billed. */
export const FLEX_TIMEOUT_SECONDS = 1800;

/** The flex service that a player could use, whether or not it asks for it. */
export function flexOfferFor(spec: ModelSpec): FlexOffer | undefined {
  return namesProvider(spec) ? OFFERS.find(([names]) => names.test(spec.model))?.[1] : undefined;
}

/** A batch has a price of its own, and takes no service tier. */
export function usesFlex({ flex, batch }: ModelSpec): boolean {
  return flex === true && !batch;
}
