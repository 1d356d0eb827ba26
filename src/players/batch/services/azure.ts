import { setTimeout as sleep } from "node:timers/promises";
import { pick } from "../../../kernel/json.ts";
import type { Api, BatchService } from "../service.ts";
import { openAiBatches, start, upload } from "./openai.ts";

/** A resource holds only 500 files that never expire. This is the shortest life that it allows: 14 days. */
const EXPIRY = { "expires_after.seconds": 1_209_600, "expires_after.anchor": "created_at" };

export const azureBatches: BatchService = {
  ...openAiBatches,
  limits: { calls: 100_000, bytes: 200e6 },
  async create(api, name, items) {
    const file = await upload(api, name, items, EXPIRY);
    while (await isBeingProcessed(api, file)) await sleep(1000, undefined, { signal: api.call.signal });
    return start(api, name, file, api.callPath);
  },
};

async function isBeingProcessed(api: Api, file: string): Promise<boolean> {
  const status = pick(await api.get(`/files/${encodeURIComponent(file)}`), "status");
  return status === "pending" || status === "running";
}
