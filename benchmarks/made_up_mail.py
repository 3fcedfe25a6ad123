"""A fictional mailbox of any size, as one mbox file.

python benchmarks/made_up_mail.py 2000 mail.mbox

The same seed gives the same bytes, and a smaller mailbox is the start of a larger one.
"""

# ruff: noqa: SIM905 (lists of words read best as text)

import argparse
import html
import quopri
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from email.utils import format_datetime
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

EMAILS_PER_PERSON = 20
DUPLICATES = 0.2  # of the emails: copies that a second user kept
NEW_THREADS = 0.4  # of the rest
DELETED = 0.1  # of the messages: only their quotes are left
OPEN_THREADS = 150
LONGEST_QUOTE = 6  # messages

FIRST_NAMES = {
    "she": "Ann Beth Carla Dora Elena Fiona Grace Hannah Irene Julia Karen Laura Maria Nina Olga"
    " Paula Rita Sara Tanya Vera Wendy Alice Bridget Clara Diana Emma Helen Judith".split(),
    "he": "Adam Boris Carl David Eric Frank George Henry Ivan James Kevin Louis Martin Neil Oscar"
    " Peter Ralph Simon Thomas Victor Walter Arthur Bruno Colin Dennis Edgar Felix".split(),
}
SYLLABLES = (
    "Ash Bram Cor Dun Eld Fen Gal Hol Ing Jar Kel Lud Mor Nor Oak Pen Quil Ros Sel Tor Ul Ver"
    " Wen Yar".split(),
    ["", *"a en er i ing o low".split()],
    "berg by combe dale field ford gate ham hurst ley mere more shaw stead ton wick worth".split(),
)
FIRMS = "Millbrook Quarrystone Larkfield Tidewell Copperleaf Northgale Fernhollow Bluecairn".split()
COMMON_SUBJECTS = ("Meeting", "Update", "Question", "Lunch", "Weekly report", "Invoice", "")
WORDS = {
    "thing": "contract budget schedule proposal invoice report draft forecast agenda permit audit"
    " shipment survey lease estimate order presentation memo licence inventory tender".split(),
    "kind": "revised final quarterly signed preliminary new annual updated original joint missing"
    " regional second detailed short pending corrected internal".split(),
    "verb": "review sign check approve update send discuss finish print confirm correct".split(),
    "did": "reviewed signed checked approved updated sent questioned finished rejected".split(),
    "day": "Monday Tuesday Wednesday Thursday Friday".split(),
    "town": "Alderby Brackwater Cressford Dunmere Eastwick Farrowgate Glenholt Harrowmere".split(),
    "state": "late ready incomplete fine unclear expensive urgent overdue acceptable".split(),
    "team": "legal finance sales planning support engineering purchasing transport".split(),
    "firm": FIRMS,
}
SENTENCES = (
    "I {did} the {kind} {topic} on {day}, and it looks {state} to me.",
    "Could you {verb} the {kind} {thing} before we meet in {town} on {day}?",
    "{name} {did} the {topic} last week, but {he} thinks that it is {state}.",
    "We should ask {name} whether {his} {team} team can {verb} the {thing}.",
    "{first} told me that {he} would {verb} {his} {kind} {thing} by {day}.",
    "The {team} group at {firm} wants {n} more days, because their {thing} is {state}.",
    "If you see {first} in {town}, please give {him} the {kind} {topic}.",
    "Our {kind} {thing} lists {n} items, and {firm} has {did} only {m} of them.",
    "Let me know if your {team} people can {verb} it by {day}.",
    "I spoke to {name} about the {topic}, and {he} will {verb} it with {firm}.",
    "{firm} {did} our {thing} for {town}, so they expect the {kind} {topic} soon.",
    "My {kind} {thing} is {state}, which is why I can't {verb} yours until {day}.",
    "As {first} said on {day}, section {m} of the {topic} is still {state}.",
    "Do you know who {did} the {kind} {thing} for the {town} office?",
    "We paid {n} dollars for the {thing}, and {name} says that {he} {did} it.",
    "Please {verb} page {m} of the {kind} {topic} and send it to {first} in {team}.",
    "It was {first} who {did} the {town} {thing}, so I will call {him} on {day}.",
    "You and I can {verb} the {thing} once {firm} has sent us their {kind} figures.",
)
SHORT_ANSWERS = ("Thanks.", "Sounds good.", "Will do.", "Fine with me.", "See below.")
NOTICE = (
    "This message is confidential and intended only for the addressee. If you have\n"
    "received it in error, please notify the sender and delete it. Any other use of\n"
    "this e-mail is prohibited."
)
_SLOT = re.compile(r"\{(\w+)\}")
_LINE = re.compile(r"(.{1,72})(?: |$)")


