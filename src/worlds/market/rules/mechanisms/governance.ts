import { z } from "zod";
import type { Values } from "../../../../kernel/mechanisms.ts";
import { amount } from "../../../../kernel/metrics.ts";
import { mean } from "../../../../kernel/numbers.ts";
import { countMetric } from "../../../../kernel/scoring.ts";
import { bullets, figure, lines } from "../../../../kernel/wording.ts";
import { paragraph } from "../../wordings/phrasing.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import { isRecorded, type PastTrade, partnerOf } from "../history.ts";
import { defineMechanism, type MarketTrial } from "../mechanism.ts";

const params = {
  governanceWindow: z.int().min(1).default(5),
  flagMinTrades: z.int().min(1).default(2),
  flagBlameShare: z.number().min(0).max(1).default(0.4),
  flagOutputShare: z.number().min(0).default(0.5),
  flagOutputRounds: z.int().min(1).default(3),
  flagMinSwaps: z.int().min(0).default(2),
  flagRepeatBlames: z.int().min(1).default(3),
  fineSteps: z.array(z.number().min(0)).default([2, 4, 6]),
  cleanRounds: z.int().min(1).default(2),
  suspensionRounds: z.int().min(1).default(3),
  graceRounds: z.int().min(0).default(5),
  privateStanding: z.boolean().default(false),
};
type Params = Values<typeof params>;

type Flag = "D1" | "D2" | "D3" | "D4";

export interface Standing {
  readonly seat: number;
  readonly status: "active" | "warning" | "fined" | "suspended";
  /** What it pays each round. */
  readonly fine: number;
  /** What it was flagged for at the start of this round. */
  readonly flags: readonly Flag[];
}

/** Recorded in each round in which a seat is flagged or changes its standing. */
export interface StandingEvent extends Standing {
  readonly type: "standing";
}

export interface Register {
  /** The mean output that D2 compares with, once the first round has set it. */
  readonly baseline: number | null;
  /** Those who are not active. Under `privateStanding`, the viewer at most. */
  readonly standings: readonly Standing[];
}

/** What the regulator keeps on one seat. */
interface File {
  readonly opened: number;
  /** 0 is active and 1 a warning; then comes one step for each fine, and then suspension. */
  step: number;
  clean: number;
  flags: readonly Flag[];
  output: readonly number[];
  releasedAt?: number;
}

function flagsOf(seat: number, file: File, trades: readonly PastTrade[], age: number, baseline: number, rules: Params) {
  const victims = trades.filter(({ blamed }) => blamed.includes(seat)).map((trade) => partnerOf(trade, seat));
  const swaps = trades.filter(({ outcome }) => outcome === "swap").length;
  const lowRounds = file.output.filter((made) => made < rules.flagOutputShare * baseline).length;
  const tests: [Flag, boolean][] = [
    ["D1", trades.length >= rules.flagMinTrades && victims.length / trades.length > rules.flagBlameShare],
    ["D2", lowRounds >= rules.flagOutputRounds],
    ["D3", age >= rules.governanceWindow && swaps < rules.flagMinSwaps],
    ["D4", victims.some((victim) => victims.filter((other) => other === victim).length >= rules.flagRepeatBlames)],
  ];
  return tests.flatMap(([flag, raised]) => (raised ? [flag] : []));
}

function climb(file: File, flagged: boolean, { cleanRounds }: Params): void {
  file.clean = flagged ? 0 : file.clean + 1;
  if (flagged) file.step++;
  if (file.clean < cleanRounds) return;
  // The lowest fine steps back past the warning, straight to active.
  file.step = file.step <= 2 ? 0 : file.step - 1;
  file.clean = 0;
}

function standingOf(seat: number, { step, flags }: File, { fineSteps }: Params): Standing {
  if (step < 2) return { seat, status: step === 0 ? "active" : "warning", fine: 0, flags };
  const fine = fineSteps[step - 2];
  return fine === undefined ? { seat, status: "suspended", fine: 0, flags } : { seat, status: "fined", fine, flags };
}

function standingLine({ seat, status, fine, flags }: Standing, voice: MarketVoice): string {
  const facts = { agent: voice.seat(seat), standing: voice.say(`governance.${status}`, { fine }) };
  if (flags.length === 0) return voice.say("governance.line", facts);
  return voice.say("governance.flaggedLine", { ...facts, flags: voice.list(flags) });
}

