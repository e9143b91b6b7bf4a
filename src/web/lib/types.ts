// The plain values that go in and out. Each field means what its C++ namesake does, with the same limits.
// Angles are in radians from +x toward +y.
import type { ExploredMap, LightTexture } from "./pictures.js";
import type { Shape } from "./shape.js";

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

/** A point in space: `z` is its height above the floor. */
export interface Vec3 extends Vec2 {
  readonly z: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect {
  readonly min: Vec2;
  readonly max: Vec2;
}

/** Points, or their coordinates in a row: x, y, x, y. */
export type Points = readonly Vec2[] | readonly number[] | Float32Array | Float64Array;

/** Red, green and blue, with 1 for full. */
export type Rgb = readonly [number, number, number];
/** `0xffcc88`, or `[1, 0.8, 0.53]`. */
export type Color = number | Rgb;

export type Material = "opaque" | "body" | "glass";

export interface ShapeOptions {
  position?: Vec2;
  rotation?: number;
  /** The shape blocks queries whose mask shares a bit with this. The default is 1. */
  layers?: number;
  enabled?: boolean;
  /** Lines and loops only: a loop wound from +x toward +y can then be seen out of, but not into. */
  oneWay?: boolean;
  bottom?: number;
  /** With none, nothing passes over it. */
  top?: number;
  material?: Material;
  /** What glass lets through, or an opaque wall bounces. */
  color?: Color;
  /** The glow that it gives off. */
  emission?: Color;
}

/** Solid tiles. Cell (0, 0) reaches from the shape's origin to `cellSize`. */
export interface Grid extends Size {
  cellSize: Vec2;
  /** Row by row, non-zero for solid. */
  tiles?: ArrayLike<number>;
}

/** Which shapes count. */
export interface Filter {
  /** Only those on one of these layers. */
  mask?: number;
  ignore?: readonly Shape[];
  /** Only those that are there at this height. */
  height?: number;
}

export interface VisibilityQuery extends Filter {
  eye: Vec2;
  range?: number;
  /** The middle of the cone. */
  direction?: number;
  /** The cone's full opening. */
  cone?: number;
  /** How far chords may stray from an arc, over `range`. */
  arcTolerance?: number;
  /** For a viewer in a frame, 0 to 1: the outer part of the range over which sight fades. */
  rangeSoftness?: number;
  tallerThan?: number;
  /** Whether shapes of the material "body" count. */
  bodies?: boolean;
  /** For a viewer in a frame: in what it sees within `nightRange`, each channel of light is at least this. */
  nightVision?: Color;
  nightRange?: number;
}

export interface RayQuery extends Filter {
  eye: Vec2;
  /** Of any length but zero. */
  direction: Vec2;
  range?: number;
}

export interface RayHit {
  /** Null if the ray met no wall. */
  shape: Shape | null;
  wall: number;
  point: Vec2;
  normal: Vec2;
  distance: number;
  /** The tile that was hit, or (-1, -1). */
  cell: Vec2;
  /** Beside `point`, on the ray's side of the wall. For a circle, where its centre stops. */
  clearPoint: Vec2;
}

export interface Wall {
  from: Vec2;
  to: Vec2;
  shape: Shape;
  /** Its number within the shape. */
  wall: number;
  solid: boolean;
  oneWay: boolean;
}

export interface Edge {
  /** Null unless it lies on a wall whose shape is still there. */
  shape: Shape | null;
  wall: number;
  kind: "wall" | "shadow" | "arc" | "limit";
}

export interface Light {
  position: Vec2;
  range: number;
  color?: Color;
  intensity?: number;
  /** Of the lamp's disc. 0, the default, casts hard shadows. */
  sourceRadius?: number;
  direction?: number;
  cone?: number;
  coneSoftness?: number;
  falloff?: "smooth" | "linear" | "inverseSquare" | "none";
  /** Above the floor. The default is a quarter of `range`. */
  height?: number;
  mask?: number;
  texture?: LightTexture;
  ignore?: readonly Shape[];
}

export interface Sun {
  /** The way that its light travels. */
  direction?: number;
  /** Above the floor, up to a quarter turn. */
  elevation?: number;
  color?: Color;
  intensity?: number;
  sourceAngle?: number;
  mask?: number;
  ignore?: readonly Shape[];
}

/** A place with an ambient of its own. */
export interface Zone {
  points: Points;
  ambient?: Color;
  fade?: number;
}

export interface Sky {
  color?: Color;
  direction?: number;
  cone?: number;
}

export interface Settings {
  ambient?: Color;
  shadowQuality?: "hard" | "low" | "medium" | "high";
  /** How far light fades into the solids that it strikes. */
  wallDepth?: number;
  /** For pixel art: the side of a texel of light, in world units. */
  texelSize?: number;
  texelFilter?: "nearest" | "linear";
  dither?: boolean;
  overbright?: boolean;
  toneMapping?: "none" | "reinhard" | "filmic";
  exposure?: number;
  /** With viewers: the light where it is explored but not seen. */
  remembered?: Color;
  unexplored?: Color;
  /** 0 to 0.95: the part of the light on a wall that it gives off again. */
  bounce?: number;
  sky?: Sky | null;
  glowRange?: number;
  glowQuality?: "low" | "medium" | "high";
}

/** The world's point `target` is shown at the screen's point `offset`. The screen's y points down. */
export interface Camera {
  target?: Vec2;
  offset?: Vec2;
  zoom?: number;
  rotation?: number;
  yUp?: boolean;
}

/** What to light. */
export interface Frame {
  lights?: readonly Light[];
  suns?: readonly Sun[];
  zones?: readonly Zone[];
  /** If there are any, light shows only where one of them sees. */
  viewers?: readonly VisibilityQuery[];
  explored?: ExploredMap;
  camera?: Camera;
  settings?: Settings;
}

export interface FrameStats {
  lightsDrawn: number;
  polygonsBuilt: number;
  polygonsReused: number;
}

export interface LightSample {
  light: Rgb;
  /** Toward where the light mostly comes from. */
  direction: Vec3;
}

/** A picture that stands at its feet and faces the camera. */
export interface UprightSprite {
  feet: Vec2;
  size: Size;
  pivot?: Vec2;
  body?: Shape;
  flip?: boolean;
  lift?: number;
  cells?: Size;
}

/** One shape of a scene, for `World.addWall`. */
export type SceneWall = ShapeOptions & { name: string; role: "wall" | "door" | "window" } & (
    | { kind: "line" | "loop" | "solid"; points: Float32Array; holes: Float32Array[] }
    | { kind: "grid"; grid: Grid }
  );
