// The cases behind a count of errors, with the key and the response marked in the text.

const CASE_CONTEXT = 260;

const DEFINITIONS = {
  missing_reference:
    "Mentions of the key that are in no response chain, while part of their chain was found.",
  missing_chain: "Chains of the key that have no mention in the response.",
  incorrectly_chained:
    "Mentions of the response that aren't in the key chain that their chain stands for.",
  decomposed_chain: "Chains of the key that are spread over two or more response chains.",
};

function casesView(corpus, route) {
  const { lines, responses, chains, setting } = corpus.errors;
  const base = {
    response: responses[route.response] ? route.response : 0,
    line: lines[route.line] ? route.line : 0,
  };
  const response = responses[base.response];
  const scored = dotted(response.name, corpus.name, setting);
  const { error } = lines[base.line];
  const titleOf = (line) =>
    line.depth
      ? `${lines.find((each) => each.error === line.error).title}: ${line.title}`
      : line.title;
  const items = response.cases
    .filter((each) => each.lines.includes(base.line))
    .map((each, number) => caseOf(corpus, each, chains, error, number));
  const total = response.totals[base.line];
  const go = (change) => location.assign(linkTo("cases", corpus, { ...base, ...change }));
  const lineTitles = lines.map((line, n) => `${titleOf(line)} (${figure(response.counts[n])})`);
  const pieces = items.reduce((sum, item) => sum + (item.pieces?.length ?? 0), 0);
  const row = (item) => {
    const doc = corpus.documents[item.first[0]];
    const link = { href: linkTo("cases", corpus, { ...base, item: item.number }) };
    const text = el("span", excerpt(doc, [item.first]), el("span.remark", item.sentence));
    return el("li", el("a.context", link, sourceLabel(doc), text));
  };
  return explorer({
    view: "cases",
    corpus,
    base,
    items,
    noun: ["case", "cases"],
    choosers: [
      responses.length > 1 &&
        switcher(
          "Response",
          responses.map(({ name }) => name),
          base.response,
          (n) => go({ response: n }),
        ),
      switcher("Error", lineTitles, base.line, (n) => go({ line: n })),
    ],
    notice:
      items.length < total &&
      `To stay under 10 MB, this page has ${figure(items.length)} of these ${counted(total, "case")}.`,
    find: nameSearch(items, {
      nameOf: (item) => item.title,
      textOf: (item) => dotted(item.roles.map(({ chain }) => chain.name)),
      keysOf: (item) => [
        corpus.documents[item.first[0]].id,
        ...item.roles.map(({ chain }) => chain.label),
      ],
    }),
    row: (item) => rowParts(item.title, item.brief),
    overview: () => [
      heading(scored, titleOf(lines[base.line]), DEFINITIONS[error]),
      items.length > 0 &&
        block(
          counted(items.length, "case"),
          pieces > 0 && el("span.note", `in ${figure(pieces)} pieces`),
          paged("ol.contexts", items, row, { eager: true }),
        ),
    ],
    detail: (item) => caseDetail(corpus, item, dotted(titleOf(lines[base.line]), scored)),
  });
}

/** A case with its words, and its chains as roles: {sign, side, title, chain}. */
function caseOf(corpus, given, chains, error, number) {
  const [key, meant] = [chains[given.key], chains[given.meant]];
  const { pieces } = given;
  const found = given.response.map((n) => chains[n]);
  const name = (chain) => `“${chain.name}”`;
  const first = given.mentions.find(Boolean);
  const roles = [
    key && { sign: "K", side: "key", title: "Key chain", chain: key },
    ...found.map((chain, n) => ({
      sign: pieces ? `R${n + 1}` : "R",
      side: "response",
      title: "Response chain",
      remark: pieces && `${figure(pieces[n])} in K`,
      chain,
    })),
    meant && { sign: "K2", side: "key", title: "R stands for", chain: meant },
  ].filter(Boolean);
  function whereInKey() {
    if (!key) return "lacks it";
    if (key.size === 1) return "links it to nothing";
    return `has it with ${key.name === meant.name ? "another " : ""}${name(key)}`;
  }
  const tellings = {
    missing_reference: () => [
      `of ${name(key)}`,
      `The key has it in ${name(key)}. The response lacks it.`,
    ],
    missing_chain: () => [
      counted(key.size, "mention"),
      `The response has nothing of ${name(key)}, a chain of ${counted(key.size, "mention")}.`,
    ],
    incorrectly_chained: () => [
      meant ? `put with ${name(meant)}` : "not in the key",
      meant
        ? `The response puts it with ${name(meant)}, but the key ${whereInKey()}.`
        : "The key lacks it, and every other mention of its response chain.",
    ],
    decomposed_chain() {
      const held = pieces.reduce((a, b) => a + b);
      const some = held < key.size ? `${figure(held)} of ` : "";
      return [
        `${counted(held, "mention")} in ${figure(found.length)} pieces`,
        `The response splits ${some}the ${figure(key.size)} mentions of ${name(key)} into ${figure(found.length)} pieces.`,
      ];
    },
  };
  const [brief, sentence] = tellings[error]();
  const title = error.endsWith("_chain") ? key.name : wordingOf(corpus, first);
  return {
    number,
    mentions: given.mentions,
    pieces,
    first,
    roles,
    title: title || "(empty)",
    brief,
    sentence,
  };
}

