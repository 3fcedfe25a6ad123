"""MEANTIME in CAT XML. `REFERS_TO` links a mention to an instance, and its id links documents."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from corefer.corpus import Corpus, Document, Kind, Mention, Source
from corefer.formats import cat_xml
from corefer.formats.building import Labelled, named_chains
from corefer.text.files import File

_KINDS: dict[str, Kind] = {"EVENT_MENTION": "event", "ENTITY_MENTION": "entity"}
_WITHIN, _ACROSS = "intra-doc_annotation", "intra_cross-doc_annotation"
_TOPIC = "corpus_"
_ANNOTATED = 6  # headline, date and four sentences; in the rest, only chosen mentions are marked


def is_meantime(file: File) -> bool:
    return cat_xml.stated_name(file) is not None and any(f"<{t}" in file.text() for t in _KINDS)


def read_meantime(files: list[File]) -> Corpus:
    if any(_ACROSS in file.name.parts for file in files):  # the release has each article twice
        files = [file for file in files if _WITHIN not in file.name.parts]
    loose = {file.name.parts[-2:] for file in files if not file.in_archive}
    documents = []
    mentions: list[Labelled] = []
    for file in files:
        if file.in_archive and file.name.parts[-2:] in loose:  # it was unpacked where it lay
            continue
        root = cat_xml.parse(file)
        with cat_xml.checking_attributes(file):
            documents.append(document := _document(file, root))
            mentions += sorted(_mentions(root, document), key=lambda found: found.mention.tokens)
    return Corpus(tuple(documents), named_chains(mentions))


def _document(file: File, root: Element) -> Document:
    folder = file.name.parent.name
    topic = folder.removeprefix(_TOPIC) if folder.startswith(_TOPIC) else None
    document = Document.from_sentences(
        (root.get("doc_name") or file.name.name).removesuffix(".xml"),
        (words for _, words in cat_xml.numbered_sentences(root)),
        topic=topic,
        subtopic=topic,
        source=Source(file=str(file.name)),
        metadata={name: root.attrib[name] for name in ("url", "lang") if root.get(name)},
    )
    tokens = document.require_tokens()
    if len(tokens.sentences) <= _ANNOTATED:
        return document
    return replace(document, annotated=((0, tokens.ends[tokens.sentences[_ANNOTATED - 1][-1]]),))


def _mentions(root: Element, document: Document) -> Iterator[Labelled]:
    markables = cat_xml.markables_of(root)
    instances: dict[str, dict[str, Element]] = defaultdict(dict)
    for relation in root.iterfind("Relations/REFERS_TO"):
        for target in relation.iterfind("target"):
            instance = markables[target.attrib["m_id"]]
            label = instance.get("instance_id") or f"{document.id}/m{target.attrib['m_id']}"
            for source in relation.iterfind("source"):
                instances[source.attrib["m_id"]][label] = instance
    for markable, tokens in cat_xml.anchored(root):
        if markable.tag not in _KINDS:
            continue
        m_id, stated = markable.attrib["m_id"], markable.get("head", "").split()[-1:]
        head = next((n for n in tokens if document.words[n] in stated), None)
        for label, instance in (instances[m_id] or {f"{document.id}/m{m_id}": markable}).items():
            type = instance.get("ent_type") or instance.get("class") or None
            mention = Mention(document.id, tokens, head=head, kind=_KINDS[markable.tag], type=type)
            yield Labelled(label, mention, instance.get("TAG_DESCRIPTOR"))
