// The address after # says what is shown, so the Back button works and a place can be bookmarked.

/** `view` is a tab's name, and every other part is a number. */
function currentRoute() {
  const route = {};
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    if (name === "view") route.view = value;
    else if (/^\d+$/.test(value)) route[name] = Number(value);
  }
  return route;
}

function linkTo(view, corpus, place = {}) {
  const parts = Object.entries({ view, corpus: corpus.number || undefined, ...place });
  return `#${new URLSearchParams(parts.filter(([, value]) => value !== undefined))}`;
}

const chainLink = (corpus, chain) => linkTo("chains", corpus, { item: chain.number });

/** The mention within its document or thread, with its chain picked out. */
function mentionLink(corpus, [doc, at], chain) {
  const item = corpus.documents[doc].unit.number;
  return linkTo("documents", corpus, { item, chain: chain?.number, doc, at });
}
