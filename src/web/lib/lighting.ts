// Light on the CPU: as a picture, at points, or on an upright sprite.
import { engine, handle, Resource } from "./engine.js";
import type { Heap } from "./heap.js";
import { ask, cells, color, extent, put, putAll, readAll, struct, vec2, vec3, word } from "./layout.js";
import { camera, held, lightSample, putFrame, rect, sprite, stats } from "./structs.js";
import type * as T from "./types.js";
import type { World } from "./world.js";

/** @internal The first three arguments of every call that lights something. */
export function putScene(heap: Heap, self: Resource, world: World, frame: T.Frame): [number, number, number] {
  return [self.put(heap), put(heap, held, world, "the world"), putFrame(heap, frame)];
}

/** @internal */
export function readStats(self: Resource, name: `_sl_${string}`): T.FrameStats {
  return engine().scope((heap) => {
    const out = stats.blank(heap);
    heap.call(name, self.put(heap), out);
    return stats.read(heap, out);
  });
}

/** A picture of the light, for any engine to multiply its scene by. Keep one: it holds the shadows. */
export class LightMap extends Resource {
  #pixels = new Uint8ClampedArray();
  #floats = new Float32Array();

  constructor() {
    super("light_map", (heap) => ask(heap, handle, "_sl_light_map_create", 0));
  }

  /** RGBA in rows from the top, as for an ImageData. The next draw of the same size fills the same array. */
  draw(world: World, frame: T.Frame, size: T.Size): Uint8ClampedArray<ArrayBuffer> {
    const [address, count] = this.#draw("_sl_light_map_draw", world, frame, size);
    if (this.#pixels.length !== count) this.#pixels = new Uint8ClampedArray(count);
    if (count > 0) this.#pixels.set(new Uint8ClampedArray(engine().view.buffer, address, count));
    return this.#pixels;
  }

  /** The same as floats, which may be above 1. */
  drawUnclamped(world: World, frame: T.Frame, size: T.Size): Float32Array<ArrayBuffer> {
    const [address, count] = this.#draw("_sl_light_map_draw_unclamped", world, frame, size);
    if (this.#floats.length !== count) this.#floats = new Float32Array(count);
    if (count > 0) this.#floats.set(new Float32Array(engine().view.buffer, address, count));
    return this.#floats;
  }

  /** The work that the last frame took. */
  get stats(): T.FrameStats {
    return readStats(this, "_sl_light_map_stats");
  }

  #draw(name: `_sl_${string}`, world: World, frame: T.Frame, size: T.Size): [number, number] {
    return engine().scope((heap) => [
      ask(heap, word, name, ...putScene(heap, this, world, frame), put(heap, cells, size, "the size")),
      4 * size.width * size.height,
    ]);
  }
}

/** Measures light, for stealth and AI. Keep one: still lights then keep their shadows. */
export class LightMeter extends Resource {
  constructor() {
    super("meter");
  }

  /** The light map's value at a point of the world, not clamped, whether or not it is on screen. */
  lightAt(world: World, frame: T.Frame, point: T.Vec2): T.Rgb {
    return engine().scope((heap) =>
      ask(
        heap,
        color,
        "_sl_meter_light_at",
        ...putScene(heap, this, world, frame),
        put(heap, vec2, point, "the point"),
      ),
    );
  }

  /** The light at points in space. */
  sample(world: World, frame: T.Frame, points: readonly T.Vec3[]): T.LightSample[] {
    return engine().scope((heap) => {
      const places = putAll(heap, vec3, points, "the points");
      const out = heap.allocate(lightSample.size * points.length);
      heap.call("_sl_meter_sample", ...putScene(heap, this, world, frame), places, points.length, out);
      return readAll(heap, lightSample, out, points.length);
    });
  }
}

export interface UprightTriangles {
  /** Ten numbers each: x and y on the screen, u and v, the light's r, g and b, and its direction. */
  vertices: Float32Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
}

const triangles = struct<Record<"vertices" | "indices" | "vertexCount" | "indexCount", number>>({
  vertices: word,
  indices: word,
  vertexCount: word,
  indexCount: word,
});

/** Lights sprites that stand on the floor, in a three-quarter view. Keep one, and use it for them all. */
export class UprightMesh extends Resource {
  constructor() {
    super("upright");
  }

  build(world: World, frame: T.Frame, upright: T.UprightSprite): UprightTriangles {
    return engine().scope((heap) => {
      const built = ask(
        heap,
        triangles,
        "_sl_upright_build",
        ...putScene(heap, this, world, frame),
        put(heap, sprite, upright, "the sprite"),
      );
      return {
        vertices: heap.floats(built.vertices, 10 * built.vertexCount),
        indices: new Uint32Array(heap.bytes(built.indices, 4 * built.indexCount).buffer),
      };
    });
  }
}

/** A camera that shows all of `area`, centred and as large as the view allows. */
export function fitCamera(area: T.Rect, view: T.Size): Required<T.Camera> {
  return engine().scope((heap) =>
    ask(
      heap,
      camera,
      "_sl_camera_fit",
      put(heap, rect, area, "the area"),
      put(heap, extent, view, "the view"),
    ),
  );
}

function project(name: `_sl_${string}`, through: T.Camera, point: T.Vec2): T.Vec2 {
  return engine().scope((heap) => {
    const origin = { x: 0, y: 0 };
    const whole = put(heap, camera, { target: origin, offset: origin, zoom: 1, rotation: 0, yUp: false }, "");
    camera.write(heap, whole, through, "the camera");
    return ask(heap, vec2, name, whole, put(heap, vec2, point, "the point"));
  });
}

export function toScreen(through: T.Camera, point: T.Vec2): T.Vec2 {
  return project("_sl_camera_to_screen", through, point);
}

export function toWorld(through: T.Camera, point: T.Vec2): T.Vec2 {
  return project("_sl_camera_to_world", through, point);
}
