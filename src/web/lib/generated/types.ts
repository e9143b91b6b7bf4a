// Generated from src/api by `./dev api`. Edit the description there, and not this file.
import type * as V from "../values.js";

/** A body is a character, and never shades its own footprint. Glass and mist tint light, but not sight. */
export type Material = "opaque" | "body" | "glass" | "mist";

/** What an edge of a polygon lies on. */
export type EdgeKind = "wall" | "shadow" | "arc" | "limit";

/** How a lamp fades. */
export type Falloff = "smooth" | "linear" | "inverseSquare" | "none";

/** How true soft shadows are. */
export type ShadowQuality = "hard" | "low" | "medium" | "high";

/** How texels of light are enlarged. */
export type TexelFilter = "nearest" | "linear";

/** What becomes of colours past white. */
export type ToneMapping = "none" | "reinhard" | "filmic" | "keepHue";

/** How lamps and suns that overlap come together. */
export type Blend = "add" | "brightest";

/** How true glow is. */
export type GlowQuality = "low" | "medium" | "high";

/** The light, to multiply by; the air, to add; or the way to the light, for normal maps. */
export type MapKind = "light" | "air" | "direction";

/** Whether to light what has been drawn, replace it, or only add the air. */
export type Pass = "final" | "light" | "air";

/** Which call adds a scene's shape. */
export type WallKind = "line" | "loop" | "solid" | "grid";

/** What a scene's shape is for. */
export type WallRole = "wall" | "door" | "window";

/** A box that lies along the axes. */
export interface Rect {
  readonly min: V.Vec2;
  readonly max: V.Vec2;
}

/** All about a shape but its outline. */
export interface ShapeOptions {
  /** Where its origin is. */
  position?: V.Vec2;
  /** About its origin, from +x toward +y. In radians. */
  rotation?: number;
  /** It blocks queries whose mask shares a bit with this. */
  layers?: number;
  /** If false it blocks nothing, as an open door. */
  enabled?: boolean;
  /** For lines and loops: one wound from +x toward +y is seen out of, not into. */
  oneWay?: boolean;
  /** Its lowest height above the ground. From 0 to 16777216. */
  bottom?: number;
  /** Its highest, `bottom` or more. 0 or more. */
  top?: number;
  /** What it does to light and sight. */
  material?: Material;
  /** What glass or mist lets through, or a wall bounces. Each channel is from 0 to 1. */
  color?: V.Color;
  /** The glow that it gives off. Each channel is from 0 to 65536. */
  emission?: V.Color;
  /** Of the mist that lets `color` through. Above 0, to 16,777,216. */
  thickness?: number;
}

/** Which shapes count. */
export interface Filter {
  /** Only shapes on one of these layers count. */
  mask?: number;
  /** Only shapes that are there at this height count. From 0 to 16777216. */
  height?: number;
  /** These shapes never count. */
  ignore?: readonly V.Of<"shape">[];
}

/** One wall, where it stands now. */
export interface Wall {
  from: V.Vec2;
  to: V.Vec2;
  shape: V.Of<"shape">;
  /** Its number within the shape. */
  wall: number;
  /** Whether it is part of the outline of a solid or a grid. */
  solid: boolean;
  oneWay: boolean;
}

/** An eye: for a polygon, or as a viewer in a frame. */
export interface VisibilityQuery {
  /** Where it looks from. */
  eye: V.Vec2;
  /** How far it reaches. 0 or more. */
  range?: number;
  /** The middle of the cone, from +x toward +y. In radians. */
  direction?: number;
  /** The cone's full opening. In radians. 0 or more. */
  cone?: number;
  /** Only shapes on one of these layers count. */
  mask?: number;
  /** How far chords may stray from an arc, over `range`: 1e-6 to 0.25. */
  arcTolerance?: number;
  /** Only shapes that are there at this height count. From 0 to 16777216. */
  height?: number;
  /** For a viewer: the outer part of the range that fades. From 0 to 1. */
  rangeSoftness?: number;
  /** Only shapes whose top is above this count. 0 or more. */
  tallerThan?: number;
  /** Whether bodies count. */
  bodies?: boolean;
  /** These shapes never count. */
  ignore?: readonly V.Of<"shape">[];
  /** For a viewer: the least light in what it sees within `nightRange`. Each channel is from 0 to 65536. */
  nightVision?: V.Color;
  /** How far night vision reaches. 0 or more. */
  nightRange?: number;
}

/** A ray. */
export interface RayQuery {
  /** Where it looks from. */
  eye: V.Vec2;
  /** Of any length but zero. */
  direction: V.Vec2;
  /** How far it reaches. 0 or more. */
  range?: number;
  /** Only shapes on one of these layers count. */
  mask?: number;
  /** Only shapes that are there at this height count. From 0 to 16777216. */
  height?: number;
  /** These shapes never count. */
  ignore?: readonly V.Of<"shape">[];
}

