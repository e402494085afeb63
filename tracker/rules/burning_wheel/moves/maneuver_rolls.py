"""Each team's roll in a volley."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import Annotated

from tracker.effects.tally import Tally
from tracker.engine.action import Tweak
from tracker.engine.event import Lines, Terms
from tracker.model import names
from tracker.model.base import FighterName, GroupName, Term
from tracker.model.errors import Code
from tracker.model.memo import Lazy
from tracker.model.visibility import GMOnly
from tracker.rules.burning_wheel.moves.movers import is_seated
from tracker.rules.burning_wheel.rolls import artha, asking, attempts, odds
from tracker.rules.burning_wheel.rolls.attempts import Attempt
from tracker.rules.burning_wheel.rolls.dice import Pool, Roll
from tracker.rules.burning_wheel.rolls.marks import Mark, Marking, marks_for
from tracker.rules.burning_wheel.rolls.pools import Test
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.maneuvers import Maneuver
from tracker.rules.burning_wheel.views.words import fell, team_span
from tracker.views.log import arithmetic
from tracker.views.text import DOT, Line, dim, joined, line, strong


class Maneuvered(Marking, tag="maneuvered"):
    """A team showed its maneuver, and rolled for it if it takes a roll."""

    team: GroupName
    maneuver: Term
    roller: Annotated[FighterName, GMOnly]
    roll: Roll | None
    ob: Tally
    position_after: int
    known_pool: Pool | None = None
    """The pool without the share of any hidden fighter, where that differs."""
    helpers: Annotated[tuple[FighterName, ...], GMOnly] = ()

    def apply(self, fight: BWFight) -> BWFight:
        fight = self.settled(fight, self.roller, self.roll)
        return fight.change_team(self.team, played=self.maneuver, position=self.position_after)

    def describe(self, fight: BWFight) -> Lines:
        deed = line(team_span(fight, self.team), " ", strong(fight.maneuvers[self.maneuver].title))
        if self.roll is None:
            yield line(deed, ".")
            return
        yield line(deed, ": ", names.counted(self.roll.successes, "success"), ".")
        yield arithmetic(self.roll.pool.explained())
        helped = (
            f", helped by {names.listing(names.abridged(self.helpers))}" if self.helpers else ""
        )
        less = f", less {self.ob}" if self.ob.parts else ""
        yield arithmetic(fell(self.roll), dim(f"{less} ({self.roller}{helped})"))

    def overheard(self, fight: BWFight, *, own: bool) -> Lines:
        result = f": {names.counted(self.roll.successes, 'success')}" if self.roll else ""
        less = f", less {self.ob.total}" if self.roll and self.ob.total else ""
        yield line(f"{self.team} {fight.maneuvers[self.maneuver].title}{result}{less}.")
        if own and self.roll:
            # A count of the dice that fell could show a hidden helper.
            yield arithmetic((self.known_pool or self.roll.pool).explained())

    def rolls(self) -> Iterable[tuple[str, Terms]]:
        return [(self.roller, self.roll.pool.terms(None))] if self.roll else []


def _facing(fight: BWFight, team: str, played: Mapping[str, Maneuver]) -> dict[str, Maneuver]:
    return {enemy: played[enemy] for enemy in fight.enemies(team)}


def roll_all(
    ctx: Context, played: Mapping[str, Maneuver]
) -> tuple[dict[str, Attempt], dict[str, Roll]]:
    """Roll for each team, and then let those who have not won spend what they may."""
    fight = ctx.fight
    tried = {team: _attempt(ctx, team, played) for team in played}
    rolling = [team for team in played if tried[team].test]
    rolls: dict[str, Roll] = {}
    for team in _in_order(ctx, rolling):
        test, rolls[team] = _roll(ctx, team, tried, rolls, chosen_in=fight)
        tried[team] = tried[team].with_test(test)
    for team in rolling:
        first = tried[team].test
        assert first
        short = partial(_falls_short, fight, tried, rolls, team)
        test, rolls[team] = artha.follow_up(ctx, first, rolls[team], f"{team}.", short)
        tried[team] = tried[team].with_test(test)
    return tried, rolls


def _in_order(ctx: Context, teams: list[str]) -> list[str]:
    """At the table the players roll last, so that their prompt can say what it takes to win."""
    # A replay is not guided, so only a prompt whose answer will be stored may change the order.
    asked = ctx.guided and any(ctx.fight.asks_for(*ctx.fight.standing(team)) for team in teams)
    if not (asked or any(team in ctx.options for team in teams)):
        return teams
    return sorted(teams, key=lambda team: any(each.player for each in ctx.fight.standing(team)))


def _falls_short(
    fight: BWFight, tried: Mapping[str, Attempt], rolls: Mapping[str, Roll], team: str, own: int
) -> str | None:
    """Word how a team's successes fail to beat an enemy, if they do."""
    for enemy in fight.enemies(team):
        theirs = rolls[enemy].successes if enemy in rolls else None
        if attempts.beats(tried[team], own, tried[enemy], theirs):
            continue
        if is_seated(fight, team) and not fight.without_hidden().standing(enemy):
            return f"Do {team} leave it at {own}?"
        rival = (
            "Ob 1"
            if theirs is None
            else f"{enemy}, who have {_counting(tried[enemy], tried[team], theirs)}"
        )
        return f"With {_counting(tried[team], tried[enemy], own)}, {team} do not beat {rival}."
    return None


