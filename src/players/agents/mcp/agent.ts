import { Client, ProtocolError, type Tool } from "@modelcontextprotocol/client";
import { messageOf } from "../../../kernel/errors.ts";
import { pick } from "../../../kernel/json.ts";
import type { Question } from "../../../kernel/question.ts";
import { thisRelease } from "../../../kernel/release.ts";
import { onAbort } from "../../calling/clock.ts";
import { Failure, MAX_REPLY_BYTES, tooLarge } from "../../calling/failure.ts";
import type { Secrets } from "../../calling/secrets.ts";
import type { McpSpec } from "../../spec.ts";
import type { Agent } from "../agent.ts";
import { isMisunderstood } from "../protocols.ts";
import type { Line } from "./line.ts";
import { argumentsFor, chooseTool, END_TOOL, replyOf } from "./tool.ts";

const UNSUPPORTED_VERSION = -32022;
/** Each call has a timeout of its own, so the SDK's is put out of reach. */
const NEVER_MS = 2 ** 31 - 1;

interface Connection {
  readonly line: Line;
  readonly client: Client;
  readonly tool: Tool;
  readonly hearsEnds: boolean;
  /** The calls in flight, or once the line is over, those that were. */
  inFlight: number;
}

/** One tool of an MCP server. It connects at the first question, and again at the first after the server is lost. */
export class McpAgent implements Agent {
  readonly #connections: Connection[] = [];
  readonly #lines = new Set<Line>();
  #connecting: Promise<Connection> | undefined;
  #hasAnswered = false;
  #isClosed = false;

  constructor(
    private readonly spec: McpSpec,
    private readonly openLine: () => Line | Promise<Line>,
    private readonly secrets: Secrets,
    private readonly brokenConnections = () => 0,
  ) {}

  async ask(question: Question, signal: AbortSignal): Promise<string> {
    const connection = this.#current ?? (await this.#reconnect());
    const { line, client, tool } = connection;
    signal.throwIfAborted();
    const unwatch = onAbort(signal, () => line.abandoned?.(signal.reason));
    connection.inFlight++;
    try {
      const call = { name: tool.name, arguments: argumentsFor(tool, question) };
      const reply = replyOf(await client.callTool(call, { signal, timeout: NEVER_MS }));
      this.#hasAnswered = true;
      if (Buffer.byteLength(reply) > MAX_REPLY_BYTES) throw tooLarge();
      return this.secrets.fromReply(reply);
    } catch (error) {
      throw line.callFailed(asFailure(error), this.#hasAnswered ? connection.inFlight : 1);
    } finally {
      if (!line.isOver) connection.inFlight--;
      unwatch();
    }
  }

  async end(session: string, signal: AbortSignal): Promise<void> {
    const current = this.#current;
    if (!this.spec.stateful || !current?.hearsEnds) return;
    replyOf(await current.client.callTool({ name: END_TOOL, arguments: { session } }, { signal }));
  }

  restarts(): number {
    return this.#connections.length - (this.#current ? 1 : 0) + this.brokenConnections();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#lines].map((line) => line.close()));
  }

  get #current(): Connection | undefined {
    const latest = this.#connections.at(-1);
    return latest?.line.isOver ? undefined : latest;
  }

  #reconnect(): Promise<Connection> {
    this.#connecting ??= this.#connect("legacy").finally(() => {
      this.#connecting = undefined;
    });
    return this.#connecting;
  }

  /** It offers the protocol of 2025 first: most servers speak it, and some exit when they are asked about a later one. */
  async #connect(mode: "legacy" | "auto"): Promise<Connection> {
    const line = await this.openLine();
    this.#lines.add(line);
    if (this.#isClosed) await line.close();
    const identity = { name: "cheaptalk", version: thisRelease.version };
    const client = new Client(identity, { versionNegotiation: { mode }, logger: {} });
    const options = { timeout: line.greetingMs };
    let tools: Tool[];
    try {
      await client.connect(line.transport, options);
      ({ tools } = await client.listTools(undefined, options));
    } catch (error) {
      const failure = asFailure(error);
      void line.close();
      if (mode === "legacy" && failure.details.code === UNSUPPORTED_VERSION) return this.#connect("auto");
      throw await line.greetingFailed(failure, this.#hasAnswered);
    }
    const hearsEnds = tools.some(({ name }) => name === END_TOOL);
    const connection = { line, client, tool: chooseTool(tools, this.spec), hearsEnds, inFlight: 0 };
    this.#connections.push(connection);
    return connection;
  }
}

function asFailure(error: unknown): Failure {
  const own = [error, pick(error, "cause")].find((each) => each instanceof Failure);
  if (own) return own;
  if (error instanceof ProtocolError) {
    const { code, message } = error;
    return new Failure(isMisunderstood(code) ? "invalid" : "transient", message, { code, maybeBilled: true });
  }
  // Something was received, and the SDK could not read it.
  const isUnread = /Zod|Syntax/.test(String(pick(error, "name"))) || /content type/i.test(messageOf(error));
  return new Failure("transient", isUnread ? "its reply is not JSON-RPC" : messageOf(error), {
    maybeBilled: true,
    status: isUnread ? 200 : undefined,
  });
}
