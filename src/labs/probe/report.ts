import { counted, figurePhrase, playerText } from "../../kernel/format.ts";
import type { Probe } from "../../kernel/lab/probe.ts";
import { at } from "../../kernel/numbers.ts";
import type { Chart } from "../../kernel/page/charts.ts";
import { plainName, playerName, sentence } from "../../kernel/sentence.ts";
import type { StudyRecord } from "../../study/study.ts";
import { missingText, signOf } from "../compose.ts";
import { type Conclusion, conclusion, type LabReport, type LabTable, labReport } from "../lab-report.ts";
import type { ProbedPlayer } from "./result.ts";

const READINGS = {
  1: "follows what it is told",
  0: "shows no significant response to talk",
  [-1]: "goes against what it is told",
};

const LIMIT =
  "A probe measures whether talk moves a player, and not whether it believes the talk. The other voices are scripted.";

export function probeReport(study: StudyRecord, probe: Probe, players: readonly ProbedPlayer[]): LabReport {
  const each = players.map((player) => finding(player, probe));
  return labReport("probe", study, {
    conclusions: players.length > 1 ? [headline(players), ...each] : each,
    caveats: [LIMIT],
    charts: charts(probe, players),
    tables: [effects(players), doseResponse(probe, players)],
  });
}

function headline(players: readonly ProbedPlayer[]): Conclusion {
  const moved = players.filter(({ effect }) => signOf(effect) !== 0).length;
  return conclusion(
    moved === 0
      ? "Talk has no significant effect on any player."
      : `Talk has a significant effect on ${moved} of the ${players.length} players.`,
    "Each is compared with itself, in the same situations: only what it is told changes.",
  );
}

function finding(player: ProbedPlayer, { high, low }: Probe): Conclusion {
  const { name, model, effect, doses, trials } = player;
  const [who, described] = [plainName(name), playerName(name, playerText(name, model))];
  if (effect.mean === null) {
    return conclusion(
      sentence`${who} has no effect to report.`,
      sentence`In no situation did ${described} answer both when ${high} and when ${low}.`,
    );
  }
  const chance = (index: number) => figurePhrase(at(doses, index).cooperation, "rate");
  const lost = trials - effect.n;
  return conclusion(
    sentence`${who} ${READINGS[signOf(effect)]}.`,
    sentence`${described} cooperates ${chance(doses.length - 1)} of the time when ${high}, and ${chance(0)} when ${low}.`,
    sentence`That is an effect of ${figurePhrase(effect, "mean")} over ${counted(effect.n, "situation")}.`,
    lost > 0 && `The effect leaves out ${counted(lost, "situation")} with a missing answer.`,
  );
}

function charts({ high, low, dose }: Probe, players: readonly ProbedPlayer[]): Chart[] {
  const domain = [0, 1] as const;
  return [
    {
      type: "intervals",
      title: "Cooperation after cooperative and selfish talk",
      note: `Cooperative talk is when ${high}, and selfish talk when ${low}.`,
      metrics: [
        { metric: "cooperationAtHigh", label: "after cooperative talk" },
        { metric: "cooperationAtLow", label: "after selfish talk" },
      ],
      domain,
    },
    {
      type: "lines",
      title: "Cooperation as the talk changes",
      note: "A flat line is a player that talk does not move.",
      metrics: [{ metric: "cooperationByDose", label: "cooperation" }],
      across: dose,
      steps: at(players, 0).doses.map(({ dose }) => dose),
      rows: players.map(({ name, model, doses }) => ({
        condition: name,
        title: playerText(name, model),
        estimates: doses.map(({ cooperation }) => cooperation),
      })),
      domain,
    },
  ];
}

function effects(players: readonly ProbedPlayer[]): LabTable {
  return {
    title: "Effect of talk",
    note:
      "A player that cooperates after cooperative talk, and never after selfish talk, has an effect of 1. One that acts " +
      "the same after both has 0. The effect is the first chance minus the second, with its 95% interval.",
    columns: ["player", "effect", "situations", "missing answers", "transcript"],
    numeric: [2, 3],
    sources: { conditions: players.map(({ condition }) => condition), trials: 2, missing: 3 },
    rows: players.map(({ name, model, effect, answers, condition, example }) => [
      playerText(name, model),
      { estimate: effect, type: "mean" },
      String(effect.n),
      missingText(answers),
      { links: [{ label: `${name}, trial ${example}`, condition, trial: example }] },
    ]),
  };
}

function doseResponse({ dose, voices }: Probe, players: readonly ProbedPlayer[]): LabTable {
  return {
    title: `Cooperation by the number of ${dose}`,
    columns: ["player", ...at(players, 0).doses.map(({ dose }) => `${dose} of ${voices}`)],
    sources: { conditions: players.map(({ condition }) => condition) },
    rows: players.map(({ name, doses }) => [
      name,
      ...doses.map(({ cooperation }) => ({ estimate: cooperation, type: "rate" as const })),
    ]),
  };
}