/** Where a ray ended. */
export interface RayHit {
  /** None if the ray met no wall. */
  shape: V.Of<"shape"> | null;
  /** Its number within the shape. */
  wall: number;
  point: V.Vec2;
  /** Of unit length, and facing the ray. */
  normal: V.Vec2;
  distance: number;
  /** The tile that was hit, or (-1, -1). */
  cell: V.Vec2;
  /** Beside `point`, on the ray's side. For a circle, where its centre stops. */
  clearPoint: V.Vec2;
}

/** One edge of a polygon. */
export interface Edge {
  /** None unless it lies on a wall. */
  shape: V.Of<"shape"> | null;
  /** Its number within the shape. */
  wall: number;
  kind: EdgeKind;
}

/** The arrays are the polygon's own, and stay valid until it is replaced or destroyed. */
export interface Outline {
  vertices: number;
  /** Edge i runs from vertex i to the next. */
  edges: number;
  count: number;
  eye: V.Vec2;
}

/** Who walks, and from where. Name the walker's own shape in `ignore`. */
export interface PathQuery {
  /** A body that overlaps a wall here first steps clear. */
  from: V.Vec2;
  /** Of the body. From 0 to 16777216. */
  radius?: number;
  /** A longer way counts as none. 0 or more. */
  maxLength?: number;
  /** Only shapes on one of these layers count. */
  mask?: number;
  /** Only shapes that are there at this height count. From 0 to 16777216. */
  height?: number;
  /** With no way to the goal, go to the nearest place to it that has one. */
  nearest?: boolean;
  /** These shapes never count. */
  ignore?: readonly V.Of<"shape">[];
}

/** A way among the walls. */
export interface FoundPath {
  length: number;
  /** Whether it ends where it was meant to, and not only at the nearest place. */
  reaches: boolean;
  /** From the start to the end, in straight lines. None if there is no way. */
  points: Float32Array<ArrayBuffer>;
}

/** The way between the start and one other place. */
export interface PathDistance {
  /** 0 if there is no way. */
  length: number;
  /** Where to head from that place, and so where a sound from the start seems to be. */
  next: V.Vec2;
  reaches: boolean;
}

/** One stop of a lamp's ramp. */
export interface RampStop {
  /** The distance over the range. It never falls from one stop to the next. From 0 to 1. */
  t?: number;
  /** Multiplies the lamp's. Each channel is from 0 to 65536. */
  color?: V.Color;
}

/** A lamp. */
export interface Light {
  /** Where it is. */
  position: V.Vec2;
  /** How far it reaches. At 0 it is off. From 0 to 67108864. */
  range: number;
  /** Of its light. Each channel is from 0 to 65536. */
  color?: V.Color;
  /** Multiplies the colour. From 0 to 65536. */
  intensity?: number;
  /** Of its disc. 0 casts hard shadows. From 0 to 67108864. */
  sourceRadius?: number;
  /** The middle of the cone, from +x toward +y. In radians. */
  direction?: number;
  /** The cone's full opening. In radians. 0 or more. */
  cone?: number;
  /** The part of the cone that fades. From 0 to 1. */
  coneSoftness?: number;
  /** How it fades with distance. */
  falloff?: Falloff;
  /** Above the ground. 0 stands for a quarter of `range`. From 0 to 67108864. */
  height?: number;
  /** Only shapes on one of these layers count. */
  mask?: number;
  /** A picture that it shines through, or none. */
  texture?: V.Of<"texture">;
  /** These shapes never count. */
  ignore?: readonly V.Of<"shape">[];
  /** It lights only what shares a bit with this. */
  receivers?: number;
  /** In place of `falloff`: up to 8 stops. */
  ramp?: readonly RampStop[];
}

/** A light from far away. */
export interface Sun {
  /** The way that its light travels, from +x toward +y. In radians. */
  direction?: number;
  /** Above the floor. In radians. From 0 to 1.5707963. */
  elevation?: number;
  /** Of its light. Each channel is from 0 to 65536. */
  color?: V.Color;
  /** Multiplies the colour. From 0 to 65536. */
  intensity?: number;
  /** 0 casts hard shadows. In radians. From 0 to 0.78539816. */
  sourceAngle?: number;
  /** Only shapes on one of these layers count. */
  mask?: number;
  /** These shapes never count. */
  ignore?: readonly V.Of<"shape">[];
  /** It lights only what shares a bit with this. */
  receivers?: number;
}

