"""Using a power: whom it reaches, what it costs, and what it does to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

from tracker.effects.modifiers import price, unaffordable
from tracker.engine import resources
from tracker.engine.action import Choice, Question, quoted
from tracker.engine.after_roll import after_abilities
from tracker.engine.changes import CHOOSING
from tracker.engine.context import CommandContext
from tracker.engine.game import Game, Result
from tracker.engine.move import Move
from tracker.engine.roll_events import PowerUsed, Resisted
from tracker.engine.rolling import give_condition
from tracker.model import names
from tracker.model.abilities import ALL, Power
from tracker.model.base import FighterName
from tracker.model.errors import Code, Refusal
from tracker.model.fight import AnyFight
from tracker.model.fighter import AnyFighter
from tracker.model.memo import per_object, per_object_and_values
from tracker.model.name_lists import match_list
from tracker.views.text import line


def powers_of(fight: AnyFight, fighter: AnyFighter) -> list[Power]:
    return _powers_named(fight.powers, fighter.powers)


@per_object_and_values
def _powers_named(powers: Sequence[Power], own: tuple[str, ...]) -> list[Power]:
    known = {power.name: power for power in powers}
    return [known[name] for name in own if name in known]


def in_reach(game: Game[Any], fight: AnyFight, user: AnyFighter, power: Power) -> list[str]:
    """List whom a power is for and would reach."""
    assert game.powers
    if power.range is None:
        return [user.name]
    meant = meant_for(fight, user, power)
    return [n for n in meant if n == user.name or game.powers.reaches(fight, user.name, n, power)]


def meant_for(fight: AnyFight, user: AnyFighter, power: Power) -> list[str]:
    """List whom a power is for, however far off they are."""
    affects = power.affects or ("foes" if power.heal is None else "allies")
    if affects == "everyone":
        return [f.name for f in fight.fighters if f is not user and f.standing]
    if affects == "allies":
        allies = (f for f in fight.fighters if f.side == user.side and f.takes_turns)
        return [f.name for f in allies if not _is_past_help(f)]
    return [foe.name for foe in fight.foes(user)]


def _is_past_help(fighter: AnyFighter) -> bool:
    """One who is doomed, and so counts as dead, may still be standing."""
    return fighter.dead and not fighter.standing


def summary(power: Power) -> str:
    """Word a power's figures for a picker."""
    many = "all in reach" if power.targets == ALL else f"up to {power.targets}"
    facts = (
        power.range,
        None if power.targets == 1 else many,
        None if power.damage is None else f"damage {power.damage}",
        None if power.heal is None else f"heals {power.heal}",
        power.condition,
        price(power.cost),
    )
    return ", ".join(filter(None, facts))


