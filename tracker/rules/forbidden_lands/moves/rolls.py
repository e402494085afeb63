"""Making a roll of Year Zero dice, at the table or here."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tracker.effects.modifiers import unaffordable
from tracker.effects.tally import Tally
from tracker.engine import tables
from tracker.engine.action import Tweak
from tracker.engine.after_roll import after_abilities, left_open
from tracker.engine.event import Event, Lines, Terms
from tracker.engine.log import who
from tracker.engine.rolling import MAIN, Prospect, RollPrompt, make_roll
from tracker.model import names
from tracker.model.base import FighterName, Term
from tracker.model.errors import Code
from tracker.model.memo import Lazy
from tracker.model.tables import D66
from tracker.model.visibility import OwnerOnly
from tracker.rules.forbidden_lands.moves import allowance
from tracker.rules.forbidden_lands.moves.allowance import ActionSpent
from tracker.rules.forbidden_lands.rolls import reach
from tracker.rules.forbidden_lands.rolls.dice import Roll
from tracker.rules.forbidden_lands.rolls.pools import Test, TestOf
from tracker.rules.forbidden_lands.state.fight import DEFENCES, Attempt, Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import FREE, GRAPPLED
from tracker.views.log import arithmetic, detail
from tracker.views.text import Line, Span, dim, line, strong

SKILL, OPPOSE = "skill", "oppose"
MOST_HELPERS = 3
_KEPT = tuple(Attempt.model_fields)


class Tried(Event[FLFight], tag="tried", heard=OwnerOnly):
    """A fighter rolled a skill or an attribute that no deed names."""

    name: FighterName
    skill: Term
    outcome: Term

    def describe(self, fight: FLFight) -> Lines:
        yield line(who(fight, self.name), f" rolls {self.skill.title()}: ", strong(self.outcome))

    def overheard(self, fight: FLFight, *, own: bool) -> Lines:
        yield line(f"{self.name} rolls.")


class Rolled(Event[FLFight], tag="rolled", heard=OwnerOnly):
    """A fighter rolled, pushed a roll, or rolled some of its dice again."""

    name: FighterName
    deed: Term
    roll: Roll
    item: Term | None = None
    target: FighterName | None = None
    needs: int = 1
    pushes: int = 0
    rerolls: int = 0
    later: dict[Term, int] = {}
    final: bool = False
    rerolled: bool = False
    difficulty: Tally = Tally()
    damage: Tally = Tally()
    """An attack's damage, if anything changed it."""
    aside: bool = False
    """It answers another's roll, which stays the one to push."""

    def apply(self, fight: FLFight) -> FLFight:
        if not self.aside:
            kept = Attempt.unchecked(**{key: getattr(self, key) for key in _KEPT})
            blow = fight.blow if self.deed != SKILL or fight.pending else None
            return fight.past_roll(self.name).replace(attempt=kept, blow=blow)
        if self.deed == OPPOSE and fight.attempt:
            return fight.replace(attempt=fight.attempt.replace(needs=self.roll.successes + 1))
        return fight

    def describe(self, fight: FLFight) -> Lines:
        if self.rerolled or self.roll.pushed:
            yield self._second_try(fight)
        else:
            yield arithmetic(self.roll.pool.explained())
            yield from map(arithmetic, _needs(self.needs, self.difficulty))
            if self.damage.parts:
                yield arithmetic(self.damage.explained("Damage {}"))
        yield self.roll.told()

    def overheard(self, fight: FLFight, *, own: bool) -> Lines:
        if self.rerolled or self.roll.pushed:
            yield self._second_try(fight)
        else:
            yield detail(_successes(self.roll))

    def _second_try(self, fight: FLFight) -> Line:
        deed = Span(" rerolls" if self.rerolled else " pushes", "accent")
        return line(who(fight, self.name), deed, ": ", strong(_successes(self.roll)))

    def rolls(self) -> Iterator[tuple[str, Terms]]:
        yield self.name, self.roll.pool.terms(self.needs)


def _successes(roll: Roll) -> str:
    return names.counted(roll.successes, "success") if roll.successes else "no success"


def roll(
    ctx: Context,
    name: str,
    title: str,
    test_of: TestOf,
    *,
    key: str = MAIN,
    speed: str = FREE,
    notes: Sequence[Line] = (),
    figures: Sequence[str] = (),
    tweaks: Sequence[Tweak] = (),
    chance: Callable[[Test], float | None] | None = Test.chance,
    goal: str = "succeed",
    secret_chance: bool = False,
) -> tuple[Test, Roll]:
    """Roll a fighter's pool with every change. Each helper spends an action of this `speed`."""

    def prompt(test: Test) -> RollPrompt:
        return RollPrompt(
            [*notes, *_about(test, title)],
            test.pool.terms(test.needs),
            chance(test) if chance else None,
            goal,
            secret_chance,
            tweaks=tweaks,
            has_damage=bool(test.damage.parts),
        )

    def work_out(fight: FLFight) -> Prospect[Test]:
        test = test_of(fight, fight.fighter(name))
        check_helpers(ctx, test)
        pool, helpers = test.pool, Lazy(_helpers, fight, test, speed)
        return Prospect(
            test, test.modifiers, partial(prompt, test), not pool.unknown, pool.most, helpers
        )

    prospect, typed = make_roll(ctx, name, title, work_out, key=key, figures=figures)
    test = prospect.pool
    if speed != FREE and ctx.fight.round:
        for helper in test.modifiers.roll.helpers:
            ctx.emit(ActionSpent(name=helper, speed=speed, on="help"))
    allowance.grant(ctx, test.modifiers.applied)
    return test, test.pool.result(ctx.dice, typed)


