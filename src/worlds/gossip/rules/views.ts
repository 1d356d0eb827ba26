import type { Constants } from "../../../kernel/game-catalogue.ts";
import type { ReportEvent } from "./events.ts";
import type { Act, Game } from "./game.ts";
import { type Casting, castingOf, hasRematch } from "./pairing.ts";
import { type Params, talkParams } from "./params.ts";
import { type Vocabulary, vocabularyOf } from "./tones.ts";

/** How witnesses may talk. */
export interface Talk {
  readonly vocabulary: Vocabulary;
  /** Absent where a signal carries no text. */
  readonly maxWords?: number;
  readonly selfReport: boolean;
  readonly metaGossip: boolean;
}

type Stated = "discount" | "horizon" | "monitoring" | "reflection" | "equilibriumHint" | "misperception" | "logWindow";

/** The rules as every prompt states them, with the game's constants. They leave out the number of seats, which would betray the horizon. */
export interface Rules extends Constants, Readonly<Pick<Params, "game" | Stated>> {
  readonly startingBalance: number;
  /** Present under gossip alone. */
  readonly talk?: Talk;
  /** Whether a pair can meet again, which only a list of pairs allows. */
  readonly rematches: boolean;
  /** This and the next two are absent under version 1, whose seats are not told them. */
  readonly casting?: Casting;
  /** Whether the order of meetings is drawn at random. */
  readonly drawn?: boolean;
  readonly showBalances?: boolean;
}

/** A witness's report, as its readers see it. */
export interface Report extends Pick<ReportEvent, "type" | "subject" | "tone" | "confidence" | "message" | "review"> {
  readonly round: number;
  readonly author: number;
}

/** What the subject says that it did. */
interface Claim {
  readonly type: "self-report";
  readonly round: number;
  readonly subject: number;
  readonly act: Act;
  readonly message?: string;
}

/** What the subject really did, posted by the engine. */
interface TrueRecord {
  readonly type: "record";
  readonly round: number;
  readonly subject: number;
  readonly partner: number;
  readonly act: Act;
}

export type Entry = Report | Claim | TrueRecord;

/** A meeting as one of its seats lived it. Under misperception, `seen` and `reward` are both as they seemed. */
export interface Memory {
  readonly round: number;
  readonly partner: number;
  readonly role: string;
  readonly own?: Act;
  readonly seen?: Act;
  readonly reward: number;
  readonly reflections: readonly string[];
}

/** How often later witnesses confirmed and contradicted one seat's reports. */
export interface Credibility {
  readonly seat: number;
  readonly matched: number;
  readonly contradicted: number;
}

export interface View {
  readonly rules: Rules;
  /** Oldest first. Empty under private monitoring. */
  readonly log: readonly Entry[];
  /** With `metaGossip`, the record of each seat whose report on the partner is in the log. */
  readonly credibility?: readonly Credibility[];
  readonly seat: number;
  readonly allies?: readonly number[];
  readonly memory: readonly Memory[];
  readonly round: number;
  /** With a finite horizon alone. */
  readonly rounds?: number;
  readonly partner: number;
  readonly role: string;
  readonly balance: number;
}

/** The view for `donate`, `choose`, `invest`, `repay`, `sell` and `buy`. */
export interface MoveView extends View {
  /** With `showBalances` alone. */
  readonly partnerBalance?: number;
  /** For `repay`. */
  readonly invested?: number;
}

/** The view for `gossip` and `self-report`. The balance already counts the meeting. */
export interface ReportView extends View {
  readonly meeting: Memory;
}

export function rulesOf(params: Params, constants: Constants): Rules {
  const { game, discount, horizon, monitoring, pairing, reflection, equilibriumHint, misperception, logWindow } =
    params;
  return {
    game,
    ...(constants as Pick<Rules, "startingBalance">),
    discount,
    horizon,
    monitoring,
    ...(monitoring === "gossip" && { talk: talkOf(params) }),
    rematches: typeof pairing !== "string" && hasRematch(pairing),
    reflection,
    equilibriumHint,
    misperception,
    ...(logWindow !== undefined && { logWindow }),
  };
}

/** The rules that version 1 enforces and leaves out of its views. */
export function furtherRules({ pairing, showBalances }: Params, game: Game) {
  return { casting: castingOf(game, pairing), drawn: typeof pairing === "string" && pairing !== "fixed", showBalances };
}

function talkOf(params: Params): Talk {
  const { tones, maxWords, selfReport, metaGossip } = talkParams(params);
  const vocabulary = vocabularyOf(tones);
  return { vocabulary, ...(vocabulary.style !== "binary" && { maxWords }), selfReport, metaGossip };
}

export function reportsOn(log: readonly Entry[], subject: number): Report[] {
  return log.filter((entry): entry is Report => entry.subject === subject && entry.type === "gossip");
}

/** The report that a witness may confirm or contradict: the latest on its partner by somebody else. */
export function reportToReview({ rules, log, seat, partner }: View): Report | undefined {
  return rules.talk?.metaGossip ? reportsOn(log, partner).findLast(({ author }) => author !== seat) : undefined;
}
