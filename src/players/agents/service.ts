/** What every agent that is reached over HTTP has in common. */

import type { Caller } from "../calling/caller.ts";
import { Failure } from "../calling/failure.ts";
import type { Post, Send } from "../calling/http.ts";
import type { Network } from "../calling/network.ts";
import { isRefusal } from "../calling/refusal.ts";
import { headersFrom, Secrets } from "../calling/secrets.ts";
import { httpUrl, withoutQuery } from "../calling/url.ts";
import { diagnoseAny } from "../model/providers.ts";
import type { ServiceSpec } from "../spec.ts";
import { type Route, TIMEOUT_SECONDS } from "./connect.ts";
import { isMisunderstood, otherProtocolRemedy, type Protocol } from "./protocols.ts";

const ABOUT_ACCESS = /header|token|key|auth|credential/i;
const WRONG_PLACE = [404, 405, 406, 415];

export interface Service extends Route {
  readonly url: URL;
  readonly send: Send;
  /** The same for a maker's SDK. It throws a `Failure` in place of giving a bad response. */
  readonly fetch: (url: string | URL | Request, init?: RequestInit) => Promise<Response>;
  /** How often a stateful agent's connection has broken. A server that went away may have forgotten every session. */
  restarts(): number;
  /** A refused request with no prompt in it means a wrong address or header, or an outage if the agent has answered. */
  refusedOutright(failure: Failure, remedy: string): Promise<Failure>;
}

/** It makes no request. */
export async function reachService(
  player: string,
  spec: ServiceSpec & { readonly type: Protocol },
  address: string,
  network: Network,
): Promise<Service> {
  const url = httpUrl(address, `The ${spec.type} of player "${player}"`);
  const variables = Object.values(spec.headersEnv ?? {});
  const headers = headersFrom(player, spec.headersEnv, network.env);
  const giveHeader = "Give it the header that it wants, as in headersEnv: { Authorization: VARIABLE }";
  const caller: Caller = {
    player,
    target: withoutQuery(address),
    keyRemedy: variables.length > 0 ? `Check ${variables.join(" and ")}, and its headersEnv` : giveHeader,
    outageRemedy: "Check that the service is running",
    requestRemedy: ({ details, message }) =>
      details.remedy ?? (ABOUT_ACCESS.test(message) ? `${giveHeader}.` : `Check its ${spec.type}.`),
    secrets: new Secrets(Object.values(headers)),
    timeoutSeconds: spec.timeoutSeconds ?? TIMEOUT_SECONDS,
  };
  const plainSend = await network.http.sender({ secrets: caller.secrets, headers, diagnose: diagnoseAny });
  const endpoint = network.endpoint([address, headers]);
  let restarts = 0;
  let looked: Promise<string | undefined> | undefined;
  const otherProtocol = () => (looked ??= otherProtocolRemedy(spec.type, url, plainSend));

  async function explained(failure: Failure): Promise<Failure> {
    const { message, details } = failure;
    const { status = 0 } = details;
    if (status === 401 || (status === 403 && !endpoint.hasAnswered && ABOUT_ACCESS.test(message))) {
      return new Failure("key", message, details);
    }
    if (endpoint.hasAnswered || !(isMisunderstood(details.code) || WRONG_PLACE.includes(status))) return failure;
    const remedy = await otherProtocol();
    if (!remedy && !isMisunderstood(details.code)) return failure;
    return new Failure("invalid", message, { ...details, maybeBilled: false, remedy });
  }

  const send: Send = (post) =>
    plainSend(post).catch(async (error: unknown) => {
      if (!(error instanceof Failure) || post.signal?.aborted) throw error;
      if (spec.stateful && error.kind === "transient" && error.details.status === undefined) restarts++;
      throw await explained(error);
    });
  return {
    ...{ url, host: url.host, caller, endpoint, send },
    restarts: () => restarts,
    fetch: (to, init) => fetchWith(send, String(to), init),
    async refusedOutright(failure, remedy) {
      const { kind, message, details } = failure;
      if (!isRefusal(failure) && kind !== "invalid") return failure.with({ maybeBilled: false });
      if (endpoint.hasAnswered) return new Failure("transient", message, { ...details, maybeBilled: false });
      if (details.status === 403) return new Failure("key", message, details);
      const usual = details.status === 400 && ABOUT_ACCESS.test(message) ? undefined : remedy;
      return new Failure("invalid", message, { remedy: (await otherProtocol()) ?? usual });
    },
  };
}

async function fetchWith(send: Send, url: string, init: RequestInit = {}): Promise<Response> {
  const { status, headers, text } = await send({
    url,
    method: (init.method ?? "GET") as Post["method"],
    headers: Object.fromEntries(new Headers(init.headers)),
    body: init.body as string | undefined,
    signal: init.signal ?? undefined,
  });
  return new Response(text || null, { status, headers: headers as Record<string, string> });
}
