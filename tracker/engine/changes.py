"""The words that change a roll: `dice=+2`, `with=Fury`, `help=Ana` and the like."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

from tracker.effects.modifiers import Modifiers, abilities_of, price
from tracker.engine.context import CommandContext
from tracker.engine.event import S
from tracker.engine.words import whole_number
from tracker.model import faults
from tracker.model.abilities import Adjustment
from tracker.model.errors import Code, Refusal
from tracker.model.fight import AnyFight
from tracker.model.fighter import AnyFighter
from tracker.model.name_lists import match_list
from tracker.views.text import Line, Span, dim, line

CHOOSING = "?"
"""It ends an option, such as `help=`, to which a picker may still add."""


def paid_options(model: type[AnyFight]) -> tuple[str, ...]:
    """List the options that a player may give, because the rules set their price."""
    return ("with", "help", *model.SPENDS)


def change_options(model: type[AnyFight]) -> tuple[str, ...]:
    return ("dice", model.DIFFICULTY, "damage", "why", *paid_options(model))


def read_adjustment(
    ctx: CommandContext[Any], fighter: AnyFighter, prefix: str = ""
) -> Adjustment | None:
    """Read the changes that were typed for one roll, whose options begin with the `prefix`."""
    fight: AnyFight = ctx.fight
    if not ctx.options:
        return None
    options = change_options(type(fight))
    if not (ends := [typed for typed in ctx.options if typed.endswith(options)]):
        return None
    keys = {
        key: ctx.scoped(prefix + key) for typed in ends for key in options if typed.endswith(key)
    }
    given = {key: ctx.options[typed] for key, typed in keys.items() if typed in ctx.options}
    if not given:
        return None

    def number(key: str, low: int = -99, high: int = 99) -> int:
        return whole_number(given[key], f"number for {key}", low, high) if key in given else 0

    chosen = _chosen(fight, fighter, given["with"]) if "with" in given else ()
    spent = [(what, n) for what, (_, most) in fight.SPENDS.items() if (n := number(what, 0, most))]
    return _adjustment(
        *spent,
        dice=number("dice"),
        difficulty=number(fight.DIFFICULTY),
        damage=number("damage"),
        why=given.get("why", "")[:60],
        abilities=chosen,
        helpers=_helpers(fight, fighter, given["help"]) if "help" in given else (),
    )


def _chosen(fight: AnyFight, fighter: AnyFighter, typed: str) -> tuple[str, ...]:
    if not (own := {each.name: each for each, _ in abilities_of(fight, fighter) if each.offered}):
        raise Refusal(Code.UNKNOWN_NAME, f"{fighter.name} has no ability that is offered.")
    for name in (chosen := match_list(typed, own, "ability")):
        if own[name].after:
            raise Refusal(Code.NOT_NOW, f"{name} is chosen after the roll, and is offered then.")
    return tuple(chosen)


def _helpers(fight: AnyFight, fighter: AnyFighter, typed: str) -> tuple[str, ...]:
    others = [each.name for each in fight.fighters if each.name != fighter.name]
    return tuple(match_list(typed.removesuffix(CHOOSING), others, "helper"))


@lru_cache(maxsize=256)
def _adjustment(*spent: tuple[str, int], **table: Hashable) -> Adjustment:
    return faults.read(Adjustment, table | {"spent": dict(spent)})


def with_changes(ctx: CommandContext[Any], name: str, prefix: str = "") -> Any:
    """Give a copy of the fight in which a fighter holds the typed changes too."""
    typed = read_adjustment(ctx, ctx.fight.fighter(name), prefix) if ctx.options else None
    return holding(ctx.fight, name, typed) if typed else ctx.fight


def holding(fight: S, name: str, adjustment: Adjustment) -> S:
    """Give a copy of the fight in which a fighter holds one more change."""
    return fight.change(name, adjustments=(*fight.fighter(name).adjustments, adjustment))


def check_chosen(ctx: CommandContext[Any], modifiers: Modifiers) -> None:
    """Refuse an offered ability that was chosen for a roll to which it does not apply."""
    if not modifiers.roll.adjustments:
        return
    # One that was held for some later roll must not stop this one.
    earlier = len(ctx.fight.fighter(modifiers.roll.fighter.name).adjustments)
    for typed in modifiers.roll.adjustments[earlier:]:
        for name in typed.abilities:
            if all(each.ability.name != name for each in modifiers.applied):
                reasons = {each.ability.name: each.why_not for each in modifiers.missed}
                why = reasons.get(name, "it is for other rolls")
                raise Refusal(Code.AGAINST_RULES, f"{name} does not apply: {why}.")


def ability_notes(modifiers: Modifiers) -> Iterator[Line]:
    """Say, for a question, what each ability does to a roll, or why it does nothing."""
    for each in modifiers.applied:
        reminder = f": {each.ability.reminder}" if each.ability.reminder else " applies."
        yield line(Span(each.ability.name + reminder, "good"))
    for each in modifiers.offered:
        cost = f", for {price(each.ability.cost)}" if each.ability.cost else ""
        yield line(dim(f"{each.ability.name} can be chosen{cost}."))
    for each in modifiers.missed:
        yield line(dim(f"{each.ability.name} does not apply: {each.why_not}."))


def added(held: tuple[Adjustment, ...], new: Adjustment) -> tuple[Adjustment, ...]:
    """Add an adjustment, merging its numbers into the last one if that has the same reason."""
    numbers = ("dice", "difficulty", "damage")
    if held and new == Adjustment(why=held[-1].why, **{key: getattr(new, key) for key in numbers}):
        new = held[-1].replace(
            **{key: getattr(held[-1], key) + getattr(new, key) for key in numbers}
        )
        held = held[:-1]
    return held if new == Adjustment(why=new.why) else (*held, new)
