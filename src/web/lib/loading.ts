// Loading the engine.
import { SightlineError } from "./errors.js";
import { Heap } from "./heap.js";
import create, { type CoreModule } from "./wasm/core.js";

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(file: URL): Promise<Uint8Array> };
}

/** @internal Node cannot fetch a file, and importing its `fs` would trouble bundlers. */
export async function readUrl(url: URL): Promise<Uint8Array> {
  const node = (globalThis as { process?: NodeProcess }).process;
  if (url.protocol === "file:" && node) return node.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new SightlineError("badFile", `${url}: HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @internal Runs `load` only once, unless it fails. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

let loaded: Heap<CoreModule> | undefined;

/** Loads the engine. Await it before anything else, in each worker too. Calling it again costs nothing. */
export const init: () => Promise<void> = once(async () => {
  const wasmBinary = await readUrl(new URL("./wasm/core.wasm", import.meta.url));
  loaded = new Heap(await create({ wasmBinary }));
});

/** @internal */
export function engine(): Heap<CoreModule> {
  if (!loaded) throw new Error("Sightline is not loaded yet: await init() first");
  return loaded;
}
