"""A fighter in Range and Cover."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from tracker.model import names
from tracker.model.base import (
    Count,
    Entry,
    FighterName,
    GroupName,
    Many,
    Small,
    Text,
    ThingName,
    Word,
    one_of,
)
from tracker.model.fighter import Derived, Fighter, reading
from tracker.model.rulebook import Rulebook
from tracker.model.visibility import OwnerOnly, Public
from tracker.rules.burning_wheel.rolls.dice import RATING, SHADE_BONUS, Rating, exponent
from tracker.rules.burning_wheel.state.advancement import (
    ROUTINE,
    STATS,
    Earned,
    Marks,
    in_words,
    needed,
)
from tracker.rules.burning_wheel.state.armour import (
    LOCATIONS,
    ORDINARY,
    TORSO,
    Armour,
    Quality,
    Wear,
    full_dice,
)
from tracker.rules.burning_wheel.state.derived import TAXED, deriver
from tracker.rules.burning_wheel.state.equipment import Weapon
from tracker.rules.burning_wheel.state.wounds import (
    SEVERITIES,
    Damage,
    Mending,
    harm_in_words,
    penalty,
    tolerances_for,
)

SKILLS = ("stealthy", "tactics", "observation")
UNWOUNDED = ("health", "resources", "circles")
"""The attributes that wounds leave alone."""
NO_SKILLS = (*STATS, *UNWOUNDED, "steel", "reflexes", "hesitation", "faith")
ROOTS = {
    **dict.fromkeys(("bow", "crossbow", "throwing", "sword", "knife", "spear"), ("agility",)),
    **dict.fromkeys(("sling", "firearms", "blowdart", "pike", "lance"), ("agility",)),
    **dict.fromkeys(("axe", "mace"), ("power", "agility")),
    "brawling": ("power",),
    "stealthy": ("speed",),
    "observation": ("perception",),
    **dict.fromkeys(("surgery", "herbalism", "field dressing"), ("perception",)),
    "mending": ("perception", "agility"),
    "tactics": ("will", "perception"),
}
FORMATION, SKIRMISH = "formation fighting", "skirmish tactics"
TRAININGS = ("mounted combat", FORMATION, SKIRMISH)
HESITATING = "hesitating"
PLAIN_SHIELD = 2
RECORD, TOTALS = ("tests", "artha_spent"), ("marks", "artha_totals")
"""The fields that hold advancement: this fight's, and that of the earlier ones."""

FREE, TIE, BOUGHT = "free", "tie", "bought"

Severity = Annotated[str, one_of(SEVERITIES, "wound")]


def _shield_dice(value: object) -> object:
    plain = {"true": PLAIN_SHIELD, "yes": PLAIN_SHIELD, "false": 0, "no": 0}
    return plain.get(str(value).strip().lower(), value)


def _training(value: object) -> object:
    return value.strip().lower().removesuffix(" training") if isinstance(value, str) else value


class Shot(Entry):
    """A shot or strike that is owed and not yet made."""

    why: Annotated[str, one_of((FREE, TIE, BOUGHT), "kind of shot"), Public]
    against: Annotated[GroupName | None, Public] = None
    """The team that it is against, or None for any enemy."""
    before_move: Annotated[bool, Public] = False
    in_melee: Annotated[bool, Public] = False
    """It is only against a team that is hand to hand."""


class Pending(Entry):
    """The shots, aim and hits that the latest volley left a fighter. The next one wipes them."""

    shots: Annotated[Many[Shot], Public] = ()
    bought_shot: Annotated[bool, Public] = False
    aim: Annotated[dict[GroupName, Count], Public] = {}
    took_cover: Annotated[bool, Public] = False
    shaken: Annotated[bool, Public] = False
    rolled_with: Annotated[ThingName | None, Public] = None
    """The weapon held at the roll, if it has been changed since."""
    target: FighterName | None = None
    """The enemy whom the other leader has picked for the next shot."""
    hits: Many[Text] = ()
    """Hits whose wound the GM has yet to name."""
    owes_steel: Annotated[bool, Public] = False
    had_extra: bool = False
    """An ability has given its further shots for this volley."""


