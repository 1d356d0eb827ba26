/** Says what played, and claims no more than the record shows. */

import { type Block, figures, list, paragraph, prose, table, words } from "../../analysis/tables/document.ts";
import type { Results } from "../../analysis/types.ts";
import { unique } from "../../kernel/collections.ts";
import { count, playerText } from "../../kernel/format.ts";
import { sum } from "../../kernel/numbers.ts";
import { listOf } from "../../kernel/wording.ts";
import { describePlayer, isModel, isPerson, isScripted } from "../../players/kinds/index.ts";
import { LOOPBACK } from "../../players/kinds/permissions.ts";
import { findProvider, isEmbedded } from "../../players/model/providers.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import type { Condition } from "../../study/study.ts";
import type { Serving } from "../calls.ts";
import { settingText } from "./design.ts";

const who = (name: string, spec: PlayerSpec) => playerText(name, describePlayer(spec));

export function players(conditions: readonly Condition[], results: Results, servings: readonly Serving[]): Block[] {
  const specs = conditions.flatMap((condition) => Object.entries(condition.players));
  // A world may seat strategies of its own, which no study names.
  const joined = results.conditions.flatMap(({ cast }, index) =>
    Object.entries(cast).flatMap(([name, { model }]) =>
      Object.hasOwn(conditions[index]?.players ?? {}, name) ? [] : playerText(name, model),
    ),
  );
  const called = servings.filter(({ spec }) => !isScripted(spec));
  return [
    ...list(
      unique([
        ...specs.map(([name, spec]) => introduced(name, spec, servings)),
        ...joined.map((player) => `${player}: a scripted strategy that the world seated, and no model.`),
      ]),
    ),
    ...prose(called.length === 0 && "No model was called to play, so these results say nothing about any model."),
    ...served(called),
  ];
}

/** "a (openai/gpt-5.2): a language model, called through its provider; with temperature = 0." */
export function introduced(name: string, spec: PlayerSpec, servings: readonly Serving[]): string {
  return `${who(name, spec)}: ${natureOf(spec, servings)}${traitsOf(spec)}.`;
}

export function served(servings: readonly Serving[]): Block[] {
  return [
    ...table(
      [
        words("player"),
        words("served as"),
        words("host"),
        words("settings sent"),
        words("dates (UTC)"),
        figures("calls"),
      ],
      servings.map((serving) => [
        who(serving.player, serving.spec),
        serving.model ?? "not stated",
        serving.host ?? "–",
        settingsText(serving.decoding) || (isModel(serving.spec) ? "defaults" : "–"),
        datesText([serving]),
        count(serving.calls),
      ]),
      "What answered the calls",
    ),
    ...doubtsOf(servings).map(paragraph),
  ];
}

function natureOf(spec: PlayerSpec, servings: readonly Serving[]): string {
  if (isScripted(spec)) return "a scripted strategy, and no model";
  if (isPerson(spec)) return "a person at the terminal";
  if (!isModel(spec)) return "an agent of the authors' own, whose workings the record does not show";
  const own = servings.filter((serving) => describePlayer(serving.spec) === describePlayer(spec));
  if (own.length === 0) return "named as a model, and not called in any finished trial";
  const doubts = unique(own.flatMap((serving) => doubtfulSource(serving) ?? []));
  if (doubts.length > 0) return `answered by ${listOf(doubts)}`;
  return isEmbedded(spec)
    ? "a language model, run on the authors' machine"
    : "a language model, called through its provider";
}

/** What answered in a model's place, where that was neither its provider nor its own weights. */
function doubtfulSource({ spec, host = "" }: Serving): string | undefined {
  if (!isModel(spec) || isEmbedded(spec)) return undefined;
  if (spec.supplied !== undefined) return "an object that a program supplied";
  if (LOOPBACK.test(host.replace(/:\d+$/, ""))) return "a server on the same machine";
  return spec.baseUrl !== undefined || isRedirected(spec.model, host) ? "a server of the authors' choosing" : undefined;
}

/** A variable such as OPENAI_BASE_URL can send a provider's calls elsewhere. A router gives a host's name, and no address. */
function isRedirected(model: string, host: string): boolean {
  const { url } = findProvider(model).provider;
  return typeof url === "string" && /^[a-z\d-]+([.:][a-z\d-]+)+$/.test(host) && host !== new URL(url).host;
}

/** To stand beside every table and figure, since those travel alone. */
export function doubtsOf(servings: readonly Serving[]): string[] {
  const doubtful = servings.filter(doubtfulSource);
  if (doubtful.length === 0) return [];
  const names = unique(doubtful.map(({ player }) => `"${player}"`)).sort();
  const sources = listOf(unique(doubtful.flatMap((serving) => doubtfulSource(serving) ?? [])), "or");
  return [
    `The answers of player${names.length > 1 ? "s" : ""} ${listOf(names)} came from ${sources}, which may be a simulation: the record does not show that a model gave them.`,
  ];
}

const TRAITS = [
  "temperature",
  "topP",
  "seed",
  "maxTokens",
  "reasoning",
  "host",
  "contextSize",
  "providerOptions",
  "goal",
  "tags",
  "knowsAllies",
  "stateful",
  "version",
  "servedVersion",
  "byKind",
];

function traitsOf(spec: PlayerSpec): string {
  const given = Object.fromEntries(Object.entries(spec).filter(([name]) => TRAITS.includes(name)));
  const traits = [
    settingsText({ ...given, ...("options" in spec && spec.options) }),
    spec.system !== undefined && "a system text of its own",
    spec.prompts !== undefined && "reworded prompts",
  ].filter(Boolean);
  return traits.length === 0 ? "" : `; with ${traits.join(", ")}`;
}

function settingsText(settings: object): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name} = ${settingText(value)}`)
    .join(", ");
}

export function datesText(servings: readonly Serving[]): string {
  const days = unique(servings.flatMap((serving) => [...serving.days])).sort();
  if (days.length === 0) return "not recorded";
  const undated = sum(servings.map((serving) => serving.undated));
  return unique([days[0], days.at(-1)]).join(" to ") + (undated > 0 ? ` (not recorded for ${count(undated)})` : "");
}