def _counting(own: Attempt, enemy: Attempt, successes: int) -> str:
    """Word some successes, and their score if added Ob or halving makes that differ."""
    score = attempts.score(own, enemy, successes)
    return str(successes) if score == successes else f"{successes} (worth {score:g})"


def _attempt(ctx: Context, team: str, played: Mapping[str, Maneuver]) -> Attempt:
    fight, maneuver, key = ctx.fight, played[team], f"{team}.by"
    against, by = _facing(fight, team, played), None
    if key in ctx.options:
        by = names.match(ctx.options[key], (s.name for s in fight.members(team)), "member")
        if fight.fighter(by) not in attempts.may_roll(fight, team, maneuver):
            ctx.forbid(Code.CANNOT_ACT, f"{by} is hesitating or out, and cannot roll for {team}.")
    attempt = attempts.attempt(fight, team, maneuver, against, by)
    if by is None and attempt.pool and attempt.pool.unskilled and attempt.roller.lacks_stats:
        # Half a sheet does not show that the skill is lacking, and the table has the whole one.
        if ctx.options.get(team, "").isdecimal():
            return attempts.attempt(fight, team, maneuver, against, luck=False)
        ctx.options[key] = attempt.roller.name
    return attempt


def _roll(
    ctx: Context,
    team: str,
    tried: Mapping[str, Attempt],
    rolls: Mapping[str, Roll],
    chosen_in: BWFight,
) -> tuple[Test, Roll]:
    """Make one team's roll, after the `rolls` so far."""
    attempt, name = tried[team], tried[team].roller.name
    enemies = [tried[enemy] for enemy in chosen_in.enemies(team)]
    got = {enemy: roll.successes for enemy, roll in rolls.items()}
    if helpers := ctx.options.get(f"{team}.help"):
        ctx.options[f"{team}.help"] = ",".join(n for n in helpers.split(",") if n != name)

    def work_out(fight: BWFight) -> Test:
        test = attempt.test
        assert test
        # Unless something was typed or paid for since, this was worked out in choosing the roller.
        if fight is not chosen_in:
            against, luck = {each.team: each.maneuver for each in enemies}, test.pool.unskilled
            test = attempts.attempt(fight, team, attempt.maneuver, against, name, luck=luck).test
            assert test
        return test

    def shown(*, in_view: bool) -> Iterator[Line]:
        seen = ctx.fight.without_hidden()
        teams = (each for each in tried.values() if bool(seen.standing(each.team)) == in_view)
        if maneuvers := [f"{each.team} {each.maneuver.title}" for each in teams]:
            yield joined(DOT, maneuvers)

    def gm_only(test: Test) -> Iterator[Line]:
        yield from shown(in_view=False)
        for enemy in (each for each in enemies if each.team in got):
            yield _to_beat(attempt.with_test(test), enemy, got[enemy.team])

    fate = artha.wants_fate(ctx, f"{team}.")
    return asking.make(
        ctx,
        name,
        f"{name} rolls for {team}",
        work_out,
        key=team,
        ask=ctx.fight.asks_for(*ctx.fight.standing(team)),
        notes=Lazy(partial(shown, in_view=True)),
        gm_only=gm_only,
        tweaks=Lazy(_roller_key, ctx.fight, attempt),
        versus=lambda test: odds.beats_all(attempt.with_test(test), enemies, got, fate=fate),
    )


