import { isObject, pick } from "../../../kernel/json.ts";
import { sum } from "../../../kernel/numbers.ts";
import { type BatchService, batchId, type ItemResult, jsonLines, textIn } from "../service.ts";
import { pageOf } from "./openai-format.ts";

const BATCHES = "/messages/batches";

export const anthropicBatches: BatchService = {
  limits: { calls: 100_000, bytes: 256e6 },
  callPath: /\/messages$/,
  keepsNames: false,
  item: (id, params) => ({ custom_id: id, params }),
  create: async (api, _name, items) => batchId(await api.post(BATCHES, `{"requests":[${items.join(",")}]}`)),
  list: async (api, after_id) =>
    pageOf(await api.get(BATCHES, { limit: "100", after_id }), (batch) => ({ calls: callsIn(batch) })),

  async check(api, id) {
    const path = `${BATCHES}/${encodeURIComponent(id)}`;
    const batch = await api.get(path);
    if (textIn(pick(batch, "processing_status"), "the batch's status") !== "ended") {
      return { callsDone: callsIn(batch) - Number(pick(batch, "request_counts", "processing")) || 0 };
    }
    // Its results_url names this path. Following that instead would take the key past a gateway.
    return { results: jsonLines(await api.download(`${path}/results`)).map(resultOf) };
  },
};

function callsIn(batch: unknown): number {
  const counts = pick(batch, "request_counts");
  return sum(Object.values(isObject(counts) ? counts : {}).map(Number));
}

function resultOf(line: unknown): ItemResult {
  const [id, result] = [String(pick(line, "custom_id")), pick(line, "result")];
  const type = pick(result, "type");
  if (type === "succeeded") return { id, status: 200, text: JSON.stringify(pick(result, "message")) };
  const text = JSON.stringify(pick(result, "error") ?? { error: { message: `the call was ${type}` } });
  return { id, status: /invalid_request_error|not_found_error|permission_error/.test(text) ? 400 : 500, text };
}
