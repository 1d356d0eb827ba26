import type { Finding, Warning } from "../../../src/analysis/types.ts";
import { figureLink } from "../route.ts";
import { useStudy } from "../study.ts";
import { useFirst } from "./controls.tsx";
import { Sentence } from "./sentence.tsx";
import "./finding-list.css";

export function FindingList({ findings }: { findings: readonly Finding[] }) {
  return (
    <ol class="findings" aria-label="Findings">
      {findings.map((finding) => (
        <li key={finding.text}>
          <p class="finding-answer">
            <Sentence {...finding.answer} />
          </p>{" "}
          <p class="finding-details">
            {finding.details.map((detail) => (
              <span key={detail.text}>
                <Sentence {...detail} />{" "}
              </span>
            ))}
            <Source finding={finding} />
          </p>
        </li>
      ))}
    </ol>
  );
}

function Source({ finding: { conditions, metric, player } }: { finding: Finding }) {
  const { results } = useStudy();
  const condition = results.conditions.find(({ label }) => label === conditions[0]);
  return condition ? <a href={figureLink(condition, { metric, player })}>Transcripts →</a> : null;
}

export function Warnings({ warnings }: { warnings: readonly Warning[] }) {
  const [shown, more] = useFirst(warnings, 4);
  if (warnings.length === 0) return null;
  return (
    <aside class="warnings">
      <h2>Read with care</h2>
      <ul>
        {shown.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      {more}
    </aside>
  );
}
