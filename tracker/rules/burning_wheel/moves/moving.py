"""Where teams stand: their zones and their ranges."""

from collections.abc import Iterable
from typing import Literal, Self

from tracker.engine.action import Choice
from tracker.engine.event import Event, Lines
from tracker.engine.events import Moved
from tracker.model import names
from tracker.model.base import GroupName, ZoneName
from tracker.model.errors import Code, Refusal
from tracker.model.visibility import Public
from tracker.model.zone import steps_to
from tracker.rules.burning_wheel.moves.leftovers import Pass
from tracker.rules.burning_wheel.moves.movers import TeamMove, pick_mover, selected_team
from tracker.rules.burning_wheel.rolls import reach
from tracker.rules.burning_wheel.state import ranges
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import BWFighter
from tracker.rules.burning_wheel.state.ground import BWZone
from tracker.rules.burning_wheel.state.ranges import Row
from tracker.rules.burning_wheel.state.teams import Distance, Seen, Step, Tier
from tracker.rules.burning_wheel.views.words import range_span, team_span
from tracker.views.log import aside, detail
from tracker.views.text import Line, dim, line

How = Literal["in", "out", "re-range", "placed"]


class RangeChanged(Event[BWFight], tag="range-changed", heard=Public):
    """The range between two teams changed."""

    team: GroupName
    against: GroupName
    how: How
    row: tuple[Tier, Step]
    before: tuple[Seen, Seen]
    after: tuple[Seen, Seen]
    """The ranges of the two leaders."""
    known: tuple[tuple[Seen, Seen], tuple[Seen, Seen]] | None = None
    """The same for those who seem to lead, where a hidden fighter does."""

    def for_seat(self, *, own: bool) -> Self:
        return self.replace(before=self.known[0], after=self.known[1]) if self.known else self

    def apply(self, fight: BWFight) -> BWFight:
        old = fight.distance(self.team, self.against)
        moved = Distance.shared(
            team=self.team,
            against=self.against,
            tier=self.row[0],
            range=self.row[1],
            was=None if self.how == "placed" else old.was or (old.row.tier, old.row.range),
            over_wall=old.over_wall and old.row == self.row,
        )
        for team in moved.pair:
            if fight.team(team).escaped:
                fight = fight.change_team(team, escaped=False)
        return fight.with_distance(moved)

    def describe(self, fight: BWFight) -> Lines:
        deeds = {"in": "move in", "out": "move out", "re-range": "re-range", "placed": "are placed"}
        deed = line(team_span(fight, self.team), f" {deeds[self.how]}")
        (own, theirs), (own_now, theirs_now) = self.before, self.after
        if own == own_now:
            yield line(deed, ".")
            yield aside(f"{self.team}: ", _change(own, own_now))
        else:
            whom = f" to {self.against}" if len(fight.teams) > 2 else ""
            yield line(deed, ": ", _change(own, own_now), f"{whom}.")
        tell = aside if theirs == theirs_now else detail
        yield tell(f"{self.against}: ", _change(theirs, theirs_now))


def _change(before: str, after: str) -> Line:
    was = dim("still ") if before == after else line(range_span(before), dim(" → "))
    return line(was, range_span(after))


class MoveOffered(Event[BWFight], tag="move-offered"):
    """A team may now go to another zone."""

    team: GroupName
    heading: Literal["in", "out"] | None = None

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_team(self.team, may_move=True, heading=self.heading, placed=False)


class MoveTaken(Event[BWFight], tag="move-taken"):
    """A team used its move to another zone."""

    team: GroupName
    came_from: ZoneName | None
    placed: bool = False
    """The tracker made the move, because the team came hand to hand or broke away."""

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_team(
            self.team, may_move=False, came_from=self.came_from, placed=self.placed
        )


def open_zones(fight: BWFight, fighter: BWFighter) -> list[BWZone]:
    others = (zone for zone in fight.zones if zone.name != fighter.zone)
    return [zone for zone in others if not _barred(fight, fighter, zone)]


