// biome-ignore-all lint/style/noRestrictedGlobals: it knows the server's path as ROOT

/**
 * The service worker. It keeps the page's own files, so that the page opens with no server, and it
 * shows pushes. It never keeps or answers anything else.
 *
 * Each build has its own worker and cache. The newest one that is whole takes over at once, and
 * serves older builds' files too, so an open page plays on until session/release.ts replaces it.
 */

// The build fills these in: its name, its files, and the first word of each page's path.
const { build, files, pages } = RELEASE;

/** Kabal may be served under a path, and two Kabals may share a host. */
const ROOT = self.registration.scope;
const CACHE = `${ROOT} ${build}`;
/** A page's own address would bring its link preview, with the names in it. */
const SHELL = `${ROOT}index.html`;

self.addEventListener("install", (event) => {
  event.waitUntil(fill().then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const [path] = request.url.slice(ROOT.length).split(/[?#]/);
  const answer = (kept) => event.respondWith(kept.then((found) => found ?? fetch(request)));
  if (request.mode !== "navigate") {
    if (path.startsWith("assets/") || files.includes(path)) answer(fromAnyBuild(ROOT + path));
  } else if (isPage(path) && !new URL(request.url).searchParams.has("fresh")) {
    answer(caches.match(SHELL, { cacheName: CACHE, ignoreVary: true }));
  }
});

/** Each page says which build it is when it has opened. */
self.addEventListener("message", (event) => {
  // The browser may have dropped the cache. With no server, it is filled another time.
  const tidy = () => dropOtherBuilds(event.source.id);
  if (event.data === build) event.waitUntil(fill().then(tidy, () => {}));
});

function isPage(path) {
  return pages.includes(path.split("/")[0]) && !/\.\w+$/.test(path);
}

function fromAnyBuild(url) {
  return caches.match(url, { ignoreVary: true });
}

/** Fails unless the whole of this build is kept, and then the worker before it goes on serving. */
async function fill() {
  const shell = await fetch(SHELL, { cache: "no-cache", redirect: "error" });
  if (!shell.ok || !(await shell.clone().text()).includes(build)) {
    throw new Error(`The server does not hand out build ${build}`);
  }
  const cache = await caches.open(CACHE);
  const keep = async (file) => {
    const url = ROOT + file;
    if (await cache.match(url, { ignoreVary: true })) return;
    // An asset's name holds its content's hash, so an upgrade fetches only what has changed.
    const unchanged = file.startsWith("assets/") && (await fromAnyBuild(url));
    await (unchanged
      ? cache.put(url, unchanged)
      : cache.add(new Request(url, { redirect: "error" })));
  };
  await Promise.all(files.map(keep));
  await cache.put(SHELL, shell);
}

/** Not while any tab but this one is open, since it may be in a game on one of them. */
async function dropOtherBuilds(tab) {
  const [names, tabs] = [await caches.keys(), await openTabs()];
  const { installing, waiting } = self.registration;
  if (tabs.some(({ id }) => id !== tab) || installing || waiting) return;
  const others = names.filter((name) => name.startsWith(`${ROOT} `) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function openTabs() {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter((tab) => tab.url.startsWith(ROOT));
}

self.addEventListener("push", (event) => {
  const { title, body, link, tag } = event.data.json();
  const url = ROOT + link.slice(1);
  event.waitUntil(
    self.registration.showNotification(title, { body, tag, icon: "icon-192.png", data: { url } }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data.url));
});

/** A tab that shows something else is left alone, since a race may be on there. */
async function show(url) {
  const open = (await openTabs()).find((tab) => tab.url === url);
  return open ? open.focus() : self.clients.openWindow(url);
}
