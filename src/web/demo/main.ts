// Starts the demo, and ties its controls to the engine: choosing, opening, storing and downloading scenes.
import { listenForEdits } from "./editing.js";
import { type Bundle, type Edit, Engine, type SceneState } from "./engine.js";
import { clockText, complain, element, on, say, titleOf } from "./page.js";
import { Shelf } from "./shelf.js";
import { View } from "./view.js";

/** Files that come with a level, and are not one. */
const companions = /\.(png|jpe?g|gif|bmp|webp|tsj|tsx|tj|tx|ldtkl)$/i;

class Demo {
  readonly #engine: Engine;
  readonly #shelf: Shelf;
  readonly #view: View;
  #name = "";

  constructor(engine: Engine, shelf: Shelf) {
    this.#engine = engine;
    this.#shelf = shelf;
    this.#view = new View(engine);
    listenForEdits(this.#view, (edit, endsStep) => this.#edit(edit, endsStep));
    this.#listenToControls();
    this.#listenForFiles();
  }

  /** Opens the scene that the address names, or else the first. */
  start(): void {
    const wanted = new URLSearchParams(location.hash.slice(1)).get("scene") ?? "";
    const [first = ""] = this.#engine.builtIns;
    try {
      this.#open(this.#names().includes(wanted) ? wanted : first);
    } catch (error) {
      this.#open(first, first);
      complain(error);
    }
  }

  #names(): string[] {
    return [...new Set([...this.#engine.builtIns, ...this.#shelf.scenes.keys()])];
  }

  #open(name: string, source: Bundle | string = this.#shelf.scenes.get(name) ?? name): void {
    const scene = this.#engine.open(source);
    this.#name = name;
    history.replaceState(null, "", `#${new URLSearchParams({ scene: name })}`);
    this.#view.frame(scene);
    element("fog").checked = scene.fog;
    element("hour").disabled = scene.hour === null;
    element("hour").valueAsNumber = scene.hour ?? 12;
    element("clock").textContent = scene.hour === null ? "none here" : clockText(scene.hour);
    this.#show(scene);
    this.#listScenes();
    say(scene.warnings.slice(0, 3).join("\n"));
  }

  #listScenes(): void {
    const option = (name: string) => new Option(titleOf(name), name, false, name === this.#name);
    element("scene").replaceChildren(...this.#names().map(option));
    element("reset").disabled = !this.#shelf.scenes.has(this.#name);
    element("reset").textContent = this.#engine.builtIns.includes(this.#name) ? "Reset" : "Remove";
  }

  #show(scene: SceneState): void {
    element("undo").disabled = !scene.canUndo;
    element("redo").disabled = !scene.canRedo;
    element("finish").hidden = !scene.drawing;
    element("bounce").valueAsNumber = scene.bounce;
    element("bounce-share").textContent = `${Math.round(100 * scene.bounce)}%`;
    const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
    element("counts").textContent = `${counted(scene.walls, "shape")}, ${counted(scene.lights, "light")}`;
    this.#view.redraw();
  }

  #edit(edit: Edit, endsStep: boolean): void {
    const scene = this.#engine.edit(edit);
    this.#show(scene);
    if (!endsStep || !(scene.canUndo || scene.canRedo)) return;
    const main = this.#fileName();
    const files = { ...this.#shelf.scenes.get(this.#name)?.files, [main]: this.#engine.save() };
    this.#keep(this.#name, { main, files }).catch(complain);
  }

  async #keep(name: string, bundle?: Bundle): Promise<void> {
    element("stored").textContent = "";
    const kept = this.#shelf.keep(name, bundle);
    this.#listScenes();
    await kept;
    if (bundle) element("stored").textContent = "Kept in this browser";
  }

  /** A level is never saved under its own name, so that a download cannot replace it. */
  #fileName(): string {
    return `${this.#name.replace(/^demo:/, "").replace(/(\.scene)?\.\w+$/, "")}.scene.json`;
  }

  #listenToControls(): void {
    const view = this.#view;
    on("scene", "change", () => {
      try {
        this.#open(element("scene").value);
      } finally {
        this.#listScenes();
      }
    });
    on("reset", "click", async () => {
      const name = this.#name;
      if (!confirm(`Discard this browser's copy of ${titleOf(name)}?`)) return;
      const { builtIns } = this.#engine;
      const forgotten = this.#keep(name);
      this.#open(builtIns.includes(name) ? name : (builtIns[0] ?? ""));
      await forgotten;
    });
    on("hour", "input", () => {
      view.hour = element("hour").valueAsNumber;
      element("clock").textContent = clockText(view.hour);
      view.redraw();
    });
    on("bounce", "input", () =>
      this.#edit({ action: "bounce", value: element("bounce").valueAsNumber }, false),
    );
    on("bounce", "change", () => this.#edit({ action: "cancel" }, true));
    for (const id of ["fog", "walls", "working", "animate"]) on(id, "change", () => view.redraw());
    on("zoom-in", "click", () => view.magnify(2));
    on("zoom-out", "click", () => view.magnify(0.5));
    view.canvas.addEventListener("webglcontextlost", () =>
      say("The browser took the graphics away. Reload the page: your scene is kept.", true),
    );
  }

  #listenForFiles(): void {
    on("open", "click", () => element("files").click());
    on("files", "change", () => {
      const files = [...(element("files").files ?? [])];
      element("files").value = "";
      return this.#take(files);
    });
    on(document.body, "dragover", (event) => event.preventDefault());
    on(document.body, "drop", (event) => {
      event.preventDefault();
      return this.#take([...(event.dataTransfer?.files ?? [])]);
    });
    on("download", "click", () => {
      const href = URL.createObjectURL(new Blob([this.#engine.save()], { type: "application/json" }));
      Object.assign(document.createElement("a"), { href, download: this.#fileName() }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  }

  async #take(given: File[]): Promise<void> {
    const main = (given.find((file) => !companions.test(file.name)) ?? given[0])?.name;
    if (!main) return;
    const read = async (file: File) => [file.name, new Uint8Array(await file.arrayBuffer())];
    const bundle = { main, files: Object.fromEntries(await Promise.all(given.map(read))) };
    // One of the same name may hold edits, so it stays.
    let name = main;
    for (let copy = 2; this.#names().includes(name); ++copy) name = `${copy}-${main}`;
    this.#open(name, bundle);
    await this.#keep(name, bundle);
  }
}

element("animate").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
Promise.all([Engine.start("#view"), Shelf.open()])
  .then(([engine, shelf]) => new Demo(engine, shelf).start())
  .catch(complain);
