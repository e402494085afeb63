"""The one way in which a roll is made: collect its changes, ask or roll, and pay for them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.effects.modifiers import Modifiers, price
from tracker.engine import resources, turns
from tracker.engine.action import Choice, Question, Tweak
from tracker.engine.changes import CHOOSING, check_chosen, with_changes
from tracker.engine.context import CommandContext
from tracker.engine.event import S, Terms
from tracker.engine.events import ConditionGained
from tracker.engine.roll_events import AbilityUsed, Adjusted, Helped
from tracker.engine.words import whole_number
from tracker.model.abilities import Ability, Usable
from tracker.model.errors import Code
from tracker.model.fight import AnyFight
from tracker.views.text import Line, Span, line, percent, strong

P = TypeVar("P")
MAIN = "roll"
ABILITY_KEYS = "abcgijklmno"


class RollPrompt(NamedTuple):
    """What is shown when the table is asked for a roll."""

    notes: Sequence[Line]
    """The pool and the difficulty, explained."""
    terms: Terms
    """What the prompt gives as data, and the roll's event must give too."""
    chance: float | None = None
    goal: str = "succeed"
    """What the chance is of, in words that follow "to"."""
    secret_chance: bool = False
    """The chance would give an enemy's figures away, so no seat is shown it."""
    gm_only: Sequence[Line] = ()
    """Those of the notes that no seat is shown."""
    tweaks: Sequence[Tweak] = ()
    """The game's own keys."""
    has_damage: bool = False


class Prospect(NamedTuple, Generic[P]):
    """A roll that is about to be made, as the game works it out."""

    pool: P
    modifiers: Modifiers
    prompt: Callable[[], RollPrompt]
    can_roll: bool = True
    """False if the figures are not on record, so that only the table can roll."""
    most: int = 30
    """A result above this is taken for the dice's faces, typed by mistake."""
    helpers: Sequence[str] = ()
    """The fighters who may be named as helpers."""
    names_helpers: bool = False
    """The roll's own event names its helpers, so no other does."""


def prefix_of(key: str) -> str:
    """Give what the options of the roll with this key begin with."""
    return "" if key == MAIN else f"{key}."


def make_roll(
    ctx: CommandContext[S],
    name: str,
    title: str,
    work_out: Callable[[S], Prospect[P]],
    *,
    key: str = MAIN,
    figures: Sequence[str] = (),
    ask: bool | None = None,
) -> tuple[Prospect[P], int | None]:
    """Return the roll with every change, and the table's successes or None if we are to roll.

    `work_out` is given the fight with the typed changes held by the roller, whom it must look up
    afresh. A roll whose `key` is not "roll" reads them from `KEY.dice=` and so on. `figures` are
    the options for what else the table's one entry gives, which `ctx.count` then reads.
    """
    prefix = prefix_of(key)
    prospect = work_out(with_changes(ctx, name, prefix))
    if held := prospect.modifiers.roll.adjustments and ctx.fight.fighter(name).adjustments:
        # Help that was held for this roll must not stop it, if the helper can no longer give it.
        kept = tuple(
            each.replace(helpers=tuple(h for h in each.helpers if h in prospect.helpers))
            for each in held
        )
        if kept != held:
            ctx.emit(Adjusted(name=name, held=kept, used=True))
            prospect = work_out(with_changes(ctx, name, prefix))
    check_chosen(ctx, prospect.modifiers)
    if ctx.options and ctx.options.get(ctx.scoped(f"{prefix}help"), "").endswith(CHOOSING):
        raise _who_helps(ctx, name, prospect, prefix)
    for helper in prospect.modifiers.roll.helpers:
        if helper not in prospect.helpers:
            ctx.forbid(Code.AGAINST_RULES, f"{helper} cannot help {name} with this.")
    if prospect.can_roll and ctx.is_left_to_us(key):
        typed = None
    else:
        typed = _from_table(ctx, name, title, prospect, key, figures, ask)
    _pay_for(ctx, prospect)
    return prospect, typed


def _from_table(
    ctx: CommandContext[Any],
    name: str,
    title: str,
    prospect: Prospect[Any],
    key: str,
    figures: Sequence[str],
    ask: bool | None,
) -> int | None:
    """Read the table's successes, or ask for them if they are wanted."""
    prompt = cache(prospect.prompt)
    secret: list[Line] = []

    def notes() -> list[Line]:
        shown = prompt()
        chance = shown.chance
        odds = [] if chance is None else [line(strong(percent(chance)), f" to {shown.goal}")]
        reminders = {
            line(Span(f"{each.ability.name}: {each.ability.reminder}", "warn")): each
            for each in prospect.modifiers.applied
            if each.ability.reminder
        }
        secret.extend(odds if shown.secret_chance else ())
        secret.extend(
            k for k, v in reminders.items() if not (v.owner == name or v.ability.everyone)
        )
        secret.extend(shown.gm_only)
        return [*reminders, *odds, *shown.notes]

    try:
        return ctx.typed_roll(
            key,
            title,
            notes,
            who=name,
            ask=ctx.fight.asks_for(ctx.fight.fighter(name)) if ask is None else ask,
            terms=lambda: prompt().terms,
            can_roll=prospect.can_roll,
            most=prospect.most,
            figures=figures,
            tweaks=lambda: [*prompt().tweaks, *_tweaks(ctx, prospect, prompt(), prefix_of(key))],
        )
    except Question as question:
        question.gm_only = secret
        raise


