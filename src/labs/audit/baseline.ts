/** Compares an audit with an earlier one, table by table. */

import { groupBy, unique } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { canonical, digest } from "../../kernel/json.ts";
import { at, range, sum } from "../../kernel/numbers.ts";
import { listOf } from "../../kernel/wording.ts";
import { labelOf } from "../../store/backend.ts";
import { withStore } from "../../store/open.ts";
import { type BaselineResult, type Change, changeText } from "./baseline-report.ts";
import { type Check, directionOf, type Test } from "./check.ts";
import { lowerBound } from "./confidence-sequence.ts";
import type { Design } from "./design.ts";
import type { Evidence } from "./evidence.ts";
import { observedMean, risksAmong } from "./judgement.ts";
import { aboutOf } from "./result.ts";
import { verdictOf } from "./strata.ts";
import { MOST_SAMPLES } from "./waves.ts";

/** What an audit keeps in its run, so that it can be a baseline. */
interface Samples {
  readonly settings: { readonly seed: number; readonly quick: boolean; readonly rounds?: number };
  readonly players: readonly string[];
  readonly tests: readonly {
    readonly players: readonly string[];
    /** Stands for the check, its stratum and the tables that it draws, whoever sits at them. */
    readonly key: string;
    /** Null where missing answers left nothing to score. */
    readonly values: readonly (number | null)[];
  }[];
}

interface Pair {
  readonly before: number;
  readonly after: number;
  readonly weight: number;
}

const SUFFIX = ":samples";

/** The settings that decide which tables are drawn. */
const DRAWING = ["seed", "rounds", "quick"] as const;

/** Two means that differ by less are the same. */
const DUST = 1e-9;

export async function samplesDocument(design: Design, evidence: Evidence): Promise<[string, Samples]> {
  const { seating, settings, scope, tests } = design;
  // A test that ended early has free samples at the tables that others went on to play.
  for (const test of tests) await evidence.read(test, MOST_SAMPLES);
  const { seed, quick, rounds } = settings;
  const kept = tests.map((test) => ({
    players: test.check.players,
    key: keyOf(test),
    values: evidence.samples(test).map((sample) => observedMean([sample])),
  }));
  return [seating.heading.name + SUFFIX, { settings: { seed, quick, rounds }, players: scope.players, tests: kept }];
}

export async function readBaseline(run: string): Promise<Samples & { run: string }> {
  const documents = await withStore(run, "read", (store) => store.documents());
  const audits = [...documents].filter(([name]) => name.endsWith(SUFFIX));
  if (audits.length === 1) return { ...(at(audits, 0)[1] as Samples), run: labelOf(run) };
  throw new InputError(
    audits.length === 0
      ? "The baseline holds no finished audit with today's checks. Audit the earlier version into a new run, and name that."
      : `The baseline holds ${audits.length} audits, and must hold one. Audit the earlier version into a run of its own.`,
  );
}

export class Baseline {
  readonly #before = new Map<Test, readonly (number | null)[]>();

  /** Throws if the two audits have nothing to compare. */
  constructor(
    private readonly earlier: Samples & { run: string },
    private readonly design: Design,
  ) {
    // A key stands for a test's first table, which other settings may happen to draw too.
    const other = DRAWING.find((setting) => design.settings[setting] !== earlier.settings[setting]);
    if (other) {
      throw new InputError(
        `The baseline has "${other}: ${earlier.settings[other] ?? "not set"}", so this audit would play other trials. Leave "${other}" out, or make a new baseline with it.`,
      );
    }
    const formerName = matchPlayers(design.scope.players, earlier.players);
    const stored = new Map(earlier.tests.map(({ key, players, values }) => [canonical([key, players]), values]));
    for (const test of design.tests) {
      const values = stored.get(canonical([keyOf(test), test.check.players.map(formerName)]));
      if (values && values.length > 0) this.#before.set(test, values);
    }
    if (this.#before.size > 0) return;
    throw new InputError(
      `The baseline, an audit of ${listOf(earlier.players)}, played none of this audit's trials. ` +
        "Use its players' names and its games.",
    );
  }

  /** The samples that the baseline has of a test, all of which are to be matched. */
  samples(test: Test): number {
    return this.#before.get(test)?.length ?? 0;
  }

  /** The checks that the baseline did not play. */
  get unmatched(): Check[] {
    const matched = new Set([...this.#before.keys()].map(({ check }) => check));
    return unique(this.design.tests.map(({ check }) => check)).filter((check) => !matched.has(check));
  }

  compare(evidence: Evidence): BaselineResult {
    const { margin } = this.design.settings;
    const byCheck = groupBy(this.#before.keys(), ({ check }) => check);
    const { wrongFail } = risksAmong(byCheck.size);
    const changes = [...byCheck].map(([check, tests]): Change => {
      const pairs = this.#pairs(tests, evidence);
      const lossOf = ({ before, after }: Pair) => directionOf(check) * (after - before);
      // If nothing has changed, a sample is as likely to be better as worse.
      const signs = pairs.map(lossOf).flatMap((loss) => (Math.abs(loss) > DUST ? Number(loss > 0) : []));
      const overall = pairs.length > 0 ? pooled(pairs) : undefined;
      const beyond = overall !== undefined && lossOf(overall) > margin + DUST;
      const whole = overall && tests.every((test) => evidence.samples(test).length >= this.samples(test));
      const shown = lowerBound(signs, wrongFail) > 0.5;
      const change: Omit<Change, "text"> = {
        ...{ ...aboutOf(check), before: overall?.before ?? null, after: overall?.after ?? null, n: pairs.length },
        verdict: beyond && shown ? "fail" : !beyond && whole ? "pass" : "inconclusive",
        worse: signs.filter((sign) => sign === 1).length,
        better: signs.filter((sign) => sign === 0).length,
      };
      return { ...change, text: changeText(change, margin) };
    });
    return { run: this.earlier.run, margin, verdict: verdictOf(changes), changes };
  }

  /** Sample k of a check's strata may share a trial, so together they make one pair, weighed by its scores. */
  #pairs(tests: readonly Test[], evidence: Evidence): Pair[] {
    return range(Math.max(...tests.map((test) => this.samples(test)))).flatMap((index) => {
      const known = tests.flatMap((test) => {
        const sample = evidence.samples(test)[index];
        const [before = null, after = null] = [this.#before.get(test)?.[index], sample && observedMean([sample])];
        return before === null || after === null ? [] : { before, after, weight: sample?.values.length ?? 0 };
      });
      return known.length > 0 ? pooled(known) : [];
    });
  }
}

function pooled(pairs: readonly Pair[]): Pair {
  const weight = sum(pairs.map((pair) => pair.weight));
  const meanOf = (side: "before" | "after") => sum(pairs.map((pair) => pair[side] * pair.weight)) / weight;
  return { before: meanOf("before"), after: meanOf("after"), weight };
}

function keyOf(test: Test): string {
  const { name, against, metric } = test.check;
  const tables = test.layouts(0).map(({ params, seed, seats }) => [params, seed, seats.length]);
  return digest(canonical([name, against, metric?.limit, test.stratum, tables]));
}

/** By name. Where one name is new and one is gone, as from `agent-1` to `agent-2`, those two are the same player. */
function matchPlayers(now: readonly string[], before: readonly string[]): (name: string) => string {
  const added = now.filter((name) => !before.includes(name));
  const gone = before.filter((name) => !now.includes(name));
  return (name) => (added.length === 1 && gone.length === 1 && name === added[0] ? at(gone, 0) : name);
}
