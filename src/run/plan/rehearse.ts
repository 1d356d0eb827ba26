import { setImmediate as nextTurn } from "node:timers/promises";
import { getOrInsert } from "../../kernel/collections.ts";
import { freeContext, type Journal } from "../../kernel/journal.ts";
import { isObject, type Json, type JsonObject } from "../../kernel/json.ts";
import { MAX_TRIES } from "../../kernel/obtain.ts";
import type { Posed } from "../../kernel/pose.ts";
import type { Question, Reading } from "../../kernel/question.ts";
import { deriveSeed, seededRandom } from "../../kernel/random.ts";
import { sampleAnswer } from "../../kernel/sample-answer.ts";
import { type JsonSchema, schemaText } from "../../kernel/schema.ts";
import { findStrategy, strategyPlayer } from "../../kernel/strategy-player.ts";
import { playTrial } from "../../kernel/trial.ts";
import type { World } from "../../kernel/world.ts";
import { type Condition, isBuiltIn } from "../../study/study.ts";
import { offlinePlayers } from "../setup.ts";
import { type CacheLoad, CacheMeter } from "./cache-meter.ts";
import { PromptSample } from "./prompt-sample.ts";

/** The length of a stand-in's replies, in characters, where they have free text to fill. */
const REPLY_CHARACTERS = 300;

/** Free text is filled with this, so that the part of a prompt which grows with a model's wordiness can be counted. */
const FILLER = "¤";
const FILLED = new RegExp(`${FILLER}+`, "g");

/** What one player is asked in one trial. Sizes are in characters. */
export interface PlayerLoad extends CacheLoad {
  calls: number;
  fixedInput: number;
  /** The part of the prompts that repeats what players wrote. */
  echoedInput: number;
  schemas: number;
  output: number;
}

const NO_LOAD: PlayerLoad = {
  calls: 0,
  fixedInput: 0,
  echoedInput: 0,
  schemas: 0,
  output: 0,
  cacheRead: 0,
  cacheWritten: 0,
};

export interface Rehearsal {
  readonly workloads: ReadonlyMap<string, PlayerLoad>;
  /** The players called at each step of the chain of calls that must follow each other. */
  readonly steps: readonly ReadonlySet<string>[];
}

/**
 * Plays one trial with a stand-in for every model and agent, to size its prompts. Nothing of it is kept.
 * @param advanced Hears what share of the rounds has been played.
 */
export async function rehearse(
  condition: Condition,
  world: World,
  advanced?: (share: number) => void,
): Promise<Rehearsal> {
  const { params, weights = [] } = world.abridge?.(condition.params) ?? { params: condition.params };
  const workloads = new Map<string, PlayerLoad>();
  const meters = new Map<string, InputMeter>();
  const steps: Set<string>[] = [];
  let step: { players: Set<string>; over: Promise<void> } | undefined;
  let stepsOwed = 0;
  const guess = standInFor(world);

  /** Calls made in one turn of the event loop are those that the rules let go together. */
  const beginStep = (weight: number) => {
    const players = new Set<string>();
    for (stepsOwed += weight; stepsOwed >= 0.5; stepsOwed--) steps.push(players);
    const over = nextTurn().then(() => {
      step = undefined;
    });
    return { players, over };
  };

  const standIn: Journal["standIn"] = async (question, name) => {
    const weight = weights[question.round - 1] ?? 1;
    const { reading, reply } = answerWith(question, (attempt) => guess(question, attempt));
    const load = getOrInsert(workloads, name, () => ({ ...NO_LOAD }));
    const newMeter = () => new InputMeter(load, new CacheMeter(load, condition.players[name]));
    const meter = getOrInsert(meters, `${name}\n${question.kind}`, newMeter);
    meter.count(question, weight);
    load.calls += weight;
    load.fixedInput += weight * (condition.players[name]?.system?.length ?? 0);
    load.schemas += weight * schemaText(question.schema).length;
    load.output += weight * JSON.stringify(reply).length;
    step ??= beginStep(weight);
    step.players.add(name);
    await step.over;
    return reading;
  };
  const closeRound: Journal["closeRound"] = async (round, _events, rounds) => advanced?.(round / rounds);
  // A user's scoring is tried too, so that a fault in it shows before anything is paid for.
  const played = isBuiltIn(condition.world) ? { ...world, observe: () => [] } : world;
  await playOffline({ ...condition, params: params as JsonObject }, played, 1, standIn, closeRound);
  for (const load of workloads.values()) load.calls = Math.round(load.calls);
  return { workloads, steps };
}

