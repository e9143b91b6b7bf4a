// Files and folders that are dropped or picked, and which of them are levels.
import type { Files } from "./engine.js";

export const pictureName = /\.(png|jpe?g|gif|bmp|webp)$/i;
const companionName = /\.(tsj|tsx|tj|tx|ldtkl|json)$/i;
const levelName = /\.(world|ldtk|tmx|tmj|dd2vtt|uvtt|df2vtt|map)$/i;
/** Hidden folders, packages, and LDtk's backups. */
const passedOver = /^(\.|node_modules$|backups$)/;

const mostFiles = 20_000;
const mostBytes = 2 ** 29;

/** A path within the drop, and its file. */
export type Dropped = [string, File];

async function listFolder(entry: FileSystemEntry, out: Dropped[]): Promise<void> {
  if (out.length > mostFiles)
    throw new Error(`That is over ${mostFiles} files. Drop only the level's folder.`);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    out.push([entry.fullPath.slice(1), file]);
    return;
  }
  // A reader gives a hundred or so at a time.
  for (const reader = (entry as FileSystemDirectoryEntry).createReader(); ; ) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return;
    for (const each of some) if (!passedOver.test(each.name)) await listFolder(each, out);
  }
}

/** Call it within the event, after which the browser empties the transfer. */
export async function filesOfDrop(transfer: DataTransfer): Promise<Dropped[]> {
  const items = [...transfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found: Dropped[] = [];
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await listFolder(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return found;
}

export function filesOfPicker(input: HTMLInputElement): Dropped[] {
  const found = [...(input.files ?? [])].map((file): Dropped => [file.webkitRelativePath || file.name, file]);
  input.value = "";
  return found.filter(
    ([path]) =>
      !path
        .split("/")
        .slice(1)
        .some((part) => passedOver.test(part)),
  );
}

/** A lone file is read whatever its name, so that the engine can say what is wrong with it. */
export async function readFiles(dropped: Dropped[]): Promise<Files> {
  const isKnown = (path: string) => [pictureName, companionName, levelName].some((name) => name.test(path));
  const wanted = dropped.filter(([path]) => dropped.length === 1 || isKnown(path));
  if (wanted.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes)
    throw new Error("That is over 512 MB. Drop only the level, and then the files that it asks for.");
  const read = async ([path, file]: Dropped) => [path, new Uint8Array(await file.arrayBuffer())];
  return Object.fromEntries(await Promise.all(wanted.map(read)));
}

/** How sure it is that a file is a scene or a level, from 0 for one that only comes with those. */
function rankOf(path: string, bytes: Uint8Array, isAlone: boolean): number {
  if (levelName.test(path)) return /\.(world|ldtk)$/i.test(path) ? 3 : 2;
  if (!/\.json$/i.test(path)) return isAlone && !pictureName.test(path) && !companionName.test(path) ? 1 : 0;
  const text = new TextDecoder().decode(bytes);
  if (/"type"\s*:\s*"(tileset|template)"/.test(text) && !/"tilesets"/.test(text)) return 0;
  if (/"tilecount"/.test(text) && !/"layers"/.test(text)) return 0;
  if (/"(tilesets|jsonVersion|line_of_sight)"\s*:/.test(text)) return 2;
  // A scene that refers to a level comes before that level.
  return /"(walls|bounds|level)"\s*:/.test(text) ? 4 : isAlone ? 1 : 0;
}

/** The likeliest first. */
export function levelsAmong(files: Files): string[] {
  const all = Object.entries(files);
  const ranked = all.map(([path, bytes]) => ({ path, rank: rankOf(path, bytes, all.length === 1) }));
  return ranked
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank || a.path.localeCompare(b.path, "en", { numeric: true }))
    .map(({ path }) => path);
}
