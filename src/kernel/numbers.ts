export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** NaN for an empty list. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** 0, 1, … up to but not including `count`. */
export function range(count: number): number[] {
  const numbers: number[] = [];
  for (let next = 0; next + 1 <= count; next++) numbers.push(next);
  return numbers;
}

/** The Gini coefficient: 0 when every value is 0, and undefined when the sum is otherwise not positive. */
export function gini(values: readonly number[]): number | undefined {
  if (values.length > 0 && values.every((value) => value === 0)) return 0;
  const total = sum(values);
  if (total <= 0) return undefined;
  return sum(values.map((a) => sum(values.map((b) => Math.abs(a - b))))) / (2 * values.length * total);
}

/** The item at an index that the caller knows to exist. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item at index ${index} of ${items.length}.`);
  return item;
}
