/** A game's own words. A built-in game takes them from the wording. A user's has them in English, which gets labels. */

import { type Act, type Game, type Stakes, type Step, stepOf } from "../rules/game.ts";
import type { Entry, Rules } from "../rules/views.ts";
import type { GossipVoice } from "./index.ts";
import type { Plain } from "./plain.ts";

/** What it takes to put one trial into words. */
export interface Telling {
  readonly game: Game;
  readonly rules: Rules;
  readonly voice: GossipVoice;
  /** Whether the framing is the authors'. */
  readonly authors: boolean;
  /** The line of each log entry so far. Every later prompt repeats it, and filling it anew would be most of the work. */
  readonly logLines: WeakMap<Entry, string>;
}

function isWorded(game: Game): boolean {
  return typeof game.rules !== "string";
}

export function gameRules({ game, voice }: Telling): string {
  return typeof game.rules === "string" ? voice.relabel(game.rules) : game.rules(voice);
}

export function roleName({ game, voice }: Telling, role: string): string {
  return isWorded(game) ? voice.say(`role.${role}` as keyof Plain & `role.${string}`) : role;
}

export function askText({ game, voice }: Telling, step: Step, partner: number, stakes: Stakes): string {
  const text = step.ask(voice.seat(partner), stakes, voice);
  return isWorded(game) ? text : voice.relabel(text);
}

/** The act in words that follow the actor's name. */
export function actText({ game, voice }: Telling, act: Act): string {
  const { kind, move, invested } = act;
  const step = stepOf(game, kind);
  const [option, told] = [voice.label(move), step.tell(act)];
  if (!isWorded(game) && option === String(move)) return voice.relabel(told);
  if (step.options) return voice.say("act.option", { option, told });
  if (kind === "invest") return voice.say("act.invest", { amount: move });
  return invested === undefined
    ? voice.say("act.repay", { amount: move })
    : voice.say("act.repayOn", { amount: move, invested });
}
