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
  /** What has been dropped since a level last opened, the latest first. Projects share names, so older files go. */
  #files: Files = {};
  /** Levels that could not be opened, and the files that the first of them lacked. */
  #waiting = { levels: [] as string[], missing: [] as string[] };

  constructor(library: Library) {
    this.#library = library;
  }

  async take(dropped: Dropped[]): Promise<Outcome> {
    if (dropped.length === 1 && /\.(zip|7z|rar|gz)$/i.test(dropped[0]?.[0] ?? ""))
      throw new Error("Unpack that first, and drop its folder.");
    const fresh = await readFiles(dropped);
    const paths = Object.keys(fresh);
    if (paths.length === 0) throw new Error("There is no scene, level or picture in that.");
    this.#files = { ...fresh, ...this.#files, ...fresh };
    const names = new Set(paths.map((path) => nameOf(path).toLowerCase()));
    const levels = levelsAmong(fresh);
    const brings = (missing: string[]) => missing.some((name) => names.has(name.toLowerCase()));
    // A scene may lack the very level that it refers to, but a whole folder is something new, unless it holds the open level.
    const isPart = levels.length === 0 || paths.length === 1;
    if (isPart && brings(this.#waiting.missing)) return this.open(this.#waiting.levels);
    const { missing, used } = this.#library.state;
    const hasOpenLevel = levels.some((level) => used.some((path) => nameOf(path) === nameOf(level)));
    if ((isPart || hasOpenLevel) && brings(missing)) {
      await this.#library.complete(this.#files);
      this.#files = {};
      return { isOpened: true };
    }
    if (levels.length > 0) return this.open(levels);
    const picture = paths.length === 1 ? paths.find((path) => pictureName.test(path)) : undefined;
    return {
      isOpened: false,
      note: `Got ${listOf(paths.map(nameOf))}. Now drop ${listOf(this.#waiting.missing) || "the level"}.`,
      picture,
    };
  }

  /** Opens the first, and lists the others. */
  async open(levels: string[]): Promise<Outcome> {
    const [main = "", ...others] = levels;
    this.#waiting = { levels: [], missing: [] };
    try {
      await this.#library.add({ main, files: this.#files });
    } catch (error) {
      if (error instanceof EngineError && error.missing.length > 0) {
        this.#waiting = { levels, missing: error.missing };
        return {
          isOpened: false,
          note: `${nameOf(main)} needs ${listOf(error.missing)}. Drop that too, or the whole folder.`,
        };
      }
      await this.#offer(others);
      throw error;
    }
    await this.#offer(others);
    this.#files = {};
    return { isOpened: true };
  }

  async #offer(levels: string[]): Promise<void> {
    for (const main of levels) await this.#library.offer({ main, files: this.#files });
  }
}
