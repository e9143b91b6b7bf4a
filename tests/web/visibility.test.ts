// Worlds and queries, in Node.
import assert from "node:assert/strict";
import { test } from "node:test";
import { type ErrorCode, init, LightMap, PathFinder, Polygon, SightlineError, World } from "sightline";

assert.throws(() => new World(), /await init/);
await init();

const at = (x: number, y: number) => ({ x, y });

function room() {
  const world = new World();
  const walls = world.addLoop([0, 0, 10, 0, 10, 10, 0, 10]);
  const crate = world.addBox(at(1, 1), { position: at(5, 5) });
  world.optimize();
  return { world, walls, crate };
}

function refuses(code: ErrorCode, message: RegExp, work: () => unknown): void {
  assert.throws(work, (error) => {
    assert.ok(error instanceof SightlineError, String(error));
    assert.equal(error.code, code);
    assert.match(error.message, message);
    return true;
  });
}

test("a polygon has its outline, edges and answers", () => {
  const { world, walls, crate } = room();
  const seen = world.visibility({ eye: at(2, 5) });
  assert.equal(seen.area, 70);
  assert.deepEqual([...seen.vertices()], [4, 6, 10, 9, 10, 10, 0, 10, 0, 0, 10, 0, 10, 1, 4, 4]);
  assert.deepEqual(seen.eye, at(2, 5));
  assert.deepEqual(seen.bounds, { min: at(0, 0), max: at(10, 10) });
  const edges = seen.edges();
  assert.deepEqual(
    [edges[0]?.kind, edges[0]?.shape, edges[7]?.kind, edges[7]?.wall],
    ["shadow", null, "wall", 3],
  );
  assert.equal(edges[7]?.shape, crate);
  assert.deepEqual([seen.contains(at(3, 5)), seen.contains(at(8, 5)), seen.sees(crate)], [true, false, true]);
  assert.ok(Math.abs(seen.circleExposure(at(4, 5), 0.5) - 0.5) < 1e-6);
  assert.ok(Math.abs(seen.boxExposure(at(3.75, 5), at(0.25, 0.5), Math.PI / 2) - 0.75) < 1e-6);
  crate.remove();
  assert.equal(seen.seenShapes().length, 1);
  assert.equal(seen.seenShapes()[0], walls);
});

test("each field of a query arrives", () => {
  const { world, crate } = room();
  const seen = new Polygon();
  const area = (query: object) => world.visibility({ eye: at(2, 5), ...query }, seen).area;
  assert.equal(area({ ignore: [crate] }), 100);
  assert.ok(Math.abs(area({ range: 1, arcTolerance: 1e-6 }) - Math.PI) < 1e-4);
  assert.ok(Math.abs(area({ direction: Math.PI, cone: Math.PI / 2 }) - 4) < 1e-5);
  crate.setLayers(1 << 31);
  assert.deepEqual([area({ mask: 1 }), area({ mask: ~2 })], [100, 70]);
  crate.setHeights(0, 3);
  assert.deepEqual([area({ height: 4 }), area({ tallerThan: 4 }), area({ height: 2 })], [100, 100, 70]);
  crate.setMaterial("body");
  assert.equal(area({ bodies: false }), 100);
});

test("rays, sight and solids", () => {
  const { world, crate } = room();
  const ray = { eye: at(2, 5), direction: at(3, 0) };
  const { shape, clearPoint, ...hit } = world.raycast(ray);
  assert.equal(shape, crate);
  assert.deepEqual(
    { ...hit, normal: hit.normal.x },
    { wall: 3, point: at(4, 5), normal: -1, distance: 2, cell: at(-1, -1) },
  );
  assert.ok(clearPoint.x <= 4 && clearPoint.x > 3.99);
  assert.equal(world.raycast({ ...ray, range: 1 }).shape, null);
  assert.deepEqual(
    world.raycastAll(ray).map((each) => each.distance),
    [2, 4, 8],
  );
  assert.ok(Math.abs(world.circleCast(ray, 0.5).distance - 1.5) < 1e-3);
  assert.equal(world.lineOfSight(at(2, 5), at(8, 5)), false);
  assert.equal(world.lineOfSight(at(2, 5), at(8, 5), { ignore: [crate] }), true);
  crate.setHeights(0, 3);
  assert.equal(world.lineOfSight3d({ x: 2, y: 5, z: 4 }, { x: 8, y: 5, z: 3 }), true);
  assert.equal(world.lineOfSight3d({ x: 2, y: 5, z: 4 }, { x: 8, y: 5, z: 0 }), false);
  assert.equal(world.solidAt(at(5, 5)), crate);
  assert.ok(Math.abs(world.pushOut(at(4.25, 5), 1).x - 3) < 1e-3);
  assert.ok(Math.abs(world.pushClear(at(0.25, 5), 1).x - 1) < 1e-3);
  const area = { min: at(3, 4.5), max: at(4.5, 5.5) };
  assert.equal(world.solidsIn(area)[0], crate);
  assert.deepEqual(world.wallsIn(area), [
    { from: at(4, 6), to: at(4, 4), shape: crate, wall: 3, solid: true, oneWay: false },
  ]);
});