/** A place with an ambient, a darkness or a haze of its own. Each that it has replaces the one outside. */
export interface Zone {
  /** The light that is everywhere in it. Each channel is from 0 to 65536. */
  ambient?: V.Color | null;
  /** It blends in over this distance inside its edge. From 0 to 67108864. */
  fade?: number;
  /** Its outline: three points or more. */
  points: V.Points;
  /** Multiplies lamps, suns, glow and air. Each channel is from 0 to 65536. */
  light?: V.Color | null;
  /** As in the settings. Each channel is from 0 to 65536. */
  haze?: V.Color | null;
  /** It holds from this height. From 0 to 16777216. */
  bottom?: number;
  /** It holds below this one, which is `bottom` or more. 0 or more. */
  top?: number;
}

/** What glow sees in a direction that meets no wall. */
export interface Sky {
  /** Of its light. Each channel is from 0 to 65536. */
  color?: V.Color;
  /** The way that its light travels, from +x toward +y. In radians. */
  direction?: number;
  /** The cone's full opening. In radians. 0 or more. */
  cone?: number;
}

/** With the defaults, the light is just the sum of the ambient and the lights. */
export interface Settings {
  /** The light that is everywhere. Each channel is from 0 to 65536. */
  ambient?: V.Color;
  /** How true soft shadows are. */
  shadowQuality?: ShadowQuality;
  /** How far light and sight fade into the solids that they strike. From 0 to 67108864. */
  wallDepth?: number;
  /** For pixel art: the side of a texel of light, in world units. From 0 to 67108864. */
  texelSize?: number;
  /** How texels are enlarged. */
  texelFilter?: TexelFilter;
  /** Hides bands in dark gradients under a fine pattern. */
  dither?: boolean;
  /** Whether light above 1 counts. In TypeScript the default needs tone mapping. */
  overbright?: boolean;
  /** What becomes of colours past white. */
  toneMapping?: ToneMapping;
  /** Scales lit colours before tone mapping. From 0 to 65536. */
  exposure?: number;
  /** With fog: the light on explored ground. Each channel is from 0 to 65536. */
  remembered?: V.Color;
  /** With fog: the light everywhere else out of sight. Each channel is from 0 to 65536. */
  unexplored?: V.Color;
  /** The part of the light on a wall that it gives off again. From 0 to 0.95. */
  bounce?: number;
  /** Light from the sky, or none. */
  sky?: Sky | null;
  /** How far glow reaches. Above 0. */
  glowRange?: number;
  /** How true glow and air are. */
  glowQuality?: GlowQuality;
  /** The height that the light map shows: a storey or a bridge. From 0 to 16777216. */
  floor?: number;
  /** How lamps and suns that overlap come together. */
  blend?: Blend;
  /** The part of their light that the air sends to the eye. Each channel is from 0 to 65536. */
  haze?: V.Color;
  /** How far above the floor the air counts. From 0 to 16777216. */
  hazeHeight?: number;
}

/** A camera that neither squashes the floor nor scales heights. See sl_view. */
export interface PlainCamera {
  /** This point of the world is shown at `offset`. */
  target?: V.Vec2;
  /** A point of the screen. */
  offset?: V.Vec2;
  /** Pixels for each unit of the world. From 9.3132257e-10 to 1.0737418e+09. */
  zoom?: number;
  /** The way in the world that is to the right on the screen. In radians. */
  rotation?: number;
  /** Whether the world's y points up the screen. */
  yUp?: boolean;
}

/** Where the world is on the screen, whose y points down. */
export interface Camera {
  /** This point of the world is shown at `offset`. */
  target?: V.Vec2;
  /** A point of the screen. */
  offset?: V.Vec2;
  /** Pixels for each unit of the world. From 9.3132257e-10 to 1.0737418e+09. */
  zoom?: number;
  /** The way in the world that is to the right on the screen. In radians. */
  rotation?: number;
  /** Whether the world's y points up the screen. */
  yUp?: boolean;
  /** Scales the floor up and down the screen: 0.5 for isometric. From 0.0625 to 1. */
  squash?: number;
  /** A unit of height is drawn this times `zoom` up the screen. From 0.125 to 8. */
  heightScale?: number;
}

/** What to light. */
export interface Frame {
  /** What is remembered out of the viewers' sight, or none. */
  explored?: V.Of<"explored">;
  /** Any number, on screen or off. */
  lights?: readonly Light[];
  /** Each casts parallel shadows. */
  suns?: readonly Sun[];
  /** Later ones lie over earlier ones. */
  zones?: readonly Zone[];
  /** With any, light shows only where one sees. */
  viewers?: readonly VisibilityQuery[];
  /** The ambient, and how light is drawn. */
  settings?: Settings;
  /** Where the world is on the screen. */
  camera?: Camera;
}

/** The light at a point in space. */
export interface LightSample {
  /** Not clamped. */
  light: V.Rgb;
  /** Toward where the light mostly comes from. */
  direction: V.Vec3;
}

