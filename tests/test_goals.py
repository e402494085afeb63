"""Goals and triggers: when they hold, what they do, and who may know of them."""

from pathlib import Path

import pytest
from gm import GM, seat_at, seated
from piloting import playing, press
from ravenland import row, warrior

from tracker.audit import disagreement
from tracker.engine.action import Action
from tracker.engine.goal_events import TriggerSet
from tracker.export import exported
from tracker.model.errors import BadFile, Code
from tracker.rules import PACKAGES
from tracker.session import Session, checked_scenario
from tracker.viewer import SeatView

CROSS = {"name": "Cross", "side": "party", "who": "carter", "at": "z2"}
ROUT = {"name": "Rout", "side": "Party", "who": "Foes", "is": "down"}
HOUNDS = {"name": "Hounds", "round": 2, "say": "Baying", "do": ["add Hound x2 zone=Z0"]}
FELL = "hurt Toller 9 table=blunt critical=11"


def bridge(goals=(), triggers=(), *lines, start=True):
    gm = seated(
        "forbidden-lands",
        warrior("Carter", "Party", "Z0", initiative=1, tactics="bystander"),
        warrior("Ulla", "Party", "Z1", "broadsword", initiative=2),
        warrior("Toller", "Foes", "Z1", "club", initiative=3),
        zone=row("", "", ""),
        goal=list(goals),
        trigger=list(triggers),
        reserve=[warrior("Hound", "Foes", "Z0")],
    )
    for line in ("start",) * start + lines:
        gm.do(line)
    return gm


def tags(gm):
    return [event.TAG for event in gm.session.history.now.events]


def test_a_goal_wins_once_and_stays_won():
    gm = bridge([CROSS, {"name": "Delay", "side": "Foes", "round": 2}], (), "run Carter Z1")
    assert gm.ask("goals")["goals"][0]["text"] == "1 zone to go"
    gm.do("run Carter Z2")
    assert (tags(gm)[-1], gm.fight.outcome) == ("goal-met", ("Party", "goal", "Cross"))
    assert gm.access.awaited().offers[0].key == "E"
    gm.do("set Carter zone=Z0", "next", "next", "next", "end")
    assert (gm.fight.round, gm.fight.outcome) == (2, ("Party", "goal", "Cross"))
    assert not any(disagreement(gm.session.game, each) for each in gm.session.history.moments)


@pytest.mark.parametrize(
    ("keys", "short", "enough"),
    [
        ({"who": "Carter", "is": "out"}, "condition Carter surrendered", "condition Carter fled"),
        ({"who": "Carter", "is": "out"}, "condition Ulla out", "condition Carter out"),
        ({"who": "Foes", "is": "down"}, "hurt Toller 1", FELL),
        ({"who": "Toller", "is": "prone"}, "condition Ulla prone", "condition Toller prone"),
        ({"who": "Party", "at": "Z2"}, "set Ulla zone=Z2", "set Carter zone=Z2"),
        ({"who": "Party", "at": ["Z2"], "count": 1}, "set Toller zone=Z2", "set Ulla zone=Z2"),
    ],
)
def test_when_a_goal_holds(keys, short, enough):
    gm = bridge([{"name": "It", "side": "Party", **keys}], (), short)
    assert gm.fight.outcome is None
    gm.do(enough)
    assert gm.fight.outcome == ("Party", "goal", "It")
    assert "decided" not in tags(gm)


def test_the_fallen_neither_arrive_nor_are_kept_alive():
    alive = {"name": "Alive", "side": "Party", "who": "Carter", "round": 2}
    gm = bridge([CROSS, alive], (), "condition Carter dead", "set Carter zone=Z2", *["next"] * 3)
    assert (gm.fight.round, gm.fight.outcome) == (2, None)
    assert [goal["text"] for goal in gm.ask("goals")["goals"]] == ["out of reach"] * 2


def test_a_side_is_neither_beaten_nor_all_down_while_more_are_to_come():
    gm = bridge([ROUT], [HOUNDS], FELL)
    assert gm.fight.outcome is None
    gm.do("skip Hounds")
    assert gm.fight.winner == "Party"


MORE = "add Bandit side=Foes"
WAVES = {
    "at a round": ([{"name": "Wave", "round": 2, "do": MORE}], ["next"] * 3),
    "at a fall": ([{"name": "Wave", "who": "B", "is": "down", "do": MORE}], []),
    "by hand": ([{"name": "Wave", "round": 9, "do": MORE}], ["set-off Wave"]),
    "by another": (
        [{"name": "Horn", "round": 2, "do": "set-off Wave"}, {"name": "Wave", "do": MORE}],
        ["next"] * 3,
    ),
}


def pair(rules, goals, triggers):
    sides = {"A": "Party", "B": "Foes"}
    fighters = ({"name": name, "side": sides[name], "like": "Bandit"} for name in sides)
    gm = seated(rules, *fighters, goal=goals, trigger=triggers)
    gm.do("start")
    return gm


def all_tags(gm):
    return [event.TAG for moment in gm.session.history.path for event in moment.events]


