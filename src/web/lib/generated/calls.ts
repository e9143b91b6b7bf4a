// Generated from src/api by `./dev api`. Edit the description there, and not this file.
import type { Heap } from "../heap.js";
import * as V from "../values.js";
import * as L from "./layouts.js";
import type * as T from "./types.js";

export function worldCreate(heap: Heap): V.Handle {
  const mark = heap.mark();
  try {
    const worldAt = heap.allocate(8);
    heap.check(heap.module._sl_world_create(worldAt));
    return V.readHandle(heap, worldAt);
  } finally {
    heap.release(mark);
  }
}

export function worldCopy(heap: Heap, world: V.Held): V.Handle {
  const mark = heap.mark();
  try {
    const copyAt = heap.allocate(8);
    heap.check(heap.module._sl_world_copy(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      copyAt
    ));
    return V.readHandle(heap, copyAt);
  } finally {
    heap.release(mark);
  }
}

export function worldOptimize(heap: Heap, world: V.Held): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_world_optimize(V.writeHeld(heap, heap.allocate(8), world, "world")));
  } finally {
    heap.release(mark);
  }
}

export function addLine(
  heap: Heap,
  world: V.Held,
  points: V.Points,
  options: T.ShapeOptions | undefined
): V.Handle {
  const mark = heap.mark();
  try {
    const pointsAt = V.putVec2List(heap, points, "points");
    const count = heap.count;
    const shapeAt = heap.allocate(8);
    heap.check(heap.module._sl_add_line(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      pointsAt,
      count,
      options === undefined ? 0 : L.writeShapeOptions(heap, heap.allocate(80), options, "options"),
      shapeAt
    ));
    return V.readHandle(heap, shapeAt);
  } finally {
    heap.release(mark);
  }
}

export function addLoop(
  heap: Heap,
  world: V.Held,
  points: V.Points,
  options: T.ShapeOptions | undefined
): V.Handle {
  const mark = heap.mark();
  try {
    const pointsAt = V.putVec2List(heap, points, "points");
    const count = heap.count;
    const shapeAt = heap.allocate(8);
    heap.check(heap.module._sl_add_loop(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      pointsAt,
      count,
      options === undefined ? 0 : L.writeShapeOptions(heap, heap.allocate(80), options, "options"),
      shapeAt
    ));
    return V.readHandle(heap, shapeAt);
  } finally {
    heap.release(mark);
  }
}

export function addSolid(
  heap: Heap,
  world: V.Held,
  points: V.Points,
  holes: readonly V.Points[],
  options: T.ShapeOptions | undefined
): V.Handle {
  const mark = heap.mark();
  try {
    const pointsAt = V.putVec2List(heap, points, "points");
    const count = heap.count;
    const holesAt = V.putList(heap, 8, V.writeRing, holes, "holes");
    const holeCount = heap.count;
    const shapeAt = heap.allocate(8);
    heap.check(heap.module._sl_add_solid(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      pointsAt,
      count,
      holesAt,
      holeCount,
      options === undefined ? 0 : L.writeShapeOptions(heap, heap.allocate(80), options, "options"),
      shapeAt
    ));
    return V.readHandle(heap, shapeAt);
  } finally {
    heap.release(mark);
  }
}

export function addBox(
  heap: Heap,
  world: V.Held,
  halfSize: V.Vec2,
  options: T.ShapeOptions | undefined
): V.Handle {
  const mark = heap.mark();
  try {
    const shapeAt = heap.allocate(8);
    heap.check(heap.module._sl_add_box(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeVec2(heap, heap.allocate(8), halfSize, "halfSize"),
      options === undefined ? 0 : L.writeShapeOptions(heap, heap.allocate(80), options, "options"),
      shapeAt
    ));
    return V.readHandle(heap, shapeAt);
  } finally {
    heap.release(mark);
  }
}

export function addCircle(
  heap: Heap,
  world: V.Held,
  radius: number,
  sides: number,
  options: T.ShapeOptions | undefined
): V.Handle {
  const mark = heap.mark();
  try {
    const shapeAt = heap.allocate(8);
    heap.check(heap.module._sl_add_circle(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.checkedNumber(radius, "radius"),
      V.checkedInteger(sides, "sides"),
      options === undefined ? 0 : L.writeShapeOptions(heap, heap.allocate(80), options, "options"),
      shapeAt
    ));
    return V.readHandle(heap, shapeAt);
  } finally {
    heap.release(mark);
  }
}

export function addGrid(
  heap: Heap,
  world: V.Held,
  cells: V.Size,
  cellSize: V.Vec2,
  tiles: ArrayLike<number>,
  options: T.ShapeOptions | undefined
): V.Handle {
  const mark = heap.mark();
  try {
    const tilesAt = V.putByteList(heap, tiles, "tiles");
    const count = heap.count;
    const shapeAt = heap.allocate(8);
    heap.check(heap.module._sl_add_grid(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeCells(heap, heap.allocate(8), cells, "cells"),
      V.writeVec2(heap, heap.allocate(8), cellSize, "cellSize"),
      tilesAt,
      count,
      options === undefined ? 0 : L.writeShapeOptions(heap, heap.allocate(80), options, "options"),
      shapeAt
    ));
    return V.readHandle(heap, shapeAt);
  } finally {
    heap.release(mark);
  }
}

export function remove(heap: Heap, world: V.Held, shape: V.Of<"shape">): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_remove(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape")
    ));
  } finally {
    heap.release(mark);
  }
}

export function setTransform(
  heap: Heap,
  world: V.Held,
  shape: V.Of<"shape">,
  position: V.Vec2,
  rotation: number
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_transform(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      V.writeVec2(heap, heap.allocate(8), position, "position"),
      V.checkedNumber(rotation, "rotation")
    ));
  } finally {
    heap.release(mark);
  }
}

export function setEnabled(
  heap: Heap,
  world: V.Held,
  shape: V.Of<"shape">,
  enabled: boolean
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_enabled(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      heap.word(V.writeBool(heap, heap.allocate(4), enabled, "enabled"))
    ));
  } finally {
    heap.release(mark);
  }
}

export function setLayers(heap: Heap, world: V.Held, shape: V.Of<"shape">, layers: number): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_layers(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      V.checkedInteger(layers, "layers")
    ));
  } finally {
    heap.release(mark);
  }
}

