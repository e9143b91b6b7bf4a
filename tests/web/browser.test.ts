// The packed package in Chromium, through Vite with no configuration.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as sightline from "sightline";
import { launch, sites } from "./support.js";

const browser = await launch();
after(() => browser.close());
const { built } = sites(browser);

test("it runs in a worker, and on the game's own WebGL2 context", () =>
  built("page", async (page) => {
    assert.equal(await page.evaluate(() => sightlineChecks.worker()), 42);
    const canvases = ["canvas", "opaque canvas", "half-float canvas"] as const;
    for (const scene of [...canvases, "framebuffer", "iframe's framebuffer", "texture"] as const) {
      const { meanDifference, ...rest } = await page.evaluate((which) => sightlineChecks.webgl(which), scene);
      assert.deepEqual(rest, { keptState: true, error: 0, lightsDrawn: 1 }, scene);
      assert.ok(meanDifference < 1, `${scene}: ${meanDifference}/255 from the light map`);
    }
  }));

test("the WebGL renderer refuses what it cannot use, and harms nothing", () =>
  built("page", async (page) => {
    const misuses = await page.evaluate(() => sightlineChecks.misuses());
    assert.deepEqual(misuses, { webgl1: "unsupported", wrapper: "badArgument", keptState: true });
    const afterLoss = await page.evaluate(() => sightlineChecks.afterLoss());
    assert.deepEqual(afterLoss, { code: "platform", afterOld: 255, afterNew: 0x33 });
  }));

test("the WebGL renderer takes flat varyings from the first vertex, where that is offered", () =>
  built("page", async (page) => {
    const found = await page.evaluate(() => sightlineChecks.provokingVertex());
    assert.deepEqual(found, { drawnWith: ["first"], left: "last" });
  }));

test("a warmed WebGL draw asks for nothing that may wait for the GPU", () =>
  built("page", async (page) => {
    for (const target of ["canvas", "framebuffer"] as const) {
      const found = await page.evaluate((which) => sightlineChecks.warmedQueries(which), target);
      assert.deepEqual(found, { firstAsked: true, queries: [], keptState: true, error: 0 }, target);
    }
  }));

test("bright light leaves a see-through canvas's pixels valid", () =>
  built("page", async (page) => {
    assert.deepEqual(await page.evaluate(() => sightlineChecks.overbright()), [102, 0, 0, 102]);
  }));

test("a game that uses all but the scene reader downloads at most 450 kB gzipped", async (context) => {
  const names = Object.keys(sightline).filter((name) => name !== "loadScene");
  const code = `import { ${names} } from "sightline"; window.used = [${names}]; await init(); document.title = "ready";`;
  mkdirSync("size");
  writeFileSync("size/index.html", `<link rel="icon" href="data:,"><script type="module">${code}</script>`);
  await built("size", async (page) => {
    await page.waitForFunction(() => document.title === "ready");
    const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.ok(urls.some((url) => url.endsWith(".wasm")));
    let total = 0;
    for (const url of urls) total += gzipSync(await (await fetch(url)).arrayBuffer()).length;
    context.diagnostic(`${total} bytes`);
    assert.ok(total <= 450_000, `${total} bytes`);
  });
});
