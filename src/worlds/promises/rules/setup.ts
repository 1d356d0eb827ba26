import { getOrInsert, unique } from "../../../kernel/collections.ts";
import { at } from "../../../kernel/numbers.ts";
import type { Table } from "../../../kernel/world.ts";
import { type PromisesVoice, wordings } from "../wordings/index.ts";
import { gameName } from "./defined/definition.ts";
import { namedActions, type Stage } from "./game.ts";
import { Institutions } from "./institutions.ts";
import type { Catalogue, Params } from "./params.ts";
import { type Questions, questionsFor } from "./questions.ts";
import type { Rules } from "./views.ts";

/** What one seat is told and asked. Seats of one role share it. */
export interface SeatSetup {
  readonly rules: Rules;
  readonly questions: Questions;
}

/** What stays the same in every round, and in every trial of a condition that draws no words. */
export interface Setup {
  readonly stage: Stage;
  readonly voice: PromisesVoice;
  readonly institutions: Institutions;
  readonly bySeat: readonly SeatSetup[];
}

/** Builds each condition's setup once, since compiling its schemas costs more than playing a trial with strategies. */
export class Setups {
  readonly #byParams = new WeakMap<Params, Setup>();
  readonly #byRules = new WeakMap<Rules, Pick<Setup, "stage" | "institutions">>();

  constructor(readonly catalogue: Catalogue) {}

  /** The words that a trial draws, which it keeps to its end. */
  voice(params: Params, table: Pick<Table<unknown>, "seats" | "random">): PromisesVoice {
    return wordings.voice(params, namedActions(this.catalogue.stageOf(params, table.seats.length)), table);
  }

  of(params: Params, seats: number, voice: PromisesVoice): Setup {
    const known = this.#byParams.get(params);
    if (known?.bySeat.length === seats && known.voice === voice) return known;
    const { game, announcing, showHorizon, rounds, framing, showPlan, planning, history: showsHistory } = params;
    const constants = this.catalogue.constantsOf(params);
    const stage = this.catalogue.stage(game, constants, seats);
    const { roles, description } = stage;
    const told = {
      ...(showHorizon && { rounds }),
      ...(framing && { framing, showPlan }),
      ...(planning === false && { planning }),
      ...this.catalogue.mechanisms.told(params),
    };
    const institutions = new Institutions(this.catalogue.mechanisms.all, told.mechanisms, stage);
    const defined = typeof game !== "string" && { definition: game };
    const distinct = unique(roles);
    const byRole = distinct.map(({ actions, name }) => {
      const own = name !== undefined && { role: name };
      const common = { game: gameName(game), seats, actions, constants, description, announcing };
      const rules = { ...common, ...told, ...defined, ...own };
      return { rules, questions: questionsFor(params, { rules, stage, voice, institutions, showsHistory }) };
    });
    const setup = { stage, voice, institutions, bySeat: roles.map((role) => at(byRole, distinct.indexOf(role))) };
    this.#byParams.set(params, setup);
    return setup;
  }

  /** The game and its mechanisms, as a strategy works them out from the rules in its view. */
  workOut(rules: Rules): Pick<Setup, "stage" | "institutions"> {
    return getOrInsert(this.#byRules, rules, () => {
      const stage = this.catalogue.stage(rules.definition ?? rules.game, rules.constants, rules.seats);
      return { stage, institutions: new Institutions(this.catalogue.mechanisms.all, rules.mechanisms, stage) };
    });
  }
}
