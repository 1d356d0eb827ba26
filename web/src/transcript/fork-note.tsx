import type { ConditionResult } from "../../../src/analysis/types.ts";
import type { JsonObject } from "../../../src/kernel/json.ts";
import { listOf, seatName } from "../../../src/kernel/wording.ts";
import { trialLink } from "../route.ts";
import { nameWithModel } from "../study.ts";
import { visible } from "./text.tsx";

/** Where a branch leaves its parent, and what is different from there on. */
export function ForkNote({ condition }: { condition: ConditionResult }) {
  const { branch } = condition;
  if (!branch) return null;
  const { parent, trial, round } = branch;
  const changes = changesIn(condition);
  return (
    <p class="note">
      This branch leaves <a href={trialLink({ condition: parent, trial }, { round })}>its parent</a> in round {round}
      {changes.length > 0 ? (
        <>
          . From there, <b>{visible(listOf(changes))}</b>.
        </>
      ) : (
        ", with nothing changed."
      )}
    </p>
  );
}

function changesIn(condition: ConditionResult): string[] {
  const { params: before, branch } = condition;
  const { params, seats = {}, question } = branch ?? {};
  const after = (params as JsonObject | undefined) ?? before;
  const shown = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value) ?? "not set"));
  return [
    ...Object.keys(after)
      .filter((name) => shown(before[name]) !== shown(after[name]))
      .map((name) => `${name} is ${shown(after[name])} (it was ${shown(before[name])})`),
    ...Object.entries(seats).map(([seat, name]) => `${nameWithModel(condition, name)} plays ${seatName(Number(seat))}`),
    ...(typeof question?.treatment === "object"
      ? [`${seatName(question.seat)}'s answer to “${question.kind}” was given for it`]
      : []),
  ];
}
