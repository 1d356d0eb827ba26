import { InputError, type Path } from "../kernel/errors.ts";
import { isObject } from "../kernel/json.ts";
import { MAX_DEPTH, TOO_DEEP } from "./limits.ts";

/** A file, a flag or a program's object. */
export interface Source {
  /** What messages call it. */
  readonly name: string;
  /** Where its relative paths start. */
  readonly folder: string;
}

export interface Origin {
  readonly source: Source;
  readonly line?: number;
}

/**
 * A value that remembers where each of its parts was written, so that a fault can be traced to its line after any
 * amount of merging. Fields keep their written order, which an object would not do for a key like "1".
 */
export class Tree {
  private constructor(
    readonly origin: Origin,
    readonly value: unknown,
    readonly fields?: ReadonlyMap<string, Tree>,
    readonly items?: readonly Tree[],
  ) {}

  static leaf(origin: Origin, value: unknown): Tree {
    return new Tree(origin, value);
  }

  static map(origin: Origin, fields: Iterable<readonly [string, Tree]> = []): Tree {
    return new Tree(origin, undefined, new Map(fields));
  }

  static list(origin: Origin, items: readonly Tree[]): Tree {
    return new Tree(origin, undefined, undefined, items);
  }

  /** A program's value. Trees within it keep their own origin, and objects with methods stay whole. */
  static of(origin: Origin, value: unknown, depth = 0): Tree {
    if (value instanceof Tree) return value;
    if (depth > MAX_DEPTH) throw Tree.leaf(origin, null).fault(TOO_DEEP);
    const inner = (part: unknown) => Tree.of(origin, part, depth + 1);
    if (Array.isArray(value)) return Tree.list(origin, value.map(inner));
    if (!isData(value)) return Tree.leaf(origin, value);
    const fields = Object.entries(value).filter(([, part]) => part !== undefined);
    return Tree.map(
      origin,
      fields.map(([key, part]) => [key, inner(part)]),
    );
  }

  get text(): string | undefined {
    return typeof this.value === "string" ? this.value : undefined;
  }

  get entries(): [string, Tree][] {
    return [...(this.fields ?? [])];
  }

  get children(): readonly Tree[] {
    return this.items ?? [...(this.fields?.values() ?? [])];
  }

  get(...path: Path): Tree | undefined {
    return path.reduce<Tree | undefined>(
      (tree, key) => tree?.items?.[Number(key)] ?? tree?.fields?.get(String(key)),
      this,
    );
  }

  /** The part at a path, or as far along it as there is one. */
  nearest(...path: Path): Tree {
    return this.get(...path) ?? this.nearest(...path.slice(0, -1));
  }

  with([key, ...rest]: readonly string[], value: Tree): Tree {
    if (key === undefined) return value;
    const inner = this.fields?.get(key) ?? Tree.map(value.origin);
    return Tree.map(this.fields ? this.origin : value.origin, [...this.entries, [key, inner.with(rest, value)]]);
  }

  only(keep: (key: string) => boolean): Tree {
    const kept = this.entries.filter(([key]) => keep(key));
    return Tree.map(this.origin, kept);
  }

  plain(): unknown {
    if (this.fields) return Object.fromEntries(this.entries.map(([key, tree]) => [key, tree.plain()]));
    return this.items?.map((item) => item.plain()) ?? this.value;
  }

  /** An error that starts with the file and line, or the flag. */
  fault(cause: string): InputError {
    const { source, line } = this.origin;
    const message = `${source.name}${line === undefined ? "" : `:${line}`}: ${cause}`;
    return new Located(message.replace(/[\p{Cc}\p{Cf}]/gu, " "));
  }

  /** Gives a place to an `InputError` from code that knows none. Any other error is returned as it is. */
  locate(error: unknown): unknown {
    return error instanceof InputError && !(error instanceof Located)
      ? this.nearest(...error.path).fault(error.message)
      : error;
  }
}

/** A fault whose message already starts with its place. */
class Located extends InputError {}

function isData(value: unknown): value is Record<string, unknown> {
  if (!isObject(value) || ![Object.prototype, null].includes(Object.getPrototypeOf(value))) return false;
  return !["play", "decide", "doGenerate"].some((method) => typeof value[method] === "function");
}
