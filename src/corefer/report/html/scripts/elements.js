// Building elements. A string child always becomes a text node: nothing here parses markup.

/** `el("a.row", {href}, "text", node)`. The attributes are optional, and `on…` ones are listeners. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Replace a node's children. Arrays are flattened, and what is null, false or empty is skipped. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const figure = (count) => count.toLocaleString("en-US");

const counted = (count, noun, plural = `${noun}s`) =>
  `${figure(count)} ${count === 1 ? noun : plural}`;

const dotted = (...parts) => parts.flat().filter(Boolean).join(" · ");

const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** What a search compares: no case, no accents, and not the spaces of `Hewlett - Packard`. */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/ ?([-.,:'@/&_]) ?/g, "$1")
    .toLowerCase();

/** A Map from each key to its items, in order of first appearance. */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

const largestFirst = (groups) => [...groups].sort((a, b) => b[1].length - a[1].length);

function once(make) {
  let value;
  return () => (value ??= make());
}

function bar(share) {
  const node = el("span.bar", { "aria-hidden": "true" });
  node.style.setProperty("--share", share);
  return node;
}

function tiles(pairs) {
  return el(
    "dl.tiles",
    pairs.map(([name, count]) => el("div", el("dt", name), el("dd", figure(count)))),
  );
}

function heading(kicker, title, ...lines) {
  return el(
    "header.heading",
    kicker && el("p.kicker", kicker),
    el("h2", { tabindex: -1, dir: "auto" }, title),
    lines.map((line) => line && el("p.facts", line)),
  );
}

function block(title, tools, ...content) {
  return el("section.block", el("div.block-head", el("h3", title), tools), content);
}

function chooser(title, options, chosen, choose) {
  const select = el(
    "select",
    { onchange: () => choose(select.selectedIndex) },
    options.map((option) => el("option", option)),
  );
  select.selectedIndex = chosen;
  return el("label.chooser", el("span", title), select);
}
