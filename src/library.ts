import { storeConclusions } from "./analysis/conclusions/store.ts";
import type { Format } from "./analysis/export/formats.ts";
import { type ExportOptions, exportTable, type TableName } from "./analysis/export/tables.ts";
import { saveTable } from "./analysis/export/write.ts";
import { type ResultsOptions, readResults as readFrom } from "./analysis/results.ts";
import type { Results } from "./analysis/types.ts";
import type { Archive, ArchiveOptions } from "./archive/archive.ts";
import { verifyRunOrArchive } from "./archive/verify.ts";
import { playStudy } from "./labs/compose.ts";
import { type DetectOptions, goalOf, type PlanToDetect, planToDetect } from "./labs/detect.ts";
import { labWorlds } from "./labs/worlds.ts";
import { warnOfCopies } from "./run/plan/copies.ts";
import { type RunOptions, withRunner } from "./run/runner.ts";
import { type CodeOptions, presentWorld, scoreStore } from "./run/score.ts";
import { loadStudyFor } from "./run/study-for-run.ts";
import type { Verification } from "./run/verify.ts";
import { runExists, withStore } from "./store/open.ts";
import type { Store } from "./store/store.ts";
import { type LoadOptions, loadStudy, type StudyInput } from "./study/load.ts";
import { isSuperseded } from "./study/study.ts";

export interface RunStudyOptions extends RunOptions, LoadOptions {
  /** The run: a file, or a `postgres://` URL. */
  readonly out: string;
}

/**
 * Plays what the run lacks of a study, and gives its results. The same call again resumes.
 * @param study A file, a preset's name, or an object.
 * @throws `InputError` before any call if the study is wrong; `Paused` if the run must stop for now.
 */
export async function runStudy(study: string | StudyInput, options: RunStudyOptions): Promise<Results> {
  const loaded = await loadStudyFor(options.out, study, options);
  return withRunner(options.out, options, async (runner) => {
    await warnOfCopies(loaded, runner);
    await playStudy(runner, loaded);
    return readFrom(runner.store);
  });
}

export interface PlanStudyOptions extends LoadOptions, DetectOptions {
  /** A run whose finished trials are left out of the plan, and are the pilot for `detect`. */
  readonly out?: string;
}

/** Estimates a study's calls, tokens, cost and time. It needs no key and makes no call. */
export async function planStudy(study: string | StudyInput, options: PlanStudyOptions = {}): Promise<PlanToDetect> {
  const { out } = options;
  const loaded = await (out === undefined
    ? loadStudy(study, options)
    : loadStudyFor(out, study, { ...options, offline: true }));
  const planIn = (store?: Store) => planToDetect(loaded, goalOf(loaded, options), { store });
  return out !== undefined && (await runExists(out)) ? withStore(out, "read", planIn) : planIn();
}

/** What `results --json` prints. It runs no code from the run and makes no call. */
export function readResults(run: string, options?: ResultsOptions): Promise<Results> {
  return withStore(run, "read", (store) => readFrom(store, options));
}

/** Writes one tidy table of a run to a file. */
export function exportRun(
  run: string,
  options: ExportOptions &
    Pick<RunOptions, "onNotice"> & { readonly table: TableName; readonly format: Format; readonly out: string },
): Promise<void> {
  return withStore(run, "read", async (store) => {
    const table = await exportTable(store, options.table, options);
    for (const notice of table.notices ?? []) options.onNotice?.(notice);
    await saveTable(table, options.format, options.out);
  });
}

/** Writes a run's replication package into a folder that is new or empty. It runs no code from the run. */
export async function archiveRun(run: string, options: ArchiveOptions): Promise<Archive> {
  return (await import("./archive/archive.ts")).writeArchive(run, options);
}

export interface VerifyRunOptions {
  /** Whether a user's own world may be loaded from the path that the run names. */
  readonly allowCode?: boolean;
  /** The study that was run, where it held a world as an object. */
  readonly study?: StudyInput;
}

/** Replays a run offline, or checks an archive's folder and replays its run. It is sound if there are no faults. */
export async function verifyRun(run: string, options: VerifyRunOptions = {}): Promise<Verification> {
  const { format: _format, ...found } = await verifyRunOrArchive(run, await codeOptions(options));
  return found;
}

/** Scores a run's finished trials again from their stored events, by the worlds' present code. It makes no call. */
export async function scoreRun(run: string, options: VerifyRunOptions = {}): Promise<{ trials: number }> {
  const code = await codeOptions(options);
  return withStore(run, "write", async (store) => {
    const trials = await scoreStore(store, code);
    const studies = await store.studies();
    for (const { name, conditions } of studies) {
      if (conditions.some((each) => isSuperseded(each, studies))) continue;
      await storeConclusions(store, name, async (ref) => (await presentWorld(ref, code)).world);
    }
    return { trials };
  });
}

async function codeOptions({ allowCode, study }: VerifyRunOptions): Promise<CodeOptions> {
  return { allowCode, supplied: new Map([...labWorlds, ...(study ? (await loadStudy(study)).supplied : [])]) };
}
