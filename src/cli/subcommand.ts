import { Command, type Option } from "commander";

/** @param example What follows the command's name in a line that a user might type. */
export type AddCommand = (name: string, summary: string, example: string) => Subcommand;

/** A command with an example, which its own help and the list of all commands both show. */
export class Subcommand extends Command {
  constructor(name: string, summary: string, example: string) {
    super(name);
    const typed = `$ cheaptalk ${name} ${example}`;
    this.description(summary).summary(`${summary}\n${typed}`).addHelpText("after", `\nExample:\n  ${typed}`);
  }

  addOptions(options: readonly Option[]): this {
    for (const option of options) this.addOption(option);
    return this;
  }
}
