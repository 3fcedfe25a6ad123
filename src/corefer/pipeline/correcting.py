"""Applying corrections to a result's chains: those of articles, and any that the directory lacks.

Splits come first, then merges, and then the other lines in their order.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from corefer.directory import Outcomes
from corefer.directory.corrections import Correction, Side
from corefer.directory.summaries import StoredMention
from corefer.pipeline.chain_ids import without_article
from corefer.pipeline.result import Draft, Result
from corefer.text.names import words_of
from corefer.text.naming import name_from

_Words = tuple[str, ...]


def correct(result: Result, outcomes: Outcomes) -> None:
    """The chains of the `result` must have their ids. `outcomes` has the corrections."""
    corrections = outcomes.corrections
    if not corrections.entries:
        return
    editor = _Editor(result, outcomes)
    for entry in corrections.of("split"):
        editor.split(entry)
    for entry in corrections.of("merge"):
        editor.merge(entry)
    for entry in corrections.of("rename", "type", "drop"):
        editor.edit(entry)


class _Editor:
    """Memory has the labels of the chains that the corrections name, and one chain at a time."""

    def __init__(self, result: Result, outcomes: Outcomes) -> None:
        self._result, self._outcomes, self._store = result, outcomes, result.directory_store
        entries = outcomes.corrections.entries
        self._wanted = {w for e in entries for side in (*e.phrases, *e.sides) for w in _keys(side)}
        self._last_words = {words[-1] for words in self._wanted}
        self._labels: dict[tuple[str, _Words], dict[str, None]] = defaultdict(dict)
        self._merged_into: dict[str, str] = {}
        is_left = any(not self._is_done(entry, side) for entry in entries for side in entry.sides)
        for draft in result.drafts(with_mail=is_left):
            self._index(draft)

    def split(self, entry: Correction) -> None:
        is_done = all(self._is_done(entry, side) for side in entry.sides)
        labels = {side: self._with(side, "ending") for side in self._sides(entry)}
        for side in labels:
            if not self._is_namesake(entry, side):
                labels[side] += [side.id] if side.id and self._result.draft(side.id) else []
            if labels[side]:
                self._outcomes.match(entry, side)
        counts = Counter(label for found in labels.values() for label in found)
        for draft in self._drafts([label for label, count in counts.items() if count > 1]):
            sides = [side for side in labels if draft.label in labels[side]]
            if not (draft.is_mail and is_done) and len(shares := _shares(draft, sides)) > 1:
                self._outcomes.changed.add(entry.line)
                named = _named_side(draft.name or "", sides)
                by_id = next((side for side in shares if side.id), None)
                main = by_id or (named if named in shares else next(iter(shares)))
                name = draft.name if named in (main, None) else _name_of(shares[main], main)
                self._put(draft._replace(name=name, mentions=shares.pop(main)))
                for side, mentions in shares.items():
                    self._put(Draft(None, _name_of(mentions, side), (), draft.is_mail, mentions))

    def merge(self, entry: Correction) -> None:
        """The chain has the id of the first side, or of an entry of the directory."""
        sides = (side for side in self._sides(entry) if not self._is_namesake(entry, side))
        drafts = self._drafts([label for side in sides for label in self._find(entry, side)])
        label = self._outcomes.merged_into.get(entry.line) if self._store and drafts else None
        others = [draft for draft in drafts if draft.label != label]
        listed = self._store.entry(label) if self._store and label else None
        main = self._result.draft(label) if label else None
        if listed and not main:
            main = Draft(label, listed.name, listed.addresses, True, [])
        if not others or not (main or others[1:]):
            return
        main = main or others.pop(0)
        names = Counter[str]()
        mentions: dict[object, StoredMention] = {}
        for draft in (main, *others):
            names[draft.name or ""] += len(draft.mentions)
            mentions = {(m.document, m.tokens): m for m in draft.mentions} | mentions
        for draft in others:
            self._result.remove_chain(draft.label or "")
            self._merged_into[draft.label or ""] = main.label or ""
        first = next(iter(mentions.values()))
        name = listed.name if listed else name_from(names, first.kind == "event")
        self._put(main._replace(name=name, mentions=list(mentions.values())))
        self._outcomes.changed.add(entry.line)

    def edit(self, entry: Correction) -> None:
        for draft in self._drafts([found for s in entry.phrases for found in self._find(entry, s)]):
            if entry.action == "drop":
                self._result.remove_chain(draft.label or "")
            elif entry.action == "rename" and draft.name != entry.value:
                self._put(draft._replace(name=entry.value))
            elif entry.action == "type" and any(m.type != entry.value for m in draft.mentions):
                for mention in draft.mentions:
                    mention.type = entry.value
                self._put(draft)
            else:
                continue
            self._outcomes.changed.add(entry.line)

    def _sides(self, entry: Correction) -> Iterator[Side]:
        """Each phrase, or the names that commas part it into if no chain has it whole."""
        for phrase in entry.phrases:
            parts = [] if self._with(phrase, "ending") else entry.parts_of(phrase)
            yield from parts or [phrase]

    def _find(self, entry: Correction, side: Side) -> list[str]:
        """The chain with an id, else all with a name, else the only one with such a mention."""
        is_done = self._is_done(entry, side)
        for labels in (
            [side.id] if side.id else self._with(side, "name"),
            self._with(side, "text"),
        ):
            drafts = [draft for draft in self._drafts(labels) if not (draft.is_mail and is_done)]
            drafts.sort(key=lambda draft: -len(draft.mentions))
            if found := [draft.label or "" for draft in drafts]:
                if found[1:] and not self._with(side, "name"):
                    self._outcomes.refuse(entry, side, "is a mention in several chains", found)
                    break
                self._outcomes.match(entry, side)
                return found
        return []

    def _is_done(self, entry: Correction, side: Side) -> bool:
        return (entry.line, side) in self._outcomes.in_directory

    def _is_namesake(self, entry: Correction, side: Side) -> bool:
        """The directory can't merge or split an entry whose id tells it from its namesakes."""
        if self._is_done(entry, side) or not (self._store and side.id):
            return False
        if listed := self._store.entry(side.id):
            problem = f"is one of several called {listed.name}, whom only an address tells apart"
            self._outcomes.refuse(entry, side, problem, [])
        return listed is not None

    def _with(self, side: Side, where: str) -> list[str]:
        return [*{label: None for words in _keys(side) for label in self._labels[where, words]}]

    def _drafts(self, labels: list[str]) -> list[Draft]:
        """Each chain once, under the label that it has now."""
        current: dict[str, None] = {}
        for label in labels:
            while label in self._merged_into:
                label = self._merged_into[label]
            current[label] = None
        return list(filter(None, map(self._result.draft, current)))

    def _put(self, draft: Draft) -> None:
        label = self._result.put_chain(draft)
        self._index(draft._replace(label=label))
        if self._store:
            self._store.recount(label, len(draft.mentions))

    def _index(self, draft: Draft) -> None:
        found = [("name", _words(draft.name or "")), *(("name", (a,)) for a in draft.addresses)]
        for text in {mention.text for mention in draft.mentions}:
            if not self._last_words.isdisjoint(words_of(text)):
                found += [("text", _words(text)), *(("ending", end) for end in _endings(text))]
        for key in found:
            if key[1] in self._wanted:
                self._labels[key][draft.label or ""] = None


