// What a visitor to the web demo sees: the scenes, the camera, the lesson and the way to the manual.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { browser, type Demo, desktop, hands, isNear, phone, site, visit } from "./demo_page.js";
import { root } from "./support.js";

test("each built-in scene is drawn and has a caption, and the switches change it", () =>
  visit(phone, "demo:empty", async (demo) => {
    const { page } = demo;
    const seen = new Set<string | null>();
    const isNew = async (what: string) => {
      const now = await demo.picture();
      // A picture of one colour, or of few, packs into far less than this.
      assert.ok(now.length > 10_000 && !seen.has(now), what);
      seen.add(now);
      assert.equal(await page.textContent("#message"), "", what);
    };
    const names = await page.locator("#scene option").allTextContents();
    assert.ok(
      ["Village", "Keep", "Stealth"].every((name) => names.includes(name)),
      names.join(),
    );
    for (const label of names.reverse()) {
      await demo.choose(label);
      await isNew(label);
      assert.ok(!seen.has(await page.textContent("#caption")), label);
      seen.add(await page.textContent("#caption"));
    }
    await demo.shows("#frame-time", /\d ms a frame/);
    await page.getByLabel("Time of day").fill("12");
    await demo.shows("#hour-value", "12:00");
    await isNew("noon");
    for (const label of ["Fog of war", "Outline the walls"]) {
      await demo.press(label);
      await isNew(label);
    }
    await demo.press("Animation");
    await page.waitForTimeout(500);
    await demo.press("Animation");
    await isNew("animation");
  }));

/** Where in the world a place on the canvas is, by leaving a light there. */
async function expectAt(demo: Demo, place: [number, number], x: number, y: number): Promise<void> {
  await demo.press("Light");
  await demo.click(place);
  const position = (await demo.download()).scene.lights?.at(-1)?.position;
  assert.ok(isNear(position, x, y), String(position));
}

test("the wheel zooms about the pointer, a drag pans, and the buttons zoom about the middle", () =>
  visit(desktop, "demo:empty", async (demo) => {
    await demo.openEmptyRoom();
    const home = await demo.picture();
    await demo.point([150, 10]);
    assert.notEqual(await demo.picture(), home);
    await demo.page.mouse.move(2, 2);
    assert.equal(await demo.picture(), home, "the light is not left at the edge");
    await demo.press("Zoom in");
    await expectAt(demo, [40, 45], 60, 45);
    await demo.press("Look");
    await demo.drag([80, 45], [40, 45]);
    await expectAt(demo, [80, 45], 100, 45);
    await demo.point([40, 45]);
    await demo.page.mouse.wheel(0, -400);
    await expectAt(demo, [80, 45], 90, 45);
  }));

test("two fingers zoom and pan, and use no tool", () =>
  visit(phone, "demo:empty", async (demo) => {
    await demo.openEmptyRoom();
    await demo.press("Light");
    const pair = (x: number, half: number): [number, number][] => [
      [x - half, 45],
      [x + half, 45],
    ];
    await demo.touch(pair(80, 15), pair(80, 22), pair(80, 30), pair(70, 30), pair(60, 30));
    await demo.shows("#counts", "0 lights");
    await expectAt(demo, [100, 45], 100, 45);
    await expectAt(demo, [20, 45], 60, 45);
  }));

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [844, 390],
] as const) {
  test(`at ${width} by ${height}, the picture stays in view while each control is used`, () =>
    visit({ ...phone, viewport: { width, height } }, "demo:empty", async (demo) => {
      for (const name of ["Path", "Zoom in", "Bounce 0%", "Show the working", "Next", "Open files…"]) {
        await demo.press(name);
        const box = (await demo.page.locator("canvas").boundingBox()) ?? assert.fail("no canvas");
        assert.ok(
          box.y >= -1 && box.y + box.height <= height + 1 && box.height > 120,
          `${name}: ${JSON.stringify(box)}`,
        );
      }
      assert.equal(await demo.page.evaluate(() => document.documentElement.scrollWidth), width);
    }));
}

