/** Which of a server's tools plays, what it is given, and what it gives back. */

import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { unknownName } from "../../../kernel/errors.ts";
import { isObject, pick } from "../../../kernel/json.ts";
import type { Question } from "../../../kernel/question.ts";
import { listOf } from "../../../kernel/wording.ts";
import { Failure } from "../../calling/failure.ts";
import type { McpSpec } from "../../spec.ts";

/** A stateful server that has this tool is told with it that a session is over. */
export const END_TOOL = "end_session";

const FIELDS = ["world", "kind", "trial", "round", "seat", "seed", "view", "prompt", "schema", "session"];

export function chooseTool(tools: readonly Tool[], { tool: named, stateful }: McpSpec): Tool {
  const names = tools.map(({ name }) => name);
  const [tool, ...others] = tools.filter(({ name }) => (named === undefined ? name !== END_TOOL : name === named));
  if (names.length === 0) throw unusable("it has no tools", "Give it one that answers a question.");
  if (!tool && named !== undefined) throw unusable(`it has no tool "${named}"`, unknownName("tool", named, names));
  if (!tool || others.length > 0) throw unusable(`it has the tools ${listOf(names)}`, 'Name one with "tool".');

  const foreign = (tool.inputSchema.required ?? []).filter((name) => ![...FIELDS, "question"].includes(name));
  if (foreign.length > 0) {
    const remedy = `It may require only "question", or any of ${listOf(FIELDS)}.`;
    throw unusable(`its tool "${tool.name}" requires ${listOf(foreign)}`, remedy);
  }
  const lacking = ["session", "history"].filter((name) => !takes(tool, name));
  if (stateful && lacking.length > 0 && !takesWholeQuestion(tool)) {
    const remedy = "A stateful agent needs both, to keep its tables apart and to go on after a stop.";
    throw unusable(`its tool "${tool.name}" does not take ${listOf(lacking, "or")}`, remedy);
  }
  if ([...FIELDS, "question"].some((name) => takes(tool, name))) return tool;
  throw unusable(`its tool "${tool.name}" takes no part of a question`, 'Give it "prompt" or "view", for instance.');
}

/** The fields of the question that the tool takes. An argument called `question` gets all of it, or as text its prompt. */
export function argumentsFor(tool: Tool, question: Question): Record<string, unknown> {
  const fields = Object.entries(question).filter(([name]) => takes(tool, name));
  if (!tool.inputSchema.properties?.question) return Object.fromEntries(fields);
  return { ...Object.fromEntries(fields), question: takesWholeQuestion(tool) ? question : question.prompt };
}

export function replyOf({ content = [], structuredContent: data, isError }: CallToolResult): string {
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (isError && /^(MCP error -32602|Input validation error)|validation errors? for \w+Arguments/.test(text)) {
    throw unusable(text, "Make the tool's arguments fit the fields of a question.");
  }
  if (isError) throw new Failure("transient", text || "its tool reported an error", { maybeBilled: true });
  // Python's SDK wraps whatever is no record in a field called "result".
  const value = isObject(data) && Object.keys(data).join() === "result" ? data.result : data;
  return value === undefined ? text : typeof value === "string" ? value : JSON.stringify(value);
}

/** Some servers refuse an argument that their schema does not list, without saying that they will. */
function takes({ inputSchema: { properties = {}, additionalProperties } }: Tool, name: string): boolean {
  return name in properties || Boolean(additionalProperties ?? Object.keys(properties).length === 0);
}

function takesWholeQuestion({ inputSchema: { properties } }: Tool): boolean {
  return properties?.question !== undefined && pick(properties.question, "type") !== "string";
}

function unusable(cause: string, remedy: string): Failure {
  return new Failure("invalid", cause, { remedy });
}
