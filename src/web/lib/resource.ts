/// <reference lib="esnext.disposable" preserve="true" />
import { SightlineError } from "./errors.js";
import { engine } from "./loading.js";
import { type Handle, writeHeld } from "./values.js";

/** As in `sl_KIND_destroy`. */
type Kind =
  | "world"
  | "polygon"
  | "texture"
  | "explored"
  | "light_map"
  | "meter"
  | "upright"
  | "gl"
  | "field"
  | "path_finder";

interface Owned {
  readonly kind: Kind;
  readonly handle: Handle;
}

function destroy(owned: Owned): void {
  const heap = engine();
  const mark = heap.mark();
  try {
    heap.check(heap.module[`_sl_${owned.kind}_destroy`](writeHeld(heap, heap.allocate(8), owned, "")));
  } finally {
    heap.release(mark);
  }
}

const collected = new FinalizationRegistry(destroy);

/** Something that holds WebAssembly memory. That is freed once this is collected, or at once by `dispose`. */
export abstract class Resource {
  #owned: Owned | undefined;

  /** @internal */
  constructor(kind: Kind, handle: Handle) {
    this.#owned = { kind, handle };
    // A renderer can be freed only on its own context.
    if (kind !== "gl") collected.register(this, this.#owned, this.#owned);
  }

  /** @internal */
  get handle(): Handle {
    if (!this.#owned) throw new SightlineError("disposed", `this ${this.constructor.name} has been disposed`);
    return this.#owned.handle;
  }

  /** Frees it. Any later use throws, but for another `dispose`. */
  dispose(): void {
    if (!this.#owned) return;
    collected.unregister(this.#owned);
    destroy(this.#owned);
    this.#owned = undefined;
  }

  /** For `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
