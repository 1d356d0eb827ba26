import { z } from "zod";
import { FILES } from "./files.ts";
import { readJson, Unsupported } from "./unsupported.ts";

const FAMILY = ["llama", "mistral"];

const count = z.int().positive();
const positive = z.number().positive();

const kindSchema = z.object({ model_type: z.string(), quantization_config: z.unknown().optional() });

const scalingSchema = z.discriminatedUnion("rope_type", [
  z.object({ rope_type: z.literal("default") }),
  z.object({ rope_type: z.literal("linear"), factor: positive }),
  z.object({
    rope_type: z.literal("llama3"),
    factor: positive,
    low_freq_factor: positive,
    high_freq_factor: positive,
    original_max_position_embeddings: count,
  }),
]);

/** Early releases of transformers call the kind `type`. */
const ropeSchema = z
  .looseObject({ type: z.string().optional() })
  .transform(({ type = "default", ...rest }): unknown => ({ rope_type: type, ...rest }))
  .pipe(scalingSchema.and(z.object({ rope_theta: positive.optional() })));

const configSchema = z.object({
  vocab_size: count,
  hidden_size: count,
  intermediate_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  num_key_value_heads: count.nullish(),
  head_dim: count.nullish(),
  max_position_embeddings: count,
  sliding_window: count.nullish(),
  rms_norm_eps: positive,
  tie_word_embeddings: z.boolean().default(false),
  hidden_act: z.literal("silu").optional(),
  attention_bias: z.literal(false).optional(),
  mlp_bias: z.literal(false).optional(),
  rope_theta: positive.nullish(),
  rope_scaling: ropeSchema.nullish(),
  // Version 5 of transformers keeps both of the above here.
  rope_parameters: ropeSchema.nullish(),
});

export type Config = ReturnType<typeof parseConfig>;

/** A model's config.json, with the defaults that transformers would fill in. */
export function parseConfig(text: string) {
  const { model_type, quantization_config } = readJson(kindSchema, text, FILES.config);
  if (!FAMILY.includes(model_type)) {
    throw new Unsupported(`its model_type is ${JSON.stringify(model_type)}, and only ${FAMILY.join(" and ")} can be`);
  }
  if (quantization_config) throw new Unsupported("its weights are already quantised");
  const { rope_theta, rope_scaling, rope_parameters, ...config } = readJson(configSchema, text, FILES.config);
  const scaling = rope_scaling ?? rope_parameters ?? { rope_type: "default" };
  return {
    ...config,
    num_key_value_heads: config.num_key_value_heads ?? config.num_attention_heads,
    head_dim: config.head_dim ?? config.hidden_size / config.num_attention_heads,
    rope_theta: rope_parameters?.rope_theta ?? rope_theta ?? 10_000,
    rope_scaling: scaling,
  };
}
