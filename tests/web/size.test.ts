// What a game's players download: the package as Vite bundles it.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as sightline from "sightline";
import { build } from "vite";

/** Gzipped bytes of the scripts and modules of a page that uses those exports. */
async function downloadOf(folder: string, names: string[]): Promise<number> {
  mkdirSync(folder);
  const code = `import { ${names} } from "sightline"; globalThis.used = [${names}];`;
  writeFileSync(`${folder}/index.html`, `<script type="module">${code}</script>`);
  await build({ root: folder, logLevel: "error" });
  const files = readdirSync(`${folder}/dist/assets`);
  assert.ok(files.some((name) => /^core.*wasm$/.test(name)));
  return files.reduce((sum, name) => sum + gzipSync(readFileSync(`${folder}/dist/assets/${name}`)).length, 0);
}

test("all but the scene reader is at most 300 kB gzipped", async (context) => {
  const names = Object.keys(sightline);
  const engine = await downloadOf(
    "engine",
    names.filter((name) => name !== "loadScene"),
  );
  context.diagnostic(`${engine} bytes, or ${await downloadOf("whole", names)} with the reader`);
  assert.ok(engine <= 300_000, `${engine} bytes`);
});
