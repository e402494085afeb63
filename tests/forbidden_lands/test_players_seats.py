"""With a trusted side, each roll and choice of a player's character is made at their seat."""

import pytest
from gm import seat_at
from ravenland import field, row, strength, warrior

from tracker.engine.action import Choice, Question
from tracker.engine.event import Terms
from tracker.engine.waiting import legal_moves
from tracker.model.errors import Code
from tracker.rules.forbidden_lands.aftermath import Figure, SheetNoted
from tracker.rules.forbidden_lands.moves.blows import Absorbed
from tracker.rules.forbidden_lands.moves.harm import Injured
from tracker.rules.forbidden_lands.moves.rolls import Rolled
from tracker.scenario.read import parse_scenario
from tracker.scenario.write import scenario_text
from tracker.views.text import plain

SWEEP = {"name": "Sweep", "dice": 6, "damage": 1, "targets": 2}
STING = {"name": "Sting", "dice": 6, "damage": 1, "condition": "numb", "resist": "endurance"}


def table(*, ana=(), orc=(), first="Orc", **more):
    """Ana and Bo, two players, at an orc's arm's length. It gives the GM and their seat."""
    fighters = [
        warrior("Orc", "Foes", "Z0", "broadsword", engaged=["Ana", "Bo"]) | dict(orc),
        warrior("Ana", "Party", "Z0", "broadsword", "dagger", player=True) | dict(ana),
        warrior("Bo", "Party", "Z0", "broadsword", player=True),
    ]
    fighters.sort(key=lambda each: each["name"] != first)
    gm = field(row("", ""), *fighters, **more)
    gm.do("trust Party")
    return gm, seat_at(gm, "Party")


def answer(viewer, question, value):
    """Answer in a picker, and give the question that then follows for this viewer, if any."""
    try:
        viewer.access.do(question.answered(Choice(value)), guided=True)
    except Question as following:
        return following
    return None


def listed(seat, name):
    return legal_moves(seat.access.game, seat.access.fight, name)


def verbs(seat, name):
    return {move.VERB for move in listed(seat, name)}


def rolled(gm, kind):
    return [roll for event in gm.events(kind) for roll in event.rolls()]


def test_a_player_declares_a_defence_and_then_rolls_it():
    gm, seat = table()
    assert gm.asked("slash Orc Ana roll=2").who == "Ana"
    declaring = seat.asked("next")
    assert [choice.value for choice in declaring.choices][:2] == ["none", "dodge-prone"]
    assert answer(seat, declaring, "parry-weapon") is None
    parry = seat.asked("next")
    assert (parry.who, parry.terms) == ("Ana", Terms("8D"))
    answer(seat, parry, "2")
    assert rolled(gm, Rolled) == [("Ana", Terms("8D"))]
    assert strength(gm, "Ana") == 4


def test_a_stab_at_mail_is_asked_for_with_the_pierced_dice_and_the_stab_table():
    gm, seat = table(ana={"armour": "chainmail", "helmet": 1})
    gm.do("stab Orc Ana roll=4")
    armour = seat.asked("take Ana")
    assert armour.terms == Terms("4D")
    injury = answer(seat, armour, "0")
    assert injury.terms == Terms("d66", table="stab")
    answer(seat, injury, "23")
    assert rolled(gm, Absorbed) == [("Ana", armour.terms)]
    assert rolled(gm, Injured) == [("Ana", injury.terms)]


def test_a_player_rolls_to_resist():
    gm, seat = table(orc={"powers": ["Sting"], "monster": True}, power=[STING])
    gm.do("use Orc Sting Ana roll=2")
    resisting = seat.asked("take Ana")
    assert (resisting.who, resisting.terms) == ("Ana", Terms("2D", "Needs 2"))
    answer(seat, resisting, "2")
    assert rolled(gm, Rolled) == [("Ana", resisting.terms)]
    assert not gm.fight.fighter("Ana").has("numb")


def test_each_player_makes_or_forgoes_only_their_own_free_attack():
    gm, seat = table()
    gm.do("retreat Orc roll=0")
    assert verbs(seat, "Ana") == {"attack", "forgo"}
    seat.do("forgo Ana")
    assert [each.name for each in gm.fight.fighters if each.free_attack] == ["Bo"]
    seat.do("attack Bo Orc roll=1")
    assert strength(gm, "Orc") == 2


