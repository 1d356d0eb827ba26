/** Groups in the order of their first items. Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function recordOf<Value>(keys: Iterable<string>, valueFor: (key: string) => Value): Record<string, Value> {
  return Object.fromEntries([...keys].map((key) => [key, valueFor(key)]));
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** The value under a key of a `Map` or `WeakMap`, which is made and kept if there is none yet. */
export function getOrInsert<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const made = make();
  map.set(key, made);
  return made;
}

/** A function that does its work once for each object, which must not change. */
export function memoised<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => getOrInsert(made, key, () => make(key));
}

/** The first item that repeats an earlier one. */
export function firstRepeated<Item>(items: readonly Item[]): Item | undefined {
  return items.find((item, index) => items.indexOf(item) < index);
}

/** The first of the items with the highest score. */
export function highest<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => score(b) - score(a))[0];
}

/** The wanted name, or the first of `NAME-2`, `NAME-3`… that is free. */
export function freeName(wanted: string, taken: readonly string[], normalise = (name: string) => name): string {
  const used = taken.map(normalise);
  let name = wanted;
  for (let suffix = 2; used.includes(normalise(name)); suffix++) name = `${wanted}-${suffix}`;
  return name;
}

/** Each item with every later one, so the first item's pairs come first. */
export function everyTwo<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, index) => items.slice(index + 1).map((second): [Item, Item] => [first, second]));
}
