import { unique } from "../../kernel/collections.ts";
import { Paused } from "../../kernel/errors.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A shorter value, such as the `EMPTY` that local servers take for a key, could be an ordinary word of a reply. */
const SHORTEST_IN_REPLIES = 8;
const LONGEST_MESSAGE = 400;

/** The first of these variables that is set, and its value. */
export function findVariable(names: readonly string[], env: Environment) {
  return names.map((name) => ({ name, value: env[name]?.trim() ?? "" })).find(({ value }) => value !== "");
}

/** The same, for one that a player must have and may send in a header. */
export function requireVariable(player: string, names: readonly string[], env: Environment) {
  const { name, value } = findVariable(names, env) ?? {};
  if (!name || !value) {
    throw new Paused(
      "key",
      `Player "${player}" needs ${names.join(" or ")}, which is not set. ` +
        "Set it in the environment or in a .env file, and run the same command again.",
    );
  }
  if (/[^\x20-\x7e]/.test(value)) {
    throw new Paused(
      "key",
      `Player "${player}" cannot use ${name}: it holds a line break or another character that a header cannot. ` +
        "Set it anew, and run the same command again.",
    );
  }
  return { name, value };
}

/** The headers that a player's `headersEnv` names, in lower case. */
export function headersFrom(player: string, headersEnv: Readonly<Record<string, string>> = {}, env: Environment) {
  const headers = Object.entries(headersEnv).map(
    ([header, variable]) => [header.toLowerCase(), requireVariable(player, [variable], env).value] as const,
  );
  return Object.fromEntries(headers);
}

/** Keeps keys and header values out of whatever a server sends back. */
export class Secrets {
  #forms: readonly string[] = [];

  constructor(values: readonly string[] = []) {
    for (const value of values) this.add(value);
  }

  /** Gives the secret back. */
  add(secret: string): string {
    const forms = [secret, secret.replace(/^(Bearer|Basic|Token) +/i, "")].flatMap((value) => {
      const escaped = JSON.stringify(value).slice(1, -1);
      return [value, escaped, escaped.replaceAll("/", "\\/"), encodeURIComponent(value)];
    });
    this.#forms = unique([...this.#forms, ...forms]).sort((a, b) => b.length - a.length);
    return secret;
  }

  /** For a user's own code, which can read the whole environment and whose errors may quote the keys that it used. */
  static inEnvironment(env: Environment): Secrets {
    const isKey = (name: string, value: string) => /(KEY|TOKEN|SECRET|PASSWORD)$/i.test(name) && value.length >= 12;
    return new Secrets(Object.entries(env).flatMap(([name, value = ""]) => (isKey(name, value) ? [value] : [])));
  }

  fromReply(text: string): string {
    return this.#hide(text, SHORTEST_IN_REPLIES);
  }

  /** Also makes the message one short line that is safe to print. */
  fromMessage(text: string): string {
    const line = this.#hide(text, 3)
      .replace(/[\s\p{Cc}\p{Cf}]+/gu, " ")
      .trim();
    return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE)}…` : line;
  }

  #hide(text: string, shortest: number): string {
    return this.#forms.reduce(
      (rest, form) => (form.length < shortest ? rest : rest.replaceAll(form, "[hidden]")),
      text,
    );
  }
}
