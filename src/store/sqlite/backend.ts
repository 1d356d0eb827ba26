import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Kysely } from "kysely";
import { InputError, messageOf, Paused } from "../../kernel/errors.ts";
import { type Backend, type Mode, writes } from "../backend.ts";
import { Damaged } from "../damaged.ts";
import type { Tables } from "../tables.ts";
import { type Connection, connect, dialectOf, disconnect, lock, pragma } from "./connection.ts";
import { translate } from "./errors.ts";
import { WriteAheadLog } from "./log.ts";

export function openSqlite(path: string, mode: Mode): Backend {
  const writable = writes(mode);
  const { connection, log, warning, close } = openFile(path, mode);
  return {
    db: new Kysely<Tables>({ dialect: dialectOf(connection) }),
    label: path,
    binary: "blob",
    writable,
    warning,
    tableNames: async () =>
      connection
        .prepare(`select name from ${connection.schema}.sqlite_master where type = 'table'`)
        .all()
        .map(({ name }) => name),
    async checkPages() {
      const finding = String(pragma(connection, "integrity_check(1)"));
      if (finding !== "ok") throw new Damaged(path, finding.replace(/^.*\n/, ""));
    },
    startWriting: async () => log.start(),
    async guard(work) {
      const result = await work().catch((error: unknown) => Promise.reject(translate(error, path, writable)));
      log.tend();
      return result;
    },
    async close() {
      await log.end();
      close();
    },
  };
}

function openFile(path: string, mode: Mode) {
  let unlock: (() => void) | undefined;
  let connection: Connection | undefined;
  const close = () => {
    if (connection) disconnect(connection);
    unlock?.();
  };
  try {
    const file = locate(path, mode);
    if (writes(mode)) unlock = lock(file, path);
    connection = connect(file, writes(mode));
    const log = new WriteAheadLog(connection, file);
    if (log.isEmpty()) checkLength(connection, file, path);
    return { connection, log, warning: log.checkPresent(path, mode === "salvage"), close };
  } catch (error) {
    close();
    const ours = translate(error, path, writes(mode));
    throw ours instanceof InputError || ours instanceof Paused
      ? ours
      : new InputError(`Cannot open ${path}: ${messageOf(error)}`);
  }
}

/** Follows links, as SQLite does to name the files beside a run. */
function locate(path: string, mode: Mode): string {
  if (existsSync(path)) {
    if (statSync(path).isDirectory()) throw new InputError(`${path} is a folder, not a run file.`);
    if (!statSync(path).isFile()) throw new InputError(`${path} is not a cheaptalk run.`);
    return realpathSync(path);
  }
  if (mode !== "create") throw new InputError(`There is no run at ${path}.`);
  mkdirSync(dirname(resolve(path)), { recursive: true });
  return resolve(path);
}

/** SQLite notices whole pages that are missing, but reads a part of one as if zeros followed. */
function checkLength(connection: Connection, file: string, path: string): void {
  const { size } = statSync(file);
  const pages = Number(pragma(connection, "page_count"));
  if (size === 1) throw new InputError(`${path} is not a cheaptalk run.`);
  const pageSize = Number(pragma(connection, "page_size"));
  if (size % pageSize !== 0 && size < pages * pageSize) {
    throw new Damaged(path, `it has ${size} of its ${pages * pageSize} bytes`);
  }
}
