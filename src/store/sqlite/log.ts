import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../kernel/errors.ts";
import { shellWord } from "../../kernel/terminal.ts";
import { type Connection, pragma } from "./connection.ts";
import { failureOf } from "./errors.ts";
import { logBytes } from "./files.ts";

/** A checkpoint waits for the disk, and holds up every call meanwhile, so one is made only when the log is this long. */
const CHECKPOINT_BYTES = 16 * 1024 * 1024;

/** `view` opens the run for each request, so it is waited for, and may take seconds to analyse a large study. */
const READER_MS = { most: 5_000, step: 20 };

/** "ctlk". It tells the files that carry the mark described below from those of format 1, which do not. */
const APPLICATION_ID = 0x63_74_6c_6b;

/**
 * `RUN-wal`, which holds a run's latest commits. A commit there survives kill -9 without waiting for the disk, and
 * readers never block it.
 *
 * SQLite cannot tell that a log was lost, so the run says so itself. Each checkpoint leaves `user_version` at 1 in the
 * main file, and the next commit in the log sets it to 0. Whoever reads 1 and finds no log has only a part of the run.
 * Any program that merges the log into the file merges that 0 too.
 */
export class WriteAheadLog {
  #writing = false;
  #marked = false;

  constructor(
    private readonly connection: Connection,
    private readonly file: string,
  ) {}

  isEmpty(): boolean {
    return logBytes(this.file) === 0;
  }

  /**
   * Throws if the log was lost, and gives a warning if it may have been.
   * @param salvage Whether the user asked for what is left, in which case a loss is a warning too.
   */
  checkPresent(path: string, salvage: boolean): string | undefined {
    const read = (name: string) => pragma(this.connection, name);
    const marks = read("application_id") === APPLICATION_ID;
    const nothingLeft = read("page_count") === 1;
    // A file of format 1 shows only that it was left in WAL mode, as it also is after another program merged its log.
    const suspect = marks ? read("user_version") === 1 : read("journal_mode") === "wal";
    if (!suspect || !this.isEmpty()) return undefined;
    if (!marks && !nothingLeft) {
      return `Part of the run may be missing: ${path} was never closed. If it was moved without ${path}-wal, the answers in that file are not in it, and playing on pays for them again.`;
    }
    if (salvage && !nothingLeft) {
      return `Part of the run is missing: the answers in ${path}-wal are not in the copy, and its budget does not count them.`;
    }
    const onward = nothingLeft
      ? `nothing is left of the run: delete ${path} to start again`
      : `"cheaptalk copy ${shellWord(path)} NEW.db" keeps the rest, and a run into the copy pays for the lost answers again`;
    throw new InputError(
      `${path}: part of the run is missing. Its latest answers were in ${path}-wal. ` +
        `Look for that file where the run was played, and put it beside this one. If it is gone, ${onward}.`,
    );
  }

  start(): void {
    // With the journal in memory, each change of mode is one write of one page, and a kill leaves no journal to undo.
    if (pragma(this.connection, "journal_mode") !== "wal") pragma(this.connection, "journal_mode = memory");
    this.connection.exec(`
      pragma synchronous = normal;
      pragma application_id = ${APPLICATION_ID};
      pragma journal_mode = wal;
      pragma wal_autocheckpoint = 0;
      pragma journal_size_limit = ${CHECKPOINT_BYTES}`);
    this.#checkpoint();
    this.#writing = true;
  }

  /** Makes a checkpoint if one is due. */
  tend(): void {
    if (!this.#writing || this.connection.isTransaction) return;
    try {
      const bytes = logBytes(this.file);
      // If the user's own program opened the file, the locks are gone, and another may have deleted the log under us.
      if (bytes === 0) pragma(this.connection, "wal_checkpoint(passive)");
      else if (!this.#marked || bytes > CHECKPOINT_BYTES) this.#checkpoint();
    } catch {
      // What was committed stands. If the disk is full, the next write will say so.
    }
  }

  /** Leaves a run at rest as one plain file. */
  async end(): Promise<void> {
    if (!this.#writing) return;
    this.#writing = false;
    const deadline = performance.now() + READER_MS.most;
    do {
      try {
        if (pragma(this.connection, "user_version") === 1) this.connection.exec("pragma user_version = 0");
        this.connection.exec("pragma busy_timeout = 0; pragma wal_checkpoint(truncate); pragma journal_mode = memory");
        return;
      } catch (error) {
        // If the disk is full, or a reader stays, the log stays beside the file, and is as sound.
        if (failureOf(error) !== "busy") return;
      }
      await sleep(READER_MS.step);
    } while (performance.now() < deadline);
  }

  /** A reader can hold a checkpoint back, so that the mark does not reach the main file. */
  #checkpoint(): void {
    this.connection.exec("pragma user_version = 1");
    try {
      const { log, checkpointed } = this.connection.prepare("pragma wal_checkpoint(passive)").get();
      this.#marked = checkpointed === log;
    } finally {
      this.connection.exec("pragma user_version = 0");
    }
  }
}
