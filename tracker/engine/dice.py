"""Where die faces come from."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from math import comb

from tracker.model.errors import Code, Refusal
from tracker.model.limits import MOST_DICE


class Dice:
    """The dice of one action.

    The nth die of a fight depends only on the seed and n, so undoing and repeating a roll gives
    the same faces, on any machine and any Python.
    """

    def __init__(self, seed: int, already_rolled: int = 0) -> None:
        self._seed = seed
        self._first = already_rolled
        self.fallen: list[int] = []
        self.used: list[tuple[int, int]] = []
        """The sides and the face of each die that was asked for."""
        self.kept: list[tuple[int, int]] = []
        """The dice that fell before the move stopped for an answer, which fall the same again."""

    def roll(self, sides: int) -> int:
        if self.kept and (die := next((d for d in self.kept if d[0] == sides), None)):
            self.kept.remove(die)
        else:
            die = sides, self._face(sides)
            self.fallen.append(die[1])
        self.used.append(die)
        return die[1]

    def _face(self, sides: int) -> int:
        digest = _seeded(self._seed).copy()
        digest.update(b"%d" % (self._first + len(self.fallen)))
        return int.from_bytes(digest.digest()) % sides + 1


@lru_cache(maxsize=16)
def _seeded(seed: int) -> blake2b:
    return blake2b(f"{seed}:".encode(), digest_size=8)


def check_pool(count: int) -> int:
    if count > MOST_DICE:
        raise Refusal(
            Code.LIMIT, f"A pool holds at most {MOST_DICE} dice, and this one has {count}."
        )
    return count


def binomial(count: int, chance: float) -> list[tuple[int, float]]:
    """List each number of successes that some like dice can give, with its chance."""
    return [(n, comb(count, n) * chance**n * (1 - chance) ** (count - n)) for n in range(count + 1)]


class RecordedDice(Dice):
    """Dice that fall again as they once did."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__(seed=0)
        self._faces = faces

    def _face(self, sides: int) -> int:
        if len(self.fallen) == len(self._faces):
            raise Refusal(Code.BAD_INPUT, "It takes more dice than were recorded.")
        if not 1 <= (face := self._faces[len(self.fallen)]) <= sides:
            raise Refusal(Code.BAD_INPUT, f"A recorded {face} does not fit a die of {sides} sides.")
        return face


class WouldRoll(Exception):
    """A trial has got as far as the dice."""


class NoDice(Dice):
    """Dice that stop a trial at its first roll."""

    def __init__(self) -> None:
        super().__init__(seed=0)

    def _face(self, sides: int) -> int:
        raise WouldRoll
