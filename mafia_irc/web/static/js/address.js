// Where a friend can reach the page.

const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

const site = await (await fetch("site.json")).json();
const here = new URL("./", location.href).href;
const address = site.url ?? (LOOPBACK.test(location.hostname) ? site.reachable : here);

export const isReachable = Boolean(address);

/** @param {string} room */
export const linkTo = (room) =>
  new URL(`#${encodeURIComponent(room.slice(1))}`, address ?? here).href;
