import { engine, Resource } from "./engine.js";
import type { Heap } from "./heap.js";
import { ask, askList, bool, choice, double, put, readAll, struct, vec2, word } from "./layout.js";
import type { Shape } from "./shape.js";
import { held, rect } from "./structs.js";
import type { Edge, Rect, Vec2 } from "./types.js";
import type { World } from "./world.js";

const outline = struct<{ vertices: number; edges: number; count: number; eye: Vec2 }>({
  vertices: word,
  edges: word,
  count: word,
  eye: vec2,
});
const edgeKind = choice("wall", "shadow", "arc", "limit");

/** What an eye sees: the answer to `World.visibility`. It stays as it is when the world changes. */
export class Polygon extends Resource {
  /** @internal The one that it was last seen in. */
  world: World | undefined;

  constructor() {
    super("polygon");
  }

  get eye(): Vec2 {
    return engine().scope((heap) => this.#outline(heap).eye);
  }

  /** Of the outline, whose arcs are chords. */
  get area(): number {
    return engine().scope((heap) => ask(heap, double, "_sl_polygon_area", this.put(heap)));
  }

  get bounds(): Rect {
    return engine().scope((heap) => ask(heap, rect, "_sl_polygon_bounds", this.put(heap)));
  }

  /** The outline as x, y, x, y, wound from +x toward +y. The array is the caller's to keep. */
  vertices(): Float32Array<ArrayBuffer> {
    return engine().scope((heap) => {
      const { vertices, count } = this.#outline(heap);
      return heap.floats(vertices, 2 * count);
    });
  }

  /** Edge i runs from vertex i to the next. */
  edges(): Edge[] {
    return engine().scope((heap) => {
      const { edges, count } = this.#outline(heap);
      if (!this.world) return [];
      return readAll(
        heap,
        struct<Edge>({ shape: this.world.shapeLayout, wall: word, kind: edgeKind }),
        edges,
        count,
      );
    });
  }

  /** Exact. The boundary counts. */
  contains(point: Vec2): boolean {
    return engine().scope((heap) =>
      ask(heap, bool, "_sl_polygon_contains", this.put(heap), put(heap, vec2, point, "the point")),
    );
  }

  /** The share of a circle's area, from 0 to 1, that is seen. */
  circleExposure(center: Vec2, radius: number): number {
    return engine().scope((heap) =>
      ask(
        heap,
        double,
        "_sl_polygon_circle_exposure",
        this.put(heap),
        put(heap, vec2, center, "the centre"),
        radius,
      ),
    );
  }

  boxExposure(center: Vec2, halfSize: Vec2, rotation = 0): number {
    return engine().scope((heap) => {
      const box = [put(heap, vec2, center, "the centre"), put(heap, vec2, halfSize, "halfSize"), rotation];
      return ask(heap, double, "_sl_polygon_box_exposure", this.put(heap), ...box);
    });
  }

  /** Whether any part of the shape's footprint is in it. The shape need not have blocked the query. */
  sees(shape: Shape): boolean {
    return engine().scope((heap) => {
      const which = put(heap, held, shape, "the shape");
      return ask(heap, bool, "_sl_is_seen", shape.world.put(heap), which, this.put(heap));
    });
  }

  /** The shapes that have a seen wall, and have not been removed since. */
  seenShapes(): Shape[] {
    return engine().scope((heap) => {
      const self = this.put(heap);
      if (!this.world) return [];
      return askList(heap, this.world.shapeLayout, "_sl_polygon_seen_shapes", self).filter(
        (shape) => shape !== null,
      );
    });
  }

  #outline(heap: Heap): ReturnType<typeof outline.read> {
    return ask(heap, outline, "_sl_polygon_outline", this.put(heap));
  }
}
