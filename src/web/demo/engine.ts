// The C++ half of the demo, which is in engine/. A call that fails throws the engine's message.
import { Host } from "./host.js";
import create, { type SandboxModule } from "./wasm/sandbox.js";

export interface Point {
  x: number;
  y: number;
}

export type Tool = "look" | "light" | "wall" | "block" | "move" | "erase" | "path";

/** In the world. `reach` is how near a thing must be to be picked. */
export interface Pointer extends Point {
  tool: Tool;
  reach: number;
}

/** Another editor's level, which the scene follows. */
export interface Level {
  /** What could block light. */
  candidates: { label: string; selector: string; chosen: boolean }[];
  /** A project's levels or a map's storeys, and the one that is chosen, or "" for the usual. */
  parts: string[];
  part: string;
  hasWalls: boolean;
}

export interface SceneState {
  bounds: { min: Point; max: Point };
  /** As in the camera. */
  rotation: number;
  squash: number;
  about: string;
  /** A good place for the pointer's light. */
  lamp: Point;
  /** Null if the scene has no days. */
  hour: number | null;
  ambient: number;
  bounce: number;
  fog: boolean;
  walls: number;
  lights: number;
  level: Level | null;
  /** It differs after each change to the scene. */
  serial: number;
  canUndo: boolean;
  canRedo: boolean;
  /** Whether a wall is half drawn. */
  drawing: boolean;
  hasMarkedWall: boolean;
  /** Of its bundle's files, and the names that were not among them. */
  used: string[];
  missing: string[];
  warnings: string[];
  /** What a person should know of the last edit, or "". */
  note: string;
}

/** What the sliders show in place of the scene's own. Each is null until it is moved. */
export type Look = Record<"hour" | "ambient" | "bounce", number | null>;

export interface Shot {
  center: Point;
  /** The canvas's pixels to a world unit. */
  zoom: number;
  seconds: number;
  look: Look;
  lamp: Point | null;
  pointer: Pointer;
  fog: boolean;
  walls: boolean;
  /** The step of the working, from 0. */
  lesson: number | null;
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
  | { action: "choose"; selector: string; chosen: boolean }
  | { action: "part"; part: string };

export type Files = Record<string, Uint8Array<ArrayBuffer>>;

/** A scene's file, and those that it may refer to, by their paths. Of two that match, the earlier counts. */
export interface Bundle {
  main: string;
  files: Files;
}

export class EngineError extends Error {
  /** The names of the files that it lacked. */
  missing: string[] = [];
}

/** Each scene that has been read has a number, and a folder for its files, as an edit may read them again. */
const folderOf = (number: number) => `/files/${number}`;

export class Engine {
  readonly #module: SandboxModule;
  readonly #scenes = new Map<number, { paths: string[]; host: Host }>();
  /** That of the scene that is being read, or else of the one that is shown. */
  #host = new Host();
  #lastNumber = 0;
  #shown = 0;
  /** Such as "demo:village". */
  readonly builtIns: string[];

  static async start(): Promise<Engine> {
    const module = await create({ printErr: console.warn }).catch(() => {
      throw new Error("The engine could not be loaded. Check your connection, and reload the page.");
    });
    return new Engine(module);
  }

  private constructor(module: SandboxModule) {
    this.#module = module;
    const { FS } = module;
    const serve = (job: number, limit: number) => {
      try {
        FS.writeFile("/mailbox", this.#host.work(module.UTF8ToString(job), FS.readFile("/mailbox"), limit));
        return 1;
      } catch (error) {
        FS.writeFile("/mailbox", (error as Error).message);
        return 0;
      }
    };
    module._set_host(module.addFunction(serve, "iii"));
    this.builtIns = this.startCanvas();
  }

  startCanvas(): string[] {
    return this.#send({ command: "start", canvas: "#view" });
  }

  /** For a context that has been lost. Until the next start, `draw` does nothing. */
  stopCanvas(): void {
    this.#send({ command: "stop" });
  }

  /** Gives its number. What is shown stays. */
  async read(scene: string | Bundle): Promise<number> {
    for (const host = new Host(); ; ) {
      const number = ++this.#lastNumber;
      const shownHost = this.#host;
      let failure: unknown;
      try {
        this.#host = host;
        this.#read(number, scene);
      } catch (error) {
        failure = error;
      }
      this.#host = shownHost;
      const triesAgain = await host.catchUp();
      if (!triesAgain && !failure) return number;
      this.forget(number);
      if (!triesAgain) throw failure;
    }
  }

  /** Shows a scene that has been read, as it was left. */
  async show(number: number): Promise<SceneState> {
    this.#shown = number;
    this.#host = this.#scenes.get(number)?.host ?? this.#host;
    for (;;) {
      const state = this.#send<SceneState>({ command: "show", number });
      if (!(await this.#host.catchUp())) return state;
    }
  }

  /** It must not be the one that is shown. */
  forget(number: number): void {
    this.#send({ command: "forget", number });
    for (const path of this.#scenes.get(number)?.paths ?? []) this.#module.FS.unlink(path);
    this.#scenes.delete(number);
  }

  draw(shot: Shot): Working | null {
    return this.#send({ command: "draw", ...shot });
  }

  edit(edit: Edit): SceneState {
    return this.#send({ command: "edit", ...edit });
  }

  /** As a scene file that lies at the top of its bundle. With a look, the file has that, and stands alone. */
  save(look?: Look): Uint8Array<ArrayBuffer> {
    const file = `${folderOf(this.#shown)}/.saved.json`;
    this.#send({ command: "save", file, look });
    const bytes = this.#module.FS.readFile(file);
    this.#module.FS.unlink(file);
    return bytes;
  }

  #read(number: number, scene: string | Bundle): void {
    const { FS } = this.#module;
    const folder = folderOf(number);
    const paths: string[] = [];
    this.#scenes.set(number, { paths, host: this.#host });
    FS.mkdirTree(folder);
    if (typeof scene === "string") {
      this.#send({ command: "read", number, name: scene });
      return;
    }
    for (const [name, bytes] of Object.entries(scene.files)) {
      const path = `${folder}/${name}`;
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, bytes);
      paths.push(path);
    }
    this.#send({ command: "read", number, name: scene.main, folder, files: Object.keys(scene.files) });
  }

  #send<T>(request: object): T {
    const text = this.#module.ccall("command", "string", ["string"], [JSON.stringify(request)]);
    // Messages name files as the person knows them.
    const answer: { value: T; error?: string; missing?: string[] } = JSON.parse(
      text.replace(/\/files\/(\d+\/)?/g, ""),
    );
    if (answer.error === undefined) return answer.value;
    throw Object.assign(new EngineError(answer.error), { missing: answer.missing ?? [] });
  }
}
