// Light and scene files, in Node, against the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  ExploredMap,
  fitCamera,
  init,
  LightMap,
  LightMeter,
  LightTexture,
  loadScene,
  toScreen,
  toWorld,
  UprightMesh,
  World,
} from "sightline";
import { root } from "./support.js";

await init();

const at = (x: number, y: number) => ({ x, y });
const size = { width: 40, height: 20 };
const pixelAt = (pixels: ArrayLike<number>, x: number, y: number) =>
  [0, 1, 2].map((channel) => pixels[4 * (y * size.width + x) + channel]);

test("a light map has shadows, textures and fog", () => {
  const world = new World();
  const wall = world.addLine([20, 0, 20, 20]);
  const lamp = { position: at(10, 10), range: 100, falloff: "none", color: 0xff8040 } as const;
  const map = new LightMap();
  let pixels = map.draw(world, { lights: [lamp] }, size);
  assert.deepEqual(
    [pixelAt(pixels, 15, 10), pixelAt(pixels, 25, 10)],
    [
      [255, 128, 64],
      [0, 0, 0],
    ],
  );
  assert.deepEqual(map.stats, { lightsDrawn: 1, polygonsBuilt: 1, polygonsReused: 0 });
  const bright = map.drawUnclamped(world, { lights: [{ ...lamp, intensity: 3 }] }, size)[4 * 410] ?? 0;
  assert.ok(Math.abs(bright - 3) < 1e-4, `${bright}`);

  const texture = new LightTexture({ width: 1, height: 1, data: Uint8Array.of(0, 255, 0, 255) });
  pixels = map.draw(world, { lights: [{ ...lamp, texture, ignore: [wall] }] }, size);
  assert.deepEqual(pixelAt(pixels, 25, 10), [0, 128, 0]);

  const first = new ExploredMap({ area: { min: at(0, 0), max: at(40, 20) }, cellSize: 1 });
  first.reveal(world, { eye: at(30, 10), range: 5 });
  const explored = new ExploredMap(first.save());
  first.clear();
  assert.deepEqual([first.exploredAt(at(30, 10)), explored.exploredAt(at(30, 10))], [0, 1]);
  first.revealPolygon([0, 0, 20, 0, 0, 20]);
  assert.equal(first.exploredAt(at(5, 5)), 1);
  const settings = { ambient: 0xffffff, remembered: 0x404040, unexplored: 0x000010 };
  pixels = map.draw(world, { viewers: [{ eye: at(10, 10) }], explored, settings }, size);
  assert.deepEqual(
    [10, 30, 39].map((x) => pixelAt(pixels, x, 10)),
    [
      [255, 255, 255],
      [64, 64, 64],
      [0, 0, 16],
    ],
  );
  assert.throws(
    () => map.draw(world, { lights: [lamp, { ...lamp, range: -1 }] }, size),
    /lights\[1\]\.range/,
  );
});

test("night vision, and endless maps that are merged and read", () => {
  const viewers = [{ eye: at(10, 10), nightVision: 0x204060, nightRange: 8 }];
  const pixels = new LightMap().draw(new World(), { viewers }, size);
  assert.deepEqual([...pixelAt(pixels, 12, 10), ...pixelAt(pixels, 30, 10)], [32, 64, 96, 0, 0, 0]);
  const team = new ExploredMap({ cellSize: 4 });
  const scout = new ExploredMap({ cellSize: 4 });
  scout.revealPolygon([90000, 0, 90050, 0, 90000, 50]);
  team.merge(scout);
  const area = { min: at(90000, 0), max: at(90080, 80) };
  assert.deepEqual([...team.read(area, { width: 2, height: 2 })], [255, 0, 0, 0]);
  assert.throws(() => team.read(area, { width: 2, height: -1 }), /the size/);
  assert.throws(() => team.merge(new ExploredMap({ cellSize: 3 })), /cell_size/);
});

test("cameras, samples and uprights", () => {
  const camera = fitCamera({ min: at(0, 0), max: at(10, 10) }, size);
  assert.deepEqual(toScreen(camera, at(0, 0)), at(10, 0));
  assert.deepEqual(toWorld({ zoom: 2, yUp: true }, at(4, 6)), at(2, -3));
  const world = new World();
  const frame = { camera, lights: [{ position: at(0, 0), range: 50, height: 5, falloff: "none" } as const] };
  const [sample] = new LightMeter().sample(world, frame, [{ x: 0, y: 0, z: 1 }]);
  assert.deepEqual([sample?.light, sample?.direction.z], [[1, 1, 1], 1]);
  const { vertices, indices } = new UprightMesh().build(world, frame, {
    feet: at(5, 5),
    size: { width: 2, height: 4 },
    cells: { width: 1, height: 2 },
  });
  assert.deepEqual([vertices.length, indices.length, Math.max(...indices)], [60, 12, 5]);
  assert.deepEqual([...vertices.subarray(0, 7)], [18, 2, 0, 0, 1, 1, 1]);
});

