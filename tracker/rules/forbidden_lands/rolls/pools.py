"""What is rolled for each deed."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from math import ceil
from typing import Any, NamedTuple

from tracker.effects.modifiers import NOTHING, Modifiers, collect, lasting_sum
from tracker.effects.tally import Tally
from tracker.rules.forbidden_lands.rolls import odds, reach
from tracker.rules.forbidden_lands.rolls.dice import Pool
from tracker.rules.forbidden_lands.state.equipment import MOUNT, SHIELD, WEAPON, Weapon
from tracker.rules.forbidden_lands.state.fight import (
    DISARM,
    GRAPPLE,
    PUNCH,
    SHOOT,
    SHOVE,
    SLASH,
    STAB,
    Blow,
    FLFight,
)
from tracker.rules.forbidden_lands.state.fighter import (
    AGILITY,
    MOVE,
    RIDING,
    SKILLS,
    STRENGTH,
    FLFighter,
)
from tracker.views.text import percent

STRENGTH_A_SUCCESS = 6
"""To shove or disarm a monster takes a success for each so much of its Strength."""


class Test(NamedTuple):
    """A pool that is ready to roll."""

    pool: Pool
    modifiers: Modifiers
    item: str | None = None
    """The weapon or shield that gives the gear dice, or the mount that gives the base dice."""
    damage: Tally = Tally()
    """What an attack deals with no success to spare."""
    usual_needs: int = 1

    @property
    def needs(self) -> int:
        """The successes that it takes, with every change."""
        return max(self.usual_needs + self.modifiers.difficulty.total, 1)

    @property
    def rerolls(self) -> int:
        return self.modifiers.effect("rerolls").total

    def chance(self, spare: int = 0) -> float | None:
        """Give the chance of succeeding with so many successes to spare."""
        return odds.chance(self.pool, self.needs + spare, self.rerolls)

    @property
    def sketch(self) -> str:
        """The roll in a few words, such as "7D · 72%"."""
        chance = self.chance()
        return self.pool.size if chance is None else f"{self.pool.size} · {percent(chance)}"


TestOf = Callable[[FLFight, FLFighter], Test]
"""It works a roll out once the changes that were typed for it are held by its roller."""


def of_skill(name: str, *kinds: str, **more: Any) -> TestOf:
    return partial(skill, name=name, kinds=kinds, **more)


def skill(
    fight: FLFight,
    fighter: FLFighter,
    name: str,
    kinds: tuple[str, ...] = (),
    tags: Mapping[str, int] = {},
    *,
    target: FLFighter | None = None,
    weapon: Weapon | None = None,
    needs: int = 1,
) -> Test:
    """Make the pool for a skill or an attribute. A rider's Move is Animal Handling."""
    mount = fighter.mount if name == MOVE and fighter.riding else None
    name = RIDING if mount else name
    modifiers = collect(fight, reach.describe_roll(fighter, (*kinds, name), tags, target, weapon))
    if not mount:
        return Test(skill_pool(fighter, name, modifiers), modifiers, usual_needs=needs)
    pool = skill_pool(fighter, name, modifiers, AGILITY)
    if (agility := mount.agility_left(fight.rulebook)) is not None:
        pool = pool.replace(base=Tally.of((f"{mount.name}'s Agility", agility)), unknown=False)
    return Test(pool, modifiers, MOUNT, usual_needs=needs)


def skill_pool(
    fighter: FLFighter, name: str, modifiers: Modifiers, attribute: str | None = None
) -> Pool:
    """Make a pool of an attribute and a skill. A stat of the GM's own is only skill dice."""
    attribute = attribute or SKILLS.get(name, name if name in SKILLS.values() else None)
    left = fighter.left(attribute) if attribute else 0
    level = 0 if name == attribute else fighter.stats.get(name, 0)
    return _pool(attribute, left, (name, level), modifiers.dice.parts, _artifacts(modifiers))


