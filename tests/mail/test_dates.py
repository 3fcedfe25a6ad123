from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefer.mail.dates import read_date


@pytest.mark.parametrize(
    ("date", "readings"),
    [
        ("Mon, 3 May 2021 10:05:00 -0700 (PDT)", ["2021-05-03T10:05:00-07:00"]),
        ("Mon , 3 May 2021 10 : 05 : 00 - 0700 ( PDT )", ["2021-05-03T10:05:00-07:00"]),
        ("Monday, May 03, 2021 1:05 PM", ["2021-05-03T13:05:00+00:00"]),
        ("May 3, 2021, at 1:05 PM", ["2021-05-03T13:05:00+00:00"]),
        ("2021-05-03 13:05 GMT+02:00", ["2021-05-03T13:05:00+02:00"]),
        ("23/02/2001 15:50", ["2001-02-23T15:50:00+00:00"]),
        ("05/03/99 09:15 AM", ["1999-05-03T09:15:00+00:00", "1999-03-05T09:15:00+00:00"]),
        ("05.03.2021 09:15", ["2021-03-05T09:15:00+00:00", "2021-05-03T09:15:00+00:00"]),
        ("3. Mai 2021 09:15", ["2021-05-03T09:15:00+00:00"]),
        ("środa, 1 marca 2023 12:00", ["2023-03-01T12:00:00+00:00"]),
        ("Jumatano, 1 Machi 2023 12:00", []),
        ("May 3, 2021 at 1:05:00 PM UTC-5", ["2021-05-03T13:05:00-05:00"]),
        ("May 3, 2021 at 1:05 PM GMT+5:30", ["2021-05-03T13:05:00+05:30"]),
        ("May 3, 2021 at 1:05:00 PM PDT", ["2021-05-03T13:05:00-07:00"]),
        ("3. Mai 2021 um 09:15:00 MESZ", ["2021-05-03T09:15:00+02:00"]),
        ("yesterday", []),
        ("10:05", []),
        ("Mon, 31 Feb 2021 10:05:00 +0000", []),
        ("Mon, 3 May 9999 10:05:00 +0000", []),
    ],
)
def test_readings(date, readings):
    assert [moment.isoformat() for moment in read_date(date)] == readings


@given(
    st.datetimes(datetime(1971, 1, 1), datetime(2099, 1, 1)),
    st.sampled_from(["%A, %B %d, %Y %I:%M:%S %p", "%a, %b %d, %Y at %I:%M:%S %p"]),
    st.sampled_from(["%m/%d/%Y %I:%M:%S %p", "%d/%m/%Y %I:%M:%S %p"]),
)
def test_what_strftime_writes_is_read_back(moment, in_words, in_figures):
    expected = moment.replace(microsecond=0, tzinfo=UTC)
    assert read_date(moment.strftime(in_words)) == (expected,)
    assert expected in read_date(moment.strftime(in_figures))


PIECES = ["May", " ", "3", "2021", ":", "/", "+", "-", "99", "PM", "GMT", ",", ".", "9" * 30, "²"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_reading_has_a_zone(date):
    assert all(moment.utcoffset() is not None for moment in read_date(date))
