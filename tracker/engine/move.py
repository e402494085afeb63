"""A move: something that a fighter or a team does, declared in one place."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from functools import cache, lru_cache
from inspect import get_annotations
from operator import attrgetter
from typing import Any, ClassVar, Generic, NamedTuple, Self, dataclass_transform, get_args

from tracker.engine import turns
from tracker.engine.action import Action, Choice
from tracker.engine.command import Command, Seating
from tracker.engine.context import CommandContext
from tracker.engine.event import S
from tracker.model.errors import Bar, Code
from tracker.model.visibility import Names


class Row(NamedTuple):
    """What a move's class says of itself. A subclass keeps whatever it does not say anew."""

    usage: str = ""
    summary: str = ""
    cost: str = ""
    """What it takes from a turn, such as "fast"."""
    called: str = ""
    """What a button calls it, if not its verb."""
    menu: bool = True
    """The key of `act` offers it. One with a key of its own may leave that out."""
    key: str = ""
    options: Sequence[str] | None = ()
    own_dice: Sequence[str] = ("roll",)
    after_dice: Sequence[str] = ()
    seat: Seating = "trusted"
    rolls: bool = False
    several: bool = False
    secret: bool = False
    applies: Callable[[Any], object] | None = None
    """When the help lists it. By default, whenever it is legal for anyone."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Declared:
    """Makes each subclass a dataclass. Only `__init__` is generated, since each costs at start."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if get_annotations(cls):
            dataclass(cls, eq=False, repr=False)


