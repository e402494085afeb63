"""Several names in one word, with commas between."""

from collections.abc import Collection

from tracker.model.names import Index, match


def split_list(typed: str, known: Collection[str]) -> list[str]:
    """Split a list at its commas, but for those within a known name."""
    if "," not in typed:
        return [typed.strip()] if typed.strip() else []
    parts, index, words = typed.split(","), Index(known), []
    longest = 1 + max((name.count(",") for name in known), default=0)
    while parts:
        lengths = range(min(len(parts), longest), 1, -1)
        length = next((n for n in lengths if _has_comma(index.find(",".join(parts[:n])))), 1)
        words.append(",".join(parts[:length]).strip())
        del parts[:length]
    return list(filter(None, words))


def _has_comma(name: str | None) -> bool:
    """Names are found loosely, and "Ann,A" must not be taken for Anna."""
    return "," in (name or "")


def match_list(typed: str, known: Collection[str], what: str) -> list[str]:
    """Find each name that is meant."""
    return [*{match(word, known, what): 0 for word in split_list(typed, known)}]
