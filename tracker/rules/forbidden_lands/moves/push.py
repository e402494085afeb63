"""Pushing a roll, or rolling some of its dice again."""

from tracker.engine.action import Choice, Figure
from tracker.engine.event import Event
from tracker.engine.events import ConditionEnded
from tracker.engine.move import Move
from tracker.model import names
from tracker.model.base import FighterName
from tracker.model.errors import Bar, Code, Refusal
from tracker.rules.forbidden_lands.moves import blows, defences, harm, healing, rolls
from tracker.rules.forbidden_lands.moves.deed import BY_VERB, Deed
from tracker.rules.forbidden_lands.moves.defences import BLOW
from tracker.rules.forbidden_lands.moves.moving import Seated
from tracker.rules.forbidden_lands.moves.rolls import SKILL, Rolled
from tracker.rules.forbidden_lands.rolls.dice import Roll
from tracker.rules.forbidden_lands.state.equipment import MOUNT
from tracker.rules.forbidden_lands.state.fight import DEFENCES, ROUGH, Attempt, Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import PRONE
from tracker.views.text import dim, line


class RollRecalled(Event[FLFight], tag="roll-recalled"):
    """A fighter went back to their roll, after others had made theirs."""

    name: FighterName

    def apply(self, fight: FLFight) -> FLFight:
        return fight.with_roll_of(self.name)


def recall(ctx: Context, name: str) -> None:
    if ctx.fight.with_roll_of(name) is not ctx.fight:
        ctx.emit(RollRecalled(name=name))


class SecondTry(Move[FLFight], menu=False):
    """More dice for a roll that has been made."""

    @classmethod
    def who(cls, ctx: Context) -> str:
        rolled = rolls.rollers(ctx.fight)
        if not rolled:
            message = f"There is no roll to {cls.VERB}. A {cls.VERB} comes right after its roll."
            raise Refusal(Code.NOT_NOW, message)
        choices = [Choice(fighter.name) for fighter in ctx.fight.fighters]
        if (name := ctx.pick("fighter", "", choices, assume=rolled[0])) not in rolled:
            raise Refusal(Code.BAD_TARGET, f"The latest roll is {rolled[0]}'s, not {name}'s.")
        return name

    @classmethod
    def anyone_may(cls, fight: FLFight) -> bool:
        return any(not cls.barred(fight, name) for name in rolls.rollers(fight))

    def recall(self, ctx: Context) -> Attempt:
        """Make the fighter's roll the latest, and give it."""
        recall(ctx, self.name)
        assert ctx.fight.attempt
        return ctx.fight.attempt


class Push(
    SecondTry,
    usage="push A [roll=N] [banes=N] [gear=N]",
    summary="Push the latest roll",
    key="p",
    options=(*BLOW, "banes", "gear", "armour.dice"),
    own_dice=("roll", "banes", "gear"),
    applies=lambda fight: Push.anyone_may(fight),
):
    """The dice that show no 6 are rolled again, and the 1s then do harm."""

    @classmethod
    def barred(cls, fight: FLFight, name: str) -> Bar | None:
        why = (
            "This roll cannot be pushed: it is a monster's, or it is settled, or its maker is down."
        )
        return None if rolls.may_push(fight, name) else Bar(Code.NOT_NOW, why)

    @classmethod
    def check(cls, ctx: Context, name: str) -> None:
        attempt = ctx.fight.with_roll_of(name).attempt
        if attempt and attempt.roll.pushed and not attempt.pushes:
            raise Refusal(Code.NOT_NOW, f"{name} has already pushed this roll.")
        super().check(ctx, name)

    def play(self, ctx: Context) -> None:
        attempt = self.recall(ctx)
        name, old = self.name, attempt.roll
        which = "all but the 6s and the base and gear 1s"
        typed = _ask(ctx, attempt, "pushes", which, "banes", "gear")
        roll = old.pool.rolled(ctx.dice, old) if typed is None else _as_typed(ctx, old, typed)
        pushes = attempt.pushes - 1 if old.pushed else attempt.pushes
        ctx.emit(Rolled(**dict(attempt.replace(roll=roll, pushes=pushes, rerolls=0))))

        # The 1s of an earlier push have been paid for.
        banes = max(roll.banes - old.banes, 0) if old.pushed else roll.banes
        gear_banes = max(roll.gear_banes - old.gear_banes, 0) if old.pushed else roll.gear_banes
        if attempt.item == MOUNT:
            harm.wear(ctx, name, MOUNT, banes)
        else:
            harm.pay_for_push(ctx, name, roll.pool.attribute, banes)
            if attempt.item:
                harm.wear(ctx, name, attempt.item, gear_banes)
        follow(ctx, attempt, roll.successes)


