import { existsSync } from "node:fs";
import { InputError, matchName, messageOf, unknownName } from "../../kernel/errors.ts";
import type { World } from "../../kernel/world.ts";
import type { ModelSpec } from "../spec.ts";
import { modelFingerprint } from "./local/fingerprint.ts";
import { defaultModel } from "./local/source.ts";
import { PROVIDER_NAMES } from "./providers.ts";

type Named = Pick<ModelSpec, "model" | "fingerprint">;

/** The provider that a model's name starts with. */
export function providerOf(model: unknown): string | undefined {
  return typeof model === "string" ? matchName(model.split("/")[0] ?? "", PROVIDER_NAMES) : undefined;
}

/** Checks a model's name against the providers, and finds the file of a `local/` one. */
export function resolveName(model: string, world: World | undefined, pathOf: (written: string) => string): Named {
  const provider = providerOf(model);
  if (provider === undefined) throw fault(unknownProvider(model, world));
  const name = model.split("/").slice(1).join("/");
  // Plain `local` is spelled out, so that results name the real model and a change of default never mixes two.
  if (provider === "local") return localModel(name || defaultModel(), pathOf);
  if (name === "") throw fault(`Name one of the provider's models, as in ${provider}/MODEL.`);
  return { model: `${provider}/${name}` };
}

function fault(message: string): InputError {
  return new InputError(message, ["model"]);
}

function unknownProvider(model: string, world: World | undefined): string {
  const strategy = matchName(model, world?.strategies?.map(({ name }) => name) ?? []);
  if (strategy) return `"${model}" is no model. Did you mean "strategy/${strategy}"?`;
  if (/^\.\.?[\\/]/.test(model))
    return `"${model.slice(0, 100)}" is no model. A program goes under command, as in { command: ./agent }.`;
  const [prefix = "", name] = model.split("/");
  const remedy = "A model on a server of your own needs a baseUrl.";
  if (name !== undefined) return `${unknownName("provider", prefix, [...PROVIDER_NAMES, "strategy"])} ${remedy}`;
  return `The model "${model.slice(0, 100)}" needs its provider in front: ${PROVIDER_NAMES.join("/, ")}/. ${remedy}`;
}

/** A name that is no file's is one to fetch from Hugging Face. */
function localModel(name: string, pathOf: (written: string) => string): Named {
  const path = pathOf(name);
  const isFile =
    /^([./~]|[a-z]:[\\/])|^([^/:]+\/)?[^/:]+\.gguf$/i.test(name) || (/\.gguf$/i.test(name) && existsSync(path));
  if (!isFile) return { model: `local/${name}` };
  if (!existsSync(path)) throw fault(`There is no model file at ${path}.`);
  try {
    return { model: `local/${path}`, fingerprint: modelFingerprint(path) };
  } catch (error) {
    throw fault(`Cannot read the model file ${path}. ${messageOf(error)}`);
  }
}
