import { unique } from "../../../kernel/collections.ts";
import { pick } from "../../../kernel/json.ts";
import { trimmedPath } from "../../calling/url.ts";

/** Where an agent's card may be, the likeliest first. */
export function cardAddresses(url: URL): string[] {
  const { href, origin, pathname, search } = url;
  if (pathname.endsWith(".json")) return [href];
  return unique([trimmedPath(url), ""]).flatMap((folder) =>
    ["agent-card.json", "agent.json"].map((name) => `${origin}${folder}/.well-known/${name}${search}`),
  );
}

/** Of A2A 1.0, or of 0.3. */
export function isCard(value: unknown): boolean {
  return (
    Array.isArray(pick(value, "supportedInterfaces")) ||
    (Array.isArray(pick(value, "skills")) && Boolean(pick(value, "url")))
  );
}
