"""How each shipped detector is trained."""

from corefer.training.recipe import Recipe

_PERSON = ("HUMAN_PART_PER", "HUMAN_PART_GENERIC", "PER", "person")
_ORGANISATION = ("HUMAN_PART_ORG", "HUMAN_PART_MET", "ORG", "organization")
_PLACE = ("LOC_GEO", "LOC_FAC", "LOC_OTHER", "HUMAN_PART_GPE", "LOC", "place")
_TIME = ("TIME_DATE", "TIME_OF_THE_DAY", "TIME_DURATION", "TIME_REPETITION", "time")
_OTHER = (
    *("NON_HUMAN_PART", "NON_HUMAN_PART_GENERIC", "HUMAN_PART_VEH", "PRO", "FIN"),
    *("abstract", "object", "substance", "animal", "plant"),
)
_SHARED = {
    **dict.fromkeys(_PERSON, "PER"),
    **dict.fromkeys(_ORGANISATION, "ORG"),
    **dict.fromkeys(_PLACE, "LOC"),
}
# NewsWCL50's types are left out. They are a concept's: a COUNTRY takes in its government.
NEWS_TYPES = {**_SHARED, **dict.fromkeys(_TIME, "TIME"), **dict.fromkeys(_OTHER, "OTHER")}
MAIL_TYPES = {**_SHARED, "DIG": "DIG"}

RECIPES = {
    "strict": Recipe(
        (("ecbplus", "train"),),
        (("gum", "train"), ("meantime", None)),
        {
            "types": NEWS_TYPES,
            "openings": {"meantime": 6},
            "threshold": {"entity": 0.4, "event": 0.25},
            "networks": 2,
            "epochs": 15,
        },
    ),
    # NewsWCL50 marks only the frequent concepts of a topic. What looks like one of their phrases
    # is wanted too, so the thresholds are below those with the best F1.
    "loose": Recipe(
        (("newswcl50", None),),
        (("gum", "train"), ("ecbplus", "train")),
        {
            "types": NEWS_TYPES,
            "threshold": {"entity": 0.15, "event": 0.08},
            "networks": 2,
            "epochs": 5,
            "related_epochs": 4,
        },
    ),
    "mail": Recipe(
        (("email-seed", None), ("cerec", "test")),
        (("gum", "train"),),
        {"types": MAIL_TYPES, "threshold": 0.4, "networks": 2, "epochs": 8},
        ignores_splits=True,
    ),
}
