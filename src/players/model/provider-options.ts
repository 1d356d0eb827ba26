import type { JSONObject } from "@ai-sdk/provider";
import { isObject } from "../../kernel/json.ts";
import type { ModelSpec } from "../spec.ts";
import { usesFlex } from "./flex.ts";

/** The keys of `providerOptions` that mostly choose a differently priced service. */
export const TIER_OPTIONS = /^(service_?tier|speed)$/i;

/**
 * The user's `providerOptions`, written either flat or, as the AI SDK has them, under the provider's name. They begin with
 * the tier that `flex` asks for.
 */
export function ownOptions(spec: ModelSpec, provider: string): JSONObject {
  const { providerOptions = {}, api } = spec;
  const tier = usesFlex(spec) && { [api === "responses" ? "service_tier" : "serviceTier"]: "flex" };
  const nested = providerOptions[provider];
  return { ...tier, ...(isObject(nested) ? nested : providerOptions) } as JSONObject;
}

/** The values that a player's `providerOptions` give to keys of this pattern, at any depth. */
export function optionValues({ providerOptions }: ModelSpec, keys: RegExp): unknown[] {
  const search = (value: unknown): unknown[] =>
    Object.entries(isObject(value) || Array.isArray(value) ? value : {}).flatMap(([key, inner]) =>
      keys.test(key) ? [inner] : search(inner),
    );
  return search(providerOptions);
}
