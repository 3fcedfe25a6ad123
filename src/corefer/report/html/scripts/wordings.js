// How something is worded: overall, side by side, and in context.

let comparedBy;

/**
 * `entries` are the {mention, chain} of `name`. A click on a wording narrows the mentions in context.
 * The route holds that `wording`, what to `compare` by, and the number of the `side` clicked in.
 */
function wordingBlocks(corpus, entries, name, route) {
  const contexts = el("div");
  const wordings = wordingsOf(corpus, entries);
  const sides = sideBySide(corpus, entries, route.compare, narrow, () => {
    if (currentRoute().side !== undefined) showContexts({});
  });

  function showContexts({ wording, side }) {
    const [title, among] = sides?.at(side) ?? [null, entries];
    const same = among.filter((entry) => wordingOf(corpus, entry.mention) === wording);
    const clear = { type: "button", onclick: () => narrow({}), title: "Show all mentions" };
    const tools = same.length
      ? el("button.chip.filter", clear, el("span", dotted(`“${wording}”`, title)), "✕")
      : el("span.note", counted(entries.length, "mention"));
    const ordered = (same.length ? same : entries).toSorted(
      (a, b) => isInHeader(corpus, a) - isInHeader(corpus, b),
    );
    const list = paged("ol.contexts", ordered, (entry) => context(corpus, entry), { eager: true });
    const rows = () => ordered.map(({ mention }) => passageRow(corpus, [mention]));
    fill(contexts, block("In context", [saveButton(`${name} mentions`, rows), tools], list));
    amendRoute({ wording, side });
  }

  function narrow(filter) {
    showContexts(filter);
    contexts.querySelector(".filter, a").focus({ preventScroll: true });
    contexts.scrollIntoView({ block: "start" });
  }

  const overall = ([wording, same]) =>
    wordingRow(wording, same.length, wordings[0][1].length, () => narrow({ wording }));
  showContexts(route);
  return [
    block(
      "Wordings",
      el("span.note", `${figure(wordings.length)} distinct`),
      paged("div.wordings.wide", wordings, overall, { first: 12, step: 60 }),
    ),
    sides?.node,
    contexts,
  ];
}

const isInHeader = (corpus, { mention }) =>
  isWithin(corpus.documents[mention[0]].mail?.header, mention[1]);

function wordingRow(wording, count, most, onclick, isOwn) {
  return el(
    "button.wording",
    { type: "button", onclick, title: wording },
    bar(count / most),
    el("span.words", { dir: "auto" }, wording || "(empty)"),
    isOwn && el("span.own", { title: "Used only here", "aria-label": "only here" }, "◆"),
    el("span.count", figure(count)),
  );
}

function context(corpus, { mention, chain }) {
  const doc = corpus.documents[mention[0]];
  const link = { href: mentionLink(corpus, mention, chain) };
  return el("li", el("a.context", link, sourceLabel(doc), excerpt(doc, [mention])));
}

/** [title, value of a document] for each way to part these documents. The likeliest is first. */
function comparisons(corpus, documents) {
  const names = [...new Set(documents.flatMap((doc) => Object.keys(doc.fields ?? {})))];
  const stated = (name) => (doc) => (Object.hasOwn(doc.fields ?? {}, name) ? doc.fields[name] : "");
  const fields = names.map((name) => [name, stated(name)]);
  const isOutlet = ([name]) => /^(outlet|source|publisher|site|publication)$/i.test(name);
  const ways = [
    ...fields.filter(isOutlet),
    ...(corpus.isMail
      ? [
          ["sender", (doc) => nameOf(doc.mail.sender)],
          ["thread", (doc) => doc.unit],
          ["message", (doc) => doc],
          ["mailbox", (doc) => doc.topic],
        ]
      : [
          ["document", (doc) => doc],
          ["subtopic", (doc) => dotted(doc.topic, doc.subtopic)],
          ["topic", (doc) => doc.topic],
        ]),
    ...fields.filter((field) => !isOutlet(field)),
  ];
  return ways.filter(([, valueOf]) => new Set(documents.map(valueOf)).size > 1);
}

/** The block's `node`, and `at(side)`, which gives a column's title and entries. */
function sideBySide(corpus, entries, wanted, narrow, onChange) {
  const docOf = (entry) => corpus.documents[entry.mention[0]];
  const ways = comparisons(corpus, [...new Set(entries.map(docOf))]);
  if (!ways.length) return null;
  const titles = ways.map(([title]) => title);
  const caseless = (some) => grouped(some, (e) => wordingOf(corpus, e.mention).toLowerCase());
  const everywhere = caseless(entries);
  const columns = el("div");
  let sides;

  function column([title, members, side]) {
    const [wordings, here] = [wordingsOf(corpus, members), caseless(members)];
    const row = ([wording, same]) => {
      const key = wording.toLowerCase();
      const isOnlyHere = everywhere.get(key).length === here.get(key).length;
      const pick = () => narrow({ wording, side });
      return wordingRow(wording, same.length, wordings[0][1].length, pick, isOnlyHere);
    };
    return el(
      "section.column",
      el("h4", { title }, el("span", title), el("span.count", figure(members.length))),
      paged("div.wordings", pronounsLast(wordings), row, { first: 5 }),
    );
  }

  function draw(chosen) {
    const titleOf = (value) =>
      value?.id ? sourceOf(value) : (value?.title ?? (value || "(not stated)"));
    const groups = largestFirst(grouped(entries, (entry) => ways[chosen][1](docOf(entry))));
    sides = groups.map(([value, members], side) => [titleOf(value), members, side]);
    const options = { first: 6, step: 12, more: "Show more columns" };
    fill(columns, paged("div.columns", sides, column, options));
    if (comparedBy) amendRoute({ compare: titles[chosen] });
  }

  const chosen = Math.max(0, titles.indexOf(wanted ?? comparedBy));
  draw(chosen);
  const tools = chooser("by", titles, chosen, (n) => {
    comparedBy = titles[n];
    draw(n);
    onChange();
  });
  const key = el("span.note.aside", "◆ used only there");
  return { node: block("Side by side", [tools, key], columns), at: (side) => sides[side] };
}
