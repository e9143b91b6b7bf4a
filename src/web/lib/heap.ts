// One WebAssembly module's memory and calls. The memory moves when it grows, so no view of it is ever given
// out: what a caller gets is a copy.
import { errorCodes, SightlineError } from "./errors.js";
import type { Exports } from "./generated/exports.js";

/** A struct of several fields is passed by its address, even where C passes it by value. */
export interface Module extends Exports {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(size: number): number;
  _free(address: number): void;
  _sl_error_message(): number;
}

/** The scratch block grows to hold all that one call needs, as far as this. */
const mostScratch = 1 << 26;

export class Heap<M extends Module = Module> {
  readonly module: M;
  // These three are good only until the next call or allocation.
  bytes = new Uint8Array();
  words = new Uint32Array();
  floats = new Float32Array();
  /** The length of the list that was last allocated. */
  count = 0;
  #start = 0;
  #free = 0;
  #end = 0;
  #depth = 0;
  /** What did not fit in the scratch block, and its size in all. */
  readonly #large: number[] = [];
  #largeSize = 0;

  constructor(module: M) {
    this.module = module;
    this.#makeScratch(1 << 16);
  }

  /** Starts a call. What it allocates lasts until `release` is given the result. */
  mark(): number {
    ++this.#depth;
    return this.#free;
  }

  release(mark: number): void {
    this.#free = mark;
    if (--this.#depth > 0 || this.#largeSize === 0) return;
    for (const address of this.#large.splice(0)) this.module._free(address);
    const size = this.#end - this.#start + this.#largeSize;
    this.#largeSize = 0;
    if (size <= mostScratch) this.#makeScratch(size);
  }

  allocate(size: number): number {
    const address = this.#free;
    const whole = (size + 7) & ~7;
    if (size > this.#end - address) return this.#allocateLarge(size);
    this.#free = address + whole;
    return address;
  }

  /** Takes what a call returned. */
  check(status: number): void {
    this.follow();
    if (status === 0) return;
    throw new SightlineError(
      errorCodes[status - 1] ?? "platform",
      this.text(this.module._sl_error_message()),
    );
  }

  /** Brings the views up to date, if the memory has moved. */
  follow(): void {
    if (this.bytes === this.module.HEAPU8) return;
    this.bytes = this.module.HEAPU8;
    this.words = new Uint32Array(this.bytes.buffer);
    this.floats = new Float32Array(this.bytes.buffer);
  }

  word(address: number): number {
    return this.words[address >>> 2] as number;
  }

  setWord(address: number, value: number): void {
    this.words[address >>> 2] = value;
  }

  float(address: number): number {
    return this.floats[address >>> 2] as number;
  }

  setFloats(address: number, x: number, y: number, z?: number): void {
    const { floats } = this;
    floats[address >>> 2] = x;
    floats[(address >>> 2) + 1] = y;
    if (z !== undefined) floats[(address >>> 2) + 2] = z;
  }

  text(address: number): string {
    return new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  #allocateLarge(size: number): number {
    const address = size < 2 ** 31 ? this.module._malloc(size) : 0;
    if (address === 0) throw new SightlineError("outOfMemory", "there is not enough memory");
    this.follow();
    this.#large.push(address);
    this.#largeSize += (size + 7) & ~7;
    return address;
  }

  #makeScratch(size: number): void {
    this.module._free(this.#start);
    this.#start = this.#free = this.module._malloc(size);
    this.#end = this.#start === 0 ? 0 : this.#start + size;
    this.follow();
  }
}
