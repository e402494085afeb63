"""What any action entails."""

from operator import attrgetter

from tracker.engine import turns
from tracker.engine.event import Event, Lines
from tracker.engine.events import Decided, Fell
from tracker.engine.roll_events import Opposed
from tracker.model.base import FighterName, GroupName, Term
from tracker.model.errors import Code, Refusal
from tracker.rules.burning_wheel.commands import aftermath
from tracker.rules.burning_wheel.commands.teams import TookLead
from tracker.rules.burning_wheel.moves import skills
from tracker.rules.burning_wheel.moves.contest import let_escape
from tracker.rules.burning_wheel.moves.volley import VolleyBegan
from tracker.rules.burning_wheel.state import setup
from tracker.rules.burning_wheel.state.fight import MOST_TEAMS, BWFight, Context
from tracker.rules.burning_wheel.state.teams import Distance
from tracker.rules.burning_wheel.views.words import range_span, team_span
from tracker.views.text import dim, line

PLACE = attrgetter("name", "side", "team", "derived.standing")
"""All of a fighter that decides which teams there are, and who leads them."""


class Faced(Event[BWFight], tag="faced"):
    """A new pair of opposed teams."""

    distance: Distance

    def apply(self, fight: BWFight) -> BWFight:
        return fight.replace(distances=(*fight.distances, self.distance))

    def describe(self, fight: BWFight) -> Lines:
        opening = self.distance
        facing = line(f" face {opening.against}: ", range_span(opening.range))
        deed = f" are out of contact with {opening.against}" if opening.parted else facing
        yield line(team_span(fight, opening.team), deed, ".")


class Disbanded(Event[BWFight], tag="disbanded"):
    """A team's last member was removed, so nothing may point at it any longer."""

    team: GroupName

    def apply(self, fight: BWFight) -> BWFight:
        def pruned(by_team: dict[str, int]) -> dict[str, int]:
            return {team: number for team, number in by_team.items() if team != self.team}

        for fighter in fight.fighters:
            shots = tuple(shot for shot in fighter.pending.shots if shot.against != self.team)
            fight = fight.change_pending(fighter.name, shots=shots, aim=pruned(fighter.pending.aim))
        for team in fight.team_states:
            fight = fight.change_team(
                team.name,
                margins=pruned(team.margins),
                shots=pruned(team.shots),
                screens=None if team.screens == self.team else team.screens,
                kept_from=tuple(each for each in team.kept_from if each != self.team),
            )
        return fight.replace(
            team_states=tuple(team for team in fight.team_states if team.name != self.team),
            distances=tuple(d for d in fight.distances if self.team not in d.pair),
        )


class Rearmed(Event[BWFight], tag="rearmed"):
    """A fighter changed weapon after the volley's roll."""

    name: FighterName
    rolled_with: Term

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_pending(self.name, rolled_with=self.rolled_with)


class ChangedSides(Event[BWFight], tag="changed-sides"):
    """A fighter who had shots or aim went over to another side."""

    name: FighterName

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_pending(self.name, shots=(), aim={}, target=None)

    def describe(self, fight: BWFight) -> Lines:
        yield line(dim(f"{self.name} changed sides, and loses any shots and aim."))


def after_action(before: BWFight, ctx: Context) -> None:
    fight, happened = ctx.fight, set(map(type, ctx.events))
    paired_anew = len(fight.distances) != len(before.distances)
    if regrouped := paired_anew or fight.differs_from(before, PLACE):
        _regroup(before, ctx)
    let_escape(ctx)

    for was, fighter in turns.changed(before, fight):
        if fighter.felled and not was.felled:
            ctx.emit(Fell(name=fighter.name))
        if was.side != fighter.side and (fighter.pending.shots or fighter.pending.aim):
            ctx.emit(ChangedSides(name=fighter.name))
        if was.weapon.name == fighter.weapon.name or VolleyBegan in happened:
            continue
        if fight.team(fighter.team_name).played and not fighter.pending.rolled_with:
            ctx.emit(Rearmed(name=fighter.name, rolled_with=was.weapon.name))

    if regrouped and TookLead not in happened:
        for team in fight.engaged:
            leader = fight.leader(team).name
            if team in before.teams and before.leader(team).name != leader:
                ctx.emit(TookLead(name=leader, team=team, promoted=False))
    if Opposed in happened:
        skills.mark_versus_tests(ctx)
    if fight.round and _is_played_out(ctx.fight) and (before.engaged or before.in_lull):
        if not any(goal.met or goal.holds(ctx.fight) for goal in fight.goals):
            ctx.emit(Decided(left=tuple(team for team in fight.teams if fight.standing(team))))
        if fight.has_players:
            aftermath.write_up(ctx)
    if fight.ended and not before.ended:
        aftermath.stand_down(ctx)


def _regroup(before: BWFight, ctx: Context) -> None:
    """Disband the teams that have nobody left, and place those that are new."""
    fight = ctx.fight
    if len(fight.teams) > max(MOST_TEAMS, len(before.teams)):
        raise Refusal(Code.LIMIT, setup.too_many_teams(fight))
    for team in before.teams:
        if team not in fight.teams:
            ctx.emit(Disbanded(team=team))
    opposed = set(map(frozenset, ctx.fight.opposed()))
    if any(distance.pair not in opposed for distance in ctx.fight.distances):
        why = "A team that has faced another cannot join its side. Give it a new name too."
        raise Refusal(Code.BAD_INPUT, why)
    for distance in list(setup.missing_distances(ctx.fight, before)):
        ctx.emit(Faced(distance=distance))


def _is_played_out(fight: BWFight) -> bool:
    return not (fight.engaged or fight.replace(ended=False).in_lull)
