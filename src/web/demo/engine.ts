// The C++ half of the demo, which is in engine/. A call that fails throws the engine's message.
import create, { type SandboxModule } from "./wasm/sandbox.js";

export interface Point {
  x: number;
  y: number;
}

export type Tool = "look" | "light" | "wall" | "move" | "erase";

/** In the world. `reach` is how near a thing must be to be picked. */
export interface Pointer extends Point {
  tool: Tool;
  reach: number;
}

export interface SceneState {
  bounds: { min: Point; max: Point };
  /** As in the camera. */
  rotation: number;
  squash: number;
  lamp: Point;
  /** Null if the scene has no days. */
  hour: number | null;
  bounce: number;
  fog: boolean;
  walls: number;
  lights: number;
  canUndo: boolean;
  canRedo: boolean;
  /** Whether a wall is half drawn. */
  drawing: boolean;
  warnings: string[];
}

export interface Shot {
  center: Point;
  /** The canvas's pixels to a world unit. */
  zoom: number;
  seconds: number;
  hour: number | null;
  lamp: Point;
  pointer: Pointer;
  fog: boolean;
  walls: boolean;
  working: boolean;
  /** Whether the backdrop may be painted coarsely, to keep up with a drag. */
  hurried: boolean;
}

export interface Line {
  a: number;
  b: number;
  c: number;
}

export interface Working {
  ray: Line;
  wall: Line;
  determinant: number;
  point: Point;
  corners: number;
}

export type Edit =
  | { action: "undo" | "redo" | "finish" | "cancel" }
  | { action: "press" | "move" | "release" | "erase"; pointer: Pointer }
  | { action: "bounce"; value: number };

/** A scene's file, and those that it may refer to, by name. */
export interface Bundle {
  main: string;
  files: Record<string, Uint8Array<ArrayBuffer>>;
}

const folder = "/files/";

export class Engine {
  readonly #module: SandboxModule;
  #files: Bundle["files"] = {};
  /** Such as "demo:village". */
  readonly builtIns: string[];

  static async start(canvas: string): Promise<Engine> {
    return new Engine(await create(), canvas);
  }

  private constructor(module: SandboxModule, canvas: string) {
    this.#module = module;
    module.FS.mkdir(folder);
    this.builtIns = this.#send({ command: "start", canvas });
  }

  /** If it cannot be opened, the present scene stays. */
  open(scene: string | Bundle): SceneState {
    if (typeof scene === "string") return this.#send({ command: "open", name: scene });
    return this.#withFiles(scene, () => this.#send({ command: "open", name: folder + scene.main }));
  }

  draw(shot: Shot): Working | null {
    return this.#send({ command: "draw", ...shot });
  }

  edit(edit: Edit): SceneState {
    return this.#send({ command: "edit", ...edit });
  }

  /** The scene as a scene file. */
  save(): Uint8Array<ArrayBuffer> {
    const file = `${folder}.saved.json`;
    this.#send({ command: "save", file });
    const bytes = this.#module.FS.readFile(file);
    this.#module.FS.unlink(file);
    return bytes;
  }

  /** The open scene's files stay in the module's file system, because an edit may read them again. */
  #withFiles<T>(bundle: Bundle, open: () => T): T {
    const before = this.#files;
    this.#setFiles(bundle.files);
    try {
      return open();
    } catch (error) {
      this.#setFiles(before);
      throw error;
    }
  }

  #setFiles(files: Bundle["files"]): void {
    for (const name of Object.keys(this.#files)) this.#module.FS.unlink(folder + name);
    for (const [name, bytes] of Object.entries(files)) this.#module.FS.writeFile(folder + name, bytes);
    this.#files = files;
  }

  #send<T>(request: object): T {
    const text = this.#module.ccall("command", "string", ["string"], [JSON.stringify(request)]);
    // Messages name files as the person knows them.
    const answer: { value: T; error?: string } = JSON.parse(text.replaceAll(folder, ""));
    if (answer.error !== undefined) throw new Error(answer.error);
    return answer.value;
  }
}
