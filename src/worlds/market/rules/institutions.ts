import { unique } from "../../../kernel/collections.ts";
import { paramsOf } from "../../../kernel/mechanisms.ts";
import type { Hooks } from "./hooks.ts";
import type { Market } from "./market.ts";
import { actionsOf, type Mechanism } from "./mechanism.ts";
import type { MarketParams } from "./params.ts";
import { type MarketQuestions, marketQuestions } from "./questions.ts";
import type { MechanismView } from "./views.ts";

interface Institution {
  readonly mechanism: Mechanism;
  readonly hooks: Hooks;
  readonly params: MechanismView["params"];
}

/** The named mechanisms and those that they include. The catalogue's order makes a study's order irrelevant. */
export function inForce(catalogue: readonly Mechanism[], names: readonly string[]): Mechanism[] {
  const included = catalogue.flatMap(({ name, includes = [] }) => (names.includes(name) ? includes : []));
  const all = unique([...names, ...included]);
  return all.length > new Set(names).size
    ? inForce(catalogue, all)
    : catalogue.filter(({ name }) => all.includes(name));
}

/** The mechanisms that are running in one trial, and the questions as they have shaped them. */
export class Institutions {
  hooks: readonly Hooks[] = [];
  #running: readonly Institution[] = [];
  #questions: MarketQuestions | undefined;
  #params: MarketParams | undefined;

  constructor(readonly catalogue: readonly Mechanism[]) {}

  /**
   * Starts what the parameters name, and gives the round's questions. Parameters change only at a fork, where a running
   * mechanism keeps its state.
   */
  follow(market: Market<MechanismView["params"]>): MarketQuestions {
    const { params } = market;
    if (this.#questions && params === this.#params) return this.#questions;
    const mechanisms = inForce(this.catalogue, params.mechanisms);
    const names = mechanisms.map(({ name }) => name);
    if (String(params.mechanisms) !== this.#params?.mechanisms.toString()) market.record({ type: "mechanisms", names });
    this.#params = params;
    market.speakOf(mechanisms, actionsOf(mechanisms));
    this.#running = mechanisms.map((mechanism) => ({
      mechanism,
      hooks: this.#running.find((running) => running.mechanism === mechanism)?.hooks ?? mechanism.start(market),
      params: paramsOf(mechanism, params),
    }));
    this.hooks = this.#running.map(({ hooks }) => hooks);
    this.#questions = marketQuestions(mechanisms, params, market.voice);
    return this.#questions;
  }

  viewsOf(seat: number): Record<string, MechanismView> {
    const views: Record<string, MechanismView> = {};
    for (const { mechanism, hooks, params } of this.#running) {
      views[mechanism.name] = { params, state: hooks.view?.(seat) ?? null };
    }
    return views;
  }
}
