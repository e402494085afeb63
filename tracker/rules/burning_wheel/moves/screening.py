"""One team screens another, which an enemy then reaches only by beating both."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from tracker.engine.action import Choice
from tracker.engine.event import Event, Lines
from tracker.model.base import GroupName
from tracker.model.errors import Bar, Code, Refusal
from tracker.model.visibility import Public
from tracker.rules.burning_wheel.moves.movers import TeamMove
from tracker.rules.burning_wheel.rolls import attempts
from tracker.rules.burning_wheel.rolls.attempts import Attempt
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.views.words import team_span
from tracker.views.text import line

NOBODY = "none"


class Screening(Event[BWFight], tag="screening", heard=Public):
    """A team began to screen another, or stopped."""

    team: GroupName
    ward: GroupName | None

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_team(self.team, screens=self.ward)

    def describe(self, fight: BWFight) -> Lines:
        deed = f" screen {self.ward}." if self.ward else " no longer screen anyone."
        yield line(team_span(fight, self.team), deed)


class KeptOff(Event[BWFight], tag="kept-off", heard=Public):
    """A team failed to beat an enemy's screen in this volley."""

    team: GroupName
    ward: GroupName
    screen: GroupName

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_team(self.team, kept_from=(*fight.team(self.team).kept_from, self.ward))

    def describe(self, fight: BWFight) -> Lines:
        yield line(team_span(fight, self.screen), f" keep {self.team} off {self.ward}.")


class Screen(
    TeamMove,
    usage="screen TEAM TEAM|none",
    summary="Keep the enemy off another team of the side",
    applies=lambda fight: Screen.due(fight),
):
    """A team puts itself between the enemy and another, from one exchange to the next."""

    ASKS = "Which team screens another?"

    ward: str

    @classmethod
    def due(cls, fight: BWFight) -> list[str]:
        return [team for team in fight.engaged if any(cls.ways(fight, team))]

    @classmethod
    def barred(cls, fight: BWFight, name: str) -> Bar | None:
        why = "A screen is set up, or given up, only between exchanges."
        return Bar(Code.NOT_NOW, why) if fight.volleys_played else None

    @classmethod
    def ways(cls, fight: BWFight, name: str) -> Iterable[Self]:
        now = fight.team(name).screens
        wards = (team for team in fight.engaged if team != now and not fault(fight, name, team))
        return (cls(name, ward) for ward in (*wards, *([NOBODY] if now else [])))

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        open_ = [way.ward for way in cls.ways(ctx.fight, name)]
        choices = [Choice(team, listed=team in open_) for team in (*ctx.fight.teams, NOBODY)]
        return cls(name, ctx.pick("team", f"Whom do {name} screen?", choices))

    def play(self, ctx: Context) -> None:
        ward = self.ward if self.ward in ctx.fight.teams else None
        if why := ward and fault(ctx.fight, self.name, ward):
            raise Refusal(Code.BAD_TARGET, why)
        ctx.emit(Screening(team=self.name, ward=ward))

    def detail(self, fight: BWFight) -> str:
        return "let the enemy through" if self.ward == NOBODY else ""

    def label(self, besides: str = "") -> str:
        return "stop screening" if self.ward == NOBODY else f"screen {self.ward}"


def fault(fight: BWFight, team: str, ward: str) -> str | None:
    """Say why one team cannot screen another, if it cannot."""
    if team == ward or fight.leader(team).side != fight.leader(ward).side:
        return f"{team} can screen only another team of their side."
    return f"{ward} screen {team} already." if fight.team(ward).screens == team else None


def keep_off(ctx: Context, tried: Sequence[Attempt], successes: Mapping[str, int]) -> None:
    """Note each enemy whom a screen holds in this volley."""
    fight = ctx.fight
    for screen in tried:
        if not (ward := fight.team(screen.team).screens):
            continue
        for enemy in (each for each in tried if each.pool):
            name, theirs = enemy.team, successes.get(screen.team)
            between = fight.faces(name, screen.team) and fight.faces(name, ward)
            if between and not attempts.beats(enemy, successes[name], screen, theirs):
                ctx.emit(KeptOff(team=name, ward=ward, screen=screen.team))
