import { type ProbeOptions, probe as runProbe } from "../../labs/probe/probe.ts";
import { attended } from "../attended.ts";
import type { RunFlags } from "../flags.ts";
import { printLab } from "../print-lab.ts";

type Flags = RunFlags & Omit<ProbeOptions, "players" | "out"> & { json?: boolean };

export async function probe(players: string[], flags: Flags): Promise<void> {
  const { out = "probe.db", json, ...settings } = flags;
  printLab(await attended(flags, (options) => runProbe({ ...settings, ...options, players, out })), out, json);
}
