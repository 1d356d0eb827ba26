import { InputError, unknownName } from "../../kernel/errors.ts";
import type { Diagnose } from "../calling/http-failure.ts";
import { type ModelSpec, namesProvider } from "../spec.ts";
import * as addresses from "./providers/addresses.ts";
import * as errors from "./providers/errors.ts";
import type { Provider } from "./providers/provider.ts";

/** By the prefix of a player's model, which is also the provider's name in the price list. */
const PROVIDERS: Readonly<Record<string, Provider>> = {
  openai: {
    keyEnv: ["OPENAI_API_KEY"],
    urlEnv: "OPENAI_BASE_URL",
    url: "https://api.openai.com/v1",
    load: async () => (await import("./providers/openai.ts")).connectOpenAi,
    loadResponses: async () => (await import("./providers/responses.ts")).connectOpenAiResponses,
    diagnose: errors.openAi,
    tokensPerMinute: { lowest: 500_000, middle: 2_000_000, highest: 40_000_000 },
  },
  anthropic: {
    keyEnv: ["ANTHROPIC_API_KEY"],
    urlEnv: "ANTHROPIC_BASE_URL",
    url: "https://api.anthropic.com/v1",
    load: async () => (await import("./providers/anthropic.ts")).connectAnthropic,
    diagnose: errors.anthropic,
    tierOptions: /^(speed|inferenceGeo)$/,
    takesSeed: () => false,
    unstreamedLimit: 21_333,
  },
  google: {
    keyEnv: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    urlEnv: "GOOGLE_BASE_URL",
    url: (env) => env.GOOGLE_GEMINI_BASE_URL || "https://generativelanguage.googleapis.com/v1beta",
    load: async () => (await import("./providers/google.ts")).connectGoogle,
    diagnose: errors.google,
  },
  azure: {
    keyEnv: ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"],
    urlEnv: "AZURE_BASE_URL",
    url: addresses.azure,
    load: async () => (await import("./providers/azure.ts")).connectAzure,
    loadResponses: async () => (await import("./providers/responses.ts")).connectAzureResponses,
    namesDeployments: true,
  },
  bedrock: {
    keyEnv: ["AWS_BEARER_TOKEN_BEDROCK", "AWS_ACCESS_KEY_ID"],
    credentials: async (request) => (await import("./credentials/aws.ts")).findAwsCredentials(request),
    urlEnv: "BEDROCK_BASE_URL",
    url: addresses.bedrock,
    load: async () => (await import("./providers/bedrock.ts")).connectBedrock,
    diagnose: errors.bedrock,
    tierOptions: /^(serviceTier|latency)$/,
    takesSeed: () => false,
  },
  vertex: {
    keyEnv: ["GOOGLE_VERTEX_API_KEY", "GOOGLE_VERTEX_ACCESS_TOKEN", "GOOGLE_APPLICATION_CREDENTIALS"],
    credentials: async (request) => (await import("./credentials/google.ts")).findGoogleCredentials(request),
    urlEnv: "GOOGLE_VERTEX_BASE_URL",
    url: addresses.vertex,
    path: addresses.vertexPath,
    load: async () => (await import("./providers/vertex.ts")).connectVertex,
    diagnose: errors.vertex,
    tierOptions: /^(serviceTier|sharedRequestType)$/,
    takesSeed: (modelId) => !modelId.startsWith("claude"),
    surcharge: (modelId, env) =>
      /claude-[a-z]+-(4-[5-9]|[5-9])/.test(modelId) && addresses.vertexLocation(env) !== "global" ? 1.1 : 1,
  },
  openrouter: {
    keyEnv: ["OPENROUTER_API_KEY"],
    urlEnv: "OPENROUTER_BASE_URL",
    url: "https://openrouter.ai/api/v1",
    load: async () => (await import("./providers/openrouter.ts")).connectOpenRouter,
    diagnose: errors.openRouter,
    isFree: (modelId) => modelId.endsWith(":free"),
    priceSpread: 3,
  },
  deepseek: {
    keyEnv: ["DEEPSEEK_API_KEY"],
    urlEnv: "DEEPSEEK_BASE_URL",
    url: "https://api.deepseek.com",
    load: async () => (await import("./providers/deepseek.ts")).connectDeepSeek,
    takesSeed: () => false,
  },
  together: {
    keyEnv: ["TOGETHER_API_KEY", "TOGETHER_AI_API_KEY"],
    urlEnv: "TOGETHER_BASE_URL",
    url: "https://api.together.xyz/v1",
    load: async () => (await import("./providers/together.ts")).connectTogether,
  },
  ollama: {
    keyEnv: [],
    urlEnv: "OLLAMA_BASE_URL",
    url: addresses.ollama,
    load: async () => (await import("./providers/ollama.ts")).connectOllama,
    diagnose: errors.ollama,
    isFree: () => true,
    // It serves a few requests at a time, so more would only queue where a stopped run cannot take them back.
    mostInFlight: 8,
  },
};

/** A `baseUrl` has no key of its own, so it gets only the one that `apiKeyEnv` names. */
export const ANY_SERVER: Omit<Provider, "url" | "urlEnv"> = {
  keyEnv: [],
  load: async () => (await import("./providers/compatible.ts")).connectCompatible,
  loadResponses: async () => (await import("./providers/responses.ts")).connectResponses,
};

export const RESPONSES_PROVIDERS = Object.keys(PROVIDERS).filter((name) => PROVIDERS[name]?.loadResponses);

export const PROVIDER_NAMES: readonly string[] = [...Object.keys(PROVIDERS), "local"];

/** A gateway passes on the errors of whichever provider is behind it, though that provider's remedies may not apply. */
export const diagnoseAny: Diagnose = (body) =>
  [...Object.values(PROVIDERS).map(({ diagnose }) => diagnose), errors.gateway]
    .map((diagnose) => diagnose?.(body))
    .find((diagnosis) => diagnosis && !diagnosis.remedy);

/** Whether the model runs in this process. */
export function isEmbedded(spec: ModelSpec): boolean {
  return namesProvider(spec) && /^local(\/|$)/.test(spec.model);
}

/** The provider that a player is hosted by. None for a `baseUrl`, a supplied model, or one that runs in this process. */
export function hostedBy(spec: ModelSpec): ReturnType<typeof findProvider> | undefined {
  const isHosted = namesProvider(spec) && Object.hasOwn(PROVIDERS, spec.model.split("/")[0] ?? "");
  return isHosted ? findProvider(spec.model) : undefined;
}

/** Splits `provider/model`. */
export function findProvider(model: string): { name: string; provider: Provider; modelId: string } {
  const [name = "", ...rest] = model.split("/");
  const provider = Object.hasOwn(PROVIDERS, name) ? PROVIDERS[name] : undefined;
  if (!provider) throw new InputError(unknownName("provider", name, PROVIDER_NAMES));
  const modelId = rest.join("/");
  if (modelId === "") throw new InputError(`"${model}" names no model. Write ${name}/MODEL.`);
  return { name, provider, modelId };
}
