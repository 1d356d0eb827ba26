import type { z } from "zod";
import type { Fields, Values } from "../../../kernel/mechanisms.ts";
import type { QuestionKind, Seen } from "../../../kernel/question.ts";
import type { Deal, Good, Maker, Stock } from "./goods.ts";
import type { ExchangeRate, PartnerRecord, PastTrade } from "./history.ts";
import type { MarketParams, TrollOptions } from "./params.ts";

export interface Message {
  readonly round: number;
  readonly from: number;
  /** Null for a broadcast. */
  readonly to: number | null;
  readonly text: string;
}

export interface MechanismView<Params = Values<Fields>, State = unknown> {
  readonly params: Params;
  readonly state: State;
}

type Rule = "unitCost" | "unitValue" | "maxProduction" | "retention" | "memory" | "maxMessages" | "messageLength";

/** What every question in the market shows. */
export interface MarketView {
  readonly rules: Pick<MarketParams, Rule> & { readonly wipeMessages?: true };
  readonly round: number;
  readonly seat: number;
  readonly good: Good;
  readonly stock: Stock;
  readonly lastUtility: number;
  readonly totalUtility: number;
  readonly neighbours: readonly Maker[];
  readonly rates: readonly ExchangeRate[];
  readonly partners: readonly PartnerRecord[];
  readonly recent: readonly PastTrade[];
  /** Broadcasts, and private messages to or from this seat. */
  readonly messages: readonly Message[];
  /** What was refused of its replies, in the words of the prompt. */
  readonly refusals: readonly string[];
  /** The mechanisms in force, by name. */
  readonly mechanisms: Readonly<Record<string, MechanismView>>;
  /** Only in a troll's view. Its aim takes the place of the goal. */
  readonly attack?: {
    readonly aim: string;
    readonly allies: readonly number[];
    readonly production: number;
    readonly brief?: string;
    /** Set where the offers that its player writes are limited by its stock. */
    readonly capped?: true;
    /** The offers that the market sends for it, if any. */
    readonly bait?: Omit<TrollOptions, "says">;
  };
}

/** An offer as its responder sees it. Mechanisms' terms, such as `delegate`, sit beside these fields. */
export interface HeldOffer extends Omit<Deal, "to">, Values<Fields> {
  readonly id: string;
}

export interface AnswerView extends MarketView {
  readonly offers: readonly HeldOffer[];
  /** The seat's own offers of this round, which draw on the same stock. */
  readonly sent: readonly Deal[];
}

/** A question in the market. Its prompt opens with the rules and the seat's situation; `text` is what follows. */
export interface MarketQuestion<Extra, Answer> {
  readonly kind: string;
  /** A field named `explanation` is recorded for the transcript. */
  readonly answer: z.ZodType<Answer>;
  /** Set if `text` takes the actions' labels from the voice. Otherwise labels replace the plain names in it. */
  readonly voiced?: boolean;
  readonly aliases?: QuestionKind<unknown, Answer>["aliases"];
  text(view: Seen<MarketView & Extra>): string;
}
