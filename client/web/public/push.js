// The service worker. It shows pushes and opens their pages. It answers no request and keeps no
// file, so it can never hold on to an old page.

self.addEventListener("push", (event) => {
  const { title, body, link, tag } = event.data.json();
  const url = self.registration.scope + link.slice(1); // Kabal may be served under a path.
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
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url === url);
  return open ? open.focus() : self.clients.openWindow(url);
}
