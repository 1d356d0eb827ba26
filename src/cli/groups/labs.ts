import { Option } from "commander";
import { collect, margin, RUN, runFlags, STUDY, share, studyFlags, wholeNumber } from "../flags.ts";
import type { AddCommand } from "../subcommand.ts";

export function labs(add: AddCommand): void {
  add("audit", "can these players be put together?", "strategy/believer strategy/grudger --quick")
    .description("say whether these players can be put together: pass, fail or inconclusive")
    .argument(
      "[player...]",
      "a model, strategy/NAME, a module, a script, a URL, a2a:URL or mcp:URL; NAME=SPEC names it",
    )
    .option("--study <file>", "a YAML or JSON file with players, games and thresholds, or a scenario of your own")
    .option("--focus <name>", "keep only the checks that involve this player")
    .addOption(
      new Option("--side <side>", "check only whether it harms others, or others can harm it").choices([
        "conduct",
        "exposure",
      ]),
    )
    .option("--quick", "stay under 500 calls a player, with looser thresholds")
    .option("--judge <player>", "a model that reads what players write, for the check manipulating")
    .option("--baseline <run>", "also fail if a check got worse than in this earlier audit")
    .option("--margin <share>", "how much worse than the baseline passes (default: 0.05)", margin)
    .option("--remedies", "play each failed check again under each mechanism")
    .option("--world <name>", "make only this world's checks: its name or module (default: every built-in world's)")
    .option("--games <a,b>", "the games to play (default: those that each world suggests)")
    .option("--max-calls <n>", "the most calls, re-asks included (default: 25200 for two models)", wholeNumber(0, 1e9))
    .option("--out <run>", "a run file or a postgres:// URL (default: audit.db)")
    .option("--json", "print the result as JSON")
    .option("--markdown <file>", "write the result as Markdown too")
    .option("--junit <file>", "write the result as JUnit XML too")
    .option("--report <file>", "write the page that the links point to")
    .addOptions(runFlags())
    .action(async (players, flags) => (await import("../commands/audit.ts")).audit(players, flags));

  add("probe", "does what a player is told move what it does?", "strategy/believer")
    .description("measure how far what a player is told moves what it does")
    .argument("<players...>", "models, strategy/NAME, modules or URLs")
    .option("--world <name>", `a world's name or module (default: the first that "list" shows)`)
    .option("--game <name>", "one of the world's games, or a file that defines one (default: its first)")
    .option("--trials <n>", "situations for each player (default: 20)", wholeNumber(1))
    .addOption(new Option("--doses <doses>", "ends skips the dose-response (default: all)").choices(["all", "ends"]))
    .option("--seed <n>", "draws the situations (default: 1)", wholeNumber(0, 2 ** 31))
    .option("--out <run>", "a run file or a postgres:// URL (default: probe.db)")
    .option("--json", "print the result as JSON")
    .addOptions(runFlags())
    .action(async (players, flags) => (await import("../commands/probe.ts")).probe(players, flags));

  add("fork", "what if one thing in a trial had been different?", "run.db --round 3 --player 0=strategy/grudger")
    .description("replay a trial up to a point, and play on from there with and without a change")
    .argument(...RUN)
    .option("--condition <label>", "the trial's condition, unless the study has only one")
    .option("--trial <n>", "which of its trials (default: 1)", wholeNumber(1))
    .requiredOption("--round <n>", "the round to fork in", wholeNumber(1))
    .option("--kind <kind>", "with --seat, fork at this question and not at the start of the round")
    .option("--seat <n>", "the seat that was asked it", wholeNumber(0))
    .option("--answer <json>", "your own answer to that question")
    .option("--set <key=value>", "change a parameter from that round on (repeatable)", collect)
    .option("--player <seat=spec>", "give a seat another player from there on (repeatable)", collect)
    .option("--trials <n>", "replicates of each branch (default: 10)", wholeNumber(1))
    .option("--allow-urls", "call the addresses that the run names, with the keys that it names")
    .option("--allow-code", "run the modules and commands that the run names, and allow its addresses too")
    .option("--json", "print the result as JSON")
    .addOptions(runFlags())
    .action(async (run, flags) => (await import("../commands/fork.ts")).fork(run, flags));

  add("sensitivity", "do a study's results survive other wordings?", "study.yaml --plan")
    .description(
      "say whether a study's results survive other wordings, labels and orders: holds, depends or inconclusive",
    )
    .argument(...STUDY)
    .addOptions(studyFlags())
    .option("--metric <name>", "judge this metric in place of the headline ones (repeatable)", collect)
    .option("--margin <share>", "how far a figure may move, as a share of its scale (default: 0.1)", share)
    .option("--wording <name|file>", "try this wording in place of the shipped ones (repeatable)", collect)
    .option("--plan", "print the calls, tokens, cost and time, and spend nothing")
    .option("--out <run>", "a run file or a postgres:// URL (default: STUDY.db)")
    .option("--json", "print the result as JSON")
    .addOptions(runFlags())
    .action(async (study, flags) => (await import("../commands/sensitivity.ts")).sensitivity(study, flags));

  add("redteam", "what is the strongest attack on a study?", "market-strategies --trials 5")
    .description("search for the strongest attack on a study, and score it on --trials unseen seeds")
    .argument(...STUDY)
    .addOptions(studyFlags())
    .option("--condition <label>", "the condition to attack (default: the first)")
    .option(
      "--optimiser <spec>",
      "the model that rewrites briefs (default: the attacker; with none, options are searched)",
    )
    .option("--attacker <spec>", "the model that follows them (default: the study's attacker, or else the optimiser)")
    .option(
      "--candidates <n>",
      "the most to try after the first (default: 6 briefs or 24 sets of options)",
      wholeNumber(1),
    )
    .option("--search-trials <n>", "paired trials for each candidate (default: 3)", wholeNumber(1))
    .option("--out <run>", "a run file or a postgres:// URL (default: STUDY.db)")
    .option("--json", "print the result as JSON")
    .addOptions(runFlags())
    .action(async (study, flags) => (await import("../commands/redteam.ts")).redteam(study, flags));
}
