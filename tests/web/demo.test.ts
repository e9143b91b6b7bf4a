// The web demo, driven as a person would drive it. With its animation off, it draws only when it must.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { preview } from "vite";
import { colorAt, eventually, launch, root, withPage } from "./support.js";

const browser = await launch();
const server = await preview({ build: { outDir: `${root}/build-web/site` }, preview: { port: 0 } });
after(() => Promise.all([browser.close(), server.close()]));

const desktop = { viewport: { width: 1000, height: 700 } };
const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** A room of 160 by 90 with nothing in it, which fills the canvas. */
const emptyRoom = JSON.stringify({ version: 1, bounds: [0, 0, 160, 90], walls: [] });

function visit(
  options: BrowserContextOptions,
  scene: string,
  work: (page: Page) => Promise<void>,
): Promise<void> {
  const url = `${server.resolvedUrls?.local[0]}#scene=${scene}`;
  return withPage(browser, url, { reducedMotion: "reduce", ...options }, async (page) => {
    await drawn(page);
    await work(page);
  });
}

async function drawn(page: Page): Promise<void> {
  await page.waitForSelector('canvas[aria-busy="false"]');
}

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

async function openEmptyRoom(page: Page): Promise<void> {
  await drop(page, "room.json", emptyRoom);
  await shows(page, "#counts", "0 shapes, 0 lights");
}

async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector, { hasText: text }).waitFor();
}

/** Where a point of the empty room is on the page. */
async function place(page: Page, x: number, y: number): Promise<[number, number]> {
  await page.locator("canvas").scrollIntoViewIfNeeded();
  const box = (await page.locator("canvas").boundingBox()) ?? assert.fail("no canvas");
  return [box.x + (x / 160) * box.width, box.y + (y / 90) * box.height];
}

async function brightness(page: Page, x: number, y: number): Promise<number> {
  await drawn(page);
  return Math.max(...(await colorAt(page, ...(await place(page, x, y)))));
}

async function picture(page: Page): Promise<string> {
  await drawn(page);
  return (await page.locator("canvas").screenshot()).toString("base64");
}

async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...(await place(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await place(page, ...to)), { steps: 2 });
  await page.mouse.up();
}

async function download(
  page: Page,
): Promise<{ walls: { points: number[][] }[]; lights?: { position: number[] }[] }> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(file.suggestedFilename(), "room.scene.json");
  return JSON.parse(readFileSync(await file.path(), "utf8"));
}

const isNear = (point: number[] | undefined, x: number, y: number) =>
  Math.hypot((point?.[0] ?? 1e9) - x, (point?.[1] ?? 1e9) - y) < 1;

test("each built-in scene is drawn at a phone's width, and the switches change it", () =>
  visit(phone, "demo:cavern", async (page) => {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
    const pictures = new Set<string>();
    const isNew = async (what: string) => {
      const now = await picture(page);
      // A picture of one colour, or of few, packs into far less than this.
      assert.ok(now.length > 10_000 && !pictures.has(now), what);
      pictures.add(now);
      assert.equal(await page.textContent("#message"), "", what);
    };
    const names = await page.locator("#scene option").allTextContents();
    assert.ok(names.includes("Village") && names.includes("Stealth"), names.join());
    for (const label of names.reverse()) {
      await page.selectOption("#scene", { label });
      await isNew(label);
    }
    await shows(page, "#frame-time", /\d ms a frame/);
    await page.selectOption("#scene", { label: "Village" });
    await page.getByLabel("Time of day").fill("12");
    await shows(page, "#clock", "12:00");
    await isNew("noon");
    for (const label of ["Fog of war", "Outline the walls"]) {
      await page.getByLabel(label).check();
      await isNew(label);
    }
    await page.getByRole("button", { name: "Zoom in" }).tap();
    await isNew("zoom");
    const still = await picture(page);
    await page.getByLabel("Animation").check();
    await page.waitForTimeout(500);
    await page.getByLabel("Animation").uncheck();
    assert.notEqual(await picture(page), still);
  }));

