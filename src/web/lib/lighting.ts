// Light on the CPU, as a picture or on upright sprites, and cameras.
import { LightField } from "./field.js";
import * as calls from "./generated/calls.js";
import type { Triangles } from "./generated/types.js";
import { engine } from "./loading.js";
import { pixelCount } from "./pictures.js";
import { Resource } from "./resource.js";
import type * as T from "./types.js";
import { copyOut } from "./values.js";
import type { World } from "./world.js";

type Pixels = Uint8ClampedArray<ArrayBuffer>;
type Floats = Float32Array<ArrayBuffer>;

/** From the arguments of either way to draw. */
function sizeAndKind(from: unknown, second: unknown, third: unknown): [T.Size, T.MapKind] {
  return from instanceof LightField
    ? [second as T.Size, (third ?? "light") as T.MapKind]
    : [third as T.Size, "light"];
}

/** A picture of the light, for any engine to multiply its scene by. Keep one: it holds scratch memory. */
export class LightMap extends Resource {
  readonly #pixels: { [Kind in T.MapKind]?: Pixels } = {};
  readonly #floats: { [Kind in T.MapKind]?: Floats } = {};

  constructor() {
    super("light_map", calls.lightMapCreate(engine(), 0));
  }

  /** RGBA in rows from the top, as for an ImageData. The next draw of the same size and kind fills the same array. */
  draw(field: LightField, size: T.Size, kind?: T.MapKind): Pixels;
  /** The short way, with a field of the map's own. */
  draw(world: World, frame: T.Frame, size: T.Size): Pixels;
  draw(from: LightField | World, second: T.Frame | T.Size, third?: T.Size | T.MapKind): Pixels {
    const [size, kind] = sizeAndKind(from, second, third);
    const old = this.#pixels[kind];
    const pixels = old?.length === 4 * pixelCount(size) ? old : new Uint8ClampedArray(4 * pixelCount(size));
    if (from instanceof LightField) calls.lightMapDrawField(engine(), this, from, size, pixels, kind);
    else copyOut(engine(), calls.lightMapDraw(engine(), this, from, second as T.Frame, size), pixels);
    this.#pixels[kind] = pixels;
    return pixels;
  }

  /** The same as floats, which may be above 1. */
  drawUnclamped(field: LightField, size: T.Size, kind?: T.MapKind): Floats;
  drawUnclamped(world: World, frame: T.Frame, size: T.Size): Floats;
  drawUnclamped(from: LightField | World, second: T.Frame | T.Size, third?: T.Size | T.MapKind): Floats {
    const [size, kind] = sizeAndKind(from, second, third);
    const old = this.#floats[kind];
    const floats = old?.length === 4 * pixelCount(size) ? old : new Float32Array(4 * pixelCount(size));
    if (from instanceof LightField)
      calls.lightMapDrawFieldUnclamped(engine(), this, from, size, floats, kind);
    else
      copyOut(engine(), calls.lightMapDrawUnclamped(engine(), this, from, second as T.Frame, size), floats);
    this.#floats[kind] = floats;
    return floats;
  }

  /** The work that the last frame took. */
  get stats(): T.FrameStats {
    return calls.lightMapStats(engine(), this);
  }
}

export interface UprightTriangles {
  /** Ten numbers each: x and y on the screen, u and v, the light's r, g and b, and its direction. */
  vertices: Floats;
  indices: Uint32Array<ArrayBuffer>;
}

export interface UprightBatch extends UprightTriangles {
  /** Four numbers for each sprite: its first vertex, how many it has, its first index, and how many. */
  parts: Int32Array<ArrayBuffer>;
}

/** Lights sprites that stand on the floor, in a three-quarter view. Keep one, and use it for them all. */
export class UprightMesh extends Resource {
  readonly #batch = { vertices: new Float32Array(), indices: new Uint32Array(), parts: new Int32Array() };

  constructor() {
    super("upright", calls.uprightCreate(engine()));
  }

  /** Lights all of a frame's sprites into one buffer. The next call fills the same memory. */
  buildAll(field: LightField, sprites: readonly T.UprightSprite[]): UprightBatch {
    return this.#fill(sprites?.length, (parts) =>
      calls.uprightBuildAll(engine(), this, field, sprites, parts),
    );
  }

  /** The same for walls at any angle, roofs, decks and ramps. */
  buildSurfaces(field: LightField, surfaces: readonly T.Surface[]): UprightBatch {
    return this.#fill(surfaces?.length, (parts) =>
      calls.uprightBuildSurfaces(engine(), this, field, surfaces, parts),
    );
  }

  #fill(count: number | undefined, build: (parts: Int32Array) => Triangles): UprightBatch {
    const batch = this.#batch;
    batch.parts = resized(batch.parts, 4 * (count ?? 0), Int32Array);
    const built = build(batch.parts);
    batch.vertices = resized(batch.vertices, 10 * built.vertexCount, Float32Array);
    batch.indices = resized(batch.indices, built.indexCount, Uint32Array);
    copyOut(engine(), built.vertices, batch.vertices);
    copyOut(engine(), built.indices, batch.indices);
    return batch;
  }

  /** The short way, for one sprite and with a field of the mesh's own. The arrays are the caller's to keep. */
  build(world: World, frame: T.Frame, sprite: T.UprightSprite): UprightTriangles {
    const built = calls.uprightBuild(engine(), this, world, frame, sprite);
    const own = {
      vertices: new Float32Array(10 * built.vertexCount),
      indices: new Uint32Array(built.indexCount),
    };
    copyOut(engine(), built.vertices, own.vertices);
    copyOut(engine(), built.indices, own.indices);
    return own;
  }
}

/** For arrays of four bytes an item. It keeps to the same memory if that is large enough. */
function resized<Items extends { length: number; buffer: ArrayBuffer }>(
  items: Items,
  length: number,
  Kind: new (buffer: ArrayBuffer, start: number, length: number) => Items,
): Items {
  if (items.length === length) return items;
  return new Kind(
    items.buffer.byteLength < 4 * length ? new ArrayBuffer(6 * length) : items.buffer,
    0,
    length,
  );
}

/** A camera that shows all of `area`, centred and as large as the view allows. */
export function fitCamera(area: T.Rect, view: T.Size): Required<T.Camera> {
  return calls.viewFit(engine(), area, view);
}

/** `height` is above the floor that the light map shows. */
export function toScreen(camera: T.Camera, point: T.Vec2, height = 0): T.Vec2 {
  return calls.viewToScreen(engine(), camera, point, height);
}

export function toWorld(camera: T.Camera, point: T.Vec2, height = 0): T.Vec2 {
  return calls.viewToWorld(engine(), camera, point, height);
}
