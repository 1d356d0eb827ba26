/** From a question to an A2A message, and from a message or task to a reply. */

import { randomUUID } from "node:crypto";
import { type AgentCard, type Message, type Part, Role, SendMessageRequest, type Task, TaskState } from "@a2a-js/sdk";
import type { Question } from "../../../kernel/question.ts";
import { Failure, type FailureKind } from "../../calling/failure.ts";

/** Where a session's next message goes. */
interface Thread {
  readonly contextId: string;
  /** A task that waits for more input. */
  readonly taskId?: string;
}

const ENDINGS: Partial<Record<TaskState, readonly [FailureKind, string]>> = {
  [TaskState.TASK_STATE_FAILED]: ["transient", "failed"],
  [TaskState.TASK_STATE_CANCELED]: ["transient", "was cancelled"],
  [TaskState.TASK_STATE_REJECTED]: ["refused", "was rejected"],
  [TaskState.TASK_STATE_AUTH_REQUIRED]: ["key", "needs authentication"],
};

/** The prompt as text, and the whole question as data: in a part if the card takes JSON, and otherwise in the metadata. */
export function requestFor(question: Question, thread: Thread, card: AgentCard): SendMessageRequest {
  const modes = [card.defaultInputModes, ...(card.skills ?? []).map(({ inputModes }) => inputModes)].flat();
  const content = modes.some((mode) => /json|^data$|\*\/\*/.test(mode))
    ? { parts: [{ text: question.prompt }, { data: question, mediaType: "application/json" }] }
    : { parts: [{ text: withHistory(question) }], metadata: { question } };
  return SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", ...thread, ...content },
  });
}

function withHistory({ prompt, history = [] }: Question): string {
  const earlier = history.map(
    (past) => `Earlier you were asked:\n${past.prompt}\n\nYou answered: ${JSON.stringify(past.answer)}`,
  );
  return earlier.length === 0 ? prompt : [...earlier, `Now you are asked:\n${prompt}`].join("\n\n");
}

export function isUnderWay({ status }: Task): boolean {
  return status?.state === TaskState.TASK_STATE_SUBMITTED || status?.state === TaskState.TASK_STATE_WORKING;
}

export function awaitsInput({ status }: Task): boolean {
  return status?.state === TaskState.TASK_STATE_INPUT_REQUIRED;
}

/** @param before The task as it stood when this question was put to it, whose artifacts answered earlier questions. */
export function replyOf(result: Message | Task, before?: Task): string {
  if ("parts" in result) return textOf(result.parts);
  const { status, artifacts, history } = result;
  const said = textOf(status?.message?.parts ?? []);
  const ending = status && ENDINGS[status.state];
  if (ending) {
    const [kind, how] = ending;
    throw new Failure(kind, `its task ${how}${said && `: ${said}`}`, { maybeBilled: kind === "transient" });
  }
  const known = new Map(before?.artifacts.map(({ artifactId, parts }) => [artifactId, parts]));
  const fresh = artifacts.flatMap(({ artifactId, parts }) => withoutStart(parts, known.get(artifactId) ?? []));
  const last = history.at(-1);
  return textOf(fresh) || said || (last?.role === Role.ROLE_AGENT ? textOf(last.parts) : "");
}

/** An artifact that is sent again may have been added to, or replaced. */
function withoutStart(parts: readonly Part[], start: readonly Part[]): readonly Part[] {
  return JSON.stringify(parts.slice(0, start.length)) === JSON.stringify(start) ? parts.slice(start.length) : parts;
}

/** The last data part, or else all the text. */
function textOf(parts: readonly Part[]): string {
  const values = (kind: string) => parts.flatMap(({ content }) => (content?.$case === kind ? [content.value] : []));
  const data = values("data").at(-1);
  return data === undefined ? values("text").join("") : JSON.stringify(data);
}
