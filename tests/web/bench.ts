// Times the package through its TypeScript interface, beside its rulers. `./dev npm bench` runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { init, loadScene, Polygon, type Vec2, World } from "sightline";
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
    `${title}: ${a.toPrecision(3)} µs; ${ruler}: ${b.toPrecision(3)} µs; ratio ${(Math.max(a, b) / Math.min(a, b)).toFixed(2)}`,
  );
}

/** Which of 2,000 circles each of 100 players sees. The single calls are spared those out of range. */
function crowd(world: World, entities: Vec2[]): void {
  const [radius, range] = [0.5, 40];
  const eyes = entities.slice(0, 100).map((eye) => ({ eye, range }));
  const centers = Float32Array.from(entities.flatMap(({ x, y }) => [x, y]));
  const [together, singly] = [0, 1].map(() => new Uint8Array(eyes.length * entities.length)) as [
    Uint8Array,
    Uint8Array,
  ];
  const polygon = new Polygon();
  const tick = () => {
    let at = 0;
    for (const query of eyes) {
      world.visibility(query, polygon);
      for (const center of entities) {
        const isNear = (center.x - query.eye.x) ** 2 + (center.y - query.eye.y) ** 2 <= (range + radius) ** 2;
        singly[at++] = isNear && polygon.circleExposure(center, radius) > 0 ? 1 : 0;
      }
    }
  };
  const batch = () => world.seeCircles(eyes, centers, radius, together);
  compare(
    "A crowd's tick in one call",
    () => time(50, batch),
    "single calls",
    () => time(5, tick),
  );
  assert.deepEqual(together, singly);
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
  const points = eyes.map(([x, y]) => ({ x, y }));
  const point = (i: number) => points[i % points.length] as Vec2;
  const native = (what: string) => () =>
    Number(execFileSync(`${root}/build-bench/tests/bench/time_rays`, [map, what], { encoding: "utf8" }));
  const ray = (i: number) => {
    const [eye, target] = [point(i), point(i + 1)];
    return world.raycast({ eye, direction: { x: target.x - eye.x, y: target.y - eye.y } });
  };
  const line = (i: number) => world.lineOfSight(point(i), point(i + 1));
  compare("A ray", () => time(400_000, ray), "native", native("rays"));
  compare("A line of sight", () => time(400_000, line), "native", native("lines"));
  crowd(world, points);
  compare(
    "A polygon on iron-harvest, with its vertices",
    () => time(10 * eyes.length, see),
    "visibility-polygon",
    () => time(50, (i) => compute(eyes[40 * i] as Position, segments)),
  );
}

/** The games of tests/bench, built as the package is and natively. */
function games(): void {
  const run = (program: string, ...values: string[]) =>
    execFileSync(program, values, { encoding: "utf8" }).trim();
  const native = `${root}/build-bench/tests/bench/time_game`;
  for (const name of run(native).split("\n")) {
    const ours = () => 1000 * Number(run("node", `${root}/build-web/time_game.cjs`, name));
    compare(name, ours, "native", () => 1000 * Number(run(native, name)));
  }
}

if (process.env.SIGHTLINE_TEST_DATA) await polygons(`${process.env.SIGHTLINE_TEST_DATA}/maps/iron-harvest`);
games();
