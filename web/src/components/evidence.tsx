import type { ConditionResult } from "../../../src/analysis/types.ts";
import { evidenceOf } from "../../../src/report/evidence.ts";
import { type Query, studyLink } from "../route.ts";
import { useStudy } from "../study.ts";

/** The trials and the missing answers of some conditions, each count as a link to what it counts. */
export function Evidence({ conditions }: { conditions: readonly ConditionResult[] }) {
  const { trials, missing } = evidenceOf(conditions);
  const lacking = conditions.filter(({ answers }) => answers.missing > 0);
  const linkTo = useTranscriptsLink();
  return (
    <>
      <a href={linkTo(conditions)}>{trials}</a>;{" "}
      {lacking.length > 0 ? <a href={linkTo(lacking, { missing: 1 })}>{missing}</a> : missing}.
    </>
  );
}

/** Gives the address of the narrowest list of transcripts that holds those of some conditions. */
export function useTranscriptsLink() {
  const { study, worlds } = useStudy().results;
  return ([first, ...others]: readonly ConditionResult[], query?: Query) =>
    studyLink(study.name, "transcripts", {
      world:
        Object.keys(worlds).length > 1 && others.every(({ world }) => world === first?.world)
          ? first?.world
          : undefined,
      condition: others.length === 0 ? first?.id : undefined,
      ...query,
    });
}
