import { adopt, type Predecessors } from "./adopt.ts";
import { withWarning } from "./call-warnings.ts";
import { InputError } from "./errors.ts";
import type { Call, Journal, Recording } from "./journal.ts";
import type { Json } from "./json.ts";
import type { CallContext, CalledPlayer, RulePlayer, Session } from "./player.ts";
import type { Posed } from "./pose.ts";
import type { Problem, Question, Reading } from "./question.ts";

export const MAX_TRIES = 3;

/** Where an answer may be stored already. */
interface Sources {
  readonly journal: Journal;
  /** Before a fork point, the recording that must hold the answer. */
  readonly parent?: Recording;
  readonly predecessors?: Predecessors;
  readonly session: Session;
  /** Hears of each try, stored or new, where the seat keeps a history. */
  readonly note?: (asked: Question, reading: Reading) => void;
}

/** Asks a model or agent, up to `MAX_TRIES` times. A call that is already stored is never made again. */
export async function obtain<View, Answer>(
  question: Posed<View, Answer>,
  player: CalledPlayer,
  { journal, parent, predecessors, session, note }: Sources,
): Promise<Reading> {
  if (journal.standIn) return journal.standIn(question, player.name);
  const { round, kind, seat } = question;
  const hash = question.hash();
  let problem: Problem | undefined;
  let previous: Call | undefined;
  for (let attempt = 1; ; attempt++) {
    const header = { round, kind, seat, attempt, player: player.name, question: hash };
    const inherited = await parent?.find(header);
    if (parent && inherited?.question !== hash) {
      throw new InputError(
        `The change reaches back to seat ${seat}'s "${kind}" in round ${round}, whose recorded answer this fork keeps. ` +
          "Fork at the start of the round, without naming a question.",
      );
    }
    const request = () => question.request(attempt, problem?.reason);
    let wasSent = false;
    const make = async (context: CallContext) => {
      const adopted = predecessors && (await adopt(header, request, previous, predecessors));
      wasSent = !adopted;
      if (adopted) return adopted;
      const warning = question.rewordingWarning();
      const exchange = await player.call(request(), context, session);
      return warning === undefined ? exchange : withWarning(exchange, { code: "rewording", text: warning });
    };
    const call = inherited ?? (await journal.find(header)) ?? (await journal.record(header, make));
    if (call.question !== hash) {
      throw new InputError(
        `The stored answer of seat ${seat} to "${kind}" in round ${round} belongs to a different question. ` +
          "The world's code or an earlier answer has changed since it was stored.",
      );
    }
    // An agent that was not shown this question has a gap in its memory, which only a history can fill.
    if (player.stateful && !wasSent) session.end();
    note?.(request().question, call.reading);
    if ("answer" in call.reading) return call.reading;
    problem = call.reading;
    previous = call;
    if (problem.final || attempt === MAX_TRIES) return problem;
  }
}

/** Asks a strategy. It would only repeat an illegal answer, so that is an error and never a missing answer. */
export function decide<View, Answer>(question: Posed<View, Answer>, player: RulePlayer): Reading {
  const reading = question.read(player.decide(question));
  if ("answer" in reading) return reading;
  throw new InputError(
    `The strategy of "${player.name}" gave an illegal answer to "${question.kind}". ${reading.reason}`,
  );
}

/** Takes the answer that a user gave a fork. */
export function impose<View, Answer>(question: Posed<View, Answer>, answer: Json): Reading {
  const reading = question.read(answer);
  if ("answer" in reading) return reading;
  throw new InputError(`The fork's answer is not legal there. ${reading.reason}`);
}
