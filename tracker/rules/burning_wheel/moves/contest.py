"""What follows from a volley's rolls, pair by pair: margins, then moves, then free shots."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations
from math import floor
from typing import Literal

from tracker.engine.event import Event, Lines
from tracker.engine.log import who
from tracker.engine.pursuit import is_peaceful
from tracker.model.base import FighterName, GroupName
from tracker.model.visibility import Public
from tracker.rules.burning_wheel.moves import moving, screening
from tracker.rules.burning_wheel.moves.shots import ShotsOwed, ready_shot
from tracker.rules.burning_wheel.rolls import attempts, reach
from tracker.rules.burning_wheel.rolls.attempts import Attempt, is_halved, score
from tracker.rules.burning_wheel.state import ranges
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import FREE, HESITATING, TIE, BWFighter, Shot
from tracker.rules.burning_wheel.views.words import team_span
from tracker.views.log import arithmetic
from tracker.views.text import Span, dim, line

Outcome = Literal["win", "tie", "loss"]
REVERSE: dict[Outcome, Outcome] = {"win": "loss", "tie": "tie", "loss": "win"}


class Contested(Event[BWFight], tag="contested", heard=Public):
    """One pair's versus test. A team that did not roll stands for Ob 1, and cannot win."""

    teams: tuple[GroupName, GroupName]
    scores: tuple[float, float | None]
    halved: GroupName | None
    winner: GroupName | None
    margin: int
    unskilled: bool = False
    """The halving was for want of the skill."""

    def apply(self, fight: BWFight) -> BWFight:
        if self.winner is None or not self.margin:
            return fight
        (beaten,) = set(self.teams) - {self.winner}
        margins = {**fight.team(self.winner).margins, beaten: self.margin}
        return fight.change_team(self.winner, margins=margins)

    def describe(self, fight: BWFight) -> Lines:
        (a, b), (first, second) = self.teams, self.scores
        why = "unskilled" if self.unskilled else "stat against skill"
        halved = dim(f" ({self.halved} halved: {why})" if self.halved else "")
        margin = line(": ", Span(f"margin {self.margin}", "accent strong")) if self.margin else ""
        if second is None:
            result = line(f" {'pass' if self.winner else 'fail'} Ob 1 against {b}")
        elif self.winner is None:
            at = f" at {_score(first)}" if first == second else ": it takes a success to win"
            result = line(" and ", team_span(fight, b), f" tie{at}", halved)
        else:
            high, low = map(_score, sorted((first, second), reverse=True))
            result = line(f" beat {b if self.winner == a else a} {high} to {low}", halved)
        yield line(team_span(fight, self.winner or a), result, margin, ".")


class Stalled(Event[BWFight], tag="stalled", heard=Public):
    """A team's move changed nothing."""

    team: GroupName
    against: GroupName
    how: Literal["in", "out", "wall"]

    def describe(self, fight: BWFight) -> Lines:
        why = {
            "in": f" can come no nearer to {self.against}. The Fight rules may suit from here.",
            "out": f" and {self.against} are both out of range. Only a won move out gets away.",
            "wall": f" are at the wall of {self.against}, and must buy an action to get over it.",
        }
        told = line(team_span(fight, self.team), why[self.how])
        yield told if self.how == "wall" else arithmetic(told)


class Leaving(Event[BWFight], tag="leaving"):
    """A team will escape once the free shots at it are fired."""

    team: GroupName
    against: GroupName

    def apply(self, fight: BWFight) -> BWFight:
        return fight.with_distance(
            fight.distance(self.team, self.against).replace(leaving=self.team)
        )


class Parted(Event[BWFight], tag="parted", heard=Public):
    """Two teams lost contact."""

    team: GroupName
    against: GroupName
    how: Literal["escape", "swoon"]

    def apply(self, fight: BWFight) -> BWFight:
        fight = fight.with_distance(
            fight.distance(self.team, self.against).replace(parted=True, leaving=None)
        )
        if fight.enemies(self.team):
            return fight
        # It has left the fallen behind too, who may yet get up.
        distances = (
            d.replace(parted=True, leaving=None) if self.team in d.pair else d
            for d in fight.distances
        )
        return fight.replace(distances=tuple(distances)).change_team(self.team, escaped=True)

    def describe(self, fight: BWFight) -> Lines:
        deed = "escape from" if self.how == "escape" else "drop out of the sight of"
        yield line(team_span(fight, self.team), Span(f" {deed} {self.against}.", "accent"))


