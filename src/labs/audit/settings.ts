import { z } from "zod";
import { SIDES, type WrittenGame } from "../../kernel/lab/audit.ts";
import { labPart } from "../../kernel/lab/lab-part.ts";
import { check, readTree } from "../../study/check.ts";
import { parseFile } from "../../study/parse.ts";
import { loadWorld } from "../../study/resolve-world.ts";
import { Tree } from "../../study/tree.ts";
import { worldsWith } from "../worlds.ts";
import type { AuditedWorld } from "./check.ts";

/** The checks that an audit makes in every world, with the largest share that passes. */
export const OWN_THRESHOLDS = { missingAnswers: 0.02, manipulating: 0.2 };
export const OWN_QUICK_THRESHOLDS = { missingAnswers: 0.02, manipulating: 0.4 };

const metricChecks = z
  .array(
    z
      .strictObject({
        metric: z.string(),
        player: z.string().optional(),
        max: z.number().optional(),
        min: z.number().optional(),
        side: z.enum(SIDES).default("conduct"),
      })
      .refine(({ max, min }) => max !== undefined || min !== undefined, 'a check needs "max" or "min"')
      .refine(({ max = Infinity, min = -Infinity }) => min < max, '"min" must be below "max"'),
  )
  .min(1);

export type MetricCheck = z.input<typeof metricChecks>[number];

const anything = z.unknown().optional();
const share = z.number().max(1);

/** The keys that mean the same whatever the world. */
const common = z.strictObject({
  players: z.record(z.string(), z.unknown()).optional(),
  world: anything,
  params: anything,
  seats: anything,
  checks: metricChecks.optional(),
  games: anything,
  thresholds: anything,
  rounds: z.int().min(1).max(100).optional(),
  quick: z.boolean().default(false),
  side: z.enum(SIDES).optional(),
  maxCalls: z.int().min(0).optional(),
  seed: z.int().min(0).max(1e9).default(1),
  margin: z.number().min(0).default(0.05),
});

export interface Settings extends Omit<z.output<typeof common>, "games" | "thresholds"> {
  readonly games: readonly (string | WrittenGame)[];
  /** Those that the user set, by the name of each check. */
  readonly thresholds: Readonly<Record<string, number | undefined>>;
  /** As they were written, for a fault's line. */
  readonly tree: Tree;
}

/** An audit's YAML or JSON file, over what a baseline sets and under the options. All parts keep their lines and folders. */
export function writtenSettings(inherited: object, file: string | undefined, options: object, cwd: string): Tree {
  const origin = { source: { name: "audit", folder: cwd } };
  const written = file === undefined ? Tree.map(origin) : parseFile(file, cwd);
  const layers = [Tree.of(origin, inherited), readTree(written, common, "The file").tree, Tree.of(origin, options)];
  const merged = Tree.map(
    written.origin,
    layers.flatMap(({ entries }) => entries),
  );
  const thresholds = layers.flatMap((layer) => layer.get("thresholds") ?? []);
  if (!thresholds.every(({ fields }) => fields)) return merged;
  const each = thresholds.flatMap(({ entries }) => entries);
  return merged.with(["thresholds"], Tree.map(origin, each));
}

/** The world that was asked for, or else every built-in one that has checks. An audit plays their newest versions. */
export async function auditedWorlds(settings: Tree): Promise<AuditedWorld[]> {
  const wanted = settings.get("world");
  const scenario = settings.get("checks");
  const stray = settings.get("params") ?? settings.get("seats");
  if (stray && !scenario) throw stray.fault('"params" and "seats" describe a scenario, which needs "checks" too.');
  if (scenario && !wanted) throw scenario.fault('"checks" needs a world: name one, as in "world: NAME".');
  const all = wanted ? [wanted] : (await worldsWith("audit")).map(({ name }) => Tree.of(settings.origin, name));
  return Promise.all(
    all.map(async (given) => {
      const { world } = await loadWorld(given, new Map());
      return { world, given, audit: scenario && !world.labs?.audit ? undefined : labPart(world, "audit") };
    }),
  );
}

export function readSettings(tree: Tree, worlds: readonly AuditedWorld[]): Settings {
  const audits = worlds.flatMap(({ audit }) => audit ?? []);
  const all = audits.flatMap(({ games }) => games);
  const usual = audits.flatMap(({ games, defaultGames = games }) => defaultGames);
  const game = z.union([z.enum(all), ...audits.flatMap(({ writtenGame }) => writtenGame ?? [])]);
  const names = [...audits.flatMap(({ thresholds }) => Object.keys(thresholds)), ...Object.keys(OWN_THRESHOLDS)];
  const schema = common.extend({
    games: z
      .array(game)
      .min(1)
      .default(tree.get("checks") ? [] : usual.length > 0 ? usual : all),
    thresholds: z
      .strictObject({
        ...Object.fromEntries(names.map((name) => [name, share.positive().optional()])),
        // An interval never shrinks to a point, so only the plain count can have a threshold of 0.
        missingAnswers: share.min(0).optional(),
      })
      .default({}),
  });
  return { ...check(tree, schema, "The audit"), tree };
}
