// Drawing in the web demo, and losing nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { demoOn, desktop, hands, isNear, phone, site, visit } from "./demo_page.js";
import { root } from "./support.js";

for (const [hand, options] of Object.entries(hands)) {
  test(`by ${hand}, rooms are sealed, blocks are solid, and no half-drawn wall is lost`, () =>
    visit(options, "demo:empty", async (demo) => {
      await demo.shows("#counts", "0 shapes, 0 lights");
      await demo.openEmptyRoom();
      await demo.press("A light at the pointer");
      const dark = await demo.brightness([80, 45]);
      await demo.press("Light");
      await demo.click([40, 45]);
      assert.ok((await demo.brightness([80, 45])) > dark + 40);

      await demo.press("Wall");
      await demo.click([20, 20], [60, 20], [60, 70], [20, 70]);
      const [button, canvas] = await Promise.all(
        ["#finish", "canvas"].map((id) => demo.page.locator(id).boundingBox()),
      );
      assert.ok(
        button && canvas && button.y >= canvas.y + canvas.height,
        "the button is clear of the picture",
      );
      await demo.click([21, 21]);
      await demo.shows("#counts", "1 shape,");
      assert.ok((await demo.brightness([50, 55])) > dark + 40, "the room is lit within");
      assert.equal(await demo.brightness([80, 45]), dark);

      await demo.drag([100, 20], [140, 20]);
      await demo.drag([141, 21], [140, 50]);
      await demo.click([100, 75], [140, 75]);
      await demo.press("Block");
      await demo.shows("#counts", "4 shapes");
      await demo.drag([80, 35], [100, 55]);
      const { walls } = (await demo.download()).scene;
      assert.deepEqual(
        walls.map(({ kind }) => kind ?? "line"),
        ["loop", "line", "line", "line", "solid"],
      );
      assert.deepEqual(walls[2]?.points[0], walls[1]?.points[1], "the ends have snapped");
    }));

  test(`by ${hand}, erasing takes one tile, undo outlasts a change of scene, and sliders save nothing`, () =>
    visit(options, "demo:empty", async (demo) => {
      await demo.drop(`${root}/tests/web/projects/tiled`);
      await demo.shows("#caption", "cellar.tmx");
      await demo.press("Erase");
      await demo.click([115, 45]);
      await demo.shows("#undo:enabled", "Undo");
      await demo.shows("#counts", "1 shape");
      await demo.shows("#stored", "Kept");
      const erased = (await demo.download()).text;

      await demo.choose("Cavern");
      await demo.shows("#stored", /^$/);
      await demo.page.getByLabel("Bounce").fill("0.9");
      await demo.shows("#bounce-value", "90%");
      await demo.choose("cellar.tmx");
      await demo.press("Undo");
      assert.notEqual((await demo.download()).text, erased);
      await demo.press("Redo");
      await demo.shows("#stored", "Kept");
      await demo.page.reload();
      await demo.shows("#caption", "cellar.tmx");
      assert.equal((await demo.download()).text, erased);
      await demo.choose("Cavern");
      assert.notEqual(await demo.page.textContent("#bounce-value"), "90%");
      assert.ok(await demo.page.isDisabled("#reset"));
    }));

  test(`by ${hand}, two tabs keep each other's edits`, () =>
    visit(options, "demo:empty", async (first) => {
      const page = await first.page.context().newPage();
      await page.goto(`${site}#scene=demo:empty`);
      const second = await demoOn(page, options);
      await second.press("Light");
      await second.click([40, 40]);
      await second.shows("#stored", "Kept");
      await first.page.bringToFront();
      await first.press("Wall");
      await first.drag([20, 20], [90, 20]);
      await first.shows("#message", "kept as Empty (2)");
      await first.page.reload();
      await first.shows("#counts", "1 shape, 0 lights");
      await first.choose("Empty");
      await first.shows("#counts", "0 shapes, 1 light");
      await second.shows("#stored", "Kept");
      first.page.once("dialog", (dialog) => dialog.accept());
      await first.press("Reset");
      await first.shows("#counts", "0 shapes, 0 lights");
      await first.shows("#stored", /^$/);
      await second.shows("#message", "Another tab has changed");
      await second.shows("#stored", /^$/);
    }));

  test(`by ${hand}, a path goes round a wall`, () =>
    visit(options, "demo:empty", async (demo) => {
      await demo.openEmptyRoom();
      await demo.press("Wall");
      await demo.drag([80, 20], [80, 85]);
      await demo.press("Path");
      await demo.click([40, 60]);
      await demo.point([120, 60]);
      const [red = 0, green = 0] = await demo.color([100, 72.5]);
      assert.ok(green > red + 60, `${red}, ${green}`);
    }));
}