@dataclass(frozen=True)
class Person:
    first: str
    last: str
    pronoun: str
    firm: str
    signature: str
    has_outlook: bool
    writes_html: bool
    zone: timezone

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def address(self) -> str:
        return f"{self.first}.{self.last}@{self.firm}.example".lower()

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>"


@dataclass(frozen=True)
class Letter:
    id: str
    sender: Person
    to: list[Person]
    moment: datetime
    subject: str
    topic: str
    text: str
    parent: "Letter | None"

    def history(self) -> Iterator["Letter"]:
        letter: Letter | None = self
        while letter:
            yield letter
            letter = letter.parent


@lru_cache(maxsize=50_000)
def person(number: int) -> Person:
    rng = random.Random(number)
    pronoun = rng.choice(("she", "he"))
    first, last = rng.choice(FIRST_NAMES[pronoun]), "".join(map(rng.choice, SYLLABLES))
    firm = FIRMS[int(len(FIRMS) * rng.random() ** 3)]
    card = f"{first} {last}\n{rng.choice(WORDS['team']).title()} Manager, {firm} Ltd"
    card += f"\nPhone: 555-01{rng.randrange(100):02}"
    signature = rng.choice((first, f"Thanks,\n{first}", f"Regards,\n{card}", f"-- \n{card}"))
    if firm in FIRMS[1:3]:
        signature += f"\n\n{NOTICE}"
    zone = timezone(timedelta(hours=FIRMS.index(firm) % 4 - 8))
    return Person(
        first, last, pronoun, firm, signature, rng.random() < 0.6, rng.random() < 0.15, zone
    )


def somebody(rng: random.Random, population: int) -> Person:
    """By Zipf's law: the chance of a person falls with their number."""
    return person(int(3 * (population / 3 + 1) ** rng.random()) - 3)


def sentence(rng: random.Random, topic: str, other: Person) -> str:
    him, his = ("her", "her") if other.pronoun == "she" else ("him", "his")
    known = {"topic": topic, "name": other.name, "first": other.first, "he": other.pronoun}
    known |= {"him": him, "his": his, "n": str(rng.randrange(30, 900))}
    known["m"] = str(rng.randrange(2, 30))
    return _SLOT.sub(
        lambda slot: known.get(slot[1]) or rng.choice(WORDS[slot[1]]), rng.choice(SENTENCES)
    )


def letter(
    rng: random.Random, number: int, moment: datetime, parent: Letter | None = None
) -> Letter:
    population = 30 + number // EMAILS_PER_PERSON
    others = [somebody(rng, population) for _ in range(rng.choice((1, 1, 1, 2, 2, 3, 6)))]
    if parent is None:
        sender, to, topic = somebody(rng, population), others, rng.choice(WORDS["thing"])
        town, kind = rng.choice(WORDS["town"]), rng.choice(WORDS["kind"])
        subject = f"{town} {kind} {topic} {rng.randrange(1, 500)}"
        subject = rng.choice(COMMON_SUBJECTS) if rng.random() < 0.15 else subject
    else:
        sender, topic, is_forward = rng.choice(parent.to), parent.topic, rng.random() < 0.12
        to = others if is_forward else [parent.sender, *parent.to[: rng.choice((0, 9))]]
        mark = ("Re: ", "RE: ", "Fwd: ", "FW: ")[2 * is_forward + sender.has_outlook]
        subject = mark + parent.subject.rpartition(": ")[2]
    to = [each for each in dict.fromkeys(to) if each != sender] or [person(population)]
    if parent and rng.random() < 0.1:
        paragraphs = [rng.choice(SHORT_ANSWERS)]
    else:
        paragraphs = [rng.choice(("Hi {},", "{},", "Dear {},")).format(to[0].first)]
        for _ in range(rng.randint(1, 3)):
            other = somebody(rng, population)
            words = " ".join(sentence(rng, topic, other) for _ in range(rng.randint(2, 4)))
            paragraphs.append("\n".join(_LINE.findall(words)))
    text = "\n\n".join([*paragraphs, sender.signature])
    id = f"<{number}.{rng.getrandbits(32):08x}@{sender.firm.lower()}.example>"
    return Letter(id, sender, to, moment.astimezone(sender.zone), subject, topic, text, parent)


