// What the mouse, a finger and the keyboard do on the canvas.
import type { Edit, Tool } from "./engine.js";
import { element, hints, on } from "./page.js";
import type { View } from "./view.js";

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** `edit` is told whether the edit ends a step, so that the scene is worth storing. */
export function listenForEdits(view: View, edit: (edit: Edit, endsStep: boolean) => void): void {
  const { canvas } = view;
  const act = (action: "press" | "move" | "release" | "erase", endsStep: boolean) =>
    edit({ action, pointer: view.pointer }, endsStep);

  const press = () => {
    if (view.tool === "erase") act("erase", true);
    if (view.tool === "look" || view.tool === "erase") return;
    view.isDragging = true;
    act("press", false);
  };
  const release = () => {
    if (!view.isDragging) return;
    view.isDragging = false;
    act("release", true);
  };
  const moveTo = (x: number, y: number) => {
    view.place = { x, y };
    if (view.isDragging) act("move", false);
  };
  /** Ends any drag first, because these would leave it holding something that has gone. */
  const command = (action: "undo" | "redo" | "finish" | "cancel") => {
    release();
    edit({ action }, action !== "cancel");
  };

  on(canvas, "pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    view.reach = event.pointerType === "touch" ? 20 : 10;
    moveTo(event.offsetX, event.offsetY);
    press();
  });
  on(canvas, "pointermove", (event) => event.isPrimary && moveTo(event.offsetX, event.offsetY));
  on(canvas, "pointerup", (event) => event.isPrimary && release());
  on(canvas, "pointercancel", release);

  on(canvas, "keydown", (event) => {
    const arrow = arrows[event.key];
    if (arrow) {
      const step = event.shiftKey ? 40 : 8;
      moveTo(view.place.x + step * arrow[0], view.place.y + step * arrow[1]);
    } else if (event.key === "Enter" || event.key === " ") {
      // Only the move tool holds on from one press of the key to the next.
      const wasHolding = view.isDragging;
      if (!wasHolding) press();
      if (wasHolding || view.tool !== "move") release();
    } else if (event.key === "Delete" || event.key === "Backspace") {
      release();
      if (view.tool !== "look") act("erase", true);
    } else if (event.key === "Escape") {
      command("cancel");
    } else {
      return;
    }
    event.preventDefault();
  });

  on(document.body, "keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    command(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  for (const action of ["undo", "redo", "finish"] as const) on(action, "click", () => command(action));

  on("tools", "change", (event) => {
    command("cancel");
    view.tool = (event.target as HTMLInputElement).value as Tool;
    element("hint").textContent = hints[view.tool];
  });
  element("hint").textContent = hints[view.tool];
}
