// The Documents tab: articles, and threads as messages, with their mentions marked.

const PASSAGE = 3000;

function documentsView(corpus) {
  const noun = corpus.isMail ? ["thread", "threads"] : ["document", "documents"];
  const mentionCount = (unit) =>
    unit.documents.reduce((sum, doc) => sum + corpus.mentionsIn(doc).length, 0);
  const search = textSearch(corpus);
  return explorer({
    view: "documents",
    corpus,
    items: corpus.units,
    noun,
    find: search.find,
    placeOf: (unit) => ({ hit: search.bestIn(unit) }),
    row(unit) {
      const hits = search.hitsIn(unit);
      if (!hits.length)
        return rowParts(
          unit.title,
          aboutUnit(unit),
          corpus.isMail && figure(unit.documents.length),
        );
      const snippet = shortSnippet(corpus, hits[search.bestIn(unit)]);
      return rowParts(unit.title, snippet, counted(hits.length, "hit"));
    },
    results: (found) => search.isActive() && hitList(corpus, search, found, noun),
    overview() {
      const size = corpus.isMail ? (unit) => unit.documents.length : mentionCount;
      const largest = [...corpus.units].sort((a, b) => size(b) - size(a)).slice(0, 10);
      return [
        heading(
          "",
          `Read the ${noun[1]}`,
          "The search looks through their whole text. Put a phrase in quotation marks.",
        ),
        block(
          corpus.isMail ? "Longest threads" : "With the most mentions",
          null,
          el(
            "div.links",
            largest.map((unit) => unitLink(corpus, unit)),
          ),
        ),
      ];
    },
    detail(unit, route, found) {
      const hits = search.hitsIn(unit);
      return [
        stepper(corpus, search, found, unit, hits[route.hit] && route.hit, noun),
        unitDetail(corpus, unit, route, hits),
      ];
    },
  });
}

function aboutUnit({ documents }) {
  if (!documents[0].mail) return sourceOf(documents[0]);
  const senders = new Set(documents.map((doc) => nameOf(doc.mail?.sender ?? {})));
  const day = documents.find((doc) => doc.mail?.time)?.mail.date.split(",")[0];
  return dotted(day, [...senders].join(", "));
}

function unitLink(corpus, unit) {
  const href = linkTo("documents", corpus, { item: unit.number });
  const count = unit.documents[0].mail && counted(unit.documents.length, "message");
  return el("a.row", { href }, rowParts(unit.title, aboutUnit(unit), count));
}

function unitDetail(corpus, unit, route, hits) {
  const { documents } = unit;
  const [first] = documents;
  const entries = documents.flatMap((doc) => corpus.mentionsIn(doc));
  const chains = largestFirst(grouped(entries, (entry) => entry.chain)).filter(
    ([chain]) => chain.size > 1,
  );
  const numbers = new Map(chains.map(([chain], n) => [chain, n + 1]));
  const current = hits[route.hit];
  const [goal, at] = current?.mention ?? [route.doc, route.at];
  const hitsOf = grouped(hits, ({ mention }) => mention[0]);
  const hitSpan = (hit) => ({
    start: hit.mention[1],
    end: hit.mention[2],
    open: () => (hit === current ? el("mark.target", { tabindex: -1 }) : el("mark")),
  });
  const draw = (doc) => {
    const marks = (hitsOf.get(doc.number) ?? []).map(hitSpan);
    const spans = [...chainSpans(corpus, doc, numbers, route), ...marks];
    const place = doc.number === goal ? { at, who: route.who } : {};
    return doc.mail ? message(corpus, doc, spans, place) : article(doc, spans, place.at);
  };
  const reached = documents.indexOf(corpus.documents[goal]);
  const fields = Object.entries(first.fields ?? {}).map(([name, value]) => `${name}: ${value}`);
  const facts = first.mail
    ? dotted(counted(documents.length, "message"), first.subtopic ?? first.id)
    : dotted(first.id, fields);
  return [
    heading(first.mail ? "Thread" : "Document", unit.title, facts),
    legend(corpus, unit, chains, route),
    paged("div.messages", documents, draw, { step: 8, first: reached + 8, eager: true }),
    el(
      "p.note",
      entries.length > 0 &&
        "A number stands for a chain, and leads to it. A dotted mention is in no chain with others. ",
      first.annotated && "Small, grey text was not annotated.",
    ),
    first.excerpt && el("p.note", "The file has only the words of the mentions."),
  ];
}

/** The numbered chains. A click picks one out in the text, and a second click lets it go. */
function legend(corpus, unit, chains, route) {
  const chip = ([chain, own]) => {
    const number = chains.findIndex(([each]) => each === chain) + 1;
    const isPicked = chain.number === route.chain;
    const place = { item: unit.number, chain: isPicked ? undefined : chain.number, q: route.q };
    return el(
      "a.chip",
      { href: linkTo("documents", corpus, place), "aria-current": isPicked, title: chain.name },
      el(`span.tag.hue-${number % HUES}`, String(number)),
      el("span", chain.name),
      el("span.count", figure(own.length)),
    );
  };
  const isPicked = ([chain]) => chain.number === route.chain;
  const late = chains.slice(10).filter(isPicked);
  const ordered = [...late, ...chains.filter((each) => !late.includes(each))];
  return (
    chains.length > 0 &&
    el("div.legend", paged("div.chips", ordered, chip, { first: 10, step: 100 }))
  );
}

/** A stretch of text. A long one is drawn in passages, starting near the mention at `at`. */
function passages(doc, [from, to], spans, at) {
  const cuts = [from];
  while (to - cuts.at(-1) > 2 * PASSAGE) {
    const start = cuts.at(-1) + PASSAGE;
    const ahead = doc.text.slice(start, start + PASSAGE);
    cuts.push(start + (ahead.indexOf("\n") + 1 || ahead.indexOf(" ") + 1));
  }
  const ranges = cuts.map((cut, n) => [cut, cuts[n + 1] ?? to]);
  const draw = (range) => el("div.text", { dir: "auto" }, marked(doc.text, range, spans));
  const reached = ranges.findIndex(([start, end]) => start <= at && at < end);
  const node = el("div");
  const showFrom = (first) => {
    const earlier = { type: "button", onclick: () => showFrom(Math.max(0, first - 10)) };
    return fill(
      node,
      first > 0 && el("button.more", earlier, "Show earlier text"),
      paged("div", ranges.slice(first), draw, { step: 2, first: 5, eager: true }),
    );
  };
  return showFrom(Math.max(0, reached - 3));
}

function article(doc, spans, at) {
  const edges = [0, ...(doc.annotated ?? [[0, doc.text.length]]).flat(), doc.text.length];
  const unannotated = rangesOf([null, ...edges]).map(([start, end]) => ({
    start,
    end,
    open: () => el("span.unannotated"),
  }));
  return el(
    "article.card.reading",
    passages(doc, [0, doc.text.length], [...unannotated, ...spans], at),
  );
}
