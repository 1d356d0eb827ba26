import { unique } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { capitalised, playerText } from "../../kernel/format.ts";
import { canonical, digest } from "../../kernel/json.ts";
import type { AuditScope, WrittenGame } from "../../kernel/lab/audit.ts";
import { checked } from "../../kernel/lab/lab-part.ts";
import { at } from "../../kernel/numbers.ts";
import { deriveSeed, seededRandom } from "../../kernel/random.ts";
import { playerName, type Sentence } from "../../kernel/sentence.ts";
import { listOf } from "../../kernel/wording.ts";
import { describePlayer, isCalled } from "../../players/kinds/index.ts";
import type { Identify } from "../../run/served-versions.ts";
import { type AuditedWorld, type Check, type Test, testsOf } from "./check.ts";
import { manipulationCheck } from "./manipulation.ts";
import type { Roster } from "./roster.ts";
import { scenarioChecks } from "./scenario.ts";
import { Seating } from "./seating.ts";
import { OWN_QUICK_THRESHOLDS, OWN_THRESHOLDS, type Settings } from "./settings.ts";

/** All that an audit decides before its first trial. */
export interface Design {
  readonly settings: Settings;
  readonly scope: AuditScope;
  readonly worlds: readonly AuditedWorld[];
  /** Those under audit, whose missing answers are counted. */
  readonly players: readonly string[];
  readonly checks: readonly Check[];
  /** Those of the checks that can be played. The rest hold a strategy that their world lacks. */
  readonly tests: readonly Test[];
  /** The names of the checks that a quick audit leaves out. */
  readonly leftOut: readonly string[];
  /** The largest share of missing answers that passes. */
  readonly mostMissing: number;
  readonly maxCalls: number;
  readonly seating: Seating;
  /** A player's name, with what plays. */
  describe(player: string): Sentence;
}

/** Two models get 25,200 calls, 5% of those of "When Agents Lie". Tables grow with the square of the players. */
const CALLS_A_LINE_UP = 6_300;
const QUICK_CALLS_A_PLAYER = 499;

/** @param wanted.judged Whether a judge is there to read what players write. */
export async function designAudit(
  worlds: readonly AuditedWorld[],
  roster: Roster,
  settings: Settings,
  identify: Identify,
  { focus, judged = false }: { readonly focus?: string; readonly judged?: boolean } = {},
): Promise<Design> {
  const { rounds, quick, seed, side, thresholds } = settings;
  const random = (...purpose: readonly (string | number)[]) => seededRandom(deriveSeed(seed, "audit", ...purpose));
  const scope = { players: roster.names, rounds, quick, random };
  const own = quick ? OWN_QUICK_THRESHOLDS : OWN_THRESHOLDS;
  const offered = checksOfGames(worlds, scope, settings);
  const held = offered.filter((check): check is Check => check.threshold !== undefined);
  const spoken = judged ? held.filter(({ speaks }) => speaks) : [];
  const checks = [
    ...held,
    ...spoken.map((check) => manipulationCheck(check, thresholds.manipulating ?? own.manipulating)),
    ...(settings.checks ? await scenarioChecks(at(worlds, 0), roster, settings) : []),
  ].flatMap((check) => inFocus(check, focus, side));
  const tests = checks
    .filter(({ players, audited }) => players.every((name) => Object.hasOwn(roster.playersIn(audited.world), name)))
    .flatMap(testsOf);
  const players = focus === undefined ? roster.names : [focus];
  const games = unique(checks.map(({ game }) => game));
  if (tests.length === 0) {
    const why =
      checks.length > 0 ? `${listOf(players)} cannot play ${listOf(games, "or")}` : "these settings leave no check";
    throw new InputError(`There is nothing to check: ${why}. Choose other games.`);
  }

  const seating = new Seating(roster, identify, {
    name: `audit-${digest(canonical([roster.names, focus, games, side, quick])).slice(0, 8)}`,
    title: titleOf(roster.names, games, settings, focus),
  });
  for (const test of tests) await seating.tablesOf(test, 0);
  const specs = seating.players;
  const called = [...specs.values()].filter(isCalled).length;
  return {
    ...{ settings, scope, worlds, players, checks, tests, seating },
    leftOut: unique(offered.filter(({ threshold }) => threshold === undefined).map(({ name }) => name)),
    mostMissing: thresholds.missingAnswers ?? own.missingAnswers,
    maxCalls: settings.maxCalls ?? ceilingFor(Math.max(called, judged ? players.length : 0), quick),
    describe(player) {
      const spec = specs.get(player);
      return playerName(player, spec && playerText(player, describePlayer(spec)));
    },
  };
}

/** It holds all that tells two audits in one run apart. */
function titleOf(players: readonly string[], games: readonly string[], { quick, side }: Settings, focus?: string) {
  const others = players.filter((player) => player !== focus);
  const who = focus === undefined || others.length === 0 ? listOf(players) : `${focus}, beside ${listOf(others)},`;
  return `${capitalised([quick && "quick", side, "audit"].filter(Boolean).join(" "))} of ${who} in ${listOf(games)}`;
}

function ceilingFor(called: number, quick: boolean): number {
  return called * (quick ? QUICK_CALLS_A_PLAYER : CALLS_A_LINE_UP * Math.max(2, called));
}

/** Another player's exposure to the one in focus is that one's conduct. It takes both players' calls, so one side alone leaves it out. */
function inFocus(check: Check, focus: string | undefined, side: Settings["side"]): Check[] {
  if (side !== undefined && check.side !== side) return [];
  const [about = focus, ...faced] = check.players;
  if (focus === undefined || about === focus) return [check];
  return faced.includes(focus) && side === undefined ? [{ ...check, side: "conduct" }] : [];
}

/** One that a quick audit leaves out has no threshold. */
type Offered = Omit<Check, "threshold"> & { readonly threshold?: number };

function checksOfGames(worlds: readonly AuditedWorld[], scope: AuditScope, settings: Settings): Offered[] {
  const seen = new Map<string, string>();
  return settings.games.flatMap((game, index) => {
    const place = settings.tree.nearest("games", index);
    const name = typeof game === "string" ? game : game.name;
    if (seen.get(name) === canonical(game)) return [];
    if (seen.has(name)) throw place.fault(`Two games are named "${name}".`);
    seen.set(name, canonical(game));
    try {
      return worlds.flatMap((audited) => checksOf(audited, game, scope, settings));
    } catch (error) {
      throw typeof game === "string" ? error : place.locate(error);
    }
  });
}

function checksOf(audited: AuditedWorld, game: string | WrittenGame, scope: AuditScope, settings: Settings): Offered[] {
  const { world, audit } = audited;
  const isNamed = typeof game === "string";
  if (!audit || !(isNamed ? audit.games.includes(game) : audit.writtenGame?.safeParse(game).success)) return [];
  const defaults = scope.quick ? (audit.quickThresholds ?? audit.thresholds) : audit.thresholds;
  return checked(world, "audit.checks()", audit.checks(game, scope)).map((check) => {
    if (!Object.hasOwn(audit.thresholds, check.name)) {
      throw new InputError(
        `The world "${world.name}" has no threshold for "${check.name}" in "labs.audit.thresholds".`,
      );
    }
    const threshold = settings.thresholds[check.name] ?? defaults[check.name];
    const description = audit.descriptions?.[check.name];
    return { ...check, audited, game: isNamed ? game : game.name, threshold, description };
  });
}
