"""The tracker plays for the goals, and does as a fighter is told."""

from random import Random

import pytest
from chance import SCENARIOS
from gm import fighter, seated, table
from ravenland import field, row, warrior
from rokugan import samurai

from tracker.engine.tactics import propose
from tracker.engine.waiting import first_decision
from tracker.simulate.many import ready, simulate
from tracker.simulate.run import play, steps


def planned(gm):
    game = gm.session.game
    plan = propose(game, gm.fight, first_decision(game, gm.fight), Random(1))
    return str(plan.move.action) if plan else "next"


def played(gm, rounds):
    """Each action that the tracker takes in so many rounds, and the fight after the last."""
    taken, fight = [], gm.fight
    for action, fight in steps(gm.fight, 1):
        taken.append(getattr(action, "action", action))
        if fight.round > rounds:
            break
    return taken, fight


@pytest.mark.parametrize("name", ["salt-cart", "postern-gate", "kings-courier"])
def test_a_side_that_knows_its_goal_meets_it_clearly_more_often(name):
    fight = ready(SCENARIOS[name])
    goal = fight.goals[0]

    def heedless(game, fight, decision, random):
        own = any(each.side == goal.side for each in fight.called(decision.who))
        return propose(game, fight.replace(goals=()) if own else fight, decision, random)

    knowing, ignoring = ([play(fight, n, how) for n in range(10)] for how in (propose, heedless))
    assert not any(run.fault for run in (*knowing, *ignoring))
    met = [sum(goal.name in run.goals for run in runs) for runs in (knowing, ignoring)]
    assert met[0] >= met[1] + 4


def test_a_simulation_counts_goals_plays_triggers_and_guesses_at_no_death():
    doom = {"name": "Doom", "round": 2, "do": "condition B dead"}
    goals = [
        {"name": "Fell", "side": "Red", "who": "B", "is": "down"},
        {"name": "Last", "side": "Blue", "round": 3},
    ]
    pair = (
        warrior(n, s, z, tactics="hold") for n, s, z in (("A", "Red", "Z0"), ("B", "Blue", "Z1"))
    )
    fight = ready(field(row("", ""), *pair, goal=goals, trigger=[doom]).fight)
    figures = [*simulate(fight, 2, 1)][-1].as_json(fight)
    assert (figures["goals"], figures["rounds"]) == ({"Fell": 1, "Last": 0}, 2)
    assert figures["dead"] == {"A": None, "B": None}


@pytest.mark.parametrize("tactics", ["bystander", "thing"])
@pytest.mark.parametrize(
    ("rules", "make", "weapon", "ground"),
    [
        ("forbidden-lands", lambda n, s, w, **k: warrior(n, s, "Z0", w, **k), "dagger", row("")),
        ("l5r", samurai, "katana", []),
        ("burning-wheel", fighter, "hunting bow", []),
    ],
)
def test_a_bystander_or_a_thing_never_attacks(rules, make, weapon, ground, tactics):
    fighters = (
        make("Calm", "Red", weapon, tactics=tactics),
        make("Idle", "Red", weapon, tactics="bystander"),
        make("Foe", "Blue", weapon),
    )
    taken, fight = played(seated(rules, *fighters, **({"zone": ground} if ground else {})), 3)
    assert len(taken) > 5 and fight.fighter("Foe").health == "unhurt"
    assert not [a for a in taken if "Foe" in a.words[1:] and a.verb != "withdraw"]


def test_a_hunter_runs_past_a_nearer_foe():
    others = warrior("Near", "Blue", "Z0"), warrior("Prey", "Blue", "Z1")
    gm = field(row("", ""), warrior("A", "Red", "Z0", "broadsword", hunts="prey"), *others)
    assert planned(gm) == "run A Z1"
    gm.do("set A hunts=none")
    assert planned(gm).startswith("slash A Near")


def test_a_foe_goes_for_the_one_on_whom_the_enemys_goal_turns():
    goal = {"name": "Cross", "side": "Blue", "who": "Runner", "at": "Z1"}
    others = (warrior(name, "Blue", "Z0") for name in ("B", "C", "D", "Runner"))
    gm = field(row("", ""), warrior("A", "Red", "Z0", "broadsword"), *others, goal=[goal])
    assert planned(gm).startswith("slash A Runner")


def test_a_guard_keeps_with_the_ward_and_strikes_whoever_is_at_them():
    guard, ward = warrior("A", "Red", "Z1", "broadsword", guards="W"), warrior("W", "Red", "Z2")
    foes = warrior("Far", "Blue", "Z0"), warrior("By", "Blue", "Z2"), warrior("On", "Blue", "Z2")
    gm = field(row("", "", ""), guard, ward, *foes)
    gm.do("set On engaged=W")
    assert planned(gm) == "run A Z2"
    gm.do("set A zone=Z2")
    assert planned(gm).startswith("slash A On")


