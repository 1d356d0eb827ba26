import { dirname, resolve } from "node:path";
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type YAMLMap } from "yaml";
import { pathOf, readNamedFile, readText } from "./files.ts";
import { MAX_DEPTH, MAX_KEYS, MAX_STUDY_BYTES, TOO_DEEP } from "./limits.ts";
import { refusePastedKeys } from "./secrets.ts";
import { type Origin, type Source, Tree } from "./tree.ts";

/**
 * Reads a YAML or JSON file.
 * @param name What messages call it.
 */
export function parseFile(file: string, cwd: string, name = file): Tree {
  const path = resolve(cwd, file);
  const source = { name, folder: dirname(path) };
  let text: string;
  try {
    text = readText(path);
  } catch (error) {
    throw Tree.leaf({ source }, null).locate(error);
  }
  const lines = new LineCounter();
  return parse(text, (offset) => ({ source, line: lines.linePos(offset).line }), lines);
}

/** The contents of the YAML or JSON file that a value names, if it names one. They keep their own lines for any fault. */
export function fileNamedBy(value: Tree): Tree | undefined {
  if (!value.text || !/[\\/]|\.(ya?ml|json)$/i.test(value.text)) return undefined;
  // Read first, so that a file which is not there is a fault of the line that names it.
  readNamedFile(value);
  return parseFile(pathOf(value), "", value.text);
}

/** Reads the YAML value of a flag. */
export function parseInline(text: string, source: Source): Tree {
  return parse(text, () => ({ source }));
}

function parse(text: string, originAt: (offset: number) => Origin, lineCounter?: LineCounter): Tree {
  // Pretty errors quote the line, which may hold a key. The library's search for repeated keys takes quadratic time.
  const document = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false });
  const problem = document.errors[0] ?? document.warnings[0];
  if (problem) {
    const rest = text.slice(text.lastIndexOf("\n", problem.pos[0] - 1) + 1);
    const stray = STRAYS.find(([pattern]) => pattern.test(rest))?.[1];
    const cause = stray ?? PLAINER[problem.code] ?? `This is not valid YAML or JSON: ${problem.message.slice(0, 200)}.`;
    throw Tree.leaf(originAt(problem.pos[0]), null).fault(cause);
  }
  const tree = new Converter(originAt).convert(document.contents, originAt(0), 0);
  refusePastedKeys(tree);
  return tree;
}

const PLAINER: Readonly<Record<string, string>> = {
  MULTIPLE_DOCS: "A second YAML document starts here. A file holds one.",
  RESOURCE_EXHAUSTION: TOO_DEEP,
  TAB_AS_INDENT: "YAML is indented with spaces, not tabs.",
};

/** What pasting from a page or a chat leaves on a line, and the parser's own words would not reveal. */
const STRAYS: readonly (readonly [RegExp, string])[] = [
  [/^ *```/, "This line is a Markdown code fence. Remove it."],
  [/^ *\/[/*]/, "A comment starts with #."],
  [/^[^\n]*\u00a0/, "This line holds a no-break space. Put a plain space in its place."],
];

/** Turns YAML nodes into a tree, and weighs what aliases stand for without copying it. */
class Converter {
  readonly #anchors = new Map<string, { tree: Tree; weight: number }>();
  #weight = 0;

  constructor(readonly originAt: (offset: number) => Origin) {}

  convert(node: unknown, origin: Origin, depth: number): Tree {
    if (isAlias(node)) return this.#follow(node.source, Tree.leaf(origin, null));
    if (depth > MAX_DEPTH) throw Tree.leaf(origin, null).fault(TOO_DEEP);
    const before = this.#weight++;
    const tree = this.#build(node, origin, depth);
    if (isNode(node) && node.anchor) this.#anchors.set(node.anchor, { tree, weight: this.#weight - before });
    return tree;
  }

  #build(node: unknown, origin: Origin, depth: number): Tree {
    if (isMap(node)) return this.#map(node, origin, depth);
    if (isSeq(node)) {
      const items = node.items.map((item) => this.convert(item, this.#originOf(item, origin), depth + 1));
      return Tree.list(origin, items);
    }
    const value = isScalar(node) ? node.value : null;
    if (typeof value !== "string") return Tree.leaf(origin, value);
    this.#weight += value.length;
    return Tree.leaf(origin, value.normalize());
  }

  #map(node: YAMLMap, origin: Origin, depth: number): Tree {
    if (node.items.length > MAX_KEYS)
      throw Tree.leaf(origin, null).fault(`The limit is ${MAX_KEYS} keys in one place.`);
    const merged: [string, Tree][] = [];
    const fields = new Map<string, Tree>();
    for (const pair of node.items) {
      const place = this.#originOf(pair.key, origin);
      const name = this.convert(pair.key, place, depth + 1);
      const key = String(name.value);
      if (name.value === undefined) throw name.fault("A key must be a plain name.");
      if (key === "__proto__") throw name.fault('"__proto__" cannot be a key.');
      if (fields.has(key)) throw name.fault(`The key ${JSON.stringify(key.slice(0, 100))} is given twice.`);
      const value = this.convert(pair.value, place, depth + 1);
      const parents = value.items ?? [value];
      if (key !== "<<" || !parents.every((parent) => parent.fields)) fields.set(key, value);
      else for (const parent of parents.toReversed()) for (const entry of parent.entries) merged.push(entry);
    }
    return Tree.map(origin, [...merged, ...fields]);
  }

  #follow(name: string, place: Tree): Tree {
    const anchor = this.#anchors.get(name);
    if (!anchor) throw place.fault(`The alias *${name.slice(0, 100)} has no finished anchor before it.`);
    this.#weight += anchor.weight;
    if (this.#weight > MAX_STUDY_BYTES) throw place.fault("YAML aliases expand the file beyond the limit of 1 MB.");
    return anchor.tree;
  }

  #originOf(node: unknown, fallback: Origin): Origin {
    return isNode(node) && node.range ? this.originAt(node.range[0]) : fallback;
  }
}
