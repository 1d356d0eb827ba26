import { type Block, figures, paragraph, prose, table, words } from "../../analysis/tables/document.ts";
import type { Results } from "../../analysis/types.ts";
import { count } from "../../kernel/format.ts";
import type { JudgeSurvey } from "../calls.ts";
import { introduced, served } from "./players.ts";

const MARKED =
  "A judge saw one passage at a time, quoted, and was not told which player wrote it. " +
  "Figures that are marked model-labelled count a judge's labels, which no person gave, and are no facts of play.";

export function labels({ labels: given }: Results, judges: readonly JudgeSurvey[]): Block[] {
  if (!given) return [];
  return [
    ...prose(given.sets.some(({ mark }) => mark === "model-labelled") && MARKED),
    ...table(
      [words("labels"), words("given by"), figures("trials"), figures("passages labelled"), figures("without a label")],
      given.sets.map(({ name, by, trials, labelled, missing }) => [
        name,
        by,
        ...[trials, labelled, missing].map(count),
      ]),
    ),
    ...judges.flatMap(({ judging: { rubric, judge }, servings }) => {
      const meanings = Object.entries(rubric.labels).map(([label, meaning]) => `"${label}": ${meaning}`);
      const asked = `The rubric "${rubric.name}" asks: ${rubric.question} Its labels are ${meanings.join(" ")}`;
      return [paragraph(asked), paragraph(`The ${introduced("judge", judge, servings)}`), ...served(servings)];
    }),
  ];
}
