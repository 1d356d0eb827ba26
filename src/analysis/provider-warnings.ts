import type { CallWarningCode } from "../kernel/call-warnings.ts";
import { groupBy } from "../kernel/collections.ts";
import { counted } from "../kernel/format.ts";
import { sum } from "../kernel/numbers.ts";
import { type Sentence, sentence } from "../kernel/sentence.ts";
import { listOf } from "../kernel/wording.ts";
import { calleeOf, isModel } from "../players/kinds/index.ts";
import { generationOf } from "../players/model/generations.ts";
import { isSameModel } from "../players/model/model-names.ts";
import { hostedBy, isEmbedded } from "../players/model/providers.ts";
import type { PlayerSpec } from "../players/spec.ts";
import { format1WarningCode } from "../store/usage.ts";
import { callsIn, type PlayerUsage, playerUsage } from "./player-usage.ts";
import type { ConditionSummary } from "./summary.ts";
import type { Warning } from "./types.ts";
import { labelsOf } from "./warning.ts";

const ABOUT_A_SETTING: readonly CallWarningCode[] = ["setting-ignored", "setting-changed", "fallback"];
/** Error messages can differ in every call. */
const MOST_OTHER_WARNINGS = 3;

export function providerWarnings(summaries: readonly ConditionSummary[]): Warning[] {
  // A study may vary a player's model or host on purpose, and that is no change.
  const requested = ({ who, spec }: PlayerUsage) => `${who.text}\n${calleeOf(spec)}`;
  return [...groupBy(playerUsage(summaries), requested).values()].flatMap((usage) => [
    ...servingChanges(usage, "model"),
    ...servingChanges(usage, "host"),
    ...callWarnings(usage),
  ]);
}

/** Warns where several models or hosts answered for one player, or one model that is not the one asked for. */
function servingChanges(usage: readonly PlayerUsage[], field: "model" | "host"): Warning[] {
  const named = usage.filter((each) => each[field]);
  const [first] = named;
  if (!first) return [];
  const groups = [...groupBy(named, (each) => each[field])];
  const shares = listOf(groups.map(([name, some]) => `${name} (${callsIn(some)})`).sort());
  const warn = (code: string, says: Sentence): Warning[] => [
    { kind: "serving-changed", code, ...says, conditions: labelsOf(named) },
  ];
  if (groups.length > 1) {
    return warn(`${field}-changed`, sentence`The ${field} that served ${first.who} changed during the run: ${shares}.`);
  }
  const asked = field === "model" && modelAskedFor(first.spec);
  if (!asked || isSameModel(asked, first.model ?? "")) return [];
  const says = sentence`The server answered for ${first.who} under another model's name: ${shares}. The results name and price the model that was asked for.`;
  return warn("other-model", says);
}

function modelAskedFor(spec: PlayerSpec): string | undefined {
  if (!isModel(spec) || isEmbedded(spec)) return undefined;
  const isDeployment = hostedBy(spec)?.provider.namesDeployments && !generationOf(spec.model).levels;
  return isDeployment ? undefined : spec.model;
}

function callWarnings(usage: readonly PlayerUsage[]): Warning[] {
  const drawn = usage.flatMap(({ label, warnings, warningCodes }) =>
    Object.entries(warnings).map(([text, times]) => ({ label, text, times, code: warningCodes?.[text] })),
  );
  const all = [...groupBy(drawn, ({ text }) => text)]
    .map(([text, some]) => ({ text, some, times: sum(some.map(({ times }) => times)) }))
    .sort((a, b) => b.times - a.times || (a.text < b.text ? -1 : 1))
    .map(({ text, some, times }): Warning => {
      const code = some.find((each) => each.code)?.code ?? format1WarningCode(text);
      const kind = ABOUT_A_SETTING.includes(code) ? "ignored-setting" : "provider";
      const what = kind === "provider" ? "drew a warning" : "had a setting ignored or changed";
      const says = sentence`${usage[0]?.who} ${what} in ${counted(times, "call")}: ${text.replace(/\.$/, "")}.`;
      return { kind, code, ...says, conditions: labelsOf(some) };
    });
  return [
    ...all.filter(({ kind }) => kind === "ignored-setting"),
    ...all.filter(({ kind }) => kind === "provider").slice(0, MOST_OTHER_WARNINGS),
  ];
}
