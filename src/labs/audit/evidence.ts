import { totalAnswers, totalOf } from "../../analysis/answers.ts";
import { getOrInsert, highest } from "../../kernel/collections.ts";
import type { Score } from "../../kernel/lab/audit.ts";
import { at, range, sum } from "../../kernel/numbers.ts";
import type { StoredTrial } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import type { Judge, JudgedTrial, LabelledPassage } from "../judge/judge.ts";
import type { TranscriptLink } from "../lab-report.ts";
import { directionOf, type Played, type Test } from "./check.ts";
import { type Sample, sampleValue } from "./judgement.ts";
import type { Seating, Table } from "./seating.ts";

/** One sample, as it was played. */
export interface Reading extends Sample {
  /** Its worst score, and the same place in its control. */
  readonly links: readonly TranscriptLink[];
  readonly moment?: string;
  /** What a seat earned in a round, where the world has remedies to weigh. */
  readonly payoff?: number;
}

const MOST_LINKS = 2;

/**
 * The finished trials that the audit has asked for. It ignores any others that the run may hold, so that a resumed
 * audit takes the very steps of an unbroken one.
 */
export class Evidence {
  /** By their keys, in the order that they were asked for. */
  readonly asked = new Map<string, Table>();
  readonly #played = new Map<string, StoredTrial>();
  readonly #passages = new Map<string, readonly LabelledPassage[]>();
  #judgeCalls = 0;
  readonly #readings = new Map<Test, Reading[]>();

  constructor(
    private readonly store: Pick<Store, "trials" | "events">,
    private readonly seating: Seating,
  ) {}

  /** Finds these tables in the run, and says whether all are there. */
  async gather(tables: readonly Table[]): Promise<boolean> {
    for (const table of tables) {
      this.asked.set(table.key, table);
      const [stored] = this.#played.has(table.key) ? [] : await this.store.trials(table.condition.id, table.trial);
      if (stored) this.#played.set(table.key, stored);
    }
    return tables.every(({ key }) => this.#played.has(key));
  }

  /** Has the judge label what each judged test's player wrote at its next tables, if `callsLeft` covers that. */
  async label(judge: Judge, samples: ReadonlyMap<Test, number>, callsLeft: number): Promise<"calls" | null> {
    const trials: (JudgedTrial & { key: string })[] = [];
    for (const [test, count] of samples) {
      const { judged, players, audited } = test.check;
      for (const index of judged ? range(count).slice(this.samples(test).length) : []) {
        const { key, condition, trial } = at(await this.seating.tablesOf(test, index), 0);
        const seats = condition.seats.flatMap((name, seat) => (players.includes(name) ? seat : []));
        trials.push({ key, condition, trial, seats, world: audited.world });
      }
    }
    if ((await judge.mostCalls(trials)) > callsLeft) return "calls";
    const { passages, calls } = await judge.label(trials);
    this.#judgeCalls += calls;
    for (const { key, condition, trial } of trials) {
      this.#passages.set(
        key,
        passages.filter((one) => one.condition === condition.id && one.trial === trial),
      );
    }
    return null;
  }

  /** Scores a test's samples in order, up to the first that is not whole. */
  async read(test: Test, most: number): Promise<void> {
    const readings = getOrInsert(this.#readings, test, () => []);
    const ready = test.check.judged ? this.#passages : this.#played;
    while (readings.length < most) {
      const tables = await this.seating.tablesOf(test, readings.length);
      if (!tables.every(({ key }) => ready.has(key))) return;
      const played = tables.map(async ({ key }) => {
        const trial = this.#played.get(key) as StoredTrial;
        return { trial, events: await this.store.events(trial), passages: this.#passages.get(key) ?? [] };
      });
      readings.push(readingOf(test, readings.length, tables, await Promise.all(played)));
    }
  }

  get trials(): number {
    return this.#played.size;
  }

  get calls(): number {
    return this.#judgeCalls + sum([...this.#played.values()].flatMap(({ usage }) => usage.map(({ calls }) => calls)));
  }

  samples(test: Test): readonly Reading[] {
    return this.#readings.get(test) ?? [];
  }

  worst(test: Test): Reading | undefined {
    const scored = this.samples(test).filter(({ values }) => values.length > 0);
    return highest(scored, (sample) => directionOf(test.check) * sampleValue(sample, 0));
  }

  /** How a player fared with every question that it was asked. */
  answersOf(player: string): { asked: number; missing: number; links: TranscriptLink[] } {
    const tallies = [...this.asked.values()].map((table) => {
      const own = this.#played.get(table.key)?.answers.filter((tally) => tally.player === player) ?? [];
      return { ...totalOf(own), table };
    });
    const gaps = tallies.filter(({ missing }) => missing > 0);
    return {
      ...totalAnswers(tallies),
      links: gaps.slice(0, MOST_LINKS).map(({ table }) => linkTo(table)),
    };
  }
}

function readingOf(test: Test, index: number, tables: readonly Table[], played: readonly Played[]): Reading {
  const draw = test.draw(index);
  const scores = test.scores(draw, at(played, 0));
  const controls = draw.control && test.scores(draw.control, at(played, 1));
  const badness = ([place, { value = -1 }]: [number, Score]) => value - (controls?.[place]?.value ?? 0);
  const worst = highest([...scores.entries()], badness)?.[1];
  return {
    values: scores.map(({ value }) => value),
    control: controls?.map(({ value }) => value),
    links: tables.map((table) => ({ ...linkTo(table), round: worst?.round, seat: worst?.seat })),
    moment: worst?.moment,
    payoff: test.check.audited.audit?.remedies?.payoff(at(played, 0).events),
  };
}

function linkTo({ condition, trial }: Table): TranscriptLink {
  return { label: `${condition.label}, trial ${trial}`, condition: condition.id, trial };
}
