import { Option } from "commander";
import { collect, intervals, RUN, runFlags, wholeNumber } from "../flags.ts";
import type { AddCommand } from "../subcommand.ts";

const PIVOT = ["rows", "cols", "where", "relativeTo", "cumulative"];

export function reading(add: AddCommand): void {
  add("results", "print the findings, or tables and comparisons", "study.db")
    .description("print a summary of the findings, or with flags, tables with intervals and comparisons")
    .argument(...RUN)
    .option("--full", "print everything, with no table cut short and the figures published for other models")
    .addOption(new Option("--json", "print everything as JSON").conflicts(["format", "condition"]))
    .addOption(
      new Option("--format <format>", "print the main tables, in this form").choices([
        "text",
        "markdown",
        "latex",
        "csv",
      ]),
    )
    .option("--metric <names...>", 'show these metrics in place of the headline ones, or "all"')
    .option("--condition <texts...>", "show only conditions whose labels hold these texts")
    .addOption(
      new Option("--exhibits [names...]", "the tables that the study declares, or some of them").conflicts([
        "metric",
        "condition",
        ...PIVOT,
      ]),
    )
    .addOption(
      new Option("--effects", "show each factor's effects, interactions and trends").conflicts([
        "condition",
        "exhibits",
        ...PIVOT,
      ]),
    )
    .option("--baseline <label>", "compare with this condition, or this key=value")
    .addOption(intervals())
    .option("--study <name>", "another of the run's studies, such as a fork")
    .option("--all", "also list conditions that no study has any longer")
    .addOption(new Option("--curves", "print JSON, with every curve by round").implies({ json: true }))
    .optionsGroup("A pivot table:")
    .option("--rows <axes>", "a pivot's rows: factors, player, model, group, round or tags, parted by commas", collect)
    .option("--cols <axes>", "a pivot's columns", collect)
    .option("--where <axis=value>", "keep only this value in a pivot (repeatable)", collect)
    .option("--relative-to <axis=value>", "give each cell of a pivot its change in percent from this value's")
    .option("--cumulative", "add a pivot's figures up over the rounds so far")
    .action(async (run, flags) => (await import("../commands/results.ts")).results(run, flags));

  add("view", "watch a run in the browser, with charts and transcripts", "study.db")
    .description("serve the report page on 127.0.0.1, following a run in progress")
    .argument(...RUN)
    .option("--port <n>", "the port to serve on (default: any that is free)", wholeNumber(0, 65_535))
    .action(async (run, flags) => (await import("../commands/view.ts")).view(run, flags));

  add("report", "write a run as one self-contained page", "study.db --out study.html")
    .argument(...RUN)
    .option("--out <file>", "where to write it (default: RUN.html)")
    .option("--max-mb <n>", "sample the transcripts to stay under this size (default: 24)", wholeNumber(1, 400))
    .action(async (run, flags) => (await import("../commands/report.ts")).report(run, flags));

  add("score", "score a run again, or have a judge label what players wrote", "study.db")
    .description("score a run's finished trials again with no call, or label what its players wrote")
    .argument(...RUN)
    .option("--judge <player>", "a model, an agent or human, who labels passages by --rubric")
    .option("--rubric <name|file>", "contradiction, deception, false-report, reputation, instruction, or a YAML file")
    .option("--labels <file>", "import people's labels from a CSV, and compare them with the judge's")
    .option("--study <name>", "another of the run's studies, such as a fork")
    .option("--json", "print the results as JSON")
    .option("--allow-code", "load the user's own world that the run names")
    .addOptions(runFlags())
    .action(async (run, flags) => (await import("../commands/score.ts")).score(run, flags));
}
