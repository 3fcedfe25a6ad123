// The address after # says what is shown, with its search and its filters. So a place survives a
// reload and the Back button, and can be sent as a link.

const NUMBERED = "corpus item chain who doc at end hit side response line".split(" ");
const PAGE_TITLE = document.title;

/** `view` is a tab's name, and `q` the search. */
function currentRoute() {
  const route = Object.create(null);
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    if (!NUMBERED.includes(name)) route[name] = value;
    else if (/^\d+$/.test(value)) route[name] = Number(value);
  }
  return route;
}

function hashOf(route) {
  const parts = Object.entries(route).filter(([, value]) => value !== undefined && value !== "");
  return `#${new URLSearchParams(parts)}`;
}

const linkTo = (view, corpus, place = {}) =>
  hashOf({ view, corpus: corpus.number || undefined, ...place });

/** Note a search or a filter in the address, with no new step for the Back button. */
function amendRoute(change) {
  history.replaceState(history.state, "", hashOf({ ...currentRoute(), ...change }));
}

/** The window's title: `parts`, the tab's name, and the report's. */
function setTitle(...parts) {
  const tab = document.querySelector("nav [aria-current=page]").textContent;
  document.title = dotted(parts, tab, PAGE_TITLE);
}

const personLink = (corpus, person) => linkTo("people", corpus, { item: person.number });

/** A chain's page, or that of the person or organisation whose chain it is. */
const chainLink = (corpus, chain) =>
  chain.person
    ? personLink(corpus, chain.person)
    : linkTo("chains", corpus, { item: chain.number });

/** The mention within its document or thread, with its chain picked out. */
function mentionLink(corpus, mention, chain) {
  const [doc, at] = mention;
  const item = corpus.documents[doc].unit.number;
  return linkTo("documents", corpus, { item, chain: chain?.number, doc, at, end: mention.at(-1) });
}

/** A sender's or recipient's name, which leads to their page if they have one. */
function participantLink(corpus, who) {
  const href = who.person && personLink(corpus, who.person);
  return el(href ? "a.who" : "span.who", { href, title: who.address || undefined }, nameOf(who));
}
