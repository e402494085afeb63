"""Can this fighter hit that one from here, and with what dice?"""

from collections.abc import Sequence

from tracker.effects.modifiers import lasting
from tracker.model.memo import per_object, per_pair
from tracker.rules.burning_wheel.rolls import pools
from tracker.rules.burning_wheel.rolls.pools import Test
from tracker.rules.burning_wheel.state import ranges
from tracker.rules.burning_wheel.state.equipment import LENGTHS
from tracker.rules.burning_wheel.state.fight import BWFight
from tracker.rules.burning_wheel.state.fighter import (
    BOUGHT,
    FORMATION,
    FREE,
    SKIRMISH,
    BWFighter,
    Shot,
)
from tracker.rules.burning_wheel.state.ranges import MELEE, OPTIMAL, OUT, TOO_CLOSE, Row
from tracker.rules.burning_wheel.state.teams import Distance

HAND_TO_HAND = Row(MELEE, OPTIMAL)


def at_the_wall(fight: BWFight, attackers: str, defenders: str) -> bool:
    """Say whether melee has reached fortified shooters, and is not yet over the wall."""
    distance = fight.distance(attackers, defenders)
    if distance.row != HAND_TO_HAND or distance.over_wall:
        return False
    fort = fight.zone(fight.leader(defenders).zone)
    if not (fort and fort.fortified) or fight.leader(attackers).zone == fort.name:
        return False
    if fight.tier(attackers) != MELEE:
        return False
    # Carried rather than wielded: drawing a sword does not knock the wall down.
    carried = (weapon for fighter in fight.standing(defenders) for weapon in fighter.weapons)
    return any(HAND_TO_HAND.range_of(each.tier, fight.rulebook) == TOO_CLOSE for each in carried)


def hand_to_hand(fight: BWFight, team: str, enemy: str) -> bool:
    """Say whether a team has come to blows with an enemy, with no wall in its way."""
    return fight.distance(team, enemy).row == HAND_TO_HAND and not at_the_wall(fight, team, enemy)


def range_of(fight: BWFight, fighter: BWFighter, enemy: str, shot: Shot | None = None) -> str:
    """Give an enemy team's range as this fighter's weapon sees it, for a `shot` if given."""
    if (distance := fight.contact(fighter.team_name, enemy)) is None:
        return OUT
    tier = fighter.weapon.tier
    row = distance.row_before if shot and shot.before_move else distance.row
    if (now := row.range_of(tier, fight.rulebook)) != TOO_CLOSE:
        return now
    before = distance.row_before.range_of(tier, fight.rulebook)
    still_loaded = shot is not None and shot.why != BOUGHT and before != TOO_CLOSE
    return OPTIMAL if still_loaded or at_the_wall(fight, enemy, fighter.team_name) else now


def nearest_range(fight: BWFight, fighter: BWFighter) -> str | None:
    return nearest(fight, fighter)[1]


@per_pair
def nearest(fight: BWFight, fighter: BWFighter) -> tuple[str | None, str | None]:
    """Find the enemy team that is nearest as the fighter's weapon sees it, and its range."""
    found: tuple[str | None, str | None] = None, None
    for enemy in fight.enemies(fighter.team_name):
        range_ = range_of(fight, fighter, enemy)
        if not found[1] or ranges.RANGES.index(range_) > ranges.RANGES.index(found[1]):
            found = enemy, range_
    return found


@per_object
def _at_blows(distances: Sequence[Distance]) -> set[str]:
    """List the teams that are hand to hand, or were before this volley's moves."""
    close = (each for each in distances if HAND_TO_HAND in (each.row, each.row_before))
    return {team for each in close for team in each.pair}


def overrun(fight: BWFight, fighter: BWFighter, shot: Shot | None = None) -> bool:
    """Say whether any enemy is too close for the fighter to reload, to shoot at anyone."""
    if fighter.team_name not in _at_blows(fight.distances):
        return False
    if HAND_TO_HAND.range_of(fighter.weapon.tier, fight.rulebook) != TOO_CLOSE:
        return False
    enemies = fight.enemies(fighter.team_name)
    return any(range_of(fight, fighter, enemy, shot) == TOO_CLOSE for enemy in enemies)


def out_of_reach(
    fight: BWFight, fighter: BWFighter, enemy: str, shot: Shot | None = None
) -> str | None:
    """Say why the weapon in hand cannot be used on this enemy, if it cannot."""
    range_, weapon = range_of(fight, fighter, enemy, shot), fighter.weapon
    melee = weapon.melee
    if range_ == OUT:
        return f"{fighter.name}'s {weapon.name} is out of range of {enemy}. Move in first."
    if shot and shot.in_melee and fight.distance(fighter.team_name, enemy).row != HAND_TO_HAND:
        return f"{fighter.name}'s free strike is only against those who are hand to hand."
    if range_ == TOO_CLOSE or (not melee and overrun(fight, fighter, shot)):
        return (
            f"{fighter.name} is too close to reload the {weapon.name}. "
            "Get away, or wield a melee weapon before the next volley."
        )
    if melee and range_ == OPTIMAL and at_the_wall(fight, fighter.team_name, enemy):
        return f"{fighter.name} cannot strike until the team buys an action to get over the wall."
    return None


def attack(
    fight: BWFight,
    fighter: BWFighter,
    enemy: str,
    target: BWFighter | None,
    shot: Shot | None,
    *,
    range_: str | None = None,
) -> Test:
    """Work out an attack on an enemy team, or on one of its members.

    A `range_` stands in for the real one.
    """
    weapon, range_ = fighter.weapon, range_ or range_of(fight, fighter, enemy, shot)
    melee = weapon.melee
    tags = {
        f"range:{range_}": 1,
        "melee": melee,
        "missile": not melee,
        "free-shot": shot is not None and shot.why == FREE,
        "aim": fighter.pending.aim.get(enemy, 0),
    }
    if target:
        came_from = fight.team(enemy).came_from
        zone = came_from if came_from and shot and shot.before_move else target.zone
        ground = fight.zone(came_from if came_from and _among_foes(fight, target) else zone)
        both_melee = melee and target.weapon.melee
        tags |= {
            "light": fight.light_in(zone),
            "shorter-weapon": both_melee and _length(fight, fighter) < _length(fight, target),
            "target-cover": ground.shelter if ground else 0,
            "target-took-cover": target.pending.took_cover,
            "target-shield": target.shield > 0,
        }
    return pools.work_out(
        fight,
        fighter,
        fighter.weapon_skill,
        ("attack", "strike" if melee else "shot"),
        tags=tags,
        target=target,
        mates=_trained_mates(fight, fighter, range_) if melee else None,
    )


def _among_foes(fight: BWFight, fighter: BWFighter) -> bool:
    """Say whether a fighter is in an enemy's zone, whose cover is no use to one who rushes in."""
    return fighter.zone in [foe.zone for foe in fight.foes(fighter) if not foe.hidden]


def _length(fight: BWFight, fighter: BWFighter) -> int:
    return LENGTHS.index(fighter.weapon.length) + lasting(fight, fighter, "reach")


def _trained_mates(fight: BWFight, fighter: BWFighter, range_: str) -> dict[str, str]:
    """List who helps with a strike, each with the skill of the weapon in hand."""
    training = FORMATION if range_ == OPTIMAL else SKIRMISH
    return {
        s.name: s.weapon_skill
        for s in fight.members(fighter.team_name)
        if training in s.training
        and s.steady
        and s.name != fighter.name
        and (training == SKIRMISH or s.zone == fighter.zone)
        and s.dice_lent(s.weapon_skill, pools.HELP_TWO_FROM)
    }
