import { InputError, messageOf } from "../kernel/errors.ts";
import { isObject, type JsonObject } from "../kernel/json.ts";
import type { World } from "../kernel/world.ts";
import { applyChange, type Change, changeFor, split } from "./change.ts";
import { check } from "./check.ts";
import { takesDefinitions } from "./definitions.ts";
import { looksLikePath, readNamedFile } from "./files.ts";
import { parseSetFlag } from "./flags.ts";
import { fileNamedBy } from "./parse.ts";
import { fieldOf, formsOf, respell } from "./respell.ts";
import { Tree } from "./tree.ts";

/**
 * Checks parameters and fills in their defaults, as for a study's condition.
 * @param options.set `key=value` flags to apply first.
 */
export function settleParams(
  world: World,
  raw: unknown,
  seatCount: number,
  { set = [], cwd = process.cwd() }: { set?: readonly string[]; cwd?: string } = {},
): JsonObject {
  const changes = set.flatMap((flag) => {
    const { key, value } = parseSetFlag(flag, cwd);
    return split(changeFor(key.replace(/^(params\.)?/, "params."), value, world, []));
  });
  const start = Tree.of({ source: { name: "params", folder: cwd } }, { params: raw ?? {} });
  const setup = changes.reduce((tree, change) => applyChange(tree, change, world), start);
  const params = settle(world, setup.nearest("params"), seatCount);
  const idle = changes.find((change) => !survives(change, params));
  if (idle) throw idle.value.fault(`"${idle.path.slice(1).join(".")}" has no effect with the other parameters.`);
  return params;
}

export function settle(world: World, written: Tree, seatCount: number): JsonObject {
  const read = withDefinitionFiles(withWordingFile(written, world), world);
  const tree = withTextFiles(respell(read, formsOf(world.params), "parameter"), world);
  const parsed = check(tree, world.params, '"params"');
  try {
    // A run file keeps parameters as JSON, so a first run must see just what a resumed one will.
    return JSON.parse(JSON.stringify(world.settle?.(parsed, seatCount) ?? parsed)) as JsonObject;
  } catch (error) {
    // A user's world may throw any kind of error.
    throw tree.locate(error instanceof InputError ? error : new InputError(messageOf(error)));
  }
}

/** A wording's file stands in the parameters by its contents, which keep their own lines for any fault. */
function withWordingFile(params: Tree, world: World): Tree {
  const named = params.get("wording");
  const file = world.wordings && named && fileNamedBy(named);
  if (!file) return params;
  if (!file.fields) throw file.fault('A wording is a set of keys and values, with its text under "phrases".');
  return params.with(["wording"], file);
}

function withDefinitionFiles(params: Tree, world: World): Tree {
  return params.entries.reduce((tree, [key, value]) => {
    const { forms } = fieldOf(formsOf(world.params), key, "parameter", value);
    const file = takesDefinitions(forms) && fileNamedBy(value);
    return file ? tree.with([key], file) : tree;
  }, params);
}

function withTextFiles(params: Tree, world: World): Tree {
  return (world.textFiles ?? []).reduce((tree, dotted) => {
    const path = dotted.split(".");
    const value = tree.get(...path);
    if (!value?.text || !(looksLikePath(value.text) || /^\S+\.\w+$/.test(value.text))) return tree;
    const issues = world.params.safeParse(tree.plain()).error?.issues ?? [];
    const isInvalid = issues.some((issue) => issue.path.every((key, index) => key === path[index]));
    return isInvalid ? tree.with(path, Tree.of(value.origin, { text: readNamedFile(value) })) : tree;
  }, params);
}

/** Whether the world kept a parameter, which it does unless it has no effect. */
export function survives({ path, value }: Change, params: JsonObject): boolean {
  let kept: unknown = params;
  for (const key of path.slice(1)) {
    if (kept === null || kept === undefined) return false;
    if (!isObject(kept)) return true;
    kept = kept[key];
  }
  return kept !== undefined && (kept !== null || value.value === null);
}
