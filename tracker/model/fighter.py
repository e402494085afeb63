"""A fighter, in any game."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field, ValidationInfo, field_validator

from tracker.model import names, players_words
from tracker.model.abilities import Adjustment, Known, Resources, amounts
from tracker.model.base import (
    Count,
    Entry,
    FighterName,
    Frozen,
    GroupName,
    Many,
    Name,
    Text,
    ThingName,
    Word,
    ZoneName,
    one_of,
    unique,
)
from tracker.model.limits import MOST_FIGHTERS
from tracker.model.rulebook import Rulebook
from tracker.model.visibility import Names, OwnerOnly, Public
from tracker.model.weapon import Weapon

OUT, DEAD, SURRENDERED = "out", "dead", "surrendered"
UNHURT = "unhurt"
NEAREST, WEAKEST, HOLD, FLEE = "nearest", "weakest", "hold", "flee"
BYSTANDER, THING = "bystander", "thing"
TEMPERAMENTS = {
    NEAREST: "go for the nearest foe",
    WEAKEST: "go for the weakest foe",
    HOLD: "hold their ground",
    FLEE: "flee when badly hurt",
    BYSTANDER: "never attack",
    THING: "only move",
}
DERIVED = frozenset({"derived", "hands"})
"""The fields that the rules work out, and that no scenario holds."""
W = TypeVar("W", bound=Weapon)


class Condition(Entry):
    """A word that is true of a fighter for a time, such as prone."""

    name: Word
    until: Text | None = None
    """It ends at "start:NAME" or "end:NAME" of that fighter's turn, or with the "round".

    Once that fighter has gone, "before:" or "after:" their initiative.
    """
    round: int = Field(default=0, ge=0)
    """The first round in which `until` counts."""
    times: int = Field(default=1, ge=1, le=99)
    """How often it was bought, and so how often the abilities that name it count."""

    @classmethod
    def from_word(cls, word: str) -> object:
        return {"name": word}


class Derived(Frozen):
    """What the rules made of a fighter when the fighter last changed.

    It is stored with the rest, so that a later rule cannot change who had fallen.
    """

    felled: bool = False
    """Harm has taken the fighter out."""
    dead: bool = False
    standing: bool = True
    conditions: tuple[str, ...] = ()
    """The conditions that follow from the figures, such as broken."""
    figures: dict[str, int] = {}
    """The game's own, such as Endurance."""


def reading(*fields: str) -> Callable[[Any], object]:
    """Make a `DERIVED_FROM` of a game's fields, and those that count in every game."""
    return attrgetter(*DERIVED, "conditions", *fields)


