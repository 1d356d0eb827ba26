import { z } from "zod";
import { address, dollars, headersEnv, name, traits, variable, version } from "./settings.ts";

/** From the least thinking to the most. */
export const REASONING_LEVELS = ["none", "minimal", "low", "medium", "high"] as const;
export type ReasoningLevel = (typeof REASONING_LEVELS)[number];

export const modelSettings = traits.extend({
  model: z.string().trim().min(1).describe("provider/model, local, or with baseUrl the name that the server knows."),
  baseUrl: address.describe("Any OpenAI-compatible server.").optional(),
  api: z.enum(["chat", "responses"]).describe("Which of OpenAI's formats to speak. By default, chat.").optional(),
  apiKeyEnv: variable.describe("The environment variable that holds the key.").optional(),
  headersEnv,
  temperature: z.number().min(0).max(2).optional(),
  topP: z.number().positive().max(1).optional(),
  seed: z.int().describe("The sampling seed to send.").optional(),
  maxTokens: z.int().min(1).describe("The most output tokens for one call, reasoning included.").optional(),
  reasoning: z.enum(REASONING_LEVELS).optional(),
  host: name.describe("Pins an OpenRouter player to one host.").optional(),
  contextSize: z.int().min(1).describe("The context window, for local/ and ollama/.").optional(),
  providerOptions: z.record(z.string(), z.json()).describe("Passed to the provider's adapter as it is.").optional(),
  cache: z.boolean().describe("False marks nothing for the prompt cache, and holds no call back for it.").optional(),
  flex: z.boolean().describe("Asks for the flex service, which costs half as much and may be slow.").optional(),
  batch: z.boolean().describe("Sends its calls in batches, which cost half as much and take longer.").optional(),
  price: z
    .strictObject({
      input: dollars,
      output: dollars,
      cachedInput: dollars.optional(),
      asOf: z.iso.date("Give the day as YYYY-MM-DD").describe("The day on which you looked it up.").optional(),
    })
    .describe("US dollars for a million tokens.")
    .optional(),
});

export const suppliedModelSettings = modelSettings
  .omit({
    baseUrl: true,
    api: true,
    apiKeyEnv: true,
    headersEnv: true,
    host: true,
    contextSize: true,
    batch: true,
    cache: true,
    flex: true,
  })
  .extend({ model: z.unknown(), version: version.optional() });
