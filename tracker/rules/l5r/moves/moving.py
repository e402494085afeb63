"""Moving, on range bands or to a square."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import ClassVar, Self

from tracker.engine.action import Action, Choice
from tracker.model import names
from tracker.model.base import FighterName, SquareName
from tracker.model.errors import Bar, Code, Refusal
from tracker.model.squares import square_name, square_named
from tracker.rules.l5r.moves import allowance, walking
from tracker.rules.l5r.moves.actions import Maneuver
from tracker.rules.l5r.moves.kinds import FighterMove
from tracker.rules.l5r.moves.positions import Banded, How, Walked
from tracker.rules.l5r.moves.wounds import Marked
from tracker.rules.l5r.rolls import reach
from tracker.rules.l5r.state import bands
from tracker.rules.l5r.state.bands import FARTHEST
from tracker.rules.l5r.state.conditions import DEPARTED
from tracker.rules.l5r.state.fight import Context, L5RFight
from tracker.rules.l5r.state.fighter import L5RFighter
from tracker.rules.l5r.state.grid import SQUARES_A_BAND

WAYS: dict[How, int] = {"close": -1, "withdraw": 1}


def marks(fight: L5RFight, fighter: L5RFighter) -> list[L5RFighter]:
    """List whom and what a fighter can move by, with the nearest foes first."""
    apart, along = fight.bands_from(fighter), _going_along(fight, fighter)
    others = (s for s in fight.fighters if s.name in apart and s.name not in along and not s.gone)
    return sorted(others, key=lambda s: (not s.standing, s.side == fighter.side, apart[s.name]))


def _going_along(fight: L5RFight, fighter: L5RFighter) -> set[str]:
    return {*fighter.carrying, *(mate.name for mate in fight.followers(fighter))}


def moved(
    fight: L5RFight, fighter: L5RFighter, mark: L5RFighter, band: int, how: How, walked: int
) -> Banded:
    # What follows the mover must not hold the mover back.
    along = fighter.carrying if how == "band" else _going_along(fight, fighter)
    rows = tuple(fight.bands.table.items())
    return _moved(rows, frozenset(along), fighter.name, mark.name, band, how, walked)


@lru_cache(maxsize=256)
def _moved(
    rows: tuple[tuple[str, str], ...],
    along: frozenset[str],
    mover: str,
    mark: str,
    band: int,
    how: How,
    walked: int,
) -> Banded:
    table = dict(rows)
    before = bands.row(table, mover)
    if along:
        table = bands.among(table, {n: n for n in table if n not in along})
    after = bands.moved(table, mover, mark, min(band, FARTHEST))
    was, now = before[mark], after.pop(mark)
    changes = {name: (before[name], new) for name, new in after.items() if before[name] != new}
    return Banded(
        name=mover, target=mark, how=how, was=was, now=now, changes=changes, walked=walked
    )


def _step(fight: L5RFight, fighter: L5RFighter, mark: L5RFighter, how: How, far: int) -> Banded:
    walked = fighter.walked + (far * SQUARES_A_BAND if fight.round else 0)
    return moved(fight, fighter, mark, fight.band(fighter, mark) + WAYS[how] * far, how, walked)


def _outrun(fight: L5RFight, move: Banded, far: int) -> tuple[L5RFighter, str] | None:
    """Find a foe whom a move would leave farther behind than it pays for, with the reason."""
    leaves = move.how == "withdraw" and move.was + far > FARTHEST
    if not (leaves or (fight.round and any(b - a > far for a, b in move.changes.values()))):
        return None
    fighter = fight.fighter(move.name)
    for foe in (foe for foe in fight.foes(fighter) if not foe.hidden and foe.name != move.target):
        was = fight.band(fighter, foe)
        now = move.changes.get(foe.name, (was, was))[1]
        if leaves and (now < FARTHEST or was + far <= FARTHEST):
            return foe, f"Only one at band 6 from every foe can leave, and {foe.name} is at {was}."
        if fight.round and now - was > far:
            moving = f"Moving {names.counted(far, 'band')}"
            return foe, f"{moving} would take {move.name} from band {was} to {now} from {foe.name}."
    return None


def _most(fight: L5RFight, fighter: L5RFighter, mark: L5RFighter, how: How) -> int:
    now = fight.band(fighter, mark)
    return now if how == "close" else FARTHEST + 1 - now


def distances(
    fight: L5RFight, fighter: L5RFighter, mark: L5RFighter, how: How, most: int
) -> list[int]:
    """List the numbers of bands, up to the `most`, by which a fighter may move one way."""
    now, own, theirs = fight.band(fighter, mark), fight.bands_from(fighter), fight.bands_from(mark)
    foes = [foe.name for foe in fight.foes(fighter) if foe.name != mark.name]

    def allowed(far: int) -> bool:
        # No band is mended past the longer of these two, which spares most moves the work.
        end = now + WAYS[how] * far
        if end <= FARTHEST and all(max(end, theirs[foe]) <= own[foe] + far for foe in foes):
            return True
        return not _outrun(fight, _step(fight, fighter, mark, how, far), far)

    return [*filter(allowed, range(1, min(_most(fight, fighter, mark, how), most) + 1))]


def approach(fight: L5RFight, fighter: L5RFighter, foe: L5RFighter) -> Banded | None:
    """Find the shortest move on bands that brings a foe into reach, if this turn allows one."""
    band, (least, most) = fight.band(fighter, foe), reach.span(fight, fighter, foe)
    how: How = "withdraw" if band < least else "close"
    for far in range(max(least - band, band - most, 1), allowance.left(fight, fighter) + 1):
        if far > _most(fight, fighter, foe, how):
            break
        move = _step(fight, fighter, foe, how, far)
        after = move.apply(fight)
        if not (_outrun(fight, move, far) or reach.barred(after, after.fighter(fighter.name), foe)):
            return move
    return None


def check_banded(fight: L5RFight) -> None:
    if fight.grid:
        advice = "Type move A SQUARE, or ungrid."
        raise Refusal(Code.NOT_NOW, f"On the grid, ranges come from the squares. {advice}")


def is_banded(fight: L5RFight) -> bool:
    return fight.grid is None and len(fight.fighters) > 1


def read_mark(ctx: Context, fighter: L5RFighter, title: str, along: Collection[str]) -> L5RFighter:
    """Read whom a fighter moves by, which cannot be one who goes `along`."""
    fight = ctx.fight
    if carrier := fight.carrier(fighter):
        raise Refusal(Code.BAD_TARGET, f"The {fighter.name} goes with {carrier.name}.")
    offered = {s.name: f"band {fight.band(fighter, s)}" for s in marks(fight, fighter)}
    mark = ctx.other(fighter, title, offered)
    if mark.name in along:
        raise Refusal(Code.BAD_TARGET, f"{mark.name} goes wherever {fighter.name} does.")
    return mark


class Step(FighterMove, menu=False, several=True, applies=is_banded):
    """A move of some bands toward someone, or away."""

    ASKS, SETS_UP = "Who moves?", True
    HOW: ClassVar[How]
    WORDS: ClassVar[str]

    mark: FighterName
    bands: int = 1

    @classmethod
    def who(cls, ctx: Context) -> str:
        check_banded(ctx.fight)
        return super().who(ctx)

    @classmethod
    def ways(cls, fight: L5RFight, name: str) -> Iterable[Self]:
        fighter = fight.fighter(name)
        for mark in () if fight.grid else marks(fight, fighter):
            open_ = distances(fight, fighter, mark, cls.HOW, allowance.left(fight, fighter))
            yield from (cls(name, mark.name, far) for far in open_)

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fight, fighter = ctx.fight, ctx.fight.fighter(name)
        title = f"Whom does {name} {cls.WORDS}?"
        mark = read_mark(ctx, fighter, title, _going_along(fight, fighter))
        if mark.has(DEPARTED):
            ctx.forbid(Code.BAD_TARGET, f"{mark.name} has left the scene.")
        if not (most := _most(fight, fighter, mark, cls.HOW)):
            raise Refusal(Code.NOTHING_TO_DO, f"{name} is already at band 0 from {mark.name}.")
        if ctx.unread:
            return cls(name, mark.name, ctx.number("bands", "", 1, most))
        left = allowance.left(fight, fighter) if fight.round else most
        choices = [
            Choice(str(n), f"to band {cls(name, mark.name, n)._end(fight)}")
            for n in distances(fight, fighter, mark, cls.HOW, left) or [1]
        ]
        far = ctx.pick("bands", "By how many bands?", choices, default="1", skip_if_sole=True)
        return cls(name, mark.name, int(far))

    def _end(self, fight: L5RFight) -> int:
        now = fight.band(fight.fighter(self.name), fight.fighter(self.mark))
        return now + WAYS[self.HOW] * self.bands

    def play(self, ctx: Context) -> None:
        fight, far = ctx.fight, self.bands
        fighter, mark = fight.fighter(self.name), fight.fighter(self.mark)
        if fight.round and far > allowance.left(fight, fighter):
            ctx.forbid(Code.NO_MOVEMENT, allowance.short(fight, fighter))
        made = _step(fight, fighter, mark, self.HOW, far)
        if outrun := _outrun(fight, made, far):
            foe, why = outrun
            others = (
                f" This would work: {kind(self.name, by.name, found[-1]).action}"
                for by, kind in ((mark, type(self)), (foe, Withdraw))
                if (found := distances(fight, fighter, by, kind.HOW, far))
            )
            ctx.forbid(Code.NO_MOVEMENT, why + next(others, ""))
        ctx.emit(made)
        if self._end(fight) > FARTHEST:
            ctx.emit(Marked(name=self.name, condition=DEPARTED))

    def detail(self, fight: L5RFight) -> str:
        end = self._end(fight)
        now = end - WAYS[self.HOW] * self.bands
        return f"band {now} → {end}" if end <= FARTHEST else "leaves the scene"

    def label(self, besides: str = "") -> str:
        whom = self.VERB if besides == self.mark else f"{self.WORDS} {self.mark}"
        return f"{whom} by {names.counted(self.bands, 'band')}"


class Close(Step, usage="close A B [N]", summary="Move bands nearer"):
    HOW, WORDS = "close", "close on"


class Withdraw(Step, usage="withdraw A B [N]", summary="Move bands away"):
    HOW, WORDS = "withdraw", "withdraw from"


class Walk(
    FighterMove,
    usage="move A SQUARE",
    summary="Move on the grid, or close or withdraw",
    key="m",
    menu=False,
    several=True,
    applies=lambda fight: True,
):
    """A move to a square. On bands, its picker offers whom to close on or withdraw from."""

    ASKS, SETS_UP = "Who moves?", True

    square: SquareName

    @classmethod
    def ways(cls, fight: L5RFight, name: str) -> Iterable[Self]:
        fighter = fight.fighter(name)
        squares = walking.reachable(fight, fighter).keys() - {fighter.spot} if fight.grid else set()
        return (cls(name, square_name(square)) for square in sorted(squares))

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fight, fighter, movers = ctx.fight, ctx.fight.fighter(name), ctx.movers
        spent = fight.round and not (ctx.unread or allowance.left(fight, fighter))
        if spent and allowance.can_gain(fight, fighter):
            more = Choice("maneuver", "the action, for more", instead=Maneuver.begin(movers))
            ctx.pick("action", f"{name} has no movement left.", [more])
        if not fight.grid and ctx.unread:
            raise Refusal(Code.NOT_NOW, "There is no grid. Type close A B, or withdraw A B.")
        if not fight.grid:
            steps = (
                kind(name, mark.name)
                for mark in marks(fight, fighter)
                for kind in (Close, Withdraw)
                if _most(fight, fighter, mark, kind.HOW)
            )
            choices = [
                Choice(
                    f"{s.WORDS} {s.mark}",
                    s.detail(fight),
                    instead=Action.of(s.VERB, movers, s.mark),
                )
                for s in steps
            ]
            ctx.pick("move", f"How does {name} move?", choices)
        goal = ctx.square(f"Where to, for {name}?", walking.spot(fight, fighter))
        return cls(name, square_name(goal))

    def play(self, ctx: Context) -> None:
        fight, fighter = ctx.fight, ctx.fight.fighter(self.name)
        if (goal := square_named(self.square)) == fighter.spot:
            raise Refusal(Code.NOTHING_TO_DO, f"{self.name} is already at {self.square}.")
        if (spent := walking.reachable(fight, fighter).get(goal)) is None:
            path, too_far = walking.route(fight, fighter, goal)
            ctx.forbid(Code.NO_MOVEMENT, too_far)
            spent = path[-1][1]
        cost = spent - fighter.walked
        walked = fighter.walked + (cost if fight.round else 0)
        ctx.emit(Walked(name=self.name, square=self.square, cost=cost, walked=walked))

    def label(self, besides: str = "") -> str:
        return "move here" if besides else f"move to {self.square}"


class Flee(FighterMove, usage="flee A", summary="Leave by the grid's edge", several=True):
    """A step off the map, which takes a fighter and their squad out of the scene."""

    ASKS = "Who flees?"

    @classmethod
    def pointless(cls, fight: L5RFight, fighter: L5RFighter) -> str | None:
        return None if fight.grid else "On range bands, withdraw past band 6 to leave."

    @classmethod
    def hindered(cls, fight: L5RFight, fighter: L5RFighter) -> Bar | None:
        if not walking.grid_of(fight).is_edge(fighter.spot):
            return Bar(Code.NO_WAY, f"{fighter.name} must first move to the edge of the map.")
        spent = not allowance.left(fight, fighter)
        return Bar(Code.NO_MOVEMENT, allowance.short(fight, fighter)) if spent else None

    def play(self, ctx: Context) -> None:
        fighter = ctx.fight.fighter(self.name)
        for each in (fighter, *ctx.fight.followers(fighter)):
            ctx.emit(Marked(name=each.name, condition=DEPARTED))
