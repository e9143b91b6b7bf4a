// The structs of sightline.h, field by field and in its order.
import { type Handle, handle } from "./engine.js";
import type { Heap } from "./heap.js";
import {
  bool,
  cells,
  choice,
  color,
  extent,
  float,
  type Layout,
  put,
  putAll,
  putPoints,
  refuse,
  sized,
  struct,
  vec2,
  vec3,
  word,
} from "./layout.js";
import type { Shape } from "./shape.js";
import type * as T from "./types.js";

/** The handle of a Shape or a Resource. None is ever read back through this. */
export const held: Layout<{ readonly handle: Handle }, undefined> = {
  size: 8,
  write(heap, address, value, name) {
    handle.write(heap, address, value?.handle ?? refuse(name, "one of Sightline's own objects"), name);
  },
  read: () => undefined,
};

/** A count and then a pointer. */
const shapes: Layout<readonly Shape[], undefined> = {
  size: 8,
  write(heap, address, value, name) {
    heap.setWord(address + 4, putAll(heap, held, value, name));
    heap.setWord(address, value.length);
  },
  read: () => undefined,
};

/** Likewise. */
const points: Layout<T.Points, Float32Array> = {
  size: 8,
  write(heap, address, value, name) {
    const [first, count] = putPoints(heap, value, name);
    heap.setWord(address, count);
    heap.setWord(address + 4, first);
  },
  read: (heap, address) => heap.floats(heap.word(address + 4), 2 * heap.word(address)),
};

export const rect = struct<T.Rect>({ min: vec2, max: vec2 });
export const material = choice("opaque", "body", "glass");

export const shapeOptions = sized<T.ShapeOptions>(
  "shape_options",
  {
    position: vec2,
    rotation: float,
    layers: word,
    enabled: bool,
    oneWay: bool,
    bottom: float,
    top: float,
    material,
    color,
    emission: color,
  },
  { size: 72 },
);

export const filter = sized<T.Filter, T.Filter>("filter", { mask: word, height: float, ignore: shapes });

export const visibilityQuery = sized<T.VisibilityQuery, T.VisibilityQuery>(
  "visibility_query",
  {
    eye: vec2,
    range: float,
    direction: float,
    cone: float,
    mask: word,
    arcTolerance: float,
    height: float,
    rangeSoftness: float,
    tallerThan: float,
    bodies: bool,
    ignore: shapes,
    nightVision: color,
    nightRange: float,
  },
  { needs: ["eye"] },
);

export const rayQuery = sized<T.RayQuery, T.RayQuery>(
  "ray_query",
  { eye: vec2, direction: vec2, range: float, mask: word, height: float, ignore: shapes },
  { needs: ["eye", "direction"] },
);

export const light = sized<T.Light, T.Light>(
  "light",
  {
    position: vec2,
    range: float,
    color,
    intensity: float,
    sourceRadius: float,
    direction: float,
    cone: float,
    coneSoftness: float,
    falloff: choice("smooth", "linear", "inverseSquare", "none"),
    height: float,
    mask: word,
    texture: held,
    ignore: shapes,
  },
  { needs: ["position", "range"] },
);

export const sun = sized<T.Sun, T.Sun>("sun", {
  direction: float,
  elevation: float,
  color,
  intensity: float,
  sourceAngle: float,
  mask: word,
  ignore: shapes,
});

export const zone = sized<T.Zone>("zone", { ambient: color, fade: float, points });

const skyFields = struct<T.Sky>({ color, direction: float, cone: float }, 4);
const sky: Layout<T.Sky | null> = {
  size: skyFields.size,
  write(heap, address, value, name) {
    bool.write(heap, address, value !== null, name);
    if (value !== null) skyFields.write(heap, address, value, name);
  },
  read: (heap, address) => (bool.read(heap, address) ? skyFields.read(heap, address) : null),
};

/** The last word of the C struct is `resolution`, which is ignored. */
export const settings = sized<T.Settings>(
  "settings",
  {
    ambient: color,
    shadowQuality: choice("hard", "low", "medium", "high"),
    wallDepth: float,
    texelSize: float,
    texelFilter: choice("nearest", "linear"),
    dither: bool,
    overbright: bool,
    toneMapping: choice("none", "reinhard", "filmic"),
    exposure: float,
    remembered: color,
    unexplored: color,
    bounce: float,
    sky,
    glowRange: float,
    glowQuality: choice("low", "medium", "high"),
  },
  { size: 112 },
);

export const camera = struct<T.Camera>({
  target: vec2,
  offset: vec2,
  zoom: float,
  rotation: float,
  yUp: bool,
});

const frameHead = sized<Pick<T.Frame, "camera" | "explored">, T.Frame>(
  "frame",
  { camera, explored: held },
  { size: 76 },
);
const frameCounts = 40;
const frameLists = 56;
const frameSettings = 72;

export function putFrame(heap: Heap, frame: T.Frame): number {
  const address = put(heap, frameHead, frame, "the frame");
  const list = <Item>(
    index: number,
    layout: Layout<Item, unknown>,
    name: string,
    items: readonly Item[] = [],
  ) => {
    heap.setWord(address + frameLists + 4 * index, putAll(heap, layout, items, name));
    heap.setWord(address + frameCounts + 4 * index, items.length);
  };
  list(0, light, "lights", frame.lights);
  list(1, sun, "suns", frame.suns);
  list(2, zone, "zones", frame.zones);
  list(3, visibilityQuery, "viewers", frame.viewers);
  heap.setWord(address + frameSettings, put(heap, settings, frame.settings ?? {}, "settings"));
  return address;
}

export const stats = sized<T.FrameStats>("stats", {
  lightsDrawn: word,
  polygonsBuilt: word,
  polygonsReused: word,
});

export const lightSample = struct<T.LightSample>({ light: color, direction: vec3 });

export const sprite = sized<T.UprightSprite, T.UprightSprite>(
  "sprite",
  { feet: vec2, size: extent, pivot: vec2, body: held, flip: bool, lift: float, cells },
  { needs: ["feet", "size"] },
);
