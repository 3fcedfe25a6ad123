from collections import Counter

import pytest
from marked_mail import encoded_threads, linked, partition
from support import corpus_of

from corefer.exceptions import InputError
from corefer.resolvers.mail import MailLinker
from corefer.training.editions import families_of
from corefer.training.mail import train_mail_linker
from corefer.training.mail.encoded import Encoded

pytest.importorskip("torch")


def thread(a, b, firm):
    """In this scheme, unlike the shipped one, "we" is always the writer alone."""
    return [
        f"From: {{{b}|b}}\nTo: {{{a}|a}}\nSubject: Re: Plan\n\n"
        f"{{We|b}} think that {{you|a}} should ask {{{firm}|f}}.",
        f"From: {{{a}|a}}\nTo: {{{b}|b}}\nSubject: Plan\n\n"
        f"Can {{you|b}} tell {{me|a}} if {{{firm}|f}} wrote to {{us|a}}?",
    ]


TAUGHT = thread("Ann Lee", "Bo Roy", "Millco"), thread("Cy Dunn", "Di Fox", "Bankly")


def train(folder, *corpora, **options):
    train_mail_linker(corpora, folder / "mail.npz", members=2, **options)
    return (folder / "mail.npz").read_bytes()


def test_a_tiny_corpus_teaches_its_own_scheme(tmp_path):
    train(tmp_path, encoded_threads(*TAUGHT, width=8))
    unseen = encoded_threads(thread("Ed Gray", "Flo Hart", "Shipwell"), width=8)
    assert partition(linked(MailLinker(tmp_path / "mail.npz"), unseen)) == partition(unseen.corpus)


def test_the_seed_fixes_the_weights_and_test_documents_change_nothing(tmp_path):
    taught = encoded_threads(*TAUGHT, width=8)
    kept_back = encoded_threads(thread("Ed Gray", "Flo Hart", "Shipwell"), width=8, split="test")
    weights = train(tmp_path / "a", taught)
    assert train(tmp_path / "b", taught, kept_back) == weights
    assert train(tmp_path / "c", taught, seed=1) != weights


@pytest.mark.parametrize(
    "corpora",
    [
        [],
        [Encoded(corpus_of(), {})],
        [encoded_threads(["Hello."], width=8)],
        [encoded_threads(*TAUGHT, width=8, split="test")],
    ],
)
def test_nothing_to_learn_from_is_refused(tmp_path, corpora):
    with pytest.raises(InputError, match="no mention has another"):
        train(tmp_path, *corpora)


def test_each_seed_thread_is_in_the_family_of_its_other_edition(real):
    families = families_of([real("cerec/seed.43.unified.conll"), real("email-seed")])
    cerec, seed = (Counter(f for key, f in families.items() if key[0] == n) for n in (0, 1))
    assert len(cerec) == 43
    assert cerec.keys() <= seed.keys()
