"""Each effect of an ability, spells, and those that the bundled parties have."""

import pytest
from gm import bundled_fight, seat_at
from ravenland import brawl, conditions, field, row, strength, warrior

from tracker.effects.tally import Tally
from tracker.engine.roll_events import Resisted
from tracker.model.errors import BadFile, Code
from tracker.rules.forbidden_lands.moves.allowance import ActionsGained
from tracker.rules.forbidden_lands.moves.blows import Absorbed
from tracker.rules.forbidden_lands.moves.deed import Acted, Concluded
from tracker.rules.forbidden_lands.moves.harm import Harmed
from tracker.rules.forbidden_lands.moves.powers import SpellCast
from tracker.rules.forbidden_lands.moves.rolls import Rolled
from tracker.scenario.read import parse_scenario
from tracker.scenario.write import scenario_text


def gifted(owner="A", weapon="broadsword", a=(), b=(), **ability):
    has = {"abilities": "Knack", "resources": {"willpower": 2}}
    a, b = (dict(own) | (has if name == owner else {}) for name, own in (("A", a), ("B", b)))
    return brawl(a, b, weapon=weapon, ability=[{"name": "Knack", **ability}])


def abbey(*lines, first="Hunter"):
    return bundled_fight("drowned-abbey", f"start {first}=1", *lines)


def ferry(*lines, first="Courier"):
    return bundled_fight("ferry-run", f"start {first}=1", *lines)


@pytest.mark.parametrize(
    ("owner", "ability", "zones", "carries"),
    [
        ("A", {"on": "shoot", "reach": 1}, 2, True),
        ("A", {"on": "shoot", "reach": 1, "when": "aimed"}, 2, False),
        ("A", {"on": "shoot", "reach": -1}, 1, False),
        ("A", {"against": "shoot", "reach": -1}, 1, True),
        ("B", {"against": "shoot", "reach": -1}, 1, False),
        ("B", {"against": "shoot", "reach": 1}, 2, True),
        ("B", {"on": "shoot", "reach": 1}, 2, False),
    ],
)
def test_an_ability_stretches_or_shortens_a_shot(owner, ability, zones, carries):
    has = {owner: {"abilities": "Knack"}}
    archer = warrior("A", "Red", "Z0", "short bow", **has.get("A", {}))
    mark = warrior("B", "Blue", f"Z{zones}", **has.get("B", {}))
    gm = field(row("", "", ""), archer, mark, ability=[{"name": "Knack", **ability}])
    assert gm.ask("range A B")["can_attack"] == carries
    if carries:
        gm.do("shoot A B roll=0")
    else:
        assert gm.code("shoot A B roll=0") == Code.OUT_OF_RANGE


def test_rerolls_come_before_a_push_cost_nothing_and_take_the_ones_first():
    gm = gifted(on="attack", rerolls=2)
    gm.loaded("slash A B", 2, 1, 2, 2, 1, 2, 2, 1)
    gm.loaded("reroll A", 6, 3)
    assert gm.fight.attempt.roll.faces == ((2, 6, 2, 2), (1, 2), (2, 3), ())
    assert (gm.fight.blow.pending, strength(gm, "A")) == (True, 4)
    assert gm.code("reroll A") == Code.NOT_NOW


def test_a_further_push_pays_only_for_its_new_ones():
    gm = gifted(on="melee", pushes=1)
    gm.do("slash A B roll=0", "push A roll=0 banes=1", "push A roll=1 banes=2")
    assert (strength(gm, "A"), gm.show("A", "resources")) == (2, {"willpower": 4})
    assert gm.code("push A roll=1") == Code.NOT_NOW


@pytest.mark.parametrize(
    ("owner", "keys", "dice"),
    [
        ("B", {"armour": 2}, 5),
        ("B", {"on": "armour", "armour": 1}, 4),
        ("A", {"on": "attack", "armour": -2}, 1),
    ],
)
def test_armour_is_added_and_pierced(owner, keys, dice):
    gm = gifted(owner, b={"armour": "studded"}, **keys)
    gm.loaded("slash A B roll=1 defence=none", *[2] * dice)
    [pool] = (e.roll.pool for e in gm.events(Absorbed))
    assert dict(pool.gear.parts + pool.skill.parts)["Knack"] == keys["armour"]


def test_a_further_action_every_round():
    gm = gifted(actions=1)
    gm.do("slash A B roll=0", "slash A B roll=0", "shove A B roll=0")
    assert gm.code("shove A B") == Code.NO_ACTION_LEFT


