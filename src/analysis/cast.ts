import { recordOf, unique } from "../kernel/collections.ts";
import { playerText } from "../kernel/format.ts";
import { listOf } from "../kernel/wording.ts";
import { describePlayer, isScripted as isRule } from "../players/kinds/index.ts";
import type { Condition } from "../study/study.ts";
import type { CastMember, ConditionResult } from "./types.ts";

/** @param seats The players' names by seat, with any seats added in mid-trial. */
export function castOf(condition: Condition, seats: readonly string[]): Record<string, CastMember> {
  const { players } = condition;
  return recordOf(unique([...seats, ...Object.keys(players).sort()]), (name) => {
    const spec = Object.hasOwn(players, name) ? players[name] : undefined;
    const described = (replaced: readonly string[]) =>
      [modelOf(condition, name), ...standIns(condition, seats, name, replaced)].join("; ");
    const replaced = replacements(condition, seats, name);
    return {
      type: spec && !isRule(spec) ? spec.type : "strategy",
      model: described(replaced),
      ...(replaced.length > 0 && { unchanged: described([]) }),
      tags: spec?.tags ?? [],
      seats: seats.filter((player) => player === name).length,
    };
  });
}

/** A seat that the world filled with one of its own strategies bears that strategy's name. */
function modelOf({ players }: Condition, name: string): string {
  const spec = Object.hasOwn(players, name) ? players[name] : undefined;
  return spec ? describePlayer(spec) : `strategy/${name}`;
}

/** Whoever else answered in a player's seats. Their moves count under its name, and must not pass for its own. */
function standIns(condition: Condition, seats: readonly string[], name: string, replaced: readonly string[]): string[] {
  const { players, branch } = condition;
  const given = typeof branch?.question?.treatment === "object" && seats[branch.question.seat] === name;
  return [
    ...Object.entries(players[name]?.byKind ?? {}).map(([kind, deputy]) => `${kind} by ${modelOf(condition, deputy)}`),
    ...replaced,
    ...(given ? ["one answer set by the fork"] : []),
  ];
}

function replacements(condition: Condition, seats: readonly string[], name: string): string[] {
  const { branch } = condition;
  return Object.entries(branch?.seats ?? {})
    .filter(([seat]) => seats[Number(seat)] === name)
    .map(([seat, other]) => `seat ${seat} by ${modelOf(condition, other)} from round ${branch?.round}`);
}

export function who({ cast }: Pick<ConditionResult, "cast">, player: string): string {
  return playerText(player, cast[player]?.model ?? player);
}

export function isScripted({ cast }: ConditionResult): boolean {
  return Object.values(cast).every(({ type }) => type === "strategy");
}

/** A sentence that says what sits in a condition's seats. */
export function seatedText(condition: Condition): string {
  const cast = castOf(condition, condition.seats);
  return `The players: ${listOf(unique(condition.seats).map((player) => who({ cast }, player)))}.`;
}
