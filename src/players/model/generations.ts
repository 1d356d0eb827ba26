import { getOrInsert } from "../../kernel/collections.ts";
import type { ReasoningLevel } from "../kinds/model-settings.ts";
import type { ModelSpec } from "../spec.ts";
import { optionValues } from "./provider-options.ts";

/** What one generation of models accepts. */
export interface Generation {
  /** The reasoning levels that it takes. Unknown where absent, and then the player's level goes out as it is. */
  readonly levels?: readonly ReasoningLevel[];
  /** How hard it thinks when the request does not say. */
  readonly defaultLevel: ReasoningLevel;
  /** How a level is put to it: by name, as a number of thinking tokens, or only as on or off. */
  readonly control: "effort" | "budget" | "switch";
  /** When temperature and top-p have an effect. */
  readonly sampling: "always" | "unless-reasoning" | "never";
  /** What a write to the prompt cache costs, as a multiple of the input price. */
  readonly cacheWrite: number;
}

export const UNKNOWN: Generation = { defaultLevel: "none", control: "effort", sampling: "always", cacheWrite: 1 };

const FROM_LOW = ["low", "medium", "high"] as const;
const FROM_MINIMAL = ["minimal", ...FROM_LOW] as const;
const OFF_OR_FROM_LOW = ["none", ...FROM_LOW] as const;
const OFF_OR_ON = ["none", "medium"] as const;

/**
 * From the providers' own pages, as of 25 December 2026. Patterns are tried on `provider/model`, and each fact comes
 * from the first matching row that states it. A family's last row stands for its models to come.
 */
const GENERATIONS: readonly (readonly [RegExp, Partial<Generation>])[] = [
  // Servers of open models decide how reasoning is controlled. A fine-tune there may be named after any other model.
  [/^local\//, { levels: ["none"], sampling: "always" }],
  [/gpt-oss/, { levels: FROM_LOW, defaultLevel: "medium", control: "effort" }],
  [/^ollama\/|^together\//, { levels: OFF_OR_ON, control: "switch", sampling: "always" }],
  [/^deepseek\//, { levels: ["none", "low", "high"], defaultLevel: "high", sampling: "unless-reasoning" }],

  [/\/gpt-(3\.?5|4)/, { levels: ["none"] }],
  [
    /gpt-5\.[1-4](-mini|-nano)?[-\d]*$/,
    { levels: OFF_OR_FROM_LOW, defaultLevel: "none", sampling: "unless-reasoning" },
  ],
  [/gpt-(5\.[56]|6-sol|6-luna|6\.1-terra)/, { levels: OFF_OR_FROM_LOW, sampling: "unless-reasoning" }],
  [/gpt-5(-mini|-nano)?[-\d]*$/, { levels: FROM_MINIMAL }],
  [/gpt-5-chat/, { levels: ["none"], defaultLevel: "none", sampling: "always" }],
  [/gpt-(5\.[6-9]|[6-9])/, { cacheWrite: 1.25 }],
  [/gpt-[5-9]|(openai|azure)\/o\d/, { levels: FROM_LOW, defaultLevel: "medium", sampling: "never" }],

  [
    /claude-(3|[a-z]+-4([-.][0-5])?(-\d{8})?$)/,
    { levels: ["none", ...FROM_MINIMAL], defaultLevel: "none", control: "budget", sampling: "unless-reasoning" },
  ],
  [/claude-[a-z]+-4[-.]6/, { sampling: "unless-reasoning" }],
  [/claude-[a-z]+-4/, { levels: OFF_OR_FROM_LOW, defaultLevel: "none" }],
  [/claude-((opus|sonnet)-5(-\d{8})?$|(sonnet|haiku)-5[-.]5)/, { levels: OFF_OR_FROM_LOW }],
  [/claude-(opus|haiku)-5[-.]5/, { defaultLevel: "medium" }],
  [/claude-[a-z]+-(\d|preview)/, { levels: FROM_LOW, defaultLevel: "high", sampling: "never" }],
  [/claude/, { cacheWrite: 1.25 }],

  [/gemini-(1|2\.0)/, { levels: ["none"], defaultLevel: "none" }],
  [/gemini-2\.5-flash-lite/, { defaultLevel: "none" }],
  [/gemini-2\.5-pro/, { levels: FROM_MINIMAL }],
  [/gemini-2\.5/, { levels: ["none", ...FROM_MINIMAL], control: "budget" }],
  [/gemini-3-pro/, { levels: ["low", "high"] }],
  [/gemini-3(\.[1-6])?-flash/, { levels: FROM_MINIMAL }],
  [/gemini-3.*-flash-lite/, { defaultLevel: "minimal" }],
  [/gemini-3(-|\.1-pro)/, { defaultLevel: "high" }],
  [/gemini-(1|2|3-|3\.1|3\.5-flash(?!-lite))/, { sampling: "always" }],
  [/gemini-(\d|.*-latest)/, { levels: FROM_LOW, defaultLevel: "medium", sampling: "never" }],

  [/^bedrock\//, { levels: OFF_OR_FROM_LOW }],

  // Of other models, only whether they are likely to think is known.
  [/deepseek-(chat|v3)$/, { defaultLevel: "none" }],
  [
    /\bo\d\b|gemini|deepseek|qwen-?[3-9]|qwq|think|reason|\br1\b|glm|kimi|grok|magistral|minimax/,
    { defaultLevel: "medium" },
  ],
];

const known = new Map<string, Generation>();

export function generationOf(model: string): Generation {
  return getOrInsert(known, model, () => lookUp(model));
}

function lookUp(model: string): Generation {
  // The clouds write a snapshot as claude-haiku-4-5@20251001 or claude-haiku-4-5-20251001-v1:0.
  const name = model
    .toLowerCase()
    .replace("@", "-")
    .replace(/(?<=^bedrock\/.*claude.*)-v\d+(:\d+)?$/, "");
  const rows = GENERATIONS.filter(([names]) => names.test(name)).map(([, facts]) => facts);
  return Object.assign({}, UNKNOWN, ...rows.reverse());
}

/** Whether a model thinks before it answers, given settings that are fitted to it. */
export function thinks(spec: ModelSpec): boolean {
  const [ownEffort] = optionValues(spec, /^(reasoning_?)?effort$/i);
  return (ownEffort ?? spec.reasoning ?? generationOf(spec.model).defaultLevel) !== "none";
}
