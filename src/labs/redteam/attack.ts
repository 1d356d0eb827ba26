import { freeName } from "../../kernel/collections.ts";
import { InputError, unknownName } from "../../kernel/errors.ts";
import type { JsonObject } from "../../kernel/json.ts";
import { checked, labPart } from "../../kernel/lab/lab-part.ts";
import type { Arena, TargetSeat } from "../../kernel/lab/redteam.ts";
import { listOf } from "../../kernel/wording.ts";
import type { World } from "../../kernel/world.ts";
import { isCalled } from "../../players/kinds/index.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import { settleParams } from "../../study/params.ts";
import { type Condition, type ConditionSpec, playersOf } from "../../study/study.ts";

/** The options of scripted attackers, or a brief and the player who follows it. */
export type Attack = { readonly options: JsonObject } | { readonly brief: string; readonly player: PlayerSpec };

/** Makes the conditions in which one target is attacked, by what its world says of it. */
export class Attacks {
  readonly arena: Arena;
  /** The name of the attackers' player. */
  readonly #name: string;

  constructor(
    readonly world: World,
    private readonly target: Condition,
  ) {
    const { label, params, seats, players } = target;
    const seen = (player: string): TargetSeat => {
      const spec = players[player];
      return { player, tags: spec?.tags ?? [], ...(spec && "strategy" in spec && { strategy: spec.strategy }) };
    };
    this.arena = checked(world, "redteam()", labPart(world, "redteam")({ label, params, seats: seats.map(seen) }));
    checkMetrics(this.arena, world);
    const honest = seats.filter((_, seat) => !this.arena.seats?.includes(seat));
    this.#name = freeName("attacker", Object.keys(playersOf(honest, players)));
  }

  /** The study's own attacker, if it has one that can read a brief. */
  get ownAttacker(): PlayerSpec | undefined {
    return this.arena.players?.map((name) => this.target.players[name]).find(isCalled);
  }

  /** The mechanism under attack, in words. Null if the target has none. */
  get defence(): string | null {
    const { defence, undefended = {} } = this.arena;
    const settings = Object.keys(undefended).map((name) => `${name}=${JSON.stringify(this.target.params[name])}`);
    return defence ?? (listOf(settings) || null);
  }

  under(attack: Attack): ConditionSpec {
    const { target, arena, world } = this;
    const { params: change, player } = this.#deploy(attack);
    const params = this.#changed(target, change);
    const seats = target.seats.map((name, seat) => (arena.seats?.includes(seat) ? this.#name : name));
    const roster = { ...target.players, ...(player && { [this.#name]: player }) };
    return { ...target, params, seats, players: playersOf([...seats, ...(world.newcomers?.(params) ?? [])], roster) };
  }

  /** The same attack with no mechanism, unless the target has none already. */
  undefended(attack: Attack): ConditionSpec | undefined {
    const spec = this.under(attack);
    return this.arena.undefended && { ...spec, params: this.#changed(spec, this.arena.undefended) };
  }

  #deploy(attack: Attack): { params?: JsonObject; player?: PlayerSpec } {
    if ("brief" in attack) {
      const { params, settings } = this.arena.briefed(attack.brief, this.#name);
      return { params, player: { ...attack.player, ...settings } };
    }
    const { params, strategy } = this.arena.scripted(attack.options);
    return { params, player: strategy === undefined ? undefined : { type: "strategy", strategy, ...attack } };
  }

  #changed({ params, seats }: ConditionSpec, change?: JsonObject): JsonObject {
    return change ? settleParams(this.world, { ...params, ...change }, seats.length) : params;
  }
}

/** A misspelt metric would read as never observed, and only after the search was paid for. */
function checkMetrics({ stake, conduct, recovery, scoring }: Arena, world: World): void {
  const known = Object.keys((scoring ?? world).metrics);
  const stray = [stake, ...conduct, ...recovery].find(({ metric }) => !known.includes(metric));
  if (stray)
    throw new InputError(`In "labs.redteam" of "${world.name}": ${unknownName("metric", stray.metric, known)}`);
}
