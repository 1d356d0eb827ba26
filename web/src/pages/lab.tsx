import { useLayoutEffect, useRef } from "preact/hooks";
import { type CurrentReport, type LabReport, upToDate } from "../../../src/labs/lab-report.ts";
import { Charts } from "../charts/charts.tsx";
import { Menu } from "../components/controls.tsx";
import { AnswerAndDetails } from "../components/finding-list.tsx";
import { Section } from "../components/layout.tsx";
import { Sentence } from "../components/sentence.tsx";
import { Branches } from "../lab/branches.tsx";
import { LabSection, TranscriptLinks } from "../lab/table.tsx";
import { changed, type Route } from "../route.ts";
import { useStudy } from "../study.ts";
import "../lab/lab.css";

/** What a lab, such as an audit or a probe, concluded. */
export function Lab({ report: stored, query }: { report: LabReport; query: Route["query"] }) {
  const { results } = useStudy();
  const report = upToDate(stored);
  const { title, caveats, charts = [], tables, tally = [], branches } = report;
  const verdict = tally.find((one) => one.verdict === query.verdict)?.verdict;
  const [counted, showCounted] = useJump(verdict);
  return (
    <>
      {title !== results.study.title && <h2 class="toolbar">{title}</h2>}
      <Conclusions report={report} onTally={showCounted} />
      {caveats.length > 0 && (
        <ul class="lab-limits" aria-label="Limits">
          {caveats.map((caveat) => (
            <li key={caveat.text}>
              <Sentence {...caveat} />
            </li>
          ))}
        </ul>
      )}
      {charts.length > 0 && (
        <Section title="At a glance">
          <Charts charts={charts} conditions={results.conditions} />
        </Section>
      )}
      <div ref={counted} tabIndex={-1} class="lab-tables">
        {tally.length > 1 && (
          <div class="controls toolbar">
            <Menu
              label="Show"
              name="verdict"
              none="All checks"
              options={tally.map(({ verdict, text }) => [verdict, text])}
            />
          </div>
        )}
        {tables.map((table) => (
          <LabSection key={table.title} table={table} only={table.tallied ? verdict : undefined} />
        ))}
      </div>
      {branches && <Branches {...branches} query={query} />}
    </>
  );
}

function Conclusions({ report, onTally }: { report: CurrentReport; onTally(verdict: string): void }) {
  const tally = report.tally?.map(({ verdict, text }) => (
    <a key={verdict} href={changed({ verdict })} onClick={() => onTally(verdict)}>
      {text}
    </a>
  ));
  return (
    <ol class="findings" aria-label="Findings">
      {report.conclusions.map(({ answer, details, links = [] }, index) => (
        <li key={index}>
          <AnswerAndDetails answer={answer} details={details} />
          <div class="links lab-links">
            {index === 0 && tally}
            <TranscriptLinks links={links} />
          </div>
        </li>
      ))}
    </ol>
  );
}

/** Takes the reader to an element once a link has changed the address, so that Back returns to the link. */
function useJump(present: string | undefined) {
  const target = useRef<HTMLDivElement>(null);
  const isDue = useRef(false);
  const jump = () => {
    target.current?.focus({ preventScroll: true });
    target.current?.scrollIntoView();
  };
  useLayoutEffect(() => {
    if (isDue.current) jump();
    isDue.current = false;
  }, [present]);
  const request = (wanted: string) => {
    if (wanted === present) jump();
    else isDue.current = true;
  };
  return [target, request] as const;
}
