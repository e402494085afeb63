"""A fight as it stands. A scenario is the same model, so any moment can be saved as one."""

from collections.abc import Callable, Collection, Iterable, Sequence
from operator import attrgetter
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
)

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator, model_validator

from tracker.model.abilities import Ability, Power
from tracker.model.base import Entry, FighterName, GroupName, Many, Name, Term, Text, one_of
from tracker.model.fighter import THING, AnyFighter
from tracker.model.goals import Goal, Trigger, sides_to_come
from tracker.model.limits import MOST_CUES, MOST_FIGHTERS, MOST_ZONES
from tracker.model.memo import changed_places, for_latest, per_object
from tracker.model.renaming import renamed, repointed, retied, rezoned
from tracker.model.rulebook import NO_RULES, Rulebook
from tracker.model.squares import Square
from tracker.model.tables import Table
from tracker.model.unfinished import BegunMove, ShownTurn
from tracker.model.visibility import Public, Visibility
from tracker.model.weapon import Weapon, reading_context
from tracker.model.zone import Zone, steps_to, ways

F = TypeVar("F", bound=AnyFighter)
Z = TypeVar("Z", bound=Zone)


_LAST_SEEN: dict[str | None, int] = {}
"""Where each name was last found, in any fight. It is only a guess, and is always checked."""


@per_object
def _positions(entries: Sequence[Any]) -> dict[str, int]:
    return {entry.name: at for at, entry in enumerate(entries)}


@per_object
def _sides(fighters: Sequence[AnyFighter]) -> list[str]:
    return list(dict.fromkeys(fighter.side for fighter in fighters if fighter.takes_turns))


@for_latest
def _sides_left(fighters: Sequence[AnyFighter]) -> list[str]:
    return [*{f.side: 0 for f in fighters if f.derived.standing and f.tactics != THING}]


_is_player = attrgetter("player")
ASKING = ("players", "all", "none")


class Outcome(NamedTuple):
    """How a fight has come out."""

    winner: str | None
    why: Literal["last-standing", "parted", "ended", "goal"]
    goal: str = ""


