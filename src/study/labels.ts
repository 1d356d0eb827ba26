import { digest } from "../kernel/json.ts";
import { isLanguageModel } from "../players/kinds/model.ts";
import { isStrategy } from "../players/kinds/strategy.ts";
import { nameOfDefinition } from "./definitions.ts";
import { writtenKind } from "./player-form.ts";
import { Tree } from "./tree.ts";

/** What results call a varied key. */
export function factorName(path: readonly string[]): string {
  return (path[0] === "params" ? path.slice(1) : path).join(".");
}

const LONGEST = 80;

/** A varied value in a few words, with no comma, since commas part a label's factors. */
export function valueText(path: readonly string[], value: Tree): string {
  const whole = path[0] === "players" && path.length === 2 ? playerLabel(value) : describe(value);
  const line = whole
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replaceAll(", ", " ")
    .trim();
  return line.length <= LONGEST
    ? line
    : `${line.slice(0, LONGEST - 10).replace(/\p{Cs}$/u, "")}… ${digest(whole).slice(0, 6)}`;
}

/** A settled value, in the words that it would have if it were varied. */
export function settingText(value: unknown): string {
  const tree = Tree.of({ source: { name: "run", folder: "" } }, value);
  return nameOfDefinition(tree) ?? valueText([], tree);
}

function playerLabel(player: Tree): string {
  const kind = writtenKind(player);
  const settings = player.only((key) => key !== kind?.key);
  if (kind === undefined) return describe(settings);
  const what = describe(player.nearest(kind.key));
  const title = kind.label?.(what) ?? what;
  return settings.entries.length === 0 ? title : `${title} ${describe(settings)}`;
}

function describe(tree: Tree, nested = false): string {
  if (tree.fields) return `(${tree.entries.map(([key, value]) => `${key} ${describe(value)}`).join("; ")})`;
  if (tree.items) {
    const items = tree.items.map((item) => describe(item, true)).join("+") || "none";
    return nested ? `[${items}]` : items;
  }
  const { value } = tree;
  if (isLanguageModel(value)) return value.modelId;
  if (isStrategy(value)) return value.name;
  if (typeof value !== "function") return value === null || value === "" ? "none" : String(value);
  return value.name && value.name !== "agent" ? value.name : `function ${digest(String(value)).slice(0, 6)}`;
}
