"""A blow, from the attacker's roll to the armour and the wound."""

from collections.abc import Iterator
from functools import partial

from tracker.effects.modifiers import ADJUSTED
from tracker.engine.action import Tweak
from tracker.engine.changes import read_adjustment
from tracker.engine.event import Event, Lines, Scores, Terms
from tracker.engine.events import ConditionGained, Wielded
from tracker.engine.log import who
from tracker.engine.roll_events import Resisted
from tracker.engine.rolling import give_condition
from tracker.model.abilities import Adjustment
from tracker.model.base import FighterName
from tracker.model.errors import Code, Refusal
from tracker.model.memo import for_latest_pairs
from tracker.model.visibility import OwnerOnly, Public
from tracker.rules.forbidden_lands.moves import allowance, harm, poison, rolls, skills
from tracker.rules.forbidden_lands.moves.allowance import ActionSpent
from tracker.rules.forbidden_lands.moves.deed import BY_VERB, Deed
from tracker.rules.forbidden_lands.moves.grappling import Grappling
from tracker.rules.forbidden_lands.moves.moving import Engaged
from tracker.rules.forbidden_lands.rolls import pools
from tracker.rules.forbidden_lands.rolls.dice import Roll
from tracker.rules.forbidden_lands.state.equipment import ARMOUR, HELMET
from tracker.rules.forbidden_lands.state.fight import (
    DEFENCES,
    DISARM,
    GRAPPLE,
    SHOVE,
    Blow,
    Context,
    FLFight,
)
from tracker.rules.forbidden_lands.state.fighter import FREE, GRAPPLED, PRONE, STRENGTH, FLFighter
from tracker.rules.forbidden_lands.state.power_keys import FLPower
from tracker.views.log import arithmetic, aside, detail
from tracker.views.text import Span, dim, line, strong

ARMOUR_KEYS = f"{ARMOUR}."
"""What the changes to an armour roll begin with, in a command that has another roll too."""


class BlowsQueued(Event[FLFight], tag="blows-queued"):
    """The blows of an attack on several were put in the order in which they are answered."""

    blows: tuple[Blow, ...]

    def apply(self, fight: FLFight) -> FLFight:
        return fight.past_roll().replace(blow=self.blows[0], queued=self.blows[1:])


class BlowStands(Event[FLFight], tag="blow-stands"):
    """A blow reached its next stage."""

    blow: Blow

    def apply(self, fight: FLFight) -> FLFight:
        return fight.with_blow(self.blow)


class Missed(Event[FLFight], tag="missed", heard=Public):
    """A blow missed, or was fended off."""

    name: FighterName
    target: FighterName
    fended: bool
    told: bool = False
    """The attack's own line has said so."""

    def describe(self, fight: FLFight) -> Lines:
        if not self.told:
            yield detail(f"{self.target} fends it off." if self.fended else "A miss.")


class Hit(Event[FLFight], tag="hit", heard=OwnerOnly):
    """A blow hit."""

    name: FighterName
    target: FighterName
    damage: int | None
    again: bool
    """A push added to a blow that had landed."""
    by_power: bool = False
    """No attack was rolled at this target, so the hit counts as the attack too."""

    def counted(self) -> Scores:
        hit = [(self.name, "hits", 1), (self.target, "hits taken", 1)]
        return [] if self.again else [*hit, (self.name, "attacks", int(self.by_power))]

    def describe(self, fight: FLFight) -> Lines:
        damage = "" if self.damage is None else f" for {self.damage}" + " in all" * self.again
        # The armour's line and the wound's follow, but not for a seat that only sees the target.
        in_full = fight.holds(self.target) and not fight.fighter(self.target).looks
        told = Span(f" is hit{damage}.", "accent strong")
        yield aside(
            who(fight, self.target), told, unless=self.again or not (self.damage and in_full)
        )

    def overheard(self, fight: FLFight, *, own: bool) -> Lines:
        yield line(f"{self.target} is hit.")


class Absorbed(Event[FLFight], tag="absorbed", heard=OwnerOnly):
    """A fighter rolled armour against a blow."""

    name: FighterName
    roll: Roll

    def describe(self, fight: FLFight) -> Lines:
        pool = self.roll.pool
        dice = pool.gear.plus(*pool.skill.parts)
        if stopped := self.roll.successes:
            yield line(who(fight, self.name), Span(f"'s armour stops {stopped}.", "good"))
        yield arithmetic(f"{self.name}'s armour: ", dice.explained("{}D") if dice.parts else "")
        yield arithmetic(self.roll.face_text(), dim(" → "), strong(f"stops {stopped}"))

    def rolls(self) -> Iterator[tuple[str, Terms]]:
        yield self.name, self.roll.pool.terms()