@pytest.mark.parametrize(("wits", "verb"), [({"wits": 3}, "push"), ({}, "next")])
def test_a_beast_does_not_push(wits, verb):
    beast = {"name": "A", "side": "Red", "zone": "Z0", "stats": {"strength": 20, **wits}}
    gm = field(row(""), beast, warrior("B", "Blue", "Z0"))
    gm.do("run A B", "punch A B dice=-39")
    assert planned(gm).split()[0] == verb


@pytest.mark.parametrize(
    ("middle", "deeds"), [("#.....#", ["move A b2"]), ("......#", ["move A a2", "flee A"])]
)
def test_one_who_flees_leaves_the_grid_or_else_stays_away(middle, deeds):
    hurt = samurai("A", "Red", "katana", tactics="flee", fatigue=7, square="c2", initiative=9)
    foe = samurai("B", "Blue", "katana", tactics="hold", square="f2", initiative=1)
    taken, _ = played(seated("l5r", hurt, foe, grid={"map": f"#######\n{middle}\n#######"}), 3)
    assert [str(each) for each in taken if each.verb in ("move", "attack", "flee")] == deeds


AWAY = {"name": "Away", "side": "Red", "who": "A", "is": "out"}


def test_a_grid_is_left_from_its_edge_with_a_square_to_spare():
    pair = samurai("A", "Red", "katana", square="d2"), samurai("B", "Blue", "katana", square="f2")
    gm = seated("l5r", *pair, goal=[AWAY], grid={"map": "#######\n......#\n#######"})
    gm.do("initiative A 99", "start")
    assert gm.code("flee A") == "no-way"
    gm.do("move A a2")
    assert gm.code("flee A") == "no-movement"
    gm.do("maneuver A", "flee A")
    assert gm.fight.outcome == ("Red", "goal", "Away")
    gm.do("place A b2")
    assert gm.fight.fighter("A").standing


@pytest.mark.parametrize(("middle", "met"), [("#.....#", set()), ("......#", {"Away"})])
def test_a_side_that_is_left_alone_gets_away_only_if_there_is_a_way(middle, met):
    pair = samurai("A", "Red", "katana", square="d2"), samurai("B", "Blue", "katana", square="f2")
    doom = {"name": "Doom", "round": 1, "do": "condition B dead"}
    grid = {"map": f"#######\n{middle}\n#######"}
    assert play(seated("l5r", *pair, goal=[AWAY], trigger=[doom], grid=grid).fight, 1).goals == met


@pytest.mark.parametrize("carrying", [[], ["Relic"]])
@pytest.mark.parametrize("keys", [{"at": "a1"}, {"is": "out"}])
def test_an_object_is_fetched_and_carried_to_its_goal(keys, carrying):
    thief = samurai("A", "Red", "katana", square="g2", carrying=carrying)
    relic = {"name": "Relic", "object": True, "square": "g2" if carrying else "k3"}
    foe = samurai("B", "Blue", "katana", square="t4", tactics="bystander")
    goal = {"name": "Steal", "side": "Red", "who": "Relic", **keys}
    gm = seated("l5r", thief, relic, foe, goal=[goal], grid={"map": ("." * 20 + "\n") * 4})
    assert played(gm, 6)[1].outcome == ("Red", "goal", "Steal")


def test_a_chase_on_bands_is_run_with_checks_and_so_can_end():
    pair = samurai("A", "Red", "katana"), samurai("B", "Blue", "katana")
    fight = ready(seated("l5r", *pair, goal=[AWAY]).fight)
    checks = {m.name for m, _ in steps(fight, 1) if getattr(m, "way", "") == "check"}
    assert checks == {"A", "B"} and sum(play(fight, n).winner == "Red" for n in range(6)) > 3


def test_a_wounded_thing_tests_no_steel():
    cart = fighter("Cart", "Red", tactics="thing")
    gm = table(cart, fighter("A", "Red", "sword"), fighter("B", "Blue", "sword"))
    gm.do("wound Cart light", "wound A light")
    assert [each.name for each in gm.fight.fighters if each.pending.owes_steel] == ["A"]


def test_on_bands_a_place_is_an_object():
    goal = {"name": "Out", "side": "Red", "who": "A", "at": "gate"}
    fighters = samurai("A", "Red", "katana"), samurai("B", "Blue", "katana", tactics="bystander")
    bands = {"pairs": [{"between": [name, "Gate"], "band": 5} for name in "AB"]}
    gm = seated("l5r", *fighters, {"name": "Gate", "object": True}, goal=[goal], bands=bands)
    assert played(gm, 3)[1].outcome == ("Red", "goal", "Out")


def escorted(**more):
    teams = {"Guard": ("Red", "Escort"), "Rider": ("Red", "Post"), "Foe": ("Blue", "Blue")}
    archers = (fighter(n, side, "hunting bow", team=team) for n, (side, team) in teams.items())
    return table(*archers, **more)