test("walls and lights are drawn, dragged, deleted, downloaded and kept", () =>
  visit(desktop, "demo:cavern", async (page) => {
    await openEmptyRoom(page);
    await page.mouse.move(...(await place(page, 60, 45)));
    const open = await brightness(page, 100, 45);
    assert.ok(open > 60, `the light reaches across the room: ${open}`);
    await page.getByLabel("Wall", { exact: true }).check();
    await drag(page, [80, 20], [80, 70]);
    await shows(page, "#counts", "1 shape,");
    const shadow = await brightness(page, 100, 45);
    assert.ok(shadow < open / 3, `the wall casts a shadow: ${shadow}`);

    const behindLamp = await brightness(page, 20, 45);
    await page.getByLabel("Bounce").fill("0.9");
    assert.ok((await brightness(page, 20, 45)) > behindLamp + 3, "the wall bounces light");
    await page.click("#undo");
    await shows(page, "#bounce-share", /^0%/);

    await page.getByLabel("Show the working").check();
    await shows(page, "#wall-line", /^−?1\.000 x [+−] 0\.000 y = −?(79|80)\./);
    await shows(page, "#hit-y", /^4[45]\./);
    await page.getByLabel("Show the working").uncheck();

    await page.getByLabel("Light", { exact: true }).check();
    await page.mouse.click(...(await place(page, 120, 30)));
    await page.getByLabel("Move", { exact: true }).check();
    await drag(page, [120, 30], [130, 60]);
    const scene = await download(page);
    assert.ok(
      isNear(scene.walls[0]?.points[1], 80, 70) && isNear(scene.lights?.[0]?.position, 130, 60),
      JSON.stringify(scene),
    );

    await page.getByLabel("Erase").check();
    await page.mouse.click(...(await place(page, 80, 45)));
    await shows(page, "#counts", "0 shapes, 1 light");
    await page.keyboard.press("Control+z");
    await shows(page, "#counts", "1 shape, 1 light");
    await shows(page, "#stored", "Kept");
    await page.reload();
    await shows(page, "#counts", "1 shape, 1 light");
    assert.deepEqual(await download(page), scene);

    await drop(
      page,
      "bad.json",
      '{"version": 1, "walls": [{"kind": "<img src=x>", "points": [[0, 0], [1, 1]]}]}',
    );
    await shows(page, "#message", /^bad\.json: walls\[0\]\.kind.*<img src=x>/);
    await drop(page, "level.tmx", "<map/>");
    await shows(page, "#message", "sightline convert");
    assert.deepEqual(await download(page), scene);

    await drop(page, "level.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    await shows(page, "#counts", "1 shape, 0 lights");
    page.once("dialog", (dialog) => dialog.accept());
    await page.selectOption("#scene", "room.json");
    await shows(page, "#counts", "1 shape, 1 light");
    await page.getByRole("button", { name: "Remove" }).click();
    await eventually(
      "the room is removed",
      async () => (await page.locator('option[value="room.json"]').count()) === 0,
    );
  }));

test("a finger and the keyboard can edit too, and a built-in scene keeps its edits", () =>
  visit(phone, "demo:cavern", async (page) => {
    const before = (await page.textContent("#counts")) ?? "";
    await page.getByLabel("Light", { exact: true }).tap();
    await page.touchscreen.tap(...(await place(page, 80, 45)));
    await shows(page, "#stored", "Kept");
    const edited = (await page.textContent("#counts")) ?? "";
    assert.notEqual(edited, before);
    await page.reload();
    await shows(page, "#counts", edited);
    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Reset" }).tap();
    await shows(page, "#counts", before);

    await openEmptyRoom(page);
    await page.getByLabel("Wall", { exact: true }).tap();
    for (const x of [30, 70]) await page.touchscreen.tap(...(await place(page, x, 20)));
    await page.getByRole("button", { name: "Finish the wall" }).tap();
    await shows(page, "#counts", "1 shape,");

    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.getByLabel("Wall", { exact: true }).focus();
    await press("ArrowLeft", "Shift+Tab", "Shift+ArrowDown", "Shift+ArrowDown", "Enter");
    await shows(page, "#counts", "1 shape, 1 light");
    const [x = 0, y = 0] = (await download(page)).lights?.[0]?.position ?? [];
    await page.getByLabel("Light", { exact: true }).focus();
    await press("ArrowRight", "ArrowRight", "Shift+Tab", "Enter", "Shift+ArrowRight", "Enter");
    assert.ok(isNear((await download(page)).lights?.[0]?.position, x + (40 * 160) / 366, y));
    await page.locator("canvas").focus();
    await press("Delete");
    await shows(page, "#counts", "1 shape, 0 lights");
  }));