export function setHeights(
  heap: Heap,
  world: V.Held,
  shape: V.Of<"shape">,
  bottom: number,
  top: number
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_heights(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      V.checkedNumber(bottom, "bottom"),
      V.checkedNumber(top, "top")
    ));
  } finally {
    heap.release(mark);
  }
}

export function setMaterial(
  heap: Heap,
  world: V.Held,
  shape: V.Of<"shape">,
  material: T.Material
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_material(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      heap.word(L.writeMaterial(heap, heap.allocate(4), material, "material"))
    ));
  } finally {
    heap.release(mark);
  }
}

export function setColor(heap: Heap, world: V.Held, shape: V.Of<"shape">, color: V.Color): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_color(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      V.writeColor(heap, heap.allocate(12), color, "color")
    ));
  } finally {
    heap.release(mark);
  }
}

export function setEmission(
  heap: Heap,
  world: V.Held,
  shape: V.Of<"shape">,
  emission: V.Color
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_emission(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      V.writeColor(heap, heap.allocate(12), emission, "emission")
    ));
  } finally {
    heap.release(mark);
  }
}

export function setOptions(
  heap: Heap,
  world: V.Held,
  shape: V.Of<"shape">,
  options: T.ShapeOptions
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_options(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      L.writeShapeOptions(heap, heap.allocate(80), options, "options")
    ));
  } finally {
    heap.release(mark);
  }
}

export function setTile(
  heap: Heap,
  world: V.Held,
  grid: V.Of<"shape">,
  cell: V.Vec2,
  solid: boolean
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_set_tile(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), grid, "grid"),
      V.writeIvec2(heap, heap.allocate(8), cell, "cell"),
      heap.word(V.writeBool(heap, heap.allocate(4), solid, "solid"))
    ));
  } finally {
    heap.release(mark);
  }
}

export function hasShape(heap: Heap, world: V.Held, shape: V.Of<"shape">): boolean {
  const mark = heap.mark();
  try {
    const hasAt = heap.allocate(4);
    heap.check(heap.module._sl_has_shape(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      hasAt
    ));
    return V.readBool(heap, hasAt);
  } finally {
    heap.release(mark);
  }
}

export function getOptions(
  heap: Heap,
  world: V.Held,
  shape: V.Of<"shape">
): Required<T.ShapeOptions> {
  const mark = heap.mark();
  try {
    const optionsAt = V.blank(heap, 80);
    heap.check(heap.module._sl_get_options(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      optionsAt
    ));
    return L.readShapeOptions(heap, optionsAt);
  } finally {
    heap.release(mark);
  }
}

export function getTile(heap: Heap, world: V.Held, grid: V.Of<"shape">, cell: V.Vec2): boolean {
  const mark = heap.mark();
  try {
    const solidAt = heap.allocate(4);
    heap.check(heap.module._sl_get_tile(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), grid, "grid"),
      V.writeIvec2(heap, heap.allocate(8), cell, "cell"),
      solidAt
    ));
    return V.readBool(heap, solidAt);
  } finally {
    heap.release(mark);
  }
}

export function visibility(
  heap: Heap,
  world: V.Held,
  query: T.VisibilityQuery,
  polygon: V.Held
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_visibility(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeVisibilityQuery(heap, heap.allocate(72), query, "query"),
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon")
    ));
  } finally {
    heap.release(mark);
  }
}

export function lineOfSight(
  heap: Heap,
  world: V.Held,
  eye: V.Vec2,
  target: V.Vec2,
  filter: T.Filter | undefined
): boolean {
  const mark = heap.mark();
  try {
    const clearAt = heap.allocate(4);
    heap.check(heap.module._sl_line_of_sight(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeVec2(heap, heap.allocate(8), eye, "eye"),
      V.writeVec2(heap, heap.allocate(8), target, "target"),
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter"),
      clearAt
    ));
    return V.readBool(heap, clearAt);
  } finally {
    heap.release(mark);
  }
}

export function lineOfSight3d(
  heap: Heap,
  world: V.Held,
  eye: V.Vec3,
  target: V.Vec3,
  filter: T.Filter | undefined
): boolean {
  const mark = heap.mark();
  try {
    const clearAt = heap.allocate(4);
    heap.check(heap.module._sl_line_of_sight_3d(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeVec3(heap, heap.allocate(12), eye, "eye"),
      V.writeVec3(heap, heap.allocate(12), target, "target"),
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter"),
      clearAt
    ));
    return V.readBool(heap, clearAt);
  } finally {
    heap.release(mark);
  }
}

export function transmission(
  heap: Heap,
  world: V.Held,
  eye: V.Vec3,
  target: V.Vec3,
  filter: T.Filter | undefined
): V.Rgb {
  const mark = heap.mark();
  try {
    const partAt = heap.allocate(12);
    heap.check(heap.module._sl_transmission(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeVec3(heap, heap.allocate(12), eye, "eye"),
      V.writeVec3(heap, heap.allocate(12), target, "target"),
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter"),
      partAt
    ));
    return V.readColor(heap, partAt);
  } finally {
    heap.release(mark);
  }
}

export function raycast(
  heap: Heap,
  shapes: V.Shapes,
  world: V.Held,
  query: T.RayQuery
): T.RayHit {
  const mark = heap.mark();
  try {
    const hitAt = heap.allocate(48);
    heap.check(heap.module._sl_raycast(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeRayQuery(heap, heap.allocate(40), query, "query"),
      hitAt
    ));
    return L.readRayHit(heap, hitAt, shapes);
  } finally {
    heap.release(mark);
  }
}

export function raycastAll(
  heap: Heap,
  shapes: V.Shapes,
  world: V.Held,
  query: T.RayQuery
): T.RayHit[] {
  const mark = heap.mark();
  try {
    const hitsAt = heap.allocate(4);
    const countAt = heap.allocate(4);
    heap.check(heap.module._sl_raycast_all(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeRayQuery(heap, heap.allocate(40), query, "query"),
      hitsAt,
      countAt
    ));
    return V.readList(heap, 48, L.readRayHit, heap.word(hitsAt), heap.word(countAt), shapes);
  } finally {
    heap.release(mark);
  }
}

export function circleCast(
  heap: Heap,
  shapes: V.Shapes,
  world: V.Held,
  query: T.RayQuery,
  radius: number
): T.RayHit {
  const mark = heap.mark();
  try {
    const hitAt = heap.allocate(48);
    heap.check(heap.module._sl_circle_cast(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeRayQuery(heap, heap.allocate(40), query, "query"),
      V.checkedNumber(radius, "radius"),
      hitAt
    ));
    return L.readRayHit(heap, hitAt, shapes);
  } finally {
    heap.release(mark);
  }
}

