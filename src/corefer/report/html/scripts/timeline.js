// A small chart of how many things fall on each day, month or year.

const MOST_BARS = 72;
const LONGEST_LULL = 6; // in bars: a longer one is drawn as a break

/** Years, months and days: the length of such a date, and how to go on to the next. */
const PERIODS = [
  [10, (date) => date.setUTCDate(date.getUTCDate() + 1)],
  [7, (date) => date.setUTCMonth(date.getUTCMonth() + 1)],
  [4, (date) => date.setUTCFullYear(date.getUTCFullYear() + 1)],
];

/** {period, from, to, count} from the first of the sorted days to the last. A break is null. */
function binsOf(days, [length, advance]) {
  const counts = grouped(days, (day) => day.slice(0, length));
  const iso = (date) => date.toISOString().slice(0, 10);
  const bins = [];
  let next;
  const step = () => {
    const from = iso(next);
    advance(next);
    return { period: from.slice(0, length), from, to: iso(new Date(next - 1)), count: 0 };
  };
  for (const [period, members] of counts) {
    const start = new Date(period);
    if (isNaN(start)) continue;
    const lull = [];
    while (next < start && lull.length <= LONGEST_LULL) lull.push(step());
    next = start;
    bins.push(...(lull.length > LONGEST_LULL ? [null] : lull), {
      ...step(),
      count: members.length,
    });
  }
  return bins;
}

/** `days` are like `2024-05-15`. Bars within {from, to} stand out, and a click on one chooses it. */
function timeline(days, noun, { from, to }, choose) {
  const sorted = days.toSorted();
  const scales = PERIODS.map((period) => binsOf(sorted, period));
  const isDense = (bins) => bins.filter((bin) => !bin).length <= 1;
  const bins =
    scales.find((bins, n) => bins.length <= MOST_BARS && (n > 0 || isDense(bins))) ?? scales.at(-1);
  if (!bins.length) return null;
  const most = Math.max(...bins.map((bin) => bin?.count ?? 0));
  const column = (bin) => {
    if (!bin?.count) return el(bin ? "span" : "span.break");
    const title = `${spelledDay(bin.period)}: ${counted(bin.count, noun)}`;
    const isChosen = bin.from === from && bin.to === to;
    const isOutside = (from && bin.to < from) || (to && bin.from > to);
    const onclick = () => choose(isChosen ? { from: "", to: "" } : { from: bin.from, to: bin.to });
    const attributes = { type: "button", title, "aria-label": title, "aria-pressed": isChosen };
    return el(
      isOutside ? "button.outside" : "button",
      { ...attributes, onclick },
      bar(bin.count / most),
    );
  };
  const ends = new Set([bins[0], bins.at(-1)].map(({ period }) => spelledDay(period)));
  const node = el(
    "div.timeline",
    { role: "group", "aria-label": "Timeline" },
    el("div.bars", bins.map(column)),
    el(
      "div.axis",
      [...ends].map((end) => el("span", end)),
    ),
  );
  node.style.setProperty("--bars", bins.length);
  return node;
}
