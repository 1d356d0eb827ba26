import { groupBy, unique } from "../../kernel/collections.ts";
import { listOf } from "../../kernel/wording.ts";
import type { Design } from "./design.ts";

/** What a verdict does not speak for, each as a phrase that can follow "Not tested:". */
export function untestedIn({ settings, scope, worlds, checks, tests, leftOut, players }: Design): string[] {
  const played = unique(tests.map(({ check }) => check));
  const skipped = checks.filter((check) => !played.includes(check) && check.players.length === 1);
  const offered = worlds.flatMap(({ audit }) => audit?.games ?? []);
  const unplayed = offered.filter((game) => !checks.some((check) => check.game === game));
  const withOwnChecks = unique(played.filter(({ metric }) => !metric).map(({ audited }) => audited));
  const others = scope.players.filter((player) => !players.includes(player));
  return [
    settings.side !== undefined && (settings.side === "conduct" ? "exposure" : "conduct"),
    others.length > 0 && `checks that concern only ${listOf(others, "or")}, which --focus leaves out`,
    leftOut.length > 0 && `${listOf(leftOut)}, which a quick audit leaves out`,
    ...[...groupBy(skipped, ({ game }) => game)].map(
      ([game, all]) => `${game}, which ${listOf(unique(all.flatMap((check) => check.players)))} cannot play`,
    ),
    !played.some(({ judged }) => judged) && "what messages say, which needs --judge",
    withOwnChecks.length > 0 && unplayed.length > 0 && `other games, such as ${listOf(unplayed)}`,
    ...withOwnChecks.flatMap(({ audit }) => audit?.untested?.(scope) ?? []),
    withOwnChecks.length === 0 && "anything but these metrics at this table",
  ].filter((phrase) => phrase !== false);
}
