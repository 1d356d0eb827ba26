import type { CallWarning } from "../../kernel/call-warnings.ts";
import { memoised } from "../../kernel/collections.ts";
import { REASONING_LEVELS, type ReasoningLevel } from "../kinds/model-settings.ts";
import type { ModelSpec } from "../spec.ts";
import { type Generation, generationOf, thinks, UNKNOWN } from "./generations.ts";
import { optionValues } from "./provider-options.ts";
import type { Connect, Generate, Link } from "./providers/adapter.ts";
import { hostedBy, isEmbedded } from "./providers.ts";

interface FittedSettings {
  /** The player, with only the settings that its model takes, at values that it takes. */
  readonly spec: ModelSpec;
  /** One for each setting that was left out or changed. */
  readonly warnings: readonly CallWarning[];
}

/** Fits a player's settings to its model. A name proves nothing on a server of the user's, which is sent them all. */
export const fitSettings = memoised((written: ModelSpec): FittedSettings => {
  const hosted = hostedBy(written);
  const generation = hosted || isEmbedded(written) ? generationOf(written.model) : UNKNOWN;
  const { reasoning: asked, ...others } = written;
  const { reasoning, warnings } = fitReasoning(asked, generation);
  const spec = { reasoning, ...others };
  const leaveOut = (setting: "temperature" | "topP" | "seed", why: string) => {
    if (spec[setting] !== undefined) warnings.push(ignored(setting, why));
    spec[setting] = undefined;
  };
  // Options of the user's own may turn reasoning off in ways that only the provider understands.
  const surelyThinks = thinks(spec) && optionValues(spec, /reason|think/i).length === 0;
  for (const setting of ["temperature", "topP"] as const) {
    if (generation.sampling === "never") leaveOut(setting, "this model does not take it");
    if (generation.sampling === "unless-reasoning" && surelyThinks) leaveOut(setting, "it needs reasoning: none");
  }
  if (hosted?.provider.takesSeed?.(hosted.modelId) === false) leaveOut("seed", "this provider does not take it");
  if (spec.api === "responses") leaveOut("seed", "the Responses API does not take it");
  return { spec, warnings };
});

function fitReasoning(
  asked: ReasoningLevel | undefined,
  { levels, control }: Generation,
): { reasoning?: ReasoningLevel; warnings: CallWarning[] } {
  if (asked === undefined || levels === undefined) return { reasoning: asked, warnings: [] };
  if (levels.every((level) => level === "none")) {
    return { warnings: asked === "none" ? [] : [ignored("reasoning", "this model does not take it")] };
  }
  const upward = REASONING_LEVELS.slice(REASONING_LEVELS.indexOf(asked));
  const reasoning = upward.find((level) => levels.includes(level)) ?? levels.at(-1);
  const changed = (text: string) => ({ reasoning, warnings: [{ code: "setting-changed" as const, text }] });
  if (control === "switch" && asked !== "none") {
    return changed(`reasoning: ${asked} only turned thinking on, as this model takes no level`);
  }
  if (reasoning === asked) return { reasoning, warnings: [] };
  return changed(`reasoning: ${asked} was sent as ${reasoning}, the nearest level that this model takes`);
}

function ignored(setting: string, why: string): CallWarning {
  return { code: "setting-ignored", text: `${setting} was not sent, as ${why}` };
}

/** The most tokens that a call may put out, reasoning included. */
export const outputLimit = memoised((written: ModelSpec): number => {
  if (written.maxTokens !== undefined) return written.maxTokens;
  const { spec } = fitSettings(written);
  const wanted = spec.reasoning === "high" ? 32_768 : thinks(spec) ? 16_384 : 4096;
  return Math.min(wanted, hostedBy(spec)?.provider.unstreamedLimit ?? wanted);
});

/** An adapter that is given only the settings which its model takes. */
export function fitted(connect: Connect, link: Link): Generate {
  const { spec } = fitSettings(link.spec);
  const { temperature, topP } = spec;
  const generate = connect({ ...link, spec });
  return (options, request, marks) => {
    const seed = spec.seed === undefined ? undefined : options.seed;
    return generate({ ...options, temperature, topP, seed }, request, marks);
  };
}