def cannot_answer(fight: FLFight, blow: Blow, deed: str) -> str | None:
    """Say why the target cannot dodge, or cannot parry."""
    if not blow.answerable:
        return f"{blow.target} gets no dodge or parry against this blow, or has had it."
    target = fight.fighter(blow.target)
    return _unfit_to_defend(fight, target) or _lacks_action(fight, target, blow, deed)


def affordable(fight: FLFight, blow: Blow) -> list[str]:
    """List the kinds of defence that the target is fit for, and has an action for."""
    if not blow.answerable or _unfit_to_defend(fight, target := fight.fighter(blow.target)):
        return []
    return [deed for deed in DEFENCES if not _lacks_action(fight, target, blow, deed)]


def _unfit_to_defend(fight: FLFight, target: FLFighter) -> str | None:
    if not target.aware:
        return f"{target.name} is in no state to defend."
    return Deed.unfit(fight, target)


def _lacks_action(fight: FLFight, target: FLFighter, blow: Blow, deed: str) -> str | None:
    return None if blow.paid else allowance.lacks(fight, target, BY_VERB[deed].price(fight, target))


def advance(ctx: Context, blow: Blow) -> None:
    """Take the blow as far as it goes without anyone's choice."""
    fight = ctx.fight
    settled = ctx.scoped(ARMOUR) in ctx.options and not (blow.declared and blow.answerable)
    if blow.net < blow.needs and not blow.landed:
        ctx.emit(BlowStands(blow=blow.replace(pending=False)))
        first = fight.blow is None
        ctx.emit(Missed(name=blow.name, target=blow.target, fended=blow.cancelled > 0, told=first))
        if (paid := pay_declared(ctx, blow)) is not blow:
            ctx.emit(BlowStands(blow=paid.replace(pending=False)))
    elif not (blow.landed or settled) and _can_react(fight, blow):
        ctx.emit(BlowStands(blow=blow.replace(pending=True)))
    else:
        land(ctx, blow)


def _can_react(fight: FLFight, blow: Blow) -> bool:
    """Say whether the target can still defend, or try the defence again."""
    defended = fight.attempt and fight.attempt.name == blow.target
    second_tries = (rolls.may_push, rolls.may_reroll, rolls.may_add_dice) if defended else ()
    return bool(affordable(fight, blow)) or any(may(fight, blow.target) for may in second_tries)


def pay_declared(ctx: Context, blow: Blow) -> Blow:
    """Spend the action of a defence that was declared, and that is not going to be rolled."""
    if not (blow.declared and blow.answerable) or blow.paid:
        return blow
    deed, _, way = blow.declared.partition("-")
    speed = allowance.charge(ctx, blow.target, deed, BY_VERB[deed].ROW.cost)
    if speed != FREE:
        ctx.emit(ActionSpent(name=blow.target, speed=speed, on=deed))
    if way == PRONE:
        floor(ctx, blow.target)
    return blow.replace(paid=True)


def floor(ctx: Context, name: str) -> None:
    if not ctx.fight.fighter(name).has(PRONE):
        ctx.emit(ConditionGained(name=name, condition=PRONE))


def land(ctx: Context, blow: Blow, prefix: str = ARMOUR_KEYS) -> None:
    if blow.landed and not blow.harmful:
        return
    damage = max(blow.damage + blow.net - blow.needs, 0)
    shown = damage if blow.harmful else None
    ctx.emit(Hit(name=blow.name, target=blow.target, damage=shown, again=blow.landed))
    was_through = blow.through
    if blow.harmful:
        blow = wound(ctx, blow, damage, prefix)
    elif not blow.harmless:
        _overpower(ctx, blow)
    if blow.poison and (blow.harmless or (blow.through and not was_through)):
        poison.expose(ctx, blow.target, blow.poison, blow.potency)
    if not blow.landed:
        _give_conditions(ctx, blow)
    ctx.emit(BlowStands(blow=blow.replace(pending=False, landed=True, answerable=False)))


