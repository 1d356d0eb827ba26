import { setTimeout as sleep } from "node:timers/promises";
import type { AgentCard, Message, Task } from "@a2a-js/sdk";
import { type Client, ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from "@a2a-js/sdk/client";
import { messageOf } from "../../../kernel/errors.ts";
import type { Question } from "../../../kernel/question.ts";
import { Failure } from "../../calling/failure.ts";
import type { Agent } from "../agent.ts";
import type { Service } from "../service.ts";
import { CardReader } from "./card.ts";
import { awaitsInput, isUnderWay, replyOf, requestFor } from "./messages.ts";

const POLL_MS = { first: 20, longest: 1000 };
const MOST_LOST_POLLS = 8;
const CANCEL_MS = 3000;

/** An agent that is served over A2A. Each session is one context. */
export class A2aAgent implements Agent {
  readonly #cards: CardReader;
  /** By session: the context, which a server may name itself, and any task that waits for the next question. */
  readonly #threads = new Map<string, { readonly contextId: string; readonly open?: Task }>();
  readonly #cancellations = new Set<Promise<unknown>>();
  #client: Promise<Client> | undefined;

  /** @param version What its card said when the study was loaded. */
  constructor(
    private readonly service: Service,
    private version: string | undefined,
  ) {
    this.#cards = new CardReader(service);
  }

  async ask(question: Question & { readonly session: string }, signal: AbortSignal): Promise<string> {
    const { session } = question;
    const card = await this.#sameCard();
    const { contextId = session, open } = this.#threads.get(session) ?? {};
    this.#threads.set(session, { contextId });
    try {
      this.#client ??= clientFor(card, this.service);
      const client = await this.#client;
      const first = await client.sendMessage(requestFor(question, { contextId, taskId: open?.id }, card), { signal });
      const result: Message | Task = "parts" in first ? first : await this.#awaitTask(client, first, signal);
      const waiting = !("parts" in result) && awaitsInput(result) ? result : undefined;
      this.#threads.set(session, { contextId: result.contextId || contextId, open: waiting });
      return replyOf(result, open);
    } catch (error) {
      throw error instanceof Failure ? withElsewhere(error, card, this.service) : notUnderstood(error);
    }
  }

  async end(session: string): Promise<void> {
    const open = this.#threads.get(session)?.open;
    this.#threads.delete(session);
    if (open) await this.#cancel(open);
  }

  restarts(): number {
    return this.service.restarts();
  }

  async close(): Promise<void> {
    await Promise.all(this.#cancellations);
  }

  /** The card is read before every question, so that the answers of two versions never mix. */
  async #sameCard(): Promise<AgentCard> {
    const card = await this.#cards.read();
    const version = versionOf(card);
    this.version ??= version;
    if (version === this.version) return card;
    throw new Failure("invalid", `its card has version "${version}", and these trials are of "${this.version}"`, {
      remedy: "Serve that version again to go on, or run the study again to play the new one as new conditions.",
    });
  }

  /** A poll that is lost is made again, since the task is being paid for. */
  async #awaitTask(client: Client, started: Task, signal: AbortSignal): Promise<Task> {
    let task = started;
    for (let waitMs = POLL_MS.first, lost = 0; isUnderWay(task); waitMs = Math.min(2 * waitMs, POLL_MS.longest)) {
      try {
        await sleep(waitMs, undefined, { signal });
        task = await client.getTask({ tenant: "", id: task.id }, { signal });
        lost = 0;
      } catch (error) {
        if (!signal.aborted && ++lost < MOST_LOST_POLLS) continue;
        void this.#cancel(task);
        throw new Failure("transient", `its task was lost: ${messageOf(error)}`, { maybeBilled: true });
      }
    }
    return task;
  }

  /** A courtesy, which an agent need not support. */
  async #cancel({ id }: Task): Promise<void> {
    const signal = AbortSignal.timeout(CANCEL_MS);
    const request = Promise.resolve(this.#client)
      .then((client) => client?.cancelTask({ tenant: "", id, metadata: undefined }, { signal }))
      .catch(() => {});
    this.#cancellations.add(request);
    await request;
    this.#cancellations.delete(request);
  }
}

export async function readVersion(service: Service): Promise<string> {
  return versionOf(await new CardReader(service).read());
}

function versionOf(card: AgentCard): string {
  return String(card.version ?? "");
}

/** A card chooses the path, but not the host: questions and headers go only where the user said. */
async function clientFor(card: AgentCard, { url: { origin }, fetch }: Service): Promise<Client> {
  const options = { fetchImpl: fetch, legacyCompat: { enabled: true } };
  const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
  const supportedInterfaces = card.supportedInterfaces
    .filter(({ url, protocolBinding }) => /json/i.test(protocolBinding) && URL.canParse(url, origin))
    .map((named) => {
      const { pathname, search } = new URL(named.url, origin);
      return { ...named, url: origin + pathname + search };
    });
  if (supportedInterfaces.length > 0) {
    return new ClientFactory({ transports }).createFromAgentCard({ ...card, supportedInterfaces });
  }
  const remedy = "Serve it over JSON-RPC or HTTP+JSON too.";
  throw new Failure("invalid", "its card offers no protocol binding that cheaptalk speaks", { remedy });
}

function withElsewhere(failure: Failure, card: AgentCard, { url }: Service): Failure {
  const named = card.supportedInterfaces[0]?.url ?? "";
  if (![404, 405].includes(failure.details.status ?? 0) || !URL.canParse(named)) return failure;
  const { origin, pathname } = new URL(named);
  const remedy =
    origin === url.origin
      ? `Its card names the path ${pathname}. Serve the agent there, or mend the card.`
      : `Its card names ${origin}, and cheaptalk calls only the host that you gave. Give that address.`;
  return failure.with({ remedy });
}

function notUnderstood(error: unknown): Failure {
  return new Failure("transient", `its reply is not A2A: ${messageOf(error)}`, { maybeBilled: true });
}
