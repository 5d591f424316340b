// The page's half of src/platform/web.rs: it starts the game, answers its calls and queues events for it.
(() => {
  "use strict";

  /** A replay's 16 MiB as UTF-16, and enough more for the game to see that it is too long. */
  const MAX_BYTES = 33 * 1024 * 1024;
  const SEAT = "fangkuai/seat";
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();
  /** @type {Uint8Array[]} */
  const events = [];
  /** @type {Uint8Array} */
  let answer = new Uint8Array();
  /** @type {AudioContext | undefined} */
  let audio;
  /** @type {WebSocket | undefined} */
  let socket;
  /** While a room is open, a hidden tab still gets frames from this, and from each message. */
  let ticker = 0;
  let timer = 0;
  /** @type {"shown" | "lost" | "restored"} */
  let graphics = "shown";
  let isRunning = false;
  let hasSeat = false;
  /** Ctrl is one of the game's keys just now, and not the browser's. */
  let takesCtrl = false;

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {(start: number, length: number) => string} */
  const text = (start, length) => decoder.decode(new Uint8Array(wasm_memory.buffer, start, length));
  /** @type {(data: string) => [string, string]} */
  const split = (data) => [data.slice(0, data.indexOf("\n")), data.slice(data.indexOf("\n") + 1)];
  const wake = () => isRunning && importObject.env.sapp_schedule_update();
  const runIfHidden = () => document.hidden && wasm_exports.frame();
  /** A long import goes on while the player looks at another tab. */
  const goOn = () => isRunning && (wake(), runIfHidden());
  const storage = openStorage(goOn, (error) => send("cannotSave", "", describe(error)));
  const given = givenFiles(goOn);
  const workers = workerPool(goOn);

  /** @type {(kind: string, name?: string, data?: Uint8Array) => void} */
  function send(kind, name = "", data = new Uint8Array()) {
    const head = encoder.encode(`${kind}\n${name.replaceAll("\n", " ")}\n`);
    const event = new Uint8Array(head.length + data.length);
    event.set(head);
    event.set(data, head.length);
    events.push(event);
    wake();
  }

  /** @param {unknown} error */
  const describe = (error) => encoder.encode(error instanceof Error ? `${error.name}\n${error.message}` : `\n${error}`);

  /** @param {string | null | undefined} pasted */
  const sendText = (pasted) => pasted && send("paste", "", encoder.encode(pasted.slice(0, MAX_BYTES)));

  /** @param {string[]} paths */
  const sendFiles = (paths) => send("files", "", encoder.encode(paths.join("\n")));

  /** @param {Promise<boolean> | undefined} isKept */
  const tellIfKept = (isKept) => Promise.resolve(isKept).catch(() => false).then((kept) => send("mayErase", String(!kept)));
  let hasAskedToKeep = false;

  /** A page on plain http has no `navigator.clipboard`, but may still answer a copy event. @param {string} copied */
  function copyByCommand(copied) {
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", copied);
      event.preventDefault();
      event.stopPropagation();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied ? Promise.resolve() : Promise.reject();
  }

  /** Where the clipboard is refused, the text is shown for copying by hand. @param {string} copied */
  function copy(copied) {
    const refused = () => {
      send("notCopied");
      askFor(pageWords("copy"), copied, () => {});
    };
    (navigator.clipboard?.writeText(copied) ?? copyByCommand(copied)).then(() => send("copied"), refused);
  }

  function closeSocket() {
    clearInterval(ticker);
    socket?.close();
    socket = undefined;
  }

  /** @param {string} data */
  function openSocket(data) {
    const [id, url] = split(data);
    closeSocket();
    ticker = setInterval(runIfHidden, 100);
    // Safari gives no reason when it refuses one, so what the other browsers would say is worked out here.
    const isMixed = location.protocol === "https:" && url.startsWith("ws:");
    try {
      socket = new WebSocket(url);
    } catch {
      return send(isMixed ? "insecure" : "closed", id);
    }
    socket.onopen = () => (send("opened", id), runIfHidden());
    socket.onclose = () => (send(isMixed ? "insecure" : "closed", id), runIfHidden());
    socket.onmessage = ({ data }) => (send("heard", id, encoder.encode(data)), runIfHidden());
  }

  /** What a link begins with. A path on this disk would open for nobody else. */
  const address = () => (location.protocol === "file:" ? "" : location.href.replace(/[?#].*/, ""));

  /** The address, if a relay served the page. Its room is taken off, so that a reload or a copied link has none. */
  function askForRelay() {
    if (!location.protocol.startsWith("http") || !document.cookie.includes("fangkuai_relay=1")) return "";
    const address = location.origin + location.pathname.replace(/[^/]*\.html$/, "");
    history.replaceState(history.state, "", `./${location.search}${location.hash}`);
    return address;
  }

  /**
   * The history has an entry for each open screen, so that Back closes one. Every entry holds the game's note of
   * this visit, so that a reload comes back to the same game.
   */
  const trail = { visit: history.state?.visit ?? "", depth: history.state?.depth ?? 0, wanted: 0, isTravelling: false };

  function followScreens() {
    if (trail.isTravelling) return;
    // Safari throws if this is done very often, as when a key is held on the board. The next change mends it.
    try {
      history.replaceState({ visit: trail.visit, depth: trail.depth }, "");
    } catch {
      return;
    }
    while (trail.depth < trail.wanted) history.pushState({ visit: trail.visit, depth: ++trail.depth }, "");
    if (trail.depth > trail.wanted) {
      trail.isTravelling = true;
      history.go(trail.wanted - trail.depth);
    }
  }

  /** @param {PopStateEvent} event */
  function arrive({ state }) {
    const closed = state && !trail.isTravelling ? trail.depth - state.depth : 0;
    trail.depth = state?.depth ?? 0;
    trail.isTravelling = false;
    // An entry that we did not make is an address that was typed in.
    if (!state && location.hash.startsWith("#replay=")) sendText(location.hash);
    for (let screen = 0; screen < closed && trail.wanted > 0; screen++) {
      trail.wanted--;
      send("back");
    }
    followScreens();
  }

  /** @type {Record<string, (data: string) => unknown>} */
  const calls = {
    language: () => navigator.language,
    hasTouch: () => matchMedia("(pointer: coarse)").matches,
    query: () => location.search,
    fragment: () => location.hash,
    relay: askForRelay,
    address,
    saveSeat(seat) {
      sessionStorage.setItem(SEAT, seat);
      hasSeat = true;
    },
    takeSeat() {
      const seat = sessionStorage.getItem(SEAT);
      sessionStorage.removeItem(SEAT);
      return seat;
    },
    surface() {
      if (document.hidden || graphics === "lost") return "hidden";
      const was = graphics;
      graphics = "shown";
      return was;
    },
    openSocket,
    closeSocket,
    sendOnSocket: (text) => socket?.send(text),
    visit: () => trail.visit,
    remember(data) {
      [trail.wanted, trail.visit] = [Number(split(data)[0]), split(data)[1]];
      followScreens();
    },
    nextEvent: () => events.shift(),
    takeCtrl: (takes) => (takesCtrl = takes === "true"),
    random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    unixTime: () => Math.floor(Date.now() / 1000),
    stamp(unixTime) {
      const time = new Date(1000 * Number(unixTime));
      const local = new Date(time.getTime() - 60000 * time.getTimezoneOffset());
      return local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
    },
    wakeIn(wait) {
      clearTimeout(timer);
      if (wait === "0") wake();
      else if (wait) timer = setTimeout(wake, Number(wait));
    },
    setTitle(data) {
      [document.documentElement.lang, document.title] = split(data);
    },
    announce: (notice) => element("notices").append(`${notice}\n`),

    read(name) {
      const stored = storage.read(name);
      return stored === undefined ? "" : `=${stored}`;
    },
    openStorage: storage.open,
    size: storage.size,
    fetch: storage.fetch,
    write: (data) => storage.write(...split(data)),
    remove: storage.remove,
    list: (folder) => storage.list(folder).join("\n"),
    addToBatch: (data) => storage.addToBatch(split(data)[0], ...split(split(data)[1])),
    commitBatch: storage.commitBatch,
    dropBatch: storage.dropBatch,
    keepStorage() {
      // Firefox asks the player each time.
      if (!hasAskedToKeep) tellIfKept(navigator.storage?.persist());
      hasAskedToKeep = true;
    },
    readGiven: (data) => given.read(split(data)[1], Number(split(data)[0])),

    cores: workers.cores,
    answerOfTask: workers.answer,
    dropTask: workers.drop,

    copy,
    copyLink: (fragment) => copy(address() + fragment),
    askForText: (data) => askFor(...split(data), sendText),
    measureLetter,
    drawLetter: (data) => drawLetter(split(data)[1], split(data)[0].split(" ").map(Number)),
    pick: (picker) => element(picker).click(),
  };

  Object.assign(importObject.env, {
    page_now: () => performance.now(),
    /** @type {(name: number, nameLength: number, data: number, dataLength: number) => number} */
    page_call(name, nameLength, data, dataLength) {
      try {
        const called = text(name, nameLength);
        const bytes = new Uint8Array(wasm_memory.buffer, data >>> 0, dataLength);
        const result = called === "startTask" ? workers.start(bytes.slice()) : calls[called](decoder.decode(bytes));
        answer = result instanceof Uint8Array ? result : encoder.encode(String(result ?? ""));
        return answer.length;
      } catch (error) {
        answer = describe(error);
        return ~answer.length;
      }
    },
    /** @param {number} into */
    page_answer: (into) => new Uint8Array(wasm_memory.buffer, into, answer.length).set(answer),
    /** @type {(name: number, nameLength: number, file: number, fileLength: number) => void} */
    page_download(name, nameLength, file, fileLength) {
      const contents = new Uint8Array(/** @type {ArrayBuffer} */ (wasm_memory.buffer), file >>> 0, fileLength);
      const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: text(name, nameLength) }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    },
    /** @type {(samples: number, length: number, sampleRate: number) => void} */
    page_sound(samples, length, sampleRate) {
      if (!audio) return;
      const buffer = new AudioBuffer({ length, sampleRate });
      buffer.getChannelData(0).set(new Float32Array(wasm_memory.buffer, samples, length));
      const source = new AudioBufferSourceNode(audio, { buffer });
      source.connect(audio.destination);
      source.start();
    },
    // macroquad lets go of the pointer on every frame, which phones have no function for.
    sapp_set_cursor_grab() {},
  });

  /** Browsers allow sound only after a key or a tap, and may stop it again while the tab is hidden. */
  function allowSound() {
    if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }


  /** @type {(code: string, typed: string) => unknown} */
  const sendLabel = (code, typed) => typed.length === 1 && send("types", code, encoder.encode(typed));

  /** Only Chromium tells the whole layout. Elsewhere a key is learnt when it is first pressed. */
  function askForLayout() {
    navigator.keyboard?.getLayoutMap().then((layout) => layout.forEach((typed, code) => sendLabel(code, typed)), () => {});
  }

  function listenToKeys() {
    addEventListener("keydown", (event) => {
      if ((event.altKey && event.key !== "Alt") || !event.code) return;
      const isShortcut = event.metaKey || (event.ctrlKey && !takesCtrl) || /^F\d+$/.test(event.code);
      // Any other key might scroll the page or open Quick Find.
      if (!isShortcut) event.preventDefault();
      if (!event.shiftKey && !event.ctrlKey && !event.metaKey) sendLabel(event.code, event.key);
      allowSound();
      send("press", event.code);
      if (!isShortcut && event.key.length === 1) send("typed", "", encoder.encode(event.key));
      // A Mac reports no releases while Command is down.
      if (event.metaKey && event.key !== "Meta") send("release", event.code);
    });
    addEventListener("keyup", (event) => send("release", event.code));
    addEventListener("focus", askForLayout);
    askForLayout();
    addEventListener("pointerup", allowSound);
    addEventListener("touchend", allowSound);
  }

  function listenToThePage() {
    // A hidden or closing page gets no more frames, so it runs one at once to pause and save.
    const leave = () => {
      send("unfocus");
      wasm_exports.frame();
    };
    addEventListener("blur", leave);
    addEventListener("focus", () => send("focus"));
    for (const picker of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[type=file]"))) {
      picker.addEventListener("change", () => {
        if (picker.files?.length) sendFiles(given.picked(picker.files));
        picker.value = "";
      });
    }
    // The relay holds a seat for only a short while, so the browser asks first.
    addEventListener("beforeunload", (event) => socket && event.preventDefault());
    addEventListener("pagehide", () => (send("unload"), leave()));
    // A page that comes back from the browser's cache has to start afresh to take its seat again.
    addEventListener("pageshow", ({ persisted }) => persisted && hasSeat && location.reload());
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : send("focus")));
    addEventListener("popstate", arrive);
    addEventListener("copy", () => send("copy"));
    document.addEventListener("paste", (event) => {
      event.stopPropagation();
      sendText(event.clipboardData?.getData("text"));
    });
    window.ondrop = (event) => {
      event.preventDefault();
      if (event.dataTransfer?.files.length) given.dropped(event.dataTransfer).then(sendFiles);
      else sendText(event.dataTransfer?.getData("text"));
    };
  }

  /** @param {WebGLRenderingContext} gl */
  function outlastLostGraphics(gl) {
    const rebuild = noteHowGraphicsAreBuilt(gl);
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser never gives it back.
      event.preventDefault();
      graphics = "lost";
      send("unfocus");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      rebuild();
      graphics = "restored";
      send("focus");
    });
  }

  /** The buttons that are down, by their numbers in the standard layout. @param {Gamepad} pad */
  function padButtons({ buttons, axes, mapping }) {
    /** @type {(x: number, y: number) => number[]} */
    const directions = (x, y) => [y < -0.85, y > 0.6, x < -0.5, x > 0.5].flatMap((isOn, way) => (isOn ? [12 + way] : []));
    const pressed = buttons.flatMap((button, index) => (button.pressed ? [index] : []));
    const stick = directions(axes[0], axes[1]);
    if (mapping === "standard") return [...pressed, ...stick];
    // Otherwise the numbers are the driver's, and a D-pad is the last two axes.
    const hat = axes.length >= 6 ? directions(axes[axes.length - 2], axes[axes.length - 1]) : [];
    const isXbox = axes.length === 8 && buttons.length === 11;
    if (!isXbox) return [...pressed.filter((button) => button < 12), ...stick, ...hat];
    const triggers = [axes[2], axes[5]].flatMap((pull, side) => (pull > 0.2 ? [6 + side] : []));
    return [...pressed.map((button) => [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11][button]), ...triggers, ...stick, ...hat];
  }

  /** Pads have no events for their buttons, so they are polled while any is connected. */
  function listenToPads() {
    /** @type {Set<string>} */
    let held = new Set();
    let polling = 0;
    const poll = () => {
      const pads = [...navigator.getGamepads()].filter((pad) => pad !== null);
      const down = new Set(pads.flatMap((pad, number) => padButtons(pad).map((button) => `${number} ${button}`)));
      [...held].filter((button) => !down.has(button)).forEach((button) => send("release", button));
      [...down].filter((button) => !held.has(button)).forEach((button) => send("press", button));
      held = down;
      polling = pads.length ? setTimeout(poll, 8) : 0;
    };
    addEventListener("gamepadconnected", () => polling || poll());
    try {
      poll();
    } catch {
      // This page may not use pads.
    }
  }

  /** @param {string} trouble */
  function explain(trouble) {
    Object.assign(element("trouble"), { textContent: trouble, hidden: false });
  }

  /** tools/rust/unpack.rs is the other half. */
  async function unpackedGame() {
    /** @param {string} id */
    const bytesOf = (id) => Uint8Array.from(atob(element(id).textContent ?? ""), (digit) => digit.charCodeAt(0));
    const { instance } = await WebAssembly.instantiate(bytesOf("unpacker"));
    const { memory, reserve, unpack } = /** @type {{ memory: WebAssembly.Memory, reserve: Function, unpack: Function }} */ (instance.exports);
    const packed = bytesOf("game");
    const length = Number(element("game").dataset.length);
    const [from, to] = [reserve(packed.length), reserve(length)];
    new Uint8Array(memory.buffer).set(packed, from);
    if (!unpack(from, packed.length, to, length)) throw new Error("the page is damaged");
    return new Uint8Array(memory.buffer, to, length).slice();
  }

  async function start() {
    const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
    // It stands for a browser of 2023 or later.
    if (!window.DecompressionStream) return explain(pageWords("tooOld"));
    if (!gl) return explain(pageWords("needsWebGl"));
    outlastLostGraphics(gl);
    // The loader reports an error if there are no depth textures, as in WebKitGTK. The game uses none.
    const getExtension = gl.getExtension.bind(gl);
    Object.assign(gl, { getExtension: (/** @type {string} */ name) => (name === "WEBGL_depth_texture" ? {} : getExtension(name)) });

    listenToKeys();
    const game = await unpackedGame();
    const { instance, module } = await WebAssembly.instantiate(game, importObject);
    workers.give(module, game);
    await storage.loaded;
    wasm_exports = /** @type {GameExports} */ (/** @type {unknown} */ (instance.exports));
    wasm_memory = wasm_exports.memory;
    wasm_exports.main();
    // The loader's own key handlers need a click first, and take the function keys from the browser.
    canvas.onkeydown = canvas.onkeyup = canvas.onkeypress = null;
    isRunning = true;
    listenToThePage();
    listenToPads();
    const stillness = matchMedia("(prefers-reduced-motion: reduce)");
    const tellStillness = () => send("reducedMotion", String(stillness.matches));
    stillness.addEventListener("change", tellStillness);
    tellStillness();
    tellIfKept(navigator.storage?.persisted());
    element("loading").remove();
    offerToInstall((files) => sendFiles(given.picked(files)));
  }

  start().catch((error) => explain(`${pageWords("cannotStart")}\n${error}`));
})();