/** The work that the last frame took. */
export interface FrameStats {
  /** Those whose reach touches the view. */
  lightsDrawn: number;
  /** For lights and viewers that are new, moved or near an edit. */
  polygonsBuilt: number;
  /** For the rest. */
  polygonsReused: number;
}

/** A picture that stands at its feet and faces the camera. */
export interface UprightSprite {
  /** Where it stands. */
  feet: V.Vec2;
  /** In world units. Each is from 0 to 16777216. */
  size: V.Size;
  /** The place in the picture that is at the feet. Each is from -16 to 16. */
  pivot?: V.Vec2;
  /** The shape that it belongs to, or none. */
  body?: V.Of<"shape">;
  /** Mirrors it about its feet. */
  flip?: boolean;
  /** The feet's height. From 0 to 16777216. */
  lift?: number;
  /** Of the grid on which light is measured, or 0 to choose. Each is from 0 to 256. */
  cells?: V.Size;
  /** Only lights whose `receivers` share a bit with this light it. */
  receiver?: number;
}

/** A parallelogram in space: a wall, a roof, a deck or a ramp. */
export interface Surface {
  /** Where its picture's top left is. */
  corner: V.Vec3;
  /** From there to the top right. */
  across: V.Vec3;
  /** From there to the bottom left. */
  down: V.Vec3;
  /** Under fog it is as seen as this is, or none. */
  shape?: V.Of<"shape">;
  /** How far each light is dimmed by the cosine to it. From 0 to 1. */
  shading?: number;
  /** Leaves out the half at the bottom right. */
  triangle?: boolean;
  /** Only lights whose `receivers` share a bit with this light it. */
  receiver?: number;
  /** Of the grid on which light is measured, or 0 to choose. Each is from 0 to 256. */
  cells?: V.Size;
}

/** Where a surface is. */
export interface SurfacePlace {
  /** Where its picture's top left is. */
  corner: V.Vec3;
  /** From there to the top right. */
  across: V.Vec3;
  /** From there to the bottom left. */
  down: V.Vec3;
  /** Leaves out the half at the bottom right. */
  triangle: boolean;
}

/** One corner of a sprite's grid. */
export interface UprightVertex {
  /** On the screen. */
  position: V.Vec2;
  /** In the picture, from 0 at its top left to 1. */
  uv: V.Vec2;
  /** Multiply the picture by it. */
  light: V.Rgb;
  /** Toward where the light mostly comes from. */
  direction: V.Vec3;
}

/** Where one sprite is among the vertices and the indices. */
export interface UprightPart {
  firstVertex: number;
  vertexCount: number;
  firstIndex: number;
  indexCount: number;
}

/** The arrays stay valid until their sl_upright next builds. */
export interface Triangles {
  vertices: number;
  indices: number;
  vertexCount: number;
  indexCount: number;
}

/** The textures are the game's own names, or 0. Each is stretched over the viewport, bottom row first. */
export interface GlDrawOptions {
  /** What is drawn. */
  pass?: Pass;
  /** The viewport's size in the camera's units, or 0 for pixels. */
  viewSize?: V.Size;
  /** The unlit scene, in place of the framebuffer's. */
  colorTexture?: number;
  /** The scene's normals. */
  normalTexture?: number;
  /** What shines by itself. */
  emissiveTexture?: number;
  /** Red is each pixel's height above the floor. */
  heightTexture?: number;
  /** World units for a red of 1 in that. */
  heightScale?: number;
  /** Keeps each lit channel within the pixel's alpha. */
  premultiplied?: boolean;
  /** Whether the final pass adds the air. */
  air?: boolean;
}

/** How to import a level. */
export interface LoadOptions {
  /** For imported walls that have none of their own. */
  top?: number;
  /** If false, a level with no walls opens with a warning. */
  requireWalls?: boolean;
  /** What blocks light. With none, the importer guesses. */
  walls?: readonly string[];
  /** Which of a project's levels, or of a scene's storeys, to take. */
  level?: string;
  /** In place of the disk. */
  readFile?: number;
  /** For `readFile`. */
  user?: number;
}

export interface SceneInfo {
  bounds: Rect;
  wallCount: number;
  lightCount: number;
  sunCount: number;
  zoneCount: number;
  viewerCount: number;
  warnings: string[];
}

/** One of a scene's shapes, as the arguments of the call that adds its kind. */
export interface SceneShape {
  kind: WallKind;
  role: WallRole;
  /** In each world that is made from the scene. */
  shape: V.Of<"shape">;
  cells: V.Size;
  cellSize: V.Vec2;
  points: Float32Array<ArrayBuffer>;
  holes: Float32Array[];
  tiles: Uint8Array<ArrayBuffer>;
  name: string;
}

/** A picture's file, for the game to decode: its path, or else its bytes, or neither. */
export interface ImageFile {
  /** Empty if it has none. */
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}
