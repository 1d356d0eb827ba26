import { count, counted } from "../../../src/kernel/format.ts";
import { sum } from "../../../src/kernel/numbers.ts";
import type { RunStatus, StudyEntry } from "../../../src/report/resources.ts";
import { moneyTexts, timeLeftText, trialsText } from "../../../src/store/status/progress.ts";
import { studyLink } from "../route.ts";

interface FiguresProps {
  readonly status: RunStatus;
  readonly studies: readonly StudyEntry[];
  /** The name of the study on the page. */
  readonly open?: string;
}

export function Figures({ status, studies, open }: FiguresProps) {
  const { progress, study = "main" } = status;
  // A lab plans its trials as it goes, so nothing can be said of those that are still to come.
  const stage = study === "main" ? "" : ` in this stage of “${study}”`;
  const isTimed = status.state === "playing" || progress.waiting?.cause === "batch";
  return (
    <ul>
      <li>
        {trialsText(progress)}
        {stage}
      </li>
      <li>{counted(progress.calls, "call")}</li>
      {moneyTexts(progress).map((text, place) => (
        <li key={place}>{text}</li>
      ))}
      {isTimed && progress.trialsDone < progress.trialsPlanned && (
        <li>
          {timeLeftText(progress)}
          {stage && " in this stage"}
        </li>
      )}
      <li key="missing">
        <Missing status={status} studies={studies} open={open} />
      </li>
    </ul>
  );
}

/** The count covers the run, and each link leads to one study's part of it. */
function Missing({ status: { progress, missing }, studies, open }: FiguresProps) {
  const text = counted(progress.missingAnswers, "missing answer");
  const parts = studies.map(({ name, title, conditions }) => ({
    name,
    title,
    answers: sum(conditions.map((id) => missing[id] ?? 0)),
    href: studyLink(name, "transcripts", { missing: 1 }),
  }));
  const wholes = parts.filter(({ answers }) => answers === progress.missingAnswers);
  const whole = wholes.find(({ name }) => name === open) ?? wholes[0];
  if (whole) return <a href={whole.href}>{text}</a>;
  return (
    <>
      {text}
      {parts
        .filter(({ answers }) => answers > 0)
        .map(({ name, title, answers, href }, place) => (
          <span key={name}>
            {place === 0 ? ": " : ", "}
            <a href={href}>
              {count(answers)} in {title}
            </a>
          </span>
        ))}
    </>
  );
}
