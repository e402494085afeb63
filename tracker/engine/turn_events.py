"""What can happen to the rounds, the turns and their order, in any game."""

from tracker.engine.event import Lines, Pace, SharedEvent
from tracker.engine.log import who
from tracker.model import names
from tracker.model.base import FighterName, Term
from tracker.model.fight import AnyFight
from tracker.model.renaming import renamed
from tracker.model.visibility import OwnerOnly, Public
from tracker.views.log import LogLine, aside, heading
from tracker.views.text import Span, dim, line


class RoundBegan(SharedEvent, tag="round-began", heard=Public):
    """A new round began."""

    round: int

    def apply(self, fight: AnyFight) -> AnyFight:
        return Requeued().apply(fight.reset_round().replace(round=self.round))

    def opens(self) -> Pace:
        return Pace.ROUND

    def describe(self, fight: AnyFight) -> Lines:
        yield heading(f"Round {self.round}")


class RoundHeld(SharedEvent, tag="round-held"):
    """A round's last turn ended, and the game has more to settle before the next round."""

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(turn=None, waiting=())


class Requeued(SharedEvent, tag="requeued"):
    """Everyone has this round's turn ahead of them."""

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(
            turn=None, waiting=tuple([f.name for f in fight.fighters if f.takes_turns])
        )


class TurnBegan(SharedEvent, tag="turn-began"):
    """A fighter's turn began."""

    name: FighterName
    passed: tuple[FighterName, ...] = ()
    """The fighters whose turn went by while they were down."""

    def apply(self, fight: AnyFight) -> AnyFight:
        if self.name in fight.postponed:
            return fight.begin_turn(self.name).replace(
                postponed=renamed(fight.postponed, self.name, None)
            )
        done = {self.name, *self.passed}
        return fight.begin_turn(self.name).replace(
            waiting=tuple([n for n in fight.waiting if n not in done])
        )

    def opens(self) -> Pace:
        return Pace.TURN

    def describe(self, fight: AnyFight) -> Lines:
        yield LogLine(line(who(fight, self.name), "'s turn"), "turn")


class TurnsPostponed(SharedEvent, tag="turns-postponed"):
    """A seat acted in the turn that it was shown, ahead of some hidden fighters."""

    names: tuple[FighterName, ...]

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(postponed=self.names)

    def describe(self, fight: AnyFight) -> Lines:
        told = f"A seat went ahead of {names.listing(self.names)}, whose turn comes next."
        yield line(Span(told, "warn"))


class InitiativeSet(SharedEvent, tag="initiative-set", heard=OwnerOnly):
    """A fighter was given a place in the order."""

    name: FighterName
    initiative: int
    how: Term = ""

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.change(self.name, initiative=self.initiative)

    def describe(self, fight: AnyFight) -> Lines:
        how = dim(f" ({self.how})" if self.how else "")
        yield aside(who(fight, self.name), f" has initiative {self.initiative}", how, ".")

    def overheard(self, fight: AnyFight, *, own: bool) -> Lines:
        if fight.OPEN_INITIATIVE:
            yield aside(f"{self.name} has initiative {self.initiative}.")
