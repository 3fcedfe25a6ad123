// How something is worded: overall, side by side, and in context.

let comparedBy;

/** `entries` are {mention, chain}. A click on a wording narrows the mentions in context. */
function wordingBlocks(corpus, entries) {
  const contexts = el("div");
  const wordings = wordingsOf(corpus, entries);

  function showContexts(some, description) {
    const clear = { type: "button", onclick: () => narrow(entries), title: "Show all mentions" };
    const tools = description
      ? el("button.chip.filter", clear, el("span", description), "✕")
      : el("span.note", counted(some.length, "mention"));
    const ordered = [...some].sort((a, b) => isInHeader(corpus, a) - isInHeader(corpus, b));
    const list = paged("ol.contexts", ordered, (entry) => context(corpus, entry), { eager: true });
    fill(contexts, block("In context", tools, list));
  }

  function narrow(some, description) {
    showContexts(some, description);
    contexts.querySelector("button, a").focus({ preventScroll: true });
    contexts.scrollIntoView({ block: "start" });
  }

  const overall = ([wording, own]) =>
    wordingRow(wording, own.length, wordings[0][1].length, () => narrow(own, `“${wording}”`));
  showContexts(entries);
  return [
    block(
      "Wordings",
      el("span.note", `${figure(wordings.length)} distinct`),
      paged("div.wordings.wide", wordings, overall, { first: 12, step: 60 }),
    ),
    sideBySide(corpus, entries, new Map(wordings), narrow),
    contexts,
  ];
}

function isInHeader(corpus, { mention }) {
  const [from, to] = corpus.documents[mention[0]].mail?.header ?? [0, 0];
  return from <= mention[1] && mention[1] < to;
}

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
  return el("li", el("a.context", link, sourceLabel(doc), excerpt(doc, mention)));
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

function sideBySide(corpus, entries, everywhere, narrow) {
  const docOf = (entry) => corpus.documents[entry.mention[0]];
  const ways = comparisons(corpus, [...new Set(entries.map(docOf))]);
  if (!ways.length) return null;
  const titles = ways.map(([title]) => title);
  const columns = el("div");

  function column([value, own]) {
    const title = value?.id ? sourceOf(value) : (value?.title ?? (value || "(not stated)"));
    const wordings = wordingsOf(corpus, own);
    const row = ([wording, same]) => {
      const isOwn = everywhere.get(wording).length === same.length;
      const pick = () => narrow(same, `“${wording}” · ${title}`);
      return wordingRow(wording, same.length, wordings[0][1].length, pick, isOwn);
    };
    return el(
      "section.column",
      el("h4", { title }, el("span", title), el("span.count", figure(own.length))),
      paged("div.wordings", pronounsLast(wordings), row, { first: 5 }),
    );
  }

  function draw(chosen) {
    const groups = largestFirst(grouped(entries, (entry) => ways[chosen][1](docOf(entry))));
    fill(
      columns,
      paged("div.columns", groups, column, { first: 6, step: 12, more: "Show more columns" }),
    );
  }

  const chosen = Math.max(0, titles.indexOf(comparedBy));
  draw(chosen);
  const tools = chooser("by", titles, chosen, (n) => {
    comparedBy = titles[n];
    draw(n);
  });
  return block("Side by side", [tools, el("span.note.aside", "◆ used only there")], columns);
}
