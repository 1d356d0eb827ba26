import { InputError } from "../../kernel/errors.ts";
import type { Caller } from "../calling/caller.ts";
import type { Endpoint } from "../calling/endpoint.ts";
import type { Failure } from "../calling/failure.ts";
import type { Send } from "../calling/http.ts";
import type { Network } from "../calling/network.ts";
import { headersFrom, Secrets } from "../calling/secrets.ts";
import { httpUrl, trimmedPath } from "../calling/url.ts";
import type { ModelSpec, Supplied } from "../spec.ts";
import { type Credentials, findKey } from "./credentials/credentials.ts";
import { remedyFor } from "./fallback.ts";
import { FLEX_TIMEOUT_SECONDS, usesFlex } from "./flex.ts";
import type { Pricing } from "./prices.ts";
import type { Generate } from "./providers/adapter.ts";
import { connectSupplied } from "./providers/supplied.ts";
import { ANY_SERVER, diagnoseAny, findProvider } from "./providers.ts";
import { fitted, outputLimit } from "./settings.ts";

const TIMEOUT_SECONDS = 600;

/** One player's way to its model. */
export interface Connection {
  readonly generate: Generate;
  readonly endpoint: Endpoint;
  readonly caller: Caller;
  readonly host?: string;
  /** Absent for a model that a program supplied. */
  readonly route?: Route;
}

/** The parts of a connection over HTTP, for a request that does not go straight to the model. */
export interface Route {
  /** The same for players whose requests count against one limit. */
  readonly identity: readonly unknown[];
  readonly send: Send;
  /** The player's adapter, with another way of sending. */
  through(send: Send): Generate;
}

/** Finds the address and the key, and loads the adapter. It makes no request. */
export async function connect(
  player: string,
  spec: ModelSpec,
  pricing: Pricing,
  network: Network,
  supplied?: Supplied,
): Promise<Connection> {
  checkOptions(player, spec);
  const common = {
    player,
    timeoutSeconds: spec.timeoutSeconds ?? (usesFlex(spec) ? FLEX_TIMEOUT_SECONDS : TIMEOUT_SECONDS),
    requestRemedy: (failure: Failure) => remedyFor(failure, spec),
  };
  if (spec.supplied !== undefined) {
    const remedies = { keyRemedy: "Check the key it was built with", outageRemedy: "Wait until it is back" };
    return {
      generate: connectSupplied(player, spec, supplied?.get(spec.supplied)),
      endpoint: network.endpoint([spec.supplied, spec.model]),
      caller: { ...common, ...remedies, target: spec.model, secrets: Secrets.inEnvironment(network.env) },
    };
  }

  const { provider, modelId } =
    spec.baseUrl === undefined ? findProvider(spec.model) : { provider: ANY_SERVER, modelId: spec.model };
  const headers = headersFrom(player, spec.headersEnv, network.env);
  const secrets = new Secrets(Object.values(headers));
  const keyEnv = spec.apiKeyEnv ? [spec.apiKeyEnv] : provider.keyEnv;
  const credentials = await (provider.credentials ?? findKey)({ player, keyEnv, network, secrets });
  const variables = [...credentials.variables, ...Object.values(spec.headersEnv ?? {})];
  const url = locate(player, spec, network, credentials);
  const diagnose = (body: string) => provider.diagnose?.(body) ?? diagnoseAny(body);
  const load = (spec.api === "responses" && provider.loadResponses) || provider.load;
  const [adapter, send] = await Promise.all([load(), network.http.sender({ secrets, headers, diagnose })]);
  const baseUrl = url.origin + trimmedPath(url) + url.search;
  const { priceSpread } = provider;
  const priceCeiling =
    priceSpread && pricing.kind === "per-token"
      ? { input: pricing.input * priceSpread, output: pricing.output * priceSpread }
      : undefined;
  const link = { spec, modelId, baseUrl, apiKey: credentials.apiKey, outputLimit: outputLimit(spec), priceCeiling };
  const route: Route = {
    identity: [baseUrl, credentials.apiKey, headers, modelId, spec.host, spec.api],
    send: signed(send, credentials),
    through: (send) => fitted(adapter, { ...link, send }),
  };
  return {
    generate: route.through(route.send),
    endpoint: network.endpoint(route.identity, provider.mostInFlight),
    route,
    host: url.host,
    caller: {
      ...common,
      target: `${modelId} at ${url.host}`,
      keyRemedy:
        variables.length > 0
          ? `Check the key in ${variables.join(" and ")}`
          : "Name the variable that holds its key with apiKeyEnv",
      outageRemedy: "Check that the server is up and can be reached",
      secrets,
    },
  };
}

function signed(send: Send, { sign }: Credentials): Send {
  return sign ? async (post) => send({ ...post, headers: { ...post.headers, ...(await sign(post)) } }) : send;
}

function locate(player: string, { model, baseUrl }: ModelSpec, { env }: Network, credentials: Credentials): URL {
  if (baseUrl !== undefined) return httpUrl(baseUrl, `The baseUrl of player "${player}"`);
  const { provider } = findProvider(model);
  const address =
    env[provider.urlEnv]?.trim() || (typeof provider.url === "string" ? provider.url : provider.url(env, player));
  const url = httpUrl(address, `${provider.urlEnv}, or what stands in for it,`);
  if (provider.path && url.pathname === "/") url.pathname = provider.path(env, player, credentials);
  return url;
}

/** The reservation for a call rests on its output limit, so nothing else may raise that. */
function checkOptions(player: string, { providerOptions = {} }: ModelSpec): void {
  const limit = /"(max_?(completion_?|output_?|new_?)?tokens|inferenceConfig|n|best_of)":/i.exec(
    JSON.stringify(providerOptions, (key, value) => (key === "reasoning" ? undefined : value)),
  );
  if (!limit) return;
  throw new InputError(
    `Player "${player}": providerOptions cannot set ${limit[1]}. Only maxTokens sets a call's output.`,
  );
}