def _to_beat(own: Attempt, enemy: Attempt, theirs: int) -> Line:
    least = next(n for n in count(1) if attempts.beats(own, n, enemy, theirs))
    return line(f"{enemy.team} have {theirs}. It takes ", strong(str(least)), " to beat them.")


def _roller_key(fight: BWFight, attempt: Attempt) -> Iterator[Tweak]:
    ready = [s.name for s in attempts.may_roll(fight, attempt.team, attempt.maneuver)]
    if len(ready) > 1 and attempt.roller.name in ready:
        after = ready[(ready.index(attempt.roller.name) + 1) % len(ready)]
        yield Tweak("w", "who rolls", f"{attempt.team}.by", after)


def maneuvered(
    fight: BWFight, tried: Mapping[str, Attempt], rolls: Mapping[str, Roll]
) -> Iterator[Maneuvered]:
    """List each team's maneuver for the log. `fight` is as it was before the rolls."""
    in_view, played = fight.without_hidden(), {team: a.maneuver for team, a in tried.items()}
    for team, attempt in tried.items():
        maneuver, seen = attempt.maneuver, _as_seen(fight, in_view, attempt, played)
        yield Maneuvered(
            team=team,
            maneuver=maneuver.name,
            roller=attempt.roller.name,
            roll=rolls.get(team),
            ob=attempt.ob,
            position_after=fight.team(team).position if maneuver.holds else maneuver.position,
            known_pool=seen.pool if seen else None,
            helpers=attempt.test.helpers if attempt.test else (),
            marks=_marks(fight, in_view, attempt, seen, tried, rolls),
        )


def _as_seen(
    fight: BWFight, in_view: BWFight, attempt: Attempt, played: Mapping[str, Maneuver]
) -> Attempt | None:
    """Work out a team's roll without the share of any hidden fighter, if that differs."""
    team = attempt.team
    if in_view is fight or not in_view.standing(team):
        return None
    seen, whole = (
        attempts.attempt(each, team, attempt.maneuver, _facing(each, team, played))
        for each in (in_view, fight)
    )
    return seen if seen.pool != whole.pool or attempt.roller.hidden else None


def _marks(
    fight: BWFight,
    in_view: BWFight,
    attempt: Attempt,
    seen: Attempt | None,
    every: Mapping[str, Attempt],
    rolls: Mapping[str, Roll],
) -> tuple[Mark, ...]:
    """Mark a maneuver at the enemy's successes. A sheet must give no hidden fighter away."""
    if not any(map(fight.has_sheet, fight.members(attempt.team))):
        return ()
    got = {team: roll.successes for team, roll in rolls.items()}

    def marked(known: BWFight, tried: Attempt, *, hidden: bool) -> Iterator[Mark]:
        theirs = [got[enemy] for enemy in known.enemies(tried.team) if enemy in got]
        if tried.test and tried.team in rolls:
            ob = Tally.of(("enemy", max([*theirs, attempts.UNOPPOSED_OB])))
            roll = rolls[tried.team].replace(pool=tried.test.pool)
            won = any(
                attempts.beats(attempt, roll.successes, every[enemy], got.get(enemy))
                for enemy in known.enemies(tried.team)
            )
            lent = tried.test.helped_with
            found = marks_for(fight, tried.roller.name, roll, ob, lent, won=won)
            yield from (mark for mark in found if fight.fighter(mark.name).hidden == hidden)

    if in_view is fight:
        return tuple(marked(fight, attempt, hidden=False))
    return (*marked(in_view, seen or attempt, hidden=False), *marked(fight, attempt, hidden=True))
