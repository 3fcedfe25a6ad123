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

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** `2024-05-15` as `15 May 2024`. The day, or the day and the month, may be absent. */
function spelledDay(iso) {
  const [year, month, day] = iso.split("-").map(Number);
  return [day, MONTHS[month - 1], year].filter(Boolean).join(" ");
}

const oneLine = (text) => text.replace(/\s+/g, " ").trim();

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

/** Buttons of which one is pressed. `choose` gets its number, and `press` on the result sets it. */
function toggles(title, labels, choose) {
  const buttons = labels.map((label, n) =>
    el("button.chip", { type: "button", onclick: () => choose(n) }, label),
  );
  const press = (chosen) =>
    buttons.forEach((button, n) => button.setAttribute("aria-pressed", n === chosen));
  return { node: el("div.chips", { role: "group", "aria-label": title }, buttons), buttons, press };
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
