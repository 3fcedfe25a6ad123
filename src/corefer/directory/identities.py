"""The stable id of a person or organisation: from its earliest address, or else from its name."""

from collections import Counter
from collections.abc import Iterator, Mapping

from corefer.directory.clusters import Cluster, NameRecord
from corefer.directory.wordings import compact, is_generic, without_affiliation
from corefer.text.ids import chain_id


def id_of_cluster(
    cluster: Cluster, name: str, forms: Counter[str], since: Mapping[str, str]
) -> str:
    """An organisation goes by its commonest name, since its addresses are only some desks'.

    Args:
        cluster: A person or organisation.
        name: What its entry is called.
        forms: How often it has each of its names.
        since: The date on which each address, by its key, first occurs.
    """
    if not cluster.is_person and forms:
        usual = min(forms, key=lambda form: (-forms[form], form))
        if not (is_generic(usual) and cluster.addresses):
            return _of_name(usual)
    # Quoted headers have Exchange and Notes addresses, and reach far back in one mailbox only.
    ranks = ((a.kind != "internet", since.get(a.key, ""), a.key) for a in cluster.addresses)
    return chain_id("address", min(ranks)[-1]) if cluster.addresses else _of_name(name)


def ids_of_record(record: NameRecord) -> Iterator[str]:
    """The ids that a record's cluster may have because of it."""
    yield from (chain_id("address", address.key) for address in record.addresses)
    if record.name and not (record.type == "PER" and record.addresses):
        yield _of_name(record.name)


def _of_name(name: str) -> str:
    return chain_id("correspondent", compact(without_affiliation(name)) or name)
