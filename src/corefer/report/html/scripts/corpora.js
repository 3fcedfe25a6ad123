// The page's data. A mention is [document, start, end], with a further start and end after each gap.

const DATA = JSON.parse(document.getElementById("data").textContent);

const WIDEST_ZONE_GAP = 26 * 3600;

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
  for (const person of corpus.people) {
    for (const chain of person.chains) corpus.chains[chain].person ??= person;
  }
  for (const doc of corpus.documents) if (doc.mail) prepareMail(doc.mail, corpus.people);
  return Object.assign(corpus, {
    number,
    isMail,
    noun: isMail ? "message" : "document",
    units: unitsOf(corpus.documents),
    mentionsIn: (doc) => byDocument()[doc.number],
    spansIn: (doc) => (doc.spans ??= grouped(byDocument()[doc.number], (e) => e.mention.join())),
  });
}

/** A participant becomes {name, address, person}, where `person` is an entry of the directory. */
function prepareMail(mail, people) {
  const participant = ([name, address, entry]) => {
    const person = people[entry];
    const isListed = person?.category === "person" || !address;
    return { name: name || (isListed && person?.name), address, person };
  };
  mail.sender = participant(mail.sender);
  mail.recipients = (mail.recipients ?? []).map(participant);
  if (mail.moment) mail.date = `${spelledDay(mail.moment.slice(0, 10))}, ${mail.moment.slice(11)}`;
}

/** What is read as one page: an article, or a thread with its oldest message first. */
function unitsOf(documents) {
  const keyOf = (doc) =>
    doc.mail && doc.subtopic ? JSON.stringify([doc.topic, doc.subtopic]) : doc;
  const threads = largestFirst(grouped(documents, keyOf)).map(([, members]) => members);
  const isOldestFirst = threads.reduce((sum, members) => sum + rise(members), 0) > 0;
  return threads.map((members, number) => {
    if (!isOldestFirst) members.reverse();
    const titled = members.find((doc) => doc.title !== "(no subject)") ?? members[0];
    const unit = { number, documents: members, title: titled.title ?? "(empty)" };
    for (const doc of members) doc.unit = unit;
    return unit;
  });
}

/**
 * The evidence that a thread has its oldest message first, which mail as a rule has last.
 * Two times that lack their zones tell nothing, unless they are further apart than any two zones.
 */
function rise(members) {
  if (members.length < 2) return 0;
  const mails = members.map((doc) => doc.mail);
  const dated = mails.filter((mail) => mail.time);
  const votes = dated.slice(1).map((mail, n) => {
    const gap = mail.time - dated[n].time;
    return (mail.zoned && dated[n].zoned) || Math.abs(gap) > WIDEST_ZONE_GAP ? Math.sign(gap) : 0;
  });
  return votes.reduce((a, b) => a + b, Boolean(mails[0].quoted) - Boolean(mails.at(-1).quoted));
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

const PRONOUNS = new Set(DATA.pronouns.all);

/** Pronouns are often the commonest wordings, and tell least. `US` and `WHO` are none. */
function pronounsLast(wordings) {
  const isPronoun = ([words]) => PRONOUNS.has(words.toLowerCase()) && !/^[A-Z]{2,}$/.test(words);
  return wordings.toSorted((a, b) => isPronoun(a) - isPronoun(b));
}

const entriesOf = (chain) => chain.mentions.map((mention) => ({ mention, chain }));

const documentCount = (mentions) => new Set(mentions.map((mention) => mention[0])).size;

const nameOf = ({ name, address }) => name || address || "Unknown sender";

const isWithin = (range, at) => Boolean(range) && range[0] <= at && at < range[1];

/** The ranges of a document that its page shows. A message's gaps are another message's text. */
function shownRanges({ mail, text }) {
  const ranges = [mail?.header, ...(mail?.body ?? []), mail?.footer].filter(Boolean);
  return ranges.length ? ranges : [[0, text.length]];
}

const authorOf = ({ mail, fields, id }) =>
  mail ? nameOf(mail.sender) : (fields?.author ?? fields?.outlet ?? id);

/** `2024-05-15` by the writer's own clock, or nothing where the date is absent or ambiguous. */
const dayOf = ({ mail, fields }) =>
  (mail ? mail.moment : fields?.date)?.match(/^\d{4}-\d\d-\d\d/)?.[0];

/** Oldest first, and those without a date last. */
function byDate(a, b) {
  const timeOf = (doc) => doc.mail?.time ?? (Date.parse(dayOf(doc)) / 1000 || Number.MAX_VALUE);
  return timeOf(a) - timeOf(b);
}

/** Where a text is from: a sender and a date, or an outlet and an id. */
const sourceParts = ({ mail, fields, id }) =>
  (mail ? [nameOf(mail.sender), mail.date] : [fields?.outlet, id]).filter(Boolean);

const sourceOf = (doc) => dotted(sourceParts(doc));

const sourceLabel = (doc) =>
  el(
    "span.source",
    sourceParts(doc).map((part) => el("span", part)),
  );
