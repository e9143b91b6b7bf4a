import * as calls from "./generated/calls.js";
import { engine } from "./loading.js";
import { Polygon } from "./polygon.js";
import { Resource } from "./resource.js";
import { Shape } from "./shape.js";
import type * as T from "./types.js";
import { type Handle, none } from "./values.js";

declare module "./values.js" {
  interface Classes {
    world: World;
  }
}

/** A new polygon is worked out in this one and copied, so that it holds no scratch memory. */
let scratch: Polygon | undefined;

const listed = (points: T.Vec2 | T.Points) => (points && "x" in points ? [points] : points);
const countOf = (points: T.Points) => points?.length >> (typeof points?.[0] === "object" ? 0 : 1);

/** Any soup of walls: they may cross, touch or overlap. Edit it at any time, and the next query is right. */
export class World extends Resource {
  /** @internal By the index in their handles. */
  readonly shapes: (Shape | undefined)[] = [];

  constructor() {
    super("world", calls.worldCreate(engine()));
  }

  /** An open polyline. */
  addLine(points: T.Points, options?: T.ShapeOptions): Shape {
    return this.#keep(calls.addLine(engine(), this, points, options));
  }

  /** A closed polyline, with nothing inside. */
  addLoop(points: T.Points, options?: T.ShapeOptions): Shape {
    return this.#keep(calls.addLoop(engine(), this, points, options));
  }

  /** A filled polygon, in either winding. */
  addSolid(points: T.Points, options?: T.ShapeOptions & { holes?: readonly T.Points[] }): Shape {
    return this.#keep(calls.addSolid(engine(), this, points, options?.holes ?? none, options));
  }

  /** A solid that reaches `halfSize` to each side of its position. */
  addBox(halfSize: T.Vec2, options?: T.ShapeOptions): Shape {
    return this.#keep(calls.addBox(engine(), this, halfSize, options));
  }

  /** A solid regular polygon, of 32 sides unless `sides` says otherwise. */
  addCircle(radius: number, options?: T.ShapeOptions & { sides?: number }): Shape {
    return this.#keep(calls.addCircle(engine(), this, radius, options?.sides ?? 32, options));
  }

  addGrid(grid: T.Grid, options?: T.ShapeOptions): Shape {
    // A tile's number may be 256, which a byte would hold as 0.
    const tiles = Uint8Array.from(grid?.tiles ?? none, (tile) => (tile && tile !== -1 ? 1 : 0));
    return this.#keep(calls.addGrid(engine(), this, grid, grid?.cellSize, tiles, options));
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
    calls.worldOptimize(engine(), this);
  }

  /** What the eye sees. It replaces what `out` held, and is faster if you reuse one. */
  visibility(query: T.VisibilityQuery, out?: Polygon): Polygon {
    scratch ??= new Polygon();
    calls.visibility(engine(), this, query, out ?? scratch);
    const polygon = out ?? new Polygon(scratch);
    polygon.shapes = this.shapes;
    return polygon;
  }

  lineOfSight(eye: T.Vec2, target: T.Vec2, filter?: T.Filter): boolean {
    return calls.lineOfSight(engine(), this, eye, target, filter);
  }

  /** Between two points in space. Lids and floating shapes count. */
  lineOfSight3d(eye: T.Vec3, target: T.Vec3, filter?: T.Filter): boolean {
    return calls.lineOfSight3d(engine(), this, eye, target, filter);
  }

  /** How much of each channel of light gets between them: none with no line of sight, and else what glass and mist leave. */
  transmission(eye: T.Vec3, target: T.Vec3, filter?: T.Filter): T.Rgb {
    return calls.transmission(engine(), this, eye, target, filter);
  }

  /** The sides of a shape that the camera sees, from the back to the front, and then a solid's lid. */
  surfacesOf(shape: Shape, camera: T.Camera): T.Surface[] {
    return calls.surfacesOf(engine(), this, shape, camera).map((place) => ({ ...place, shape }));
  }

  raycast(query: T.RayQuery): T.RayHit {
    return calls.raycast(engine(), this.shapes, this, query);
  }

  /** Every wall that the ray crosses, nearest first. */
  raycastAll(query: T.RayQuery): T.RayHit[] {
    return calls.raycastAll(engine(), this.shapes, this, query);
  }

  /** Moves a circle along the ray until it touches a wall. */
  circleCast(query: T.RayQuery, radius: number): T.RayHit {
    return calls.circleCast(engine(), this.shapes, this, query, radius);
  }

  /**
   * For each eye in turn and each circle, 1 if any of it is seen and else 0. There is one radius, or one for each
   * centre. Like the next two, it fills `out` if that is given, and returns it.
   */
  seeCircles(
    eyes: readonly T.VisibilityQuery[],
    centers: T.Points,
    radii: number | ArrayLike<number>,
    out: Uint8Array = new Uint8Array(eyes?.length * countOf(centers)),
  ): Uint8Array {
    calls.seeCircles(engine(), this, eyes, centers, typeof radii === "number" ? [radii] : radii, out);
    return out;
  }

  /** For each target, 1 if it is seen and else 0. There is one eye, or one for each target. */
  linesOfSight(
    eyes: T.Vec2 | T.Points,
    targets: T.Points,
    filter?: T.Filter,
    out: Uint8Array = new Uint8Array(countOf(targets)),
  ): Uint8Array {
    calls.linesOfSight(engine(), this, listed(eyes), targets, out, filter);
    return out;
  }

  /** How far a ray goes in each direction. There is one eye, or one for each direction. */
  rayDistances(
    eyes: T.Vec2 | T.Points,
    directions: T.Points,
    range: number,
    filter?: T.Filter,
    out: Float32Array = new Float32Array(countOf(directions)),
  ): Float32Array {
    calls.rayDistances(engine(), this, listed(eyes), directions, range, out, filter);
    return out;
  }

  /** The earliest added solid that holds the point. */
  solidAt(point: T.Vec2, filter?: T.Filter): Shape | null {
    return calls.solidAt(engine(), this.shapes, this, point, filter);
  }

  /** The nearest point that is `margin` outside every solid. */
  pushOut(point: T.Vec2, margin: number, filter?: T.Filter): T.Vec2 {
    return calls.pushOut(engine(), this, point, margin, filter);
  }

  /** As `pushOut`, but `margin` from lines and loops too. */
  pushClear(point: T.Vec2, margin: number, filter?: T.Filter): T.Vec2 {
    return calls.pushClear(engine(), this, point, margin, filter);
  }

  /** The walls whose boxes touch the area. Those of disabled shapes are left out. */
  wallsIn(area: T.Rect, filter?: T.Filter): T.Wall[] {
    return calls.wallsIn(engine(), this.shapes, this, area, filter);
  }

  /** The same for every shape, even an open door: for finding what was clicked. */
  allWallsIn(area: T.Rect): T.Wall[] {
    return calls.allWallsIn(engine(), this.shapes, this, area);
  }

  /** The solids and grids whose boxes touch the area. */
  solidsIn(area: T.Rect, filter?: T.Filter): Shape[] {
    return calls.solidsIn(engine(), this.shapes, this, area, filter) as Shape[];
  }

  #keep(handle: Handle): Shape {
    const shape = new Shape(this, handle);
    this.shapes[handle.index] = shape;
    return shape;
  }
}
