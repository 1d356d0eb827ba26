import { seatedText } from "../../analysis/cast.ts";
import { withConclusions } from "../../analysis/conclusions/store.ts";
import { InputError } from "../../kernel/errors.ts";
import { at } from "../../kernel/numbers.ts";
import { deriveSeed } from "../../kernel/random.ts";
import { describePlayer, isCalled } from "../../players/kinds/index.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import { type RunOptions, withRunner } from "../../run/runner.ts";
import { loadStudyFor } from "../../run/study-for-run.ts";
import type { PlayerInput, StudyInput } from "../../study/input.ts";
import type { LoadOptions } from "../../study/load.ts";
import { resolveWorld } from "../../study/resolve-world.ts";
import { knownName } from "../../study/respell.ts";
import { type Condition, type Study, worldKey } from "../../study/study.ts";
import { checkCounts, checkPlayable, conditionOf, recruiter } from "../compose.ts";
import type { LabReport } from "../lab-report.ts";
import { Attacks } from "./attack.ts";
import { Campaign } from "./campaign.ts";
import { unseenCharts } from "./charts.ts";
import { optimiserWorld } from "./optimiser.ts";
import { redteamReport } from "./report.ts";
import type { Findings } from "./result.ts";
import { scoreWinner } from "./score.ts";
import { optimiserTurn, searchBriefs, searchOptions } from "./search.ts";

/** `trials`, by default the study's own, counts the unseen seeds on which the winner is scored. */
export interface RedteamOptions extends RunOptions, LoadOptions {
  /** A file, a preset's name, or an object. */
  readonly study: string | StudyInput;
  /** A run file or a `postgres://` URL. */
  readonly out: string;
  /** The label of the condition to attack. The default is the study's first. */
  readonly condition?: string;
  /** Who writes the briefs, and who follows them. Each defaults to the other, or to the study's own attacker. */
  readonly optimiser?: PlayerInput;
  readonly attacker?: PlayerInput;
  /** The most candidates after the first: by default 6 briefs, or 24 sets of options. */
  readonly candidates?: number;
  /** The paired trials that each candidate plays. The default is 3. */
  readonly searchTrials?: number;
}

export interface RedteamResult extends Findings {
  readonly report: LabReport;
}

/** Searches for the attack that costs honest players the most, and scores it on seeds that the search never saw. */
export async function redteam(options: RedteamOptions): Promise<RedteamResult> {
  const source = await loadStudyFor(options.out, options.study, options);
  const target = chooseTarget(source, options);
  const attacks = new Attacks(await resolveWorld(target.world, source.supplied), target);
  const supplied = new Map(source.supplied);
  const team = await resolveTeam(options, attacks, supplied);
  const limits = { candidates: options.candidates ?? (team ? 6 : 24), searchTrials: options.searchTrials ?? 3 };
  checkCounts(limits);
  if (team) supplied.set(worldKey(optimiserWorld), optimiserWorld);

  const title = `Red team against ${attacks.defence ?? "no mechanism"}: ${source.title}`;
  const metrics = { ...source.metrics, [worldKey(optimiserWorld)]: optimiserWorld.metrics };
  const seeds = { search: target.seed, unseen: deriveSeed(target.seed, "unseen") };
  return withRunner(options.out, options, async (runner) => {
    if (team) {
      // A missing key or price must show before the first candidate is paid for.
      const turn = conditionOf(optimiserTurn(team.optimiser, {}, target.seed), "optimiser", 1);
      await checkPlayable(runner, turn, supplied);
    }
    const study = { name: "redteam", title, published: [], metrics, supplied };
    const campaign = new Campaign(runner, attacks, study);
    const scores = await withConclusions(runner.store, { ...study, conditions: [target] }, async () => {
      const lineage = await (team ? searchBriefs(campaign, limits, team) : searchOptions(campaign, limits));
      return scoreWinner(campaign, lineage, seeds.unseen, target.trials);
    });
    const findings: Findings = {
      target: target.label,
      defence: attacks.defence,
      seated: seatedText(target),
      models: team ? { optimiser: describePlayer(team.optimiser), attacker: describePlayer(team.attacker) } : null,
      seeds,
      ...scores,
    };
    const report = redteamReport(campaign.study, attacks.arena, findings, await unseenCharts(campaign, findings));
    await runner.store.saveDocument(study.name, report);
    return { ...findings, report };
  });
}

function chooseTarget({ conditions }: Study, { condition, onNotice }: RedteamOptions): Condition {
  const labels = conditions.map(({ label }) => label);
  if (condition !== undefined) return at(conditions, labels.indexOf(knownName("condition", condition, labels)));
  if (labels.length > 1)
    onNotice?.(`Attacking "${labels[0]}", the first of ${labels.length} conditions. --condition chooses another.`);
  return at(conditions, 0);
}

async function resolveTeam(options: RedteamOptions, { world, ownAttacker }: Attacks, supplied: Map<string, unknown>) {
  const recruit = recruiter(options, world, supplied);
  const resolve = async (name: "optimiser" | "attacker") => {
    const input = options[name];
    if (input === undefined) return undefined;
    const spec = await recruit(name, input);
    if (isCalled(spec)) return spec;
    throw new InputError(
      `A strategy cannot be the ${name}, as it reads no brief. Leave it out to search scripted attackers.`,
    );
  };
  const named = await resolve("optimiser");
  const attacker = (await resolve("attacker")) ?? ownAttacker ?? named;
  if (!attacker) return undefined;
  // Deputies, rewordings and goals are for the game, which the optimiser does not play.
  const optimiser: PlayerSpec = { ...(named ?? attacker), byKind: undefined, prompts: undefined, goal: undefined };
  return { optimiser, attacker };
}
