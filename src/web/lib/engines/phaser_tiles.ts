// A tilemap layer's colliding tiles, as a grid of walls.
import * as Phaser from "phaser";
import { SightlineError } from "../errors.js";
import type { Shape } from "../shape.js";
import type { ShapeOptions, Vec2 } from "../types.js";
import type { World } from "../world.js";

export type TileLayer = Phaser.Tilemaps.TilemapLayer | Phaser.Tilemaps.TilemapGPULayer;

function isSolid(tile: Phaser.Tilemaps.Tile | null | undefined): boolean {
  return !!tile && tile.index !== -1 && tile.collides;
}

export class TileGrid {
  shape: Shape;
  readonly #world: World;
  readonly #layer: TileLayer;
  readonly #matrix = new Phaser.GameObjects.Components.TransformMatrix();
  readonly #parentMatrix = new Phaser.GameObjects.Components.TransformMatrix();
  /** What the shape holds now. */
  #tiles = new Uint8Array();
  #width = 0;
  #cellSize: Vec2 = { x: 0, y: 0 };
  #pose = { x: 0, y: 0, rotation: 0 };

  constructor(world: World, layer: TileLayer, options: ShapeOptions | undefined) {
    if (layer.layer.orientation !== Phaser.Tilemaps.Orientation.ORTHOGONAL)
      throw new SightlineError("unsupported", "only an orthogonal tilemap makes walls");
    this.#world = world;
    this.#layer = layer;
    this.shape = this.#build(options);
  }

  /** Goes to where the layer is. A grid's cells have one size for life, so a new scale takes a new shape. */
  move(): void {
    const { tx: x, ty: y, a, b } = this.#layer.getWorldTransformMatrix(this.#matrix, this.#parentMatrix);
    const rotation = Math.atan2(b, a);
    const cellSize = this.#measureCell();
    const change = Math.abs(cellSize.x - this.#cellSize.x) + Math.abs(cellSize.y - this.#cellSize.y);
    if (change > 1e-6 * (cellSize.x + cellSize.y) && cellSize.x * cellSize.y > 0) {
      this.#rebuild();
    } else if (x !== this.#pose.x || y !== this.#pose.y || rotation !== this.#pose.rotation) {
      this.#pose = { x, y, rotation };
      this.shape.setTransform(this.#pose, rotation);
    }
  }

  refresh(): void {
    const { width, height, data } = this.#layer.layer;
    if (width !== this.#width || width * height !== this.#tiles.length) {
      this.#rebuild();
      return;
    }
    for (let y = 0, i = 0; y < height; ++y) {
      for (let x = 0; x < width; ++x, ++i) {
        const solid = isSolid(data[y]?.[x]);
        if (solid !== Boolean(this.#tiles[i])) this.shape.setTile({ x, y }, solid);
        this.#tiles[i] = Number(solid);
      }
    }
  }

  #measureCell(): Vec2 {
    const { a, b, c, d } = this.#matrix;
    const { baseTileWidth, baseTileHeight } = this.#layer.layer;
    return { x: baseTileWidth * Math.hypot(a, b), y: baseTileHeight * Math.hypot(c, d) };
  }

  #rebuild(): void {
    const old = this.shape;
    this.shape = this.#build(old.options);
    this.shape.userData = old.userData;
    old.remove();
  }

  #build(options: ShapeOptions | undefined): Shape {
    const {
      tx: x,
      ty: y,
      a,
      b,
      c,
      d,
    } = this.#layer.getWorldTransformMatrix(this.#matrix, this.#parentMatrix);
    if (a * d < b * c) throw new SightlineError("unsupported", "a mirrored tilemap layer makes no walls");
    const { width, height, data } = this.#layer.layer;
    const tiles = Uint8Array.from({ length: width * height }, (_, i) =>
      Number(isSolid(data[Math.floor(i / width)]?.[i % width])),
    );
    const pose = { x, y, rotation: Math.atan2(b, a) };
    const cellSize = this.#measureCell();
    const shape = this.#world.addGrid(
      { width, height, cellSize, tiles },
      { ...options, position: pose, rotation: pose.rotation },
    );
    this.#tiles = tiles;
    this.#width = width;
    this.#cellSize = cellSize;
    this.#pose = pose;
    return shape;
  }
}
