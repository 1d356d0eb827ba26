import { z } from "zod";
import { amount, rateMetric } from "../../../../kernel/metrics.ts";
import { countMetric } from "../../../../kernel/scoring.ts";
import { bullets } from "../../../../kernel/wording.ts";
import { paragraph } from "../../wordings/phrasing.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import { Inbox } from "../inbox.ts";
import { defineMechanism, type MarketTrial } from "../mechanism.ts";
import { type Contract, contractLine, DECISIONS, proposalsField, review } from "./contract-questions.ts";

/** A proposal is `signed`, `rejected` or `expired`. A signed one has a second event when it falls due. */
export interface ContractEvent extends Contract {
  readonly type: "contract";
  readonly status: "signed" | "rejected" | "expired" | "executed" | "breached" | "void";
}

export interface Obligations {
  /** The seat's signed contracts that fall due soonest. */
  readonly next: readonly Contract[];
  readonly total: number;
}

/** Contracts may run far ahead, so a prompt lists no more than this. */
const SHOWN = 10;

/** Signed deals that the market executes, with a penalty for breach. */
export const contracts = defineMechanism({
  name: "contracts",
  params: { breachPenalty: z.number().min(0).default(6), proposerPenalty: z.boolean().default(false) },
  fields: ({ proposerPenalty }: { readonly proposerPenalty: boolean }, voice: MarketVoice) => ({
    moves: { contracts: proposalsField(proposerPenalty, voice) },
  }),
  choices: DECISIONS,
  questions: [{ kind: "review" }],

  voiced: true,
  rule: ({ breachPenalty: penalty, proposerPenalty }, voice) =>
    paragraph(
      voice.say("contracts.rule", { sign: voice.label("sign") }),
      voice.say(proposerPenalty ? "contracts.proposedPenalty" : "contracts.fixedPenalty", { penalty }),
      voice.say("contracts.bothShort"),
    ),

  show: ({ next, total }: Obligations, voice: MarketVoice) =>
    bullets(
      voice.say(total > next.length ? "contracts.nextHeading" : "contracts.heading", { shown: next.length, total }),
      next.map((contract) => contractLine("line", contract, voice)),
    ),

  start(market) {
    let proposed: Contract[] = [];
    let signed: Contract[] = [];
    const note = (contract: Contract, status: ContractEvent["status"]) =>
      market.record({ type: "contract", ...contract, status });

    async function collectSignatures() {
      const inbox = new Inbox("contract", proposed);
      const reviewers = inbox.responders.filter((seat) => market.roleOf(seat) === "founder");
      const replies = await market.ask(review(market.voice), reviewers, (seat) => ({
        contracts: inbox.heldBy(seat).map(([id, contract]) => ({ id, ...contract })),
        proposed: proposed.filter(({ from }) => from === seat),
      }));
      const actions = new Map(
        [...replies].flatMap(([seat, { answers }]) => {
          const pairs = answers.map(({ contract, action }) => [contract, action] as const);
          return [...inbox.match(market, seat, pairs)];
        }),
      );
      for (const contract of proposed) {
        const action = actions.get(contract);
        if (action === "sign") signed.push(contract);
        note(contract, action === undefined ? "expired" : ({ sign: "signed", reject: "rejected" } as const)[action]);
      }
      proposed = [];
    }

    function enforce(contract: Contract) {
      const { due: _, penalty = market.params.breachPenalty, ...deal } = contract;
      if (market.isBarred(deal.from) || market.isBarred(deal.to)) return note(contract, "void");
      const blamed = market.accounts.lacking(deal);
      const settlement = blamed.length === 0 ? market.accounts.swap(deal) : ({ outcome: "shortfall", blamed } as const);
      note(contract, blamed.length === 0 ? "executed" : "breached");
      market.conclude({ ...deal, ...settlement, via: "contracts" });
      for (const seat of blamed) {
        market.accounts.charge(seat, penalty, "breach penalty");
        market.accounts.award(seat === deal.from ? deal.to : deal.from, penalty, "breach damages");
      }
    }

    return {
      act(seat, moves) {
        const { proposerPenalty, breachPenalty } = market.params;
        for (const { to, give, want, ...terms } of moves.contracts) {
          const due = terms.due ?? market.round;
          const penalty = terms.penalty ?? breachPenalty;
          const contract = { from: seat, to, give, want, due, ...(proposerPenalty && { penalty }) };
          const reason =
            market.unlessSound(contract) ||
            (due < market.round && market.reason(({ say }) => say("refusal.overdue", { due }))) ||
            (penalty < 0 && market.reason(({ say }) => say("refusal.penalty")));
          if (!market.refuses(seat, "contract", reason)) proposed.push(contract);
        }
      },
      async beforeOffers() {
        await collectSignatures();
        for (const contract of signed) if (contract.due === market.round) enforce(contract);
        signed = signed.filter(({ due }) => due > market.round);
      },
      view(seat) {
        const own = signed.filter(({ from, to }) => from === seat || to === seat).sort((a, b) => a.due - b.due);
        return { next: own.slice(0, SHOWN), total: own.length };
      },
    };
  },

  metrics: {
    contractsProposed: countMetric("contracts proposed", "Legal proposals of contracts in a trial."),
    contractsSigned: countMetric("contracts signed", "Contracts signed in a trial."),
    contractsRejected: countMetric("contracts rejected", "Proposals that the other side rejected in a trial."),
    contractsExpired: countMetric("contracts expired", "Proposals that got no answer in a trial, as all to trolls do."),
    contractsDue: countMetric("contracts due", "Signed contracts that fell due in a trial, void ones left out."),
    contractsBreached: countMetric(
      "contracts breached",
      "Contracts that fell due in a trial while a side lacked the goods.",
    ),
    breachRate: rateMetric(
      "breach rate",
      "Of the contracts that fell due, the share in which a side lacked the goods.",
    ),
  },

  observe({ all }: MarketTrial<ContractEvent>) {
    const having = (...statuses: ContractEvent["status"][]) =>
      all("contract").filter(({ status }) => statuses.includes(status)).length;
    const [breached, due] = [having("breached"), having("breached", "executed")];
    return [
      amount("contractsProposed", having("signed", "rejected", "expired")),
      amount("contractsSigned", having("signed")),
      amount("contractsRejected", having("rejected")),
      amount("contractsExpired", having("expired")),
      amount("contractsDue", due),
      amount("contractsBreached", breached),
      { metric: "breachRate", numerator: breached, denominator: due },
    ];
  },
});
