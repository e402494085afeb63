"""Choosing what a team will do: its script, or its way of hesitating."""

from collections.abc import Iterable
from itertools import product
from typing import Annotated, Self

from tracker.engine.action import Choice
from tracker.engine.event import Event, Lines
from tracker.model import names
from tracker.model.base import GroupName, Term
from tracker.model.errors import Bar, Code
from tracker.model.visibility import GMOnly, OwnerOnly, Public
from tracker.rules.burning_wheel.moves.movers import TeamMove
from tracker.rules.burning_wheel.rolls import attempts, reach
from tracker.rules.burning_wheel.state import ranges
from tracker.rules.burning_wheel.state.fight import VOLLEYS, BWFight, Context
from tracker.rules.burning_wheel.state.maneuvers import Maneuver, hesitations, scriptable
from tracker.rules.burning_wheel.views.words import team_span
from tracker.views.text import Line, dim, joined, line

WAYS = {1: "nearer", 0: "stay", -1: "away"}


class Scripted(Event[BWFight], tag="scripted", heard=Public):
    """A team scripted the rest of the exchange."""

    team: GroupName
    maneuvers: Annotated[tuple[str, ...], GMOnly]

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_team(self.team, script=self.maneuvers)

    def describe(self, fight: BWFight) -> Lines:
        yield line(team_span(fight, self.team), " have scripted.")


class HesitationPicked(Event[BWFight], tag="hesitation-picked", heard=OwnerOnly):
    """A hesitating team chose what it does instead."""

    team: GroupName
    hesitation: Term

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_team(self.team, hesitation=self.hesitation)

    def describe(self, fight: BWFight) -> Lines:
        yield line(team_span(fight, self.team), f" will {fight.maneuvers[self.hesitation].title}.")


class Script(
    TeamMove,
    usage="script TEAM M1 M2 M3",
    summary="Script a team's three volleys, in secret",
    key="s",
    secret=True,
    seat="always",
    applies=lambda fight: fight.fighters,
):
    """A maneuver for each volley that is left in the exchange."""

    ASKS = "Which team scripts?"

    first: str
    second: str = ""
    third: str = ""

    @classmethod
    def due(cls, fight: BWFight) -> list[str]:
        # A seat whose only foes are hidden sees no enemy, and must script all the same.
        unseen = fight.undecided and fight.round
        teams = fight.engaged or [team for team in fight.teams if unseen and fight.standing(team)]
        return [team for team in teams if not fight.team(team).script]

    @classmethod
    def barred(cls, fight: BWFight, name: str) -> Bar | None:
        if fight.ended:
            return Bar(Code.NOT_NOW, "The fight has been ended.")
        if fight.volleys_played and fight.team(name).script:
            return Bar(Code.NOT_NOW, f"{name} are bound by their script until the exchange ends.")
        return None

    @classmethod
    def ways(cls, fight: BWFight, name: str) -> Iterable[Self]:
        scripts = product(scriptable(fight.rulebook), repeat=VOLLEYS - fight.volleys_played)
        return (cls(name, *script) for script in scripts)

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fight, left = ctx.fight, VOLLEYS - ctx.fight.volleys_played
        maneuvers = [fight.maneuvers[each] for each in scriptable(fight.rulebook)]
        typed = len(ctx.unread) >= left
        choices = [Choice(each.name) if typed else _choice(fight, name, each) for each in maneuvers]
        picked: list[str] = []
        # Mid-exchange only the volleys that are left count, but all three may be typed.
        while len(picked) < (VOLLEYS if ctx.unread else left):
            volley = fight.volleys_played + len(picked) + 1
            title = f"{name}, volley {volley} of {VOLLEYS}: which maneuver?"
            so_far = ", ".join(fight.maneuvers[each].title for each in picked)
            note = line(dim("So far: "), so_far) if picked else _ranges(fight, name)
            picked.append(ctx.pick("maneuver", title, choices, notes=[note]))
        return cls(name, *picked[-left:])

    def play(self, ctx: Context) -> None:
        maneuvers = filter(None, (self.first, self.second, self.third))
        ctx.emit(Scripted(team=self.name, maneuvers=tuple(maneuvers)))


class Hesitate(
    TeamMove,
    usage="hesitate TEAM drool|prone|run|run-steel|swoon",
    summary="Pick how a team hesitates",
):
    """What a hesitating team does in place of its maneuver."""

    ASKS = "Which team hesitates?"

    way: str

    @classmethod
    def due(cls, fight: BWFight) -> list[str]:
        return [t for t in fight.engaged if fight.hesitates(t) and not fight.team(t).hesitation]

    @classmethod
    def barred(cls, fight: BWFight, name: str) -> Bar | None:
        why = f"{name} are not hesitating: that takes a lost charge or retreat, or failed Steel."
        return None if fight.hesitates(name) else Bar(Code.NOT_NOW, why)

    @classmethod
    def ways(cls, fight: BWFight, name: str) -> Iterable[Self]:
        return (cls(name, way) for way in hesitations(fight.rulebook))

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        ways = {way: ctx.fight.maneuvers[way] for way in hesitations(ctx.fight.rulebook)}
        by_title = {each.title: way for way, each in reversed(ways.items())}
        choices = [Choice(way, each.remark, each.title) for way, each in ways.items()]
        choices += [Choice(title, listed=False) for title in by_title if title not in ways]
        picked = ctx.pick("hesitation", f"How do {name} hesitate?", choices)
        return cls(name, by_title.get(picked, picked))

    def play(self, ctx: Context) -> None:
        ctx.emit(HesitationPicked(team=self.name, hesitation=self.way))

    def label(self, besides: str = "") -> str:
        return self.way.replace("-", " on ")

    def detail(self, fight: BWFight) -> str:
        return fight.maneuvers[self.way].remark


def _choice(fight: BWFight, team: str, maneuver: Maneuver) -> Choice:
    # Which ability Hold rolls depends on the enemy's maneuver, so both pools are shown.
    stealthy = (each for each in fight.maneuvers.values() if each.rolls == "stealthy")
    enemies = [{}, {"": next(stealthy)}] if maneuver.holds else [{}]
    pools = (attempts.attempt(fight, team, maneuver, each).pool for each in enemies)
    size = "/".join(
        "table" if not pool or pool.unknown else pool.size + " unskilled" * pool.unskilled
        for pool in pools
    )
    ability = "Per./Obs." if maneuver.holds else (maneuver.rolls or "").title()
    return Choice(
        maneuver.name, maneuver.remark, maneuver.title, columns=(WAYS[maneuver.step], ability, size)
    )


def _ranges(fight: BWFight, team: str) -> Line:
    leader = fight.leader(team)
    seen = (
        f"{ranges.spoken(reach.range_of(fight, leader, enemy))} to {enemy}"
        for enemy in fight.enemies(team)
    )
    return joined(" ", [dim(f"{leader.name}'s {leader.weapon.name}:"), names.listing(seen)])
