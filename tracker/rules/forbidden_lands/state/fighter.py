"""A fighter in Forbidden Lands."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo

from tracker.model import names
from tracker.model.abilities import Adjustment, Amount, Prose
from tracker.model.base import Count, Entry, FighterName, Many, Small, Word, one_of
from tracker.model.fighter import DEAD, OUT, SURRENDERED, Derived, Fighter, reading
from tracker.model.memo import per_object
from tracker.model.rulebook import Rulebook
from tracker.model.tables import penalty_words
from tracker.model.visibility import OwnerOnly, Public
from tracker.rules.forbidden_lands.state import equipment
from tracker.rules.forbidden_lands.state.equipment import (
    Armour,
    Gear,
    Helmet,
    Mount,
    Shield,
    Weapon,
)

STRENGTH, AGILITY, WITS, EMPATHY = ATTRIBUTES = ("strength", "agility", "wits", "empathy")
MOVE, RIDING = "move", "animal handling"
SKILLS = {
    **dict.fromkeys(("melee", "might", "endurance", "crafting"), STRENGTH),
    **dict.fromkeys(("marksmanship", MOVE, "stealth", "sleight of hand"), AGILITY),
    **dict.fromkeys(("scouting", "lore", "survival", "insight"), WITS),
    **dict.fromkeys(("manipulation", "performance", "healing", RIDING), EMPATHY),
}
"""The attribute of each skill."""
FIGHTING_SKILLS = ("melee", "marksmanship", MOVE)
BROKEN, PRONE, FLED, GRAPPLED = "broken", "prone", "fled", "grappled"
HELPLESS, UNAWARE = "helpless", "unaware"
FAST, SLOW, FREE = "fast", "slow", "free"
READIED, AIMED, SWUNG = POISES = ("readied", "aimed", "swung")
ACTIONS = 2
WILLPOWER, MOST_WILLPOWER = "willpower", 10
BLUNT, HORROR, MISHAP = "blunt", "horror", "mishap"
WOUNDS = ("slash", "stab", BLUNT)
TABLES = (*WOUNDS, HORROR)
ROUND = "round"
TIME_UNITS = (ROUND, "turn", "hour", "day")
NAME_LISTS, NAME_FIELDS = ("engaged", "treated_by", "save_tried_by"), ("free_attack", "grappling")
"""A fighter's fields that name other fighters."""
_THIS_ROUND = ("used", "poise", "ridden", "further_actions", "cards_played", "sneaking")
_IN_PLAY = (*NAME_LISTS, *NAME_FIELDS, *_THIS_ROUND, "further_cards", "mishaps")
_WHOLE = Derived.model_construct()
_BROKEN = _WHOLE.replace(felled=True, conditions=(BROKEN,))

Attribute = Annotated[str, one_of(ATTRIBUTES, "attribute")]


class Injury(Entry):
    """A critical injury: where it is in the book, and what the GM read out."""

    table: Annotated[str, one_of(TABLES, "table")] | None = None
    number: int | None = Field(default=None, ge=11, le=66)
    text: Prose = ""
    limit: Count | None = None
    """The time until it kills, if it is lethal. Rounds count from the end of this one."""
    unit: Annotated[str, one_of(TIME_UNITS, "unit of time")] = ROUND
    dice: Amount = 0
    on: Many[Word] = ()
    """The rolls that its dice change. An attribute stands for its skills too."""
    condition: Word | None = None
    """It gave this, which ends when it heals."""
    days: Count | None = None
    """The days until it heals by itself, if it does."""
    lasting: bool = False
    """The GM has said that it never heals."""
    care: Annotated[str, one_of(("done", "failed"), "outcome of care")] | None = None
    """Care has halved its time, or has failed to today."""

    @classmethod
    def from_word(cls, word: str) -> object:
        return {"text": word}

    @property
    def deadline(self) -> str:
        if self.limit is None:
            return ""
        if not self.limit:
            return f"kills at the end of this {self.unit}"
        return f"kills in {names.counted(self.limit, self.unit)}"

    @property
    def called(self) -> str:
        """Its first words, by which the sum of a roll names it."""
        return re.split("[:;.] ", self.text)[0][:40] or "injury"

    def hinders(self, kinds: tuple[str, ...]) -> bool:
        return not {"any", *kinds, *map(SKILLS.get, kinds)}.isdisjoint(self.on)

    def __str__(self) -> str:
        place = " ".join(str(part) for part in (self.table, self.number) if part)
        name = f"{self.text} ({place})" if self.text and place else self.text or place
        heals = f"heals in {names.counted(self.days, 'day')}" if self.days else ""
        effects = (
            penalty_words(self.dice, self.on),
            self.deadline,
            "for good" if self.lasting else heals,
        )
        return ", ".join(filter(None, (name or "a critical injury to roll", *effects)))


