"""The parts of a board that are the same in every game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.engine import agenda, turns
from tracker.engine.roll_events import adjustment_words
from tracker.model.fight import AnyFight
from tracker.model.fighter import AnyFighter
from tracker.model.memo import per_object
from tracker.model.numbering import closed_up, hidden_numbers
from tracker.views.board import Board, GroupView
from tracker.views.fighters import FighterView, RangeView
from tracker.views.maps import BorderView, MapView, Melee, ZoneMap, ZoneView

_hidden_numbers = per_object(hidden_numbers)


def fighter_view(fight: AnyFight, fighter: AnyFighter, **own: Any) -> FighterView:
    """Make a fighter's view from what every game has, and the game's `own` fields."""
    mask = closed_up(fighter.alias or fighter.name, _hidden_numbers(fight.fighters))
    grave = (*fighter.OUT_OF_FIGHT, *fighter.derived.conditions)
    shared: dict[str, Any] = {
        "name": fighter.name,
        "side": fighter.side,
        "standing": fighter.standing,
        "weapon": fighter.weapon.name if fighter.takes_turns else None,
        "conditions": tuple(sorted(fighter.condition_names(), key=lambda name: name not in grave)),
        "zone": fighter.zone,
        "initiative": fighter.initiative,
        "has_turn": fight.turn == fighter.name,
        "player": fighter.player,
        "resources": dict(fighter.all_resources),
        "next_roll": "; ".join(adjustment_words(fight, each) for each in fighter.adjustments)
        or None,
        "felled": fighter.down,
        "hidden": fighter.hidden,
        "seen_as": mask if mask != fighter.name and not fighter.hidden else None,
        "health": fighter.looks if fighter.looks and fighter.takes_turns else None,
    }
    return FighterView(**shared | own)


def zone_maps(
    fight: AnyFight, ranges: Mapping[str, RangeView] = {}, melees: Sequence[Melee] = ()
) -> list[MapView]:
    """Make the map of the zones, unless there are none."""
    zones = [
        ZoneView(
            zone.name,
            zone.traits,
            [BorderView(border.to, border.kinds) for border in fight.borders(zone.name)],
            zone.at,
            ranges.get(zone.name),
        )
        for zone in fight.zones
    ]
    return [ZoneMap(zones, melees)] if zones else []


def turn_board(fight: AnyFight, fighters: Iterable[FighterView], **own: Any) -> Board:
    """Make the board of a game with turns, listing the fighters in their order."""
    groups = [GroupView(turns.order(fight))]
    apart = (f for f in fight.fighters if f.takes_turns and not fight.is_in_order(f))
    if onlookers := [fighter.name for fighter in sorted(apart, key=fight.turn_rank)]:
        groups.append(GroupView(onlookers, "Onlookers"))
    if objects := [fighter.name for fighter in fight.fighters if not fighter.takes_turns]:
        groups.append(GroupView(objects, "Objects"))
    round_, turn = turns.moment(fight)
    listed: dict[str, Any] = {"fighters": list(fighters), "agenda": agenda.items(fight)}
    return Board(round_, turn, sides=fight.sides, groups=groups, **listed, **own)
