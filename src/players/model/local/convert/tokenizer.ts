import { z } from "zod";
import { range } from "../../../../kernel/numbers.ts";
import { FILES } from "./files.ts";
import { type Metadata, value } from "./gguf.ts";
import { stepsSchema, tokenizerKind } from "./tokenizer-kind.ts";
import { readJson, Unsupported } from "./unsupported.ts";

const id = z.int().min(0);

const tokenizerSchema = z.object({
  normalizer: stepsSchema,
  pre_tokenizer: stepsSchema,
  added_tokens: z.array(z.object({ id, content: z.string(), special: z.boolean() })),
  model: z.object({
    type: z.literal("BPE"),
    byte_fallback: z.boolean().default(false),
    vocab: z.record(z.string(), id),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])),
  }),
});
type Tokenizer = z.infer<typeof tokenizerSchema>;

const namedToken = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]);
const namedTemplates = z
  .array(z.object({ name: z.string(), template: z.string() }))
  .transform((templates) => templates.find(({ name }) => name === "default")?.template);

const configSchema = z.object({
  bos_token: namedToken.nullish(),
  eos_token: namedToken,
  unk_token: namedToken.nullish(),
  chat_template: z.union([z.string(), namedTemplates]).nullish(),
});

/** The numbers that GGUF gives the types of token. */
const TYPES = { normal: 1, control: 3, userDefined: 4, unused: 5, byte: 6 };

interface TokenizerFiles {
  readonly tokenizer: string;
  readonly config: string;
  readonly chatTemplate: string | undefined;
}

/** @param size The rows of the model's embedding, which may be more than there are tokens. */
export function tokenizerMetadata(size: number, files: TokenizerFiles): Metadata {
  const config = readJson(configSchema, files.config, FILES.tokenizerConfig);
  const template = files.chatTemplate ?? config.chat_template;
  if (!template) throw new Unsupported("it has no chat template, so it is not an instruct model");
  const tokenizer = readJson(tokenizerSchema, files.tokenizer, FILES.tokenizer);
  const { normalizer, pre_tokenizer, model } = tokenizer;
  const kind = tokenizerKind([...normalizer, ...pre_tokenizer], model.byte_fallback);
  const { tokens, types } = vocabularyOf(tokenizer, size);
  const idOf = (token: string) => {
    if (!tokens.includes(token)) throw new Unsupported(`its special token ${JSON.stringify(token)} has no number`);
    return value.uint32(tokens.indexOf(token));
  };
  return {
    ...(kind.family === "byte-level"
      ? {
          "tokenizer.ggml.model": value.string("gpt2"),
          "tokenizer.ggml.pre": value.string(kind.name),
          "tokenizer.ggml.merges": value.strings(model.merges),
        }
      : {
          "tokenizer.ggml.model": value.string("llama"),
          "tokenizer.ggml.scores": value.float32s(scoresOf(tokens, model.merges)),
          "tokenizer.ggml.add_space_prefix": value.boolean(kind.addsSpace),
        }),
    "tokenizer.ggml.tokens": value.strings(tokens),
    "tokenizer.ggml.token_type": value.int32s(types),
    "tokenizer.ggml.eos_token_id": idOf(config.eos_token),
    ...(config.bos_token && { "tokenizer.ggml.bos_token_id": idOf(config.bos_token) }),
    ...(config.unk_token && { "tokenizer.ggml.unknown_token_id": idOf(config.unk_token) }),
    // As in transformers, a chat opens with the start token only if the template writes it.
    "tokenizer.ggml.add_bos_token": value.boolean(false),
    "tokenizer.chat_template": value.string(template),
  };
}

function vocabularyOf({ model, added_tokens }: Tokenizer, size: number) {
  const tokens = range(size).map((index) => `[PAD${index}]`);
  const types = tokens.map(() => TYPES.unused);
  const place = (index: number, token: string, type: number) => {
    if (index >= size) throw new Unsupported(`its tokenizer has more tokens than the model's ${size}`);
    [tokens[index], types[index]] = [token, type];
  };
  for (const [token, index] of Object.entries(model.vocab)) {
    place(index, token, model.byte_fallback && /^<0x[\dA-F]{2}>$/.test(token) ? TYPES.byte : TYPES.normal);
  }
  for (const { id, content, special } of added_tokens) place(id, content, special ? TYPES.control : TYPES.userDefined);
  return { tokens, types };
}

/** SentencePiece joins first the pair whose token scores highest, so a token's score is minus the rank of its first merge. */
function scoresOf(tokens: readonly string[], merges: readonly string[]): number[] {
  const ranks = new Map(merges.map((merge, rank) => [merge.replace(" ", ""), rank] as const).reverse());
  return tokens.map((token) => -(ranks.get(token) ?? merges.length));
}
