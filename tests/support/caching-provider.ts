import { createHash } from "node:crypto";
import { isObject, pick } from "../../src/kernel/json.ts";
import type { JsonSchema } from "../../src/kernel/schema.ts";
import { type SimulatedRequest, simulatedAnswer, startSimulatedProvider } from "./simulated-provider.ts";

/**
 * `anthropic`: a mark writes its prefix, and finds one that ends up to 20 blocks earlier. `openai`, from GPT-5.6: a mark
 * finds only its own prefix, and the whole prompt is marked unless the request says otherwise. `automatic`, OpenAI's
 * earlier models: every 128 tokens end a prefix, and writing is free. `none`: it caches nothing.
 */
export type Billing = "anthropic" | "openai" | "automatic" | "none";

export interface Bill {
  readonly input: number;
  readonly read: number;
  readonly written: number;
  readonly marks: number;
}

interface Block {
  readonly text: string;
  readonly marked: boolean;
}

const CHARACTERS_PER_TOKEN = 4;
const MINIMUM_TOKENS = 1024;

/**
 * A server that bills by a provider's rules for caching, with a 1,024-token minimum. The schema begins every prefix,
 * and a prefix can be read only once the request that wrote it is answered. Nothing expires.
 */
export async function startCachingProvider(billing: Billing, latencyMs = 5) {
  const cache = new Set<string>();
  const bills: Bill[] = [];
  const pending = new Map<number, { bill: Bill; keys: string[] }>();
  const server = await startSimulatedProvider({
    latencyMs(request) {
      pending.set(request.number, lookUp(billing, request, cache));
      return latencyMs;
    },
    reply(request) {
      const { bill, keys } = pending.get(request.number) as { bill: Bill; keys: string[] };
      if (bill.marks > 4) return { status: 400, body: { error: { message: "At most 4 blocks may be marked." } } };
      for (const key of keys) cache.add(key);
      bills.push(bill);
      return { status: 200, body: replyTo(request, bill) };
    },
  });
  const total = (cost: (bill: Bill) => number) => bills.reduce((sum, bill) => sum + cost(bill), 0);
  return {
    ...server,
    bills,
    /** What the input cost, as a share of its uncached price. */
    costShare: () =>
      total(({ input, read, written }) => input - 0.9 * read + 0.25 * written) / total(({ input }) => input),
  };
}

function lookUp(billing: Billing, request: SimulatedRequest, cache: ReadonlySet<string>) {
  const { body } = request;
  const sent = blocksOf(request);
  const preamble = JSON.stringify(schemaOf(request));
  const blocks = billing === "automatic" ? chunksOf(sent, preamble.length) : sent;
  const hash = createHash("sha1").update(`${body.model} ${body.prompt_cache_key} ${preamble}`);
  let characters = preamble.length;
  const prefixes = blocks.map(({ text, marked }, index) => {
    characters += text.length;
    const isImplicit =
      billing === "openai" && index === blocks.length - 1 && pick(body, "prompt_cache_options", "mode") !== "explicit";
    const key = hash.update(`${text}\0`).copy().digest("hex");
    return { key, tokens: Math.ceil(characters / CHARACTERS_PER_TOKEN), marked: marked || isImplicit };
  });
  const kept = billing === "none" ? [] : prefixes.filter(({ marked, tokens }) => marked && tokens >= MINIMUM_TOKENS);
  const reach = billing === "anthropic" ? 20 : 1;
  const found = prefixes.findLast(
    ({ key }, index) => cache.has(key) && prefixes.slice(index, index + reach).some(({ marked }) => marked),
  );
  const read = found?.tokens ?? 0;
  const written = billing === "automatic" ? 0 : Math.max(0, (kept.at(-1)?.tokens ?? 0) - read);
  const marks = sent.filter(({ marked }) => marked).length;
  return { bill: { input: prefixes.at(-1)?.tokens ?? 0, read, written, marks }, keys: kept.map(({ key }) => key) };
}

export function blocksOf({ body }: SimulatedRequest): Block[] {
  const messages = [body.messages ?? body.input].flat();
  return messages
    .flatMap((message) => pick(message, "content"))
    .map((part) =>
      isObject(part)
        ? { text: String(part.text), marked: Boolean(part.cache_control ?? part.prompt_cache_breakpoint) }
        : { text: String(part), marked: false },
    );
}

/** Each ends at a multiple of 128 tokens, counted from the start of the preamble. */
function chunksOf(blocks: readonly Block[], preamble: number): Block[] {
  const whole = blocks.map(({ text }) => text).join("");
  const first = 512 - (preamble % 512);
  return [whole.slice(0, first), ...(whole.slice(first).match(/.{1,512}/gs) ?? [])].map((text) => ({
    text,
    marked: true,
  }));
}

function schemaOf({ body, schema }: SimulatedRequest): JsonSchema {
  return (schema ??
    pick(body, "output_config", "format", "schema") ??
    pick(body, "text", "format", "schema")) as JsonSchema;
}

/** In the format that the request's path asks for. */
function replyTo(request: SimulatedRequest, { input, read, written }: Bill): object {
  const text = simulatedAnswer(
    blocksOf(request)
      .map(({ text }) => text)
      .join(""),
    schemaOf(request),
  );
  const output_tokens = Math.ceil(text.length / CHARACTERS_PER_TOKEN);
  const details = { cached_tokens: read, cache_write_tokens: written };
  if (request.path.endsWith("/messages")) {
    const cache = { cache_read_input_tokens: read, cache_creation_input_tokens: written };
    const usage = { input_tokens: input - read - written, ...cache, output_tokens };
    return { type: "message", content: [{ type: "text", text }], stop_reason: "end_turn", usage };
  }
  if (request.path.endsWith("/responses")) {
    const usage = { input_tokens: input, input_tokens_details: details, output_tokens };
    return { output: [{ content: [{ type: "output_text", text }] }], usage };
  }
  const usage = { prompt_tokens: input, prompt_tokens_details: details, completion_tokens: output_tokens };
  return {
    choices: [{ index: 0, message: { role: "assistant", content: text }, finish_reason: "stop" }],
    usage: { ...usage, total_tokens: input + output_tokens },
  };
}
