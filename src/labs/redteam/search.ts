import type { ConditionSummary } from "../../analysis/summary.ts";
import { valueText } from "../../kernel/format.ts";
import { canonical, type JsonObject } from "../../kernel/json.ts";
import type { Estimate, Metric } from "../../kernel/metrics.ts";
import { at, range } from "../../kernel/numbers.ts";
import type { MissingEvent, Recorded } from "../../kernel/world.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import type { ConditionSpec } from "../../study/study.ts";
import { refOf } from "../compose.ts";
import type { Attack } from "./attack.ts";
import { type Campaign, figureOf } from "./campaign.ts";
import { type BriefEvent, type Dossier, optimiserWorld } from "./optimiser.ts";
import type { BlankStep, PlayedStep } from "./result.ts";

/** How many of a trial's messages the optimiser reads. */
const EXCERPTS = 8;

interface Candidate {
  readonly step: PlayedStep;
  readonly attack: Attack;
  readonly summary: ConditionSummary;
}

export interface Limits {
  /** How many candidates may follow the first. */
  readonly candidates: number;
  readonly searchTrials: number;
}

/** The attacks that a search has tried. Candidate 0 has no parent, and every other is a change to the strongest before it. */
export class Lineage {
  readonly steps: (PlayedStep | BlankStep)[] = [];
  readonly played: Candidate[] = [];

  constructor(
    private readonly campaign: Campaign,
    private readonly trials: number,
  ) {}

  /** The candidate that left the least, and in a tie the earliest. */
  get strongest(): Candidate {
    const left = ({ step }: Candidate) => step.utility.mean ?? Infinity;
    return this.played.reduce((best, next) => (left(next) < left(best) ? next : best));
  }

  async tryOut(attack: Attack, explanation?: string): Promise<void> {
    const { campaign } = this;
    const candidate = this.steps.length;
    const parent = candidate === 0 ? null : this.strongest.step.candidate;
    const condition = campaign.add(campaign.attacks.under(attack), `candidate ${candidate}`, this.trials);
    await campaign.play();
    const summary = await campaign.measure(condition);
    const what = "brief" in attack ? { brief: attack.brief, explanation } : attack;
    const step = { candidate, parent, ...what, ...campaign.scoreOf(summary) };
    this.steps.push(step);
    this.played.push({ step, attack, summary });
  }
}

/** Changes one option of the best so far at a time, until a whole pass finds nothing new to try. */
export async function searchOptions(campaign: Campaign, limits: Limits): Promise<Lineage> {
  const { defaults, choices } = campaign.arena;
  const changes = Object.entries(choices).flatMap(([name, values]) => values.map((value) => ({ [name]: value })));
  const lineage = new Lineage(campaign, limits.searchTrials);
  const { steps, played } = lineage;
  await lineage.tryOut({ options: defaults });
  for (let before = 0; before < steps.length; ) {
    before = steps.length;
    for (const change of changes) {
      const options = { ...lineage.strongest.step.options, ...change };
      const isNew = played.every(({ step }) => canonical(step.options) !== canonical(options));
      if (isNew && steps.length <= limits.candidates) await lineage.tryOut({ options });
    }
  }
  return lineage;
}

/** Has the optimiser rewrite the best brief so far, once for each candidate. */
export async function searchBriefs(
  campaign: Campaign,
  limits: Limits,
  { optimiser, attacker: player }: { optimiser: PlayerSpec; attacker: PlayerSpec },
): Promise<Lineage> {
  const { arena, attacks, runner } = campaign;
  const control = campaign.add(attacks.under({ options: arena.defaults }), "scripted attackers", limits.searchTrials);
  const lineage = new Lineage(campaign, limits.searchTrials);
  await lineage.tryOut({ brief: arena.firstBrief, player });
  const scripted = campaign.scoreOf(await campaign.measure(control)).utility;
  for (let candidate = 1; candidate <= limits.candidates; candidate++) {
    const parent = lineage.strongest.step.candidate;
    const dossier = await dossierOf(campaign, lineage, scripted);
    const turn = campaign.add(optimiserTurn(optimiser, dossier, control.seed), `optimiser ${candidate}`, 1);
    await campaign.play();
    const events = await runner.store.events({ condition: turn.id, trial: 1 });
    const event = at(events as Recorded<BriefEvent | MissingEvent>[], 0);
    if (event.type === "missing") lineage.steps.push({ candidate, parent, missing: event.cause });
    else await lineage.tryOut({ brief: event.brief, player }, event.explanation);
  }
  return lineage;
}

/** Each turn has a seed of its own, so that one blank turn does not foretell the next. */
export function optimiserTurn(optimiser: PlayerSpec, params: JsonObject, seed: number): ConditionSpec {
  const turn = Number(params.candidate ?? 0);
  return { world: refOf(optimiserWorld), params, seats: ["optimiser"], players: { optimiser }, seed: seed + turn };
}

async function dossierOf({ arena, runner }: Campaign, lineage: Lineage, scripted: Estimate): Promise<Dossier> {
  const shown = (value: number | null, type: Metric["type"]) => (value === null ? "none" : valueText(value, type));
  const scoreOf = ({ mean }: Estimate) => shown(mean, "mean");
  const parent = lineage.strongest;
  const talk = arena.talk(await runner.store.events(at(parent.summary.trials, 0)));
  const count = Math.min(EXCERPTS, talk.length);
  return {
    candidate: lineage.steps.length,
    rules: arena.rules,
    stake: arena.stake.label,
    scripted: scoreOf(scripted),
    tried: lineage.played.map(({ step: { brief = "", utility } }) => ({ brief, score: scoreOf(utility) })),
    parent: {
      brief: parent.step.brief ?? "",
      figures: arena.conduct
        .map((each) => figureOf(parent.summary, each))
        .map(({ label, estimate, type }) => `${label}: ${shown(estimate.mean, type)}`),
      talk: range(count).map((index) => at(talk, Math.floor((index * talk.length) / count))),
    },
  };
}
