import { verifyRunOrArchive } from "../../archive/verify.ts";
import { counted } from "../../kernel/format.ts";
import { printable } from "../../kernel/terminal.ts";
import { labWorlds } from "../../labs/worlds.ts";
import { EXIT, tell } from "../exit.ts";

export async function verify(location: string, flags: { allowCode?: boolean }): Promise<void> {
  const found = await verifyRunOrArchive(location, { ...flags, supplied: labWorlds });
  const { trials, faults, superseded, format, files } = found;
  if (files !== undefined) console.log(`All ${files} files of the archive match their checksums.`);
  for (const { condition, trial, problem } of faults) {
    console.log(printable(`${condition}${trial === undefined ? "" : `, trial ${trial}`}: ${problem}`));
  }
  console.log(
    faults.length > 0
      ? `Failed: ${counted(faults.length, "fault")} in ${trials} replayed trials.`
      : `Verified: the results of all ${trials} finished trials follow from their stored answers.`,
  );
  if (superseded) {
    console.log(
      `${superseded} earlier trials were played before the world was edited, so their records were checked but not replayed.`,
    );
  }
  if (faults.length > 0) process.exitCode = faults.some(({ damaged }) => damaged) ? EXIT.badInput : EXIT.failed;
  else if (format === 1)
    tell("This run is in format 1, which has no checksums: a deleted trial or a raised spend may not show.");
}
