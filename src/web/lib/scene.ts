// Scene files and levels. The C++ reader runs in a module of its own, and what it finds comes out as plain data.
import * as calls from "./generated/calls.js";
import type { ImageFile } from "./generated/types.js";
import { Heap } from "./heap.js";
import {
  moduleOptions,
  once,
  type PackagedWasm,
  readUrl,
  toUrl,
  type ViteMeta,
  type WasmSource,
} from "./loading.js";
import type * as T from "./types.js";
import { type Held, none, putBytes, writeHeld } from "./values.js";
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
  /** Its rotation, squash and height scale are those that the scene asks for. */
  camera: T.Camera;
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
  /** `sightline/reader.wasm`, if it is not to be found by itself. It is ignored once the reader has loaded. */
  wasm?: WasmSource;
}

/** Undefined if there is no such file. */
export type FileContents = Uint8Array | string | undefined;

/** The files that have been asked for so far, in the load that is running. */
let known = new Map<string, Uint8Array | undefined>();
let missed = new Set<string>();

const readerWasm: PackagedWasm = {
  url: () => new URL("./wasm/reader.wasm", import.meta.url),
  base64:
    (import.meta as ViteMeta).env?.SSR === false && !(import.meta as ViteMeta).hot
      ? undefined
      : () => import("./wasm/reader.base64.js"),
};

const reader = once(async (wasm) => {
  const heap = new Heap(await create(await moduleOptions(readerWasm, wasm)));
  const readFile = heap.module.addFunction((_user, name = 0, bytes = 0, count = 0) => {
    heap.follow();
    const path = heap.text(name);
    const file = known.get(path);
    if (!known.has(path)) missed.add(path);
    if (!file) return 0;
    heap.setWord(bytes, putBytes(heap, file));
    heap.setWord(count, file.length);
    return 1;
  }, "iiiii");
  return { heap, readFile };
});

function readWall(heap: Heap, scene: Held, index: number): T.SceneWall {
  const [wall, options] = calls.sceneGetWall(heap, none, scene, index);
  const common = { name: wall.name, role: wall.role, ...options };
  return wall.kind === "grid"
    ? { ...common, kind: "grid", grid: { ...wall.cells, cellSize: wall.cellSize, tiles: wall.tiles } }
    : { ...common, kind: wall.kind, points: wall.points, holes: wall.holes };
}

function fileOf({ path, bytes }: ImageFile): string | Uint8Array<ArrayBuffer> | undefined {
  return path || (bytes.length > 0 ? bytes : undefined);
}

function readLight(heap: Heap, scene: Held, index: number): SceneLight {
  const [light, name, texture] = calls.sceneGetLight(heap, scene, index);
  const image = fileOf(texture);
  return { ...light, name, ...(image ? { image } : {}) };
}

function readScene(heap: Heap, scene: Held): Scene {
  const each = <Item>(length: number, read: (heap: Heap, scene: Held, index: number) => Item) =>
    Array.from({ length }, (_, index) => read(heap, scene, index));
  const named = <Item>([item, name]: [Item, string]) => ({ ...item, name });
  const info = calls.sceneGetInfo(heap, scene);
  const [picture, area, pixelsPerGrid] = calls.sceneGetPicture(heap, scene);
  const image = fileOf(picture);
  const settings = calls.sceneGetSettings(heap, scene);
  return {
    bounds: info.bounds,
    // Every file is overbright unless it says otherwise. Here, that is the default only under tone mapping.
    settings: { ...settings, overbright: settings.overbright && settings.toneMapping !== "none" },
    camera: calls.sceneGetView(heap, scene),
    walls: each(info.wallCount, readWall),
    lights: each(info.lightCount, readLight),
    suns: each(info.sunCount, calls.sceneGetSun).map(named),
    zones: each(info.zoneCount, calls.sceneGetZone).map(named),
    viewers: each(info.viewerCount, calls.sceneGetViewer).map(named),
    ...(image ? { picture: { image, area } } : {}),
    ...(pixelsPerGrid > 0 ? { pixelsPerGrid } : {}),
    warnings: info.warnings,
  };
}

function loadOnce(heap: Heap, readFile: number, path: string, options: LoadOptions): Scene {
  const scene = { handle: calls.sceneLoad(heap, path, { ...options, readFile }) };
  const mark = heap.mark();
  try {
    return readScene(heap, scene);
  } finally {
    heap.module._sl_scene_destroy(writeHeld(heap, heap.allocate(8), scene, ""));
    heap.release(mark);
  }
}

/** The reader cannot wait for a file. So it runs again each time that it has asked for some that are new. */
async function load(
  path: string,
  options: LoadOptions,
  read: Required<LoadOptions>["readFile"],
): Promise<Scene> {
  const { heap, readFile } = await reader(options.wasm);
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
      const scene = loadOnce(heap, readFile, path, options);
      if (wanted.size === 0) return scene;
    } catch (error) {
      if (wanted.size === 0) throw error;
    } finally {
      known = new Map();
    }
  }
}

/** A URL's path may hold a "%" that starts no escape. It is then taken as it stands. */
function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/**
 * Reads a scene file, or imports a level from LDtk, Universal VTT, Foundry VTT, Moving AI, or Tiled as
 * uncompressed JSON. It needs no `init`. An error's message names the file, the place and the cause.
 * A string is a URL in a browser, which may be relative to the page, and a path in Node.
 */
export async function loadScene(source: string | URL, options: LoadOptions = {}): Promise<Scene> {
  if (options.readFile) return load(`/${source}`.replace(/^\/+/, "/"), options, options.readFile);
  const url = toUrl(source);
  const first = await readUrl(url);
  // A bundler may have turned a small file into a data: URL, which has neither a name nor neighbours.
  const hasPath = url.pathname.startsWith("/");
  const path = hasPath ? decodePath(url.pathname) : "/scene";
  return load(path, options, (name) => {
    if (name === path) return first;
    const neighbour = new URL(url);
    neighbour.pathname = name.split("/").map(encodeURIComponent).join("/");
    return hasPath ? readUrl(neighbour).catch(() => undefined) : undefined;
  });
}
