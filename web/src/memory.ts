/** What outlives a reload. Where the browser forbids storage, the page works on and forgets. */

type Store = "localStorage" | "sessionStorage";

export function recall(store: Store, key: string): string | null {
  try {
    return window[store].getItem(`cheaptalk.${key}`);
  } catch {
    return null;
  }
}

export function remember(store: Store, key: string, value: string): void {
  try {
    window[store].setItem(`cheaptalk.${key}`, value);
  } catch {}
}
