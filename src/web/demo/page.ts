// The page's elements, and the words that go into them. Nothing from a file is ever set as HTML.
import type { Line, Tool, Working } from "./engine.js";

export function element<T extends HTMLElement = HTMLInputElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function say(text: string, isError = false): void {
  const message = element("message");
  if (message.textContent !== text) message.textContent = text;
  message.classList.toggle("error", isError);
}

export function complain(error: unknown): void {
  say(error instanceof Error ? error.message : String(error), true);
}

/** Calls `work` on that event, and shows any failure. */
export function on<Name extends keyof HTMLElementEventMap>(
  target: string | HTMLElement,
  name: Name,
  work: (event: HTMLElementEventMap[Name]) => unknown,
): void {
  (typeof target === "string" ? element<HTMLElement>(target) : target).addEventListener(
    name,
    async (event) => {
      try {
        await work(event);
      } catch (error) {
        complain(error);
      }
    },
  );
}

export const hints: Record<Tool, string> = {
  look: "The light follows the pointer, a finger, or the arrow keys.",
  light: "Click, tap or press Enter to leave a light there.",
  wall: "Drag for one wall. Or click its corners, and end at the first for a solid.",
  move: "Drag a light, a wall or one of its corners. Enter picks up and puts down.",
  erase: "Click, tap or press Enter on a light or a wall to delete it.",
};

export function titleOf(name: string): string {
  return name.startsWith("demo:") ? name.charAt(5).toUpperCase() + name.slice(6) : name;
}

export function clockText(hour: number): string {
  const minutes = Math.round(hour * 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

const fixed = (value: number, digits: number) => value.toFixed(digits).replace("-", "−");

function equation({ a, b, c }: Line): string {
  return `${fixed(a, 3)} x ${b < 0 ? "−" : "+"} ${fixed(Math.abs(b), 3)} y = ${fixed(c, 1)}`;
}

export function showWorking(working: Working | null): void {
  const none = "no wall is in the light";
  element("ray-line").textContent = working ? equation(working.ray) : none;
  element("wall-line").textContent = working ? equation(working.wall) : none;
  element("determinant").textContent = working ? fixed(working.determinant, 3) : "?";
  element("hit-x").textContent = working ? fixed(working.point.x, 1) : "?";
  element("hit-y").textContent = working ? fixed(working.point.y, 1) : "?";
  element("corners").textContent = working ? String(working.corners) : "its";
}
