// The page's data. A mention is [document, start, end], with a further start and end after each gap.

const DATA = JSON.parse(document.getElementById("data").textContent);

const CATEGORIES = new Map([
  ["person", ["Person", "People"]],
  ["organisation", ["Organisation", "Organisations"]],
  ["place", ["Place", "Places"]],
  ["event", ["Event", "Events"]],
  ["other", ["", "Other"]],
]);

const CATEGORY_FACETS = [...CATEGORIES].map(([category, [, plural]]) => [
  plural,
  (item) => item.category === category,
]);

const categoryName = (item) => CATEGORIES.get(item.category)[0];

const CORPORA = DATA.corpora.map((corpus, number) => once(() => prepared(corpus, number)));

function prepared(corpus, number) {
  for (const list of [corpus.documents, corpus.chains, corpus.people]) {
    list.forEach((item, n) => (item.number = n));
  }
  const isMail = corpus.documents.length > 0 && corpus.documents.every((doc) => doc.mail);
  const byDocument = once(() => {
    const lists = corpus.documents.map(() => []);
    for (const chain of corpus.chains) {
      for (const mention of chain.mentions) lists[mention[0]].push({ mention, chain });
    }
    return lists;
  });
  nameParticipants(corpus);
  return Object.assign(corpus, {
    number,
    isMail,
    noun: isMail ? "message" : "document",
    units: unitsOf(corpus.documents),
    mentionsIn: (doc) => byDocument()[doc.number],
  });
}

/** Whatever a header calls somebody, a message is shown with their name in the directory. */
function nameParticipants({ documents, people }) {
  const persons = people.filter((person) => person.category === "person");
  const names = new Map(
    persons.flatMap(({ name, addresses }) => addresses.map((a) => [a.toLowerCase(), name])),
  );
  for (const { mail } of documents) {
    for (const who of mail ? [mail.sender, ...(mail.recipients ?? [])] : []) {
      who[0] = names.get(who[1].toLowerCase()) ?? who[0];
    }
  }
}

/** What is read as one page: an article, or a thread with its oldest message first. */
function unitsOf(documents) {
  const keyOf = (doc) =>
    doc.mail && doc.subtopic ? JSON.stringify([doc.topic, doc.subtopic]) : doc;
  return largestFirst(grouped(documents, keyOf)).map(([, members], number) => {
    const times = members.map((doc) => doc.mail?.time).filter(Boolean);
    if (members.length > 1 && !(times[0] < times.at(-1))) members.reverse();
    const titled = members.find((doc) => doc.title !== "(no subject)") ?? members[0];
    const unit = { number, documents: members, title: titled.title ?? "(empty)" };
    for (const doc of members) doc.unit = unit;
    return unit;
  });
}

function rangesOf(mention) {
  const ranges = [];
  for (let n = 1; n < mention.length; n += 2) ranges.push([mention[n], mention[n + 1]]);
  return ranges;
}

function wordingOf(corpus, mention) {
  const { text } = corpus.documents[mention[0]];
  return oneLine(
    rangesOf(mention)
      .map((range) => text.slice(...range))
      .join(" "),
  );
}

/** [wording, its entries], the commonest first. An entry is {mention, chain}. */
const wordingsOf = (corpus, entries) =>
  largestFirst(grouped(entries, (entry) => wordingOf(corpus, entry.mention)));

const entriesOf = (chain) => chain.mentions.map((mention) => ({ mention, chain }));

const documentCount = (mentions) => new Set(mentions.map((mention) => mention[0])).size;

const nameOf = ([name, address]) => name || address || "Unknown sender";

/** Where a text is from: a sender and a date, or an outlet and an id. */
const sourceParts = ({ mail, fields, id }) =>
  (mail ? [nameOf(mail.sender), mail.date] : [fields?.outlet, id]).filter(Boolean);

const sourceOf = (doc) => dotted(sourceParts(doc));

const sourceLabel = (doc) =>
  el(
    "span.source",
    sourceParts(doc).map((part) => el("span", part)),
  );
