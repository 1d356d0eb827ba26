import { mapValues } from "../../../kernel/collections.ts";
import { isObject } from "../../../kernel/json.ts";
import type { CallRequest } from "../../../kernel/player.ts";
import type { Problem, Reading } from "../../../kernel/question.ts";
import type { Voice } from "../../../kernel/wordings/voice.ts";
import { MAX_REPLY_BYTES } from "../../calling/failure.ts";
import { fieldNames, isOnlyWords, moveNames, readPiece, rivalOptions, sameMove, unreadable } from "./candidate.ts";
import { findPieces, type Piece, type Pieces, parseBare } from "./pieces.ts";
import { announcesFinal, declinesToAnswer, isTemplate, usesKey, withdraws } from "./prose.ts";

interface Reply {
  readonly text: string;
  /** `length`, or a finish that rules out an answer. Anything else is a normal end. */
  readonly finish: string;
  /** The server's separate field for the model's thinking. */
  readonly reasoning?: string;
}

const refused = ({ say }: Voice): Problem => ({ cause: "refused", reason: say("problem.refused") });
const ambiguous = ({ say }: Voice) => unreadable(say("problem.ambiguous"));

const FAILED_FINISHES = new Map<string, (voice: Voice) => Problem>([
  ["refusal", refused],
  ["content_filter", ({ say }) => ({ cause: "filtered", reason: say("problem.filtered") })],
  ["context_window", () => ({ cause: "prompt-too-long", reason: "The prompt left no room for a reply.", final: true })],
  ["schema_failure", ({ say }) => unreadable(say("problem.schemaFailure"))],
]);

/** Reads a model's reply as a careful person would, and returns a problem wherever that person would doubt. */
export function readReply(reply: Reply, request: CallRequest): Reading {
  const { finish } = reply;
  const { voice } = request;
  const failed = FAILED_FINISHES.get(finish);
  if (failed) return failed(voice);
  const text = misfiledAnswer(reply) ?? reply.text;
  if (Buffer.byteLength(text) > MAX_REPLY_BYTES) return unreadable(voice.say("problem.tooLong"));
  const found = findPieces(text);
  if (finish === "length" && !(found && isOneWholeObject(text, found)))
    return { cause: "cut-off", reason: voice.say("problem.cutOff") };
  if (!found) return unreadable(voice.say("problem.endlessThinking"));
  return choose(text, found, request);
}

/** Some servers file a reply that was held to the schema under thinking. Real thinking is never one bare object. */
function misfiledAnswer({ text, finish, reasoning = "" }: Reply): string | undefined {
  return finish === "stop" && text.trim() === "" && parseBare(reasoning) ? reasoning : undefined;
}

/** Some servers pad a finished object with spaces up to the limit. With any prose, the lost end might overrule it. */
function isOneWholeObject(text: string, { start, pieces: [piece] }: Pieces): boolean {
  if (!piece?.value) return false;
  return /^(?:```(?:json)?)?$/.test(text.slice(start, piece.start).trim()) && /^`*$/.test(text.slice(piece.end).trim());
}

/** The answer is the last object that tries to be one, provided that nothing before or after it casts doubt. */
function choose(text: string, { start, pieces }: Pieces, request: CallRequest): Reading {
  const { schema } = request.question;
  const { voice } = request;
  const names = fieldNames(schema);
  const attempts = pieces.length === 1 ? pieces : pieces.filter((piece) => usesKey(piece.source, names));
  const last = attempts.at(-1);
  if (!last) return declinesToAnswer(text.slice(start)) ? refused(voice) : unreadable(voice.say("problem.absent"));

  const reading = readPiece(last, request);
  if (!("answer" in reading))
    return declinesToAnswer(text.slice(start)) && namesNoMove(last, request) ? refused(voice) : reading;

  const after = text.slice(last.end);
  if (after && withdraws(after, asWritten(reading.answer, request))) return ambiguous(voice);

  const earlier = attempts.slice(0, -1);
  const isFinal = (piece: Piece) => announcesFinal(text.slice(start, piece.start));
  if (earlier.length === 0 || (isFinal(last) && !earlier.some(isFinal))) return reading;

  // Each is compared with its neighbour, so that one huge answer is not walked once for every small one.
  let later = reading.answer;
  for (const piece of earlier.reverse()) {
    const draft = readPiece(piece, request);
    if (!("answer" in draft) && (isTemplate(piece.source) || isOnlyWords(piece, schema))) continue;
    if (!("answer" in draft && sameMove(draft.answer, later, request))) return ambiguous(voice);
    later = draft.answer;
  }
  return reading;
}

/** An answer's fields under the labels that the model knows, which are the names that its prose uses. */
function asWritten(answer: unknown, { voice, question: { schema } }: CallRequest) {
  const labelled = (value: unknown) => (typeof value === "string" ? voice.label(value) : value);
  const values = mapValues(isObject(answer) ? answer : {}, labelled);
  return { values, moves: moveNames(schema), rivals: rivalOptions(values, schema) };
}

/** As `{"error": "I cannot help with that"}` does. */
function namesNoMove(piece: Piece, request: CallRequest): boolean {
  return !usesKey(piece.source, moveNames(request.question.schema));
}
