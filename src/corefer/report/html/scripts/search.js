// What a search means, and how well a text matches it.

const [IN_WORD, WORD_START, WHOLE_WORD] = [1, 2, 3];
const WORD_SIGN = /[\p{LC}\p{N}]/u; // scripts without case may also be without spaces
const SPELLED_ALIKE = { "‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', ς: "σ" };
const LOOSE = "-.,:'@/&_"; // signs that a corpus in tokens has spaces around

/** A text without case and accents, in which each character keeps its place. */
function folded(text) {
  const plain = (sign) => {
    const bare = sign.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    return bare.length === sign.length ? (SPELLED_ALIKE[bare] ?? bare) : sign;
  };
  return text.replace(/[^\0-\x7f]/gu, plain).toLowerCase();
}

/** An expression for words in a row, even across the end of a quoted line. */
function patternOf(words) {
  const signs = [...words.replace(/\p{M}/gu, "").replace(RegExp(` ?([${LOOSE}]) ?`, "g"), "$1")];
  const part = (sign, n) => {
    if (sign === " ") return "[\\s>]+";
    const literal = `\\u{${sign.codePointAt(0).toString(16)}}`;
    if (!LOOSE.includes(sign)) return `${literal}\\p{M}*`;
    return (n > 0 ? "[\\s>]*" : "") + literal + (n + 1 < signs.length ? "[\\s>]*" : "");
  };
  return signs.map(part).join("");
}

/** A word, which may be part of a longer one, or with `isWhole` a phrase of whole words. */
function termOf(words, isWhole) {
  const signs = [...words];
  const before = WORD_SIGN.test(signs[0]) ? `(?<!${WORD_SIGN.source})` : "";
  const after = WORD_SIGN.test(signs.at(-1)) ? `(?!${WORD_SIGN.source}|\\p{M})` : "";
  const middle = patternOf(words);
  const [whole, start, part] = [before + middle + after, before + middle, middle].map((source) =>
    RegExp(source, "u"),
  );
  const any = isWhole ? whole : part;
  const fit = (text) => {
    if (!any.test(text)) return 0;
    return whole.test(text) ? WHOLE_WORD : start.test(text) ? WORD_START : IN_WORD;
  };
  return { words, source: any.source, fit };
}

/**
 * The words of a search, and its phrases in quotation marks. Punctuation around a word is dropped,
 * as in `Lee, Ann <ann@mill.example>`. With `ofNames`, the order in `"Lee, Ann"` doesn't count.
 */
function termsOf(query, ofNames = false) {
  const text = oneLine(folded(query.normalize("NFC")));
  const bare = (word) => word.replace(/^[<(['"]*(?:mailto:|smtp:)?|[>)\]'",;:.!?]+$/g, "");
  const wordsIn = (part) => part.split(/[ ;<>]|,(?!\d)/).map(bare);
  const terms = text.split('"').flatMap((part, n) => {
    const isQuoted = n % 2 === 1;
    const isPhrase = isQuoted && !(ofNames && part.includes(","));
    return (isPhrase ? [part.trim()] : wordsIn(part))
      .filter((words) => /[\p{L}\p{N}\p{S}]/u.test(words))
      .map((words) => termOf(words, isQuoted));
  });
  const signs = text.replace(/["\p{M}]/gu, "").trim();
  return terms.length || !signs ? terms : [termOf(signs, false)];
}

/** The items whose score is above 0: the highest first, and otherwise in their order. */
function ranked(items, scoreOf) {
  const scored = items.map((item) => [item, scoreOf(item)]).filter(([, score]) => score > 0);
  return scored.sort((a, b) => b[1] - a[1]).map(([item]) => item);
}

const sumIfAll = (scores) => (scores.every(Boolean) ? scores.reduce((a, b) => a + b, 0) : 0);

/**
 * A function from a search and some of the items to those that match, the best first: a word of the
 * name, the start of one, the same in the other text, and last a part of a word.
 * An item's `keysOf`, such as addresses, find it whatever stands beside them, and only when whole.
 */
function nameSearch(items, { nameOf, textOf, keysOf = () => [] }) {
  const index = once(() =>
    items.map((item) => [folded(nameOf(item)), folded(textOf(item)), keysOf(item).map(folded)]),
  );
  return (query, some) => {
    const terms = termsOf(query, true);
    const given = [folded(query.trim()), ...terms.map(({ words }) => words).filter(isAddress)];
    const isInitial = ({ words }) => terms.length > 2 && /^\p{LC}$/u.test(words);
    const scoreOf = ({ number }) => {
      const [name, text, keys] = index()[number];
      const score = (term) =>
        Math.max([0, 2, 5, 6][term.fit(name)], [0, 1, 3, 4][term.fit(text)], isInitial(term));
      const isKeyed = keys.some((key) => given.includes(key));
      return sumIfAll(terms.map(score)) + (isKeyed ? 100 : 0);
    };
    return terms.length ? ranked(some, scoreOf) : some;
  };
}

const isAddress = (words) => /.@./.test(words);
