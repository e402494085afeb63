"""From damage to a wound, and Tax."""

from typing import Annotated

from tracker.engine.event import Event, Lines
from tracker.engine.log import who
from tracker.model.base import FighterName, Term
from tracker.model.visibility import GMOnly, OwnerOnly
from tracker.rules.burning_wheel.state import wounds
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import BWFighter, Severity
from tracker.rules.burning_wheel.state.wounds import SUPERFICIAL
from tracker.views.text import Span, line


class HitTaken(Event[BWFight], tag="hit-taken"):
    """A hit whose wound is left to the GM."""

    name: FighterName
    text: Annotated[str, GMOnly]

    def apply(self, fight: BWFight) -> BWFight:
        hits = fight.fighter(self.name).pending.hits
        return fight.change_pending(self.name, hits=(*hits, self.text))

    def describe(self, fight: BWFight) -> Lines:
        yield line(who(fight, self.name), f" takes the {self.text}. The GM names the wound.")


class Wounded(Event[BWFight], tag="wounded", heard=OwnerOnly):
    """A fighter was wounded, or a hit was found to do no harm."""

    name: FighterName
    severity: Severity | None
    calls_for_steel: bool = False
    settles_hit: bool = False
    penalty: Term | None = None
    """What all the wounds cost after this one."""

    def apply(self, fight: BWFight) -> BWFight:
        return fight.with_fighter(self.dealt_to(fight.fighter(self.name)))

    def dealt_to(self, hurt: BWFighter) -> BWFighter:
        pending = hurt.pending.replace(
            hits=hurt.pending.hits[self.settles_hit :],
            owes_steel=hurt.pending.owes_steel or self.calls_for_steel,
        )
        wounds = (*hurt.wounds, *filter(None, [self.severity]))
        shrugged = hurt.shrugged and self.severity != SUPERFICIAL
        return hurt.replace(pending=pending, wounds=wounds, shrugged=shrugged)

    def describe(self, fight: BWFight) -> Lines:
        if self.severity is None:
            yield line(who(fight, self.name), " is unhurt.")
            return
        cost = self.penalty
        if cost is None and fight.holds(self.name):
            cost = fight.fighter(self.name).penalty
        wound = Span(f"{self.severity} wound", "bad strong")
        now = f", now {cost}" if cost and self.severity != wounds.MORTAL else ""
        steel = " It calls for Steel." if self.calls_for_steel else ""
        yield line(who(fight, self.name), " takes a ", wound, now, f".{steel}")

    def overheard(self, fight: BWFight, *, own: bool) -> Lines:
        yield line(f"{self.name} is {'wounded' if self.severity else 'unhurt'}.")


class Healed(Event[BWFight], tag="healed", heard=OwnerOnly):
    """A wound was taken off."""

    name: FighterName
    severity: Term

    def apply(self, fight: BWFight) -> BWFight:
        hurt = fight.fighter(self.name)
        latest_first = list(reversed(hurt.wounds))
        latest_first.remove(self.severity)
        hurt = hurt.replace(wounds=tuple(reversed(latest_first)))
        mending = tuple(each for each in hurt.wound_states if each in hurt.mending)
        return fight.with_fighter(hurt.replace(mending=mending))

    def describe(self, fight: BWFight) -> Lines:
        yield line(who(fight, self.name), f" is rid of a {self.severity} wound.")


class Taxed(Event[BWFight], tag="taxed", heard=OwnerOnly):
    """A caster lost dice of Forte, or got them back."""

    name: FighterName
    change: int

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change(self.name, tax=fight.fighter(self.name).tax + self.change)

    def describe(self, fight: BWFight) -> Lines:
        if self.change > 0:
            spent = fight.holds(self.name) and not fight.fighter(self.name).tracks.get("forte", 1)
            faints = " With none left, they pass out, and any more Tax is damage." if spent else ""
            told = f" is Taxed: −{self.change}D of Forte.{faints}"
            yield line(who(fight, self.name), Span(told, "warn"))
        elif self.change:
            yield line(who(fight, self.name), f" recovers {-self.change}D of Tax.")


def suffer(ctx: Context, target: BWFighter, damage: int | None, hit: str) -> None:
    """Read damage against the tolerances. If either is not on record, the GM names the wound."""
    if damage is None or (scale := target.wound_scale) is None:
        text = hit if damage is None else f"{hit}, for {wounds.shaded(damage)} damage"
        ctx.emit(HitTaken(name=target.name, text=text))
    else:
        inflict(ctx, target, wounds.severity_of(damage, scale))


def inflict(
    ctx: Context,
    target: BWFighter,
    severity: str | None,
    *,
    settles_hit: bool = False,
) -> None:
    wounded = Wounded(name=target.name, severity=severity, settles_hit=settles_hit)
    after = wounded.dealt_to(ctx.fight.fighter(target.name)).with_derived(ctx.fight.rulebook)
    shocking = severity not in (None, SUPERFICIAL)
    steel = after.standing and after.fights and shocking and bool(ctx.fight.round)
    ctx.emit(wounded.replace(calls_for_steel=steel, penalty=after.penalty))
