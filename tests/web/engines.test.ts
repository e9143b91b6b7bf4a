// `sightline/phaser`, `sightline/pixi` and their examples, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { eventually, launch, sites } from "./support.js";

const browser = await launch();
after(() => browser.close());
const { built, served } = sites(browser);

function isNear(found: number[], expected: number[], tolerance = 2): boolean {
  return expected.every((value, i) => Math.abs(value - (found[i] ?? Number.NaN)) <= tolerance);
}

/** Each frame must match its light map far better than a camera one pixel out of place would. */
function assertMatches(found: { differences: Record<string, number>; onePixelOff: number }): void {
  assert.ok(found.onePixelOff > 1, `one pixel off is only ${found.onePixelOff}/255`);
  for (const [name, difference] of Object.entries(found.differences))
    assert.ok(difference < 0.1, `${name}: ${difference}/255 from the light map`);
}

test("the layers for Phaser and Pixi", (context) =>
  built("engines", async (page) => {
    for (const path of ["webgl2", "webgl", "canvas"] as const) {
      await context.test(`Phaser on ${path} shows each change in the same frame`, async () => {
        const found = await page.evaluate(async (on) => (await engineChecks).phaser.frames(on), path);
        assertMatches(found);
        assert.deepEqual(found.hudColor, [0, 255, 0]);
        assert.ok(
          found.coarseLight.every((channel) => channel > 80),
          "the point is in the lamp's light",
        );
        assert.ok(isNear(found.coarse, found.coarseLight), `${found.coarse} is not ${found.coarseLight}`);
        assert.equal(found.isUploaded, path === "webgl");
        assert.equal(found.afterGame, "disposed");
      });
    }

    for (const path of ["webgl2", "webgl"] as const) {
      await context.test(`Phaser on ${path} frees the light at shutdown, and lights again`, async () => {
        const found = await page.evaluate(async (on) => (await engineChecks).phaser.restart(on), path);
        assert.deepEqual(found.afterShutdown, ["disposed", "disposed", true]);
        assert.deepEqual(found.held, found.heldAtFirst);
        assert.ok(found.difference < 0.1, `${found.difference}/255 from the light map`);
      });

      await context.test(`Phaser on ${path} hides, shows and remembers`, async () => {
        const grey = (value: number) => [value, value, value];
        assert.deepEqual(await page.evaluate(async (on) => (await engineChecks).phaser.fog(on), path), {
          beforeDrawing: [1, 0],
          near: [grey(255), grey(0)],
          away: [grey(0x40), grey(0)],
          sightAway: 0,
          refusals: ["badArgument", "badArgument", "unsupported"],
        });
      });
    }

    for (const resolution of [1, 2]) {
      const antialias = resolution === 2;
      await context.test(`Pixi at resolution ${resolution} shows each change in the same frame`, async () => {
        const found = await page.evaluate(
          async (how) => (await engineChecks).pixi.frames(how.resolution, how.antialias),
          { resolution, antialias },
        );
        assertMatches(found);
        assert.deepEqual(found.hudColor, [0, 255, 0]);
        for (const color of [found.stretched, found.coarse])
          assert.ok(isNear(color, found.stretchedLight, 3), `${color} is not ${found.stretchedLight}`);
        assert.deepEqual(found.afterDestroy, { color: [255, 255, 255], filters: 1 });
        assert.deepEqual(found.codes, ["disposed", "no error", "disposed"]);
      });
    }

    await context.test("Pixi's other renderers are refused", async () => {
      const codes = await page.evaluate(async () => (await engineChecks).pixi.refusals());
      assert.deepEqual(codes, ["unsupported", "unsupported", "badArgument"]);
    });
  }));

type Picture = (x: number, y: number) => number[];

/**
 * Gives a function that plays an example until its picture passes a check. Frames are drawn only then, since a
 * game that runs freely on a software GPU makes each screenshot wait for seconds.
 */
async function takeControl(page: Page) {
  await page.addInitScript(() => {
    const waiting: FrameRequestCallback[] = [];
    let time = 0;
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    addEventListener("step", () => {
      time = Math.max(time + 100, performance.now());
      for (const callback of waiting.splice(0)) callback(time);
    });
  });
  await page.setViewportSize({ width: 640, height: 360 });
  await page.reload();
  return async (what: string, isTrue: (at: Picture) => boolean, frames = 1): Promise<Picture> => {
    let at: Picture = () => [];
    await eventually(what, async () => {
      for (let i = 0; i < frames; ++i) await page.evaluate(() => dispatchEvent(new Event("step")));
      const { data, width } = PNG.sync.read(await page.screenshot());
      at = (x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 3)];
      return isTrue(at);
    });
    return at;
  };
}

const hud = [0x30, 0x50, 0x70];
const black = [0, 0, 0];

async function playPhaser(page: Page): Promise<void> {
  const until = await takeControl(page);
  // The floor times the ambient plus the lamp.
  const beside = [210, 194, 147];
  let at = await until("the floor is lit beside the player", (at) => isNear(at(308, 186), beside, 4));
  assert.deepEqual(at(10, 10), hud);
  assert.deepEqual(at(592, 244), black, "the next room is unexplored");
  assert.ok((at(400, 180)[0] ?? 0) > 3 * (at(400, 180)[1] ?? 0), "a monster in this room is seen");

  await page.keyboard.down("ArrowRight");
  // The monster stands still, so it comes toward the middle only as the camera scrolls.
  const isRed = ([r = 0, g = 0]: number[]) => r > 100 && r > 3 * g;
  const row = (at: Picture) => Array.from({ length: 10 }, (_, i) => at(340 + 4 * i, 180));
  at = await until("the camera follows", (at) => row(at).some(isRed), 2);
  assert.ok(isNear(at(320, 180), [0x40, 148, 178], 4), `the lamp goes with the player: ${at(320, 180)}`);
  assert.deepEqual(at(10, 10), hud);
}

test("the Phaser example is lit, once built", () => built("phaser", playPhaser));

test("the Phaser example is lit, on Vite's development server", () =>
  served("phaser", async (page) => {
    const until = await takeControl(page);
    const at = await until("the floor is lit", (at) => isNear(at(308, 186), [210, 194, 147], 4));
    assert.deepEqual(at(592, 244), black);
  }));

test("the Pixi example has a token to drag, fog and a door", () =>
  built("pixi", async (page) => {
    const until = await takeControl(page);
    const red = (color: number[]) => color[0] ?? 0;
    let at = await until("the HUD is drawn, unlit", (at) => isNear(at(11, 9), hud, 0));
    assert.ok(red(at(140, 210)) > 200 && red(at(290, 180)) < 200, "the floor is lit beside the token");
    assert.deepEqual(at(420, 180), black);

    await page.mouse.move(140, 180);
    await page.mouse.down();
    await page.mouse.move(260, 180);
    await page.mouse.up();
    at = await until("the lamp goes with the token", (at) => red(at(290, 180)) > 200);
    assert.deepEqual(at(420, 180), black);

    await page.mouse.click(320, 180);
    await until("the door opens", (at) => at(420, 180).every((channel) => channel > 100));
    await page.mouse.click(320, 180);
    // The floor times the default for what is remembered, times how well it was lit.
    await until("the door shuts", (at) => red(at(420, 180)) > 30 && red(at(420, 180)) <= 53);
  }));
