// Bundles one script or style sheet. Reads {entry, modules}, where modules are JSON values that a script may import
// by name, and writes {code, packages}, the npm packages that went in.
import { json } from "node:stream/consumers";
import { build } from "esbuild";

const { entry, modules } = /** @type {{entry: string, modules: Record<string, unknown>}} */ (await json(process.stdin));

/** @type {import("esbuild").Plugin} */
const provided = {
  name: "provided",
  setup(plugin) {
    plugin.onResolve({ filter: /^[a-z-]+$/ }, ({ path }) => (path in modules ? { path, namespace: "json" } : null));
    plugin.onLoad({ filter: /./, namespace: "json" }, ({ path }) => ({
      contents: JSON.stringify(modules[path]),
      loader: "json",
    }));
  },
};

const result = await build({
  entryPoints: [entry],
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  charset: "utf8",
  legalComments: "none", // the whole licences ship instead
  // The page's script is a classic one: it runs where it stands, before the single file's payload is parsed.
  format: entry.endsWith("/worker.js") ? "esm" : "iife",
  banner: { js: '"use strict";' },
  target: ["chrome112", "firefox115", "safari16.4"],
  // Never reached: Pyodide's imports for Node, and jsPDF's for turning HTML into a PDF.
  external: ["node:*", "ws", "canvg", "dompurify", "html2canvas"],
  loader: { ".svg": "dataurl" },
  plugins: [provided],
  logLevel: "error",
}).catch(() => process.exit(1));

const packages = Object.values(result.metafile.outputs)
  .flatMap(({ inputs }) => Object.entries(inputs))
  .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
  .flatMap(([path]) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
process.stdout.write(JSON.stringify({ code: result.outputFiles[0]?.text, packages: [...new Set(packages)].sort() }));
