// A searchable list, and a pane for the chosen item.

const PLACES_KEPT = 10;

/**
 * A narrow window shows the list and the pane one at a time. `facets` are [title, test].
 * `find(query, items)` gives those that match. With `results(found)`, the pane shows them as one
 * types, and `placeOf(item)` says where in an item its row leads.
 */
function explorer({ view, corpus, base, items, noun, facets = [], find, row, ...parts }) {
  const { overview, detail, results, placeOf } = parts;
  const { choosers = corpusChooser(view, corpus), notice = corpus.notice } = parts;
  const offered = [["All", () => true], ...facets.filter(([, test]) => items.some(test))];
  let filters = {}; // the search `q`, and the title of the facet to `show`
  let found;

  const link = (place) => linkTo(view, corpus, { ...base, ...place, ...filters });
  const list = virtualList(noun[1], row, (item) => link({ item: item.number, ...placeOf?.(item) }));
  const status = el("p.status", { role: "status" });
  const search = el("input.search", {
    type: "search",
    placeholder: `Search ${noun[1]}`,
    "aria-label": `Search ${noun[1]}`,
    "aria-keyshortcuts": "/",
    oninput: () => refine({ q: search.value }),
    onkeydown(event) {
      if (event.key === "Enter") list.open();
      if (event.key === "ArrowDown") list.node.focus();
    },
  });
  const chips = toggles(
    "Show only",
    offered.map(([title]) => title),
    (n) => refine({ show: n ? offered[n][0] : "" }),
  );
  const back = el("a.back", `← All ${noun[1]}`);
  const pane = el("div.pane", { tabindex: -1 });
  const tools = el(
    "div.tools",
    choosers,
    el("div.field", search, el("kbd", { "aria-hidden": "true" }, "/")),
    offered.length > 2 && chips.node,
    notice && el("p.notice", notice),
    status,
  );
  const node = el("div.explorer", el("div.side", tools, list.node), back, pane);
  const isOpen = () => node.classList.contains("open");
  pane.addEventListener("keydown", (event) => {
    if (event.key === "Escape")
      list.node.checkVisibility() ? list.node.focus() : location.assign(link());
  });

  function filter({ q = "", show = "" }) {
    if (found && q === filters.q && show === filters.show) return;
    filters = { q, show };
    if (search.value !== q) search.value = q;
    const facet = offered.find(([title]) => title === show) ?? offered[0];
    chips.press(offered.indexOf(facet));
    found = find(q, items.filter(facet[1]));
    const part = found.length < items.length ? `${figure(found.length)} of ` : "";
    status.textContent =
      found.length || !items.length ? part + counted(items.length, ...noun) : "Nothing matches.";
    back.href = link();
    list.setItems(found);
  }

  function refine(change) {
    if (results && isOpen()) {
      leave();
      history.pushState(newVisit(), "", link());
    }
    amendRoute({ view, ...change });
    if (results) {
      places.delete(history.state);
      show(currentRoute());
    } else {
      filter(currentRoute());
      retitle();
    }
  }

  function retitle() {
    const isSearch = filters.q.trim() && !isOpen();
    const name = (isOpen() || base) && pane.querySelector("h2").textContent;
    setTitle(isSearch && `Search: ${filters.q}`, name, CORPORA.length > 1 && corpus.name);
  }

  // The Back button returns to a place as it was left: unfolded, scrolled and focused.
  const places = new Map();
  let place;
  const leave = () => (place.scrollTop = pane.scrollTop);
  pane.addEventListener("focusin", ({ target }) => (place.focused = target));

  function show(route) {
    const item = items[route.item];
    const wasOpen = isOpen();
    node.classList.toggle("open", Boolean(item));
    filter(route);
    const draw = () => (item ? detail(item, route, found) : results?.(found) || overview());
    place = places.get(history.state) ?? { node: el("div.content", draw()) };
    places.delete(history.state);
    places.set(history.state, place);
    if (places.size > PLACES_KEPT) places.delete(places.keys().next().value);
    fill(pane, place.node).scrollTop = place.scrollTop ?? 0;
    list.select(item);
    retitle();
    if (place.focused?.checkVisibility()) place.focused.focus({ preventScroll: true });
    else if (item) arriveIn(pane);
    else if (wasOpen && document.activeElement === document.body) list.node.focus();
  }

  return { node, show, link, leave };
}

/** What tells one step of the browser's history from another with the same address. */
const newVisit = () => Math.random();

/** Put the focus on the mention that a link led to, or else on the heading. */
function arriveIn(pane) {
  const target = pane.querySelector(".target");
  (target ?? pane.querySelector("h2")).focus({ preventScroll: true });
  target?.scrollIntoView({ block: "center" });
}

function corpusChooser(view, corpus) {
  if (CORPORA.length < 2) return null;
  const names = DATA.corpora.map(({ name }) => name);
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
