// Times the package through its TypeScript interface, beside its rulers. `./dev npm bench` runs this.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { init, LightMap, loadScene, Polygon, World } from "sightline";
import { compute, convertToSegments } from "visibility-polygon";
import { root } from "./support.js";

type Position = [number, number];

await init();

/** Microseconds of this process's CPU time for each call. */
function time(calls: number, work: (i: number) => unknown): number {
  const start = process.cpuUsage();
  for (let i = 0; i < calls; ++i) work(i);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / calls;
}

/** Runs the two in turn, and prints their medians. The first round only warms them. */
function compare(title: string, ours: () => number, ruler: string, theirs: () => number): void {
  const rounds = Array.from({ length: 6 }, () => [ours(), theirs()]).slice(1);
  const [a = 0, b = 0] = [0, 1].map(
    (side) => rounds.map((round) => round[side] ?? 0).sort((x, y) => x - y)[2],
  );
  console.log(
    `${title}: ${a.toFixed(1)} µs; ${ruler}: ${b.toFixed(1)} µs; ratio ${(Math.max(a, b) / Math.min(a, b)).toFixed(2)}`,
  );
}

async function polygons(map: string): Promise<void> {
  const world = new World();
  for (const wall of (await loadScene(`${map}.json`)).walls) world.addWall(wall);
  world.optimize();
  const eyes = readFileSync(`${map}.points`, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(",").map(Number) as Position);
  const rings: { points: Position[] }[] = JSON.parse(readFileSync(`${map}.json`, "utf8")).walls;
  const segments = convertToSegments(rings.map((ring) => ring.points));
  const seen = new Polygon();
  const see = (i: number) => {
    const [x, y] = eyes[i % eyes.length] as Position;
    return world.visibility({ eye: { x, y } }, seen).vertices();
  };
  compare(
    "A polygon on iron-harvest, with its vertices",
    () => time(10 * eyes.length, see),
    "visibility-polygon",
    () => time(50, (i) => compute(eyes[40 * i] as Position, segments)),
  );
}

async function lightMaps(sourceRadius: number): Promise<void> {
  let seed = 1;
  const random = (most: number) => {
    seed = (seed * 48271) % 2147483647;
    return (seed / 2147483647) * most;
  };
  const walls = Array.from({ length: 500 }, () => {
    const [x, y] = [2 + random(6), 2 + random(6)];
    return {
      kind: "solid",
      points: [
        [-x, -y],
        [x, -y],
        [x, y],
        [-x, y],
      ],
      position: [random(1280), random(720)],
      rotation: random(360),
    };
  });
  const lights = Array.from({ length: 64 }, () => ({
    position: [60 + random(1160), 60 + random(600)],
    range: 150,
    source_radius: sourceRadius,
  }));
  writeFileSync("crowd.json", JSON.stringify({ version: 1, ambient: "#101018", walls, lights }));
  const scene = await loadScene("crowd.json");
  const world = new World();
  for (const wall of scene.walls) world.addWall(wall);
  world.optimize();
  const map = new LightMap();
  const draw = (frame: number) => {
    const moved = scene.lights.map((light) => ({
      ...light,
      position: { x: light.position.x + frame / 4, y: light.position.y },
    }));
    return map.draw(world, { ...scene, lights: moved }, { width: 1280, height: 720 });
  };
  const native = () =>
    Number(execFileSync(`${root}/build/tests/c/time_light_map`, ["crowd.json", "20"], { encoding: "utf8" }));
  compare(`64 moving lights of radius ${sourceRadius} at 1280x720`, () => time(20, draw), "native", native);
}

if (process.env.SIGHTLINE_TEST_DATA) await polygons(`${process.env.SIGHTLINE_TEST_DATA}/maps/iron-harvest`);
await lightMaps(0);
await lightMaps(6);
