"""Spells and other powers: how far they reach, what pays for them, and their Tax."""

from collections.abc import Iterator, Sequence

from tracker.effects.modifiers import unaffordable
from tracker.effects.tally import Tally
from tracker.engine import powers
from tracker.engine.game import PowerRules, Result
from tracker.engine.powers import Use
from tracker.engine.roll_events import PowerUsed
from tracker.model import names
from tracker.rules.burning_wheel.moves import harm, hits, skills, spend
from tracker.rules.burning_wheel.moves.harm import Healed, Taxed
from tracker.rules.burning_wheel.moves.purchases import ActionUsed
from tracker.rules.burning_wheel.moves.skills import Tested
from tracker.rules.burning_wheel.state import ranges, wounds
from tracker.rules.burning_wheel.state.equipment import GRADES, Weapon
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import BWFighter, Shot
from tracker.rules.burning_wheel.state.spell import BWPower

TOUCH, SIGHT, TAX = "touch", "sight", "tax"
RANGES = (TOUCH, *ranges.TIERS, SIGHT)


def _faults(power: BWPower) -> Iterator[tuple[str, str]]:
    if power.range and not power.range.isdecimal() and power.range not in RANGES:
        advice = f"{names.hint(power.range, RANGES)} Or give its paces."
        yield "range", f'there is no range "{power.range}". {advice}'
    if power.track not in (None, TAX):
        yield "track", f'harm here is wounds, or with "{TAX}" Forte\'s Tax. Remove it.'
    if power.tax and not power.difficulty:
        yield "tax", "Tax is tested at the power's Ob. Add difficulty."
    if power.va and not power.armour:
        yield "va", "it counts only against armour. Add armour = true."


def in_range(fight: BWFight, user: BWFighter, other: BWFighter, power: BWPower) -> bool:
    reach = power.range or TOUCH
    tier = ranges.tier_of(int(reach)) if reach.isdecimal() else reach
    if other.side == user.side:
        close = other.zone == user.zone and (other.zone or other.team_name == user.team_name)
        return bool(close) or tier not in (TOUCH, ranges.MELEE)
    distance = fight.distance(user.team_name, other.team_name)
    if distance.parted or tier == SIGHT:
        return not distance.parted
    seen = distance.row.range_of(ranges.MELEE if tier == TOUCH else tier, fight.rulebook)
    return seen == ranges.OPTIMAL if tier == TOUCH else seen != ranges.OUT


def _in_play(fight: BWFight) -> bool:
    return bool(fight.round) and not fight.over


def _shot_for(user: BWFighter, power: BWPower, enemies: Sequence[str]) -> Shot | None:
    """Find a shot that can pay for an attack that is no spell."""
    if power.taxes or power.damage is None:
        return None
    return next((s for s in user.pending.shots if {*enemies} <= {s.against} or not s.against), None)


def _reaches(fight: BWFight, name: str, target: str, power: BWPower) -> bool:
    user, other = fight.fighter(name), fight.fighter(target)
    if not in_range(fight, user, other, power):
        return False
    if other.side == user.side or not _in_play(fight):
        return True
    # A margin is spent only against a team that it beat.
    team, enemy = user.team_name, other.team_name
    paid = spend.can_act(fight, team, [enemy]) or _shot_for(user, power, [enemy])
    return bool(paid or _barred(fight, name, power))


def _barred(fight: BWFight, name: str, power: BWPower) -> str | None:
    user = fight.fighter(name)
    if not user.standing:
        return f"{name} is out of the fight."
    if not _in_play(fight):
        return None
    if user.pending.shaken:
        return f"{name} is hesitating."
    if spend.can_act(fight, user.team_name) or _shot_for(user, power, ()):
        return None
    return f"{power.name} is an action, bought from a margin, and {user.team_name} have none."


