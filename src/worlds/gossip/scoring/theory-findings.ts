/** What game theory predicts, beside what the players did. */

import { unique } from "../../../kernel/collections.ts";
import { type Evidence, type Finding, finding } from "../../../kernel/findings.ts";
import type { Summary } from "../../../kernel/metrics.ts";
import { at } from "../../../kernel/numbers.ts";
import { conditionCount, listed, type Sentence, sentence, statement } from "../../../kernel/sentence.ts";
import type { Catalogue } from "../rules/catalogue.ts";
import type { Params } from "../rules/params.ts";
import { slipsIn } from "./slips.ts";
import { theoryIn } from "./theory.ts";

const metric = "cooperation";

interface Prediction {
  readonly says: string;
  /** What came of it, by the verdict on a condition. */
  readonly outcomes: Readonly<Record<string, string>>;
  /** What came of it where the verdicts differ. */
  readonly mixed: string;
  /** Where the line between the outcomes is drawn, if their words do not say. */
  readonly line?: string;
}

const PREDICTIONS: readonly Prediction[] = [
  {
    says: "predicts no cooperation",
    outcomes: { "as predicted": "and nobody cooperated", "against theory": "but some cooperated anyway" },
    mixed: "but some cooperated anyway",
  },
  {
    says: "says that cooperation is possible",
    outcomes: { sustained: "and it took hold", "not sustained": "but it did not take hold" },
    mixed: "and it took hold in some",
    line: '"Took hold" means that over half of the moves played were cooperative, and is no statistical test.',
  },
];

export function theoryFindings(evidence: Evidence<Params>, catalogue: Catalogue): Finding[] {
  const verdictOn = (condition: Summary<Params>) =>
    evidence.verdicts(condition).find(({ name, player }) => name === "theory" && player === undefined)?.value ?? "";
  return PREDICTIONS.flatMap(({ says, outcomes, mixed, line }) => {
    const among = evidence.conditions.filter((condition) => verdictOn(condition) in outcomes);
    const verdicts = unique(among.map(verdictOn));
    const [isAgainst, slips] = [verdicts.includes("against theory"), slipsIn(among)];
    const outcome =
      isAgainst && slips?.couldExplainAll
        ? "and slips are enough to explain the cooperation seen"
        : (verdicts.length === 1 && outcomes[at(verdicts, 0)]) || mixed;
    return evidence.spread(metric, "The rate of cooperation", among).map((level) => {
      const only = among.length === 1 && at(among, 0);
      const place = only ? evidence.within(only) : sentence`in ${conditionCount(among.map(({ label }) => label))}`;
      const figures = only
        ? [sentence`The rate of cooperation was ${only.figure(metric)}.`]
        : [level.answer, ...level.details];
      const details = [
        ...figures,
        line,
        (isAgainst || slips?.couldExplainAll) && slips?.detail,
        groundsFor(among, catalogue),
      ];
      return finding(level.code, statement(`game theory ${says}, ${outcome}`, place), {
        details,
        metric,
        conditions: level.conditions,
      });
    });
  });
}

function groundsFor(conditions: readonly Summary<Params>[], catalogue: Catalogue): Sentence {
  const barriers = unique(conditions.flatMap((condition) => theoryIn(condition, catalogue).barrier ?? []));
  return barriers.length > 0
    ? sentence`In theory, helping a stranger cannot pay when ${listed(barriers, "or")}.`
    : sentence`In theory, helping a stranger can pay here, because word of it spreads and earns help later.`;
}
