// Opening levels in the web demo as their editors save them, and taking a scene away again.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { type Demo, desktop, hands, phone, visit } from "./demo_page.js";
import { root } from "./support.js";

const tiled = `${root}/tests/web/projects/tiled`;
const ldtk = `${root}/tests/web/projects/ldtk`;

/** The Tiled maps have a green floor, and a wall from top to bottom at x = 115. */
async function expectLitMap(demo: Demo, name: string): Promise<void> {
  await demo.shows("#caption", name);
  await demo.shows("#message", /^$/);
  await demo.point([90, 45]);
  const [red = 0, green = 0] = await demo.color([100, 45]);
  assert.ok(green > 2 * red && green > 2 * (await demo.brightness([130, 45])), `${name}: ${red}, ${green}`);
}

for (const [hand, options] of Object.entries(hands)) {
  test(`by ${hand}, whole folders open, with compressed layers, a wall picker, an ambient and WebP`, () =>
    visit(options, "demo:empty", async (demo) => {
      await demo.drop(tiled);
      await expectLitMap(demo, "cellar.tmx");
      await demo.choose("vault.tmx");
      await expectLitMap(demo, "vault.tmx");

      await demo.choose("dunes.tmx");
      await demo.shows("#message", /^No walls were found[^-]*$/);
      await demo.shows("#ambient-value", "25%");
      await demo.point([90, 45]);
      const [red = 0, , blue = 0] = await demo.color([130, 45]);
      assert.ok(red > 3 * blue, `the sand shows: ${red}, ${blue}`);
      await demo.press('tile layer "Flowers"');
      await demo.shows("#message", /^$/);
      const shadow = await demo.brightness([130, 45]);
      assert.ok(shadow < red / 1.5, `${shadow}, ${red}`);
      await demo.page.getByLabel("Ambient").fill("1");
      assert.ok((await demo.brightness([130, 45])) > 2 * shadow);
      await demo.shows("#stored", "Kept");
      await demo.page.reload();
      await demo.shows("#counts", "1 shape");
      assert.ok(await demo.page.getByLabel('tile layer "Flowers"').isChecked());

      await demo.drop(ldtk);
      await demo.shows("#caption", "tower.ldtk");
      await demo.shows("#counts", "2 shapes");
      await demo.shows("#message", /^$/);
      await demo.page.selectOption("#part", "Stairs");
      await demo.shows("#counts", "1 shape");
    }));

  test(`by ${hand}, a level's files come in any order, from any folder`, () =>
    visit(options, "demo:empty", async (demo) => {
      await demo.drop(`${tiled}/maps/cellar.tmx`);
      await demo.shows("#message", "stone.tsx");
      await demo.drop(`${tiled}/tilesets/stone.tsx`);
      await demo.shows("#message", "needs stone.png");
      await demo.drop(`${tiled}/art/stone.png`);
      await expectLitMap(demo, "cellar.tmx");
      await demo.shows("#stored", "Kept");
      await demo.page.reload();
      await expectLitMap(demo, "cellar.tmx");

      await demo.drop(`${ldtk}/art/floor.png`);
      await demo.shows("#message", "Now drop the level");
      await demo.drop(`${ldtk}/tower/Hall.ldtkl`, `${ldtk}/tower.ldtk`);
      await demo.shows("#message", "Stairs.ldtkl");
      await demo.drop(`${ldtk}/tower/Stairs.ldtkl`);
      await demo.shows("#counts", "2 shapes");
      await demo.shows("#message", /^$/);
    }));

  test(`by ${hand}, a download gives the same picture, with nothing beside it`, () =>
    visit(options, "demo:empty", async (demo) => {
      const expectSameAgain = async () => {
        await demo.page.getByLabel("A light at the pointer").uncheck();
        const before = await demo.picture();
        const { name, text } = await demo.download();
        await demo.page.reload();
        await demo.drawn();
        await demo.page.getByLabel("A light at the pointer").uncheck();
        await demo.give(`again-${name}`, text);
        await demo.shows("#caption", new RegExp(`again-${name}|stained glass`));
        await demo.shows("#scene :checked", `again-${name}`);
        assert.equal(await demo.page.textContent("#message"), "");
        assert.ok((await demo.picture()) === before, name);
      };
      await demo.drop(`${tiled}/art/stone.png`);
      await demo.shows("#message", "Now drop the level");
      const lights = [{ position: [80, 45], range: 90, texture: "../lamps/stone.png" }];
      await demo.give(
        "lamp.json",
        JSON.stringify({ version: 2, bounds: [0, 0, 160, 90], walls: [], lights }),
      );
      await demo.shows("#counts", "1 light");
      await expectSameAgain();
      await demo.drop(tiled);
      await demo.shows("#caption", "cellar.tmx");
      await demo.page.getByLabel("Ambient").fill("0.7");
      // The art lacks these blocks, both while the scene refers to the level and once it holds a copy.
      for (const x of [20, 60]) {
        await demo.press("Block");
        await demo.drag([x, 20], [x + 20, 40]);
        await demo.press("Look");
        const [red = 0, green = 0] = await demo.color([x + 10, 30]);
        assert.ok(green < 1.5 * red, `${red}, ${green}`);
        await expectSameAgain();
      }

      await demo.choose("Village");
      await demo.page.getByLabel("Time of day").fill("9");
      await expectSameAgain();
    }));
}

