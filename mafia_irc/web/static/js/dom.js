// Build elements, and bring the page up to date with them. Strings only ever become text nodes.

const HANDLERS = ["onclick", "onsubmit", "onchange", "oninput", "onkeydown"];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (value === true || value === false) {
      if (name.startsWith("aria-")) element.setAttribute(name, value);
      else element.toggleAttribute(name, value);
    } else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter(Boolean);

/** `h("p.note.small", {title}, "text", child)`. Falsy children are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** `key` names what it does, so that a button never changes its meaning under the focus. */
export function button(key, label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/** A labelled list of [value, text]. With `data-value` the page decides what it shows. */
export function choice(label, options, attributes) {
  const option = ([value, text]) =>
    h("option", { value, selected: String(value) === attributes["data-value"] }, text);
  return h(
    "label",
    { "data-key": attributes.name },
    label,
    h("select", attributes, options.map(option)),
  );
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;

/** Give `parent` these children, keeping the nodes it has, and so focus, drafts and half a click. */
export function patch(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = present(children).map((fresh) => {
    const index = spare.findIndex((old) => keyOf(old) === keyOf(fresh));
    return index < 0 ? fresh : update(spare.splice(index, 1)[0], fresh);
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is up to the reader.
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  patch(old, [...fresh.childNodes]);
  const { value } = fresh.dataset;
  if (value !== undefined && old.value !== value) old.value = value;
  return old;
}

/** The Enter that ends a Hangul or kana composition is not yet the Enter that sends. */
export function holdEnterWhileComposing(event) {
  // Safari ends the composition before the key goes down, and marks the key with 229 instead.
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
}

export function field(label, attributes) {
  const plain = { autocapitalize: "off", spellcheck: "false", onkeydown: holdEnterWhileComposing };
  return h(
    "label",
    { "data-key": attributes.name },
    label,
    h("input", { ...plain, required: true, ...attributes }),
  );
}

/** A submit handler that is given the form's fields. */
export const submitting = (handle) => (event) => {
  event.preventDefault();
  handle(Object.fromEntries(new FormData(event.target, event.submitter)));
};
