"""How the shipped mail linker is trained."""

from corefer.training.recipe import Recipe

RECIPE = Recipe(
    (("email-seed", None), ("cerec", "test")),
    (("gum", None),),
    {"related_types": ("person", "organization", "place", "object")},
    ignores_splits=True,
)
"""Two editions of the seed threads. CEREC's validation threads take their place as the test."""
