// A frame's light, and readings of it at points.
import * as calls from "./generated/calls.js";
import { engine } from "./loading.js";
import { Resource } from "./resource.js";
import type { Shape } from "./shape.js";
import type * as T from "./types.js";
import type { World } from "./world.js";

/** `fill` is given six floats for each point. */
function samplesOf(points: readonly T.Vec3[], fill: (out: Float32Array) => void): T.LightSample[] {
  const out = new Float32Array(6 * points?.length);
  fill(out);
  return points.map((_, i) => {
    const [r = 0, g = 0, b = 0, x = 0, y = 0, z = 0] = out.subarray(6 * i, 6 * i + 6);
    return { light: [r, g, b], direction: { x, y, z } };
  });
}

/** All the light in a frame, worked out once for all that reads it. Keep one, and update it in each frame. */
export class LightField extends Resource {
  /** What it goes on reading, which must not be collected. */
  readonly #kept: unknown[] = [undefined, undefined];

  constructor() {
    super("field", calls.fieldCreate(engine(), 0));
  }

  /** Checks the frame and copies it. After an error the field is empty. */
  update(world: World, frame: T.Frame): void {
    calls.fieldUpdate(engine(), this, world, frame);
    this.#kept[0] = world;
    this.#kept[1] = frame.explored;
  }

  /** The light map's value at a point of the world, not clamped, whether or not it is on screen. */
  lightAt(point: T.Vec2, receiver = 1): T.Rgb {
    return calls.fieldLightAt(engine(), this, point, receiver);
  }

  /** The air that the camera shows over a point of the floor. */
  airAt(point: T.Vec2): T.Rgb {
    return calls.fieldAirAt(engine(), this, point);
  }

  /** The light at points in space, from the lights whose `receivers` share a bit with `receiver`. */
  sample(points: readonly T.Vec3[], receiver = 1): T.LightSample[] {
    return samplesOf(points, (out) => this.sampleInto(points, out, receiver));
  }

  /** The same, making no objects. `out` has six floats for each point: the light, and its direction. */
  sampleInto(points: T.Points3, out: Float32Array, receiver = 1): void {
    calls.fieldSample(engine(), this, points, out, receiver);
  }

  /** How well the viewers see a point, from 0 to 1. For a shape that stands there, name it. */
  sightAt(point: T.Vec2, shape?: Shape): number {
    return calls.fieldSightAt(engine(), this, point, shape);
  }
}

/** The short way to measure light: a field of its own, which each call updates. */
export class LightMeter extends Resource {
  constructor() {
    super("meter", calls.meterCreate(engine()));
  }

  lightAt(world: World, frame: T.Frame, point: T.Vec2): T.Rgb {
    return calls.meterLightAt(engine(), this, world, frame, point);
  }

  sample(world: World, frame: T.Frame, points: readonly T.Vec3[]): T.LightSample[] {
    return samplesOf(points, (out) => calls.meterSample(engine(), this, world, frame, points, out));
  }
}
