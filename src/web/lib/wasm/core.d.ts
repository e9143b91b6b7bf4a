// What Emscripten generates for the `core` target of CMakeLists.txt.
import type { Module } from "../heap.js";

/** Emscripten's WebGL bindings, which keep a table of each kind of object by its OpenGL name. */
export interface GlBindings {
  buffers: unknown[];
  framebuffers: unknown[];
  programs: unknown[];
  samplers: unknown[];
  textures: unknown[];
  vaos: unknown[];
  getNewId(table: unknown[]): number;
  registerContext(context: object, attributes: { majorVersion: number }): number;
  makeContextCurrent(handle: number): void;
  deleteContext(handle: number): void;
}

export interface CoreModule extends Module {
  GL: GlBindings;
  _webgl_loader(): number;
}

export default function create(options: {
  wasmBinary: Uint8Array;
  locateFile(name: string): string;
}): Promise<CoreModule>;
