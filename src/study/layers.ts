import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, relative, resolve } from "node:path";
import { InputError, matchName, unknownName } from "../kernel/errors.ts";
import { readTree } from "./check.ts";
import { pathOf } from "./files.ts";
import { parseFile } from "./parse.ts";
import { earlierPresetPath, presetNames, presetPath } from "./presets.ts";
import { studyFile } from "./schema.ts";
import { refusePastedKeys } from "./secrets.ts";
import { Tree } from "./tree.ts";

/** A study and all that it extends, the furthest ancestor first. Each is well formed as far as needs no world. */
export function readLayers(source: string | object, cwd: string): Tree[] {
  const seen = new Set<string>();
  const read = (file: string) => {
    const tree = parseFile(file, cwd);
    seen.add(realPathOf(resolve(cwd, file)));
    return tree;
  };
  let layer = wellFormed(typeof source === "string" ? read(findStudy(source, cwd)) : fromProgram(source, cwd));
  const layers = [layer];
  for (let parent = layer.get("extends"); parent; parent = layer.get("extends")) {
    const path = findParent(parent);
    if (seen.has(realPathOf(path))) throw parent.fault(`"extends" goes round in a circle, back to ${parent.text}.`);
    const near = relative(cwd, path);
    layer = wellFormed(read(near.startsWith("..") || isAbsolute(near) ? path : near));
    layers.unshift(layer);
  }
  return layers;
}

/**
 * Puts a preset among the layers back as it stood under an earlier version of its world, models included, so that a run
 * begun from it finds its conditions again. All that a preset extends is a preset too, and goes back with it.
 */
export function withEarlierPreset(layers: readonly Tree[], version: number, cwd: string) {
  const paths = layers.map(({ origin }) => earlierPresetPath(origin.source, version));
  const index = paths.findLastIndex((path) => path !== undefined);
  const path = paths[index];
  if (path === undefined) return { layers };
  return { layers: [...readLayers(path, cwd), ...layers.slice(index + 1)], preset: basename(path, ".yaml") };
}

function realPathOf(path: string): string {
  return statSync(path).isFile() ? realpathSync(path) : path;
}

function findStudy(name: string, cwd: string): string {
  const path = resolve(cwd, name);
  const preset = matchName(name, presetNames());
  // A folder of results may well be named after the preset that made them.
  if (preset && !(existsSync(path) && statSync(path).isFile())) return presetPath(preset);
  if (existsSync(path) || /[./\\]/.test(name)) return name;
  throw new InputError(`There is no file of that name. ${unknownName("preset", name, presetNames())}`);
}

function findParent(parent: Tree): string {
  const name = parent.text ?? "";
  const preset = matchName(name, presetNames());
  if (preset) return presetPath(preset);
  if (existsSync(pathOf(parent))) return pathOf(parent);
  throw parent.fault(/[./\\]/.test(name) ? `There is no file "${name}".` : unknownName("preset", name, presetNames()));
}

function fromProgram(input: object, cwd: string): Tree {
  const tree = Tree.of({ source: { name: "study", folder: cwd } }, input);
  refusePastedKeys(tree);
  return tree;
}

function wellFormed(tree: Tree): Tree {
  if (!tree.fields) throw tree.fault('A study is a set of keys and values, such as "world: promises".');
  return readTree(tree, studyFile, "A study").tree;
}
