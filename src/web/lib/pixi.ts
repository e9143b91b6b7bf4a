// `sightline/pixi`: light for a container in PixiJS 8. See docs/pixi.md.
import { Container, type Filter, Point, type Renderer, type WebGLRenderer } from "pixi.js";
import { LightFilter } from "./engines/pixi_filter.js";
import { type LightingOptions, type Pose, Stage } from "./engines/stage.js";
import { refuse, SightlineError } from "./errors.js";

export type { BodyOptions, Follower, LightingOptions, LightOptions, ViewerOptions } from "./engines/stage.js";

const origin = { x: 0, y: 0 };
const down = { x: 0, y: 1 };

function check(renderer: Renderer, container: Container): void {
  if (!renderer?.runners) refuse("the renderer", "an application's `renderer`, once its `init` has finished");
  if (typeof (renderer as WebGLRenderer).gl?.createSampler !== "function")
    throw new SightlineError(
      "unsupported",
      'sightline/pixi needs a WebGL2 renderer: pass `preference: "webgl"` to Pixi, or draw a LightMap',
    );
  if (!(container instanceof Container) || container.destroyed)
    refuse("what is lit", "a Container, and not destroyed");
}

/** Lights a container and all that is in it, until either is destroyed. The world is the container's own space. */
export class Lighting extends Stage<Container> {
  /** It is added after the container's other filters. Keep it if you replace them. */
  readonly filter: Filter;
  readonly #renderer: Renderer;
  readonly #container: Container;
  readonly #point = new Point();
  /** Pixi's runners call the method of their own name. */
  readonly #hooks = {
    prerender: () => this.beginFrame(),
    destroy: () => {
      this.#isRendererGoing = true;
      this.destroy();
    },
  };
  #isRendererGoing = false;

  constructor(renderer: Renderer, container: Container, options: LightingOptions = {}) {
    check(renderer, container);
    super(options);
    this.#renderer = renderer;
    this.#container = container;
    this.filter = new LightFilter(renderer as WebGLRenderer, container, this);
    container.filters = [...(container.filters ?? []), this.filter];
    container.once("destroyed", this.destroy, this);
    renderer.runners.prerender.add(this.#hooks);
    renderer.runners.destroy.add(this.#hooks);
  }

  protected override isTarget(value: unknown): value is Container {
    return value instanceof Container && !value.destroyed;
  }

  protected override locate(target: Container, out: Pose): void {
    const { x, y } = this.#toWorld(target, origin);
    // From the y axis, because games face a sprite the other way with a negative scale in x.
    const below = this.#toWorld(target, down);
    out.x = x;
    out.y = y;
    out.rotation = Math.atan2(x - below.x, below.y - y);
  }

  protected override watch(target: Container, onDestroy: () => void): () => void {
    target.once("destroyed", onDestroy);
    return () => target.off("destroyed", onDestroy);
  }

  protected override detach(): void {
    const container = this.#container;
    container.off("destroyed", this.destroy, this);
    if (!container.destroyed)
      container.filters = (container.filters ?? []).filter((other) => other !== this.filter);
    this.#renderer.runners.prerender.remove(this.#hooks);
    // A runner fails if its list is shortened while it runs.
    if (!this.#isRendererGoing) this.#renderer.runners.destroy.remove(this.#hooks);
    this.filter.destroy();
  }

  /** Going by the screen would add rounding errors as the view moves, and a body at rest would seem to move. */
  #toWorld(target: Container, local: { x: number; y: number }): Point {
    const point = this.#point.copyFrom(local);
    for (let at: Container | null = target; at !== this.#container; at = at.parent) {
      if (!at) return this.#container.toLocal(point, undefined, point);
      at.updateLocalTransform();
      at.localTransform.apply(point, point);
    }
    return point;
  }
}
