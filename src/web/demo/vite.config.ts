// Builds the manual into the demo's site.
import { resolve } from "node:path";
import { defineConfig } from "vite";
import { manualFiles } from "./site/manual.js";
import { waysIn } from "./site/ways_in.js";

const root = resolve(import.meta.dirname, "../../..");

export default defineConfig({
  plugins: [
    {
      name: "manual",
      transformIndexHtml: (html) => html.replace("<!-- ways in -->", () => waysIn(root)),
      generateBundle() {
        for (const [path, source] of manualFiles(root))
          this.emitFile({ type: "asset", fileName: `manual/${path}`, source });
      },
    },
  ],
});
