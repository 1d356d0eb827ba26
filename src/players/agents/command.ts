import type { Environment, Secrets } from "../calling/secrets.ts";
import type { CommandSpec } from "../spec.ts";
import type { Agent } from "./agent.ts";
import { JsonLines, UNDER_MCP } from "./json-lines.ts";
import { AgentProcess } from "./process.ts";
import { importsMcpServer, launchWords } from "./program.ts";

/** How long a program may stay silent at first, before the user hears of it. */
const SILENCE_MS = 10_000;

/** Keeps one process of a program going. It is started by the first question, and again by the first after it dies. */
export class CommandAgent implements Agent {
  readonly #processes: JsonLines[] = [];
  #starting: Promise<JsonLines> | undefined;
  #silence: NodeJS.Timeout | undefined;

  constructor(
    private readonly spec: CommandSpec,
    private readonly env: Environment,
    private readonly secrets: Secrets,
    private readonly onSilence: () => void,
  ) {}

  async ask(question: object, signal: AbortSignal): Promise<string> {
    const lines = await this.#running();
    signal.throwIfAborted();
    return this.secrets.fromReply(await lines.ask(question, signal));
  }

  /** A program that has not asked for sessions expects nothing but questions. */
  async end(session: string): Promise<void> {
    if (this.spec.stateful) this.#current?.tell({ end: true, session });
  }

  restarts(): number {
    return this.#processes.length - (this.#current ? 1 : 0);
  }

  async close(): Promise<void> {
    await this.#starting?.catch(() => {});
    clearTimeout(this.#silence);
    await Promise.all(this.#processes.map(({ process }) => process.stop()));
  }

  get #current(): JsonLines | undefined {
    const latest = this.#processes.at(-1);
    return latest?.isOver ? undefined : latest;
  }

  get #hasAnswered(): boolean {
    return this.#processes.some(({ hasAnswered }) => hasAnswered);
  }

  #running(): JsonLines | Promise<JsonLines> {
    if (this.#current) return this.#current;
    this.#starting ??= this.#start();
    return this.#starting;
  }

  async #start(): Promise<JsonLines> {
    const { command } = this.spec;
    const words = await launchWords(command, this.env);
    const lines = new JsonLines(new AgentProcess(words, command.folder, this.env), this.#hasAnswered);
    this.#processes.push(lines);
    // Such a server ignores our lines, and silence alone cannot be told from thought.
    if (importsMcpServer(command)) lines.doubt(`it is silent, its script imports an MCP server's SDK, ${UNDER_MCP}`);
    this.#starting = undefined;
    this.#silence ??= setTimeout(() => this.#hasAnswered || this.onSilence(), SILENCE_MS).unref();
    return lines;
  }
}
