import { unique } from "../../kernel/collections.ts";
import { counted } from "../../kernel/format.ts";
import { listOf } from "../../kernel/wording.ts";
import type { Finding, Results, Warning } from "../types.ts";
import { type Item, list } from "./document.ts";
import { findingItem } from "./overview.ts";
import type { Room } from "./room.ts";

/** The findings that say how to take all the others. */
const RESERVATIONS = ["scripted", "less-certain"];

const WARNING_TOPICS: Readonly<Record<Warning["kind"], string>> = {
  "missing-answers": "missing answers",
  copies: "trials that are copies",
  "ignored-setting": "ignored settings",
  provider: "problems in some calls",
  "serving-changed": "a change in what was served",
  unfinished: "unfinished trials",
  "few-trials": "too few trials",
  intervals: "the intervals",
  scoring: "scoring",
  labels: "labels",
  conclusions: "a world's own findings",
};

/** Warnings whose kind would say too little. */
const TOPICS_BY_CODE: Readonly<Record<string, string>> = {
  "narrow-intervals": "figures that need more trials",
  "text-bounded": "text that ran past its length limit",
};

/** "2 warnings about missing answers and about scoring". */
export function warningsText(warnings: readonly Warning[]): string {
  const topics = unique(warnings.map(({ kind, code }) => TOPICS_BY_CODE[code] ?? WARNING_TOPICS[kind]));
  return `${counted(warnings.length, "warning")} ${listOf(topics.map((topic) => `about ${topic}`))}`;
}

/** The findings and warnings that there is room for. None is cut short, and all the others are counted. */
export class Shortlist {
  readonly #shown = new Set<Finding | Warning>();
  readonly #detailed = new Set<Finding>();

  constructor(
    private readonly all: Pick<Results, "findings" | "warnings">,
    private readonly room: Room,
  ) {}

  get findings(): Item[] {
    return this.all.findings
      .filter((finding) => this.#shown.has(finding))
      .map((finding) => (this.#detailed.has(finding) ? findingItem(finding) : { text: finding.answer.text }));
  }

  get warnings(): string[] {
    return this.all.warnings.filter((warning) => this.#shown.has(warning)).map(({ text }) => text);
  }

  /** In words. */
  get leftOut(): string[] {
    const warnings = this.all.warnings.filter((warning) => !this.#shown.has(warning));
    const unshown = this.all.findings.filter((finding) => !this.#shown.has(finding));
    const bare = this.findings.length - this.all.findings.filter((finding) => this.#isWhole(finding)).length;
    return [
      ...(unshown.length > 0 ? [counted(unshown.length, "finding")] : []),
      ...(bare > 0 ? [`the details of ${counted(bare, "finding")}`] : []),
      ...(warnings.length > 0 ? [warningsText(warnings)] : []),
    ];
  }

  addReservations(): this {
    return this.addAnswers(this.all.findings.filter(({ code }) => RESERVATIONS.includes(code)));
  }

  addAnswers(findings = this.all.findings): this {
    for (const finding of findings) this.#add(finding, finding.answer.text);
    return this;
  }

  /** @param spare The lines that they must leave. */
  addWarnings(spare = 0): this {
    for (const warning of this.all.warnings) this.#add(warning, warning.text, spare);
    return this;
  }

  addDetails(findings = this.all.findings): this {
    for (const finding of findings.filter((each) => this.#shown.has(each) && !this.#isWhole(each))) {
      if (this.room.take(list([findingItem(finding)]), { inPlaceOf: list([finding.answer.text]) }))
        this.#detailed.add(finding);
    }
    return this;
  }

  /** Each with its details, up to the first that does not fit. */
  addFirstWhole(): this {
    for (const finding of this.all.findings.filter((each) => !this.#shown.has(each))) {
      if (!this.room.take(list([findingItem(finding)]))) break;
      this.#shown.add(finding);
      this.#detailed.add(finding);
    }
    return this;
  }

  #isWhole(finding: Finding): boolean {
    return this.#shown.has(finding) && (finding.details.length === 0 || this.#detailed.has(finding));
  }

  #add(item: Finding | Warning, text: string, spare = 0): void {
    if (!this.#shown.has(item) && this.room.take(list([text]), { spare })) this.#shown.add(item);
  }
}
