import { createHash, type Hash } from "node:crypto";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What lies at a path in a value of unknown shape. */
export function pick(value: unknown, ...path: readonly (string | number)[]): unknown {
  return path.reduce<unknown>((inner, key) => {
    if (typeof key === "number") return Array.isArray(inner) ? inner[key] : undefined;
    return isObject(inner) ? inner[key] : undefined;
  }, value);
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, inner: unknown) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

/** 96 bits of SHA-256, in hex. */
export function digest(...parts: readonly string[]): string {
  return shortHex(createHash("sha256").update(`${parts.join("\0")}\0`));
}

/** Extends a digest by more text, such as a round's calls. It equals `digest(before, more)`, with `more` in UTF-8. */
export function chainDigest(before: string, more: Uint8Array): string {
  return shortHex(createHash("sha256").update(`${before}\0`).update(more).update("\0"));
}

function shortHex(hash: Hash): string {
  return hash.digest("hex").slice(0, 24);
}
