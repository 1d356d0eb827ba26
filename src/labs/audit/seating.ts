import { getOrInsert } from "../../kernel/collections.ts";
import { canonical } from "../../kernel/json.ts";
import type { Layout, Sitter } from "../../kernel/lab/audit.ts";
import { at, sum } from "../../kernel/numbers.ts";
import { isCalled } from "../../players/kinds/index.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import { type Identify, identified } from "../../run/served-versions.ts";
import { loadStudy } from "../../study/load.ts";
import { settleParams } from "../../study/params.ts";
import { type Condition, playersOf, type Study, type WorldRef } from "../../study/study.ts";
import { conditionOf } from "../compose.ts";
import type { AuditedWorld, Check, Test } from "./check.ts";
import { type Roster, SCRIPTED } from "./roster.ts";

/** One trial that the audit may ask for. */
export interface Table {
  /** The same for two layouts that play alike, whose trial is paid for once. */
  readonly key: string;
  readonly condition: Condition;
  readonly trial: number;
  /** The most questions that it puts to models and agents. */
  readonly questions: number;
}

/** A world's players, as they were when each was first seated, so that a file edited meanwhile changes no table. */
interface Cast {
  ref?: WorldRef;
  readonly players: Record<string, PlayerSpec>;
  /** By each strategy's name and options. */
  readonly scripted: Map<string, PlayerSpec>;
}

/** Turns layouts into conditions, and gathers them into one study. */
export class Seating {
  readonly #tables = new Map<string, Table>();
  readonly #casts = new Map<AuditedWorld, Cast>();
  readonly #loaded: Study[] = [];

  constructor(
    private readonly roster: Roster,
    private readonly identify: Identify,
    readonly heading: Pick<Study, "name" | "title">,
  ) {}

  /** The table of a test's sample, and then any control's. */
  async tablesOf(test: Test, index: number): Promise<Table[]> {
    const tables: Table[] = [];
    for (const layout of test.layouts(index)) {
      const { seats, params, seed, trial } = layout;
      const written = canonical([test.check.audited.world.name, seats, params, seed, trial]);
      const table = this.#tables.get(written) ?? (await this.#lay(layout, test.check));
      this.#tables.set(written, table);
      tables.push(table);
    }
    return tables;
  }

  /** Every player who has been seated so far, by name. */
  get players(): Map<string, PlayerSpec> {
    return new Map([...this.#casts.values()].flatMap(({ players }) => Object.entries(players)));
  }

  /** @param tables By default, all that have been laid. */
  study(tables: Iterable<Table> = this.#tables.values()): Study {
    const conditions = new Map<string, Condition>();
    for (const { condition, trial } of tables) {
      conditions.set(condition.id, {
        ...condition,
        trials: Math.max(trial, conditions.get(condition.id)?.trials ?? 0),
      });
    }
    return {
      ...this.heading,
      conditions: [...conditions.values()],
      published: [],
      metrics: Object.assign({}, ...this.#loaded.map(({ metrics }) => metrics)),
      supplied: new Map(this.#loaded.flatMap(({ supplied }) => [...supplied])),
    };
  }

  async #lay(layout: Layout, { audited, game }: Check): Promise<Table> {
    const { lineUp, seed, trial = 1 } = layout;
    const seats = layout.seats.map(nameOf);
    const params = settleParams(audited.world, layout.params, seats.length);
    const present = [...layout.seats, ...(audited.world.newcomers?.(params) ?? [])];
    const { ref, specs } = await this.#cast(present, layout, audited);
    const players = playersOf(present.map(nameOf), specs);
    const condition = {
      ...conditionOf({ world: ref, params, seats, players, seed }, `${game}, ${lineUp}, seed ${seed}`, trial),
      factors: { game, seats: lineUp, seed: String(seed) },
    };
    const isPaid = (name: string) => Object.values(playersOf([name], players)).some(isCalled);
    const questions = sum(seats.map((name, seat) => (isPaid(name) ? layout.questions(seat) : 0)));
    return { key: `${condition.id} ${trial}`, condition, trial, questions };
  }

  async #cast(present: readonly Sitter[], layout: Layout, audited: AuditedWorld) {
    const cast = getOrInsert(this.#casts, audited, () => ({ players: {}, scripted: new Map() }));
    const scripts = present.filter((sitter) => typeof sitter !== "string");
    const isKnown = (sitter: Sitter) =>
      typeof sitter === "string" ? Object.hasOwn(cast.players, sitter) : cast.scripted.has(canonical(sitter));
    if (!cast.ref || !present.every(isKnown)) {
      const { world, players } = await this.#load(layout, scripts, audited);
      cast.ref ??= world;
      for (const [name, spec] of Object.entries(players)) {
        const script = scripts.find((one) => nameOf(one) === name);
        if (script) cast.scripted.set(canonical(script), spec);
        else if (!Object.hasOwn(cast.players, name)) cast.players[name] = spec;
      }
    }
    const scripted = scripts.map((script) => [nameOf(script), cast.scripted.get(canonical(script))]);
    return { ref: cast.ref, specs: { ...cast.players, ...Object.fromEntries(scripted) } };
  }

  /** As a study, so that players are checked as a study's are. */
  async #load(layout: Layout, scripts: readonly Exclude<Sitter, string>[], { world, given }: AuditedWorld) {
    const players = {
      ...this.roster.playersIn(world),
      ...Object.fromEntries(scripts.map((one) => [nameOf(one), one])),
    };
    const seats = layout.seats.map(nameOf);
    const input = { world: given, worldVersion: world.version, players, seats, params: layout.params };
    const study = await identified(await loadStudy(input, { cwd: this.roster.cwd }), this.identify);
    this.#loaded.push(study);
    return at(study.conditions, 0);
  }
}

function nameOf(sitter: Sitter): string {
  return typeof sitter === "string" ? sitter : SCRIPTED + sitter.strategy;
}
