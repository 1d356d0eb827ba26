import { capitalised, counted } from "../../../src/kernel/format.ts";
import type { RunState, RunStatus } from "../../../src/report/resources.ts";
import { WAITING_FOR } from "../../../src/store/status/progress.ts";

export interface Words {
  /** It holds no figure, so it changes only when the state or its cause does. */
  readonly headline: string;
  /** What the state means, or what to do about it. */
  readonly advice?: string;
}

type Cause<State> = Extract<RunState, { state: State }> extends { cause: infer Code extends string } ? Code : never;

const PAUSES: Record<Cause<"paused">, [cause: string, remedy: string]> = {
  key: ["a key is missing or was refused", "Set a working key in the environment or in .env."],
  quota: ["the provider's credit or quota is spent", "Add credit, or wait for the quota to renew."],
  budget: ["the budget cannot cover the next call", "Give a higher --budget."],
  outage: ["a player could not be reached", "Check its address, or wait until it answers again."],
  disk: ["the disk is full", "Free some space."],
  "missing-answers": ["too many answers are missing", "Change the player's settings, or add --allow-missing."],
  person: ["a person left the game", "They will be asked the same question again."],
};

const STOPS: Record<Cause<"stopped">, [cause: string, meaning: string]> = {
  interrupted: ["it was interrupted", "Ctrl-C or another signal ended its command."],
  died: ["its process died", "It was killed, crashed, or could no longer write to the run. Its stored answers stand."],
  error: ["it met an error", "The terminal that it ran in shows the error."],
  early: ["some trials were not asked for", "Its command, such as a pilot, played only a part of the study."],
};

export function wordsFor(status: RunStatus): Words {
  switch (status.state) {
    case "playing":
    case "finished":
      return { headline: capitalised(status.state) };
    case "unfinished":
      return {
        headline: "Unfinished",
        advice:
          "The run does not say why. It may be a copy, or an earlier release may have begun it, or be playing it.",
      };
    case "waiting":
      return waitingWords(status.cause, status.progress.awaitedCalls);
    default: {
      const [cause, advice] = status.state === "paused" ? PAUSES[status.cause] : STOPS[status.cause];
      // The process's own message names the player and its remedy.
      return { headline: `${capitalised(status.state)}: ${cause}`, advice: status.message ? undefined : advice };
    }
  }
}

function waitingWords(cause: Cause<"waiting">, awaitedCalls = 0): Words {
  switch (cause) {
    case "collection":
      return {
        headline: "Waiting for a batch to be collected",
        advice: "The provider works on, but no process is up to collect the answers and send the next step.",
      };
    case "calls-in-flight":
      return {
        headline: "Waiting to stop",
        advice: `No new call starts. The run ends once it has stored ${counted(awaitedCalls, "call")} in flight.`,
      };
    case "silence":
      return { headline: "Waiting for its process to respond", advice: "It may be busy, or suspended as by Ctrl-Z." };
    case "workers":
      return { headline: WAITING_FOR.workers, advice: "None is playing. Start one with “cheaptalk worker URL”." };
    default:
      return { headline: WAITING_FOR[cause] };
  }
}
