// The search in the text of documents and threads: its hits, their snippets, and steps between them.

const ROW_LEAD = 14; // characters before a hit in a row of the list
const PATH_FIELD = /^(folders?|file(name)?|path|url|link)$/i;

/** What the search reads of a document: the text that its page shows, each sign in its place. */
function searchedText(doc) {
  let text = "";
  for (const [from, to] of shownRanges(doc).toSorted((a, b) => a[0] - b[0]))
    text = text.padEnd(from, "\0") + doc.text.slice(Math.max(from, text.length), to);
  return folded(text);
}

/** A document's title and metadata, such as its outlet, without paths of files and folders. */
function searchedFacts({ title, fields = {}, mail }) {
  const isPath = ([name, value]) => PATH_FIELD.test(name) || /^\S*\p{L}[/\\]\S*$/u.test(value);
  const values = Object.entries(fields).flatMap((field) => (isPath(field) ? [] : field[1]));
  return folded(dotted(title, values, mail?.attachments ?? []));
}

/**
 * `find(query, units)` gives the units that have every term, or whose id is the query. Whole words
 * come before parts of words, and bodies before headers.
 * `hitsIn(unit)` then gives {mention, score}, with the hit's place in the form of a mention.
 */
function textSearch(corpus) {
  const texts = once(() => corpus.documents.map(searchedText));
  const facts = once(() => corpus.documents.map(searchedFacts));
  const belowHeader = (doc) => texts()[doc.number].slice(doc.mail?.header?.[1]);
  let [terms, inRow, hits] = [[], undefined, new Map()];

  function find(query, units) {
    terms = termsOf(query);
    hits = new Map();
    if (!terms.length) return units;
    inRow = termOf(terms.map(({ words }) => words).join(" "), true);
    const id = query.trim();
    return ranked(units, ({ documents }) => {
      if (documents.some((doc) => doc.id === id || (doc.mail && doc.subtopic === id)))
        return Number.MAX_VALUE;
      const best = (term, textOf) =>
        documents.reduce((most, doc) => Math.max(most, term.fit(textOf(doc))), 0);
      const inText = (term) => {
        const fit = best(term, (doc) => texts()[doc.number]);
        return fit && 2 * fit + (best(term, belowHeader) === fit);
      };
      const score = sumIfAll(
        terms.map((t) => inText(t) || best(t, (doc) => facts()[doc.number]) / 2),
      );
      return score && score + (terms.length > 1 ? inText(inRow) : 0);
    });
  }

  function hitsOf(doc) {
    const longestFirst = terms.toSorted((a, b) => b.words.length - a.words.length);
    const sources = [inRow, ...longestFirst].map(({ source }) => source);
    const text = texts()[doc.number];
    const pattern = RegExp(`(${sources[0]})|${sources.slice(1).join("|")}`, "gu");
    return [...text.matchAll(pattern)].map(({ 0: words, 1: all, index }) => {
      const end = index + words.length;
      const [starts, ends] = [text[index - 1], text[end]].map(
        (sign) => !WORD_SIGN.test(sign ?? ""),
      );
      const fit = all ? WHOLE_WORD + 1 : IN_WORD + starts + (starts && ends);
      return {
        mention: [doc.number, index, end],
        score: 2 * fit - isWithin(doc.mail?.header, index),
      };
    });
  }

  function hitsIn(unit) {
    if (!hits.has(unit)) hits.set(unit, terms.length ? unit.documents.flatMap(hitsOf) : []);
    return hits.get(unit);
  }

  /** The number of the hit at which a unit opens: a whole word in a body, where there is one. */
  function bestIn(unit) {
    const all = hitsIn(unit);
    if (all.length)
      return all.reduce((best, hit, n) => (hit.score > all[best].score ? n : best), 0);
  }

  return { find, hitsIn, bestIn, isActive: () => terms.length > 0 };
}

const hitLink = (corpus, unit, hit) =>
  linkTo("documents", corpus, { item: unit.number, hit, q: currentRoute().q });

/** One line for a row of the list, with the hit near its start. */
function shortSnippet(corpus, { mention }) {
  const doc = corpus.documents[mention[0]];
  const { range, before } = around(doc, mention, ROW_LEAD);
  const end = around(doc, mention).range[1];
  return [before, marked(doc.text, [range[0], end], highlight(mention))];
}

/** A snippet for each hit, thread by thread. */
function hitList(corpus, search, found, noun) {
  const { q } = currentRoute();
  const group = (unit) => {
    const hits = search.hitsIn(unit);
    const snippet = ([n, { mention }]) => {
      const doc = corpus.documents[mention[0]];
      const link = { href: hitLink(corpus, unit, n) };
      return el("li", el("a.context", link, sourceLabel(doc), excerpt(doc, [mention])));
    };
    const title = el("a", { href: hitLink(corpus, unit, search.bestIn(unit)) }, unit.title);
    const count = hits.length ? counted(hits.length, "hit") : "by its title, metadata or id";
    const bestFirst = [...hits.entries()].sort((a, b) => b[1].score - a[1].score);
    return el(
      "section.threads",
      el("h4", title, " ", el("span.count", count)),
      hits.length > 0 && paged("ol.contexts", bestFirst, snippet, { first: 4 }),
    );
  };
  const rows = () =>
    found.flatMap(search.hitsIn).map(({ mention }) => passageRow(corpus, [mention]));
  const canSave = found.some((unit) => search.hitsIn(unit).length);
  return [
    heading("Search", q, !found.length && `No ${noun[0]} has all of these words.`),
    found.length > 0 &&
      block(
        counted(found.length, ...noun),
        canSave && saveButton(`search ${q}`, rows),
        paged("div", found, group, { step: 8, eager: true }),
      ),
  ];
}

/** A bar that says which hit is marked, and leads to the one before and after, across threads. */
function stepper(corpus, search, found, unit, hit, noun) {
  const [count, position] = [search.hitsIn(unit).length, found.indexOf(unit)];
  if (!count || position < 0) return null;

  function neighbour(step) {
    const next = (hit ?? -1) + step;
    if (0 <= next && next < count) return hitLink(corpus, unit, next);
    for (let n = position + step + found.length; ; n += step) {
      const other = found.at(n % found.length);
      const { length } = search.hitsIn(other);
      if (length) return hitLink(corpus, other, step > 0 ? 0 : length - 1);
    }
  }

  function link(words, key, step) {
    const href = neighbour(step);
    const onclick = (event) => {
      event.preventDefault();
      location.replace(href); // so that Back returns to the results, not to each hit
    };
    return el(
      "a.chip",
      { href, onclick, "aria-keyshortcuts": key },
      words,
      el("kbd", { "aria-hidden": "true" }, key),
    );
  }

  const here =
    hit === undefined ? counted(count, "hit") : `Hit ${figure(hit + 1)} of ${figure(count)}`;
  const where = `${noun[0]} ${figure(position + 1)} of ${figure(found.length)}`;
  return el(
    "div.stepper",
    el("span", el("strong", here), ` in ${where}`),
    link("Previous", "p", -1),
    link("Next", "n", 1),
  );
}
