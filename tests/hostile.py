"""Text that would do harm if any output read it as markup, and a corpus full of it."""

from corefer import Chain, Corpus, Document, Mention

ATTACKS = (
    "</script><script>window.harmed=1</script>",
    '<img/src="x"/onerror="window.harmed=1">',
    "<!--<script>",
    '"onfocus="window.harmed=1"autofocus="',
    "=SUM(A1)",
    r"\input{x}",
    "$x$",
    "{{7*7}}",
    "&amp;",
    "__proto__",
)
UNPRINTABLE = "\x1b[31m\ud800"


def hostile_corpus(name, *, joined=False):
    """Each attack is a token, a chain's label, a document's id, and a key and value of metadata."""
    documents = [
        Document.from_sentences(a, [[a, UNPRINTABLE, "and", a]], metadata={a: a, "outlet": a})
        for a in ATTACKS
    ]
    pairs = {a: [Mention(a, (n,), type=a) for n in (0, 3)] for a in ATTACKS}
    if joined:
        pairs = {ATTACKS[0]: [first for first, _ in pairs.values()]}
    return Corpus(documents, [Chain(label, own) for label, own in pairs.items()], name=name)
