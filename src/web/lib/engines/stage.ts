// What the layers for Phaser and Pixi share: a world, and lights, viewers and bodies that follow an engine's objects.
import { refuse, SightlineError } from "../errors.js";
import { LightField } from "../field.js";
import { ExploredMap } from "../pictures.js";
import type { Scene } from "../scene.js";
import type { Shape } from "../shape.js";
import type * as T from "../types.js";
import { World } from "../world.js";

export interface LightingOptions {
  settings?: T.Settings;
  /** Pixels of light for each pixel that the engine draws, above 0 and up to 1. The default is 1. */
  resolution?: number;
  /** The cell of the explored map that the first viewer makes, in world units. The default is 16. */
  fogCellSize?: number;
  /** The game's own map in place of that one, as from a saved game. The game disposes of it. */
  explored?: ExploredMap;
}

interface Offset {
  /** From the object's position, in world units. It turns with the object. */
  offset?: T.Vec2;
}

/** `direction` is measured from the object's rotation. */
export type LightOptions = Omit<T.Light, "position"> & Offset;
/** `direction` is as for a light, and `bodies` is false unless it is given. */
export type ViewerOptions = Omit<T.VisibilityQuery, "eye"> & Offset & { range: number };
/** A circle or a box. Its material is "body" unless another is given. */
export type BodyOptions = Omit<T.ShapeOptions, "position" | "rotation"> &
  Offset &
  ({ radius: number } | { halfSize: T.Vec2 });

export interface Follower {
  /** Takes it out of the scene, as destroying its object does. A second call does nothing. */
  remove(): void;
}

/** Where an object is in the world. */
export interface Pose {
  x: number;
  y: number;
  rotation: number;
}

export abstract class Stage<Target extends T.Vec2> {
  readonly world: World;
  settings: T.Settings;
  /** Lights that follow nothing. */
  lights: T.Light[] = [];
  suns: T.Sun[] = [];
  zones: T.Zone[] = [];

