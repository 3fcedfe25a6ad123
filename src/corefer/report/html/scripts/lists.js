// Long lists, of which only the part on view is drawn.

const ROW_HEIGHT = 58;
const SPARE_ROWS = 6;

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
