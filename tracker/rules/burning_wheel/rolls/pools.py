"""The dice and the Ob of any test, with all that changes them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.effects.modifiers import Modifiers, RollDescription, collect
from tracker.effects.tally import Tally
from tracker.model import names
from tracker.model.abilities import Adjustment
from tracker.model.memo import Lazy
from tracker.rules.burning_wheel.rolls import probability
from tracker.rules.burning_wheel.rolls.dice import EVERY_FAILURE, OPEN_ENDED, Pool, exponent
from tracker.rules.burning_wheel.state.fight import BWFight
from tracker.rules.burning_wheel.state.fighter import NO_SKILLS, UNWOUNDED, BWFighter
from tracker.views.text import percent

HELP_TWO_FROM, FORK_TWO_FROM = 5, 7
UNSKILLED = "unskilled"
ALONE = Adjustment(why="no help")
"""Held by a roller whose helpers were all turned away."""


class Test(NamedTuple):
    """A roll that is about to be made."""

    roller: BWFighter
    pool: Pool
    ob: Tally
    modifiers: Modifiers
    may_help: Sequence[str] = ()
    helped_with: dict[str, str] | None = None
    """The ability that each helper lends."""
    doubled: bool = False
    """Its Ob is doubled for want of the skill."""

    @property
    def chance(self) -> float | None:
        return probability.chance(self.pool, self.ob.total)

    @property
    def sketch(self) -> str:
        """The test in a few words, such as "5D at Ob 3 · 50%"."""
        told, chance = f"{self.pool.size} at Ob {self.ob.total}", self.chance
        return told if chance is None else f"{told} · {percent(chance)}"

    @property
    def helpers(self) -> tuple[str, ...]:
        return tuple(self.helped_with or ())


def forks_of(fighter: BWFighter, ability: str) -> list[str]:
    if not (fighter.forks or fighter.next_forks):
        return []
    named = map(names.identity, (*fighter.forks.get(ability, ()), *fighter.next_forks))
    return [skill for skill in dict.fromkeys(named) if skill != ability]


def allies_with(fight: BWFight, fighter: BWFighter, ability: str) -> Iterator[str]:
    """List the steady allies who have an ability, and so could be asked to help with it."""
    for s in fight.fighters:
        if s.side == fighter.side and s.name != fighter.name and s.steady and s.left_of(ability):
            yield s.name


def work_out(
    fight: BWFight,
    fighter: BWFighter,
    ability: str,
    kinds: Sequence[str],
    *,
    tags: Mapping[str, int] = {},
    target: BWFighter | None = None,
    base: Sequence[tuple[str, int]] = (),
    extras: Sequence[tuple[str, int]] = (),
    mates: Mapping[str, str] | None = None,
    rating: str | None = None,
    luck: bool = True,
) -> Test:
    """Work out a test of an ability, or of a `rating` that the fighter does not have on record.

    `base` is any Ob that no modifier gives, and `extras` are such dice. Any ally may be asked to
    help, or else only the `mates`, who lend the abilities given for them unless some are named.
    Without `luck`, a skill that is not on record is left to the table.
    """
    held, lent = fighter.adjustments, {}
    if held:
        named = (name for each in held for name in each.helpers if fight.holds(name))
        lent = {name: (mates or {}).get(name, ability) for name in named}
    if mates and not lent and ALONE not in held:
        lent = dict(mates)
        fighter = fighter.replace(adjustments=(*held, _helped_by(*mates)))
    root = fighter.root_rating(ability) if luck and not rating else None
    hurts = ability not in UNWOUNDED
    own = {
        "help": 0,
        "forks": 0,
        "wound-dice": fighter.lost_dice * hurts,
        "wound-ob": fighter.wound_ob * hurts,
        "weather": fight.scene.weather,
        UNSKILLED: bool(root),
    }
    for name, skill in lent.items():
        own["help"] += fight.fighter(name).dice_lent(skill, HELP_TWO_FROM)
    for skill in () if ability in NO_SKILLS or root or rating else forks_of(fighter, ability):
        own["forks"] += fighter.dice_lent(skill, FORK_TWO_FROM)
    own.update(tags)
    described = RollDescription(("test", *kinds, ability), fighter, target, fighter.weapon, own)
    modifiers = collect(fight, described)
    ob = Tally.of(*base, *modifiers.difficulty.parts) if base else modifiers.difficulty
    doubled = bool(root) and not any(
        UNSKILLED in each.ability.ignores for each in modifiers.applied
    )
    if doubled:
        # An attack's base Ob is that of its range, which its modifiers name first.
        ob = ob.plus((UNSKILLED, sum(n for _, n in base or ob.parts[: "attack" in kinds])))
    pool = _pool(
        ability,
        rating or root or fighter.stats.get(ability),
        fighter.roots_of(ability) if root else (),
        (*extras, *modifiers.dice.parts, ("Tax", -fighter.tax_on(ability))),
        modifiers.effect("rerolls").total if modifiers.applied else 0,
        *spent(fighter).values() if held else (),
    )
    may_help = Lazy(allies_with, fight, fighter, ability) if mates is None else list(mates)
    return Test(fighter, pool, ob, modifiers, may_help, lent, doubled)


@lru_cache(maxsize=256)
def _helped_by(*helpers: str) -> Adjustment:
    return ALONE.replace(helpers=helpers)


@lru_cache(maxsize=4096)
def _pool(
    ability: str,
    rating: str | None,
    roots: tuple[str, ...],
    changes: tuple[tuple[str, int], ...],
    rerolls: int,
    persona: int = 0,
    deeds: int = 0,
) -> Pool:
    """Make the pool of an ability, or of the `roots` that stand in for it."""
    own = exponent(rating) if rating else 0
    artha = Tally.of(("persona", persona), ("deeds", own * bool(deeds)))
    return Pool(
        dice=Tally.of((("/".join(roots) or ability).title(), own), *changes, *artha.parts),
        shade=rating[0] if rating else "B",
        open_ended=ability in OPEN_ENDED,
        unknown=None if rating else ability.title(),
        ability=ability,
        unskilled=bool(roots),
        artha_dice=artha.total,
        rerolls=EVERY_FAILURE if deeds > 1 else rerolls,
    )


def spent(fighter: BWFighter) -> dict[str, int]:
    """Count the persona and the deeds that a fighter has put toward the next roll."""
    held = fighter.adjustments
    return {what: sum([each.spent.get(what, 0) for each in held]) for what in BWFight.SPENDS}
