"""Pools of six-sided dice, and how they fell."""

import re
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator

from tracker.effects.tally import Tally
from tracker.engine.dice import Dice, check_pool
from tracker.engine.event import Terms
from tracker.model.base import Frozen, Term, one_of
from tracker.model.limits import MOST_DICE
from tracker.model.visibility import Names
from tracker.views.text import Line, dim, line, strong

SUCCEEDS_FROM = {"B": 4, "G": 3, "W": 2}
SHADES = {"B": "", "G": " grey", "W": " white"}
SHADE_BONUS = {"B": 0, "G": 2, "W": 3}
"""What a lighter shade adds where an exponent is used as a plain number."""
OPEN_ENDED = ("steel", "sorcery", "faith")
EVERY_FAILURE = MOST_DICE
RATING = re.compile(r"([BGW]?) *([0-9]{1,2})")


def _rating(value: object) -> str:
    if found := RATING.fullmatch(str(value).strip().upper()):
        return f"{found[1] or 'B'}{int(found[2])}"
    raise ValueError(f'"{value}" is no exponent. Write it like 4, "B4", "G5" or "W3".')


def _shade(value: object) -> object:
    words = {"black": "B", "grey": "G", "gray": "G", "white": "W"}
    return words.get(str(value).strip().lower(), value)


Rating = Annotated[str, BeforeValidator(_rating), Names.NOBODY]
"""A shade and an exponent, such as "B4"."""
Shade = Annotated[str, one_of(SHADES, "shade"), BeforeValidator(_shade)]


@cache
def exponent(rating: str) -> int:
    return int(rating[1:])


class Pool(Frozen):
    """The dice of one test."""

    dice: Tally
    shade: Shade = "B"
    open_ended: bool = False
    unknown: Term | None = None
    """The ability, when the scenario does not rate it. Only the table can roll such a pool."""
    ability: Term = ""
    unskilled: bool = False
    """The skill's root is rolled in its place, which is Beginner's Luck."""
    artha_dice: int = 0
    rerolls: int = 0
    """The most failures that are rolled again."""

    @property
    def count(self) -> int:
        return max(self.dice.total, 0)

    @property
    def expected(self) -> float:
        """The successes that it gives on average, near enough to rank pools by."""
        count, share = self.count, (7 - SUCCEEDS_FROM[self.shade]) / 6
        thrown = count + min(self.rerolls, count * (1 - share))
        return thrown * share * (6 / 5 if self.open_ended else 1)

    @property
    def size(self) -> str:
        if self.unknown:
            return f"{self.unknown}{f'{self.dice.total:+}D' if self.dice.total else ''}"
        return f"{self.count}D{SHADES[self.shade]}"

    def terms(self, ob: Tally | None) -> Terms:
        """Give what it is rolled on. A versus test has no Ob."""
        return Terms(self.size, "" if ob is None else f"Ob {ob.total}")

    def explained(self) -> Line:
        parts = str(self.dice)
        if self.unknown:
            extras = f" {parts}" if parts[0] == "−" else f" + {parts}" if self.dice.parts else ""
            parts = f"{self.unknown} from the sheet{extras}"
        failures = "the failures" if self.rerolls >= EVERY_FAILURE else f"up to {self.rerolls}"
        return line(
            strong(self.size),
            " open-ended" if self.open_ended else "",
            dim(f" = {parts}"),
            f", with no {self.ability.title()}" if self.unskilled else "",
            f", rerolling {failures}" if self.rerolls else "",
        )

    def thrown(self, dice: Dice, count: int) -> tuple[int, ...]:
        """Roll some dice of this pool, and one more for each 6 if it is open-ended."""
        faces = list(map(dice.roll, [6] * count))
        while self.open_ended and len(faces) < count + faces.count(6):
            faces.append(dice.roll(6))
        return tuple(faces)

    def successes(self, faces: tuple[int, ...]) -> int:
        return sum(map(faces.count, range(SUCCEEDS_FROM[self.shade], 7)))

    def rolled(self, dice: Dice, typed: int | None = None) -> "Roll":
        """Roll the pool, unless the table's successes were `typed`."""
        if typed is not None:
            return Roll(pool=self, successes=typed)
        faces = self.thrown(dice, check_pool(self.count))
        roll = Roll.unchecked(pool=self, faces=faces, successes=self.successes(faces))
        return roll.rerolled(dice, "reroll", self.rerolls) if self.rerolls else roll


class FollowUp(Frozen):
    """Dice that were rolled after the first throw."""

    why: Term
    successes: int
    faces: tuple[int, ...] | None = None
    replaces: int = 0
    """The failures that these dice took the place of."""


class Roll(Frozen):
    """A pool and how it fell."""

    pool: Pool
    successes: int
    """Those of any follow-ups are included."""
    faces: tuple[int, ...] | None = None
    """The dice as they fell, or None when the table rolled."""
    follow_ups: tuple[FollowUp, ...] = ()
    artha: Tally = Tally()
    """The points that were spent on it."""

    @property
    def all_faces(self) -> tuple[int, ...]:
        return (*(self.faces or ()), *(f for each in self.follow_ups for f in each.faces or ()))

    @property
    def failures(self) -> int:
        replaced = sum(each.replaces for each in self.follow_ups)
        return len(self.all_faces) - self.successes - replaced

    def followed_by(self, more: FollowUp) -> "Roll":
        return self.replace(
            successes=self.successes + more.successes, follow_ups=(*self.follow_ups, more)
        )

    def rerolled(self, dice: Dice, why: str, most: int) -> "Roll":
        if not (count := min(self.failures, most)):
            return self
        faces = self.pool.thrown(dice, count)
        successes = self.pool.successes(faces)
        return self.followed_by(FollowUp(why=why, faces=faces, successes=successes, replaces=count))

    def opened(self, dice: Dice, why: str) -> "Roll":
        """Make the 6s open-ended after all."""
        faces = self.pool.replace(open_ended=True).thrown(dice, self.all_faces.count(6))
        return self.followed_by(
            FollowUp(why=why, faces=faces, successes=self.pool.successes(faces))
        )


def obstacle(ob: Tally) -> Line:
    return ob.explained("Ob {}")
