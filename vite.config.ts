import { chmod, cp } from "node:fs/promises";
import { resolve } from "node:path";
import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };

/** Installed, and bundled all the same because every command loads them. */
const ALWAYS_LOADED = ["kysely", "yaml", "zod", "string-width", "wrap-ansi"];
const installed = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

const ARIMO = "node_modules/@expo-google-fonts/arimo";

/** What an archive draws its figures with: the page's colours, and the font that its PDF files embed. */
const DRAWING_FILES = {
  "theme.css": "web/src/styles/theme.css",
  "regular.ttf": `${ARIMO}/400Regular/Arimo_400Regular.ttf`,
  "bold.ttf": `${ARIMO}/700Bold/Arimo_700Bold.ttf`,
  "font-licence.txt": `${ARIMO}/LICENSE_FONT`,
};

async function copyDrawingFiles(): Promise<void> {
  for (const [name, source] of Object.entries(DRAWING_FILES)) await cp(source, `dist/drawing/${name}`);
}

/**
 * Builds the command and the library. Bundling our own files, and the libraries that every command loads, halves the
 * time to a run's first call. Chunks lie two folders deep, as the source does, so paths to the package's root hold.
 */
export default defineConfig({
  logLevel: "warn",
  plugins: [
    { name: "executable", writeBundle: () => chmod("dist/cli/main.js", 0o755) },
    { name: "drawing-files", writeBundle: copyDrawingFiles },
  ],
  // The PDF writer's table of Unicode lies beside its Node build, where a bundle would not find it.
  resolve: { alias: { "#binary-trie": resolve("node_modules/unicode-properties/binaryTrie.browser.js") } },
  // What the source takes from devDependencies is bundled, which keeps the install to the parts that are used.
  ssr: { noExternal: true, external: installed.filter((name) => !ALWAYS_LOADED.includes(name)) },
  build: {
    ssr: true,
    target: "node20.19",
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: { index: "src/index.ts", "cli/main": "src/cli/main.ts" },
      // Node keeps the source of what it loads, and at two bytes a character if a file has any beyond Latin-1.
      output: { chunkFileNames: "chunks/[name]-[hash].js", comments: false, charset: "ascii" },
    },
  },
});