def with_quotes(own: Letter, depth: int = LONGEST_QUOTE) -> str:
    """The text, and below it what it answers, as the sender's mail program quotes."""
    if not (depth and (quoted := own.parent)):
        return own.text
    text, moment = with_quotes(quoted, depth - 1), quoted.moment.astimezone(own.sender.zone)
    if own.sender.has_outlook:
        return (
            f"{own.text}\n\n-----Original Message-----\n"
            f"From: {quoted.sender.last}, {quoted.sender.first}\n"
            f"Sent: {moment:%A, %B %d, %Y %I:%M %p}\n"
            f"To: {'; '.join(f'{p.last}, {p.first}' for p in quoted.to)}\n"
            f"Subject: {quoted.subject}\n\n{text}"
        )
    marked = "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
    return f"{own.text}\n\nOn {moment:%a, %b %d, %Y at %I:%M %p}, {quoted.sender} wrote:\n{marked}"


def content(rng: random.Random, own: Letter) -> str:
    """The fields that describe the body, and the body."""
    text = with_quotes(own) + "\n"
    plain = f"Content-Type: text/plain; charset=utf-8\n\n{text}"
    if own.sender.writes_html:
        page = "<html><body>" + html.escape(text).replace("\n", "<br>\n") + "</body></html>\n"
        rich = "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable"
        rich += f"\n\n{quopri.encodestring(page.encode()).decode()}"
        return rich if rng.random() < 0.2 else multipart("alternative", plain, rich)
    if rng.random() < 0.05:
        attached = f'Content-Type: application/pdf; name="{own.topic}.pdf"\n'
        attached += "Content-Transfer-Encoding: base64\n\n" + f"{'bWFkZSB1cCAu' * 6}\n" * 40
        return multipart("mixed", plain, attached)
    return plain


def multipart(kind: str, *parts: str) -> str:
    pieces = "".join(f"--part\n{part}\n" for part in parts)
    return f'Content-Type: multipart/{kind}; boundary="part"\n\n{pieces}--part--\n'


def entry(own: Letter, id: str, owner: Person, body: str) -> bytes:
    """An email as `owner` stored it. Outlook, as in Enron's day, writes no reply headers."""
    lines = [
        f"From {own.sender.address} {own.moment.ctime()}",
        f"Delivered-To: {owner.address}",
        f"Message-ID: {id}",
        f"Date: {format_datetime(own.moment)}",
        f"From: {own.sender}",
        "To: " + ",\n\t".join(map(str, own.to[:2])),
        *(["Cc: " + ",\n\t".join(map(str, own.to[2:]))] if own.to[2:] else []),
        f"Subject: {own.subject}",
    ]
    if own.parent and not own.sender.has_outlook:
        earlier = [each.id for each in islice(own.parent.history(), 10)]
        lines += [f"In-Reply-To: {earlier[0]}", "References: " + "\n\t".join(reversed(earlier))]
    return "\n".join([*lines, "MIME-Version: 1.0", body, ""]).encode()


def emails(seed: int = 0) -> Iterator[bytes]:
    """The entries of an mbox, without end."""
    rng = random.Random(seed)
    moment = datetime(2019, 1, 7, 9, tzinfo=timezone(timedelta()))
    answerable: list[Letter] = []
    to_copy: list[tuple[Letter, str]] = []
    for number in count():
        if to_copy and rng.random() < DUPLICATES:
            own, body = to_copy.pop(rng.randrange(len(to_copy)))
            id = rng.choice((own.id, f"<{number}.export@archive.example>"))
            yield entry(own, id, rng.choice(own.to), body)
            continue
        moment += timedelta(seconds=rng.randrange(20, 400))
        parent = None
        if answerable and rng.random() > NEW_THREADS:
            at = rng.randrange(len(answerable))
            parent = answerable[at] if rng.random() < 0.2 else answerable.pop(at)
        own = letter(rng, number, moment, parent)
        body = content(rng, own)
        answerable = [*answerable[-OPEN_THREADS:], own]
        if rng.random() > DELETED:
            to_copy = [*to_copy[-OPEN_THREADS:], (own, body)]
            yield entry(own, own.id, own.sender, body)


def write_mailbox(path: Path, size: int, seed: int = 0) -> Path:
    with path.open("wb") as stream:
        stream.writelines(islice(emails(seed), size))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("emails", type=int)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    write_mailbox(options.output, options.emails, options.seed)


if __name__ == "__main__":
    main()
