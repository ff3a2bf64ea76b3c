// Calls to a closed page. The browser has one subscription, which the server keeps by session key.

import { request } from "../link/carriers.js";
import { thisBrowser, thisTab } from "../kept/memory.js";

const ENDPOINT = "login/push";
const WORKER = "worker.js";

/** The page's policy lets no text be taken for a script's address, unless it is vouched for. */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("worker", {
  createScriptURL: () => WORKER,
});

/** Not over plain HTTP, nor on an iPhone until the page is installed. */
export const canPush = "serviceWorker" in navigator && "PushManager" in window;

export const isPushOn = () =>
  canPush && thisBrowser.get("push") === true && Notification.permission === "granted";

/** @param {PushSubscription | null} subscription */
function tellServer(subscription) {
  const body = JSON.stringify({ key: thisTab.get("session")?.key, subscription });
  return request(ENDPOINT, { method: "POST", body });
}

let latest = Promise.resolve();

/** One at a time, or a renewal could outlast a logout. @param {() => Promise<void>} work */
const inTurn = (work) => (latest = latest.then(work, work));

/** Also renews one that the browser has changed, or that the server has dropped. */
export const subscribe = () => inTurn(begin);

export function unsubscribe() {
  thisBrowser.set("push", false);
  return inTurn(end);
}

async function begin() {
  await navigator.serviceWorker.register(policy?.createScriptURL("") ?? WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: await request(ENDPOINT) };
  const subscription = await pushManager.subscribe(options).catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await dropSubscription(); // it was made for another key: the server's data is new
    return pushManager.subscribe(options);
  });
  await tellServer(subscription);
  thisBrowser.set("push", true);
}

async function end() {
  thisBrowser.set("push", false);
  await Promise.allSettled([dropSubscription(), tellServer(null)]);
}

async function dropSubscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

// The worker says which room's notification was tapped.
navigator.serviceWorker?.addEventListener("message", ({ data }) => (location.hash = data));
navigator.serviceWorker?.startMessages();