def usable(fight: BWFight, team: str) -> list[Use]:
    """List each power that a member could use on somebody now, with its targets left open."""

    def has_target(user: BWFighter, power: BWPower) -> bool:
        meant = powers.meant_for(fight, user, power)
        return power.range is None or any(_reaches(fight, user.name, name, power) for name in meant)

    return [
        Use(user.name, power.name)
        for user in fight.standing(team)
        for power in fight.powers
        if power.name in user.powers
        and not (_barred(fight, user.name, power) or unaffordable(fight, user, power))
        and has_target(user, power)
    ]


def _cast(ctx: Context, name: str, power: BWPower, targets: Sequence[str]) -> Result:
    fight, user = ctx.fight, ctx.fight.fighter(name)
    foes = [s for s in map(fight.fighter, targets) if s.side != user.side]
    enemies = list(dict.fromkeys(foe.team_name for foe in foes))
    if _in_play(fight) and not _barred(fight, name, power):
        if shot := _shot_for(user, power, enemies[:1]):
            ctx.emit(ActionUsed(name=name, shot=shot))
        else:
            spend.use_action(ctx, name, enemies)
    ob = skills.USUAL_OB if power.difficulty is None else power.difficulty
    outcome = Result(ob, 0)
    if power.roll or power.dice:
        outcome = skills.test_at(
            ctx,
            name,
            power.roll or power.name.lower(),
            [("base", ob)],
            f"for {power.name}" if power.roll else "",
            kinds=["spell"],
            target=targets[0] if len(targets) == 1 else None,
            rating=f"B{power.dice}" if power.dice else None,
            has_damage=power.damage is not None,
        )
    if power.taxes:
        _test_tax(ctx, name, ob)
    return outcome


def _test_tax(ctx: Context, name: str, ob: int) -> None:
    result = skills.test_at(
        ctx, name, "forte", [("base", ob)], skills.FOR_TAX, key=TAX, kinds=[TAX]
    )
    if (short := -result.margin) <= 0:
        return
    caster = ctx.fight.fighter(name)
    left = short if caster.rated("forte") is None else caster.left_of("forte")
    ctx.emit(Taxed(name=name, change=min(short, left)))
    if short > left:
        harm.suffer(ctx, ctx.fight.fighter(name), (short - left) * ob, "strain of the spell")


def _hurt(ctx: Context, name: str, power: BWPower, amount: int) -> None:
    target = ctx.fight.fighter(name)
    user = next(e.name for e in reversed(ctx.events) if isinstance(e, PowerUsed))
    casting = next((e for e in ctx.events if isinstance(e, Tested) and e.name == user), None)
    amount += casting.damage if casting else 0
    if power.grades:
        # It is graded as a missile is, by the usual faces.
        usual, asked = Weapon(name=power.name), bool(casting and casting.roll.faces is None)
        die = hits.die_of_fate(ctx, user, usual, asked)
        amount += power.grades[usual.grade_of(die)] - power.grades[1]
        shown = max(amount, 0) + wounds.SHADE_STARTS[power.shade]
        ctx.emit(hits.Graded(grade=GRADES[usual.grade_of(die)], die=die, damage=shown))
    amount = max(amount, 0)
    by, location = ctx.fight.fighter(user), target.offered_location
    if power.armour and hits.armour_holds(ctx, target, by, power.va, location, Tally()):
        return
    if power.track == TAX:
        ctx.emit(Taxed(name=name, change=amount))
    else:
        harm.suffer(ctx, target, amount + wounds.SHADE_STARTS[power.shade], "hit")


def _heal(ctx: Context, name: str, power: BWPower, amount: int) -> None:
    target = ctx.fight.fighter(name)
    if power.track == TAX:
        ctx.emit(Taxed(name=name, change=-min(amount, target.tax)))
        return
    curable = (wound for wound in target.wounds if wound != wounds.MORTAL)
    for severity in sorted(curable, key=wounds.SEVERITIES.index)[:amount]:
        ctx.emit(Healed(name=name, severity=severity))


RULES: PowerRules[BWFight] = PowerRules(
    faults=_faults,
    reaches=_reaches,
    barred=_barred,
    cast=_cast,
    hurt=_hurt,
    heal=_heal,
    options=(TAX, "die"),
    targets_options=hits.OPTIONS,
)
