// The scenes that can be chosen, the one that is open, and keeping its edits.
import type { Bundle, Edit, Engine, Files, SceneState } from "./engine.js";
import { freeName, type Shelf, type Stored } from "./shelf.js";

/** A scene that the engine holds. */
interface Opened {
  name: string;
  number: number;
  /** What it was read from, with the last save. A built-in scene starts with nothing. */
  bundle: Bundle | undefined;
  /** What this tab last read from the shelf or wrote to it, and the state that that has. */
  stored: Stored | undefined;
  storedSerial: number;
  /** Whether another tab has since replaced or removed that. */
  isOutdated?: boolean;
  state: SceneState;
}

export class Library {
  readonly #engine: Engine;
  readonly #shelf: Shelf;
  /** Those that are not shown stay if they have any undo, or could not be stored. */
  readonly #opened = new Map<string, Opened>();
  /** The other levels of a dropped folder. Each is stored once it is opened. */
  readonly #offered = new Map<string, Bundle>();
  #open: Opened | undefined;
  #lastWrite: Promise<unknown> = Promise.resolve();
  /** Called when another tab changes the scene that is open and stored. */
  onOutdated: (() => void) | undefined;

  constructor(engine: Engine, shelf: Shelf) {
    this.#engine = engine;
    this.#shelf = shelf;
    shelf.watch((name) => {
      const held = this.#opened.get(name);
      if (!held?.stored) return;
      held.isOutdated = true;
      if (held === this.#open) this.onOutdated?.();
    });
  }

  get name(): string {
    return this.#present.name;
  }

  get state(): SceneState {
    return this.#present.state;
  }

  /** Whether the browser holds the scene as it is now. */
  get isStored(): boolean {
    const { stored, storedSerial, isOutdated } = this.#present;
    return stored !== undefined && storedSerial === this.state.serial && !isOutdated;
  }

  /** Whether there is anything to reset or remove. */
  get isOwn(): boolean {
    return this.#present.bundle !== undefined;
  }

  /** A level is never saved under its own name, so that a download cannot replace it. */
  get fileName(): string {
    return `${this.name.replace(/^demo:/, "").replace(/(\.scene)?\.\w+( \(\d+\))?$/, "$2")}.scene.json`;
  }

  async names(): Promise<string[]> {
    const stored = await this.#shelf.names();
    return [
      ...new Set([...this.#engine.builtIns, ...stored, ...this.#opened.keys(), ...this.#offered.keys()]),
    ];
  }

  /** If it cannot be opened, the present scene stays. With `afresh`, a built-in one is as it was made. */
  async open(name: string, afresh = false): Promise<void> {
    await this.#lastWrite;
    const stored = afresh ? undefined : await this.#shelf.get(name);
    const held = this.#opened.get(name);
    if (held && !afresh && held.stored?.stamp === stored?.stamp) {
      await this.#show(held);
    } else {
      await this.#read(name, stored ?? this.#offered.get(name), stored);
    }
  }

  /** Opens a file that was dropped. One of the same name may hold edits, so that stays. */
  async add(bundle: Bundle): Promise<void> {
    await this.#read(await this.#nameFor(bundle), bundle, undefined);
  }

  async offer(bundle: Bundle): Promise<void> {
    this.#offered.set(await this.#nameFor(bundle), bundle);
  }

  /** Reads the open scene again, with more files to choose from. The levels that came with it get them too. */
  async complete(files: Files): Promise<void> {
    await this.#lastWrite;
    const { name, bundle, stored } = this.#present;
    if (!bundle) return;
    await this.#read(name, { main: bundle.main, files: { ...files, ...bundle.files } }, stored);
    this.#present.storedSerial = -1;
    for (const other of this.#offered.values()) {
      if (other.main in bundle.files) other.files = { ...files, ...other.files };
    }
  }

  edit(edit: Edit): void {
    this.#present.state = this.#engine.edit(edit);
  }

  /** Stores the open scene, if it needs that. Says whether it had to take a new name. */
  keep(): Promise<boolean> {
    const open = this.#present;
    const { serial } = open.state;
    if (serial === open.storedSerial) return Promise.resolve(false);
    if (serial !== 0 || open.storedSerial > 0) {
      const main = this.fileName;
      open.bundle = { main, files: { ...open.bundle?.files, [main]: this.#engine.save() } };
    }
    const { bundle, state } = open;
    const write = this.#lastWrite.then(async () => {
      if (!bundle) return false;
      // A dropped folder may hold far more than this scene needs, but another part of it may need more than now.
      const isNeeded = (path: string) =>
        path === bundle.main || state.used.includes(path) || open.stored?.files[path];
      const files = Object.fromEntries(Object.entries(bundle.files).filter(([path]) => isNeeded(path)));
      const stored = { main: bundle.main, files, stamp: `${Date.now()} ${Math.random()}` };
      const name = await this.#shelf.keep(open.name, stored, open.stored);
      const isRenamed = name !== open.name;
      this.#opened.delete(open.name);
      this.#opened.set(name, Object.assign(open, { name, stored, storedSerial: serial, isOutdated: false }));
      return isRenamed;
    });
    this.#lastWrite = write.catch(() => undefined);
    return write;
  }

  /** Resets a built-in scene, or removes any other. It throws if another tab has changed it. */
  async discard(): Promise<void> {
    await this.#lastWrite;
    const gone = this.#present;
    if (!(await this.#shelf.forget(gone.name, gone.stored))) {
      await this.open(gone.name);
      throw new Error(
        "Another tab has changed this scene, so it was not discarded. Here it is as that left it.",
      );
    }
    const { builtIns } = this.#engine;
    const isBuiltIn = builtIns.includes(gone.name);
    await this.open(isBuiltIn ? gone.name : (builtIns[0] ?? ""), isBuiltIn);
    this.#drop(gone);
  }

  get #present(): Opened {
    if (!this.#open) throw new Error("No scene is open.");
    return this.#open;
  }

  async #nameFor({ main }: Bundle): Promise<string> {
    const names = await this.names();
    const [short, long] = [1, 2].map((parts) => main.split("/").slice(-parts).join(" ")) as [string, string];
    return freeName(names.includes(short) ? long : short, names);
  }

  async #read(name: string, bundle: Bundle | undefined, stored: Stored | undefined): Promise<void> {
    const number = await this.#engine.read(bundle ?? name);
    const state = await this.#engine.show(number);

    const replaced = this.#opened.get(name);
    this.#offered.delete(name);
    this.#take({ name, number, bundle, stored, storedSerial: bundle && !stored ? -1 : 0, state });
    if (replaced) this.#drop(replaced);
  }

  async #show(held: Opened): Promise<void> {
    held.state = await this.#engine.show(held.number);
    this.#take(held);
  }

  #take(next: Opened): void {
    const left = this.#open;
    this.#open = next;
    this.#opened.set(next.name, next);
    if (!left || left === next || left.state.canUndo || left.state.canRedo) return;
    if (left.storedSerial === left.state.serial) this.#drop(left);
  }

  #drop(opened: Opened): void {
    if (this.#opened.get(opened.name) === opened) this.#opened.delete(opened.name);
    this.#engine.forget(opened.number);
  }
}
