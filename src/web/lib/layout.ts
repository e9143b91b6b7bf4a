// How JavaScript values are laid out as C's, in 32-bit WebAssembly.
import { type Heap, SightlineError } from "./heap.js";
import type { Color, Points, Rgb, Size, Vec2, Vec3 } from "./types.js";

/** `In` is what may be written, and `Out` is what is read. */
export interface Layout<In, Out = In> {
  readonly size: number;
  /** `name` is for the message, if the value is of the wrong type. */
  write(heap: Heap, address: number, value: In, name: string): void;
  read(heap: Heap, address: number): Out;
}

export function refuse(name: string, expected: string): never {
  throw new SightlineError("badArgument", `${name} must be ${expected}`);
}

/** Allocates the value, for the rest of the heap's scope. */
export function put<In>(heap: Heap, layout: Layout<In, unknown>, value: In, name: string): number {
  const address = heap.allocate(layout.size);
  layout.write(heap, address, value, name);
  return address;
}

export function putAll<In>(
  heap: Heap,
  layout: Layout<In, unknown>,
  values: readonly In[],
  name: string,
): number {
  if (!Array.isArray(values)) refuse(name, "an array");
  const address = heap.allocate(layout.size * values.length);
  for (let i = 0; i < values.length; ++i) layout.write(heap, address + i * layout.size, values[i], name);
  return address;
}

export function readAll<Out>(heap: Heap, layout: Layout<never, Out>, address: number, count: number): Out[] {
  return Array.from({ length: count }, (_, i) => layout.read(heap, address + i * layout.size));
}

/** Calls a function whose last argument points to its result. */
export function ask<Out>(
  heap: Heap,
  result: Layout<never, Out>,
  name: `_sl_${string}`,
  ...values: number[]
): Out {
  const address = heap.allocate(result.size);
  heap.call(name, ...values, address);
  return result.read(heap, address);
}

/** Calls a function whose last two arguments point to a list and its count. */
export function askList<Out>(
  heap: Heap,
  item: Layout<never, Out>,
  name: `_sl_${string}`,
  ...values: number[]
): Out[] {
  const out = heap.allocate(8);
  heap.call(name, ...values, out, out + 4);
  return readAll(heap, item, heap.word(out), heap.word(out + 4));
}

export function checkedInteger(value: number, name: string): number {
  // Both signs will do for a mask, because JavaScript's bitwise operators give signed numbers.
  if (!Number.isInteger(value) || value < -(2 ** 31) || value >= 2 ** 32)
    refuse(name, "an integer of 32 bits");
  return value;
}

export const float: Layout<number> = {
  size: 4,
  write(heap, address, value, name) {
    if (typeof value !== "number") refuse(name, "a number");
    heap.view.setFloat32(address, value, true);
  },
  read: (heap, address) => heap.view.getFloat32(address, true),
};

export const double: Layout<number> = {
  size: 8,
  write: (heap, address, value) => heap.view.setFloat64(address, value, true),
  read: (heap, address) => heap.view.getFloat64(address, true),
};

export const word: Layout<number> = {
  size: 4,
  write: (heap, address, value, name) => heap.setWord(address, checkedInteger(value, name)),
  read: (heap, address) => heap.word(address),
};

const integer: Layout<number> = { ...word, read: (heap, address) => heap.view.getInt32(address, true) };

export const bool: Layout<boolean> = {
  size: 4,
  write: (heap, address, value) => heap.setWord(address, value ? 1 : 0),
  read: (heap, address) => heap.word(address) !== 0,
};

/** An enum, by the names of its values in C's order. */
export function choice<const Name extends string>(...names: Name[]): Layout<Name> {
  return {
    size: 4,
    write(heap, address, value, name) {
      if (!names.includes(value)) refuse(name, `one of ${names.join(", ")}`);
      heap.setWord(address, names.indexOf(value));
    },
    read: (heap, address) => names[heap.word(address)] as Name,
  };
}

function pair(part: Layout<number>): Layout<Vec2> {
  return {
    size: 8,
    write(heap, address, value, name) {
      if (typeof value?.x !== "number" || typeof value.y !== "number") refuse(name, "a point, with x and y");
      part.write(heap, address, value.x, name);
      part.write(heap, address + 4, value.y, name);
    },
    read: (heap, address) => ({ x: part.read(heap, address), y: part.read(heap, address + 4) }),
  };
}

