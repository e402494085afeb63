"""From a hit to its damage: the grade, the shield and the armour."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from tracker.effects.modifiers import (
    ADJUSTED,
    Modifiers,
    RollDescription,
    collect,
    lasting_sum,
)
from tracker.effects.tally import Tally
from tracker.engine.action import Choice, Question, Tweak
from tracker.engine.decision import GM
from tracker.engine.event import Event, Lines, Terms
from tracker.engine.log import who
from tracker.engine.rolling import Prospect, RollPrompt, make_roll
from tracker.model import faults, names
from tracker.model.base import FighterName, Term
from tracker.model.errors import Code, Refusal
from tracker.model.visibility import OwnerOnly
from tracker.rules.burning_wheel.moves import harm
from tracker.rules.burning_wheel.rolls import probability
from tracker.rules.burning_wheel.rolls.dice import Pool, Roll, obstacle
from tracker.rules.burning_wheel.rolls.marks import added
from tracker.rules.burning_wheel.state import armour, wounds
from tracker.rules.burning_wheel.state.armour import Location
from tracker.rules.burning_wheel.state.equipment import GRADES, UsualDamage, Weapon
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import BWFighter
from tracker.rules.burning_wheel.views.words import fell
from tracker.views.log import arithmetic, detail
from tracker.views.text import Span, dim, line, strong

OPTIONS = ("armour", "ones")
FIGURES = "figures"
CALLED_SHOT = 1
"""The extra successes that it costs to move a hit."""


class Graded(Event[BWFight], tag="graded"):
    """A hit was found to be incidental, mark or superb."""

    grade: Term
    die: int | None
    damage: int | None
    changes: Tally = Tally()
    """What was added to the weapon's damage."""
    estimated: bool = False
    """The weapon's figures are the tracker's own guess."""
    on_player: bool = False

    def describe(self, fight: BWFight) -> Lines:
        die = line(dim("die "), str(self.die), dim(" → ")) if self.die else ""
        # A guess that may wound a player's character is not folded away with the arithmetic.
        yield (detail if self.estimated and self.on_player else arithmetic)(
            die,
            strong(self.grade),
            f", {wounds.shaded(self.damage)} damage" if self.damage is not None else "",
            dim(f" (with {self.changes})" if self.changes.parts else ""),
            Span(" (estimated)", "warn") if self.estimated else "",
        )


class DamageGiven(Event[BWFight], tag="damage-given"):
    """The GM gave the figures of a weapon, in place of an estimate."""

    figures: UsualDamage

    def apply(self, fight: BWFight) -> BWFight:
        others = (each for each in fight.given_damage if each.name != self.figures.name)
        return fight.replace(given_damage=(*others, self.figures))

    def describe(self, fight: BWFight) -> Lines:
        yield line(f"From now on, the {self.figures.name} has {self.figures.worded}.")


class Warded(Event[BWFight], tag="warded", heard=OwnerOnly):
    """A shield or armour was rolled against a hit."""

    name: FighterName
    by: Literal["shield", "armour"]
    roll: Roll
    ob: Tally
    held: bool
    location: Location | None = None

    def describe(self, fight: BWFight) -> Lines:
        if self.held:
            yield line(who(fight, self.name), Span(f"'s {self.by} holds.", "good"))
        pool, place = self.roll.pool, f" on the {self.location}" if self.location else ""
        parts = dim(f" ({pool.dice})" if len(pool.dice.parts) > 1 else "")
        yield arithmetic(
            f"{self.name}'s {self.by}: {pool.size}", parts, f"{place} at ", obstacle(self.ob)
        )
        yield arithmetic(fell(self.roll), "" if self.held else ": it fails")

    def overheard(self, fight: BWFight, *, own: bool) -> Lines:
        return [detail(f"{self.name}'s {self.by} holds.")] if self.held else []

    def rolls(self) -> Iterable[tuple[str, Terms]]:
        return [(self.name, self.roll.pool.terms(self.ob))]


class ArmourWorn(Event[BWFight], tag="armour-worn", heard=OwnerOnly):
    """Armour lost dice to the 1s that it rolled."""

    name: FighterName
    location: Location
    lost: int
    left: int

    def apply(self, fight: BWFight) -> BWFight:
        wear = added(fight.fighter(self.name).armour_wear, self.location, self.lost)
        return fight.change(self.name, armour_wear=wear)

    def describe(self, fight: BWFight) -> Lines:
        wear = f"The armour wears: {self.left}D left on the {self.location}."
        on_player = fight.holds(self.name) and fight.fighter(self.name).player
        yield (detail if on_player else arithmetic)(Span(wear, "warn"))


