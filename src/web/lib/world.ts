import { engine, handle, Resource } from "./engine.js";
import type { Heap } from "./heap.js";
import {
  ask,
  askList,
  bool,
  cell,
  cells,
  checkedInteger,
  float,
  type Layout,
  put,
  putPoints,
  struct,
  vec2,
  vec3,
  word,
} from "./layout.js";
import { Polygon } from "./polygon.js";
import { Shape } from "./shape.js";
import { filter as filterLayout, held, rayQuery, rect, shapeOptions, visibilityQuery } from "./structs.js";
import type * as T from "./types.js";

/** Any soup of walls: they may cross, touch or overlap. Edit it at any time, and the next query is right. */
export class World extends Resource {
  /** By the index in their handles. */
  readonly #shapes: (Shape | undefined)[] = [];

  /** @internal Reads a handle as its Shape, or as null if that has gone. */
  readonly shapeLayout: Layout<Shape | null> = {
    size: held.size,
    write: (heap, address, shape, name) => held.write(heap, address, shape as Shape, name),
    read: (heap, address) => {
      const { index, generation } = handle.read(heap, address);
      const shape = this.#shapes[index];
      return shape?.handle.generation === generation ? shape : null;
    },
  };

  readonly #hit = struct<T.RayHit>({
    shape: this.shapeLayout,
    wall: word,
    point: vec2,
    normal: vec2,
    distance: float,
    cell,
    clearPoint: vec2,
  });

  constructor() {
    super("world");
  }

  /** An open polyline. */
  addLine(points: T.Points, options: T.ShapeOptions = {}): Shape {
    return this.#add("line", options, (heap) => putPoints(heap, points, "the points"));
  }

  /** A closed polyline, with nothing inside. */
  addLoop(points: T.Points, options: T.ShapeOptions = {}): Shape {
    return this.#add("loop", options, (heap) => putPoints(heap, points, "the points"));
  }

  /** A filled polygon, in either winding. */
  addSolid(points: T.Points, options: T.ShapeOptions & { holes?: readonly T.Points[] } = {}): Shape {
    return this.#add("solid", options, (heap) => {
      const rings = (options?.holes ?? []).flatMap((hole) => putPoints(heap, hole, "a hole"));
      const holes = heap.putBytes(new Uint8Array(Uint32Array.from(rings).buffer));
      return [...putPoints(heap, points, "the points"), holes, rings.length / 2];
    });
  }

  /** A solid that reaches `halfSize` to each side of its position. */
  addBox(halfSize: T.Vec2, options: T.ShapeOptions = {}): Shape {
    return this.#add("box", options, (heap) => [put(heap, vec2, halfSize, "halfSize")]);
  }

  /** A solid regular polygon, of 32 sides unless `sides` says otherwise. */
  addCircle(radius: number, options: T.ShapeOptions & { sides?: number } = {}): Shape {
    return this.#add("circle", options, () => [radius, checkedInteger(options?.sides ?? 32, "sides")]);
  }

  addGrid(grid: T.Grid, options: T.ShapeOptions = {}): Shape {
    return this.#add("grid", options, (heap) => {
      const layout = [put(heap, cells, grid, "the grid"), put(heap, vec2, grid.cellSize, "cellSize")];
      // A tile's number may be 256, which a byte would hold as 0.
      const tiles = Uint8Array.from(grid.tiles ?? [], (tile) => (tile ? 1 : 0));
      return [...layout, heap.putBytes(tiles), tiles.length];
    });
  }

  /** One of a scene's walls, which becomes the shape's `userData`. */
  addWall(wall: T.SceneWall): Shape {
    const shape =
      wall.kind === "grid"
        ? this.addGrid(wall.grid, wall)
        : this[({ line: "addLine", loop: "addLoop", solid: "addSolid" } as const)[wall.kind]](
            wall.points,
            wall,
          );
    shape.userData = wall;
    return shape;
  }

  /** Makes queries several times faster, with the same answers. Call it once a level is loaded. */
  optimize(): void {
    engine().scope((heap) => heap.call("_sl_world_optimize", this.put(heap)));
  }

  /** What the eye sees. It replaces what `out` held: reuse one, or dispose of each that this makes. */
  visibility(query: T.VisibilityQuery, out?: Polygon): Polygon {
    const polygon = out ?? new Polygon();
    try {
      engine().scope((heap) =>
        heap.call(
          "_sl_visibility",
          this.put(heap),
          put(heap, visibilityQuery, query, "the query"),
          put(heap, held, polygon, "the polygon"),
        ),
      );
    } catch (error) {
      if (!out) polygon.dispose();
      throw error;
    }
    polygon.world = this;
    return polygon;
  }

  lineOfSight(eye: T.Vec2, target: T.Vec2, filter: T.Filter = {}): boolean {
    return this.#ask(bool, "line_of_sight", filter, (heap) => [
      put(heap, vec2, eye, "the eye"),
      put(heap, vec2, target, "the target"),
    ]);
  }

  /** Between two points in space. Lids and floating shapes count. */
  lineOfSight3d(eye: T.Vec3, target: T.Vec3, filter: T.Filter = {}): boolean {
    return this.#ask(bool, "line_of_sight_3d", filter, (heap) => [
      put(heap, vec3, eye, "the eye"),
      put(heap, vec3, target, "the target"),
    ]);
  }

  raycast(query: T.RayQuery): T.RayHit {
    return engine().scope((heap) => ask(heap, this.#hit, "_sl_raycast", ...this.#ray(heap, query)));
  }

  /** Every wall that the ray crosses, nearest first. */
  raycastAll(query: T.RayQuery): T.RayHit[] {
    return engine().scope((heap) => askList(heap, this.#hit, "_sl_raycast_all", ...this.#ray(heap, query)));
  }

  /** Moves a circle along the ray until it touches a wall. */
  circleCast(query: T.RayQuery, radius: number): T.RayHit {
    return engine().scope((heap) =>
      ask(heap, this.#hit, "_sl_circle_cast", ...this.#ray(heap, query), radius),
    );
  }

  /** The earliest added solid that holds the point. */
  solidAt(point: T.Vec2, filter: T.Filter = {}): Shape | null {
    return this.#ask(this.shapeLayout, "solid_at", filter, (heap) => [put(heap, vec2, point, "the point")]);
  }

  /** The nearest point that is `margin` outside every solid. */
  pushOut(point: T.Vec2, margin: number, filter: T.Filter = {}): T.Vec2 {
    return this.#ask(vec2, "push_out", filter, (heap) => [put(heap, vec2, point, "the point"), margin]);
  }

  /** As `pushOut`, but `margin` from lines and loops too. */
  pushClear(point: T.Vec2, margin: number, filter: T.Filter = {}): T.Vec2 {
    return this.#ask(vec2, "push_clear", filter, (heap) => [put(heap, vec2, point, "the point"), margin]);
  }

  /** The walls whose boxes touch the area. */
  wallsIn(area: T.Rect, filter: T.Filter = {}): T.Wall[] {
    const shape = this.shapeLayout as Layout<Shape>;
    const wall = struct<T.Wall>({ from: vec2, to: vec2, shape, wall: word, solid: bool, oneWay: bool });
    return this.#search(wall, "walls_in", area, filter);
  }

  /** The solids and grids whose boxes touch the area. */
  solidsIn(area: T.Rect, filter: T.Filter = {}): Shape[] {
    return this.#search(this.shapeLayout as Layout<Shape>, "solids_in", area, filter);
  }

  /** @internal */
  forget(shape: Shape): void {
    this.#shapes[shape.handle.index] = undefined;
  }

  #add(kind: string, options: T.ShapeOptions, values: (heap: Heap) => number[]): Shape {
    const added = engine().scope((heap) =>
      ask(
        heap,
        handle,
        `_sl_add_${kind}`,
        this.put(heap),
        ...values(heap),
        put(heap, shapeOptions, options, "the options"),
      ),
    );
    const shape = new Shape(this, added);
    this.#shapes[added.index] = shape;
    return shape;
  }

  #ray(heap: Heap, query: T.RayQuery): [number, number] {
    return [this.put(heap), put(heap, rayQuery, query, "the query")];
  }

  #ask<Out>(
    result: Layout<never, Out>,
    name: string,
    filter: T.Filter,
    values: (heap: Heap) => number[],
  ): Out {
    return engine().scope((heap) =>
      ask(
        heap,
        result,
        `_sl_${name}`,
        this.put(heap),
        ...values(heap),
        put(heap, filterLayout, filter, "the filter"),
      ),
    );
  }

  #search<Out>(item: Layout<never, Out>, name: string, area: T.Rect, filter: T.Filter): Out[] {
    return engine().scope((heap) =>
      askList(
        heap,
        item,
        `_sl_${name}`,
        this.put(heap),
        put(heap, rect, area, "the area"),
        put(heap, filterLayout, filter, "the filter"),
      ),
    );
  }
}