export const vec2 = pair(float);
export const cell = pair(integer);

export const vec3: Layout<Vec3> = {
  size: 12,
  write(heap, address, value, name) {
    vec2.write(heap, address, value, name);
    float.write(heap, address + 8, value.z, `the z of ${name}`);
  },
  read: (heap, address) => ({ ...vec2.read(heap, address), z: float.read(heap, address + 8) }),
};

function sides(part: Layout<number>): Layout<Size> {
  return {
    size: 8,
    write(heap, address, value, name) {
      part.write(heap, address, value?.width, `the width of ${name}`);
      part.write(heap, address + 4, value?.height, `the height of ${name}`);
    },
    read: (heap, address) => ({ width: part.read(heap, address), height: part.read(heap, address + 4) }),
  };
}

export const extent = sides(float);
export const cells = sides(integer);

export const color: Layout<Color, Rgb> = {
  size: 12,
  write(heap, address, value, name) {
    const isHex = typeof value === "number";
    if (isHex ? value !== (value & 0xffffff) : !Array.isArray(value) || value.length !== 3)
      refuse(name, "0xrrggbb or [r, g, b]");
    for (let i = 0; i < 3; ++i)
      float.write(
        heap,
        address + 4 * i,
        isHex ? ((value >> (16 - 8 * i)) & 255) / 255 : (value[i] as number),
        name,
      );
  },
  read: (heap, address) => [
    float.read(heap, address),
    float.read(heap, address + 4),
    float.read(heap, address + 8),
  ],
};

/** The address and the count. */
export function putPoints(heap: Heap, points: Points, name: string): [number, number] {
  if (typeof points?.length !== "number") refuse(name, "an array");
  if (typeof points[0] === "object") return [putAll(heap, vec2, points as Vec2[], name), points.length];
  if (points.length % 2 !== 0) refuse(name, "pairs of x and y");
  const address = heap.allocate(4 * points.length);
  new Float32Array(heap.view.buffer, address, points.length).set(points as ArrayLike<number>);
  return [address, points.length / 2];
}

/** A layout for each of a struct's fields, in C's order. */
export type Fields<In, Out> = {
  [Key in keyof In & keyof Out]-?: Layout<Exclude<In[Key], undefined>, Out[Key]>;
};

/** A field that is left out is not written. Other properties of the object are passed over. */
export function struct<In, Out = Required<In>>(fields: Fields<In, Out>, start = 0): Layout<In, Out> {
  let size = start;
  const parts = Object.entries<Layout<unknown>>(fields).map(([key, layout]) => {
    size += layout.size;
    return { key, layout, offset: size - layout.size };
  });
  return {
    size,
    write(heap, address, value, name) {
      if (typeof value !== "object" || value === null) refuse(name, "an object");
      for (const { key, layout, offset } of parts) {
        const given = (value as Record<string, unknown>)[key];
        if (given !== undefined) layout.write(heap, address + offset, given, key);
      }
    },
    read(heap, address) {
      const value: Record<string, unknown> = {};
      for (const { key, layout, offset } of parts) {
        const held = layout.read(heap, address + offset);
        if (held !== undefined) value[key] = held;
      }
      return value as Out;
    },
  };
}

export interface Sized<In, Out> extends Layout<In, Out> {
  /** Allocates one that holds the defaults, for a call to fill. */
  blank(heap: Heap): number;
}

/**
 * One of the structs that begin with their size. What is left out has the library's default, but for the
 * fields in `needs`. `size` is for a struct that has more after the fields that are named.
 */
export function sized<In, Out = Required<In>>(
  name: string,
  fields: Fields<In, Out>,
  { needs = [], size }: { needs?: (keyof In & string)[]; size?: number } = {},
): Sized<In, Out> {
  const body = struct(fields, 4);
  const init = `_sl_init_${name}` as const;
  const whole = size ?? body.size;
  return {
    size: whole,
    write(heap, address, value, place) {
      heap.call(init, address, whole);
      body.write(heap, address, value, place);
      for (const key of needs) if (value[key] === undefined) refuse(key, "given");
    },
    read: body.read,
    blank(heap) {
      const address = heap.allocate(whole);
      heap.call(init, address, whole);
      return address;
    },
  };
}
