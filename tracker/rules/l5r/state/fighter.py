"""A fighter in Legend of the Five Rings, or an object that bands are measured to."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import ceil, inf
from typing import Annotated, Self

from pydantic import Field

from tracker.model import names
from tracker.model.base import Count, FighterName, Many, Word, one_of
from tracker.model.fighter import DEAD, Derived, Fighter, reading
from tracker.model.memo import per_object
from tracker.model.rulebook import Rulebook
from tracker.model.squares import Square, square_named
from tracker.model.visibility import OwnerOnly, Public
from tracker.rules.l5r.state import conditions, grid
from tracker.rules.l5r.state.equipment import DESTROYED, SOUND, Armour, Mount, Weapon
from tracker.rules.l5r.state.grid import SquareName
from tracker.rules.l5r.state.skills import GROUP_OF, RINGS, VOID

SKILLS = ("melee", "ranged", "unarmed", "fitness", "tactics")
RARER_SKILLS = ("martial", "meditation", "theology", "medicine", "survival")
FIGURES = ("endurance", "composure", "focus", "vigilance")
"""What follows from the rings, unless the scenario gives it."""
TERRAINS = (grid.DANGEROUS, grid.ENTANGLING, grid.OBSCURING)
LIMITS = {"fatigue": "endurance", "strife": "composure"}
PER_TURN = ("actions", "kinds", "extra_actions", "granted", "walked", "took_stance", "early")
HUMAN_SIZE = 2
HIGH_RANK = 4

Ring = Annotated[str, one_of(RINGS, "ring")]


class L5RFighter(Fighter[Weapon]):
    """A fighter in Legend of the Five Rings, or an object that bands are measured to."""

    PER_FIGHT = (
        *Fighter.PER_FIGHT,
        "square",
        "unready",
        "terrain",
        "carrying",
        "unmasked",
        "lost",
        "waits",
        *PER_TURN,
    )
    HARM = ("fatigue", "strife", "convalescent")
    DERIVED_FROM = reading("stats", "fatigue", "strife", "minion", "object")
    ENDS_WITH_FIGHT = (*Fighter.ENDS_WITH_FIGHT, conditions.DEPARTED, *conditions.PASSING)
    INTERNAL = (
        *Fighter.INTERNAL,
        "zone",
        "convalescent",
        "elusive",
        "shown_figures",
        "tiebreak",
        "lost",
        "object",
        "carrying",
        "waits",
        *PER_TURN,
    )
    KNOWN_STATS = (*RINGS, *SKILLS, "honor", "glory", "rank", *FIGURES)
    STAT_SYNONYMS = {"honour": "honor"}
    MAIN_STATS = (*RINGS, "fitness")
    OUT_OF_FIGHT = (
        *Fighter.OUT_OF_FIGHT,
        conditions.DEPARTED,
        conditions.UNCONSCIOUS,
        conditions.DEFEATED,
    )
    FELLING = (conditions.UNCONSCIOUS,)
    FATAL = (conditions.DYING,)
    USUAL_CONDITIONS = conditions.OFFERED | Fighter.USUAL_CONDITIONS

    stats: Annotated[dict[Word, Annotated[int, Field(ge=0, le=100)]], OwnerOnly] = {}
    square: Annotated[SquareName | None, Public] = None
    silhouette: Annotated[int, Public] = Field(default=HUMAN_SIZE, ge=0, le=9)
    object: Annotated[bool, Public] = False
    minion: Annotated[bool, OwnerOnly] = False
    squad: Annotated[bool, OwnerOnly] = False
    """The minion acts as one with the like minions of its side."""
    unready: bool = False
    armour: Annotated[Armour | None, OwnerOnly] = None
    mount: Annotated[Mount | None, Public] = None
    afoot: Annotated[bool, Public] = False
    """The fighter has got off the mount."""
    stance: Annotated[Ring | None, Public] = None
    fatigue: Annotated[Count, OwnerOnly] = 0
    strife: Annotated[Count, OwnerOnly] = 0
    terrain: Annotated[Many[Annotated[str, one_of(TERRAINS, "terrain")]], Public] = ()
    """Off the grid, the ground that this fighter stands on."""
    carrying: Annotated[Many[FighterName], Public] = ()
    convalescent: Annotated[dict[Word, Count], OwnerOnly] = {}
    """For each wounded ring, the days until its next check."""
    unmasked: Annotated[bool, OwnerOnly] = False
    lost: Annotated[dict[Word, Count], OwnerOnly] = {}
    """The honor and the glory that this fight has cost."""
    waits: Annotated[bool, Public] = False
    """An action was put off, and can be taken until the fighter's next turn."""
    # The rest lasts a turn.
    actions: Annotated[Many[bool], Public] = ()
    """The actions used, each as whether it took a check."""
    kinds: Annotated[Many[Word], Public] = ()
    """The kinds of action taken."""
    extra_actions: Annotated[Count, OwnerOnly] = 0
    granted: Annotated[Many[Count], Public] = ()
    """The bands of each move besides the free one."""
    walked: Annotated[Count, Public] = 0
    """The movement spent, in squares."""
    took_stance: Annotated[bool, OwnerOnly] = False
    early: Annotated[bool, Public] = False
    """The fighter acted along with another, and what was spent counts in the turn to come."""
    # What the table can tell of figures that a seat is not given.
    elusive: bool = False
    tiebreak: Count | None = None
    shown_figures: dict[Word, Count] = {}

    @property
    def spot(self) -> Square:
        return square_named(self.square or "a1")

    @property
    def ring(self) -> str:
        """The ring of the stance, or the best ring until one is taken."""
        return self.stance or _best_ring(self.stats)

    @property
    def known_stance(self) -> str | None:
        return self.stance or (best if (best := _best_ring(self.stats)) in self.stats else None)

    def skill(self, name: str) -> int:
        """Give the ranks in a skill, or else those in its group."""
        return self.stats.get(name, self.stats.get(GROUP_OF.get(name, name), 0))

    def unused_keys(self) -> Iterator[tuple[str, str]]:
        for stat in self.stats.keys() - {*RARER_SKILLS, *(weapon.rolls for weapon in self.weapons)}:
            if near := names.nearest(stat, RARER_SKILLS, 0.85):
                yield "stats", f'nothing rolls "{stat}". Did you mean "{near}"?'

    def is_(self, condition: str) -> bool:
        if not self.conditions:
            return condition in self.derived.conditions
        if condition == conditions.GUARDED:
            holds = self.guard > 0
        else:
            holds = self.has(condition) or condition in self.derived.conditions
        return holds and not self.has(conditions.IGNORING + condition)

    @property
    def guard(self) -> int:
        """What the best of the guards on this fighter adds to the TN of an attack."""
        held = self.conditions
        return max([conditions.guard_in(each.name) for each in held]) if held else 0

    @property
    def weapon(self) -> Weapon:
        held = self.weapons[0] if self.weapons else self.bare_hands
        return self.bare_hands if held.state == DESTROYED else held

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        held = self.weapon
        return held, *(each for each in super().arsenal if each is not held)

    @property
    def spares(self) -> list[Weapon]:
        """The weapons that could be readied."""
        return [weapon for weapon in self.arsenal[1:] if weapon.state != DESTROYED]

    @property
    def wear(self) -> list[str]:
        """The weapons that need a smith, in words."""
        return [f"{each.name} {each.state}" for each in self.weapons if each.state != SOUND]

    @property
    def mounted(self) -> bool:
        return self.mount is not None and not self.afoot

    @property
    def helpless(self) -> bool:
        """Damage is a critical, and no longer fatigue."""
        return self.has(conditions.UNCONSCIOUS) or (
            self.is_(conditions.INCAPACITATED) and not self.minion
        )

    @property
    def gone(self) -> bool:
        """The fighter is past both harm and help."""
        if self.standing or self.object:
            return False
        return any(self.is_(each) for each in self.OUT_OF_FIGHT if each != conditions.UNCONSCIOUS)

    def next_in_group(self) -> Self:
        return self.replace(square=None)

    @property
    def takes_turns(self) -> bool:
        return not self.object

    @property
    def compromised(self) -> bool:
        return self.is_(conditions.COMPROMISED)

    @property
    def high_rank(self) -> bool:
        return self.elusive or self.stats.get("rank", 1) >= HIGH_RANK

    def figure(self, what: str) -> int | None:
        """Give one of the `FIGURES`, or None if its rings are not on record."""
        found = self.derived.figures.get(what, self.shown_figures.get(what))
        return 1 if what == "vigilance" and found and self.compromised else found

    @property
    def all_resources(self) -> Mapping[str, int | str]:
        limit = self.resource_limit(VOID)
        if not limit:
            return self.resources
        points = self.resources.get(VOID, (limit + 1) // 2)
        return {**self.resources, VOID: min(points, limit) if isinstance(points, int) else points}

    @property
    def held_void(self) -> int:
        """The Void points that are promised to the next check."""
        return sum(held.spent.get(VOID, 0) for held in self.adjustments) if self.adjustments else 0

    def resource_limit(self, what: str) -> int | None:
        if what != VOID:
            return None
        return 0 if self.minion else self.stats.get(VOID)

    def derive(self, rulebook: Rulebook) -> Derived:
        figures = rulebook.parsed(_figuring)(self.stats)
        spent = self.fatigue > figures.get("endurance", inf)
        felled = self.minion and (spent or self.has(conditions.INCAPACITATED))
        found = []
        if felled or spent:
            found.append(conditions.DEFEATED if self.minion else conditions.INCAPACITATED)
        if self.strife > figures.get("composure", inf):
            found.append(conditions.COMPROMISED)
        # The dying fight on, but do not come to another fight.
        dead = self.has(conditions.DYING) or felled
        was, held = self.derived, tuple(found)
        if (was.felled, was.dead, was.conditions, was.figures) == (felled, dead, held, figures):
            return was
        return was.replace(felled=felled, dead=dead, conditions=held, figures=figures)

    def wound(self, wound: str, ring: str) -> str | None:
        """Find a wound that counts for a ring, as it is held. One that names none always does."""
        for held in self.conditions:
            if _is_wound(held.name, wound, ring):
                return held.name
        return None

    def at_rest(self, track: str) -> int:
        """Give the fatigue or the strife that is left once the scene has ended."""
        amount: int = getattr(self, track)
        limit = self.figure(LIMITS[track])
        if limit is None or self.felled or self.has(DEAD) or self.has(conditions.EXHAUSTED):
            return amount
        return min(amount, (limit + 1) // 2)

    def carried_over(self, *, healed: bool = False) -> Self:
        # One who has no initiative comes from a party's file, and has had no scene to end.
        rested = {track: self.at_rest(track) for track in LIMITS if self.initiative is not None}
        weapons = tuple(each.replace(state=SOUND) if healed else each for each in self.weapons)
        return Fighter.carried_over(self.replace(weapons=weapons, **rested), healed=healed)

    @property
    def harm(self) -> str:
        return names.listing(f"{key} {n}" for key in LIMITS if (n := getattr(self, key)))

    def has_lost(self, track: str | None) -> bool:
        return bool(self.strife if track == "strife" else self.fatigue)

    @property
    def harm_share(self) -> float:
        return self.fatigue / (self.figure("endurance") or 9999)

    def resistance(self, *, supernatural: bool = False) -> int:
        if not self.armour or self.has(conditions.ARMOUR_DESTROYED):
            return 0
        whole = self.armour.supernatural if supernatural else self.armour.resistance
        return max(whole - 2 * self.has(conditions.ARMOUR_DAMAGED), 0)


@lru_cache(maxsize=1024)
def _is_wound(condition: str, wound: str, ring: str) -> bool:
    return names.fold(condition) in (names.fold(wound), names.fold(wound + ring))


@per_object
def _best_ring(stats: Mapping[str, int]) -> str:
    return max(RINGS, key=lambda ring: stats.get(ring, 0))


def _figuring(rulebook: Rulebook) -> Callable[[Mapping[str, int]], dict[str, int]]:
    @per_object
    def figures(stats: Mapping[str, int]) -> dict[str, int]:
        found = {}
        for what, formula in rulebook["figures"].items():
            if what in stats:
                found[what] = stats[what]
            elif all(ring in stats for ring in formula["rings"]):
                found[what] = ceil(formula["times"] * sum(stats[ring] for ring in formula["rings"]))
        return found

    return figures