export function isSeen(heap: Heap, world: V.Held, shape: V.Of<"shape">, sight: V.Held): boolean {
  const mark = heap.mark();
  try {
    const seenAt = heap.allocate(4);
    heap.check(heap.module._sl_is_seen(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      V.writeHeld(heap, heap.allocate(8), sight, "sight"),
      seenAt
    ));
    return V.readBool(heap, seenAt);
  } finally {
    heap.release(mark);
  }
}

export function covers(heap: Heap, world: V.Held, shape: V.Of<"shape">, point: V.Vec2): boolean {
  const mark = heap.mark();
  try {
    const coversAt = heap.allocate(4);
    heap.check(heap.module._sl_covers(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      coversAt
    ));
    return V.readBool(heap, coversAt);
  } finally {
    heap.release(mark);
  }
}

export function solidAt(
  heap: Heap,
  shapes: V.Shapes,
  world: V.Held,
  point: V.Vec2,
  filter: T.Filter | undefined
): V.Of<"shape"> | null {
  const mark = heap.mark();
  try {
    const solidAt = heap.allocate(8);
    heap.check(heap.module._sl_solid_at(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter"),
      solidAt
    ));
    return V.readShape(heap, solidAt, shapes);
  } finally {
    heap.release(mark);
  }
}

export function pushOut(
  heap: Heap,
  world: V.Held,
  point: V.Vec2,
  margin: number,
  filter: T.Filter | undefined
): V.Vec2 {
  const mark = heap.mark();
  try {
    const movedAt = heap.allocate(8);
    heap.check(heap.module._sl_push_out(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      V.checkedNumber(margin, "margin"),
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter"),
      movedAt
    ));
    return V.readVec2(heap, movedAt);
  } finally {
    heap.release(mark);
  }
}

export function pushClear(
  heap: Heap,
  world: V.Held,
  point: V.Vec2,
  margin: number,
  filter: T.Filter | undefined
): V.Vec2 {
  const mark = heap.mark();
  try {
    const movedAt = heap.allocate(8);
    heap.check(heap.module._sl_push_clear(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      V.checkedNumber(margin, "margin"),
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter"),
      movedAt
    ));
    return V.readVec2(heap, movedAt);
  } finally {
    heap.release(mark);
  }
}

export function wallsIn(
  heap: Heap,
  shapes: V.Shapes,
  world: V.Held,
  area: T.Rect,
  filter: T.Filter | undefined
): T.Wall[] {
  const mark = heap.mark();
  try {
    const wallsAt = heap.allocate(4);
    const countAt = heap.allocate(4);
    heap.check(heap.module._sl_walls_in(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeRect(heap, heap.allocate(16), area, "area"),
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter"),
      wallsAt,
      countAt
    ));
    return V.readList(heap, 36, L.readWall, heap.word(wallsAt), heap.word(countAt), shapes);
  } finally {
    heap.release(mark);
  }
}

export function allWallsIn(heap: Heap, shapes: V.Shapes, world: V.Held, area: T.Rect): T.Wall[] {
  const mark = heap.mark();
  try {
    const wallsAt = heap.allocate(4);
    const countAt = heap.allocate(4);
    heap.check(heap.module._sl_all_walls_in(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeRect(heap, heap.allocate(16), area, "area"),
      wallsAt,
      countAt
    ));
    return V.readList(heap, 36, L.readWall, heap.word(wallsAt), heap.word(countAt), shapes);
  } finally {
    heap.release(mark);
  }
}

export function solidsIn(
  heap: Heap,
  shapes: V.Shapes,
  world: V.Held,
  area: T.Rect,
  filter: T.Filter | undefined
): (V.Of<"shape"> | null)[] {
  const mark = heap.mark();
  try {
    const solidsAt = heap.allocate(4);
    const countAt = heap.allocate(4);
    heap.check(heap.module._sl_solids_in(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeRect(heap, heap.allocate(16), area, "area"),
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter"),
      solidsAt,
      countAt
    ));
    return V.readList(heap, 8, V.readShape, heap.word(solidsAt), heap.word(countAt), shapes);
  } finally {
    heap.release(mark);
  }
}

export function seeCircles(
  heap: Heap,
  world: V.Held,
  eyes: readonly T.VisibilityQuery[],
  centers: V.Points,
  radii: ArrayLike<number>,
  seen: Uint8Array | Uint8ClampedArray
): void {
  const mark = heap.mark();
  try {
    const eyesAt = V.putList(heap, 72, L.writeVisibilityQuery, eyes, "eyes");
    const eyeCount = heap.count;
    const centersAt = V.putVec2List(heap, centers, "centers");
    const centerCount = heap.count;
    const radiiAt = V.putFloatList(heap, radii, "radii");
    const radiusCount = heap.count;
    const seenAt = V.makeRoom(heap, seen, 1, "seen");
    const count = heap.count;
    heap.check(heap.module._sl_see_circles(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      eyesAt,
      eyeCount,
      centersAt,
      centerCount,
      radiiAt,
      radiusCount,
      seenAt,
      count
    ));
    V.copyOut(heap, seenAt, seen);
  } finally {
    heap.release(mark);
  }
}

export function linesOfSight(
  heap: Heap,
  world: V.Held,
  eyes: V.Points,
  targets: V.Points,
  clear: Uint8Array | Uint8ClampedArray,
  filter: T.Filter | undefined
): void {
  const mark = heap.mark();
  try {
    const eyesAt = V.putVec2List(heap, eyes, "eyes");
    const eyeCount = heap.count;
    const targetsAt = V.putVec2List(heap, targets, "targets");
    const targetCount = heap.count;
    const clearAt = V.makeRoom(heap, clear, 1, "clear");
    const count = heap.count;
    heap.check(heap.module._sl_lines_of_sight(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      eyesAt,
      eyeCount,
      targetsAt,
      targetCount,
      clearAt,
      count,
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter")
    ));
    V.copyOut(heap, clearAt, clear);
  } finally {
    heap.release(mark);
  }
}

