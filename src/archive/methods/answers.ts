import { totalAnswers } from "../../analysis/answers.ts";
import { who } from "../../analysis/cast.ts";
import { type Block, figures, paragraph, table, words } from "../../analysis/tables/document.ts";
import { missingCauses } from "../../analysis/tables/overview.ts";
import type { Results } from "../../analysis/types.ts";
import { groupBy } from "../../kernel/collections.ts";
import { count, counted, valueText } from "../../kernel/format.ts";
import { listOf } from "../../kernel/wording.ts";

const RULE =
  "A reply that cannot be used is asked for again, up to three tries in all. The answer is then missing: " +
  "none is invented in its place, and no figure counts it as behaviour.";

export function missingAnswers({ conditions }: Results): Block[] {
  const { asked, missing } = totalAnswers(conditions.map(({ answers }) => answers));
  if (missing === 0) return [paragraph(`${RULE} Of ${counted(asked, "answer")}, none is missing.`)];

  const byPlayer = groupBy(
    conditions.flatMap((one) =>
      Object.entries(one.answers.byPlayer).map(([name, own]) => ({ player: who(one, name), ...own })),
    ),
    ({ player }) => player,
  );
  const rows = [...byPlayer].map(([player, some]) => {
    const own = totalAnswers(some);
    return [player, count(own.asked), count(own.missing)];
  });
  return [
    paragraph(
      `${RULE} Of ${counted(asked, "answer")}, ${count(missing)} ${missing === 1 ? "is" : "are"} missing (${valueText(missing / asked, "rate")}): ${listOf(missingCauses(conditions))}.`,
    ),
    ...table([words("player"), figures("asked"), figures("missing")], rows),
  ];
}
