"""Closed classes of English words, and lemmas."""

from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = word_set(
    """
    a about above after again against ain all am an and any are aren aren't as at be because been
    before being below between both but by can couldn couldn't d did didn didn't do does doesn
    doesn't doing don don't down during each few for from further had hadn hadn't has hasn hasn't
    have haven haven't having he her here hers herself him himself his how i if in into is isn
    isn't it it's its itself just ll m ma me mightn mightn't more most mustn mustn't my myself
    needn needn't no nor not now o of off on once only or other our ours ourselves out over own re
    s same shan shan't she she's should should've shouldn shouldn't so some such t than that
    that'll the their theirs them themselves then there these they this those through to too under
    until up ve very was wasn wasn't we were weren weren't what when where which while who whom why
    will with won won't wouldn wouldn't y you you'd you'll you're you've your yours yourself
    yourselves
    """
)
"""The 179 words of NLTK's English list, on which the published phrasing diversity rests."""

FIRST_SINGULAR = word_set("i me my mine myself")
FIRST_PLURAL = word_set("we us our ours ourselves")
SECOND_PERSON = word_set("you your yours yourself yourselves")
MASCULINE = word_set("he him his himself")
FEMININE = word_set("she her hers herself")
NEUTER = word_set("it its itself")
THIRD_PLURAL = word_set("they them their theirs themselves")
THIRD_PERSON = MASCULINE | FEMININE | NEUTER | THIRD_PLURAL
PRONOUNS = (FIRST_SINGULAR | FIRST_PLURAL | SECOND_PERSON | THIRD_PERSON) | word_set(
    "this that these those who whom whose which"
)
PRONOUN_LOOKALIKES = word_set("US IT WHO")

DETERMINERS = word_set(
    "a an another any each every her his its my no our some that the their these this those your"
)
OBJECT_PRONOUNS = word_set("he herself him himself i it itself me she them themselves they us we")
PREPOSITIONS = word_set(
    """
    aboard about above across after against along alongside amid among around as at away before
    behind below beneath beside between beyond by despite down during except for from in including
    inside into like near of off on onto out outside over per since than through throughout till to
    toward towards under until up upon versus via with within without
    """
)
CONJUNCTIONS = word_set("and but nor or")
COORDINATORS = word_set("and or")
SUBORDINATORS = word_set(
    "although because how if that though what when where whether which while who whom whose why"
)
AUXILIARIES = word_set(
    """
    'd 'll 're 've am are be been being ca can could did do does had has have having is may might
    must shall should was were will wo would
    """
)
ADVERBS = word_set(
    """
    ago ahead already also back earlier even ever here just later n't never not now still there yet
    """
)
NAME_PARTICLES = word_set("al bin da de del della der di du el ibn la le van von")
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = word_set(
    "january february march april may june july august september october november december"
)

# The dictionary reads these as nouns or adjectives.
_ALSO_VERB_FORMS = {
    "bent": "bend",
    "bit": "bite",
    "bound": "bind",
    "broke": "break",
    "felt": "feel",
    "left": "leave",
    "rose": "rise",
    "shook": "shake",
    "shot": "shoot",
    "thought": "think",
    "won": "win",
}


def is_word(token: str) -> bool:
    """Whether a token has a letter or a digit."""
    return token.isalnum() or any(map(str.isalnum, token))


@lru_cache(maxsize=1 << 16)
def lemma_of(word: str) -> str:
    """A word's lemma. Names that the dictionary knows, or doesn't know at all, keep their case."""
    import simplemma

    if not word.strip() or (word.isupper() and len(word) > 1):  # "US" isn't "we"
        return word
    try:
        return simplemma.lemmatize(word.lower() if word.lower() in STOP_WORDS else word, lang="en")
    except UnicodeEncodeError:  # half of a surrogate pair
        return word


def is_plural(noun: str) -> bool:
    """Whether a common noun is in the plural. One that has a capital may be a name, and isn't."""
    is_inflected = noun.endswith(("s", "men", "children")) and lemma_of(noun) != noun
    return noun.islower() and (is_inflected or noun == "people")


@lru_cache(maxsize=1 << 16)
def is_in_dictionary(word: str) -> bool:
    """Whether English has a word, be it a common one or a well-known name."""
    import simplemma

    return word.isascii() and word.isalpha() and simplemma.is_known(word, lang="en")


def is_common_word(word: str) -> bool:
    """Whether a word in lower case is in the dictionary, and not only as a name."""
    return is_in_dictionary(word) and lemma_of(word).islower()


def verb_lemma_of(word: str) -> str:
    """The lemma of a word that names an event, whose capitals are a headline's."""
    return _ALSO_VERB_FORMS.get(word.lower()) or lemma_of(word.lower()).lower()
