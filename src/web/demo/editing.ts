// What the tools and the keyboard do on the canvas.
import type { Edit, Point, SceneState, Tool } from "./engine.js";
import { listenForGestures } from "./gestures.js";
import { complain, element, hints, on } from "./page.js";
import type { View } from "./view.js";

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const zooms: Record<string, number> = { "+": 2, "=": 2, "-": 0.5 };

/** `edit` is told whether the edit ends a step, so that the scene is worth storing. */
export function listenForEdits(
  view: View,
  state: () => SceneState,
  edit: (edit: Edit, endsStep: boolean) => Promise<void>,
): void {
  const { canvas } = view;
  const act = (action: "press" | "move" | "release" | "erase", endsStep: boolean) =>
    edit({ action, pointer: view.pointer }, endsStep).catch(complain);

  /** The scene's serial before the press that is still held, if there is one. */
  let pressedAt: number | undefined;
  /** Whether the mouse has gone from the picture, so that Delete has nothing to aim at. */
  let hasLeft = false;

  const press = () => {
    if (view.tool !== "look") pressedAt = state().serial;
    if (view.tool === "erase") act("erase", true);
    if (view.tool === "look" || view.tool === "erase") return;
    // A finger cannot hover, so once a path has a start, a finger moves its goal.
    if (view.tool === "path" && view.hasPath && view.reach > 10) return;
    view.hasPath = view.tool === "path";
    view.isDragging = true;
    act("press", false);
  };
  const release = () => {
    pressedAt = undefined;
    if (!view.isDragging) return;
    view.isDragging = false;
    act("release", true);
  };
  const moveTo = (place: Point) => {
    view.place = place;
    hasLeft = false;
    if (view.isDragging) act("move", false);
  };
  /** Ends any drag first, because these would leave it holding something that has gone. */
  const command = (action: "undo" | "redo" | "finish" | "cancel") => {
    release();
    view.hasPath = false;
    return edit({ action }, true);
  };
  const abandon = () => {
    const hasEdited = pressedAt !== undefined && (state().serial !== pressedAt || state().drawing);
    if (!hasEdited && !view.isDragging) return release();
    view.isDragging = false;
    command(hasEdited ? "undo" : "cancel").catch(complain);
  };
  listenForGestures(view, { press, moveTo, release, abandon });
  on(canvas, "pointerleave", (event) => {
    hasLeft = event.pointerType === "mouse";
  });

  on(canvas, "keydown", (event) => {
    const [arrow, zoom] = [arrows[event.key], zooms[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const step = event.shiftKey ? 40 : 8;
      const wanted = { x: view.place.x + step * arrow[0], y: view.place.y + step * arrow[1] };
      moveTo(wanted);
      // At the canvas's edge the picture moves instead.
      const over = { x: wanted.x - view.place.x, y: wanted.y - view.place.y };
      const { middle } = view.camera;
      if (Math.hypot(over.x, over.y) > 1) view.move(middle, { x: middle.x - over.x, y: middle.y - over.y });
    } else if (zoom) {
      view.move(view.place, view.place, zoom);
    } else if (event.key === "Enter" || event.key === " ") {
      // Only the move tool holds on from one press of the key to the next.
      const wasHolding = view.isDragging;
      if (!wasHolding) press();
      if (wasHolding || view.tool !== "move") release();
    } else if (event.key === "Escape") {
      command("cancel").catch(complain);
    } else {
      return;
    }
    event.preventDefault();
  });

  on(document.body, "keydown", (event) => {
    if (event.key !== "Delete" && event.key !== "Backspace") return;
    if (hasLeft || !canvas.matches(":hover, :focus")) return;
    event.preventDefault();
    release();
    if (view.tool !== "look" && view.tool !== "path") act("erase", true);
  });
  on(document.body, "keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    return command(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  for (const action of ["undo", "redo", "finish"] as const) on(action, "click", () => command(action));

  on("tools", "change", (event) => {
    const finished = command("finish");
    view.tool = (event.target as HTMLInputElement).value as Tool;
    element("hint").textContent = hints[view.tool];
    return finished;
  });
  // A second tap on the path tool starts a new path.
  on("tools", "click", () => view.tool === "path" && command("cancel"));

  element("hint").textContent = hints[view.tool];
}
