/** The addresses that depend on the environment. */

import { InputError } from "../../../kernel/errors.ts";
import { type Environment, findVariable, requireVariable } from "../../calling/secrets.ts";
import type { Credentials } from "../credentials/credentials.ts";

export type FindAddress = (env: Environment, player: string) => string;

export const azure: FindAddress = (env, player) => {
  const { name, value } = requireVariable(player, ["AZURE_RESOURCE_NAME", "AZURE_OPENAI_ENDPOINT"], env);
  return name === "AZURE_RESOURCE_NAME" ? `https://${value}.openai.azure.com` : value;
};

/** Ollama lets its variable leave out the scheme and the port. */
export const ollama: FindAddress = (env) => {
  const host = env.OLLAMA_HOST?.trim() || "127.0.0.1";
  if (host.includes("://")) return host;
  return `http://${host.replace(/^(0\.0\.0\.0)?(?=:|$)/, "127.0.0.1")}${/:\d+/.test(host) ? "" : ":11434"}`;
};

export const bedrock: FindAddress = (env, player) =>
  env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME?.trim() || `https://bedrock-runtime.${awsRegion(env, player)}.amazonaws.com`;

export function awsRegion(env: Environment, player: string): string {
  return region(requireVariable(player, ["AWS_REGION", "AWS_DEFAULT_REGION"], env));
}

export const vertex: FindAddress = (env) => {
  const location = vertexLocation(env);
  if (location === "global") return "https://aiplatform.googleapis.com";
  return location.includes("-")
    ? `https://${location}-aiplatform.googleapis.com`
    : `https://aiplatform.${location}.rep.googleapis.com`;
};

/** An API key belongs to a project, so with one the path need not name any. */
export const vertexPath = (env: Environment, player: string, { apiKey, project }: Credentials): string => {
  const variables = ["GOOGLE_VERTEX_PROJECT", "GOOGLE_CLOUD_PROJECT"];
  const isNamed = findVariable(variables, env) !== undefined;
  if (apiKey !== undefined && !isNamed) return "/v1";
  const id = (!isNamed && project) || requireVariable(player, variables, env).value;
  return `/v1/projects/${encodeURIComponent(id)}/locations/${vertexLocation(env)}`;
};

export function vertexLocation(env: Environment): string {
  const location = findVariable(["GOOGLE_VERTEX_LOCATION", "GOOGLE_CLOUD_LOCATION"], env);
  return location ? region(location) : "global";
}

/** It becomes part of a host's name, which is sent the key. */
function region({ name, value }: { name: string; value: string }): string {
  if (/^[a-z][a-z\d-]*$/.test(value)) return value;
  throw new InputError(`${name} must be the code of a region, in lower-case letters, digits and hyphens.`);
}
