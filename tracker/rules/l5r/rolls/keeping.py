"""Which dice the program rerolls and keeps, unless it is told."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tracker.rules.l5r.rolls.dice import RING, SKILL, Die

EXPLOSIVE, PLAIN, WASTED, FAILED = WORTHS = (0, 1, 2, 3)
"""What a die is worth. A success is wasted if strife stops the compromised from keeping it."""
# A skill die is the likelier to succeed when it is rolled again.
FORCED_ORDER = (
    (WASTED, SKILL),
    (WASTED, RING),
    (PLAIN, SKILL),
    (PLAIN, RING),
    (EXPLOSIVE, RING),
    (EXPLOSIVE, SKILL),
)
REROLL_ORDER = ((WASTED, SKILL), (FAILED, SKILL), (WASTED, RING), (FAILED, RING))


def worth(die: Die, compromised: bool) -> int:
    if not die.success:
        return FAILED
    if compromised and die.strife:
        return WASTED
    return EXPLOSIVE if die.explodes else PLAIN


@cache
def _merit(kind: str, face: str) -> tuple[bool, ...]:
    """Give a key by which the better success is the greater. It is empty for a failure."""
    die = Die(kind=kind, face=face)
    merit = die.explodes, die.explodes and kind == SKILL, not die.strife, "O" in face
    return merit if die.success else ()


class Keeper(NamedTuple):
    """One who goes for the TN, and takes no strife for successes that are not needed."""

    limit: int
    tn: int
    wanted: int
    """The successes that are worth strife."""
    compromised: bool = False
    painless: bool = False
    """Kept strife does this fighter no harm."""

    def _costs(self, die: Die) -> bool:
        return die.strife and (self.compromised or not self.painless)

    def _in_order(self, dice: Sequence[Die], order: Sequence[tuple[int, str]]) -> list[int]:
        ranked = sorted(
            (order.index(sort), not die.strife, "O" in die.face, at)
            for at, die in enumerate(dice)
            if (sort := (worth(die, self.compromised), die.kind)) in order
        )
        return [at for *_, at in ranked]

    def forced(self, dice: Sequence[Die], number: int) -> list[int]:
        """List the places of the successes that are the least loss."""
        return sorted(self._in_order(dice, FORCED_ORDER)[:number])

    def rerolled(self, dice: Sequence[Die], number: int) -> list[int]:
        """List the places of the failures to roll again. A check that has passed keeps its own."""
        kept = self.kept(dice)
        safe = kept if sum(dice[at].success for at in kept) >= self.tn else []
        return sorted([at for at in self._in_order(dice, REROLL_ORDER) if at not in safe][:number])

    def with_reserve(self, dice: Sequence[Die], faces: Sequence[str]) -> list[Die]:
        """Put each die of a reserve in the place of the worst, if it is better."""

        def lack(die: Die) -> tuple[int, bool, bool, bool]:
            return worth(die, self.compromised), self._costs(die), not die.face, "O" not in die.face

        found = list(dice)
        for die in sorted((Die(kind=SKILL, face=face) for face in faces), key=lack):
            if found and lack(die) < lack(worst := max(found, key=lack)):
                found[found.index(worst)] = die.replace(was=(*worst.was, worst.face))
        return found

    def kept(self, dice: Sequence[Die]) -> list[int]:
        """List the places of the dice worth keeping."""
        allowed, hits, free, useful, merits = [], [], [], [], []
        for at, die in enumerate(dice):
            merits.append(merit := _merit(die.kind, die.face))
            if (strife := "T" in die.face) and self.compromised:
                continue
            allowed.append(at)
            if merit:
                hits.append(at)
            if self.painless or not strife:
                free.append(at)
                if die.face and not merit:
                    useful.append(at)
        hits.sort(key=merits.__getitem__, reverse=True)
        best = hits[: self.limit]
        kept = [at for at in hits if at in free][: self.limit]
        if len(best) >= self.tn:
            if (lacking := min(self.wanted, self.limit) - len(kept)) > 0:
                kept += [at for at in hits if at not in free][:lacking]
        elif best and dice[best[0]].explodes:
            kept = best
        kept += useful[: self.limit - len(kept)]
        return sorted(kept or sorted(allowed, key=lambda at: dice[at].strife)[:1])

    def keeps_extra(self, die: Die, successes: int, *, more_to_come: bool) -> bool:
        """Say whether to keep an exploded die, on top of so many successes."""
        if not self._costs(die):
            return bool(die.face)
        hopeful = die.explodes or more_to_come or successes + 1 >= self.tn
        return die.success and not self.compromised and successes < self.wanted and hopeful
