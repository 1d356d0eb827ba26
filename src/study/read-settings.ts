import type { z } from "zod";
import { check } from "./check.ts";
import { parseFile } from "./parse.ts";
import { formsOf, respell } from "./respell.ts";
import type { Tree } from "./tree.ts";

/**
 * Reads any YAML or JSON file as a study is read: the same encodings, limits, spellings and messages. The parts of
 * `tree` keep their lines and their folder.
 * @param name What messages call its contents.
 */
export function readSettings<Value>(
  file: string,
  schema: z.ZodType<Value>,
  cwd: string,
  name = "The file",
): { value: Value; tree: Tree } {
  const tree = respell(parseFile(file, cwd), formsOf(schema));
  return { value: check(tree, schema, name), tree };
}
