// The threads of a person or an organisation, by the part that they have in each.

const THREAD_ROLES = ["Speak of them", "They wrote in", "Only received", "Only name them"];

/**
 * {unit, role, places} for each of the entry's threads that is in this page. A place is {doc, href}:
 * a message that gives the thread its role, and a link to the mention, or else to the name above it.
 */
function threadsOf(corpus, person, entries, voiced) {
  const docOf = ({ mention }) => corpus.documents[mention[0]];
  const domains = person.addresses.filter((address) => /^[^@/]+$/.test(address));
  const isTheirs = ({ person: other, address }) =>
    other === person ||
    (person.category !== "person" &&
      (other?.organisation === person.name ||
        domains.some((domain) =>
          `.${address.toLowerCase().split("@")[1]}`.endsWith(`.${domain}`),
        )));
  const [spoken, mentioned] = [grouped(voiced.get("of") ?? [], docOf), grouped(entries, docOf)];
  const tests = [
    (doc) => spoken.has(doc),
    (doc) => doc.mail && isTheirs(doc.mail.sender),
    (doc) => doc.mail?.recipients.some(isTheirs),
    (doc) => mentioned.has(doc),
  ];
  function hrefOf(doc) {
    const [entry] = spoken.get(doc) ?? mentioned.get(doc) ?? [];
    if (entry) return mentionLink(corpus, entry.mention, entry.chain);
    const who = [doc.mail.sender, ...doc.mail.recipients].findIndex(isTheirs);
    return linkTo("documents", corpus, { item: doc.unit.number, doc: doc.number, who });
  }
  const documents = [...person.documents.map((n) => corpus.documents[n]), ...mentioned.keys()];
  return [...new Set(documents.map((doc) => doc.unit))].flatMap((unit) => {
    const role = tests.findIndex((test) => unit.documents.some(test));
    if (role < 0) return [];
    const places = unit.documents.filter(tests[role]).map((doc) => ({ doc, href: hrefOf(doc) }));
    return { unit, role, places };
  });
}

function threadBlock(corpus, person, threads, isInTime) {
  const shown = threads
    .map((thread) => ({ ...thread, ...thread.places.find(({ doc }) => isInTime(doc)) }))
    .filter(({ doc }) => doc)
    .sort((a, b) => a.role - b.role || byDate(a.doc, b.doc));
  const row = ({ unit, doc, href }) =>
    el(
      "a.row",
      { href },
      rowParts(unit.title, sourceOf(doc), counted(unit.documents.length, corpus.noun)),
    );
  const group = ([role, members]) =>
    el(
      "section.threads",
      el("h4", THREAD_ROLES[role], " ", el("span.count", figure(members.length))),
      paged("div.links", members, row, { first: 3 }),
    );
  const rows = () =>
    shown.map(({ unit, role, doc }) => ({
      role: THREAD_ROLES[role].toLowerCase(),
      ...citation(corpus, doc),
      messages: unit.documents.length,
      document: doc.id,
    }));
  const part = shown.length < threads.length ? `${figure(shown.length)} of ` : "";
  const tools = [
    el("span.note", part + figure(threads.length)),
    shown.length > 0 && saveButton(`${person.name} threads`, rows),
  ];
  const groups = [...grouped(shown, ({ role }) => role)];
  return threads.length > 0 && block("Threads", tools, groups.map(group));
}
