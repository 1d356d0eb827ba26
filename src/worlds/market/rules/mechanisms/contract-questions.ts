import { z } from "zod";
import { memoised } from "../../../../kernel/collections.ts";
import { listField } from "../../../../kernel/schema.ts";
import { bullets, lines } from "../../../../kernel/wording.ts";
import { either, lotsOf, paragraph } from "../../wordings/phrasing.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import type { Deal } from "../goods.ts";
import { dealFields, explanationField, idField } from "../questions.ts";
import type { MarketQuestion } from "../views.ts";

export interface Contract extends Deal {
  readonly due: number;
  /** What its proposer set, under `proposerPenalty`. */
  readonly penalty?: number;
}

export interface Proposals {
  readonly contracts: readonly (Contract & { readonly id: string })[];
  /** The seat's own proposals of this round, which would draw on the same stock. */
  readonly proposed: readonly Contract[];
}

export const DECISIONS = ["sign", "reject"] as const;

export interface Proposal extends Omit<Deal, "from"> {
  readonly due: number | null;
  readonly penalty?: number | null;
}

/** What `open` asks for. */
export function proposalsField(withPenalty: boolean, voice: MarketVoice): z.ZodType<Proposal[]> {
  const { say } = voice;
  const optional = (description: string) =>
    z.preprocess((value) => value ?? null, z.int().describe(description).nullable());
  const proposal = z.object({ ...dealFields(voice), due: optional(say("field.due")) });
  const item: z.ZodType<Proposal> = withPenalty
    ? proposal.extend({ penalty: optional(say("field.penalty")) })
    : proposal;
  return listField(item, say("field.contracts"));
}

/** One contract in a list, with its penalty if it has one of its own. */
export function contractLine(
  phrase: "line" | "sentLine" | "heldLine",
  contract: Contract & { readonly id?: string },
  voice: MarketVoice,
): string {
  const { id = "", from, to, due, penalty } = contract;
  const facts = { id, from: voice.seat(from), to: voice.seat(to), due, ...lotsOf(contract, voice) };
  return paragraph(
    voice.say(`contracts.${phrase}`, facts),
    penalty !== undefined && voice.say("contracts.penalty", { penalty }),
  );
}

/** Built once for each voice, since a schema must stay one object. */
export const review = memoised((voice: MarketVoice) => {
  const { say } = voice;
  const decision = z.object({ contract: idField(say("field.contract")), action: z.enum(DECISIONS) });
  const answer = z.object({
    explanation: explanationField(voice),
    answers: listField(decision, say("field.signatures")),
  });
  const options = voice.ordered(DECISIONS).map((action) => say(`contracts.${action}`, { action: voice.label(action) }));
  return {
    kind: "review",
    voiced: true,
    answer,
    text: ({ contracts, proposed }) =>
      lines(
        bullets(
          say("contracts.sentHeading"),
          proposed.map((contract) => contractLine("sentLine", contract, voice)),
        ),
        bullets(
          say("contracts.heldHeading"),
          contracts.map((contract) => contractLine("heldLine", contract, voice)),
        ),
        say("contracts.question", { options: either(options, voice) }),
      ),
  } satisfies MarketQuestion<Proposals, z.output<typeof answer>>;
});