class Reroll(
    SecondTry,
    usage="reroll A [roll=N]",
    summary="Use an ability's rerolls on the latest roll",
    key="l",
    options=(*BLOW, "armour.dice"),
    applies=lambda fight: Reroll.anyone_may(fight),
):
    """Some dice that missed are rolled again, for nothing."""

    @classmethod
    def barred(cls, fight: FLFight, name: str) -> Bar | None:
        why = "This roll has no reroll left. An ability gives them, and they come before a push."
        return None if rolls.may_reroll(fight, name) else Bar(Code.NOT_NOW, why)

    @classmethod
    def check(cls, ctx: Context, name: str) -> None:
        if bar := cls.barred(ctx.fight, name):
            raise Refusal(*bar)

    def play(self, ctx: Context) -> None:
        attempt = self.recall(ctx)
        old, count = attempt.roll, attempt.rerolls
        typed = _ask(ctx, attempt, "rerolls", f"up to {count} of the dice that missed")
        if typed is None:
            roll = old.pool.rerolled(ctx.dice, old, count)
        elif typed > old.successes + count:
            most = names.counted(old.successes + count, "success")
            raise Refusal(Code.BAD_INPUT, f"With those rerolls there can be at most {most}.")
        else:
            roll = Roll(pool=old.pool, successes=typed)
        ctx.emit(Rolled(**dict(attempt.replace(roll=roll, rerolls=0)), rerolled=True))
        follow(ctx, attempt, roll.successes)


def _as_typed(ctx: Context, old: Roll, successes: int) -> Roll:
    banes, gear_banes = ctx.count("banes"), ctx.count("gear")
    base, _, gear = old.pool.counts
    if not old.pool.unknown and (banes > base or gear_banes > gear):
        ctx.forbid(Code.BAD_INPUT, f"The roll has only {base} base dice and {gear} gear dice.")
    return Roll(pool=old.pool, successes=successes, banes=banes, gear_banes=gear_banes, pushed=True)


def _ask(ctx: Context, attempt: Attempt, verb: str, which: str, *figures: str) -> int | None:
    old, pool = attempt.roll, attempt.roll.pool
    if old.faces is not None and ctx.is_left_to_us("roll"):
        return None
    had = line(f"{pool.size}, with {names.counted(old.successes, 'success')} so far")
    notes = [old.face_text() if old.faces else had, line(dim(f"Roll again {which}"))]
    base, _, gear = (pool.most,) * 3 if pool.unknown else pool.counts
    least = old.successes if pool.skill.total >= 0 else 0
    tapped = [
        Figure("successes in all", range(least, max(pool.most, least) + 1)),
        Figure("1s on base dice", range(base + 1)),
        Figure("1s on gear dice", range(max(gear, 0) + 1)),
    ]
    typed = ctx.typed_roll(
        "roll",
        f"{attempt.name} {verb}: how many successes in all?",
        lambda: notes,
        who=attempt.name,
        ask=ctx.fight.asks_for(ctx.fight.fighter(attempt.name)),
        terms=lambda: old.pool.terms(attempt.needs),
        can_roll=old.faces is not None,
        figures=figures,
        tapped=tapped[: len(figures) + 1],
    )
    if typed is not None and typed < least:
        raise Refusal(Code.BAD_INPUT, f"The 6s are kept, so there are at least {least} in all.")
    return typed


def follow(ctx: Context, attempt: Attempt, successes: int) -> None:
    """Bring what the roll did up to its new result."""
    name, deed, target, had = attempt.name, attempt.deed, attempt.target, attempt.roll.successes
    blow = None if deed == SKILL else ctx.fight.blow
    if blow and deed in DEFENCES:
        blows.advance(ctx, blow.replace(cancelled=defences.cancelled(successes, attempt.needs)))
    elif blow:
        if blow.pending or successes > had:
            blows.advance(ctx, blow.replace(successes=successes))
    elif deed == healing.REVIVE and target:
        if (points := successes - max(had, attempt.needs - 1)) > 0:
            healing.take_effect(ctx, deed, target, points)
    elif not had < attempt.needs <= successes:
        return
    elif deed == healing.SAVE and target:
        healing.take_effect(ctx, deed, target, 1)
    elif deed == ROUGH:
        ctx.emit(ConditionEnded(name=name, condition=PRONE))
        if attempt.item == MOUNT:
            ctx.emit(Seated(name=name, mounted=True, thrown=True))
    else:
        BY_VERB.get(deed, Deed).succeed(ctx, name, target)
