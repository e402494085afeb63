from unittest import mock

import pytest
from gm import bundled_fight, duel, seated

from tracker.access.gm import GM
from tracker.audit import disagreement
from tracker.commands.complete import Completer
from tracker.engine.action import Action
from tracker.engine.context import CommandContext
from tracker.engine.events import Overruled, Renamed
from tracker.model import names
from tracker.model.errors import Code, Refusal
from tracker.model.numbering import free_name

KNOWN = ["Ana", "Anabel", "Goblin 2", "Goblin 12", "Ghoul", "D'Arcy", "Élan", "Far Bank", "番人"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ANA", "Ana"),
        ("anab", "Anabel"),
        ("g2", "Goblin 2"),
        ("Gob12", "Goblin 12"),
        ("gh", "Ghoul"),
        ("d'arcy", "D'Arcy"),
        ("D’Arcy", "D'Arcy"),
        ("elan", "Élan"),
        ("bank", "Far Bank"),
        ("番", "番人"),
    ],
)
def test_a_name_may_be_loose_short_or_a_prefix(typed, meant):
    assert names.match(typed, KNOWN, "name") == meant


@pytest.mark.parametrize(
    ("typed", "advice"), [("g", "Goblin 2, Goblin 12 or Ghoul"), ("Gouhl", 'mean "Ghoul"')]
)
def test_an_unclear_name_gets_advice(typed, advice):
    with pytest.raises(Refusal, match=advice):
        names.match(typed, KNOWN, "name")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("  VOLLEY!  Red=2 ", "volley! Red=2"),
        ('vol "Red Hand" = 2', 'volley "Red Hand"=2'),
        ('add "Orc [/] Chief" zone="Far Bank"', 'add "Orc [/] Chief" zone="Far Bank"'),
        ("show D'Arcy", "show D'Arcy"),
    ],
)
def test_reading_a_line(typed, read):
    assert str(GM(duel().session).read(typed)) == read


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("voley", 'mean "volley"'),
        ('show "A', "not closed"),
        ("show A B C", "too much"),
        ("undo 3", "nothing after it"),
        ("shoot! A B rol=2", 'mean "roll"'),
        ("shoot! A B roll=-1", "whole number"),
        ("shoot! A B roll=1 roll=2", "twice"),
        ("script Red close clsoe hold", 'mean "close"'),
        ("script Red close", "volley 2 of 3"),
        ("add C sied=Red", 'mean "side"'),
        ("add C weapons=crosbow", 'mean "crossbow"'),
        ("add C x1000000000", "1000 or less"),
        ("add C\x1b[2J", "control character"),
        ("condition A dazed until=later", "until=start:NAME"),
        ("start", "already"),
        ("save .", "folder"),
        ("condition A " + "İ" * 40, "1 to 60"),
    ],
)
def test_a_mistyped_command_gets_a_reason_and_changes_nothing(typed, reason):
    assert reason in duel().refused(typed)


@pytest.mark.parametrize(
    "line", ["volley", "shoot A B", "spend Red position", "cover A", "hesitate Red prone"]
)
def test_the_gm_overrules_and_the_log_marks_it(line):
    gm = duel()
    reason = gm.refused(line)
    verb, _, rest = line.partition(" ")
    assert f"! Ruling, despite: {reason}" in gm.do(f"{verb}! {rest}")


def test_a_note_keeps_its_text():
    note = 'he said "no=never and [b]left'
    assert duel().do(f"note {note}") == f"Note: {note}"


def test_a_name_from_a_picker_is_tidied_as_a_typed_one_is():
    assert free_name("Tall  archer", ()) == "Tall archer"
    with pytest.raises(Refusal, match="control character"):
        free_name("Tall\x1barcher", ())


def test_an_event_that_cannot_be_stored_is_refused():
    session = duel().session
    before = session.fight, session.history.length
    with pytest.raises(Refusal, match=r"could not hold it: name: .* 1 to 60"):
        session.enact(Action.of("rename"), lambda ctx: ctx.emit(Renamed(name="x" * 61, was="A")))
    assert (session.fight, session.history.length) == before


def test_a_question_with_no_possible_answer_is_not_put():
    assert seated("l5r").code("trigger kind=reach") == Code.NOTHING_TO_DO


def test_add_takes_a_scenarios_keys_and_stats():
    gm = duel()
    gm.do('add Far Rider side=blue weapon="war sling,axe" mount=horse speed=G5 sling=3 shield=yes')
    rider = gm.fight.fighter("Far Rider")
    assert (rider.side, rider.actual_stride, rider.shield) == ("Blue", 12, 2)
    assert rider.stats == {"speed": "G5", "sling": "B3"}
    assert [weapon.name for weapon in rider.weapons] == ["war sling", "axe"]


def test_a_groups_numbers_are_never_reused():
    gm = duel()
    gm.do("add Goblin x3 side=Blue", "remove g3", "add goblin side=Blue", "add A side=Red")
    assert [f.name for f in gm.fight.fighters[2:]] == ["Goblin 1", "Goblin 2", "Goblin 4", "A 2"]


def test_wield_prefers_what_is_carried():
    gm = duel()
    gm.do("wield A sword", "wield A bow")
    assert [weapon.name for weapon in gm.fight.fighter("A").weapons] == ["hunting bow", "sword"]


