import { InputError } from "../../kernel/errors.ts";
import type { Json } from "../../kernel/json.ts";
import { type ForkOptions, fork as runFork } from "../../labs/fork/fork.ts";
import { attended } from "../attended.ts";
import type { RunFlags } from "../flags.ts";
import { printLab } from "../print-lab.ts";

type Flags = RunFlags & Omit<ForkOptions, "run" | "answer"> & { answer?: string; player?: string[]; json?: boolean };

export async function fork(run: string, flags: Flags): Promise<void> {
  const { answer, player = [], json, ...settings } = flags;
  const change = {
    answer: answer === undefined ? undefined : parseAnswer(answer),
    players: Object.fromEntries(player.map(parseSwap)),
  };
  printLab(await attended(flags, (options) => runFork({ ...settings, ...change, ...options, run })), run, json);
}

function parseAnswer(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`--answer takes JSON, as in --answer '{"FIELD": "VALUE"}'.`);
  }
}

function parseSwap(flag: string): [number, string] {
  const [, seat, spec] = /^\s*(\d+)\s*=(.+)$/s.exec(flag) ?? [];
  if (seat && spec) return [Number(seat), spec.trim()];
  throw new InputError("--player takes seat=spec, as in --player 0=strategy/NAME.");
}
