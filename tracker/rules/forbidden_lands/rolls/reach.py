"""Range and sight: can this fighter hit that one from here, and at what modifier?"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.effects.modifiers import RollDescription, abilities_of, collect, has_any, lasting
from tracker.effects.tally import Tally
from tracker.model import names
from tracker.model.memo import per_object_and_values
from tracker.model.zone import ways
from tracker.rules.forbidden_lands.state.equipment import (
    ARMS_LENGTH,
    DISTANT,
    LONG,
    NEAR,
    SHORT,
    Weapon,
    spoken,
    within,
)
from tracker.rules.forbidden_lands.state.fight import SHOOT, FLFight, FLZone
from tracker.rules.forbidden_lands.state.fighter import FLFighter

FARTHEST_LONG = 4
HELPED = "helped"
"""The kind that a roll has if allies can help with it."""


class Sight(NamedTuple):
    """How far off a zone is, and whether it can be seen."""

    segments: int
    hindrance: str | None = None
    """Why no shortest route is clear, if none is."""


_HERE = Sight(0)


@per_object_and_values
def survey(zones: Sequence[FLZone], start: str) -> dict[str, Sight]:
    """Find each zone that has a range from this one."""
    sights, queue, named = {start: Sight(0)}, [start], {zone.name: zone for zone in zones}
    for here in queue:
        ground = named.get(here)
        murk = ground.murk if ground and here != start else None
        beyond = sights[here].hindrance or (murk and f"the {here} between is {murk}")
        for there, border in ways(zones)[here].items():
            screen = f"the border of {here} and {there} is obscured" if border.obscured else None
            sight = Sight(sights[here].segments + 1, beyond or screen)
            if there not in sights:
                sights[there] = sight
                queue.append(there)
            elif sight == Sight(sights[there].segments):
                sights[there] = sight
    return sights


def routes(fight: FLFight, start: str, only: str | None = None) -> dict[str, list[str]]:
    """Find a shortest open way to each zone. `only` keeps to the zones of one feature."""
    return _routes(fight.zones, start, only)


@per_object_and_values
def _routes(zones: Sequence[FLZone], start: str, only: str | None) -> dict[str, list[str]]:
    fitting = {zone.name for zone in zones if only is None or only in zone.features}
    found: dict[str, list[str]] = {start: []}
    queue = [start]
    for here in queue:
        for border in ways(zones).get(here, {}).values():
            if border.to in fitting and not border.blocked and border.to not in found:
                found[border.to] = [*found[here], border.to]
                queue.append(border.to)
    return found


class Reach(NamedTuple):
    """The range to a fighter or a zone, and whether a weapon carries there."""

    range: str | None
    segments: int | None = None
    modifiers: Tally = Tally()
    """What changes the dice of an attack from here."""
    barred: str | None = None
    """Why the weapon does not reach, if it does not."""
    unseen: bool = False
    """It is sight that bars the shot."""

    def __str__(self) -> str:
        if self.range is None:
            return f"No range, because {self.barred}"
        far = f", {names.counted(self.segments, 'segment')}" if self.segments else ""
        why = f"; {self.barred}" if self.barred else ""
        return f"{spoken(self.range).capitalize()}{far}{why}"


def measure(
    fight: FLFight, fighter: FLFighter, zone: str | None, target: FLFighter | None = None
) -> tuple[Sight, str] | None:
    """Give the sight of a zone or a fighter in it, and the range. None if there is no route."""
    if target and fighter.free_attack == target.name:
        return _HERE, ARMS_LENGTH
    if zone == fighter.zone:
        return _HERE, ARMS_LENGTH if target and target.name in fighter.engaged else NEAR
    sight = survey(fight.zones, fighter.zone).get(zone) if zone and fighter.zone else None
    if sight is None:
        return None
    far = sight.segments
    return sight, SHORT if far == 1 else LONG if far <= FARTHEST_LONG else DISTANT


def reach(
    fight: FLFight,
    fighter: FLFighter,
    zone: str | None,
    target: FLFighter | None = None,
    weapon: Weapon | None = None,
    deed: str = "",
) -> Reach:
    """Work out the reach to a zone, or a fighter in it. Readiness and the turn do not count."""
    weapon = weapon or fighter.weapon
    if (measured := measure(fight, fighter, zone, target)) is None:
        if zone is None or fighter.zone is None:
            return Reach(None, barred="one of them is in no zone")
        return Reach(None, barred=f"no route leads from {fighter.zone} to {zone}")
    sight, range_ = measured

    changes = collect(fight, describe_attack(fight, fighter, target, weapon, range_, zone, deed))
    steps = 0
    if fight.abilities:
        steps = changes.effect("reach").total + lasting(fight, fighter, "reach")
    barred = None
    if unseen := bool(weapon.ranged and sight.hindrance):
        barred = f"no shot, because {sight.hindrance}"
    elif not within(range_, weapon.range, steps):
        what = "bare hands reach" if weapon.name == weapon.UNARMED else f"the {weapon.name} reaches"
        barred = f"{what} no farther than {spoken(weapon.range)}"
    return Reach(range_, sight.segments, changes.dice, barred, unseen)


def describe_attack(
    fight: FLFight,
    fighter: FLFighter,
    target: FLFighter | None,
    weapon: Weapon,
    range_: str | None,
    zone: str | None,
    deed: str = "",
) -> RollDescription:
    """Describe an attack on a fighter, or on whoever might stand in a zone."""
    ground = fight.zone(zone)
    tags = {
        f"range:{range_}": True,
        f"into:{ground and ground.murk}": True,
        "ranged": weapon.ranged,
        "sneak-attack": fighter.sneaking,
    }
    if fighter.sneaking:
        tags["target-aware"] = False
    kinds = ("attack", weapon.rolls, deed or (SHOOT if weapon.ranged else "attack"), HELPED)
    return describe_roll(fighter, kinds, tags, target, weapon)


def describe_roll(
    fighter: FLFighter,
    kinds: tuple[str, ...],
    tags: Mapping[str, int],
    target: FLFighter | None = None,
    weapon: Weapon | None = None,
    *,
    passive: bool = False,
) -> RollDescription:
    """Describe any roll, adding the features of its weapon to the tags."""
    tags = {**_features(weapon.features), **tags} if weapon else tags
    return RollDescription(kinds, fighter, target, weapon, tags, passive)


@lru_cache(maxsize=256)
def _features(features: tuple[str, ...]) -> Mapping[str, int]:
    return {f"feature:{feature}": 1 for feature in features}


def between(
    fight: FLFight,
    fighter: FLFighter,
    target: FLFighter,
    weapon: Weapon | None = None,
    deed: str = "",
) -> Reach:
    return reach(fight, fighter, target.zone, target, weapon, deed)


def carries(
    fight: FLFight, fighter: FLFighter, target: FLFighter, weapon: Weapon, deed: str = ""
) -> bool:
    """Say whether a weapon reaches, which seldom takes collecting the attack's modifiers."""
    measured = measure(fight, fighter, target.zone, target)
    if measured is None or (weapon.ranged and measured[0].hindrance):
        return False
    usually = within(measured[1], weapon.range)
    if has_any(fight, fighter, "reach") or has_any(fight, target, "reach"):
        changes = [each.reach for each, _ in abilities_of(fight, fighter)]
        changes += [each.reach for each, _ in abilities_of(fight, target) if each.against]
        if any(steps < 0 if usually else steps > 0 for steps in changes):
            return not between(fight, fighter, target, weapon, deed).barred
    return usually


def range_to(fight: FLFight, fighter: FLFighter, target: FLFighter) -> str | None:
    """Give the range alone, which spares collecting an attack's modifiers."""
    measured = measure(fight, fighter, target.zone, target)
    return measured[1] if measured else None


def engaging(fight: FLFight, fighter: FLFighter, target: FLFighter) -> FLFight:
    """Give the fight as it would be with the fighter at the target's arm's length."""
    return fight.change(fighter.name, engaged=(*fighter.engaged, target.name))
