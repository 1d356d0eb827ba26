import { z } from "zod";
import { pick } from "../../kernel/json.ts";
import { at } from "../../kernel/numbers.ts";
import type { World } from "../../kernel/world.ts";
import { PROVIDER_NAMES } from "../../players/model/providers.ts";
import { takesDefinitions } from "../../study/definitions.ts";
import { listPresets } from "../../study/presets.ts";
import { knownName } from "../../study/respell.ts";
import { allWorlds } from "../../worlds/index.ts";
import { tellNext } from "../exit.ts";
import type { Step } from "../next-steps.ts";

type Row = { readonly name: string; readonly description: string };

const worlds = await allWorlds();

export function list(name?: string): void {
  const sections = name === undefined ? overview() : details(name);
  console.log(sections.join("\n\n"));
  const closer: Step[] = name === undefined ? [["A world's parameters and metrics", ["list", at(worlds, 0).name]]] : [];
  tellNext(...closer, ["Start a study", ["init"]]);
}

function overview(): string[] {
  return [
    section("Worlds", worlds),
    ...worlds.map(strategiesOf),
    section("Presets", listPresets()),
    `Providers\n  ${PROVIDER_NAMES.join(", ")}, or any OpenAI-compatible baseUrl`,
  ];
}

function details(name: string): string[] {
  const names = worlds.map((world) => world.name);
  const world = at(worlds, names.indexOf(knownName("world", name, names)));
  const { properties = {} } = z.toJSONSchema(world.params, { io: "input", unrepresentable: "any" });
  const parameters = Object.entries(properties).map(([key, field]) => {
    const { description = "", anyOf, items, default: usual, ...rest } = field as z.core.JSONSchema.BaseSchema;
    const options = rest.enum ?? (pick(items, "enum") as unknown[] | undefined);
    const choices =
      options ?? (anyOf && takesDefinitions(anyOf) ? anyOf.flatMap((form) => form.enum ?? []) : undefined);
    const notes = [choices?.join(", "), usual !== undefined && `default ${JSON.stringify(usual)}`].filter(Boolean);
    return { name: key, description: notes.length > 0 ? `${description} (${notes.join("; ")})` : description };
  });
  const metrics = Object.entries(world.metrics).map(([key, { description }]) => ({ name: key, description }));
  return [world.description, section("Parameters", parameters), section("Metrics", metrics), strategiesOf(world)];
}

function strategiesOf({ name, strategies = [] }: World): string {
  return section(`Strategies for ${name} (rule-based, not models; seat one as strategy/NAME)`, strategies);
}

function section(title: string, rows: readonly Row[]): string {
  const width = Math.max(...rows.map(({ name }) => name.length));
  return [title, ...rows.map(({ name, description }) => `  ${name.padEnd(width)}  ${description}`)].join("\n");
}
