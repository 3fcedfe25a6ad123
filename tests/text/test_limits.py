"""Each reader against each limit that applies to it."""

import gzip
import io
import json
import pickle
import re
import tarfile
import warnings

import pyarrow
import pyarrow.parquet
import pytest
import samples
from articles import read_articles
from hypothesis import given
from hypothesis import strategies as st
from mailboxes import mbox, stored, zipped
from running import run
from support import block, cells

import corefer
from corefer import CoreferWarning, InputError, UsageError
from corefer.text.limits import Limits, RefusedError, current_limits

LOW = 400
"""For the two sizes, the table sets this limit. Their defaults have a test of their own."""

RAISED = {
    "MESSAGE_BYTES": "1MB",
    "DOCUMENT_CHARACTERS": "5_000",
    "NESTING": "201",
    "EXPANSION": "100,000",
    "XML_ENTITIES": "1",
}
LONG = "w" * (LOW + 1)
PADDING = " " * 3_000_000
LISTS = "[" * 199 + "]" * 199  # 201 deep, two levels down
QUOTED = "> " * 201 + "core\n"
DIVS = "<div>" * 201 + "core"
QUOTES = "<blockquote>" * 201 + "core"
ECB = (
    '<Document doc_name="2_1ecb.xml"><token t_id="1" sentence="0">Ann</token>'
    "<Markables></Markables><Relations></Relations></Document>"
)
NESTED = ["(1"] * 201 + ["1)"] * 201
OWN = (
    '{"format": "corefer", "version": 1}\n'
    '{"type": "document", "id": "a", "text": "Ann", "metadata": {}}\n'
)
MENTIONS = json.dumps(
    [
        {
            "coref_chain": "a",
            "doc_id": "d",
            "sent_id": 0,
            "mention_id": "m",
            "tokens_number": [0],
            "tokens_text": ["Ann"],
            "tokens_str": "Ann",
        }
    ]
)


def ecb(xml):
    return {"2/2_1ecb.xml": xml, "sentences.csv": "Topic,File,Sentence Number\n2,1ecb,0\n"}


def deep_xml(xml):
    return xml.replace("<Relations>", "<Relations>" + "<a>" * 199 + "</a>" * 199)


def with_entity(xml):
    return xml.replace("<Document", '<!DOCTYPE d [<!ENTITY a "b">]><Document', 1)


def deep_list(records):
    return records.replace("{", f'{{"extra": {LISTS}, ', 1)


def parquet(rows=1, word="Ann", note=""):
    def packed(**columns):
        pyarrow.parquet.write_table(
            pyarrow.table(columns), data := io.BytesIO(), compression="zstd"
        )
        return data.getvalue()

    mention = {name: [value] * rows for name, value in json.loads(MENTIONS)[0].items()}
    return {
        "all_documents.parquet": packed(
            doc_id=["d"] * 2, sent_id=[0, 0], token_id=[0, 1], token=["Ann", word]
        ),
        "all_mentions.parquet": packed(**mention, note=[note] * rows),
    }


def tarred(content):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("a.txt")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def parts(depth):
    opening = "".join(
        f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(depth)
    )
    return f"Message-ID: <1@x.example>\nFrom: ann@x.example\n{opening}\ncore\n"


