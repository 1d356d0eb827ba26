import type { CallWarningCode } from "../kernel/call-warnings.ts";
import { groupBy, unique } from "../kernel/collections.ts";
import { counted } from "../kernel/format.ts";
import { canonical } from "../kernel/json.ts";
import { sum } from "../kernel/numbers.ts";
import { sentence } from "../kernel/sentence.ts";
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
  const requested = ({ who, spec }: PlayerUsage) => canonical([who.text, calleeOf(spec)]);
  return [...groupBy(playerUsage(summaries), requested).values()].flatMap((usage) => [
    ...otherModel(usage),
    ...changes(usage, "model"),
    ...changes(usage, "host"),
    ...callWarnings(usage),
  ]);
}

/** Where several models answered, `changes` names them all. */
function otherModel(usage: readonly PlayerUsage[]): Warning[] {
  const named = usage.filter(({ model }) => model);
  const [first] = named;
  const asked = first && modelAskedFor(first.spec);
  if (!first?.model || !asked || named.some(({ model }) => model !== first.model) || isSameModel(asked, first.model))
    return [];
  const says = sentence`The server answered for ${first.who} under another model's name: ${shares(named, "model")}. The results name and price the model that was asked for.`;
  return [{ kind: "serving-changed", code: "other-model", ...says, conditions: labelsOf(named) }];
}

function modelAskedFor(spec: PlayerSpec): string | undefined {
  if (!isModel(spec) || isEmbedded(spec)) return undefined;
  const isDeployment = hostedBy(spec)?.provider.namesDeployments && !generationOf(spec.model).levels;
  return isDeployment ? undefined : spec.model;
}

function changes(usage: readonly PlayerUsage[], field: "model" | "host"): Warning[] {
  const named = usage.filter((each) => each[field]);
  if (unique(named.map((each) => each[field])).length < 2) return [];
  const says = sentence`The ${field} that served ${usage[0]?.who} changed during the run: ${shares(named, field)}.`;
  return [{ kind: "serving-changed", code: `${field}-changed`, ...says, conditions: labelsOf(named) }];
}

function shares(usage: readonly PlayerUsage[], field: "model" | "host"): string {
  const groups = [...groupBy(usage, (each) => each[field])];
  return listOf(groups.map(([name, some]) => `${name} (${callsIn(some)})`).sort());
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