def _words(text: str) -> _Words:
    return without_article(words_of(text))


def _keys(side: Side) -> list[_Words]:
    """Its words as they are written, and as "Lee, Ann" means them."""
    if side.address and "@" in side.address:  # another, such as AC/DC, may be a name as well
        return [(side.address,)]
    return list(filter(None, (_words(side.text), without_article(side.name))))


def _endings(text: str) -> set[_Words]:
    """The names that a mention may be of. "Mayor Ann Lee, 50" is one of Ann Lee, and of Lee."""
    spellings = words_of(text), words_of(text.partition(",")[0])
    return {words[start:] for words in spellings for start in range(len(words))}


def _named_side(text: str, sides: list[Side]) -> Side | None:
    """The side with the longest name that a mention ends in, or the only one that has its words."""
    endings = _endings(text)
    ending = [(len(key), side) for side in sides for key in _keys(side) if key in endings]
    if ending:
        return max(ending, key=lambda pair: pair[0])[1]
    having = [side for side in sides if (words := _words(text)) and {*words} <= {*side.name}]
    return having[0] if len(having) == 1 else None


def _shares(draft: Draft, sides: list[Side]) -> dict[Side, list[StoredMention]]:
    """A mention that names no side goes with the last one in its document that does, or the next.

    Where a side is the chain's id, the documents that name no other stay with it, and otherwise
    with the commonest.
    """
    named = [_named_side(mention.text, sides) for mention in draft.mentions]
    rest = next((side for side in sides if side.id), None)
    for at, mention in enumerate(draft.mentions):
        if rest and not named[at] and _words(mention.text) == _words(draft.name or ""):
            named[at] = rest
    counts = Counter(filter(None, named))
    rest = rest or max(sides, key=counts.__getitem__)
    pairs = list(zip(draft.mentions, named, strict=True))
    last = {mention.document: side for mention, side in reversed(pairs) if side}
    shares: dict[Side, list[StoredMention]] = defaultdict(list)
    for mention, side in pairs:
        last[mention.document] = side or last.get(mention.document, rest)
        shares[last[mention.document]].append(mention)
    return shares


def _name_of(mentions: list[StoredMention], side: Side) -> str:
    """The side's name as the text spells it, if it ever stands alone."""
    wordings = Counter(" ".join(mention.text.split()) for mention in mentions)
    if side.id:
        return name_from(wordings, mentions[0].kind == "event")
    spelled = Counter({text: n for text, n in wordings.items() if _words(text) in _keys(side)})
    return name_from(spelled, False) if spelled else side.text
