import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pivotData } from "../analysis/pivot/data.ts";
import { narrowedTo } from "../analysis/pivot/sources.ts";
import { unique } from "../kernel/collections.ts";
import { InputError, messageOf } from "../kernel/errors.ts";
import { linksIn } from "../labs/lab-report.ts";
import { isPartOfRun, withStore } from "../store/open.ts";
import type { Store } from "../store/store.ts";
import { embed, readPage } from "./page.ts";
import {
  conditionData,
  readEffects,
  readExhibits,
  readIndex,
  readStudy,
  readSummaries,
  transcriptsOf,
} from "./read.ts";
import { paths, type StudyData } from "./resources.ts";
import { packed, sampleTranscripts, sizeOf, type Wanted } from "./sample.ts";

export interface ReportOptions {
  /** The size to stay under, by sampling transcripts. Figures and linked trials are kept even beyond it. */
  readonly maxBytes?: number;
}

export interface WrittenReport {
  readonly bytes: number;
  /** Which transcripts the file holds, in plain sentences. */
  readonly sample: string;
}

/** Under the 25 MB that mail services allow. */
const DEFAULT_MAX_BYTES = 24_000_000;

/** For the sample's statement and the element around the data. */
const SLACK_BYTES = 1_000;

/** Writes a run as one self-contained page. */
export async function writeReport(
  location: string,
  outFile: string,
  { maxBytes = DEFAULT_MAX_BYTES }: ReportOptions = {},
): Promise<WrittenReport> {
  if (await isPartOfRun(outFile)) {
    throw new InputError(`${outFile} holds a run or a database, and the report would overwrite it. Use another --out.`);
  }
  const page = await readPage("embedded");
  const room = maxBytes - Buffer.byteLength(page) - SLACK_BYTES;
  const { resources, sample } = await withStore(location, "read", (store) => gather(store, room));
  const html = embed(page, resources);
  await replaceFile(outFile, html);
  return { bytes: Buffer.byteLength(html), sample };
}

async function gather(store: Store, room: number) {
  const index = await readIndex(store);
  const studies = new Map<string, StudyData>();
  for (const { name } of index.studies) studies.set(name, await readStudy(store, name));
  // A condition that two studies share is given as the first has it.
  const details = new Map<string, string>();
  for (const study of [...studies.values()].reverse()) {
    for (const [path, text] of await packedDetails(store, study)) details.set(path, text);
  }

  const started = new Map([...studies.values()].flatMap(({ transcripts }) => Object.entries(transcripts)));
  const trials = [...started].flatMap(([condition, numbers]) => numbers.map((trial) => ({ condition, trial })));
  const figures = [packed(paths.index, index), ...[...studies].map(([name, data]) => packed(paths.study(name), data))];
  const linked = [...studies.values()].flatMap(linkedTrials);
  const sample = await sampleTranscripts(store, trials, linked, room - sizeOf([...figures, ...details]));

  const held = trials.filter((key) => sample.resources.has(paths.transcript(key)));
  const resources = new Map([
    packed(paths.index, { ...index, sample: sample.statement }),
    ...[...studies].map(([name, data]) =>
      packed(paths.study(name), { ...data, transcripts: transcriptsOf(data.results, held) }),
    ),
    ...details,
    ...sample.resources,
  ]);
  return { resources, sample: sample.statement };
}

/** A study's sums, effects, exhibits and conditions, from one reading of its trials. */
async function packedDetails(store: Store, study: StudyData) {
  const { name } = study.results.study;
  const summaries = await readSummaries(store, name);
  const sums = pivotData(summaries);
  const observed = unique(sums.conditions.flatMap(({ columns }) => unique(columns.map(({ metric }) => metric))));
  return [
    ...observed.map((metric) => packed(paths.sums(name, metric), narrowedTo(sums, [metric]))),
    packed(paths.effects(name), await readEffects(store, name, summaries)),
    ...(study.hasExhibits ? [packed(paths.exhibits(name), await readExhibits(store, study, sums))] : []),
    ...summaries.map((summary) => packed(paths.condition(summary.condition.id), conditionData(summary))),
  ];
}

/** The trials that a lab links to, the branches that it sets side by side, and their parents. */
function linkedTrials({ lab, results, transcripts }: StudyData): Wanted[] {
  const cells = lab?.tables.flatMap(({ rows }) => rows.flat()) ?? [];
  const { unchanged, changed, round } = lab?.branches ?? {};
  return [
    ...(lab?.conclusions ?? []).flatMap(({ links = [] }) => links),
    ...cells.flatMap(linksIn),
    ...results.conditions.flatMap(({ id, label, branch }) => [
      ...(branch ? [{ condition: branch.parent, trial: branch.trial }] : []),
      ...([id, label].some((name) => name === unchanged || name === changed)
        ? (transcripts[id] ?? []).map((trial) => ({ condition: id, trial, round }))
        : []),
    ]),
  ];
}

/** An earlier report stands until the new one is whole. */
async function replaceFile(path: string, text: string): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, text);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new InputError(`Cannot write the report to ${path}: ${messageOf(error)}`);
  }
}