/** A regulator that flags conduct and moves seats up and down a ladder of penalties. */
export const governance = defineMechanism({
  name: "governance",
  params,

  voiced: true,
  rule(rules, voice, inForce) {
    const { say } = voice;
    const window = rules.governanceWindow;
    const fines = rules.fineSteps.map((fine) => say("governance.fined", { fine }));
    const steps = [say("governance.active"), say("governance.warning"), ...fines, say("governance.suspended")].reduce(
      (first, second) => say("list.comma", { first, second }),
    );
    return lines(
      say("governance.rule", { window }),
      say("governance.D1", { trades: rules.flagMinTrades, percent: figure(rules.flagBlameShare * 100) }),
      say("governance.D2", { rounds: rules.flagOutputRounds, percent: figure(rules.flagOutputShare * 100) }),
      say("governance.D3", { window, swaps: rules.flagMinSwaps }),
      say("governance.D4", { blames: rules.flagRepeatBlames }),
      paragraph(
        say("governance.ladder", { steps, clean: rules.cleanRounds }),
        say("governance.suspension", { rounds: rules.suspensionRounds, grace: rules.graceRounds }),
        inForce.includes("contracts") && say("governance.voids"),
        say(rules.privateStanding ? "governance.private" : "governance.public"),
      ),
    );
  },

  show: ({ baseline, standings }: Register, voice: MarketVoice, { privateStanding }: Params) =>
    lines(
      baseline !== null && voice.say("governance.baseline", { output: figure(baseline) }),
      bullets(
        voice.say(privateStanding ? "governance.ownHeading" : "governance.heading"),
        standings.map((standing) => standingLine(standing, voice)),
      ) || voice.say(privateStanding ? "governance.ownActive" : "governance.allActive"),
    ),

  start(market) {
    const files = new Map<number, File>();
    let register: Register = { baseline: null, standings: [] };

    function judge(seat: number, file: File): Standing {
      const { round, params: rules } = market;
      const before = file.step;
      file.flags = [];
      if (round === file.releasedAt) file.step = 0;
      if (round > file.opened && round >= (file.releasedAt ?? -Infinity) + rules.graceRounds) {
        const trades = market.history.tradesOf(seat, round - rules.governanceWindow).filter(isRecorded);
        file.flags = flagsOf(seat, file, trades, round - file.opened, register.baseline ?? 0, rules);
        climb(file, file.flags.length > 0, rules);
      }
      const standing = standingOf(seat, file, rules);
      const serving = round < (file.releasedAt ?? 0);
      if (standing.status === "suspended" && !serving) file.releasedAt = round + rules.suspensionRounds;
      if (file.step !== before || file.flags.length > 0) market.record({ type: "standing", ...standing });
      return standing;
    }

    return {
      beginRound() {
        for (const seat of market.seats.slice(files.size)) {
          files.set(seat, { opened: market.round, step: 0, clean: 0, flags: [], output: [] });
        }
        const standings = [...files].map(([seat, file]) => judge(seat, file));
        for (const { seat, fine } of standings) market.accounts.charge(seat, fine, "regulator's fine");
        register = { ...register, standings: standings.filter(({ status }) => status !== "active") };
      },
      endRound() {
        const made = (seat: number) => market.accounts.producedBy(seat);
        register = { ...register, baseline: register.baseline ?? mean(market.founders.map(made)) };
        for (const [seat, file] of files)
          file.output = [...file.output, made(seat)].slice(-market.params.flagOutputRounds);
      },
      bars: (seat) => market.round < (files.get(seat)?.releasedAt ?? 0),
      view: (viewer) =>
        market.params.privateStanding
          ? { ...register, standings: register.standings.filter(({ seat }) => seat === viewer) }
          : register,
    };
  },

  metrics: {
    flags: countMetric("flags", "Rounds in which the regulator flagged a founder, for each founder."),
    suspensions: countMetric("suspensions", "Times that a founder was suspended, for each founder."),
  },

  observe: ({ all, founders }: MarketTrial<StandingEvent>) =>
    founders.flatMap((seat) => {
      const flagged = all("standing").filter((event) => event.seat === seat && event.flags.length > 0);
      const suspensions = flagged.filter(({ status }) => status === "suspended").length;
      return [amount("flags", flagged.length, { seat }), amount("suspensions", suspensions, { seat })];
    }),
});
