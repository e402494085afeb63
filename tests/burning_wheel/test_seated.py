"""Players make every roll and choice of their own characters from their seats."""

import pytest
from gm import fighter, table
from phones import Player

from tracker.access.seat import Seat
from tracker.audit import disagreement
from tracker.engine.action import Action, Choice, Question
from tracker.engine.context import AUTO_ONCE
from tracker.engine.event import Terms
from tracker.engine.waiting import decisions, legal_moves
from tracker.model.errors import Refusal
from tracker.rules.burning_wheel.commands.aftermath import WrittenUp
from tracker.rules.burning_wheel.moves.hits import Warded
from tracker.rules.burning_wheel.moves.maneuver_rolls import Maneuvered
from tracker.rules.burning_wheel.moves.shoot import Attacked
from tracker.rules.burning_wheel.moves.skills import SteelTested
from tracker.rules.burning_wheel.rolls.marks import Rolled
from tracker.views.text import plain

ARTHA = {"fate": 2, "persona": 2, "deeds": 2}
PLAYERS = ("Ana", "Bo", "Cy")
NEXT = Action(verb="next")


class OwnSeat(Seat):
    """A seat that speaks for one character, and with the others for their team."""

    def __init__(self, session, name):
        super().__init__(session, "Red")
        self.name = name

    @property
    def own(self):
        return {self.name, "Red"}


def party(*foes, ana=(), **more):
    """Three players with bows, and a seat for each."""
    usual = {"player": True, "resources": ARTHA, "armour": 3}
    players = [
        fighter(name, "Red", "hunting bow", "sword", **usual | (dict(ana) if name == "Ana" else {}))
        for name in PLAYERS
    ]
    foes = foes or [fighter("Orc", "Blue", "hunting bow")]
    opening = {"team": "Red", "range": "optimal"}
    gm = table(*players, *foes, trusted=["Red"], opening=opening, **more)
    return gm, *(OwnSeat(gm.session, name) for name in PLAYERS)


def give(viewer, action):
    """Give a command as from a key or a button, and return what the viewer is then asked."""
    try:
        viewer.do(viewer.read(action) if isinstance(action, str) else action, guided=True)
    except Question as question:
        return question
    return None


def answer(viewer, question, value):
    return give(viewer, question.answered(Choice(value)))


def press(viewer, question, key):
    return give(viewer, question.tweaked(next(t for t in question.tweaks if t.key == key)))


def awaited(gm):
    return [each.who for each in decisions(gm.session.game, gm.fight)]


def logged(gm, kind):
    return [roll for event in gm.events(kind) for roll in event.rolls()]


def test_a_maneuver_is_rolled_at_its_rollers_seat_with_their_artha():
    gm, ana, bo, _ = party()
    gm.do("script Red close close close", "script Blue hold hold hold")
    give(gm.access, "volley")
    assert awaited(gm) == ["Ana"] and bo.awaited().action is None
    bare = give(ana, NEXT)
    assert not any("%" in plain(note) for note in bare.notes)
    asked = press(ana, bare, "p")
    assert int(asked.terms.dice[:-1]) == int(bare.terms.dice[:-1]) + 1
    with pytest.raises(Refusal):
        bo.do(asked.answered(Choice("0")))
    follow_up = answer(ana, asked, "0")
    assert [choice.value for choice in follow_up.choices] == ["stand", "deeds"]
    assert answer(ana, follow_up, "stand") is None
    assert logged(gm, Maneuvered)[0] == ("Ana", asked.terms)
    assert gm.fight.fighter("Ana").resource("persona") == 1


def test_a_rollers_prompt_tells_of_no_hidden_team_or_helper():
    lurker = fighter("Elf", "Green", "hunting bow", hidden=True)
    gm, ana, *_ = party(fighter("Orc", "Blue", "hunting bow"), lurker)
    gm.do("hide Cy", "script Red close close close", "script Blue hold hold hold")
    gm.do("script Green flank flank flank")
    of_gm, of_ana = give(gm.access, "volley"), give(ana, NEXT)
    for secret in ("flank", "Helped"):
        assert any(secret in plain(note) for note in of_gm.notes)
        assert not any(secret in plain(note) for note in of_ana.notes)
    assert of_ana.terms == of_gm.terms


def ambushed():
    orc, imp = (fighter(name, "Blue", "hunting bow") for name in ("Orc", "Imp"))
    return party(fighter("Elf", "Blue", "hunting bow", hidden=True), orc, imp)


def test_the_count_of_a_teams_shots_tells_of_no_hidden_shooter():
    gm, ana, *_ = ambushed()
    gm.volley(Red="maintain 1", Blue="hold 0")
    gm.do("pass Red margin")
    give(gm.access, "fire Blue plan=go 1:target=Ana 1:roll=0")
    assert give(ana, NEXT).title.endswith("whom Orc aims at. (1 of 2)")


