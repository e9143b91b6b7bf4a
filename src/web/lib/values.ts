// The basic types, and how each is laid out in WebAssembly. The files in generated/ build on these.
import { refuse } from "./errors.js";
import type { Heap } from "./heap.js";

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

/** A point in space: `z` is its height above the floor. */
export interface Vec3 extends Vec2 {
  readonly z: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Points, or their coordinates in a row: x, y, x, y. */
export type Points = readonly Vec2[] | readonly number[] | Float32Array | Float64Array;
/** The same in space: x, y, z, x, y, z. */
export type Points3 = readonly Vec3[] | readonly number[] | Float32Array | Float64Array;

/** Red, green and blue, with 1 for full. */
export type Rgb = readonly [number, number, number];
/** `0xffcc88`, or `[1, 0.8, 0.53]`. */
export type Color = number | Rgb;

export interface Handle {
  readonly index: number;
  readonly generation: number;
}

export interface Held {
  /** @internal */
  readonly handle: Handle;
}

/** Each class adds itself here, so that options can name it though it imports them. */
// biome-ignore lint/suspicious/noEmptyInterface: see above.
export interface Classes {}
export type Of<Kind extends string> = Kind extends keyof Classes ? Classes[Kind] : Held;

/** A world's shapes, by the index in their handles. */
export type Shapes = readonly (Of<"shape"> | undefined)[];

/** It returns the address. `name` is for the message, if the value is of the wrong type. */
export type Writer<Value> = (heap: Heap, at: number, value: Value, name: string) => number;
export type Reader<Value> = (heap: Heap, at: number, shapes?: Shapes) => Value;

export const none: readonly never[] = [];
export const defaults = {};

export function checkedNumber(value: number, name: string): number {
  return typeof value === "number" ? value : refuse(name, "a number");
}

export function checkedInteger(value: number, name: string): number {
  // Both signs will do for a mask, because JavaScript's bitwise operators give signed numbers.
  return value === value >>> 0 || value === (value | 0) ? value : refuse(name, "an integer of 32 bits");
}

/** Starts a struct at all zeros. */
export function start(heap: Heap, at: number, size: number, value: object, name: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(name, "an object");
  const { words } = heap;
  for (let i = at >>> 2, end = (at + size) >>> 2; i < end; ++i) words[i] = 0;
}

/** Allocates a struct that begins with its size, for a call to fill. */
export function blank(heap: Heap, size: number): number {
  return writeUint(heap, heap.allocate(size), size, "");
}

export const writeFloat: Writer<number> = (heap, at, value, name) => {
  heap.floats[at >>> 2] = checkedNumber(value, name);
  return at;
};
export const readFloat: Reader<number> = (heap, at) => heap.float(at);
export const readDouble: Reader<number> = (heap, at) => new DataView(heap.bytes.buffer).getFloat64(at, true);

export const writeUint: Writer<number> = (heap, at, value, name) => {
  heap.setWord(at, checkedInteger(value, name));
  return at;
};
export const writePointer = writeUint;
export const readUint: Reader<number> = (heap, at) => heap.word(at);
export const readPointer = readUint;
export const readInt: Reader<number> = (heap, at) => heap.word(at) | 0;

export const writeBool: Writer<boolean> = (heap, at, value) => writeUint(heap, at, value ? 1 : 0, "");
export const readBool: Reader<boolean> = (heap, at) => heap.word(at) !== 0;

export function writeChoice(
  heap: Heap,
  at: number,
  choices: readonly string[],
  value: string,
  name: string,
): number {
  if (!choices.includes(value)) refuse(name, `one of ${choices.join(", ")}`);
  return writeUint(heap, at, choices.indexOf(value), name);
}

export const writeText: Writer<string> = (heap, at, value, name) =>
  writeUint(heap, at, putBytes(heap, new TextEncoder().encode(`${value}\0`)), name);
export const readText: Reader<string> = (heap, at) => heap.text(heap.word(at));

export const writeVec2: Writer<Vec2> = (heap, at, value, name) => {
  const x = value?.x;
  const y = value?.y;
  if (typeof x !== "number" || typeof y !== "number") refuse(name, "a point, with x and y");
  heap.setFloats(at, x, y);
  return at;
};
export const readVec2: Reader<Vec2> = (heap, at) => ({ x: heap.float(at), y: heap.float(at + 4) });

export const writeVec3: Writer<Vec3> = (heap, at, value, name) => {
  writeVec2(heap, at, value, name);
  return typeof value.z === "number"
    ? writeFloat(heap, at + 8, value.z, name) - 8
    : refuse(`the z of ${name}`, "a number");
};
export const readVec3: Reader<Vec3> = (heap, at) => ({ ...readVec2(heap, at), z: heap.float(at + 8) });

export const writeIvec2: Writer<Vec2> = (heap, at, value, name) =>
  writeUint(heap, writeUint(heap, at, value?.x, name) + 4, value.y, name) - 4;
export const readIvec2: Reader<Vec2> = (heap, at) => ({ x: heap.word(at) | 0, y: heap.word(at + 4) | 0 });

function sidesWriter(write: Writer<number>): Writer<Size> {
  return (heap, at, value, name) => {
    if (typeof value?.width !== "number" || typeof value.height !== "number")
      refuse(name, "a size, with width and height");
    write(heap, at + 4, value.height, name);
    return write(heap, at, value.width, name);
  };
}
export const writeSize = sidesWriter(writeFloat);
export const writeCells = sidesWriter(writeUint);
export const readSize: Reader<Size> = (heap, at) => ({ width: heap.float(at), height: heap.float(at + 4) });
export const readCells: Reader<Size> = (heap, at) => ({ width: heap.word(at), height: heap.word(at + 4) });

export const writeColor: Writer<Color> = (heap, at, value, name) => {
  const isHex = typeof value === "number";
  if (isHex ? value !== (value & 0xffffff) : !Array.isArray(value) || value.length !== 3)
    refuse(name, "0xrrggbb or [r, g, b]");
  for (let i = 0; i < 3; ++i)
    writeFloat(heap, at + 4 * i, isHex ? ((value >> (16 - 8 * i)) & 255) / 255 : (value[i] as number), name);
  return at;
};
export const readColor: Reader<Rgb> = (heap, at) => [heap.float(at), heap.float(at + 4), heap.float(at + 8)];

export const writeHeld: Writer<Held> = (heap, at, value, name) => {
  const handle = value?.handle ?? refuse(name, "one of Sightline's own objects");
  heap.setWord(at, handle.index);
  heap.setWord(at + 4, handle.generation);
  return at;
};
export const readHandle: Reader<Handle> = (heap, at) => ({
  index: heap.word(at),
  generation: heap.word(at + 4),
});

export function noShape(heap: Heap): number {
  return writeUint(heap, writeUint(heap, heap.allocate(8), 0, "") + 4, 0, "") - 4;
}

/** Null if there is none, or it has been removed. */
export const readShape: Reader<Of<"shape"> | null> = (heap, at, shapes) => {
  const shape = shapes?.[heap.word(at)];
  return shape?.handle.generation === heap.word(at + 4) ? shape : null;
};

export const writeRing: Writer<Points> = (heap, at, value, name) => {
  writeUint(heap, at, putVec2List(heap, value, name), name);
  return writeUint(heap, at + 4, heap.count, name) - 4;
};
export const readRing: Reader<Float32Array> = (heap, at) =>
  readVec2List(heap, heap.word(at), heap.word(at + 4));

// Each `put` allocates a list, returns its address, and leaves its length in `heap.count`.

export function putList<Item>(
  heap: Heap,
  size: number,
  write: Writer<Item>,
  items: readonly Item[],
  name: string,
): number {
  if (!Array.isArray(items)) refuse(name, "an array");
  const count = items.length;
  const at = heap.allocate(size * count);
  for (let i = 0; i < count; ++i) write(heap, at + i * size, items[i], name);
  heap.count = count;
  return at;
}

function putPoints<Point>(
  heap: Heap,
  sides: number,
  write: Writer<Point>,
  points: ArrayLike<Point | number>,
  name: string,
): number {
  if (typeof points?.length !== "number") refuse(name, "an array");
  if (typeof points[0] === "object") return putList(heap, 4 * sides, write, points as Point[], name);
  if (points.length % sides !== 0) refuse(name, sides === 2 ? "pairs of x and y" : "threes of x, y and z");
  const at = putFloatList(heap, points as ArrayLike<number>, name);
  heap.count /= sides;
  return at;
}

export function putFloatList(heap: Heap, numbers: ArrayLike<number>, name: string): number {
  if (typeof numbers?.length !== "number") refuse(name, "an array");
  const at = heap.allocate(4 * numbers.length);
  heap.floats.set(numbers, at >>> 2);
  heap.count = numbers.length;
  return at;
}

export function putVec2List(heap: Heap, points: Points, name: string): number {
  return putPoints(heap, 2, writeVec2, points, name);
}

export function putVec3List(heap: Heap, points: Points3, name: string): number {
  return putPoints(heap, 3, writeVec3, points, name);
}

export function putBytes(heap: Heap, bytes: ArrayLike<number>): number {
  const at = heap.allocate(bytes.length);
  heap.bytes.set(bytes, at);
  heap.count = bytes.length;
  return at;
}

export function putByteList(heap: Heap, bytes: ArrayLike<number>, name: string): number {
  return typeof bytes?.length === "number" ? putBytes(heap, bytes) : refuse(name, "an array");
}

type Filled = Uint8Array | Uint8ClampedArray | Int32Array | Uint32Array | Float32Array;

/** The same for a list that a call is to fill, and that `copyOut` then takes. */
export function makeRoom(heap: Heap, out: Filled, itemSize: number, name: string): number {
  const isFit = ArrayBuffer.isView(out) && out.BYTES_PER_ELEMENT === Math.min(itemSize, 4);
  if (!isFit || out.byteLength % itemSize !== 0) refuse(name, "a typed array of the right kind and length");
  const at = heap.allocate(out.byteLength);
  heap.count = out.byteLength / itemSize;
  return at;
}

export function copyOut(heap: Heap, at: number, out: Filled): void {
  new Uint8Array(out.buffer, out.byteOffset, out.byteLength).set(
    heap.bytes.subarray(at, at + out.byteLength),
  );
}

export function readList<Item>(
  heap: Heap,
  size: number,
  read: Reader<Item>,
  at: number,
  count: number,
  shapes?: Shapes,
): Item[] {
  return Array.from({ length: count }, (_, i) => read(heap, at + i * size, shapes));
}

export function readVec2List(heap: Heap, at: number, count: number): Float32Array<ArrayBuffer> {
  return heap.floats.slice(at >>> 2, (at >>> 2) + 2 * count);
}

export function readByteList(heap: Heap, at: number, count: number): Uint8Array<ArrayBuffer> {
  return heap.bytes.slice(at, at + count);
}
