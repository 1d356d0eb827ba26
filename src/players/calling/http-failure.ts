import { parseJson, pick } from "../../kernel/json.ts";
import { Failure, type FailureKind } from "./failure.ts";
import { type ReplyHeaders, toldWaitMs } from "./limit-headers.ts";
import { withoutQuery } from "./url.ts";

export interface HttpReply {
  readonly status: number;
  readonly headers: ReplyHeaders;
  readonly text: string;
}

/** What one provider means by an error, where its status would mislead. */
export type Diagnose = (errorBody: string) => Diagnosis | undefined;

interface Diagnosis {
  readonly kind?: FailureKind;
  readonly waitMs?: number;
  readonly remedy?: string;
}

/** A gateway gave up or lost the reply, and the model behind it may have run. */
const LOST_ON_THE_WAY = new Set([200, 502, 504, 520, 524]);

/** An API explains these in JSON, so any other body came from something in front of it. */
const OF_GATEWAYS = new Set([403, 404, 405, 407, 413]);

export function isWebPage(text: string): boolean {
  return /^\s*<(!doctype|!--|\?xml|html|head|body|title|h1)/i.test(text);
}

/** The failure that a reply reports, in its status or inside a 200. */
export function failureIn(reply: HttpReply, diagnose?: Diagnose, sent?: unknown): Failure | undefined {
  const { status, headers, text } = reply;
  const ok = status >= 200 && status < 300;
  if (ok && !isWebPage(text) && !text.includes('"error"')) return undefined;

  const details = { status, waitMs: toldWaitMs(headers), maybeBilled: LOST_ON_THE_WAY.has(status), sent };
  const body = parseJson(text);
  if (isWebPage(text) || (!ok && body === undefined && (OF_GATEWAYS.has(status) || text.startsWith("<")))) {
    const kind = ok ? "transient" : (passingKind(status) ?? "gateway");
    return new Failure(kind, `HTTP ${status}: ${describePage(text)}`, details);
  }
  if (status >= 300 && status < 400) {
    const target = withoutQuery(headers.location ?? "another address");
    return new Failure("refused", `HTTP ${status}: a redirect to ${target}, which is not followed`, details);
  }

  const error = pick(body, "error") || pick(body, "choices", 0, "error") || pick(body, 0, "error");
  if (ok && !error) return undefined;
  const code = Number(pick(error, "code"));
  const meant = ok ? (code >= 400 && code < 600 ? code : 500) : status;
  const known = diagnose?.(ok ? JSON.stringify(error) : text);
  return new Failure(known?.kind ?? kindOf(meant), `HTTP ${status}: ${explanation(error, body, text)}`, {
    ...details,
    status: meant,
    code: Number.isInteger(code) ? code : undefined,
    waitMs: details.waitMs ?? known?.waitMs,
    remedy: known?.remedy,
  });
}

function kindOf(status: number): FailureKind {
  if (status === 401) return "key";
  return status === 402 ? "quota" : (passingKind(status) ?? "refused");
}

/** The statuses that speak of the moment, whoever sent them. */
function passingKind(status: number): FailureKind | undefined {
  if (status === 429) return "rate-limit";
  if (status === 408 || status === 504 || status === 524) return "timeout";
  return status === 409 || (status >= 500 && status !== 501) ? "transient" : undefined;
}

function describePage(text: string): string {
  if (!text.trimStart().startsWith("<")) return text.slice(0, 1000) || "no explanation";
  const title = /<title>([^<]{1,200})</i.exec(text)?.[1];
  return title ? `a web page titled "${title.trim()}"` : "a web page";
}

/** The error's message, with its code and what an upstream host said, if they add to it. */
function explanation(error: unknown, body: unknown, text: string): string {
  const isText = (part: unknown) => typeof part === "string";
  const said = [pick(error, "message"), error, pick(body, "message"), text].find(isText) || "no explanation";
  const more = [pick(error, "code"), pick(error, "metadata", "raw")].filter(isText);
  return [said, ...more.filter((part) => !said.includes(part)).map((part) => `(${part})`)].join(" ");
}