CORPORA = {
    "DOCUMENT_CHARACTERS": {
        **{name: re.sub("Zoë|Dam|Leeds", LONG, text) for name, text in samples.ALL.items()},
        "conllu": samples.COREFUD.replace("Zoë", LONG),
        "corefer": OWN.replace("Ann", LONG),
        "jsonlines": samples.JSONLINES.replace("Zoë", LONG),
        "mention-json": MENTIONS.replace("Ann", LONG),
        "barhom": samples.BARHOM.replace("Retreat", LONG),
        "wec": samples.WEC.replace("fair", LONG),
        "ecbplus": ecb(ECB.replace("Ann", LONG)),
        "meantime": samples.MEANTIME.replace("Mill", LONG),
        "parquet": parquet(word=LONG),
    },
    "NESTING": {
        "conll": cells("a", *NESTED),
        "unified": block("0/-/a", *(f"0/-/a 0 {n} w {cell}" for n, cell in enumerate(NESTED))),
        "cerec": block("a", *(f"w 1 2 Ann - - {cell}" for cell in NESTED)),
        "seed": block("a", *(f"w Ann - {cell}" for cell in NESTED)),
        "conllu": samples.conllu(*(f"{n} w Entity={cell}" for n, cell in enumerate(NESTED, 1))),
        "conllu parts": samples.conllu(
            *(f"{n + 1} w Entity=(e1[{n // 201 + 1}/2])" for n in range(402))
        ),
        "jsonlines spans": json.dumps(
            {"sentences": [["w"] * 402], "clusters": [[[n, 401 - n] for n in range(201)]]}
        ),
        "corefer": OWN.replace("{}", f'{{"a": {LISTS}}}'),
        "jsonlines": samples.JSONLINES.replace("{", f'{{"extra": [{LISTS}], ', 1),
        "mention-json": deep_list(MENTIONS),
        "barhom": deep_list(samples.BARHOM),
        "wec": deep_list(samples.WEC),
        "ecbplus": ecb(deep_xml(ECB)),
        "meantime": deep_xml(samples.MEANTIME),
    },
    "EXPANSION": {
        "zip": zipped({"a.jsonl": OWN + PADDING}),
        "parquet compression": parquet(note=PADDING),
        "parquet repeated strings": parquet(rows=5000, note=PADDING[:3000]),
    },
    "XML_ENTITIES": {"ecbplus": ecb(with_entity(ECB)), "meantime": with_entity(samples.MEANTIME)},
}
ARTICLES = {
    "DOCUMENT_CHARACTERS": {
        "bad.txt": LONG,
        "bad.md": LONG,
        "bad.html": f"<p>{LONG}",
        "bad.csv": f"id,text\n1,{LONG}\n",
        "bad.json": json.dumps([{"text": LONG}]),
        "bad.jsonl": json.dumps({"text": LONG}),
        "bad.zip": zipped({"a.txt": LONG}),
    },
    "NESTING": {
        "bad.md": QUOTED,
        "bad.html": DIVS,
        "bad.htm": QUOTES,
        "bad.json": deep_list('[{"text": "a b"}]'),
        "bad.jsonl": f'{{"text": "a b", "extra": [{LISTS}]}}\n',
    },
    "EXPANSION": {
        "bad.zip": zipped({"a.txt": "a" + PADDING}),
        "bad.txt.gz": gzip.compress(f"a{PADDING}".encode()),
        "bad.tgz": tarred(f"a{PADDING}".encode()),
    },
}
EMAILS = {
    "MESSAGE_BYTES": {
        "bad.eml": stored(LONG),
        "bad.mbox": mbox(stored(LONG)),
        "bad.txt": LONG,
        "bad.zip": zipped({"a.eml": stored(LONG)}),
        "bad.gz": gzip.compress(mbox(stored(LONG))),
        "bad.tgz": tarred(stored(LONG)),
    },
    "DOCUMENT_CHARACTERS": {
        "bad.eml": stored(LONG),
        "bad.mbox": mbox(stored(LONG)),
        "bad.txt": LONG,
    },
    "NESTING": {
        "bad.eml": stored(QUOTED),
        "bad.mbox": mbox(stored(QUOTED)),
        "bad.txt": QUOTED,
        "bad.html": DIVS,
        "bad-parts.eml": parts(201),
        "bad-elements.eml": stored(DIVS, Content_Type="text/html"),
        "bad-quotes.eml": stored(QUOTES, Content_Type="text/html"),
    },
    "EXPANSION": {
        "bad.zip": zipped({"a.eml": stored("a" + PADDING)}),
        "bad.gz": gzip.compress(mbox(stored("a" + PADDING))),
        "bad.tgz": tarred(stored("a" + PADDING)),
    },
}


def each_of(table):
    cases = [(limit, name) for limit, own in table.items() for name in own]
    return pytest.mark.parametrize(("limit", "name"), cases)


@pytest.fixture
def both(limit, monkeypatch):
    """Calls `refused` under the limit, and `accepted` once it is raised."""

    def check(refused, accepted):
        variable = f"COREFER_MAX_{limit}"
        if limit in ("MESSAGE_BYTES", "DOCUMENT_CHARACTERS"):
            monkeypatch.setenv(variable, str(LOW))
        assert variable in refused()
        monkeypatch.setenv(variable, RAISED[limit])
        assert accepted()

    return check


@each_of(CORPORA)
def test_a_corpus_over_a_limit_is_refused(both, save, tmp_path, limit, name):
    content = CORPORA[limit][name]
    for file, data in (content if isinstance(content, dict) else {"file": content}).items():
        save(f"bad/{file}", data)

    def refused():
        with pytest.raises(InputError) as error:
            corefer.read(tmp_path / "bad")
        assert error.value.place.startswith(str(tmp_path / "bad"))
        return error.value.remedy

    def accepted():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", CoreferWarning)
            return corefer.read(tmp_path / "bad").documents

    both(refused, accepted)


