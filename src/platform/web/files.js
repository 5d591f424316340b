// The files that the player drops or picks. The game gets their paths, and has each read when its turn comes.

/** @param {() => void} onReady Called when a file has been read. */
// eslint-disable-next-line no-unused-vars -- page.js calls it
function givenFiles(onReady) {
  "use strict";

  /** One more than the game takes, so that it can say that there are too many. */
  const MAX_FILES = 20001;
  /** @type {Map<string, { getFile: () => Promise<File>, limit?: number, bytes?: Uint8Array, error?: unknown }>} */
  const given = new Map();

  /** @param {string} name */
  const isHidden = (name) => name.startsWith(".") || ["__MACOSX", "Thumbs.db", "desktop.ini"].includes(name);

  /** Returns the path that the game will ask for. @type {(name: string, getFile: () => Promise<File>) => string} */
  function add(name, getFile) {
    const path = `${given.size}/${name.replaceAll("\n", " ")}`;
    given.set(path, { getFile });
    return path;
  }

  /** @type {(entry: FileSystemEntry, paths: string[]) => Promise<void>} */
  async function walk(entry, paths) {
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      paths.push(add(entry.name, () => new Promise((resolve, reject) => file.file(resolve, reject))));
      return;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    // A browser hands a folder over a hundred entries at a time.
    while (paths.length < MAX_FILES) {
      /** @type {FileSystemEntry[]} */
      const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!entries.length) return;
      for (const inner of entries.filter(({ name }) => !isHidden(name))) {
        await walk(inner, paths).catch((error) => paths.push(add(inner.name, () => Promise.reject(error))));
      }
    }
  }

  return {
    /** @param {FileList} files */
    picked(files) {
      const shown = [...files].filter((file) => !file.webkitRelativePath.split("/").slice(1).some(isHidden));
      return shown.map((file) => add(file.name, async () => file));
    },

    /** @param {DataTransfer} transfer */
    async dropped(transfer) {
      // The items are gone once the drop event has ended.
      const items = [...transfer.items].filter(({ kind }) => kind === "file");
      const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
      /** @type {string[]} */
      const paths = [];
      for (const { entry, file } of dropped) {
        if (entry?.isDirectory) await walk(entry, paths).catch((error) => paths.push(add(entry.name, () => Promise.reject(error))));
        else if (file) paths.push(add(file.name, async () => file));
      }
      return paths;
    },

    /** Up to a byte past the limit, or `undefined` while it is being read. @type {(path: string, limit: number) => Uint8Array | undefined} */
    read(path, limit) {
      const file = given.get(path);
      if (!file || file.error) throw file?.error;
      if (file.limit !== limit) {
        file.limit = limit;
        const reading = file.getFile().then((whole) => whole.slice(0, limit + 1).arrayBuffer());
        reading.then((buffer) => (file.bytes = new Uint8Array(buffer)), (error) => (file.error = error)).then(onReady);
      }
      const bytes = file.bytes;
      file.bytes = undefined;
      return bytes;
    },
  };
}