class Use(
    Move[Any],
    usage="use A POWER [B,C…]",
    summary="Use a power, or an ability that follows a roll",
    key="U",
    rolls=True,
    applies=lambda fight: any(f.powers or after_abilities(fight, f.name) for f in fight.fighters),
):
    """A power, used on all its targets as one action."""

    GAME: ClassVar[Game[Any]]
    ASKS = "Who uses a power?"

    power: str
    targets: tuple[FighterName, ...] = ()

    @classmethod
    def barred(cls, fight: AnyFight, name: str) -> None:
        """What a power takes from a turn depends on the power."""

    @classmethod
    def ways(cls, fight: AnyFight, name: str) -> Iterator[Self]:
        """List each power on each one target, and on as many as it can take."""
        user, rules = fight.fighter(name), cls.GAME.powers
        assert rules
        for power in powers_of(fight, user) if user.powers else ():
            if unaffordable(fight, user, power) or rules.barred(fight, name, power):
                continue
            reached = in_reach(cls.GAME, fight, user, power)
            if power.targets == ALL:
                yield from [cls(name, power.name)] if reached else ()
                continue
            lists: list[tuple[str, ...]] = [(each,) for each in reached]
            if power.targets != 1:
                near = map(fight.fighter, reached)
                seen = [f.name for f in near if f.side == user.side or not f.hidden]
                lists += [tuple(seen[: int(power.targets)])] if seen[1:] else []
            for targets in lists:
                yield cls(name, power.name, targets)

    @classmethod
    def legal(cls, fight: AnyFight, name: str) -> Iterator[Any]:
        yield from cls.ways(fight, name)
        yield from cls.GAME.after_roll.legal(fight, name) if cls.GAME.after_roll else ()

    @classmethod
    def read(cls, ctx: CommandContext[Any], name: str) -> Any:
        user: AnyFighter = ctx.fight.fighter(name)
        own = {power.name: power for power in powers_of(ctx.fight, user)}
        after, rules = cls.GAME.after_roll, cls.GAME.powers
        abilities = after.choices(ctx.fight, name) if after else []
        if not (own or abilities):
            advice = "power NAME key=value describes one, and set NAME powers=… gives it."
            raise Refusal(Code.NOTHING_TO_DO, f"{name} has no power. {advice}")

        def lit(power: Power) -> tuple[str, ...]:
            # Only a picker shows it, and none opens for a power that is named.
            return () if ctx.unread else tuple(in_reach(cls.GAME, ctx.fight, user, power))

        choices = [Choice(key, summary(power), touches=lit(power)) for key, power in own.items()]
        title = f"What does {name} use?"
        word = ctx.pick("power", title, [*choices, *abilities], skip_if_sole=True, must_type=True)
        if after and word not in own:
            return after.named(ctx, name, word)
        assert rules
        rules.make_way(ctx)
        return cls(name, word, aim(cls.GAME, ctx, ctx.fight.fighter(name), own[word]))

    def used(self, fight: AnyFight) -> Power:
        return _powers_named(fight.powers, (self.power,))[0]

    def reached(self, fight: AnyFight) -> Sequence[str]:
        """List its targets, who for a power that takes all in reach are not named."""
        return self.targets or in_reach(
            self.GAME, fight, fight.fighter(self.name), self.used(fight)
        )

    def play(self, ctx: CommandContext[Any]) -> None:
        cast(self.GAME, ctx, self.name, self.used(ctx.fight), self.reached(ctx.fight))

    def label(self, besides: str = "") -> str:
        others = names.listing(name for name in self.targets if name != besides)
        return self.power + (f" {'too ' * bool(besides)}on {others}" if others else "")


@per_object
def use_move(game: Game[Any]) -> type[Use]:
    """Give a game its own `use`, which takes the options of that game's rolls."""
    assert game.powers
    own = ("roll", *(game.skills.options if game.skills else ()), *game.powers.options, "targets")

    class OwnUse(
        Use,
        options=(*own, *game.powers.targets_options, "resist"),
        own_dice=own,
        after_dice=game.skills.after_dice if game.skills else (),
    ):
        GAME = game

    return OwnUse


def aim(
    game: Game[Any], ctx: CommandContext[Any], user: AnyFighter, power: Power
) -> tuple[str, ...]:
    """Refuse a power that cannot be used now, and else read its targets."""
    assert game.powers
    ctx.forbid(Code.CANNOT_ACT, game.powers.barred(ctx.fight, user.name, power))
    if why := unaffordable(ctx.fight, user, power.replace(cost={})):
        ctx.forbid(Code.CANNOT_PAY, f"{user.name} cannot use {power.name}: {why}.")
    return tuple(_targets(ctx, user, power, in_reach(game, ctx.fight, user, power)))


def cast(
    game: Game[Any], ctx: CommandContext[Any], user: str, power: Power, targets: Sequence[str]
) -> None:
    assert game.powers
    announce(ctx, user, power, targets, game.powers.cost(ctx, user, power))
    outcome = game.powers.cast(ctx, user, power, targets)
    for name in targets if outcome and outcome.margin >= 0 else ():
        assert outcome
        affect(game, ctx, name, power, outcome)


def announce(
    ctx: CommandContext[Any],
    name: str,
    power: Power,
    targets: Sequence[str],
    cost: Mapping[str, int],
) -> None:
    """Log and count the use of a power, and pay for it."""
    ctx.emit(
        PowerUsed(
            name=name,
            power=power.name,
            targets=tuple(targets),
            reminder=power.reminder,
            counted_in=ctx.fight.round if power.uses else None,
        )
    )
    resources.pay(ctx, name, cost)


