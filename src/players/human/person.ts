import { Paused } from "../../kernel/errors.ts";
import type { Json } from "../../kernel/json.ts";
import { type CalledPlayer, type CallRequest, NO_TOKENS } from "../../kernel/player.ts";
import type { JsonSchema } from "../../kernel/schema.ts";
import { type Field, formFor } from "./form.ts";
import type { Dialogue, Terminal } from "./terminal.ts";

const KEYS = "Type < to go back a field, and ? to see the whole prompt. Ctrl-D pauses the run.";
const BACK = Symbol("back");
const LEFT = Symbol("left");
const FREE = { ...NO_TOKENS, costUsd: 0 };

/** Plays a seat from the keyboard. A person is asked until the answer is legal, so none is ever missing. */
export function person(name: string, system: string | undefined, terminal: Terminal) {
  /** For each session, the sections of its last prompt. */
  const shown = new Map<string, readonly string[]>();

  const call: CalledPlayer["call"] = (request, { halt }, seat) =>
    terminal.take(halt, async (dialogue) => {
      const started = performance.now();
      const { world, trial, round, kind, prompt } = request.question;
      const session = seat?.enter().session ?? "";
      const texts = request.sections.filter((section) => section.name !== "format").map(({ text }) => text);
      const sections = system ? [system, ...texts] : texts;
      const isNew = !shown.has(session);
      dialogue.say(`\n── ${name} · ${world} · trial ${trial} · seat ${request.question.seat} ──\n`);
      dialogue.say([...news(sections, shown.get(session)), ...(isNew ? [KEYS] : [])].join("\n\n"));
      shown.set(session, sections);

      const answered = await legalAnswer(request, dialogue, sections.join("\n\n"));
      if (!answered) {
        halt.throwIfAborted();
        throw new Paused("person", `"${name}" left at "${kind}" in round ${round} of trial ${trial}.`);
      }
      const latencyMs = Math.round(performance.now() - started);
      return { prompt, system, ...answered, finish: "stop", settings: {}, warnings: [], ...FREE, latencyMs };
    });

  return { call, stateful: true, end: (session: string) => void shown.delete(session) };
}

/** A prompt runs from its most stable section to its least, so the start that was just read is left out. */
function news(sections: readonly string[], before: readonly string[] = []): readonly string[] {
  const first = sections.findIndex((text, index) => text !== before[index] || index === sections.length - 1);
  return first > 0 ? ["(The prompt begins as before.)", ...sections.slice(first)] : sections;
}

async function legalAnswer(request: CallRequest, dialogue: Dialogue, prompt: string) {
  /** What was typed for each field, so that one mistake does not cost the whole answer. */
  const drafts = new Map<string, string>();
  for (;;) {
    const answer = await fillIn(request.question.schema, (field) => ask(field, dialogue, prompt, drafts));
    if (answer === LEFT) return undefined;
    const reading = request.read(answer);
    if ("answer" in reading) return { reply: JSON.stringify(answer), reading };
    dialogue.say(`\nThat answer cannot be played. ${reading.reason} Change it, and press Enter for what may stay.`);
  }
}

/** Going back is filling in the form again, with all but the last value. */
async function fillIn(schema: JsonSchema, ask: (field: Field) => Promise<Json | typeof BACK | typeof LEFT>) {
  const values: Json[] = [];
  for (;;) {
    const form = formFor(schema);
    let step = form.next();
    for (const value of values) step = form.next(value);
    if (step.done) return step.value;
    const value = await ask(step.value);
    if (value === LEFT) return LEFT;
    if (value === BACK) values.pop();
    else values.push(value);
  }
}

async function ask(
  { name, description, hint, read }: Field,
  dialogue: Dialogue,
  prompt: string,
  drafts: Map<string, string>,
) {
  dialogue.say(`\n${description ? `${description}\n` : ""}  ${hint}`);
  for (let draft = drafts.get(name); ; draft = "") {
    const line = (await dialogue.readLine(`${name}> `, draft))?.trim();
    if (line === undefined) return LEFT;
    if (line === "<" || line === `${draft}<`) return BACK;
    const value = line === "?" ? undefined : read(line);
    if (value !== undefined) {
      drafts.set(name, line);
      return value;
    }
    dialogue.say(line === "?" ? `\n${prompt}\n` : `  Please give ${hint}.`);
  }
}
