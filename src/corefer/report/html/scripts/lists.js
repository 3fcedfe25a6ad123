// Long lists, of which only the part on view is drawn, and the two panes built around one.

const ROW_HEIGHT = 58;
const SPARE_ROWS = 6;
const PLACES_KEPT = 10;

/**
 * Draws `step` items at a time: on a click, or with `eager` also when the end scrolls near.
 * A rest that is hardly longer than the button is drawn at once.
 */
function paged(
  selector,
  items,
  draw,
  { step = 30, first = step, eager = false, more: words = "Show more" } = {},
) {
  const list = el(selector);
  const more = el("button.more", { type: "button", onclick: () => reveal(add(step)) });
  const watcher = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && add(step));
  let drawn = 0;

  function add(count) {
    const isLast = items.length - drawn <= 1.4 * count;
    const nodes = items.slice(drawn, isLast ? undefined : drawn + count).map(draw);
    for (const node of nodes) list.append(node);
    drawn += nodes.length;
    more.textContent = `${words} (${figure(items.length - drawn)} left)`;
    more.hidden = drawn === items.length;
    watcher.disconnect();
    if (eager && !more.hidden) watcher.observe(more);
    return nodes[0];
  }

  function reveal(node) {
    const target = node.matches("a, button") ? node : node.querySelector("a, button");
    if (target) target.focus({ preventScroll: true });
  }

  add(first);
  return el("div.paged", list, more);
}

/** A list box of equal rows. Arrow keys move in it, and Enter opens a row. */
function virtualList(title, drawRow, hrefOf) {
  const canvas = el("div.canvas");
  const node = el("div.list", { role: "listbox", tabindex: 0, "aria-label": title }, canvas);
  let items = [];
  let cursor = 0;
  let selected;
  let rows = new Map();

  function draw() {
    const top = Math.floor(node.scrollTop / ROW_HEIGHT);
    const end = Math.min(items.length, top + Math.ceil(innerHeight / ROW_HEIGHT) + SPARE_ROWS);
    const wanted = new Map();
    for (let n = Math.max(0, top - SPARE_ROWS); n < end; n++) wanted.set(n, rows.get(n) ?? row(n));
    for (const [n, old] of rows) if (!wanted.has(n)) old.remove();
    let next = null;
    for (const [n, each] of [...wanted].reverse()) {
      each.setAttribute("aria-selected", items[n] === selected);
      each.classList.toggle("cursor", n === cursor);
      if (!rows.has(n)) canvas.insertBefore(each, next);
      next = each;
    }
    rows = wanted;
    node.setAttribute("aria-activedescendant", rows.has(cursor) ? `row-${cursor}` : "");
  }

  function row(n) {
    const place = { "aria-posinset": n + 1, "aria-setsize": items.length };
    const link = { id: `row-${n}`, role: "option", tabindex: -1, href: hrefOf(items[n]) };
    const made = el("a.row", { ...link, ...place }, drawRow(items[n]));
    made.style.cssText = `top: ${n * ROW_HEIGHT}px; height: ${ROW_HEIGHT}px`;
    return made;
  }

  function moveTo(n) {
    cursor = Math.max(0, Math.min(items.length - 1, n));
    const lowest = (cursor + 1) * ROW_HEIGHT - Math.max(node.clientHeight, ROW_HEIGHT);
    node.scrollTop = Math.min(cursor * ROW_HEIGHT, Math.max(node.scrollTop, lowest));
    draw();
  }

  const open = () => items.length && location.assign(hrefOf(items[cursor]));

  node.addEventListener("scroll", draw, { passive: true });
  new ResizeObserver(draw).observe(node);
  node.addEventListener("keydown", (event) => {
    const page = Math.floor(node.clientHeight / ROW_HEIGHT);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    if (step !== undefined) moveTo(cursor + step);
    else if (event.key === "Enter" || event.key === " ") open();
    else return;
    event.preventDefault();
  });

  return {
    node,
    open,
    setItems(given) {
      [items, rows] = [given, new Map()];
      fill(canvas).style.height = `${items.length * ROW_HEIGHT}px`;
      moveTo(0);
    },
    select(item) {
      selected = item;
      const n = items.includes(item) ? items.indexOf(item) : cursor;
      const offset = n * ROW_HEIGHT - node.scrollTop;
      if (offset < -ROW_HEIGHT || offset > node.clientHeight)
        node.scrollTop += offset - node.clientHeight / 3;
      moveTo(n);
    },
  };
}

function rowParts(title, line, count) {
  return [
    el("span.row-title", { dir: "auto" }, title),
    el("span.row-count", count),
    el("span.row-line", line),
  ];
}