def affect(
    game: Game[Any], ctx: CommandContext[Any], name: str, power: Power, outcome: Result
) -> None:
    """Do to one target what a power that succeeded does. Their rolls are keyed `NAME:key`."""
    assert game.powers
    more = power.per_success * outcome.margin
    with ctx.rolling_for(name):
        if power.damage is not None:
            game.powers.hurt(ctx, name, power, power.damage + more)
        if power.heal is not None:
            game.powers.heal(ctx, name, power, power.heal + more)
        if not power.condition or _is_past_help(ctx.fight.fighter(name)):
            return
        if power.resist and game.skills and ctx.fight.fighter(name).standing:
            needed = power.resist_difficulty or max(outcome.successes, 1)
            try:
                resisted = game.skills.roll(ctx, name, power.resist, "resist", needed).margin >= 0
            except Question as question:
                # The log does not yet tell of the power, since its action is unfinished.
                stakes = line(f"{power.name} makes {name} {power.condition}, unless resisted.")
                raise replace(question, notes=[stakes, *question.notes]) from None
            if resisted:
                ctx.emit(Resisted(name=name))
                return
        give_condition(ctx, name, power)


def _targets(
    ctx: CommandContext[Any], user: AnyFighter, power: Power, reached: Sequence[str]
) -> list[str]:
    everyone = [fighter.name for fighter in ctx.fight.fighters]
    most = len(everyone) if power.targets == ALL else int(power.targets)
    if ctx.unread:
        chosen = match_list(ctx.rest("targets", ""), everyone, "fighter")
        ctx.respell(",".join(chosen))
    elif not reached:
        raise Refusal(Code.OUT_OF_RANGE, f"Nobody is in reach of {user.name}'s {power.name}.")
    elif len(reached) <= most and "targets" not in ctx.options:
        # A power that can reach others must not go to its user unasked.
        if power.targets != ALL and (reached[1:] or (power.range and reached[0] == user.name)):
            ctx.offer(lambda: _whom(ctx, power, reached, [], most))
        chosen = list(reached)
    else:
        chosen = _choose(ctx, power, reached, most)
    if len(chosen) > most:
        ctx.forbid(Code.AGAINST_RULES, f"{power.name} takes {names.counted(most, 'target')}.")
    if beyond := [name for name in chosen if name not in reached]:
        range_ = f"Its range is {power.range}" if power.range else "It is only for its user"
        affects = f", and it is for {power.affects}" if power.affects else ""
        ctx.forbid(
            Code.OUT_OF_RANGE,
            f"{power.name} cannot take {names.listing(beyond)}. {range_}{affects}.",
        )
    return chosen


def _choose(ctx: CommandContext[Any], power: Power, reached: Sequence[str], most: int) -> list[str]:
    typed = ctx.options.get("targets", CHOOSING)
    chosen = match_list(typed.removesuffix(CHOOSING), reached, "target")
    if chosen and (len(chosen) >= min(most, len(reached)) or not typed.endswith(CHOOSING)):
        return chosen
    raise _whom(ctx, power, reached, chosen, most)


def _whom(
    ctx: CommandContext[Any], power: Power, reached: Sequence[str], chosen: Sequence[str], most: int
) -> Question:
    choices = [
        Choice(",".join([*chosen, name]) + CHOOSING, label=name, touches=(*chosen, name))
        for name in reached
        if name not in chosen
    ]
    if not chosen and 1 < len(reached) <= most:
        choices.insert(0, Choice(",".join(reached), label="All of them", touches=tuple(reached)))
    if chosen:
        choices.append(Choice(",".join(chosen), label="Nobody else", touches=tuple(chosen)))
    title = f"Whom does {power.name} take?" + (
        f" {len(chosen)} of up to {most}." if most > 1 else ""
    )
    message = f"{title} Add {names.listing(map(quoted, reached), 'or')}."
    return Question(message, action=ctx.action, title=title, known=choices, option="targets")
