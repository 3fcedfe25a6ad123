// The Directory tab: a mailbox's people and organisations.

const PERSON_COUNTS = ["sent", "received", "mentions", "threads"];

function peopleView(corpus) {
  return explorer({
    view: "people",
    corpus,
    items: corpus.people,
    noun: ["name", "names"],
    facets: CATEGORY_FACETS,
    find: nameSearch(corpus.people, {
      nameOf: (person) => person.name,
      textOf: (person) => dotted(person.organisation, person.addresses, person.forms),
      keysOf: (person) => person.addresses,
    }),
    row: (person) =>
      rowParts(
        person.name,
        dotted(
          person.category === "person" ? person.organisation : "Organisation",
          person.addresses[0],
        ),
        counted(person.counts.at(-1), "thread"),
      ),
    overview: () => peopleOverview(corpus),
    detail: (person, route) => personDetail(corpus, person, route),
  });
}

function peopleOverview(corpus) {
  const of = (category) => corpus.people.filter((person) => person.category === category);
  const [people, organisations] = [of("person"), of("organisation")];
  return [
    heading("", "Who is who", "Each name gathers its addresses and spellings from all threads."),
    tiles([
      ["people", corpus.totals.people],
      ["organisations", corpus.totals.organisations],
      ["messages", corpus.totals.documents],
    ]),
    peopleTable(corpus, "People in the most threads", people.slice(0, 12)),
    peopleTable(corpus, "Organisations in the most threads", organisations.slice(0, 6)),
  ];
}

function peopleTable(corpus, title, people) {
  const head = el(
    "tr",
    ["name", "address"].map((name) => el("th.label", { scope: "col" }, name)),
    PERSON_COUNTS.map((name) => el("th.figure", { scope: "col" }, name)),
  );
  const row = ({ number, name, addresses, counts }) =>
    el(
      "tr",
      el(
        "th.label",
        { scope: "row" },
        el("a", { href: linkTo("people", corpus, { item: number }) }, name),
      ),
      el(
        "td.label.quiet.address",
        { title: addresses[0] },
        addresses[0],
        addresses.length > 1 && ` +${addresses.length - 1}`,
      ),
      counts.map((count) => el("td.figure", figure(count))),
    );
  const table = el("table.full", el("thead", head), el("tbody", people.map(row)));
  return people.length > 0 && block(title, null, el("div.card.scrolls", table));
}

function personDetail(corpus, person, route) {
  const entries = person.chains.flatMap((number) => entriesOf(corpus.chains[number]));
  entries.sort((a, b) => a.mention[0] - b.mention[0] || a.mention[1] - b.mention[1]);
  const listed = (title, values) =>
    values.length > 0 && [
      el("dt", title),
      el(
        "dd",
        paged("div.chips", values, (value) => el("span.pill", value), { first: 6 }),
      ),
    ];
  const [sent, received, mentions, threads] = person.counts;
  const facts = dotted(
    person.addresses[0],
    `${figure(sent)} sent`,
    `${figure(received)} received`,
    `${counted(mentions, "mention")} in ${counted(threads, "thread")}`,
  );
  const particulars = [listed("Addresses", person.addresses), listed("Written as", person.forms)];
  return [
    heading(dotted(categoryName(person), person.organisation), person.name, facts),
    partNotice(entries.length, mentions),
    saidBlocks(corpus, person, entries, route),
    particulars.some(Boolean) &&
      block("Names and addresses", null, el("dl.particulars", particulars)),
    entries.length > 0 && wordingBlocks(corpus, entries, person.name, route),
  ];
}
