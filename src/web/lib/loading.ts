// Loading the engine, and finding the package's WebAssembly wherever a bundler has left it.
//
// A module names its .wasm file with `new URL(..., import.meta.url)`. That holds where the package is used as
// it is, and under bundlers that copy the file and rewrite the URL. Others, such as esbuild and the development
// servers of Vite 6 and 7, move the code and leave the file behind. For them, the package has a second copy of
// each file as base64 in a JavaScript module, which every bundler can follow an import to.
import { refuse, SightlineError } from "./errors.js";
import { Heap } from "./heap.js";
import create, { type CoreModule } from "./wasm/core.js";

/** A .wasm file: its bytes, or where it is. A string is a URL, or in Node may be a path. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array;

interface NodeProcess {
  getBuiltinModule?: {
    (name: "node:fs/promises"): { readFile(file: URL): Promise<Uint8Array> };
    (name: "node:url"): { pathToFileURL(path: string): URL };
  };
}

/** Node's own modules are reached through this, because importing them would trouble bundlers. */
const nodeProcess = () => (globalThis as { process?: NodeProcess }).process;

/** @internal A string is a URL relative to the page, or in Node a whole URL or a path, in which "#" and "%" are plain. */
export function toUrl(source: string | URL): URL {
  if (typeof source !== "string") return source;
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  const urls =
    page || /^(https?|file|data):/.test(source) ? undefined : nodeProcess()?.getBuiltinModule?.("node:url");
  return urls ? urls.pathToFileURL(source) : new URL(source, page);
}

/** @internal Every failure is a `badFile` that names the URL. */
export async function readUrl(url: URL): Promise<Uint8Array> {
  try {
    const files = url.protocol === "file:" && nodeProcess()?.getBuiltinModule?.("node:fs/promises");
    if (files) return await files.readFile(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new SightlineError("badFile", `${url}: ${(error as Error).message}`);
  }
}

/** How every .wasm file starts. Alone, it is a valid module with nothing in it. */
const wasmHeader = [0, 97, 115, 109, 1, 0, 0, 0];

/** Many servers answer for a missing file with the front page, so the bytes are checked. */
async function readWasm(source: WasmSource): Promise<Uint8Array> {
  const url = typeof source === "string" || source instanceof URL ? toUrl(source) : undefined;
  const bytes = url ? await readUrl(url) : new Uint8Array(source as ArrayBuffer);
  if (wasmHeader.every((byte, i) => bytes[i] === byte)) return bytes;
  if (url) throw new SightlineError("badFile", `${url}: not WebAssembly`);
  return refuse("wasm", "a .wasm file's URL or bytes");
}

/** @internal One of the package's own .wasm files. */
export interface PackagedWasm {
  /** Throws in a bundle that is not a module, which has no `import.meta.url`. */
  url(): URL;
  /**
   * Left out when Vite builds for a browser. It always copies the file then, and it would put the import in a
   * worker's one script, or refuse it. The import is dropped only if the test for Vite is written out beside it.
   */
  base64: (() => Promise<{ default: string }>) | undefined;
}

/** @internal Vite sets `SSR` to false in code for a browser, and has `hot` only on its development server. */
export type ViteMeta = ImportMeta & { env?: { SSR?: boolean }; hot?: object };

/** Whether this code has been bundled into another file, while `url` still points into a folder beside it. */
function isLeftBehind(url: URL): boolean {
  const here = import.meta.url;
  return !/\/loading\.js($|\?)/.test(here) && url.href.startsWith(new URL("wasm/", here).href);
}

async function readPackaged(file: PackagedWasm): Promise<Uint8Array> {
  if (!file.base64) return readWasm(file.url());
  try {
    const url = file.url();
    if (!isLeftBehind(url)) return await readWasm(url);
  } catch {
    // The copy serves just as well.
  }
  const text = atob((await file.base64()).default);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @internal What Emscripten's code needs to start a module: from `source` if given, or else from `file`. */
export async function moduleOptions(file: PackagedWasm, source: WasmSource | undefined) {
  // A browser's own refusal names only 'unsafe-eval', which allows far more than is needed.
  await WebAssembly.compile(new Uint8Array(wasmHeader)).catch(() => {
    throw new SightlineError(
      "platform",
      "WebAssembly is blocked: add 'wasm-unsafe-eval' to script-src in the Content Security Policy",
    );
  });
  const wasmBinary = await (source === undefined ? readPackaged(file) : readWasm(source));
  // Without `locateFile`, Emscripten makes a URL from `import.meta.url`, though it has the bytes.
  return { wasmBinary, locateFile: (name: string) => name };
}

/** @internal Runs `load` only once, unless it fails. */
export function once<T>(load: (wasm?: WasmSource) => Promise<T>): (wasm?: WasmSource) => Promise<T> {
  let loading: Promise<T> | undefined;
  return (wasm) => {
    loading ??= load(wasm).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

const coreWasm: PackagedWasm = {
  url: () => new URL("./wasm/core.wasm", import.meta.url),
  base64:
    (import.meta as ViteMeta).env?.SSR === false && !(import.meta as ViteMeta).hot
      ? undefined
      : () => import("./wasm/core.base64.js"),
};

let loaded: Heap<CoreModule> | undefined;

/**
 * Loads the engine. Await it before anything else, in each worker too. It finds `sightline/core.wasm` by itself,
 * unless `wasm` gives that file. Calling it again costs nothing, and `wasm` is then ignored.
 */
export const init: (wasm?: WasmSource) => Promise<void> = once(async (wasm) => {
  loaded = new Heap(await create(await moduleOptions(coreWasm, wasm)));
});

/** @internal */
export function engine(): Heap<CoreModule> {
  if (!loaded) throw new Error("Sightline is not loaded yet: await init() first");
  return loaded;
}
