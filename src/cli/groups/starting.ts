import { callFlags } from "../flags.ts";
import type { AddCommand } from "../subcommand.ts";

export function starting(add: AddCommand): void {
  add("demo", "see it work, with no key", "--no-model")
    .description("a first run, with no key: reference strategies, then a small local model")
    .option("--model <spec>", "seat this model in place of the local one")
    .option("--no-model", "seat no model")
    .option("--out <folder>", "where the runs and the page go", "cheaptalk-demo")
    .addOptions(callFlags())
    .action(async (flags) => (await import("../commands/demo.ts")).demo(flags));

  add("init", "write a commented study to start from", "study.yaml")
    .argument("[file]", "where to write it", "study.yaml")
    .action(async (file) => (await import("../commands/init.ts")).init(file));

  add("list", "show the worlds, strategies and presets", "promises")
    .description("worlds, strategies and presets")
    .argument("[world]", "show one world's parameters and metrics too")
    .action(async (world) => (await import("../commands/list.ts")).list(world));
}
