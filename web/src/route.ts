/** Follows the address after the `#`. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { address, type Query } from "../../src/report/addresses.ts";

export * from "../../src/report/addresses.ts";

export interface Route {
  readonly parts: readonly string[];
  readonly query: Readonly<Record<string, string | undefined>>;
}

/** The present address with some of its query changed. */
export function changed(query: Query): string {
  const route = currentRoute();
  return address(route.parts, { ...route.query, ...query });
}

/** For a control: the address follows it, and the Back button passes over each step. */
export function setQuery(query: Query): void {
  history.replaceState(history.state, "", changed(query));
  dispatchEvent(new Event("hashchange"));
}

export function useRoute(): Route {
  const [, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return useMemo(currentRoute, [location.hash]);
}

/** Like `useState`, for one key of the address's query. Setting it to nothing takes the key away. */
export function useQuery(key: string) {
  return [useRoute().query[key], (value: Query[string]) => setQuery({ [key]: value })] as const;
}

/** The key of one thing's state, among others of its kind in a view: `sort.by-player`. */
export function keyFor(state: string, name: string): string {
  return `${state}.${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}`;
}

/** A whole number from an address, if it is one. */
export function numberIn(text: string | undefined): number | undefined {
  return text !== undefined && /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

function currentRoute(): Route {
  const [path = "", ...search] = location.hash.slice(1).split("?");
  return {
    parts: path.split("/").filter(Boolean).map(decoded),
    query: Object.fromEntries(new URLSearchParams(search.join("?"))),
  };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