def other_places(fight: BWFight, team: str) -> list[BWZone]:
    """List where the GM may put a team that the tracker has just moved."""
    leader = fight.leader(team)
    before = leader.replace(zone=fight.team(team).came_from)
    return [z for z in fight.zones if not (_barred(fight, leader, z) and _barred(fight, before, z))]


def offer_move(ctx: Context, team: str, enemy: str, way: Literal["in", "out"]) -> None:
    """Let a team that has moved change zones.

    Teams share a zone while they are hand to hand, so coming to that or leaving it moves the team.
    """
    fight = ctx.fight
    seen = next((foe.zone for foe in fight.standing(enemy) if not foe.hidden), None)
    distance, zone = fight.distance(team, enemy), None
    left_melee = distance.row_before == reach.HAND_TO_HAND != distance.row
    if way == "in" and reach.hand_to_hand(fight, team, enemy):
        zone = seen
    elif way == "out" and left_melee and fight.leader(team).zone == seen:
        zone = proposed_zone(fight.without_hidden(), team, way)
    if zone:
        came_from = fight.team(team).came_from or fight.leader(team).zone
        ctx.emit(MoveTaken(team=team, came_from=came_from, placed=True))
        if movers := tuple(s.name for s in fight.standing(team) if s.zone != zone):
            ctx.emit(Moved(names=movers, zone=zone))
    elif not (fight.team(team).may_move or fight.team(team).placed):
        ctx.emit(MoveOffered(team=team, heading=way))


def proposed_zone(fight: BWFight, team: str, heading: str | None) -> str | None:
    """Find the neighbouring zone that lies toward the nearest enemy, or away from it."""
    enemies = [enemy for enemy in fight.enemies(team) if fight.leader(enemy).zone]
    if not (enemies and heading and fight.leader(team).zone):
        return None
    leader = fight.leader(team)
    nearest = max(enemies, key=lambda e: ranges.RANGES.index(reach.range_of(fight, leader, e)))
    steps = steps_to(fight.zones, (fight.leader(nearest).zone or "",))
    held = {foe.zone for enemy in enemies for foe in fight.standing(enemy)}
    sign = 1 if heading == "out" else -1
    better = [
        zone
        for zone in open_zones(fight, leader)
        if zone.name in steps
        and zone.name not in held
        and sign * (steps[zone.name] - steps.get(leader.zone or "", steps[zone.name])) > 0
    ]
    return max(better, key=lambda zone: zone.shelter).name if better else None


