/** Writes all that an archive holds of one study. */

import { effectRecords } from "../analysis/effects/records.ts";
import { readResultsWithCharts } from "../analysis/results.ts";
import type { Intervals } from "../analysis/statistics/scale.ts";
import { type Block, paragraph } from "../analysis/tables/document.ts";
import { toLatex } from "../analysis/tables/latex.ts";
import { layOut } from "../analysis/tables/layout.ts";
import { toMarkdown } from "../analysis/tables/markdown.ts";
import { exhibitBlocks, shapeOf } from "../analysis/tables/pivot-blocks.ts";
import { groupBy } from "../kernel/collections.ts";
import { labBlocks } from "../labs/render-report.ts";
import { readStudy } from "../report/read.ts";
import type { StudyData } from "../report/resources.ts";
import { readTrialPage } from "../report/trial-page.ts";
import type { Store } from "../store/store.ts";
import type { StudyRecord } from "../study/study.ts";
import { surveyCalls, surveyJudges } from "./calls.ts";
import { estimateRecords } from "./estimates.ts";
import { type FigureSetting, writeFigures } from "./figures.ts";
import type { Folder } from "./folder.ts";
import type { KeyFinder } from "./keys.ts";
import type { Chapter } from "./latex.ts";
import { methods } from "./methods/methods.ts";
import { doubtsOf } from "./methods/players.ts";
import { writePrompts } from "./prompts.ts";
import { csvOf, writeTable, writeTables } from "./tables.ts";

/** The document leaves out a figure's table if it is longer, as one of 200 rounds is. */
const MOST_ROWS = 40;

export interface ArchiveContext {
  readonly folder: Folder;
  /** The archive's own copy of the run. */
  readonly store: Store;
  readonly holdsKey: KeyFinder;
  readonly intervals?: Intervals;
  notify(message: string): void;
}

export interface WrittenStudy {
  readonly chapters: readonly Chapter[];
  /** A sentence for each declared table or figure that the run cannot give. */
  readonly missing: readonly string[];
}

/** @param home What goes before each of its paths: nothing, or a folder and a slash. */
export async function writeStudy(study: StudyRecord, home: string, context: ArchiveContext): Promise<WrittenStudy> {
  const { folder, store, intervals } = context;
  const data = await readStudy(store, study.name, { exhibits: true, intervals });
  const whole = await readResultsWithCharts(store, { study: study.name, compare: "all", curves: true, intervals });
  const { results: everything, worlds } = whole;
  const effects = everything.effects.filter(({ world, metric }) => worlds.get(world)?.study.comparesUnasked(metric));
  const results = { ...data.results, effects };
  const { servings, samples } = await surveyCalls(store, study.conditions, context.holdsKey);
  const judges = await surveyJudges(store, study.conditions, context.holdsKey);
  const notes = doubtsOf([...servings, ...judges.flatMap((judge) => judge.servings)]);
  const tables = { folder, parent: `${home}tables`, notes };
  const figures: FigureSetting = {
    ...{ folder, parent: `${home}figures`, notes, notify: context.notify },
    ...{ results, conditions: results.conditions },
    curves: new Map(everything.conditions.map(({ id, curves = [] }) => [id, curves])),
    transcript: async ({ id }, trial) => readTrialPage(store, await store.studies(), { condition: id, trial }),
  };
  const writeDocument = async (name: string, blocks: readonly Block[]) => {
    await folder.write(`${home}${name}.tex`, toLatex(blocks, home + name));
    await folder.write(`${home}${name}.md`, toMarkdown(blocks));
    return { inputs: [home + name] };
  };

  const declared: string[] = [];
  for (const exhibit of results.declared?.exhibits ?? []) {
    const table = await writeTable(exhibit.name, exhibitBlocks(exhibit), exhibit.records, tables);
    const panels = await writeFigures(exhibit.charts, {
      ...figures,
      exhibit,
      notes: [...shapeOf(exhibit), ...exhibit.chartNotes, ...notes],
    });
    declared.push(...(panels.length > 0 && exhibit.table.rows.length > MOST_ROWS ? [] : [table]), ...panels);
  }
  const shown = [...(data.lab ? labBlocks(data.lab) : []), ...layOut(results, { full: true })];
  await writeTables(shown, tables);
  await writeTables(layOut(everything, { full: true, metrics: "all" }), {
    ...tables,
    parent: `${home}tables/all-metrics`,
  });
  await folder.write(`${home}estimates.csv`, csvOf(estimateRecords(everything)));
  await folder.write(`${home}effects.csv`, csvOf(effectRecords(everything)));
  await folder.writeJson(`${home}results.json`, { ...results, lab: data.lab });
  await writePrompts(folder, `${home}prompts`, [...samples, ...judges.flatMap((judge) => judge.samples.slice(0, 1))]);
  return {
    chapters: [
      await writeDocument("methods", methods(study, results, servings, judges)),
      { heading: "The study's tables and figures", inputs: declared },
      { heading: "At a glance", inputs: await writePageFigures(data, figures) },
      await writeDocument("results", [...shown, ...notes.map(paragraph)]),
    ],
    missing: (results.declared?.missing ?? []).map(({ name, title, reason }) => `${name} (${title}): ${reason}`),
  };
}

/** Writes the page's charts, with those of each condition in a folder of their own. Gives the paths of the others. */
async function writePageFigures({ results, lab, charts }: StudyData, setting: FigureSetting): Promise<string[]> {
  const played = results.conditions.filter(({ trials }) => trials.done > 0);
  const overview = await writeFigures(lab?.charts ?? [], setting);
  for (const [world, conditions] of groupBy(lab?.charts ? [] : played, (condition) => condition.world)) {
    overview.push(...(await writeFigures(charts[world]?.overview ?? [], { ...setting, conditions })));
  }
  for (const condition of played) {
    await writeFigures(charts[condition.world]?.details[condition.id] ?? [], {
      ...{ ...setting, conditions: [condition], detail: true },
      parent: setting.folder.name(`${setting.parent}/conditions`, condition.label),
      notes: [`Condition: ${condition.label}.`, ...setting.notes],
    });
  }
  return overview;
}
