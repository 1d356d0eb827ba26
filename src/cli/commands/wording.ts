import { stringify } from "yaml";
import { knownName } from "../../study/respell.ts";
import { allWorlds } from "../../worlds/index.ts";

const HEADER = `# A wording: name this file as a study's "wording". Change any phrase, and keep its {facts}.
# A fact with a question mark may be left out. To keep only the phrases that you change, add a line "extends: NAME".`;

const worlds = await allWorlds();

/** A shipped wording as a file to start from. */
export function wordingFile(worldName: string, wordingName = "plain"): string {
  const byWorld = new Map(worlds.flatMap(({ name, wordings }) => (wordings ? [[name, wordings]] : [])));
  const wordings = byWorld.get(knownName("world", worldName, [...byWorld.keys()]));
  const name = knownName("wording", wordingName, wordings?.names ?? []);
  return `${HEADER.replace("NAME", name)}\n${stringify({ phrases: wordings?.phrases(name) }, { lineWidth: 0 })}`;
}
