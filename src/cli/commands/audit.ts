import { mkdir, writeFile } from "node:fs/promises";
import { dirname, relative, sep } from "node:path";
import { InputError, messageOf } from "../../kernel/errors.ts";
import { type AuditOptions, DEFAULT_OUT, audit as runAudit } from "../../labs/audit/audit.ts";
import { renderJunit } from "../../labs/audit/junit.ts";
import { renderLabReport } from "../../labs/render-report.ts";
import { labelOf } from "../../store/backend.ts";
import { isPartOfRun } from "../../store/open.ts";
import { attended } from "../attended.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { printLab } from "../print-lab.ts";

/** Most flags are the library's options under the same names. */
interface AuditFlags extends RunFlags, Omit<AuditOptions, keyof RunFlags | "games"> {
  readonly games?: string;
  readonly json?: boolean;
  readonly markdown?: string;
  readonly junit?: string;
  readonly report?: string;
}

const EXIT_CODES = { pass: EXIT.done, fail: EXIT.failed, inconclusive: EXIT.inconclusive };

export async function audit(players: string[], flags: AuditFlags): Promise<void> {
  const { json, markdown, junit, report, out = DEFAULT_OUT, ...settings } = flags;
  const games = flags.games?.split(",");
  const reuse = ["", "0", "false"].includes(process.env.CI ?? "");
  const result = await attended(flags, (options) => runAudit({ ...settings, ...options, players, games, reuse, out }));
  process.exitCode = EXIT_CODES[result.verdict];

  // A link is read from the folder of the file that holds it.
  const pageFrom = (file: string) => report && relative(dirname(file), report).replaceAll(sep, "/");
  if (markdown)
    await write(markdown, `${renderLabReport(result.report, "markdown", labelOf(out), pageFrom(markdown))}\n`);
  if (junit) await write(junit, renderJunit(result, pageFrom(junit)));
  printLab(result, out, json, pageFrom("."));
  if (report) await (await import("../../report/write-report.ts")).writeReport(out, report);
}

async function write(file: string, text: string): Promise<void> {
  if (await isPartOfRun(file)) throw new InputError(`${file} is a run file, and will not be overwritten.`);
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new InputError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}