export function rayDistances(
  heap: Heap,
  world: V.Held,
  eyes: V.Points,
  directions: V.Points,
  range: number,
  distances: Float32Array,
  filter: T.Filter | undefined
): void {
  const mark = heap.mark();
  try {
    const eyesAt = V.putVec2List(heap, eyes, "eyes");
    const eyeCount = heap.count;
    const directionsAt = V.putVec2List(heap, directions, "directions");
    const directionCount = heap.count;
    const distancesAt = V.makeRoom(heap, distances, 4, "distances");
    const count = heap.count;
    heap.check(heap.module._sl_ray_distances(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      eyesAt,
      eyeCount,
      directionsAt,
      directionCount,
      V.checkedNumber(range, "range"),
      distancesAt,
      count,
      filter === undefined ? 0 : L.writeFilter(heap, heap.allocate(20), filter, "filter")
    ));
    V.copyOut(heap, distancesAt, distances);
  } finally {
    heap.release(mark);
  }
}

export function polygonCreate(heap: Heap): V.Handle {
  const mark = heap.mark();
  try {
    const polygonAt = heap.allocate(8);
    heap.check(heap.module._sl_polygon_create(polygonAt));
    return V.readHandle(heap, polygonAt);
  } finally {
    heap.release(mark);
  }
}

export function polygonCopy(heap: Heap, polygon: V.Held): V.Handle {
  const mark = heap.mark();
  try {
    const copyAt = heap.allocate(8);
    heap.check(heap.module._sl_polygon_copy(
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon"),
      copyAt
    ));
    return V.readHandle(heap, copyAt);
  } finally {
    heap.release(mark);
  }
}

export function polygonOutline(heap: Heap, polygon: V.Held): T.Outline {
  const mark = heap.mark();
  try {
    const outlineAt = heap.allocate(20);
    heap.check(heap.module._sl_polygon_outline(
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon"),
      outlineAt
    ));
    return L.readOutline(heap, outlineAt);
  } finally {
    heap.release(mark);
  }
}

export function polygonArea(heap: Heap, polygon: V.Held): number {
  const mark = heap.mark();
  try {
    const areaAt = heap.allocate(8);
    heap.check(heap.module._sl_polygon_area(
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon"),
      areaAt
    ));
    return V.readDouble(heap, areaAt);
  } finally {
    heap.release(mark);
  }
}

export function polygonBounds(heap: Heap, polygon: V.Held): T.Rect {
  const mark = heap.mark();
  try {
    const boundsAt = heap.allocate(16);
    heap.check(heap.module._sl_polygon_bounds(
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon"),
      boundsAt
    ));
    return L.readRect(heap, boundsAt);
  } finally {
    heap.release(mark);
  }
}

export function polygonContains(heap: Heap, polygon: V.Held, point: V.Vec2): boolean {
  const mark = heap.mark();
  try {
    const containsAt = heap.allocate(4);
    heap.check(heap.module._sl_polygon_contains(
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      containsAt
    ));
    return V.readBool(heap, containsAt);
  } finally {
    heap.release(mark);
  }
}

export function polygonCircleExposure(
  heap: Heap,
  polygon: V.Held,
  center: V.Vec2,
  radius: number
): number {
  const mark = heap.mark();
  try {
    const shareAt = heap.allocate(8);
    heap.check(heap.module._sl_polygon_circle_exposure(
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon"),
      V.writeVec2(heap, heap.allocate(8), center, "center"),
      V.checkedNumber(radius, "radius"),
      shareAt
    ));
    return V.readDouble(heap, shareAt);
  } finally {
    heap.release(mark);
  }
}

export function polygonBoxExposure(
  heap: Heap,
  polygon: V.Held,
  center: V.Vec2,
  halfSize: V.Vec2,
  rotation: number
): number {
  const mark = heap.mark();
  try {
    const shareAt = heap.allocate(8);
    heap.check(heap.module._sl_polygon_box_exposure(
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon"),
      V.writeVec2(heap, heap.allocate(8), center, "center"),
      V.writeVec2(heap, heap.allocate(8), halfSize, "halfSize"),
      V.checkedNumber(rotation, "rotation"),
      shareAt
    ));
    return V.readDouble(heap, shareAt);
  } finally {
    heap.release(mark);
  }
}

export function polygonSeenShapes(
  heap: Heap,
  shapes: V.Shapes,
  polygon: V.Held
): (V.Of<"shape"> | null)[] {
  const mark = heap.mark();
  try {
    const shapesAt = heap.allocate(4);
    const countAt = heap.allocate(4);
    heap.check(heap.module._sl_polygon_seen_shapes(
      V.writeHeld(heap, heap.allocate(8), polygon, "polygon"),
      shapesAt,
      countAt
    ));
    return V.readList(heap, 8, V.readShape, heap.word(shapesAt), heap.word(countAt), shapes);
  } finally {
    heap.release(mark);
  }
}

export function pathFinderCreate(heap: Heap, megabytes: number): V.Handle {
  const mark = heap.mark();
  try {
    const finderAt = heap.allocate(8);
    heap.check(heap.module._sl_path_finder_create(
      V.checkedInteger(megabytes, "megabytes"),
      finderAt
    ));
    return V.readHandle(heap, finderAt);
  } finally {
    heap.release(mark);
  }
}