def test_a_cheaper_action_must_be_chosen_and_paid_for():
    gm = gifted(on="slash", offered=True, cost={"willpower": 1}, action="fast")
    gm.do("slash A B roll=0")
    assert gm.code("slash A B roll=0") == Code.NO_ACTION_LEFT
    gm.do("slash A B with=Knack roll=0")
    assert [e.speed for e in gm.events(Acted)] == ["fast"]
    assert gm.show("A", "resources") == {"willpower": 1}


@pytest.mark.parametrize(("parried", "after"), [(0, ["dazed"]), (1, [])])
def test_a_condition_for_the_target_comes_only_if_the_blow_lands(parried, after):
    gm = gifted(on="attack", condition="dazed", to="target")
    gm.do("slash A B roll=1", f"parry B roll={parried} armour=0")
    assert conditions(gm) == after


def test_an_unknown_tag_is_refused_with_the_near_miss():
    with pytest.raises(BadFile, match="zone:cramped"):
        gifted(on="attack", when="zone:crampd", dice=1)


def played(table, *lines):
    """Play on a bundled fight, which must then still save and load whole."""
    gm = table(*lines)
    assert parse_scenario(scenario_text(gm.fight), "saved") == gm.fight
    return gm


@pytest.mark.parametrize(
    ("table", "lines", "told"),
    [
        (abbey, ["zone Gatehouse dark=yes", "range Hunter Robber 1"], "Night eyes applies"),
        (abbey, ["range Hunter Robber 1"], "Night eyes does not apply: it needs into:dark"),
        (abbey, ["set Ghoul zone=Gatehouse", "odds Hunter Ghoul"], "Shuns daylight 1"),
        (
            ferry,
            ["set Captain zone=Dyke", "aim Courier", "range Courier Captain"],
            "Long draw applies",
        ),
        (
            ferry,
            ["hurt Captain 1", "odds Courier Captain"],
            "Needs 2 successes (Low in the saddle 1)",
        ),
    ],
)
def test_a_question_names_the_abilities_that_bear_on_it(table, lines, told):
    assert told in played(table, *lines[:-1]).do(lines[-1])


CLOSE_WORK = "set Sellsword zone=Gatehouse", "run! Sellsword Robber1", "wield Sellsword handaxe"
GAP = "set Lookout armour=4", "shoot Hunter Lookout with=Find roll=1 defence=none"
RINGING = "slash! Sellsword Lookout with=Ringing roll=1 defence=none"
BARK = "use! Druid Barkskin Druid", "shoot! Lookout Druid roll=1 defence=none"
MULE = "roll Escort endurance with=Mule roll=0", "push roll=0", "push roll=1"


@pytest.mark.parametrize(
    ("table", "lines", "kind", "part"),
    [
        (abbey, GAP, Absorbed, ("Find the gap", -3)),
        (abbey, [*CLOSE_WORK, "slash! Sellsword Robber1 roll=0"], Rolled, ("Close work", 2)),
        (abbey, [RINGING, "shoot! Lookout Hunter roll=0"], Rolled, ("Reeling", -2)),
        (abbey, BARK, Absorbed, ("Bark hide", 3)),
        (abbey, ["run! Druid Fen"], Rolled, ("Fen walker", 2)),
        (ferry, ["ride Courier Wood"], Rolled, ("Saddle born", 2)),
        (
            ferry,
            ["set Captain zone=Heath mounted=no", "stab! Escort Captain"],
            Rolled,
            ("Couched point", 1),
        ),
    ],
)
def test_the_bundled_fighters_abilities_change_their_rolls(table, lines, kind, part):
    [event] = played(table, *lines).events(kind)
    sums = event.roll.pool.skill, event.roll.pool.gear, getattr(event, "damage", Tally())
    assert any(part in each.parts for each in sums)


