// Pictures that a frame refers to: light textures and explored maps.
import { engine, handle, Resource } from "./engine.js";
import { ask, cells, float, put, putPoints, refuse, vec2 } from "./layout.js";
import { held, rect, visibilityQuery } from "./structs.js";
import type { Points, Rect, Size, Vec2, VisibilityQuery } from "./types.js";
import type { World } from "./world.js";

/** A picture for a light to shine through. */
export class LightTexture extends Resource {
  /** RGBA in rows from the top, as in an ImageData. It is copied. */
  constructor(image: Size & { readonly data: Uint8Array | Uint8ClampedArray }) {
    super("texture", (heap) => {
      const size = put(heap, cells, image, "the image");
      if (!ArrayBuffer.isView(image.data)) refuse("the image's data", "an array of bytes");
      return ask(heap, handle, "_sl_texture_create", size, heap.putBytes(image.data), image.data.length);
    });
  }
}

/** What has been seen before: the memory behind fog of war. */
export class ExploredMap extends Resource {
  /** Makes a map, which is endless if it has no area, or restores what `save` gave. */
  constructor(from: { area?: Rect; cellSize: number } | Uint8Array) {
    super("explored", (heap) => {
      if (from instanceof Uint8Array) {
        return ask(heap, handle, "_sl_explored_restore", heap.putBytes(from), from.length);
      }
      return from?.area === undefined
        ? ask(heap, handle, "_sl_explored_create_endless", from?.cellSize)
        : ask(heap, handle, "_sl_explored_create", put(heap, rect, from.area, "the area"), from.cellSize);
    });
  }

  /** Remembers what the viewer sees now. */
  reveal(world: World, viewer: VisibilityQuery): void {
    engine().scope((heap) => {
      const seen = [put(heap, held, world, "the world"), put(heap, visibilityQuery, viewer, "the viewer")];
      heap.call("_sl_explored_reveal", this.put(heap), ...seen);
    });
  }

  /** Remembers all that is within an outline, whatever walls are there. */
  revealPolygon(outline: Points): void {
    engine().scope((heap) =>
      heap.call("_sl_explored_reveal_polygon", this.put(heap), ...putPoints(heap, outline, "the outline")),
    );
  }

  /** Remembers all that another map does, as for a team. They must have been made alike. */
  merge(other: ExploredMap): void {
    engine().scope((heap) =>
      heap.call("_sl_explored_merge", this.put(heap), put(heap, held, other, "the other map")),
    );
  }

  clear(): void {
    engine().scope((heap) => heap.call("_sl_explored_clear", this.put(heap)));
  }

  /** From 0 for never seen to 1. */
  exploredAt(point: Vec2): number {
    return engine().scope((heap) =>
      ask(heap, float, "_sl_explored_at", this.put(heap), put(heap, vec2, point, "the point")),
    );
  }

  /** For a minimap: a byte for each pixel laid over the area, from 0 to 255. Rows go from the least y. */
  read(area: Rect, width: number, height: number): Uint8Array<ArrayBuffer> {
    return engine().scope((heap) => {
      const isSide = (side: number) => Number.isInteger(side) && side >= 0 && side <= 16384;
      if (!isSide(width) || !isSide(height)) refuse("the size", "whole numbers from 0 to 16384");
      const out = heap.allocate(width * height);
      heap.call("_sl_explored_read", this.put(heap), put(heap, rect, area, "the area"), width, height, out);
      return heap.bytes(out, width * height);
    });
  }

  /** Bytes for a saved game, the same as C++ and C give. */
  save(): Uint8Array<ArrayBuffer> {
    return engine().scope((heap) => {
      const out = heap.allocate(8);
      heap.call("_sl_explored_save", this.put(heap), out, out + 4);
      return heap.bytes(heap.word(out), heap.word(out + 4));
    });
  }
}