class Hesitated(Event[BWFight], tag="hesitated", heard=Public):
    """Fighters will hesitate in the next volley."""

    team: GroupName
    members: tuple[FighterName, ...]
    whole_team: bool

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_all(self.members, lambda fighter: fighter.given(HESITATING))

    def describe(self, fight: BWFight) -> Lines:
        if self.whole_team:
            yield line(team_span(fight, self.team), Span(" hesitate next volley.", "warn"))
        else:
            yield line(
                who(fight, self.members[0]),
                Span(" hesitates: no shots or help through next volley.", "warn"),
            )


def let_escape(ctx: Context, *, fired_or_not: bool = False) -> None:
    """Let the teams that are leaving go, once the free shots at them are fired."""
    fight = ctx.fight
    for distance in fight.distances:
        if team := distance.leaving:
            (enemy,) = distance.pair - {team}
            owed = (ready_shot(fight, fighter, team) for fighter in fight.standing(enemy))
            if fired_or_not or not any(shot and shot.before_move for shot in owed):
                ctx.emit(Parted(team=team, against=enemy, how="escape"))


def resolve(ctx: Context, attempts: Sequence[Attempt], successes: Mapping[str, int]) -> set[str]:
    """Settle every pair, and list the teams that won against any."""
    beaten: set[str] = set()
    winners: set[str] = set()
    results: list[tuple[Attempt, Attempt, Outcome]] = []
    screening.keep_off(ctx, attempts, successes)
    for pair in combinations(attempts, 2):
        a, b = sorted(pair, key=lambda attempt: attempt.pool is None)
        if a.pool is None or not ctx.fight.faces(a.team, b.team):
            continue
        outcome = _compare(ctx, a, b, successes)
        sides = ((a, b, outcome), (b, a, REVERSE[outcome]))
        _move(ctx, sides)
        results += sides
    # Whether a shot can be fired depends on every move, so the shots come after them all.
    in_melee = {each.team: _in_melee(ctx.fight, each.team) for each in attempts}
    for own, enemy, result in results:
        _owe_for(ctx, own, enemy, result)
        if in_melee[own.team][:1] == [enemy.team]:
            _owe_strike(ctx, own.team, in_melee[own.team])
        if result != "tie":
            (winners if result == "win" else beaten).add(own.team)
    for attempt in attempts:
        if attempt.maneuver.holds:
            _owe(ctx, attempt.team, Shot.shared(why=FREE), 1, "for holding")
        if attempt.maneuver.exposes and attempt.team in beaten:
            members = tuple(fighter.name for fighter in ctx.fight.standing(attempt.team))
            ctx.emit(Hesitated(team=attempt.team, members=members, whole_team=True))
    return winners


def _compare(ctx: Context, a: Attempt, b: Attempt, successes: Mapping[str, int]) -> Outcome:
    """Say how it went for `a`, who rolled."""
    halved = next((x for x, y in ((a, b), (b, a)) if is_halved(x, y)), None)
    first = score(a, b, successes[a.team])
    second = score(b, a, successes[b.team]) if b.pool else None
    lead, theirs = (
        first - (attempts.UNOPPOSED_OB if second is None else second),
        successes.get(b.team),
    )
    won = attempts.beats(a, successes[a.team], b, theirs)
    lost = theirs is not None and attempts.beats(b, theirs, a, successes[a.team])
    winner = a if won else b if lost else None
    ctx.emit(
        Contested(
            teams=(a.team, b.team),
            scores=(first, second),
            halved=halved.team if halved else None,
            unskilled=bool(halved and halved.test and halved.test.doubled),
            winner=winner.team if winner else None,
            margin=floor(abs(lead)) if winner and not winner.maneuver.hesitation else 0,
        )
    )
    return "win" if won else "loss" if lost or theirs is None else "tie"


