import { getOrInsert, mapValues } from "../kernel/collections.ts";
import { InputError, messageOf, unknownName } from "../kernel/errors.ts";
import { canonical, isObject } from "../kernel/json.ts";
import type { Player, Reword } from "../kernel/player.ts";
import type { World } from "../kernel/world.ts";
import { type Clock, realClock } from "./calling/clock.ts";
import { Network } from "./calling/network.ts";
import type { Environment } from "./calling/secrets.ts";
import { importDefault } from "./code.ts";
import { kindOf } from "./kinds/index.ts";
import type { Connected } from "./kinds/kind.ts";
import type { LocalModels } from "./model/local/local-models.ts";
import type { Code, PlayerSpec, Supplied } from "./spec.ts";

export interface PoolOptions {
  readonly env: Environment;
  /** A hard cap on requests in flight over the whole pool. Without it, each endpoint's pacing decides. */
  readonly concurrency?: number;
  /** How long to outwait an outage, as in `20s` or `2h`. */
  readonly patience?: string;
  readonly log?: (line: string) => void;
  readonly clock?: Clock;
}

/** Turns specs into players, who share connections, pacing and loaded models. */
export class PlayerPool {
  readonly #network: Network;
  readonly #log: (line: string) => void;
  readonly #players = new WeakMap<World, Map<string, Promise<Player>>>();
  readonly #connected: Connected[] = [];
  #local: Promise<LocalModels> | undefined;

  constructor({ env, concurrency, patience, log = () => {}, clock = realClock }: PoolOptions) {
    this.#network = new Network(env, clock, { concurrency, patience });
    this.#log = log;
  }

  /** Makes no call. Throws `Paused` for a missing key, and `InputError` for a module or setting that cannot be used. */
  get(name: string, spec: PlayerSpec, world: World, supplied?: Supplied): Promise<Player> {
    const players = getOrInsert(this.#players, world, () => new Map<string, Promise<Player>>());
    const key = canonical([name, spec]);
    return getOrInsert(players, key, () => this.#build(name, spec, world, supplied));
  }

  async close(): Promise<void> {
    // Agents are told first, while there are connections to tell them by.
    await Promise.all(this.#connected.map((connected) => connected.close?.()));
    await Promise.all([this.#network.http.close(), this.#local?.then((models) => models.close())]);
  }

  async #build(name: string, spec: PlayerSpec, world: World, supplied?: Supplied): Promise<Player> {
    const { goal, byKind, knowsAllies } = spec;
    checkKinds(Object.keys(byKind ?? {}), world, `The byKind of player "${name}"`);
    const traits = { name, goal, byKind, prompts: spec.prompts && (await loadPrompts(spec.prompts, world)) };
    const shared = {
      world,
      supplied,
      network: this.#network,
      notify: this.#log,
      localModels: () => this.#localModels(),
    };
    const connected = await kindOf(spec).connect(name, spec, shared);
    this.#connected.push(connected);
    return { ...connected, ...traits, ...(knowsAllies !== undefined && { knowsAllies }) };
  }

  #localModels(): Promise<LocalModels> {
    this.#local ??= import("./model/local/local-models.ts").then((local) => new local.LocalModels({ log: this.#log }));
    return this.#local;
  }
}

function checkKinds(kinds: readonly string[], world: World, where: string): void {
  const stray = kinds.find((kind) => !world.kinds.includes(kind));
  if (stray === undefined) return;
  throw new InputError(
    `${where} names a question that ${world.name} does not ask. ${unknownName("kind", stray, world.kinds)}`,
  );
}

async function loadPrompts(code: Code, world: World): Promise<Record<string, Reword>> {
  const where = `The prompts module ${code.path}`;
  const prompts = await importDefault(code);
  if (!isObject(prompts)) {
    throw new InputError(`${where} must have a default export, { [kind]: (view, original) => prompt }.`);
  }
  checkKinds(Object.keys(prompts), world, where);
  return mapValues(prompts, (reword, kind) => guarded(reword, `${where}: "${kind}"`));
}

/** A user's rewording, whose faults are reported as theirs. */
function guarded(reword: unknown, where: string): Reword {
  if (typeof reword !== "function") throw new InputError(`${where} must be a function, (view, original) => prompt.`);
  return (view, original) => {
    let prompt: unknown;
    try {
      prompt = reword(view, original);
    } catch (error) {
      throw new InputError(`${where} failed: ${messageOf(error)}`);
    }
    if (typeof prompt === "string" && prompt.trim() !== "") return prompt;
    throw new InputError(`${where} must return the prompt as text, and cannot be async.`);
  };
}
