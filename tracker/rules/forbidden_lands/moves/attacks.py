"""Choosing a target, closing with it, and rolling to hit."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from functools import partial
from typing import Self

from tracker.engine.action import Choice, move_instead
from tracker.engine.after_roll import left_open
from tracker.engine.changes import with_changes
from tracker.engine.events import VisibilitySet
from tracker.model import names
from tracker.model.base import FighterName
from tracker.model.errors import Code, Refusal
from tracker.rules.forbidden_lands.moves import allowance, blows, defences, rolls
from tracker.rules.forbidden_lands.moves.deed import SAME_ACTION, Deed, spend
from tracker.rules.forbidden_lands.moves.defences import BLOW, DEFENCE
from tracker.rules.forbidden_lands.moves.going import Go
from tracker.rules.forbidden_lands.moves.minor_actions import Loaded
from tracker.rules.forbidden_lands.moves.moving import Run
from tracker.rules.forbidden_lands.rolls import pools, reach
from tracker.rules.forbidden_lands.rolls.pools import Test
from tracker.rules.forbidden_lands.rolls.reach import Reach
from tracker.rules.forbidden_lands.state.equipment import DISTANT, NEAR, Weapon, spoken
from tracker.rules.forbidden_lands.state.fight import (
    PUNCH,
    SHOOT,
    SLASH,
    STAB,
    Blow,
    Context,
    FLFight,
)
from tracker.rules.forbidden_lands.state.fighter import AIMED, BLUNT, FREE, SLOW, FLFighter
from tracker.views.text import signed

CLOSE = "close"
OPTIONS = (*BLOW, CLOSE, DEFENCE)


class Assault(Deed, options=OPTIONS, own_dice=("roll", CLOSE), rolls=True):
    """An attack on one foe, perhaps after a run to their arm's length."""

    target: FighterName
    close: bool = field(default=False, kw_only=True)

    @classmethod
    def read_target(cls, ctx: Context, name: str, ways: Iterable["Assault"]) -> tuple[str, bool]:
        """Read whom to attack, and whether to close with them first."""
        fight, fighter = ctx.fight, ctx.fight.fighter(name)
        title, offered, choices = f"Whom does {name} attack?", [] if ctx.unread else list(ways), []
        # The order is not by chance to hit, so that a foe's number lasts from turn to turn.
        for way in sorted(offered, key=lambda way: way.close):
            closing = ctx.action.replace(
                words=(name, way.target), options=ctx.options | {CLOSE: "yes"}
            )
            instead = closing if way.close else None
            choices.append(Choice(way.target, way.detail(fight), instead=instead))
        if not (offered or ctx.unread):
            title = f"Nobody is in {name}'s reach."
            choices += (
                Choice(f.name, str(reach.between(fight, fighter, f))) for f in fight.foes(fighter)
            )
            choices.append(move_instead(Go.begin(name)))
        target = ctx.other_among(fighter, title, choices, skip_if_sole=bool(offered)).name
        return target, ctx.says_yes(CLOSE, "answer for close")

    def label(self, besides: str = "") -> str:
        return "run in and " * self.close + self.VERB + f" {self.target}" * (self.target != besides)

    def before_roll(self, fight: FLFight) -> tuple[FLFight, FLFighter, FLFighter]:
        """Give the fight as it would be at the roll, with the attacker and the target."""
        foe = fight.fighter(self.target)
        fight = reach.engaging(fight, fight.fighter(self.name), foe) if self.close else fight
        return fight, fight.fighter(self.name), foe

    def close_in(self, ctx: Context) -> bool:
        """Run to the target's arm's length if that is part of it, and say whether it was."""
        if closing := self.close and self.target not in ctx.fight.fighter(self.name).engaged:
            Run.check(ctx, self.name)
            Run(self.name, other=self.target).play(ctx)
        return closing


def can_close(fight: FLFight, fighter: FLFighter, speed: str) -> bool:
    """Say whether a fighter can run to arm's length, and still have an action of this speed."""
    if fighter.free_attack or Run.unfit(fight, fighter):
        return False
    return not allowance.lacks(fight, fighter, Run.price(fight, fighter), speed)


