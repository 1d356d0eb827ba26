import { unique } from "../../kernel/collections.ts";
import { listOf } from "../../kernel/wording.ts";
import { who } from "../cast.ts";
import { differencesText, publishedModel, publishedValue, sourcesText } from "../published-text.ts";
import { estimateCell, type Selection, tagsText } from "./cells.ts";
import { detail } from "./condition-tables.ts";
import { type Block, figures, paragraph, prose, section, words } from "./document.ts";

const HEADING = "Beside published figures";
const COLUMNS = [words("figure"), words("played by"), figures("here"), figures("published"), words("published for")];
const NONE = "No figure was published for the models that played here.";

/** A figure stands beside the model that it was measured on. Those of other models are shown only when asked for. */
export function besidePublished(selection: Selection): Block[] {
  const all = selection.conditions.flatMap((condition) =>
    condition.published.flatMap((figure) => {
      const metric = selection.metrics.find(({ name }) => name === figure.metric);
      return metric ? { condition, figure, metric } : [];
    }),
  );
  if (all.length === 0) return [];
  const tableOf = (heading: string, sameModel: boolean) =>
    detail(heading, selection, COLUMNS, (condition) =>
      all
        .filter((each) => each.condition === condition && each.figure.sameModel === sameModel)
        .map(({ figure, metric }) => [
          figure.tags ? `${metric.label}, ${tagsText(figure.tags)}` : metric.label,
          (figure.player === undefined ? Object.keys(condition.players) : [figure.player])
            .map((name) => who(condition, name))
            .join(", "),
          estimateCell(figure.measured, metric.type, condition.trials.done),
          publishedValue(figure, metric.type),
          [publishedModel(figure), figure.table, differencesText(figure)].filter(Boolean).join("; "),
        ]),
    );
  const own = tableOf(HEADING, true);
  const others = unique(all.flatMap(({ figure }) => (figure.sameModel ? [] : publishedModel(figure))));
  const folded = `Figures for models other than a condition's own are folded away (${listOf(others)}): add --full to see them.`;
  return [
    ...(own.length > 0 ? own : section(HEADING, prose(NONE))),
    ...(selection.full ? tableOf("Published for other models", false) : prose(others.length > 0 && folded)),
    paragraph(sourcesText(all.map(({ figure }) => figure))),
  ];
}
