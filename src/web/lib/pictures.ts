// Pictures that a frame refers to: light textures and explored maps.
import { refuse } from "./errors.js";
import type { LightField } from "./field.js";
import * as calls from "./generated/calls.js";
import { engine } from "./loading.js";
import { Resource } from "./resource.js";
import type { Points, Rect, Size, Vec2, VisibilityQuery } from "./types.js";
import type { Handle } from "./values.js";
import { World } from "./world.js";

declare module "./values.js" {
  interface Classes {
    texture: LightTexture;
    explored: ExploredMap;
  }
}

/** A picture for a light to shine through. */
export class LightTexture extends Resource {
  /** RGBA in rows from the top, as in an ImageData. It is copied. */
  constructor(image: Size & { readonly data: Uint8Array | Uint8ClampedArray }) {
    super("texture", calls.textureCreate(engine(), image, image?.data));
  }
}

/** @internal How many pixels there are, if that is not far too many to allocate. */
export function pixelCount(size: Size): number {
  const isSide = (side: number) => Number.isInteger(side) && side >= 0 && side <= 16384;
  if (!isSide(size?.width) || !isSide(size.height))
    refuse("the size", "a width and a height from 0 to 16384");
  return size.width * size.height;
}

function makeMap(from: { area?: Rect; cellSize: number } | Uint8Array): Handle {
  if (from instanceof Uint8Array) return calls.exploredRestore(engine(), from);
  if (from?.area === undefined) return calls.exploredCreateEndless(engine(), from?.cellSize);
  return calls.exploredCreate(engine(), from.area, from.cellSize);
}

/** The memory behind fog of war. */
export class ExploredMap extends Resource {
  /** Makes a map, which is endless if it has no area, or restores what `save` gave. */
  constructor(from: { area?: Rect; cellSize: number } | Uint8Array) {
    super("explored", makeMap(from));
  }

  /** Remembers what the viewer sees now. From a field, that is only as well as it is lit. */
  reveal(from: LightField | World, viewer: VisibilityQuery): void {
    (from instanceof World ? calls.exploredReveal : calls.exploredRevealLit)(engine(), this, from, viewer);
  }

  /** Remembers all that is within an outline, whatever walls are there. */
  revealPolygon(outline: Points): void {
    calls.exploredRevealPolygon(engine(), this, outline);
  }

  /** Remembers all that another map does, as for a team. They must have been made alike. */
  merge(other: ExploredMap): void {
    calls.exploredMerge(engine(), this, other);
  }

  clear(): void {
    calls.exploredClear(engine(), this);
  }

  /** From 0 for never seen to 1. */
  exploredAt(point: Vec2): number {
    return calls.exploredAt(engine(), this, point);
  }

  /** For a minimap: a byte for each pixel laid over the area, from 0 to 255. Rows go from the least y. */
  read(area: Rect, size: Size, out = new Uint8Array(pixelCount(size))): Uint8Array<ArrayBuffer> {
    calls.exploredRead(engine(), this, area, size, out);
    return out;
  }

  /** Bytes for a saved game, the same as every other language gives. */
  save(): Uint8Array<ArrayBuffer> {
    return calls.exploredSave(engine(), this);
  }
}
