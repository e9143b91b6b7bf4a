// Which part of the world the canvas shows. Places on the canvas are in CSS pixels from its top left.
import type { Point, SceneState } from "./engine.js";

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export class Camera {
  readonly #canvas: HTMLElement;
  #tilt = { cosine: 1, sine: 0, squash: 1 };
  /** These two are flattened: turned and squashed as the floor is on screen. */
  #bounds = { min: { x: 0, y: 0 }, max: { x: 1, y: 1 } };
  #center: Point = { x: 0, y: 0 };
  #magnification = 1;

  constructor(canvas: HTMLElement) {
    this.#canvas = canvas;
  }

  /** CSS pixels to a world unit. */
  get scale(): number {
    const { min, max } = this.#bounds;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    return (
      this.#magnification *
      Math.min(Math.max(width, 1) / (max.x - min.x), Math.max(height, 1) / (max.y - min.y))
    );
  }

  /** Of the canvas. */
  get middle(): Point {
    return { x: this.#canvas.clientWidth / 2, y: this.#canvas.clientHeight / 2 };
  }

  /** Shows all of the scene. */
  fit(scene: SceneState): void {
    this.#tilt = { cosine: Math.cos(scene.rotation), sine: Math.sin(scene.rotation), squash: scene.squash };
    const { min, max } = scene.bounds;
    const corners = [min, max, { x: min.x, y: max.y }, { x: max.x, y: min.y }].map((each) =>
      this.#flatten(each),
    );
    const extreme = (pick: typeof Math.min) => ({
      x: pick(...corners.map(({ x }) => x)),
      y: pick(...corners.map(({ y }) => y)),
    });
    this.#bounds = { min: extreme(Math.min), max: extreme(Math.max) };
    this.move(this.middle, this.middle, 0);
  }

  /** Zooms, and brings what was at one place to another, as far as the scene's bounds allow. */
  move(from: Point, to: Point, factor = 1): void {
    const held = this.#flatten(this.toWorld(from));
    this.#magnification = clamp(this.#magnification * factor, 1, 64);
    const { min, max } = this.#bounds;
    for (const axis of ["x", "y"] as const) {
      const margin = Math.min(this.middle[axis] / this.scale, (max[axis] - min[axis]) / 2);
      const wanted = held[axis] - (to[axis] - this.middle[axis]) / this.scale;
      this.#center[axis] = clamp(wanted, min[axis] + margin, max[axis] - margin);
    }
  }

  toCanvas(point: Point): Point {
    const { x, y } = this.#flatten(point);
    const { middle, scale } = this;
    return { x: (x - this.#center.x) * scale + middle.x, y: (y - this.#center.y) * scale + middle.y };
  }

  /** A place off the canvas counts as the nearest on it. */
  toWorld(place: Point): Point {
    const { middle, scale } = this;
    const { cosine, sine, squash } = this.#tilt;
    const x = this.#center.x + clamp(place.x - middle.x, -middle.x, middle.x) / scale;
    const y = (this.#center.y + clamp(place.y - middle.y, -middle.y, middle.y) / scale) / squash;
    return { x: x * cosine - y * sine, y: x * sine + y * cosine };
  }

  #flatten({ x, y }: Point): Point {
    const { cosine, sine, squash } = this.#tilt;
    return { x: x * cosine + y * sine, y: (y * cosine - x * sine) * squash };
  }
}
