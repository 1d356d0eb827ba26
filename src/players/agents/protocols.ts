/** Tells which protocol an address speaks, when it is not the one that the user named. */

import { parseJson, pick } from "../../kernel/json.ts";
import { Failure } from "../calling/failure.ts";
import type { Send } from "../calling/http.ts";
import { cardAddresses, isCard } from "./a2a/card-address.ts";

export type Protocol = "url" | "a2a" | "mcp";

const LOOK_MS = 3000;

/** JSON-RPC's codes for a request that is wrong whatever it asks, and those that A2A and MCP add for type and version. */
const MISUNDERSTOOD = [-32700, -32600, -32601, -32602, -32005, -32009, -32022];

export function isMisunderstood(code: number | undefined): boolean {
  return code !== undefined && MISUNDERSTOOD.includes(code);
}

/** It only reads, because an agent is never sent a question that no game asked. */
export async function otherProtocolRemedy(named: Protocol, url: URL, send: Send): Promise<string | undefined> {
  const get = (address: string) =>
    send({ url: address, method: "GET", headers: { accept: "application/json" }, signal: AbortSignal.timeout(LOOK_MS) })
      .then(({ text }) => parseJson(text))
      .catch((error: unknown) => error);
  const [own, ...cards] = await Promise.all([url.href, ...cardAddresses(url)].map(get));
  const remedy = (key: Protocol, what: string) =>
    key === named
      ? undefined
      : `It is ${what}. Write it as "${key}: ADDRESS" in a study, or as ${key}:ADDRESS on the command line.`;
  // An MCP server answers even a GET in JSON-RPC.
  const code = own instanceof Failure ? own.details.code : pick(own, "error", "code");
  if (cards.some(isCard)) return remedy("a2a", "an A2A agent");
  return typeof code === "number" && code <= -32000 ? remedy("mcp", "an MCP server") : undefined;
}
