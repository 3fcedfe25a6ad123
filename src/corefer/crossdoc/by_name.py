"""Joining clusters of entities by their names alone, whatever their story."""

from collections import Counter, defaultdict

import numpy as np

from corefer.crossdoc.blocking import stories_of
from corefer.crossdoc.collection import Collection
from corefer.crossdoc.summary import FEMALE, MALE, ORGANISATION, PERSON, PLACE
from corefer.model.discourse import Ints
from corefer.text.countries import country_named
from corefer.text.names import Name
from corefer.text.nicknames import FULL_NAMES

_USUAL = 4  # times the mentions of all other bearers of a surname


def join_by_name(collection: Collection, labels: Ints) -> Ints:
    """New labels for the collection's chains. A "he" and a "she" stay two, even with one name."""
    names: dict[int, Counter[tuple[Name, int]]] = defaultdict(Counter)
    named = np.flatnonzero(collection.name >= 0)
    columns = labels, collection.name, collection.chains["type"], collection.chains["nouns"]
    for label, name, type, count in zip(*(c[named].tolist() for c in columns), strict=True):
        names[label][collection.names[name], type] += count
    sexes = collection.sexes(labels)
    sizes = np.bincount(labels, collection.chains["size"], len(labels))
    joined = np.arange(len(labels))
    bearers: dict[object, list[int]] = defaultdict(list)
    people: dict[int, Name] = {}
    surnamed: dict[int, str] = {}
    for label in sorted(names, key=lambda label: -sizes[label]):
        name, type = max(names[label], key=lambda key: (len(key[0].parts) > 1, names[label][key]))
        if key := _unique(name, type):
            fitting = (
                other for other in bearers[key] if sexes[other] | sexes[label] != MALE | FEMALE
            )
            joined[label] = first = next(fitting, label)
            sexes[first] |= sexes[label]
            if first == label:
                bearers[key].append(label)
                people |= {label: name} if type == PERSON else {}
        elif type == PERSON:
            surnamed[label] = name.parts[0]
    labels = joined[labels]
    return _join_surnames(collection, labels, sexes, people, surnamed) if surnamed else labels


def _unique(name: Name, type: int) -> tuple[object, ...] | None:
    """A key for a name that means the same anywhere. One word is enough for a place or a firm."""
    first, last = name.parts[0], name.parts[-1]
    if country := country_named(name):
        return (country,)
    if type == PERSON:
        formal = full[0] if len(full := FULL_NAMES.get(first, ())) == 1 else first
        return (
            (formal, last, name.generation == "jr")
            if len(name.parts) > 1 and len(first) > 1
            else None
        )
    return name.parts if len(name.parts) > 1 or type in (ORGANISATION, PLACE) else None


def _join_surnames(
    collection: Collection,
    labels: Ints,
    sexes: np.ndarray,
    people: dict[int, Name],
    surnamed: dict[int, str],
) -> Ints:
    """Someone with only a surname joins the bearer whom the articles mostly mean by it.

    That bearer must be in another article of the story, or in several stories. An article that has
    both chains has told them apart.
    """
    story = stories_of(len(collection.offsets) - 1, collection.neighbours)
    articles = defaultdict(set)
    for chain in np.flatnonzero(collection.name >= 0).tolist():
        articles[int(labels[chain])].add(int(collection.article[chain]))
    sizes, joined = np.bincount(labels, collection.chains["size"]), np.arange(len(labels))
    bearers = defaultdict(list)
    for label, name in people.items():
        for part in {name.parts[0], name.parts[-1]}:  # in some names the family's comes first
            bearers[part].append((label, set(story[list(articles[label])].tolist())))
    for label, surname in surnamed.items():
        stories = set(story[list(articles[label])].tolist())
        fitting = [b for b in bearers[surname] if sexes[b[0]] | sexes[label] != MALE | FEMALE]
        near = [bearer for bearer, theirs in fitting if theirs & stories]
        known = [bearer for bearer, theirs in fitting if len(theirs) > 1]
        if not (near or known):
            continue
        best = max(near or known, key=sizes.__getitem__)
        others = sizes[near or [bearer for bearer, _ in fitting]].sum() - sizes[best]
        if sizes[best] >= _USUAL * others and not articles[best] <= articles[label]:
            joined[label] = best
    return np.asarray(joined[labels])
