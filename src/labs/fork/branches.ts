import { freeName, unique } from "../../kernel/collections.ts";
import { InputError, matchName } from "../../kernel/errors.ts";
import { playerText } from "../../kernel/format.ts";
import { canonical, type Json, type JsonObject } from "../../kernel/json.ts";
import { listOf } from "../../kernel/wording.ts";
import type { World } from "../../kernel/world.ts";
import { describePlayer } from "../../players/kinds/index.ts";
import { parseSetFlag } from "../../study/flags.ts";
import type { PlayerInput } from "../../study/input.ts";
import { settleParams } from "../../study/params.ts";
import { knownName } from "../../study/respell.ts";
import { type Branch, type ConditionSpec, playersOf } from "../../study/study.ts";
import { type Recruit, shortName } from "../compose.ts";
import type { Parent } from "./parent.ts";
import type { Asked } from "./rehearse.ts";

/** Where a trial is forked, and what is changed there. */
export interface WhatIf {
  readonly round: number;
  /** With `seat`, one question of that round. Without them, the whole round is played again. */
  readonly kind?: string;
  readonly seat?: number;
  /** Your own answer to that question. */
  readonly answer?: Json;
  /** `key=value` for each parameter that changes, from the start of the round. */
  readonly set?: readonly string[];
  /** By seat, its new player: the name of one of the condition's players, or any other player. */
  readonly players?: Readonly<Record<number, PlayerInput>>;
  /** Where paths start. */
  readonly cwd?: string;
}

export interface Branches {
  readonly unchanged: ConditionSpec;
  /** The same as `unchanged` if there are no changes. */
  readonly changed: ConditionSpec;
  /** Each change in words. */
  readonly changes: readonly string[];
  /** The same in as few words as tell one fork from another. */
  readonly gist: string;
}

interface ForkContext {
  readonly parent: Parent;
  readonly world: World;
  /** The parent's questions in the fork's round. */
  readonly asked: readonly Asked[];
  readonly recruit: Recruit;
}

export async function branchesOf(whatIf: WhatIf, context: ForkContext): Promise<Branches> {
  const { condition, trial } = context.parent;
  const { round, answer } = whatIf;
  if (!Number.isInteger(round) || round < 1 || round > trial.rounds) {
    throw new InputError(`There is no round ${round}: this trial has rounds 1 to ${trial.rounds}.`);
  }
  const question = questionOf(whatIf, context);
  const params = paramsOf(whatIf, context);
  const { seats, roster, swaps } = await swapsOf(whatIf, context);

  // An answer is set against the one that was given. Any other change is set against asking again.
  const treatment = answer === undefined ? "ask" : "keep";
  const same: Branch = {
    parent: condition.id,
    trial: trial.trial,
    round,
    ...(question && { question: { ...question, treatment } }),
  };
  const branch: Branch = {
    ...same,
    ...(question && answer !== undefined && { question: { ...question, treatment: { answer } } }),
    ...(params && { params }),
    ...(swaps.length > 0 && { seats }),
  };
  const newcomers = (params && context.world.newcomers?.(params)) ?? [];
  const players = playersOf([...Object.keys(roster), ...newcomers], roster);
  const changes = [
    ...(answer === undefined
      ? []
      : [`seat ${question?.seat} answers "${question?.kind}" with ${JSON.stringify(answer)}`]),
    ...(params ? (whatIf.set ?? []) : []),
    ...swaps.map(({ seat, name, model }) => `seat ${seat} is played by ${playerText(name, model)}`),
  ];
  const gist = [
    ...(answer === undefined ? [] : [`seat ${question?.seat} ${JSON.stringify(answer)}`]),
    ...(params ? (whatIf.set ?? []) : []),
    ...swaps.map(({ seat, model }) => `seat ${seat} ${shortName(model)}`),
  ].join("; ");
  return { unchanged: { ...condition, branch: same }, changed: { ...condition, players, branch }, changes, gist };
}

function checkSeat(seat: number, { trial: { seats } }: Parent): void {
  if (Number.isInteger(seat) && seat >= 0 && seat < seats.length) return;
  throw new InputError(`There is no seat ${seat}: this trial has seats 0 to ${seats.length - 1}.`);
}

function questionOf({ round, kind: written, seat, answer }: WhatIf, { parent, world, asked }: ForkContext) {
  if (written === undefined && seat === undefined && answer === undefined) return undefined;
  if (written === undefined || seat === undefined)
    throw new InputError("Name the question with both --kind and --seat.");
  const kind = knownName("kind of question", written, world.kinds);
  checkSeat(seat, parent);
  if (asked.some((question) => question.kind === kind && question.seat === seat)) return { kind, seat };
  const questions = unique(asked.map((question) => question.kind)).map((each) => {
    const seats = asked.flatMap((question) => (question.kind === each ? question.seat : []));
    return `"${each}" of ${seats.length > 1 ? "seats" : "seat"} ${listOf(seats)}`;
  });
  throw new InputError(
    `Seat ${seat} was not asked "${kind}" in round ${round}. That round asked ${questions.join("; ") || "nothing"}.`,
  );
}

/** Undefined if they come out as they were. */
function paramsOf(
  { set = [], cwd = process.cwd() }: WhatIf,
  { parent: { condition }, world }: ForkContext,
): JsonObject | undefined {
  if (set.length === 0) return undefined;
  const { forkable = [] } = world;
  const params = settleParams(world, condition.params, condition.seats.length, { set, cwd });
  for (const flag of set) {
    const [name = ""] = parseSetFlag(flag, cwd)
      .key.replace(/^params\./, "")
      .split(".");
    if (matchName(name, forkable) !== undefined) continue;
    const others = forkable.length > 0 ? `These can: ${forkable.join(", ")}.` : "No parameter of this world can.";
    throw new InputError(`"${name}" cannot change in the middle of a trial. ${others}`);
  }
  return canonical(params) === canonical(condition.params) ? undefined : params;
}

async function swapsOf({ players = {} }: WhatIf, { parent, recruit }: ForkContext) {
  const roster = { ...parent.condition.players };
  const seats: Record<number, string> = {};
  const swaps: { seat: number; name: string; model: string }[] = [];
  // Seats that are given the same player share its name, and so count as allies.
  const names = new Map<PlayerInput, string>(Object.keys(roster).map((name) => [name, name]));
  for (const [key, input] of Object.entries(players)) {
    const seat = Number(key);
    checkSeat(seat, parent);
    const name = names.get(input) ?? freeName("substitute", Object.keys(roster));
    const spec = roster[name] ?? (await recruit(name, input));
    names.set(input, name);
    roster[name] = spec;
    if (name === parent.trial.seats[seat]) continue;
    seats[seat] = name;
    swaps.push({ seat, name, model: describePlayer(spec) });
  }
  return { seats, roster, swaps };
}
