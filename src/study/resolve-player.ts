import { getOrInsert } from "../kernel/collections.ts";
import { InputError, messageOf } from "../kernel/errors.ts";
import { digest } from "../kernel/json.ts";
import { listOf } from "../kernel/wording.ts";
import type { World } from "../kernel/world.ts";
import { hashCode } from "../players/code.ts";
import type { Traits, WrittenPlayer } from "../players/kinds/kind.ts";
import { traits } from "../players/kinds/settings.ts";
import type { Code, PlayerSpec } from "../players/spec.ts";
import { check } from "./check.ts";
import { looksLikePath, pathOf, readNamedFile } from "./files.ts";
import { playerFromText } from "./flags.ts";
import type { PlayerInput } from "./input.ts";
import { KIND_KEYS, longForm, schemasOf, settingNames, writtenKind } from "./player-form.ts";
import { readPriceFile, type UserPrices } from "./price-file.ts";
import { formsOf, keysOf, knownName } from "./respell.ts";
import { refusePastedKeys } from "./secrets.ts";
import { Tree } from "./tree.ts";

/**
 * One player, from a flag's text or an object.
 * @param options.world Needed for `strategy/NAME` and `byKind`.
 * @param options.supplied Receives a function, strategy or AI SDK model, under the name that the spec gives it.
 */
export async function resolvePlayer(
  input: PlayerInput,
  options: { cwd?: string; name?: string; world?: World; supplied?: Map<string, unknown> } = {},
): Promise<PlayerSpec> {
  const { cwd = process.cwd(), name = "player", world, supplied = new Map() } = options;
  const source = { name, folder: cwd };
  const tree = typeof input === "string" ? playerFromText(input, source) : Tree.of({ source }, input);
  refusePastedKeys(tree);
  return new PlayerResolver(world, supplied, readPriceFile(cwd)).resolve(name, longForm(tree));
}

/** Turns players as written into specs, and reads each of their files once. */
export class PlayerResolver {
  readonly #specs = new WeakMap<Tree, Promise<PlayerSpec>>();
  readonly #codes = new Map<string, Promise<Code>>();
  readonly #texts = new Map<string, string>();
  readonly #owners = new Map<string, unknown>();

  /** @param prompts The study's rewording, for players that have none of their own. */
  constructor(
    readonly world: World | undefined,
    readonly supplied: Map<string, unknown>,
    readonly prices: UserPrices,
    readonly prompts?: Tree,
  ) {}

  resolve(name: string, player: Tree): Promise<PlayerSpec> {
    return getOrInsert(this.#specs, player, () => this.#resolve(name, player));
  }

  async code(path: Tree): Promise<Code> {
    const file = pathOf(path);
    const code = getOrInsert(this.#codes, file, () => hashCode(file));
    return code.catch((error: unknown) => {
      throw path.fault(error instanceof InputError ? error.message : `Cannot read "${path.text}". ${messageOf(error)}`);
    });
  }

  async #resolve(name: string, player: Tree): Promise<PlayerSpec> {
    const kind = writtenKind(player);
    const keys = KIND_KEYS.filter((key) => player.get(key)).reverse();
    if (keys.length > 1) throw player.fault(`The player "${name}" has ${listOf(keys)}, and can have only one.`);
    if (!kind) {
      for (const [key, value] of player.entries) knownName("setting", key, settingNames(this.world), value);
      const choices = KIND_KEYS.toReversed().filter((key) => key !== "agent");
      throw player.fault(`The player "${name}" needs one of ${listOf(choices, "or")}.`);
    }
    return kind.resolve(this.#written(name, player, player.nearest(kind.key))).catch((error: unknown) => {
      throw player.locate(error);
    });
  }

  /** @param named What stands under the key of the player's kind. */
  #written(name: string, player: Tree, named: Tree): WrittenPlayer {
    const { world, prices } = this;
    const { settings, options } = schemasOf(player, world);
    const own = options ? keysOf(formsOf(options)) : [];
    const all = [...own, ...Object.keys(settings.shape)];
    const isOption = (key: string) => own.includes(knownName("setting", key, all, player.nearest(key)));
    return {
      ...{ name, value: named.value, world, prices },
      read: async (schema) => {
        const rest = options ? player.only((key) => !isOption(key)) : player;
        return { ...check(rest, schema, name, "setting"), ...(await this.#traits(rest, "prompts" in settings.shape)) };
      },
      readOptions: () => options && check(player.only(isOption), options, name),
      module: () => this.code(named),
      pathOf: (written) => pathOf(named, written),
      supply: (object, identity, owner) => this.#supply(player, object, identity, owner),
    };
  }

  /** @param readsPrompts Whether the study's rewording applies to it. */
  async #traits(player: Tree, readsPrompts: boolean): Promise<Traits> {
    const written = player.only((key) => key in traits.shape);
    const { system, byKind } = check(written, traits, "The player");
    const prompts = player.get("prompts") ?? (readsPrompts ? this.prompts : undefined);
    const text = typeof system === "string" ? this.#system(player.nearest("system"), system) : system?.text;
    return {
      system: text?.trim() || undefined,
      byKind: this.#byKind(player, byKind),
      prompts: prompts && (await this.code(prompts)),
    };
  }

  #system(place: Tree, written: string): string {
    if (!looksLikePath(written)) return written;
    return getOrInsert(this.#texts, pathOf(place), () => readNamedFile(place));
  }

  #byKind(player: Tree, byKind: Readonly<Record<string, string>> | undefined) {
    const { world } = this;
    if (!byKind || !world) return byKind;
    const kind = (written: string) =>
      knownName("kind of question", written, world.kinds, player.nearest("byKind", written));
    return Object.fromEntries(Object.entries(byKind).map(([written, deputy]) => [kind(written), deputy]));
  }

  /** Two closures of one function have the same source, and must not be taken for each other. */
  #supply(player: Tree, object: unknown, identity: readonly (string | undefined)[], owner = object): string {
    const key = `player:${digest(...identity.map((part) => part ?? ""))}`;
    if ((this.#owners.get(key) ?? owner) !== owner) {
      throw player.fault(`Two objects given for "${identity[0]}" cannot be told apart. Give each its own "version".`);
    }
    this.#owners.set(key, owner);
    this.supplied.set(key, object);
    return key;
  }
}
