import { count, counted, valueText } from "../../kernel/format.ts";
import type { Metric } from "../../kernel/metrics.ts";
import type { Detection, Goal } from "../effects/detection.ts";
import { questionText, topicOf } from "../effects/names.ts";
import { type Block, figures, list, paragraph, table, words } from "./document.ts";

export function detectionBlocks(found: Detection, { label, type }: Metric, { spread }: Goal): Block[] {
  const { size, power, trials, effects } = found;
  const amount = (value: number) => valueText(value, type).replace("%", " points");
  const bases = new Set(effects.map(({ basis }) => basis));
  const worst =
    spread === undefined ? "is at one end of the range or the other" : `has a standard deviation of ${amount(spread)}`;
  const rows = effects.map((effect) => [
    effect.label ?? topicOf(effect.steps),
    questionText(effect),
    amount(effect.spread),
    effect.basis === "pilot" ? "pilot" : "worst case",
    effect.planned ? count(effect.trials) : `(${count(effect.trials)})`,
  ]);
  return [
    paragraph(
      `To find a true difference of ${amount(size)} in ${label} with a chance of ${100 * power}%, play ${counted(trials, "trial")} a condition: --trials ${trials}.`,
    ),
    ...table([words("question"), words("hardest effect"), figures("spread"), words("from"), figures("trials")], rows),
    ...list([
      bases.has("pilot") &&
        "The spread in the run's finished trials is raised to allow for their being few. It cannot allow for a kind of trial that has not yet occurred.",
      bases.has("worst-case") &&
        `In the worst case, each trial ${worst}, and pairing gains nothing.${spread === undefined ? " A pilot whose trials differ usually needs far fewer: --pilot plays one." : ""}`,
      effects.some(({ planned }) => !planned) &&
        "The plan leaves out the figures in brackets. To plan for one, declare it in the study's contrasts.",
    ]),
  ];
}
