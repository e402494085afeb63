"""Abilities that are chosen once the dice have been seen."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from tracker.effects.modifiers import Modifiers, abilities_of, price, unaffordable, uses_left
from tracker.engine.action import Choice
from tracker.engine.context import CommandContext
from tracker.engine.decision import Offer
from tracker.engine.event import S
from tracker.engine.move import Move
from tracker.engine.rolling import give_condition, use_ability
from tracker.model.abilities import Ability
from tracker.model.errors import Code, Refusal
from tracker.model.fight import AnyFight


def left_open(modifiers: Modifiers) -> dict[str, int]:
    """Give the abilities that can follow a roll, each with how often."""
    later = modifiers.later
    return {e.ability.name: e.ability.times for e in later if not e.ability.keeps} if later else {}


def less(left: Mapping[str, int], ability: str, times: int) -> dict[str, int]:
    counted = ((name, n - times * (name == ability)) for name, n in left.items())
    return {name: n for name, n in counted if n > 0}


def after_abilities(fight: AnyFight, name: str) -> dict[str, Ability]:
    """Give by name those that a fighter has, with the numbers of their rank."""
    return {
        ability.name: ability.scaled(rank if ability.per_rank else 1)
        for ability, rank in (abilities_of(fight, fight.fighter(name)) if fight.abilities else ())
        if ability.after and not ability.keeps
    }


class UseAfter(Move[S], usage="use A ABILITY [N]"):
    """The `use` of such an ability. A game says which its latest roll leaves, and what they do."""

    ability: str
    times: int | None = None

    @classmethod
    def left(cls, fight: S, name: str, ability: Ability) -> int:
        """Count how many more times it can follow the fighter's latest roll."""
        raise NotImplementedError

    @classmethod
    def useless(cls, fight: S, name: str, ability: Ability, times: int) -> str | None:
        """Say why it can do nothing for the roll as that fell."""
        return None

    def chance(self, fight: S) -> str:
        """Say in a word what it would come to, such as the chance of success."""
        return ""

    def take_effect(self, ctx: CommandContext[S], ability: Ability, times: int) -> None:
        """Do what an ability does, whose numbers have been multiplied by the `times`."""
        raise NotImplementedError

    @classmethod
    def why_not(cls, fight: Any, name: str, ability: Ability, times: int = 1) -> str | None:
        fighter, left = fight.fighter(name), cls.left(fight, name, ability)
        if why := unaffordable(fight, fighter, ability.bought(times)):
            return why
        if not left:
            return "it comes right after a roll that it is for"
        most = min(left, uses_left(fight, fighter, ability))
        return f"the most is {most}" if times > most else cls.useless(fight, name, ability, times)

    @classmethod
    def legal(cls, fight: S, name: str) -> Iterator[Self]:
        for ability in after_abilities(fight, name).values():
            if not cls.why_not(fight, name, ability):
                yield cls(name, ability.name)

    @classmethod
    def choices(cls, fight: S, name: str) -> list[Choice]:
        """List them all for the picker of `use`, which shows only those that are open."""
        open_ = {move.ability: move.detail(fight) for move in cls.legal(fight, name)}
        return [
            Choice(k, open_.get(k, ""), listed=k in open_) for k in after_abilities(fight, name)
        ]

    @classmethod
    def offers(cls, fight: S, name: str) -> Iterator[Offer]:
        """Offer those that are open, leaving their keys to the game."""
        for move in cls.legal(fight, name):
            yield Offer("", f"{move.ability} {move.chance(fight)}".strip(), move.action, name)

    @classmethod
    def named(cls, ctx: CommandContext[S], name: str, ability: str) -> Self:
        """Read the rest of the move, once `use` has found that it is for an ability."""
        return cls(name, ability, ctx.number("times", "", 1, 99) if ctx.unread else None)

    @classmethod
    def barred(cls, fight: S, name: str) -> None:
        """It takes no turn."""

    def used(self, fight: S) -> Ability:
        return after_abilities(fight, self.name)[self.ability]

    def label(self, besides: str = "") -> str:
        return self.ability

    def detail(self, fight: S) -> str:
        return " · ".join(filter(None, (self.chance(fight), price(self.used(fight).cost))))

    def play(self, ctx: CommandContext[S]) -> None:
        ability, times = self.used(ctx.fight), self.times or 1
        if why := self.why_not(ctx.fight, self.name, ability, times):
            raise Refusal(Code.NOT_NOW, f"{self.name} cannot use {ability.name}: {why}.")
        use_ability(ctx, self.name, ability, times)
        if ability.to == "self":
            give_condition(ctx, self.name, ability, times)
        self.take_effect(ctx, ability.scaled(times), times)