class Strike(Assault, cost=SLOW):
    """One kind of attack, with a weapon or without."""

    @classmethod
    def immune(cls, target: FLFighter) -> str | None:
        """Say why it can do nothing to this target, if so."""
        return None

    @classmethod
    def reach_to(cls, fight: FLFight, fighter: FLFighter, foe: FLFighter) -> Reach:
        return reach.between(fight, fighter, foe, pools.weapon_for(fighter, cls.VERB), cls.VERB)

    @classmethod
    def in_reach(cls, fight: FLFight, fighter: FLFighter) -> list[FLFighter]:
        bound_to = fighter.free_attack or fighter.grappling
        weapon = pools.weapon_for(fighter, cls.VERB)
        return [
            foe
            for foe in fight.foes(fighter)
            if bound_to in (None, foe.name) and not cls.immune(foe)
            if reach.carries(fight, fighter, foe, weapon, cls.VERB)
        ]

    @classmethod
    def ways(cls, fight: FLFight, name: str) -> Iterator[Self]:
        """List the foes in reach, and then those whom a run would bring into reach."""
        fighter = fight.fighter(name)
        reached = cls.in_reach(fight, fighter)
        yield from (cls(name, foe.name) for foe in reached)
        known = {foe.name for foe in reached}
        near = [f for f in fight.foes(fighter) if f.zone == fighter.zone and f.name not in known]
        if near and can_close(fight, fighter, cls.price(fight, fighter)):
            yield from (cls(name, foe.name, close=True) for foe in near if not cls.immune(foe))

    @classmethod
    def check(cls, ctx: Context, name: str) -> None:
        if (fighter := ctx.fight.fighter(name)).free_attack:
            ctx.forbid(Code.CANNOT_ACT, cls.unfit(ctx.fight, fighter))
        else:
            super().check(ctx, name)

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        target, close = cls.read_target(ctx, name, cls.ways(ctx.fight, name))
        return cls(name, target, close=close)

    def test(self, fight: FLFight) -> Test:
        return pools.attack(*self.before_roll(fight), self.VERB)

    def detail(self, fight: FLFight) -> str:
        """Say what it would take, such as "shoot · short −1 · 7D · 72%"."""
        seen = self.reach_to(*self.before_roll(fight))
        where = f"{spoken(seen.range or '')} {signed(seen.modifiers.total)}"
        facts = [f"close and {self.VERB}"] if self.close else [self.VERB, where]
        return " · ".join([*facts, self.test(fight).sketch])

    def blow(self, fighter: FLFighter, *, free: bool = False) -> Blow:
        deed, weapon = self.VERB, pools.weapon_for(fighter, self.VERB)
        return Blow.shared(
            name=self.name,
            target=self.target,
            deed=deed,
            piercing=deed == STAB or (deed == SHOOT and "arrows" in weapon.features),
            answerable=not (free or fighter.sneaking),
            parryable=not fighter.is_monster or "parryable" in weapon.features,
            wound=wound_of(weapon, deed),
            poison=weapon.poison,
            potency=weapon.potency if weapon.poison else 0,
        )

    def play(self, ctx: Context) -> None:
        fighter, foe = map(ctx.fight.fighter, (self.name, self.target))
        if "ones" in ctx.options and "armour" not in ctx.options:
            message = "ones= goes with the armour's dice from the table. Add armour=N as well."
            raise Refusal(Code.BAD_INPUT, message)
        free = fighter.free_attack == foe.name and self.VERB != SHOOT
        if self.close_in(ctx) or (fighter.free_attack and not free):
            super().check(ctx, self.name)
        self.check_target(ctx, with_changes(ctx, self.name), foe)
        weapon = pools.weapon_for(fighter, self.VERB)
        blow = roll_to_hit(
            ctx,
            self.blow(fighter, free=free),
            lambda fight, fighter: pools.attack(fight, fighter, foe, self.VERB),
            FREE if free else self.speed(fighter),
            charged=not free,
            weapon=weapon.name if weapon.name != fighter.bare_hands.name else None,
        )
        if self.VERB == SHOOT and "load" in weapon.features:
            ctx.emit(Loaded(name=self.name, loaded=False))
        blows.advance(ctx, blow)

    def check_target(self, ctx: Context, fight: FLFight, foe: FLFighter) -> None:
        """Refuse a target, going by the `fight` in which the typed changes are held."""
        name, fighter = self.name, fight.fighter(self.name)
        ctx.forbid(Code.BAD_TARGET, self.immune(foe))
        if (held := fighter.grappling) not in (None, foe.name):
            ctx.forbid(Code.BAD_TARGET, f"{name} is grappling {held}, and must let go first.")
        if not reach.carries(fight, fighter, foe, pools.weapon_for(fighter, self.VERB), self.VERB):
            seen = self.reach_to(fight, fighter, foe)
            advice = f" Run to {foe.name} first, or add close=yes." if seen.range == NEAR else ""
            ctx.forbid(Code.OUT_OF_RANGE, f"{seen}.{advice}")
        if needs_aim(fight, fighter, foe):
            why = f"{foe.name} is distant, which takes a shot that was aimed this round."
            ctx.forbid(Code.AGAINST_RULES, why)
        if foe.side == fighter.side:
            ctx.forbid(Code.BAD_TARGET, f"{name} and {foe.name} are on one side.")


