import { basename, extname } from "node:path";
import { z } from "zod";
import { InputError } from "../../kernel/errors.ts";
import { pricePerCall } from "../agents/connect.ts";
import { connectFunction } from "../agents/function.ts";
import { importModule, looksLikeModule } from "../code.ts";
import { fileName, type ModuleSpec } from "../spec.ts";
import type { PlayerKind } from "./kind.ts";
import { toRun } from "./permissions.ts";
import { agentTraits } from "./settings.ts";

export const moduleSettings = agentTraits.extend({
  module: z.string().min(1).describe("A file whose default export is async (question) => answer."),
});

/** A file of the user's, which runs in this process. */
export const moduleKind: PlayerKind<ModuleSpec> = {
  type: "module",
  key: "module",
  shortForm: (written) => (typeof written === "string" && looksLikeModule(written) ? written : undefined),
  label: fileName,
  shortName: (value) => basename(value, extname(value)),
  settings: () => moduleSettings,
  resolve: async (player) => ({
    type: "module",
    ...(await player.read(moduleSettings)),
    module: await player.module(),
  }),

  describe: ({ module }) => `module ${fileName(module.path)}`,
  identity: ({ module }) => ({ module: module.hash }),
  permissions: ({ module }) => [toRun(module)],
  price: pricePerCall,
  async connect(name, spec, { network }) {
    const { default: answer, end } = await importModule(spec.module);
    if (typeof answer === "function") {
      // A CommonJS module's exports hang on its function.
      const agent = { answer, end: end ?? ("end" in answer && answer.end) };
      return connectFunction(name, spec, moduleKind.describe(spec), agent, network);
    }
    throw new InputError(
      `Player "${name}": the module ${spec.module.path} must have a default export, async (question) => answer.`,
    );
  },
};
