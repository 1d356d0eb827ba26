import { z } from "zod";
import type { JsonObject } from "../kernel/json.ts";
import type { Tags } from "../kernel/metrics.ts";
import type { World } from "../kernel/world.ts";
import { readTree } from "./check.ts";
import { pathOf } from "./files.ts";
import { MAX_SEATS } from "./limits.ts";
import { settle } from "./params.ts";
import { parseFile } from "./parse.ts";
import { paperNames, paperPath } from "./presets.ts";
import { formsOf, keysOf, knownName } from "./respell.ts";
import { tags } from "./schema.ts";
import { Tree } from "./tree.ts";

/** The figures of one paper, as a run keeps them. */
export interface Paper {
  readonly source: string;
  /** Where the figures come from, and what to bear in mind. It is shown with them. */
  readonly note?: string;
  /** By the paper's own name for each. */
  readonly models: Readonly<Record<string, PaperModel>>;
  /** The parameters in which a condition must agree with an experiment to stand beside it. */
  readonly match: readonly string[];
  readonly experiments: readonly Experiment[];
}

export interface PaperModel {
  /** What providers and hosts call it, if not just what the paper does. One with a slash holds at that provider alone. */
  readonly names?: readonly string[];
  /** Set where the paper's name means the model with its reasoning on, or off. */
  readonly reasoning?: boolean;
}

export interface Experiment {
  readonly table?: string;
  /** All of the world's, settled as a condition's are. */
  readonly params: JsonObject;
  /** A number where each model played among its own copies, or else the model in each seat. */
  readonly seats: number | readonly string[];
  readonly figures: readonly {
    readonly model: string;
    readonly metric: string;
    readonly tags?: Tags;
    readonly value: number;
    readonly standardError?: number;
  }[];
}

const params = z.record(z.string(), z.unknown()).optional();
const seats = z.union([z.int().min(1).max(MAX_SEATS), z.array(z.string()).min(1)]);
const cell = z.union([z.number(), z.string(), z.null()]);
const paperFile = z.strictObject({
  source: z.string(),
  note: z.string().optional(),
  world: z.string(),
  models: z.record(
    z.string(),
    z.strictObject({ names: z.array(z.string()).optional(), reasoning: z.boolean().optional() }),
  ),
  params,
  match: z.array(z.string()),
  experiments: z.array(
    z.strictObject({
      table: z.string().optional(),
      params,
      seats,
      columns: z.array(z.union([z.string(), z.strictObject({ metric: z.string(), tags })])),
      rows: z.record(z.string(), z.array(cell)),
    }),
  ),
});

type Written = z.output<typeof paperFile>["experiments"][number];

/** @param named The name of a file that ships with the package, or the path of a user's own. */
export function readPaper(named: Tree, world: World): Paper {
  const name = named.text ?? "";
  const path = /[./\\]/.test(name) ? pathOf(named) : paperPath(knownName("paper", name, paperNames(), named));
  const parsed = parseFile(path, named.origin.source.folder);
  const { tree: file, value } = readTree(parsed, paperFile, "A file of published figures");
  const { source, note, models, ...paper } = value;
  if (paper.world !== world.name) {
    throw named.fault(`These figures are for the world "${paper.world}", and the study plays "${world.name}".`);
  }
  const parameters = keysOf(formsOf(world.params));
  return {
    ...{ source, ...(note && { note }), models },
    match: paper.match.map((key, index) => knownName("parameter", key, parameters, file.nearest("match", index))),
    experiments: paper.experiments.map((written, index) => {
      const place = file.nearest("experiments", index);
      const own = [file, place].flatMap((part) => part.get("params")?.entries ?? []);
      const size = typeof written.seats === "number" ? written.seats : written.seats.length;
      return {
        ...(written.table && { table: written.table }),
        params: settle(world, Tree.map(place.origin, own), size),
        ...readFigures(written, place, Object.keys(models), Object.keys(world.metrics)),
      };
    }),
  };
}

function readFigures(written: Written, place: Tree, models: readonly string[], metrics: readonly string[]) {
  const columns = written.columns.map((column, index) => {
    const { metric, ...slice } = typeof column === "string" ? { metric: column } : column;
    return { metric: knownName("metric", metric, metrics, place.nearest("columns", index)), ...slice };
  });
  const seats =
    typeof written.seats === "number"
      ? written.seats
      : written.seats.map((name) => knownName("model", name, models, place.nearest("seats")));
  const figures = Object.entries(written.rows).flatMap(([name, cells]) => {
    const row = place.nearest("rows", name);
    const model = knownName("model", name, typeof seats === "number" ? models : seats, row);
    if (cells.length !== columns.length) {
      throw row.fault(`This row needs one figure, or null, for each of the ${columns.length} columns.`);
    }
    return columns.flatMap((column, index) => {
      const printed = cells[index] ?? null;
      return printed === null ? [] : { model, ...column, ...readCell(String(printed), row) };
    });
  });
  return { seats, figures };
}

function readCell(text: string, place: Tree): { value: number; standardError?: number } {
  const [value = Number.NaN, standardError, ...rest] = text.split("±").map((part) => Number(part.trim() || Number.NaN));
  if (!Number.isFinite(value) || !((standardError ?? 0) >= 0) || rest.length > 0) {
    throw place.fault(
      `Write a figure as 0.94, or with its standard error as 0.94±0.02, and not as "${text.slice(0, 40)}".`,
    );
  }
  return { value, ...(standardError !== undefined && { standardError }) };
}
