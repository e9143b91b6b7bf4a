// The plain values that go in and out. Most are generated; docs/options.md lists them all.
import type { ShapeOptions, WallRole } from "./generated/types.js";
import type { Size, Vec2 } from "./values.js";

export type {
  Camera,
  Edge,
  Filter,
  FoundPath,
  Frame,
  FrameStats,
  Light,
  LightSample,
  MapKind,
  Material,
  PathDistance,
  PathQuery,
  RampStop,
  RayHit,
  RayQuery,
  Rect,
  Settings,
  ShapeOptions,
  Sky,
  Sun,
  Surface,
  UprightSprite,
  VisibilityQuery,
  Wall,
  Zone,
} from "./generated/types.js";
export type { Color, Points, Points3, Rgb, Size, Vec2, Vec3 } from "./values.js";

/** Solid tiles. Cell (0, 0) reaches from the shape's origin to `cellSize`. */
export interface Grid extends Size {
  cellSize: Vec2;
  /** Row by row. A tile is solid unless it is 0, or -1 as Phaser's empty ones are. */
  tiles?: ArrayLike<number>;
}

/** One shape of a scene, for `World.addWall`. */
export type SceneWall = ShapeOptions & { name: string; role: WallRole } & (
    | { kind: "line" | "loop" | "solid"; points: Float32Array; holes: Float32Array[] }
    | { kind: "grid"; grid: Grid }
  );
