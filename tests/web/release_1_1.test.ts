// What release 1.1 made public in TypeScript: this program uses every name, and must compile and pass.
// Users' code looks like it, so never edit it to suit a change. Pin additions in new files.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as sl from "sightline";

await sl.init();

const at = (x: number, y: number): sl.Vec2 => ({ x, y });
const size: sl.Size = { width: 10, height: 10 };
const area: sl.Rect = { min: at(0, 0), max: at(10, 10) };
const white: sl.Rgb = [1, 1, 1];
const black: sl.Color = 0x000000;
const square: sl.Points = [0, 0, 10, 0, 10, 10, 0, 10];

function room(): { world: sl.World; box: sl.Shape } {
  const world = new sl.World();
  world.addLoop(square, { oneWay: false });
  const material: sl.Material = "opaque";
  const place: sl.ShapeOptions = { position: at(5, 5), rotation: 0, layers: 1, enabled: true };
  const box = world.addBox(at(1, 1), {
    ...place,
    bottom: 0,
    top: 2,
    material,
    color: white,
    emission: black,
  });
  world.optimize();
  return { world, box };
}

test("shapes", () => {
  const { world, box } = room();
  box.userData = "crate";
  box.setTransform(at(3, 3), 0);
  box.setEnabled(false);
  box.setLayers(2);
  box.setHeights(1, 3);
  for (const material of ["body", "glass"] as const) box.setMaterial(material);
  box.setColor(0xff0000);
  box.setEmission(white);
  assert.deepEqual([box.world, box.options.top, box.options.material], [world, 3, "glass"]);
  assert.ok(world.addCircle(1, { sides: 8 }).covers(at(0, 0)));
  assert.ok(!world.addSolid(square, { holes: [[1, 1, 3, 1, 3, 3, 1, 3]] }).covers(at(2, 2)));
  const grid: sl.Grid = { width: 2, height: 1, cellSize: at(1, 1), tiles: [1, 0] };
  const tiles = world.addGrid(grid);
  tiles.setTile(at(1, 0), true);
  assert.ok(tiles.tile(at(1, 0)));
  const line = world.addLine([at(0, 0), at(1, 1)]);
  line.remove();
  const stale: sl.ErrorCode = "staleShape";
  assert.throws(
    () => line.remove(),
    (error) => error instanceof sl.SightlineError && error.code === stale,
  );
  world.dispose();
});

test("queries", () => {
  const { world, box } = room();
  const filter: sl.Filter = { mask: 1, ignore: [], height: 1 };
  const eye = at(2, 5);
  const sight = { range: 50, direction: 0, cone: 7, arcTolerance: 0.01, rangeSoftness: 0 };
  const query: sl.VisibilityQuery = { ...filter, ...sight, eye, tallerThan: 0, bodies: true };
  const seen = world.visibility(query, new sl.Polygon());
  assert.deepEqual([seen.eye, seen.area, seen.bounds, seen.vertices().length], [eye, 70, area, 16]);
  const edge: sl.Edge | undefined = seen.edges().find(({ shape }) => shape === box);
  assert.deepEqual([edge?.kind, edge?.wall], ["wall", 3]);
  assert.ok(seen.contains(eye) && seen.sees(box) && seen.seenShapes().includes(box));
  assert.deepEqual([seen.circleExposure(at(8, 5), 0.5), seen.boxExposure(at(8, 5), at(1, 1), 0)], [0, 0]);
  seen.dispose();

  const above: sl.Vec3 = { ...eye, z: 3 };
  assert.ok(!world.lineOfSight(eye, at(8, 5), filter) && world.lineOfSight3d(above, { ...above, x: 8 }, {}));
  const ray: sl.RayQuery = { ...filter, eye, direction: at(1, 0), range: 3 };
  const hit: sl.RayHit = world.raycast(ray);
  assert.deepEqual(
    [hit.shape, hit.wall, hit.point.x, hit.normal.x, hit.distance, hit.cell.x],
    [box, 3, 4, -1, 2, -1],
  );
  assert.deepEqual([world.raycastAll(ray), Math.round(world.circleCast(ray, 1).clearPoint.x)], [[hit], 3]);
  assert.deepEqual([world.solidAt(at(5, 5), filter), world.solidsIn(area, filter)], [box, [box]]);
  assert.ok(world.pushOut(at(4.5, 5), 1, filter).x < 3.1 && world.pushClear(at(0.5, 5), 1, filter).x > 0.9);
  const wall: sl.Wall | undefined = world.wallsIn(area, filter)[0];
  assert.deepEqual(
    [wall?.from, wall?.to, wall?.shape.world, wall?.wall, wall?.solid, wall?.oneWay],
    [at(0, 0), at(10, 0), world, 0, false, false],
  );
});

