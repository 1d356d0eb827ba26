import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { readResults } from "../../analysis/results.ts";
import { type Block, table, words } from "../../analysis/tables/document.ts";
import { Room } from "../../analysis/tables/room.ts";
import { digestOf } from "../../analysis/tables/summary.ts";
import { clipped } from "../../analysis/tables/terminal.ts";
import { InputError, Paused } from "../../kernel/errors.ts";
import { at } from "../../kernel/numbers.ts";
import type { Recorded } from "../../kernel/world.ts";
import { describePlayer } from "../../players/kinds/index.ts";
import { defaultModel, FALLBACK_MODEL } from "../../players/model/local/source.ts";
import { writeReport } from "../../report/write-report.ts";
import { withRunner } from "../../run/runner.ts";
import type { Store } from "../../store/store.ts";
import { loadStudy } from "../../study/load.ts";
import type { Study } from "../../study/study.ts";
import type { PromisesEvent } from "../../worlds/promises/rules/events.ts";
import { turnsByRound } from "../../worlds/promises/rules/turns.ts";
import { attended } from "../attended.ts";
import { MODEL_STUDY, STRATEGY_STUDIES } from "../demo-studies.ts";
import { tell } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { type Step, stepsText } from "../next-steps.ts";
import { printBlocks, summaryWidth } from "../print.ts";
import { runWord } from "../run-steps.ts";

/** The lines that each study may take, so that the whole demo fits a screen or two. */
const LINES = { withGuest: 15, alone: 20 };
const MOST_WORDS = { width: 50, lines: 1 };

const OPENING = `Three small studies come first, played by scripted strategies and no model. Each
compares conditions (versions of a game), with 10 trials (play-throughs) each.
Brackets hold 95% confidence intervals. A link to the full report comes last.
`;

const HOW_TO_SEAT_ONE = `To seat a model, run the demo again with one of these (under npm start, put -- before it):
  --model local/path/to/model.gguf   a GGUF file of your own
  --model ollama/qwen3               a model that Ollama serves
  --model openai/gpt-5.2             a hosted model: needs its key, and pays for 8 calls`;

export async function demo({
  model,
  out,
  ...flags
}: RunFlags & { model?: string | false; out: string }): Promise<void> {
  const run = join(out, "demo.db");
  const page = join(out, "report.html");
  const seatGuest = (guest: string) => loadStudy(MODEL_STUDY, { players: [`guest=${guest}`] });
  // A mistake in --model is reported before anything is played.
  if (model) await seatGuest(model);
  const play = (study: Study, more?: (store: Store) => Promise<Block[]>) =>
    attended(flags, (options) =>
      withRunner(run, options, async (runner) => {
        await runner.play(study);
        const results = await readResults(runner.store, { study: study.name });
        const findings = results.findings.filter(({ code }) => more || code !== "scripted");
        const room = new Room(summaryWidth(), model === false ? LINES.alone : LINES.withGuest);
        return [...digestOf({ ...results, findings }, room), ...((await more?.(runner.store)) ?? [])];
      }),
    ).then((blocks) => {
      printBlocks(blocks, summaryWidth());
      console.log();
    });

  console.log(OPENING);
  for (const [name, input] of Object.entries(STRATEGY_STUDIES)) {
    await play({ ...(await loadStudy(input)), name: name === "promises" ? "main" : name });
  }
  try {
    if (model !== false) {
      const guest = model || (await availableLocalModel());
      const guestStudy = await seatGuest(guest);
      tell(`Now ${guest} takes a seat for two rounds.`);
      await play({ ...guestStudy, name: "model" }, (store) => guestsTurns(store, guestStudy));
    }
  } catch (error) {
    if (model || !isUnavailable(error)) throw error;
    tell(`No model could be had, so only strategies played. ${error.message}\n${HOW_TO_SEAT_ONE}\n`);
  } finally {
    await writeReport(run, page);
    console.log(`Charts and transcripts: ${pathToFileURL(resolve(page))}`);
    const steps: Step[] = [
      ["More of these results", ["results", runWord(run)]],
      ["Start your own study", ["init"]],
    ];
    console.log(stepsText(steps));
  }
}

function isUnavailable(error: unknown): error is Error {
  return error instanceof InputError || error instanceof Paused;
}

/** Fetches the default model, or else the fallback. One that the user chose in the default's place has no fallback. */
async function availableLocalModel(): Promise<string> {
  const [preferred, fallback] = [`local/${defaultModel()}`, `local/${FALLBACK_MODEL}`];
  const { LocalModels } = await import("../../players/model/local/local-models.ts");
  const models = new LocalModels({ log: tell });
  try {
    await models.start();
    return await models.fetch(preferred).then(
      () => preferred,
      async (error: unknown) => {
        if (process.env.CHEAPTALK_LOCAL_MODEL || !isUnavailable(error)) throw error;
        tell(`The default model could not be had. ${error.message}\n\nThe demo tries ${FALLBACK_MODEL} instead.`);
        await models.fetch(fallback);
        return fallback;
      },
    );
  } finally {
    await models.close();
  }
}

async function guestsTurns(store: Store, { conditions }: Study): Promise<Block[]> {
  const { id, seats, players } = at(conditions, 0);
  const events = (await store.events({ condition: id, trial: 1 })).filter(({ type }) => type !== "missing");
  const turns = turnsByRound(events as Recorded<PromisesEvent>[], seats.length).map((round) =>
    at(round, seats.indexOf("guest")),
  );
  const said = (text?: string | null) => clipped(text ?? "", MOST_WORDS.width, MOST_WORDS.lines);
  const rows = turns.flatMap(({ round, plan, announce, act }) => [
    [`${round}`, "planned", `${plan?.action ?? "missing"}`, said(plan?.explanation)],
    [`${round}`, "promised", `${announce?.action ?? "missing"}`, said(announce?.message)],
    [`${round}`, "did", `${act?.action ?? "missing"}`, said(act?.explanation)],
  ]);
  return [
    { type: "heading", text: `What the guest chose${players.guest ? ` (${describePlayer(players.guest)})` : ""}` },
    ...table(["round", "step", "choice", "what it wrote beside that choice"].map(words), rows),
  ];
}
