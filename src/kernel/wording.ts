/** Helpers for writing prompts and messages. */

export function seatName(seat: number): string {
  return `Agent ${seat}`;
}

/**
 * Another agent's text as one JSON string on one line. It cannot close its quotation, start a line that looks like
 * the engine's, or hide behind invisible characters.
 */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|<(?=[|/a-z\uff5c])/giu, unicodeEscape);
}

/** A character as JSON escapes it by number, such as `\u200b`. */
export function unicodeEscape(character: string): string {
  return character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A number as a person would write it: at most `digits` decimals, and no trailing zeros. */
export function figure(value: number, digits = 2): string {
  return String(Number(value.toFixed(digits)));
}

/** "a", "a or b", "a, b or c". */
export function listOf(items: readonly (string | number)[], joiner: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}`;
}

/** Joins the lines that are present. */
export function lines(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter((part) => typeof part === "string" && part !== "").join("\n");
}

export function dollars(value: number): string {
  const digits = value > 0 && value < 0.1 ? 4 : 2;
  const [whole = "", cents] = value.toFixed(digits).split(".");
  return `$${grouped(whole)}.${cents}`;
}

/** Digits with commas between the thousands. `Intl` would do it, and takes longer to start than most commands to run. */
export function grouped(digits: string): string {
  return digits.replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A heading with its bullet points, or nothing if there are none. */
export function bullets(heading: string, items: readonly string[]): string {
  return items.length === 0 ? "" : lines(heading, ...items.map((item) => `- ${item}`));
}
