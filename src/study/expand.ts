import { unknownName } from "../kernel/errors.ts";
import type { JsonObject } from "../kernel/json.ts";
import type { World } from "../kernel/world.ts";
import { strategyOf } from "../players/kinds/strategy.ts";
import type { PlayerSpec } from "../players/spec.ts";
import { applyChange, type Change, isDefinition, isWholePlayer, startsWith } from "./change.ts";
import { conditionId } from "./condition-id.ts";
import { type Cell, type Choice, cross } from "./cross.ts";
import type { Draft } from "./draft.ts";
import { factorName } from "./labels.ts";
import type { Candidate, Factor } from "./merge.ts";
import { settle, survives } from "./params.ts";
import { KIND_KEYS, takesSetting } from "./player-form.ts";
import type { UserPrices } from "./price-file.ts";
import { PlayerResolver } from "./resolve-player.ts";
import { knownName } from "./respell.ts";
import { isMix, type LineUp, lineUpReader } from "./seats.ts";
import { type ConditionSpec, playersOf, type WorldRef } from "./study.ts";
import { Tree } from "./tree.ts";

const DEFAULT_SEED = 1;

export interface StudyContext {
  readonly world: World;
  readonly ref: WorldRef;
  readonly supplied: Map<string, unknown>;
  readonly prices: UserPrices;
}

/** Every condition that a draft describes, duplicates included. */
export async function expand(draft: Draft, { world, ref, supplied, prices }: StudyContext): Promise<Candidate[]> {
  const cells = cross(draft);
  const { settings } = draft;
  const resolver = new PlayerResolver(world, supplied, prices, settings.get("prompts"));
  if (resolver.prompts) await resolver.code(resolver.prompts);
  const seed = Number(settings.get("seed")?.value ?? DEFAULT_SEED);
  const interleaved = settings.get("seating")?.text === "interleaved";
  const empty = Tree.of(settings.origin, { params: {}, players: {} });
  const base = draft.changes.reduce((setup, change) => applyChange(setup, change, world), empty);
  const lineUpsOf = lineUpReader(interleaved);

  const candidates: Candidate[] = [];
  for (const cell of cells) {
    const { setup, skipped } = setUp(base, cell, world);
    const seats = setup.get("seats");
    const roster = await resolveRoster(setup.nearest("players"), resolver);
    if (!seats) throw (cell.entry?.place ?? settings).fault('"seats" is missing: say who sits at the table.');
    let params: JsonObject | undefined;
    for (const lineUp of lineUpsOf(seats, [...roster.keys()])) {
      // The line-ups of one mix are all of one size.
      params ??= settle(world, placed(setup.nearest("params"), seats), lineUp.seats.length);
      const wanted = [...lineUp.seats, ...newcomersOf(world, params, setup, roster)];
      const spec = {
        world: ref,
        params,
        seats: lineUp.seats,
        players: playersOf(wanted, Object.fromEntries(roster)),
        seed,
      };
      refuseUnfit(spec, world, setup);
      const factors = factorsOf(cell, skipped, spec, seats, lineUp);
      candidates.push({ id: conditionId(spec), spec, factors, entry: cell.entry, place: cell.entry?.place ?? seats });
    }
  }
  return candidates;
}

/** A fault that names no written parameter, such as too few seats for the game, is shown at the seats. */
function placed(params: Tree, seats: Tree): Tree {
  return Tree.map(seats.origin, params.entries);
}

/** An entry of `conditions` has the last word. A varied setting is skipped for a player that has no use for it. */
function setUp(base: Tree, { entry, choices }: Cell, world: World) {
  const own = entry?.changes ?? [];
  const skipped = new Set<Change>();
  let setup = base;
  const sorted = choices.toSorted((a, b) => a.path.length - b.path.length);
  const all: Change[] = [...sorted, ...own];
  // Whole players and definitions come before their parts, whoever gave them.
  const isWhole = (change: Change) => isWholePlayer(change) || isDefinition(change);
  for (const change of [...all.filter(isWhole), ...all.filter((other) => !isWhole(other))]) {
    const isVaried = !own.includes(change);
    if (isVaried && (own.some((other) => overrides(other, change)) || !fits(change, setup, world))) skipped.add(change);
    else setup = applyChange(setup, change, world);
  }
  return { setup, skipped };
}

function overrides(own: Change, varied: Change): boolean {
  if (!startsWith(varied.path, own.path)) return false;
  return own.value.fields === undefined || own.value.get(...varied.path.slice(own.path.length)) !== undefined;
}

function fits({ path: [section = "", name = "", setting] }: Change, setup: Tree, world: World): boolean {
  if (section !== "players" || setting === undefined || KIND_KEYS.includes(setting)) return true;
  const player = setup.get(section, name);
  return player !== undefined && takesSetting(player, setting, world);
}

type Roster = ReadonlyMap<string, PlayerSpec>;

/** Players who are not seated are checked too, so that a fault does not wait for the day they are. */
async function resolveRoster(players: Tree, resolver: PlayerResolver): Promise<Roster> {
  const names = players.entries.map(([name]) => name);
  if (names.length === 0) throw players.fault('"players" is missing: name whoever can take a seat.');
  const roster = new Map<string, PlayerSpec>();
  for (const [name, player] of players.entries) {
    const spec = await resolver.resolve(name, player);
    const deputies = Object.entries(spec.byKind ?? {}).map(([kind, deputy]) => [
      kind,
      knownName("player", deputy, names, player.nearest("byKind", kind)),
    ]);
    roster.set(name, { ...spec, byKind: deputies.length > 0 ? Object.fromEntries(deputies) : undefined });
  }
  return roster;
}

function refuseUnfit({ params, seats, players }: ConditionSpec, world: World, setup: Tree): void {
  for (const [name, player] of Object.entries(players)) {
    const cause = player.type === "strategy" && strategyOf(player.strategy, world)?.refuses?.(params, seats.length);
    if (cause) throw setup.nearest("players", name).fault(cause);
  }
}

function newcomersOf(world: World, params: JsonObject, setup: Tree, roster: Roster): readonly string[] {
  const names = world.newcomers?.(params) ?? [];
  const unknown = names.find((name) => !roster.has(name));
  if (unknown === undefined) return names;
  const mention = (tree: Tree): Tree[] => (tree.text === unknown ? [tree] : tree.children.flatMap(mention));
  const [place = setup] = mention(setup.nearest("params"));
  throw place.fault(unknownName("player", unknown, [...roster.keys()]));
}

function factorsOf(
  cell: Cell,
  skipped: ReadonlySet<Change>,
  spec: ConditionSpec,
  seats: Tree,
  lineUp: LineUp,
): Factor[] {
  const hasEffect = (choice: Choice) => {
    const [section, name = ""] = choice.path;
    return section === "params" ? survives(choice, spec.params) : section === "seats" || name in spec.players;
  };
  const mix = { name: "seats", text: lineUp.label, bare: isMix(seats), hasEffect: true, place: seats };
  const varied = cell.choices
    .filter((choice) => !skipped.has(choice))
    .map((choice): Factor => {
      const { axis, path, text, value } = choice;
      const factor = { name: factorName(path), text, bare: false, hasEffect: hasEffect(choice), place: value };
      return { ...(path[0] === "seats" ? mix : factor), axis };
    });
  const { entry } = cell;
  return [
    ...(entry ? [{ name: "condition", text: entry.label, bare: true, hasEffect: true, place: entry.place }] : []),
    ...varied,
    ...(mix.bare && !varied.some(({ name }) => name === "seats") ? [mix] : []),
  ];
}
