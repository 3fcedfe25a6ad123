"""However a file is damaged, it is read or refused with a message. It never ends in a traceback."""

import re

import pytest
import samples
from hypothesis import given, settings
from hypothesis import strategies as st

import corefer
from corefer import CoreferError

SAMPLES = {
    **samples.ALL,
    "corefud": samples.COREFUD,
    "meantime": samples.MEANTIME,
    "jsonlines": samples.JSONLINES,
    "barhom": samples.BARHOM,
    "wec": samples.WEC,
    "grouped": samples.CONLL_2012.replace("(nw/gazette/00/story); part 00", "topic:"),
}
PIECES = ["", "\n", "\t", "#", "(", ")", "|", '"', "-", "0", "9" * 30, "²", "[]", "null", "1-99"]
EDITS = st.lists(st.tuples(st.integers(0, 10_000), st.sampled_from(PIECES)), min_size=1, max_size=3)


@pytest.mark.filterwarnings("ignore::corefer.CoreferWarning")
@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=20)
@given(edits=EDITS)
def test_damage_is_read_or_refused(tmp_path_factory, name, edits):
    parts = re.findall(r"\w+|\W", SAMPLES[name])
    for at, piece in edits:
        parts[at % len(parts)] = piece
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_text("".join(parts), encoding="utf-8")
    try:
        corpus = corefer.read(path)
    except CoreferError as error:
        assert "damaged" in error.place and error.cause and error.remedy
    else:
        assert corpus.documents
