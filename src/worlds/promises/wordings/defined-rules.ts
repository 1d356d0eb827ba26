import { unique } from "../../../kernel/collections.ts";
import { lines } from "../../../kernel/wording.ts";
import type { DefinedRole } from "../rules/defined/roles.ts";
import type { Term } from "../rules/defined/scope.ts";
import type { PayoffTable } from "../rules/defined/table.ts";
import type { Action } from "../rules/game.ts";
import type { PromisesVoice } from "./index.ts";

const TERMS: readonly Term[] = [
  ...(["own", "seats", "count", "total", "average", "lowest", "highest"] as const),
  ...(["others", "role", "if", "condition"] as const),
];

/** The rules of a game that a study defines. Every seat reads the same text, which states every role. */
export function tellDefinedGame(story: string | undefined, cast: readonly DefinedRole[], voice: PromisesVoice): string {
  const used = unique(cast.flatMap(({ rule }) => (rule.kind === "formula" ? [...rule.terms] : [])));
  const meanings = TERMS.filter((term) => used.includes(term)).map((term) => voice.say(`defined.term.${term}`));
  return lines(
    story && voice.relabel(story),
    ...cast.map((role) => tellRole(role, voice)),
    meanings.length > 0 && voice.say("defined.terms"),
    ...meanings.map((meaning) => `- ${meaning}`),
  );
}

function tellRole({ name, story, seats, actions, rule }: DefinedRole, voice: PromisesVoice): string {
  const options = voice.list(voice.options(actions), "or");
  const agents = voice.seats(seats);
  return lines(
    name === undefined
      ? voice.say("defined.actions", { options })
      : voice.say("defined.role", { role: name, agents, options }),
    story && voice.relabel(story),
    rule.kind === "table"
      ? tellTable(rule, actions, voice)
      : voice.say("defined.formula", { formula: rule.write((action) => voice.label(action)) }),
  );
}

function tellTable(
  { against, opponents, columns, cell }: PayoffTable,
  actions: readonly Action[],
  voice: PromisesVoice,
) {
  const rows = voice.ordered(actions).map((own) => {
    const cells = voice
      .ordered(columns)
      .map((other) => voice.say("defined.cell", { payoff: cell(own, other), other: voice.label(other) }));
    return `- ${voice.say("defined.row", { own: voice.label(own), payoffs: voice.list(cells) })}`;
  });
  const heading =
    against === undefined
      ? voice.say(opponents === 1 ? "defined.pair" : "defined.averaged")
      : voice.say("defined.averagedOver", { role: against });
  return lines(heading, ...rows);
}