def aimed_at(ctx: Context) -> str | None:
    typed = ctx.options.get(ctx.scoped("at"))
    return names.match(typed, armour.LOCATIONS, "location") if typed else None


def location_key(ctx: Context, target: BWFighter) -> Iterator[Tweak]:
    if len({*map(target.armour_at, armour.LOCATIONS)}) > 1:
        now = aimed_at(ctx) or target.offered_location
        after = armour.LOCATIONS[(armour.LOCATIONS.index(now) + 1) % len(armour.LOCATIONS)]
        yield Tweak("t", f"at the {now} ({target.armour_at(now)}D)", ctx.scoped("at"), after)


def land(ctx: Context, modifiers: Modifiers, extra: int, *, ask: bool) -> None:
    """Resolve a hit that had `extra` successes over its Ob. With `ask`, its die is asked for."""
    assert modifiers.roll.target
    fighter = ctx.fight.fighter(modifiers.roll.fighter.name)
    target = ctx.fight.fighter(modifiers.roll.target.name)
    usual = _usual_damage(ctx, fighter, target)
    weapon, location = fighter.weapon.with_damage(usual), target.offered_location
    if (called := aimed_at(ctx)) and called != location and extra >= CALLED_SHOT:
        location, extra = called, extra - CALLED_SHOT
    die = None if weapon.melee else die_of_fate(ctx, fighter.name, weapon, ask)
    grade = min(extra // weapon.add, len(GRADES) - 1) if die is None else weapon.grade_of(die)
    figures = weapon.damage_for(fighter.stats.get("power"))
    damage = max(figures[grade] + modifiers.damage.total, 0) if figures else None
    ctx.emit(
        Graded(
            grade=GRADES[grade],
            die=die,
            damage=damage,
            changes=modifiers.damage,
            estimated=bool(figures and usual and usual.estimate),
            on_player=target.player,
        )
    )
    if weapon.melee and _blocked(ctx, target, fighter, weapon.va):
        return
    if not armour_holds(ctx, target, fighter, weapon.va, location, modifiers.effect("armour")):
        hit = f"{GRADES[grade]} hit from {fighter.name}'s {weapon.name}"
        harm.suffer(ctx, target, damage, hit)


def _usual_damage(ctx: Context, fighter: BWFighter, target: BWFighter) -> UsualDamage | None:
    """Find the figures for a weapon that lacks its own, asking before an estimate hits a player."""
    usual, key = ctx.fight.damage_of(fighter.weapon), ctx.scoped(FIGURES)
    if usual is None:
        return None
    if key in ctx.options:
        given = _read_figures(ctx.fight, usual, ctx.options[key])
        if given != usual:
            ctx.emit(DamageGiven(figures=given))
        return given
    at_stake = ctx.guided and usual.estimate and target.player and not ctx.action.seat
    if at_stake and fighter.weapon.with_damage(usual).damage_for(fighter.stats.get("power")):
        title = f"The {usual.name} hits {target.name}. What are its figures in your book?"
        raise Question(
            title,
            action=ctx.action,
            title=title,
            known=[Choice(_typed(usual), "our estimate", usual.worded)],
            notes=[line(dim("The answer is kept for the party's later fights too."))],
            entry=_wanted(usual),
            example=_typed(usual),
            option=key,
            who=GM,
        )
    return usual


def _wanted(usual: UsualDamage) -> str:
    return "/".join((*(GRADES if usual.damage else ("power",)), "VA"))


def _typed(usual: UsualDamage) -> str:
    return "/".join(map(str, (*(usual.damage or (usual.power,)), usual.va)))


def _read_figures(fight: BWFight, usual: UsualDamage, typed: str) -> UsualDamage:
    *figures, va = re.split(r"[ ,/]+", typed.strip())
    if len(figures) != len(usual.damage or (usual.power,)):
        advice = f"Type its {_wanted(usual)}, such as {_typed(usual)}."
        raise Refusal(Code.BAD_INPUT, f'"{typed}" are not figures for the {usual.name}. {advice}')
    given = {"damage": figures} if usual.damage else {"power": figures[0]}
    table = {"name": usual.name, "va": va, **given}
    return faults.read(UsualDamage, table, fight.reading_context())


def die_of_fate(ctx: Context, name: str, weapon: Weapon, ask: bool) -> int:
    """Roll the die that grades a missile's hit, or take the table's."""
    title = "One die: how good is the hit?"
    bands = dim(f"A mark from {weapon.mark_from}, superb from {weapon.superb_from}")
    typed = ctx.typed_roll(
        "die", title, lambda: [line(bands)], who=name, ask=ask, what="face", span=(1, 6)
    )
    return ctx.dice.roll(6) if typed is None else typed


def _blocked(ctx: Context, target: BWFighter, by: BWFighter, va: int) -> bool:
    if not target.shield and ctx.scoped("block") not in ctx.options:
        return False
    title = f"{target.name} blocks {by.name} with the shield"
    return _ward(ctx, target, by, title, Tally.of(("Shield", target.shield)), va).held


def armour_holds(
    ctx: Context,
    target: BWFighter,
    by: BWFighter,
    va: int,
    location: str,
    changes: Tally,
) -> bool:
    """Roll the armour at a location, with the `changes` that the attack's abilities make to it."""
    worn = target.armour_at(location)
    own = lasting_sum(ctx.fight, target, "armour")
    dice = Tally.of(("Armour", worn), *own.parts, *changes.parts)
    if dice.total <= 0 and ctx.scoped("armour") not in ctx.options:
        return False
    title = f"{target.name}'s {location} armour against {by.name}"
    warded = _ward(ctx, target, by, title, dice, va, location)
    roll = warded.roll
    ones = ctx.count("ones") if roll.faces is None else roll.faces.count(1)
    if ones and not roll.pool.unknown and ones + roll.successes > roll.pool.count:
        why = f"{roll.pool.size} cannot give {roll.successes} successes and {ones} ones."
        raise Refusal(Code.BAD_INPUT, why)
    if lost := min(_wear(ctx, target, ones), worn):
        ctx.emit(ArmourWorn(name=target.name, location=location, lost=lost, left=worn - lost))
    return warded.held


def _wear(ctx: Context, target: BWFighter, ones: int) -> int:
    if ones and target.armour_quality == armour.SUPERIOR:
        return int(ctx.dice.roll(6) == 1)
    return ones if target.armour_quality == armour.POOR else min(ones, 1)


def _ward(
    ctx: Context,
    target: BWFighter,
    by: BWFighter,
    title: str,
    dice: Tally,
    va: int,
    location: str | None = None,
) -> Warded:
    """Roll the armour at a location, or with none the shield."""
    key = "armour" if location else "block"
    held = len(ctx.fight.fighter(target.name).adjustments)

    def work_out(fight: BWFight) -> Prospect[tuple[Pool, Tally]]:
        wearer = fight.fighter(target.name)
        found = collect(fight, RollDescription((key,), wearer, by, wearer.weapon, passive=True))
        # The fighter does nothing for it, so only what was typed for this very roll counts.
        typed = wearer.adjustments[held:]
        more, harder = [], []
        for each in typed:
            more.append((each.why or ADJUSTED, each.dice))
            harder.append((each.why or ADJUSTED, each.difficulty))
        pool = Pool.shared(
            dice=dice.plus(*found.dice.parts, *found.effect("armour").parts, *more),
            unknown=None if dice.parts else key.title(),
            rerolls=found.effect("rerolls").total,
        )
        ob = Tally.of(("base", 1), ("VA", va), *found.difficulty.parts, *harder)

        def prompt() -> RollPrompt:
            option, now = ctx.scoped(f"{key}.dice"), sum(each.dice for each in typed)
            keys = [Tweak(k, "dice", option, f"{now + n:+}") for k, n in (("+", 1), ("-", -1))]
            notes, chance = [obstacle(ob), pool.explained()], probability.chance(pool, ob.total)
            return RollPrompt(notes, pool.terms(ob), chance, tweaks=keys)

        most = 30 if pool.unknown else pool.count
        return Prospect((pool, ob), found, prompt, not pool.unknown, most)

    figures = ("ones",) if location else ()
    prospect, typed = make_roll(ctx, target.name, title, work_out, key=key, figures=figures)
    pool, ob = prospect.pool
    roll = pool.rolled(ctx.dice, typed)
    event = Warded(
        name=target.name,
        by="armour" if location else "shield",
        roll=roll,
        ob=ob,
        held=roll.successes >= ob.total,
        location=location,
    )
    ctx.emit(event)
    return event
