// Keeps one whole build for use offline. A newer worker waits until the player takes it.

const BUILD = "@BUILD@";
const FILES = "@FILES@".split(" ");
// Other sites may share this origin.
const OURS = registration.scope;

addEventListener("install", (event) => event.waitUntil(fetchWhole()));
addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function fetchWhole() {
  const page = await fetch("./", { cache: "reload" });
  if (!(await page.clone().text()).includes(BUILD)) {
    throw new Error("The site is between two builds.");
  }
  const cache = await caches.open(OURS + BUILD);
  await cache.addAll(FILES);
  await cache.put("./", page);
}

async function dropOlderBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${OURS}build-`) && name !== OURS + BUILD) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/index\.html(?=$|[?#])/, "");
  const kept = await caches.match(address, { cacheName: OURS + BUILD, ignoreSearch: true });
  return kept ?? fetch(request);
}
