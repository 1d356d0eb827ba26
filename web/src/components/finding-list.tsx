import type { ComponentChildren } from "preact";
import type { Finding, Warning } from "../../../src/analysis/types.ts";
import { figureLink, studyLink } from "../route.ts";
import { isMeasured, useStudy } from "../study.ts";
import { useFirst } from "./controls.tsx";
import { useTranscriptsLink } from "./evidence.tsx";
import { Sentence } from "./sentence.tsx";
import "./finding-list.css";

export function FindingList({ findings }: { findings: readonly Finding[] }) {
  const { results } = useStudy();
  return (
    <ol class="findings" aria-label="Findings">
      {findings.map((finding) => (
        <li key={finding.text}>
          <AnswerAndDetails
            {...finding}
            world={results.conditions.find(({ label }) => label === finding.conditions[0])?.world}
          >
            <Source finding={finding} />
          </AnswerAndDetails>
        </li>
      ))}
    </ol>
  );
}

interface AnswerProps extends Pick<Finding, "answer" | "details"> {
  readonly world?: string;
  /** Follows the last detail. */
  readonly children?: ComponentChildren;
}

export function AnswerAndDetails({ answer, details, world, children }: AnswerProps) {
  return (
    <>
      <p class="finding-answer">
        <Sentence {...answer} world={world} />
      </p>{" "}
      <p class="finding-details">
        {details.map((detail) => [<Sentence key={detail.text} {...detail} world={world} />, " "])}
        {children}
      </p>
    </>
  );
}

/** A pooled figure may have nothing behind it in some of its conditions, so the link skips those. */
function Source({ finding: { conditions: labels, metric, player } }: { finding: Finding }) {
  const { results } = useStudy();
  const conditions = labels.flatMap((label) => results.conditions.find((each) => each.label === label) ?? []);
  const condition = conditions.find((each) => metric && isMeasured(each, metric, player)) ?? conditions[0];
  if (!condition) return null;
  return (
    <a class="finding-source" href={figureLink(condition, { metric, player })}>
      Transcripts →
    </a>
  );
}

export function Warnings({ warnings }: { warnings: readonly Warning[] }) {
  const [shown, more] = useFirst(warnings, 4);
  if (warnings.length === 0) return null;
  return (
    <aside class="warnings">
      <h2>Read with care</h2>
      <ul>
        {shown.map((warning) => (
          <li key={warning.text}>
            <Sentence {...warning} /> <Counted warning={warning} />
          </li>
        ))}
      </ul>
      {more}
    </aside>
  );
}

/** The kinds of warning that count trials, or calls in them. */
const OF_TRIALS: readonly Warning["kind"][] = [
  "copies",
  "unfinished",
  "provider",
  "ignored-setting",
  "serving-changed",
];

/** Leads to what a warning counts, where its own words do not. */
function Counted({ warning: { kind, code, conditions: labels } }: { warning: Warning }) {
  const { study, conditions } = useStudy().results;
  const linkTo = useTranscriptsLink();
  if (code === "fragile-difference")
    return <a href={studyLink(study.name, "comparisons", { fragile: 1 })}>Which differences&nbsp;→</a>;
  const concerned = conditions.filter(({ label }) => labels.includes(label));
  return OF_TRIALS.includes(kind) ? <a href={linkTo(concerned)}>Trials&nbsp;→</a> : null;
}
