import { isObject, type JsonObject, pick } from "../../../kernel/json.ts";
import { sum } from "../../../kernel/numbers.ts";
import { statedCost } from "../../model/providers/chat-format.ts";
import { type BatchService, batchId, failureOf, type ItemResult } from "../service.ts";
import { callsDone, ENDED, pageOf, resultOf, statusOf } from "./openai-format.ts";

/** The calls go inline, and a host is chosen for the whole batch. */
export const openRouterBatches: BatchService = {
  limits: { calls: 50_000, bytes: 200e6 },
  callPath: /\/chat\/completions$/,
  keepsNames: false,

  /** A batch rejects these two choices of ours. The user's own stay, to be rejected aloud. */
  adapt({ provider, ...body }) {
    const { require_parameters: _required, max_price: _ceiling, ...routing } = isObject(provider) ? provider : {};
    return Object.keys(routing).length > 0 ? { ...body, provider: routing as JsonObject } : body;
  },
  groupOf: ({ model, provider, response_format }) =>
    JSON.stringify([provider, String(model).startsWith("google/") && response_format]),
  item: (id, { provider: _provider, ...body }) => ({ custom_id: id, body }),

  async create(api, _name, items) {
    const { model, provider } = this.adapt?.(JSON.parse(api.call.body ?? "{}")) ?? {};
    // It reads the body as a stream, so the requests must come last.
    const head = JSON.stringify({ endpoint: "/v1/chat/completions", model, provider }).slice(0, -1);
    return batchId(await api.post("/batches", `${head},"requests":[${items.join(",")}]}`));
  },
  list: async (api, after) => pageOf(await api.get("/batches", { limit: "100", after })),

  async check(api, id) {
    const batch = await api.get(`/batches/${encodeURIComponent(id)}`);
    const [status, lines] = [statusOf(batch), pick(batch, "results")];
    // The results may follow the status by a moment.
    if (!ENDED.includes(status) || (status === "completed" && !lines)) return { callsDone: callsDone(batch) };
    const results = Array.isArray(lines) ? withShares(lines, statedCost(pick(batch, "usage"))) : [];
    return { results, failure: failureOf(status, pick(batch, "error", "message")) };
  },
};

/** The batch's cost is what was charged. Its replies share that by their own costs, or by their tokens, or equally. */
function withShares(lines: readonly unknown[], batchUsd: number | undefined): ItemResult[] {
  const results = lines.map(resultOf);
  if (batchUsd === undefined) return results;
  const weights = lines.map((line, index) => {
    const usage = pick(line, "response", "body", "usage");
    return results[index]?.status === 200 ? statedCost(usage) || Number(pick(usage, "total_tokens")) || 1 : 0;
  });
  const whole = sum(weights) || 1;
  return results.map((result, index) => ({ ...result, billedUsd: (batchUsd * (weights[index] ?? 0)) / whole }));
}
