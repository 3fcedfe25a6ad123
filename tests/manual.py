"""The commands and Python blocks of the README and the docs, in the order of each page."""

import re
import shlex
from itertools import takewhile
from typing import NamedTuple

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_CODE = re.compile(r"^ *```(\w*)\n(.*?)^ *```|`([^`]+)`", re.DOTALL | re.MULTILINE)
_OURS = re.compile(r"(?:\w+=\S+ )*(?:corefer|corefer-scorer|make|python benchmarks/\S+)(?: |$)")
_CHOSEN = {"METRIC": "muc"}
_SHELL = ("|", ">", "2>", "&", "&&", ";")


class Example(NamedTuple):
    """`kind` is `python`, `line` for a command in a block, or `inline` for one in a sentence."""

    kind: str
    text: str

    def parts(self):
        """The variables that a command sets, and its words. Of `[a|b]`, `a` is taken."""
        words = list(takewhile(lambda w: w not in _SHELL, shlex.split(self.text, comments=True)))
        settings = list(takewhile(lambda word: "=" in word, words))
        chosen = (word.strip("[]").partition("|")[0] for word in words[len(settings) :])
        chosen = (_CHOSEN.get(word, word) for word in chosen)
        return dict(s.split("=", 1) for s in settings), [
            re.sub(r"\.\.\.$|…$", "", w) for w in chosen
        ]


def examples_in(text):
    for language, block, inline in _CODE.findall(text):
        if language == "python":
            yield Example("python", block)
        elif inline:
            if _OURS.match(line := " ".join(inline.split())) and " " in line:
                yield Example("inline", line)
        elif language in ("sh", "bash", "console", ""):
            lines = (
                line.strip().removeprefix("$ ") for line in block.replace("\\\n", "").split("\n")
            )
            yield from (Example("line", line) for line in lines if _OURS.match(line))
