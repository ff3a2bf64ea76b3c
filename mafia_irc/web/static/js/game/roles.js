// The roles, as the server describes them. The page knows none of them by itself.

import { _ } from "../words.js";

export const ROLES = await (await fetch("roles.json")).json();

/** A past game may hold a role that this server has no more. */
export const roleOf = (id) => ROLES.find((role) => role.id === id) ?? { id, name: id, side: "own" };

export const roleName = (id) => _(roleOf(id).name).replace(/^./u, (first) => first.toUpperCase());

/** The classes that give `--role` its colour. */
export const roleColour = (id) => `as-${id}.side-${roleOf(id).side}`;

export const sideName = (side) =>
  ({ town: _("The town"), mafia: _("The mafia"), own: _("On their own") })[side];

/** [role, count] for each role that a deck holds, in the server's order. */
export const cardsOf = (deck) =>
  ROLES.filter(({ id }) => deck?.[id] > 0).map(({ id }) => [id, deck[id]]);