@lru_cache(maxsize=1024)
def _pool(
    attribute: str | None,
    left: int | None,
    skill: tuple[str, int],
    changes: tuple[tuple[str, int], ...],
    artifacts: tuple[int, ...],
) -> Pool:
    return Pool(
        base=Tally.of(((attribute or "").title(), left or 0)),
        skill=Tally.of((skill[0].title(), skill[1]), *changes),
        artifacts=artifacts,
        attribute=attribute,
        unknown=left is None,
    )


def own_dice(name: str, dice: int, modifiers: Modifiers) -> Pool:
    """Make a pool of base dice that wounds do not lessen, and that cannot be pushed."""
    return Pool.shared(
        base=Tally.of((name, dice)), skill=modifiers.dice, artifacts=_artifacts(modifiers)
    )


def _artifacts(modifiers: Modifiers) -> tuple[int, ...]:
    if not modifiers.applied:
        return ()
    return tuple([int(die[1:]) for each in modifiers.applied if (die := each.ability.artifact)])


def not_below_zero(dice: Tally) -> Tally:
    """Floor dice of a kind that has no negative dice."""
    return dice if dice.total >= 0 else Tally()


def _armed(test: Test, weapon: Weapon) -> Test:
    own = tuple([int(die[1:]) for die in weapon.artifact]) if weapon.artifact else ()
    return _with_gear(test, WEAPON, Tally.of((weapon.name, weapon.gear_dice)), own)


def _shielded(test: Test, fighter: FLFighter) -> Test:
    assert fighter.shield
    return _with_gear(test, SHIELD, Tally.of((SHIELD, fighter.shield.gear_dice)))


def _with_gear(test: Test, item: str, gear: Tally, artifacts: tuple[int, ...] = ()) -> Test:
    pool = test.pool.replace(gear=gear, artifacts=artifacts + test.pool.artifacts)
    return Test(pool, test.modifiers, item, test.damage, test.usual_needs)


def weapon_for(fighter: FLFighter, deed: str) -> Weapon:
    weapon = fighter.weapon
    bare = deed in (PUNCH, GRAPPLE) or (deed != SHOOT and weapon.ranged)
    unhooked = deed == SHOVE and "hook" not in weapon.features
    return fighter.bare_hands if bare or unhooked else weapon


def usual_deed(fighter: FLFighter, target: FLFighter | None = None) -> str:
    """Say what `attack` means with the weapon in hand. Mail is stabbed where it can be."""
    kinds = attacks_with(fighter)
    mailed = target is not None and target.armour is not None and target.armour.pierced is not None
    return STAB if mailed and STAB in kinds else kinds[0]


def attacks_with(fighter: FLFighter) -> list[str]:
    weapon = fighter.weapon
    if fighter.grappling:
        return [PUNCH]
    if weapon.ranged and not fighter.free_attack:
        return [SHOOT]
    useless = weapon.ranged or (weapon.ruined and fighter.free_attack)
    if useless or weapon.name == fighter.bare_hands.name:
        return [PUNCH]
    kinds = []
    if "edged" in weapon.features or "blunt" in weapon.features:
        kinds.append(SLASH)
    if "pointed" in weapon.features:
        kinds.append(STAB)
    return kinds or [SLASH, STAB]


def attack(fight: FLFight, fighter: FLFighter, target: FLFighter, deed: str) -> Test:
    weapon = weapon_for(fighter, deed)
    range_ = reach.range_to(fight, fighter, target)
    modifiers = collect(
        fight, reach.describe_attack(fight, fighter, target, weapon, range_, target.zone, deed)
    )
    damage = Tally.of((weapon.name, weapon.damage), *modifiers.damage.parts)
    test = Test(
        own_dice(weapon.name, weapon.dice, modifiers)
        if weapon.dice
        else skill_pool(fighter, weapon.rolls, modifiers),
        modifiers,
        damage=NOTHING if deed in (SHOVE, GRAPPLE, DISARM) else damage,
        usual_needs=_needs(fighter, target, deed),
    )
    shield = fighter.shield.gear_dice if fighter.shield and deed == SHOVE else 0
    if shield > weapon.gear_dice and not weapon.dice:
        return _shielded(test, fighter)
    return _armed(test, weapon) if weapon.dice or weapon is fighter.weapon else test