test("a level takes no art from another project, and one that is given up holds up no other", () =>
  visit(desktop, "demo:empty", async (demo) => {
    await demo.drop(tiled);
    await demo.shows("#caption", "cellar.tmx");
    await demo.drop(`${tiled}/maps/vault.tmx`, `${tiled}/tilesets/stone.tsx`);
    await demo.shows("#message", "needs stone.png");
    await demo.drop(`${ldtk}/tower.ldtk`);
    await demo.shows("#message", "Hall.ldtkl");
    await demo.drop(`${tiled}/art/stone.png`);
    await expectLitMap(demo, "vault.tmx");
    await demo.press("Erase");
    await demo.click([115, 45]);
    await demo.shows("#message", "Undo brings it back");
  }));

test("a level that lacks a picture keeps its edits and its claim to it, until its folder comes", () =>
  visit({ ...phone, viewport: { width: 320, height: 568 } }, "demo:empty", async (demo) => {
    await demo.page.locator("#open-files").scrollIntoViewIfNeeded();
    await demo.drop(`${tiled}/maps/cellar.tmx`, `${tiled}/tilesets/stone.tsx`);
    await demo.shows("#message", "needs stone.png");
    await demo.page.waitForFunction(() => {
      const { x, y } = document.querySelector("#message")?.getBoundingClientRect() ?? { x: 0, y: 0 };
      return document.elementFromPoint(x + 9, y + 9)?.id === "message";
    });
    await demo.press("Erase");
    await demo.click([115, 45]);
    await demo.shows("#message", "without stone.png");
    await demo.press("Light");
    await demo.click([20, 20]);
    await demo.press("Look");
    await demo.drop(tiled);
    await expectLitMap(demo, "cellar.tmx");
    await demo.shows("#counts", "1 shape, 1 light");
  }));

test("files that come late serve each level of the folder", () =>
  visit(desktop, "demo:empty", async (demo) => {
    await demo.drop(`${tiled}/maps`, `${tiled}/tilesets`);
    await demo.shows("#message", "needs stone.png");
    await demo.drop(`${tiled}/art`);
    await expectLitMap(demo, "cellar.tmx");
    await demo.choose("vault.tmx");
    await expectLitMap(demo, "vault.tmx");
  }));

test("another world of a project is kept whole, and has a light of its own size", () =>
  visit(desktop, "demo:empty", async (demo) => {
    const project = JSON.parse(readFileSync(`${ldtk}/tower.ldtk`, "utf8"));
    const worlds = project.levels.map((level: object, i: number) => ({
      identifier: `World${i}`,
      worldLayout: "Free",
      levels: [level],
    }));
    await demo.drop(`${ldtk}/art`, `${ldtk}/tower`);
    await demo.shows("#message", "Now drop the level");
    await demo.give("worlds.ldtk", JSON.stringify({ ...project, levels: [], worlds }));
    await demo.shows("#caption", "worlds.ldtk");
    await demo.page.selectOption("#part", "World1");
    const before = await demo.picture();
    await demo.shows("#stored", "Kept");
    await demo.page.reload();
    await demo.shows("#counts", "1 shape");
    assert.equal(await demo.page.textContent("#message"), "");
    assert.ok((await demo.picture()) === before);
  }));

test("bad files get plain words, change nothing, and the words go away", () =>
  visit(desktop, "demo:empty", async (demo) => {
    await demo.give(
      "bad.json",
      '{"version": 1, "walls": [{"kind": "<img src=x>", "points": [[0, 0], [1, 1]]}]}',
    );
    await demo.shows("#message", /^bad\.json: walls\[0\]\.kind.*<img src=x>/);
    await demo.give("cut.tmx", '<map>\n<layer>\n<data a="');
    await demo.shows("#message", /^cut\.tmx: line 3: broken XML/);
    await demo.drop(`${tiled}/tilesets/stone.tsx`);
    await demo.shows("#message", "Now drop the level");
    const cellar = readFileSync(`${tiled}/maps/cellar.tmx`, "utf8");
    await demo.give("packed.tmx", cellar.replace(/(zlib">\s*...)...../, "$1/////"));
    await demo.shows("#message", /^packed\.tmx: line 4: .*(unpack|cells)/);
    assert.equal(await demo.page.inputValue("#scene"), "demo:empty");
    await demo.press("Light");
    await demo.shows("#message", /^$/);

    await demo.give("stone.png", readFileSync(`${tiled}/art/stone.png`).subarray(0, 50));
    await demo.shows("#message", "Now drop the level");
    await demo.drop(`${tiled}/maps/cellar.tmx`);
    await demo.shows("#message", /stone\.png: the picture is damaged/);
    await demo.drop(`${tiled}/art/sand.webp`);
    await demo.page.click("#as-level");
    await demo.shows("#caption", "sand.webp");
    await demo.shows("#counts", "1 shape");
  }));