class BWFighter(Fighter[Weapon]):
    """A fighter in Range and Cover."""

    PER_FIGHT = (*Fighter.PER_FIGHT, "team", "next_forks", "pending", "shrugged", *RECORD)
    DERIVED_FROM = reading(
        "stats", "mount", "stock", "stride", "wounds", "mending", "shrugged", "tax"
    )
    HARM = ("wounds", "mending", "tax", "armour_wear", *TOTALS)
    ENDS_WITH_FIGHT = (*Fighter.ENDS_WITH_FIGHT, HESITATING)
    INTERNAL = (
        *(*Fighter.INTERNAL, *RECORD, *TOTALS),
        *("forks", "next_forks", "pending", "shrugged", "mending"),
    )
    MAIN_STATS = ("will", "perception", "speed", "steel", *SKILLS)
    KNOWN_STATS = (*STATS, "steel", *SKILLS, "sorcery", "hesitation", "resources")

    team: Annotated[GroupName | None, Public] = None
    stats: Annotated[dict[Word, Rating], OwnerOnly] = {}
    forks: Annotated[dict[Word, Many[ThingName]], OwnerOnly] = {}
    """For an ability, the skills that always FoRK into it."""
    next_forks: Annotated[Many[ThingName], OwnerOnly] = ()
    training: Annotated[
        Many[Annotated[str, one_of(TRAININGS, "training"), BeforeValidator(_training)]], OwnerOnly
    ] = ()
    stock: Annotated[Word, Public] = "human"
    mount: Annotated[Word | None, Public] = None
    stride: Annotated[int | None, OwnerOnly] = Field(default=None, ge=0, le=99)
    shield: Annotated[Small, BeforeValidator(_shield_dice), OwnerOnly] = 0
    armour: Annotated[Armour, OwnerOnly] = 0
    armour_quality: Annotated[Quality, OwnerOnly] = ORDINARY
    armour_wear: Annotated[Wear, OwnerOnly] = {}
    """The dice lost at each location."""
    hesitation: Annotated[Small | None, OwnerOnly] = None
    """The sheet's own figure, in place of the one that Will gives."""
    tolerances: Annotated[
        tuple[Damage, Damage, Damage, Damage, Damage, Damage] | None, OwnerOnly
    ] = None
    wounds: Annotated[Many[Severity], OwnerOnly] = ()
    mending: Annotated[Many[Mending], OwnerOnly] = ()
    """The state of those of the wounds that have had any care."""
    shrugged: Annotated[bool, OwnerOnly] = False
    """A fate point has taken away the Ob of the superficial wounds."""
    tax: Annotated[Count, OwnerOnly] = 0
    """The dice of Forte that spells have cost."""
    tests: Annotated[dict[Word, Earned], OwnerOnly] = {}
    artha_spent: Annotated[dict[Word, dict[Word, Count]], OwnerOnly] = {}
    """For each ability, the points that were spent on it in this fight."""
    marks: Annotated[dict[Word, Marks], OwnerOnly] = {}
    artha_totals: Annotated[dict[Word, dict[Word, Count]], OwnerOnly] = {}
    """The same as these two, added up over the earlier fights."""
    pending: Annotated[Pending, Public] = Pending()

    @field_validator("forks", mode="before")
    @classmethod
    def _each_fork_once(cls, table: object) -> object:
        return cls.each_once(table)

    @field_validator("forks")
    @classmethod
    def _no_slips_in_forks(cls, table: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return cls.without_slips(table, info)

    @field_validator("tolerances")
    @classmethod
    def _rising(cls, marks: tuple[int, ...] | None) -> tuple[int, ...] | None:
        if marks and list(marks) != sorted(marks):
            raise ValueError("they must rise from superficial to mortal. Put them in that order.")
        return marks

    @model_validator(mode="after")
    def _stride_is_known(self, info: ValidationInfo) -> Self:
        if info.context is None or self.stride is not None:
            return self
        key, kind = ("mount", self.mount) if self.mount else ("stock", self.stock)
        known = info.context["rulebook"]["figures"][f"{key}_strides"]
        if not names.find(kind, known):
            advice = names.hint(kind, known)
            raise ValueError(
                f'the {key} "{kind}" has no known stride. {advice} Or give stride = N.'
            )
        return self

    @classmethod
    def from_options(cls, options: Mapping[str, str], known: Iterable[str] = ()) -> dict[str, Any]:
        def spelt(key: str, value: str) -> str:
            # Power and Resources are spelt like the keys `powers` and `resources`.
            stat = names.find(key, ("power", "resources"))
            cleared = stat == "power" and value.lower() == "none"
            is_stat = stat and (cleared or RATING.fullmatch(value.strip().upper()))
            return f"stats.{stat}" if is_stat else key

        return super().from_options({spelt(k, v): v for k, v in options.items()}, known)

    def derive(self, rulebook: Rulebook) -> Derived:
        eased = sum(state.eases for state in self.wound_states) if self.mending else 0
        return rulebook.parsed(deriver)(
            self.mount or self.stock,
            self.stride,
            self.wounds,
            eased,
            self.shrugged,
            self.tax,
            *map(self.stats.get, STATS),
        )

    @property
    def team_name(self) -> str:
        return self.team or self.side

    @property
    def actual_stride(self) -> int:
        """The stride, mounted or not."""
        return self.derived.figures["stride"]

    @property
    def lost_dice(self) -> int:
        return self.derived.figures["wound_dice"]

    @property
    def wound_ob(self) -> int:
        return self.derived.figures["wound_ob"]

    @property
    def penalty(self) -> str:
        """What the wounds cost, such as "−2D +1 Ob"."""
        return penalty(self.lost_dice, self.wound_ob)

    @property
    def tracks(self) -> dict[str, int]:
        """The exponent of each stat, less the wounds."""
        return {stat: self.left_of(stat) for stat in STATS if stat in self.stats}

    @property
    def harm(self) -> str:
        return harm_in_words(self.wounds, self.lost_dice, self.wound_ob, self.tax)

    def has_lost(self, track: str | None) -> bool:
        return bool(self.tax if track else self.wounds)

    @property
    def harm_share(self) -> float:
        return min(self.lost_dice / 4 or 0.1 * bool(self.wounds), 1)

    @property
    def steady(self) -> bool:
        """The fighter is fit to help and to shoot."""
        return self.standing and not self.pending.shaken

    def rated(self, ability: str) -> int | None:
        return exponent(self.stats[ability]) if ability in self.stats else None

    def tax_on(self, ability: str) -> int:
        return self.tax if ability == TAXED else 0

    def left_of(self, ability: str) -> int:
        """Give an exponent after wounds and Tax."""
        if ability not in self.stats:
            return 0
        lost = 0 if ability in UNWOUNDED else self.lost_dice
        return max(exponent(self.stats[ability]) - lost - self.tax_on(ability), 0)

    def dice_lent(self, ability: str, two_from: int) -> int:
        """Count the dice that an ability gives as help or as a FoRK. One not on record gives 1."""
        if ability not in self.stats:
            return 1
        left = self.left_of(ability)
        return 2 if left >= two_from else min(left, 1)

    @property
    def sidearm(self) -> Weapon:
        """The first melee weapon that is carried, or else bare hands."""
        return next((weapon for weapon in self.arsenal if weapon.melee), self.bare_hands)

    @property
    def weapon_skill(self) -> str:
        weapon = self.weapon
        for skill in (weapon.rolls, weapon.name.lower()):
            if skill in self.stats:
                return skill
        return weapon.kind

    def roots_of(self, skill: str) -> tuple[str, ...]:
        """Give a skill's roots. That of a carried weapon is Agility, unless `ROOTS` has it."""
        if skill in ROOTS:
            return ROOTS[skill]
        return ("agility",) if any(skill == weapon.kind for weapon in self.weapons) else ()

    def root_rating(self, skill: str) -> str | None:
        """Rate the stat that stands in for a skill which the fighter lacks, if it is on record."""
        if skill in self.stats:
            return None
        ratings = [self.stats.get(root, "") for root in self.roots_of(skill)]
        if not ratings or not all(ratings):
            return None
        darkest = min((rating[0] for rating in ratings), key=SHADE_BONUS.__getitem__)
        return f"{darkest}{sum(map(exponent, ratings)) // len(ratings)}"

    @property
    def lacks_stats(self) -> bool:
        """More than one of the six stats is not on record."""
        return len({*STATS} - self.stats.keys()) > 1

    @property
    def wound_scale(self) -> tuple[int, ...] | None:
        """The tolerances, as given or as Power and Forte give them."""
        if self.tolerances or not {"power", "forte"} <= self.stats.keys():
            return self.tolerances
        return tolerances_for(self.stats["power"], self.stats["forte"])

    def armour_at(self, location: str) -> int:
        return max(full_dice(self.armour, location) - self.armour_wear.get(location, 0), 0)

    @property
    def offered_location(self) -> str:
        """Where a hit lands unless it is moved: the torso, or the best piece of a mixed suit."""
        if isinstance(self.armour, int):
            return TORSO
        return max(LOCATIONS, key=lambda location: full_dice(self.armour, location))

    def advancement(self) -> list[str]:
        return in_words(self.tests, self.roots_of, self.artha_spent)

    @property
    def wound_states(self) -> list[Mending]:
        """The state of each wound, in their order."""
        cared, states = list(self.mending), []
        for wound in self.wounds:
            at = next((n for n, each in enumerate(cared) if each.wound == wound), None)
            states.append(Mending(wound=wound) if at is None else cared.pop(at))
        return states

    def with_wound(self, was: Mending, now: Mending | None) -> Self:
        """Change the state of one wound, or with None take it off."""
        states = self.wound_states
        at = states.index(was)
        states[at : at + 1] = [now] if now else []
        return self.replace(
            wounds=tuple(each.wound for each in states),
            mending=tuple(each for each in states if each != Mending(wound=each.wound)),
        )

    def with_tests_marked(self) -> Self:
        """Add this fight's tests and artha to the running totals."""
        marks, totals = dict(self.marks), dict(self.artha_totals)
        for tested, earned in self.tests.items():
            routine = needed(tested, self.rated(tested) or 0).get(ROUTINE, 0)
            wanted = marks.get(tested, Marks()).routine < routine
            ability, kind = earned.marked(tested, self.roots_of(tested), wanted)
            if routine or kind != ROUTINE:
                marks[ability] = marks.get(ability, Marks()).plus(kind)
        for ability, points in self.artha_spent.items():
            totals[ability] = dict(Counter(totals.get(ability, {})) + Counter(points))
        return self.replace(marks=marks, artha_totals=totals, tests={}, artha_spent={})

    def carried_over(self, *, healed: bool = False) -> Self:
        return Fighter.carried_over(self.with_tests_marked(), healed=healed)

    def with_pending(self, **changes: object) -> Self:
        return self.replace(pending=self.pending.replace(**changes))
