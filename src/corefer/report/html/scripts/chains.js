// The Chains tab: people, organisations, events and the rest.

const LEADERS_SHOWN = 6;

function chainsView(corpus) {
  const wordings = (chain) =>
    pronounsLast(wordingsOf(corpus, entriesOf(chain))).map(([wording]) => wording);
  const namesakes = grouped(corpus.chains, (chain) => chain.name);
  const spread = (chain) => counted(documentCount(chain.mentions), corpus.noun);
  return explorer({
    view: "chains",
    corpus,
    items: corpus.chains,
    noun: ["chain", "chains"],
    facets: CATEGORY_FACETS,
    find: nameSearch(corpus.chains, {
      nameOf: (chain) => chain.name,
      textOf: (chain) => dotted(chain.addresses ?? [], wordings(chain)),
      keysOf: (chain) => [chain.label, ...(chain.addresses ?? [])],
    }),
    row(chain) {
      const others = wordings(chain).filter((wording) => wording !== chain.name);
      const where = namesakes.get(chain.name).length > 1 && homeOf(corpus, chain);
      const line = dotted(
        categoryName(chain),
        where,
        others.slice(0, 8).join(", ") || spread(chain),
      );
      return rowParts(chain.name, line, figure(chain.size));
    },
    overview: () => chainsOverview(corpus),
    detail: (chain, route) => [
      heading(
        categoryName(chain) || "Chain",
        chain.name,
        dotted(
          `${counted(chain.mentions.length, "mention")} in ${spread(chain)}`,
          homeOf(corpus, chain),
          `label ${chain.label}`,
        ),
        dotted(chain.addresses ?? []),
        chain.person && el("a", { href: chainLink(corpus, chain) }, "What others say, and when"),
      ),
      partNotice(chain.mentions.length, chain.size),
      wordingBlocks(corpus, entriesOf(chain), chain.name, route),
    ],
  });
}

/** The thread, subtopic or topic that holds a whole chain, which tells it from its namesakes. */
function homeOf(corpus, chain) {
  const documents = chain.mentions.map(([n]) => corpus.documents[n]);
  const homes = [
    (doc) => doc.mail && `thread “${doc.unit.title}”`,
    (doc) => !doc.mail && doc.subtopic && doc.subtopic !== "-" && `subtopic ${doc.subtopic}`,
    (doc) => !doc.mail && doc.topic && `topic ${doc.topic}`,
  ];
  const holds = (home) => {
    const own = home(documents[0]);
    const isIn = (doc) => doc.topic === documents[0].topic && home(doc) === own;
    return own && documents.every(isIn) && !corpus.documents.every(isIn);
  };
  return homes.find(holds)?.(documents[0]);
}

function partNotice(shown, all) {
  const text = `This page has ${figure(shown)} of its ${counted(all, "mention")}, and counts only those below.`;
  return shown < all && el("p.notice", text);
}

function chainsOverview(corpus) {
  const { totals, chains } = corpus;
  const lead = chains.length
    ? "A chain is all the mentions of one person, thing or event. Choose one to see how it is worded."
    : "There are no chains.";
  const groups = CATEGORY_FACETS.map(([title, test]) => [title, chains.filter(test)]).filter(
    ([, own]) => own.length,
  );
  const board = ([title, own]) =>
    leaders(
      groups.length > 1 || title !== "Other" ? title : "Largest chains",
      own.length,
      own
        .slice(0, LEADERS_SHOWN)
        .map((chain) => [chain.name, chain.size, chainLink(corpus, chain)]),
    );
  return [
    heading(!corpus.resolved && `${corpus.name}, as annotated`, "Who and what is mentioned", lead),
    tiles([
      [`${corpus.noun}s`, totals.documents],
      ["mentions", totals.mentions],
      ["chains", totals.chains],
    ]),
    el("div.columns.boards", groups.map(board)),
  ];
}

/** A card of [name, count, link], the largest first. */
function leaders(title, total, rows) {
  const row = ([name, count, href]) =>
    el(
      "a.wording",
      { href },
      bar(count / rows[0][1]),
      el("span.words", name),
      el("span.count", figure(count)),
    );
  return el(
    "section.column",
    el("h4", el("span", `${title} (${figure(total)})`), el("span.count", "mentions")),
    el("div.wordings", rows.map(row)),
  );
}
