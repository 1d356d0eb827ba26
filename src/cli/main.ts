#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError } from "../kernel/errors.ts";
import { EXIT, explain } from "./exit.ts";
import { program, WAY_IN } from "./program.ts";

// A reader such as `head` may close the pipe early. Any other failure leaves the output cut short.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = explain(new InputError(`Cannot write the output: ${error.message}`));
  process.exit();
});
// Progress that nobody reads must not stop a paid run.
process.stderr.on("error", () => {});

try {
  if (process.argv.length <= 2) program.error(WAY_IN);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  else process.exitCode = explain(error);
}

// A user's module may have left a timer or a socket open, so the process ends itself once its output is out.
process.stdout.write("", () => process.stderr.write("", () => setImmediate(() => process.exit())));
