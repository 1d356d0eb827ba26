import { type ModelSpec, namesProvider } from "../../spec.ts";

/** How a provider caches the start of a prompt for one model. */
export interface CacheRules {
  /** `marked`: it keeps the prefixes that a request marks, and charges for that. `automatic`: it keeps any, for free. */
  readonly mode: "marked" | "automatic";
  /** A shorter prefix is not kept. */
  readonly minimumTokens: number;
  /** How long a prefix is kept after its last use. */
  readonly lifetimeMs: number;
}

const MINUTE_MS = 60_000;

const claude = (minimumTokens: number): CacheRules => ({ mode: "marked", minimumTokens, lifetimeMs: 5 * MINUTE_MS });
const automatic = (minimumTokens: number): CacheRules => ({ ...claude(minimumTokens), mode: "automatic" });

/** From the providers' own pages, as of 25 December 2026. The first pattern that matches `provider/model` applies. */
const RULES: readonly (readonly [RegExp, CacheRules | undefined])[] = [
  // A fine-tune there may be named after any other model.
  [/^(local|ollama|together)\/|^openrouter\/(?!anthropic\/|openai\/)/, undefined],
  [/claude-(opus-4[-.][56]|haiku-4[-.]5)/, claude(4096)],
  [/claude-(opus-4[-.]7|mythos-preview|3.*haiku)/, claude(2048)],
  [/claude-(3|[a-z]+-4|sonnet-5(?![-.]\d\b))/, claude(1024)],
  [/claude-[a-z]+-\d/, claude(512)],
  [/claude|^anthropic\//, claude(1024)],
  [
    /^(openai|azure|openrouter\/openai)\/gpt-(5\.[6-9]|[6-9])/,
    { mode: "marked", minimumTokens: 1024, lifetimeMs: 30 * MINUTE_MS },
  ],
  [/^(openai|azure)\/(?!gpt-3|gpt-4(-|$))/, automatic(1024)],
  [/^(google|vertex)\/gemini-2\.5/, automatic(2048)],
  [/^(google|vertex)\/gemini-(?![12])/, automatic(4096)],
];

/** Undefined where no cache is known that marking or ordering calls would help, or the player sets `cache: false`. */
export function cacheRulesOf(spec: ModelSpec): CacheRules | undefined {
  if (spec.cache === false || !namesProvider(spec)) return undefined;
  return RULES.find(([names]) => names.test(spec.model.toLowerCase()))?.[1];
}
