/**
 * Nothing but SQLite may open a run file. Closing any descriptor of a file drops all of the process's POSIX locks on it,
 * and another program that then finds the run unlocked deletes its log. SQLite knows this, and defers its own closing.
 */

import { rmSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { SqliteDialect, type SqliteStatement } from "kysely";
import { getOrInsert } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { failureOf } from "./errors.ts";
import { logBytes } from "./files.ts";

/**
 * The driver keeps a closed connection's file open, and locked, until its statements are garbage, and a run cannot fold
 * its log away while any reader has it open. So a reader attaches the run to an empty database, and can detach it.
 */
export type Connection = DatabaseSyncInstance & { readonly schema: "main" | "run" };

const LOCKLESS_VFS = process.platform === "win32" ? "win32-none" : "unix-none";

export function pragma(connection: Connection, text: string): unknown {
  return Object.values(connection.prepare(`pragma ${connection.schema}.${text}`).all()[0])[0];
}

export function connect(file: string, writable: boolean): Connection {
  try {
    return open(file, { writable });
  } catch (error) {
    if (writable || !["cannotOpen", "readOnly"].includes(failureOf(error) ?? "")) throw error;
    // In a read-only folder SQLite cannot make the files that it shares with a writer, so there is no writer. In the
    // exclusive mode it keeps the log's index in memory.
    if (logBytes(file) === 0) return open(file, { query: "immutable=1" });
    return open(file, { query: `vfs=${LOCKLESS_VFS}`, setup: "pragma locking_mode = exclusive;" });
  }
}

/** Reads the schema at once, since SQLite touches no file before the first query. */
function open(file: string, { writable = false, query = "", setup = "" }): Connection {
  const url = new URL(`?${query}`, pathToFileURL(file));
  const database = new DatabaseSync(writable ? url : ":memory:", { readOnly: !writable, timeout: 10_000 });
  try {
    database.exec(setup);
    if (writable) database.exec("select count(*) from sqlite_master");
    else database.exec(`attach '${url.href.replaceAll("'", "''")}' as run`);
    return Object.assign(database, { schema: writable ? "main" : "run" } as const);
  } catch (error) {
    database.close();
    throw error;
  }
}

export function disconnect(connection: Connection): void {
  try {
    if (connection.schema === "run") connection.exec("detach run");
  } finally {
    connection.close();
  }
}

/** Whether a file is a SQLite database, sound or not. It leaves no file beside it. */
export function isDatabase(file: string): boolean {
  try {
    // SQLite takes a file of no bytes, or of one, for a new database.
    if (!statSync(file).isFile() || statSync(file).size <= 1) return false;
    disconnect(open(file, { query: "immutable=1" }));
    return true;
  } catch (error) {
    return failureOf(error) === "corrupt";
  }
}

/** Takes SQLite's own lock on a file beside the run. The system frees it when the process ends, however it ends. */
export function lock(file: string, path: string): () => void {
  const lockFile = `${file}.lock`;
  const holder = new DatabaseSync(lockFile);
  try {
    holder.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    holder.close();
    if (failureOf(error) !== "busy") throw error;
    throw new InputError(`${path} is in use by another cheaptalk process. Let that one finish, or use another --out.`);
  }
  return () => {
    holder.close();
    rmSync(lockFile, { force: true });
  };
}

export function dialectOf(connection: Connection): SqliteDialect {
  const statements = new Map<string, SqliteStatement>();
  const compile = (sql: string): SqliteStatement => {
    const statement = connection.prepare(sql);
    // A full disk ends the transaction by itself, and a failing rollback would hide that cause.
    const moot = () => sql === "rollback" && !connection.isTransaction;
    return {
      reader: statement.columns().length > 0,
      all: (values) => statement.all(...values),
      run: (values) => (moot() ? { changes: 0, lastInsertRowid: 0 } : statement.run(...values)),
      iterate: (values) => statement.iterate(...values),
    };
  };
  const prepare = (sql: string) => getOrInsert(statements, sql, () => compile(sql));
  return new SqliteDialect({ database: { prepare, close() {} } });
}
