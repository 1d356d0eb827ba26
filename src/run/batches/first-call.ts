import { getOrInsert } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import type { Exchange, Player } from "../../kernel/player.ts";

/** A wrong setting shows only when a batch has ended, so a player's calls go singly until one gets a usable answer. */
export class FirstCall {
  static readonly #ofPlayer = new WeakMap<Player, FirstCall>();
  isAnswered = false;
  #inFlight: Promise<Exchange> | undefined;
  #fault: InputError | undefined;

  private constructor(private readonly name: string) {}

  static of(player: Player): FirstCall {
    return getOrInsert(FirstCall.#ofPlayer, player, () => new FirstCall(player.name));
  }

  /** Makes the call if it is this one's turn to be tried. Gives nothing once batches may be sent. */
  async attempt(call: () => Promise<Exchange>): Promise<Exchange | undefined> {
    while (this.#inFlight) await this.#inFlight;
    if (this.#fault) throw this.#fault;
    if (this.isAnswered) return undefined;
    this.#inFlight = call()
      .then((exchange) => this.#heard(exchange))
      .finally(() => (this.#inFlight = undefined));
    return this.#inFlight;
  }

  #heard(exchange: Exchange): Exchange {
    this.isAnswered ||= "answer" in exchange.reading;
    const eased = exchange.warnings[exchange.warningCodes?.indexOf("fallback") ?? -1];
    if (eased) {
      this.#fault = new InputError(`Player "${this.name}" cannot go by batch, where no request can be eased. ${eased}`);
    }
    return exchange;
  }
}
