import type { Problem } from "../../kernel/question.ts";
import type { Failure } from "./failure.ts";

const ABOUT_CONTENT = /content.?(filter|policy|management|exists)|moderat|flagged|inappropriate|safety/i;
const ABOUT_SIZE =
  /too.?(long|large)|context.?(length|size|window|limit)|(exceed|maximum).{0,40}(tokens|length)|token.{0,40}(exceed|must be)/i;

const TOO_LONG: Problem = { cause: "prompt-too-long", reason: "The prompt was too long.", final: true };
const FILTERED: Problem = { cause: "filtered", reason: "The server blocked the prompt.", final: true };

/** Whether a refusal's own words lay the fault on the prompt's size or content. */
export function blamesPrompt(failure: Failure): boolean {
  return blamesContent(failure) || ABOUT_SIZE.test(failure.message);
}

export function blamesContent({ message }: Failure): boolean {
  return ABOUT_CONTENT.test(message);
}

export function isRefusal({ kind }: Failure): boolean {
  return kind === "refused" || kind === "gateway";
}

/** Names the cause of a missing answer. That the answer is missing was settled by evidence, and not by these words. */
export function problemOf({ kind, message, details }: Failure): Problem {
  if (kind === "too-large") return { cause: "unreadable", reason: message };
  if (ABOUT_CONTENT.test(message)) return FILTERED;
  if (details.status === 413 || ABOUT_SIZE.test(message)) return TOO_LONG;
  // Some servers check the model's sample against the schema, and withhold one that fails.
  return /json|schema/i.test(message) ? { cause: "unreadable", reason: "It was not the JSON asked for." } : FILTERED;
}
