"""Fuzz corefer's own parsers with atheris. The only outcomes allowed are a result or our error.

python benchmarks/fuzzing.py [TARGET...] [--seconds 180] [--finds FOLDER]

Each target runs in a process of its own. A find is saved, once for each place in the code, and the
run goes on. The exit status is 1 if there was any.
"""

import argparse
import ast
import os
import random
import re
import resource
import signal
import subprocess
import sys
import time
import traceback
import warnings
import zlib
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

TESTS = Path(__file__).parent.parent / "tests"
sys.path.append(str(TESTS))

OWN = [f"corefer.{name}" for name in ("corpus", "formats", "mail", "text")]
with atheris.instrument_imports(include=OWN):
    from corefer import CoreferError, CoreferWarning
    from corefer.formats.reading import read_path
    from corefer.mail.dates import read_date
    from corefer.mail.participants import combine, read_participants, read_sender
    from corefer.mail.splitting.messages import cut_thread, read_fields, read_message, split_thread
    from corefer.text.decoding import decode

MEMORY = 2 << 30  # bytes of address space
SLOWEST = 5  # CPU seconds for one input, instrumented
LONGEST = 2000  # bytes of a mutated input
STRETCHED = 30_000  # bytes; one input in RARELY has a piece repeated, to show superlinear time
RARELY = 300
SCRATCH = Path("input")
ODD = [*'\n\t #()[]<>|"-_/:;,@=%0²٣İ\xa0\x1c\u2028', "", "9" * 30, "1-2", "0.1", "1.0", "[1/2]"]


def corpus_in(*formats):
    def read(data):
        SCRATCH.write_bytes(data)
        try:
            corpus = read_path(SCRATCH, formats[len(data) % len(formats)])
        except CoreferError as error:
            assert str(SCRATCH) in error.place, error
            raise
        for mention in corpus.mentions():
            corpus.text_of(mention)
        for document in corpus.documents:
            if document.message:
                check_ranges(document.message, document.text)

    return read


def check_ranges(message, text):
    named = [where for person in message.participants for where in person.ranges]
    for start, end in filter(
        None, (message.header, message.body, message.footer, *message.gaps, *named)
    ):
        assert 0 <= start <= end <= len(text)


def splitter(data):
    text = decode(data)
    readers = (split_thread, split_thread, cut_thread, lambda t: [read_message(t), read_fields(t)])
    for message in readers[len(data) % len(readers)](text):
        check_ranges(message, text)


def addresses(data):
    text = decode(data)
    first, _, second = text.partition("|")
    people = combine(read_participants(first, "to"), read_participants(second, "to"))
    for person in (*people, *read_sender(text)):
        assert person.name or person.address
        assert all(0 <= start < end <= len(text) for start, end in person.ranges)
    read_date(text)


def samples(*names):
    import samples

    return [getattr(samples, name) for name in names]


def strings_in(*files):
    """The fictional mail that the tests have."""
    nodes = (node for file in files for node in ast.walk(ast.parse((TESTS / file).read_bytes())))
    found = (node.value for node in nodes if isinstance(node, ast.Constant))
    return sorted({value for value in found if isinstance(value, str) and len(value) > 12})


def conll_seeds():
    plain, cattan, unified = samples("CONLL_2012", "CATTAN", "UNIFIED")
    return [plain, cattan, unified, plain.replace("(nw/gazette/00/story); part 00", "topic:")]


TARGETS = {
    "conll": (corpus_in(None, None, "conll", "unified"), conll_seeds),
    "conll-mail": (
        corpus_in(None, None, "cerec", "email-seed"),
        lambda: samples("CEREC", "SEED", "UNIFIED_MAIL"),
    ),
    "conllu": (
        corpus_in(None, "conllu"),
        lambda: [*samples("COREFUD"), "1\tAnn\tAnn\t_\t_\t_\t0\troot\t_\tEntity=(e1)\n"],
    ),
    "splitter": (splitter, lambda: strings_in("mail/test_splitting.py")),
    "addresses": (addresses, lambda: strings_in("mail/test_participants.py", "mail/test_dates.py")),
}


class TooSlow(BaseException):
    """No parser's `except` may catch it."""


def interrupt(*_):
    raise TooSlow


def mutated(data, size, seed):
    """Most changes of a byte break a row, so two in three move whole words or lines."""
    dice = random.Random(seed)
    if not data or not (way := dice.randrange(3)):
        return atheris.Mutate(data, size)
    parts = re.findall(rb"[\w\x80-\xff]+|\W", data) if way == 1 else data.splitlines(keepends=True)
    at = dice.randrange(len(parts))
    new = dice.choice(ODD).encode() if dice.randrange(3) == 0 else dice.choice(parts)
    parts[at : at + dice.randrange(2)] = [new]
    return b"".join(parts)[:size]


def stretched(data):
    dice = zlib.crc32(data)
    if not data or dice % RARELY:
        return data
    start = (dice >> 9) % len(data)
    piece = data[start : start + 2 ** ((dice >> 24) % 7)]
    return data[:start] + piece * (STRETCHED // len(piece)) + data[start:]


def fuzz(name, seconds, finds):
    parse, seeds = TARGETS[name]
    Path("seeds").mkdir()
    for number, seed in enumerate(seeds()):
        Path("seeds", str(number)).write_bytes(seed.encode(errors="replace"))
    counts, places = Counter(), set()
    deadline = time.process_time() + seconds

    def one(data):
        data = stretched(data)
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOWEST)
        try:
            parse(data)
            counts["results"] += 1
        except CoreferError:
            counts["refusals"] += 1
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            counts["failures"] += 1
            frames = traceback.extract_tb(error.__traceback__)
            last = [frame for frame in frames if frame.name != "interrupt"][-1]
            place = f"{name}-{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
            if place not in places:
                places.add(place)
                finds.mkdir(parents=True, exist_ok=True)
                (finds / place).write_bytes(data)
                (finds / f"{place}.log").write_text(traceback.format_exc(), errors="replace")
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() > deadline:  # libFuzzer's own limit goes by the clock
            outcomes = (f"{counts[kind]:,} {kind}" for kind in ("results", "refusals", "failures"))
            print(
                f"{name}: {counts.total():,} inputs,",
                ", ".join(outcomes),
                *sorted(places),
                flush=True,
            )
            os._exit(bool(places))

    warnings.simplefilter("ignore", CoreferWarning)
    signal.signal(signal.SIGVTALRM, interrupt)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    atheris.Setup(
        [name, "seeds", f"-max_len={LONGEST}", "-seed=1", "-verbosity=0", "-len_control=0"],
        one,
        custom_mutator=mutated,
    )
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS), help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=180, help="CPU time for each target")
    parser.add_argument("--finds", type=lambda name: Path(name).resolve(), default="build/fuzzing")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.here:
        fuzz(given.targets[0], given.seconds, given.finds)
    statuses = []
    for name in given.targets:
        flags = ["--here", f"--seconds={given.seconds}", f"--finds={given.finds}"]
        with TemporaryDirectory() as folder:
            command = [sys.executable, Path(__file__).resolve(), name, *flags]
            statuses.append(subprocess.run(command, cwd=folder, check=False).returncode)
    sys.exit(any(statuses))


if __name__ == "__main__":
    main()
