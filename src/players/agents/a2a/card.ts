import { A2A_PROTOCOL_VERSION, A2A_VERSION_HEADER, type AgentCard } from "@a2a-js/sdk";
import { DefaultAgentCardResolver } from "@a2a-js/sdk/client";
import { messageOf } from "../../../kernel/errors.ts";
import { parseJson } from "../../../kernel/json.ts";
import { Failure } from "../../calling/failure.ts";
import { trimmedPath, withoutQuery } from "../../calling/url.ts";
import type { Service } from "../service.ts";
import { cardAddresses, isCard } from "./card-address.ts";

const READ_MS = 30_000;
const HEADERS = { accept: "application/json", [A2A_VERSION_HEADER.toLowerCase()]: A2A_PROTOCOL_VERSION };
const NO_CARD =
  'Give the address of the agent or of its card. A service that takes each question in a plain POST goes under "url".';

/** Finds an agent's card, and reads it anew whenever it is asked to. */
export class CardReader {
  #addresses: readonly string[];
  #reading: Promise<AgentCard> | undefined;

  constructor(private readonly service: Service) {
    this.#addresses = cardAddresses(service.url);
  }

  /** Callers that come while a read is under way share it. */
  read(): Promise<AgentCard> {
    this.#reading ??= this.#find().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  async #find(): Promise<AgentCard> {
    const failures: Failure[] = [];
    for (const address of this.#addresses) {
      try {
        const card = await this.#readAt(address);
        this.#addresses = [address];
        return card;
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        failures.push(lookingAt(address, error));
        if (failures.at(-1)?.kind !== "refused") break;
      }
    }
    const telling = failures.find(({ kind }) => kind !== "refused") ?? failures[0];
    throw await this.service.refusedOutright(telling as Failure, NO_CARD);
  }

  async #readAt(address: string): Promise<AgentCard> {
    const { url, send } = this.service;
    const { text } = await send({
      url: address,
      method: "GET",
      headers: HEADERS,
      signal: AbortSignal.timeout(READ_MS),
    });
    const card = asCard(parseJson(text));
    const isAt = (named: string) => URL.canParse(named) && trimmedPath(new URL(named)) === trimmedPath(url);
    // A server of many agents may have another's card at its root.
    const isOwn =
      new URL(address).pathname.startsWith(trimmedPath(url)) || card.supportedInterfaces.some(({ url }) => isAt(url));
    if (isOwn) return card;
    throw new Failure("refused", "it is the card of an agent at another path");
  }
}

function asCard(value: unknown): AgentCard {
  if (!isCard(value)) throw new Failure("refused", "the reply is no card");
  try {
    return new DefaultAgentCardResolver({ legacyCompat: { enabled: true } }).normalizeAgentCard(value);
  } catch (error) {
    throw new Failure("refused", messageOf(error));
  }
}

/** A service of another protocol may answer a request for a card with a web page, or break on it. */
function lookingAt(address: string, { kind, message, details }: Failure): Failure {
  const isAbsent = kind === "gateway" || details.status === 200 || details.status === 500;
  return new Failure(isAbsent ? "refused" : kind, `no A2A card at ${withoutQuery(address)}: ${message}`, details);
}
