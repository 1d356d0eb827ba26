import { z } from "zod";
import { unique } from "../../../kernel/collections.ts";
import { InputError } from "../../../kernel/errors.ts";
import { type Constants, GameCatalogue } from "../../../kernel/game-catalogue.ts";
import { refuseClashes } from "../../../kernel/mechanisms.ts";
import { wordings } from "../wordings/index.ts";
import type { Pair } from "./events.ts";
import { actionsOf, type Game, type GossipGame } from "./game.ts";
import { checkMeetings } from "./limits.ts";
import type { Pairing } from "./pairing.ts";
import { firstProtocol, type Params, protocol, talkParams } from "./params.ts";
import { furtherRules, type Rules, rulesOf } from "./views.ts";

/** A view's rules hold a game's constants beside all of these. */
const TAKEN = ["game", "talk", "rematches", "casting", "drawn", ...Object.keys({ ...protocol, ...wordings.params })];

/** The games that one version of the world offers, and the parameters that follow from them. */
export class Catalogue extends GameCatalogue<GossipGame> {
  readonly params: z.ZodType<Params>;

  constructor(
    games: readonly GossipGame[],
    readonly version: 1 | 2,
  ) {
    super(games);
    const game = z.enum(this.names).default("donation").describe("The game that each pair plays");
    this.params =
      version === 1
        ? z.strictObject({ game, ...firstProtocol, ...this.fields })
        : z.strictObject({ game, ...protocol, ...this.fields, ...wordings.params });
    refuseClashes("The gossip world", { parameter: [...Object.keys(this.fields), ...TAKEN] });
  }

  /** The kinds of question that ask for a move. */
  get moveKinds(): string[] {
    return unique(this.#atDefaults.flatMap(({ roles }) => roles.flatMap(({ step }) => step?.kind ?? [])));
  }

  get #atDefaults(): Game[] {
    return this.games.map(({ constants, stage }) => stage(z.object(constants).parse({})));
  }

  /** The game that settled parameters, or the rules in a view, describe. */
  gameOf(terms: Constants & { readonly game: string }): Game {
    return this.named(terms.game).stage(terms);
  }

  /** The rules in a seat's view. */
  rulesOf(params: Params): Rules {
    const rules = rulesOf(params, this.constantsOf(params));
    return this.version === 1 ? rules : { ...rules, ...furtherRules(params, this.gameOf(params)) };
  }

  /** Version 1 shuffles only the seats' places in a fixed order. */
  pairingOf({ pairing }: Params): Pairing {
    return this.version === 1 && pairing === "shuffled" ? "relabelled" : pairing;
  }

  settle(given: Params, seats: number): Params {
    const constants = z.object(this.named(given.game).constants).parse(given);
    const game = this.gameOf({ game: given.game, ...constants });
    checkSeats(given, game, seats);
    checkMeetings(given, game, seats);
    // Version 1 lets it pass, with no effect, in a user's game of amounts that are chosen at once.
    if (given.misperception > 0 && (game.inTurn || (this.version > 1 && actionsOf(game).length === 0))) {
      throw new InputError(
        `"misperception" needs a move that has an opposite, and the moves of ${given.game} are amounts.`,
        ["misperception"],
      );
    }
    const { tones, maxWords, selfReport, metaGossip, ...common } = z.object(protocol).parse(given);
    const talk = given.monitoring === "gossip" && talkParams({ tones, maxWords, selfReport, metaGossip });
    const words = wordings.settle(given, actionsOf(game), this.#atDefaults.flatMap(actionsOf));
    return { game: given.game, ...common, ...talk, ...constants, ...words };
  }
}

function checkSeats({ game: name, pairing }: Params, { twoSided }: Game, seats: number): void {
  if (seats < 2) throw new InputError(`The gossip games need at least 2 seats, and this has ${seats}.`);
  if (twoSided && seats % 2 === 1) {
    throw new InputError(
      `${name} needs an even number of seats, because half sell and half buy, and this has ${seats}.`,
      ["game"],
    );
  }
  if (typeof pairing === "string") return;
  const fault = ([first, second]: Pair) => {
    if (Math.max(first, second) >= seats) return `names a seat that does not exist: they go from 0 to ${seats - 1}`;
    if (first === second) return "has a seat meet itself";
    if (twoSided && !(first < seats / 2 && second >= seats / 2)) {
      return `must be a seller (a seat below ${seats / 2}) and then a buyer`;
    }
    return undefined;
  };
  for (const [index, pair] of pairing.entries()) {
    const reason = fault(pair);
    if (reason) throw new InputError(`The pair [${pair.join(", ")}] ${reason}.`, ["pairing", index]);
  }
}
