"""A trusted player makes each roll and choice of their own character, and the GM none of them."""

from random import Random

import pytest
from gm import bundled_fight, seat_at
from rokugan import samurai, scene

from tracker.engine.action import Action, Choice, Question
from tracker.engine.event import Terms
from tracker.engine.events import Wielded
from tracker.engine.roll_events import PowerUsed
from tracker.engine.turn_events import InitiativeSet
from tracker.engine.waiting import decisions, first_decision, legal_moves
from tracker.export import exported
from tracker.model.errors import Refusal
from tracker.rules.l5r.moves.actions import Treat
from tracker.rules.l5r.moves.checks import Checked
from tracker.rules.l5r.moves.harm import CriticalResisted
from tracker.rules.l5r.moves.opportunities import Critical, Spend
from tracker.rules.l5r.moves.strikes import Attack
from tracker.rules.l5r.moves.support import Prepare

NEXT = Action(verb="next")


def table(*, start=True, a=(), b=(), band=1, **more):
    """The player A of Red, with the ally C, against the GM's B."""
    gm = scene(
        samurai("A", "Red", "katana", "yumi", player=True, **dict(a)),
        samurai("B", "Blue", "katana", **{"stance": "water"} | dict(b)),
        samurai("C", "Red", "katana", player=True),
        bands={"enemies": band},
        start=False,
        **more,
    )
    gm.do("trust Red", *["start"] * start)
    return gm, seat_at(gm, "Red")


def test_a_seat_is_told_no_enemys_initiative():
    gm, red = table()
    gm.do("initiative B 7", "initiative A 9")
    report = exported(red.access.view, "markdown")
    assert "A has initiative 9" in report and "B has initiative" not in report


def tap(viewer, action):
    """Give an action as a screen does, and return the question that follows, if any."""
    try:
        viewer.access.do(action, guided=True)
    except Question as question:
        return question
    return None


def give(viewer, question, value=None):
    choice = question.choices[question.default] if value is None else Choice(value)
    return tap(viewer, question.answered(choice))


def finish(viewer, question):
    while question:
        question = give(viewer, question)


def awaited(gm):
    return [each.who for each in decisions(gm.session.game, gm.fight)]


def listed(seat, name, kind):
    moves = legal_moves(seat.session.game, seat.access.fight, name)
    return [move for move in moves if isinstance(move, kind)]


def check_of(gm, name="A"):
    (check,) = (event.check for event in gm.events(Checked) if event.name == name)
    return check


def test_the_start_waits_for_a_players_ring_and_kept_dice():
    gm, seat = table(start=False, a={"initiative": None, "stats": {"fire": 3}})
    tap(gm, NEXT)
    assert awaited(gm)[0] == "A"
    roll = give(seat, tap(seat, NEXT), "fire")
    assert roll.terms == Terms("4k3", "TN 1")
    keep = give(seat, roll, "once")
    assert (keep.who, keep.option) == ("A", "A.keep")
    finish(seat, give(seat, keep, "2"))
    check = check_of(gm)
    assert check.pool.terms == roll.terms
    assert [die.kept for die in check.dice[:4]] == [False, True, False, False]
    assert (gm.fight.round, gm.fight.fighter("A").stance) == (1, "fire")


def test_a_latecomer_rolls_initiative_in_anothers_turn():
    gm, seat = table()
    gm.do("next", "add D side=Red player=yes air=2 earth=2 fire=2 water=3 void=2")
    assert awaited(gm) == ["B", "D"]
    roll = give(seat, tap(seat, NEXT), "water")
    assert roll.terms == Terms("3k3", "TN 2")
    assert give(seat, roll, "300") is None
    assert [event.initiative for event in gm.events(InitiativeSet)] == [4 + 2]
    assert awaited(gm) == ["B"]


@pytest.mark.parametrize("line", ["critical", "inflict A 5"])
def test_a_critical_is_resisted_at_its_targets_seat(line):
    gm, seat = table(a={"stance": "water"})
    gm.do("next", "attack B A roll=220")
    tap(gm, gm.access.read(line))
    assert awaited(gm) == ["A"]
    roll = tap(seat, NEXT)
    keep = give(seat, roll, "once")
    assert keep.option == "resist.keep"
    finish(seat, keep)
    assert check_of(gm).pool.terms == roll.terms == Terms("3k2", "TN 1")
    assert gm.events(CriticalResisted) and not gm.fight.begun


def test_a_power_is_resisted_at_its_targets_seat():
    hex_ = {"name": "Hex", "range": "3", "condition": "dazed", "resist": "fitness"}
    gm, seat = table(b={"powers": ["Hex"]}, power=[hex_ | {"resist_difficulty": 3}])
    gm.do("next")
    tap(gm, Action.of("use", "B", "Hex", "A"))
    roll = tap(seat, NEXT)
    assert roll.terms == Terms("3k2", "TN 3")
    assert give(seat, roll, "200") is None
    assert gm.events(PowerUsed) and gm.fight.fighter("A").has("dazed")


