"""How each shipped linker for articles is trained."""

from corefer.training.recipe import Recipe

RECIPES = {
    "strict": Recipe(
        (("ecbplus", None), ("gvc", "dev"), ("wec-eng", "dev"), ("meantime", None), ("gum", None)),
        (),
        {},
    ),
    "loose": Recipe((("newswcl50", None),), (), {"scope": "subtopic", "breadth": 200}),
}
