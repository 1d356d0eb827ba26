import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { Failure } from "../../calling/failure.ts";
import type { Environment } from "../../calling/secrets.ts";
import type { McpSpec, Program } from "../../spec.ts";
import { AgentProcess } from "../process.ts";
import { launchWords } from "../program.ts";
import type { Line } from "./line.ts";

const GREETING_SECONDS = 20;
const NOT_MCP =
  'It must serve MCP on stdin and stdout. A program that takes a line of JSON for each question goes under "command". ' +
  "If it is only slow to start, raise its timeoutSeconds.";

export async function stdioLine(program: Program, spec: McpSpec, env: Environment): Promise<Line> {
  const process = new AgentProcess(await launchWords(program, env), program.folder, env);
  return new StdioLine(process, 1000 * (spec.timeoutSeconds ?? GREETING_SECONDS));
}

/** The SDK's own transport starts the process itself, and would leave it running if cheaptalk were killed. */
class StdioLine implements Line, Transport {
  readonly transport = this;
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Why it is over, and whether that is no fault of the calls in flight. */
  #end: { readonly how: string; readonly isBlameless?: boolean } | undefined;
  #hasSpoken = false;

  constructor(
    private readonly process: AgentProcess,
    readonly greetingMs: number,
  ) {}

  get isOver(): boolean {
    return this.#end !== undefined;
  }

  async start(): Promise<void> {
    const buffer = new ReadBuffer();
    this.process.child.stdout.on("data", (chunk: Buffer) => {
      for (const message of this.#messagesIn(buffer, chunk)) this.onmessage?.(message);
    });
    void this.process.ended.then((how) => {
      this.#end ??= { how };
      this.onclose?.();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.process.child.stdin.write(serializeMessage(message));
  }

  async greetingFailed({ message, details }: Failure, isProven: boolean): Promise<Failure> {
    const failure = { code: details.code, stderr: this.process.stderr, remedy: isProven ? undefined : NOT_MCP };
    return new Failure(isProven ? "transient" : "invalid", `no MCP greeting: ${this.#end?.how ?? message}`, failure);
  }

  callFailed(failure: Failure, inFlight: number): Failure {
    const { stderr } = this.process;
    if (!this.#end) return failure.with({ stderr });
    const blame = this.#end.isBlameless ? 0 : 1 / inFlight;
    return new Failure("transient", this.#end.how, { maybeBilled: true, stderr, blame });
  }

  /** The call may have hung the program, so that ends it. */
  abandoned(reason: unknown): void {
    if (reason instanceof Failure) Object.assign(reason.details, { stderr: this.process.stderr });
    this.#end ??= { how: "it was restarted, as it hung on another question", isBlameless: true };
    this.process.kill();
  }

  close(): Promise<void> {
    return this.process.stop();
  }

  /** Other output is taken for logging, unless it begins as a command's answer does. */
  *#messagesIn(buffer: ReadBuffer, chunk: Buffer): Generator<JSONRPCMessage> {
    try {
      buffer.append(chunk);
    } catch {
      return this.#giveUp("it wrote a line that does not end");
    }
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.#hasSpoken = true;
        yield message;
      } catch {
        if (!this.#hasSpoken && /"id":.*"(answer|error)":/.test(String(chunk)))
          this.#giveUp("its reply is not JSON-RPC");
      }
    }
  }

  #giveUp(how: string): void {
    this.#end ??= { how };
    this.process.kill();
  }
}
