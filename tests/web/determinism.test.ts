// Replays the steps that tests/visibility/determinism.cpp writes, and must come to the same three hashes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  init,
  PathFinder,
  Polygon,
  type RayHit,
  type Shape,
  SightlineError,
  type Vec2,
  World,
} from "sightline";
import { root } from "./support.js";

await init();

let hash = 1n;
let world = new World();
let shapes: Shape[] = [];
let shape: Shape;
let numbers: number[] = [];
const rings: number[][] = [];
const seen = new Polygon();
const finder = new PathFinder();

const real = (i: number) => numbers[i] as number;
const point = (i: number): Vec2 => ({ x: real(i), y: real(i + 1) });

function mix(bits: bigint | boolean): void {
  hash = BigInt.asUintN(64, (hash ^ BigInt(bits)) * 0x9e3779b97f4a7c15n);
  hash ^= hash >> 31n;
}

function mixReals(...values: (number | Vec2)[]): void {
  const reals = values.flatMap((value) => (typeof value === "number" ? [value] : [value.x, value.y]));
  for (const bits of new BigUint64Array(Float64Array.from(reals).buffer)) mix(bits);
}

function mixWall(of: Shape | null, wall: number): void {
  const { index = 0, generation = 0 } = (of as { handle?: Record<string, number> } | null)?.handle ?? {};
  mix((BigInt(index) << 40n) | (BigInt(generation) << 24n) | BigInt(wall));
}

function mixHit(hit: RayHit, ...more: Vec2[]): void {
  mixWall(hit.shape, hit.wall);
  mixReals(hit.point, hit.normal, ...more, hit.distance);
}

/** Some steps are meant to be refused. If the wrong ones are, the hash shows it. */
function attempt<Answer>(work: () => Answer): Answer | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof SightlineError) return undefined;
    throw error;
  }
}

function look() {
  const filter = { mask: real(5), height: real(6) };
  const from = { ...filter, eye: point(0), range: real(2) };
  const query = { ...from, direction: real(3), cone: real(4), tallerThan: real(7), bodies: real(8) !== 0 };
  mixReals(...world.visibility(query, seen).vertices());
  return { filter, eye: point(0), target: point(9), unit: real(14), ray: { ...from, direction: point(12) } };
}

const steps: Record<string, () => unknown> = {
  world() {
    world = new World();
    shapes = [world.addCircle(real(0), { sides: real(1) })].slice(0, real(2));
  },
  ring: () => rings.push(numbers),
  add() {
    const [points = [], ...holes] = rings.splice(0);
    const flags = { enabled: real(5) !== 0, oneWay: real(6) !== 0 };
    const options = { position: point(1), rotation: real(3), layers: real(4), ...flags, holes };
    const grid = { width: real(7), height: real(8), cellSize: point(9), tiles: numbers.slice(11) };
    const add = (["addLine", "addLoop", "addSolid"] as const)[real(0)];
    shapes.push(add ? world[add](points, options) : world.addGrid(grid, options));
  },
  pick() {
    shape = shapes[real(0)] as Shape;
  },
  edit() {
    if (real(0) === 3) shape.remove();
    if (real(0) === 4) shape.setEnabled(real(1) !== 0);
    if (real(0) === 5) shape.setTile({ x: 0, y: real(1) }, true);
    if (real(0) === 6) world.optimize();
    if (real(0) > 6) shape.setTransform(point(2), real(4));
  },
  raise() {
    shape.setOptions({ bottom: real(0), top: real(1) });
    shape.setMaterial((["opaque", "body", "glass"] as const)[real(2)] ?? "opaque");
  },
  walk() {
    const query = { from: point(0), radius: real(2), nearest: true };
    for (const path of [
      finder.find(world, query, point(3)),
      finder.findCover(world, query, { eye: point(3) }),
    ])
      mixReals(path.length, ...path.points);
  },
  ask() {
    const { eye, target, unit, ray } = look();
    for (const edge of seen.edges())
      mixWall(edge.shape, 4 * edge.wall + ["wall", "shadow", "arc", "limit"].indexOf(edge.kind));
    mixReals(
      seen.area,
      seen.circleExposure(target, unit),
      seen.boxExposure(target, { x: unit, y: unit }, real(3)),
    );
    mix(seen.contains(target));
    mix(world.lineOfSight(eye, target));
    attempt(() => mixReals(world.pushOut(target, unit / 4)));
    mixHit(world.raycast(ray));
  },
  ask_by_height() {
    const { filter, eye, target, unit, ray } = look();
    mix(attempt(() => seen.sees(shape)) ?? false);
    mix(world.lineOfSight(eye, target, filter));
    mix(world.lineOfSight3d({ ...eye, z: filter.height }, { ...target, z: real(11) }, filter));
    mixWall(world.solidAt(target, filter), 0);
    attempt(() => mixReals(world.pushClear(target, unit / 4, filter)));
    for (const hit of [...world.raycastAll(ray), world.raycast(ray), world.circleCast(ray, unit / 2)])
      mixHit(hit, hit.clearPoint);
  },
};

test("each determinism hash holds through TypeScript", () => {
  execFileSync(`${root}/build/tests/visibility/determinism`, ["steps.txt"]);
  let hashes = 0;
  for (const line of readFileSync("steps.txt", "utf8").trim().split("\n")) {
    const [name = "", ...words] = line.split(" ");
    numbers = words.map(Number);
    if (name === "hash") {
      assert.equal(hash, (BigInt(real(0)) << 32n) | BigInt(real(1)));
      hash = 1n;
      ++hashes;
    } else {
      attempt(steps[name] ?? assert.fail(name));
    }
  }
  assert.equal(hashes, 3);
});