test("light", () => {
  const { world, box } = room();
  const texture = new sl.LightTexture({ width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) });
  const common = { color: white, intensity: 1, direction: 0, mask: 1, ignore: [box] };
  const shape = { sourceRadius: 0.1, cone: 7, coneSoftness: 0, height: 3, texture };
  const falloffs = ["smooth", "linear", "inverseSquare", "none"] as const;
  const lights = falloffs.map(
    (falloff): sl.Light => ({ ...common, ...shape, position: at(2, 5), range: 9, falloff }),
  );
  const sun: sl.Sun = { ...common, elevation: 1, sourceAngle: 0 };
  const zone: sl.Zone = { points: square, ambient: black, fade: 1 };
  const sky: sl.Sky = { color: white, direction: 0, cone: 1 };
  const settings: sl.Settings = {
    ambient: black,
    shadowQuality: "high",
    wallDepth: 1,
    texelSize: 0,
    texelFilter: "linear",
    dither: false,
    overbright: false,
    toneMapping: "none",
    exposure: 1,
    remembered: black,
    unexplored: black,
    bounce: 0.5,
    sky,
    glowRange: 20,
    glowQuality: "low",
  };
  const choices: sl.Settings[] = [
    { shadowQuality: "hard", texelFilter: "nearest", toneMapping: "reinhard", glowQuality: "medium" },
    { shadowQuality: "low", toneMapping: "filmic", glowQuality: "high" },
    { shadowQuality: "medium", sky: null },
  ];
  const camera: sl.Camera = { target: at(0, 0), offset: at(0, 0), zoom: 1, rotation: 0, yUp: false };
  assert.deepEqual(sl.toWorld(camera, sl.toScreen(sl.fitCamera(area, size), at(1, 2))), at(1, 2));

  const first = new sl.ExploredMap({ area, cellSize: 1 });
  first.reveal(world, { eye: at(2, 5) });
  first.revealPolygon(square);
  const explored = new sl.ExploredMap(first.save());
  first.clear();
  assert.equal(explored.exploredAt(at(8, 5)), 1);

  const viewers = [{ eye: at(2, 5) }];
  const frame: sl.Frame = { lights, suns: [sun], zones: [zone], viewers, explored, camera, settings };
  const map = new sl.LightMap();
  const [empty, plain] = [new sl.World(), lights.map((light) => ({ ...light, ignore: [] }))];
  for (const choice of choices)
    assert.equal(
      map.draw(empty, { lights: plain, settings: { ...choice, toneMapping: "none" } }, size)[4 * 52],
      255,
    );
  assert.ok((map.drawUnclamped(world, frame, size)[4 * 52] ?? 0) > 3);
  const stats: sl.FrameStats = map.stats;
  assert.ok(stats.lightsDrawn >= 4 && stats.polygonsBuilt + stats.polygonsReused > 0);

  const meter = new sl.LightMeter();
  const [sample]: sl.LightSample[] = meter.sample(world, frame, [{ x: 2, y: 5, z: 0 }]);
  assert.ok(
    meter.lightAt(world, frame, at(2, 5))[0] > 3 && sample && sample.light[0] * sample.direction.z > 0,
  );
  const stance = { pivot: at(0.5, 1), body: box, flip: true, lift: 0, cells: { width: 1, height: 1 } };
  const sprite: sl.UprightSprite = { ...stance, feet: at(5, 5), size };
  const mesh = new sl.UprightMesh();
  const triangles: sl.UprightTriangles = mesh.build(world, frame, sprite);
  assert.deepEqual([triangles.vertices.length, triangles.indices.length], [40, 6]);
  for (const resource of [texture, explored, map, meter, mesh]) resource.dispose();
});

test("scenes", async () => {
  const file: sl.FileContents = JSON.stringify({
    version: 2,
    walls: [
      {
        name: "gate",
        role: "door",
        points: [
          [0, 0],
          [4, 4],
        ],
      },
    ],
    lights: [{ name: "lamp", position: [1, 1], range: 5 }],
  });
  const options: sl.LoadOptions = { walls: [], level: "", top: 3, requireWalls: false, readFile: () => file };
  const scene: sl.Scene = await sl.loadScene("scene.json", options);
  const [wall]: sl.SceneWall[] = scene.walls;
  assert.ok(wall && wall.kind !== "grid" && wall.points.length === 4 && wall.holes.length === 0);
  assert.deepEqual([wall.name, wall.role, new sl.World().addWall(wall).userData], ["gate", "door", wall]);
  const [light]: sl.SceneLight[] = scene.lights;
  assert.deepEqual([light?.name, light?.image, scene.settings.bounce], ["lamp", undefined, 0]);
  assert.deepEqual([scene.suns, scene.zones, scene.viewers, scene.bounds.max.x >= 4], [[], [], [], true]);
  assert.ok(Array.isArray(scene.warnings));
});

/** Only compiled, because Node has no WebGL. */
export function useWebGl(gl: WebGL2RenderingContext, color: WebGLTexture): sl.FrameStats {
  const renderer = new sl.WebGlLightRenderer(gl);
  const surfaces: sl.DrawOptions = { color, normal: color, emissive: color, height: color, heightScale: 1 };
  for (const pass of ["final", "light"] as const)
    renderer.draw(room().world, {}, { ...surfaces, pass, viewSize: size });
  const { stats } = renderer;
  renderer.dispose();
  return stats;
}
