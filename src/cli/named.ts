import { InputError, matchName, unknownName } from "../kernel/errors.ts";

/** The item whose name the user wrote, in any case or spacing. */
export function named<Item extends { readonly name: string }>(
  what: string,
  written: string,
  items: readonly Item[],
): Item {
  const names = items.map(({ name }) => name);
  const found = items.find(({ name }) => name === matchName(written, names));
  if (!found) throw new InputError(unknownName(what, written, names));
  return found;
}
