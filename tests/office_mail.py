"""A small, fictional mailbox with given chains, in which three people speak of Ken Lay."""

from dataclasses import replace

from support import corpus_of, marked

import corefer
from corefer import Message, Participant
from corefer.api.reporting import write_chains_report
from corefer.directory import link_threads

PEOPLE = {
    "ken": ("Ken Lay", "ken.lay@mill.example"),
    "zoe": ("Zoë Nicolay", "zoe.nicolay@mill.example"),
    "john": ("John Arnold", "john.arnold@mill.example"),
    "john2": ("John Arnold", None),
    "phil": ("Phillip K Allen", "pallen@mill.example"),
    "phil2": ("Phillip K Allen", "Phillip K Allen/HOU/Mill"),
    "ada": ("Ada Moss", "ada.moss@mill.example"),
    "bo": ("Bo Lund", "bo.lund@mill.example"),
    "cy": ("Cy Hart", "cy.hart@mill.example"),
    "team": ("Sales Team", "sales@mill.example"),
}
ALL = "ken zoe phil ada bo cy"
SPOKEN = '@Zoë , [Ken Lay|ken] says " no " . Turbine\ndeal is off , [he|ken] adds .'
LETTERS = [  # thread, day and time in 2001, sender, recipients, subject, body
    (1, "9 Apr 09:00", "phil2", "zoe", "[Ken Lay|ken] on stage", "Meet at the café ."),
    (2, "31 Jan 23:30", "john", "zoe", "=1+1", SPOKEN),
    (3, "5 Mar 09:00", "zoe", "phil", "Budget", "[Lay|ken] has signed the turbine order ."),
    (3, "1 Mar 09:00", "phil", "zoe ken", "Budget", "Dear [Ken|ken] ,\n" + "Costs rise .\n" * 60),
    (4, "2 May 09:00", "ken", "zoe", "Thanks", "[I|ken] thank the team ."),
    (5, "3 Jun 09:00", "john2", f"{ALL} zoe phil2", "Parking", "Can [you|*] [all|*] walk ?"),
    (6, "4 Jul 09:00", "ada", "zoe team", "A turbine", "None ."),
]


def letter(number, thread, date, sender, recipients, subject, body):
    """A message and its labelled mentions. Each chain stays within its thread."""
    keys = [sender, *recipients.split()]
    names = [f"[{PEOPLE[key][0]}|{key.rstrip('2')}]" for key in keys]
    header = f"From: {names[0]}\nTo: {' ; '.join(names[1:])}\nSubject: {subject}"
    text = f"{header}\n{body}".replace("*", "+".join(ALL.split()))
    document, labelled = marked(f"box/inbox/{number}", text, subtopic=f"box/inbox/t{thread}")
    people = [
        Participant(
            role="to" if n else "from",
            name=PEOPLE[key][0],
            address=PEOPLE[key][1],
            ranges=(document.range_of(labelled[n][1]),),
        )
        for n, key in enumerate(keys)
    ]
    lines = document.text.split("\n")
    end = len("\n".join(lines[:3]))
    message = Message(
        header=(0, end),
        body=(end + 1, len(document.text)),
        sender=people[0],
        recipients=people[1:],
        date=f"{date[:-6]} 2001 {date[-5:]} -0800",
        subject=lines[2].removeprefix("Subject: "),
    )
    document = replace(document, message=message, metadata={"folders": ["inbox"]})
    return document, [(f"{thread}/{label}", mention) for label, mention in labelled]


def write_office_report(path):
    corpus = corpus_of(*(letter(n, *parts) for n, parts in enumerate(LETTERS)))
    write_chains_report(
        path,
        name="office",
        documents=corpus.documents,
        chains=link_threads(corpus.documents, corpus.chains),
        directory=corefer.directory(corpus),
    )
