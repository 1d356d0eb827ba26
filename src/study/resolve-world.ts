import { z } from "zod";
import { InputError, matchName, unknownName } from "../kernel/errors.ts";
import { fingerprintOf } from "../kernel/fingerprint.ts";
import { digest, isObject } from "../kernel/json.ts";
import { probedIdentity, probeWorld } from "../kernel/lab/probe-world.ts";
import type { World } from "../kernel/world.ts";
import { hashCode, importDefault, looksLikeModule } from "../players/code.ts";
import type { Supplied } from "../players/spec.ts";
import { WORLD_NAMES, worldNamed } from "../worlds/index.ts";
import { pathOf } from "./files.ts";
import { isBuiltIn, type WorldRef, worldKey } from "./study.ts";
import type { Tree } from "./tree.ts";
import { atVersion } from "./world-version.ts";

/** The world that a condition was made for. It runs a user's module, so ask first if the run file is not theirs. */
export async function resolveWorld(ref: WorldRef, supplied?: Supplied): Promise<World> {
  const present = await presentRef(ref, supplied);
  if (!isEdited(ref, present)) return atVersion(await findWorld(ref, supplied), ref.version);
  const where = ref.module ? `in ${ref.module.path}` : `"${worldKey(ref)}"`;
  throw new InputError(
    `The world ${where} has been edited since these trials were planned. Run the study again: only questions that changed are paid for.`,
  );
}

/** The same world, as its code stands today. */
export async function presentRef(ref: WorldRef, supplied?: Supplied): Promise<WorldRef> {
  if (ref.module) return { ...ref, module: await hashCode(ref.module.path) };
  if (ref.supplied === undefined || supplied?.has(ref.supplied)) return ref;
  const namesake = [...(supplied ?? [])].find(
    ([key, world]) => key.startsWith("world:") && (world as World).name === ref.name,
  );
  return { ...ref, supplied: namesake?.[0] ?? ref.supplied };
}

export function isEdited(ref: WorldRef, present: WorldRef): boolean {
  return ref.module?.hash !== present.module?.hash || ref.supplied !== present.supplied;
}

async function findWorld(ref: WorldRef, supplied: Supplied | undefined): Promise<World> {
  const probed = probedIdentity(ref);
  if (probed) return probeWorld(await resolveWorld({ ...ref, ...probed }, supplied));
  if (ref.module) return asWorld(await importDefault(ref.module), `The default export of ${ref.module.path}`);
  const given = supplied?.get(ref.supplied ?? worldKey(ref));
  if (given !== undefined) return asWorld(given, "The object");
  if (isBuiltIn(ref)) return builtIn(ref.name);
  throw new InputError(`The world "${worldKey(ref)}" was supplied by a program, and only that program can play it.`);
}

async function builtIn(written: string): Promise<World> {
  const world = await worldNamed(matchName(written, WORLD_NAMES) ?? written);
  if (world) return world;
  throw new InputError(
    `${unknownName("world", written, WORLD_NAMES)} A world of your own is a path, like ./my-world.mjs.`,
  );
}

/** The world that a study names or holds. An object goes into `supplied`. */
export async function loadWorld(tree: Tree, supplied: Map<string, unknown>): Promise<{ world: World; ref: WorldRef }> {
  try {
    const text = tree.text?.trim();
    if (text === undefined) return await supplyWorld(asWorld(tree.plain(), '"world"'), supplied);
    if (!looksLikeModule(text)) return await referTo(await builtIn(text));
    const module = await hashCode(pathOf(tree));
    return await referTo(asWorld(await importDefault(module), `The default export of ${text}`), { module });
  } catch (error) {
    throw tree.locate(error);
  }
}

const CONCLUDING = ["verdicts", "findings", "moves", "page"];

async function isListed(world: World): Promise<boolean> {
  return world === (await worldNamed(world.name));
}

async function referTo(world: World, where?: Pick<WorldRef, "module" | "supplied">) {
  const { name, variant, version } = world;
  const offers = !(await isListed(world)) && { offers: CONCLUDING.filter((field) => Reflect.get(world, field)) };
  return { world, ref: { name, ...(variant !== undefined && { variant }), version, ...where, ...offers } };
}

async function supplyWorld(world: World, supplied: Map<string, unknown>) {
  const isKnown = world.variant !== undefined || (await isListed(world));
  const key = isKnown ? worldKey(world) : `world:${world.fingerprint ?? sourceDigest(world)}`;
  supplied.set(key, world);
  return referTo(world, isKnown ? {} : { supplied: key });
}

function sourceDigest({ play, observe, labs }: World): string {
  return digest(String(play), String(observe), ...(labs?.probe ? [fingerprintOf(labs.probe)] : []));
}

const method = z.custom((value) => typeof value === "function", "expected a function");
const zodSchema = z.custom((value) => isObject(value) && "_zod" in value, "expected a zod 4 schema");

const metricRange = z
  .strictObject({ min: z.number().optional(), max: z.number().optional() })
  .refine(({ min = -Infinity, max = Infinity }) => min < max, "min must be below max");

const worldShape = z.object({
  name: z.string().min(1),
  variant: z.string().optional(),
  version: z.int(),
  earlierVersions: z.record(z.string().regex(/^\d+$/), z.object({})).optional(),
  scoringVersion: z.int().optional(),
  fingerprint: z.string().optional(),
  description: z.string(),
  kinds: z.array(z.string()),
  params: zodSchema,
  metrics: z.record(
    z.string(),
    z.object({
      label: z.string(),
      description: z.string(),
      type: z.enum(["rate", "mean"]),
      range: metricRange.optional(),
    }),
  ),
  strategies: z.array(z.object({ name: z.string(), options: zodSchema, decide: method })).optional(),
  forkable: z.array(z.string()).optional(),
  textFiles: z.array(z.string()).optional(),
  play: method,
  observe: method,
  settle: method.optional(),
  newcomers: method.optional(),
  verdicts: method.optional(),
});

function asWorld(value: unknown, subject: string): World {
  if (!isObject(value)) throw new InputError(`${subject} is neither a world nor the name of one.`);
  const issue = worldShape.safeParse(value).error?.issues[0];
  if (issue) throw new InputError(`${subject} is not a world. At "${issue.path.join(".")}": ${issue.message}.`);
  return value as unknown as World;
}