function caseDetail(corpus, item, kicker) {
  const marks = item.roles.flatMap((role) =>
    role.chain.mentions.map((mention) => ({ mention, role })),
  );
  const byDocument = grouped(marks, ({ mention }) => mention[0]);
  const passage = ([mention, remark]) =>
    casePassage(corpus, mention, byDocument.get(mention[0]) ?? [], remark);
  const shown = item.mentions
    .map((mention, n) => [
      mention,
      item.pieces && `piece ${n + 1}, with ${counted(item.pieces[n], "mention")}`,
    ])
    .filter(([mention]) => mention);
  const others = el("div");

  function column({ sign, side, title, remark, chain }) {
    const wordings = wordingsOf(
      corpus,
      chain.mentions.map((mention) => ({ mention })),
    );
    const row = ([wording, same]) =>
      wordingRow(wording, same.length, wordings[0][1].length, () => {
        const list = paged(
          "div.passages",
          same.map(({ mention }) => [mention]),
          passage,
          { step: 10 },
        );
        fill(others, block(`“${wording}” in ${sign}`, null, list))
          .querySelector("a")
          .focus();
      });
    return el(
      "section.column",
      el(
        "h4",
        el("span", el(`span.sign.${side}`, sign), ` ${title}`),
        el("span.count", figure(chain.size)),
      ),
      paged("div.wordings", wordings, row, { first: 5 }),
      el("p.note", dotted(remark, `label ${chain.label}`)),
    );
  }

  const legend = el(
    "span.note.aside",
    el("span.scored.key", "key", el("span.sign.key", "K")),
    " ",
    el("span.scored.response", "response", el("span.sign.response", "R")),
    " ",
    el("mark", "this case"),
  );
  return [
    heading(kicker, item.title, item.sentence),
    block("In the text", legend, paged("div.passages", shown, passage, { first: 3, step: 10 })),
    block("The chains", null, paged("div.columns", item.roles, column, { first: 4, step: 12 })),
    others,
  ];
}

/** The text around a mention, in which every mention of the case's chains has their signs. */
function casePassage(corpus, mention, marks, remark) {
  const doc = corpus.documents[mention[0]];
  const spans = [...grouped(marks, (mark) => mark.mention.join()).values()].flatMap((same) => {
    const sides = [...new Set(same.map(({ role }) => role.side))].join(".");
    const signs = () =>
      abridged(same, ({ role }) => el(`span.sign.${role.side}`, { title: role.title }, role.sign));
    return rangesOf(same[0].mention).map(([start, end], n, all) => ({
      start,
      end,
      open: () => el(`span.scored.${sides}`),
      close: (node) => n === all.length - 1 && node.append(...signs()),
    }));
  });
  const { range, before, after } = around(
    doc,
    mention,
    CASE_CONTEXT,
    doc.mail ? undefined : [0, doc.text.length],
  );
  const link = el(
    "a",
    { href: mentionLink(corpus, mention) },
    `Open the ${doc.mail ? "thread" : "document"}`,
  );
  return el(
    "article.card.passage",
    el("header", el("span.source", dotted(remark, sourceOf(doc))), link),
    el(
      "div.text",
      { dir: "auto" },
      before,
      marked(doc.text, range, [...spans, ...highlight(mention)]),
      after,
    ),
  );
}