/** Adds one kind of question's prompts to a workload. One that is not read counts as the mean of the two around it that are. */
class InputMeter {
  readonly #sample = new PromptSample();
  #last = { fixed: 0, echoed: 0 };
  /** The weight of those passed over since the last that was read. So far, they are counted at its size. */
  #passed = 0;

  constructor(
    private readonly load: PlayerLoad,
    private readonly cache: CacheMeter,
  ) {}

  count(question: Question, weight: number): void {
    const prompt = this.#sample.read(question);
    this.cache.count(question, prompt, weight);
    const fixed = prompt?.replace(FILLED, "").length ?? this.#last.fixed;
    const echoed = prompt === undefined ? this.#last.echoed : prompt.length - fixed;
    this.load.fixedInput += weight * fixed + (this.#passed * (fixed - this.#last.fixed)) / 2;
    this.load.echoedInput += weight * echoed + (this.#passed * (echoed - this.#last.echoed)) / 2;
    this.#passed = prompt === undefined ? this.#passed + weight : 0;
    this.#last = { fixed, echoed };
  }
}

/** Plays a trial with no key, module or request: strategies are themselves, and `standIn` answers for the rest. */
export async function playOffline(
  condition: Condition,
  world: World,
  trial: number,
  standIn: NonNullable<Journal["standIn"]>,
  closeRound?: Journal["closeRound"],
): Promise<void> {
  const players = offlinePlayers(condition, world, () => Promise.reject(new Error("A rehearsal makes no call.")));
  await playTrial({ ...condition, world, players, trial, journal: { ...forgetfulJournal(closeRound), standIn } });
}

/** Guesses as often as a model may. The first reply is given too, with its free text filled. */
export function answerWith(question: Posed<unknown, unknown>, guess: (attempt: number) => unknown, fill = padded) {
  const tried = (attempt: number): { reply: unknown; reading: Reading } => {
    const bare = guess(attempt);
    const reading = question.read(bare);
    if (!("answer" in reading)) return { reply: bare, reading };
    const answer = fill(reading.answer, question.schema) as Json;
    return { reply: answer, reading: { answer } };
  };
  let { reply, reading } = tried(1);
  for (let attempt = 2; attempt <= MAX_TRIES && !("answer" in reading); attempt++) reading = tried(attempt).reading;
  return { reply, reading };
}

/** Answers in a model's place: by the world's stand-in, or else at random from the schema. */
export function standInFor(world: World): (question: Question, attempt: number) => unknown {
  const standIn = world.standIn === undefined ? undefined : strategyPlayer("", findStrategy(world, world.standIn));
  return (question, attempt) =>
    standIn && attempt === 1
      ? standIn.decide(question)
      : sampleAnswer(question.schema, seededRandom(deriveSeed(question.seed, attempt)), () => "");
}

export function forgetfulJournal(closeRound: Journal["closeRound"] = async () => {}): Journal {
  const context = freeContext();
  return {
    find: async () => undefined,
    record: async (header, make) => ({ ...header, ...(await make(context)) }),
    closeRound,
  };
}

/** Fills an answer's free text evenly, up to the usual length of a reply. */
function padded(answer: Json, schema: JsonSchema): unknown {
  let fields = 0;
  const bare = withText(answer, schema, () => {
    fields++;
    return "";
  });
  const each = Math.max(40, (REPLY_CHARACTERS - JSON.stringify(bare).length) / fields);
  return fields === 0 ? answer : withText(answer, schema, () => FILLER.repeat(each));
}

function withText(value: unknown, schema: JsonSchema | undefined, text: () => string): unknown {
  if (Array.isArray(value)) return value.map((item) => withText(item, schema?.items, text));
  if (isObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, withText(inner, schema?.properties?.[key], text)]),
    );
  }
  // A string without a space in it is an id, and must stay as it is.
  const free =
    typeof value === "string" && schema?.type === "string" && !schema.enum && (value === "" || value.includes(" "));
  return free ? text().slice(0, schema.maxLength) : value;
}
