"""Damage, healing, wear and critical injuries."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from tracker.engine import resources, tables
from tracker.engine.event import Event, Lines, Terms
from tracker.engine.events import ConditionEnded, ConditionGained
from tracker.engine.log import who
from tracker.model.base import FighterName, Term
from tracker.model.fighter import DEAD
from tracker.model.tables import NEVER, NOW, Row, subject_of
from tracker.model.visibility import OwnerOnly
from tracker.rules.forbidden_lands.moves import rolls
from tracker.rules.forbidden_lands.state.equipment import ARMOUR, MOUNT, WEAPON
from tracker.rules.forbidden_lands.state.fight import Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import (
    HORROR,
    ROUND,
    STRENGTH,
    TABLES,
    WILLPOWER,
    WITS,
    FLFighter,
    Injury,
)
from tracker.views.log import aside
from tracker.views.text import Span, line

IN_OUR_UNITS = {"minute": (6, ROUND), "week": (7, "day"), "month": (30, "day")}
A_DAY = {ROUND: 8640, "turn": 96, "hour": 24, "day": 1}


class Harmed(Event[FLFight], tag="harmed", heard=OwnerOnly):
    """A fighter lost or recovered points of an attribute."""

    name: FighterName
    attribute: Term
    amount: int
    """The points lost, or below zero those recovered."""
    left: int | None
    pushed: bool = False
    cause: Term = ""

    def apply(self, fight: FLFight) -> FLFight:
        damage = fight.fighter(self.name).damage
        damage = {**damage, self.attribute: damage.get(self.attribute, 0) + self.amount}
        return fight.change(self.name, damage={key: n for key, n in damage.items() if n > 0})

    def describe(self, fight: FLFight) -> Lines:
        if not self.amount and self.left == 0:
            return
        change = f"{abs(self.amount)} {self.attribute.title()}"
        verb, tone = ("recovers", "good") if self.amount < 0 else ("loses", "bad strong")
        deed = Span(f" {verb} {change}", tone)
        cause = " by pushing" if self.pushed else f" to {self.cause}" if self.cause else ""
        left = "" if self.left is None else f", leaving {self.left}"
        yield aside(who(fight, self.name), deed, cause, f"{left}.", unless=self.amount)

    def overheard(self, fight: FLFight, *, own: bool) -> Lines:
        yield line(f"{self.name} {'recovers' if self.amount < 0 else 'is hurt'}.")


class Worn(Event[FLFight], tag="worn", heard=OwnerOnly):
    """A weapon, a shield, armour or a helmet wore down, or a mount tired."""

    name: FighterName
    item: Term
    called: Term
    amount: int
    left: int

    def apply(self, fight: FLFight) -> FLFight:
        fighter = fight.fighter(self.name)
        if self.item == WEAPON:
            return fight.with_fighter(fighter.with_weapon(wear=fighter.weapon.wear + self.amount))
        gear = getattr(fighter, self.item)
        return fight.change(self.name, **{self.item: gear.replace(wear=gear.wear + self.amount)})

    def describe(self, fight: FLFight) -> Lines:
        change = f"wears by {self.amount}, to"
        if self.item == MOUNT:
            change = f"loses {self.amount} Agility, leaving"
        told = Span(f"'s {self.called} {change} {self.left}.", "warn")
        of_player = fight.holds(self.name) and fight.fighter(self.name).player
        yield aside(who(fight, self.name), told, unless=of_player or not self.left)


class Injured(Event[FLFight], tag="injured", heard=OwnerOnly):
    """A critical injury was suffered, described, treated, brought nearer to its limit or healed."""

    name: FighterName
    place: int
    """Which of the fighter's injuries it is. The one after the last is a new one."""
    injury: Injury | None
    how: Term
    rolled: bool = False
    """One that is described has only now had its d66."""

    def apply(self, fight: FLFight) -> FLFight:
        had = fight.fighter(self.name).injuries
        new = (self.injury,) if self.injury else ()
        return fight.change(self.name, injuries=(*had[: self.place], *new, *had[self.place + 1 :]))

    def describe(self, fight: FLFight) -> Lines:
        injury, tone = self.injury, "bad strong"
        if injury is None:
            told, tone = " is rid of a critical injury.", "good"
        elif self.how == "treated":
            told, tone = "'s life is saved.", "good strong"
        elif self.how != "suffered":
            told, tone = f"'s injury: {injury}.", "bad"
        elif injury.text:
            told = f" has a critical injury: {injury}."
        elif injury.number:
            told = f" has a critical injury: {injury.number} on the {injury.table} table."
        else:
            told, tone = " has a critical injury, on a table of the GM's choosing.", "bad"
        yield line(who(fight, self.name), Span(told, tone))

    def rolls(self) -> Iterator[tuple[str, Terms]]:
        if self.injury and self.injury.number and (self.rolled or self.how == "suffered"):
            yield self.name, Terms("d66", table=self.injury.table or "")


def suffer(ctx: Context, name: str, attribute: str, amount: int, **why: Any) -> None:
    """Deal damage, or heal it. No attribute goes below 0, so overkill need not be healed."""
    left = ctx.fight.fighter(name).left(attribute)
    if left is not None:
        amount = min(amount, left)
        left -= amount
    ctx.emit(Harmed(name=name, attribute=attribute, amount=amount, left=left, **why))


