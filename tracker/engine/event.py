"""The base of every event."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cache
from typing import (
    Any,
    ClassVar,
    Generic,
    NamedTuple,
    Self,
    TypeVar,
    dataclass_transform,
    get_origin,
    get_type_hints,
)

from pydantic import create_model

from tracker.model.base import Frozen
from tracker.model.fight import AnyFight
from tracker.model.visibility import GMOnly, KnownTo, Names, Visibility, mask_names, names_in
from tracker.views.log import LogLine
from tracker.views.text import Line

T = TypeVar("T")
S = TypeVar("S", bound=AnyFight)
Scores = list[tuple[str, str, int]]
"""For a report's closing table: a fighter, what is counted, and how much it goes up."""
Lines = Iterable[Line | LogLine]
"""A plain line stands for an event of its own in the log."""
_KINDS: list[type["Event[Any]"]] = []


class Terms(NamedTuple):
    """What a roll is made on. Its prompt and its line in the log give the same."""

    dice: str
    """The pool, such as "4D" or "3 ring + 2 skill, keep 3"."""
    difficulty: str = ""
    """Such as "Ob 3" or "TN 2"."""
    table: str = ""
    """The table on which the result is read."""


class Pace(IntEnum):
    """The steps by which a replay can go."""

    ACTION = 0
    TURN = 1
    ROUND = 2


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Event(Generic[S]):
    """Something that happened in a fight, stored under the `tag` that its class is given.

    A class can be renamed freely. Its tag and its fields' names are part of the file's format.
    The fields are checked when it is stored or read, by a `model` that is made only then: making
    one for every class would slow the start, and checking every event would slow a simulation.
    """

    TAG: ClassVar[str] = ""
    HEARD: ClassVar[KnownTo] = GMOnly
    """Who gets its lines of the log. The other seats get what is `overheard`.

    Its owner is the fighter or the group that its first such field names.
    """

    heads: int = 0
    """How many of the events before it are told under it, as a roll's costs are."""

    def __init_subclass__(cls, tag: str = "", heard: KnownTo | None = None) -> None:
        super().__init_subclass__()
        cls.TAG, cls.HEARD = tag, heard or cls.HEARD
        if tag:
            _KINDS.append(cls)

    def __init__(self, **fields: Any) -> None:
        self.__dict__ = fields

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.validated() == other.validated()

    def __repr__(self) -> str:
        return repr(self.validated())

    def replace(self, **changes: Any) -> Self:
        changed = object.__new__(type(self))
        changed.__dict__ = self.__dict__ | changes
        return changed

    @classmethod
    @cache
    def model(cls) -> type[Frozen]:
        declared = get_type_hints(cls, include_extras=True).items()
        fields: dict[str, Any] = {
            name: (kind, getattr(cls, name, ...))
            for name, kind in declared
            if get_origin(kind) is not ClassVar
        }
        return create_model(cls.__name__, __base__=Frozen, **fields)

    def validated(self) -> Frozen:
        return self.model()(**self.__dict__)

    def apply(self, fight: S) -> S:
        """Return the fight after the event.

        This runs once, when the action is decided. What it changed is stored beside the event as
        its effects, and opening a fight reads only those.
        """
        return fight

    def describe(self, fight: S) -> Lines:
        """Word the event for the log. `fight` is the state after the event's whole action."""
        return ()

    def overheard(self, fight: S, *, own: bool) -> Lines:
        """Word it for a seat that does not get the log's lines. `own` is true of its own side's."""
        return ()

    @classmethod
    def reaches_seats(cls) -> bool:
        return cls.HEARD is not GMOnly or cls.overheard is not Event.overheard

    def rolls(self) -> Iterable[tuple[str, Terms]]:
        """List the rolls that the event records, each with its roller."""
        return ()

    def opens(self) -> Pace:
        """Say whether the event begins a turn or a round."""
        return Pace.ACTION

    def counted(self) -> Scores:
        """Say what the event adds to the counts at the end of a report."""
        return []

    def for_seat(self, *, own: bool) -> Self | None:
        """Give the event as a seat may hear of it, if at all. `own` is true of its own side's."""
        return self

    def named(self, kind: Names = Names.FIGHTER) -> Iterator[str]:
        """List the fighters, groups or zones that the event names."""
        return names_in(self, kind, self.model())

    def masked(self, visibility: Visibility) -> Self | None:
        """Give the event with a seat's names for everyone, or None if it is about a stranger."""
        seen = mask_names(self.model().model_construct(**self.__dict__), visibility)
        return type(self)(**seen.__dict__) if seen else None


AnyEvent = Event[Any]
SharedEvent = Event[AnyFight]
"""An event that any game can have."""


def events_of(*packages: str) -> list[type[AnyEvent]]:
    """List the events that some packages or modules define."""
    starts = tuple(f"{package}." for package in packages)
    return [kind for kind in _KINDS if f"{kind.__module__}.".startswith(starts)]


def as_told(events: Iterable[T], heads: Callable[[T], int]) -> list[T]:
    """Put each event above those that it heads."""
    told: list[T] = []
    for event in events:
        told.insert(len(told) - heads(event), event)
    return told


def attack_scores(name: str, target: str, hit: bool) -> Scores:
    """Count an attack, and the hit if it is one."""
    return [(name, "attacks", 1), (name, "hits", hit), (target, "hits taken", hit)]


def applied(event: AnyEvent, fight: S) -> S:
    """Apply an event, and work out what follows for the fighters whom it changed."""
    after: S = event.apply(fight)
    unchanged = after.fighters is fight.fighters and after.reserves is fight.reserves
    return after if unchanged else after.with_derived(fight)
