// What carries lines to the server and back: a WebSocket, or plain requests where none opens.
// Each resolves with a function that sends one line.

/** @typedef {{onLine: (line: string) => void, onLost: () => void, signal: AbortSignal}} Handlers */
/** @typedef {(line: string) => void} Send */

const SOCKET_WITHIN_MS = 2_500;
const ANSWER_WITHIN_MS = 8_000;
/** Eight of the longest lines fit the server's limit on one request. */
const LINES_PER_POST = 8;
const BROWSER_CONNECTIONS = 6;
const IDLE_TEST_MS = 1_000;
const TURNED_AWAY = [403, 429, 503];

let isSocketBlocked = false;

/** The server is there, and says why it will not have us. */
export class TurnedAway extends Error {
  /** @param {number} status @param {string} reason */
  constructor(status, reason) {
    super(reason);
    this.isFinal = status === 403;
  }
}

/** @param {string} path @param {RequestInit} [options] */
export async function request(path, options) {
  // Under the page's own policy, Safari would send a POST's origin as "null".
  const response = await fetch(path, {
    cache: "no-store",
    referrerPolicy: "same-origin",
    ...options,
  });
  const text = await response.text();
  if (response.ok) return text;
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (isOurs && TURNED_AWAY.includes(response.status)) throw new TurnedAway(response.status, text);
  throw new Error(response.statusText);
}

function soon(withinMs = ANSWER_WITHIN_MS) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), withinMs);
  return timeout.signal;
}

/** Firefox delays a WebSocket for up to a minute after failed ones, so none is tried on spec. */
export const probe = (withinMs = ANSWER_WITHIN_MS) =>
  request("icon.svg", { signal: soon(withinMs) });

/** The browser's idle connections may have died too. It drops one whose request is given up. */
export function dropIdleConnections() {
  for (let count = 0; count < BROWSER_CONNECTIONS; count++) probe(IDLE_TEST_MS).catch(() => {});
}

/** @param {Handlers} handlers @returns {Promise<Send>} */
export async function openCarrier(handlers) {
  if (!isSocketBlocked) {
    const send = await openSocket(handlers);
    if (send) return send;
  }
  const send = await openPolling(handlers);
  isSocketBlocked = true;
  return send;
}

/**
 * Null unless it opens and answers: some proxies let a WebSocket open, and then pass nothing.
 * @param {Handlers} handlers @returns {Promise<Send | null>}
 */
function openSocket({ onLine, onLost, signal }) {
  const url = new URL("irc", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url, "text.ircv3.net");
  signal.addEventListener("abort", () => socket.close());
  return new Promise((resolve) => {
    const giveUp = () => {
      socket.close();
      resolve(null);
    };
    const patience = setTimeout(giveUp, SOCKET_WITHIN_MS);
    socket.onclose = giveUp;
    socket.onopen = () => socket.send("PING open");
    socket.onmessage = () => {
      clearTimeout(patience);
      socket.onmessage = ({ data }) => onLine(data);
      socket.onclose = onLost;
      resolve((line) => socket.readyState === WebSocket.OPEN && socket.send(line));
    };
  });
}

/** @param {Handlers} handlers @returns {Promise<Send>} */
async function openPolling({ onLine, onLost, signal }) {
  signal.throwIfAborted();
  const token = await request("poll", { method: "POST", signal: soon() });
  /** @param {number} number @param {RequestInit} [options] */
  const exchange = (number, options) =>
    request("poll", { headers: { "Mafia-Poll": `${token} ${number}` }, signal, ...options });

  const receive = async () => {
    for (let number = 1; ; number++) {
      const text = await exchange(number).catch(onLost);
      if (typeof text !== "string") return;
      for (const line of text.split("\r\n").filter(Boolean)) onLine(line);
    }
  };
  receive();

  /** @type {string[]} */
  const unsent = [];
  let posts = 0;
  let posting = Promise.resolve();
  const post = async () => {
    const body = unsent.splice(0, LINES_PER_POST).join("");
    if (body) await exchange(++posts, { method: "POST", body });
  };
  return (line) => {
    unsent.push(`${line}\r\n`);
    posting = posting.then(post).catch(onLost);
  };
}
