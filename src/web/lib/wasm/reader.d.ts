// What Emscripten generates for the `reader` target of CMakeLists.txt.
import type { Module } from "../heap.js";

export interface ReaderModule extends Module {
  addFunction(callback: (...values: number[]) => number, signature: string): number;
}

export default function create(options: {
  wasmBinary: Uint8Array;
  locateFile(name: string): string;
}): Promise<ReaderModule>;
