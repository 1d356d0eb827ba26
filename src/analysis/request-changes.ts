import { groupBy, unique } from "../kernel/collections.ts";
import { canonical, type JsonObject } from "../kernel/json.ts";
import { sentence } from "../kernel/sentence.ts";
import { listOf } from "../kernel/wording.ts";
import { decodingOf, withoutBlocks } from "../players/model/sent-settings.ts";
import type { Store } from "../store/store.ts";
import { callsIn, type PlayerUsage, playerUsage } from "./player-usage.ts";
import type { ConditionSummary } from "./summary.ts";
import type { Warning } from "./types.ts";
import { labelsOf } from "./warning.ts";

type CallSource = Pick<Store, "calls">;

/** Warns of each player whose model was not always sent the same settings, as when a later release resumes a run. */
export async function requestChanges(store: CallSource, summaries: readonly ConditionSummary[]): Promise<Warning[]> {
  const answered = playerUsage(summaries).filter(({ decoding, outputTokens }) => decoding || outputTokens > 0);
  const warnings: Warning[] = [];
  for (const usage of groupBy(answered, ({ identity }) => identity).values()) {
    if (!usage.some(({ decoding }) => decoding)) continue;
    const older = usage.find(({ decoding }) => !decoding);
    const earlier = older && (await storedDecoding(store, older));
    const known = usage
      .map((each) => ({ ...each, decoding: each.decoding ? compared(each.decoding, older !== undefined) : earlier }))
      .filter(({ decoding }) => decoding);
    const variants = [...groupBy(known, ({ decoding }) => canonical(decoding)).values()];
    if (variants.length < 2) continue;
    const says = sentence`The settings sent for ${usage[0]?.who} changed during the run: ${differences(variants)}. The figures pool these calls.`;
    warnings.push({ kind: "serving-changed", code: "request-changed", ...says, conditions: labelsOf(known) });
  }
  return warnings;
}

/** A prompt's blocks follow from its length, so they differ by release, and not from one of today's calls to another. */
function compared(decoding: JsonObject, spansReleases: boolean): JsonObject {
  return spansReleases ? decoding : withoutBlocks(decoding);
}

/** Usage that was summed in format 1 does not say what was sent, but each of its calls does. */
async function storedDecoding(store: CallSource, usage: PlayerUsage): Promise<JsonObject | undefined> {
  const calls = await store.calls(usage);
  const call = calls.find(
    ({ player, decoding, outputTokens }) => player === usage.player && !decoding && outputTokens > 0,
  );
  return call && decodingOf(call.settings);
}

function differences(variants: readonly (readonly PlayerUsage[])[]): string {
  const decodings = variants.map(([first]) => first?.decoding ?? {});
  const differing = unique(decodings.flatMap((decoding) => Object.keys(decoding)))
    .filter((path) => unique(decodings.map((decoding) => JSON.stringify(decoding[path]))).length > 1)
    .sort();
  const describe = (decoding: JsonObject = {}) =>
    listOf(differing.map((path) => (path in decoding ? `${path} ${JSON.stringify(decoding[path])}` : `no ${path}`)));
  return variants.map((some, index) => `${callsIn(some)} had ${describe(decodings[index])}`).join("; ");
}