def test_conditions_end_with_a_volley_an_exchange_or_when_cleared():
    gm = duel()
    gm.do("condition A Dazed until=end:B", "condition A wet until=round", "condition A on fire")
    seen = []
    for _ in range(3):
        seen.append(gm.show("A", "conditions"))
        gm.volley(Red="maintain 1", Blue="maintain 0")
    assert seen == [["dazed", "on fire", "wet"], ["on fire", "wet"], ["on fire", "wet"]]
    gm.do("clear A on fire")
    assert gm.show("A", "conditions") == []


def test_hide_reveal_and_end():
    gm = duel()
    gm.do("hide A", "hide B", "reveal B", "end")
    assert [fighter.hidden for fighter in gm.fight.fighters] == [True, False]
    assert gm.ask("status")["over"]


@pytest.mark.parametrize(
    ("typed", "hurt"),
    [
        ('hurt "Orc" 2', "Orc 2"),
        ("hurt Orc 2 3", "Orc 2 3"),
        ("hurt Elf 1 2", "Elf 1 2"),
        ("hurt e1 2", "Elf 1 2"),
        ("hurt Elf 12 1", "Elf 12 1"),
    ],
)
def test_a_number_after_a_name_is_not_taken_for_part_of_it(typed, hurt):
    gm = seated("forbidden-lands", {"name": "Orc"}, {"name": "Orc 2"}, {"name": "Elf", "count": 12})
    gm.do(typed)
    assert [f"{f.name} {f.damage['strength']}" for f in gm.fight.fighters if f.damage] == [hurt]
    assert disagreement(gm.session.game, gm.session.history.now) is None


def test_a_line_that_can_be_read_two_ways_is_refused_with_both():
    gm = seated("forbidden-lands", {"name": "Orc"}, {"name": "Orc 2"})
    for verb in ("hurt", "initiative"):
        assert f'{verb} "Orc 2", or {verb} "Orc" 2.' in gm.refused(f"{verb} Orc 2")
    gm.do("condition Orc 2 prone", "rename Orc 2 Bob")
    assert [(f.name, f.has("prone")) for f in gm.fight.fighters] == [("Orc", False), ("Bob", True)]


def test_a_word_that_is_both_a_side_and_a_zone_is_refused_with_both():
    people = ({"name": "A", "side": "Mill", "zone": "Road"}, {"name": "B", "zone": "Mill"})
    gm = seated("forbidden-lands", *people, zone=[{"name": "Mill"}, {"name": "Road"}])
    assert "the side, A, or those in the zone, B" in gm.refused("hide Mill")


def test_more_dice_are_not_taken_for_a_zone_with_that_number():
    gm = seated("forbidden-lands", {"name": "Ana", "zone": "2"}, zone=[{"name": "2"}])
    assert gm.code("roll +2") == Code.NEEDS_ANSWER


def test_a_whole_side_is_set_at_once():
    gm = seated("l5r", {"name": "Orc", "count": 2, "side": "Foes"}, {"name": "Ana"})
    gm.do("set Foes tactics=flee")
    assert [f.tactics for f in gm.fight.fighters] == ["flee", "flee", "nearest"]


def test_a_name_with_a_comma_stays_whole_in_a_list():
    named = ("Brand, the Bold", "Ann", "A", "Anna")
    gm = seated("forbidden-lands", *({"name": name} for name in named))
    gm.do('hide "Ann,A,Brand, the Bold"')
    assert [f.hidden for f in gm.fight.fighters] == [True, True, True, False]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("att", "attack"),
        ("atack", "attack"),
        ("attack ", "Hunter"),
        ("attack Hunter rob", '"Robber 1"'),
        ('attack Hunter "Robber 2', '"Robber 2"'),
        ("attack Hunter Lokout", "Lookout"),
        ("attack Hunter Lookout r", "roll="),
        ("run Hunter ", "Gatehouse"),
        ("wield Hunter ", "dagger"),
        ("add Rat zone=cr", "Crypt"),
        ("add Rat weapons=bow", '"short bow"'),
        ("set Druid ag", "agility"),
        ("condition Druid dazed until=end:h", "end:Hunter"),
    ],
)
def test_completion(typed, first):
    access = bundled_fight("drowned-abbey").access
    assert Completer(access.game, access.fight, access.commands).offers(typed)[1][0] == first


def test_a_rule_is_overruled_once_in_an_action():
    gm = bundled_fight("dawn-duel", "start Envoy=300 Captain=100", "stance! Page earth")
    reasons = [ruling.reason for ruling in gm.events(Overruled)]
    assert reasons and len(reasons) == len(set(reasons))


def test_a_stored_action_that_tells_a_ruling_twice_is_not_disputed():
    gm = bundled_fight("drowned-abbey", "start", "end")

    def forbid(ctx, code, reason):
        for _ in range(2 * bool(reason)):
            ctx.emit(Overruled(reason=reason))

    with mock.patch.object(CommandContext, "forbid", forbid):
        gm.do("move! Hunter Gatehouse roll=1")
    assert len(gm.events(Overruled)) > 1
    assert disagreement(gm.session.game, gm.session.history.now) is None
