// Build elements, and bring the page up to date with them. Strings only ever become text nodes.

import { marked } from "./words.js";

const READ_ATTRIBUTES = ["title", "aria-label"];
const HANDLERS = ["onclick", "onsubmit", "onchange", "oninput", "onkeydown"];

/** @param {Child[]} children @returns {(Node | string)[]} */
const present = (children) =>
  children.flatMap((child) => {
    if (Array.isArray(child)) return present(child);
    return child ? [typeof child === "string" ? marked(child) : child] : [];
  });

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) Reflect.set(element, name, value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value !== null && value !== undefined) {
      const text = String(value);
      element.setAttribute(name, READ_ATTRIBUTES.includes(name) ? marked(text) : text);
    }
  }
  element.append(...present(children));
  return element;
}

/**
 * `h("p.note.small", {title}, "text", child)`. Falsy children are left out.
 * @param {string} selector @param {Attributes} attributes @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return fill(element, attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** One that index.html holds. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** What an input or a list holds. @param {Event} event */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * `key` names what it does, so that a button never changes its meaning under the focus.
 * @param {string} key @param {Child} label @param {() => unknown} onclick
 */
export function button(key, label, onclick, attributes = /** @type {Attributes} */ ({})) {
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/**
 * A labelled list of [value, text]. With `data-value` the page decides what it shows.
 * @param {string} label @param {string[][]} options @param {Attributes} attributes
 */
export function choice(label, options, attributes, first = attributes["data-value"]) {
  const rows = options.map(([value, text]) =>
    h("option", { value, "data-key": value, selected: value === first }, text),
  );
  return h("label", { "data-key": attributes.name }, label, h("select", attributes, rows));
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`;
}

/**
 * Give `parent` these children, keeping the nodes it has, and so focus, drafts and half a click.
 * @param {Element} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = present(children).map((child) => {
    const fresh = typeof child === "string" ? new Text(child) : child;
    const key = keyOf(fresh);
    const index = spare.findIndex((old) => keyOf(old) === key);
    return index < 0 ? fresh : update(spare.splice(index, 1)[0], fresh);
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is up to the reader.
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  patch(old, [...fresh.childNodes]);
  const value = fresh.getAttribute("data-value");
  if (value !== null && old instanceof HTMLSelectElement && old.value !== value) old.value = value;
  return old;
}

/**
 * The Enter that ends a Hangul or kana composition is not yet the Enter that sends.
 * @param {KeyboardEvent} event
 */
export function holdEnterWhileComposing(event) {
  // Safari ends the composition before the key goes down, and marks the key with 229 instead.
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
}

/** @param {string} label @param {Attributes} attributes */
export function field(label, attributes) {
  const plain = { autocapitalize: "off", spellcheck: "false", onkeydown: holdEnterWhileComposing };
  return h(
    "label",
    { "data-key": attributes.name },
    label,
    h("input", { ...plain, required: true, ...attributes }),
  );
}

/**
 * A submit handler that is given the form's fields.
 * @param {(fields: Record<string, string>) => unknown} handle
 */
export const submitting = (handle) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const data = new FormData(/** @type {HTMLFormElement} */ (event.target), event.submitter);
  handle(Object.fromEntries([...data].map(([name, value]) => [name, String(value)])));
};

/** @param {string | null | undefined} text */
export const problem = (text) => text && h("p.problem", { role: "alert" }, text);
