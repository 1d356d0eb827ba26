import type { Observation } from "../kernel/metrics.ts";
import type { Label } from "../kernel/rubric.ts";
import type { Recorded } from "../kernel/world.ts";
import { type CodePlaces, studyWithCodeAt, withCodeAt } from "../study/code-places.ts";
import type { Condition, StudyRecord } from "../study/study.ts";
import type { Backend } from "./backend.ts";
import { BatchStore } from "./batches/batches.ts";
import { Database } from "./database.ts";
import { Derived } from "./derived.ts";
import { type ImportedRubric, importedLabelsIn, importedRubricsIn } from "./imported-labels.ts";
import { type Judging, judgingsIn } from "./judgings.ts";
import { Ledger, type Spending } from "./ledger.ts";
import { unpack } from "./pack.ts";
import type { StoredCall, StoredTrial, TrialKey, Usage } from "./records.ts";
import { rowsWith } from "./rows.ts";
import { Heartbeats } from "./status/heartbeats.ts";
import { conditionsIn, saveRecord, saveStudy, studiesIn } from "./studies.ts";
import type { Db } from "./tables.ts";
import { callsIn, roundsWithCalls, startedIn, TrialLog } from "./trial-log.ts";
import { usageIn } from "./usage.ts";

/** A run: its studies, and every call, event and result of their trials. Nothing in it is ever removed. */
export class Store {
  /** The run's location, without any password. */
  readonly label: string;
  /** Set for a run on PostgreSQL, which workers can share. */
  readonly url?: string;
  /** What the user should hear before playing on, or copying. */
  readonly warning?: string;
  readonly database: Database;
  readonly ledger: Ledger;
  readonly derived: Derived;
  readonly batches: BatchStore;
  readonly heartbeats: Heartbeats;

  /** @param code Where an archive keeps the code that the run names. Conditions are read with those paths. */
  constructor(
    backend: Backend,
    format: number,
    private readonly code: CodePlaces = {},
  ) {
    this.label = backend.label;
    this.url = backend.url;
    this.warning = backend.warning;
    this.database = new Database(backend, format);
    this.ledger = new Ledger(this.database);
    this.derived = new Derived(this.database);
    this.batches = new BatchStore(this.database);
    this.heartbeats = new Heartbeats(this.database);
  }

  /** Replaces the study of the same name. The conditions that it no longer has keep their trials. */
  saveStudy({ supplied: _supplied, ...study }: StudyRecord & { supplied?: unknown }): Promise<void> {
    return this.database.write((db) => saveStudy(db, study));
  }

  /** The current version of each study, `main` first. */
  async studies(): Promise<StudyRecord[]> {
    return (await this.database.read(studiesIn)).map((study) => studyWithCodeAt(this.code, study));
  }

  /** Every condition that was ever saved, or only those with these ids. */
  async conditions(ids?: readonly string[]): Promise<Map<string, Condition>> {
    const stored = await this.database.read((db) => conditionsIn(db, ids));
    return new Map([...stored].map(([id, condition]) => [id, withCodeAt(this.code, condition)]));
  }

  judgings(): Promise<Judging[]> {
    return this.database.read(judgingsIn);
  }

  importedRubrics(): Promise<ImportedRubric[]> {
    return this.database.read(importedRubricsIn);
  }

  importedLabels(rubric: string, trial: TrialKey): Promise<readonly Label[]> {
    return this.database.read((db) => importedLabelsIn(db, rubric, trial));
  }

  /** The conditions whose trials are a judge's calls. */
  async judgeConditions(): Promise<Condition[]> {
    const batches = (await this.judgings()).flatMap((judging) => judging.batches);
    return [...(await this.conditions(batches.map(({ id }) => id))).values()];
  }

  /** Conditions that were played, and that no study has any longer. */
  async earlierConditions(): Promise<Condition[]> {
    const started = new Set((await this.startedTrials()).map(({ condition }) => condition));
    for (const { conditions } of await this.studies()) for (const { id } of conditions) started.delete(id);
    for (const { batches } of await this.judgings()) for (const { id } of batches) started.delete(id);
    return [...(await this.conditions([...started])).values()];
  }

  /** A condition's finished trials in order, or only one. */
  async trials(condition: string, only?: number): Promise<StoredTrial[]> {
    const rows = await this.database.read((db) =>
      rowsWith(db, "trials", { condition, trial: only })
        .select(["trial", "usage", "summary"])
        .$if(this.database.format >= 2, (query) => query.select("scoring"))
        .orderBy("trial")
        .execute(),
    );
    return rows.map(({ trial, usage, summary, scoring }) =>
      Object.assign(unpack<StoredTrial>(summary), {
        condition,
        trial,
        usage: unpack<Usage[]>(usage),
        scoring: scoring ?? undefined,
      }),
    );
  }

  finishedTrials(): Promise<TrialKey[]> {
    return this.database.read((db) =>
      db.selectFrom("trials").select(["condition", "trial"]).orderBy("condition").orderBy("trial").execute(),
    );
  }

  /** Every trial of which anything is stored. */
  startedTrials(): Promise<TrialKey[]> {
    return this.database.read(startedIn);
  }

  /** The events of a trial's ended rounds. */
  async events(key: TrialKey): Promise<Recorded[]> {
    const rows = await this.database.read((db) => roundsOf(db, key).select("events").execute());
    return rows.flatMap(({ events }) => unpack<Recorded[]>(events));
  }

  /** The usage of each of a trial's ended rounds that has calls. */
  async roundUsage(key: TrialKey): Promise<Usage[][]> {
    const rows = await this.database.read((db) => roundsOf(db, key).select("usage").execute());
    return rows.flatMap(({ usage }) => (usage === null ? [] : [unpack<Usage[]>(usage)]));
  }

  /** Empty until the trial is finished. */
  async observations({ condition, trial }: TrialKey): Promise<Observation[]> {
    const row = await this.database.read((db) =>
      rowsWith(db, "trials", { condition, trial }).select("observations").executeTakeFirst(),
    );
    return row ? unpack(row.observations) : [];
  }

  /** A trial's calls, or those of one round, finished or not. */
  calls({ condition, trial }: TrialKey, round?: number): Promise<StoredCall[]> {
    const key = { condition, trial };
    return this.database.read(async (db) => {
      const rounds: StoredCall[][] = [];
      for (const each of round === undefined ? await roundsWithCalls(db, key) : [round])
        rounds.push(await callsIn(db, key, each));
      return rounds.flat();
    });
  }

  /** Every stored call, summed. */
  usage(): Promise<Usage[]> {
    return this.database.read(usageIn);
  }

  spending(): Promise<Spending> {
    return this.ledger.spending();
  }

  log({ condition, trial }: TrialKey, isLean?: boolean): TrialLog {
    return new TrialLog(this.database, { condition, trial }, isLean);
  }

  /** Keeps a lab's conclusions beside the trials that they rest on. */
  saveDocument(name: string, document: object): Promise<void> {
    return this.database.write((db) => saveRecord(db, "documents", name, document));
  }

  async documents(): Promise<Map<string, unknown>> {
    const rows = await this.database.read((db) => db.selectFrom("documents").selectAll().orderBy("name").execute());
    return new Map(rows.map(({ name, record }) => [name, unpack(record)]));
  }

  close(): Promise<void> {
    return this.database.close();
  }
}

function roundsOf(db: Db, { condition, trial }: TrialKey) {
  return rowsWith(db, "rounds", { condition, trial }).orderBy("round");
}
