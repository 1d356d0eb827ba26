/** The one file that touches node-llama-cpp. The package is optional, so none of its types is exported from here. */

import type { Llama, LlamaContext, LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";
import { InputError, messageOf } from "../../../kernel/errors.ts";
import { range } from "../../../kernel/numbers.ts";
import { chatFormat, type Vocabulary } from "./chat-format.ts";
import { Lockstep } from "./lockstep.ts";
import { once } from "./once.ts";
import { Sequences, type Signals } from "./sequences.ts";
import { watchFreeCores } from "./threads.ts";

interface Job {
  readonly prompt: string;
  readonly system: string | undefined;
  readonly grammar: string;
  readonly maxTokens: number | undefined;
  readonly sampling: Readonly<Record<"temperature" | "topP" | "topK" | "minP" | "seed", number>>;
}

interface Completion {
  readonly text: string;
  readonly finish: "stop" | "length" | "context_window";
  readonly inputTokens: number;
  readonly cachedTokens: number;
  readonly outputTokens: number;
  /** From when the prompt had a sequence, or 0 if it never did. */
  readonly latencyMs: number;
}

/** A loaded model with a context window. */
export interface Window {
  readonly size: number;
  complete(job: Job, signals: Signals): Promise<Completion>;
}

export interface Engine {
  /** The version of llama.cpp, and the device that it runs on. */
  readonly host: string;
  open(path: string, contextSize: number | undefined): Promise<Window>;
  close(): Promise<void>;
}

const INSTALL = "npm install node-llama-cpp@3.21.1";
const USUAL_CONTEXT_SIZE = 8192;
const MOST_SEQUENCES = 5;

export async function startEngine(log: (line: string) => void): Promise<Engine> {
  const library = await import("node-llama-cpp").catch((error: unknown) => {
    throw new InputError(
      `local/ models need the optional package node-llama-cpp. Install it beside cheaptalk with \`${INSTALL}\`. ` +
        `(${messageOf(error)})`,
    );
  });
  const quiet = { progressLogs: false, logLevel: library.LlamaLogLevel.error };
  const llama = await library
    .getLlama({ ...quiet, build: "never", skipDownload: true, logger: (_level, line) => log(line.trim()) })
    .catch((error: unknown) => {
      throw new InputError(
        `node-llama-cpp has no ready-made build that runs here (${messageOf(error)}). ` +
          `Reinstall it with \`${INSTALL}\`, or serve the model with llama-server or Ollama.`,
      );
    });
  const stopWatching = watchFreeCores(llama.cpuMathCores, (threads) => {
    llama.maxThreads = threads;
  });
  const models = new Map<string, Promise<LlamaModel>>();
  const windows = new Map<string, Promise<Window>>();
  const pools: Pool[] = [];

  async function openWindow(model: LlamaModel, size: number): Promise<Window> {
    const format = chatFormat(vocabularyOf(model));
    const context = await createContext(llama, model, size);
    const sequences = range(context.totalSequences).map(() => context.getSequence());
    const pool: Pool = new Sequences(sequences);
    pools.push(pool);
    const lockstep = new Lockstep();

    async function complete(job: Job, signals: Signals): Promise<Completion> {
      const prompt = format(job.prompt, job.system);
      // At a full window the library would drop the start of the prompt unannounced, so we stop short of it.
      const room = size - prompt.length - 2;
      const unanswered = { text: "", inputTokens: prompt.length, cachedTokens: 0, outputTokens: 0, latencyMs: 0 };
      if (room <= 0) return { ...unanswered, finish: "context_window" };
      const grammar = await llama.createGrammar({ grammar: job.grammar });
      const grammarEvaluationState = new library.LlamaGrammarEvaluationState({ model, grammar });
      const limit = Math.min(room, job.maxTokens ?? room);

      return pool.lend(prompt.slice(0, -1), signals, async (sequence, { reused, since }) => {
        const options = { ...job.sampling, grammarEvaluationState, evaluationPriority: rank(sequences, sequence) };
        const reply = await take(lockstep.follow(sequence.evaluate(prompt.slice(-1), options)), limit, signals.abort);
        return {
          text: model.detokenize(reply, true),
          finish: reply.length < limit ? "stop" : limit === room ? "context_window" : "length",
          inputTokens: prompt.length,
          cachedTokens: reused,
          outputTokens: reply.length,
          latencyMs: Math.round(performance.now() - since),
        };
      });
    }
    return { size, complete };
  }

  return {
    host: `llama.cpp ${llama.llamaCppRelease.release} (${llama.gpu || "cpu"})`,
    async open(path, contextSize) {
      try {
        const model = await once(models, path, () => llama.loadModel({ modelPath: path }));
        const trained = model.trainContextSize;
        const size = contextSize ?? Math.min(USUAL_CONTEXT_SIZE, trained);
        if (size > trained) throw new Error(`contextSize is ${size}, but it was trained for ${trained} tokens`);
        return await once(windows, `${size} ${path}`, () => openWindow(model, size));
      } catch (error) {
        throw new InputError(`Cannot load the model ${path}: ${messageOf(error)}.`);
      }
    },
    async close() {
      await Promise.allSettled(models.values());
      await Promise.allSettled(windows.values());
      await Promise.all(pools.map((pool) => pool.idle()));
      stopWatching();
      await llama.dispose();
    },
  };
}

type Pool = Sequences<Token, LlamaContextSequence>;

function vocabularyOf(model: LlamaModel): Vocabulary<Token> {
  const template = model.fileInfo.metadata.tokenizer.chat_template;
  if (!template) throw new Error("it has no chat template, so it is not an instruct model");
  const { bos, bosString, eosString, shouldPrependBosToken } = model.tokens;
  return {
    template,
    startText: bosString ?? "",
    endText: eosString ?? "",
    startToken: shouldPrependBosToken && bos !== null ? bos : undefined,
    tokenise: (text, as) => model.tokenize(text, as === "markup", "trimLeadingSpace"),
    specialText(token) {
      const { control, userDefined } = model.getTokenAttributes(token);
      return control || userDefined ? model.detokenize([token], true) : undefined;
    },
  };
}

/** Each sequence has a whole window of its own, so fewer are made where memory is short. */
async function createContext(llama: Llama, model: LlamaModel, contextSize: number): Promise<LlamaContext> {
  for (let sequences = MOST_SEQUENCES; ; sequences = Math.floor(sequences / 2)) {
    try {
      return await model.createContext({
        contextSize,
        sequences,
        threads: llama.cpuMathCores,
        batching: {
          // llama.cpp only evaluates sequences together if a batch lists them in order.
          itemPrioritizationStrategy: ({ items }) =>
            items
              .toSorted((a, b) => a.evaluationPriority - b.evaluationPriority)
              .map((item) => ({ item, processAmount: item.tokens.length })),
        },
      });
    } catch (error) {
      if (sequences === 1) throw error;
    }
  }
}

/** A batch's items do not name their sequences, so the priority carries the order. */
function rank(sequences: readonly LlamaContextSequence[], sequence: LlamaContextSequence) {
  return (sequences.indexOf(sequence) + 1) as 1 | 2 | 3 | 4 | 5;
}

async function take(tokens: AsyncIterable<Token>, limit: number, abort: AbortSignal): Promise<Token[]> {
  const taken: Token[] = [];
  for await (const token of tokens) {
    abort.throwIfAborted();
    if (taken.push(token) >= limit) break;
  }
  return taken;
}
