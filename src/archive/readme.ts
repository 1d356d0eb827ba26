import type { Intervals } from "../analysis/statistics/scale.ts";
import { list, prose, section } from "../analysis/tables/document.ts";
import { toMarkdown } from "../analysis/tables/markdown.ts";
import { at } from "../kernel/numbers.ts";
import { thisRelease } from "../kernel/release.ts";
import { CODE_PLACES_FILE } from "../study/code-places.ts";
import type { StudyRecord } from "../study/study.ts";
import { CHECKSUMS, RUN_FILE } from "./checksums.ts";

const CONTENTS = {
  [RUN_FILE]: "The run: every prompt, reply, event and observation",
  "study.json": "The study as the run recorded it, with every default filled in",
  "study.yaml": "The same conditions as a study file, to play anew",
  "study-2.yaml": "This and any later one hold the conditions that have another world, seed or number of trials",
  "modules/": "The source of the authors' own worlds and players",
  [CODE_PLACES_FILE]: "Tells cheaptalk where that source lies",
  "methods.": "A methods section, filled in from the run",
  "results.": "Findings, warnings and tables",
  "estimates.csv": "Every estimate, unrounded, with its interval and n",
  "effects.csv": "Every planned contrast and effect, unrounded",
  "tables/": "Each table as LaTeX and CSV",
  "figures/": "Each figure as SVG and PDF, and as a LaTeX float",
  "prompts/": "Sample prompts and replies for each condition",
  "studies/": "The same for each of the run's other studies",
  "paper.tex": "A document of the methods, tables and main figures",
  [CHECKSUMS]: "The SHA-256 checksum of every other file",
};

const RUNS_WORLD = "`--allow-code` runs the world in `modules/`, so read that first.";
const LACKS_WORLD = `The world's source is not here, so \`verify\` cannot replay the trials. \`sha256sum -c ${CHECKSUMS}\` checks the files.`;

interface Contents {
  readonly intervals?: Intervals;
  readonly notices: readonly string[];
  /** Declared tables and figures. */
  readonly missing: readonly string[];
}

export function readme(
  studies: readonly StudyRecord[],
  files: readonly string[],
  { notices, missing, intervals }: Contents,
): string {
  const { title, description } = at(studies, 0);
  const worlds = studies.flatMap(({ conditions }) => conditions.map(({ world }) => world));
  const hasOwnWorld = worlds.some(({ module }) => module);
  const lacksWorld = worlds.some(
    ({ module, supplied }) => supplied !== undefined || (module && !files.includes(module.path)),
  );
  const caution = lacksWorld ? LACKS_WORLD : hasOwnWorld && RUNS_WORLD;
  const rows = Object.entries(CONTENTS)
    .filter(([start]) => files.some((file) => file.startsWith(start)))
    .map(([start, what]) => `| \`${start.replace(/\.$/, ".*")}\` | ${what} |`);
  const gaps = [...section("Notices", list(notices)), ...section("Declared, but not given by this run", list(missing))];
  return `${toMarkdown([{ type: "title", text: title }, ...prose(description)])}
This is a replication package, written by cheaptalk ${thisRelease.version}. In this folder, with no key and no network:

\`\`\`sh
cheaptalk verify .${hasOwnWorld ? " --allow-code" : ""}   # checks every file, and replays every trial
cheaptalk archive ${RUN_FILE} --out ../again${intervals === "strict" ? " --intervals strict" : ""}   # makes the same tables and figures
pdflatex paper.tex
\`\`\`
${caution ? `\n${caution}\n` : ""}
| Path | Holds |
|---|---|
${rows.join("\n")}
${gaps.length > 0 ? `\n${toMarkdown(gaps)}` : ""}`;
}
