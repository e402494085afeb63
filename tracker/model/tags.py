"""The words by which a modifier or an ability can ask about a fighter."""

from collections.abc import Collection
from functools import lru_cache


@lru_cache(maxsize=4096)
def tag_set(*families: tuple[str, Collection[str]], **states: bool) -> frozenset[str]:
    """Join each family's words to its prefix, and add the states that hold, as in "in-cover"."""
    holding = (state.replace("_", "-") for state, holds in states.items() if holds)
    return frozenset((*holding, *(prefix + word for prefix, words in families for word in words)))
