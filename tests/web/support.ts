// What the tests share: the checkout, and a browser that notices any fault.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { PNG } from "pngjs";
import { build, createServer, preview } from "vite";

export const root = process.env.SIGHTLINE_ROOT ?? assert.fail("run the tests through ./dev npm");

export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** Fails if the page logs an error, misuses WebGL, or asks another host for anything. */
export async function withPage(
  browser: Browser,
  url: string,
  options: BrowserContextOptions,
  work: (page: Page) => Promise<void>,
): Promise<void> {
  const context = await browser.newContext(options);
  const faults: string[] = [];
  await context.route(
    (wanted) => wanted.origin !== new URL(url).origin,
    (route) => {
      faults.push(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.setDefaultTimeout(180_000);
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error" || /INVALID_/.test(message.text())) faults.push(message.text());
  });
  try {
    await page.goto(url);
    await work(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Opens a folder's page through Vite with no configuration: once built, or on the development server. */
export function sites(browser: Browser) {
  return {
    async built(root: string, work: (page: Page) => Promise<void>): Promise<void> {
      await build({ root, logLevel: "error" });
      const server = await preview({ root, preview: { port: 0 } });
      await withPage(browser, server.resolvedUrls?.local[0] ?? "", {}, work).finally(() => server.close());
    },
    async served(root: string, work: (page: Page) => Promise<void>): Promise<void> {
      const server = await (await createServer({ root, logLevel: "error" })).listen(0);
      await withPage(browser, server.resolvedUrls?.local[0] ?? "", {}, work).finally(() => server.close());
    },
  };
}

/** Red, green and blue at one point of the page, as a person would see it. */
export async function colorAt(page: Page, x: number, y: number): Promise<number[]> {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, scale: "css" });
  return [...PNG.sync.read(png).data.subarray(0, 3)];
}

/** Waits for something that comes true within a few frames. */
export async function eventually(what: string, isTrue: () => Promise<boolean>): Promise<void> {
  for (const end = Date.now() + 120_000; !(await isTrue()); await setTimeout(100))
    assert.ok(Date.now() < end, what);
}
