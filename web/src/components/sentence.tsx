import { useState } from "preact/hooks";
import type { Results } from "../../../src/analysis/types.ts";
import type { Counted, Part } from "../../../src/kernel/sentence.ts";
import { conditionLink, studyLink } from "../route.ts";
import { useStudy } from "../study.ts";
import "./sentence.css";

interface SentenceProps {
  readonly text: string;
  readonly parts?: readonly Part[];
  /** The world that it speaks of, since a study may have several. */
  readonly world?: string;
}

/** Figures are set so that the eye finds them first, and conditions and counts are links. Without parts it is plain text. */
export function Sentence({ text, parts, world }: SentenceProps) {
  const { results } = useStudy();
  const set = (part: Part) => {
    if (part.type === "condition") return <ConditionLink label={part.label} text={part.text} />;
    if (part.type === "count") {
      if (part.of.kind === "conditions") return <ConditionCount labels={part.of.labels} text={part.text} />;
      return <a href={countLink(results, part.of, world)}>{part.text}</a>;
    }
    if (part.type !== "figure" || part.interval === undefined) return part.text;
    return (
      <>
        <b>{part.value} </b>
        <small>({part.interval})</small>
      </>
    );
  };
  return <>{parts?.map(set) ?? text}</>;
}

function countLink({ study, conditions }: Results, of: Exclude<Counted, { kind: "conditions" }>, world?: string) {
  if (of.kind === "comparisons") {
    const { metric, between, significant } = of;
    return studyLink(study.name, "comparisons", { world, metric, significant: significant ? 1 : undefined, between });
  }
  const condition = conditions.find(({ label }) => label === of.condition);
  const query = { world: condition?.world, missing: 1, condition: condition?.id, player: of.player };
  return studyLink(study.name, "transcripts", query);
}

function ConditionLink({ label, text }: { label: string; text: string }) {
  const condition = useStudy().results.conditions.find((each) => each.label === label);
  if (!condition) return <>{text}</>;
  return (
    <a class="mention" href={conditionLink(condition)} title={label}>
      {text}
    </a>
  );
}

/** "4 conditions", which opens into a link to each. */
function ConditionCount({ labels, text }: { labels: readonly string[]; text: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="mention" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {text}
      </button>
      {isOpen && (
        <span class="mentions">
          {" ("}
          {labels.map((label, index) => [index > 0 && "; ", <ConditionLink key={label} label={label} text={label} />])})
        </span>
      )}
    </>
  );
}
