import { isObject, pick } from "../../../kernel/json.ts";
import { type BatchService, failureOf, type ItemResult, listIn, textIn, unreadable } from "../service.ts";

/** An item's error has gRPC's code. These are INVALID_ARGUMENT, NOT_FOUND and FAILED_PRECONDITION. */
const REFUSALS = [3, 5, 9];

/** The calls go inline. A batch is an operation, whose metadata describe it. */
export const googleBatches: BatchService = {
  limits: { calls: Number.POSITIVE_INFINITY, bytes: 19e6 },
  callPath: /\/(tunedM|m)odels\/[^/]+:generateContent$/,
  keepsNames: true,
  item: (key, request) => ({ request, metadata: { key } }),

  async create(api, name, items) {
    const input = `{"requests":{"requests":[${items.join(",")}]}}`;
    const body = `{"batch":{"displayName":${JSON.stringify(name)},"inputConfig":${input}}}`;
    const operation = await api.post(api.callPath.replace(":generateContent", ":batchGenerateContent"), body);
    return textIn(pick(operation, "name"), "the batch's name");
  },

  async list(api, pageToken) {
    const page = await api.get("/batches", { pageSize: "100", pageToken });
    if (!isObject(page)) throw unreadable("the list of batches");
    const batches = listIn(page.operations ?? [], "the list of batches").map((operation) => ({
      id: String(pick(operation, "name")),
      name: String(pick(operation, "metadata", "displayName")),
      // The list's order is not documented, so no date may end the search.
      createdAt: Number.NaN,
    }));
    return { batches, next: page.nextPageToken ? String(page.nextPageToken) : undefined };
  },

  async check(api, id) {
    const operation = await api.get(`/batches/${encodeURIComponent(id.replace(/^batches\//, ""))}`);
    const batch = pick(operation, "metadata");
    const state = textIn(pick(batch, "state"), "the batch's state").replace(/.*_/, "").toLowerCase();
    if (state === "succeeded") {
      const output = pick(operation, "response", "inlinedResponses") ?? pick(batch, "output", "inlinedResponses");
      return { results: listIn(pick(output, "inlinedResponses"), "a batch's results").map(resultOf) };
    }
    if (["failed", "expired", "cancelled"].includes(state)) {
      return { results: [], failure: failureOf(state, pick(operation, "error", "message")) };
    }
    const count = (name: string) => Number(pick(batch, "batchStats", name)) || 0;
    return { callsDone: count("successfulRequestCount") + count("failedRequestCount") };
  },
};

function resultOf(item: unknown): ItemResult {
  const [id, error] = [String(pick(item, "metadata", "key")), pick(item, "error")];
  if (!error) return { id, status: 200, text: JSON.stringify(pick(item, "response") ?? null) };
  return { id, status: REFUSALS.includes(Number(pick(error, "code"))) ? 400 : 500, text: JSON.stringify({ error }) };
}