@pytest.mark.parametrize("wave", WAVES)
@pytest.mark.parametrize("goals", [[], [ROUT]])
@pytest.mark.parametrize("rules", PACKAGES)
def test_nothing_is_won_at_the_moment_when_the_next_wave_comes(rules, goals, wave):
    triggers, lines = WAVES[wave]
    gm = pair(rules, goals, triggers)
    gm.do("condition B dead")
    for line in lines:
        if not gm.fight.holds("Bandit"):
            gm.do(line)
    assert gm.fight.holds("Bandit") and gm.fight.outcome is None
    assert not {"decided", "goal-met"} & {*all_tags(gm)}
    gm.do("condition Bandit dead")
    assert gm.fight.winner == "Party"


@pytest.mark.parametrize("rules", PACKAGES)
def test_a_trigger_that_fells_the_last_foe_and_brings_another_decides_nothing(rules):
    gm = pair(rules, [ROUT], [{"name": "Swap", "do": ["condition B dead", MORE]}])
    gm.do("set-off Swap")
    assert (gm.fight.outcome, "decided" in tags(gm)) == (None, False)


def test_the_fight_is_decided_once_those_to_come_have_failed_to():
    gm = bridge((), [HOUNDS], FELL)
    lost = TriggerSet(trigger=gm.fight.triggers[0].replace(do=("add Hound zone=Moon",)))
    gm.session.enact(Action.of("trigger"), lambda ctx: ctx.emit(lost))
    gm.do("set-off Hounds")
    assert (tags(gm)[-2:], gm.fight.winner) == (["misfired", "decided"], "Party")


def test_a_trigger_overrules_the_turn_only_if_it_says_so():
    charge = {"name": "Charge", "do": ["run Toller Z0", "run! Toller Z2"]}
    gm = bridge((), [charge])
    assert "A ! after its verb" in gm.do("set-off Charge")
    assert gm.fight.fighter("Toller").zone == "Z2"


@pytest.mark.parametrize(
    ("added", "who", "waits"),
    [
        ("Hound x2", "Hound", True),
        ("Hound x2", "Hound 1", False),
        ("Hound", "Hound", False),
        ("Hound", "Hounds", True),
    ],
)
def test_a_kind_is_not_all_down_while_more_are_to_come(added, who, waits):
    gm = bridge([ROUT | {"who": who}], [HOUNDS], f"add {added}")
    gm.do("condition Hound dead")
    assert (gm.fight.outcome is None) == waits


@pytest.mark.parametrize("rules", PACKAGES)
def test_a_seat_counts_the_fallen_foes_of_its_goal(rules):
    gm = pair(rules, [ROUT | {"shown": True}], [])
    gm.do(MORE, "wound B mortal" if rules == "burning-wheel" else "hurt B 20")
    assert seat_at(gm, "Party").ask("goals")["goals"][0]["text"] == "1 of 2 down"


def test_a_trigger_that_may_never_fire_holds_up_no_victory():
    gm = bridge((), [HOUNDS | {"round": 1, "who": "Ulla", "is": "down"}], FELL)
    assert (tags(gm)[-1], gm.fight.winner) == ("decided", "Party")


def test_a_trigger_is_delayed_and_then_fires_once_within_the_action():
    gm = bridge((), [HOUNDS], "delay Hounds", *["next"] * 5)
    before = gm.fight
    assert (before.round, len(before.fighters)) == (2, 3)
    gm.do("next")
    assert [tags(gm).count(tag) for tag in ("round-began", "fired", "joined")] == [1, 1, 2]
    assert gm.code("set-off Hounds") == Code.NOTHING_TO_DO
    gm.do("undo")
    assert gm.fight == before


def test_triggers_that_set_each_other_off_end():
    ping = {
        "name": "Ping",
        "who": "Ulla",
        "is": "dazed",
        "do": ["clear Ulla dazed", "set-off Pong"],
    }
    pong = {"name": "Pong", "do": ["condition Ulla dazed", "set-off Ping"]}
    gm = bridge((), [ping, pong], "condition Ulla dazed")
    assert [tags(gm).count(tag) for tag in ("fired", "misfired")] == [2, 1]


@pytest.mark.parametrize(
    "command", ["save x.toml", "export x.md", "bring x.toml", "trust Party", "undo", "next", "goal"]
)
def test_a_trigger_only_changes_the_fight(command):
    gm = bridge((), [{"name": "Bad", "round": 1, "do": [command, "condition Ulla prone"]}])
    assert "misfired" in tags(gm) and gm.fight.fighter("Ulla").has("prone")
    assert not (gm.fight.trusted or [*Path().glob("x.*")])
    assert "cannot run" in gm.refused(f'trigger Worse round=3 do="{command}"')


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('[[goal]]\nside = "Party"\nwho = "Cartr"\nat = "Z2"', 'Did you mean "Carter"?'),
        ('[[goal]]\nside = "Party"\nwho = "Carter"\nat = "Moon"', 'no place "Moon"'),
        ('[[goal]]\nside = "Prty"\nround = 3', 'Did you mean "Party"?'),
        ('[[goal]]\nside = "Party"\nwho = "Carter"', "nothing says when it is met"),
        ('[[goal]]\nside = "Party"\nwho = "Foes"\nis = "down"\ncount = 2', "more than there are"),
        ('[[trigger]]\nround = 2\nat = "Z2"\nsay = "Hm"', "nothing without who"),
        ('[[trigger]]\nround = 2\ndo = "add Hound zone=Moon"', 'no zone "Moon"'),
        ('[[trigger]]\nround = 2\ndo = "hurt Nobody 1"', 'no fighter "Nobody"'),
        ('[[trigger]]\nround = 2\ndo = "save x.toml"', "cannot run save"),
    ],
)
def test_reading_a_scenario_finds_a_fault(entry, fault):
    bridge((), (), "save a.toml", start=False)
    Path("b.toml").write_text(f'{Path("a.toml").read_text("utf-8")}\n{entry}\nname = "It"', "utf-8")
    with pytest.raises(BadFile, match=f'"It".*{fault}'):
        checked_scenario(Path("b.toml"))


