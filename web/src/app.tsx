import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { messageOf } from "../../src/kernel/errors.ts";
import { paths, type RunIndex, type StudyData, type StudyEntry } from "../../src/report/resources.ts";
import { Notice, Waiting } from "./components/layout.tsx";
import { Masthead } from "./components/masthead.tsx";
import { LiveStatus } from "./live/status.tsx";
import { Unfinished } from "./live/unfinished.tsx";
import { ConditionPage } from "./pages/condition.tsx";
import { StudyPage } from "./pages/study.tsx";
import { TrialPage } from "./pages/trial.tsx";
import { usePlace } from "./place.ts";
import { Revision, useResource } from "./resource.ts";
import { numberIn, type Route, useRoute } from "./route.ts";
import { isLive } from "./source.ts";
import { Study } from "./study.ts";

export function App() {
  const route = useRoute();
  const { value: index, error } = useResource<RunIndex>(paths.index, true);
  const study = index ? studyAt(route, index) : undefined;
  const main = usePlace(route);
  const [state, setState] = useState<string>();

  useEffect(() => {
    document.title = [state, study?.title, "cheaptalk"].filter(Boolean).join(" · ");
  }, [state, study?.title]);

  return (
    <>
      <Masthead studies={index?.studies ?? []} open={study?.name} />
      {isLive ? (
        <LiveStatus studies={index?.studies ?? []} open={study?.name} onState={setState} />
      ) : (
        index && <Unfinished index={index} />
      )}
      <main ref={main} tabIndex={-1}>
        {!index ? (
          <Waiting error={error} />
        ) : !study ? (
          <Notice>
            {index.studies.length === 0
              ? "This run holds no study yet."
              : "No current study of this run has that address."}
          </Notice>
        ) : (
          <Revision.Provider value={index.revision}>
            <OpenStudy name={study.name} route={route} />
          </Revision.Provider>
        )}
      </main>
      <footer>
        <p>One trial is one sample. Intervals are 95%, over n trials. No move is invented for a missing answer.</p>
        {index?.sample && <p>{index.sample}</p>}
      </footer>
    </>
  );
}

function studyAt({ parts: [kind, name = ""] }: Route, { studies }: RunIndex): StudyEntry | undefined {
  if (kind === undefined) return studies[0];
  if (kind === "study") return studies.find((study) => study.name === name);
  return studies.find(({ conditions }) => conditions.includes(name));
}

function OpenStudy({ name, route }: { name: string; route: Route }) {
  const { value: study, error } = useResource<StudyData>(paths.study(name));
  if (!study) return <Waiting error={error} />;
  const [kind, id, last] = route.parts;
  const condition = study.results.conditions.find((each) => each.id === id);
  return (
    <Study.Provider value={study}>
      <Guard key={route.parts.join("/")}>
        {condition && kind === "trial" ? (
          <TrialPage condition={condition} trial={numberIn(last) ?? 1} query={route.query} />
        ) : condition && kind === "condition" ? (
          <ConditionPage condition={condition} />
        ) : (
          <StudyPage tab={last} query={route.query} />
        )}
      </Guard>
    </Study.Provider>
  );
}

/** Keeps the rest of the report within reach if one view meets data that it cannot draw. */
function Guard({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary((cause) => console.error(cause));
  return error ? <Notice>This view cannot be drawn: {messageOf(error)}</Notice> : children;
}
