import type { StudyEntry } from "../../../src/report/resources.ts";
import { studyLink } from "../route.ts";
import { ThemeButton } from "./theme.tsx";

interface MastheadProps {
  readonly studies: readonly StudyEntry[];
  /** The name of the study on the page. */
  readonly open?: string;
}

export function Masthead({ studies, open }: MastheadProps) {
  return (
    <header class="masthead">
      <a class="brand" href="#/">
        cheaptalk
      </a>
      {studies.length > 1 && (
        <nav aria-label="Studies">
          {studies.map(({ name, title }) => (
            <a key={name} href={studyLink(name)} aria-current={name === open && "page"}>
              {title}
              {studies.some((other) => other.title === title && other.name !== name) && ` (${name})`}
            </a>
          ))}
        </nav>
      )}
      <span class="masthead-end">
        <ThemeButton />
      </span>
    </header>
  );
}
