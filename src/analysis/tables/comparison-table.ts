import { groupBy } from "../../kernel/collections.ts";
import { count } from "../../kernel/format.ts";
import type { Metric } from "../../kernel/metrics.ts";
import { listOf } from "../../kernel/wording.ts";
import { labelParts } from "../../study/merge.ts";
import { isSignificant, type Judgement } from "../statistics/family.ts";
import type { Comparison, ComparisonOutcome, Results } from "../types.ts";
import { estimateCell, type Selection } from "./cells.ts";
import { type Block, figures, prose, type Row, section, table, words } from "./document.ts";

/** A family larger than this shows only its largest significant differences and its nearest open ones. */
const MOST_SHOWN = 8;
const FEW = { significant: 3, open: 2 };
const MOST_TRIALS = 10_000;

export const JUDGEMENT_COLUMNS = [figures("difference"), figures("n"), figures("Holm p"), words("outcome")];

type Judged = Judgement & Pick<Comparison, "fragile">;

export function judgementCells(judged: Judged, type: Metric["type"]): string[] {
  const { difference, adjustedP } = judged;
  return [
    estimateCell(difference, type, difference.n, " pp"),
    count(difference.n),
    pText(adjustedP),
    outcomeText(judged),
  ];
}

/**
 * Each metric's family under its tally, and whether any member is left out.
 * @param naming The titles of the first columns, and a member's cells in them.
 */
export function familyTable<Member extends Judged & Pick<Comparison, "metric">>(
  members: readonly Member[],
  { metrics, full }: Selection,
  naming: { readonly titles: readonly string[]; cellsOf(member: Member): string[] },
  shorten: (family: readonly Member[]) => readonly Member[],
) {
  const families = groupBy(members, ({ metric }) => metric);
  const picks = metrics.flatMap((metric) => {
    const family = families.get(metric.name);
    return family ? { metric, family, shown: full ? family : shorten(family) } : [];
  });
  const rows = picks.flatMap(({ metric, family, shown }): Row[] => [
    { caption: `${metric.label}: ${tally(family)}` },
    ...shown.map((member) => [...naming.cellsOf(member), ...judgementCells(member, metric.type)]),
  ]);
  return {
    blocks: table([...naming.titles.map(words), ...JUDGEMENT_COLUMNS], rows),
    isCut: picks.some(({ family, shown }) => shown.length < family.length),
  };
}

export function comparisonTable(selection: Selection, { comparisons, conditions, study }: Results): Block[] {
  const parts = new Map(conditions.map((condition) => [condition.label, labelParts(condition)]));
  const labels = new Set(selection.conditions.map(({ label }) => label));
  const relevant = comparisons.filter(({ condition, against }) => labels.has(condition) || labels.has(against));
  const { blocks, isCut } = familyTable(
    relevant.filter(({ differentScales }) => !differentScales),
    selection,
    { titles: ["condition", "minus"], cellsOf: (each) => [each.condition, againstText(each, parts)] },
    mostTelling,
  );
  const apart = selection.metrics.flatMap(({ name, label }) =>
    relevant.some(({ metric, differentScales }) => differentScales && metric === name) ? label : [],
  );
  const notes = prose(
    blocks.length > 0 &&
      "Differences are paired by trial; pp is percentage points. One that is not significant shows how many trials would probably make it so, if the difference is real.",
    apart.length > 0 && `Each game has its own scale for ${listOf(apart)}, so games are not compared there.`,
    isCut && "Only the largest significant differences and those nearest to significance are shown: --full shows all.",
  );
  return section(study.baseline === undefined ? "Comparisons" : `Comparisons with ${study.baseline}`, [
    ...blocks,
    ...notes,
  ]);
}

function mostTelling(family: readonly Comparison[]): readonly Comparison[] {
  if (family.length <= MOST_SHOWN) return family;
  const open = family.filter(({ outcome }) => outcome === "open");
  return [
    ...family
      .filter(isFirm)
      .sort((a, b) => Number(isSignificant(b)) - Number(isSignificant(a)) || sizeOf(b) - sizeOf(a))
      .slice(0, FEW.significant),
    ...open.sort((a, b) => (a.p ?? 1) - (b.p ?? 1)).slice(0, FEW.open),
  ];
}

export function isFirm(judged: Judgement): boolean {
  return isSignificant(judged) || judged.outcome === "fixed";
}

export function sizeOf({ difference }: Judgement): number {
  return Math.abs(difference.mean ?? 0);
}

function tally(family: readonly Judgement[]): string {
  const having = (...outcomes: ComparisonOutcome[]) =>
    family.filter(({ outcome }) => outcomes.includes(outcome)).length;
  const counts = {
    significant: having("higher", "lower"),
    "not significant": having("open"),
    "with no difference seen": having("same"),
    "between copies": having("fixed"),
  };
  return Object.entries(counts)
    .flatMap(([what, many]) => (many > 0 ? `${count(many)} ${what}` : []))
    .join(", ");
}

/** Only the part of the other label that differs. */
function againstText({ condition, against }: Comparison, parts: ReadonlyMap<string, readonly string[]>): string {
  const own = parts.get(against)?.filter((part) => !parts.get(condition)?.includes(part));
  return own?.join(", ") || against;
}

function pText(p: number | null): string {
  if (p === null) return "–";
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

function outcomeText({ difference, outcome, trialsNeeded, fragile }: Judged): string {
  if (difference.mean === null) return "no figure";
  if (difference.unbounded) return "no strict test";
  if (fragile) return `${outcome}, unless missing answers undo it`;
  if (outcome === "same") return "none seen";
  if (outcome === "fixed") return "copies: no test";
  if (outcome !== "open") return outcome;
  if (trialsNeeded === null) return "not significant";
  return `not significant (needs ${trialsNeeded > MOST_TRIALS ? `>${count(MOST_TRIALS)}` : count(trialsNeeded)} trials)`;
}