class FLFighter(Fighter[Weapon]):
    """A fighter in Forbidden Lands."""

    PER_FIGHT = (*Fighter.PER_FIGHT, *_IN_PLAY, "surprise", "cover", "mounted")
    HARM = ("damage", "injuries")
    DERIVED_FROM = reading("stats", "damage")
    ENDS_WITH_FIGHT = (*Fighter.ENDS_WITH_FIGHT, PRONE, FLED, GRAPPLED, UNAWARE)
    INTERNAL = (*Fighter.INTERNAL, *_IN_PLAY, *HARM)
    STAT_SYNONYMS = {
        skill.replace(" ", joint): skill
        for skill in SKILLS
        if " " in skill
        for joint in ("-", "_", "")
    }
    KNOWN_STATS = (*ATTRIBUTES, *SKILLS)
    MAIN_STATS = (*ATTRIBUTES[:2], "move")
    OUT_OF_FIGHT = (*Fighter.OUT_OF_FIGHT, BROKEN, FLED)
    USUAL_CONDITIONS = {
        PRONE: "+2 to melee against them",
        UNAWARE: "cannot dodge or parry; +3 to shoot at arm's length",
        HELPLESS: "the same, and cannot act",
        BROKEN: "for a fighter without stats",
        **Fighter.USUAL_CONDITIONS,
    }

    stats: Annotated[dict[Word, Annotated[int, Field(ge=0, le=99)]], OwnerOnly] = {}
    damage: Annotated[dict[Attribute, Count], OwnerOnly] = {}
    armour: Annotated[Armour | None, OwnerOnly] = None
    helmet: Annotated[Helmet | None, OwnerOnly] = None
    shield: Annotated[Shield | None, OwnerOnly] = None
    mount: Annotated[Mount | None, Public] = None
    mounted: Annotated[bool, Public] = True
    """False for a rider who is on foot."""
    monster: Annotated[bool | None, Public] = None
    """Unless this says, a monster is whoever has a weapon with its own dice."""
    cards: int = Field(default=1, ge=1, le=10)
    """The cards to draw, each of which gives a full turn."""
    movement: Annotated[int, OwnerOnly] = Field(default=1, ge=1, le=9)
    """The zones of one run."""
    injuries: Annotated[Many[Injury], OwnerOnly] = ()
    mishaps: Annotated[Many[int], OwnerOnly] = ()
    """The d66 of each magic mishap in this fight."""
    surprise: bool = False
    engaged: Annotated[Many[FighterName], Public] = ()
    """The fighters at arm's length. Named by either, it counts for both."""
    cover: Annotated[Small, OwnerOnly] = 0
    used: Annotated[Many[Annotated[str, one_of((FAST, SLOW), "action")]], Public] = ()
    poise: Annotated[Many[Annotated[str, one_of(POISES, "poise")]], Public] = ()
    ridden: Annotated[Many[bool], Public] = ()
    """For each zone that the mount has entered this round, whether it was open."""
    free_attack: FighterName | None = None
    further_actions: Annotated[Count, Public] = 0
    """The actions that abilities have added this round."""
    further_cards: Annotated[Many[int], Public] = ()
    cards_played: Annotated[Count, Public] = 0
    """The turns that are over this round, counted only while a further card is left."""
    grappling: FighterName | None = None
    sneaking: Annotated[bool, OwnerOnly] = False
    """A sneak attack has succeeded, and its free action is still to come."""
    treated_by: Annotated[Many[FighterName], OwnerOnly] = ()
    """The healers who have had their try since this fighter was broken."""
    save_tried_by: Annotated[Many[FighterName], OwnerOnly] = ()
    """The healers who have had their try at this fighter's lethal injury."""

    @classmethod
    def without_slips(cls, table: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        """Leave a slip for any other skill to `unused_keys`, since a saved file may hold one."""
        if info.context is None:
            return table
        others = [skill for skill in SKILLS if skill not in FIGHTING_SKILLS]
        unknown = {k: n for k, n in table.items() if k not in cls.KNOWN_STATS}
        super().without_slips(
            {k: n for k, n in unknown.items() if not names.nearest(k, others, 0.8)}, info
        )
        return table

    def unused_keys(self) -> Iterator[tuple[str, str]]:
        for stat in self.stats:
            if stat not in self.KNOWN_STATS and (near := names.nearest(stat, SKILLS, 0.8)):
                yield "stats", f'nothing rolls "{stat}". Did you mean "{near}"?'

    def left(self, attribute: str) -> int | None:
        if attribute not in self.stats:
            return None
        return max(self.stats[attribute] - self.damage.get(attribute, 0), 0)

    @property
    def tracks(self) -> dict[str, int]:
        return {key: left for key in ATTRIBUTES if (left := self.left(key)) is not None}

    def penalties(self, kinds: tuple[str, ...]) -> Iterable[tuple[str, Adjustment, int]]:
        if not self.injuries:
            return ()
        felt = (each for each in self.injuries if each.dice and each.hinders(kinds))
        return [(each.called, Adjustment(dice=each.dice), 1) for each in felt]

    def resource_limit(self, what: str) -> int | None:
        return MOST_WILLPOWER if what == WILLPOWER else None

    def derive(self, rulebook: Rulebook) -> Derived:
        return _BROKEN if self._spent else _WHOLE

    @property
    def harm(self) -> str:
        lost = (f"{key.title()} −{n}" for key, n in self.damage.items())
        injuries = (each.called if each.text else "an injury" for each in self.injuries)
        return names.listing([*lost, *injuries])

    @property
    def is_dying(self) -> bool:
        return bool(self.dying)

    def has_lost(self, track: str | None) -> bool:
        return bool(self.damage.get(track or next(iter(self.broken_in), STRENGTH)))

    @property
    def harm_share(self) -> float:
        if not self.damage:
            return 0
        return max([n / (self.stats.get(key, 99) or 1) for key, n in self.damage.items()])

    @property
    def is_monster(self) -> bool:
        return _has_own_dice(self.weapons) if self.monster is None else self.monster

    @property
    def natural_armour(self) -> bool:
        if self.armour is None or self.armour.natural is not None:
            return bool(self.armour and self.armour.natural)
        return self.is_monster and self.armour.name == Armour.KIND

    @property
    def gear(self) -> list[Gear]:
        """All that can wear, with the weapon in hand first."""
        found = [Gear(equipment.WEAPON, each, each.name, "bonus") for each in self.weapons]
        if self.shield:
            found.append(Gear(equipment.SHIELD, self.shield, equipment.SHIELD, "bonus"))
        if self.armour:
            found.append(Gear(equipment.ARMOUR, self.armour, self.armour.name, "rating"))
        if self.helmet:
            found.append(Gear(equipment.HELMET, self.helmet, self.helmet.called, "rating"))
        return found

    @property
    def armed(self) -> bool:
        """The fighter holds a weapon, and not bare hands or a monster's own body."""
        own_body = self.is_monster and (self.weapon.dice or self.looks) and not self.weapon.held
        return self.weapon.name != self.bare_hands.name and not own_body

    @property
    def riding(self) -> bool:
        return self.mount is not None and self.mounted

    @property
    def hand_of_cards(self) -> list[int]:
        return [] if self.initiative is None else sorted((self.initiative, *self.further_cards))

    @property
    def _spent(self) -> list[str]:
        stats, lost = self.stats, self.damage
        return [key for key in ATTRIBUTES if key in stats and stats[key] <= lost.get(key, 0)]

    @property
    def broken_in(self) -> list[str]:
        """The attributes at 0. One who is only called broken counts as broken in Strength."""
        return self._spent or ([STRENGTH] if self.has(BROKEN) else [])

    @property
    def present(self) -> bool:
        """The fighter is alive and still on the scene, though perhaps broken."""
        return self.standing or not any(map(self.has, (OUT, DEAD, FLED)))

    @property
    def able(self) -> bool:
        """The fighter can still do something, if only crawl."""
        return self.standing or (self.present and not self.has(SURRENDERED))

    @property
    def dying(self) -> list[Injury]:
        """The injuries that will kill unless they are treated."""
        return [] if self.dead else [each for each in self.injuries if each.limit is not None]

    @property
    def helpless(self) -> bool:
        return not self.standing or self.has(HELPLESS)

    @property
    def aware(self) -> bool:
        return not (self.helpless or self.has(UNAWARE))

    def with_weapon(self, **changes: object) -> Self:
        """Give a copy whose weapon in hand is changed."""
        return self.replace(weapons=(self.weapon.replace(**changes), *self.weapons[1:]))


@per_object
def _has_own_dice(weapons: Sequence[Weapon]) -> bool:
    return any(weapon.dice for weapon in weapons)
