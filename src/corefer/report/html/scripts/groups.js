// The Side by side tab: the corresponding chains of several annotations.

function groupsView() {
  const { total, items } = DATA.groups;
  const known = ({ corpus, number }) => DATA.corpora[corpus].chains[number];
  const titleOf = (chain) => known(chain)?.name ?? chain.phrases[0];
  const largest = (group) => group.chains.reduce((a, b) => (b.size > a.size ? b : a));
  const of = (group, corpus) => group.chains.filter((chain) => chain.corpus === corpus);
  const shape = (group) =>
    group.identical
      ? "the same in all"
      : `chains: ${DATA.corpora.map((_, n) => of(group, n).length).join(" against ")}`;
  const size = (group) => figure(group.chains.reduce((sum, chain) => sum + chain.size, 0));
  const row = (group) => rowParts(titleOf(largest(group)), shape(group), size(group));
  const here = { number: 0 };
  items.forEach((group, number) => (group.number = number));

  function column(group, { name }, corpus) {
    const elsewhere = group.chains.filter((chain) => chain.corpus !== corpus);
    const shared = new Set(elsewhere.flatMap((chain) => chain.phrases));
    const phrase = (text) => el(shared.has(text) ? "span.pill" : "span.pill.lone", text);
    const card = (chain) => {
      const href = known(chain) && chainLink({ number: corpus }, chain);
      return el(
        "section.column",
        el(
          "h4",
          el("span", el("a", { href }, titleOf(chain))),
          el("span.count", counted(chain.size, "mention")),
        ),
        paged("div.chips.phrases", chain.phrases, phrase, { first: 20, step: 100 }),
        chain.distinct > chain.phrases.length &&
          el("p.note", `${figure(chain.distinct - chain.phrases.length)} more are left out.`),
      );
    };
    const own = of(group, corpus);
    const cards = own.length
      ? paged("div.passages", own, card, { step: 12 })
      : el("p.note", "No such chain.");
    return el("div", block(name, el("span.note", counted(own.length, "chain")), cards));
  }

  return explorer({
    view: "groups",
    corpus: here,
    items,
    noun: ["group", "groups"],
    choosers: [],
    notice:
      items.length < total &&
      `To stay under 10 MB, this page has the first ${figure(items.length)} of ${figure(total)} groups.`,
    facets: [
      ["Different", (group) => !group.identical],
      ["The same", (group) => group.identical],
    ],
    find: nameSearch(items, {
      nameOf: (group) => titleOf(largest(group)),
      textOf: (group) => dotted(group.chains.flatMap((chain) => chain.phrases)),
      keysOf: (group) => group.chains.map((chain) => chain.label),
    }),
    row,
    overview() {
      const differing = items.filter((group) => !group.identical);
      const link = (group) =>
        el("a.row", { href: linkTo("groups", here, { item: group.number }) }, row(group));
      return [
        heading(
          "",
          "Chains side by side",
          "Each chain stands beside those of the other annotations with which it shares most mentions.",
        ),
        tiles([
          ["groups that differ", differing.length],
          ["that are the same", items.length - differing.length],
        ]),
        differing.length > 0 &&
          block("The largest that differ", null, el("div.links", differing.slice(0, 8).map(link))),
      ];
    },
    detail: (group) => [
      heading(
        group.identical ? "The same" : "Different",
        titleOf(largest(group)),
        "A phrase in a dashed box is one that the other annotations lack here.",
      ),
      el(
        "div.columns",
        DATA.corpora.map((corpus, n) => column(group, corpus, n)),
      ),
    ],
  });
}
