"""Looking things up in state that never changes."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import compress, count
from operator import is_not
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
U = TypeVar("U")
R = TypeVar("R")
Vs = TypeVarTuple("Vs")
KEPT = 32
Kept = dict[int, tuple[T, R]]
"""Results by the identity of their source, which is held so that no other takes its place."""


def per_object(derive: Callable[[T], R], kept: Kept[T, R] | None = None) -> Callable[[T], R]:
    """Remember a function's result for the last few objects, by identity.

    Hashing a tuple of fighters costs more than most look-ups in it, and a `cached_property` would
    be copied, stale, into each changed model. Callers must not change the result.
    """
    known = {} if kept is None else kept
    latest: tuple[T, R] | None = None

    def remembered(source: T) -> R:
        nonlocal latest
        if (found := latest) and found[0] is source:
            return found[1]
        latest = found = known.get(id(source)) or remember(known, source, derive(source))
        return found[1]

    return remembered


def remember(kept: Kept[T, R], source: T, result: R) -> tuple[T, R]:
    """Keep a result, which may be that of a like object."""
    if len(kept) >= KEPT:
        kept.clear()
    kept[id(source)] = found = source, result
    return found


def per_pair(derive: Callable[[T, U], R], most: int = KEPT) -> Callable[[T, U], R]:
    """Remember a function's result for the last few pairs of objects, by identity."""
    known: dict[tuple[int, int], tuple[T, U, R]] = {}

    def remembered(first: T, second: U) -> R:
        if found := known.get(key := (id(first), id(second))):
            return found[2]
        if len(known) >= most:
            known.clear()
        known[key] = first, second, (result := derive(first, second))
        return result

    return remembered


def for_latest(derive: Callable[[T], R]) -> Callable[[T], R]:
    """Remember a result for the latest object alone, where each action makes a new one.

    Holding on to old fights pushes the present one out of the processor's cache.
    """
    latest: tuple[T, R] | None = None

    def remembered(source: T) -> R:
        nonlocal latest
        if (found := latest) is None or found[0] is not source:
            found = latest = source, derive(source)
        return found[1]

    return remembered


def for_latest_pairs(derive: Callable[[T, U], R]) -> Callable[[T, U], R]:
    """Remember results for two pairs, such as a fight with each of two fighters."""
    return per_pair(derive, 2)


def per_object_and_values(derive: Callable[[T, *Vs], R]) -> Callable[[T, *Vs], R]:
    """Remember a function's result by its first argument's identity, and the others' values."""
    tables: Kept[T, dict[tuple[*Vs], R]] = {}

    def remembered(source: T, *values: *Vs) -> R:
        if values not in (known := (tables.get(id(source)) or remember(tables, source, {}))[1]):
            known[values] = derive(source, *values)
        return known[values]

    return remembered


def changed_places(old: Sequence[object], new: Sequence[object]) -> Iterable[int]:
    """List the places that hold another object than they did, or are new."""
    old = (*old, *[None] * more) if (more := len(new) - len(old)) > 0 else old
    return compress(count(), map(is_not, new, old))


class Lazy(Sequence[T]):
    """A list that is worked out only if someone looks at it."""

    def __init__(self, make: Callable[[*Vs], Iterable[T]], *arguments: *Vs) -> None:
        self._make: Callable[..., Iterable[T]] = make
        self._arguments: tuple[Any, ...] = arguments

    @cached_property
    def _items(self) -> list[T]:
        return list(self._make(*self._arguments))

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]