def test_the_burning_resist_at_their_seat_after_an_action_without_a_check():
    gm, seat = table(a={"fatigue": 10})
    gm.do("condition A burning")
    roll = tap(seat, Action.of("calm", "A"))
    assert give(seat, roll, "100") is None
    assert check_of(gm).pool.terms == roll.terms and gm.events(CriticalResisted)


def test_a_player_rerolls_and_keeps():
    gm, seat = table()
    reroll = give(seat, tap(seat, Action.of("attack", "A", "B", advantage="1")), "once")
    keep = give(seat, reroll, "1")
    assert (reroll.option, keep.option) == ("reroll", "keep")
    finish(seat, give(seat, keep, "3"))
    dice = check_of(gm).dice[:3]
    assert [(bool(die.was), die.kept) for die in dice] == [(1, 0), (0, 0), (0, 1)]


def test_opportunities_are_their_owners_alone():
    gm, seat = table()
    seat.do("attack A B roll=220")
    assert listed(seat, "A", Critical) and not listed(seat, "C", Critical | Spend)
    offers = seat.access.awaited().offers
    assert {offer.who for offer in offers if offer.key.isdecimal()} == {"A"}
    seat.refused("spend C brace")
    with pytest.raises(Refusal):
        seat_at(gm, "Blue").do("critical")
    assert tap(seat, Critical("A").action) is None
    assert [event.name for event in gm.events(CriticalResisted)] == ["B"]


def test_a_player_changes_weapon():
    gm, seat = table()
    assert Prepare("A", "yumi") in listed(seat, "A", Prepare)
    assert tap(seat, Prepare("A", "yumi").action) is None
    assert gm.events(Wielded) and gm.fight.fighter("A").weapon.name == "yumi"


def test_a_listed_strike_makes_the_move_that_it_needs():
    gm, seat = table(band=2, b={"stance": "air"})
    (attack,) = listed(seat, "A", Attack)
    assert attack.label(besides="B") == "move and strike"
    roll = tap(seat, attack.action)
    assert give(seat, roll, "300") is None
    assert check_of(gm).pool.terms == roll.terms == Terms("3k2", "TN 3")


def test_the_dying_are_treated_from_a_seat_after_the_end():
    gm, seat = table()
    gm.do("inflict C 13 resist=0", "end")
    assert Treat("A", "C", "dying") in listed(seat, "A", Treat)
    roll = tap(seat, Treat("A", "C", "dying").action)
    assert roll.terms == Terms("2k2", "TN 4")
    assert give(seat, roll, "400") is None
    assert not gm.fight.fighter("C").has("dying")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["toll-shrine", "burning-storehouse"])
def test_a_seat_is_refused_no_move_that_it_is_offered(name, seed):
    gm, random = bundled_fight(name, "start", seed=seed), Random(seed)
    side = next(fighter.side for fighter in gm.fight.fighters if fighter.player)
    gm.do(f'trust "{side}"')
    seat, made = seat_at(gm, side), set()
    for _ in range(80):
        if gm.fight.outcome:
            break
        who = first_decision(gm.session.game, gm.fight).who
        if gm.fight.fighter(who).side != side:
            gm.do("auto")
            continue
        moves = legal_moves(gm.session.game, seat.access.fight, who)
        verb = random.choice(sorted({move.VERB for move in moves}))
        move = random.choice([each for each in moves if verb == each.VERB])
        assert move.label() and isinstance(move.detail(seat.access.fight), str)
        finish(seat, tap(seat, move.action))
        made.add(verb)
    assert len(made) > 4


def test_the_offer_to_end_names_as_winner_the_side_that_can_still_fight():
    gm, red = table()
    gm.do("hurt B 30")
    offers = {offer.key: offer for offer in gm.access.awaited().offers}
    assert "E" not in {offer.key for offer in red.access.awaited().offers}
    tap(gm, offers["E"].action)
    assert gm.fight.winner == "Red"


def test_a_player_resists_with_an_advantage():
    gm, red = table()
    tap(gm, Action.of("inflict", "A", "5"))
    asked = tap(red, NEXT)
    advantage = next(tweak for tweak in asked.tweaks if tweak.label == "advantage")
    give(red, tap(red, asked.tweaked(advantage)), "1")
    assert gm.events(Checked)[0].check.pool.rerolls.total == 2


def test_the_log_names_whom_an_opportunity_was_spent_on_as_the_seat_knows_them():
    gm, red = table(a={"stance": "fire"}, b={"alias": "Ronin"})
    gm.do("attack! A B roll=010", "spend A provoke B")
    assert "takes 2 strife (Ronin)" in exported(red.access.view, "markdown").replace("\\", "")
