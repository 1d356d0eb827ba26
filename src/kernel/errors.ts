import { distance } from "fastest-levenshtein";

export type Path = readonly (string | number)[];

/** The user's input is wrong. The message names the cause, and is shown without a stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";

  /** @param path Where the fault lies within the value being checked, so that a loader can name the line. */
  constructor(
    message: string,
    readonly path: Path = [],
  ) {
    super(message);
  }
}

export type PauseReason = "budget" | "quota" | "key" | "outage" | "disk" | "missing-answers" | "person";

/** The run cannot go on for now. Nothing was recorded as a move, and the same command resumes it. */
export class Paused extends Error {
  override readonly name = "Paused";

  constructor(
    readonly reason: PauseReason,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A name without its case and separators, so that `El Farol`, `el_farol` and `el-farol` are one. */
export function looseName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

/** The name that is meant, whatever its case and separators. */
export function matchName(written: string, names: readonly string[]): string | undefined {
  if (names.includes(written)) return written;
  const loose = looseName(written);
  const [match, ...others] = names.filter((name) => looseName(name) === loose);
  return others.length === 0 ? match : undefined;
}

function nearest(name: string, names: readonly string[]): string | undefined {
  const wanted = looseName(name).slice(0, 100);
  const gap = (other: string) => distance(wanted, looseName(other));
  return names.toSorted((a, b) => gap(a) - gap(b))[0];
}

/** The message for a name that is not among the valid ones. */
export function unknownName(what: string, name: string, names: readonly string[]): string {
  const guess = nearest(name, names);
  const hint = guess === undefined ? "" : ` Did you mean "${guess}"?`;
  const choices = names.length > 1 && names.length <= 30 ? ` Valid: ${names.join(", ")}.` : "";
  return `Unknown ${what} ${JSON.stringify(name.slice(0, 100))}.${hint}${choices}`;
}