for (const [hand, options] of Object.entries(hands)) {
  test(`by ${hand}, the lesson goes from two lines to a polygon that is lighter than its shadows`, () =>
    visit(options, "demo:empty", async (demo) => {
      await demo.openEmptyRoom();
      await demo.press("Wall");
      await demo.drag([110, 20], [110, 70]);
      await demo.press("Look");
      await demo.press("Show the working");
      assert.equal(await demo.page.locator("#key li:visible").count(), 4);
      await demo.shows("#wall-line", /^−?1\.000 x [+−] 0\.000 y = −?1(09|10)\./);
      const pictures = new Set([await demo.picture()]);
      for (const words of ["on both lines", "each corner", "visibility polygon"]) {
        await demo.press("Next");
        await demo.shows("#steps li:visible", words);
        pictures.add(await demo.picture());
      }
      assert.equal(pictures.size, 4);
      await demo.shows("#hit-y", /^4[45]\./);
      await demo.page.getByLabel("Ambient").fill("1");
      assert.ok((await demo.brightness([104, 52])) > 1.5 * (await demo.brightness([120, 52])));
    }));
}

test("the picture comes back with a lost WebGL context", () =>
  visit(desktop, "demo:cavern", async (demo) => {
    const before = await demo.picture();
    const extension = await demo.page.evaluateHandle(() =>
      document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
    );
    await extension.evaluate((own) => own?.loseContext());
    await demo.shows("#message", "taken the graphics away");
    await extension.evaluate((own) => own?.restoreContext());
    await demo.shows("#message", /^$/);
    assert.ok((await demo.picture()) === before);
  }));

test("if the engine cannot be downloaded, the page says so, and still leads to the manual", async () => {
  const page = await browser.newPage();
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(site);
  await page.getByText("The engine could not be loaded").waitFor();
  assert.match((await page.textContent("header")) ?? "", /library/);
  await page.getByText("Python", { exact: true }).click();
  await page.getByText("sightline.World()").waitFor();
  await page.getByRole("link", { name: "Install it" }).click();
  await page.getByRole("heading", { name: "Python" }).waitFor();
  await page.close();
});

test("every link in the site leads to a file and a heading that are there", () => {
  const folder = `${root}/build-web/site`;
  const pages = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".html"),
  );
  const broken = pages.flatMap((name) => {
    const page = join(folder, name);
    const links = readFileSync(page, "utf8").matchAll(/<\w+ [^>]*(?:href|src)="(?!\w+:)([^"#]*)#?([^"]*)"/g);
    return [...links].flatMap(([, file = "", anchor]) => {
      const target = file ? join(dirname(page), decodeURIComponent(file)) : page;
      const isThere =
        existsSync(target) && (!anchor || readFileSync(target, "utf8").includes(`id="${anchor}"`));
      return isThere ? [] : [`${name}: ${file}#${anchor}`];
    });
  });
  assert.deepEqual(broken, []);
  for (const name of readdirSync(`${root}/docs`).filter((each) => each.endsWith(".md")))
    assert.ok(pages.includes(`manual/docs/${name.replace(/md$/, "html")}`), name);
});

// Playwright sends a command on starting that Debian's Firefox lacks, so Puppeteer drives this one.
test("Firefox draws a scene, and opens a Tiled map with its art", async () => {
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: execFileSync("sh", ["-c", "command -v firefox-esr"], { encoding: "utf8" }).trim(),
    headless: false,
    timeout: 180_000,
    extraPrefsFirefox: { "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
  });
  try {
    const page = await firefox.newPage();
    page.setDefaultTimeout(180_000);
    const expectPicture = async () => {
      await page.waitForSelector('canvas[aria-busy="false"], #message.error');
      assert.equal(await page.$eval("#message", (message) => message.textContent), "");
      const picture = await (await page.$("canvas"))?.screenshot();
      assert.ok(picture && picture.length > 10_000, `${picture?.length} bytes`);
    };
    await page.goto(`${site}#scene=demo:dungeon`);
    await expectPicture();
    const files = ["maps/vault.tmx", "tilesets/stone.tsx", "art/stone.png"];
    await (await page.$("input#files"))?.uploadFile(
      ...files.map((file) => `${root}/tests/web/projects/tiled/${file}`),
    );
    await page.waitForSelector("#stored:not(:empty)");
    await expectPicture();
  } finally {
    await firefox.close();
  }
});