class Go(
    TeamMove,
    usage="move TEAM|NAME ZONE",
    summary="Move to a neighbouring zone",
    key="m",
    several=True,
    applies=lambda fight: fight.zones,
):
    """A team goes to another zone, or one of its members does."""

    zone: ZoneName

    @classmethod
    def due(cls, fight: BWFight) -> list[str]:
        if not (may := [team.name for team in fight.team_states if team.may_move]):
            return []
        free = fight.teams if fight.in_lull else fight.engaged
        offered = (team for team in free if team in may and fight.standing(team))
        return [team for team in offered if open_zones(fight, fight.leader(team))]

    @classmethod
    def legal(cls, fight: BWFight, name: str) -> Iterable[Self]:
        """A team that the tracker has just moved is not awaited, but may go elsewhere."""
        if fight.team(name).placed:
            return (cls(name, zone.name) for zone in other_places(fight, name))
        zones = open_zones(fight, fight.leader(name)) if name in cls.due(fight) else ()
        return (cls(name, zone.name) for zone in zones)

    @classmethod
    def who(cls, ctx: Context) -> str:
        fight = ctx.fight
        if not fight.zones:
            why = "This fight has no zones. Its ranges change with each volley's maneuvers."
            raise Refusal(Code.NOT_NOW, why)
        offered = cls.due(fight) or [team for team in fight.teams if fight.standing(team)]
        name = pick_mover(ctx, "Who moves?", offered, selected_team(ctx))
        # Run for several, a team moves all at once, and the fighters of a list share its one move.
        return ctx.group if ctx.group and fight.members(ctx.group) else name

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fight, first = ctx.fight, _goers(ctx.fight, name)[0]
        if len(ctx.unread) > 1:
            return cls(name, names.match(ctx.rest("zone", ""), fight.places, "zone"))
        team = fight.team(first.team_name)
        near = open_zones(fight, first) if fight.round else fight.zones
        near = other_places(fight, team.name) if team.placed else near
        choices = [
            Choice(z.name, cls(name, z.name).detail(fight), listed=z in near) for z in fight.zones
        ]
        if team.may_move:
            stay = f"Stay at {first.zone}" if first.zone else "Stay"
            choices.insert(0, Choice(stay, instead=Pass(team.name, "move").action))
            best = proposed_zone(fight, team.name, team.heading)
            choices.sort(key=lambda choice: choice.value != best)
        return cls(name, ctx.pick("zone", f"Where to, for {name}?", choices, from_zone=first.zone))

    def play(self, ctx: Context) -> None:
        fight, goers, zone = ctx.fight, _goers(ctx.fight, self.name), ctx.fight.zone(self.zone)
        team = fight.team(goers[0].team_name)
        assert zone
        if all(fighter.zone == zone.name for fighter in goers) and not team.placed:
            raise Refusal(Code.NOTHING_TO_DO, f"{self.name}: already at {zone.name}.")
        if fight.round:
            shared = any(isinstance(e, MoveTaken) and e.team == team.name for e in ctx.events)
            if not (team.may_move or team.placed or shared):
                why = "it takes a maneuver that moved them this volley"
                ctx.forbid(Code.NO_MOVEMENT, f"{team.name} have no move to make: {why}.")
            if not (team.placed and zone in other_places(fight, team.name)):
                ctx.forbid(Code.NO_WAY, _barred(fight, goers[0], zone))
            ctx.emit(MoveTaken(team=team.name, came_from=team.came_from or goers[0].zone))
        ctx.emit(Moved(names=tuple(fighter.name for fighter in goers), zone=zone.name))

    def label(self, besides: str = "") -> str:
        return "go here" if besides == self.zone else f"go to {self.zone}"

    def detail(self, fight: BWFight) -> str:
        team, zone = fight.team(_goers(fight, self.name)[0].team_name), fight.zone(self.zone)
        best = team.may_move and self.zone == proposed_zone(fight, team.name, team.heading)
        way = [f"{'toward' if team.heading == 'in' else 'away from'} the enemy"] if best else []
        return ", ".join([*way, *(zone.traits if zone else ())])


def _goers(fight: BWFight, name: str) -> list[BWFighter]:
    return fight.standing(name) or fight.members(name) or [fight.fighter(name)]


def _barred(fight: BWFight, fighter: BWFighter, zone: BWZone) -> str | None:
    if fighter.zone in (None, zone.name):
        return None
    borders = {border.to: border for border in fight.borders(fighter.zone)}
    if zone.name not in borders:
        near = names.listing(borders) or "nothing"
        return f"{zone.name} does not border {fighter.zone}, which borders {near}."
    if borders[zone.name].blocked:
        return f"The way from {fighter.zone} to {zone.name} is blocked."
    for enemy in fight.enemies(fighter.team_name):
        held = zone.fortified and fight.leader(enemy).zone == zone.name
        if held and not reach.hand_to_hand(fight, fighter.team_name, enemy):
            advice = "Reach them in melee and get over it first."
            return f"{enemy} hold the wall of {zone.name}. {advice}"
    return None


def change_range(ctx: Context, team: str, enemy: str, row: Row, how: How) -> None:
    def seen(fight: BWFight) -> tuple[str, str]:
        own, theirs = fight.leader(team), fight.leader(enemy)
        return reach.range_of(fight, own, enemy), reach.range_of(fight, theirs, team)

    before = seen(ctx.fight)
    change = RangeChanged(
        team=team, against=enemy, how=how, row=(row.tier, row.range), before=before, after=before
    )
    moved = change.apply(ctx.fight)
    change = change.replace(after=seen(moved))
    in_view = ctx.fight.without_hidden()
    if in_view is not ctx.fight and in_view.members(team) and in_view.members(enemy):
        known = seen(in_view), seen(moved.without_hidden())
        change = change.replace(known=None if known == (before, change.after) else known)
    ctx.emit(change)
