// `sightline/phaser`: a scene plugin for Phaser 4. See docs/phaser.md.
import * as Phaser from "phaser";
import { LightLayer } from "./engines/phaser_layer.js";
import { TileGrid, type TileLayer } from "./engines/phaser_tiles.js";
import { type Follower, type LightingOptions, type Pose, Stage } from "./engines/stage.js";
import { refuse } from "./errors.js";
import type { Shape } from "./shape.js";
import type { ShapeOptions } from "./types.js";

export type { BodyOptions, Follower, LightOptions, ViewerOptions } from "./engines/stage.js";

declare module "phaser" {
  interface Scene {
    /** There if the game's `plugins.scene` lists `sightlinePlugin`. */
    sightline: SightlinePlugin;
  }
}

/** Any game object that has a position. It may be in a container. */
export type Target = Phaser.GameObjects.GameObject &
  Pick<Phaser.GameObjects.Components.Transform, "x" | "y" | "getWorldTransformMatrix">;

export interface PhaserLightingOptions extends LightingOptions {
  /** Objects at a greater depth stay unlit. The default is a million. */
  depth?: number;
}

export interface TileWalls extends Follower {
  /** A grid. It is replaced when the layer's scale or size changes. */
  readonly shape: Shape;
  /** Reads the tiles again. Call it after changing them or their collision. */
  refresh(): void;
}

const { PRE_UPDATE, SHUTDOWN, DESTROY } = Phaser.Scenes.Events;

/** One scene's light, until the scene shuts down. */
export class Lighting extends Stage<Target> {
  /** The game object that draws the light. Set its depth, hide it, or have a camera ignore it. */
  readonly layer: Phaser.GameObjects.Extern;
  readonly #events: Phaser.Events.EventEmitter;
  readonly #matrix = new Phaser.GameObjects.Components.TransformMatrix();
  readonly #parentMatrix = new Phaser.GameObjects.Components.TransformMatrix();

  constructor(scene: Phaser.Scene, options: PhaserLightingOptions = {}) {
    super(options);
    this.layer = new LightLayer(scene, this).setDepth(options.depth ?? 1e6).addToDisplayList();
    this.#events = scene.sys.events;
    this.#events.on(PRE_UPDATE, this.beginFrame, this);
    this.#events.on(SHUTDOWN, this.destroy, this).on(DESTROY, this.destroy, this);
  }

  /** Makes walls of the tiles that collide. They follow the layer, and go when it is destroyed. */
  addTilemapLayer(layer: TileLayer, options?: Omit<ShapeOptions, "position" | "rotation">): TileWalls {
    if (!layer?.layer?.data) refuse("the layer", "a tilemap layer, and not destroyed");
    const grid = new TileGrid(this.world, layer, options);
    this.world.optimize();
    const walls = {
      get shape() {
        return grid.shape;
      },
      refresh: () => {
        grid.refresh();
        this.invalidate();
      },
    };
    return this.follow(
      layer,
      walls,
      () => grid.move(),
      () => grid.shape.remove(),
    );
  }

  protected override isTarget(value: unknown): value is Target {
    return (
      value instanceof Phaser.GameObjects.GameObject && !!value.scene && "getWorldTransformMatrix" in value
    );
  }

  protected override locate(target: Target, out: Pose): void {
    const { tx, ty, c, d } = target.getWorldTransformMatrix(this.#matrix, this.#parentMatrix);
    out.x = tx;
    out.y = ty;
    // From the y axis, because games face a sprite the other way with a negative scale in x.
    out.rotation = Math.atan2(-c, d);
  }

  protected override watch(target: Target, onDestroy: () => void): () => void {
    target.once(Phaser.GameObjects.Events.DESTROY, onDestroy);
    return () => target.off(Phaser.GameObjects.Events.DESTROY, onDestroy);
  }

  protected override detach(): void {
    this.#events.off(PRE_UPDATE, this.beginFrame, this);
    this.#events.off(SHUTDOWN, this.destroy, this).off(DESTROY, this.destroy, this);
    this.layer.destroy();
  }
}

/** A scene's `this.sightline`. It costs a scene nothing until `enable` is called. */
export class SightlinePlugin extends Phaser.Plugins.ScenePlugin {
  #lighting: Lighting | undefined;

  /** What `enable` gave, until that is destroyed. */
  get lighting(): Lighting | undefined {
    return this.#lighting?.layer.scene ? this.#lighting : undefined;
  }

  /** Lights the scene until it shuts down, in place of any earlier lighting. Call it in `create`. */
  enable(options?: PhaserLightingOptions): Lighting {
    const lighting = new Lighting(this.scene as Phaser.Scene, options);
    this.#lighting?.destroy();
    this.#lighting = lighting;
    return lighting;
  }
}

/** For the game's configuration: `plugins: { scene: [sightlinePlugin] }`. */
export const sightlinePlugin = { key: "SightlinePlugin", plugin: SightlinePlugin, mapping: "sightline" };
