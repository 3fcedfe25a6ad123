"""A thread as one table of nodes: header people, the mentions to link, and groups of either."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corefer.corpus import Mention
from corefer.mail.dates import read_date
from corefer.resolvers.mail.forms import Form
from corefer.resolvers.mail.messages import CUE, CUES, Described, Ints, Sort
from corefer.resolvers.mail.people import identify

FROM, TO, COPY = 1, 2, 4
_ROLES = {"from": FROM, "to": TO, "cc": COPY, "bcc": COPY}
GROUPS = ("to", "readers", "sender and to", "all", "list")
_LARGEST_GROUP = 60  # people; the "you" of a longer list is an audience, with a chain of its own
_FORMS = 6  # of one person


class Node(NamedTuple):
    sort: int
    message: int = -1
    form: Form = Form(())
    mention: Mention | None = None
    row: int = -1
    """The mention's row in the thread's joined arrays."""
    person: int = -1
    group: int = -1
    members: tuple[int, ...] = ()
    """The rows of a list's mentions, or the numbers of a header's people."""


def threads_of(described: Sequence[Described]) -> Iterator["Thread"]:
    threads = defaultdict(list)
    for message in described:
        threads[message.thread].append(message)
    return map(Thread, threads.values())


def _oldest_first(messages: list[Described]) -> list[Described]:
    """Quoted dates lack their zone, so neighbours vote. Mail is newest first unless they object."""
    days = [day for message in messages[:12] for day in read_date(message.date)[:1]]
    votes = sum((a < b) - (a > b) for a, b in pairwise(days))
    return messages if votes > 0 and days[0] < days[-1] else messages[::-1]


def _imply_readers(headers: list[dict[int, int]]) -> None:
    """List archives and "Ann wrote:" name no recipient. It is mostly the last other writer."""
    last: list[int] = []
    for roles in headers:
        writer = next((person for person, role in roles.items() if role & FROM), None)
        if writer is not None:
            last = [writer, *(person for person in last if person != writer)][:2]
            if list(roles.values()) == [FROM] and last[1:]:
                roles[last[1]] = TO


class Thread:
    """Messages are numbered from the oldest, and nodes in the order in which they are placed."""

    def __init__(self, messages: list[Described]) -> None:
        self.given = messages
        self.messages = messages = _oldest_first(messages)
        self.people, numbers = identify([message.participants for message in messages])
        self.roles: list[dict[int, int]] = [{} for _ in messages]
        self.entries: list[list[Mention]] = [[] for _ in self.people]
        forms = [dict.fromkeys(person.forms) for person in self.people]
        for message, people, roles in zip(messages, numbers, self.roles, strict=True):
            for who, person in zip(message.participants, people, strict=True):
                roles[person] = roles.get(person, 0) | _ROLES[who.role]
            for mention, place, form in message.entries:
                self.entries[people[place]].append(mention)
                forms[people[place]][form] = None
        _imply_readers(self.roles)
        nodes = [
            Node(Sort.PERSON, form=form, person=person)
            for person, aliases in enumerate(forms)
            for form in list(aliases)[:_FORMS]
        ]
        nodes += self._mentions_and_groups()
        self.nodes = nodes = sorted(nodes, key=lambda node: node.sort)
        table = [(n.sort, n.message, n.row, n.person, n.group) for n in nodes]
        self.sort, self.message, self.row, self.person, self.group = (
            np.array(table, np.int64).reshape(-1, 5).T
        )
        self._fill()

    def _mentions_and_groups(self) -> Iterator[Node]:
        row = 0
        for number, message in enumerate(self.messages):
            for at, mention in enumerate(message.mentions):
                yield Node(int(message.sorts[at]), number, message.forms[at], mention, row + at)
            for run in message.lists:
                rows = tuple(row + at for at in run if message.sorts[at] <= Sort.NAME)
                if 1 < len(rows) <= _LARGEST_GROUP:
                    yield Node(Sort.GROUP, number, group=GROUPS.index("list"), members=rows)
            row += len(message.mentions)
            for group, roles in enumerate((TO, TO | COPY, FROM | TO, FROM | TO | COPY)):
                members = self.having(number, roles)
                if message.mentions and 1 < len(members) <= _LARGEST_GROUP:
                    yield Node(Sort.GROUP, number, group=group, members=tuple(members))

    def having(self, message: int, roles: int) -> list[int]:
        """The people who have one of these roles in a message."""
        return [person for person, held in self.roles[message].items() if held & roles]

    def _fill(self) -> None:
        count, mentions = len(self.nodes), np.flatnonzero(self.row >= 0)
        rows = self.row[mentions]
        self.node_of_row: Ints = mentions[np.argsort(rows)]
        self.node_of_person: Ints = np.searchsorted(
            self.person[self.sort == Sort.PERSON], np.arange(len(self.people))
        )
        self.spots = np.zeros((count, 3), np.int64)
        self.cues = np.zeros((count, len(CUES)), np.float32)
        self.vectors = np.zeros((count, self.messages[0].vectors.shape[1]), np.float32)
        self.spots[mentions] = np.concatenate([m.spots for m in self.messages])[rows]
        self.cues[mentions] = np.concatenate([m.cues for m in self.messages])[rows]
        self.vectors[mentions] = np.concatenate([m.vectors for m in self.messages])[rows]
        self.place = self.row.copy()
        """Where a node stands among the mentions. A list stands where it ends."""
        for number in np.flatnonzero(self.group == GROUPS.index("list")):
            self.place[number] = row = self.nodes[number].members[-1]
            last = self.node_of_row[row]
            self.spots[number] = self.spots[last]
            self.cues[number, CUE["greeting"]] = self.cues[last, CUE["greeting"]]
        self.senders = np.array(
            [(*self.having(n, FROM), -1)[0] for n in range(len(self.messages))], np.int64
        )
