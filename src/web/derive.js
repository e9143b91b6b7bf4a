// Adds to dist the files that are made from its others. `build` runs this after Emscripten and TypeScript.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const dist = join(import.meta.dirname, "dist");

// For bundlers that leave .wasm files behind, as lib/loading.ts explains.
for (const name of ["core", "reader"]) {
  const base64 = readFileSync(join(dist, `wasm/${name}.wasm`), "base64");
  writeFileSync(join(dist, `wasm/${name}.base64.js`), `export default "${base64}";\n`);
}

// For a classic script tag. It finds the .wasm files from its own URL, so it poses as a build
// by Vite, which leaves out their base64 copies.
buildSync({
  entryPoints: [join(dist, "index.js")],
  outfile: join(dist, "sightline.global.js"),
  bundle: true,
  minify: true,
  format: "iife",
  globalName: "Sightline",
  define: { "import.meta.url": "scriptUrl", "import.meta.env.SSR": "false", "import.meta.hot": "false" },
  // The braces keep `scriptUrl` from being a global.
  banner: { js: '"use strict"; { const scriptUrl = globalThis.document?.currentScript?.src;' },
  footer: { js: "}" },
});
