// Text with mentions marked in it.

const CONTEXT = 110;
const HUES = 8;
const MOST_TAGS = 3;

/**
 * The text from `from` to `to`, with an element around each span: {start, end, open, close}.
 * `open()` makes the element. Spans nest, and one that crosses another is drawn in pieces, the last
 * of which is given to `close`.
 */
function marked(text, [from, to], spans) {
  const waiting = spans
    .filter((span) => span.start < to && span.end > from && span.end > span.start)
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const inner = waiting.flatMap((span) => [span.start, span.end]).filter((n) => from < n && n < to);
  const edges = [...new Set([from, ...inner, to])].sort((a, b) => a - b);
  const root = document.createDocumentFragment();
  const stack = [];
  let active = [];
  let next = 0;
  for (let n = 0; n + 1 < edges.length; n++) {
    const [start, end] = [edges[n], edges[n + 1]];
    active = active.filter((span) => span.end > start);
    while (waiting[next]?.start <= start) active.push(waiting[next++]);
    while (stack.some((level, depth) => level.span !== active[depth])) stack.pop();
    for (const span of active.slice(stack.length)) {
      const node = span.open();
      (stack.at(-1)?.node ?? root).append(node);
      stack.push({ span, node });
    }
    (stack.at(-1)?.node ?? root).append(text.slice(start, end));
    for (const { span, node } of stack) if (span.end === end) span.close?.(node);
  }
  return root;
}

/** The words around a mention. Without `bounds`, they stay within its line or its email's body. */
function around(doc, mention, reach = CONTEXT, bounds = undefined) {
  const { text } = doc;
  const [start, end] = [mention[1], mention.at(-1)];
  const part = bounds ?? doc.mail?.body?.find(([from, to]) => from <= start && end <= to);
  const lineEnd = text.indexOf("\n", end);
  const [first, last] = part ?? [
    start && text.lastIndexOf("\n", start - 1) + 1,
    lineEnd < 0 ? text.length : lineEnd,
  ];
  let [from, to] = [Math.max(first, start - reach), Math.min(last, end + reach)];
  if (from > first) from += text.slice(from, start).search(/\s/) + 1;
  if (to < last) to = end + text.slice(end, to).search(/\s\S*$|$/);
  return { range: [from, to], before: from > first ? "… " : "", after: to < last ? " …" : "" };
}

const highlight = (mention) =>
  rangesOf(mention).map(([start, end]) => ({ start, end, open: () => el("mark") }));

/** The words around mentions of one document, which are in text order. */
function aroundAll(doc, mentions, reach) {
  const end = mentions.reduce((last, mention) => Math.max(last, mention.at(-1)), 0);
  return around(doc, [doc.number, mentions[0][1], end], reach);
}

function excerpt(doc, mentions, reach) {
  const { range, before, after } = aroundAll(doc, mentions, reach);
  const text = marked(doc.text, range, mentions.flatMap(highlight));
  return el("span.excerpt", { dir: "auto" }, before, text, after);
}

/** The tags of a span's chains. Of many, it has the first and `+55`, which opens to `named` ones. */
function abridged(chains, tagOf, named = tagOf) {
  if (chains.length <= MOST_TAGS) return chains.map(tagOf);
  const rest = chains.slice(1);
  function onclick() {
    const opened = el("span.others", { tabindex: -1 }, rest.map(named));
    more.replaceWith(opened);
    opened.focus({ preventScroll: true });
  }
  const title = `In ${figure(rest.length)} more chains`;
  const more = el("button.others", { type: "button", title, onclick }, `+${figure(rest.length)}`);
  return [el("span.abridged", tagOf(chains[0]), more)];
}

/** A chain's number within one page of text. It does the work that colour alone must not. */
function tag(corpus, chain, number) {
  const link = {
    href: chainLink(corpus, chain),
    title: chain.name,
    "aria-label": `chain ${chain.name}`,
  };
  return el(`a.tag.hue-${number % HUES}`, link, String(number));
}

/** One span for each mention of a document, however many chains share it. */
function chainSpans(corpus, doc, numbers, route) {
  const tagOf = (chain) => tag(corpus, chain, numbers.get(chain));
  const named = (chain) => el("a", { href: chainLink(corpus, chain) }, chain.name);
  let isFound = route.doc !== doc.number;
  const spans = [...corpus.spansIn(doc).values()].flatMap((entries) => {
    const { mention } = entries[0];
    const chains = [...new Set(entries.map((entry) => entry.chain))];
    const isPicked = chains.some((chain) => chain.number === route.chain);
    if (chains.length > MOST_TAGS)
      chains.sort((a, b) => (b.number === route.chain) - (a.number === route.chain));
    const numbered = chains.filter((chain) => numbers.has(chain));
    const names = chains.map((chain) => chain.name);
    const isThere = mention[1] === route.at && mention.at(-1) === (route.end ?? mention.at(-1));
    const isTarget = !isFound && isThere && (isPicked || route.chain === undefined);
    isFound ||= isTarget;
    const classes = [
      "span.mention",
      numbered.length ? `hue-${numbers.get(numbered[0]) % HUES}` : "alone",
      isPicked && "picked",
      isTarget && "target",
    ];
    const attributes = {
      title: names.length > MOST_TAGS ? `${names[0]} +${names.length - 1}` : names.join(" + "),
      tabindex: isTarget ? -1 : undefined,
      onclick(event) {
        event.stopPropagation();
        const isPlainClick = !event.target.closest("a, .others") && getSelection().isCollapsed;
        if (isPlainClick) location.assign(chainLink(corpus, chains[0]));
      },
    };
    return rangesOf(mention).map(([start, end]) => ({
      start,
      end,
      open: () => el(classes.filter(Boolean).join("."), attributes),
      close(node) {
        if (end !== mention.at(-1)) node.classList.add("unfinished");
        else node.append(...abridged(numbered, tagOf, named));
      },
    }));
  });
  // A case may lead to a mention of the response that no chain of the key has.
  const open = () => el("mark.target", { tabindex: -1 });
  return isFound || !route.end ? spans : [...spans, { start: route.at, end: route.end, open }];
}
