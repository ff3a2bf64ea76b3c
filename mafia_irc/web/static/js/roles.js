// The roles, as the server describes them. The page knows none of them by itself.

import { _ } from "./words.js";

/** @type {Role[]} */
export const ROLES = await (await fetch("roles.json")).json();

/** A past game may hold a role that this server has no more. @param {string} id @returns {Role} */
export const roleOf = (id) =>
  ROLES.find((role) => role.id === id) ?? { id, name: id, side: "own", card: "" };

/** @param {string} id */
export const roleName = (id) => _(roleOf(id).name).replace(/^./u, (first) => first.toUpperCase());

/** The classes that give `--role` its colour. @param {string} id */
export const roleColour = (id) => `as-${id}.side-${roleOf(id).side}`;
