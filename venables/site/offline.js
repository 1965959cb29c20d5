// Keeps the site for when there is no connection. A new build changes this file, and so replaces the old one.

const FILES = $files;
const FAMILY = `venables ${registration.scope} `;
const CACHE = FAMILY + $build;

async function keep() {
  const cache = await caches.open(CACHE);
  // The other files are named by their content, so a copy that the browser has is as good as any.
  await cache.addAll(FILES.map((name) => new Request(name, { cache: name === "index.html" ? "no-cache" : "force-cache" })));
  await skipWaiting();
}

async function dropEarlierBuilds() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const cache = await caches.open(CACHE);
  if (request.mode !== "navigate") return (await cache.match(request)) ?? fetch(request);
  // The page itself is asked for first, since it names the build.
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    // Made anew, because a browser refuses a page that came by way of a redirect, as some hosts send it.
    return new Response(await (await cache.match("index.html")).blob());
  }
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(dropEarlierBuilds()));
addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});
