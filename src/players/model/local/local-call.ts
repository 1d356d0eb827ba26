import { z } from "zod";
import { type CallWarning, recordWarnings } from "../../../kernel/call-warnings.ts";
import { InputError, messageOf, Paused, unknownName } from "../../../kernel/errors.ts";
import type { CalledPlayer } from "../../../kernel/player.ts";
import type { Problem, Reading } from "../../../kernel/question.ts";
import { deriveSeed } from "../../../kernel/random.ts";
import type { ModelSpec } from "../../spec.ts";
import { readReply } from "../reading/read-reply.ts";
import type { Window } from "./engine.ts";
import { type Bounds, grammarFor } from "./grammar.ts";

interface Served {
  readonly window: Window;
  readonly model: string;
  readonly host: string;
  readonly bounds: Bounds;
}

/** llama-server's defaults, so that a model plays alike whichever way it is run. */
const SAMPLING = { temperature: 0.8, topP: 0.95, topK: 40, minP: 0.05 };

// llama.cpp refuses a grammar that repeats anything much more often than these maxima.
const boundsSchema = z.object({
  maxTextLength: z.int().min(1).max(1500).default(300),
  maxListLength: z.int().min(1).max(100).default(4),
});

export function readBounds(name: string, { providerOptions = {} }: ModelSpec): Bounds {
  const names = Object.keys(boundsSchema.shape);
  const stray = Object.keys(providerOptions).find((key) => !names.includes(key));
  if (stray !== undefined) throw new InputError(`Player "${name}": ${unknownName("provider option", stray, names)}`);
  const parsed = boundsSchema.safeParse(providerOptions);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `providerOptions.${path.join(".")}: ${message}.`);
  throw new InputError(`Player "${name}": ${faults.join(" ")}`);
}

export function localCall(name: string, spec: ModelSpec, served: Served): CalledPlayer["call"] {
  const { window, model, host, bounds } = served;
  const { system, maxTokens, temperature = SAMPLING.temperature, topP = SAMPLING.topP } = spec;
  const ignored = (["reasoning", "price", "timeoutSeconds"] as const)
    .filter((setting) => spec[setting] !== undefined && spec[setting] !== "none")
    .map(
      (setting): CallWarning => ({
        code: "setting-ignored",
        text: `${setting} does not apply to a local model, and was ignored`,
      }),
    );

  return async (request, { halt, abort }) => {
    const { prompt, schema } = request.question;
    const seed = deriveSeed(request.question.seed, request.attempt, spec.seed ?? "");
    const sampling = { ...SAMPLING, temperature, topP, seed };
    const job = { prompt, system, maxTokens, sampling, grammar: grammarFor(schema, bounds) };
    const { text, finish, ...usage } = await window.complete(job, { halt, abort }).catch((error: unknown) => {
      abort.throwIfAborted();
      halt.throwIfAborted();
      throw new Paused("outage", `The local model of player "${name}" failed: ${messageOf(error)}`);
    });
    const reading =
      finish === "context_window" ? tooLong(usage.inputTokens, window.size) : readReply({ text, finish }, request);
    return {
      ...{ prompt, system, reply: text, finish, reading, model, host },
      settings: { ...sampling, maxTokens, contextSize: window.size, ...bounds },
      ...recordWarnings([...ignored, ...boundsReached(reading, bounds)]),
      ...usage,
      reasoningTokens: 0,
      costUsd: 0,
    };
  };
}

function tooLong(promptTokens: number, size: number): Problem {
  const reason = `The prompt's ${promptTokens} tokens leave no room for a reply in a contextSize of ${size}.`;
  return { cause: "prompt-too-long", reason, final: true };
}

function boundsReached(reading: Reading, { maxTextLength }: Bounds): CallWarning[] {
  const isFull = (value: unknown): boolean =>
    typeof value === "string"
      ? [...value].length >= maxTextLength
      : typeof value === "object" && value !== null && Object.values(value).some(isFull);
  return "answer" in reading && isFull(reading.answer)
    ? [{ code: "text-bounded", text: `free text was ended at ${maxTextLength} characters` }]
    : [];
}