@pytest.mark.parametrize(
    ("table", "lines", "kind", "fields"),
    [
        (
            abbey,
            ["take-cover Hunter", "shoot Hunter Lookout"],
            Acted,
            {"deed": "ready", "speed": "free"},
        ),
        (
            abbey,
            ["ready Hunter", "aim Hunter", "shoot! Hunter Lookout", "reroll"],
            Rolled,
            {"name": "Hunter", "rerolled": True},
        ),
        (
            abbey,
            ["stab! Robber 1 Sellsword roll=1", "parry Sellsword"],
            Acted,
            {"deed": "parry", "speed": "free"},
        ),
        (abbey, ['slash! Sellsword Lookout with="Second wind"'], ActionsGained, {"count": 1}),
        (
            abbey,
            ["hurt Hunter 2", "use! Druid Knit Hunter roll=1"],
            Harmed,
            {"attribute": "strength", "amount": -2},
        ),
        (abbey, ["use! Druid Grasping Robber1 roll=0 resist=1"], Resisted, {"name": "Robber 1"}),
        (ferry, MULE, Concluded, {"name": "Escort"}),
        (
            ferry,
            ["hurt Captain 1 wits", "use! Captain Hunting roll=1"],
            Harmed,
            {"attribute": "wits", "amount": -1},
        ),
    ],
)
def test_what_else_the_bundled_fighters_can_do(table, lines, kind, fields):
    event = played(table, *lines).events(kind)[0]
    assert {key: getattr(event, key) for key in fields} == fields


def test_the_bundled_druid_heals_with_an_artifact_die():
    assert played(abbey, "roll Druid healing").fight.attempt.roll.pool.artifacts == (8,)


def test_a_reminder_shows_as_its_owners_turn_begins():
    assert "must not get wet" in ferry().access.awaited().tip


def test_an_enemys_abilities_are_secret():
    gm = ferry("hurt Captain 1", "shoot Courier Captain")
    seat = seat_at(gm, "Riders")
    assert "Low in the saddle" not in str(seat.access.view.as_json()) + seat.do(
        "odds Courier Captain"
    )


def caster(willpower=5, **power):
    spell = {"name": "Bolt", "range": "short", "targets": 5, "damage": 1, "per_success": 1, **power}
    foes = [warrior(f"F{n}", "Blue", "Z1", stats={"strength": 9}) for n in range(4)]
    return brawl(
        {"powers": "Bolt", "resources": {"willpower": willpower}}, (), *foes, power=[spell]
    )


def test_a_spells_power_is_its_points_plus_the_sixes_on_five_in_one_action():
    gm = caster()
    before = gm.fight
    gm.loaded("use A Bolt willpower=2", 6, 3)
    assert [e.power for e in gm.events(SpellCast)] == [3]
    assert [strength(gm, name) for name in ("B", "F0", "F3")] == [1, 6, 6]
    assert (gm.show("A", "resources"), gm.fight.fighter("A").used) == ({"willpower": 3}, ("slow",))
    assert gm.code("push A") == Code.NOT_NOW
    gm.do("undo")
    assert gm.fight == before


def test_a_one_is_a_mishap_and_the_spell_still_works():
    gm = caster(action="fast")
    gm.loaded("use A Bolt B damage=+1", 1, 4, 2)
    assert [e.mishap for e in gm.events(SpellCast)] == [42]
    assert (strength(gm), gm.fight.fighter("A").used) == (2, ("fast",))


def test_a_spell_takes_willpower_and_is_listed_only_with_some():
    assert "use A Bolt B" in caster().ask("act A")["choices"]
    assert caster().code("use A Bolt B willpower=6") == Code.CANNOT_PAY
    assert caster(0).code("use A Bolt B") == Code.CANNOT_ACT
    assert not any("Bolt" in line for line in caster(0).ask("act A")["choices"])


def test_armour_guards_only_strength():
    gm = caster(track="wits")
    gm.do("set B armour=plate")
    gm.loaded("use A Bolt B", 2)
    assert gm.show("B", "tracks")["wits"] == 2


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"range": "far"}, "range"),
        ({"kind": "attack"}, "dice"),
        ({"kind": "spell", "dice": 3}, "always works"),
    ],
)
def test_a_power_that_cannot_work_is_refused(keys, fault):
    with pytest.raises(BadFile, match=fault):
        caster(**keys)


def test_a_foe_is_asked_how_much_willpower_and_a_seat_cannot_roll_its_targets_armour():
    gm = caster()
    gm.do("set B player=yes", "trust Red")
    assert [c.value for c in gm.asked("use A Bolt B").choices] == list("12345")
    assert seat_at(gm, "Red").code("use A Bolt B armour=0") == Code.NOT_ALLOWED


def test_an_ability_can_make_a_spell_fast():
    gm = caster()
    gm.do("ability Quick on=spell action=fast for=A", "slash A B roll=0", "use A Bolt B")
    assert gm.fight.fighter("A").used == ("slow", "fast")
