// Loading the engine, and the objects that live in its memory.
import { Heap, SightlineError } from "./heap.js";
import { ask, type Layout, put, struct, word } from "./layout.js";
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

/** @internal */
export interface Handle {
  index: number;
  generation: number;
}

/** @internal */
export const handle: Layout<Handle> = struct<Handle>({ index: word, generation: word });

/** Something that holds WebAssembly memory, which the garbage collector does not free: call `dispose`. */
export abstract class Resource {
  readonly #kind: string;
  readonly #handle: Handle;
  #disposed = false;

  /** @internal `kind` is as in `sl_KIND_destroy`. */
  constructor(kind: string, make = (heap: Heap) => ask(heap, handle, `_sl_${kind}_create`)) {
    this.#kind = kind;
    this.#handle = engine().scope(make);
  }

  /** @internal */
  get handle(): Handle {
    if (this.#disposed)
      throw new SightlineError("disposed", `this ${this.constructor.name} has been disposed`);
    return this.#handle;
  }

  /** @internal */
  put(heap: Heap): number {
    return put(heap, handle, this.handle, "the handle");
  }

  /** Frees it. Any later use throws, but for another `dispose`. */
  dispose(): void {
    if (this.#disposed) return;
    engine().scope((heap) => heap.call(`_sl_${this.#kind}_destroy`, this.put(heap)));
    this.#disposed = true;
  }
}
