// Scene files and levels. The C++ reader runs in a module of its own, and what it finds comes out as plain data.
import { type Handle, handle, once, readUrl } from "./engine.js";
import { Heap, SightlineError } from "./heap.js";
import {
  ask,
  bool,
  cells,
  choice,
  float,
  type Layout,
  put,
  putAll,
  readAll,
  type Sized,
  sized,
  struct,
  vec2,
  word,
} from "./layout.js";
import * as structs from "./structs.js";
import type * as T from "./types.js";
import create from "./wasm/reader.js";

export interface SceneLight extends T.Light {
  name: string;
  /** Its texture's file, by path or as bytes, for the game to decode into a LightTexture. */
  image?: string | Uint8Array<ArrayBuffer>;
}

/** Plain data, which is also a Frame: `{...scene, camera}`. */
export interface Scene {
  bounds: T.Rect;
  settings: T.Settings;
  walls: T.SceneWall[];
  lights: SceneLight[];
  suns: (T.Sun & { name: string })[];
  zones: (T.Zone & { name: string })[];
  viewers: (T.VisibilityQuery & { name: string })[];
  /** The art, if it is one picture as a tabletop map's is: its file, by path or as bytes, and what it covers. */
  picture?: { image: string | Uint8Array<ArrayBuffer>; area: T.Rect };
  /** The side of a level's cell in pixels, if it has a grid. A Universal VTT map's units are cells. */
  pixelsPerGrid?: number;
  /** Unknown fields, missing art and the like. */
  warnings: string[];
}

export interface LoadOptions {
  /** What blocks light in a level: names of layers, classes or values. The default is the importer's guess. */
  walls?: readonly string[];
  /** Which of an LDtk project's levels, or of a Foundry scene's storeys, to take. */
  level?: string;
  /** For imported walls that have no height of their own. */
  top?: number;
  /** If false, a level in which no walls are found opens with a warning. */
  requireWalls?: boolean;
  /** In place of fetching. It is asked for the file and all that it refers to, by paths that start with "/". */
  readFile?(path: string): FileContents | Promise<FileContents>;
}

/** Undefined if there is no such file. */
export type FileContents = Uint8Array | string | undefined;

/** The files that have been asked for so far, in the load that is running. */
let known = new Map<string, Uint8Array | undefined>();
let missed = new Set<string>();

const reader = once(async () => {
  const wasmBinary = await readUrl(new URL("./wasm/reader.wasm", import.meta.url));
  const heap = new Heap(await create({ wasmBinary }));
  const readFile = heap.module.addFunction((_user, name = 0, bytes = 0, count = 0) => {
    const path = heap.text(name);
    const file = known.get(path);
    if (!known.has(path)) missed.add(path);
    if (!file) return 0;
    heap.setWord(bytes, heap.putBytes(file));
    heap.setWord(count, file.length);
    return 1;
  }, "iiiii");
  return { heap, readFile };
});

const text: Layout<string> = {
  size: 4,
  write: (heap, address, value) => heap.setWord(address, heap.putText(value)),
  read: (heap, address) => heap.text(heap.word(address)),
};

const loadOptions = sized<
  Omit<LoadOptions, "walls" | "readFile"> & Record<"wallCount" | "walls" | "readFile" | "user", number>
>("load_options", {
  top: float,
  requireWalls: bool,
  wallCount: word,
  walls: word,
  level: text,
  readFile: word,
  user: word,
});

type Counts = Record<"walls" | "lights" | "suns" | "zones" | "viewers" | "warningCount" | "warnings", number>;
const sceneInfo = sized<Counts & { bounds: T.Rect }>("scene_info", {
  bounds: structs.rect,
  walls: word,
  lights: word,
  suns: word,
  zones: word,
  viewers: word,
  warningCount: word,
  warnings: word,
});

type WallFields = Pick<T.SceneWall, "kind" | "role" | "name"> & {
  shape: Handle;
  cells: T.Size;
  cellSize: T.Vec2;
};
const sceneWall = sized<
  WallFields & Record<"pointCount" | "holeCount" | "points" | "holes" | "tiles", number>
>("scene_wall", {
  kind: choice("line", "loop", "solid", "grid"),
  role: choice("wall", "door", "window"),
  shape: handle,
  cells,
  cellSize: vec2,
  pointCount: word,
  holeCount: word,
  points: word,
  holes: word,
  tiles: word,
  name: text,
});

const ring = struct<{ points: number; count: number }>({ points: word, count: word });
const image = struct<{ path: string; bytes: number; count: number }>({
  path: text,
  bytes: word,
  count: word,
});

function readWall(heap: Heap, scene: number, index: number): T.SceneWall {
  const [wallAt, optionsAt] = [sceneWall.blank(heap), structs.shapeOptions.blank(heap)];
  heap.call("_sl_scene_get_wall", scene, index, wallAt, optionsAt);
  const wall = sceneWall.read(heap, wallAt);
  const common = { name: wall.name, role: wall.role, ...structs.shapeOptions.read(heap, optionsAt) };
  if (wall.kind === "grid") {
    const tiles = heap.bytes(wall.tiles, wall.cells.width * wall.cells.height);
    return { ...common, kind: "grid", grid: { ...wall.cells, cellSize: wall.cellSize, tiles } };
  }
  const holes = readAll(heap, ring, wall.holes, wall.holeCount).map((hole) =>
    heap.floats(hole.points, 2 * hole.count),
  );
  return { ...common, kind: wall.kind, points: heap.floats(wall.points, 2 * wall.pointCount), holes };
}

