// The files that the player drops or picks. The game gets their paths, and has each read when its turn comes.

/** @param {() => void} onReady Called when a file has been read. */
// eslint-disable-next-line no-unused-vars -- page.js calls it
function givenFiles(onReady) {
  "use strict";

  /** One more than the game takes, so that it can say that there are too many. */
  const MAX_FILES = 20001;
  /** Enough of a file to tell what kind it is. */
  const START = 256;
  /** @type {Map<string, { getFile: () => Promise<File>, limit?: number, bytes?: Uint8Array, error?: unknown }>} */
  const given = new Map();

  /** @param {string} name */
  const isHidden = (name) => name.startsWith(".") || ["__macosx", "thumbs.db", "desktop.ini"].includes(name.toLowerCase());

  /** Returns the path that the game will ask for. @type {(name: string, getFile: () => Promise<File>) => string} */
  function add(name, getFile) {
    const path = `${given.size}/${name.replaceAll("\n", " ")}`;
    given.set(path, { getFile });
    return path;
  }

  /** A file, or a folder. @typedef {{ name: string, getFile: () => Promise<File> } | { name: string, inside: () => AsyncIterable<Item> }} Item */

  /** The only way that works in Chromium, in a page from disk. @type {(handle: FileSystemHandle) => Item} */
  function ofHandle(handle) {
    if (handle instanceof FileSystemFileHandle) return { name: handle.name, getFile: () => handle.getFile() };
    async function* inside() {
      for await (const inner of /** @type {FileSystemDirectoryHandle} */ (handle).values()) yield ofHandle(inner);
    }
    return { name: handle.name, inside };
  }

  /** The usual way. @type {(entry: FileSystemEntry) => Item} */
  function ofEntry(entry) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    if (entry.isFile) return { name: entry.name, getFile: () => new Promise((resolve, reject) => file.file(resolve, reject)) };
    async function* inside() {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      // A browser hands a folder over a hundred entries at a time.
      for (;;) {
        /** @type {FileSystemEntry[]} */
        const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
        if (!entries.length) return;
        yield* entries.map(ofEntry);
      }
    }
    return { name: entry.name, inside };
  }

  /** A folder that cannot be listed stays among the files, so that reading it gives the cause. @type {(item: Item, paths: string[]) => Promise<unknown>} */
  async function walk(item, paths) {
    if ("getFile" in item) return paths.push(add(item.name, item.getFile));
    try {
      for await (const inner of item.inside()) {
        if (paths.length >= MAX_FILES) break;
        if (!isHidden(inner.name)) await walk(inner, paths);
      }
    } catch {
      paths.push(add(item.name, () => Promise.reject(new DOMException("", "FolderRefused"))));
    }
  }

  /** A request for a handle that is refused may never be answered. @type {() => Promise<null>} */
  const giveUp = () => new Promise((resolve) => setTimeout(() => resolve(null), 2000));

  /** @type {(dropped: DataTransferItem) => Promise<Item>} */
  async function ofDropped(dropped) {
    const [entry, file] = [dropped.webkitGetAsEntry(), /** @type {File} */ (dropped.getAsFile())];
    if (!entry?.isDirectory) return { name: file.name, getFile: async () => file };
    // Chromium gives no handle for Downloads, Desktop or Documents, so one is asked for only where entries do not work.
    const handle = location.protocol === "file:" && (await Promise.race([dropped.getAsFileSystemHandle?.().catch(() => null), giveUp()]));
    return handle ? ofHandle(handle) : ofEntry(entry);
  }

  return {
    /** @param {Iterable<File>} files */
    picked(files) {
      const shown = [...files].filter((file) => !file.webkitRelativePath.split("/").slice(1).some(isHidden));
      return shown.map((file) => add(file.name, async () => file));
    },

    /** @param {DataTransfer} transfer */
    async dropped(transfer) {
      // The items are gone once the drop event has ended.
      const items = [...transfer.items].filter(({ kind }) => kind === "file");
      /** @type {string[]} */
      const paths = [];
      for (const item of await Promise.all(items.map(ofDropped))) await walk(item, paths);
      return paths;
    },

    /** A file and then a 0, or the start of one that is too long and then a 1. It is `undefined` while it is being read. @type {(path: string, limit: number) => Uint8Array | undefined} */
    read(path, limit) {
      const file = given.get(path);
      if (!file || file.error) throw file?.error;
      if (file.limit !== limit) {
        file.limit = limit;
        const reading = file.getFile().then((whole) => new Blob(whole.size > limit ? [whole.slice(0, START), "\x01"] : [whole, "\0"]).arrayBuffer());
        reading.then((buffer) => (file.bytes = new Uint8Array(buffer)), (error) => (file.error = error)).then(onReady);
      }
      const bytes = file.bytes;
      file.bytes = undefined;
      return bytes;
    },
  };
}
