import type { z } from "zod";
import { parseJson } from "../../../../kernel/json.ts";

/** Why a checkpoint cannot be converted, as the end of a sentence. */
export class Unsupported extends Error {}

/** Reads one of a checkpoint's JSON files. */
export function readJson<T>(schema: z.ZodType<T>, text: string, file: string): T {
  const json = parseJson(text);
  if (json === undefined) throw new Unsupported(`${file} is damaged`);
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const [issue] = error.issues;
  throw new Unsupported(`${file} has an unsupported "${issue?.path.join(".")}" (${issue?.message})`);
}