  readonly #field: LightField;
  readonly #fogCellSize: number;
  readonly #ownsExplored: boolean;
  #explored: ExploredMap | undefined;
  #resolution = 1;
  /** Each follower, and what moves it to its object. */
  readonly #followers = new Map<Follower, () => void>();
  readonly #bodies = new Map<T.Vec2, Shape>();
  /** Filled anew in each update. */
  readonly #frame: T.Frame & { lights: T.Light[]; viewers: T.VisibilityQuery[] } = {
    lights: [],
    viewers: [],
  };
  readonly #pose: Pose = { x: 0, y: 0, rotation: 0 };
  /** The frames that have begun since the field's last update. */
  #age = Number.POSITIVE_INFINITY;
  #isDestroyed = false;

  /** @internal */
  constructor(options: LightingOptions) {
    this.resolution = options.resolution ?? 1;
    this.settings = { ...options.settings };
    this.#fogCellSize = options.fogCellSize ?? 16;
    this.#explored = options.explored;
    this.#ownsExplored = !options.explored;
    this.world = new World();
    this.#field = new LightField();
  }

  /** Pixels of light for each pixel that the engine draws. */
  get resolution(): number {
    return this.#resolution;
  }

  set resolution(value: number) {
    if (!(value > 0 && value <= 1)) refuse("resolution", "above 0, and at most 1");
    this.#resolution = value;
  }

  /** What the viewers have seen, once there has been one. */
  get explored(): ExploredMap | undefined {
    return this.#explored;
  }

  /** The light as it was last drawn. If it is not being drawn, or a follower has come or gone, as it is now. */
  get field(): LightField {
    if (this.#age > 1) this.update(this.#frame.camera);
    return this.#field;
  }

  /** Adds the walls, lights, suns and zones that `loadScene` gave, and takes the settings that are not yet set. */
  addScene(scene: Scene): void {
    for (const wall of scene.walls) this.world.addWall(wall);
    this.world.optimize();
    this.lights = this.lights.concat(scene.lights);
    this.suns = this.suns.concat(scene.suns);
    this.zones = this.zones.concat(scene.zones);
    this.settings = { ...scene.settings, ...this.settings };
    this.invalidate();
  }

  /** A light on an object. The result's options can be changed or tweened. */
  addLight(target: Target, options: LightOptions): LightOptions & Follower {
    // A tween needs a value to start from.
    const light = { intensity: 1, direction: 0, ...options };
    // What is placed inherits from what the game holds, so it sees each change without a copy.
    const placed: T.Light = Object.create(light);
    const position = { x: 0, y: 0 };
    placed.position = position;
    return this.follow(target, light, () => {
      placed.direction = this.#place(target, light.offset, position) + (light.direction ?? 0);
      this.#frame.lights.push(placed);
    });
  }

  /** An eye on an object, which turns on fog of war. The result's options can be changed or tweened. */
  addViewer(target: Target, options: ViewerOptions): ViewerOptions & Follower {
    if (!Number.isFinite(options?.range)) refuse("a viewer's range", "a finite number");
    // A body that blocked sight would have fog within it, over the very sprite that it stands for.
    const viewer = { bodies: false, direction: 0, ...options };
    const placed: T.VisibilityQuery = Object.create(viewer);
    const eye = { x: 0, y: 0 };
    placed.eye = eye;
    this.#check(target);
    this.#explored ??= new ExploredMap({ cellSize: this.#fogCellSize });
    return this.follow(target, viewer, () => {
      placed.direction = this.#place(target, viewer.offset, eye) + (viewer.direction ?? 0);
      this.#frame.viewers.push(placed);
    });
  }

  /** A shape that moves and turns with an object, and casts its shadow. */
  addBody(target: Target, options: BodyOptions): { readonly shape: Shape } & Follower {
    this.#check(target);
    const position = { x: 0, y: 0 };
    let rotation = this.#place(target, options.offset, position);
    const all = { material: "body" as const, ...options, position, rotation };
    const shape =
      "radius" in all ? this.world.addCircle(all.radius, all) : this.world.addBox(all.halfSize, all);
    this.#bodies.set(target, shape);
    const move = (): void => {
      const { x, y } = position;
      const turned = this.#place(target, options.offset, position);
      // A shape that stays put lets the lights around it keep their work.
      if (x !== position.x || y !== position.y || turned !== rotation) shape.setTransform(position, turned);
      rotation = turned;
    };
    return this.follow(target, { shape }, move, () => {
      if (this.#bodies.get(target) === shape) this.#bodies.delete(target);
      shape.remove();
    });
  }

  /** How well the viewers see an object or a point of the world, from 0 to 1. An object's body does not hide it. */
  sightAt(target: Target | T.Vec2): number {
    return this.field.sightAt(this.#pointOf(target), this.#bodies.get(target));
  }

  /** The light on an object or a point of the world. */
  lightAt(target: Target | T.Vec2): T.Rgb {
    return this.field.lightAt(this.#pointOf(target));
  }

  /** Stops lighting, and frees all that it holds. A second call does nothing. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.detach();
    for (const follower of this.#followers.keys()) follower.remove();
    this.#field.dispose();
    if (this.#ownsExplored) this.#explored?.dispose();
    this.world.dispose();
  }

  /** @internal Moves the followers, works out the light, and remembers what is seen. */
  update(camera: T.Camera | undefined): LightField {
    const frame = this.#frame;
    frame.lights.length = 0;
    frame.viewers.length = 0;
    for (const light of this.lights) frame.lights.push(light);
    for (const move of this.#followers.values()) move();
    frame.camera = camera;
    // A light map would be tone mapped, and the same light on WebGL would not.
    frame.settings = this.settings.toneMapping ? { ...this.settings, toneMapping: "none" } : this.settings;
    frame.suns = this.suns;
    frame.zones = this.zones;
    frame.explored = this.#explored;
    this.#field.update(this.world, frame);
    for (const viewer of frame.viewers) this.#explored?.reveal(this.#field, viewer);
    this.#age = 0;
    return this.#field;
  }

  /** @internal */
  beginFrame(): void {
    ++this.#age;
  }

  /** @internal Makes the next reading update the field. */
  invalidate(): void {
    this.#age = Number.POSITIVE_INFINITY;
  }

  /** @internal Calls `move` in each update until `item` is removed or the object is destroyed, and then `free`. */
  follow<Item extends object>(
    target: Target,
    item: Item,
    move: () => void,
    free?: () => void,
  ): Item & Follower {
    this.#check(target);
    const remove = (): void => {
      if (!this.#followers.delete(follower)) return;
      stopWatching();
      free?.();
      this.invalidate();
    };
    const follower = Object.assign(item, { remove });
    const stopWatching = this.watch(target, remove);
    this.#followers.set(follower, move);
    this.invalidate();
    return follower;
  }

  /** Whether it is one of the engine's objects, and has not been destroyed. */
  protected abstract isTarget(value: unknown): value is Target;
  protected abstract locate(target: Target, out: Pose): void;
  /** Calls back when the object is destroyed. The result cancels that. */
  protected abstract watch(target: Target, onDestroy: () => void): () => void;
  /** Frees what was made in the engine. */
  protected abstract detach(): void;

  #check(target: Target): void {
    if (this.#isDestroyed) throw new SightlineError("disposed", "this Lighting has been destroyed");
    if (!this.isTarget(target)) refuse("what is followed", "one of the engine's objects, and not destroyed");
  }

  #pointOf(target: Target | T.Vec2): T.Vec2 {
    if (!this.isTarget(target)) return target;
    this.locate(target, this.#pose);
    return this.#pose;
  }

  /** Writes where the offset is in the world, and gives the object's rotation. */
  #place(target: Target, offset: T.Vec2 | undefined, out: { x: number; y: number }): number {
    this.locate(target, this.#pose);
    const { x, y, rotation } = this.#pose;
    out.x = offset ? x + offset.x * Math.cos(rotation) - offset.y * Math.sin(rotation) : x;
    out.y = offset ? y + offset.x * Math.sin(rotation) + offset.y * Math.cos(rotation) : y;
    return rotation;
  }
}
