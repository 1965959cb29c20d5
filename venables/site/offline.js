// Keeps the site for when the connection or the host fails. A new build changes this file, and so replaces the old one.

const FILES = $files;
const FAMILY = `venables ${registration.scope} `;
const CACHE = FAMILY + $build;
const HOST_MILLISECONDS = 2500;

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

// The whole of it, since a host may also fall silent halfway.
async function fromHost(request) {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.status >= 400) throw new Error(`The host answered ${response.status}.`);
  await response.clone().blob();
  return response;
}

// The page names the build, so the host is asked first. One that is ailing or slow is not waited for.
async function page(request) {
  const kept = await caches.match("index.html", { cacheName: CACHE });
  if (!kept) return fetch(request);
  const late = new Promise((_, reject) => setTimeout(reject, HOST_MILLISECONDS));
  // Made anew, because a browser refuses a page that came by way of a redirect, as some hosts send it.
  return Promise.race([fromHost(request), late]).catch(async () => new Response(await kept.blob()));
}

async function file(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(dropEarlierBuilds()));
addEventListener("fetch", (event) => {
  // The host may have other pages beside the site's, which are none of its business.
  const address = event.request.url.split(/[?#]/)[0];
  if ([registration.scope, `${registration.scope}index.html`].includes(address)) event.respondWith(page(event.request));
  else if (FILES.some((name) => address === registration.scope + name)) event.respondWith(file(event.request));
});
