import { basename } from "node:path";
import { InputError } from "../../kernel/errors.ts";
import { isObject, pick } from "../../kernel/json.ts";
import type { CalledPlayer } from "../../kernel/player.ts";
import { BatchCaller } from "../batch/batch-caller.ts";
import type { BatchPlayer } from "../batch/batch-player.ts";
import { BATCH_PROVIDERS, batchOfferFor } from "../batch/offers.ts";
import { Pacer } from "../calling/pacer.ts";
import { FLEX_PROVIDERS, flexOfferFor } from "../model/flex.ts";
import { defaultModel, FALLBACK_MODEL, parseSource } from "../model/local/source.ts";
import { modelCaller } from "../model/model-caller.ts";
import { modelPrice, premiumTier } from "../model/prices.ts";
import { isEmbedded, RESPONSES_PROVIDERS } from "../model/providers.ts";
import { providerOf, resolveName } from "../model/resolve-name.ts";
import { fileName, type ModelSpec } from "../spec.ts";
import type { PlayerKind, Shared, WrittenPlayer } from "./kind.ts";
import { modelSettings, suppliedModelSettings } from "./model-settings.ts";
import { toCall, toSend } from "./permissions.ts";

/** Any AI SDK language model. */
export interface LanguageModel {
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): unknown;
}

export function isLanguageModel(value: unknown): value is LanguageModel {
  return isObject(value) && typeof value.doGenerate === "function";
}

/** The settings that only some providers take. */
const ONLY_FOR = new Map([
  ["host", ["openrouter"]],
  ["contextSize", ["local", "ollama"]],
  ["batch", BATCH_PROVIDERS],
  ["flex", FLEX_PROVIDERS],
]);

function takes(setting: string, value: unknown): boolean {
  return ONLY_FOR.get(setting)?.includes(providerOf(value) ?? "") ?? true;
}

/** A language model: at a provider, on any compatible server, in this process, or supplied by a program. */
export const modelKind: PlayerKind<ModelSpec> = {
  type: "model",
  key: "model",
  shortForm: (written) => (typeof written === "string" || isLanguageModel(written) ? written : undefined),
  shortName: (value) => basename(value, ".gguf"),
  settings: (value) => (isLanguageModel(value) ? suppliedModelSettings : modelSettings),
  takes,
  async resolve(player) {
    const spec = await (isLanguageModel(player.value) ? resolveSupplied(player, player.value) : resolveNamed(player));
    // The price goes into the spec, so that the run keeps it. The price file's are standard, and fit no dearer tier.
    const price = player.prices.get(spec.model);
    return price && !spec.price && premiumTier(spec) === undefined ? { ...spec, price } : spec;
  },

  describe: ({ model, fingerprint }) => (fingerprint === undefined ? model : `local/${fileName(model)}`),
  identity: ({ model, fingerprint, baseUrl, api }) => ({
    api: api === "chat" ? undefined : api,
    model: fingerprint === undefined ? model : "local",
    baseUrl: baseUrl?.replace(/\/$/, ""),
    price: undefined,
    batch: undefined,
    cache: undefined,
    flex: undefined,
    apiKeyEnv: undefined,
  }),
  /** A provider's own key at its own address needs no leave, nor do the models that the demo downloads. */
  permissions(spec) {
    const { model, baseUrl, apiKeyEnv, headersEnv = {} } = spec;
    const variables = [...(apiKeyEnv === undefined ? [] : [apiKeyEnv]), ...Object.values(headersEnv)];
    if (baseUrl !== undefined) return toCall(baseUrl, variables);
    const isUsual = [defaultModel(), FALLBACK_MODEL].some((name) => model === `local/${name}`);
    const downloads = isEmbedded(spec) && !isUsual && typeof parseSource(model) !== "string";
    return downloads ? [{ needs: "urls", act: `download ${model}` }] : toSend(variables, model);
  },
  price: (spec) => modelPrice(spec),
  server: ({ baseUrl = "", host = "" }) => `${baseUrl} ${host}`,
  connect: async (name, spec, shared) => ({
    call: await (isEmbedded(spec)
      ? embeddedCaller(name, spec, shared)
      : modelCaller(name, spec, shared.network, shared.supplied)),
    ...batchesOf(name, spec, shared),
  }),
};

async function resolveNamed(player: WrittenPlayer): Promise<ModelSpec> {
  const settings = await player.read(modelSettings);
  const { api, baseUrl, model } = settings;
  const fault = (setting: string, cause: string) => new InputError(`"${setting}" ${cause}`, [setting]);
  for (const [setting, providers] of ONLY_FOR) {
    if (!pick(settings, setting) || takes(setting, model)) continue;
    throw fault(setting, `is only for ${providers.join("/ and ")}/ models.`);
  }
  if (api === "responses" && baseUrl === undefined && !RESPONSES_PROVIDERS.includes(providerOf(model) ?? "")) {
    throw fault("api", `is only for ${RESPONSES_PROVIDERS.join("/ and ")}/ models, and for a baseUrl.`);
  }
  const named = baseUrl === undefined && resolveName(model, player.world, player.pathOf);
  const spec: ModelSpec = { type: "model", ...settings, ...named };
  if (spec.batch && !batchOfferFor(spec)) {
    throw fault("batch", "is not for a baseUrl, a free model, or a service tier in providerOptions.");
  }
  if (spec.flex && !flexOfferFor(spec)) {
    const where = spec.baseUrl === undefined ? spec.model : "a baseUrl";
    throw fault("flex", `is not offered for ${where}. It is for o3, GPT-5, Gemini 2.5 and later models.`);
  }
  return spec;
}

async function resolveSupplied(player: WrittenPlayer, model: LanguageModel): Promise<ModelSpec> {
  const { version, ...settings } = await player.read(suppliedModelSettings);
  const title = `${model.provider}/${model.modelId}`;
  return { type: "model", ...settings, model: title, supplied: player.supply(model, [player.name, title, version]) };
}

/** Also for a player who does not ask for batches, since the run may hold one from when it did. */
function batchesOf(name: string, spec: ModelSpec, { network }: Shared): Pick<BatchPlayer, "batches"> | undefined {
  const offer = batchOfferFor(spec);
  if (!offer) return undefined;
  let caller: Promise<BatchCaller> | undefined;
  return { batches: () => (caller ??= BatchCaller.connect(name, spec, offer, network)) };
}

async function embeddedCaller(
  name: string,
  spec: ModelSpec,
  { network, localModels }: Shared,
): Promise<CalledPlayer["call"]> {
  const call = await (await localModels()).caller(name, spec);
  const pacer = new Pacer(network.clock, network.slots);
  return async (request, context) => {
    const turn = await pacer.enter(context.halt);
    try {
      return await call(request, context);
    } finally {
      pacer.leave(turn, context.committed);
    }
  };
}
