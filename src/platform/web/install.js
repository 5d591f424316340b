// Installing the page. tools/rust/page.rs writes the files that this needs beside it.

/** @param {(files: File[]) => void} open Called with the replays that the system opens the installed game for. */
// eslint-disable-next-line no-unused-vars -- page.js calls it
function offerToInstall(open) {
  "use strict";

  // A page from disk cannot be installed, and a relay serves only the one file.
  if (!navigator.serviceWorker || location.protocol === "file:" || document.cookie.includes("fangkuai_relay=1")) return;
  for (const [rel, href] of [["manifest", "manifest.json"], ["apple-touch-icon", "icon-192.png"]]) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
  navigator.serviceWorker.register("offline.js").catch(() => {});
  window.launchQueue?.setConsumer(async ({ files }) => {
    if (files.length) open(await Promise.all(files.map((handle) => handle.getFile())));
  });
}
