"""The tracker plays the foes: legally, by what they know, and one turn to an undo."""

from itertools import takewhile
from random import Random

import pytest
from chance import SCENARIOS
from gm import GM, bundled_fight, duel, fighter, seat_at, seated, table
from piloting import playing, press
from ravenland import apart, field, row, warrior

from tracker.access import auto
from tracker.audit import disagreement
from tracker.engine.tactics import propose
from tracker.engine.waiting import decisions, first_decision
from tracker.rules import PACKAGES, game_named
from tracker.scenario.stock import stock_foes
from tracker.session import Session
from tracker.simulate.run import steps


def ambush(**foe):
    bandit = warrior("Bandit", "Foes", "Z0", "broadsword", **foe)
    friend = warrior("Thug", "Foes", "Z1", "longbow")
    return field(row("", ""), bandit, friend, warrior("Ana", "Party", "Z0", "dagger", player=True))


def verbs(gm):
    return [moment.record.action.verb for moment in gm.session.history.path[2:]]


def planned(fight, seed=1, who=None):
    game = game_named(fight.rules)
    decision = next(each for each in decisions(game, fight) if who in (None, each.who))
    plan = propose(game, fight, decision, Random(seed))
    return plan.move.action if plan else decision.action


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_bundled_scenario_plays_to_its_end_by_moves_that_the_check_agrees_with(name):
    game = game_named(SCENARIOS[name].rules)

    for seed in (1, 2):
        session = Session.begin(SCENARIOS[name], seed)
        for action, _ in steps(session.fight, seed):
            session.play(action)
        assert first_decision(game, session.fight).action is None or session.fight.winner
        assert not [*filter(None, (disagreement(game, m) for m in session.history.moments))]


@pytest.mark.parametrize("rules", PACKAGES)
def test_a_run_plays_each_stock_foe_by_moves_that_the_check_agrees_with(rules):
    foes = [{"like": each.name, "side": "Foes"} for each in stock_foes(rules).reserves]
    party = [each | {"name": f"Our {each['like']}", "side": "Party"} for each in foes]
    ground = {"zone": [{"name": "Field"}]} if rules == "forbidden-lands" else {}
    placed = [each | ({"zone": "Field"} if ground else {}) for each in (*party, *foes)]
    session = seated(rules, *placed, **ground).session
    for action, fight in takewhile(lambda step: step[1].round < 3, steps(session.fight, 1)):
        session.play(action)
        assert session.fight == fight
    assert session.history.length > len(foes)
    assert not [*filter(None, (disagreement(session.game, m) for m in session.history.moments))]


def test_a_proposal_says_the_whole_turn_with_its_chance_and_changes_nothing():
    gm = ambush()
    length, told = gm.session.history.length, auto.proposal(gm.session)
    assert gm.session.history.length == length
    gm.do("run Bandit Ana")
    assert told == f"Bandit runs to Ana and slashes, {gm.ask('odds Bandit Ana')['chance']:.0%}"


def test_there_is_no_proposal_for_a_player_or_where_nobody_is_marked():
    gm = ambush()
    gm.do("next", "next")
    assert auto.proposal(gm.session) is None
    assert auto.proposal(apart("longbow", "", "").session) is None


def test_one_undo_takes_back_a_turn_and_one_redo_puts_it_back():
    gm = apart("broadsword", "", "", "")
    before = gm.fight
    gm.do("auto")
    after = gm.fight
    assert (verbs(gm), after.turn) == (["run", "run", "next"], "B")
    gm.do("undo")
    assert gm.fight == before
    gm.do("redo")
    assert gm.fight == after


async def test_one_key_plays_the_turn_and_stops_for_a_players_defence():
    gm = ambush()
    async with playing(gm) as pilot:
        await press(pilot)
        assert "Bandit runs to Ana and slashes" in await press(pilot)
        assert "Any defence?" in await press(pilot, "N")
    assert verbs(gm) == []


@pytest.mark.parametrize("monster", [True, False])
async def test_a_player_declares_a_defence_before_a_foes_power_is_rolled(monster):
    sweep = {"name": "Sweep", "dice": 9, "damage": 3, "range": "near", "targets": "all"}
    beast = warrior("Beast", "Foes", "Z0", monster=monster, powers=["Sweep"])
    party = (warrior(name, "Party", "Z0", "dagger", player=True) for name in ("Ana", "Bo"))
    gm = field(row("", ""), beast, *party, power=[sweep])
    async with playing(gm) as pilot:
        assert "Any defence?" in await press(pilot, "N")
        assert "Any defence?" in await press(pilot, "1")
        assert gm.fight.fighter("Beast").used == ()
        await press(pilot, "1")
    assert verbs(gm)[0] in ("attack", "use")


def test_play_on_stops_at_a_players_turn():
    foes = (warrior(name, "Foes", "Z0", "broadsword") for name in "BC")
    gm = field(row(*[""] * 5), *foes, warrior("Ana", "Party", "Z4", player=True))
    gm.do("play-on")
    assert (gm.fight.turn, gm.fight.fighter("C").zone) == ("Ana", "Z2")
    assert "the player of Ana" in gm.refused("play-on")


def test_play_on_tells_the_turns_that_it_stored_before_one_that_it_cannot_play():
    blank = {"name": "C", "side": "Foes", "zone": "Z2", "weapons": ["broadsword"]}
    ana = warrior("Ana", "Party", "Z2", player=True)
    gm = field(row("", "", ""), warrior("B", "Foes", "Z0", "broadsword"), blank, ana)
    told = gm.do("play-on")
    assert (gm.fight.turn, gm.fight.fighter("B").zone) == ("C", "Z2")
    assert "B runs" in told and "It stopped there" in told


