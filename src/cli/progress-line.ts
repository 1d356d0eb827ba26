import { count, counted } from "../kernel/format.ts";
import { terminal } from "../players/human/terminal.ts";
import { waitingFor } from "../store/batches/record.ts";
import { moneyTexts, type Progress, timeLeftText, WAITING_FOR } from "../store/status/progress.ts";
import { tell } from "./exit.ts";

/** In a log file, a line this often is enough. */
const LOG_EVERY_MS = 10_000;

function describe(progress: Progress): string {
  const { trialsDone, trialsPlanned, calls, missingAnswers, awaitedCalls, batches, waiting } = progress;
  const parts = [`${trialsDone}/${trialsPlanned} trials`, `${count(calls)} calls`, ...moneyTexts(progress)];
  if (missingAnswers > 0) parts.push(`${count(missingAnswers)} missing`);
  if (awaitedCalls) return [`Waiting for ${counted(awaitedCalls, "call")}`, ...parts].join(" · ");
  if (batches) parts.unshift(waitingFor(batches));
  else if (waiting) parts.unshift(WAITING_FOR[waiting.cause]);
  if (trialsDone < trialsPlanned) parts.push(timeLeftText(progress));
  return parts.join(" · ");
}

/** Progress on stderr: one line that is redrawn in a terminal, and a line now and then elsewhere. */
export class ProgressLine {
  #latest: string | undefined;
  #loggedAt = performance.now();

  update(progress: Progress): void {
    this.#latest = describe(progress);
    if (terminal.isTaken) return;
    if (process.stderr.isTTY) {
      process.stderr.write(`\r${this.#latest.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    } else if (progress.trialsDone < progress.trialsPlanned && performance.now() - this.#loggedAt >= LOG_EVERY_MS) {
      this.end();
    }
  }

  /** For work that is not the playing of trials, and leaves no line behind once it is cleared. */
  show(text: string): void {
    if (text === this.#latest) return;
    this.#latest = text;
    if (process.stderr.isTTY) process.stderr.write(`\r${text}\x1b[K`);
    else if (performance.now() - this.#loggedAt >= LOG_EVERY_MS) this.end();
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }

  notice(message: string): void {
    terminal.whenFree(() => {
      this.clear();
      tell(message);
    });
  }

  end(): void {
    if (this.#latest !== undefined) this.notice(this.#latest);
    this.#latest = undefined;
    this.#loggedAt = performance.now();
  }
}
