import { engine, type Handle } from "./engine.js";
import type { Heap } from "./heap.js";
import { ask, bool, cell, checkedInteger, color, put, vec2 } from "./layout.js";
import { held, material, shapeOptions } from "./structs.js";
import type { Color, Material, ShapeOptions, Vec2 } from "./types.js";
import type { World } from "./world.js";

/** One shape in a world, which owns it. Queries give back the very object that adding it did. */
export class Shape {
  readonly world: World;
  /** The game's own. */
  userData: unknown;
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(world: World, handle: Handle) {
    this.world = world;
    this.handle = handle;
  }

  /** Its position, layers and so on, as they are now. */
  get options(): Required<ShapeOptions> {
    return engine().scope((heap) => {
      const out = shapeOptions.blank(heap);
      heap.call("_sl_get_options", ...this.#both(heap), out);
      return shapeOptions.read(heap, out);
    });
  }

  /** Any later use of it throws. */
  remove(): void {
    this.#edit("remove", () => []);
    this.world.forget(this);
  }

  /** Absolute: it is rotated about its origin, and then moved there. */
  setTransform(position: Vec2, rotation = 0): void {
    this.#edit("set_transform", (heap) => [put(heap, vec2, position, "the position"), rotation]);
  }

  setEnabled(enabled: boolean): void {
    this.#edit("set_enabled", () => [enabled ? 1 : 0]);
  }

  setLayers(layers: number): void {
    this.#edit("set_layers", () => [checkedInteger(layers, "the layers")]);
  }

  setHeights(bottom: number, top: number): void {
    this.#edit("set_heights", () => [bottom, top]);
  }

  setMaterial(value: Material): void {
    this.#edit("set_material", (heap) => [heap.word(put(heap, material, value, "the material"))]);
  }

  setColor(value: Color): void {
    this.#edit("set_color", (heap) => [put(heap, color, value, "the color")]);
  }

  setEmission(value: Color): void {
    this.#edit("set_emission", (heap) => [put(heap, color, value, "the emission")]);
  }

  /** For a grid. */
  setTile(place: Vec2, solid: boolean): void {
    this.#edit("set_tile", (heap) => [put(heap, cell, place, "the cell"), solid ? 1 : 0]);
  }

  /** Whether that cell of a grid is solid. */
  tile(place: Vec2): boolean {
    return engine().scope((heap) =>
      ask(heap, bool, "_sl_get_tile", ...this.#both(heap), put(heap, cell, place, "the cell")),
    );
  }

  /** Whether it is a solid or a grid with the point inside it or on its outline. */
  covers(point: Vec2): boolean {
    return engine().scope((heap) =>
      ask(heap, bool, "_sl_covers", ...this.#both(heap), put(heap, vec2, point, "the point")),
    );
  }

  #both(heap: Heap): [number, number] {
    return [this.world.put(heap), put(heap, held, this, "the shape")];
  }

  #edit(name: string, values: (heap: Heap) => number[]): void {
    engine().scope((heap) => heap.call(`_sl_${name}`, ...this.#both(heap), ...values(heap)));
  }
}
