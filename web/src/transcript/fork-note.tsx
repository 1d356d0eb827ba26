import type { ConditionResult } from "../../../src/analysis/types.ts";
import { listOf, seatName } from "../../../src/kernel/wording.ts";
import { paramsInForce } from "../../../src/report/charts/figures.ts";
import { trialLink } from "../route.ts";
import { nameWithModel } from "../study.ts";
import { plainText, visible } from "./text.tsx";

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
  const { seats = {}, question } = branch ?? {};
  const after = paramsInForce(condition);
  return [
    ...Object.keys(after)
      .filter((name) => plainText(before[name]) !== plainText(after[name]))
      .map((name) => `${name} is ${plainText(after[name])} (it was ${plainText(before[name])})`),
    ...Object.entries(seats).map(([seat, name]) => `${nameWithModel(condition, name)} plays ${seatName(Number(seat))}`),
    ...(typeof question?.treatment === "object"
      ? [`${seatName(question.seat)}'s answer to “${question.kind}” was given for it`]
      : []),
  ];
}