function readNamed<Out>(
  heap: Heap,
  scene: number,
  index: number,
  kind: string,
  layout: Sized<never, Out>,
  ...more: number[]
): Out & { name: string } {
  const [item, name] = [layout.blank(heap), heap.allocate(4)];
  heap.call(`_sl_scene_get_${kind}`, scene, index, item, name, ...more);
  return { ...layout.read(heap, item), name: text.read(heap, name) };
}

function readImage(heap: Heap, address: number): string | Uint8Array<ArrayBuffer> | undefined {
  const { path, bytes, count } = image.read(heap, address);
  return path || (count > 0 ? heap.bytes(bytes, count) : undefined);
}

function readPicture(heap: Heap, scene: number): Pick<Scene, "picture" | "pixelsPerGrid"> {
  const imageAt = heap.allocate(image.size);
  const [areaAt, gridAt] = [heap.allocate(structs.rect.size), heap.allocate(float.size)];
  heap.call("_sl_scene_get_picture", scene, imageAt, areaAt, gridAt);
  const [file, pixelsPerGrid] = [readImage(heap, imageAt), float.read(heap, gridAt)];
  return {
    ...(file ? { picture: { image: file, area: structs.rect.read(heap, areaAt) } } : {}),
    ...(pixelsPerGrid > 0 ? { pixelsPerGrid } : {}),
  };
}

function readLight(heap: Heap, scene: number, index: number): SceneLight {
  const imageAt = heap.allocate(image.size);
  const light = readNamed(heap, scene, index, "light", structs.light, imageAt);
  const file = readImage(heap, imageAt);
  return file ? { ...light, image: file } : light;
}

function readScene(heap: Heap, loaded: Handle): Scene {
  const scene = () => put(heap, handle, loaded, "the scene");
  const each = <Item>(length: number, read: (index: number) => Item) =>
    Array.from({ length }, (_, index) => heap.scope(() => read(index)));
  const [infoAt, settingsAt] = [sceneInfo.blank(heap), structs.settings.blank(heap)];
  heap.call("_sl_scene_get_info", scene(), infoAt);
  heap.call("_sl_scene_get_settings", scene(), settingsAt);
  const info = sceneInfo.read(heap, infoAt);
  return {
    bounds: info.bounds,
    settings: structs.settings.read(heap, settingsAt),
    walls: each(info.walls, (i) => readWall(heap, scene(), i)),
    lights: each(info.lights, (i) => readLight(heap, scene(), i)),
    suns: each(info.suns, (i) => readNamed(heap, scene(), i, "sun", structs.sun)),
    zones: each(info.zones, (i) => readNamed(heap, scene(), i, "zone", structs.zone)),
    viewers: each(info.viewers, (i) => readNamed(heap, scene(), i, "viewer", structs.visibilityQuery)),
    ...readPicture(heap, scene()),
    warnings: readAll(heap, text, info.warnings, info.warningCount),
  };
}

function loadOnce(heap: Heap, readFile: number, path: string, options: LoadOptions): Scene {
  const { walls = [] } = options;
  const given = {
    ...options,
    wallCount: walls.length,
    walls: putAll(heap, text, walls, "walls"),
    readFile,
    user: 0,
  };
  const loaded = ask(
    heap,
    handle,
    "_sl_scene_load",
    heap.putText(path),
    put(heap, loadOptions, given, "the options"),
  );
  try {
    return readScene(heap, loaded);
  } finally {
    heap.call("_sl_scene_destroy", put(heap, handle, loaded, "the scene"));
  }
}

/** The reader cannot wait for a file. So it runs again each time that it has asked for some that are new. */
async function load(
  path: string,
  options: LoadOptions,
  read: Required<LoadOptions>["readFile"],
): Promise<Scene> {
  const { heap, readFile } = await reader();
  const files = new Map<string, Uint8Array | undefined>();
  for (let wanted = new Set([path]); ; ) {
    const fetchOne = async (name: string) => {
      const file = await read(name);
      files.set(name, typeof file === "string" ? new TextEncoder().encode(file) : file);
    };
    await Promise.all([...wanted].map(fetchOne));
    wanted = new Set();
    [known, missed] = [files, wanted];
    try {
      const scene = heap.scope(() => loadOnce(heap, readFile, path, options));
      if (wanted.size === 0) return scene;
    } catch (error) {
      if (wanted.size === 0) throw error;
    } finally {
      known = new Map();
    }
  }
}

/**
 * Reads a scene file, or imports a level from LDtk, Universal VTT, Foundry VTT, Moving AI, or Tiled as
 * uncompressed JSON. It needs no `init`. An error's message names the file, the place and the cause.
 * `source` is a URL, which may be relative to the page, or to the working folder in Node.
 */
export async function loadScene(source: string | URL, options: LoadOptions = {}): Promise<Scene> {
  if (options.readFile) return load(`/${source}`.replace(/^\/+/, "/"), options, options.readFile);
  const node = (globalThis as { process?: { cwd(): string } }).process;
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  const url = new URL(source, page ?? `file://${node?.cwd()}/`);
  const first = await readUrl(url).catch((error: Error) => {
    throw error instanceof SightlineError ? error : new SightlineError("badFile", `${url}: ${error.message}`);
  });
  // A bundler may have turned a small file into a data: URL, which has neither a name nor neighbours.
  const hasPath = url.pathname.startsWith("/");
  const path = hasPath ? decodeURIComponent(url.pathname) : "/scene";
  return load(path, options, (name) => {
    if (name === path) return first;
    const neighbour = new URL(url);
    neighbour.pathname = name.split("/").map(encodeURIComponent).join("/");
    return hasPath ? readUrl(neighbour).catch(() => undefined) : undefined;
  });
}
