"""The tracker plays a foe's turn, or says what it would do."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from tracker.commands.begun import side_of
from tracker.commands.decide import decide
from tracker.engine.decision import GM, Decision
from tracker.engine.dice import NoDice, WouldRoll
from tracker.engine.game import Game, Proposal
from tracker.engine.goal_events import Fired
from tracker.engine.tactics import propose
from tracker.engine.waiting import decisions, is_players
from tracker.model import names
from tracker.model.errors import Code, Refusal
from tracker.model.fight import AnyFight
from tracker.session import Session
from tracker.views.replies import Reply
from tracker.views.text import Line, Span, line, percent

MOST_STEPS = 60
"""More steps than any turn takes."""
MOST_TURNS = 200


class Due(NamedTuple):
    """The decision that the tracker would answer next."""

    decision: Decision
    who: str
    """Its owner, or for one of the GM's whoever would move first."""
    players: bool
    turn: object
    """It tells one turn from the next. In a game without turns, each side's go is one."""


def _due(game: Game[Any], fight: AnyFight, seed: int) -> Due | None:
    if not fight.round or fight.ended or fight.outcome:
        return None
    found = decisions(game, fight)
    first = next(found)
    if first.kind == "script" and is_players(fight, first.who):
        secret = (each for each in found if each.kind == "script")
        first = next((each for each in secret if not is_players(fight, each.who)), first)
    who = first.who
    if who == GM and (plan := _plan(game, fight, first, seed)):
        who = plan.move.name
    return Due(first, who, is_players(fight, who), (fight.round, fight.turn or side_of(fight, who)))


def _plan(game: Game[Any], fight: AnyFight, decision: Decision, seed: int) -> Proposal | None:
    """Propose by the owner's lots for the round, so that no edit changes a plan that it spares."""
    return propose(game, fight, decision, Random(f"{seed}:tactics:{fight.round}:{decision.who}"))


def _now(session: Session) -> Due | None:
    return _due(session.game, session.fight, session.seed)


def proposal(session: Session) -> str | None:
    """Say what `auto` would do as far as its first roll, such as "Orc runs to Ana and slashes"."""
    game, fight, start = session.game, session.fight, _now(session)
    if start is None or start.players or not fight.has_players:
        return None
    due: Due | None = start
    plans: list[Proposal] = []
    with suppress(WouldRoll, Refusal):
        while due and (due.who, due.turn) == (start.who, start.turn) and len(plans) < MOST_STEPS:
            if (plan := _plan(game, fight, due.decision, session.seed)) is None:
                break
            plans.append(plan)
            fight = decide(game, fight, plan.answered, NoDice())[0].fight
            due = None if plan.chance else _due(game, fight, session.seed)
    told = list({plan.text: plan for plan in plans if plan.text}.values())
    deeds = names.listing(
        (at and plan.move.VERB == told[at - 1].move.VERB and plan.again) or plan.text
        for at, plan in enumerate(told)
    )
    chance = plans[-1].chance() if plans and plans[-1].chance else None
    odds = "" if chance is None else f", {percent(chance)}"
    if not deeds or start.who == GM:
        return None
    return f"{_spokesman(session.fight, start.who)} {deeds}{odds}"


def _spokesman(fight: AnyFight, who: str) -> str:
    members = fight.called(who)
    name: str = next((each for each in members if each.standing), members[0]).name
    return name


def play_turn(session: Session, guided: bool, chained: bool = False) -> Reply:
    """Play one turn, or as much of it as needs nothing from a player. One undo takes it back."""
    _first(session)
    return _told(_steps(session, guided, chained), guided)


def play_on(session: Session, guided: bool, chained: bool = False) -> Reply:
    """Play the foes' turns up to a player's, or with no players to the end of the round."""
    if (due := _first(session)).players:
        whom = f"the player of {due.who}" if session.fight.holds(due.who) else "the players"
        raise Refusal(Code.NOT_NOW, f"The fight waits for {whom}.")
    return _told(_turns(session, guided, chained), guided)


def _first(session: Session) -> Due:
    if (due := _now(session)) is None:
        raise Refusal(Code.NOT_NOW, "The fight is not waiting for anyone.")
    return due


def _told(steps: Iterator[Line], guided: bool) -> Reply:
    """Take the steps. If one is refused, those that are stored must still be told."""
    told: list[Line] = []
    try:
        for each in steps:
            told.append(each)
    except Refusal as refusal:
        if guided or not told:
            raise
        return Reply([*told, line(Span(f"It stopped there: {refusal}", "warn"))])
    return Reply(told, logged=True)


def _turns(session: Session, guided: bool, chained: bool) -> Iterator[Line]:
    start = session.fight
    yield from _steps(session, guided, chained)
    for _ in range(MOST_TURNS):
        fight, due = session.fight, _now(session)
        goes_on = is_players(fight, GM) or fight.round == start.round
        if not due or due.players or not goes_on or (guided and _has_words(session)):
            break
        yield from _steps(session, guided)


def interrupted(session: Session) -> bool:
    """Say whether a foe's turn is waiting for a player's answer, such as a defence."""
    fight, due = session.fight, _now(session)
    in_foes_turn = fight.turn and not is_players(fight, fight.turn)
    foes_move = any(not is_players(fight, each.name) for each in fight.begun)
    return bool((in_foes_turn or foes_move) and due and due.players)


def foes_turn(session: Session) -> object:
    """Tell which turn of a foe's the fight waits for, or None if it waits for no foe."""
    return due.turn if (due := _now(session)) and not due.players else None


def _steps(session: Session, guided: bool, chained: bool = False) -> Iterator[Line]:
    start = _first(session)
    for step in range(MOST_STEPS):
        with session.writing():
            fight, due = session.fight, _now(session)
            if not due or due.turn != start.turn or (due.players and due.who != start.who):
                return
            plan = _plan(session.game, fight, due.decision, session.seed)
            to_player = bool(plan and plan.answer and is_players(fight, plan.answer[0]))
            given = (plan.move if to_player else plan.answered) if plan else due.decision.action
            assert given
            # With nobody marked the screen asks for every roll, which would defeat the purpose.
            asks = (fight.ask == "all" or fight.has_players) and not (fight.begun and not plan)
            yield from session.play(
                given,
                guided=guided and to_player,
                asks_dice=guided and asks,
                chained=chained or step > 0,
            ).lines
        if guided and _has_words(session):
            return


def _has_words(session: Session) -> bool:
    """Say whether a trigger has just told the GM something, which more play would scroll away."""
    return any(isinstance(event, Fired) and event.say for event in session.history.now.events)