def _needs(fighter: FLFighter, target: FLFighter, deed: str) -> int:
    if deed == SHOVE:
        own, theirs = fighter.left(STRENGTH), target.left(STRENGTH)
        harder = own is not None and theirs is not None and theirs > own
    elif deed == DISARM:
        harder = "two-handed" in target.weapon.features
    else:
        return 1
    bulk = ceil(target.stats.get(STRENGTH, 0) / STRENGTH_A_SUCCESS) if target.is_monster else 0
    return max(1 + harder, bulk)


def dodge(fight: FLFight, fighter: FLFighter, blow: Blow, *, standing: bool) -> Test:
    tags = {f"against:{blow.deed}": 1, "ranged": blow.deed == SHOOT, "standing": standing}
    return skill(fight, fighter, MOVE, ("dodge",), tags, target=fight.fighter(blow.name))


def parry(fight: FLFight, fighter: FLFighter, blow: Blow, item: str) -> Test:
    weapon = weapon_for(fighter, SLASH)
    tags = {f"against:{blow.deed}": 1, "ranged": blow.deed == SHOOT, SHIELD: item == SHIELD}
    foe, held = fight.fighter(blow.name), None if item == SHIELD else weapon
    test = skill(fight, fighter, "melee", ("parry",), tags, target=foe, weapon=held)
    if item == SHIELD:
        return _shielded(test, fighter)
    return _armed(test, weapon) if weapon is fighter.weapon else test


def cannot_parry(fighter: FLFighter, blow: Blow, item: str) -> str | None:
    """Say why a fighter's weapon or shield cannot parry a blow, if so."""
    if not blow.parryable:
        return "A monster's attack can be dodged, but not parried."
    if item == SHIELD:
        sound = fighter.shield and fighter.shield.gear_dice
        return None if sound else f"{fighter.name} has no shield that is fit to parry with."
    if blow.deed == SHOOT:
        return "Only a shield that is not worn out parries a shot."
    if not fighter.armed:
        return f"A parry takes a weapon or a shield, and {fighter.name} holds no weapon."
    return f"{fighter.name}'s {fighter.weapon.name} is worn out." if fighter.weapon.ruined else None


def parrying_items(fight: FLFight, fighter: FLFighter, blow: Blow) -> list[str]:
    """List what can parry a blow, the best first."""
    items = [item for item in (SHIELD, WEAPON) if not cannot_parry(fighter, blow, item)]
    if len(items) > 1:
        items.sort(key=lambda item: -sum(parry(fight, fighter, blow, item).pool.counts))
    return items


def armour(fight: FLFight, fighter: FLFighter, blow: Blow) -> Test:
    """Make the armour's pool. Cover and talents roll as skill dice, whose 1s wear nothing."""
    tags = {f"against:{blow.deed}": 1, "ranged": blow.deed == SHOOT, "cover": fighter.cover}
    roll = reach.describe_roll(fighter, ("armour",), tags, fight.fighter(blow.name), passive=True)
    modifiers = collect(fight, roll)
    worn, helmet = fighter.armour, fighter.helmet
    gear = NOTHING
    if worn:
        dice = worn.dice(piercing=blow.piercing)
        gear = Tally.of((worn.name if dice == worn.dice() else f"pierced {worn.name}", dice))
    if helmet:
        gear = gear.plus((helmet.called, helmet.dice()))
    own = lasting_sum(fight, fighter, "armour")
    more = modifiers.dice.plus(
        *modifiers.effect("armour").parts, *own.parts, *blow.armour_change.parts
    )
    if more.total < 0:
        gear, more = not_below_zero(gear.plus(*more.parts)), Tally()
    return Test(Pool.shared(skill=more, gear=gear, artifacts=_artifacts(modifiers)), modifiers)
