// Starts the demo, and ties its controls to the engine.
import { type Dropped, filesOfDrop, filesOfPicker } from "./dropped.js";
import { listenForEdits } from "./editing.js";
import { type Edit, Engine } from "./engine.js";
import { Importer, type Outcome } from "./importing.js";
import { listenToLesson } from "./lesson.js";
import { Library } from "./library.js";
import { complain, element, forgetError, on, say, titleOf } from "./page.js";
import { adviceOn, listScenes, showLook, showState } from "./panel.js";
import { Shelf } from "./shelf.js";
import { View } from "./view.js";

const sceneInAddress = () => new URLSearchParams(location.hash.slice(1)).get("scene") ?? "";

class Demo {
  readonly #engine: Engine;
  readonly #library: Library;
  readonly #importer: Importer;
  readonly #view: View;
  /** Scenes are opened one at a time, and none is edited meanwhile. */
  #opening: Promise<unknown> = Promise.resolve();
  #loosePicture = "";

  constructor(engine: Engine, shelf: Shelf) {
    this.#engine = engine;
    this.#library = new Library(engine, shelf);
    this.#importer = new Importer(this.#library);
    this.#view = new View(engine);
  }

  /** Opens the scene that the address names, or else the first. */
  async start(): Promise<void> {
    const library = this.#library;
    const wanted = sceneInAddress();
    const [first = ""] = this.#engine.builtIns;
    let failure: unknown;
    await library.open((await library.names()).includes(wanted) ? wanted : first).catch((error) => {
      failure = error;
      return library.open(first, true);
    });
    await this.#showOpened();
    if (failure) complain(failure);
    listenForEdits(
      this.#view,
      () => library.state,
      (edit, endsStep) => this.#edit(edit, endsStep),
    );
    listenToLesson(() => this.#view.redraw());
    this.#listenToScenes();
    this.#listenToLight();
    this.#listenToFiles();
    this.#view.pause(false);
  }

  /** `work` may open another scene, and then says so. */
  #change(work: () => Promise<Outcome>): Promise<void> {
    const change = this.#opening.then(async () => {
      await this.#edit({ action: "finish" }, true).catch(complain);
      this.#view.pause(true);
      try {
        const outcome = await work();
        if (outcome.isOpened) return await this.#showOpened();
        say(outcome.note);
        this.#loosePicture = outcome.picture ?? "";
        element("as-level").hidden = !outcome.picture;
      } finally {
        await listScenes(this.#library, this.#engine.builtIns);
        this.#view.pause(false);
      }
    });
    this.#opening = change.catch(() => undefined);
    return change;
  }

  async #showOpened(): Promise<void> {
    const scene = this.#library.state;
    this.#view.frame(scene);
    element("fog").checked = scene.fog;
    showLook(scene, this.#view.look);
    showState(this.#library);
    say(adviceOn(scene));
    await this.#keep().catch(complain);
  }

  async #edit(edit: Edit, endsStep: boolean): Promise<void> {
    if (this.#view.isPaused) return;
    const before = this.#library.state;
    const isDrag = edit.action === "move" || edit.action === "release";
    if (!isDrag) forgetError();
    this.#library.edit(edit);
    const scene = this.#library.state;
    if (JSON.stringify(scene.bounds) !== JSON.stringify(before.bounds)) this.#view.fit(scene);
    showState(this.#library);
    this.#view.redraw();
    if (edit.action === "erase" && scene.hasMarkedWall)
      say("That is a large shape. Erase it again to delete it all.");
    else if (scene.note) say(scene.note);
    else if (
      edit.action === "undo" ||
      (before.hasMarkedWall && !isDrag) ||
      adviceOn(scene) !== adviceOn(before)
    )
      say(adviceOn(scene));
    if (endsStep) await this.#keep();
  }

  async #keep(): Promise<void> {
    try {
      if (await this.#library.keep())
        say(`Another tab has changed this scene, so yours is kept as ${titleOf(this.#library.name)}.`);
    } finally {
      await listScenes(this.#library, this.#engine.builtIns);
      showState(this.#library);
    }
  }

  #listenToScenes(): void {
    const library = this.#library;
    const open = (work: () => Promise<void>) => this.#change(() => work().then(() => ({ isOpened: true })));
    on("scene", "change", () => {
      const name = element("scene").value;
      return open(() => library.open(name));
    });
    on(
      "reset",
      "click",
      () =>
        confirm(`Discard this browser's copy of ${titleOf(library.name)}?`) && open(() => library.discard()),
    );
    addEventListener("hashchange", async () => {
      const name = sceneInAddress();
      if (name !== library.name && (await library.names()).includes(name))
        open(() => library.open(name)).catch(complain);
    });
    library.onOutdated = () => {
      showState(library);
      say("Another tab has changed this scene. Edit it here to keep this version too.");
    };
    // The browser then asks before a half-drawn wall is lost.
    addEventListener("beforeunload", (event) => library.state.drawing && event.preventDefault());
    on("candidates", "change", (event) => {
      const { value: selector, checked: chosen } = event.target as HTMLInputElement;
      return this.#edit({ action: "choose", selector, chosen }, true);
    });
    on("part", "change", () => this.#edit({ action: "part", part: element("part").value }, true));
  }

  #listenToLight(): void {
    const view = this.#view;
    for (const name of ["hour", "ambient", "bounce"] as const) {
      on(name, "input", () => {
        forgetError();
        view.look[name] = element(name).valueAsNumber;
        showLook(this.#library.state, view.look);
        view.redraw();
      });
    }
    for (const id of ["lamp", "fog", "walls", "working", "animate"]) {
      on(id, "change", () => {
        forgetError();
        view.redraw();
      });
    }
  }

  #listenToFiles(): void {
    const take = async (dropped: Dropped[]) => {
      await this.#change(() => this.#importer.take(dropped)).catch(complain);
      // On a small screen the buttons for files lie far below the reply.
      if (element("message").textContent) element("message").scrollIntoView({ block: "nearest" });
    };

    for (const id of ["files", "folder"]) {
      on(`open-${id}`, "click", () => element(id).click());
      on(id, "change", () => take(filesOfPicker(element(id))));
    }
    on(document.body, "dragover", (event) => event.preventDefault());
    on(document.body, "drop", async (event) => {
      event.preventDefault();
      if (event.dataTransfer) await take(await filesOfDrop(event.dataTransfer));
    });
    on("as-level", "click", () => this.#change(() => this.#importer.open([this.#loosePicture])));
    on("download", "click", () => {
      const kept = this.#edit({ action: "finish" }, true);
      const href = URL.createObjectURL(
        new Blob([this.#engine.save(this.#view.look)], { type: "application/json" }),
      );
      Object.assign(document.createElement("a"), { href, download: this.#library.fileName }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      return kept;
    });
  }
}

// The address names the open scene, so this link must leave it alone.
on("to-start", "click", (event) => {
  event.preventDefault();
  element("start").scrollIntoView();
});
element("animate").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
Promise.all([Engine.start(), Shelf.open()])
  .then(([engine, shelf]) => new Demo(engine, shelf).start())
  .catch(complain);
