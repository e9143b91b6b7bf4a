// The page's elements, and the words that go into them. Nothing from a file is ever set as HTML.
import type { Tool } from "./engine.js";

export function element<T extends HTMLElement = HTMLInputElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function say(text: string, isError = false): void {
  // The engine's advice on flags is for the command line. The page has controls for those.
  const plain = text.replace(/[.;:,] [^.\n]*--(walls|level)\b.*/g, ".");
  const message = element("message");
  if (message.textContent !== plain) message.textContent = plain;
  message.classList.toggle("error", isError);
  element("as-level").hidden = true;
}

export function complain(error: unknown): void {
  say(error instanceof Error ? error.message : String(error), true);
}

/** An error is about what was last tried, so it goes when something else is. */
export function forgetError(): void {
  if (element("message").classList.contains("error")) say("");
}

/** Calls `work` on that event, and shows any failure. */
export function on<Name extends keyof HTMLElementEventMap>(
  target: string | HTMLElement,
  name: Name,
  work: (event: HTMLElementEventMap[Name]) => unknown,
): void {
  const listener = async (event: HTMLElementEventMap[Name]) => {
    try {
      await work(event);
    } catch (error) {
      complain(error);
    }
  };
  (typeof target === "string" ? element<HTMLElement>(target) : target).addEventListener(name, listener);
}

export const hints: Record<Tool, string> = {
  look: "The light follows the pointer or a finger. Drag to pan, and scroll or pinch to zoom.",
  light: "Click, tap or press Enter to leave a light there.",
  wall: "Drag for one wall. Or click its corners, and end at the first for a room.",
  block: "Drag for a solid box. Or click its corners, and end at the first.",
  move: "Drag a light, a wall or one of its corners. Enter picks up and puts down.",
  erase: "Click or tap a light, a block, a tile or one side of a wall to delete it.",
  path: "Click for the shortest path from there to the pointer. Drag to give the walker a size. By touch: tap the start, then the goal.",
};

export function titleOf(name: string): string {
  return name.startsWith("demo:") ? name.charAt(5).toUpperCase() + name.slice(6) : name;
}
