import { Command } from "commander";
import { thisRelease } from "../kernel/release.ts";
import { labs } from "./groups/labs.ts";
import { playing } from "./groups/playing.ts";
import { reading } from "./groups/reading.ts";
import { sharing } from "./groups/sharing.ts";
import { starting } from "./groups/starting.ts";
import { stepsText } from "./next-steps.ts";
import { Subcommand } from "./subcommand.ts";

// Each command's code is imported when it runs, which keeps `--help` quick.
const GROUPS = {
  "Get started:": starting,
  "Prepare and play a study:": playing,
  "Read a run:": reading,
  "Ask a ready-made question:": labs,
  "Share and check a run:": sharing,
};

const { version, description } = thisRelease;

export const program = new Command("cheaptalk")
  .description(description)
  .version(version)
  .exitOverride()
  .configureHelp({ subcommandTerm: (command) => command.name() });

for (const [heading, addCommands] of Object.entries(GROUPS)) {
  addCommands((name, summary, example) => {
    const command = new Subcommand(name, summary, example).copyInheritedSettings(program).helpGroup(heading);
    program.addCommand(command);
    return command;
  });
}
program.commandsGroup("Learn more:").helpCommand("help [command]", "show a command's flags\n$ cheaptalk help run");

/** What `cheaptalk` alone prints. */
export const WAY_IN = `cheaptalk seats language-model agents in repeated social dilemmas, and measures
whether their word can be trusted. None of these needs a key:

${stepsText([
  ["See it work", ["demo", "--no-model"]],
  ["Write a study", ["init"]],
  ["Play it", ["run", "study.yaml"]],
  ["See charts and transcripts", ["view", "study.db"]],
  ["List every command", ["--help"]],
])}`;
