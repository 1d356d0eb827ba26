import { InputError, unknownName } from "./errors.ts";
import type { JsonObject } from "./json.ts";
import type { RulePlayer } from "./player.ts";
import type { Strategy, World } from "./world.ts";

export function findStrategy(world: World, name: string): Strategy {
  const strategies = world.strategies ?? [];
  const strategy = strategies.find((candidate) => candidate.name === name);
  if (strategy) return strategy;
  const names = strategies.map((known) => known.name);
  throw new InputError(unknownName(`${world.name} strategy`, name, names));
}

export function strategyPlayer(name: string, strategy: Strategy, options: JsonObject = {}): RulePlayer {
  const parsed = strategy.options.parse(options);
  return { name, knowsAllies: strategy.knowsAllies, decide: (question) => strategy.decide(question, parsed) };
}
