import { highest, unique } from "../../kernel/collections.ts";
import { type Evidence, type Finding, finding } from "../../kernel/findings.ts";
import { counted } from "../../kernel/format.ts";
import type { Summary } from "../../kernel/metrics.ts";
import { briefly, conditionCount, listed, type Sentence, sentence, type Words } from "../../kernel/sentence.ts";
import { ranked } from "./rankings.ts";

const MOST_BETWEEN = 3;

/** A metric's figure, or its lowest and its highest. It describes, and claims no difference. */
export function spread(
  evidence: Evidence,
  metric: string,
  subject: string,
  among: readonly Summary<unknown>[],
): Finding[] {
  const all = ranked(among, metric);
  const [top, bottom] = [all[0]?.condition, highest(all, ({ mean }) => -mean)?.condition];
  if (!top || !bottom) return [];
  const conditions = all.length === 1 ? [top.label] : [top.label, bottom.label];
  const found = (says: Sentence, ...details: Words[]) => [
    finding("spread", briefly(says), { details, metric, conditions }),
  ];
  const [high, low] = [top.figure(metric), bottom.figure(metric)];
  if (all.length === 1) {
    const { n } = top.estimate(metric);
    const detail = sentence`${n > 1 ? `Over ${counted(n, "trial")} it` : "It"} was ${high}.`;
    return found(sentence`${subject} was ${high}${evidence.within(top)}.`, detail);
  }
  const count = conditionCount(all.map(({ condition }) => condition.label));
  if (briefly(high).text === briefly(low).text) {
    const examples = unique([top, bottom]).map((each) => sentence`${each.figure(metric)}${evidence.within(each)}`);
    return found(
      sentence`${subject} was ${high} in each of ${count}.`,
      sentence`For example, it was ${listed(examples)}.`,
    );
  }
  const between = all.flatMap(({ condition }) => (condition === top || condition === bottom ? [] : condition));
  const named = between.length <= MOST_BETWEEN ? between : [];
  const others = named.map((each) => sentence`${briefly(each.figure(metric))}${evidence.within(each)}`);
  return found(
    sentence`${subject} ranged from ${low} to ${high} across ${count}.`,
    sentence`It was lowest${evidence.within(bottom)}, at ${low}.`,
    sentence`The highest figure was ${high}${evidence.within(top)}.`,
    others.length > 0 && sentence`It was ${listed(others)}.`,
    "Whether these differ significantly is not tested here.",
  );
}
