// The brute-force and sealed-room tests of the `gl` back end, in Chromium. pictures/ builds them.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { preview } from "vite";
import { launch, root, withPage } from "./support.js";

const browser = await launch();
after(() => browser.close());

const notDrawnOnGl = readFileSync(`${root}/tests/render/not_drawn_on_gl.txt`, "utf8").trim();

for (const [program, filter] of [
  ["pictures_test", "*"],
  ["gl_height_test", notDrawnOnGl],
] as const) {
  test(program, async (context) => {
    for (const ending of ["js", "wasm"])
      cpSync(`${root}/build-web/pictures/${program}.${ending}`, `${program}/dist/${program}.${ending}`);
    const module = `{ arguments: ["--gtest_filter=${filter}"], print: (line) => lines.push(line), onExit: (code) => { exitCode = code; } }`;
    writeFileSync(
      `${program}/dist/index.html`,
      `<link rel="icon" href="data:,"><canvas width="640" height="480"></canvas>
       <script>var lines = [], exitCode, Module = ${module};</script><script src="${program}.js"></script>`,
    );
    const server = await preview({ root: program, preview: { port: 0 } });
    await withPage(browser, server.resolvedUrls?.local[0] ?? "", {}, async (page) => {
      await page.waitForFunction("exitCode !== undefined", null, { polling: 500, timeout: 800_000 });
      const lines: string[] = await page.evaluate("lines");
      assert.equal(await page.evaluate("exitCode"), 0, lines.join("\n"));
      const passed = lines.filter((line) => line.startsWith("[       OK ]")).length;
      context.diagnostic(`${passed} passed`);
      assert.ok(passed > 15);
    }).finally(() => server.close());
  });
}
