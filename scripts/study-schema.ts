// Writes study.schema.json. Run `npx tsx scripts/study-schema.ts` after changing a world, a preset or the study file.
import { writeFileSync } from "node:fs";
import { presetNames } from "../src/study/presets.ts";
import { allWorlds } from "../src/worlds/index.ts";
import { studyJsonSchema } from "./study-json-schema.ts";

const worlds = await allWorlds();
const text = JSON.stringify(studyJsonSchema(worlds, presetNames()), null, 2);
writeFileSync(new URL("../study.schema.json", import.meta.url), `${text}\n`);