def needs_aim(fight: FLFight, fighter: FLFighter, target: FLFighter) -> bool:
    return AIMED not in fighter.poise and reach.range_to(fight, fighter, target) == DISTANT


def wound_of(weapon: Weapon, deed: str) -> str:
    """Name the table of critical injuries for a blow."""
    if deed == PUNCH or "blunt" in weapon.features or weapon.name in ("sling", "rock"):
        return BLUNT
    if deed == SHOOT:
        return SLASH if "axe" in weapon.name or "edged" in weapon.features else STAB
    return STAB if deed == STAB else SLASH


def reveal(ctx: Context, name: str) -> None:
    if ctx.fight.fighter(name).hidden:
        ctx.emit(VisibilitySet(name=name, hidden=False))


def roll_to_hit(
    ctx: Context,
    blow: Blow,
    test_of: pools.TestOf,
    speed: str,
    *,
    charged: bool = False,
    weapon: str | None = None,
    told_as: str | None = None,
) -> Blow:
    """Have the defence declared, roll the attack and spend its action. Give the blow as it fell.

    A speed that is `charged` is the usual one, which an ability may yet lower.
    """
    name, deed = blow.name, told_as or blow.deed
    reveal(ctx, name)
    with defences.declaring(ctx, blow) as (blow, tweaks):
        test, roll = rolls.roll(
            ctx,
            name,
            f"{name} rolls to {deed} {blow.target}",
            test_of,
            speed=FREE if speed == SAME_ACTION else speed,
            tweaks=tweaks,
            chance=partial(defences.chance_to_hit, ctx.fight, blow),
            goal="hit, past the defence" if blow.declared else "hit",
            secret_chance=bool(blow.declared),
        )
    modifiers, hit = test.modifiers, roll.successes >= test.needs
    outcome = names.counted(roll.successes, "success") if hit else "a miss"
    speed = allowance.charge(ctx, name, deed, speed, modifiers) if charged else speed
    spend(ctx, name, deed, speed, target=blow.target, weapon=weapon, outcome=outcome)
    rolls.record(ctx, deed, test, roll)
    blow = blow.replace(
        damage=max(test.damage.total, 0),
        needs=test.needs,
        successes=roll.successes,
        armour_change=modifiers.effect("armour"),
        later=left_open(modifiers),
    )
    if not (aimed := [each for each in modifiers.applied if each.ability.to == "target"]):
        return blow
    return blow.replace(
        marks=tuple(each.ability.name for each in aimed if each.owner == name),
        backlash=tuple(each.ability.name for each in aimed if each.owner != name),
    )