def pay_for_push(ctx: Context, name: str, attribute: str | None, banes: int) -> None:
    """Turn each 1 on the base dice into a point of damage, and one of Willpower."""
    if banes and attribute:
        suffer(ctx, name, attribute, banes, pushed=True)
        resources.gain(ctx, name, WILLPOWER, banes)


def wound(ctx: Context, name: str, attribute: str, amount: int, table: str | None) -> None:
    """Deal damage that brings a critical injury if it breaks Strength or Wits."""
    had = ctx.fight.fighter(name).left(attribute)
    suffer(ctx, name, attribute, amount)
    fighter = ctx.fight.fighter(name)
    if had and had <= amount and attribute in (STRENGTH, WITS) and not fighter.is_monster:
        # Without a table, the roll waits until the GM names one.
        table = HORROR if attribute == WITS else table
        new = Injury(table=table, number=rolls.d66(ctx, name, "critical", table) if table else None)
        event = Injured(name=name, place=len(fighter.injuries), injury=new, how="suffered")
        injure(ctx, event, row_of(ctx.fight, new))


def row_of(fight: FLFight, injury: Injury) -> Row | None:
    """Look an injury up in the GM's tables."""
    return tables.consulted(fight, injury.table or "").row(injury.number or 0)


def injure(ctx: Context, event: Injured, row: Row | None) -> None:
    """Note an injury with all that its row says, rolling the row's times."""
    if not (row and event.injury):
        ctx.emit(event)
        return
    changes = row.model_dump(include={"text", "dice", "on", "condition"} & row.model_fields_set)
    if "limit" in row.model_fields_set:
        limit = _rolled(ctx, row.limit)
        changes |= {"limit": limit[0], "unit": limit[1]} if limit else {"limit": None}
    if "heals" in row.model_fields_set:
        heals = _rolled(ctx, row.heals)
        changes["days"] = heals and ceil(heals[0] / A_DAY[heals[1]])
        changes["lasting"] = row.heals == NEVER
    ctx.emit(event.replace(injury=event.injury.replace(**changes)))
    for condition in filter(None, (row.condition, DEAD if row.limit == NOW else None)):
        ctx.emit(ConditionGained(name=event.name, condition=condition))


def _rolled(ctx: Context, time: str | None) -> tuple[int, str] | None:
    if (rolled := tables.rolled_time(ctx, time)) is None:
        return None
    factor, unit = IN_OUR_UNITS.get(rolled[1], (1, rolled[1]))
    return rolled[0] * factor, unit


def suffer_row(ctx: Context, name: str, table: str, face: int, row: Row) -> None:
    """Do what a row of any table says. One with a penalty or a time is kept as an injury."""
    critical = subject_of(table) in TABLES
    if not (critical or row.dice or row.limit or row.heals):
        tables.give_condition(ctx, name, table, face, row)
        return
    new = Injury(table=subject_of(table), number=face) if critical else Injury()
    place = len(ctx.fight.fighter(name).injuries)
    injure(ctx, Injured(name=name, place=place, injury=new, how="described"), row)


def end_conditions(ctx: Context, was: FLFighter, now: FLFighter) -> None:
    """End the conditions of the injuries that have healed."""
    left = {each.condition for each in now.injuries} | {DEAD}
    for condition in dict.fromkeys(each.condition for each in was.injuries):
        if condition and condition not in left and now.has(condition):
            ctx.emit(ConditionEnded(name=now.name, condition=condition))


def restore(ctx: Context, name: str, attribute: str, amount: int) -> None:
    if amount := min(amount, ctx.fight.fighter(name).damage.get(attribute, 0)):
        suffer(ctx, name, attribute, -amount)


def wear(ctx: Context, name: str, item: str, amount: int) -> int:
    """Wear a piece of gear down, and return what it could not take."""
    if not amount:
        return 0
    fighter = ctx.fight.fighter(name)
    kept = [each for each in fighter.gear if each.kind == item]
    called, left = (kept[0].called, kept[0].left) if kept else ("", 0)
    if item == MOUNT and fighter.mount:
        called, left = fighter.mount.name, fighter.mount.agility_left(ctx.fight.rulebook) or 0
    elif item == ARMOUR and fighter.natural_armour:
        return amount
    if taken := min(amount, left):
        ctx.emit(Worn(name=name, item=item, called=called, amount=taken, left=left - taken))
    return amount - taken


def count_down(ctx: Context) -> None:
    """Take a round off each limit that is counted in rounds. One that has run out kills."""
    for fighter in ctx.fight.fighters:
        for place, held in enumerate(fighter.injuries):
            if held.limit is None or held.unit != ROUND or ctx.fight.fighter(fighter.name).dead:
                continue
            if held.limit:
                nearer = held.replace(limit=held.limit - 1)
                ctx.emit(Injured(name=fighter.name, place=place, injury=nearer, how="counted"))
            else:
                ctx.emit(ConditionGained(name=fighter.name, condition=DEAD))
