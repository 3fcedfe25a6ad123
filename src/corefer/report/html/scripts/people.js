// The Directory tab: a mailbox's people and organisations.

const PERSON_COUNTS = ["sent", "received", "mentions", "threads"];

function peopleView(corpus) {
  return explorer({
    view: "people",
    corpus,
    items: corpus.people,
    noun: ["name", "names"],
    facets: CATEGORY_FACETS,
    nameOf: (person) => person.name,
    textOf: (person) => [person.organisation, ...person.addresses, ...person.forms].join("\n"),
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
    detail: (person) => personDetail(corpus, person),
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

function personDetail(corpus, person) {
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
  const threads = threadsOf(corpus, person, entries);
  return [
    heading(dotted(categoryName(person), person.organisation), person.name),
    el("dl.particulars", listed("Addresses", person.addresses), listed("Written as", person.forms)),
    tiles(PERSON_COUNTS.map((name, n) => [name, person.counts[n]])),
    partNotice(entries.length, person.counts[PERSON_COUNTS.indexOf("mentions")]),
    threads.length > 0 &&
      block(
        "Threads",
        null,
        paged("div.links", threads, (unit) => unitLink(corpus, unit), { first: 4 }),
      ),
    entries.length > 0 && wordingBlocks(corpus, entries),
  ];
}

/** The threads in this page that mention somebody, or have their address or domain in a header. */
function threadsOf(corpus, person, entries) {
  const addresses = new Set(person.addresses.map((address) => address.toLowerCase()));
  const isOwn = (address) => addresses.has(address) || addresses.has(address.split("@")[1]);
  const mentioning = new Set(entries.map(({ mention }) => mention[0]));
  const takesPart = ({ mail, number }) =>
    mentioning.has(number) ||
    (mail && [mail.sender, ...(mail.recipients ?? [])].some(([, a]) => isOwn(a.toLowerCase())));
  return corpus.units
    .filter((unit) => unit.documents.some(takesPart))
    .sort((a, b) => b.documents.length - a.documents.length);
}
