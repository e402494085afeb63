"""A strike: whom it can be at, the move before it, and what a hit does."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from typing import NamedTuple, Self

from tracker.effects.modifiers import abilities_of, lasting_sum, price
from tracker.effects.tally import Tally
from tracker.engine.action import Choice, move_instead
from tracker.engine.changes import holding, with_changes
from tracker.engine.event import applied
from tracker.engine.words import whole_number
from tracker.model.abilities import Adjustment
from tracker.model.base import FighterName
from tracker.model.errors import Code, Refusal
from tracker.rules.l5r.moves import checks, harm, moving, turn, walking, wounds
from tracker.rules.l5r.moves.harm import Struck
from tracker.rules.l5r.moves.kinds import Deed, checked
from tracker.rules.l5r.moves.positions import Banded, Walked
from tracker.rules.l5r.rolls import pools, reach
from tracker.rules.l5r.state.fight import Context, L5RFight
from tracker.rules.l5r.state.fighter import L5RFighter
from tracker.rules.l5r.state.pending import Hit
from tracker.rules.l5r.state.skills import ATTACK

Approach = Banded | Walked


class Plan(NamedTuple):
    """A way to strike at one foe now."""

    foe: L5RFighter
    move: Approach | None = None
    ability: str | None = None
    """The offered ability without which it cannot be done."""

    def made_by(self, name: str) -> "Attack":
        options = {"with": self.ability} if self.ability else {}
        return Attack(name, self.foe.name, close=bool(self.move), options=options)


def _choosing(fight: L5RFight, name: str, ability: str) -> L5RFight:
    return holding(fight, name, Adjustment(abilities=(ability,)))


def _approach(fight: L5RFight, fighter: L5RFighter, foe: L5RFighter) -> Approach | None:
    """Find the shortest move that this turn allows, and that brings a foe into reach."""
    if not fight.under_way or turn.may_react(fight, fighter) or fight.duel_with(fighter.name):
        return None
    if fight.grid:
        return walking.approach(fight, fighter, foe)
    return moving.approach(fight, fighter, foe)


def plans_for(fight: L5RFight, fighter: L5RFighter, foe: L5RFighter) -> Iterator[Plan]:
    attempt = reach.striking(fighter, foe)
    if not (busy := turn.no_check(fight, fighter, attempt)):
        if not reach.barred(fight, fighter, foe):
            yield Plan(foe)
            return
        if move := _approach(fight, fighter, foe):
            yield Plan(foe, move)
    both = (*abilities_of(fight, fighter), *abilities_of(fight, foe))
    if not any(each.offered and (each.action if busy else each.reach) for each, _ in both):
        return
    for each in pools.modifiers_for(fight, fighter, attempt).offered:
        changed = _choosing(fight, fighter.name, each.ability.name)
        chooser = changed.fighter(fighter.name)
        if not (turn.no_check(changed, chooser, attempt) or reach.barred(changed, chooser, foe)):
            yield Plan(foe, ability=each.ability.name)


def plans(fight: L5RFight, fighter: L5RFighter) -> Iterator[Plan]:
    """List every strike that is open to a fighter whose moment it is."""
    for foe in reach.enemies(fight, fighter):
        yield from plans_for(fight, fighter, foe)


def _described(fight: L5RFight, name: str, plan: Plan) -> str:
    first = ""
    if plan.ability:
        cost = next(each.cost for each in fight.abilities if each.name == plan.ability)
        first = f"with {plan.ability}{f' ({price(cost)})' if cost else ''}: "
        fight = _choosing(fight, name, plan.ability)
    elif isinstance(plan.move, Walked):
        first = f"first moves to {plan.move.square}: "
    elif plan.move:
        first = "first closes to " if plan.move.how == "close" else "first steps back to "
    if plan.move:
        fight = applied(plan.move, fight)
    fighter, foe = fight.fighter(name), plan.foe
    state = " · unconscious" if not foe.standing else " · incapacitated" if foe.helpless else ""
    odds = reach.strike(fight, fighter, foe).sketch
    return f"{first}band {fight.band(fighter, foe)} · {odds}{state}"


def _choice(ctx: Context, fight: L5RFight, name: str, plan: Plan) -> Choice:
    foe, more = plan.foe.name, plan.made_by(name).action.options
    action = ctx.action.replace(words=(ctx.movers, foe), options=ctx.options | more)
    told = _described(fight, name, plan)
    return Choice(foe, told, instead=action if more else None, touches=(foe,))


def _target(ctx: Context, fight: L5RFight, fighter: L5RFighter) -> L5RFighter:
    title, choices = f"Whom does {fighter.name} strike with the {fighter.weapon.name}?", []
    if not ctx.unread:
        found = sorted(plans(fight, fighter), key=lambda plan: bool(plan.move or plan.ability))
        found = [plan for plan in found if plan.foe.standing] or found
        choices = [_choice(ctx, fight, fighter.name, plan) for plan in found]
    if not (choices or ctx.unread):
        turn.refuse(ctx, fighter, turn.no_action(fight, fighter, ATTACK, checked=True))
        title = f"Nobody is in {fighter.name}'s reach."
        choices = [
            Choice(foe.name, reach.barred(fight, fighter, foe) or "") for foe in fight.foes(fighter)
        ]
        choices.append(move_instead(moving.Walk.begin(fighter.name)))
    return ctx.other_among(fighter, title, choices, skip_if_sole=True)


class Attack(
    Deed,
    usage="attack A B [roll=421] [close=yes] [keep=1,3] [resist=N]",
    summary="Strike with the weapon in hand",
    key="f",
    several=True,
    **checked("close", "deadlier"),
):
    ASKS = "Who strikes?"

    target: FighterName
    close: bool = field(default=False, kw_only=True)
    """It first makes the shortest move that brings the target into reach."""

    @classmethod
    def ways(cls, fight: L5RFight, name: str) -> Iterable["Attack"]:
        return (plan.made_by(name) for plan in plans(fight, fight.fighter(name)))

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fight: L5RFight = with_changes(ctx, name)
        return cls(name, _target(ctx, fight, fight.fighter(name)).name, close=ctx.says_yes("close"))

    def play(self, ctx: Context) -> None:
        name, fight = self.name, with_changes(ctx, self.name)
        fighter, target = fight.fighter(name), fight.fighter(self.target)
        turn.refuse(ctx, fighter, turn.no_check(fight, fighter, reach.striking(fighter, target)))
        if why := reach.barred(fight, fighter, target):
            self._get_in_reach(ctx, fight, why)
        if target.side == fighter.side and not target.object:
            ctx.forbid(Code.BAD_TARGET, f"{name} and {target.name} are on one side.")
        if target.gone and ctx.one_of:
            raise Refusal(Code.NOTHING_TO_DO, f"{target.name} is already out of the fight.")
        _strike(ctx, fight, fighter, target)

    def _get_in_reach(self, ctx: Context, fight: L5RFight, why: str) -> None:
        fighter, target = fight.fighter(self.name), fight.fighter(self.target)
        move = _approach(fight, fighter, target)
        if move and self.close:
            ctx.emit(move)
            return
        if move and not ctx.action.overrule and "close" not in ctx.options:
            told = _described(fight, self.name, Plan(target, move))
            title = f"{target.name} is out of {self.name}'s reach."
            ctx.offer_option(
                "close", title, [Choice("yes", told, "Move, and strike")], who=self.name
            )
        advice = " close=yes moves first." if move and not ctx.action.overrule else ""
        ctx.forbid(Code.OUT_OF_RANGE, f"At band {fight.band(fighter, target)}: {why}.{advice}")

    def detail(self, fight: L5RFight) -> str:
        fighter, foe = fight.fighter(self.name), fight.fighter(self.target)
        move = _approach(fight, fighter, foe) if self.close else None
        return _described(fight, self.name, Plan(foe, move, self.options.get("with")))

    def label(self, besides: str = "") -> str:
        whom = "" if besides == self.target else f" {self.target}"
        means = f" with {self.options['with']}" if "with" in self.options else ""
        return f"{'move and ' if self.close else ''}strike{whom}{means}"


def _strike(ctx: Context, fight: L5RFight, fighter: L5RFighter, target: L5RFighter) -> None:
    name, weapon, attempt = fighter.name, fighter.weapon, reach.striking(fighter, target)
    title = f"{name} strikes at {target.name} with the {weapon.name}"
    rolled = checks.roll(ctx, name, title, attempt, has_damage=True)
    lead = turn.acted(
        ctx.fight, fighter, "strike", ATTACK, rolled, target=target.name, text=weapon.name
    )
    if rolled.check.bonus is None:
        below_check = checks.record(ctx, rolled, lead)
        ctx.emit(Struck(name=name, target=target.name, damage=None, told=True), above=below_check)
        checks.leave_opportunities(ctx, rolled)
        return
    blow = _blow(fight, fighter, target, rolled)
    damage = blow.dealt.total + blow.armour.total
    finishing = ctx.fight.finisher == name
    lead = lead if finishing else lead.replace(damage=max(damage, 0))
    below_check = checks.record(ctx, rolled, lead)
    left = rolled.check.opportunities
    if blow.razor and (finishing or (target.helpless and damage > 0)):
        spent = _deadlier(ctx, fighter, blow.replace(finishing=finishing), left)
        blow, left = blow.deadlier(spent), left - spent
    elif ctx.scoped("deadlier") in ctx.options:
        why = "deadlier= is for a razor-edged hit that is a critical by itself. Use spend after it."
        raise Refusal(Code.BAD_INPUT, why)
    harm.hit(ctx, name, target.name, blow, left, below_check)
    if finishing:
        checks.leave_opportunities(ctx, rolled, left=left)
        return
    dulled = weapon.name if blow.razor and damage <= 0 < blow.dealt.total else None
    if dulled:
        wounds.wear(ctx, name, dulled, 1)
    # Resistance that is ignored afterwards can add fatigue, but cannot make a second critical.
    absorbed = 0 if target.helpless else max(min(-blow.armour.total, blow.dealt.total), 0)
    rest = {"absorbed": absorbed, "surplus": max(-damage, 0), "wounding": not target.helpless}
    checks.leave_opportunities(ctx, rolled, left=left, dulled=dulled, **rest)


def _blow(fight: L5RFight, fighter: L5RFighter, target: L5RFighter, rolled: checks.Rolled) -> Hit:
    weapon, modifiers, rulebook = fighter.weapon, rolled.modifiers, fight.rulebook
    dealt = Tally.of(
        (weapon.name, weapon.damage),
        ("two hands", weapon.from_grip("damage", rulebook)),
        ("bonus", rolled.check.bonus or 0),
        *modifiers.damage.parts,
    )
    deadliness = Tally.of(
        (weapon.name, weapon.deadliness),
        ("two hands", weapon.from_grip("deadliness", rulebook)),
        *lasting_sum(fight, fighter, "deadliness").parts,
        *modifiers.effect("deadliness").parts,
    )
    armour = harm.resistance(
        fight, target, modifiers.effect("armour"), supernatural=weapon.supernatural
    )
    razor, bonus = weapon.is_razor(rulebook), rolled.check.bonus or 0
    return Hit.shared(dealt=dealt, armour=armour, deadliness=deadliness, razor=razor, bonus=bonus)


def _deadlier(ctx: Context, fighter: L5RFighter, blow: Hit, most: int) -> int:
    """Read the opportunities spent on a critical that is dealt at once, before it is resisted."""
    key = ctx.scoped("deadlier")
    if most and ctx.fight.asks_for(fighter):
        severities = {n: blow.deadlier(n).severity.total for n in range(most, -1, -1)}
        choices = [Choice(str(n), f"a critical of {total}") for n, total in severities.items()]
        title = "How many opportunities make the critical deadlier?"
        ctx.offer_option(key, title, choices, who=fighter.name)
    return whole_number(ctx.options.get(key, "0"), "number for deadlier", 0, most)
