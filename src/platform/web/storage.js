// The page's files. Small ones that change are in localStorage. Replays, their summaries and reviews are in IndexedDB.
//
// IndexedDB writes in its own time, and a page may close at any moment. So a replay goes to localStorage first, and is
// taken out of it only once IndexedDB has it. Replays that an older Fangkuai left in localStorage move the same way.

/**
 * @param {() => void} onReady Called when something that the game was waiting for has happened.
 * @param {(error: unknown) => void} onFailure Called when a file that `write` accepted could not be stored.
 */
// eslint-disable-next-line no-unused-vars -- page.js calls it
function openStorage(onReady, onFailure) {
  "use strict";

  const PREFIX = "fangkuai/";
  const FILES = "files";
  const encoder = new TextEncoder();
  /** These can take hundreds of megabytes, so each is read only when it is wanted. */
  const IMPORTS = "replays/modern-imported_";
  const REVIEWS = "reviews/";
  const MAX_FETCHED = 32;
  /** The small files of a batch, kept in IndexedDB with its large ones until localStorage has them. */
  const UNFINISHED = "unfinished";

  /** Where a browser refuses IndexedDB, everything stays in localStorage. @type {IDBDatabase | undefined} */
  let database;
  /** Whether IndexedDB has told us what it holds. @type {"no" | "loading" | "yes"} */
  let isLoaded = "no";
  /** Why it has not, until the game has been told. @type {unknown} */
  let loadError;
  /** What IndexedDB holds. An import or a review is `null`. @type {Map<string, string | null>} */
  const known = new Map();
  /** Imports that were asked for lately. @type {Map<string, { isReady: boolean, text?: string, error?: unknown }>} */
  const fetched = new Map();
  /** @type {Map<string, { files: Map<string, string>, state: "open" | "writing" | "written", error?: unknown }>} */
  const batches = new Map();
  /** @type {BroadcastChannel | undefined} */
  let otherTabs;

  /** @param {string} name */
  const isLarge = (name) => name.startsWith("replays/") || name.startsWith("summaries/") || name.startsWith(REVIEWS);
  /** @param {string} name */
  const isReadOnDemand = (name) => name.startsWith(IMPORTS) || name.startsWith(REVIEWS);
  const localNames = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const resultOf = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  async function connect() {
    const opening = indexedDB.open("fangkuai", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    return resultOf(opening);
  }

  /**
   * Safari may fail to open the database, and closes it while the page is in the background. So work that fails is
   * tried once more, on a new connection.
   * @type {<T>(work: (database: IDBDatabase) => Promise<T>) => Promise<T>}
   */
  async function withDatabase(work) {
    try {
      return await work((database ??= await connect()));
    } catch (error) {
      if (error instanceof DOMException && error.name === "QuotaExceededError") throw error;
      database?.close();
      return work((database = await connect()));
    }
  }

  /** A file's name, and its text or `undefined` if it is removed. @typedef {[string, string | null | undefined]} Change */

  /** @param {Change[]} changes */
  function note(changes) {
    for (const [name, text] of changes) {
      if (text === undefined) known.delete(name);
      else known.set(name, isReadOnDemand(name) ? null : text);
      fetched.delete(name);
    }
  }

  /** Makes all of the changes or none, and tells the other tabs. @param {Change[]} changes */
  async function change(changes) {
    await withDatabase((database) => new Promise((resolve, reject) => {
      const transaction = database.transaction(FILES, "readwrite", { durability: "strict" });
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      const files = transaction.objectStore(FILES);
      for (const [name, text] of changes) {
        if (text === undefined) files.delete(name);
        else files.put(text, name);
      }
      transaction.commit();
    }));
    note(changes.filter(([name]) => !(name.startsWith(REVIEWS) && known.has(name))));
    otherTabs?.postMessage(changes.map(([name, text]) => [name, text && isReadOnDemand(name) ? null : text]));
  }

  /** If it fails, the files stay in localStorage, and are read from there. @param {string[]} names */
  async function moveToDatabase(names) {
    /** @type {Change[]} */
    const copies = names.map((name) => [name, localStorage.getItem(PREFIX + name)]);
    await change(copies.filter(([, text]) => text !== null));
    for (const [name, text] of copies) {
      if (localStorage.getItem(PREFIX + name) === text) localStorage.removeItem(PREFIX + name);
    }
  }

  /** Returns what puts the old contents back. If one file fails, that has been done. @param {[string, string][]} files */
  function writeLocally(files) {
    /** @type {[string, string | null][]} */
    const before = [];
    const undo = () => before.reverse().forEach(([key, text]) => (text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text)));
    try {
      for (const [name, text] of files) {
        before.push([PREFIX + name, localStorage.getItem(PREFIX + name)]);
        localStorage.setItem(PREFIX + name, text);
      }
    } catch (error) {
      undo();
      throw error;
    }
    return undo;
  }

  /** @param {[string, string][]} files */
  async function writeTogether(files) {
    const large = files.filter(([name]) => database && isLarge(name));
    const small = files.filter(([name]) => !(database && isLarge(name)));
    // The small ones are tried first, so that the large ones hardly ever have to be taken back.
    writeLocally(small)();
    const added = large.filter(([name]) => !known.has(name));
    /** @type {Change[]} */
    const reminder = large.length && small.length ? [[UNFINISHED, JSON.stringify(small)]] : [];
    if (large.length) await change([...large, ...reminder]);
    /** @type {(changes: Change[]) => Promise<void> | undefined} */
    const remove = (changes) => (changes.length ? change(changes.map(([name]) => [name, undefined])) : undefined);
    try {
      writeLocally(small);
    } catch (error) {
      await remove([...added, ...reminder]);
      throw error;
    }
    await remove(reminder);
  }

  /** @param {IDBDatabase} database */
  async function noteWhatItHolds(database) {
    const files = database.transaction(FILES).objectStore(FILES);
    const ranges = [IDBKeyRange.upperBound(IMPORTS), IDBKeyRange.bound(`${IMPORTS}\uffff`, REVIEWS), IDBKeyRange.lowerBound(`${REVIEWS}\uffff`)];
    const [names, ...others] = await Promise.all([resultOf(files.getAllKeys()), ...ranges.map((range) => resultOf(files.getAll(range)))]);
    const texts = others.flat().values();
    note(names.map(String).map((name) => [name, isReadOnDemand(name) ? null : texts.next().value]));
  }

  /** A page that was closed in the middle of a batch has left its small files for this one to write. */
  async function finishBatch() {
    const small = known.get(UNFINISHED);
    if (!small) return;
    writeLocally(JSON.parse(small));
    await change([[UNFINISHED, undefined]]);
  }

  async function tryToLoad() {
    isLoaded = "loading";
    try {
      // With all cookies blocked, Firefox throws even here.
      otherTabs ??= Object.assign(new BroadcastChannel("fangkuai"), { onmessage: (/** @type {MessageEvent} */ { data }) => note(data) });
      database ??= await connect().catch(connect);
      await moveToDatabase(localNames().filter(isLarge)).catch(() => {});
      await withDatabase(noteWhatItHolds);
      await finishBatch().catch(onFailure);
      isLoaded = "yes";
    } catch (error) {
      isLoaded = "no";
      loadError = error ?? "aborted";
    }
  }

  // Another tab's new replay is known at once, so that it is never missing while that tab moves it.
  addEventListener("storage", ({ key, newValue }) => {
    const name = key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : "";
    if (database && isLarge(name) && newValue !== null) note([[name, newValue]]);
  });

return {
    loaded: tryToLoad(),

    /** Whether every file is within reach yet. It throws if the last try failed, and tries again when it is next asked. */
    open() {
      const error = loadError;
      loadError = undefined;
      if (error) throw error;
      if (isLoaded === "no") tryToLoad().then(onReady);
      return isLoaded === "yes";
    },

    /** In bytes, if the file is at hand. @param {string} name */
    size(name) {
      const text = isReadOnDemand(name) ? null : (localStorage.getItem(PREFIX + name) ?? known.get(name));
      return typeof text === "string" ? encoder.encode(text).length : "";
    },

    /** Whether `read` can answer now. @param {string} name */
    fetch(name) {
      if (!database || known.get(name) !== null || localStorage.getItem(PREFIX + name) !== null) return true;
      if (!fetched.has(name)) {
        if (fetched.size >= MAX_FETCHED) fetched.delete([...fetched.keys()][0]);
        const reading = withDatabase((database) => resultOf(database.transaction(FILES).objectStore(FILES).get(name)));
        const answer = { isReady: false };
        fetched.set(name, answer);
        reading.then((text) => ({ text }), (error) => ({ error })).then((found) => Object.assign(answer, found, { isReady: true })).then(onReady);
      }
      return fetched.get(name)?.isReady;
    },

    /** @type {(name: string) => string | undefined} */
    read(name) {
      const text = localStorage.getItem(PREFIX + name) ?? known.get(name);
      if (text !== null) return text;
      const answer = fetched.get(name);
      if (answer?.error) {
        fetched.delete(name);
        throw answer.error;
      }
      return answer?.text;
    },

    /** @type {(name: string, text: string) => void} */
    write(name, text) {
      // A review can be worked out again, so it never takes room that a game may need.
      if (name.startsWith(REVIEWS)) {
        if (!database) return;
        note([[name, text]]);
        return void change([[name, text]]).catch(() => {});
      }
      if (!database || !isLarge(name)) return localStorage.setItem(PREFIX + name, text);
      try {
        localStorage.setItem(PREFIX + name, text);
      } catch {
        // localStorage is full, so the file goes straight in. Until it is there, it is read from memory.
        known.set(name, text);
        return void change([[name, text]]).catch(onFailure);
      }
      moveToDatabase([name]).catch(() => {});
    },

    /** @param {string} name */
    remove(name) {
      localStorage.removeItem(PREFIX + name);
      if (!database || !isLarge(name)) return;
      note([[name, undefined]]);
      change([[name, undefined]]).catch(() => {});
    },

    /** @param {string} folder */
    list(folder) {
      const names = new Set([...localNames(), ...(isLarge(`${folder}/`) ? known.keys() : [])]);
      return [...names].filter((name) => name.startsWith(`${folder}/`)).map((name) => name.slice(folder.length + 1));
    },

    /** @type {(id: string, name: string, text: string) => void} */
    addToBatch(id, name, text) {
      if (!batches.has(id)) batches.set(id, { files: new Map(), state: "open" });
      batches.get(id)?.files.set(name, text);
    },

    /** Whether it is written yet. @param {string} id */
    commitBatch(id) {
      const batch = batches.get(id);
      if (batch?.error) throw batch.error;
      if (batch?.state === "open") {
        batch.state = "writing";
        writeTogether([...batch.files]).then(() => (batch.state = "written"), (error) => (batch.error = error ?? "aborted")).then(onReady);
      }
      return batch?.state !== "writing";
    },

    /** @param {string} id */
    dropBatch: (id) => void batches.delete(id),
  };
}
