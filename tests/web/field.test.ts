// The light field and its batch calls, and what becomes of memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { ExploredMap, init, LightField, LightMap, LightMeter, UprightMesh, World } from "sightline";

await init();

const at = (x: number, y: number) => ({ x, y });
const size = { width: 40, height: 20 };
const lamp = { position: at(5, 10), range: 100, color: 0xff3300, falloff: "none" } as const;

function room() {
  const world = new World();
  world.addLoop([0, 0, 40, 0, 40, 20, 0, 20]);
  return { world, crate: world.addBox(at(2, 2), { position: at(20, 10) }), field: new LightField() };
}

test("a field gives what the short ways do", () => {
  const { world, crate, field } = room();
  const frame = { lights: [lamp] };
  assert.throws(() => field.lightAt(at(0, 0)), /holds no frame/);
  field.update(world, frame);
  assert.deepEqual(new LightMap().draw(field, size), new LightMap().draw(world, frame, size));
  assert.deepEqual(
    new LightMap().drawUnclamped(field, size),
    new LightMap().drawUnclamped(world, frame, size),
  );
  const points = [10, 30].map((x) => ({ x, y: 10, z: 1 }));
  assert.deepEqual(field.sample(points), new LightMeter().sample(world, frame, points));
  const samples = new Float32Array(12);
  field.sampleInto([10, 10, 1, 30, 10, 1], samples);
  assert.deepEqual([samples[0], samples[6]], [1, 0]);
  const sprites = [30, 10].map((x) => ({ feet: at(x, 10), size: { width: 1, height: 2 } }));
  const { vertices, parts } = new UprightMesh().buildAll(field, sprites);
  assert.deepEqual(
    vertices.slice(10 * (parts[4] ?? 0)),
    new UprightMesh().build(world, frame, sprites[1] ?? assert.fail()).vertices,
  );
  crate.remove();
  assert.equal(field.lightAt(at(30, 10))[0], 1);
  world[Symbol.dispose]();
  assert.throws(() => field.lightAt(at(30, 10)), { code: "disposed" });
});

test("fog is revealed as it is lit", () => {
  const { world, crate, field } = room();
  const [explored, viewer] = [new ExploredMap({ cellSize: 2 }), { eye: at(5, 10) }];
  field.update(world, { viewers: [viewer], explored, settings: { ambient: [0.5, 0, 0] } });
  explored.reveal(field, viewer);
  assert.ok(Math.abs(explored.exploredAt(at(10, 10)) - 0.5) < 0.01);
  assert.deepEqual([field.sightAt(at(30, 10)), field.sightAt(at(20, 10), crate)], [0, 1]);
});

test("overlapping torches stop at white everywhere, unless they are asked not to", () => {
  const { world } = room();
  const sprite = { feet: at(10, 10), size: { width: 1, height: 2 } };
  const red = (settings = {}) =>
    new UprightMesh().build(world, { lights: [lamp, lamp], settings }, sprite).vertices[4];
  assert.deepEqual([red(), red({ overbright: true }), red({ toneMapping: "filmic" })], [1, 2, 2]);
});

test("Phaser's empty tile is empty, and an open door can be found", () => {
  const world = new World();
  const grid = world.addGrid({ width: 3, height: 1, cellSize: at(1, 1), tiles: [-1, 0, 256] });
  assert.deepEqual(
    [0, 1, 2].map((x) => grid.tile(at(x, 0))),
    [false, false, true],
  );
  const door = world.addLine([9, 0, 9, 5], { enabled: false });
  const click = { min: at(8, 2), max: at(10, 3) };
  assert.deepEqual(world.wallsIn(click), []);
  assert.ok(world.allWallsIn(click)[0]?.shape === door);
});

test("polygons that are never disposed of are freed", async () => {
  const { world } = room();
  for (let i = 0; i < 200; ++i)
    world.addCircle(0.2, { position: at(1 + (i % 20) * 1.9, 1 + Math.floor(i / 20) * 1.9) });
  const play = async (frames: number) => {
    for (let frame = 0; frame < frames; ++frame, await setImmediate()) {
      for (let i = 0; i < 20; ++i)
        assert.ok(world.visibility({ eye: at(2, 2), range: 6 }).contains(at(2, 2.1)));
    }
    return process.memoryUsage().rss;
  };
  const early = await play(500);
  // Kept, these 30,000 would take over 500 MB.
  assert.ok((await play(1500)) - early < 100e6);
});

test("mist, ramps, air and surfaces reach the engine", () => {
  const world = new World();
  const field = new LightField();
  world.addBox(at(5, 50), { position: at(20, 0), material: "mist", color: [0.5, 0.5, 0.5], thickness: 10 });
  const tower = world.addBox(at(2, 2), { position: at(-30, 0), top: 6 });
  const red = (color: readonly number[]) => Math.round(1000 * (color[0] ?? 0)) / 1000;
  assert.equal(red(world.transmission({ x: 0, y: 0, z: 1 }, { x: 40, y: 0, z: 1 })), 0.5);
  const camera = { rotation: -0.785, squash: 0.5 };
  field.update(world, {
    lights: [{ position: at(0, 0), range: 100, ramp: [{ t: 0.1 }, { t: 0.1, color: [0.5, 0, 0] }] }],
    zones: [{ points: [0, 20, 9, 20, 0, 29], light: 0 }],
    camera,
    settings: { haze: [0.2, 0.2, 0.2] },
  });
  assert.deepEqual(
    [at(5, 0), at(40, 0), at(2, 22)].map((point) => red(field.lightAt(point))),
    [1, 0.25, 0],
  );
  assert.equal(red(field.airAt(at(5, 0))), 0.2);
  assert.equal(new LightMap().draw(field, size, "air")[0], 51);
  assert.equal(new UprightMesh().buildSurfaces(field, world.surfacesOf(tower, camera)).parts.length, 4 * 3);
});
