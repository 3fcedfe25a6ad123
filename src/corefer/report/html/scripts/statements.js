// What was said about a person or an organisation, by whom and when.

const STATEMENT_CONTEXT = 150;
const LONGEST_STATEMENT = 500;
const GREETING_REACH = 200;
const SALUTATION = /^\s*(?:(?:hi|hello|hey|dear|thanks|good|morning|mrs?|ms|dr)[ ,.]+)*$/i;

/** For each way to be mentioned in a body or subject: its chip, its heading, and the word for none. */
const VOICES = new Map([
  ["of", ["Said of them", "What others say", "Nobody else speaks of them."]],
  ["to", ["Said to them", "What is said to them", "Nobody addresses them."]],
  ["by", ["Their own words", "What they say of themselves", "They don't speak of themselves."]],
]);

/**
 * One of `VOICES`, or nothing for a mention among a header's addresses or in a footer.
 * A recipient is spoken to in a greeting, and in a word for several people, such as "everyone".
 */
function voiceOf(corpus, person, mention) {
  const doc = corpus.documents[mention[0]];
  const { mail } = doc;
  if (!mail) return "of";
  const at = mention[1];
  if (isWithin(mail.footer, at) || (isWithin(mail.header, at) && !isWithin(mail.subject, at)))
    return undefined;
  const wording = wordingOf(corpus, mention);
  const is = (pronoun) =>
    wording !== "US" && DATA.pronouns[pronoun].includes(wording.toLowerCase());
  if (mail.sender.person === person || is("I")) return "by";
  if (is("we")) return person.category === "person" ? "to" : "by";
  if (is("you")) return "to";
  if (!mail.recipients.some((who) => who.person === person)) return "of";
  const isGroup =
    !person.forms.includes(wording) && corpus.spansIn(doc).get(mention.join()).length > 1;
  return isGroup || isGreeting(doc, mention) ? "to" : "of";
}

/** Whether a name opens an early paragraph as in `Dear Ann and Bo,` or `Ann - see below`. */
function isGreeting({ mail, text }, mention) {
  const [start, at, end] = [mail.body?.[0][0], mention[1], mention.at(-1)];
  if (!(start <= at && at < start + GREETING_REACH)) return false;
  const lines = text.slice(start, at).split("\n");
  const before = lines.pop().replace(/\p{Lu}\p{L}+(?: ?\/ ?| and | & )$/u, "");
  const after = text
    .slice(end, end + GREETING_REACH)
    .replace(/^(?: ?\/ ?| and | & )\p{Lu}\p{L}+/u, "");
  if (/\p{L}/u.test(lines.at(-1) ?? "")) return false;
  if (SALUTATION.test(before)) return /^ *(?:[,:;!–—]|-+\s|--|\n|$)/.test(after);
  return /^\s*(?:\p{L}+ ){1,3}$/u.test(before) && /^ *[,:] *\n/.test(after); // any language's
}

/** {doc, entries} by date. Mentions that are close enough to be read together are one statement. */
function statementsOf(corpus, entries) {
  const statements = [];
  let reach;
  for (const entry of entries) {
    const doc = corpus.documents[entry.mention[0]];
    const last = statements.at(-1);
    const end = entry.mention.at(-1);
    const isNear = last?.doc === doc && end <= reach;
    if (isNear && end - last.entries[0].mention[1] <= LONGEST_STATEMENT) last.entries.push(entry);
    else statements.push({ doc, entries: [entry] });
    reach = around(doc, entry.mention, 2 * STATEMENT_CONTEXT).range[1];
  }
  return statements.sort((a, b) => byDate(a.doc, b.doc));
}

const mentionsOf = (statement) => statement.entries.map(({ mention }) => mention);

function statementRow(corpus, statement) {
  const { doc, entries } = statement;
  const href = mentionLink(corpus, entries[0].mention, entries[0].chain);
  const author = doc.mail
    ? participantLink(corpus, doc.mail.sender)
    : el("span.who", authorOf(doc));
  return el(
    "li.statement",
    el("span.source", author, el("span", doc.mail?.date ?? doc.fields?.date ?? "no date")),
    el(
      "a.passage",
      { href },
      excerpt(doc, mentionsOf(statement), STATEMENT_CONTEXT),
      el("span.remark", doc.title),
    ),
  );
}