class Fight(Entry, Generic[F, Z]):
    """The whole state of a fight. A game's subclass adds its own fields."""

    EXTRA_KEYS = ("include", "bestiary")
    INTERNAL: ClassVar[tuple[str, ...]] = (
        *("turn", "waiting", "postponed", "shown_turn", "begun", "ended", "gone", "former"),
        *("undecided", "firing", "victor"),
    )
    RETIRED: ClassVar[tuple[str, ...]] = ("begun_roll",)
    """The keys that format 2 stored, and that no longer mean anything."""

    ROUND: ClassVar[str] = "round"
    """The game's word for it."""
    OPEN_INITIATIVE: ClassVar[bool] = True
    """Everyone is told an enemy's initiative, and not only their place in the order."""
    DIFFICULTY: ClassVar[str] = "difficulty"
    """The option that makes a roll harder, such as "ob"."""
    SPENDS: ClassVar[dict[str, tuple[str, int]]] = {}
    """The resources that can be spent before a roll, each with its key and the most at once."""
    DECLARES: ClassVar[tuple[str, ...]] = ()
    """The options that cost nothing, and that a player may put on any roll of their own."""
    RESOURCES: ClassVar[tuple[str, ...]] = ()
    """The resources that the game knows by name."""
    ROLLS: ClassVar[tuple[str, ...]] = ("attack",)
    """The kinds of roll that an ability can name, besides any skill."""
    TAGS: ClassVar[tuple[str, ...]] = ()
    """The game's own tags that an ability can name. Those of `tags_of` may follow "target-"."""
    OWN_TAGS: ClassVar[tuple[str, ...]] = ()
    """The further tags and kinds of roll that only the game's `modifiers.toml` names."""
    EFFECTS: ClassVar[tuple[str, ...]] = ()
    """The effects of an ability that mean something here, besides those of every game."""
    AFTER_EFFECTS: ClassVar[tuple[str, ...]] = ()
    """Those that an ability can still have once the dice have fallen."""
    TOLLS: ClassVar[tuple[str, ...]] = ()
    """The costs that no sheet holds as a resource, such as strife."""
    CONSULTED: ClassVar[tuple[str, ...]] = ()
    """The names of the GM's tables on which the rules roll a d66 by themselves."""
    FROM_THE_BOOK: ClassVar[tuple[str, ...]] = ("tables",)
    """The lists that hold what the GM copied from their book, which all goes on to later fights."""

    name: Name = "Unnamed fight"
    rules: Annotated[Term, Public]
    description: Text = ""
    round: Annotated[int, Public] = Field(default=0, ge=0)
    """The round's number, which is 0 until the fight starts."""
    turn: FighterName | None = None
    waiting: Many[FighterName] = ()
    """The fighters who have yet to take a turn this round."""
    postponed: Many[FighterName] = ()
    """The hidden fighters whose turn a seat went ahead of. They are next."""
    shown_turn: ShownTurn | None = None
    begun: Many[BegunMove] = ()
    ended: Annotated[bool, Public] = False
    victor: Term | None = None
    """The side in whose favour the GM ended the fight."""
    gone: Many[Name] = ()
    """Former members of groups, whose numbers are not given out again."""
    trusted: Many[GroupName] = ()
    """The sides whose seats may move and roll their own fighters."""
    weapons: Many[Weapon] = Field(default=(), alias="weapon")
    abilities: Many[Ability] = Field(default=(), alias="ability", max_length=MOST_FIGHTERS)
    powers: Many[Power] = Field(default=(), alias="power", max_length=MOST_FIGHTERS)
    tables: Many[Table] = Field(default=(), alias="table", max_length=MOST_CUES)
    goals: Many[Goal] = Field(default=(), alias="goal", max_length=MOST_CUES)
    triggers: Many[Trigger] = Field(default=(), alias="trigger", max_length=MOST_CUES)
    former: Many[Term] = ()
    """The skills, resources and weapons that abilities name, and that nobody has any more."""
    ask: Annotated[str, one_of(ASKING, "choice"), Public] = ASKING[0]
    """Whose dice the screen asks for."""
    zones: Annotated[Many[Z], Public] = Field(default=(), alias="zone", max_length=MOST_ZONES)
    fighters: Many[F] = Field(default=(), alias="combatant", max_length=MOST_FIGHTERS)
    reserves: Many[F] = Field(default=(), alias="reserve", max_length=MOST_FIGHTERS)
    """Entries that are not in the fight, for `add` to copy."""
    _rulebook: Rulebook = PrivateAttr(default_factory=lambda: NO_RULES)
    undecided: bool = Field(default=False, exclude=True)
    """Set on a seat's copy while the real fight goes on, whoever seems to be left."""
    firing: Many[Name] = Field(default=(), exclude=True)
    """The triggers that have fired within this action, and whose commands have yet to end."""

    @model_validator(mode="before")
    @classmethod
    def _without_retired(cls, raw: Any) -> Any:
        return {k: v for k, v in raw.items() if k not in cls.RETIRED} if type(raw) is dict else raw

    @field_validator("begun", mode="before")
    @classmethod
    def _only_in_a_fight(cls, begun: object, info: ValidationInfo) -> object:
        if begun and info.context is not None:
            raise ValueError("a scenario cannot hold an unfinished roll. Remove it.")
        return begun

    @field_validator("firing", mode="before")
    @classmethod
    def _only_within_an_action(cls, _: object) -> object:
        raise ValueError("only the tracker sets this. Remove it.")

    @field_validator("weapons")
    @classmethod
    def _offer_weapons(cls, own: tuple[Weapon, ...], info: ValidationInfo) -> tuple[Weapon, ...]:
        # The combatants are read after this field, and look their weapons up in the context.
        if info.context is not None:
            info.context.update(reading_context(info.context["rulebook"], own))
        return own

    @classmethod
    def fighter_model(cls) -> type[F]:
        model: type[F] = cls.item_model("fighters")
        return model

    @classmethod
    def zone_model(cls) -> type[Z]:
        model: type[Z] = cls.item_model("zones")
        return model

    @classmethod
    def weapon_model(cls) -> type[Weapon]:
        model: type[Weapon] = cls.fighter_model().weapon_model()
        return model

    @property
    def rulebook(self) -> Rulebook:
        """The tables that this fight is played by."""
        # Pydantic's own way to a private attribute is many times slower.
        rulebook: Rulebook = (self.__pydantic_private__ or {})["_rulebook"]
        return rulebook

    def played_by(self, rulebook: Rulebook) -> Self:
        """Give the same fight other tables."""
        fight = self.replace()
        # Copies share their private attributes, so those are replaced and never changed.
        object.__setattr__(fight, "__pydantic_private__", {"_rulebook": rulebook})
        return fight

    def with_derived(self, before: Self | None = None) -> Self:
        """Work out what follows for each fighter who has changed since `before`."""
        fight = self
        if before is None or self.reserves is not before.reserves:
            fight = self.replace(reserves=tuple(map(self._with_derived, self.reserves)))
        old, new = before.fighters if before else (), self.fighters
        if new is old:
            return fight
        for at in changed_places(old, new):
            fighter, inputs = new[at], new[at].DERIVED_FROM
            if inputs and at < len(old) and inputs(fighter) == inputs(old[at]):
                continue
            if (derived := self._with_derived(fighter)) is not fighter:
                fight = fight._with_fighter_at(at, derived)
        return fight

    def differs_from(self, before: Self, aspect: Callable[[F], object]) -> bool:
        """Say whether a fighter has come, gone, or changed in one respect."""
        old, new = before.fighters, self.fighters
        if new is old or len(new) != len(old):
            return new is not old
        return bool([at for at in changed_places(old, new) if aspect(old[at]) != aspect(new[at])])

    def _with_derived(self, fighter: F) -> F:
        if not fighter.hands:
            own = (weapon for weapon in self.weapons if weapon.name == weapon.UNARMED)
            fighter = fighter.replace(hands=hands) if (hands := next(own, None)) else fighter
        return fighter.with_derived(self.rulebook)

    def reading_context(self) -> dict[str, Any]:
        """Make the validation context for what the GM types into this fight."""
        return reading_context(self.rulebook, self.weapons)

    @property
    def in_focus(self) -> str | None:
        """Whom a board is drawn around while nobody is selected."""
        return self.turn or next((fighter.name for fighter in self.fighters), None)

    @property
    def known_stats(self) -> list[str]:
        return self.fighter_model().known_stats(self.rulebook)

    @property
    def sides(self) -> Sequence[str]:
        return _sides(self.fighters)

    @property
    def sides_left(self) -> Sequence[str]:
        return _sides_left(self.fighters)

    @property
    def contenders(self) -> Sequence[str]:
        """The sides that stand, and those with reinforcements on the way."""
        left = self.sides_left
        return [*dict.fromkeys([*left, *sides_to_come(self)])] if left and self.triggers else left

    @property
    def outcome(self) -> Outcome | None:
        """Who has won, and why. None while the fight is undecided."""
        for goal in self.goals:
            if goal.met and self.victor in (None, goal.side):
                return Outcome(goal.side, "goal", goal.name)
        if self.round and not self.undecided and len(left := self.contenders) < 2:
            last = next(iter(left), None)
            if self.victor in (None, last):
                return Outcome(last, "last-standing")
        return Outcome(self.victor, "ended") if self.ended else None

    @property
    def winner(self) -> str | None:
        return outcome.winner if (outcome := self.outcome) else None

    def called(self, name: str) -> list[F]:
        """List those who decide under a name: a fighter, a team, or else a side."""
        named = [f for f in self.fighters if name in (f.name, *self.groups_of(f)[1:])]
        return named or [f for f in self.fighters if f.side == name]

    @property
    def has_players(self) -> bool:
        return any(map(_is_player, self.fighters))

    def holds(self, name: str | None) -> bool:
        fighters, at = self.fighters, _LAST_SEEN.get(name, 0)
        return (at < len(fighters) and fighters[at].name == name) or name in _positions(fighters)

    def position(self, name: str) -> int:
        fighters, at = self.fighters, _LAST_SEEN.get(name, 0)
        if at >= len(fighters) or fighters[at].name != name:
            at = _LAST_SEEN[name] = _positions(fighters)[name]
        return at

    def fighter(self, name: str) -> F:
        fighters, at = self.fighters, _LAST_SEEN.get(name, 0)
        # Nothing is called more often, so the usual case saves a call.
        if at < len(fighters) and (found := fighters[at]).name == name:
            return found
        return fighters[self.position(name)]

    def foes(self, fighter: F) -> list[F]:
        """List the fighters of other sides who still stand."""
        return [f for f in self.fighters if f.side != fighter.side and f.derived.standing]

    def zone(self, name: str | None) -> Z | None:
        position = _positions(self.zones).get(name or "")
        return None if position is None else self.zones[position]

    def borders(self, zone: str | None) -> Iterable[Any]:
        """List every border of a zone, whichever end named it."""
        return ways(self.zones).get(zone or "", {}).values()

    def with_fighter(self, changed: F) -> Self:
        return self._with_fighter_at(self.position(changed.name), changed)

    def _with_fighter_at(self, at: int, changed: F) -> Self:
        listed = list(self.fighters)
        listed[at] = changed
        return self.replace(fighters=tuple(listed))

    def change(self, name: str, /, **changes: object) -> Self:
        at = self.position(name)
        return self._with_fighter_at(at, self.fighters[at].replace(**changes))

    def change_all(self, names: Iterable[str], change: Any) -> Self:
        """Pass each of these fighters through a function."""
        if not (named := set(names)):
            return self
        return self.replace(
            fighters=tuple([change(f) if f.name in named else f for f in self.fighters])
        )

    def turn_rank(self, fighter: F) -> tuple[float, ...]:
        """Give a key to sort the turns by. Lower goes first, and ties keep the list's order."""
        return (float("inf") if fighter.initiative is None else fighter.initiative,)

    # A game with more state than this extends the rest.

    def admit(self, newcomer: F) -> F:
        """Adjust a newcomer to fit this game's lists, or raise a `Refusal`."""
        return newcomer

    def free_square(self, side: str) -> Square | None:
        """Find where a newcomer of this side would stand, in a game with a grid."""
        return None

    @property
    def places(self) -> Sequence[str]:
        """The places that a goal can name, besides any squares."""
        return [zone.name for zone in self.zones]

    @property
    def step_name(self) -> str:
        return "zone"

    def is_place(self, name: str) -> bool:
        return name in self.places

    def steps_to(self, fighter: F, places: tuple[str, ...]) -> int | None:
        """Count how far a fighter is from the nearest of some places. None if there is no way."""
        return steps_to(self.zones, places).get(fighter.zone or "")

    def has_left(self, fighter: F) -> bool:
        mover = self.mover_of(fighter)
        return not mover.standing and any(map(mover.has, mover.AWAY))

    def mover_of(self, fighter: F) -> F:
        """Give the fighter, or for an object that is carried its carrier."""
        return fighter if fighter.takes_turns else self.carrier(fighter) or fighter

    def carrier(self, thing: F) -> F | None:
        """Find who carries an object, in a game that has them."""
        return None

    def has_way_out(self, fighter: F) -> bool:
        """Say whether the ground lets a fighter leave the field."""
        return True

    def is_in_order(self, fighter: F) -> bool:
        """Say whether a fighter has a place in the order, or only looks on."""
        return bool(fighter.takes_turns)

    @property
    def holds_round(self) -> bool:
        """The game has more to settle after the last turn, and begins the next round itself."""
        return False

    def reset_round(self) -> Self:
        """Wipe what lasts only a round."""
        return self

    def begin_turn(self, name: str) -> Self:
        """Give a fighter the turn, and wipe what lasts only a turn."""
        return self.replace(turn=name)

    def rename_references(self, old: str, new: str | None) -> Self:
        """Point all that names a fighter at the new name, or at nobody."""
        shown = repointed(self.shown_turn, old, new)
        return self.replace(
            fighters=tuple(retied(each, old, new) for each in self.fighters),
            reserves=tuple(retied(each, old, new) for each in self.reserves),
            turn=new if self.turn == old else self.turn,
            waiting=renamed(self.waiting, old, new),
            postponed=renamed(self.postponed, old, new),
            shown_turn=shown and shown.replace(passed=renamed(shown.passed, old, new)),
            begun=tuple(each.renamed(old, new) for each in self.begun) if new else self.begun,
        )

    def tags_of(self, fighter: F) -> Collection[str]:
        """List the game's tags that hold for a fighter in any roll, such as "mounted"."""
        return ()

    def asks_for(self, *fighters: F) -> bool:
        """Say whether the screen asks for the dice of a roll that any of these makes."""
        if self.ask != ASKING[0]:
            return self.ask == "all"
        return any(map(_is_player, fighters)) or not self.has_players

    def groups_of(self, fighter: F) -> tuple[str, ...]:
        """List the groups that a fighter belongs to, the side first."""
        return (fighter.side,)

    def real_fighters(self, visibility: Visibility) -> dict[str, F]:
        """Find the real fighter behind each name that a viewer knows."""
        return {mask: self.fighter(name) for name, mask in visibility.masks.items()}

    def redact_for(self, seen: Self, visibility: Visibility) -> Self:
        """Add to what a seat has `seen` the parts of this game's state that it may know."""
        return seen

    def option_values(self) -> dict[str, Sequence[str]]:
        """List what completion offers after the game's own `key=` words."""
        return {}

    def for_saving(self) -> Self:
        """Leave out whatever only stands in for a secret, before the fight is saved."""
        return self

    def rename_zone(self, old: str, new: str | None) -> Self:
        """Point all that names a zone at the new name, or remove the zone."""
        moved = self.change_all(
            (f.name for f in self.fighters if f.zone == old), lambda f: f.replace(zone=new)
        )
        return moved.replace(zones=rezoned(self.zones, old, new))


if TYPE_CHECKING:
    AnyFight = Fight[Any, Any]
else:
    AnyFight = Fight
