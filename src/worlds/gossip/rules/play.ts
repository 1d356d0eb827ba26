import { at } from "../../../kernel/numbers.ts";
import type { Table } from "../../../kernel/world.ts";
import type { Catalogue } from "./catalogue.ts";
import type { GossipEvent } from "./events.ts";
import { type Act, type Moves, money } from "./game.ts";
import { schedule } from "./pairing.ts";
import type { Params } from "./params.ts";
import { Society } from "./society.ts";
import { type Decision, type Meeting, type Side, sidesOf, stageOf, viewOf } from "./stage.ts";
import { type SeatResult, talkOver } from "./talk.ts";

/** Undefined where the seat had no move to make. */
type Turn = Decision | "missing" | undefined;

const SIDES = [0, 1] as const;

export async function play(table: Table<Params, GossipEvent>, catalogue: Catalogue): Promise<void> {
  let stage = stageOf(table.params, catalogue, table);
  const seats = table.seats.length;
  const pairs = schedule(stage.game, seats, catalogue.pairingOf(table.params), table.random("pairing"));
  const society = new Society(seats, stage.rules.startingBalance);

  for await (const round of table.rounds(pairs.length)) {
    if (table.params !== stage.params) stage = stageOf(table.params, catalogue, table);
    const meeting = { ...stage, table, society, round, rounds: pairs.length, pair: at(pairs, round - 1) };
    const [first, second] = await takeTurns(meeting);
    const outcomes = first === "missing" || second === "missing" ? undefined : resolve(meeting, [first, second]);
    record(meeting, [first, second], outcomes);
    if (outcomes) await talkOver(meeting, outcomes);
  }
}

async function takeTurns(meeting: Meeting): Promise<readonly [Turn, Turn]> {
  const [first, second] = sidesOf(meeting);
  if (!meeting.game.inTurn) return Promise.all([takeTurn(meeting, first), takeTurn(meeting, second)]);
  const opening = await takeTurn(meeting, first);
  if (typeof opening !== "object") return [opening, undefined];
  const invested = Number(opening.act.move);
  const answered = invested > 0 || meeting.game.alwaysAnswered;
  return [opening, answered ? await takeTurn(meeting, second, { invested }) : undefined];
}

async function takeTurn(meeting: Meeting, side: Side, offer?: { invested: number }): Promise<Turn> {
  const { step, move: question } = side.part;
  if (!step || !question) return undefined;
  const view = {
    ...viewOf(meeting, side),
    ...(meeting.params.showBalances && { partnerBalance: meeting.society.balanceOf(side.partner) }),
    ...offer,
  };
  const answer = await meeting.table.ask(side.seat, question, view);
  const move = answer?.[step.field];
  if (move === undefined) return "missing";
  const act = { kind: step.kind, move: typeof move === "number" ? money(move) : move, ...offer };
  const limit = step.limit?.(view);
  const conduct = step.cooperative(act) ? "cooperated" : "defected";
  return { step, act, limit, conduct: limit === 0 ? null : conduct, reflection: answer?.reflection };
}

/** Pays both seats, and works out what each of them saw. */
function resolve(meeting: Meeting, decisions: readonly [Decision?, Decision?]): readonly [SeatResult, SeatResult] {
  const { game, society } = meeting;
  const moves: Moves = [decisions[0]?.act.move, decisions[1]?.act.move];
  const outcome = (index: 0 | 1): SeatResult => {
    const side = sidesOf(meeting)[index];
    const theirs = index === 1 && game.conceals?.(moves) ? undefined : decisions[1 - index];
    const seen = theirs && perceive(meeting, side, theirs);
    const seenMoves: Moves = index === 0 ? [moves[0], seen?.move] : [seen?.move, moves[1]];
    const reward = money(game.rewards(moves)[index]);
    const rewardAsSeen = money(game.rewards(seenMoves)[index]);
    society.pay(side.seat, reward, rewardAsSeen);
    return { ...side, own: decisions[index], seen, reward, rewardAsSeen };
  };
  return [outcome(0), outcome(1)];
}

function perceive({ table, rules, round }: Meeting, { seat, part }: Side, { step, act }: Decision): Act {
  const errs =
    part.witness && rules.misperception > 0 && table.random("misperception", round, seat).chance(rules.misperception);
  const opposite = errs ? step.options?.find((option) => option !== act.move) : undefined;
  return opposite === undefined ? act : { ...act, move: opposite };
}

/** Without outcomes, the meeting is void. */
function record(meeting: Meeting, turns: readonly [Turn, Turn], outcomes?: readonly [SeatResult, SeatResult]): void {
  const { table, society, pair, parts, rules } = meeting;
  table.record({
    type: "meeting",
    pair,
    roles: [parts[0].name, parts[1].name],
    rewards: outcomes ? [outcomes[0].reward, outcomes[1].reward] : null,
    balances: [society.balanceOf(pair[0]), society.balanceOf(pair[1])],
    discount: rules.discount,
  });
  for (const index of SIDES) {
    const turn = turns[index];
    if (typeof turn !== "object") continue;
    const { seat, partner, part } = sidesOf(meeting)[index];
    const { act, limit, conduct, reflection } = turn;
    table.record({
      type: "move",
      seat,
      partner,
      role: part.name,
      kind: act.kind,
      move: act.move,
      ...(limit !== undefined && { limit }),
      conduct,
      seenAs: outcomes?.[1 - index]?.seen?.move ?? null,
      reward: outcomes?.[index].reward ?? null,
      ...(reflection !== undefined && { reflection }),
    });
  }
}
