// One WebAssembly module's memory and calls. The memory moves when it grows, so no view of it is ever kept
// or given out: what a caller gets is a copy.

export interface Module {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(size: number): number;
  _free(address: number): void;
  _sl_error_message(): number;
  [name: `_sl_${string}`]: (...values: number[]) => number;
}

/** In the order of `sl_status`, from 1. */
const errorCodes = [
  "badCoordinate",
  "badArgument",
  "staleShape",
  "tooLarge",
  "badFile",
  "unsupported",
  "platform",
  "disposed",
  "outOfMemory",
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** What is thrown for bad input. The call that throws it has changed nothing. */
export class SightlineError extends Error {
  override readonly name = "SightlineError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

const scratchSize = 1 << 16;

export class Heap<M extends Module = Module> {
  readonly module: M;
  #bytes: Uint8Array;
  #view: DataView;
  #free: number;
  readonly #end: number;
  /** What did not fit in the scratch block. */
  readonly #large: number[] = [];

  constructor(module: M) {
    this.module = module;
    this.#free = module._malloc(scratchSize);
    this.#end = this.#free + scratchSize;
    this.#bytes = module.HEAPU8;
    this.#view = new DataView(module.HEAPU8.buffer);
  }

  /** Good only until the next call or allocation. */
  get view(): DataView {
    if (this.#bytes !== this.module.HEAPU8) {
      this.#bytes = this.module.HEAPU8;
      this.#view = new DataView(this.#bytes.buffer);
    }
    return this.#view;
  }

  /** Runs `work`, and then frees all that it allocated. */
  scope<T>(work: (heap: this) => T): T {
    const free = this.#free;
    const large = this.#large.length;
    try {
      return work(this);
    } finally {
      this.#free = free;
      while (this.#large.length > large) this.module._free(this.#large.pop() ?? 0);
    }
  }

  allocate(size: number): number {
    const address = this.#free;
    if (address + size <= this.#end) {
      this.#free += (size + 7) & ~7;
      return address;
    }
    const large = size < 2 ** 31 ? this.module._malloc(size) : 0;
    if (large === 0) throw new SightlineError("outOfMemory", "there is not enough memory");
    this.#large.push(large);
    return large;
  }

  /** A struct of several fields is passed by its address, even where C passes it by value. */
  call(name: `_sl_${string}`, ...values: number[]): void {
    const status = (this.module[name] as Module[typeof name])(...values);
    if (status === 0) return;
    throw new SightlineError(
      errorCodes[status - 1] ?? "platform",
      this.text(this.module._sl_error_message()),
    );
  }

  word(address: number): number {
    return this.view.getUint32(address, true);
  }

  setWord(address: number, value: number): void {
    this.view.setUint32(address, value, true);
  }

  bytes(address: number, count: number): Uint8Array<ArrayBuffer> {
    return this.module.HEAPU8.slice(address, address + count);
  }

  floats(address: number, count: number): Float32Array<ArrayBuffer> {
    return new Float32Array(this.module.HEAPU8.buffer, address, count).slice();
  }

  text(address: number): string {
    const memory = this.module.HEAPU8;
    return new TextDecoder().decode(memory.subarray(address, memory.indexOf(0, address)));
  }

  putBytes(bytes: ArrayLike<number>): number {
    const address = this.allocate(bytes.length);
    this.module.HEAPU8.set(bytes, address);
    return address;
  }

  putText(text: string): number {
    return this.putBytes(new TextEncoder().encode(`${text}\0`));
  }
}
