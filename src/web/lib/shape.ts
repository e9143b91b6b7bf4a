import * as calls from "./generated/calls.js";
import { engine } from "./loading.js";
import type { Color, Material, ShapeOptions, Vec2 } from "./types.js";
import type { Handle, Of } from "./values.js";

declare module "./values.js" {
  interface Classes {
    shape: Shape;
  }
}

/** One shape in a world, which owns it. Queries give back the very object that adding it did. */
export class Shape {
  readonly world: Of<"world">;
  /** The game's own. */
  userData: unknown;
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(world: Of<"world">, handle: Handle) {
    this.world = world;
    this.handle = handle;
  }

  /** Its position, layers and so on, as they are now. */
  get options(): Required<ShapeOptions> {
    return calls.getOptions(engine(), this.world, this);
  }

  /** Changes the options that are given, and keeps the rest. */
  setOptions(options: ShapeOptions): void {
    calls.setOptions(engine(), this.world, this, { ...this.options, ...options });
  }

  /** Any later use of it throws. */
  remove(): void {
    calls.remove(engine(), this.world, this);
    this.world.shapes[this.handle.index] = undefined;
  }

  /** Absolute: it is rotated about its origin, and then moved there. */
  setTransform(position: Vec2, rotation = 0): void {
    calls.setTransform(engine(), this.world, this, position, rotation);
  }

  setEnabled(enabled: boolean): void {
    calls.setEnabled(engine(), this.world, this, enabled);
  }

  setLayers(layers: number): void {
    calls.setLayers(engine(), this.world, this, layers);
  }

  setHeights(bottom: number, top: number): void {
    calls.setHeights(engine(), this.world, this, bottom, top);
  }

  setMaterial(material: Material): void {
    calls.setMaterial(engine(), this.world, this, material);
  }

  setColor(color: Color): void {
    calls.setColor(engine(), this.world, this, color);
  }

  setEmission(emission: Color): void {
    calls.setEmission(engine(), this.world, this, emission);
  }

  /** For a grid. */
  setTile(cell: Vec2, solid: boolean): void {
    calls.setTile(engine(), this.world, this, cell, solid);
  }

  /** Whether that cell of a grid is solid. */
  tile(cell: Vec2): boolean {
    return calls.getTile(engine(), this.world, this, cell);
  }

  /** Whether it is a solid or a grid with the point inside it or on its outline. */
  covers(point: Vec2): boolean {
    return calls.covers(engine(), this.world, this, point);
  }
}
