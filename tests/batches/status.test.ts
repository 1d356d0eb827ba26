import { expect, test } from "vitest";
import { StatusReader } from "../../src/report/status.ts";
import { withStore } from "../../src/store/open.ts";
import { batchStudy } from "./support.ts";

test("a run waits for its batch, whether or not its process is up", async () => {
  const { play, out } = await batchStudy("openai", { polled: () => "wait" });
  const status = () => withStore(out, "read", (store) => new StatusReader().read(store));
  const stop = new AbortController();
  const playing = play({ signal: stop.signal, command: "cheaptalk run study.json --batch" }).catch(() => {});
  const progress = { calls: 1, batches: [{ providerId: "batch_1", calls: 11 }] };
  await expect
    .poll(() => status().catch(String), { timeout: 60_000 })
    .toMatchObject({ state: "waiting", cause: "batch", progress });
  stop.abort(new Error("Stopped."));
  await playing;
  const command = { text: "cheaptalk run study.json --batch" };
  expect(await status()).toMatchObject({ state: "waiting", cause: "collection", progress, command });
});
