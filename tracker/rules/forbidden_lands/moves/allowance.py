"""A round's two actions, and what each deed costs of them."""

from collections.abc import Iterable

from tracker.effects.modifiers import (
    InPlay,
    Modifiers,
    collect,
    has_any,
    lasting,
    own_abilities_for,
)
from tracker.engine.event import Event, Lines
from tracker.engine.log import who
from tracker.engine.rolling import give_condition, use_ability
from tracker.model import names
from tracker.model.base import FighterName, Term
from tracker.model.errors import Code
from tracker.model.visibility import OwnerOnly, Public
from tracker.rules.forbidden_lands.rolls import pools, reach
from tracker.rules.forbidden_lands.state.fight import ATTACKS, DEFENCES, Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import ACTIONS, FAST, FREE, SLOW, FLFighter
from tracker.views.log import aside
from tracker.views.text import line

CHEAPEST_FIRST = (FREE, FAST, SLOW)


class ActionSpent(Event[FLFight], tag="action-spent", heard=Public):
    """A fighter's action went on another's roll: as help, or as a defence against a miss."""

    name: FighterName
    speed: Term
    on: Term

    def apply(self, fight: FLFight) -> FLFight:
        return fight.change(self.name, used=(*fight.fighter(self.name).used, self.speed), poise=())

    def describe(self, fight: FLFight) -> Lines:
        yield aside(who(fight, self.name), f" spends a {self.speed} action on the {self.on}.")


class ActionsGained(Event[FLFight], tag="actions-gained", heard=OwnerOnly):
    """An ability gave a fighter further actions this round."""

    name: FighterName
    count: int

    def apply(self, fight: FLFight) -> FLFight:
        had = fight.fighter(self.name).further_actions
        return fight.change(self.name, further_actions=had + self.count)

    def describe(self, fight: FLFight) -> Lines:
        yield line(who(fight, self.name), f" gains {names.counted(self.count, 'action')}.")


def _further(fight: FLFight, fighter: FLFighter) -> int:
    return fighter.further_actions + lasting(fight, fighter, "actions")


def left(fight: FLFight, fighter: FLFighter) -> int:
    """Count the actions that a fighter still has this round."""
    return max(ACTIONS + _further(fight, fighter) - len(fighter.used), 0)


def lacks(fight: FLFight, fighter: FLFighter, *speeds: str) -> str | None:
    """Say why the round does not allow actions of these speeds, if it does not."""
    wanted = len(speeds) - speeds.count(FREE)
    if not (fight.round and wanted):
        return None
    further = _further(fight, fighter)
    if ACTIONS + further - len(fighter.used) < wanted:
        return f"{fighter.name} has no action left this round."
    if SLOW in speeds and (fighter.used + speeds).count(SLOW) > 1 + further:
        return f"{fighter.name} has used this round's slow action, and has only a fast one left."
    return None


def cheapened(speed: str, abilities: Iterable[InPlay]) -> str:
    for each in abilities:
        if each.ability.action:
            speed = min(speed, each.ability.action, key=CHEAPEST_FIRST.index)
    return speed


def _bearing_on(fight: FLFight, fighter: FLFighter, deed: str, *, rolled: bool) -> Modifiers | None:
    """Collect the abilities for a deed, as far as that is known without its target."""
    weapon = pools.weapon_for(fighter, deed) if deed in ATTACKS else fighter.weapon
    kinds = (deed, "attack", weapon.rolls) if deed in ATTACKS else (deed,)
    own = own_abilities_for(fight, fighter, kinds, passive=not rolled)
    # One that is for the roll counts here only if it makes the deed cheaper.
    if not own or (rolled and not [ability for ability, _ in own if ability.action]):
        return None
    tags = {"ranged": weapon.ranged}
    roll = reach.describe_roll(fighter, kinds, tags, weapon=weapon, passive=not rolled)
    return collect(fight, roll)


def price(fight: FLFight, fighter: FLFighter, deed: str, usual: str, at_best: bool = False) -> str:
    """Give a deed's speed for this fighter. `at_best` counts the abilities that are offered."""
    found = has_any(fight, fighter, "action") and _bearing_on(fight, fighter, deed, rolled=True)
    if not found:
        return usual
    return cheapened(usual, [*found.applied, *(found.offered if at_best else ())])


def charge(ctx: Context, name: str, deed: str, usual: str, rolled: Modifiers | None = None) -> str:
    """Settle a deed's speed. If it has no roll, its abilities are paid for here."""
    fight, fighter = ctx.fight, ctx.fight.fighter(name)
    found = rolled or _bearing_on(fight, fighter, deed, rolled=False)
    if not (found and (found.applied or found.offered or found.missed)):
        return usual if fight.round else FREE
    own = [each for each in found.applied if each.owner == name]
    if rolled is None:
        if deed in DEFENCES:  # It was not rolled, so only what made it cheaper is used.
            own = [each for each in own if each.ability.action]
        for _, ability, *_ in own:
            use_ability(ctx, name, ability)
            give_condition(ctx, name, ability)
        grant(ctx, own)
    speed = cheapened(usual, own)
    if any(each.ability.action for each in (*found.applied, *found.offered, *found.missed)):
        ctx.forbid(Code.NO_ACTION_LEFT, lacks(fight, fighter, speed))
    return speed if fight.round else FREE


def grant(ctx: Context, abilities: Iterable[InPlay]) -> None:
    """Give the further actions of abilities that have just been used."""
    for each in abilities:
        if each.ability.actions and ctx.fight.round:
            ctx.emit(ActionsGained(name=each.owner, count=each.ability.actions * each.times))
