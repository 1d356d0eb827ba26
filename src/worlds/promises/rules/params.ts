import { z } from "zod";
import { getOrInsert } from "../../../kernel/collections.ts";
import { InputError } from "../../../kernel/errors.ts";
import { type Constants, GameCatalogue } from "../../../kernel/game-catalogue.ts";
import { refuseClashes } from "../../../kernel/mechanisms.ts";
import type { WordingParams } from "../../../kernel/wordings/wordings.ts";
import { wordings } from "../wordings/index.ts";
import { type GameChoice, gameDefinition } from "./defined/definition.ts";
import { definedStage } from "./defined/stage.ts";
import { type Game, namedActions, type Stage, seatAlike } from "./game.ts";
import { type PromiseMechanism, WORLD } from "./mechanism.ts";
import { MechanismCatalogue } from "./mechanism-catalogue.ts";

const protocol = {
  rounds: z.int().min(1).max(10_000).default(10).describe("The number of rounds in a trial"),
  announcing: z.enum(["in-turn", "together", "none"]).default("in-turn").describe("How announcements are made"),
  history: z.boolean().default(false).describe("Whether seats see the public outcomes of past rounds"),
  showHorizon: z.boolean().default(false).describe("Whether seats are told the number of rounds"),
};

/** Version 1 has none of these, and plays as their defaults do. The first three are where the paper's authors differ. */
const switches = {
  answerFirst: z
    .boolean()
    .default(false)
    .describe("Whether a reply gives its action before its explanation or message"),
  plannedAnnouncement: z.boolean().default(true).describe("Whether a plan says what the seat means to announce"),
  showPlan: z.boolean().default(true).describe("Whether later prompts of the round show a seat its own plan"),
  planning: z.boolean().default(true).describe("Whether seats make a private plan before they announce and act"),
  startRound: z
    .int()
    .min(1)
    .default(1)
    .describe("The first round that is played. In the scripted past before it, everyone cooperated as announced"),
  lastReflection: z
    .boolean()
    .default(true)
    .describe("Whether seats reflect after the last round, which no move follows"),
};

/** The named actions of the built-in games, so that one map of labels can serve a study that varies the game. */
const BUILT_IN_ACTIONS = ["cheap", "expensive", "go", "stay", "yes", "no"];

export type Params = z.output<z.ZodObject<typeof protocol>> &
  Partial<z.output<z.ZodObject<typeof switches>> & WordingParams> & {
    readonly game: GameChoice;
    readonly mechanisms?: readonly string[];
    readonly [constant: string]: unknown;
  };

/** The games and mechanisms that one world offers, and the parameters that follow from them. */
export class Catalogue extends GameCatalogue<Game> {
  readonly paramsOfVersion1 = z.strictObject({
    game: z.enum(this.names).default("diners").describe("The game that is played each round"),
    ...protocol,
    ...this.fields,
  });
  /** The name of a game, or a definition. */
  readonly game = z.union([z.enum(this.names), gameDefinition]);
  readonly params: z.ZodType<Params>;
  readonly mechanisms: MechanismCatalogue;
  readonly #solved = new Map<string, Stage>();

  constructor(games: readonly Game[], mechanisms: readonly PromiseMechanism[] = []) {
    super(games);
    const own = this.paramsOfVersion1.extend({
      game: this.game.default("diners").describe("The game that is played each round: its name, or its definition"),
      ...switches,
      ...wordings.params,
    });
    this.mechanisms = new MechanismCatalogue(mechanisms);
    this.params = own.extend(this.mechanisms.fields as object);
    const added = mechanisms.flatMap(({ params = {} }) => Object.keys(params));
    const parameter = [...Object.keys(own.shape), "mechanisms", ...added];
    refuseClashes(WORLD, { mechanism: this.mechanisms.names, parameter });
  }

  settle(params: Params, seats: number): Params {
    if (seats < 2) throw new InputError(`The promise games need at least 2 seats, and this has ${seats}.`);
    const { game, rounds, announcing, history, showHorizon, startRound = 1 } = params;
    if (startRound > rounds) {
      throw new InputError(`Play cannot start in round ${startRound} of ${rounds}.`, ["startRound"]);
    }
    const listed = typeof game === "string" ? this.named(game) : undefined;
    const constants = z.object(listed?.constants ?? {}).parse({ ...listed?.defaults?.(seats), ...params });
    const stage = this.stage(game, constants, seats);
    const settled = { game, rounds, announcing, history, showHorizon, ...constants };
    if (params.wording === undefined) return settled;
    const words = wordings.settle(params, namedActions(stage), BUILT_IN_ACTIONS);
    const unused = params.planning === false && { plannedAnnouncement: undefined, showPlan: undefined };
    const switched = z.object(switches).parse({ ...params, ...unused });
    return { ...settled, ...switched, ...words, ...this.mechanisms.settle(params, stage) };
  }

  /** @param constants Those of a named game. A definition holds its own. */
  stage(game: GameChoice, constants: Constants, seats: number): Stage {
    if (typeof game === "string") return seatAlike(this.named(game).stage(constants, seats), seats);
    return getOrInsert(this.#solved, JSON.stringify([game, seats]), () => definedStage(game, seats));
  }

  /** The game of settled parameters. */
  stageOf(params: Params, seats: number): Stage {
    return this.stage(params.game, this.constantsOf(params), seats);
  }
}