export function pathFinderFind(
  heap: Heap,
  finder: V.Held,
  world: V.Held,
  query: T.PathQuery,
  goal: V.Vec2
): T.FoundPath {
  const mark = heap.mark();
  try {
    const pathAt = heap.allocate(16);
    heap.check(heap.module._sl_path_finder_find(
      V.writeHeld(heap, heap.allocate(8), finder, "finder"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writePathQuery(heap, heap.allocate(40), query, "query"),
      V.writeVec2(heap, heap.allocate(8), goal, "goal"),
      pathAt
    ));
    return L.readPath(heap, pathAt);
  } finally {
    heap.release(mark);
  }
}

export function pathFinderDistances(
  heap: Heap,
  finder: V.Held,
  world: V.Held,
  query: T.PathQuery,
  places: V.Points
): T.PathDistance[] {
  const mark = heap.mark();
  try {
    const placesAt = V.putVec2List(heap, places, "places");
    const placeCount = heap.count;
    const distancesAt = heap.allocate(4);
    const countAt = heap.allocate(4);
    heap.check(heap.module._sl_path_finder_distances(
      V.writeHeld(heap, heap.allocate(8), finder, "finder"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writePathQuery(heap, heap.allocate(40), query, "query"),
      placesAt,
      placeCount,
      distancesAt,
      countAt
    ));
    return V.readList(heap, 16, L.readPathDistance, heap.word(distancesAt), heap.word(countAt));
  } finally {
    heap.release(mark);
  }
}

export function pathFinderFindCover(
  heap: Heap,
  finder: V.Held,
  world: V.Held,
  query: T.PathQuery,
  eye: T.VisibilityQuery
): T.FoundPath {
  const mark = heap.mark();
  try {
    const pathAt = heap.allocate(16);
    heap.check(heap.module._sl_path_finder_find_cover(
      V.writeHeld(heap, heap.allocate(8), finder, "finder"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writePathQuery(heap, heap.allocate(40), query, "query"),
      L.writeVisibilityQuery(heap, heap.allocate(72), eye, "eye"),
      pathAt
    ));
    return L.readPath(heap, pathAt);
  } finally {
    heap.release(mark);
  }
}

export function viewFit(heap: Heap, area: T.Rect, viewSize: V.Size): Required<T.Camera> {
  const mark = heap.mark();
  try {
    const cameraAt = V.blank(heap, 40);
    heap.check(heap.module._sl_view_fit(
      L.writeRect(heap, heap.allocate(16), area, "area"),
      V.writeSize(heap, heap.allocate(8), viewSize, "viewSize"),
      cameraAt
    ));
    return L.readView(heap, cameraAt);
  } finally {
    heap.release(mark);
  }
}

export function viewToScreen(
  heap: Heap,
  camera: T.Camera,
  world: V.Vec2,
  height: number
): V.Vec2 {
  const mark = heap.mark();
  try {
    const screenAt = heap.allocate(8);
    heap.check(heap.module._sl_view_to_screen(
      L.writeView(heap, heap.allocate(40), camera, "camera"),
      V.writeVec2(heap, heap.allocate(8), world, "world"),
      V.checkedNumber(height, "height"),
      screenAt
    ));
    return V.readVec2(heap, screenAt);
  } finally {
    heap.release(mark);
  }
}

export function viewToWorld(
  heap: Heap,
  camera: T.Camera,
  screen: V.Vec2,
  height: number
): V.Vec2 {
  const mark = heap.mark();
  try {
    const worldAt = heap.allocate(8);
    heap.check(heap.module._sl_view_to_world(
      L.writeView(heap, heap.allocate(40), camera, "camera"),
      V.writeVec2(heap, heap.allocate(8), screen, "screen"),
      V.checkedNumber(height, "height"),
      worldAt
    ));
    return V.readVec2(heap, worldAt);
  } finally {
    heap.release(mark);
  }
}

export function textureCreate(heap: Heap, size: V.Size, pixels: ArrayLike<number>): V.Handle {
  const mark = heap.mark();
  try {
    const pixelsAt = V.putByteList(heap, pixels, "pixels");
    const count = heap.count;
    const textureAt = heap.allocate(8);
    heap.check(heap.module._sl_texture_create(
      V.writeCells(heap, heap.allocate(8), size, "size"),
      pixelsAt,
      count,
      textureAt
    ));
    return V.readHandle(heap, textureAt);
  } finally {
    heap.release(mark);
  }
}

export function fieldCreate(heap: Heap, threads: number): V.Handle {
  const mark = heap.mark();
  try {
    const fieldAt = heap.allocate(8);
    heap.check(heap.module._sl_field_create(V.checkedNumber(threads, "threads"), fieldAt));
    return V.readHandle(heap, fieldAt);
  } finally {
    heap.release(mark);
  }
}

export function fieldUpdate(heap: Heap, field: V.Held, world: V.Held, frame: T.Frame): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_field_update(
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeFrame(heap, heap.allocate(80), frame, "frame")
    ));
  } finally {
    heap.release(mark);
  }
}

export function fieldLightAt(heap: Heap, field: V.Held, point: V.Vec2, receiver: number): V.Rgb {
  const mark = heap.mark();
  try {
    const lightAt = heap.allocate(12);
    heap.check(heap.module._sl_field_light_at(
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      V.checkedInteger(receiver, "receiver"),
      lightAt
    ));
    return V.readColor(heap, lightAt);
  } finally {
    heap.release(mark);
  }
}

export function fieldAirAt(heap: Heap, field: V.Held, point: V.Vec2): V.Rgb {
  const mark = heap.mark();
  try {
    const airAt = heap.allocate(12);
    heap.check(heap.module._sl_field_air_at(
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      airAt
    ));
    return V.readColor(heap, airAt);
  } finally {
    heap.release(mark);
  }
}

export function fieldSample(
  heap: Heap,
  field: V.Held,
  points: V.Points3,
  samples: Float32Array,
  receiver: number
): void {
  const mark = heap.mark();
  try {
    const pointsAt = V.putVec3List(heap, points, "points");
    const count = heap.count;
    const samplesAt = V.makeRoom(heap, samples, 24, "samples");
    const sampleCount = heap.count;
    heap.check(heap.module._sl_field_sample(
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      pointsAt,
      count,
      samplesAt,
      sampleCount,
      V.checkedInteger(receiver, "receiver")
    ));
    V.copyOut(heap, samplesAt, samples);
  } finally {
    heap.release(mark);
  }
}

export function fieldSightAt(
  heap: Heap,
  field: V.Held,
  point: V.Vec2,
  shape: V.Of<"shape"> | undefined
): number {
  const mark = heap.mark();
  try {
    const shareAt = heap.allocate(4);
    heap.check(heap.module._sl_field_sight_at(
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      shape === undefined ? V.noShape(heap) : V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      shareAt
    ));
    return V.readFloat(heap, shareAt);
  } finally {
    heap.release(mark);
  }
}

export function exploredCreate(heap: Heap, area: T.Rect, cellSize: number): V.Handle {
  const mark = heap.mark();
  try {
    const mapAt = heap.allocate(8);
    heap.check(heap.module._sl_explored_create(
      L.writeRect(heap, heap.allocate(16), area, "area"),
      V.checkedNumber(cellSize, "cellSize"),
      mapAt
    ));
    return V.readHandle(heap, mapAt);
  } finally {
    heap.release(mark);
  }
}

export function exploredCreateEndless(heap: Heap, cellSize: number): V.Handle {
  const mark = heap.mark();
  try {
    const mapAt = heap.allocate(8);
    heap.check(heap.module._sl_explored_create_endless(V.checkedNumber(cellSize, "cellSize"), mapAt));
    return V.readHandle(heap, mapAt);
  } finally {
    heap.release(mark);
  }
}