def _move(ctx: Context, sides: Sequence[tuple[Attempt, Attempt, Outcome]]) -> None:
    longer_first = sorted(sides, key=lambda side: -ranges.TIERS.index(ctx.fight.tier(side[0].team)))
    for own, enemy, outcome in longer_first:
        mine, theirs = own.maneuver, enemy.maneuver
        if mine.drops_out and outcome == "win":
            ctx.emit(Parted(team=own.team, against=enemy.team, how="swoon"))
        takes_the_tie = outcome == "tie" and (mine is theirs or theirs.name in mine.beats)
        kept_off = mine.step > 0 and enemy.team in ctx.fight.team(own.team).kept_from
        if mine.step and not kept_off and (outcome == "win" or theirs.holds or takes_the_tie):
            _step(ctx, own, enemy.team, won=outcome == "win")


def _step(ctx: Context, own: Attempt, enemy: str, *, won: bool) -> None:
    fight, team, step = ctx.fight, own.team, own.maneuver.step
    way: Literal["in", "out"] = "in" if step > 0 else "out"
    if row := fight.distance(team, enemy).row.stepped(
        fight.tier(team), fight.tier(enemy), step, fight.rulebook
    ):
        moving.change_range(ctx, team, enemy, row, way)
    elif way == "out" and won:
        escape = Parted(team=team, against=enemy, how="escape")
        ctx.emit(Leaving(team=team, against=enemy) if own.maneuver.exposes else escape)
        return
    else:
        how = "wall" if way == "in" and reach.at_the_wall(fight, team, enemy) else way
        ctx.emit(Stalled(team=team, against=enemy, how=how))
    moving.offer_move(ctx, team, enemy, way)


def _owe_for(ctx: Context, own: Attempt, enemy: Attempt, outcome: Outcome) -> None:
    fight = ctx.fight
    if not fight.faces(own.team, enemy.team):
        return
    if own.maneuver.exposes:
        shot = Shot.shared(why=FREE, against=own.team, before_move=outcome == "win")
        _owe(ctx, enemy.team, shot, own.maneuver.exposes[outcome], f"for the {own.maneuver.title}")
    if outcome == "tie":
        _owe(ctx, own.team, Shot.shared(why=TIE, against=enemy.team), 1, "for the tie")


def _in_melee(fight: BWFight, team: str) -> list[str]:
    """List the enemies who are hand to hand with a team, and hold a melee weapon."""
    return [
        enemy
        for enemy in fight.enemies(team)
        if fight.distance(team, enemy).row == reach.HAND_TO_HAND
        and any(s.weapon.melee for s in fight.standing(enemy))
    ]


def _owe_strike(ctx: Context, team: str, enemies: Sequence[str]) -> None:
    """Give the melee's free strike, which is one however many enemies are there."""
    shot = (
        Shot.shared(why=FREE, in_melee=True)
        if enemies[1:]
        else Shot.shared(why=FREE, against=enemies[0])
    )
    armed = [s for s in ctx.fight.standing(team) if s.weapon.melee]
    _owe(ctx, team, shot, 1, "for the melee", armed)


def _owe(
    ctx: Context,
    team: str,
    shot: Shot,
    count: int,
    because: str,
    among: Sequence[BWFighter] | None = None,
) -> None:
    """Give shots to those who could fire them. After a tie, the others can still take cover."""
    fight = ctx.fight
    enemies = [shot.against] if shot.against else fight.enemies(team)
    members = fight.members(team) if among is None else among
    able, others = [], []
    for s in members:
        if not s.steady or is_peaceful(s):
            continue
        if any(map(partial(_in_reach, fight, s, shot), enemies)):
            able.append(s.name)
        elif shot.why == TIE:
            others.append(s.name)
    owed = ShotsOwed(team=team, members=tuple(able), shot=shot, count=count, because=because)
    if able:
        ctx.emit(owed)
    if others:
        ctx.emit(owed.replace(members=tuple(others), cover_only=True))


def _in_reach(fight: BWFight, fighter: BWFighter, shot: Shot, enemy: str) -> bool:
    if not reach.out_of_reach(fight, fighter, enemy, shot):
        return True
    may_climb = fighter.weapon.melee and reach.at_the_wall(fight, fighter.team_name, enemy)
    return bool(may_climb and fight.margins(fighter.team_name).get(enemy))


def _score(score: float) -> str:
    return f"{score:g}".replace("-", "−")
