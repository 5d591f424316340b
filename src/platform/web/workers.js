// The Web Workers that do the game's heavy tasks. workers.rs is the other half.

/** All that runs in a worker. Its first message is the game, and each later one is a request. */
function runWorker() {
  "use strict";

  /** @type {Promise<WebAssembly.Instance>} */
  let game;
  /** @type {WebAssembly.Memory} */
  let memory;
  /** @type {Uint8Array} */
  let request;
  /** @type {Uint8Array | undefined} */
  let answer;
  const calls = {
    /** The first call takes the request, and the second gives the answer. @type {(...numbers: number[]) => number} */
    page_call(_name, _nameLength, data, length) {
      if (length === 0) return request.length;
      answer = new Uint8Array(memory.buffer, data >>> 0, length).slice();
      request = new Uint8Array();
      return 0;
    },
    /** @param {number} into */
    page_answer: (into) => new Uint8Array(memory.buffer, into >>> 0, request.length).set(request),
  };
  // A task neither draws nor plays sound, so everything else that the game imports can do nothing.
  const env = new Proxy(calls, { get: (_, name) => Reflect.get(calls, name) ?? (() => 0) });

  /** @param {WebAssembly.Module | BufferSource} given */
  async function start(given) {
    return WebAssembly.instantiate(given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given), { env });
  }

  onmessageerror = () => postMessage(undefined);
  onmessage = async ({ data }) => {
    if (!game) return void (game = start(data));
    try {
      const exported = /** @type {GameExports} */ (/** @type {unknown} */ ((await game).exports));
      [memory, request, answer] = [exported.memory, data, undefined];
      exported.work();
      postMessage(answer);
    } catch {
      postMessage(undefined);
    }
  };
}

/** @param {() => void} onReady Called when a worker has answered. */
// eslint-disable-next-line no-unused-vars -- page.js calls it
function workerPool(onReady) {
  "use strict";

  /** Each has a memory of its own. */
  const MAX_CORES = 8;
  const IDLE_TIME = 20000;
  /** @type {{ module: WebAssembly.Module, bytes: BufferSource } | undefined} */
  let game;
  /** @type {Worker[]} */
  const idle = [];
  /** A task that has ended has no worker. @type {Map<string, { worker?: Worker, answer?: Uint8Array }>} */
  const tasks = new Map();
  let count = 0;
  let timer = 0;
  let script = "";

  function newWorker() {
    if (!game) throw new Error("no worker can start");
    // A page from disk may start a worker only from a blob, and only a classic one.
    script ||= URL.createObjectURL(new Blob([`(${runWorker})()`], { type: "text/javascript" }));
    const worker = new Worker(script);
    try {
      worker.postMessage(game.module);
    } catch {
      // Safari may refuse to pass compiled code.
      worker.postMessage(game.bytes);
    }
    return worker;
  }

  return {
    /** @type {(module: WebAssembly.Module, bytes: BufferSource) => void} */
    give: (module, bytes) => void (game = { module, bytes }),

    cores: () => (game ? Math.min(navigator.hardwareConcurrency || 1, MAX_CORES) : 0),

    /** Returns the task's number. After one failure, the game does all its work itself. @param {Uint8Array} request */
    start(request) {
      const worker = idle.pop() ?? newWorker();
      /** @type {{ worker?: Worker, answer?: Uint8Array }} */
      const task = { worker };
      /** @param {Uint8Array} [answer] */
      const end = (answer) => {
        Object.assign(task, { worker: undefined, answer });
        if (answer) {
          idle.push(worker);
        } else {
          worker.terminate();
          game = undefined;
        }
        clearTimeout(timer);
        timer = setTimeout(() => idle.splice(0).forEach((unused) => unused.terminate()), IDLE_TIME);
        onReady();
      };
      worker.onmessage = ({ data }) => end(data);
      worker.onerror = (event) => (event.preventDefault(), end());
      worker.postMessage(request, [request.buffer]);
      tasks.set(String(++count), task);
      return count;
    },

    /** It is `undefined` until there is one. @param {string} number */
    answer(number) {
      const task = tasks.get(number);
      if (!task?.worker && !task?.answer) throw new Error("the worker failed");
      return task.answer;
    },

    /** @param {string} number */
    drop(number) {
      tasks.get(number)?.worker?.terminate();
      tasks.delete(number);
    },
  };
}