export function exploredReveal(
  heap: Heap,
  map: V.Held,
  world: V.Held,
  viewer: T.VisibilityQuery
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_explored_reveal(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeVisibilityQuery(heap, heap.allocate(72), viewer, "viewer")
    ));
  } finally {
    heap.release(mark);
  }
}

export function exploredRevealLit(
  heap: Heap,
  map: V.Held,
  field: V.Held,
  viewer: T.VisibilityQuery
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_explored_reveal_lit(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      L.writeVisibilityQuery(heap, heap.allocate(72), viewer, "viewer")
    ));
  } finally {
    heap.release(mark);
  }
}

export function exploredRevealPolygon(heap: Heap, map: V.Held, points: V.Points): void {
  const mark = heap.mark();
  try {
    const pointsAt = V.putVec2List(heap, points, "points");
    const count = heap.count;
    heap.check(heap.module._sl_explored_reveal_polygon(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      pointsAt,
      count
    ));
  } finally {
    heap.release(mark);
  }
}

export function exploredMerge(heap: Heap, map: V.Held, other: V.Held): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_explored_merge(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      V.writeHeld(heap, heap.allocate(8), other, "other")
    ));
  } finally {
    heap.release(mark);
  }
}

export function exploredClear(heap: Heap, map: V.Held): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_explored_clear(V.writeHeld(heap, heap.allocate(8), map, "map")));
  } finally {
    heap.release(mark);
  }
}

export function exploredAt(heap: Heap, map: V.Held, point: V.Vec2): number {
  const mark = heap.mark();
  try {
    const shareAt = heap.allocate(4);
    heap.check(heap.module._sl_explored_at(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      shareAt
    ));
    return V.readFloat(heap, shareAt);
  } finally {
    heap.release(mark);
  }
}

export function exploredRead(
  heap: Heap,
  map: V.Held,
  area: T.Rect,
  size: V.Size,
  pixels: Uint8Array | Uint8ClampedArray
): void {
  const mark = heap.mark();
  try {
    const pixelsAt = V.makeRoom(heap, pixels, 1, "pixels");
    const count = heap.count;
    heap.check(heap.module._sl_explored_read(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      L.writeRect(heap, heap.allocate(16), area, "area"),
      V.writeCells(heap, heap.allocate(8), size, "size"),
      pixelsAt,
      count
    ));
    V.copyOut(heap, pixelsAt, pixels);
  } finally {
    heap.release(mark);
  }
}

export function exploredSave(heap: Heap, map: V.Held): Uint8Array<ArrayBuffer> {
  const mark = heap.mark();
  try {
    const bytesAt = heap.allocate(4);
    const countAt = heap.allocate(4);
    heap.check(heap.module._sl_explored_save(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      bytesAt,
      countAt
    ));
    return V.readByteList(heap, heap.word(bytesAt), heap.word(countAt));
  } finally {
    heap.release(mark);
  }
}

export function exploredRestore(heap: Heap, bytes: ArrayLike<number>): V.Handle {
  const mark = heap.mark();
  try {
    const bytesAt = V.putByteList(heap, bytes, "bytes");
    const count = heap.count;
    const mapAt = heap.allocate(8);
    heap.check(heap.module._sl_explored_restore(bytesAt, count, mapAt));
    return V.readHandle(heap, mapAt);
  } finally {
    heap.release(mark);
  }
}

export function lightMapCreate(heap: Heap, threads: number): V.Handle {
  const mark = heap.mark();
  try {
    const mapAt = heap.allocate(8);
    heap.check(heap.module._sl_light_map_create(V.checkedNumber(threads, "threads"), mapAt));
    return V.readHandle(heap, mapAt);
  } finally {
    heap.release(mark);
  }
}

export function lightMapDrawField(
  heap: Heap,
  map: V.Held,
  field: V.Held,
  size: V.Size,
  pixels: Uint8Array | Uint8ClampedArray,
  kind: T.MapKind
): void {
  const mark = heap.mark();
  try {
    const pixelsAt = V.makeRoom(heap, pixels, 1, "pixels");
    const count = heap.count;
    heap.check(heap.module._sl_light_map_draw_field(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      V.writeCells(heap, heap.allocate(8), size, "size"),
      pixelsAt,
      count,
      heap.word(L.writeMapKind(heap, heap.allocate(4), kind, "kind"))
    ));
    V.copyOut(heap, pixelsAt, pixels);
  } finally {
    heap.release(mark);
  }
}

export function lightMapDrawFieldUnclamped(
  heap: Heap,
  map: V.Held,
  field: V.Held,
  size: V.Size,
  pixels: Float32Array,
  kind: T.MapKind
): void {
  const mark = heap.mark();
  try {
    const pixelsAt = V.makeRoom(heap, pixels, 4, "pixels");
    const count = heap.count;
    heap.check(heap.module._sl_light_map_draw_field_unclamped(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      V.writeCells(heap, heap.allocate(8), size, "size"),
      pixelsAt,
      count,
      heap.word(L.writeMapKind(heap, heap.allocate(4), kind, "kind"))
    ));
    V.copyOut(heap, pixelsAt, pixels);
  } finally {
    heap.release(mark);
  }
}

export function lightMapDraw(
  heap: Heap,
  map: V.Held,
  world: V.Held,
  frame: T.Frame,
  size: V.Size
): number {
  const mark = heap.mark();
  try {
    const pixelsAt = heap.allocate(4);
    heap.check(heap.module._sl_light_map_draw(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeFrame(heap, heap.allocate(80), frame, "frame"),
      V.writeCells(heap, heap.allocate(8), size, "size"),
      pixelsAt
    ));
    return V.readPointer(heap, pixelsAt);
  } finally {
    heap.release(mark);
  }
}

export function lightMapDrawUnclamped(
  heap: Heap,
  map: V.Held,
  world: V.Held,
  frame: T.Frame,
  size: V.Size
): number {
  const mark = heap.mark();
  try {
    const pixelsAt = heap.allocate(4);
    heap.check(heap.module._sl_light_map_draw_unclamped(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeFrame(heap, heap.allocate(80), frame, "frame"),
      V.writeCells(heap, heap.allocate(8), size, "size"),
      pixelsAt
    ));
    return V.readPointer(heap, pixelsAt);
  } finally {
    heap.release(mark);
  }
}

export function lightMapStats(heap: Heap, map: V.Held): T.FrameStats {
  const mark = heap.mark();
  try {
    const statsAt = V.blank(heap, 16);
    heap.check(heap.module._sl_light_map_stats(
      V.writeHeld(heap, heap.allocate(8), map, "map"),
      statsAt
    ));
    return L.readStats(heap, statsAt);
  } finally {
    heap.release(mark);
  }
}

