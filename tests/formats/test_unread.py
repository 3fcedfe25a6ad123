import pytest
import samples
from running import run

PARSED = samples.conllu("1 Ann Ann 0 root Entity=(e1-person-1-)").replace("Ann\t_", "Ann\tPROPN")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (samples.CONLL_2012, "tags, parse trees, predicates, named entities"),
        (
            samples.CONLL_2012.replace("\t-\t*\t(1)", "\tBen\t*\t(1)"),
            "tags, parse trees, predicates, speakers, named entities",
        ),
        (PARSED, None),
        (PARSED.replace("Entity", "Bridge=e2<e1|Entity"), "bridging"),
        (samples.JSONLINES.replace("{", '{"speakers": [], '), "speakers"),
        *((plain, None) for plain in (samples.COREFUD, samples.CEREC, samples.JSONLINES)),
    ],
)
def test_convert_names_the_columns_that_it_drops(save, tmp_path, content, named):
    warning = run("convert", save("in", content), "-o", tmp_path / "out.jsonl").stderr
    assert warning.endswith(f"so they were left out: {named}.\n") if named else not warning
