/** The shapes of OpenAI's batches, which Azure and OpenRouter use too. Anthropic's list of batches is alike. */

import { pick } from "../../../kernel/json.ts";
import { type ItemResult, type Listed, listIn, textIn } from "../service.ts";

export const ENDED = ["completed", "failed", "expired", "cancelled"];

export function statusOf(batch: unknown): string {
  return textIn(pick(batch, "status"), "the batch's status").toLowerCase();
}

export function callsDone(batch: unknown): number {
  return Number(pick(batch, "request_counts", "completed")) + Number(pick(batch, "request_counts", "failed")) || 0;
}

/** @param ownFields Reads what the provider lists in a way of its own. */
export function pageOf(page: unknown, ownFields?: (batch: unknown) => Partial<Listed>) {
  const batches = listIn(pick(page, "data"), "the list of batches").map((batch): Listed => {
    const created = pick(batch, "created_at");
    return {
      id: String(pick(batch, "id")),
      createdAt: typeof created === "number" ? created * 1000 : Date.parse(String(created)),
      calls: Number(pick(batch, "request_counts", "total")) || undefined,
      ...ownFields?.(batch),
    };
  });
  return { batches, next: pick(page, "has_more") ? batches.at(-1)?.id : undefined };
}

/** A line has a response, or else an error with no status. */
export function resultOf(line: unknown): ItemResult {
  const [id, error] = [String(pick(line, "custom_id")), pick(line, "error")];
  const body = pick(line, "response", "body") ?? { error };
  const unstated = /invalid_request|content_filter/.test(JSON.stringify(error ?? "")) ? 400 : 500;
  return { id, status: Number(pick(line, "response", "status_code")) || unstated, text: JSON.stringify(body) };
}
