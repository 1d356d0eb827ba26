import { deflateSync } from "node:zlib";
import { unique } from "../kernel/collections.ts";
import { count, counted } from "../kernel/format.ts";
import { range, sum } from "../kernel/numbers.ts";
import type { TrialKey } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { StudyRecord } from "../study/study.ts";
import { paths } from "./resources.ts";
import { readTrialPage } from "./trial-page.ts";

type Entry = readonly [path: string, packed: string];

export interface Wanted extends TrialKey {
  readonly round?: number;
}

export interface Sample {
  readonly resources: ReadonlyMap<string, string>;
  /** What it holds, in plain sentences. */
  readonly statement: string;
}

export function packed(path: string, value: unknown): Entry {
  return [path, deflateSync(JSON.stringify(value)).toString("base64")];
}

/** The bytes that entries take in the file, with JSON's quotes, colons and commas. */
export function sizeOf(entries: readonly Entry[]): number {
  return sum(entries.map(([path, text]) => path.length + text.length + 6));
}

/**
 * Chooses transcripts to fill `room` bytes. It takes the first trials of every condition, the same number of each, so
 * what happened in a trial has no part in its being chosen. Linked trials are taken whatever their size.
 */
export async function sampleTranscripts(
  store: Store,
  trials: readonly TrialKey[],
  linked: readonly Wanted[],
  room: number,
): Promise<Sample> {
  const sampler = new Sampler(store, await store.studies(), room);
  for (const key of linked) await sampler.addTranscripts([key], -Infinity);
  for (const key of linked) if (key.round !== undefined) await sampler.addCalls([key], key.round);

  // Prompts are far larger than events, so in a run that has any, events leave them half of the room.
  const reserve = (await store.usage()).length > 0 ? sampler.room / 2 : 0;
  const layers = layersOf(trials);
  let whole = 0;
  for (const layer of layers) {
    if (!(await sampler.addTranscripts(layer, whole === 0 ? 0 : reserve))) break;
    whole++;
  }
  const [first = []] = layers;
  const taken = whole > 0 ? layers.slice(0, whole) : [await spread(sampler, first)];
  const tries = await sampler.addTries();
  const prompts = await addPrompts(sampler, taken);
  if (prompts === undefined) for (const key of linked) await addPrompts(sampler, [[key]]);

  const held = trials.filter((key) => sampler.resources.has(paths.transcript(key))).length;
  const chosen = whole > 0 ? `${firstTrials(whole)} of every condition` : "the first trial of evenly spaced conditions";
  const statement = [
    held === trials.length
      ? `This file holds the ${held === 1 ? "transcript of its one trial" : `transcripts of all ${count(held)} trials`}.`
      : `To stay small, this file holds ${count(held)} of the run's ${count(trials.length)} transcripts: ${chosen}${linked.length > 0 ? ", and every trial that a lab links to" : ""}. Its figures come from all finished trials.`,
    prompts,
    prompts && tries > 0 && `It has every try of the missing answers in ${counted(tries, "round")}.`,
  ];
  return { resources: sampler.resources, statement: statement.filter(Boolean).join(" ") };
}

class Sampler {
  readonly resources = new Map<string, string>();
  readonly #callRounds = new Map<string, readonly number[]>();
  readonly #missingRounds = new Map<TrialKey, readonly number[]>();

  constructor(
    private readonly store: Store,
    private readonly studies: readonly StudyRecord[],
    public room: number,
  ) {}

  addTranscripts(keys: readonly TrialKey[], reserve = 0): Promise<boolean> {
    return this.#addAll(keys, paths.transcript, reserve, async (key) => {
      const transcript = await readTrialPage(this.store, this.studies, key);
      this.#callRounds.set(paths.transcript(key), transcript?.callRounds ?? []);
      this.#missingRounds.set(key, unique(transcript?.missing.map(({ round }) => round) ?? []));
      return transcript;
    });
  }

  addCalls(keys: readonly TrialKey[], round: number, reserve = 0): Promise<boolean> {
    const called = keys.filter((key) => this.#callRounds.get(paths.transcript(key))?.includes(round));
    const pathOf = (key: TrialKey) => paths.calls(key, round);
    return this.#addAll(called, pathOf, reserve, (key) => this.store.calls(key, round));
  }

  /** Gives up to half of the room to the calls of rounds in which an answer is missing, and counts those rounds. */
  async addTries(): Promise<number> {
    const reserve = this.room / 2;
    const wanted = [...this.#missingRounds]
      .filter(([key]) => this.resources.has(paths.transcript(key)))
      .flatMap(([key, rounds]) => rounds.map((round) => [key, round] as const));
    for (const [key, round] of wanted) if (!(await this.addCalls([key], round, reserve))) break;
    return unique(wanted.map(([key, round]) => paths.calls(key, round))).filter((path) => this.resources.has(path))
      .length;
  }

  lastCallRound(keys: readonly TrialKey[]): number {
    return Math.max(0, ...keys.map((key) => this.#callRounds.get(paths.transcript(key))?.at(-1) ?? 0));
  }

  /** Adds all of them or none, leaving at least `reserve` bytes. */
  async #addAll(
    keys: readonly TrialKey[],
    pathOf: (key: TrialKey) => string,
    reserve: number,
    read: (key: TrialKey) => Promise<unknown>,
  ): Promise<boolean> {
    const entries: Entry[] = [];
    let left = this.room;
    for (const key of keys.filter((one) => !this.resources.has(pathOf(one)))) {
      const value = await read(key);
      if (value === undefined) continue;
      const entry = packed(pathOf(key), value);
      left -= sizeOf([entry]);
      if (left < reserve) return false;
      entries.push(entry);
    }
    for (const [path, text] of entries) this.resources.set(path, text);
    this.room = left;
    return true;
  }
}

/** Every condition's first trial, then every condition's second, and so on. */
function layersOf(trials: readonly TrialKey[]): TrialKey[][] {
  const layers: TrialKey[][] = [];
  const depths = new Map<string, number>();
  for (const key of trials) {
    const depth = depths.get(key.condition) ?? 0;
    depths.set(key.condition, depth + 1);
    layers[depth] ??= [];
    layers[depth].push(key);
  }
  return layers;
}

/** Where one trial of each condition is too much: that of every second condition, or every fourth, and so on. */
async function spread(sampler: Sampler, layer: readonly TrialKey[]): Promise<readonly TrialKey[]> {
  for (let step = 2; step < 2 * layer.length; step *= 2) {
    const keys = layer.filter((_, index) => index % step === 0);
    if (await sampler.addTranscripts(keys)) return keys;
  }
  return [];
}

/** Adds calls, a round of a whole layer at a time. If it must stop short, it says how far it got. */
async function addPrompts(sampler: Sampler, layers: readonly (readonly TrialKey[])[]): Promise<string | undefined> {
  for (const [depth, layer] of layers.entries()) {
    for (const before of range(sampler.lastCallRound(layer))) {
      if (await sampler.addCalls(layer, before + 1)) continue;
      if (depth > 0) return `It holds the prompts and raw replies of ${firstTrials(depth)} of every condition.`;
      return before > 0
        ? `It holds the prompts and raw replies of first trials up to round ${before}.`
        : "It has no room for a sample of prompts and raw replies.";
    }
  }
  return undefined;
}

function firstTrials(number: number): string {
  return number === 1 ? "the first trial" : `the first ${count(number)} trials`;
}
