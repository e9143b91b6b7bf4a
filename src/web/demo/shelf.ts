// The scenes that have been edited or dropped, kept in the browser so that a reload loses nothing.
import type { Bundle } from "./engine.js";

function finished<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Shelf {
  /** All that is stored, by name. It goes on working for this visit if the browser will store nothing. */
  readonly scenes = new Map<string, Bundle>();
  #database: IDBDatabase | undefined;

  static async open(): Promise<Shelf> {
    const shelf = new Shelf();
    try {
      const request = indexedDB.open("sightline");
      request.onupgradeneeded = () => request.result.createObjectStore("scenes");
      shelf.#database = await finished(request);
      const store = shelf.#database.transaction("scenes").objectStore("scenes");
      const [names, bundles] = await Promise.all([finished(store.getAllKeys()), finished(store.getAll())]);
      for (const [i, name] of names.entries()) shelf.scenes.set(String(name), bundles[i]);
    } catch {
      // `keep` says so, once there is something to lose.
      shelf.#database = undefined;
    }
    return shelf;
  }

  /** With no bundle, it forgets the scene. */
  keep(name: string, bundle?: Bundle): Promise<void> {
    if (bundle) this.scenes.set(name, bundle);
    else this.scenes.delete(name);
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Error("This browser will not store the scene. Download it to keep it."));
      const transaction = this.#database?.transaction("scenes", "readwrite");
      if (!transaction) return fail();
      if (bundle) transaction.objectStore("scenes").put(bundle, name);
      else transaction.objectStore("scenes").delete(name);
      transaction.oncomplete = () => resolve();
      transaction.onabort = fail;
    });
  }
}
