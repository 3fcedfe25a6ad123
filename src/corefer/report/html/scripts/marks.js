// Text with mentions marked in it.

const CONTEXT = 110;
const HUES = 8;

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

function excerpt(doc, mention) {
  const { range, before, after } = around(doc, mention);
  return el(
    "span.excerpt",
    { dir: "auto" },
    before,
    marked(doc.text, range, highlight(mention)),
    after,
  );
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
  const shared = grouped(corpus.mentionsIn(doc), ({ mention }) => mention.join());
  let isFound = route.doc !== doc.number;
  return [...shared.values()].flatMap((entries) => {
    const { mention } = entries[0];
    const chains = [...new Set(entries.map((entry) => entry.chain))];
    const numbered = chains.filter((chain) => numbers.has(chain));
    const isPicked = chains.some((chain) => chain.number === route.chain);
    const isTarget = !isFound && mention[1] === route.at && (isPicked || route.chain === undefined);
    isFound ||= isTarget;
    const classes = [
      "span.mention",
      numbered.length ? `hue-${numbers.get(numbered[0]) % HUES}` : "alone",
      isPicked && "picked",
      isTarget && "target",
    ];
    const attributes = {
      title: chains.map((chain) => chain.name).join(" + "),
      tabindex: isTarget ? -1 : undefined,
      onclick(event) {
        event.stopPropagation();
        const isPlainClick = !event.target.closest("a") && getSelection().isCollapsed;
        if (isPlainClick) location.assign(chainLink(corpus, chains[0]));
      },
    };
    return rangesOf(mention).map(([start, end]) => ({
      start,
      end,
      open: () => el(classes.filter(Boolean).join("."), attributes),
      close(node) {
        if (end !== mention.at(-1)) node.classList.add("unfinished");
        else for (const chain of numbered) node.append(tag(corpus, chain, numbers.get(chain)));
      },
    }));
  });
}
