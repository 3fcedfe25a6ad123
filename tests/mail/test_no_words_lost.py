"""Every word that a person wrote in a stored email is in the output, or the email counts as unread.

Each seed makes a mailbox of questions, near copies of them, and answers that are typed above, into
or below a quote. The standard library writes the emails.
"""

import html
import random
import textwrap
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage

import pytest

import corefer

# So few words that an answer is often a word of its question.
WORDS = "yes no the mill wheel lease pay sign A B 500 Friday Cy we you or not by deposit".split()  # noqa: SIM905
SIGNS = [
    "👍",
    "👎",
    "€",
    "-500",
    "+500",
    "né",
    "да",
    "是",
    "di@kiln.example",
    "https://k.example/a",
    "x=20",
]
NOTICE = "This email is confidential. If you are not the intended recipient, notify the sender."
PEOPLE = ["Ann Lee <ann@mill.example>", "Bo Diaz <bo@forge.example>", "Cy Roth <cy@loom.example>"]
HEADERS = [
    "-----Original Message-----\nFrom: {who}\nSent: {when:%A, %B %d, %Y %I:%M %p}\nSubject: Mill\n",
    "On {when:%a, %b %d, %Y at %I:%M %p} {who} wrote:",
    "Am {when:%d.%m.%Y um %H:%M} schrieb {who}:",
    "---- On {when:%a, %d %b %Y %H:%M:%S %z} {who} wrote ----",
    "{who} wrote:",
    "",
]
UNREAD = ("encrypted", "expunged")
FORMS = ("plain", "plain", "html", "stub", "both", "rtf", "calendar", "attached", *UNREAD)


@dataclass(frozen=True)
class Written:
    """`phrases` are what must be found: the writer's own lines, and each line that they changed."""

    id: int
    who: str
    when: datetime
    lines: list[str]
    phrases: list[str]
    answers: int | None = None


def sentence(rng):
    return " ".join(rng.choices(WORDS, k=rng.randint(3, 14))) + rng.choice(".?")


def edited(rng, lines):
    """The lines with one word or sign typed into them, and that with the words before it."""
    at, word = rng.randrange(len(lines)), rng.choice(rng.choice((WORDS, SIGNS)))
    line = lines[at] + rng.choice(" \n") + word
    return [*lines[:at], line, *lines[at + 1 :]], " ".join(line.split()[-3:])


def question(rng, number):
    lines = [sentence(rng) for _ in range(rng.randint(1, 5))] + [f"\n{NOTICE}"] * rng.randrange(2)
    when = datetime(2021, 5, 13, 9, tzinfo=UTC) + timedelta(hours=rng.randrange(3))
    return Written(number, rng.choice(PEOPLE), when, lines, lines)


def near_copy(rng, number, original):
    lines, phrase = edited(rng, original.lines)
    return replace(original, id=rng.choice((number, original.id)), lines=lines, phrases=[phrase])


def answer(rng, number, original):
    own = [sentence(rng)]
    quoted, phrases, header = original.lines, own, rng.choice(HEADERS)
    if rng.random() < 0.8:
        quoted, phrase = edited(rng, quoted)
        phrases = [*own, phrase if header else phrase.split()[-1]]  # the rest is not repeated
    width = rng.choice((40, 72, 500))
    wrap = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False).wrap
    mark = "" if header.startswith("--") and rng.random() < 0.7 else "> "
    rows = [mark + row for line in "\n".join(quoted).split("\n") for row in wrap(line) or [""]]
    lines = [*own, "", header.format(who=original.who, when=original.when), *rows]
    when = original.when + timedelta(minutes=rng.randint(5, 90))
    parent = rng.choice((original.id, None))
    return Written(number, rng.choice(PEOPLE), when, ["\n".join(lines)], phrases, parent)


def stored(written, form):
    text = "\n".join(written.lines) + "\n"
    page = html.escape(text).replace("\n", "<br>")
    email = EmailMessage()
    email["From"], email["To"], email["Date"] = written.who, "team@mill.example", written.when
    email["Message-ID"], email["Subject"] = f"<{written.id}@mill.example>", "Mill"
    if written.answers is not None:
        email["In-Reply-To"] = f"<{written.answers}@mill.example>"
    if form == "html":
        email.set_content(page, "html")
    elif form in ("stub", "both"):
        email.set_content("This message is in HTML." if form == "stub" else text)
        email.add_alternative(page, "html")
    elif form == "rtf":
        units = memoryview(text.encode("utf-16-le")).cast("h")
        rtf = "{\\rtf1 " + "".join(f"\\u{unit}?" for unit in units) + "}"
        email.add_attachment(rtf.encode(), "application", "rtf", filename="rtf-body.rtf")
    elif form == "calendar":
        description = text.replace(",", "\\,").replace("\n", "\\n")
        event = f"BEGIN:VEVENT\nDESCRIPTION:{description}\nEND:VEVENT"
        email.set_content(f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n", "calendar")
    elif form == "attached":
        email.add_attachment(stored(written, "plain"), "application", "octet-stream")
    elif form == "encrypted":
        params = {"smime-type": "enveloped-data"}
        email.set_content(text.encode()[::-1], "application", "pkcs7-mime", params=params)
    else:
        email.set_content(text)
        email["X-Mozilla-Status"] = "0009" if form == "expunged" else "0001"
    return email.as_bytes()


def unwrapped(text):
    return " " + " ".join(word for word in text.split() if word.strip(">")) + " "


@pytest.mark.parametrize("seed", range(40))
def test_no_words_are_lost(tmp_path, seed):
    rng = random.Random(seed)
    emails = [question(rng, number) for number in range(3)]
    emails += [near_copy(rng, number, rng.choice(emails[:3])) for number in range(3, 5)]
    emails += [answer(rng, number, rng.choice(emails[:5])) for number in range(5, 12)]
    emails += rng.sample(emails, 2)
    rng.shuffle(emails)
    forms = rng.choices(FORMS, k=len(emails))
    for number, (written, form) in enumerate(zip(emails, forms, strict=True)):
        (tmp_path / f"{number}.eml").write_bytes(stored(written, form))
    result = corefer.threads(tmp_path, workers=1)
    output = "\0".join(unwrapped(document.text) for document in result.corpus.documents)
    reasons = {source.file: thread.reason for thread in result.dropped for source in thread.emails}
    for number, (written, form) in enumerate(zip(emails, forms, strict=True)):
        if form in UNREAD:
            assert reasons[f"{tmp_path.name}/{number}.eml"] == form
        else:
            assert [p for p in written.phrases if unwrapped(p) not in output] == [], number
