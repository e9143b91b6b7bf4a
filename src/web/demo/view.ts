// The canvas: what it shows, and when it is drawn.
import { Camera } from "./camera.js";
import type { Engine, Look, Point, Pointer, SceneState, Tool } from "./engine.js";
import { lessonStep, showWorking } from "./lesson.js";
import { complain, element, say } from "./page.js";

/** More than this costs time on a phone, and shows little more. */
const mostPixels = 1920 * 1080;
/** How long after a pan or a zoom the backdrop is painted finely again, in milliseconds. */
const settling = 200;

export class View {
  readonly canvas = element<HTMLCanvasElement>("view");
  readonly camera = new Camera(this.canvas);
  readonly #engine: Engine;
  #seconds = 0;
  #lastTime = 0;
  #isRequested = false;
  #isPaused = true;
  #frameTime = 0;
  #settled: ReturnType<typeof setTimeout> | undefined;
  /** These three are in the world. */
  #home: Point = { x: 0, y: 0 };
  #cursor = this.#home;
  #lamp = this.#home;

  tool: Tool = "look";
  look: Look = { hour: null, ambient: null, bounce: null };
  /** How near the cursor must be to a thing to pick it, in CSS pixels. */
  reach = 10;
  isDragging = false;
  /** Whether the path tool has a start. */
  hasPath = false;

  constructor(engine: Engine) {
    this.#engine = engine;
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.canvas.addEventListener("webglcontextlost", (event) => {
      // Without this, the browser never gives it back.
      event.preventDefault();
      engine.stopCanvas();
      say("The browser has taken the graphics away. Your scene is safe, and will come back with them.");
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      engine.startCanvas();
      say("");
      this.redraw();
    });
  }

  get pointer(): Pointer {
    return { ...this.#cursor, tool: this.tool, reach: this.reach / this.camera.scale };
  }

  /** The cursor, on the canvas. */
  get place(): Point {
    return this.camera.toCanvas(this.#cursor);
  }

  set place(place: Point) {
    this.#cursor = this.camera.toWorld(place);
    if (this.tool === "look" || this.tool === "light") this.#lamp = this.#cursor;
    this.redraw();
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** For while a scene is being opened. */
  pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.redraw();
  }

  /** Starts on a scene that has just been opened. */
  frame(scene: SceneState): void {
    this.look = { hour: null, ambient: null, bounce: null };
    this.#seconds = 0;
    this.fit(scene);
  }

  fit(scene: SceneState): void {
    this.camera.fit(scene);
    this.#cursor = this.#lamp = this.#home = scene.lamp;
    this.hasPath = false;
    this.redraw();
  }

  /** For when the mouse has left. If the light's own place is out of view, it takes the middle. */
  sendLampHome(): void {
    const { camera } = this;
    const [place, middle] = [camera.toCanvas(this.#home), camera.middle];
    const isShown = Math.abs(place.x - middle.x) <= middle.x && Math.abs(place.y - middle.y) <= middle.y;
    this.#lamp = isShown ? this.#home : camera.toWorld(middle);
    this.redraw();
  }

  /** As the camera's. */
  move(from: Point, to: Point, factor = 1): void {
    this.camera.move(from, to, factor);
    clearTimeout(this.#settled);
    this.#settled = setTimeout(() => {
      this.#settled = undefined;
      this.redraw();
    }, settling);
    this.redraw();
  }

  /** While the animation is off, a frame is drawn only when this is called. */
  redraw(): void {
    this.canvas.ariaBusy = "true";
    if (this.#isRequested) return;
    this.#isRequested = true;
    requestAnimationFrame((time) => {
      this.#isRequested = false;
      if (this.#isPaused) return;
      try {
        this.#draw(time);
      } catch (error) {
        complain(error);
      }
      if (!this.#isRequested && !this.#settled) this.canvas.ariaBusy = "false";
    });
  }

  #draw(time: number): void {
    const { canvas, camera } = this;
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
      center: camera.toWorld(camera.middle),
      zoom: camera.scale * density,
      seconds: this.#seconds,
      look: this.look,
      lamp: element("lamp").checked ? this.#lamp : null,
      pointer: this.pointer,
      fog: element("fog").checked,
      walls: element("walls").checked,
      lesson: lessonStep(),
      hurried: this.isDragging || this.#settled !== undefined,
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