export function meterCreate(heap: Heap): V.Handle {
  const mark = heap.mark();
  try {
    const meterAt = heap.allocate(8);
    heap.check(heap.module._sl_meter_create(meterAt));
    return V.readHandle(heap, meterAt);
  } finally {
    heap.release(mark);
  }
}

export function meterLightAt(
  heap: Heap,
  meter: V.Held,
  world: V.Held,
  frame: T.Frame,
  point: V.Vec2
): V.Rgb {
  const mark = heap.mark();
  try {
    const lightAt = heap.allocate(12);
    heap.check(heap.module._sl_meter_light_at(
      V.writeHeld(heap, heap.allocate(8), meter, "meter"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeFrame(heap, heap.allocate(80), frame, "frame"),
      V.writeVec2(heap, heap.allocate(8), point, "point"),
      lightAt
    ));
    return V.readColor(heap, lightAt);
  } finally {
    heap.release(mark);
  }
}

export function meterSample(
  heap: Heap,
  meter: V.Held,
  world: V.Held,
  frame: T.Frame,
  points: V.Points3,
  samples: Float32Array
): void {
  const mark = heap.mark();
  try {
    const pointsAt = V.putVec3List(heap, points, "points");
    const count = heap.count;
    const samplesAt = V.makeRoom(heap, samples, 24, "samples");
    heap.check(heap.module._sl_meter_sample(
      V.writeHeld(heap, heap.allocate(8), meter, "meter"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeFrame(heap, heap.allocate(80), frame, "frame"),
      pointsAt,
      count,
      samplesAt
    ));
    V.copyOut(heap, samplesAt, samples);
  } finally {
    heap.release(mark);
  }
}

export function surfacesOf(
  heap: Heap,
  world: V.Held,
  shape: V.Of<"shape">,
  camera: T.Camera
): T.SurfacePlace[] {
  const mark = heap.mark();
  try {
    const placesAt = heap.allocate(4);
    const countAt = heap.allocate(4);
    heap.check(heap.module._sl_surfaces_of(
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      V.writeHeld(heap, heap.allocate(8), shape, "shape"),
      L.writeView(heap, heap.allocate(40), camera, "camera"),
      placesAt,
      countAt
    ));
    return V.readList(heap, 40, L.readSurfacePlace, heap.word(placesAt), heap.word(countAt));
  } finally {
    heap.release(mark);
  }
}

export function uprightCreate(heap: Heap): V.Handle {
  const mark = heap.mark();
  try {
    const meshAt = heap.allocate(8);
    heap.check(heap.module._sl_upright_create(meshAt));
    return V.readHandle(heap, meshAt);
  } finally {
    heap.release(mark);
  }
}

export function uprightBuildAll(
  heap: Heap,
  mesh: V.Held,
  field: V.Held,
  sprites: readonly T.UprightSprite[],
  parts: Int32Array
): T.Triangles {
  const mark = heap.mark();
  try {
    const spritesAt = V.putList(heap, 56, L.writeSprite, sprites, "sprites");
    const count = heap.count;
    const partsAt = V.makeRoom(heap, parts, 16, "parts");
    const partCount = heap.count;
    const trianglesAt = heap.allocate(16);
    heap.check(heap.module._sl_upright_build_all(
      V.writeHeld(heap, heap.allocate(8), mesh, "mesh"),
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      spritesAt,
      count,
      partsAt,
      partCount,
      trianglesAt
    ));
    V.copyOut(heap, partsAt, parts);
    return L.readTriangles(heap, trianglesAt);
  } finally {
    heap.release(mark);
  }
}

export function uprightBuildSurfaces(
  heap: Heap,
  mesh: V.Held,
  field: V.Held,
  surfaces: readonly T.Surface[],
  parts: Int32Array
): T.Triangles {
  const mark = heap.mark();
  try {
    const surfacesAt = V.putList(heap, 68, L.writeSurface, surfaces, "surfaces");
    const count = heap.count;
    const partsAt = V.makeRoom(heap, parts, 16, "parts");
    const partCount = heap.count;
    const trianglesAt = heap.allocate(16);
    heap.check(heap.module._sl_upright_build_surfaces(
      V.writeHeld(heap, heap.allocate(8), mesh, "mesh"),
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      surfacesAt,
      count,
      partsAt,
      partCount,
      trianglesAt
    ));
    V.copyOut(heap, partsAt, parts);
    return L.readTriangles(heap, trianglesAt);
  } finally {
    heap.release(mark);
  }
}

export function uprightBuild(
  heap: Heap,
  mesh: V.Held,
  world: V.Held,
  frame: T.Frame,
  sprite: T.UprightSprite
): T.Triangles {
  const mark = heap.mark();
  try {
    const trianglesAt = heap.allocate(16);
    heap.check(heap.module._sl_upright_build(
      V.writeHeld(heap, heap.allocate(8), mesh, "mesh"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeFrame(heap, heap.allocate(80), frame, "frame"),
      L.writeSprite(heap, heap.allocate(56), sprite, "sprite"),
      trianglesAt
    ));
    return L.readTriangles(heap, trianglesAt);
  } finally {
    heap.release(mark);
  }
}

export function glCreate(heap: Heap, getProcAddress: number, threads: number): V.Handle {
  const mark = heap.mark();
  try {
    const glAt = heap.allocate(8);
    heap.check(heap.module._sl_gl_create(
      V.checkedNumber(getProcAddress, "getProcAddress"),
      V.checkedNumber(threads, "threads"),
      glAt
    ));
    return V.readHandle(heap, glAt);
  } finally {
    heap.release(mark);
  }
}

export function glDrawField(
  heap: Heap,
  gl: V.Held,
  field: V.Held,
  options: T.GlDrawOptions | undefined
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_gl_draw_field(
      V.writeHeld(heap, heap.allocate(8), gl, "gl"),
      V.writeHeld(heap, heap.allocate(8), field, "field"),
      options === undefined ? 0 : L.writeDrawOptions(heap, heap.allocate(44), options, "options")
    ));
  } finally {
    heap.release(mark);
  }
}

export function glDraw(
  heap: Heap,
  gl: V.Held,
  world: V.Held,
  frame: T.Frame,
  options: T.GlDrawOptions | undefined
): void {
  const mark = heap.mark();
  try {
    heap.check(heap.module._sl_gl_draw(
      V.writeHeld(heap, heap.allocate(8), gl, "gl"),
      V.writeHeld(heap, heap.allocate(8), world, "world"),
      L.writeFrame(heap, heap.allocate(80), frame, "frame"),
      options === undefined ? 0 : L.writeDrawOptions(heap, heap.allocate(44), options, "options")
    ));
  } finally {
    heap.release(mark);
  }
}

export function glStats(heap: Heap, gl: V.Held): T.FrameStats {
  const mark = heap.mark();
  try {
    const statsAt = V.blank(heap, 16);
    heap.check(heap.module._sl_gl_stats(V.writeHeld(heap, heap.allocate(8), gl, "gl"), statsAt));
    return L.readStats(heap, statsAt);
  } finally {
    heap.release(mark);
  }
}

export function sceneLoad(
  heap: Heap,
  path: string,
  options: T.LoadOptions | undefined
): V.Handle {
  const mark = heap.mark();
  try {
    const sceneAt = heap.allocate(8);
    heap.check(heap.module._sl_scene_load(
      heap.word(V.writeText(heap, heap.allocate(4), path, "path")),
      options === undefined ? 0 : L.writeLoadOptions(heap, heap.allocate(32), options, "options"),
      sceneAt
    ));
    return V.readHandle(heap, sceneAt);
  } finally {
    heap.release(mark);
  }
}

export function sceneCreateWorld(heap: Heap, scene: V.Held): V.Handle {
  const mark = heap.mark();
  try {
    const worldAt = heap.allocate(8);
    heap.check(heap.module._sl_scene_create_world(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      worldAt
    ));
    return V.readHandle(heap, worldAt);
  } finally {
    heap.release(mark);
  }
}

export function sceneGetInfo(heap: Heap, scene: V.Held): T.SceneInfo {
  const mark = heap.mark();
  try {
    const infoAt = V.blank(heap, 48);
    heap.check(heap.module._sl_scene_get_info(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      infoAt
    ));
    return L.readSceneInfo(heap, infoAt);
  } finally {
    heap.release(mark);
  }
}

export function sceneGetPicture(heap: Heap, scene: V.Held): [T.ImageFile, T.Rect, number] {
  const mark = heap.mark();
  try {
    const imageAt = heap.allocate(12);
    const areaAt = heap.allocate(16);
    const pixelsPerGridAt = heap.allocate(4);
    heap.check(heap.module._sl_scene_get_picture(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      imageAt,
      areaAt,
      pixelsPerGridAt
    ));
    return [L.readImage(heap, imageAt), L.readRect(heap, areaAt), V.readFloat(heap, pixelsPerGridAt)];
  } finally {
    heap.release(mark);
  }
}

export function sceneGetView(heap: Heap, scene: V.Held): Required<T.Camera> {
  const mark = heap.mark();
  try {
    const cameraAt = V.blank(heap, 40);
    heap.check(heap.module._sl_scene_get_view(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      cameraAt
    ));
    return L.readView(heap, cameraAt);
  } finally {
    heap.release(mark);
  }
}

export function sceneGetSettings(heap: Heap, scene: V.Held): Required<T.Settings> {
  const mark = heap.mark();
  try {
    const settingsAt = V.blank(heap, 136);
    heap.check(heap.module._sl_scene_get_settings(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      settingsAt
    ));
    return L.readSettings(heap, settingsAt);
  } finally {
    heap.release(mark);
  }
}

export function sceneGetWall(
  heap: Heap,
  shapes: V.Shapes,
  scene: V.Held,
  index: number
): [T.SceneShape, Required<T.ShapeOptions>] {
  const mark = heap.mark();
  try {
    const wallAt = V.blank(heap, 60);
    const optionsAt = V.blank(heap, 80);
    heap.check(heap.module._sl_scene_get_wall(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      V.checkedInteger(index, "index"),
      wallAt,
      optionsAt
    ));
    return [L.readSceneWall(heap, wallAt, shapes), L.readShapeOptions(heap, optionsAt, shapes)];
  } finally {
    heap.release(mark);
  }
}

export function sceneGetLight(
  heap: Heap,
  scene: V.Held,
  index: number
): [T.Light, string, T.ImageFile] {
  const mark = heap.mark();
  try {
    const lightAt = V.blank(heap, 88);
    const nameAt = heap.allocate(4);
    const textureAt = heap.allocate(12);
    heap.check(heap.module._sl_scene_get_light(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      V.checkedInteger(index, "index"),
      lightAt,
      nameAt,
      textureAt
    ));
    return [L.readLight(heap, lightAt), V.readText(heap, nameAt), L.readImage(heap, textureAt)];
  } finally {
    heap.release(mark);
  }
}

export function sceneGetSun(heap: Heap, scene: V.Held, index: number): [T.Sun, string] {
  const mark = heap.mark();
  try {
    const sunAt = V.blank(heap, 52);
    const nameAt = heap.allocate(4);
    heap.check(heap.module._sl_scene_get_sun(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      V.checkedInteger(index, "index"),
      sunAt,
      nameAt
    ));
    return [L.readSun(heap, sunAt), V.readText(heap, nameAt)];
  } finally {
    heap.release(mark);
  }
}

export function sceneGetZone(
  heap: Heap,
  scene: V.Held,
  index: number
): [Required<T.Zone>, string] {
  const mark = heap.mark();
  try {
    const zoneAt = V.blank(heap, 76);
    const nameAt = heap.allocate(4);
    heap.check(heap.module._sl_scene_get_zone(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      V.checkedInteger(index, "index"),
      zoneAt,
      nameAt
    ));
    return [L.readZone(heap, zoneAt), V.readText(heap, nameAt)];
  } finally {
    heap.release(mark);
  }
}

export function sceneGetViewer(
  heap: Heap,
  scene: V.Held,
  index: number
): [T.VisibilityQuery, string] {
  const mark = heap.mark();
  try {
    const viewerAt = V.blank(heap, 72);
    const nameAt = heap.allocate(4);
    heap.check(heap.module._sl_scene_get_viewer(
      V.writeHeld(heap, heap.allocate(8), scene, "scene"),
      V.checkedInteger(index, "index"),
      viewerAt,
      nameAt
    ));
    return [L.readVisibilityQuery(heap, viewerAt), V.readText(heap, nameAt)];
  } finally {
    heap.release(mark);
  }
}
