import * as calls from "./generated/calls.js";
import { readEdge, sizes } from "./generated/layouts.js";
import { engine } from "./loading.js";
import { Resource } from "./resource.js";
import type { Shape } from "./shape.js";
import type { Edge, Rect, Vec2 } from "./types.js";
import { none, readList, readVec2List, type Shapes } from "./values.js";

/** What an eye sees: the answer to `World.visibility`. It stays as it is when the world changes. */
export class Polygon extends Resource {
  /** @internal Those of the world that it was last seen in. */
  shapes: Shapes = none;
  /**
   * @internal The collector cannot see WebAssembly's memory, and would let a million polygons pile up before it
   * ran. This tells it to run sooner, and is never touched.
   */
  readonly weight = new ArrayBuffer(1 << 14);

  constructor();
  /** @internal */
  constructor(copied: Polygon);
  constructor(copied?: Polygon) {
    super("polygon", copied ? calls.polygonCopy(engine(), copied) : calls.polygonCreate(engine()));
  }

  get eye(): Vec2 {
    return calls.polygonOutline(engine(), this).eye;
  }

  /** Of the outline, whose arcs are chords. */
  get area(): number {
    return calls.polygonArea(engine(), this);
  }

  get bounds(): Rect {
    return calls.polygonBounds(engine(), this);
  }

  /** The outline as x, y, x, y, wound from +x toward +y. The array is the caller's to keep. */
  vertices(): Float32Array<ArrayBuffer> {
    const { vertices, count } = calls.polygonOutline(engine(), this);
    return readVec2List(engine(), vertices, count);
  }

  /** Edge i runs from vertex i to the next. */
  edges(): Edge[] {
    const { edges, count } = calls.polygonOutline(engine(), this);
    return readList(engine(), sizes.edge, readEdge, edges, count, this.shapes);
  }

  /** Exact. The boundary counts. */
  contains(point: Vec2): boolean {
    return calls.polygonContains(engine(), this, point);
  }

  /** The share of a circle's area, from 0 to 1, that is seen. */
  circleExposure(center: Vec2, radius: number): number {
    return calls.polygonCircleExposure(engine(), this, center, radius);
  }

  boxExposure(center: Vec2, halfSize: Vec2, rotation = 0): number {
    return calls.polygonBoxExposure(engine(), this, center, halfSize, rotation);
  }

  /** Whether any part of the shape's footprint is in it. The shape need not have blocked the query. */
  sees(shape: Shape): boolean {
    return calls.isSeen(engine(), shape?.world, shape, this);
  }

  /** The shapes that have a seen wall, and have not been removed since. */
  seenShapes(): Shape[] {
    return calls.polygonSeenShapes(engine(), this.shapes, this).filter((shape) => shape !== null);
  }
}
