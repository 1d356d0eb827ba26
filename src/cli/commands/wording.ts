import { stringify } from "yaml";
import { worlds } from "../../worlds/index.ts";
import { named } from "../named.ts";

const HEADER = `# A wording: name this file as a study's "wording". Change any phrase, and keep its {facts}.
# A fact with a question mark may be left out. To keep only the phrases that you change, add a line "extends: NAME".`;

/** A shipped wording as a file to start from. */
export function wordingFile(worldName: string, wordingName = "plain"): string {
  const { wordings } = named(
    "world",
    worldName,
    worlds.filter((world) => world.wordings),
  );
  const { name } = named("wording", wordingName, wordings?.names.map((name) => ({ name })) ?? []);
  return `${HEADER.replace("NAME", name)}\n${stringify({ phrases: wordings?.phrases(name) }, { lineWidth: 0 })}`;
}
