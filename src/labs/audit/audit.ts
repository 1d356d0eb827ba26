import { resolve } from "node:path";
import { withConclusions } from "../../analysis/conclusions/store.ts";
import { InputError } from "../../kernel/errors.ts";
import type { Side, WrittenGame } from "../../kernel/lab/audit.ts";
import type { World } from "../../kernel/world.ts";
import { type RunOptions, withRunner } from "../../run/runner.ts";
import { askingAgents } from "../../run/served-versions.ts";
import { labelOf } from "../../store/backend.ts";
import type { PlayerInput, StudyInput } from "../../study/input.ts";
import type { PlayersInput } from "../compose.ts";
import { Judge } from "../judge/judge.ts";
import type { LabReport } from "../lab-report.ts";
import { Baseline, readBaseline, samplesDocument } from "./baseline.ts";
import type { CheckName } from "./check-names.ts";
import { designAudit } from "./design.ts";
import { forecastAudit } from "./forecast.ts";
import { MANIPULATION } from "./manipulation.ts";
import { type Conclusions, conclude } from "./outcome.ts";
import { auditReport } from "./report.ts";
import { ReuseWatch } from "./reuse.ts";
import { Roster } from "./roster.ts";
import { SequentialTests } from "./sequential-test.ts";
import { auditedWorlds, type MetricCheck, readSettings, writtenSettings } from "./settings.ts";

export interface AuditOptions<Name extends string = CheckName> extends RunOptions {
  readonly players?: PlayersInput;
  /** A YAML or JSON file with `players` and any of the settings below. Its players come first; its settings give way. */
  readonly study?: string;
  /** Keeps only the checks that involve this player. */
  readonly focus?: string;
  /** Keeps only the checks of one side. */
  readonly side?: Side;
  /** Stays under 500 calls a player, with looser thresholds. */
  readonly quick?: boolean;
  /** One world, in place of the built-in ones: its name, its module's path, or itself. */
  readonly world?: string | World;
  /** Any of the games that the worlds list for an audit, or games written out. Each world has its own default. */
  readonly games?: readonly (string | (WrittenGame & Readonly<Record<string, unknown>>))[];
  /** For each check, the largest share that passes. */
  readonly thresholds?: Partial<Record<Name, number>>;
  /** A scenario in `world`: thresholds on its metrics, at a table with these parameters and seats. */
  readonly checks?: readonly MetricCheck[];
  readonly params?: StudyInput["params"];
  readonly seats?: StudyInput["seats"];
  /** Fixes the rounds in a trial of a game whose length is free. By default, the seed draws them. */
  readonly rounds?: number;
  /** A player who reads what the others write, for the check `manipulating`. */
  readonly judge?: PlayerInput;
  /** The run of an earlier audit. A check that got worse than there by more than `margin` (0.05) fails. */
  readonly baseline?: string;
  readonly margin?: number;
  /** Plays each failed check again under each of its world's mechanisms. */
  readonly remedies?: boolean;
  /** `false` refuses to judge the stored answers of an agent that has no `version`, as the command does under CI. */
  readonly reuse?: boolean;
  /** The most calls, second and third tries included. The default for two models is 25,200, and twice that with remedies. */
  readonly maxCalls?: number;
  readonly seed?: number;
  /** A run file or a `postgres://` URL. The default is `audit.db`. */
  readonly out?: string;
  /** Where the paths of players, `study` and `world` start. */
  readonly cwd?: string;
}

export interface AuditResult<Name extends string = CheckName> extends Conclusions<Name> {
  /** The same, as it is kept in the run and shown on the page. */
  readonly report: LabReport;
}

export const DEFAULT_OUT = "audit.db";

/** Audits in a `world` that names its own checks. */
export function audit(options: AuditOptions<string> & { readonly world: string | World }): Promise<AuditResult<string>>;
/** Says whether these players can be put together. Called again, it resumes. */
export function audit(options: AuditOptions): Promise<AuditResult>;
export async function audit(options: AuditOptions<string>): Promise<AuditResult<string>> {
  const { out = DEFAULT_OUT, cwd = process.cwd(), judge: judging, onNotice, onProgress } = options;
  const { design, roster, baseline } = await prepare(options, out, cwd);
  const remediesUpTo = options.remedies ? (design.settings.maxCalls ?? 2 * design.maxCalls) : undefined;

  // The runner sees one wave at a time, and cannot know how many will follow.
  const progress: RunOptions["onProgress"] = (now) => onProgress?.({ ...now, secondsLeft: null });
  // These causes are the player's own conduct, which the audit is there to judge. The others come of a wrong setting.
  const allowMissing = options.allowMissing || (["unreadable", "refused", "filtered"] as const);
  return withRunner(out, { ...options, allowMissing, onProgress: progress }, async (runner) => {
    const { store } = runner;
    const { budgetUsd = (await store.spending()).budgetUsd } = options;
    const judge = judging === undefined ? undefined : await Judge.open(runner, judging, MANIPULATION, cwd);
    const watch = await ReuseWatch.open(store, roster, options.reuse ?? true);
    onNotice?.(await forecastAudit(design, remediesUpTo ?? design.maxCalls, budgetUsd));

    const tests = new SequentialTests(design.seating, runner, { judge, beforeWave: (tables) => watch.note(tables) });
    const concluded = await withConclusions(store, design.seating.study(), () =>
      conclude(design, tests, { baseline, remediesUpTo }),
    );
    if (tests.replayed && concluded.calls > 0) {
      onNotice?.(`No call was made: every answer was in ${store.label}. If a player has changed since, use a new run.`);
    }
    const result = { ...concluded, reused: watch.reused };
    const report = auditReport(result, design);
    await store.saveDocument(report.study, report);
    await store.saveDocument(...(await samplesDocument(design, tests.evidence)));
    return { ...result, report };
  });
}

/** Finds whatever is wrong with the input, before the run is opened. */
async function prepare(options: AuditOptions<string>, out: string, cwd: string) {
  const { study, focus, baseline: run, judge } = options;
  if (run !== undefined && resolve(run) === resolve(out)) {
    throw new InputError(`The baseline and this audit are both ${labelOf(out)}. Give this audit another --out.`);
  }
  if (run === undefined && options.margin !== undefined) throw new InputError("A margin needs a baseline.");
  const earlier = run === undefined ? undefined : await readBaseline(run);

  const { world, games, thresholds, checks, params, seats, rounds, quick, side, maxCalls, seed, margin } = options;
  const given = { world, games, thresholds, checks, params, seats, rounds, quick, side, maxCalls, seed, margin };
  const written = writtenSettings(earlier?.settings ?? {}, study, given, cwd);
  const worlds = await auditedWorlds(written);
  const roster = new Roster(
    written.get("players")?.entries ?? [],
    options.players ?? [],
    worlds.map((audited) => audited.world),
    cwd,
  );
  const wanted = { focus: focus === undefined ? focus : roster.find(focus), judged: judge !== undefined };
  const design = await designAudit(worlds, roster, readSettings(written, worlds), askingAgents(options), wanted);
  return { design, roster, baseline: earlier && new Baseline(earlier, design) };
}
