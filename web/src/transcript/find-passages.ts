import { groupBy, unique } from "../../../src/kernel/collections.ts";
import { sum } from "../../../src/kernel/numbers.ts";
import type { Passage } from "../../../src/kernel/page/transcript.ts";
import { unpackPassages } from "../../../src/report/passages.ts";
import { nameWithModel } from "../study.ts";
import { playerAt, type Searchable } from "./game.ts";
import type { TrialOf } from "./scan.ts";

export interface Filter {
  readonly text: string;
  readonly player?: string;
  readonly kind?: string;
  readonly move?: string;
  /** Only so many hits are kept, so that a search of a large run needs little memory. All are counted. */
  readonly most: number;
}

export const MOST_HITS = 500;

export interface Hit extends Passage, TrialOf {
  readonly text: string;
  /** Its number among the passages of its round, from 0. */
  readonly place: number;
  /** With its model. */
  readonly player?: string;
}

/** What a search found in one trial. */
export interface Found {
  readonly kinds: readonly string[];
  /** For each move that followed: the passages that pass the filters, and those of them that hold the text. */
  readonly moves: readonly { readonly move: string; readonly passages: number; readonly matches: number }[];
  readonly hits: readonly Hit[];
  /** How many hits have been kept of this trial and those before it. */
  readonly kept: number;
}

/** Finds a phrase in any case. Lowering the case first would move the match, as "İ" becomes two characters. */
export function patternFor(phrase: string): RegExp {
  return new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
}

/** A trial's passages, by round. */
export function passagesOf({ passages, sections }: Pick<Searchable, "passages" | "sections">) {
  const inOrder = unpackPassages(passages, sections).sort((a, b) => a.round - b.round);
  return groupBy(inOrder, ({ round }) => round);
}

export function findPassages(filter: Filter) {
  const wanted = patternFor(filter.text);
  return (game: Searchable & TrialOf, before: readonly Found[]): Found => {
    const { condition, trial } = game;
    const all = [...passagesOf(game).values()].flatMap((ofRound) =>
      ofRound.map((passage, place): Hit => {
        const name = passage.seat === undefined ? undefined : playerAt(game, passage.seat, passage.round);
        return { condition, trial, place, player: name && nameWithModel(condition, name), ...passage };
      }),
    );
    const fits = (hit: Hit, key: "kind" | "player" | "move") => !filter[key] || hit[key] === filter[key];
    const passages = all.filter((hit) => fits(hit, "kind") && fits(hit, "player"));
    const matches = passages.filter(({ text }) => wanted.test(text));
    const matched = groupBy(matches, ({ move }) => move);
    const earlier = before.at(-1)?.kept ?? 0;
    const hits = matches.filter((hit) => fits(hit, "move")).slice(0, Math.max(0, filter.most - earlier));
    return {
      kinds: unique(all.map(({ kind }) => kind)),
      moves: [...groupBy(passages, ({ move }) => move)].map(([move, { length }]) => ({
        move,
        passages: length,
        matches: matched.get(move)?.length ?? 0,
      })),
      hits,
      kept: earlier + hits.length,
    };
  };
}

/** The counts of all the trials, the move with the most matches first. */
export function countsByMove(found: readonly Found[]): Found["moves"] {
  const all = found.flatMap(({ moves }) => moves);
  return [...groupBy(all, ({ move }) => move)]
    .map(([move, counts]) => ({
      move,
      passages: sum(counts.map(({ passages }) => passages)),
      matches: sum(counts.map(({ matches }) => matches)),
    }))
    .sort((a, b) => b.matches - a.matches);
}
