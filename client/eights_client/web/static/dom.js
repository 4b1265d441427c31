// Describing elements, and bringing the document in line with a description. Elements that stay
// are kept, and with them the focus, a half-typed message and any animation. Text is only ever
// put in text nodes.

const SVG = "http://www.w3.org/2000/svg";
const described = new WeakMap();

/**
 * Describe an element: h("p.note", {title: "…"}, "text", child, [children]).
 * Beside attributes and `on…` handlers, `props` may hold `key` (its identity among its siblings),
 * `classes` (further ones; false entries are dropped) and `vars` (CSS variables).
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children };
}

/** Make the children of `parent` match these descriptions. Empty ones are skipped. */
export function patch(parent, descriptions) {
  const wanted = descriptions.flat(Infinity).filter((one) => one || one === 0);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((one) => {
    const at = spare.findIndex((node) => canBecome(node, one));
    return at < 0 ? create(parent, one) : spare.splice(at, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    update(node, wanted[at]);
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function canBecome(node, description) {
  if (!description.selector) return node.nodeType === Node.TEXT_NODE;
  const old = described.get(node);
  return old?.selector === description.selector && old.props.key === description.props.key;
}

function create(parent, { selector }) {
  if (!selector) return document.createTextNode("");
  const [tag] = selector.split(".");
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, description) {
  if (!description.selector) {
    if (node.data !== String(description)) node.data = description;
    return;
  }
  const old = described.get(node);
  if (old === description) return;
  described.set(node, description);
  const { key, classes = [], vars = {}, value, ...attributes } = description.props;
  const names = [...description.selector.split(".").slice(1), ...classes.filter(Boolean)];
  setAttribute(node, "class", names.join(" ") || null);
  for (const name in vars) {
    if (vars[name] !== old?.props.vars?.[name]) node.style.setProperty(`--${name}`, vars[name]);
  }
  for (const name in attributes) {
    if (name.startsWith("on")) node[name] = attributes[name];
    else setAttribute(node, name, attributes[name]);
  }
  patch(node, description.children);
  if (value !== undefined && node.value !== String(value)) node.value = value;
}

function setAttribute(node, name, value) {
  const absent = value === null || value === undefined || value === false;
  if (absent) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}