def succeeded(ctx: CommandContext[Any], modifiers: Modifiers) -> None:
    """Give the conditions that the abilities of a roll put on its target, now that it succeeded."""
    pair = [each.name for each in (modifiers.roll.fighter, modifiers.roll.target) if each]
    for each in modifiers.applied:
        if each.ability.to == "target" and len(pair) == 2:
            give_condition(ctx, pair[each.owner == pair[0]], each.ability)


def give_condition(ctx: CommandContext[Any], name: str, source: Usable, times: int = 1) -> None:
    if source.condition:
        rounds = source.rounds
        time = turns.in_rounds(ctx.fight, rounds, name, source.condition) if rounds else {}
        most = source.times if isinstance(source, Ability) else 1
        times = min(ctx.fight.fighter(name).times_held(source.condition) + times, most)
        ctx.emit(ConditionGained(name=name, condition=source.condition, times=times, **time))


def use_ability(ctx: CommandContext[Any], name: str, ability: Ability, times: int = 1) -> None:
    """Log and count the use of an ability, and pay for it."""
    counted = ctx.fight.round if ability.uses else None
    ctx.emit(
        AbilityUsed(
            name=name,
            ability=ability.name,
            reminder=ability.reminder,
            counted_in=counted,
            times=times,
        )
    )
    resources.pay(ctx, name, ability.bought(times).cost)


def _pay_for(ctx: CommandContext[Any], prospect: Prospect[Any]) -> None:
    modifiers = prospect.modifiers
    roll = modifiers.roll
    name, held = roll.fighter.name, roll.adjustments
    for each in held:
        resources.pay(ctx, name, each.spent)
    if held and not prospect.names_helpers and roll.helpers:
        ctx.emit(Helped(name=name, helpers=tuple(roll.helpers)))
    for owner, ability, *_ in modifiers.applied:
        # One that only adds to a sum is named in that sum.
        if not (ability.unremarkable and (ability.dice or ability.difficulty)):
            use_ability(ctx, owner, ability)
        if ability.to == "self":
            give_condition(ctx, owner, ability)
    if not roll.passive and ctx.fight.fighter(name).adjustments:
        ctx.emit(Adjusted(name=name, held=(), used=True))


def _tweaks(
    ctx: CommandContext[Any], prospect: Prospect[Any], prompt: RollPrompt, prefix: str
) -> Iterator[Tweak]:
    """List the keys of the prompt, each with the option that it changes."""
    fight: AnyFight = ctx.fight
    modifiers, roller = prospect.modifiers, prospect.modifiers.roll.fighter
    if modifiers.roll.passive:
        return

    def typed(option: str) -> tuple[str, str]:
        key = ctx.scoped(prefix + option)
        return key, ctx.options.get(key, "")

    def typed_number(option: str) -> tuple[str, int]:
        key, now = typed(option)
        return key, whole_number(now or "0", f"number for {option}", -99, 99)

    counted = [("+", "-", "dice"), (">", "<", fight.DIFFICULTY)]
    if prompt.has_damage:
        counted.append(("*", "/", "damage"))
    for more, less, option in counted:
        key, number = typed_number(option)
        yield Tweak(more, option, key, f"{number + 1:+}")
        yield Tweak(less, option, key, f"{number - 1:+}")
    if prospect.helpers:
        key, now = typed("help")
        yield Tweak("h", "help", key, now + CHOOSING)
    for what, (letter, most) in fight.SPENDS.items():
        if can := min(most, roller.resource(what)):
            key, number = typed_number(what)
            label = f"{what} {number} of {roller.resource(what)}"
            yield Tweak(letter, label, key, str((number + 1) % (can + 1)))
    key, now = typed("with")
    on = [each for each in modifiers.applied if each.ability.offered is True]
    choices = sorted((*on, *modifiers.offered), key=lambda each: each.ability.name)
    for letter, each in zip(ABILITY_KEYS, choices, strict=False):
        ability = each.ability
        chosen = {other.ability.name for other in on} ^ {ability.name}
        cost = f" ({price(ability.cost)})" if ability.cost else ""
        yield Tweak(
            letter,
            ability.name + cost,
            key,
            ",".join(sorted(chosen)),
            each in on,
        )


def _who_helps(
    ctx: CommandContext[Any], name: str, prospect: Prospect[Any], prefix: str
) -> Question:
    helping = prospect.modifiers.roll.helpers
    choices = [
        Choice(
            ",".join(each for each in prospect.helpers if (each in helping) != (each == helper)),
            label=helper,
            ticked=helper in helping,
        )
        for helper in prospect.helpers
    ]
    choices.append(Choice(",".join(helping), label="Nobody else" if helping else "Nobody"))
    title = f"Who helps {name}?"
    return Question(
        title,
        action=ctx.action,
        title=title,
        known=choices,
        option=ctx.scoped(f"{prefix}help"),
        who=name,
    )
