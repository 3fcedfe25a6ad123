"""Functions for workers, which import them by name."""

import os
import signal
from pathlib import Path

from corefer.exceptions import InputError, warn
from corefer.runner import Item, Provisional, open_run
from corefer.text.limits import current_limits


def items(loads):
    return (Item(repr(load).encode(), load, 1) for load in loads)


def square(number):
    return b"%d" % number**2


def squares(run, numbers, function=square, **options):
    return list(map(int, run.map("Squaring", function, items(numbers), shard_weight=3, **options)))


def fussy(number):
    if number == 10:
        raise InputError("item 10", "it is too round", "Leave it out")
    if number < 0:
        warn("a number is negative")
    return square(number)


def die_once(mark, number):
    if number == 7 and not Path(mark).exists():
        Path(mark).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return square(number)


def die(number):
    os.kill(os.getpid(), signal.SIGKILL)


def doubtful(number):
    return (Provisional if number == 3 else bytes)(square(number))


def nested(number):
    with open_run(None, workers=1) as run:
        return b"%d" % squares(run, [number])[0]


def is_deaf(_):
    return b"%d" % (signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, ()))


def process_id(_):
    return b"%d" % os.getpid()


def allowed_growth(_):
    from loky import process_executor

    return b"%d" % process_executor._MAX_MEMORY_LEAK_SIZE


def missing_file(_):
    return Path("no such file").read_bytes()


def nesting(_):
    return b"%d" % current_limits().nesting


def read_copy(shared, _):
    return (shared.copy / "part/weights").read_bytes()
