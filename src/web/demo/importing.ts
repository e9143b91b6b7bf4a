// What becomes of dropped files. A level and what it needs may come in any order, and in any number of drops.
import { type Dropped, levelsAmong, pictureName, readFiles } from "./dropped.js";
import { EngineError, type Files } from "./engine.js";
import type { Library } from "./library.js";

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export function listOf(names: string[]): string {
  return names.slice(0, 6).join(", ") + (names.length > 6 ? ` and ${names.length - 6} more` : "");
}

/** `note` is for people. `picture` came with no level, and could be opened as one. */
export type Outcome = { isOpened: true } | { isOpened: false; note: string; picture?: string | undefined };

export class Importer {
  readonly #library: Library;
  /** All that has been dropped in this visit, the latest first. */
  #files: Files = {};
  /** Levels that could not be opened for want of a file. */
  #waiting: string[] = [];

  constructor(library: Library) {
    this.#library = library;
  }

  async take(dropped: Dropped[]): Promise<Outcome> {
    const fresh = await readFiles(dropped);
    const paths = Object.keys(fresh);
    if (paths.length === 0) throw new Error("There is no scene, level or picture in that.");
    this.#files = { ...fresh, ...this.#files, ...fresh };
    const names = new Set(paths.map((path) => nameOf(path).toLowerCase()));
    const levels = levelsAmong(fresh);
    const isWanted = this.#library.state.missing.some((name) => names.has(name.toLowerCase()));
    // A scene may lack the very level that it refers to, but a whole folder is something new.
    if (isWanted && this.#waiting.length === 0 && (levels.length === 0 || paths.length === 1)) {
      await this.#library.complete(this.#files);
      return { isOpened: true };
    }
    if (levels.length > 0 || this.#waiting.length > 0)
      return this.open(levels.length > 0 ? levels : this.#waiting);
    const picture = paths.length === 1 ? paths.find((path) => pictureName.test(path)) : undefined;
    return { isOpened: false, note: `Got ${listOf(paths.map(nameOf))}. Now drop the level.`, picture };
  }

  /** Opens the first, and lists the others. */
  async open(levels: string[]): Promise<Outcome> {
    const [main = "", ...others] = levels;
    this.#waiting = [];
    try {
      await this.#library.add({ main, files: this.#files });
    } catch (error) {
      if (error instanceof EngineError && error.missing.length > 0) {
        this.#waiting = levels;
        return {
          isOpened: false,
          note: `${nameOf(main)} needs ${listOf(error.missing)}. Drop that too, or the whole folder.`,
        };
      }
      await this.#offer(others);
      throw error;
    }
    await this.#offer(others);
    return { isOpened: true };
  }

  async #offer(levels: string[]): Promise<void> {
    for (const main of levels) await this.#library.offer({ main, files: this.#files });
  }
}
