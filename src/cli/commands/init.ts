import { writeFile } from "node:fs/promises";
import { InputError, messageOf } from "../../kernel/errors.ts";
import { SCHEMA_URL } from "../../study/presets.ts";
import { tell, tellNext } from "../exit.ts";

const STUDY = `# yaml-language-server: $schema=${SCHEMA_URL}
# This study needs no key. See what else there is with: cheaptalk list
world: promises # promises | gossip | market | ./my-world.mjs

players: # your own names for whoever can take a seat
  newcomer: strategy/believer # a rule-based strategy, not a model
  regular: { strategy: premeditated-liar, noise: 0.1 }
  # To seat a model, write one of these in a strategy's place. Keys come from the environment or .env.
  #   openai/gpt-5.2
  #   { model: openrouter/meta-llama/llama-4-maverick, temperature: 0 }
  #   { model: my-model, baseUrl: "http://127.0.0.1:8000/v1" }
  #   local

seats: { newcomer: 1, regular: 4 } # counts, in order; or a list of names
params: { rounds: 10 } # see them all with: cheaptalk list promises
vary: { game: [diners, public-goods] } # one condition for each value
trials: 10 # independent samples of each condition
seed: 1
`;

export async function init(file: string): Promise<void> {
  try {
    await writeFile(file, STUDY, { flag: "wx" });
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === "EEXIST";
    throw new InputError(
      exists ? `${file} already exists. Name another file.` : `Cannot write ${file}: ${messageOf(error)}`,
    );
  }
  tell(`Wrote ${file}.`);
  tellNext(["See what it would cost", ["plan", file]], ["Play it", ["run", file]]);
}
