// The packed package in Chromium, through Vite with no configuration.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import * as sightline from "sightline";
import { build, createServer, preview } from "vite";
import { colorAt, eventually, launch, withPage } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function built(root: string, work: (page: Page) => Promise<void>): Promise<void> {
  await build({ root, logLevel: "error" });
  const server = await preview({ root, preview: { port: 0 } });
  await withPage(browser, server.resolvedUrls?.local[0] ?? "", {}, work).finally(() => server.close());
}

async function served(root: string, work: (page: Page) => Promise<void>): Promise<void> {
  const server = await (await createServer({ root, logLevel: "error" })).listen(0);
  await withPage(browser, server.resolvedUrls?.local[0] ?? "", {}, work).finally(() => server.close());
}

async function playPhaser(page: Page): Promise<void> {
  const isNear = async (x: number, y: number, expected: number[]) =>
    (await colorAt(page, x, y)).every((value, i) => Math.abs(value - (expected[i] ?? 0)) <= 2);
  // The floor times the ambient, and times the ambient plus the lamp.
  const [shadow, beside] = [
    [21, 26, 42],
    [210, 194, 147],
  ];
  await eventually("the floor is lit at the lamp", () => isNear(320, 180, beside));
  assert.ok(await isNear(120, 80, shadow));
  await page.mouse.move(120, 80);
  await eventually("the lamp follows the pointer", () => isNear(120, 80, beside));
  assert.ok(await isNear(320, 180, shadow));
}

test("the Phaser example is lit, once built", () => built("phaser", playPhaser));

test("the Phaser example is lit, on Vite's development server", () => served("phaser", playPhaser));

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
