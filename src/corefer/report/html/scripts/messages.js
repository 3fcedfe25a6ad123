// One message of a thread: who wrote it to whom, and its text with the header and footer folded.

const RECIPIENTS_SHOWN = 4;

/** A link leads to the position `at` in the text, or to the participant of the number `who`. */
function message(corpus, doc, spans, { at, who }) {
  const { sender, recipients, date, quoted, attachments, header, footer, body } = doc.mail;
  const trimmed = ([from, to]) => {
    const text = doc.text.slice(from, to);
    const start = from + text.search(/[^\n]|$/);
    return [start, Math.max(start, from + text.trimEnd().length)];
  };
  const fold = (title, range) => {
    if (!range) return null;
    const draw = once(() => details.appendChild(passages(doc, trimmed(range), spans, at)));
    const details = el("details.fold", { ontoggle: draw }, el("summary", title));
    if (isWithin(range, at)) details.open = Boolean(draw());
    return details;
  };
  const named = (participant, number) => {
    const node = participantLink(corpus, participant);
    if (number === who) Object.assign(node, { tabIndex: 0 }).classList.add("target");
    return node;
  };
  const parts = (body ?? (header || footer ? [] : [[0, doc.text.length]])).map(trimmed);
  const written = parts.filter(([from, to]) => from < to);
  const isElsewhere = at !== undefined && !shownRanges(doc).some((range) => isWithin(range, at));
  const initials = nameOf(sender).match(/(?<![\p{L}@])\p{L}/gu) ?? [];
  return el(
    "article.card.message",
    el(
      "header",
      el(
        "span.avatar",
        { "aria-hidden": "true" },
        sender.name || sender.address ? initials.slice(0, 2).join("") : "?",
      ),
      el(
        "span.sender",
        el("strong", named(sender, 0)),
        sender.name && el("span.quiet", sender.address),
      ),
      el("span.date", dotted(quoted && "quoted", date)),
      recipientLine(recipients, named, who > RECIPIENTS_SHOWN),
    ),
    fold("Header", header),
    written.map((part, n) => [n > 0 && el("p.note", "[…]"), passages(doc, part, spans, at)]),
    !written.length && el("p.note", "No text."),
    attachments && el("p.note", `Attached: ${attachments.join(", ")}`),
    fold("Footer", footer),
    isElsewhere && fold("The whole text, with what it quotes", [0, doc.text.length]),
  );
}

/** The first few, and a button for the rest. Two who have one name are shown with their addresses. */
function recipientLine(recipients, named, isOpen) {
  const line = el("span.recipients");
  const namesakes = grouped(recipients, nameOf);
  function draw(count) {
    const names = recipients
      .slice(0, count)
      .map((who, n) => [
        n ? ", " : "to ",
        named(who, n + 1),
        namesakes.get(nameOf(who)).length > 1 && who.address && ` <${who.address}>`,
      ]);
    const onclick = () => draw(Infinity).querySelectorAll(".who")[count].focus();
    const rest = recipients.length - count;
    const more =
      rest > 0 && el("button.more", { type: "button", onclick }, `and ${figure(rest)} more`);
    return fill(line, names, more);
  }
  return draw(isOpen ? Infinity : RECIPIENTS_SHOWN);
}