def _about(test: Test, title: str) -> Iterator[Line]:
    yield from explained(test)
    if test.pool.unknown:
        yield line(f"{title}, with no {(test.pool.attribute or '').title()} on record")


def explained(test: Test) -> list[Line]:
    """Write the sums behind a roll: its damage and difficulty if they are changed, and its dice."""
    changed = test.modifiers.damage.parts and test.damage.parts
    damage = [test.damage.explained("Damage {}")] if changed else []
    return [*damage, *_needs(test.needs, test.modifiers.difficulty), test.pool.explained()]


def _needs(needs: int, change: Tally) -> Iterator[Line]:
    if needs > 1 or change.parts:
        why = dim(f" ({change})") if change.parts else ""
        yield line(f"Needs {names.counted(needs, 'success')}", why)


def check_helpers(ctx: Context, test: Test) -> None:
    if len(test.modifiers.roll.helpers) > MOST_HELPERS:
        ctx.forbid(Code.AGAINST_RULES, f"At most {MOST_HELPERS} can help with one roll.")


def _helpers(fight: FLFight, test: Test, speed: str) -> Iterator[str]:
    roll = test.modifiers.roll
    if reach.HELPED not in roll.kinds:
        return
    for ally in (f for f in fight.fighters if f.side == roll.fighter.side and f.aware):
        busy = ally.name == roll.fighter.name or ally.grappling or ally.has(GRAPPLED)
        if not (busy or allowance.lacks(fight, ally, speed)):
            yield ally.name


def record(
    ctx: Context,
    deed: str,
    test: Test,
    fell: Roll,
    *,
    target: str | None = None,
    aside: bool = False,
) -> None:
    """Log a roll, and unless it is an `aside`, keep it for pushing."""
    modifiers = test.modifiers
    ctx.emit(
        Rolled(
            name=modifiers.roll.fighter.name,
            deed=deed,
            roll=fell,
            item=test.item,
            target=target,
            needs=test.needs,
            pushes=modifiers.effect("pushes").total,
            rerolls=test.rerolls,
            later={} if aside else left_open(modifiers),
            aside=aside,
            difficulty=modifiers.difficulty,
            damage=test.damage if modifiers.damage.parts else modifiers.damage,
        )
    )


def verdict(test: Test, fell: Roll) -> str:
    return "a success" if fell.successes >= test.needs else "a failure"


def d66(ctx: Context, name: str, key: str, table: str) -> int:
    """Roll two dice as tens and ones, or read the table's."""
    ask = ctx.fight.asks_about(ctx.fight.fighter(name))
    return tables.thrown(ctx, name, key, table, D66, ask=ask)


def open_roll(fight: FLFight, name: str) -> Attempt | None:
    """Find a fighter's last roll, if a new result would still change anything."""
    fight = fight.with_roll_of(name)
    if not (attempt := fight.attempt) or attempt.name != name or fight.ended:
        return None
    return attempt if attempt.is_open(fight.blow) and fight.fighter(name).standing else None


def may_push(fight: FLFight, name: str) -> bool:
    attempt = open_roll(fight, name)
    if not attempt or fight.fighter(name).is_monster or not attempt.roll.pool.attribute:
        return False
    return bool(attempt.pushes or not attempt.roll.pushed) and not attempt.final


def may_reroll(fight: FLFight, name: str) -> bool:
    attempt = open_roll(fight, name)
    return bool(attempt and attempt.rerolls and not (attempt.roll.pushed or attempt.final))


def short_by(fight: FLFight, name: str) -> int:
    """Count the successes that a fighter's open roll lacks. A defence's is to escape the blow."""
    if (attempt := open_roll(fight, name)) is None:
        return 0
    blow = fight.with_roll_of(name).blow if attempt.deed in DEFENCES else None
    needs = attempt.needs + (blow.successes - blow.needs if blow else 0)
    return max(needs - attempt.roll.successes, 0)


def may_add_dice(fight: FLFight, name: str) -> bool:
    if not ((attempt := open_roll(fight, name)) and attempt.later):
        return False
    open_ = (each for each in after_abilities(fight, name).values() if each.name in attempt.later)
    return any(a.adds_dice and not unaffordable(fight, fight.fighter(name), a) for a in open_)


def rollers(fight: FLFight) -> list[str]:
    """List whose rolls are kept for a push, the latest first."""
    kept = (fight.attempt, *(each.attempt for each in reversed(fight.earlier)))
    return [attempt.name for attempt in kept if attempt]
