"""What the goals, and a fighter's orders, ask of the automatic player."""

from typing import Any

from tracker.model.fight import AnyFight, F, Fight
from tracker.model.fighter import BYSTANDER, FLEE, HOLD, OUT, THING, AnyFighter
from tracker.model.goals import DOWN, STANDING, Goal, open_goals
from tracker.model.memo import for_latest


@for_latest
def _live_goals(fight: AnyFight) -> list[Goal]:
    return [goal for goal in open_goals(fight) if goal.in_reach(fight)]


def _is_about(fight: AnyFight, goal: Goal, fighter: AnyFighter) -> bool:
    return any(each.name == fighter.name for each in _movers(fight, goal))


def _movers(fight: "Fight[F, Any]", goal: Goal) -> list[F]:
    """List those on whom a goal turns, with its carrier in an object's place."""
    return [*map(fight.mover_of, goal.subjects(fight))]


def to_fetch(fight: "Fight[F, Any]", fighter: F) -> F | None:
    """Find an object that a goal needs moved, if the fighter is the nearest of its side to it."""
    own = (g for g in _live_goals(fight) if g.side == fighter.side and g.is_journey)
    loose = (f for g in own for f in _movers(fight, g) if not (f.takes_turns or g.is_so(fight, f)))
    if (thing := next(loose, None)) is None:
        return None
    able = (f for f in fight.fighters if f.side == fighter.side and f.standing and f.fights)
    nearest = min(able, key=lambda f: fight.steps_to(f, (thing.name,)) or 0, default=None)
    return thing if nearest and nearest.name == fighter.name else None


def errand(fight: AnyFight, fighter: AnyFighter) -> Goal | None:
    """Find the goal for which a fighter must get somewhere, or away."""
    for goal in _live_goals(fight) if fight.goals else ():
        if goal.side == fighter.side and goal.is_journey and _is_about(fight, goal, fighter):
            return goal
    return None


def destination(fight: AnyFight, fighter: AnyFighter) -> tuple[str, ...]:
    """List the places that a fighter is making for, unless they are there or have no way."""
    goal = errand(fight, fighter)
    return goal.at if goal and goal.at and fight.steps_to(fighter, goal.at) else ()


def wants_to_flee(fight: AnyFight, fighter: AnyFighter) -> bool:
    if goal := errand(fight, fighter):
        return goal.state == OUT and not destination(fight, fighter)
    return fighter.tactics == FLEE and fighter.harm_share >= 0.5


def is_peaceful(fighter: AnyFighter) -> bool:
    return fighter.tactics in (BYSTANDER, THING)


def holds_ground(fight: AnyFight, fighter: AnyFighter) -> bool:
    """Say whether a fighter goes after nobody: by temper, on an errand, or with time to win."""
    if fighter.tactics in (HOLD, BYSTANDER, THING) or ward(fight, fighter):
        return True
    if fighter.tactics == FLEE and wants_to_flee(fight, fighter):
        return True
    if not fight.goals:
        return False
    own = [goal for goal in _live_goals(fight) if goal.side == fighter.side]
    waits = bool(own) and all(goal.state == STANDING and not goal.at for goal in own)
    return bool(errand(fight, fighter)) or (waits and not quarry(fight, fighter))


def quarry(fight: "Fight[F, Any]", fighter: F) -> list[F]:
    """List the foes that matter most: one who is hunted, or else those on whom a goal turns."""
    if not (fighter.hunts or fight.goals):
        return []
    if (hunted := _tied(fight, fighter.hunts)) and _is_fair_game(fighter, hunted):
        return [hunted]
    return [
        foe
        for goal in _live_goals(fight)
        if (goal.side == fighter.side) == (goal.state == DOWN)
        for foe in _movers(fight, goal)
        if _is_fair_game(fighter, foe)
    ]


def _tied(fight: "Fight[F, Any]", name: str | None) -> F | None:
    """Find whom a fighter hunts or guards. A bot's view of the fight may lack one who hides."""
    return fight.fighter(name) if name and fight.holds(name) else None


def _is_fair_game(fighter: AnyFighter, foe: AnyFighter) -> bool:
    return foe.standing and foe.side != fighter.side and not foe.hidden


def ward(fight: "Fight[F, Any]", fighter: F) -> F | None:
    """Find whom a fighter guards, for as long as that one stands."""
    guarded = _tied(fight, fighter.guards) if fighter.guards else None
    return guarded if guarded and guarded.standing and guarded.name != fighter.name else None


def known_foes(fight: "Fight[F, Any]", fighter: F) -> list[F]:
    """List the standing foes that a fighter knows of, and of things only those that matter."""
    return [
        foe
        for foe in fight.fighters
        if foe.side != fighter.side and foe.derived.standing and not foe.hidden
        if foe.tactics != THING or foe in quarry(fight, fighter)
    ]
