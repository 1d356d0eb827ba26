import { Option } from "commander";
import { intervals, RUN } from "../flags.ts";
import type { AddCommand } from "../subcommand.ts";

export function sharing(add: AddCommand): void {
  add("export", "write a tidy table as CSV, JSONL or Parquet", "study.db --table moves --out moves.csv")
    .description("a tidy table of a run, as CSV, JSONL or Parquet")
    .argument(...RUN)
    .addOption(
      new Option("--table <table>", "which table")
        .choices(["observations", "events", "calls", "moves", "passages"])
        .default("observations"),
    )
    .addOption(
      new Option("--format <format>", "by default that of --out, or else csv").choices(["csv", "jsonl", "parquet"]),
    )
    .option("--out <file>", "where to write it (default: stdout)")
    .option("--study <name>", "only one of the run's studies")
    .option("--all", "also conditions that no study has any longer")
    .action(async (run, flags) => (await import("../commands/export.ts")).exportRun(run, flags));

  add("archive", "write a replication package", "study.db --out package")
    .description("write a replication package: the run, its code, tables, figures, prompts, methods and checksums")
    .argument(...RUN)
    .requiredOption("--out <folder>", "a folder that is new or empty")
    .addOption(intervals())
    .action(async (run, flags) => (await import("../commands/archive.ts")).archive(run, flags));

  add("verify", "check that a run's results follow from its answers", "study.db")
    .description("replay a run offline, and check that its results follow from its answers")
    .argument("<run>", "a run file, a postgres:// URL or an archive's folder")
    .option("--allow-code", "load the user's own world that the run names")
    .action(async (run, flags) => (await import("../commands/verify.ts")).verify(run, flags));

  add("merge", "pool runs into a new one, counting no trial twice", "mine.db yours.db --out ours.db")
    .argument("<runs...>", "run files or postgres:// URLs, which are only read")
    .requiredOption("--out <run>", "a new file, or an empty database's URL")
    .action(async (runs, flags) => (await import("../commands/merge.ts")).merge(runs, flags));

  add("copy", "copy a run, as from PostgreSQL to a file", "postgres://host/runs study.db")
    .argument(...RUN)
    .argument("<to>", "a new file, or an empty database's URL")
    .action(async (run, to) => (await import("../commands/copy.ts")).copy(run, to));
}
