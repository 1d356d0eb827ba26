import { type ArchiveOptions, writeArchive } from "../../archive/archive.ts";
import { counted } from "../../kernel/format.ts";
import { printable } from "../../kernel/terminal.ts";
import { tell, tellNext } from "../exit.ts";
import { runWord } from "../run-steps.ts";

export async function archive(location: string, flags: ArchiveOptions): Promise<void> {
  const { files, notices } = await writeArchive(location, flags);
  const ending = (end: string) => files.filter((file) => !file.startsWith("modules/") && file.endsWith(end)).length;
  for (const notice of notices) tell(notice);
  tell(
    `Wrote ${counted(files.length, "file")}, with ${counted(ending(".csv"), "table")} and ${counted(ending(".pdf"), "figure")}. Start at README.md.`,
  );
  console.log(printable(flags.out));
  tellNext(["Check it as a reader would", ["verify", runWord(flags.out)]]);
}
