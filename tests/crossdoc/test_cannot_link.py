import numpy as np
import pytest

from corefer.crossdoc.constraints import different, disagreeing, wholes_and_parts
from corefer.crossdoc.name_matching import match_names
from corefer.crossdoc.summary import CHAIN, ORGANISATION, PERSON, PLACE
from corefer.model.traits import Mark, Owner
from corefer.text.names import parse_name


def name(words, type=PERSON):
    return parse_name(tuple(words.split()), type == PERSON)


def chain(type, *names, marks=0, country=0, owners=()):
    return type, [(name(words, type), 1) for words in names], marks, country, owners


def are_apart(*rows):
    """The first two."""
    chains = np.zeros(len(rows), CHAIN)
    chains["type"], names, chains["marks"], chains["country"], owners = zip(*rows, strict=True)
    matches = match_names(names)
    apart = different(chains, matches, names) | wholes_and_parts(chains, names)
    return (apart | disagreeing(chains, matches, owners))[0, 1]


def campaign(owner):
    return chain(ORGANISATION, owners=[Owner("campaign", name(owner))])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (chain(PERSON, "Lim Sun-ho", "Lim"), chain(PERSON, "Lim Sun-woo", "Lim")),
        (chain(PERSON, "Ann Lee", marks=Mark.ONE_PERSON), chain(PERSON, marks=Mark.PLURAL)),
        (chain(ORGANISATION, "Acme"), chain(ORGANISATION, marks=Mark.COORDINATION)),
        (chain(PERSON, country=1), chain(PERSON, country=2)),
        (campaign("Lee"), campaign("Roy")),
        (chain(PLACE, "Tarnwick"), chain(PLACE, "Upper Tarnwick")),
        (chain(PLACE, "Tarnwick"), chain(ORGANISATION, "Tarnwick Courier")),
        (chain(ORGANISATION, "Acme"), chain(ORGANISATION, "Acme Marine Engines")),
    ],
)
def test_chains_that_are_two(one, other):
    assert are_apart(one, other)
    assert are_apart(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (chain(PERSON, "Lim Sun-ho", "Lim"), chain(PERSON, "Lim")),
        (chain(PERSON, "Ann Lee", marks=Mark.ONE_PERSON), chain(PERSON)),
        (chain(PERSON, "Ann Lee", country=1), chain(PERSON, "Ann Lee", country=2)),
        (campaign("Lee"), campaign("Ann Lee")),
        (chain(ORGANISATION, "Acme"), chain(ORGANISATION, "Acme Marine Ltd")),
        (chain(ORGANISATION, "Congress"), chain(ORGANISATION, "U.S. Congress")),
    ],
)
def test_chains_that_may_be_one(one, other):
    assert not are_apart(one, other)


def test_an_article_that_shortens_a_name_vouches_for_the_others():
    short, long = "Acme", "Acme Marine Engines"
    rows = chain(ORGANISATION, short), chain(ORGANISATION, long), chain(ORGANISATION, long, short)
    assert not are_apart(*rows)
