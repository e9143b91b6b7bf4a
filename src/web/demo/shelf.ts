// The scenes that have been edited or dropped, kept in the browser so that a reload loses nothing.
import type { Bundle } from "./engine.js";

/** Each write has a new `stamp`, by which a tab can tell that another has written. Release 1.1's have none. */
export interface Stored extends Bundle {
  stamp?: string;
}

function finished<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The name itself, or the first of "name (2)" and so on that is free. */
export function freeName(name: string, taken: readonly unknown[]): string {
  let free = name;
  for (let copy = 2; taken.includes(free); ++copy) free = `${name.replace(/ \(\d+\)$/, "")} (${copy})`;
  return free;
}

export class Shelf {
  readonly #database: IDBDatabase | undefined;
  readonly #tabs = new BroadcastChannel("sightline");

  static async open(): Promise<Shelf> {
    try {
      const request = indexedDB.open("sightline");
      request.onupgradeneeded = () => request.result.createObjectStore("scenes");
      return new Shelf(await finished(request));
    } catch {
      // `keep` says so, once there is something to lose.
      return new Shelf(undefined);
    }
  }

  private constructor(database: IDBDatabase | undefined) {
    this.#database = database;
  }

  /** `listener` gets the name of each scene that another tab writes or removes. */
  watch(listener: (name: string) => void): void {
    this.#tabs.onmessage = (event) => listener(event.data);
  }

  async names(): Promise<string[]> {
    const store = this.#store("readonly");
    return store ? (await finished(store.getAllKeys())).map(String) : [];
  }

  async get(name: string): Promise<Stored | undefined> {
    const store = this.#store("readonly");
    return store && finished(store.get(name));
  }

  /**
   * `last` is what this tab last saw under that name. If another tab has written since, both are kept, and
   * this gives the new name.
   */
  async keep(name: string, stored: Stored, last: Stored | undefined): Promise<string> {
    const refusal = new Error("This browser will not store the scene. Download it to keep it.");
    const store = this.#store("readwrite");
    if (!store) throw refusal;
    const [present, names] = await Promise.all([
      finished<Stored | undefined>(store.get(name)),
      finished(store.getAllKeys()),
    ]);
    const key = present && (!last || present.stamp !== last.stamp) ? freeName(name, names) : name;
    store.put(stored, key);
    return new Promise((resolve, reject) => {
      store.transaction.oncomplete = () => {
        this.#tabs.postMessage(key);
        resolve(key);
      };
      store.transaction.onabort = () => reject(refusal);
    });
  }

  /** What another tab has written since `last` stays. Says whether it is gone. */
  async forget(name: string, last: Stored | undefined): Promise<boolean> {
    const store = this.#store("readwrite");
    const present = store && (await finished<Stored | undefined>(store.get(name)));
    if (!store || !present) return true;
    if (!last || present.stamp !== last.stamp) return false;
    await finished(store.delete(name));
    this.#tabs.postMessage(name);
    return true;
  }

  #store(mode: IDBTransactionMode): IDBObjectStore | undefined {
    return this.#database?.transaction("scenes", mode).objectStore("scenes");
  }
}
