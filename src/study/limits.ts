export const MAX_STUDY_BYTES = 1_000_000;
export const MAX_SEATS = 500;
export const MAX_CONDITIONS = 10_000;
export const MAX_TRIALS = 1_000_000;
export const MAX_KEYS = 1000;
export const MAX_DEPTH = 50;
export const MAX_CONTRASTS = 100;

export const TOO_DEEP = `Values may be nested ${MAX_DEPTH} deep at most.`;
