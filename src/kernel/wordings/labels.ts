import { unique } from "../collections.ts";
import { InputError, looseName, matchName, unknownName } from "../errors.ts";
import type { Random } from "../random.ts";

export type LabelMap = Readonly<Record<string, string>>;
export type Labels = "plain" | "neutral" | "mixed" | LabelMap;

/** Without A and I, which are words, or B and C, which are the market's goods. */
const LETTERS = [..."XYZWVUTSRQPNMLKJHGF"];
const COINED = ["dax", "wug", "fep", "zup", "blick", "toma", "kiv", "lorp", "niz", "sprock", "tufa", "vash"];

/** What each action is called in one trial. One that is absent keeps its plain name. */
export function labelsFor(labels: Labels, actions: readonly string[], random: () => Random): LabelMap {
  if (typeof labels === "object") return labels;
  const names = { plain: () => [], neutral: () => LETTERS, mixed: () => drawNames(random()) }[labels]();
  const free = names.filter((name) => matchName(name, actions) === undefined);
  if (free.length === 0) return {};
  const lap = (index: number) => (index < free.length ? "" : Math.floor(index / free.length) + 1);
  return Object.fromEntries(actions.map((action, index) => [action, `${free[index % free.length]}${lap(index)}`]));
}

function drawNames(random: Random): string[] {
  return random.shuffle(random.pick([[], LETTERS, COINED]));
}

/**
 * Checks a user's labels, and keeps those of the actions in play.
 * @param elsewhere Actions of the world's other games, which a study that varies the game may label too.
 */
export function settleLabels(written: LabelMap, actions: readonly string[], elsewhere: readonly string[]): Labels {
  const known = unique([...actions, ...elsewhere]);
  const labels = new Map<string, string>();
  for (const [key, label] of Object.entries(written)) {
    const fault = (cause: string) => new InputError(cause, ["labels", key]);
    const action = matchName(key, known);
    if (action === undefined) throw fault(unknownName("action", key, known));
    if (!actions.includes(action) || label === action) continue;
    const isSame = (name = "") => looseName(name) === looseName(label);
    const rival = actions.find((other) => other !== action && (isSame(other) || isSame(labels.get(other))));
    if (rival !== undefined) {
      throw fault(`"${label}" cannot be the label of "${action}": an answer of "${label}" already means "${rival}".`);
    }
    labels.set(action, label);
  }
  return labels.size === 0 ? "plain" : Object.fromEntries(labels);
}
