"""One fight, played by the tracker from a given moment to its end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tracker.commands.decide import decide
from tracker.engine import turns
from tracker.engine.action import Action, Question
from tracker.engine.decision import Decision
from tracker.engine.dice import Dice
from tracker.engine.game import Game, Proposal
from tracker.engine.move import Move
from tracker.engine.tactics import propose
from tracker.engine.waiting import decisions, moves_of
from tracker.model.errors import Code, Refusal
from tracker.model.fight import AnyFight
from tracker.model.fighter import OUT, AnyFighter
from tracker.model.goals import STANDING, Goal, open_goals
from tracker.model.memo import changed_places
from tracker.rules import game_named
from tracker.session import Session

MOST_ROUNDS = 40
MOST_STEPS = 60
"""The steps of one round for each fighter, beyond which a run is taken to be going in circles."""
Player = Callable[[Game[Any], AnyFight, Decision, Random], Proposal | None]


class Run(NamedTuple):
    """How one fight ended."""

    winner: str | None
    rounds: int
    down: frozenset[str]
    """The fighters who were felled at any time."""
    dead: frozenset[str]
    goals: frozenset[str] = frozenset()
    fault: str = ""
    """Why the fight could not go on, if it stopped short."""


def run_seed(seed: int, number: int) -> int:
    return int.from_bytes(blake2b(f"{seed}/{number}".encode(), digest_size=6).digest())


def steps(
    fight: AnyFight, seed: int, player: Player = propose
) -> Iterator[tuple[Action | Move[Any], AnyFight]]:
    """List each action and the fight after it, until it is decided or lasts too long."""
    game, random = game_named(fight.rules), Random(f"{seed}:tactics")
    last, rolled, taken = max(fight.round, 1) + MOST_ROUNDS, 0, 0
    while fight.round < last and not fight.outcome:
        found = decisions(game, fight)
        if (decision := next(found)).at_once:
            decision = random.choice([decision, *takewhile(lambda each: each.at_once, found)])
        plan = player(game, fight, decision, random) if fight.round else None
        action, dice = plan.answered if plan else decision.action, Dice(seed, rolled)
        if action is turns.NEXT and not fight.begun:
            action = moves_of(game)[turns.NEXT.verb](decision.who)
        assert action
        before, fight = fight, decide(game, fight, action, dice)[0].fight
        rolled, taken = rolled + len(dice.fallen), taken + 1 if fight.round == before.round else 0
        if taken > MOST_STEPS * len(fight.fighters):
            raise Refusal(Code.LIMIT, f"Round {fight.round} never ends.")
        yield action, fight


def _with_lots_drawn(start: AnyFight, seed: int) -> AnyFight:
    drawn: AnyFight = game_named(start.rules).bot.draw_lots(start, Random(f"{seed}:lots"))
    return drawn


def play(start: AnyFight, seed: int, player: Player = propose) -> Run:
    start = _with_lots_drawn(start, seed)
    fight, down, fault = start, set[str](), ""
    seen: Sequence[AnyFighter] = ()
    try:
        for _, fight in steps(start, seed, player):
            if fight.fighters is not seen:
                for at in changed_places(seen, fight.fighters):
                    if not (fighter := fight.fighters[at]).standing and fighter.down:
                        down.add(fighter.name)
                seen = fight.fighters
    except Question as question:
        raise Refusal(
            Code.NO_FIGURES, f"Some figures are missing, so it would have to ask: {question.title}"
        ) from None
    except Refusal as refusal:
        fault = str(refusal)
    left = fight.sides_left
    dead = frozenset(
        f.name for f in fight.fighters if f.dead or (f.side not in left and f.is_dying)
    )
    rounds = fight.round - max(start.round, 1) + 1
    met = frozenset(goal.name for goal in fight.goals if goal.met)
    met |= {goal.name for goal in open_goals(fight) if _is_unopposed(fight, goal)}
    return Run(fight.winner, rounds, dead.union(down), dead, met, fault)


def _is_unopposed(fight: AnyFight, goal: Goal) -> bool:
    """Say whether a side that has the field to itself need only walk, or wait, to meet a goal."""
    there = {f.side for f in fight.fighters if f.standing and f.fights and not fight.has_left(f)}
    if not fight.outcome or there != {goal.side} or goal.state not in (STANDING, OUT):
        return False
    subjects = goal.subjects(fight)

    def has_a_way(fighter: AnyFighter) -> bool:
        there = not goal.at or fight.steps_to(fighter, goal.at) is not None
        return there and (goal.state != OUT or fight.has_way_out(fighter))

    free = [f for f in subjects if goal.is_so(fight, f) or (f.standing and has_a_way(f))]
    return not goal.who or len(free) >= goal.needed(subjects)


def saved(start: AnyFight, seed: int, path: Path) -> Session:
    """Play a run again, as a new fight in a file."""
    start = _with_lots_drawn(start, seed)
    session = Session.begin(start, seed, path)
    # A run that stopped short is saved as far as it got.
    with suppress(Refusal):
        for action, _ in steps(start, seed):
            session.play(action)
    return session
