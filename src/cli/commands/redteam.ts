import { type RedteamOptions, redteam as runRedteam } from "../../labs/redteam/redteam.ts";
import { attended } from "../attended.ts";
import type { RunFlags, StudyFlags } from "../flags.ts";
import { printLab } from "../print-lab.ts";
import { defaultOut } from "../study-and-run.ts";

type Flags = RunFlags & StudyFlags & Omit<RedteamOptions, "study" | "out"> & { json?: boolean };

export async function redteam(study: string, flags: Flags): Promise<void> {
  const { player: players, out = defaultOut(study), json, ...settings } = flags;
  printLab(await attended(flags, (options) => runRedteam({ ...settings, ...options, study, players, out })), out, json);
}