def test_a_scenario_cannot_begin_in_the_middle_of_a_trigger():
    with pytest.raises(BadFile, match="firing"):
        seated("forbidden-lands", trigger=[HOUNDS], firing=["Hounds"])


def test_they_follow_a_renamed_fighter_and_zone():
    trap = {"name": "Trap", "who": "Carter", "at": "Z1", "do": ["hurt tol 1", "add Hound zone=z2"]}
    gm = bridge([CROSS], [trap], "rename Carter Old Tom", "rename Toller Ox", "rename Z2 Far bank")
    gm.do('run "Old Tom" Z1')
    assert gm.fight.fighter("Ox").damage["strength"] == 1
    assert gm.fight.fighter("Hound").zone == "Far bank"
    gm.do('run "Old Tom" "Far bank"')
    assert gm.fight.winner == "Party"


def test_what_is_about_a_removed_fighter_goes_with_them_and_the_rest_is_saved():
    trap = {"name": "Trap", "who": "Carter", "at": "Z1", "do": ["hurt Carter 1", "hurt Ulla 1"]}
    gm = bridge([CROSS], [trap, HOUNDS], "set Toller hunts=car", "remove Carter")
    assert {"goal-dropped", "misfired", "trigger-set"} <= {*tags(gm)}
    gm.do("goal side=Foes round=4", "save a.toml")
    again = GM(Session.begin(checked_scenario(Path("a.toml"), strict=True), 1)).fight
    assert (again.goals, again.triggers) == (gm.fight.goals, gm.fight.triggers)
    assert (again.triggers[0].who, again.triggers[0].do) == ((), ("hurt Ulla 1",))


def test_a_seat_learns_only_of_a_goal_that_its_side_is_shown():
    goals = [CROSS | {"shown": True}, {"name": "Secret", "side": "Party", "round": 9}]
    gm = bridge(goals, [HOUNDS], "delay Hounds", "set Carter zone=Z2", "set-off Hounds")
    told = {
        side: str(SeatView(gm.session.game, gm.session.history.path, side).as_json())
        for side in ("Party", "Foes", None)
    }
    assert not any(word in str(told) for word in ("Secret", "Hounds", "Baying"))
    assert [side for side, text in told.items() if "Cross" in text] == ["Party"]
    assert seat_at(gm, "Foes").ask("status")["winner"] is None
    gm.do("end")
    assert seat_at(gm, "Foes").ask("status")["winner"] == "Party"


def test_a_seat_is_told_of_the_reinforcements_that_it_can_see():
    gm = bridge((), [HOUNDS | {"do": ["add Hound zone=Z2", "add Spy like=Hound hidden"]}])
    gm.do("set-off Hounds")
    report = exported(seat_at(gm, "Party").access.view, "markdown")
    assert "Hound appears, at Z2" in report and "Spy" not in report


@pytest.mark.parametrize(("form", "name"), [("md", r"\<b\>Cross"), ("html", "&lt;b&gt;Cross")])
def test_a_report_says_who_won_and_how(form, name):
    gm = bridge([CROSS | {"name": "<b>Cross"}], (), "set Carter zone=Z2")
    assert f"Party won by their goal: {name}." in exported(gm.access.view, form, None)


async def test_both_are_made_and_a_trigger_is_delayed_in_a_few_keys():
    gm = bridge()
    async with playing(gm) as pilot:
        assert "Get Carter to Z2: 2 zones to go" in await press(pilot, *"O1132")
        assert "» Reinforcements: Hound in round 3" in await press(
            pilot, *"@13", "enter", "enter", "enter", "2"
        )
        await press(pilot, *"@11")
    assert (gm.fight.goals[0].shown, gm.fight.triggers[0].round) == (True, 4)


async def test_automatic_play_stops_at_a_triggers_words():
    horn = {"name": "Horn", "who": "Toller", "at": "Z0", "say": "A horn sounds"}
    gm = bridge((), [horn], "set Ulla zone=Z0 player=yes", "add Hound x3 zone=Z2", "next", "next")
    async with playing(gm) as pilot:
        assert "A horn sounds" in await press(pilot, "T")
        assert "fired" in tags(gm)
        await press(pilot, "T")
        assert "fired" not in tags(gm)