def _overpower(ctx: Context, blow: Blow) -> None:
    target = ctx.fight.fighter(blow.target)
    if blow.deed == GRAPPLE:
        ctx.emit(ConditionGained(name=target.name, condition=GRAPPLED))
        ctx.emit(Grappling(name=blow.name, target=target.name))
        if target.name not in ctx.fight.fighter(blow.name).engaged:
            ctx.emit(Engaged(name=blow.name, target=target.name, engaged=True))
        floor(ctx, blow.name)
    if blow.deed != DISARM:
        floor(ctx, target.name)
    if blow.deed != SHOVE and target.weapon.name != target.bare_hands.name:
        ctx.emit(Wielded(name=target.name, weapon=target.bare_hands.model_dump(mode="json")))


def _give_conditions(ctx: Context, blow: Blow) -> None:
    for ability in ctx.fight.abilities:
        if ability.name in blow.marks:
            give_condition(ctx, blow.target, ability)
        if ability.name in blow.backlash:
            give_condition(ctx, blow.name, ability)
    for power in ctx.fight.powers:
        if power.name == blow.power:
            _afflict(ctx, blow.target, power, blow.net)


def _afflict(ctx: Context, name: str, power: FLPower, successes: int) -> None:
    """Give the condition of a monster's attack that has landed, unless it is resisted."""
    fighter = ctx.fight.fighter(name)
    if not power.condition or fighter.dead:
        return
    can_roll = fighter.tracks or ctx.scoped("resist") in ctx.options
    if power.resist and fighter.standing and can_roll:
        needs = power.resist_difficulty or successes
        if skills.roll(ctx, name, power.resist, "resist", needs).margin >= 0:
            ctx.emit(Resisted(name=name))
            return
    give_condition(ctx, name, power)


def wound(ctx: Context, blow: Blow, damage: int, prefix: str = ARMOUR_KEYS) -> Blow:
    """Put damage through the armour. A blow that has landed before adds only what is new."""
    if not blow.landed and blow.meets_armour and blow.track == STRENGTH:
        blow = _absorb(ctx, blow, damage, prefix)
    through = max(damage - max(blow.stopped - blow.passed, 0), blow.through)
    if through and not blow.through:
        rest = harm.wear(ctx, blow.target, ARMOUR, blow.armour_banes)
        harm.wear(ctx, blow.target, HELMET, rest)
    if through > blow.through:
        harm.wound(ctx, blow.target, blow.track, through - blow.through, blow.wound)
    return blow.replace(through=through)


def _absorb(ctx: Context, blow: Blow, damage: int, prefix: str) -> Blow:
    target = ctx.fight.fighter(blow.target)
    typed = read_adjustment(ctx, target, prefix)
    if typed and typed != Adjustment(dice=typed.dice, why=typed.why):
        raise Refusal(Code.BAD_INPUT, f"An armour roll takes only {prefix}dice= and {prefix}why=.")
    more = typed.dice if typed else 0
    change = blow.armour_change.plus(((typed and typed.why) or ADJUSTED, more))
    changed = blow.replace(armour_change=change) if more else blow
    test_of = for_latest_pairs(partial(pools.armour, blow=changed))
    pool = test_of(ctx.fight, target).pool
    if not (any(pool.counts) or pool.artifacts or ctx.scoped(ARMOUR) in ctx.options):
        return blow
    if blow.passed and blow.passed >= sum(pool.counts) and not pool.artifacts:
        return blow
    key = ctx.scoped(f"{prefix}dice")
    _, roll = rolls.roll(
        ctx,
        target.name,
        f"{target.name} rolls the armour" + (f" against {damage}" if blow.damage else ""),
        test_of,
        key=ARMOUR,
        figures=["ones"],
        tweaks=[Tweak("+", "dice", key, f"{more + 1:+}"), Tweak("-", "dice", key, f"{more - 1:+}")],
        chance=None,
    )
    if roll.faces is None:
        ones, dice = ctx.count("ones"), sum(pool.counts)
        if 0 < dice < roll.successes + ones and not pool.artifacts:
            ctx.forbid(Code.BAD_INPUT, f"{target.name} rolls only {dice} armour dice.")
        roll = roll.replace(gear_banes=ones)
    ctx.emit(Absorbed(name=target.name, roll=roll))
    return blow.replace(stopped=roll.successes, armour_banes=roll.gear_banes)
