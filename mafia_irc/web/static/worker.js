// Shows the calls that come while the page is closed. It caches nothing, and sees no request.

/** `tsc` has a window's types, and not a service worker's. @type {any} */
const worker = self;

/** The players' windows, the one last used first. @returns {Promise<any[]>} */
async function windows() {
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter((/** @type {{url: string}} */ { url }) => !url.includes("/screen.html"));
}

/** @param {string} room */
const hashOf = (room) => `#${encodeURIComponent(room.slice(1))}`;

/** @param {{title: string, body: string, room: string}} call */
async function show({ title, body, room }) {
  const isSeen = (await windows()).some(
    ({ url, focused }) => focused && url.endsWith(hashOf(room)),
  );
  const look = { body, tag: room, icon: "icon.png", renotify: !isSeen, silent: isSeen };
  // Safari ends a subscription whose pushes show nothing, so even a needless one is shown.
  await worker.registration.showNotification(title, look);
  if (!isSeen) return;
  for (const shown of await worker.registration.getNotifications({ tag: room })) shown.close();
}

/** @param {string} room */
async function enter(room) {
  const open = await windows();
  const page = open.find(({ url }) => url.endsWith(hashOf(room))) ?? open[0];
  if (!page) return worker.clients.openWindow(`./${hashOf(room)}`);
  page.postMessage(hashOf(room));
  return page.focus();
}

worker.oninstall = () => worker.skipWaiting();
worker.onpush = (/** @type {any} */ event) => event.waitUntil(show(event.data.json()));
worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(enter(event.notification.tag));
};