def test_a_seat_is_given_no_target_that_it_cannot_see():
    gm, *_ = ambushed()
    gm.volley(Red="hold 0", Blue="maintain 1")
    gm.do("pass Blue margin")
    assert [each.value for each in give(gm.access, "target Blue Ana").choices] == ["Orc", "Imp"]
    assert gm.code("target Blue Ana Elf") == "bad-target"
    gm.do("target Blue Ana Orc", "add Ogre side=Blue", "hide Orc")
    assert "Ana" not in awaited(gm)


def test_more_dice_give_no_more_successes_than_there_are_dice():
    gm, ana, *_ = party()
    gm.volley(Red="hold 0", Blue="maintain 1")
    again = answer(ana, answer(ana, give(ana, "shoot Ana"), "1"), "deeds")
    with pytest.raises(Refusal, match="cannot give 12"):
        answer(ana, again, "12")


def test_three_players_shots_are_open_at_once_and_each_is_its_owners():
    gm, ana, bo, cy = party()
    gm.volley(Red="hold 0", Blue="maintain 1")
    gm.do("pass Blue margin")
    assert awaited(gm)[:3] == list(PLAYERS)
    for line in ("shoot Bo Orc", "shoot Bo Orc persona=1", "pass Bo shots", "pass Red shots"):
        with pytest.raises(Refusal) as refusal:
            ana.do(ana.read(line))
        assert not isinstance(refusal.value, Question)
    asked = {seat: give(seat, NEXT) for seat in (ana, bo)}
    missed = answer(ana, asked[ana], "0")
    give(cy, "pass Cy shots")
    answer(bo, answer(bo, asked[bo], "0"), "stand")
    assert logged(gm, Attacked) == [("Bo", asked[bo].terms)]
    assert [bool(gm.fight.fighter(name).pending.shots) for name in PLAYERS] == [True, False, False]
    answer(ana, missed, "stand")
    assert logged(gm, Attacked) == [("Ana", asked[ana].terms)]


@pytest.mark.parametrize("foes", [("Orc", "Imp"), ("Orc", "Imp", "Elf")])
def test_a_shot_whose_dice_have_fallen_is_spent_though_its_target_falls_first(foes):
    gm, ana, *_ = party(*(fighter(name, "Blue", "hunting bow") for name in foes))
    gm.volley(Red="hold 0", Blue="maintain 1")
    gm.do("pass Blue margin", "target Blue Ana Orc")
    missed = answer(ana, give(ana, "shoot Ana"), "0")
    gm.do("wound Orc mortal")
    answer(ana, missed, "stand")
    assert [(each.target, each.hit) for each in gm.events(Attacked)] == [("Orc", False)]
    assert not gm.fight.fighter("Ana").pending.shots
    assert disagreement(gm.session.game, gm.session.history.now) is None


def test_one_who_holds_fire_leaves_a_shot_that_was_bought_for_anyone():
    gm, ana, *_ = party()
    gm.volley(Red="maintain 1", Blue="maintain 0")
    give(ana, "spend Red shot")
    give(ana, "pass Ana shots")
    assert awaited(gm) == ["Bo", "Cy"]


def test_a_deeds_reroll_that_was_seen_cannot_be_taken_back():
    gm, ana, *_ = party()
    gm.volley(Red="hold 0", Blue="maintain 1")
    missed = answer(ana, give(ana, "shoot Ana"), "1")
    again = answer(ana, answer(ana, missed, "deeds"), "0")
    assert [choice.value for choice in again.choices] == ["stand", "fate"]
    with pytest.raises(Refusal, match="The dice have fallen"):
        ana.do(again.action.replace(options={missed.option: "stand"}))
    answer(ana, again, "stand")
    assert gm.fight.fighter("Ana").resource("deeds") == 1


def test_a_foes_shot_asks_the_seats_for_its_target_the_armour_and_steel():
    bow = {"name": "war bow", "paces": 125, "skill": "bow", "damage": [6, 6, 6], "va": 1}
    gm, ana, bo, _ = party(fighter("Orc", "Blue", bow))
    gm.volley(Red="maintain 1", Blue="hold 0")
    gm.do("pass Red margin")
    give(gm.access, "fire Blue plan=go roll=4 die=1")
    assert awaited(gm) == ["Red"]
    whom = give(ana, NEXT)
    assert [(choice.value, choice.detail) for choice in whom.choices] == [(n, "") for n in PLAYERS]
    assert answer(ana, whom, "Bo") is None
    assert awaited(gm) == ["Bo"]
    armour = give(bo, NEXT)
    assert armour.terms == Terms("3D", "Ob 2")
    steel = press(bo, answer(bo, armour, "0"), "p")
    assert answer(bo, steel, "9") is None
    assert logged(gm, Warded) == [("Bo", armour.terms)]
    assert logged(gm, SteelTested) == [("Bo", steel.terms)]
    assert gm.fight.fighter("Bo").resource("persona") == 1


