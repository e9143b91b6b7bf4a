// What release 1.2 added to the package's main entry: this program uses its new names, and must compile and pass.
// Users' code looks like it, so never edit it to suit a change. Pin additions in new files.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as sl from "sightline";

await sl.init();

const at = (x: number, y: number): sl.Vec2 => ({ x, y });

test("crowds and paths", () => {
  const world = new sl.World();
  world.addLine([4, -9, 4, 3]).setOptions({ thickness: 5 });
  assert.equal(world.allWallsIn({ min: at(0, 0), max: at(9, 9) }).length, 1);
  assert.deepEqual([...world.seeCircles([{ eye: at(0, 0) }], [8, 0], 0.5, new Uint8Array(1))], [0]);
  assert.deepEqual([...world.linesOfSight([0, 0], [8, 0], { mask: 2 }, new Uint8Array(1))], [1]);
  assert.deepEqual([...world.rayDistances([0, 0], [1, 0], 9, {}, new Float32Array(1))], [4]);
  assert.deepEqual(world.transmission({ x: 0, y: 0, z: 0 }, { x: 1, y: 0, z: 0 }), [1, 1, 1]);
  const finder = new sl.PathFinder(8);
  const query: sl.PathQuery = {
    from: at(0, 0),
    radius: 0,
    maxLength: 50,
    mask: 1,
    height: 0,
    nearest: true,
    ignore: [],
  };
  const path: sl.FoundPath = finder.find(world, query, at(8, 0));
  assert.deepEqual([path.length, path.reaches, path.points.length], [10, true, 6]);
  const ways: sl.PathDistance[] = finder.distances(world, query, [8, 0]);
  assert.deepEqual(ways, [{ length: 10, next: at(4, 3), reaches: true }]);
  assert.ok(finder.findCover(world, query, { eye: at(-1, 0) }).reaches);
  finder[Symbol.dispose]();
});

test("the field, and all that reads it", () => {
  const world = new sl.World();
  const tower = world.addBox(at(2, 2), { position: at(-30, 0), top: 6 });
  world.addBox(at(2, 2), { position: at(60, 60), material: "mist", thickness: 9 });
  const ramp: sl.RampStop[] = [{ t: 0, color: [0.5, 0.5, 0.5] }];
  const camera: sl.Camera = { rotation: Math.PI / 4, squash: 0.5, heightScale: 1 };
  const viewer: sl.VisibilityQuery = { eye: at(0, 0), range: 50, nightVision: 0x101010, nightRange: 5 };
  const field = new sl.LightField();
  field.update(world, {
    camera,
    lights: [{ position: at(0, 0), range: 100, ramp, receivers: 1 }],
    suns: [{ elevation: 1, receivers: 2 }],
    zones: [{ points: [0, 20, 9, 20, 0, 29], ambient: null, light: 0, haze: 0, bottom: 0, top: 9 }],
    viewers: [viewer],
    settings: { toneMapping: "keepHue", floor: 0, blend: "brightest", haze: 0x808080, hazeHeight: 0 },
  });
  const place: sl.Points3 = [5, 0, 1];
  const floats = new Float32Array(6);
  field.sampleInto(place, floats, 1);
  assert.deepEqual(field.sample([{ x: 5, y: 0, z: 1 }], 1)[0]?.light, [...floats.subarray(0, 3)]);
  assert.ok(field.lightAt(at(5, 0), 2)[0] > 0.9 && field.airAt(at(5, 0))[0] > 0.2);
  assert.equal(field.sightAt(at(-30, 0), tower), 1);
  for (const kind of ["light", "air", "direction"] satisfies sl.MapKind[])
    assert.ok(new sl.LightMap().draw(field, { width: 4, height: 4 }, kind)[0]);

  const mesh = new sl.UprightMesh();
  const surfaces: sl.Surface[] = world.surfacesOf(tower, camera);
  const batches: sl.UprightBatch[] = [
    mesh.buildSurfaces(field, surfaces),
    mesh.buildAll(field, [{ feet: at(1, 1), size: { width: 1, height: 1 }, receiver: 1 }]),
  ];
  assert.ok(batches.every((batch) => batch.parts.length > 0));
  const [own, team] = [new sl.ExploredMap({ cellSize: 1 }), new sl.ExploredMap({ cellSize: 1 })];
  own.reveal(field, viewer);
  team.merge(own);
  assert.ok(team.read({ min: at(1, 1), max: at(2, 2) }, { width: 1, height: 1 })[0]);
});
