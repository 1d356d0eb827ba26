/** The page's one way to its data: embedded in the file, or fetched from the server that `view` runs. */

import { EMBEDDED_ID } from "../../src/report/resources.ts";

const element = document.getElementById(EMBEDDED_ID);
const embedded = element && new Map<string, string>(Object.entries(JSON.parse(element.textContent ?? "{}")));
const pending = new Set<Promise<unknown>>();

export const isLive = !embedded;

/** Null where the file or the run does not hold the resource. */
export function load<Value>(path: string): Promise<Value | null> {
  const work = embedded ? unpack<Value>(embedded.get(path)) : request<Value>(path);
  pending.add(work);
  return work.finally(() => pending.delete(work));
}

/** Resolves once the loads now under way have ended. */
export async function idle(): Promise<void> {
  await Promise.allSettled(pending);
}

async function unpack<Value>(base64: string | undefined): Promise<Value | null> {
  if (base64 === undefined) return null;
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function request<Value>(path: string): Promise<Value | null> {
  const response = await fetch(`data/${path}`).catch((cause: unknown) => {
    throw new Error("“cheaptalk view” does not answer. The page goes on by itself when it is back.", { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? null : response.json();
}