@each_of(ARTICLES)
def test_an_article_over_a_limit_is_skipped_and_listed(both, save, limit, name):
    save("news/good.txt", "Ann left.")
    folder = save(f"news/{name}", ARTICLES[limit][name]).parent

    def refused():
        skipped = "2 items" if name == "bad.tgz" else "1 item"  # the rest of a tar is lost too
        with pytest.warns(CoreferWarning, match=f"skipped {skipped}. news/bad") as caught:
            assert [document.id for document in read_articles(folder).documents] == ["good"]
        return str(caught[0].message)

    both(refused, lambda: len(read_articles(folder).documents) == 2)


@each_of(EMAILS)
def test_an_email_over_a_limit_is_skipped_counted_and_listed(both, save, tmp_path, limit, name):
    save("mail/good.eml", stored("Lunch?", Message_ID="<2@x.example>", Subject="Lunch"))
    folder = save(f"mail/{name}", EMAILS[limit][name]).parent

    def summary():
        printed = run("threads", folder, "-o", tmp_path / "out.jsonl", "--json").stdout
        return json.loads(printed)

    def refused():
        counts = summary()
        rows = (tmp_path / "out.dropped.csv").read_text().splitlines()[1:]
        assert (counts["threads_kept"], counts["dropped"]["unreadable"]) == (1, len(rows))
        assert all("mail/bad" in row for row in rows)
        return rows[0]

    both(refused, lambda: not summary()["dropped"].get("unreadable"))


@pytest.mark.parametrize(("limit", "text"), [("DOCUMENT_CHARACTERS", LONG), ("NESTING", QUOTED)])
def test_a_text_given_to_the_splitter(both, limit, text):
    def refused():
        with pytest.raises(InputError) as error:
            corefer.mail.split_thread(text)
        return error.value.remedy

    both(refused, lambda: corefer.mail.split_thread(text))


@pytest.mark.parametrize("limit", ["DOCUMENT_CHARACTERS"])
def test_a_text_given_in_python_is_skipped_and_listed(both, limit):
    def resolved():
        documents = ["Ann left.", f"Bo {LONG}", corefer.Document("third", LONG)]
        return corefer.resolve(documents, resolver=lambda documents, mentions: []).documents

    def refused():
        with pytest.warns(CoreferWarning, match="document 1, document third") as caught:
            assert len(resolved()) == 1
        return str(caught[0].message)

    both(refused, lambda: len(resolved()) == 3)


def test_the_defaults():
    assert current_limits() == Limits(
        message_bytes=67_108_864,
        document_characters=5_000_000,
        nesting=200,
        expansion=200,
        xml_entities=0,
    )


@pytest.mark.parametrize("value", ["0", "-1", "many", "2MB", "1.5", "9" * 5000, " "])
def test_a_setting_that_is_no_limit(monkeypatch, save, value):
    monkeypatch.setenv("COREFER_MAX_NESTING", value)
    for path in (
        save("a.conll", cells("a", "(1)")),
        save("a.jsonl", OWN),
        save("a.xml", samples.MEANTIME),
    ):
        with pytest.raises(UsageError, match=r"^COREFER_MAX_NESTING: .* is no limit"):
            corefer.read(path)
    mail = save("a.eml", stored())
    error = run("threads", mail, "-o", mail.with_suffix(".out"), status=2).stderr
    assert error.startswith("error: COREFER_MAX_NESTING")


def test_limits_that_are_sent_to_a_worker_override_its_own(monkeypatch):
    sent = pickle.dumps(Limits(nesting=7))
    monkeypatch.setenv("COREFER_MAX_NESTING", "9")
    with pickle.loads(sent).applied():
        assert current_limits().nesting == 7
    assert current_limits().nesting == 9


def depth_of(value):
    inner = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(depth_of, inner), default=0) if isinstance(inner, list) else 0


TRICKY = st.text('"\\[]{}é', max_size=5)


@given(
    st.recursive(
        TRICKY,
        lambda v: st.lists(v, max_size=3) | st.dictionaries(TRICKY, v, max_size=3),
        max_leaves=8,
    )
)
def test_brackets_in_strings_are_no_nesting(value):
    text, depth = json.dumps([value], ensure_ascii=False), depth_of([value])
    Limits(nesting=depth).check_json(text)
    with pytest.raises(RefusedError):
        Limits(nesting=depth - 1).check_json(text)
