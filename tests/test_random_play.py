"""Every game is played at random, with the GM's edits in between, and checked in each state."""

from contextlib import suppress
from random import Random

import pytest
from chance import SCENARIOS, act, answer, edit

from tracker.access.gm import GM
from tracker.access.seat import Seat
from tracker.audit import disagreement
from tracker.commands.decide import decide
from tracker.engine.action import Action, Choice, Question
from tracker.engine.context import AUTO_ONCE
from tracker.engine.dice import Dice
from tracker.engine.tactics import propose
from tracker.engine.waiting import answers, decisions, legal_moves
from tracker.model.errors import Refusal
from tracker.session import Session

SEEDS = range(1)
FIGHTS = [(name, seed) for name in SCENARIOS for seed in SEEDS]


def one_of_each_kind(moves, random):
    return list({move.VERB: move for move in random.sample(moves, len(moves))}.values())


def check_questions(gm, random):
    """A question may be refused, as `odds` is for an object, but never crashes."""
    game, fight = gm.game, gm.fight
    a, b = (random.choice(fight.fighters).name for _ in range(2))
    for verb, *words in (("range", a, b), ("odds", a, b)):
        with suppress(Refusal):
            gm.do(Action.of(verb, *words))
    for verb, *words in (("show", a), ("act", a), ("status",), ("waiting",)):
        assert gm.do(Action.of(verb, *words)).lines
    assert game.board(fight, a).fighters
    seat = Seat(gm.session, random.choice(fight.sides))
    assert seat.awaited().text and game.board(seat.fight, seat.fight.in_focus)


def check_the_list(game, fight, random):
    waiting = [each for each in decisions(game, fight) if each.action]
    assert waiting or fight.outcome
    for move in one_of_each_kind(
        legal_moves(game, fight, *{fight.turn, random.choice(fight.fighters).name} - {None}), random
    ):
        # A move, and the line that it is stored as, must come to the same.
        try:
            played = [decide(game, fight, each, Dice(1))[0] for each in (move, move.action)]
        except Question as question:
            assert question.option, f"{move} lacks a word"
        else:
            assert played[0].events == played[1].events
    for decision in waiting if fight.round and not fight.outcome else ():
        if plan := propose(game, fight, decision, random):
            assert plan.move in answers(game, fight, decision)


@pytest.mark.parametrize(("name", "seed"), FIGHTS)
def test_after_any_edit_every_question_is_answered_and_every_listed_move_accepted(name, seed):
    random, session = Random(seed), Session.begin(SCENARIOS[name], seed)
    gm = GM(session)
    for _ in range(50):
        if random.random() < 0.3:
            edit(gm, random)
        else:
            decision = next(decisions(gm.game, gm.fight))
            legal = one_of_each_kind(answers(gm.game, gm.fight, decision), random)
            by_hand = [move.action for move in legal if move.VERB != "reveal"]
            act(gm, random, random.choice([Action(verb="next"), Action(verb="auto"), *by_hand[:2]]))
        check_questions(gm, random)
        check_the_list(gm.game, gm.fight, random)
        assert gm.fight.with_derived().fighters == gm.fight.fighters
    assert session.history.length > 20


def prompts_of(viewer, action, random):
    """Give an action, and answer all that it asks of anyone. List the rolls that were shown."""
    session, shown = viewer.session, []
    for _ in range(80):
        try:
            viewer.do(action, guided=True)
        except Question as question:
            rolled = AUTO_ONCE in [choice.value for choice in question.choices]
            if rolled and question.terms.dice:
                shown.append(question.terms)
            action = question.answered(Choice(AUTO_ONCE)) if rolled else answer(question, random)
            if not action.resumes or not isinstance(viewer, GM):
                continue
        except Refusal:
            shown.clear()
            action = Action(verb="next")
        if not session.fight.begun:
            return shown
        # Whoever's answer it is gives it, from their own seat if they have one.
        seats = (Seat(session, side) for side in session.fight.trusted)
        own = [s for s in seats if (step := s.awaited()).action and step.action.resumes]
        if own and action.resumes and isinstance(viewer, GM):
            with pytest.raises(Question) as asked:
                own[0].do(Action(verb="next"), guided=True)
            with pytest.raises(Question) as of_gm:
                viewer.do(Action(verb="next"), guided=True)
            assert asked.value.terms == of_gm.value.terms
            shown = shown[: -1 if of_gm.value.terms and of_gm.value.terms.dice else None]
        elif action.resumes and isinstance(viewer, GM):
            continue
        viewer, action = own[0] if own else GM(session), Action(verb="next")
    raise AssertionError(f"{action} never stops asking")


@pytest.mark.parametrize(("name", "seed"), FIGHTS)
def test_each_viewers_prompt_gives_the_dice_that_the_log_records(name, seed):
    random, session = Random(seed), Session.begin(SCENARIOS[name], seed)
    gm, compared = GM(session), 0
    gm.do(Action.of("ask", "all"))
    gm.do(Action.of("trust", session.fight.sides[0]))
    for _ in range(40):
        fight, seen = session.fight, len(session.history.path)
        if fight.outcome:
            break
        decision = next(decisions(gm.game, fight))
        plan = propose(gm.game, fight, decision, random) if fight.round else None
        action = plan.move.action if plan else Action(verb="next")
        seat = Seat(session, fight.trusted[0])
        usable = seat.commands.get(action.verb)
        at_seat = usable and decision.who in seat.own and {*action.options} <= {*usable.own_dice}
        at_seat = at_seat and all(seat.fight.holds(w) for w in action.words if fight.holds(w))
        shown = prompts_of(seat if at_seat else gm, action, random)
        moments = session.history.path[seen:]
        logged = [terms for m in moments for event in m.events for _, terms in event.rolls()]
        assert all(shown.count(terms) <= logged.count(terms) for terms in shown), (shown, logged)
        compared += len(shown)
    assert not [*filter(None, (disagreement(gm.game, m) for m in session.history.moments))]
    assert compared > 2