class Move(_Declared, Generic[S]):
    """A move's fields are its words, in order, and its keyword-only fields are `key=value` words.

    A line or a picker is read into one by `read`, and `play` reads no words. A simple move gives
    only `ways` and `play`, and its syntax, picker, help and buttons follow.
    """

    ROW: ClassVar[Row] = Row()
    VERB: ClassVar[str] = ""
    ASKS: ClassVar[str] = "Who acts?"
    _WORDS: ClassVar[Sequence[Field[Any]]] = ()
    _KEYWORDS: ClassVar[Sequence[Field[Any]]] = ()
    _FIELDS: ClassVar["attrgetter[Any]"] = attrgetter("VERB", "name")

    name: str
    """The fighter or the team whose move it is, or `GM`."""
    options: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    """Changes to its rolls, and the table's dice. They do not make it another move."""

    def __init_subclass__(cls, **row: Any) -> None:
        super().__init_subclass__()
        cls.ROW = cls.ROW._replace(**row)
        cls.VERB = cls.ROW.usage.partition(" ")[0]
        _, _, *own = fields(cls)
        cls._WORDS = [key for key in own if not key.kw_only]
        cls._KEYWORDS = [key for key in own if key.kw_only]
        cls._FIELDS = attrgetter("VERB", "name", *(k.name for k in (*cls._WORDS, *cls._KEYWORDS)))

    @classmethod
    def barred(cls, fight: S, name: str) -> Bar | None:
        """Say why someone can make no move of this kind now. The GM can overrule it."""
        return turns.barred(fight, fight.fighter(name))

    @classmethod
    def ways(cls, fight: S, name: str) -> Iterable[Self]:
        """List the moves of this kind that are open to one who is not barred."""
        yield cls(name)

    def play(self, ctx: CommandContext[S]) -> None:
        """Emit the move's events, or refuse it."""
        raise NotImplementedError

    def worth(self, fight: S) -> float:
        """Rate the move for the bot, which makes the best that is above 0 before all else."""
        return 0

    def detail(self, fight: S) -> str:
        """Say in a few words what this way of making the move would come to."""
        return ""

    @classmethod
    def movers(cls, fight: S, fighter: str) -> Iterable[str]:
        """List under which names a fighter makes this move: their own, or their team's."""
        return (fighter,)

    @classmethod
    def legal(cls, fight: S, name: str) -> Iterable[Self]:
        return () if cls.barred(fight, name) else cls.ways(fight, name)

    @classmethod
    def who(cls, ctx: CommandContext[S]) -> str:
        """Read whose move it is."""
        name: str = ctx.actor(cls.ASKS).name
        return name

    @classmethod
    def check(cls, ctx: CommandContext[S], name: str) -> None:
        """Refuse one who is barred, before any more is asked."""
        turns.refuse(ctx, name, cls.barred(ctx.fight, name))

    @classmethod
    def read(cls, ctx: CommandContext[S], name: str) -> Self:
        """Read the rest of the move. By default each word is picked from those of the `ways`."""
        if not (keys := cls._WORDS):
            return cls(name)
        ways, words = list(cls.ways(ctx.fight, name)), list[Any]()
        for key in keys:
            values = {str(getattr(way, key.name)): way for way in ways}
            choices = [Choice(word, way.detail(ctx.fight)) for word, way in values.items()]
            if _named_by(key) is Names.FIGHTER:
                others = (each.name for each in ctx.fight.fighters if each.name not in values)
                choices += (Choice(other, listed=False) for other in others)
            title = f"{cls.ROW.summary}. Which {key.name} for {name}?"
            word = ctx.pick(key.name, title, choices, skip_if_sole=True)
            words.append(getattr(values[word], key.name) if word in values else word)
            ways = [way for way in ways if getattr(way, key.name) == words[-1]]
        move = ways[0] if ways else cls(name, *words)
        ctx.forbid(Code.BAD_TARGET, None if ways else f"{name} cannot {move.label()} now.")
        return move

    @classmethod
    def run(cls, ctx: CommandContext[S]) -> None:
        """Read a move from a command's words, and play it."""
        ctx.mover = name = cls.who(ctx)
        cls.check(ctx, name)
        cls.read(ctx, name).play(ctx)

    @classmethod
    def command(cls) -> Command[S]:
        """Make the move's row in the table of commands."""

        def is_legal(fight: S) -> bool:
            movers = {n: 0 for f in fight.fighters for n in cls.movers(fight, f.name)}
            return not fight.round or any(any(cls.legal(fight, name)) for name in movers)

        row = cls.ROW._asdict()
        del row["cost"], row["called"], row["menu"]
        row["summary"] += f" ({cls.ROW.cost})" if cls.ROW.cost else ""
        row["applies"] = cls.ROW.applies or is_legal
        return Command(**row, run=cls.run)

    @classmethod
    def begin(cls, name: str) -> Action:
        """Write only whose move it is, so that pickers ask for the rest."""
        return _begun(cls.ROW.usage, name)

    @property
    def action(self) -> Action:
        """The move as a command, which is how it is stored."""
        kind: Any = type(self)
        return _action(kind, self._FIELDS(self), *self.options.items())

    def with_options(self, options: Mapping[str, str]) -> Self:
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), options={**self.options, **options})
        return changed

    def aims(self) -> Iterator[tuple[Names, str]]:
        """List the fighters, zones and squares that the move is aimed at."""
        for key in self._WORDS:
            if (kind := _named_by(key)) and (value := getattr(self, key.name)):
                yield from ((kind, n) for n in ([value] if isinstance(value, str) else value))

    @classmethod
    def title(cls) -> str:
        """Word this kind of move for a button."""
        return cls.ROW.called or cls.VERB.replace("-", " ")

    def label(self, besides: str = "") -> str:
        """Word the move for a button, leaving out a name that the button stands under."""
        words = (_written(getattr(self, key.name)) for key in self._WORDS)
        return " ".join([self.title(), *(w for w in words if w and w != besides)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._FIELDS(self) == other._FIELDS(other)

    def __hash__(self) -> int:
        return hash(self._FIELDS(self))

    def __repr__(self) -> str:
        return f"<{self.action}>"


@lru_cache(maxsize=1024)
def _action(kind: type[Move[Any]], fields: tuple[Any, ...], *options: tuple[str, str]) -> Action:
    _, name, *values = fields
    begun, words, keyed = kind.begin(name), values[: len(kind._WORDS)], values[len(kind._WORDS) :]
    pairs = zip(kind._KEYWORDS, keyed, strict=True)
    given = {key.name: _written(value) for key, value in pairs if value != key.default}
    written = (*begun.words, *filter(None, map(_written, words)))
    return begun.replace(words=written, options=given | dict(options))


@lru_cache(maxsize=1024)
def _begun(usage: str, name: str) -> Action:
    verb, *arguments = usage.split()
    named = arguments and not arguments[0].startswith("[")
    return Action(verb=verb, words=(name,) if named else ())


@cache
def _named_by(key: Field[Any]) -> Names | None:
    """Find what a field's type says that it names, as `FighterName` does."""
    parts = [key.type]
    for part in parts:
        if isinstance(part, Names):
            return None if part is Names.NOBODY else part
        parts += get_args(part)
    return None


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(value)