@pytest.mark.parametrize(("screens", "through"), [(1, True), (3, False), (4, False)])
def test_an_enemy_gets_at_a_screened_team_only_by_beating_the_screen(screens, through):
    gm = escorted()
    gm.do("screen Escort Post")
    before = gm.fight.distance("Blue", "Post").row
    gm.volley(Escort=f"maintain {screens}", Post="maintain 0", Blue="close 3")
    assert (gm.fight.distance("Blue", "Post").row != before) == through
    assert gm.fight.team("Escort").screens == "Post"
    if through:
        gm.do("spend Blue shot Foe against=Post")
    else:
        assert "screen" in gm.refused("spend Blue shot Foe against=Post")


def test_a_team_screens_the_one_that_has_a_goal_to_reach():
    gm = escorted(goal=[{"name": "Away", "side": "Red", "who": "Rider", "is": "out"}])
    assert planned(gm) == "screen Escort Post"
    assert "of their side" in gm.refused("screen Escort Blue")


@pytest.mark.parametrize(("spotted", "sprung"), [(1, True), (2, False)])
def test_an_ambush_is_one_command(spotted, sprung):
    gm = table(fighter("A", "Red", "hunting bow", hidden=True), fighter("B", "Blue", "sword"))
    gm.do(f"ambush Red roll=2 versus={spotted}")
    assert not gm.fight.fighter("A").hidden
    assert gm.fight.fighter("B").pending.owes_steel == sprung
    assert gm.fight.distance("Red", "Blue").range == ("optimal" if sprung else "extreme")


def test_range_and_cover_waits_out_a_lull_for_those_to_come():
    late = {"name": "Late", "round": 2, "do": "add Bandit side=Blue team=Late"}
    gm = table(fighter("A", "Red", "hunting bow"), fighter("B", "Blue", "sword"), trigger=[late])
    gm.do("condition B dead")
    assert (gm.fight.over, gm.fight.outcome) == (False, None)
    gm.do("next", "next", "next")
    assert gm.fight.engaged == ["Red", "Late"]


def test_artha_goes_on_a_shot_that_is_in_doubt():
    archer = fighter("A", "Red", "hunting bow", resources={"persona": 1})
    gm = table(archer, fighter("B", "Blue", "hunting bow"))
    gm.volley(Red="maintain 1", Blue="maintain 0")
    assert "1:persona=1" in planned(gm)


@pytest.mark.parametrize(("tactics", "tended"), [("bystander", True), ("thing", False)])
def test_nobody_is_offered_first_aid_for_a_thing(tactics, tended):
    others = warrior("Load", "Red", "Z0", tactics=tactics), warrior("B", "Blue", "Z1")
    gm = field(row("", ""), warrior("A", "Red", "Z0"), *others)
    gm.do("hurt Load 9 agility")
    assert ("treat A Load revive" in gm.ask("act A")["choices"]) == tended


@pytest.mark.parametrize(("lost", "heals"), [("strength", True), ("agility", False)])
def test_a_healer_mends_only_what_the_power_can(lost, heals):
    mend = {"name": "Mend", "heal": 2, "range": "near"}
    druid = warrior("A", "Red", "Z0", powers=["Mend"], resources={"willpower": 3})
    gm = field(
        row("", ""), druid, warrior("C", "Red", "Z0"), warrior("B", "Blue", "Z1"), power=[mend]
    )
    gm.do(f"hurt C 2 {lost}")
    assert planned(gm).startswith("use A Mend") == heals


def test_a_wizard_with_a_knife_keeps_to_the_range_of_the_spell():
    wizard = {"name": "W", "like": "Hedge wizard", "side": "Red"}
    taken, _ = played(table(wizard, fighter("B", "Blue", "sword", tactics="hold")), 3)
    scripts = {
        word for a in taken if (a.verb, a.words[:1]) == ("script", ("Red",)) for word in a.words
    }
    assert "use" in {a.verb for a in taken} and not scripts & {
        "close",
        "charge",
        "sneak-in",
        "flank",
    }


@pytest.mark.parametrize(("tended", "dead"), [(False, {"A"}), (True, set())])
def test_the_dying_count_as_dead_if_no_ally_stands(tended, dead):
    gash = {"table": "slash", "limit": 3, "unit": "round"}
    fighters = [warrior("A", "Red", "Z0", injuries=[gash]), warrior("B", "Blue", "Z0")]
    fighters += [warrior("C", "Red", "Z0")] * tended
    doom = {"name": "Doom", "round": 1, "do": "hurt A 9 agility"}
    goal = {"name": "Fell", "side": "Blue", "who": "A", "is": "down"}
    gm = seated("forbidden-lands", *fighters, zone=row(""), trigger=[doom], goal=[goal])
    assert play(gm.fight, 1).dead == dead
