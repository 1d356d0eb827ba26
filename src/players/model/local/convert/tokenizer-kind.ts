/** llama.cpp knows each way of splitting text by a name. A wrong one would load, and quietly garble every prompt. */

import { z } from "zod";
import { Unsupported } from "./unsupported.ts";

const stepSchema = z.object({
  type: z.string(),
  pattern: z.object({ Regex: z.string().optional() }).optional(),
  use_regex: z.boolean().optional(),
  add_prefix_space: z.boolean().optional(),
  individual_digits: z.boolean().optional(),
  prepend_scheme: z.string().optional(),
});
type Step = z.infer<typeof stepSchema>;

/** A tokenizer's `normalizer` or `pre_tokenizer`: nothing, one step or a sequence of them. */
export const stepsSchema = stepSchema
  .extend({ normalizers: z.array(stepSchema).optional(), pretokenizers: z.array(stepSchema).optional() })
  .nullish()
  .transform((stage): Step[] => (stage ? (stage.normalizers ?? stage.pretokenizers ?? [stage]) : []));

const LLAMA_3_PATTERN = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

const BYTE_LEVEL_NAMES = new Map([
  ["each digit, GPT-2's rule", "smollm"],
  ["GPT-2's rule", "gpt-2"],
  [`${LLAMA_3_PATTERN}, bytes`, "llama-bpe"],
]);

const SENTENCEPIECE_STEPS = ["Prepend", "Replace", "Metaspace"];

type TokenizerKind =
  | { readonly family: "byte-level"; readonly name: string }
  | { readonly family: "sentencepiece"; readonly addsSpace: boolean };

export function tokenizerKind(steps: readonly Step[], hasByteFallback: boolean): TokenizerKind {
  if (hasByteFallback && steps.length > 0 && steps.every(({ type }) => SENTENCEPIECE_STEPS.includes(type))) {
    return { family: "sentencepiece", addsSpace: steps.some(addsSpace) };
  }
  const name = BYTE_LEVEL_NAMES.get(steps.map(describe).join(", "));
  if (name) return { family: "byte-level", name };
  throw new Unsupported("its tokenizer splits text unlike those of Llama 2, Llama 3, SmolLM and GPT-2");
}

function addsSpace({ type, prepend_scheme, add_prefix_space }: Step): boolean {
  return type === "Prepend" || (type === "Metaspace" && prepend_scheme !== "never" && add_prefix_space !== false);
}

function describe({ type, pattern, use_regex, add_prefix_space, individual_digits }: Step): string | undefined {
  if (type === "Split") return pattern?.Regex;
  if (type === "Digits" && individual_digits) return "each digit";
  if (type === "ByteLevel" && !add_prefix_space) return use_regex === false ? "bytes" : "GPT-2's rule";
  return type;
}
