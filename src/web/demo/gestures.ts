// Tells the use of a tool from a pan or a zoom, for a mouse and for fingers.
import type { Point } from "./engine.js";
import { on } from "./page.js";
import type { View } from "./view.js";

export interface Hand {
  press(): void;
  moveTo(place: Point): void;
  release(): void;
  /** Takes back what the press has done, as it was the start of a pinch. */
  abandon(): void;
}

const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function listenForGestures(view: View, hand: Hand): void {
  const { canvas } = view;
  const down = new Map<number, Point>();
  /** A first finger waits to use its tool until it moves or lifts, as a second may be on its way. */
  let mode: "waiting" | "tool" | "camera" = "tool";

  on(canvas, "pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, placeOf(event));
    view.reach = event.pointerType === "touch" ? 20 : 10;
    const isPan = event.pointerType === "mouse" && (event.button !== 0 || view.tool === "look");
    mode = isPan || down.size > 1 ? "camera" : event.pointerType === "touch" ? "waiting" : "tool";
    if (mode === "camera") return hand.abandon();
    if (mode === "waiting") return;
    hand.moveTo(placeOf(event));
    hand.press();
  });

  const stopWaiting = (pressed: Point) => {
    mode = "tool";
    hand.moveTo(pressed);
    hand.press();
  };
  on(canvas, "pointermove", (event) => {
    const [from, to] = [down.get(event.pointerId), placeOf(event)];
    if (from && mode === "waiting") {
      // These two tools have no use for a drag.
      if (distance(from, to) < 8 || view.tool === "light" || view.tool === "erase") return;
      stopWaiting(from);
    }
    if (from) down.set(event.pointerId, to);
    if (!from || mode === "tool") return hand.moveTo(to);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return view.move(from, to);
    view.move(
      between(from, other),
      between(to, other),
      distance(to, other) / Math.max(distance(from, other), 1),
    );
  });

  for (const name of ["pointerup", "pointercancel"] as const) {
    on(canvas, name, (event) => {
      const pressed = down.get(event.pointerId);
      down.delete(event.pointerId);
      if (pressed && mode === "waiting" && name === "pointerup") stopWaiting(pressed);
      hand.release();
    });
  }
  on(canvas, "pointerleave", (event) => event.pointerType === "mouse" && view.sendLampHome());
  on(canvas, "contextmenu", (event) => event.preventDefault());

  on(canvas, "wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps of the wheel, with Ctrl.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 40) * (event.ctrlKey ? 4 : 1);
    view.move(placeOf(event), placeOf(event), 2 ** (-pixels / 400));
  });
  on("zoom-in", "click", () => view.move(view.camera.middle, view.camera.middle, 2));
  on("zoom-out", "click", () => view.move(view.camera.middle, view.camera.middle, 0.5));
}
