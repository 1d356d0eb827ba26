import type { Table } from "../../../kernel/world.ts";
import type { Telling } from "../wordings/game-text.ts";
import { wordings } from "../wordings/index.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Conduct, GossipEvent, Pair } from "./events.ts";
import { type Act, actionsOf, type Step } from "./game.ts";
import type { Params } from "./params.ts";
import { type Part, partOf } from "./questions.ts";
import type { Society } from "./society.ts";
import type { View } from "./views.ts";

/** All that follows from the parameters. It is built once, and again if a fork changes them. */
export interface Stage extends Telling {
  readonly params: Params;
  readonly parts: readonly [Part, Part];
}

/** One round. */
export interface Meeting extends Stage {
  readonly table: Table<Params, GossipEvent>;
  readonly society: Society;
  readonly round: number;
  readonly rounds: number;
  readonly pair: Pair;
}

/** One of the two seats in a meeting. */
export interface Side {
  readonly seat: number;
  readonly partner: number;
  readonly part: Part;
}

/** A move that a seat made. */
export interface Decision {
  readonly step: Step;
  readonly act: Act;
  readonly conduct: Conduct | null;
  readonly limit?: number;
  readonly reflection?: string;
}

export function stageOf(params: Params, catalogue: Catalogue, table: Pick<Table<unknown>, "random">): Stage {
  const game = catalogue.gameOf(params);
  const telling = {
    game,
    rules: catalogue.rulesOf(params),
    voice: wordings.voice(params, actionsOf(game), table),
    authors: params.framing === "authors",
    logLines: new WeakMap(),
  };
  const [first, second] = game.roles;
  return { ...telling, params, parts: [partOf(first, second, telling), partOf(second, first, telling)] };
}

export function sidesOf({ pair: [first, second], parts }: Meeting): readonly [Side, Side] {
  return [
    { seat: first, partner: second, part: parts[0] },
    { seat: second, partner: first, part: parts[1] },
  ];
}

export function viewOf({ table, society, rules, round, rounds }: Meeting, { seat, partner, part }: Side): View {
  const log = rules.monitoring === "private" ? [] : society.logFor(partner, rules.logWindow);
  const allies = table.allies(seat);
  return {
    rules,
    log,
    ...(rules.talk?.metaGossip && { credibility: society.credibilityOf(log, partner) }),
    seat,
    ...(allies && { allies }),
    memory: society.memoryOf(seat, rules.logWindow),
    round,
    ...(rules.horizon === "finite" && { rounds }),
    partner,
    role: part.name,
    balance: society.reckonedBy(seat),
  };
}
