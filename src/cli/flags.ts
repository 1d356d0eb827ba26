import { InvalidArgumentError, Option } from "commander";
import { DURATION_FORM, durationMs } from "../kernel/duration.ts";

export interface StudyFlags {
  readonly trials?: number;
  readonly set?: string[];
  readonly player?: string[];
  readonly batch?: boolean;
}

export interface RunFlags {
  readonly out?: string;
  readonly concurrency?: number;
  readonly patience?: string;
  readonly budget?: number | "none";
  readonly releaseHolds?: boolean;
  readonly allowMissing?: boolean;
}

export function wholeNumber(least: number, most = 1_000_000) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function share(text: string): number {
  if (/^0?\.\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a share between 0 and 1, such as 0.05.");
}

export function size(text: string): number {
  const value = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError("It must be a number above 0. Ten points of a rate are 0.1, or 10%.");
}

export function margin(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 up, such as 0.05 for 5 points.");
}

function budget(text: string): number | "none" {
  if (text === "none") return text;
  if (/^\$?(\d+\.?\d*|\.\d+)(e-?\d)?$/.test(text)) return Number(text.replace("$", ""));
  throw new InvalidArgumentError('It must be an amount in US dollars, such as 2.50, or "none".');
}

function duration(text: string): string {
  if (durationMs(text) !== undefined) return text;
  throw new InvalidArgumentError(`It must be ${DURATION_FORM}.`);
}

export const RUN = ["<run>", "a run file or a postgres:// URL"] as const;
export const STUDY = ["<study>", "a YAML or JSON file, or a preset's name"] as const;

export function intervals(): Option {
  return new Option("--intervals <kind>", "strict ones hold at any n").choices(["default", "strict"]);
}

export function studyFlags(): Option[] {
  return [
    new Option("--trials <n>", "trials for each condition").argParser(wholeNumber(1)),
    new Option("--set <key=value>", "change a parameter or setting (repeatable)").argParser(collect),
    new Option("--player <name=spec>", "swap a player's model (repeatable)").argParser(collect),
  ];
}

const CALLS = "Calls to players:";

/** For every command that calls players. */
export function callFlags(): Option[] {
  return [
    new Option("--concurrency <n>", "the most calls in flight (default: found from the provider)").argParser(
      wholeNumber(1),
    ),
    new Option(
      "--patience <duration>",
      "how long to outwait an outage (default: 30m; 20s before any answer)",
    ).argParser(duration),
    new Option("--allow-missing", "play on even if nearly all of a player's answers are missing"),
  ].map((option) => option.helpGroup(CALLS));
}

export function runFlags(): Option[] {
  return [
    new Option("--budget <usd>", 'a hard cap on the whole run, kept until changed; "none" lifts it').argParser(budget),
    new Option("--release-holds", "give the budget back what is held for lost requests, which may have been billed"),
    ...callFlags(),
  ].map((option) => option.helpGroup(CALLS));
}
