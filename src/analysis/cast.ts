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
    const deputies = Object.entries(spec?.byKind ?? {}).map(
      ([kind, deputy]) => `${kind} by ${modelOf(condition, deputy)}`,
    );
    const unchanged = [modelOf(condition, name), ...deputies].join("; ");
    const changes = forkChanges(condition, seats, name);
    return {
      type: spec && !isRule(spec) ? spec.type : "strategy",
      // Whoever else answered in its seats counts under its name, and must not pass for it.
      model: [unchanged, ...changes].join("; "),
      ...(changes.length > 0 && { unchanged }),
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

function forkChanges(condition: Condition, seats: readonly string[], name: string): string[] {
  const { branch } = condition;
  const given = typeof branch?.question?.treatment === "object" && seats[branch.question.seat] === name;
  return [
    ...Object.entries(branch?.seats ?? {})
      .filter(([seat]) => seats[Number(seat)] === name)
      .map(([seat, other]) => `seat ${seat} by ${modelOf(condition, other)} from round ${branch?.round}`),
    ...(given ? ["one answer set by the fork"] : []),
  ];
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
