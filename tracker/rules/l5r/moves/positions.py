"""Changes of position, and who and what goes along with a fighter."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.event import Event, Lines
from tracker.engine.log import who
from tracker.model import names
from tracker.model.base import FighterName
from tracker.model.camp import is_camp
from tracker.model.squares import apart, square_name
from tracker.model.visibility import OwnerOnly, Public
from tracker.rules.l5r.state import bands, grid
from tracker.rules.l5r.state.bands import Band
from tracker.rules.l5r.state.fight import L5RFight
from tracker.rules.l5r.state.fighter import L5RFighter
from tracker.rules.l5r.state.grid import SquareName
from tracker.views.log import arithmetic, aside, detail
from tracker.views.text import dim, joined, line, strong

DIAGONAL_STEP = 2
LONGEST_FILE = 6
"""How far behind its first a squad strings out, in squares of movement."""
How = Literal["close", "withdraw", "band"]
MOVED = {"close": "closes on", "withdraw": "withdraws from", "band": "is placed from"}


class Banded(Event[L5RFight], tag="banded"):
    """A fighter moved to another band from someone."""

    name: FighterName
    target: FighterName
    how: How
    was: Band
    now: Band
    changes: dict[FighterName, tuple[Band, Band]]
    """Each other band from the mover that changed, before and after."""
    walked: int

    def apply(self, fight: L5RFight) -> L5RFight:
        after = {other: band for other, (_, band) in self.changes.items()} | {self.target: self.now}
        return fight.with_row(self.name, after).change(self.name, walked=self.walked)

    def describe(self, fight: L5RFight) -> Lines:
        moves = line(who(fight, self.name), f" {MOVED[self.how]} ", who(fight, self.target))
        yield line(moves, f": band {self.was} → ", strong(str(self.now)))
        others = [line(who(fight, name), f" {a} → {b}") for name, (a, b) in self.changes.items()]
        if others:
            yield aside(dim("So also "), joined(dim(", "), others))

    def overheard(self, fight: L5RFight, *, own: bool) -> Lines:
        yield line(f"{self.name} {MOVED[self.how]} {self.target}: band {self.was} → {self.now}")


class BandsGiven(Event[L5RFight], tag="arrived"):
    """A newcomer was given a band to everyone else."""

    name: FighterName
    row: dict[FighterName, Band]

    def apply(self, fight: L5RFight) -> L5RFight:
        return fight.with_row(self.name, self.row)

    def describe(self, fight: L5RFight) -> Lines:
        if self.row and not is_camp(fight):
            nearest = min(self.row, key=self.row.__getitem__)
            yield detail(dim(f"at band {self.row[nearest]} from {nearest}"))


class Walked(Event[L5RFight], tag="walked"):
    """A fighter moved on the grid, or was placed on it."""

    name: FighterName
    square: SquareName
    cost: int | None
    """The movement spent, or None if the fighter was placed there."""
    walked: int

    def apply(self, fight: L5RFight) -> L5RFight:
        return fight.change(self.name, square=self.square, walked=self.walked)

    def describe(self, fight: L5RFight) -> Lines:
        if self.cost is None:
            yield line(who(fight, self.name), f" is placed at {self.square}.")
        else:
            cost = dim(f" (costs {self.cost})")
            yield line(who(fight, self.name), f" moves to {self.square}", cost)

    def overheard(self, fight: L5RFight, *, own: bool) -> Lines:
        yield line(f"{self.name} {'is at' if self.cost is None else 'moves to'} {self.square}.")


class MovementGained(Event[L5RFight], tag="granted", heard=OwnerOnly):
    """A maneuver gave a fighter more movement."""

    name: FighterName
    bands: int

    def apply(self, fight: L5RFight) -> L5RFight:
        return fight.change(self.name, granted=(*fight.fighter(self.name).granted, self.bands))

    def describe(self, fight: L5RFight) -> Lines:
        told = f"+{names.counted(self.bands, 'band')} of movement"
        yield detail(told) if self.bands > 1 else arithmetic(told)


class Followed(Event[L5RFight], tag="followed", heard=Public):
    """A carried object, or one of a squad, went with the one who moved."""

    name: FighterName
    square: SquareName | None = None
    row: dict[FighterName, Band] = {}

    def apply(self, fight: L5RFight) -> L5RFight:
        if self.square:
            return fight.change(self.name, square=self.square)
        return fight.with_row(self.name, self.row)

    def describe(self, fight: L5RFight) -> Lines:
        if fight.holds(self.name) and not fight.fighter(self.name).object:
            yield detail(dim(f"{self.name} follows."))


class Handled(Event[L5RFight], tag="handled", heard=Public):
    """A fighter picked an object up, or let go of it."""

    name: FighterName
    thing: FighterName
    held: bool

    def apply(self, fight: L5RFight) -> L5RFight:
        others = tuple(n for n in fight.fighter(self.name).carrying if n != self.thing)
        return fight.change(self.name, carrying=(*others, self.thing) if self.held else others)

    def describe(self, fight: L5RFight) -> Lines:
        verb = " picks up " if self.held else " drops "
        yield line(who(fight, self.name), verb, who(fight, self.thing), ".")


def beside(fight: L5RFight, follower: L5RFighter, leader: L5RFighter) -> Followed:
    if fight.grid is None:
        row = bands.beside(fight.bands.table, follower.name, leader.name)
        return Followed(name=follower.name, row=row)
    square = leader.spot
    if not follower.object:
        search = grid.search(fight.grid, square, frozenset(), 0, ())
        taken = {s.spot for s in fight.fighters if s.standing and s is not follower}
        rings = (
            search.within(cost).keys() - taken for cost in range(DIAGONAL_STEP, LONGEST_FILE + 1)
        )
        square = min(
            next(filter(None, rings), [square]),
            key=lambda each: (apart(each, leader.spot), apart(each, follower.spot), each),
        )
    return Followed(name=follower.name, square=square_name(square))


def strayed_loads(fight: L5RFight) -> Iterator[Followed]:
    """List the moves that bring each carried object to its carrier. Apply each before the next."""
    for carrier in fight.fighters:
        for thing in map(fight.fighter, carrier.carrying):
            move = beside(fight, thing, carrier)
            if move.square != thing.square or (move.row and move.row != fight.bands_from(thing)):
                yield move
