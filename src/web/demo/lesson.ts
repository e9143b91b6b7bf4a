// The steps of the working beside the picture, and their numbers.
import type { Line, Working } from "./engine.js";
import { element, on } from "./page.js";

const steps = [...element("steps").children] as HTMLElement[];
let step = 0;

/** Null while the working is not shown. */
export function lessonStep(): number | null {
  return element("working").checked ? step : null;
}

export function listenToLesson(redraw: () => void): void {
  const turnTo = (next: number) => {
    step = (next + steps.length) % steps.length;
    for (const [i, each] of steps.entries()) each.hidden = i !== step;
    element("step").textContent = `Step ${step + 1} of ${steps.length}`;
    redraw();
  };
  on("step-back", "click", () => turnTo(step - 1));
  on("step-on", "click", () => turnTo(step + 1));
  turnTo(0);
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
