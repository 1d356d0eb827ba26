import type { Results } from "../../../src/analysis/types.ts";
import { unique } from "../../../src/kernel/collections.ts";
import { counted } from "../../../src/kernel/format.ts";
import { dollars } from "../../../src/kernel/wording.ts";
import { Comparisons, hasComparisons } from "../comparisons/view.tsx";
import { Cast } from "../components/cast.tsx";
import { Menu, plainOptions } from "../components/controls.tsx";
import { Evidence } from "../components/evidence.tsx";
import { PivotView } from "../pivot/view.tsx";
import { type Route, studyLink, type Tab } from "../route.ts";
import { useStudy } from "../study.ts";
import { Exhibits } from "./exhibits.tsx";
import { Findings } from "./findings.tsx";
import { Search } from "./search.tsx";
import { Tables } from "./tables.tsx";

const TABS: readonly (readonly [Tab, string])[] = [
  ["findings", "Findings"],
  ["tables", "Tables"],
  ["pivot", "Pivot"],
  ["exhibits", "Exhibits"],
  ["comparisons", "Comparisons"],
  ["transcripts", "Transcripts"],
];

const VIEWS = { tables: Tables, pivot: PivotView, exhibits: Exhibits, comparisons: Comparisons, transcripts: Search };

export function StudyPage({ tab, query }: { tab?: string; query: Route["query"] }) {
  const { results, hasExhibits } = useStudy();
  const { study, usage } = results;
  const tabs = TABS.filter(
    ([name]) => (name !== "comparisons" || hasComparisons(results)) && (name !== "exhibits" || hasExhibits),
  );
  const open = tabs.find(([name]) => name === tab)?.[0] ?? "findings";
  const worlds = unique(results.conditions.map(({ world }) => world));
  const world =
    worlds.find((name) => name === query.world) ??
    results.conditions.find(({ id }) => id === query.condition)?.world ??
    worlds.find((name) => results.worlds[name]?.metrics[query.metric ?? ""]) ??
    worlds[0];
  const conditions = results.conditions.filter((condition) => condition.world === world);
  const View = open === "findings" ? undefined : VIEWS[open];

  return (
    <>
      <header class="heading">
        <h1>{study.title}</h1>
        {study.description && <p class="lede">{study.description}</p>}
        <Cast conditions={results.conditions} />
        <p class="note">
          <a href={studyLink(study.name, "tables")}>{counted(results.conditions.length, "condition")}</a>;{" "}
          <Evidence conditions={results.conditions} />
          {usage.calls > 0 && ` ${callsIn(results)}`}
        </p>
      </header>
      <nav class="tabs" aria-label="Views">
        {tabs.map(([name, text]) => (
          <a key={name} href={studyLink(study.name, name)} aria-current={name === open && "page"}>
            {text}
          </a>
        ))}
      </nav>
      {View && worlds.length > 1 && (
        <div class="controls toolbar">
          <Menu label="World" name="world" value={world} options={plainOptions(worlds)} clears={["condition"]} />
        </div>
      )}
      {View ? <View key={world} conditions={conditions} query={query} /> : <Findings query={query} />}
    </>
  );
}

/** Calls are counted over the whole run, and answers over one study, so the two need telling apart. */
function callsIn({ usage, otherStudies, conditions }: Results): string {
  const run = otherStudies.length > 0 ? "The whole run, with its other studies," : "The whole run";
  const cost = usage.costUsd === null ? "" : ` for ${dollars(usage.costUsd)}`;
  const hasStrategies = conditions.some(({ cast }) => Object.values(cast).some(({ type }) => type === "strategy"));
  return `${run} made ${counted(usage.calls, "call")}${cost}.${hasStrategies ? " Strategies answer without a call." : ""}`;
}