def test_a_power_is_played_on_a_name_with_a_comma():
    witch = warrior("Witch", "Foes", "Z0", powers=["Scorch"], resources={"willpower": 5})
    scorch = {"name": "Scorch", "range": "near", "damage": 3, "armour": False}
    gm = field(row(""), witch, warrior("Brand, the Bold", "Party", "Z0"), power=[scorch])
    gm.do("auto")
    assert gm.fight.fighter("Brand, the Bold").damage["strength"] >= 3


@pytest.mark.parametrize(
    ("tactics", "hurt", "words"),
    [
        ("nearest", 0, ("Bandit", "Ana")),
        ("weakest", 0, ("Bandit", "Bo")),
        ("flee", 0, ("Bandit", "Ana")),
        ("flee", 2, ("Bandit",)),
    ],
)
def test_temperaments(tactics, hurt, words):
    bandit = warrior(
        "Bandit", "Foes", "Z0", "broadsword", tactics=tactics, damage={"strength": hurt}
    )
    weak = warrior("Bo", "Party", "Z0", damage={"strength": 3})
    near = warrior("Ana", "Party", "Z0", engaged=[] if hurt or tactics == "weakest" else ["Bandit"])
    fight = field(row("", ""), bandit, near, weak).fight
    assert planned(fight).words == words


def test_one_who_holds_ground_stays():
    gm = apart("broadsword", "", "", a={"tactics": "hold"})
    gm.do("auto")
    assert verbs(gm) == ["next"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_hidden_foe_changes_no_choice(name):
    """Each choice is made again with a hidden enemy added."""
    game, compared = game_named(SCENARIOS[name].rules), 0
    for number, (_, fight) in zip(range(24), steps(SCENARIOS[name], 3), strict=False):
        deciding = fight.called(first_decision(game, fight).who)
        if number % 2 or not deciding:
            continue
        foe = next((f for f in fight.foes(deciding[0]) if not f.hidden), None)
        if foe is None:
            continue
        gm = GM(Session.begin(fight, 1))
        gm.do(f'add Lurker hidden like="{foe.name}"')
        assert planned(fight) == planned(gm.fight)
        compared += 1
    assert compared


def test_a_script_does_not_depend_on_the_enemys_and_is_not_always_the_same():
    scripts = []
    for theirs in ("hold hold hold", "charge charge charge"):
        gm = duel()
        gm.do(f"script Red {theirs}")
        scripts.append([planned(gm.fight, n, "Blue") for n in range(12)])
    assert scripts[0] == scripts[1]
    assert len({action.words for action in scripts[0]}) > 3


def test_a_side_scripts_by_itself_in_secret():
    gm = bundled_fight("arrows-at-the-mill", "start")
    told = auto.proposal(gm.session) + gm.do("auto")
    script = gm.fight.team("Reavers").script
    assert (len(script), gm.fight.team("Villagers").script) == (3, ())
    assert not any(maneuver in told for maneuver in script)


def test_a_seat_cannot_ask_for_it():
    gm = ambush()
    gm.do("trust Party")
    assert "auto" not in seat_at(gm, "Party").access.commands


def two_on_one():
    foes = (warrior(name, "Foes", "Z0", "broadsword") for name in "BC")
    stats = {"strength": 30, "agility": 3}
    return field(row("", ""), *foes, warrior("Ana", "Party", "Z0", player=True, stats=stats))


@pytest.mark.parametrize(("key", "turn"), [("N", "C"), ("T", "Ana")])
async def test_play_goes_on_by_itself_once_the_player_has_answered(key, turn):
    gm = two_on_one()
    async with playing(gm) as pilot:
        screen = await press(pilot, key)
        while "Any defence?" in screen:
            screen = await press(pilot, "enter")
    assert gm.fight.turn == turn


async def test_play_does_not_go_on_after_escape():
    gm = two_on_one()
    async with playing(gm) as pilot:
        await press(pilot, "T", "escape", "n")
    assert verbs(gm) == ["next"]


async def test_a_spare_enter_does_not_cost_a_foe_its_turn():
    gm = two_on_one()
    async with playing(gm) as pilot:
        assert "n skips it" in await press(pilot, "enter")
        assert "▸ C's turn" in await press(pilot, "n")


async def test_the_screen_is_painted_before_the_proposal_is_worked_out(monkeypatch):
    gm, painted = two_on_one(), []
    async with playing(gm) as pilot:
        await press(pilot)

        def proposal(session):
            painted.append("".join(glyph for row in pilot.app.painter.cells for glyph, _ in row))

        monkeypatch.setattr(auto, "proposal", proposal)
        await press(pilot, "n")
    assert "▸ C's turn" in painted[0]


def test_a_team_whose_shots_are_hopeless_takes_up_its_swords():
    def choice(**scene):
        archers = (fighter(name, name, "hunting bow", "sword") for name in "AB")
        gm = table(*archers, scene=scene)
        gm.do("script A hold hold hold", "script B hold hold hold")
        return str(planned(gm.fight))

    assert (choice(), choice(light=2)) == ("volley", "wield A sword")


@pytest.mark.parametrize(("tax", "verb"), [(0, "use"), (2, "fire")])
def test_a_caster_stops_before_tax_would_fell_them(tax, verb):
    bolt = {"name": "Bolt", "roll": "sorcery", "difficulty": 3, "range": "sight", "damage": 9}
    gm = duel(a={"powers": ["Bolt"], "stats": {"sorcery": 5}, "tax": tax}, power=bolt)
    gm.volley(Red="maintain 2", Blue="maintain 0")
    assert planned(gm.fight).verb == verb
