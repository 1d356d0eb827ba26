import { basename, extname } from "node:path";
import { unique } from "../kernel/collections.ts";
import { InputError, matchName, unknownName } from "../kernel/errors.ts";
import { at } from "../kernel/numbers.ts";
import type { World } from "../kernel/world.ts";
import { byBatch } from "./by-batch.ts";
import { check } from "./check.ts";
import { asWritten, readContrasts } from "./contrasts.ts";
import { addLayer, type Draft } from "./draft.ts";
import { readExhibitSpecs } from "./exhibits.ts";
import { expand, type StudyContext } from "./expand.ts";
import { applyFlags, type Flags } from "./flags.ts";
import { type Idle, idleParts, strayPlayers } from "./idle.ts";
import type { StudyInput } from "./input.ts";
import { readLayers, withEarlierPreset } from "./layers.ts";
import { baselineChoices, mergeCandidates } from "./merge.ts";
import { readPaper } from "./paper.ts";
import { readPriceFile } from "./price-file.ts";
import { loadWorld } from "./resolve-world.ts";
import { formsOf, knownName, respell } from "./respell.ts";
import { refuseSameRequests } from "./same-requests.ts";
import { publishedFigure } from "./schema.ts";
import { type PublishedFigure, type Study, worldKey } from "./study.ts";
import type { Tree } from "./tree.ts";
import { atVersion } from "./world-version.ts";

export type { PlayerInput, StudyInput } from "./input.ts";

/** For a lab: a study whose parts may come from a file of the lab's own, and keep their lines. */
type StudyParts = { readonly [Key in keyof StudyInput]: StudyInput[Key] | Tree };

const DEFAULT_TRIALS = 5;
const SET_ASIDE = "This planned contrast is left out, as the study has been narrowed too far to answer it.";

export interface LoadOptions extends Flags {
  /** Where the study's own path starts, and those in flags and objects. */
  readonly cwd?: string;
  /** Sets `batch: true` for every model whose provider has a batch service. */
  readonly batch?: boolean;
  readonly onNotice?: (message: string) => void;
}

/** Chooses a world's version, where the study names none. */
type VersionChoice = (newest: World) => Promise<number>;

/**
 * Reads a study and expands it into conditions. Every fault is an `InputError` that names its file and line, or its flag.
 * @param source A file, a preset's name, or an object.
 */
export async function loadStudy(
  source: string | StudyInput | StudyParts,
  options: LoadOptions = {},
  chooseVersion: VersionChoice = async ({ version }) => version,
): Promise<Study> {
  const { cwd = process.cwd() } = options;
  const named = readLayers(source, cwd);
  const context = { ...(await contextOf(named, chooseVersion)), prices: readPriceFile(cwd) };
  const { world, supplied } = context;
  const { layers, preset } = withEarlierPreset(named, world.version, cwd);
  if (preset) {
    options.onNotice?.(
      `The preset "${preset}" is played as it stood under version ${world.version} of "${world.name}", with the models and parameters that it had then.`,
    );
  }

  const drafts: Draft[] = [];
  for (const layer of layers) drafts.push(addLayer(drafts.at(-1), layer, world));
  const written = at(drafts, drafts.length - 1);
  const draft = applyFlags(written, options, world, cwd);
  const { candidates, conditions, baseline, contrasts, idle } = await build(draft, context);
  const setAside = idle.flatMap(({ place, fault }) => (fault ? [asWritten(place)] : []));
  for (const part of [...strayPlayers(written, draft, candidates), ...idle]) {
    const own = drafts[layers.findIndex((layer) => layer.origin.source === part.place.origin.source)];
    if (!own || own === draft || (await wasIdle(part, own, context))) throw part.fault ?? part.place.fault(part.cause);
    if (part.fault) options.onNotice?.(part.place.fault(SET_ASIDE).message);
  }

  refuseSameRequests(conditions, candidates);

  const fallbackTitle = typeof source === "string" ? basename(source, extname(source)) : worldKey(world);
  const description = draft.settings.get("description")?.text?.trim();
  const figures = draft.settings.get("publishedFile");
  const exhibits = draft.settings.get("exhibits");
  return {
    name: "main",
    title: draft.settings.get("title")?.text ?? fallbackTitle,
    ...(description && { description }),
    conditions: options.batch ? byBatch(conditions, options.onNotice) : conditions,
    ...(baseline !== undefined && { baseline }),
    ...(contrasts.length > 0 && { contrasts }),
    ...(setAside.length > 0 && { contrastsSetAside: setAside }),
    published: draft.published.map((figure) => readFigure(figure, world)),
    ...(figures && { paper: readPaper(figures, world) }),
    ...(exhibits && { exhibits: readExhibitSpecs(exhibits, world) }),
    metrics: { [worldKey(world)]: world.metrics },
    supplied,
  };
}

async function contextOf(layers: readonly Tree[], chooseVersion: VersionChoice): Promise<Omit<StudyContext, "prices">> {
  const setting = (key: string) => layers.findLast((layer) => layer.get(key))?.get(key);
  const named = setting("world");
  if (!named) throw at(layers, layers.length - 1).fault('"world" is missing: name one, as in "world: promises".');
  const supplied = new Map<string, unknown>();
  const { world: newest, ref } = await loadWorld(named, supplied);
  const written = setting("worldVersion");
  const version = written ? Number(written.value) : await chooseVersion(newest);
  try {
    return { world: atVersion(newest, version), ref: { ...ref, version }, supplied };
  } catch (error) {
    throw (written ?? named).locate(error);
  }
}

async function build(draft: Draft, context: StudyContext) {
  const candidates = await expand(draft, context);
  const conditions = mergeCandidates(candidates, Number(draft.settings.get("trials")?.value ?? DEFAULT_TRIALS));
  const planned = readContrasts(draft.settings.get("contrasts"), conditions, context.world.metrics);
  const { contrasts } = planned;
  const idle = [...idleParts(draft, candidates), ...planned.idle];
  const place = draft.settings.get("baseline");
  if (!place) return { candidates, conditions, contrasts, idle };
  const choices = baselineChoices(conditions);
  const wanted = place.text ?? "";
  const baseline = choices.get(matchName(wanted, [...choices.keys()]) ?? "");
  if (baseline === undefined) idle.push({ place, cause: unknownName("baseline", wanted, unique(choices.values())) });
  return { candidates, conditions, contrasts, idle, baseline };
}

/**
 * Whether a part changed nothing even in the file that wrote it. If it did there, then a flag or an extending study
 * narrowed things down, and neither has a way to take it back.
 */
async function wasIdle(part: Idle, own: Draft, context: StudyContext): Promise<boolean> {
  try {
    const { idle } = await build(own, { ...context, supplied: new Map() });
    return idle.some(({ place }) => place === part.place);
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

function readFigure(tree: Tree, world: World): PublishedFigure {
  const params = tree.get("params");
  const mended = params ? tree.with(["params"], respell(params, formsOf(world.params), "parameter")) : tree;
  const figure = check(mended, publishedFigure, "A published figure") as PublishedFigure;
  return { ...figure, metric: knownName("metric", figure.metric, Object.keys(world.metrics), tree.nearest("metric")) };
}
