// Saving a list of passages as CSV.

const LONGEST_CELL = 32000; // Excel holds 32,767 characters

/** On one line. An apostrophe keeps a spreadsheet from running what starts like a formula. */
function csvCell(value = "") {
  const text = oneLine(String(value)).slice(0, LONGEST_CELL);
  return `"${/^[=+\-@＝＋－＠]/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** `rowsOf()` gives objects with the same keys. The byte order mark tells Excel that it is UTF-8. */
function saveButton(name, rowsOf) {
  function save() {
    const rows = rowsOf();
    const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
    const text = lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
    const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
    const words = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["corefer"];
    el("a", { href, download: `${words.join("-").slice(0, 80)}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return el("button.more.aside", { type: "button", onclick: save }, "Save as CSV");
}

/** The columns that cite a document. */
function citation(corpus, doc) {
  const { mail, fields, title } = doc;
  const date = mail ? (mail.moment ?? mail.date) : fields?.date;
  if (!corpus.isMail) return { date, author: authorOf(doc), title };
  const recipients = mail.recipients.map(nameOf).join("; ");
  return { date, author: authorOf(doc), address: mail.sender.address, recipients, subject: title };
}

/** A row for the passage around some mentions of one document. */
function passageRow(corpus, mentions, reach) {
  const doc = corpus.documents[mentions[0][0]];
  const { range, before, after } = aroundAll(doc, mentions, reach);
  return {
    ...citation(corpus, doc),
    wording: mentions.map((mention) => wordingOf(corpus, mention)).join("; "),
    passage: before + doc.text.slice(...range) + after,
    document: doc.id,
  };
}
