import { z } from "zod";
import type { Filter, PivotSpec } from "../kernel/pivot-spec.ts";
import type { World } from "../kernel/world.ts";
import { check, readTree } from "./check.ts";
import { pathOf } from "./files.ts";
import { parseFile } from "./parse.ts";
import { exhibitsPath, paperNames } from "./presets.ts";
import { knownName } from "./respell.ts";
import type { Tree } from "./tree.ts";

/** A table or figure that a study declares, as a run keeps it. */
export interface ExhibitSpec extends Omit<PivotSpec, "conditions"> {
  /** Fit for a file's name. */
  readonly name: string;
  readonly title: string;
  /** The table or figure of a paper whose shape it has. */
  readonly after?: string;
  readonly note?: string;
  /** The name of one of the world's verdicts, to fill the cells in place of metrics. */
  readonly verdict?: string;
  /** An axis. There is one exhibit for each of its values. */
  readonly each?: string;
  /** Like `where`, but only for what the conditions differ in and the exhibit does not show. */
  readonly defaults?: Filter;
  /** Makes it a figure. */
  readonly chart?: "lines" | "intervals" | "stacks";
}

const names = z.array(z.string().min(1));
const value = z.union([z.string(), z.number(), z.boolean()]);
const filter = z.record(z.string(), z.union([value, z.array(value).min(1)]));

const exhibit = z
  .strictObject({
    name: z
      .string()
      .max(60)
      .regex(/^[a-z0-9][a-z0-9-]*$/i, "A name is letters, digits and hyphens, since it names files"),
    title: z.string().min(1).optional(),
    after: z.string().describe("The table or figure of a paper whose shape it has.").optional(),
    note: z.string().optional(),
    metrics: names.min(1).optional(),
    verdict: z.string().describe("One of the world's verdicts, in place of metrics.").optional(),
    rows: names.describe("Axes: factors, parameters, tags, player, model, group, round, and more.").optional(),
    cols: names.optional(),
    where: filter.describe("The values to keep of some axes.").optional(),
    defaults: filter.describe("Like where, but only for what the conditions differ in.").optional(),
    each: z.string().describe("An axis. There is one exhibit for each of its values.").optional(),
    relativeTo: z.record(z.string(), value).describe("A value of one axis, to give changes from.").optional(),
    cumulative: z.boolean().describe("Adds a mean up over the rounds so far.").optional(),
    chart: z.enum(["lines", "intervals", "stacks"]).describe("Makes it a figure.").optional(),
  })
  .refine(({ metrics, verdict }) => !metrics !== !verdict, 'Give either "metrics" or "verdict"')
  .refine(
    ({ verdict, chart, relativeTo, cumulative }) => !(verdict && (chart || relativeTo || cumulative)),
    'A table of verdicts has no "chart", "relativeTo" or "cumulative"',
  );

export const exhibitList = z.array(exhibit);

export type ExhibitInput = z.input<typeof exhibit>;

const exhibitsFile = z.strictObject({ defaults: filter.optional(), exhibits: exhibitList });

/** @param given A list, the name of a file that ships with the package, or the path of a user's own. */
export function readExhibitSpecs(given: Tree, world: World): ExhibitSpec[] {
  if (given.items) return specsOf(check(given, exhibitList, '"exhibits"'), given, world);
  const name = given.text ?? "";
  const isShipped = !/[./\\]/.test(name);
  const path = isShipped ? exhibitsPath(knownName("paper", name, paperNames(), given)) : pathOf(given);
  const { tree: file, value } = readTree(
    parseFile(path, given.origin.source.folder),
    exhibitsFile,
    "A file of exhibits",
  );
  const { defaults, exhibits } = value;
  // A study that extends a preset may play another world or version, and then lacks what it has no metrics for.
  return specsOf(exhibits, file.nearest("exhibits"), isShipped ? undefined : world).map((spec) =>
    defaults ? { ...spec, defaults: { ...defaults, ...spec.defaults } } : spec,
  );
}

function specsOf(written: z.output<typeof exhibitList>, list: Tree, world?: World): ExhibitSpec[] {
  return written.map((spec, index) => {
    const place = list.nearest(index);
    if (written.findIndex(({ name }) => name.toLowerCase() === spec.name.toLowerCase()) < index) {
      throw place.nearest("name").fault(`Two exhibits have the name "${spec.name}".`);
    }
    const metrics = spec.metrics?.map((metric, at) =>
      world && !isOfLabels(metric)
        ? knownName("metric", metric, Object.keys(world.metrics), place.nearest("metrics", at))
        : metric,
    );
    return { ...spec, title: spec.title ?? spec.name, ...(metrics && { metrics }) };
  });
}

/** A judge's metrics, such as `model-labelled.deception`, exist only once the run has been labelled. */
function isOfLabels(metric: string): boolean {
  return metric.includes(".");
}
