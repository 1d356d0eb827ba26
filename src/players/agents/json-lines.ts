import { isObject, parseJson } from "../../kernel/json.ts";
import { onAbort } from "../calling/clock.ts";
import { Failure, MAX_REPLY_BYTES, tooLarge } from "../calling/failure.ts";
import type { AgentProcess } from "./process.ts";

export const PROTOCOL =
  'For each line that it reads, it must write {"id": …, "answer": …} on one line of stdout, and flush.';

export const UNDER_MCP = 'and an MCP server goes under "mcp"';

/** Other output is taken for logging, unless no answer has followed it this soon. */
const STRAY_GRACE_MS = 5000;
/** A longer line is not even read for its id. */
const LONGEST_LINE = 16 * MAX_REPLY_BYTES;
/** The oldest of several open questions is the likeliest cause of a crash, but no sure one. */
const SUSPECT_BLAME = 0.4;

interface Waiting {
  resolve(reply: string): void;
  reject(failure: Failure): void;
}

/** Questions and answers with one process, one line of JSON each, matched by their ids. */
export class JsonLines {
  hasAnswered = false;
  isOver = false;
  readonly #waiting = new Map<string, Waiting>();
  #lastId = 0;
  #unread = "";
  /** Why it seems to speak another protocol, while it has yet to answer. */
  #stray: string | undefined;
  #strayTimer: NodeJS.Timeout | undefined;

  /** @param isProven Whether an earlier process of this program answered, and so showed that it speaks the protocol. */
  constructor(
    readonly process: AgentProcess,
    private readonly isProven: boolean,
  ) {
    process.child.stdout.setEncoding("utf8").on("data", (text: string) => this.#receive(text));
    void process.ended.then((how) => {
      this.#read(this.#unread);
      this.#crashed(how);
    });
  }

  /** A question that is given up on may have hung the program, so that ends it. */
  ask(question: object, signal: AbortSignal): Promise<string> {
    const id = ++this.#lastId;
    const unwatch = onAbort(signal, () => {
      if (signal.reason instanceof Failure) Object.assign(signal.reason.details, { stderr: this.process.stderr });
      this.#failAll(() => this.#failure("it hung on another question", this.hasAnswered ? 0 : 1));
    });
    this.tell({ id, ...question });
    return new Promise<string>((resolve, reject) => this.#waiting.set(String(id), { resolve, reject })).finally(
      unwatch,
    );
  }

  /** Stops it with this complaint, unless it soon answers. */
  doubt(complaint: string): void {
    if (this.hasAnswered || this.isProven) return;
    this.#stray = complaint;
    this.#strayTimer ??= setTimeout(() => this.#refuse(this.#stray ?? ""), STRAY_GRACE_MS);
  }

  tell(message: object): void {
    this.process.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  #receive(text: string): void {
    if (this.isOver) return;
    const lines = text.split("\n");
    lines[0] = this.#unread + lines[0];
    this.#unread = lines.pop() ?? "";
    for (const line of lines) this.#read(line);
    if (this.#unread.length > LONGEST_LINE) this.#refuse("it wrote a line that does not end");
  }

  #read(untrimmed: string): void {
    const line = untrimmed.trim();
    if (line === "" || this.isOver) return;
    const message = line.startsWith("{") ? parseJson(line) : undefined;
    if (!isObject(message) || !this.#waiting.has(String(message.id))) this.doubt(noAnswer(line));
    else if ("jsonrpc" in message) this.#refuse(`it speaks JSON-RPC, ${UNDER_MCP}`);
    else if ("answer" in message || message.error) this.#deliver(message, Buffer.byteLength(line));
    else this.#refuse(noAnswer(line));
  }

  #deliver({ id, answer, usage, error }: Record<string, unknown>, bytes: number): void {
    const waiting = this.#waiting.get(String(id));
    this.#waiting.delete(String(id));
    this.hasAnswered = true;
    clearTimeout(this.#strayTimer);
    if (error) waiting?.reject(this.#failure(typeof error === "string" ? error : JSON.stringify(error), 1));
    else if (bytes > MAX_REPLY_BYTES) waiting?.reject(tooLarge());
    else waiting?.resolve(JSON.stringify(usage === undefined ? answer : { answer, usage }));
  }

  #crashed(how: string): void {
    const message = this.#stray && !this.hasAnswered ? `${how}, and ${this.#stray}` : how;
    // A process that answered nothing has failed every question alike.
    const isClear = !this.hasAnswered || this.#waiting.size === 1;
    this.#failAll((index) => this.#failure(message, isClear ? 1 : index === 0 ? SUSPECT_BLAME : 0));
  }

  #refuse(complaint: string): void {
    const remedy = `${PROTOCOL} Its logs belong on stderr.`;
    this.#failAll(() => new Failure("invalid", complaint, { maybeBilled: true, stderr: this.process.stderr, remedy }));
  }

  #failure(message: string, blame: number): Failure {
    return new Failure("transient", message, { maybeBilled: true, blame, stderr: this.process.stderr });
  }

  #failAll(failureOf: (index: number) => Failure): void {
    this.isOver = true;
    clearTimeout(this.#strayTimer);
    this.process.kill();
    for (const [index, { reject }] of [...this.#waiting.values()].entries()) reject(failureOf(index));
    this.#waiting.clear();
  }
}

function noAnswer(line: string): string {
  return `it wrote a line that answers no question: ${line.slice(0, 200)}`;
}
