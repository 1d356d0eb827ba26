const FIGURE = /-?[\d.]+%? (?:points )?\((?:-?[\d.]+ to -?[\d.]+|in every trial|one trial)\)/g;
const TRIALS = /\d+ trials|(?<=about )\d+(?= might)/g;
const PLAYER = /(?:\w+ \()?strategy\/[\w-]+\)?/g;

/** Matches any words that still hold every figure, interval, number of trials and player of a released sentence. */
export function withFiguresOf(released: string) {
  const facts = [FIGURE, TRIALS, PLAYER].flatMap((kind) => released.match(kind) ?? []);
  const holds = (text: string, fact: string) =>
    ` ${text}`.includes(/^\d+$/.test(fact) ? ` ${fact} trials` : ` ${fact}`);
  return {
    asymmetricMatch: (text: string) =>
      facts.length > 0 ? facts.every((fact) => holds(text, fact)) : text === released,
    toString: () => `with the figures of: ${released}`,
  };
}
