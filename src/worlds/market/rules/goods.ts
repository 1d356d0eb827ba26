export const GOODS = ["A", "B", "C"] as const;
export type Good = (typeof GOODS)[number];
export type Stock = Record<Good, number>;

export interface Lot {
  readonly good: Good;
  readonly quantity: number;
}

/** A seat, and the good that it makes. */
export interface Maker {
  readonly seat: number;
  readonly good: Good;
}

/** An exchange as its proposer put it: `from` hands over `give`, and `to` hands over `want`. */
export interface Deal {
  readonly from: number;
  readonly to: number;
  readonly give: Lot;
  readonly want: Lot;
}

export function emptyStock(): Stock {
  return { A: 0, B: 0, C: 0 };
}
