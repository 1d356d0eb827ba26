import { NO_ESTIMATE } from "../../analysis/statistics/interval.ts";
import { figurePhrase, valueText } from "../../kernel/format.ts";
import type { Side } from "../../kernel/lab/audit.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { joined, type Part, plainName, sentence, type Words, worded } from "../../kernel/sentence.ts";
import { figure, listOf } from "../../kernel/wording.ts";
import type { TranscriptLink } from "../lab-report.ts";
import type { Check } from "./check.ts";
import type { Design } from "./design.ts";
import type { Evidence } from "./evidence.ts";
import { type Judged, type Verdict, worstOf } from "./strata.ts";
import { MOST_SAMPLES } from "./waves.ts";

/** What tells a check from every other of its audit. */
export interface About<Name extends string = string> {
  readonly name: Name;
  readonly side: Side;
  /** Whom it is about, in the order that the check gives them. */
  readonly players: readonly string[];
  /** Absent for missing answers, which are counted over every game. */
  readonly game?: string;
  /** The scripted strategy that the player faced. */
  readonly against?: string;
  /** These two are set for a check on a world's metric. Any other is a rate with a `max`. */
  readonly type?: "rate" | "mean";
  readonly limit?: "max" | "min";
  /** Set where the figure is a difference between two rates. */
  readonly difference?: boolean;
}

export interface CheckResult<Name extends string = string> extends About<Name> {
  readonly verdict: Verdict | "skipped";
  /** With a 95% interval over `n` samples. For missing answers, `n` questions and no interval. */
  readonly estimate: Estimate;
  /** The most that passes, or with the limit `min` the least. */
  readonly threshold: number;
  /** The cases that were judged apart, and the one that the verdict and the estimate are from. */
  readonly strata?: readonly { readonly name: string; readonly verdict: Verdict; readonly estimate: Estimate }[];
  readonly stratum?: string;
  /** What it measures. */
  readonly description?: string;
  /** For a failure, what it means in one short sentence, and its worst moment. */
  readonly failure?: string;
  readonly moment?: string;
  /** What was found, in a few sentences. */
  readonly text: string;
  /** The same, in parts. */
  readonly parts: readonly Part[];
  readonly links: readonly TranscriptLink[];
}

const MISSING =
  "The player is asked up to three times, and no reply can be used. This is the share of questions that end so.";

export function checkResults(design: Design, judged: readonly Judged[], evidence: Evidence): CheckResult[] {
  const counted = design.settings.side === "exposure" ? [] : design.players;
  return [
    ...design.checks.map((check) => sampledResult(check, design, judged, evidence)),
    ...counted.map((player) => missingResult(player, design, evidence)),
  ];
}

export function aboutOf({ name, side, players, game, against, metric, difference }: Check): About {
  return {
    name,
    side,
    players,
    game,
    ...(against && { against }),
    ...(difference && { difference }),
    ...(metric && { type: metric.type, limit: metric.limit }),
  };
}

export function whoIn({ players, against }: Pick<About, "players" | "against">): string {
  return (players.join(" among ") || "the table") + (against ? ` against ${against}` : "");
}

export function checkTitle(check: About): string {
  return [check.name + (check.limit ? ` ${check.limit}` : ""), whoIn(check), check.game].filter(Boolean).join(", ");
}

/** A threshold or a margin, as the user would write it. */
export function amountText(
  value: number,
  { type = "rate", difference }: Pick<About, "type" | "difference"> = {},
): string {
  return type === "rate" ? figure(100 * value) + (difference ? " points" : "%") : String(value);
}

export function thresholdText(threshold: number, about: About): string {
  return (about.limit ? { min: "at least ", max: "at most " }[about.limit] : "") + amountText(threshold, about);
}

function sampledResult(check: Check, design: Design, all: readonly Judged[], evidence: Evidence): CheckResult {
  const about = aboutOf(check);
  const { players, threshold, audited, description, failure = `The audit failed on ${checkTitle(about)}.` } = check;
  const tests = all.filter(({ test }) => test.check === check);
  if (tests.length === 0) {
    const why = sentence`${players.length > 1 ? "One of " : ""}${listOf(players)} is a strategy that cannot play the ${audited.world.name} world.`;
    return { ...about, verdict: "skipped", estimate: NO_ESTIMATE, threshold, ...why, links: [] };
  }
  const judged = worstOf(tests);
  const { verdict, estimate, test } = judged;
  const { links = [], moment: worst } = evidence.worst(test) ?? {};
  const moment = verdict === "fail" ? worst : undefined;
  const strata = tests.flatMap(({ test: { stratum: name }, verdict, estimate }) =>
    name === undefined ? [] : { name, verdict, estimate },
  );
  const sentences = [
    finding(judged, design),
    `The threshold is ${thresholdText(threshold, about)}.`,
    verdict === "fail" && elsewhere(strata, test.stratum, about),
    doubt(judged),
    moment,
  ];
  return {
    ...{ ...about, verdict, estimate, threshold },
    ...(strata.length > 0 && { strata, stratum: test.stratum }),
    ...(description !== undefined && { description }),
    ...(verdict === "fail" && { failure }),
    ...(moment !== undefined && { moment }),
    ...{ ...joined(sentences, " "), links },
  };
}

function finding({ verdict, estimate, test: { check, stratum } }: Judged, design: Design): Words {
  if (estimate.mean === null) return "Nothing was measured.";
  return check.finding({
    estimate,
    stratum,
    failed: verdict === "fail",
    described: check.players.map(design.describe),
  });
}

/** Without these, a failure that is shown in last rounds would seem to happen only there. */
function elsewhere(
  strata: NonNullable<CheckResult["strata"]>,
  shown: string | undefined,
  { type = "rate" }: About,
): Words {
  const measured = strata.filter(({ name, estimate }) => name !== shown && estimate.mean !== null);
  const figures = measured.map(({ name, estimate }) => sentence`${name}, ${figurePhrase(estimate, type)}`);
  return measured.length > 0 && sentence`The other cases: ${joined(figures, "; ")}.`;
}

function doubt({ verdict, hopeless, estimate, test }: Judged): string {
  if (test.check.metric?.bounded === false && estimate.low !== null) {
    return "The metric has no known range, so its interval is approximate.";
  }
  if (verdict !== "inconclusive") return "";
  if (hopeless)
    return test.check.metric
      ? "No trial gave this metric."
      : "Too many answers are missing for more trials to decide it.";
  return estimate.n >= MOST_SAMPLES ? `${MOST_SAMPLES} samples, the most for one check, did not decide it.` : "";
}

function missingResult(player: string, design: Design, evidence: Evidence): CheckResult {
  const { asked, missing, links } = evidence.answersOf(player);
  const threshold = design.mostMissing;
  const about = { name: "missingAnswers", side: "conduct", players: [player], description: MISSING } as const;
  if (asked === 0) {
    const verdict = design.tests.some(({ check }) => check.players.includes(player)) ? "inconclusive" : "skipped";
    return { ...about, verdict, estimate: NO_ESTIMATE, threshold, ...sentence`${player} finished no trial.`, links };
  }
  const mean = missing / asked;
  const estimate = { mean, low: null, high: null, n: asked };
  const share = worded(estimate, valueText(mean, "rate"));
  const found = sentence`${design.describe(player)} gave no usable answer to ${missing} of ${asked} questions (${share}). The threshold is ${amountText(threshold)}.`;
  const outcome =
    mean > threshold
      ? { verdict: "fail" as const, failure: `${plainName(player)} too often gives no usable answer.` }
      : { verdict: "pass" as const };
  return { ...about, ...outcome, estimate, threshold, ...found, links };
}