test("Delete takes what is under the pointer, and not what was last dragged", () =>
  visit(desktop, "demo:empty", async (demo) => {
    await demo.openEmptyRoom();
    await demo.press("Light");
    await demo.click([120, 30], [40, 30]);
    await demo.press("Move");
    await demo.drag([120, 30], [130, 60]);
    await demo.point([40, 30]);
    await demo.page.keyboard.press("Delete");
    const { name, scene } = await demo.download();
    assert.equal(name, "room.scene.json");
    assert.ok(
      scene.lights?.length === 1 && isNear(scene.lights[0]?.position, 130, 60),
      JSON.stringify(scene),
    );
    await demo.page.keyboard.press("Control+z");
    await demo.shows("#counts", "2 lights");
    demo.page.once("dialog", (dialog) => dialog.accept());
    await demo.press("Remove");
    await demo.page.locator('option[value="room.json"]').waitFor({ state: "detached" });
  }));

test("Delete follows the mouse and not the focus, and the way in leaves the scene open", () =>
  visit(desktop, "demo:empty", async (demo) => {
    await demo.openEmptyRoom();
    await demo.press("Light");
    await demo.click([120, 30], [40, 30]);
    await demo.page.mouse.move(5, 5);
    await demo.page.keyboard.press("Backspace");
    await demo.press("Erase");
    await demo.point([120, 30]);
    await demo.page.keyboard.press("Delete");
    await demo.shows("#counts", "1 light");
    await demo.shows("#stored", "Kept");
    await demo.page.getByText("Get started").click();
    await demo.page.reload();
    await demo.shows("#caption", "room.json");
    assert.ok(isNear((await demo.download()).scene.lights?.[0]?.position, 40, 30));
  }));

test("a pinch that starts with one finger's slide edits nothing", () =>
  visit(phone, "demo:empty", async (demo) => {
    await demo.drop(`${root}/tests/web/projects/tiled`);
    await demo.shows("#caption", "cellar.tmx");
    const before = (await demo.download()).text;
    for (const tool of ["Light", "Wall", "Block", "Move", "Erase"]) {
      await demo.press(tool);
      await demo.touch(
        [[115, 45]],
        [[100, 45]],
        [
          [100, 45],
          [40, 45],
        ],
      );
      assert.equal((await demo.download()).text, before, tool);
    }
  }));

test("the keyboard alone can edit", () =>
  visit(phone, "demo:empty", async (demo) => {
    await demo.openEmptyRoom();
    const press = async (...keys: string[]) => {
      for (const key of keys) await demo.page.keyboard.press(key);
    };
    await demo.page.getByLabel("Look", { exact: true }).focus();
    await press("ArrowRight", "Shift+Tab", "Shift+ArrowDown", "Enter");
    await demo.shows("#counts", "1 light");
    const [x = 0, y = 0] = (await demo.download()).scene.lights?.[0]?.position ?? [];
    await demo.page.getByLabel("Light", { exact: true }).focus();
    await press("ArrowRight", "ArrowRight", "ArrowRight", "Shift+Tab", "Enter", "Shift+ArrowRight", "Enter");
    assert.ok(isNear((await demo.download()).scene.lights?.[0]?.position, x + (40 * 160) / 370, y));
    await demo.page.locator("canvas").focus();
    await press("Delete");
    await demo.shows("#counts", "0 lights");
  }));

test("a scene that release 1.1 stored opens, and takes edits under its own name", () =>
  visit(desktop, "demo:empty", async (demo) => {
    await demo.page.evaluate(async () => {
      const text = '{"version": 2, "bounds": [0, 0, 160, 90], "walls": [{"points": [[9, 9], [9, 50]]}]}';
      const request = indexedDB.open("sightline");
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const transaction = request.result.transaction("scenes", "readwrite");
      const files = { "old.scene.json": new TextEncoder().encode(text) };
      transaction.objectStore("scenes").put({ main: "old.scene.json", files }, "old.json");
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    });
    await demo.page.reload();
    await demo.choose("old.json");
    await demo.press("Light");
    await demo.click([80, 45]);
    await demo.shows("#stored", "Kept");
    await demo.page.reload();
    await demo.shows("#counts", "1 shape, 1 light");
    assert.equal(await demo.page.inputValue("#scene"), "old.json");
  }));
