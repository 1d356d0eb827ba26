import { InputError } from "../../kernel/errors.ts";

/** @param what Names the setting, since the address itself may hold a secret. */
export function httpUrl(address: string, what: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new InputError(`${what} must be an address that starts with http:// or https://.`);
}

/** A query may hold something private. */
export function withoutQuery(address: string): string {
  return address.replace(/[?#].*/s, "");
}

/** With no slash at its end. */
export function trimmedPath({ pathname }: URL): string {
  return pathname.replace(/\/+$/, "");
}
