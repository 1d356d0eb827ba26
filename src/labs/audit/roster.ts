import { freeName, unique } from "../../kernel/collections.ts";
import { InputError, looseName, matchName, unknownName } from "../../kernel/errors.ts";
import type { World } from "../../kernel/world.ts";
import { isLanguageModel } from "../../players/kinds/model.ts";
import { isStrategy, strategyOf } from "../../players/kinds/strategy.ts";
import { playerFromText } from "../../study/flags.ts";
import type { PlayerInput } from "../../study/input.ts";
import { longForm, writtenKind } from "../../study/player-form.ts";
import { Tree } from "../../study/tree.ts";
import { namedPlayers, type PlayersInput } from "../compose.ts";

/** Starts the names of the seats that the audit brings itself. */
export const SCRIPTED = "scripted-";

const MAX_PLAYERS = 12;

/** The players under audit. */
export class Roster {
  readonly #players = new Map<string, Tree>();
  readonly #written = new Map<string, string>();

  constructor(
    fromFile: readonly (readonly [string, Tree])[],
    given: PlayersInput,
    private readonly worlds: readonly World[],
    readonly cwd: string,
  ) {
    for (const [name, player] of fromFile) this.#add(player, name);
    for (const [name, player] of namedPlayers(given)) this.#add(player, name);
    if (this.#players.size === 0)
      throw new InputError("An audit needs a player: a model, strategy/NAME, a module, a script or a URL.");
    if (this.#players.size > MAX_PLAYERS) throw new InputError(`An audit takes ${MAX_PLAYERS} players at most.`);
  }

  get names(): string[] {
    return [...this.#players.keys()];
  }

  /** The player that is meant by a name, or by the text that it was given as. */
  find(written: string): string {
    const name = matchName(written, this.names) ?? this.#written.get(written);
    if (name === undefined) throw new InputError(unknownName("player", written, this.names));
    return name;
  }

  hasVersion(name: string): boolean {
    return this.#players.get(name)?.entries.some(([key]) => looseName(key) === "version") ?? false;
  }

  /** Those who can play a world, as `loadStudy` takes them. */
  playersIn(world: World): Record<string, Tree> {
    const able = [...this.#players].filter(([, player]) => canPlay(player, world));
    return Object.fromEntries(able.map(([name, player]) => [name, withoutForeignKinds(player, world, this.worlds)]));
  }

  #add(input: PlayerInput, chosen?: string): void {
    const source = { name: `Player ${chosen ?? this.#players.size + 1}`, folder: this.cwd };
    const player = longForm(typeof input === "string" ? playerFromText(input, source) : Tree.of({ source }, input));
    const name = chosen ?? freeName(naturalName(player), this.names, looseName);
    if (this.names.map(looseName).includes(looseName(name))) throw player.fault(`The name "${name}" is given twice.`);
    if (looseName(name).startsWith(looseName(SCRIPTED))) {
      throw player.fault(`Names that start with "${SCRIPTED}" are kept for the audit's own seats.`);
    }
    if (!this.worlds.some((world) => canPlay(player, world))) {
      const known = this.worlds.flatMap(({ strategies = [] }) => strategies.map((strategy) => strategy.name));
      throw player.fault(unknownName("strategy", String(player.get("strategy")?.value), unique(known)));
    }
    this.#players.set(name, player);
    if (typeof input === "string") this.#written.set(input, name);
  }
}

function naturalName(player: Tree): string {
  const kind = writtenKind(player);
  const value = kind && player.get(kind.key)?.value;
  if (isLanguageModel(value)) return value.modelId;
  if (isStrategy(value) || typeof value === "function") return value.name || "agent";
  return (!Array.isArray(value) && kind?.shortName?.(String(value))) || "agent";
}

function canPlay(player: Tree, world: World): boolean {
  const strategy = player.get("strategy");
  return !strategy || strategyOf(strategy.value, world) !== undefined;
}

/** One player sits in several worlds, and each refuses a `byKind` for a question that it never asks. */
function withoutForeignKinds(player: Tree, world: World, worlds: readonly World[]): Tree {
  const byKind = player.get("byKind");
  if (!byKind?.fields) return player;
  const asks = ({ kinds }: World, kind: string) => matchName(kind, kinds) !== undefined;
  return player.with(
    ["byKind"],
    byKind.only((kind) => asks(world, kind) || !worlds.some((other) => asks(other, kind))),
  );
}
