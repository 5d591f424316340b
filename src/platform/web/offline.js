// The service worker. Each start asks the server for the page, and without an answer uses the last one that came.
// The player's games are not in this cache, so a new release cannot touch them.
"use strict";

/** How long a start waits for a slow network, in milliseconds. The page that comes late is used the next time. */
const PATIENCE = 3000;
const HOME = new URL("./", location.href).href;

async function download() {
  const response = await fetch(`${HOME}index.html`, { cache: "no-cache" });
  const page = await response.blob();
  // An error page or a hotel's sign-in page must not take the game's place.
  if (!response.ok || !(await page.text()).includes('id="unpacker"')) throw new Error("this is not the game");
  const kept = new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  await (await caches.open("fangkuai")).put(HOME, kept.clone());
  return kept;
}

/** @type {(request: Request, newest: Promise<Response>) => Promise<Response>} */
async function pageFor(request, newest) {
  const kept = await caches.match(HOME);
  if (!kept) return newest.catch(() => fetch(request));
  return Promise.race([newest.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

addEventListener("install", (event) => /** @type {WorkerEvent} */ (event).waitUntil(download()));

addEventListener("fetch", (any) => {
  const event = /** @type {WorkerEvent} */ (any);
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (event.request.mode !== "navigate" || address !== HOME) return;
  const newest = download();
  event.waitUntil(newest.catch(() => {}));
  event.respondWith(pageFor(event.request, newest));
});