class Fighter(Entry, Generic[W]):
    """One combatant. A game's subclass adds its own fields, which are also scenario keys."""

    EXTRA_KEYS = ("like",)
    PER_FIGHT: ClassVar[tuple[str, ...]] = (
        *("zone", "initiative", "uses", "adjustments", "hunts", "guards"),
    )
    """The fields that belong to one fight, and are not carried into the next."""
    HARM: ClassVar[tuple[str, ...]] = ()
    """The fields in which harm is kept."""
    DERIVED_FROM: ClassVar[Any] = None
    """What `derive` reads, if the game says. A change to anything else then skips it."""
    ENDS_WITH_FIGHT: ClassVar[tuple[str, ...]] = (OUT, SURRENDERED)
    """The conditions that end with a fight."""
    KNOWN_STATS: ClassVar[tuple[str, ...]] = ()
    """The stats that the game's rules use."""
    MAIN_STATS: ClassVar[tuple[str, ...]] = ()
    """The stats that the screen asks for one after another."""
    STAT_SYNONYMS: ClassVar[dict[str, str]] = {}
    """Other spellings of stats."""
    OUT_OF_FIGHT: ClassVar[tuple[str, ...]] = (OUT, DEAD, SURRENDERED)
    """The conditions that take a fighter out."""
    AWAY: ClassVar[tuple[str, ...]] = (OUT, "fled", "departed")
    """Those of them that mean the fighter has left the field."""
    FELLING: ClassVar[tuple[str, ...]] = ()
    """Those of them that come of harm, such as unconscious."""
    FATAL: ClassVar[tuple[str, ...]] = ()
    """The conditions that kill when their time runs out, which goes by the holder's turns."""
    USUAL_CONDITIONS: ClassVar[dict[str, str]] = {
        OUT: "takes no further part",
        DEAD: "and is not carried over",
        SURRENDERED: "neither attacks nor is attacked",
    }
    """Conditions to offer, each with what it does."""
    INTERNAL: ClassVar[tuple[str, ...]] = (
        "id",
        "count",
        "conditions",
        "looks",
        "uses",
        "adjustments",
        *DERIVED,
    )

    name: Annotated[FighterName, Public]
    id: Text = ""
    """Given only once it differs from the name. See `lasting_id`."""
    side: Annotated[GroupName, Public] = "Others"
    zone: Annotated[ZoneName | None, Public] = None
    count: int = Field(default=1, ge=1, le=MOST_FIGHTERS)
    weapons: Annotated[Many[W], OwnerOnly] = ()
    """The first is in hand."""
    stats: Annotated[dict[Word, Any], OwnerOnly, Names.NOBODY] = {}
    initiative: Annotated[int | None, Public] = Field(default=None, ge=-999, le=999)
    hidden: bool = False
    alias: Name | None = None
    """The name by which the other sides know this fighter."""
    conditions: Many[Condition] = ()
    player: Annotated[bool, Public] = False
    """A player's character, whose dice are asked for."""
    tactics: Annotated[str, one_of(TEMPERAMENTS, "tactics")] = NEAREST
    """How the fighter fights when the tracker plays them."""
    hunts: FighterName | None = None
    guards: FighterName | None = None
    resources: Annotated[Resources, OwnerOnly] = {}
    abilities: Annotated[Many[Known], OwnerOnly] = ()
    powers: Annotated[Many[ThingName], OwnerOnly] = ()
    uses: Annotated[dict[ThingName, Many[Count]], OwnerOnly] = {}
    """The rounds in which each limited ability or power was used."""
    adjustments: Annotated[Many[Adjustment], OwnerOnly] = ()
    note: Text = ""
    looks: Text = ""
    """Health in words, for a fighter whose figures are not known."""
    derived: Derived = Derived.model_construct()
    hands: W | None = None
    """What the fighter's bare hands do."""

    @field_validator("stats", mode="before")
    @classmethod
    def _each_once(cls, table: object) -> object:
        return cls.each_once(table)

    @classmethod
    def each_once(cls, table: object) -> object:
        """Spell the keys of a table of stats in one way, and refuse one that is given twice."""
        if not isinstance(table, dict):
            return table
        return unique(
            (
                cls.STAT_SYNONYMS.get(key.lower(), names.identity(key)),
                str(value).lower() if isinstance(value, bool) else value,
            )
            for key, value in table.items()
        )

    @classmethod
    def known_stats(cls, rulebook: Rulebook) -> list[str]:
        """List the stats that the rules use, the skills of the catalogue's weapons included."""
        skills = (each.get("skill") for each in cls.weapon_model().catalogue(rulebook).values())
        return list(dict.fromkeys([*cls.KNOWN_STATS, *filter(None, skills)]))

    @field_validator("stats")
    @classmethod
    def _no_slips(cls, table: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return cls.without_slips(table, info)

    @classmethod
    def without_slips(cls, table: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        """Refuse a stat that is one letter off a known one. Any other skill may be listed."""
        if info.context is None:
            return table
        own = [cls.weapon_model()(**w) for w in info.context["weapons"].values()]
        rolled = {
            *cls.known_stats(info.context["rulebook"]),
            *(w.rolls for w in (*info.data.get("weapons", ()), *own)),
        }
        for ability in table:
            if ability not in rolled and (near := names.nearest(ability, sorted(rolled), 0.8)):
                raise ValueError(f'nothing rolls "{ability}". Did you mean "{near}"?')
        return table

    @classmethod
    def weapon_model(cls) -> type[W]:
        model: type[W] = cls.item_model("weapons")
        return model

    @property
    def lasting_id(self) -> str:
        """Who this is, under any name and in any fight. It is the first name, and so a secret."""
        return self.id or self.name

    @property
    def bare_hands(self) -> W:
        assert self.hands, "set when the fighter enters a fight"
        return self.hands

    @property
    def weapon(self) -> W:
        return self.weapons[0] if self.weapons else self.bare_hands

    @property
    def arsenal(self) -> tuple[W, ...]:
        """The weapons that the fighter can use, the one in hand first."""
        hands = self.bare_hands
        listed = hands.name in [weapon.name for weapon in self.weapons]
        return self.weapons if listed else (*self.weapons, hands)

    @property
    def takes_turns(self) -> bool:
        """This is false of an object, which only has a place."""
        return True

    @property
    def fights(self) -> bool:
        """This is false of an object and of a thing, which cannot hold the field for a side."""
        return self.takes_turns and self.tactics != THING

    @property
    def felled(self) -> bool:
        return self.derived.felled

    @property
    def standing(self) -> bool:
        return self.derived.standing

    @property
    def able(self) -> bool:
        """The fighter can do something. In some games the fallen can still crawl."""
        return self.derived.standing

    @property
    def dead(self) -> bool:
        return self.derived.dead

    @property
    def down(self) -> bool:
        """Harm, and not flight or a ruling, keeps the fighter out."""
        fallen = self.felled or self.dead or self.looks == "down"
        return fallen or any(map(self.has, self.FELLING))

    @property
    def is_dying(self) -> bool:
        """The fighter will die unless someone treats them."""
        return any(map(self.has, self.FATAL))

    def has_lost(self, track: str | None) -> bool:
        """Say whether a healing power on this track, or on the usual one, has anything to mend."""
        return True

    @property
    def harm(self) -> str:
        """The harm taken, in the game's figures."""
        return ""

    @property
    def harm_share(self) -> float:
        """The harm as a share, from 0 for unhurt to 1 for felled."""
        return 0

    @property
    def health(self) -> str:
        """The harm in words, as anyone can see it."""
        share = self.harm_share
        worded = "badly hurt" if share >= 0.5 else "hurt" if share else UNHURT
        return self.looks or ("down" if self.felled else worded)

    def derive(self, rulebook: Rulebook) -> Derived:
        """Work out what follows from the fighter's figures. A game with harm overrides this."""
        return Derived()

    def with_derived(self, rulebook: Rulebook) -> Self:
        """Bring `derived` up to date with the other fields."""
        found = self.derive(rulebook)
        standing, dead = self.takes_turns and not found.felled, found.dead
        for held in self.conditions:
            standing = standing and held.name not in self.OUT_OF_FIGHT
            dead = dead or held.name == DEAD
        if (standing, dead) != (found.standing, found.dead):
            found = found.replace(standing=standing, dead=dead)
        if self.hands and (found is self.derived or found.__dict__ == self.derived.__dict__):
            return self
        hands = self.hands or rulebook.parsed(self.weapon_model().unarmed)
        return self.replace(derived=found, hands=hands)

    @property
    def all_resources(self) -> Mapping[str, int | str]:
        """The resources, with any that the game gives unasked."""
        return self.resources

    def resource(self, what: str) -> int:
        """Count the points of one resource."""
        amount = self.all_resources.get(what, 0)
        return amount if isinstance(amount, int) else 0

    def resource_limit(self, what: str) -> int | None:
        """Give the most that the fighter can hold of a resource, if the game sets a limit."""
        return None

    def as_table(self, *left_out: str) -> dict[str, Any]:
        """Spell the fighter out as a scenario's entry."""
        return self.model_dump(mode="json", exclude={*DERIVED, *left_out})

    def knows(self, field: str) -> bool:
        """Say whether a field is real here. In a seat's copy, an enemy's secrets are not."""
        return not self.looks or field in self.model_fields_set

    def is_(self, condition: str) -> bool:
        """Say whether a condition holds, whether it was given or follows from the figures."""
        return self.has(condition) or condition in self.derived.conditions

    def has(self, condition: str) -> bool:
        """Say whether the fighter has been given a condition."""
        for held in self.conditions:  # noqa: SIM110  (thrice as fast, on the path of every roll)
            if held.name == condition:
                return True
        return False

    def without(self, condition: str) -> Self:
        return self.replace(conditions=self._besides(condition))

    def _besides(self, condition: str) -> tuple[Condition, ...]:
        return tuple([held for held in self.conditions if held.name != condition])

    def times_held(self, condition: str) -> int:
        return next((held.times for held in self.conditions if held.name == condition), 0)

    def penalties(self, kinds: tuple[str, ...]) -> Iterable[tuple[str, Adjustment, int]]:
        """List what the fighter's own injuries do to a roll of these kinds."""
        return ()

    def given(
        self, condition: str, until: str | None = None, round: int = 0, times: int = 1
    ) -> Self:
        gained = Condition.shared(name=condition, until=until, round=round, times=times)
        return self.replace(conditions=(*self._besides(condition), gained))

    def condition_names(self) -> list[str]:
        return sorted({held.name for held in self.conditions} | {*self.derived.conditions})

    def next_in_group(self) -> Self:
        """Give the next member of a group that is being added."""
        return self

    def carried_over(self, *, healed: bool = False) -> Self:
        """Make the fighter as they would enter another fight."""
        fields = type(self).model_fields
        fresh = self.replace(
            **{key: fields[key].default for key in self.PER_FIGHT + (self.HARM if healed else ())}
        )
        lasting = (
            held
            for held in self.conditions
            if not held.until and held.name not in self.ENDS_WITH_FIGHT
        )
        return fresh.replace(conditions=() if healed else tuple(lasting))

    def changes_from(self, options: Mapping[str, str], known: Iterable[str] = ()) -> dict[str, Any]:
        changes = self.from_options(
            options, [*known, *self.stats, *(w.rolls for w in self.weapons)]
        )
        if isinstance(changes.get("stats"), dict):
            merged = self.stats | {key.lower(): value for key, value in changes["stats"].items()}
            changes["stats"] = {key: value for key, value in merged.items() if value != "none"}
        if isinstance(typed := changes.get("resources"), str):
            merged = self.resources | amounts(typed.lower())
            changes["resources"] = {key: value for key, value in merged.items() if value != "none"}
        return changes

    @classmethod
    def from_options(cls, options: Mapping[str, str], known: Iterable[str] = ()) -> dict[str, Any]:
        """Read `key=value` words, among which a stat may stand. An unknown one needs "stats."."""
        table = super().from_options(options)
        stats = [*cls.KNOWN_STATS, *known, *table.get("weapons", ())]
        found = {
            names.find(key, stats) or key.removeprefix("stats."): table.pop(key)
            for key in list(table)
            if key.startswith("stats.") or (key not in cls.model_fields and names.find(key, stats))
        }
        for stat in found:
            if stat not in stats and (advice := players_words.resource_advice(stat)):
                raise ValueError(f'Nothing rolls "{stat}". {advice}')
        return ({"stats": found} if found else {}) | table


# At run time the subscript would build a model class, which slows the start for nothing.
if TYPE_CHECKING:
    AnyFighter = Fighter[Any]
else:
    AnyFighter = Fighter
