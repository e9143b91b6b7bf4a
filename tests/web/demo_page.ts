// The web demo, driven as a person would drive it. With its animation off, it draws only when it must.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import type { BrowserContextOptions, CDPSession, Page } from "playwright-core";
import { preview } from "vite";
import { colorAt, launch, root, withPage } from "./support.js";

export const browser = await launch();
const server = await preview({ build: { outDir: `${root}/build-web/site` }, preview: { port: 0 } });
after(() => Promise.all([browser.close(), server.close()]));
export const site = server.resolvedUrls?.local[0] ?? "";

export const desktop = { viewport: { width: 900, height: 760 } };
export const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
export const hands = { mouse: desktop, touch: phone };

/** A point of the tests' levels, which are all 160 by 90 and fill the canvas. */
type Place = [number, number];

export interface SavedScene {
  bounce?: number;
  walls: { kind?: string; points: number[][]; rows?: string[] }[];
  lights?: { position: number[] }[];
}

export class Demo {
  readonly page: Page;
  readonly #input: CDPSession;
  readonly #isTouch: boolean;

  constructor(page: Page, input: CDPSession, isTouch: boolean) {
    this.page = page;
    this.#input = input;
    this.#isTouch = isTouch;
  }

  async drawn(): Promise<void> {
    await this.page.waitForSelector('canvas[aria-busy="false"]');
  }

  async shows(selector: string, text: string | RegExp): Promise<void> {
    await this.page.locator(selector, { hasText: text }).waitFor({ state: "attached" });
  }

  /** Clicks or taps the control that has this label or text. */
  async press(name: string): Promise<void> {
    const exact = { exact: true };
    const control = this.page.getByLabel(name, exact).or(this.page.getByRole("button", { name, ...exact }));
    await (this.#isTouch ? control.tap() : control.click());
  }

  async choose(label: string): Promise<void> {
    await this.page.selectOption("#scene", { label });
    await this.page.waitForFunction(
      (wanted) => new URLSearchParams(location.hash.slice(1)).get("scene")?.toLowerCase().endsWith(wanted),
      label.toLowerCase(),
    );
    await this.drawn();
  }

  /** Files or folders on disk, as from a file manager. A phone has the pickers instead. */
  async drop(...files: string[]): Promise<void> {
    if (this.#isTouch)
      return this.page.setInputFiles(/\.\w+$/.test(files[0] ?? "") ? "#files" : "#folder", files);
    const [x, y] = await this.#onPage([80, 45]);
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await this.#input.send("Input.dispatchDragEvent", {
        type,
        x,
        y,
        data: { items: [], files, dragOperationsMask: 1 },
      });
  }

  async give(name: string, text: string | Buffer): Promise<void> {
    await this.page.setInputFiles("#files", { name, mimeType: "", buffer: Buffer.from(text) });
  }

  async openEmptyRoom(): Promise<void> {
    await this.give("room.json", JSON.stringify({ version: 1, bounds: [0, 0, 160, 90], walls: [] }));
    await this.shows("#caption", "room.json");
    await this.drawn();
  }

  async point(place: Place): Promise<void> {
    await (this.#isTouch ? this.click(place) : this.page.mouse.move(...(await this.#onPage(place))));
  }

  async click(...places: Place[]): Promise<void> {
    for (const place of places) await this.drag(place);
  }

  async drag(...places: Place[]): Promise<void> {
    if (this.#isTouch) return this.touch(...places.map((place) => [place]));
    for (const [i, place] of places.entries()) {
      await this.page.mouse.move(...(await this.#onPage(place)), { steps: 2 });
      if (i === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Where the fingers are at each moment. They all lift after the last. */
  async touch(...moments: Place[][]): Promise<void> {
    for (const [i, fingers] of moments.entries()) {
      const places = await Promise.all(fingers.map((finger) => this.#onPage(finger)));
      const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
      await this.#input.send("Input.dispatchTouchEvent", {
        type: fingers.length > (moments[i - 1]?.length ?? 0) ? "touchStart" : "touchMove",
        touchPoints,
      });
    }
    await this.#input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async color(place: Place): Promise<number[]> {
    await this.drawn();
    return colorAt(this.page, ...(await this.#onPage(place)));
  }

  async brightness(place: Place): Promise<number> {
    return Math.max(...(await this.color(place)));
  }

  async picture(): Promise<string> {
    await this.page.evaluate(() => scrollTo(0, 0));
    await this.drawn();
    return (await this.page.locator("canvas").screenshot()).toString("base64");
  }

  async download(): Promise<{ name: string; text: string; scene: SavedScene }> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press("Download")]);
    const text = readFileSync(await file.path(), "utf8");
    return { name: file.suggestedFilename(), text, scene: JSON.parse(text) };
  }

  async #onPage([x, y]: Place): Promise<Place> {
    await this.page.evaluate(() => scrollTo(0, 0));
    const box = (await this.page.locator("canvas").boundingBox()) ?? assert.fail("no canvas");
    return [box.x + (x / 160) * box.width, box.y + (y / 90) * box.height];
  }
}

export async function demoOn(page: Page, options: BrowserContextOptions): Promise<Demo> {
  const demo = new Demo(page, await page.context().newCDPSession(page), options.hasTouch ?? false);
  await demo.drawn();
  return demo;
}

export function visit(
  options: BrowserContextOptions,
  scene: string,
  work: (demo: Demo) => Promise<void>,
): Promise<void> {
  return withPage(browser, `${site}#scene=${scene}`, { reducedMotion: "reduce", ...options }, async (page) =>
    work(await demoOn(page, options)),
  );
}

export const isNear = (point: number[] | undefined, x: number, y: number) =>
  Math.hypot((point?.[0] ?? 1e9) - x, (point?.[1] ?? 1e9) - y) < 1;