test("a scene with every field is lit as the native program lights it", async () => {
  // The program decodes textures and this package does not, so they are left out.
  const { lights, ...rest } = JSON.parse(readFileSync(`${root}/tests/scene/every_field_2.json`, "utf8"));
  const lamp = {
    position: [130, 40],
    range: 150,
    color: "#80c0ff",
    intensity: 2,
    source_radius: 3,
    direction: 20,
    cone: 200,
    cone_softness: 0.5,
    falloff: "inverse_square",
    height: 9,
  };
  writeFileSync(
    "every field.json",
    JSON.stringify({ ...rest, lights: [{ ...lights[0], texture: undefined }, lamp] }),
  );
  const scene = await loadScene("every field.json");
  assert.deepEqual(
    [scene.suns[1]?.name, scene.settings.glowQuality, scene.viewers[0]?.rangeSoftness],
    ["evening", "high", 0.25],
  );
  const world = new World();
  for (const wall of scene.walls) world.addWall(wall);

  const points = Array.from({ length: 60 }, (_, i) => at(3.3 + 31 * (i % 10), 2.7 + 23 * Math.floor(i / 10)));
  const places = points.map(({ x, y }) => `${x},${y}`);
  const native = execFileSync(`${root}/build/sightline`, ["light", "every field.json", "--at", ...places], {
    encoding: "utf8",
  });
  const rows = native.trim().split("\n");
  const meter = new LightMeter();
  for (const [i, point] of points.entries()) {
    const expected: number[] = JSON.parse(rows[i] ?? "").light;
    for (const [channel, value] of meter.lightAt(world, scene, point).entries())
      assert.ok(Math.abs(value - (expected[channel] ?? Number.NaN)) < 0.002, `${rows[i]}, but here ${value}`);
  }
  assert.ok(new Set(rows.map((row) => row.split(",").at(-1))).size > 30);
});

test("a scene gives its pictures, holes and warnings", async () => {
  const { lights } = await loadScene(`${root}/tests/scene/every_field_2.json`);
  assert.match(String(lights[0]?.image), /tests\/scene\/every_field\.png$/);
  assert.equal(Buffer.from(lights[1]?.image ?? "").toString("latin1", 0, 6), "GIF89a");
  const walls = [
    {
      name: "gate",
      role: "door",
      kind: "solid",
      points: [
        [0, 0],
        [9, 0],
        [9, 9],
      ],
      holes: [
        [
          [5, 1],
          [8, 1],
          [8, 4],
        ],
      ],
    },
  ];
  const scene = await loadScene("a.json", {
    readFile: () => JSON.stringify({ version: 1, colour: 1, walls }),
  });
  assert.match(scene.warnings.join(), /colour/);
  const [gate] = scene.walls;
  assert.ok(gate?.kind === "solid");
  assert.deepEqual([gate.name, gate.role, gate.holes], ["gate", "door", [Float32Array.of(5, 1, 8, 1, 8, 4)]]);
});

test("a tabletop map gives its picture and its grid", async () => {
  const gif = Buffer.from("GIF89a\x01\0\x01\0\0\0\0", "latin1");
  const resolution = { map_size: at(3, 2), pixels_per_grid: 70 };
  const open = (image: string) =>
    loadScene("a.uvtt", { readFile: () => JSON.stringify({ resolution, image }) });
  const scene = await open(gif.toString("base64"));
  assert.equal(scene.pixelsPerGrid, 70);
  assert.deepEqual(scene.picture, { image: Uint8Array.from(gif), area: { min: at(0, 0), max: at(3, 2) } });
  assert.equal((await open("")).picture, undefined);
});

test("a level is read with the files that it refers to", async () => {
  const files: Record<string, string> = {
    "/maps/scene.json": JSON.stringify({ version: 2, level: { file: "../level.map" } }),
    "/level.map": "type octile\nheight 1\nwidth 2\nmap\n.@\n",
  };
  const readFile = async (path: string) => files[path];
  const [wall] = (await loadScene("maps/scene.json", { readFile })).walls;
  assert.deepEqual(wall?.kind === "grid" && wall.grid.tiles, Uint8Array.of(0, 1));
  assert.equal((await loadScene("level.map", { readFile, top: 3 })).walls[0]?.top, 3);
  await assert.rejects(loadScene("level.map", { readFile, walls: ["no such layer"] }), /no such layer/);
});

test("a bad file gets the reader's message", async () => {
  const load = (name: string, text: string) => loadScene(name, { readFile: () => text });
  await assert.rejects(load("a.json", '{"version": 1, "walls": [{"points": 3}]}'), {
    code: "badFile",
    message: /a\.json: walls\[0\]\.points/,
  });
  await assert.rejects(load("a.json", "[".repeat(100000)), { name: "SightlineError" });
  await assert.rejects(load("a.tmx", "<map/>"), { code: "unsupported", message: /sightline convert/ });
  await assert.rejects(loadScene("missing.json"), { code: "badFile", message: /missing\.json/ });
});

test("a light map that does not fit in memory is refused, and the engine goes on", () => {
  const [world, map] = [new World(), new LightMap()];
  assert.throws(() => map.drawUnclamped(world, {}, { width: 16384, height: 16384 }), { code: "tooLarge" });
  assert.throws(() => map.drawUnclamped(world, {}, { width: 16384, height: 8191 }), { code: "outOfMemory" });
  assert.deepEqual(
    pixelAt(map.draw(world, { settings: { ambient: 0x336699 } }, size), 3, 3),
    [0x33, 0x66, 0x99],
  );
});
