import { callFlags, collect, runFlags, STUDY, size, studyFlags } from "../flags.ts";
import type { AddCommand } from "../subcommand.ts";

export function playing(add: AddCommand): void {
  add("wording", "print a world's wording as YAML, to start your own from", "promises")
    .argument("<world>", "a built-in world")
    .argument("[name]", "one of its wordings (default: plain)")
    .action(async (world, name) =>
      console.log((await import("../commands/wording.ts")).wordingFile(world, name).trimEnd()),
    );

  add("solve", "work out the optimum and equilibrium of your own games", "games.yaml")
    .description("the rules, optimum and equilibrium of each game that a study defines")
    .argument("<study>", "a YAML or JSON file")
    .option("--set <key=value>", "change a parameter or setting (repeatable)", collect)
    .option("--json", "print JSON")
    .action(async (study, flags) => (await import("../commands/solve.ts")).solve(study, flags));

  add("plan", "estimate a study's calls, cost and time, spending nothing", "study.yaml --trials 20")
    .argument(...STUDY)
    .addOptions(studyFlags())
    .option(
      "--pilot",
      "first play one real trial, which the run keeps, to narrow the ranges (with --detect, 5 a condition)",
    )
    .option("--detect <size>", "plan the trials that would find a true difference of this size", size)
    .option("--metric <name>", "with --detect, the metric")
    .option("--spread <size>", "with --detect, a condition's standard deviation from trial to trial, at worst", size)
    .option("--out <run>", "the run whose finished trials count (default: STUDY.db)")
    .option("--json", "print JSON")
    .addOptions(runFlags())
    .action(async (study, flags) => (await import("../commands/plan.ts")).plan(study, flags));

  add("run", "play a study, or resume it", "study.yaml --budget 5")
    .description("play what is not yet played; the same command again resumes")
    .argument(...STUDY)
    .addOptions(studyFlags())
    .option("--out <run>", "a run file or a postgres:// URL (default: STUDY.db)")
    .option("--batch", "send calls in batches, at half the price, for every model that has the service")
    .option("--queue-only", "on PostgreSQL, leave every trial to the workers")
    .addOptions(runFlags())
    .action(async (study, flags) => (await import("../commands/run.ts")).run(study, flags));

  add("worker", "help to play a run on PostgreSQL from this machine", "postgres://host/runs")
    .description("play trials of a run on PostgreSQL, with this machine's keys and models")
    .argument("<url>", "the run's postgres:// URL")
    .option("--allow-code", "run the modules and commands that the study names")
    .option("--stay", "wait for more trials when none are left")
    .addOptions(callFlags())
    .action(async (url, flags) => (await import("../commands/worker.ts")).worker(url, flags));
}
