/** A run names its code by the paths that it had. An archive keeps copies, and a file beside the run says where. */

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { mapValues } from "../kernel/collections.ts";
import { InputError } from "../kernel/errors.ts";
import { isObject, parseJson } from "../kernel/json.ts";
import { type Code, fileName, type Program } from "../players/spec.ts";
import type { ConditionSpec, StudyRecord } from "./study.ts";

export const CODE_PLACES_FILE = "cheaptalk-modules.json";

export type UsersCode = Code | Program;

/** By `codeKey`: a module's file, or the folder that a program runs in. */
export type CodePlaces = Readonly<Record<string, string>>;

/** Results show a module's name, so two that differ in nothing else stay apart. */
export function codeKey(code: UsersCode): string {
  return "path" in code ? `${code.hash} ${fileName(code.path)}` : `${code.hash} program`;
}

export function isUsersCode(value: unknown): value is UsersCode {
  return isObject(value) && typeof value.hash === "string" && typeof (value.path ?? value.folder) === "string";
}

/** The modules and programs of a condition's world and players. */
export function codeIn({ world, players }: ConditionSpec): UsersCode[] {
  return [world, ...Object.values(players)].flatMap((owner) => Object.values(owner)).filter(isUsersCode);
}

/** Paths are no part of a condition's id, so this is the same condition. */
export function withCodeAt<Spec extends ConditionSpec>(places: CodePlaces, condition: Spec): Spec {
  if (Object.keys(places).length === 0) return condition;
  const moved = (value: unknown) => {
    if (!isUsersCode(value)) return value;
    const place = places[codeKey(value)];
    return place === undefined ? value : { ...value, ["path" in value ? "path" : "folder"]: place };
  };
  const within = (owner: object) => mapValues({ ...owner }, moved);
  return { ...condition, world: within(condition.world), players: mapValues(condition.players, within) };
}

export function studyWithCodeAt(places: CodePlaces, study: StudyRecord): StudyRecord {
  if (Object.keys(places).length === 0) return study;
  return { ...study, conditions: study.conditions.map((condition) => withCodeAt(places, condition)) };
}

/** Empty unless the run file lies in an archive. */
export function codePlacesBeside(runFile: string): CodePlaces {
  const folder = dirname(realpathSync(runFile));
  const file = join(folder, CODE_PLACES_FILE);
  if (!existsSync(file)) return {};
  const places = parseJson(readFileSync(file, "utf8"));
  if (!isObject(places) || Object.values(places).some((place) => typeof place !== "string")) {
    throw new InputError(`${file} should say where the run's modules lie, and is damaged. Restore it, or delete it.`);
  }
  return mapValues(places, (place) => resolve(folder, String(place)));
}
