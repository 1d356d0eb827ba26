import { createRequire } from "node:module";
import type { Agent, Dispatcher } from "undici";
import { onAbort } from "./clock.ts";
import { connectionFailure } from "./connection-failure.ts";
import { MAX_REPLY_BYTES, tooLarge } from "./failure.ts";
import { type Diagnose, failureIn, type HttpReply, isWebPage } from "./http-failure.ts";
import type { ReplyHeaders } from "./limit-headers.ts";
import type { Environment, Secrets } from "./secrets.ts";
import { httpUrl } from "./url.ts";

const PROXIED =
  "Check the server, and the proxy that HTTPS_PROXY or HTTP_PROXY names. NO_PROXY lists hosts to reach directly";
/** A model may think for longer than undici would wait, and each request has a timeout of its own. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

const UTF8 = new TextDecoder();

export interface Post {
  readonly url: string;
  readonly method?: "GET" | "POST" | "DELETE";
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly signal: AbortSignal | undefined;
  /** Set where a good reply speaks of many calls. It may then be of any size, and hold errors that are not its own. */
  readonly isBulk?: boolean;
}

/** Gives a good reply, or throws a `Failure`. */
export type Send = (post: Post) => Promise<HttpReply>;

interface SenderOptions {
  readonly secrets: Secrets;
  /** The user's own, which replace any of the same name. */
  readonly headers: Readonly<Record<string, string>>;
  readonly diagnose?: Diagnose;
}

interface Route {
  readonly dispatcher: Dispatcher;
  readonly isProxied: boolean;
}

/** The connections of one pool, direct or through the proxies that the environment names. */
export class Http {
  #route: Promise<Route> | undefined;

  constructor(private readonly env: Environment) {}

  /** It follows no redirect, so that a key goes only where it was meant to. */
  async sender({ secrets, headers: own, diagnose }: SenderOptions): Promise<Send> {
    this.#route ??= openRoute(this.env);
    const route = await this.#route;
    return async (post) => {
      const { isWhole, ...received } = await dispatch(route, { ...post, headers: { ...post.headers, ...own } });
      if (!isWhole && received.status < 300 && !isWebPage(received.text)) throw tooLarge(post.body);
      const reply = { ...received, text: secrets.fromReply(received.text) };
      if (post.isBulk && reply.status < 300) return reply;
      const failure = failureIn(reply, diagnose, post.body);
      if (failure) throw failure;
      return reply;
    };
  }

  async close(): Promise<void> {
    const route = await this.#route?.catch(() => undefined);
    await route?.dispatcher.destroy();
  }
}

async function openRoute(env: Environment): Promise<Route> {
  const variable = (name: string) =>
    [env, process.env].map((source) => source[name.toLowerCase()] ?? source[name]).find((value) => value !== undefined);
  const proxy = (name: string) => {
    const address = variable(name)?.trim();
    if (!address) return "";
    return /^socks5?:/.test(address)
      ? address
      : httpUrl(address.includes("://") ? address : `http://${address}`, name).href;
  };
  const [httpProxy, httpsProxy] = [proxy("HTTP_PROXY"), proxy("HTTPS_PROXY")];
  if (!httpProxy && !httpsProxy) {
    // The whole package also loads fetch, caches and mocks, which takes several times as long.
    const DirectAgent: typeof Agent = createRequire(import.meta.url)("undici/lib/dispatcher/agent.js");
    return { dispatcher: new DirectAgent(NO_TIMEOUTS), isProxied: false };
  }
  const { EnvHttpProxyAgent } = await import("undici");
  const proxies = { httpProxy, httpsProxy, noProxy: variable("NO_PROXY") ?? "" };
  return { dispatcher: new EnvHttpProxyAgent({ ...proxies, ...NO_TIMEOUTS }), isProxied: true };
}

/** Reads the reply up to the size limit. undici's handlers also tell whether the request ever left, and so could be billed. */
function dispatch({ dispatcher, isProxied }: Route, { url, method = "POST", headers, body, signal, isBulk }: Post) {
  let unwatch = () => {};
  return new Promise<HttpReply & { isWhole: boolean }>((resolve, reject) => {
    const { origin, pathname, search } = new URL(url);
    const chunks: Buffer[] = [];
    let head = { status: 0, headers: {} as ReplyHeaders };
    let size = 0;
    let hasLeft = false;
    const finish = (isWhole: boolean) => resolve({ text: UTF8.decode(Buffer.concat(chunks)), isWhole, ...head });
    dispatcher.dispatch(
      { origin, path: pathname + search, method, headers, body },
      {
        onRequestStart(controller) {
          if (signal?.aborted) return controller.abort(signal.reason);
          if (signal) unwatch = onAbort(signal, () => controller.abort(signal.reason));
          hasLeft = true;
        },
        onResponseStart(_controller, status, received) {
          const joined = Object.entries(received).map(([name, value]) => [name, String(value)]);
          head = { status, headers: Object.fromEntries(joined) };
        },
        onResponseData(controller, chunk) {
          chunks.push(chunk);
          size += chunk.length;
          if (size <= MAX_REPLY_BYTES || isBulk) return;
          finish(false);
          controller.abort(tooLarge());
        },
        onResponseEnd: () => finish(true),
        onResponseError: (_controller, error) =>
          reject(connectionFailure(error, hasLeft, isProxied ? PROXIED : undefined)),
      },
    );
  }).finally(() => unwatch());
}
