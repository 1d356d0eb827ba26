import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, matchName, unknownName } from "../../kernel/errors.ts";
import { type Rubric, type RubricInput, rubricShape } from "../../kernel/rubric.ts";
import { check } from "../../study/check.ts";
import { parseFile } from "../../study/parse.ts";
import { Tree } from "../../study/tree.ts";
import { RUBRICS } from "./rubrics.ts";

function shippedRubric(written: string): Rubric | undefined {
  const name = matchName(written, Object.keys(RUBRICS));
  return Object.values(RUBRICS).find((rubric) => rubric.name === name);
}

export function namesFile(written: string, cwd: string): boolean {
  return /[./\\]/.test(written) || (!shippedRubric(written) && existsSync(resolve(cwd, written)));
}

/**
 * @param given A shipped rubric's name, a YAML or JSON file, or a rubric itself.
 * @returns The rubric, and where it was written, to name the line of a fault that shows later.
 */
export function loadRubric(given: string | RubricInput, cwd = process.cwd()): { rubric: Rubric; tree: Tree } {
  const isFile = typeof given === "string" && namesFile(given, cwd);
  const written = typeof given === "string" && !isFile ? shippedRubric(given) : given;
  if (written === undefined) {
    const unknown = unknownName("rubric", String(given), Object.keys(RUBRICS));
    throw new InputError(`${unknown} A rubric of your own is a file, like ./my-rubric.yaml.`);
  }
  const tree = isFile ? parseFile(given, cwd) : Tree.of({ source: { name: "--rubric", folder: cwd } }, written);
  return { rubric: check(tree, rubricShape, "A rubric"), tree };
}
