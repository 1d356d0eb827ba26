import type { z } from "zod";
import { unique } from "../kernel/collections.ts";
import { type Path, unknownName } from "../kernel/errors.ts";
import { listOf } from "../kernel/wording.ts";
import { formsOf, respell } from "./respell.ts";
import type { Tree } from "./tree.ts";

type Issue = z.core.$ZodIssue;

/**
 * Reads a tree with a schema, forgiving its spelling. The first fault is thrown with its place.
 * @param name What messages call the whole value.
 * @param what What messages call its keys.
 * @returns The value, and the tree as it should have been spelt, whose parts keep their lines and their folder.
 */
export function readTree<Value>(written: Tree, schema: z.ZodType<Value>, name: string, what?: string) {
  const tree = respell(written, formsOf(schema), what);
  const parsed = schema.safeParse(tree.plain());
  if (parsed.success) return { value: parsed.data, tree };
  const [first] = parsed.error.issues;
  const issue = first ? innermost(first) : undefined;
  const path: Path = issue?.path.map(String) ?? [];
  const subject = path.length === 0 ? name : `"${path.join(".").slice(0, 100)}"`;
  const place = tree.nearest(...path, ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : []));
  throw place.fault(issue ? explain(issue, subject, tree.get(...path)) : parsed.error.message);
}

/** As `readTree`, for the value alone. */
export function check<Value>(tree: Tree, schema: z.ZodType<Value>, name: string, what?: string): Value {
  return readTree(tree, schema, name, what).value;
}

/** Of a union's forms, follows the one that the value comes closest to. */
function innermost(issue: Issue): Issue {
  if (issue.code !== "invalid_union") return issue;
  const [closest] = issue.errors
    .filter((issues) => !issues.some(isWrongForm))
    .toSorted((a, b) => a.length - b.length)
    .flat();
  return closest ? innermost({ ...closest, path: [...issue.path, ...closest.path] }) : issue;
}

function isWrongForm({ code, path }: Issue): boolean {
  return path.length === 0 && (code === "invalid_type" || code === "invalid_value");
}

const TYPES: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "a set of keys and values",
  record: "a set of keys and values",
  string: "text",
  tuple: "a list",
};

function explain(issue: Issue, subject: string, found: Tree | undefined): string {
  if (!found && issue.code !== "custom") return `${subject} is missing.`;
  switch (issue.code) {
    case "invalid_type":
    case "invalid_value":
      return expected([issue], subject, found);
    case "invalid_union":
      if (issue.errors.length > 0) return expected(issue.errors.flat().filter(isWrongForm), subject, found);
      return `${subject}: ${issue.message}.`;
    case "too_small":
      return outOfRange(subject, issue.origin, issue.inclusive === false ? "more than" : "at least", issue.minimum);
    case "too_big":
      return outOfRange(subject, issue.origin, issue.inclusive === false ? "less than" : "at most", issue.maximum);
    case "unrecognized_keys":
      return `"${issue.keys[0]}" does not go with the other keys here.`;
    default:
      return `${subject}: ${issue.message.replace(/\.$/, "")}.`;
  }
}

function expected(wrong: readonly Issue[], subject: string, found: Tree | undefined): string {
  const options = wrong.flatMap((issue) => (issue.code === "invalid_value" ? issue.values.map(String) : []));
  const types = wrong.flatMap((issue) =>
    issue.code === "invalid_type" ? (TYPES[issue.expected] ?? issue.expected) : [],
  );
  if (found?.text !== undefined && options.length > 0) {
    const otherwise = types.length > 0 ? ` It may also be ${listOf(types, "or")}.` : "";
    return unknownName(subject.replaceAll('"', ""), found.text, options) + otherwise;
  }
  const instead = found?.value === null ? ", but it is empty" : "";
  return `${subject} must be ${listOf(unique([...options, ...types]), "or")}${instead}.`;
}

function outOfRange(subject: string, type: string, relation: string, bound: number | bigint): string {
  const unit = { array: "item", string: "character" }[type];
  if (unit === undefined) return `${subject} must be ${relation} ${bound}.`;
  return `${subject} must have ${relation} ${bound} ${unit}${bound === 1 ? "" : "s"}.`;
}
