// What the controls show of the open scene.
import type { Level, Look, SceneState } from "./engine.js";
import { listOf } from "./importing.js";
import type { Library } from "./library.js";
import { element, titleOf } from "./page.js";

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function clockText(hour: number): string {
  const minutes = Math.round(hour * 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

export function showLook(scene: SceneState, look: Look): void {
  const hour = look.hour ?? scene.hour;
  element("hour-row").hidden = hour === null;
  element("hour").valueAsNumber = hour ?? 12;
  element("hour-value").textContent = clockText(hour ?? 12);
  // The hour sets the ambient of a scene that has days.
  element("ambient-row").hidden = hour !== null;
  for (const name of ["ambient", "bounce"] as const) {
    element(name).valueAsNumber = look[name] ?? scene[name];
    element(`${name}-value`).textContent = `${Math.round(100 * (look[name] ?? scene[name]))}%`;
  }
}

let shownLevel = "";

function showLevel(level: Level | null): void {
  element("level").hidden = !level || level.candidates.length + level.parts.length === 0;
  const list = JSON.stringify([level?.candidates.map(({ selector }) => selector), level?.parts]);
  // The boxes are kept if they can be, as one of them may have the focus.
  if (level && list !== shownLevel) {
    const row = ({ label, selector }: Level["candidates"][number]) => {
      const line = Object.assign(document.createElement("label"), { className: "switch" });
      line.append(
        label,
        Object.assign(document.createElement("input"), { type: "checkbox", value: selector }),
      );
      return line;
    };
    element("candidates").replaceChildren(...level.candidates.map(row));
    element("part").replaceChildren(
      new Option("As it opens", ""),
      ...level.parts.map((part) => new Option(part)),
    );
    element("part").hidden = level.parts.length < 2;
  }
  shownLevel = list;
  element("part").value = level?.part ?? "";
  for (const [i, box] of element("candidates").querySelectorAll("input").entries())
    box.checked = level?.candidates[i]?.chosen ?? false;
}

export function showState(library: Library): void {
  const scene = library.state;
  element("undo").disabled = !scene.canUndo;
  element("redo").disabled = !scene.canRedo;
  element("finish").hidden = !scene.drawing;
  element("counts").textContent = `${counted(scene.walls, "shape")}, ${counted(scene.lights, "light")}`;
  element("stored").textContent = library.isStored && !scene.drawing ? "Kept in this browser" : "";
  showLevel(scene.level);
}

export async function listScenes(library: Library, builtIns: string[]): Promise<void> {
  const names = await library.names();
  const { name: open, state } = library;
  element("scene").replaceChildren(
    ...names.map((name) => new Option(titleOf(name), name, false, name === open)),
  );
  element("reset").disabled = !library.isOwn;
  element("reset").textContent = builtIns.includes(open) ? "Reset" : "Remove";
  const plain = builtIns.includes(open)
    ? "An empty floor. Draw walls and blocks, and leave lights."
    : `Your own: ${open}`;
  element("caption").textContent = state.about || plain;
  history.replaceState(null, "", `${location.search}#${new URLSearchParams({ scene: open })}`);
}

/** What a person should know of a scene as it was read. */
export function adviceOn({ level, missing, warnings }: SceneState): string {
  const isCovered = (warning: string) => /found no walls|not among the files/.test(warning);
  const isDoubt = (warning: string) => warning.includes("in doubt about the walls");
  const lines = warnings.filter((warning) => !isCovered(warning) && !isDoubt(warning)).slice(0, 3);
  if (level?.hasWalls && warnings.some(isDoubt))
    lines.unshift("The walls are a guess. Change what blocks light under Your level.");
  if (level?.candidates.length && !level.hasWalls)
    lines.unshift("No walls were found. Tick what blocks light, under Your level.");
  if (missing.length > 0) lines.unshift(`This also needs ${listOf(missing)}. Drop that too.`);
  return lines.join("\n");
}
