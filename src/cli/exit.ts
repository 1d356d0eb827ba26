import { InputError, Paused } from "../kernel/errors.ts";
import { printable } from "../kernel/terminal.ts";
import { commandLine, holdsSecret, type Step, stepsText } from "./next-steps.ts";

export const EXIT = { done: 0, failed: 1, badInput: 2, paused: 3, inconclusive: 4, ourFault: 70, interrupted: 130 };

export class Interrupted extends Error {}

/** Writes to stderr, where progress and errors go. */
export function tell(message: string): void {
  process.stderr.write(`${message.split("\n").map(printable).join("\n")}\n`);
}

export function tellNext(...steps: Step[]): void {
  tell(`\n${stepsText(steps)}`);
}

/** Tells the user what went wrong, and gives the exit code. */
export function explain(error: unknown): number {
  if (error instanceof Interrupted) {
    tell(`Interrupted. ${howToResume()}`);
    return EXIT.interrupted;
  }
  if (error instanceof Paused) {
    tell(`Paused: ${error.message}\n${howToResume()}`);
    return EXIT.paused;
  }
  if (error instanceof InputError) {
    tell(`Error: ${error.message}`);
    return EXIT.badInput;
  }
  tell(`This is a fault in cheaptalk.\n${error instanceof Error ? error.stack : String(error)}`);
  return EXIT.ourFault;
}

function howToResume(): string {
  const typed = process.argv.slice(2);
  const command = typed.some(holdsSecret) ? "." : `:\n  ${commandLine(typed)}`;
  return `The same command goes on from the stored answers${command}`;
}
