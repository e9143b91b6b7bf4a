// The canvas: which part of the world it shows, and when it is drawn.
import type { Engine, Point, Pointer, SceneState, Tool } from "./engine.js";
import { complain, element, showWorking } from "./page.js";

/** More than this costs time on a phone, and shows little more. */
const mostPixels = 1920 * 1080;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export class View {
  readonly canvas = element<HTMLCanvasElement>("view");
  readonly #engine: Engine;
  #tilt = { cosine: 1, sine: 0, squash: 1 };
  /** These two are flattened: turned and squashed as the floor is on screen. */
  #bounds = { min: { x: 0, y: 0 }, max: { x: 1, y: 1 } };
  #center: Point = { x: 0, y: 0 };
  #magnification = 1;
  #seconds = 0;
  #lastTime = 0;
  #isRequested = false;
  #frameTime = 0;

  tool: Tool = "look";
  /** These two are in the world. */
  cursor: Point = { x: 0, y: 0 };
  lamp: Point = { x: 0, y: 0 };
  /** Null until one is chosen. */
  hour: number | null = null;
  /** How near the cursor must be to a thing to pick it, in CSS pixels. */
  reach = 10;
  isDragging = false;

  constructor(engine: Engine) {
    this.#engine = engine;
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  get pointer(): Pointer {
    return { ...this.cursor, tool: this.tool, reach: this.reach / this.#scale };
  }

  /** Starts on a scene that has just been opened. */
  frame(scene: SceneState): void {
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
    this.cursor = this.lamp = scene.lamp;
    this.hour = null;
    this.#seconds = 0;
    this.magnify(0);
  }

  /** About the cursor, as far as the scene's bounds allow. */
  magnify(factor: number): void {
    this.#magnification = clamp(this.#magnification * factor, 1, 16);
    const { min, max } = this.#bounds;
    const within = (axis: "x" | "y") => {
      const margin = (max[axis] - min[axis]) / 2 / this.#magnification;
      return clamp(this.#flatten(this.cursor)[axis], min[axis] + margin, max[axis] - margin);
    };
    this.#center = { x: within("x"), y: within("y") };
    this.redraw();
  }

  /** The cursor, in CSS pixels from the canvas's top left. */
  get place(): Point {
    const flat = this.#flatten(this.cursor);
    return {
      x: (flat.x - this.#center.x) * this.#scale + this.canvas.clientWidth / 2,
      y: (flat.y - this.#center.y) * this.#scale + this.canvas.clientHeight / 2,
    };
  }

  set place({ x, y }: Point) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.cursor = this.#unflatten({
      x: this.#center.x + (clamp(x, 0, width) - width / 2) / this.#scale,
      y: this.#center.y + (clamp(y, 0, height) - height / 2) / this.#scale,
    });
    if (this.tool === "look" || this.tool === "light") this.lamp = this.cursor;
    this.redraw();
  }

  /** While the animation is off, a frame is drawn only when this is called. */
  redraw(): void {
    if (this.#isRequested) return;
    this.#isRequested = true;
    this.canvas.ariaBusy = "true";
    requestAnimationFrame((time) => {
      this.#isRequested = false;
      try {
        this.#draw(time);
      } catch (error) {
        complain(error);
      }
      if (!this.#isRequested) this.canvas.ariaBusy = "false";
    });
  }

  #flatten({ x, y }: Point): Point {
    const { cosine, sine, squash } = this.#tilt;
    return { x: x * cosine + y * sine, y: (y * cosine - x * sine) * squash };
  }

  #unflatten({ x, y }: Point): Point {
    const { cosine, sine, squash } = this.#tilt;
    return { x: x * cosine - (y / squash) * sine, y: x * sine + (y / squash) * cosine };
  }

  /** CSS pixels to a world unit. */
  get #scale(): number {
    const { min, max } = this.#bounds;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return (
      this.#magnification *
      Math.min(Math.max(width, 1) / (max.x - min.x), Math.max(height, 1) / (max.y - min.y))
    );
  }

  #draw(time: number): void {
    const { canvas } = this;
    const area = canvas.clientWidth * canvas.clientHeight;
    if (area === 0) return;
    const density = Math.min(devicePixelRatio, Math.sqrt(mostPixels / area));
    const [width, height] = [
      Math.ceil(canvas.clientWidth * density),
      Math.ceil(canvas.clientHeight * density),
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const isAnimated = element("animate").checked;
    const interval = time - this.#lastTime;
    this.#lastTime = time;
    if (isAnimated) this.#seconds += Math.min(interval / 1000, 0.1);
    const start = performance.now();
    const working = this.#engine.draw({
      center: this.#unflatten(this.#center),
      zoom: this.#scale * density,
      seconds: this.#seconds,
      hour: this.hour,
      lamp: this.lamp,
      pointer: this.pointer,
      fog: element("fog").checked,
      walls: element("walls").checked,
      working: element("working").checked,
      hurried: this.isDragging,
    });
    const taken = performance.now() - start;
    this.#frameTime = isAnimated && this.#frameTime < 4 * taken ? 0.9 * this.#frameTime + 0.1 * taken : taken;
    element("frame-time").textContent = `${this.#frameTime.toFixed(1)} ms a frame`;
    showWorking(working);
    const { x, y } = this.place;
    element("cursor").style.translate = `${x}px ${y}px`;
    if (isAnimated) this.redraw();
  }
}
