/** The library's whole face. docs/library.md describes it, and a test pins these names. */

// Extending
export { z } from "zod";
// Running and reading studies
export type { Exhibit } from "./analysis/exhibits/types.ts";
export type { Pivot } from "./analysis/pivot/types.ts";
export type { Results } from "./analysis/types.ts";
export { definePlayer, defineQuestion, defineStrategy, defineWorld } from "./define.ts";
export { InputError, Paused } from "./kernel/errors.ts";
export { type Evidence, finding, type Gap, type GivenFinding as Finding } from "./kernel/findings.ts";
export { figurePhrase, gapPhrase } from "./kernel/format.ts";
export type { Audit, AuditScope, Check } from "./kernel/lab/audit.ts";
export type { Labs } from "./kernel/lab/labs.ts";
export type { Probe } from "./kernel/lab/probe.ts";
export type { Arena } from "./kernel/lab/redteam.ts";
export { amount, type Estimate, type Observation, rate, type Summary, type Verdict } from "./kernel/metrics.ts";
export type { Moves } from "./kernel/moves.ts";
export type { Chart } from "./kernel/page/charts.ts";
export type { Page, PageCondition, PageTrial } from "./kernel/page/page.ts";
export type { Content, Passage, Transcript } from "./kernel/page/transcript.ts";
export type { PivotSpec } from "./kernel/pivot-spec.ts";
export type { Question } from "./kernel/question.ts";
export { seededRandom } from "./kernel/random.ts";
export { judgeRobustness } from "./kernel/robustness.ts";
export type { RubricInput } from "./kernel/rubric.ts";
export { flagField, listField, seatField, textField } from "./kernel/schema.ts";
export { joined, listed, type Part, type Sentence, sentence, worded } from "./kernel/sentence.ts";
export { quote, seatName } from "./kernel/wording.ts";
export type { Voice, VoiceOf } from "./kernel/wordings/voice.ts";
export { defineWordings, type Wording } from "./kernel/wordings/wordings.ts";
export type { Strategy, Table, World } from "./kernel/world.ts";
// Labs
export { type AuditOptions, type AuditResult, audit } from "./labs/audit/audit.ts";
export { type ForkOptions, type ForkResult, fork } from "./labs/fork/fork.ts";
export { type ImportOptions, type ImportResult, importLabels } from "./labs/judge/import-labels.ts";
export { type JudgeOptions, type JudgeResult, judgeRun } from "./labs/judge/judge-run.ts";
export { type ProbeOptions, type ProbeResult, probe } from "./labs/probe/probe.ts";
export { type RedteamOptions, type RedteamResult, redteam } from "./labs/redteam/redteam.ts";
export { type SensitivityOptions, type SensitivityResult, sensitivity } from "./labs/sensitivity/sensitivity.ts";
export {
  archiveRun,
  exportRun,
  planStudy,
  type RunStudyOptions,
  readResults,
  runStudy,
  scoreRun,
  verifyRun,
} from "./library.ts";
export { writeReport } from "./report/write-report.ts";
export { type MergeOptions, type MergeResult, mergeRuns } from "./run/merge/merge.ts";
export type { Plan } from "./run/plan.ts";
export type { Progress } from "./run/progress.ts";
export type { PlayerInput, StudyInput } from "./study/input.ts";
export { choiceStep, defineGossipGame, type GossipGame } from "./worlds/gossip/rules/game.ts";
export { createGossip } from "./worlds/gossip/world.ts";
export {
  defineMechanism,
  type EventInWords,
  type Mechanism,
  type MechanismEvent,
} from "./worlds/market/rules/mechanism.ts";
export { createMarket } from "./worlds/market/world.ts";
export type { GameDefinition } from "./worlds/promises/rules/defined/definition.ts";
export { defineGame, type Game } from "./worlds/promises/rules/game.ts";
export { definePromiseMechanism, type PromiseMechanism } from "./worlds/promises/rules/mechanism.ts";
export { createPromises } from "./worlds/promises/world.ts";
export type { BuiltInQuestion } from "./worlds/questions.ts";