test("shapes of each kind keep their options", () => {
  const world = new World();
  const options = {
    position: at(1, 2),
    rotation: 0.5,
    layers: 6,
    enabled: false,
    oneWay: true,
    bottom: 3,
    top: 4,
    material: "glass",
    color: [1, 0.5, 0],
    emission: [7, 8, 9],
    thickness: 6,
  } as const;
  const line = world.addLine([at(0, 0), at(1, 0)], options);
  assert.deepEqual(line.options, options);
  line.setTransform(at(9, 8));
  line.setEnabled(true);
  line.setColor(0x0000ff);
  line.setEmission([1, 2, 3]);
  assert.deepEqual(line.options, {
    ...options,
    position: at(9, 8),
    rotation: 0,
    enabled: true,
    color: [0, 0, 1],
    emission: [1, 2, 3],
  });

  const ring = world.addSolid(Float32Array.of(0, 0, 9, 0, 9, 9, 0, 9), { holes: [[1, 1, 8, 1, 8, 8]] });
  assert.deepEqual([ring.covers(at(1, 5)), ring.covers(at(7, 2))], [true, false]);
  assert.equal(world.addCircle(1, { sides: 4 }).covers(at(0.6, 0.6)), false);
  const grid = world.addGrid({ width: 2, height: 1, cellSize: at(3, 1), tiles: [0, 256] });
  grid.setTile(at(0, 0), true);
  assert.deepEqual([grid.tile(at(0, 0)), grid.covers(at(5, 0.5))], [true, true]);
});

test("bad input throws, and says what is wrong", () => {
  const { world, crate } = room();
  refuses("badCoordinate", /the eye/, () => world.visibility({ eye: at(Number.NaN, 0) }));
  refuses("badArgument", /eye must be given/, () => world.visibility({} as never));
  refuses("badArgument", /eye must be a point/, () => world.visibility({ eye: [1, 2] } as never));
  refuses("badArgument", /range must be a number/, () =>
    world.visibility({ eye: at(1, 1), range: "9" } as never),
  );
  refuses("badArgument", /one of opaque, body, glass/, () => crate.setMaterial("wood" as never));
  refuses("badArgument", /0xrrggbb/, () => crate.setColor("red" as never));
  refuses("badArgument", /pairs/, () => world.addLine([0, 0, 1]));
  crate.remove();
  refuses("staleShape", /./, () => crate.setEnabled(true));
  world.dispose();
  world.dispose();
  refuses("disposed", /World has been disposed/, () => world.optimize());
});

test("results stay valid when the memory grows", () => {
  const { world } = room();
  const seen = world.visibility({ eye: at(2, 5) });
  const vertices = seen.vertices();
  const pixels = new LightMap().draw(world, { settings: { ambient: 0x336699 } }, { width: 1, height: 1 });
  // The module starts with less than 32 MB.
  const large = new LightMap();
  assert.equal(large.draw(world, {}, { width: 4096, height: 4096 }).length, 1 << 26);
  large.dispose();
  assert.deepEqual([...pixels], [0x33, 0x66, 0x99, 255]);
  assert.equal(vertices.length, 16);
  assert.deepEqual(seen.vertices(), vertices);
  // These points do not fit in the scratch block.
  const zigzag = Array.from({ length: 20000 }, (_, i) => at(20 + i, i % 2));
  world.addLine(zigzag);
  assert.equal(world.raycast({ eye: at(20000.5, 9), direction: at(0, -1) }).distance, 8.5);
});

test("the calls for crowds give the single calls' answers", () => {
  const world = new World();
  world.addLine([5, -1, 5, 1]);
  const eyes = [
    { x: 0, y: 0 },
    { x: 9, y: 0 },
  ];
  const places = [10, 0, 10, 2.2, 10, 1.9];
  const queries = eyes.map((eye) => ({ eye }));
  assert.deepEqual([...world.seeCircles(queries, places, 0.5)], [0, 1, 1, 1, 1, 1]);
  assert.deepEqual([...world.seeCircles(queries.slice(0, 1), places, [3, 0, 0])], [1, 1, 0]);
  assert.deepEqual([...world.linesOfSight([0, 0], places)], [0, 1, 0]);
  assert.deepEqual([...world.linesOfSight({ x: 0, y: 0 }, places, { mask: 2 })], [1, 1, 1]);
  assert.deepEqual([...world.rayDistances(eyes, [2, 0, 1, 0], 7)], [5, 7]);
  assert.throws(() => world.seeCircles(queries, places, [1, 1]), /one radius/);
  assert.throws(() => world.linesOfSight([0, 0], places, {}, new Uint8Array(2)), /an answer for each/);
});

test("a path follows a door, and a sound comes round the corner", () => {
  const world = new World();
  const door = world.addLine([4, -9, 4, 3]);
  const finder = new PathFinder();
  const [from, goal] = [
    { x: 0, y: 0 },
    { x: 8, y: 0 },
  ];
  assert.deepEqual(finder.find(world, { from }, goal), {
    length: 10,
    reaches: true,
    points: Float32Array.of(0, 0, 4, 3, 8, 0),
  });
  assert.deepEqual(finder.distances(world, { from }, [goal]), [
    { length: 10, next: { x: 4, y: 3 }, reaches: true },
  ]);
  assert.equal(finder.find(world, { from, maxLength: 9 }, goal).points.length, 0);
  door.setEnabled(false);
  assert.equal(finder.find(world, { from, radius: 1 }, goal).length, 8);
  assert.throws(() => finder.find(world, { from, radius: -1 }, goal), /radius/);
});