def test_tax_and_fate_on_it_follow_a_spell_that_the_tracker_rolled():
    spell = {"name": "Glow", "roll": "sorcery", "difficulty": 2, "condition": "lit"}
    gm, ana, *_ = party(ana={"powers": ["Glow"], "stats": {"sorcery": 30}}, power=[spell])
    gm.volley(Red="maintain 1", Blue="maintain 0")
    casting = give(ana, "use Ana Glow")
    tax = answer(ana, casting, AUTO_ONCE)
    assert tax.terms == Terms("4D", "Ob 2")
    more = answer(ana, answer(ana, tax, "1"), "fate")
    assert answer(ana, more, "1") is None
    assert logged(gm, Rolled) == [("Ana", casting.terms), ("Ana", tax.terms)]
    caster = gm.fight.fighter("Ana")
    assert (caster.tax, caster.resource("fate")) == (0, 1)


def test_a_seat_takes_up_only_a_weapon_that_its_fighter_carries():
    gm, ana, *_ = party()
    for line in ("wield Ana axe", "wield Ana sword power=9", "wield Bo sword"):
        with pytest.raises(Refusal):
            ana.do(ana.read(line))
    give(ana, "wield Ana sword")
    assert [gm.fight.fighter(name).weapon.name for name in PLAYERS[:2]] == ["sword", "hunting bow"]


def test_each_player_who_is_too_close_to_reload_is_asked_for_their_own_weapon():
    gm, *seats = party(fighter("Orc", "Blue", "axe"))
    gm.do("place Blue optimal", "script Red hold hold hold", "script Blue hold hold hold")
    give(gm.access, "volley Red=1 Blue=0")
    for seat, said in zip(seats, ("yes", "no", "yes"), strict=True):
        assert awaited(gm) == [seat.name]
        answer(seat, give(seat, NEXT), said)
    assert [gm.fight.fighter(name).weapon.melee for name in PLAYERS] == [True, False, True]


@pytest.mark.parametrize(
    ("red", "blue"),
    [("hold 3", "maintain 0"), ("maintain 1", "maintain 1"), ("withdraw 4", "charge 0")],
)
@pytest.mark.parametrize("foes", [1, 2])
def test_a_seat_is_refused_none_of_its_listed_moves(red, blue, foes):
    gm, ana, *_ = party(*(fighter(name, "Blue", "hunting bow") for name in ("Orc", "Imp")[:foes]))
    gm.volley(Red=red, Blue=blue)
    start = gm.fight
    listed = [m for m in legal_moves(ana.game, ana.fight, "Ana") if m.VERB in ana.commands]
    assert listed
    for move in listed:
        assert move.label() and move.name in ana.own
        move.detail(ana.fight)
        give(ana, move.action)
        if gm.fight is not start:
            gm.do("undo")


def test_what_the_fight_did_to_a_sheet_is_stored_as_figures():
    gm, *_ = party()
    gm.do("wound Ana light", "steel Ana roll=9 persona=1", "end")
    changes = gm.events(WrittenUp)[0].changes
    assert (changes.wounds, changes.lost_dice) == (("light",), 1)
    assert changes.artha_spent == {"steel": {"persona": 1}}
    assert changes.artha_left == ARTHA | {"persona": 1}


def test_a_team_is_not_awaited_while_its_only_standing_member_has_a_roll_open():
    gm, ana, *_ = party()
    gm.do("wound Bo mortal", "wound Cy mortal", "steel! Red roll=9")
    gm.volley(Red="maintain 2", Blue="maintain 0")
    gm.do("spend Red shot Ana")
    missed = answer(ana, give(ana, "shoot Ana"), "0")
    assert awaited(gm) == ["Ana"]
    answer(ana, missed, "stand")
    assert awaited(gm) == ["Red"]


def test_a_phone_offers_a_swordsman_an_attack():
    pair = fighter("Ana", "Red", "sword", player=True), fighter("Orc", "Blue", "sword")
    gm = table(*pair, trusted=["Red"], opening={"team": "Red", "range": "optimal"})
    gm.volley(Red="maintain 1", Blue="maintain 0")
    gm.do("spend Red shot")
    assert Player(gm.session, "Red", "Ana").labels[0] == "Attack"


def test_the_last_who_stands_keeps_their_shots_from_the_fallen():
    gm, ana, bo, _ = party()
    gm.do("wound Bo mortal", "wound Cy mortal")
    gm.volley(Red="hold 0", Blue="maintain 1")
    gm.do("pass Blue margin")
    assert awaited(gm) == ["Ana"] and bo.awaited().action is None
    with pytest.raises(Refusal):
        bo.do(bo.read("pass Red shots"))
    give(ana, "pass Ana shots")
    logs = {side: str(Player(gm.session, side).state["log"]) for side in ("Red", "Blue")}
    assert [side for side in logs if "Ana holds fire" in logs[side]] == ["Red"]


def test_a_phone_has_nothing_to_script_after_the_end():
    gm, *_ = party()
    gm.do("script Red hold hold hold")
    assert "Script again" in (ana := Player(gm.session, "Red", "Ana")).labels
    gm.do("end")
    assert ana.labels == []