/**
 * The statements and the threads of a directory entry, whose mentions are `entries`, in text order.
 * The route holds the filters: the `voice`, the `author`, and the days `from` and `to`.
 */
function saidBlocks(corpus, person, entries, route) {
  const voiced = grouped(entries, ({ mention }) => voiceOf(corpus, person, mention));
  const voices = [...VOICES.keys()];
  const statements = new Map(voices.map((v) => [v, statementsOf(corpus, voiced.get(v) ?? [])]));
  const threads = threadsOf(corpus, person, entries, voiced);
  const { voice = "", author = "", from = "", to = "" } = route;
  const filters = { voice, author, from, to };
  const isInTime = (doc) =>
    (!filters.from || dayOf(doc) >= filters.from) && (!filters.to || dayOf(doc) <= filters.to);

  function change(changes) {
    Object.assign(filters, changes);
    amendRoute(filters);
    draw();
  }

  const counts = voices.map(() => el("span.count"));
  const chips = toggles(
    "Who speaks",
    voices.map((name, n) => [VOICES.get(name)[0], counts[n]]),
    (n) => change({ voice: n ? voices[n] : "", author: "" }),
  );
  const dates = ["from", "to"].map((name) => {
    const onchange = ({ target }) => change({ [name]: target.value });
    return el("input", { type: "date", name, max: "9999-12-31", onchange });
  });
  const authors = el("select", { onchange: () => change({ author: authors.value }) });
  const reset = {
    type: "button",
    onclick() {
      change({ author: "", from: "", to: "" });
      authors.focus();
    },
  };
  const clear = el("button.more", reset, "Clear");
  const labelled = (title, input) => el("label.chooser", el("span", title), input);
  const controls = el(
    "div.filters",
    labelled("Author", authors),
    labelled("From", dates[0]),
    labelled("To", dates[1]),
    clear,
  );
  const [head, chart, list, threadList] = [el("div.block-head"), el("div"), el("div"), el("div")];

  function draw() {
    const chosen = VOICES.has(filters.voice) ? filters.voice : voices[0];
    const [, title, nothing] = VOICES.get(chosen);
    const all = statements.get(chosen);
    const authored = all.filter(({ doc }) => !filters.author || authorOf(doc) === filters.author);
    const shown = authored.filter(({ doc }) => isInTime(doc));
    const inTime = (name) => statements.get(name).filter(({ doc }) => isInTime(doc));

    chips.press(voices.indexOf(chosen));
    voices.forEach((name, n) => fill(counts[n], figure(inTime(name).length)));
    for (const input of dates)
      if (input.value !== filters[input.name]) input.value = filters[input.name];
    const writers = grouped(inTime(chosen), ({ doc }) => authorOf(doc));
    if (filters.author && !writers.has(filters.author)) writers.set(filters.author, []);
    const option = ([value, { length }]) => el("option", { value }, `${value} (${figure(length)})`);
    fill(authors, el("option", { value: "" }, "Anyone"), largestFirst(writers).map(option));
    authors.value = filters.author;
    clear.hidden = !(filters.author || filters.from || filters.to);

    const days = authored.map(({ doc }) => dayOf(doc)).filter(Boolean);
    const inUse = chart.contains(document.activeElement) && document.activeElement.title;
    fill(chart, timeline(days, "passage", filters, change));
    [...chart.querySelectorAll("button")].find((button) => button.title === inUse)?.focus();

    const part = shown.length < all.length ? `${figure(shown.length)} of ` : "";
    const undated = (filters.from || filters.to) && authored.length - days.length;
    const rows = () => shown.map((one) => passageRow(corpus, mentionsOf(one), STATEMENT_CONTEXT));
    fill(
      head,
      el("h3", title),
      el(
        "span.note",
        dotted(
          part + counted(all.length, "passage"),
          undated && `${figure(undated)} without a date`,
        ),
      ),
      shown.length > 0 && saveButton(`${person.name} ${title.toLowerCase()}`, rows),
    );
    fill(
      list,
      shown.length
        ? paged("ol.contexts", shown, (one) => statementRow(corpus, one), { first: 8 })
        : el("p.card.quiet", all.length ? "No passage fits these filters." : nothing),
    );
    fill(threadList, threadBlock(corpus, person, threads, isInTime));
  }

  draw();
  return [el("section.block.said", head, chips.node, chart, controls, list), threadList];
}
