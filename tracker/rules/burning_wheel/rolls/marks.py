"""What a test adds to a fighter's sheet."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, Self

from tracker.effects.modifiers import NOTHING
from tracker.effects.tally import Tally
from tracker.engine.event import Event, Terms
from tracker.model.base import FighterName, Frozen, Term
from tracker.model.visibility import GMOnly
from tracker.rules.burning_wheel.rolls import pools
from tracker.rules.burning_wheel.rolls.dice import Pool, Roll
from tracker.rules.burning_wheel.rolls.pools import Test
from tracker.rules.burning_wheel.state.advancement import Earned
from tracker.rules.burning_wheel.state.fight import BWFight
from tracker.rules.burning_wheel.state.fighter import NO_SKILLS, BWFighter


class Mark(Frozen):
    """What one roll adds to a fighter's sheet."""

    name: FighterName
    ability: Term
    earned: Earned | None
    artha: Tally = Tally()

    def noted(self, fighter: BWFighter) -> BWFighter:
        if self.earned and self.earned.outranks(fighter.tests.get(self.ability)):
            fighter = fighter.replace(tests=fighter.tests | {self.ability: self.earned})
        for what, points in self.artha.parts:
            spent = added(fighter.artha_spent.get(self.ability, {}), what, points)
            fighter = fighter.replace(artha_spent=fighter.artha_spent | {self.ability: spent})
        return fighter


class Marking(Event[BWFight]):
    """An event in which an ability is tested."""

    marks: Annotated[tuple[Mark, ...], GMOnly] = ()

    def apply(self, fight: BWFight) -> BWFight:
        return self.settled(fight, "", None)

    def settled(self, fight: BWFight, name: str, roll: Roll | None) -> BWFight:
        """Note the marks, and use up any FoRKs that waited for a skill to be rolled."""
        for mark in self.marks:
            fight = fight.with_fighter(mark.noted(fight.fighter(mark.name)))
        if roll is None or roll.pool.ability in NO_SKILLS or roll.pool.unskilled:
            return fight
        return fight.change(name, next_forks=()) if fight.fighter(name).next_forks else fight


class Rolled(Marking):
    """An event in which one fighter tests an ability against an Ob."""

    name: FighterName
    roll: Roll
    ob: Tally
    helpers: tuple[FighterName, ...] = ()

    @classmethod
    def of(
        cls, fight: BWFight, test: Test, roll: Roll, seen: Pool | None = None, **more: Any
    ) -> Self:
        """Record a test, with its marks, which go by the pool as it is `seen` if that differs."""
        name, known = test.roller.name, roll.replace(pool=seen) if seen else roll
        found = marks_for(fight, name, known, test.ob, test.helped_with)
        return cls(name=name, roll=roll, ob=test.ob, helpers=test.helpers, marks=found, **more)

    def apply(self, fight: BWFight) -> BWFight:
        return self.settled(fight, self.name, self.roll)

    def rolls(self) -> Iterable[tuple[str, Terms]]:
        return [(self.name, self.roll.pool.terms(self.ob))]


def added(counts: dict[str, int], key: str, amount: int) -> dict[str, int]:
    """Change one count of a table, and drop those that come to nothing."""
    changed = {**counts, key: counts.get(key, 0) + amount}
    return {name: number for name, number in changed.items() if number > 0}


def marks_for(
    fight: BWFight,
    name: str,
    roll: Roll,
    ob: Tally,
    helped_with: dict[str, str] | None = None,
    *,
    won: bool | None = None,
) -> tuple[Mark, ...]:
    """List what a roll against an Ob, or a versus test that was `won` or not, adds to sheets."""
    if not ((has_sheet := fight.has_sheet(roller := fight.fighter(name))) or helped_with):
        return ()
    passed, pool = roll.successes >= ob.total if won is None else won, roll.pool
    needed = max(sum([n for why, n in ob.parts if why != pools.UNSKILLED]), 0)
    found = []

    def mark(fighter: BWFighter, ability: str, earned: Earned | None, artha: Tally) -> None:
        if not (artha.parts or (earned and earned.outranks(fighter.tests.get(ability)))):
            return
        if earned and not earned.counts(ability, fighter.roots_of(ability), passed=passed):
            earned = None
        if earned or artha.parts:
            found.append(
                Mark.unchecked(name=fighter.name, ability=ability, earned=earned, artha=artha)
            )

    if has_sheet:
        on_sheet = pool.unskilled or pool.ability in roller.stats
        earned = _earned(needed, max(pool.count - pool.artha_dice, 0), pool.unskilled)
        mark(roller, pool.ability, earned if on_sheet else None, roll.artha)
    for lender, ability in (helped_with or {}).items():
        if fight.has_sheet(helper := fight.fighter(lender)) and (rated := helper.rated(ability)):
            mark(helper, ability, _earned(needed, rated, False), NOTHING)
    return tuple(found)


@lru_cache(maxsize=1024)
def _earned(ob: int, dice: int, unskilled: bool) -> Earned:
    return Earned(ob=ob, dice=dice, unskilled=unskilled)
