import { randomUUID } from "node:crypto";
import { pick } from "../../../kernel/json.ts";
import { type Api, type BatchService, batchId, failureOf, jsonLines, textIn } from "../service.ts";
import { callsDone, ENDED, pageOf, resultOf, statusOf } from "./openai-format.ts";

const NAME_KEY = "cheaptalk";

/** The calls go up as a file, and their results come back as two: the replies and the errors. */
export const openAiBatches: BatchService = {
  limits: { calls: 50_000, bytes: 200e6 },
  callPath: /\/(chat\/completions|responses)$/,
  keepsNames: true,
  item: (id, body, { callPath }) => ({ custom_id: id, method: "POST", url: `/v1${callPath}`, body }),
  create: async (api, name, items) => start(api, name, await upload(api, name, items), `/v1${api.callPath}`),
  list: async (api, after) => pageOf(await api.get("/batches", { limit: "100", after }), nameOf),

  async check(api, id) {
    const batch = await api.get(`/batches/${encodeURIComponent(id)}`);
    const status = statusOf(batch);
    if (!ENDED.includes(status)) return { callsDone: callsDone(batch) };
    const files = [pick(batch, "output_file_id"), pick(batch, "error_file_id")].filter(Boolean);
    const paths = files.map((file) => `/files/${encodeURIComponent(String(file))}/content`);
    const texts = await Promise.all(paths.map((path) => api.download(path)));
    const error = pick(batch, "errors", "data", 0);
    const failure = failureOf(status, `${pick(error, "message")} (${pick(error, "code")})`);
    return { results: texts.flatMap(jsonLines).map(resultOf), failure };
  },
};

function nameOf(batch: unknown) {
  return { name: String(pick(batch, "metadata", NAME_KEY)) };
}

/** Gives the file's id. */
export async function upload(api: Api, name: string, items: readonly string[], fields: object = {}): Promise<string> {
  const boundary = randomUUID();
  const part = (field: string) => `--${boundary}\r\nContent-Disposition: form-data; name="${field}"`;
  const form = [
    ...Object.entries({ purpose: "batch", ...fields }).map(([field, value]) => `${part(field)}\r\n\r\n${value}`),
    `${part("file")}; filename="${name}.jsonl"\r\nContent-Type: application/jsonl\r\n\r\n${items.join("\n")}\n`,
    `--${boundary}--\r\n`,
  ];
  const file = await api.post("/files", form.join("\r\n"), `multipart/form-data; boundary=${boundary}`);
  return textIn(pick(file, "id"), "the uploaded file's id");
}

export async function start(api: Api, name: string, file: string, endpoint: string): Promise<string> {
  const batch = { input_file_id: file, endpoint, completion_window: "24h", metadata: { [NAME_KEY]: name } };
  return batchId(await api.post("/batches", JSON.stringify(batch)));
}