def test_a_player_changes_to_a_weapon_that_they_carry():
    gm, seat = table(first="Ana")
    question = seat.asked("draw Ana")
    assert [choice.value for choice in question.choices] == ["dagger", "unarmed"]
    answer(seat, question, "dagger")
    assert gm.fight.fighter("Ana").weapon.name == "dagger"


def test_the_dying_are_treated_after_the_end():
    gm, seat = table()
    gm.do("hurt Ana 4 table=slash", 'injury Ana "Cut artery" limit="2 hours"', "end")
    assert "treat" in verbs(seat, "Bo")
    answer(seat, seat.asked("treat Bo Ana save"), "1")
    assert not gm.fight.fighter("Ana").dying


def test_one_players_answer_leaves_anothers_blow_and_push():
    gm, seat = table(orc={"powers": ["Sweep"], "monster": True}, power=[SWEEP])
    gm.do("use Orc Sweep Ana,Bo roll=2")
    seat.do("dodge Ana prone roll=1")
    seat.do("dodge Bo prone roll=0")
    assert verbs(seat, "Ana") == verbs(seat, "Bo") == {"push", "take"}
    seat.do("push Ana roll=2")
    assert [blow.target for blow in gm.fight.pending] == ["Bo"]
    assert verbs(seat, "Ana") == set()
    seat.do("push Bo roll=1")
    assert (strength(gm, "Ana"), strength(gm, "Bo")) == (4, 3)


def test_a_seat_cannot_play_on_past_a_blow_that_waits():
    gm, seat = table(first="Bo")
    gm.do("slash! Orc Ana roll=1")
    assert verbs(seat, "Bo") == set()
    assert seat.code("shove Bo Orc roll=1") == Code.NOT_ALLOWED
    assert [blow.target for blow in gm.fight.pending] == ["Ana"]


@pytest.mark.parametrize("by_seat", [False, True])
def test_an_unrelated_roll_leaves_a_defence_to_be_made(by_seat):
    gm, seat = table()
    gm.do("slash Orc Ana roll=1")
    (seat if by_seat else gm).do("roll Bo scouting roll=0")
    seat.do("push Bo roll=1", "parry Ana roll=1")
    assert not gm.fight.pending and strength(gm, "Ana") == 4


def test_a_miss_can_be_pushed_after_others_have_rolled_until_the_turn_passes():
    gm, seat = table(first="Ana")
    seat.do("slash Ana Orc roll=0", "roll Bo scouting roll=0")
    gm.do("roll Orc insight roll=1", "rename Ana Anna")
    assert parse_scenario(scenario_text(gm.fight), "saved") == gm.fight
    seat.do("push Anna roll=1")
    gm.do("take Orc")
    assert strength(gm, "Orc") == 2
    assert "push" in verbs(seat, "Bo")
    seat.do("next")
    assert "push" not in verbs(seat, "Bo")


def test_an_attack_is_not_pushed_once_its_defence_is_rolled():
    gm, seat = table(first="Ana")
    seat.do("slash Ana Orc roll=1")
    gm.do("roll Bo scouting roll=0", "parry Orc roll=1")
    assert "push" not in verbs(seat, "Ana")


def test_the_broken_are_told_why_they_have_no_moves():
    gm, seat = table(first="Ana")
    gm.do("hurt Ana 4")
    assert verbs(seat, "Ana") == {"next"}
    assert "broken, with a foe at arm's length" in seat.access.awaited().text


@pytest.mark.parametrize("engaged", [[], ["Ana"]])
def test_each_listed_move_is_played_or_asks_its_player(engaged):
    for move in listed(table(first="Ana", orc={"engaged": engaged})[1], "Ana"):
        _, seat = table(first="Ana", orc={"engaged": engaged})
        try:
            assert seat.access.do(move.action, guided=True).logged
        except Question as question:
            assert question.who == "Ana", move


def test_the_write_up_holds_figures():
    gm, _ = table()
    gm.do("hurt Ana 1", "end")
    ana, bo = gm.events(SheetNoted)
    assert ana.attributes == (Figure(what="strength", left=3, of=4),)
    assert bo == SheetNoted(name="Bo")


def test_a_seat_is_told_who_pushed():
    gm, seat = table()
    gm.do("slash Orc Ana roll=0", "push Orc roll=2")
    told = seat.access.view.lines(gm.session.history.now)
    assert plain(told[0].text) == "Orc pushes: 2 successes"