/**
 * A searchable list beside the chosen item, which a narrow window shows one at a time.
 * `facets` are [title, test]. `nameOf` and `textOf` are searched, and a match in a name comes first.
 */
function explorer({ view, corpus, base, items, noun, facets = [], nameOf, textOf, ...parts }) {
  const {
    row,
    overview,
    detail,
    choosers = corpusChooser(view, corpus),
    notice = corpus.notice,
  } = parts;
  const home = linkTo(view, corpus, base);
  const list = virtualList(noun[1], row, (item) =>
    linkTo(view, corpus, { ...base, item: item.number }),
  );
  const index = once(() => items.map((item) => [nameOf(item), textOf(item)].map(folded)));
  const status = el("p.status", { role: "status" });
  const search = el("input.search", {
    type: "search",
    placeholder: `Search ${noun[1]}`,
    "aria-label": `Search ${noun[1]}`,
    "aria-keyshortcuts": "/",
    oninput: filter,
    onkeydown(event) {
      if (event.key === "Enter") list.open();
      if (event.key === "ArrowDown") list.node.focus();
    },
  });
  const offered = [["All", () => true], ...facets.filter(([, test]) => items.some(test))];
  let facet = offered[0];
  const chips = offered.map((each) =>
    el("button.chip", { type: "button", onclick: () => filter((facet = each)) }, each[0]),
  );

  function filter() {
    const words = search.value.split(/\s+/).map(folded).filter(Boolean);
    const has = (text) => words.every((word) => text.includes(word));
    let found = items.filter(facet[1]);
    if (words.length) {
      const ranks = grouped(found, ({ number }) => {
        const [name, text] = index()[number];
        return has(name) ? "name" : has(`${name} ${text}`) ? "text" : "none";
      });
      found = [...(ranks.get("name") ?? []), ...(ranks.get("text") ?? [])];
    }
    chips.forEach((chip, n) => chip.setAttribute("aria-pressed", offered[n] === facet));
    const part = found.length < items.length ? `${figure(found.length)} of ` : "";
    status.textContent =
      found.length || !items.length ? part + counted(items.length, ...noun) : "Nothing matches.";
    list.setItems(found);
  }

  const pane = el("div.pane", { tabindex: -1 });
  const tools = el(
    "div.tools",
    choosers,
    el("div.field", search, el("kbd", { "aria-hidden": "true" }, "/")),
    offered.length > 2 && el("div.chips", { role: "group", "aria-label": "Show only" }, chips),
    notice && el("p.notice", notice),
    status,
  );
  const node = el("div.explorer", el("div.side", tools, list.node), pane);
  pane.addEventListener("keydown", (event) => {
    if (event.key === "Escape")
      list.node.checkVisibility() ? list.node.focus() : location.assign(home);
  });
  filter();

  // The Back button returns to a place as it was left: narrowed, unfolded, scrolled and focused.
  const places = new Map();
  let place;
  pane.addEventListener("focusin", ({ target }) => (place.focused = target));

  return {
    node,
    leave: () => (place.scrollTop = pane.scrollTop),
    show(route, isReturn) {
      const item = items[route.item];
      const wasOpen = node.classList.contains("open");
      node.classList.toggle("open", Boolean(item));
      const back = item && el("a.back", { href: home }, `← All ${noun[1]}`);
      const kept = isReturn && places.get(location.hash);
      place = kept || { node: el("div.content", back, item ? detail(item, route) : overview()) };
      places.delete(location.hash);
      places.set(location.hash, place);
      if (places.size > PLACES_KEPT) places.delete(places.keys().next().value);
      fill(pane, place.node).scrollTop = place.scrollTop ?? 0;
      list.select(item);
      if (place.focused?.checkVisibility()) place.focused.focus({ preventScroll: true });
      else if (item) arriveIn(pane);
      else if (wasOpen && document.activeElement === document.body) list.node.focus();
    },
  };
}

/** Put the focus on the mention that a link led to, or else on the heading. */
function arriveIn(pane) {
  const target = pane.querySelector(".target");
  (target ?? pane.querySelector("h2")).focus({ preventScroll: true });
  target?.scrollIntoView({ block: "center" });
}

function corpusChooser(view, corpus) {
  if (CORPORA.length < 2) return null;
  const names = DATA.corpora.map((each) => each.name);
  const go = (number) => location.assign(linkTo(view, { number }));
  return switcher(DATA.groups ? "Annotation" : "Corpus", names, corpus.number, go);
}

/** A chooser that leads to another list. It keeps its own value for the way back. */
function switcher(title, options, chosen, go) {
  const node = chooser(title, options, chosen, (number) => {
    node.lastChild.selectedIndex = chosen;
    go(number);
  });
  node.lastChild.name = title;
  return node;
}
