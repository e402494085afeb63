"""Hits, damage and criticals."""

from tracker.effects.modifiers import NOTHING, lasting_sum
from tracker.effects.tally import Tally
from tracker.engine.changes import change_options
from tracker.engine.event import Event, Lines, Scores, attack_scores
from tracker.engine.events import ConditionEnded
from tracker.engine.log import who
from tracker.model.base import FighterName
from tracker.model.errors import Code, Refusal
from tracker.model.visibility import OwnerOnly
from tracker.rules.l5r.duel import turns as duel_turns
from tracker.rules.l5r.moves import checks, tracks, wounds
from tracker.rules.l5r.rolls.pools import Attempt
from tracker.rules.l5r.state.conditions import BRACED, BURNING, ENRAGED, INCAPACITATED, UNCONSCIOUS
from tracker.rules.l5r.state.fight import Context, L5RFight
from tracker.rules.l5r.state.fighter import L5RFighter
from tracker.rules.l5r.state.pending import Hit, Opening
from tracker.rules.l5r.state.skills import EARTH
from tracker.views.log import arithmetic, detail
from tracker.views.text import Span, dim, line

CRITICAL = "critical"
SEVERITY_CHANGES = {UNCONSCIOUS: 10, ENRAGED: 2, BRACED: -1}
BURN = 3
CRITICAL_COST = 2


class Struck(Event[L5RFight], tag="struck"):
    """A strike hit or missed."""

    name: FighterName
    target: FighterName
    damage: Tally | None
    """The damage and its parts, or None for a miss."""
    opening: int | None = None
    """The severity of the critical that the opportunities can buy."""
    deadliness: Tally = Tally()
    razor: bool = False
    told: bool = False
    """The action's first line has already given the outcome."""
    finishing: bool = False
    """It deals no damage, and its deadliness is the severity of a critical."""

    def apply(self, fight: L5RFight) -> L5RFight:
        if self.opening is None:
            return fight
        hit = Opening.shared(
            name=self.name, target=self.target, severity=self.opening, razor=self.razor
        )
        return fight.replace(opening=hit)

    def counted(self) -> Scores:
        return attack_scores(self.name, self.target, self.damage is not None)

    def describe(self, fight: L5RFight) -> Lines:
        if self.damage is None:
            yield from () if self.told else [detail("A miss.")]
            return
        if self.finishing:
            yield arithmetic(self.deadliness.explained("Finishing blow {}"))
            return
        damage, sums = max(self.damage.total, 0), dim(f" = {self.damage}")
        hit = line(who(fight, self.target), f" is hit for {damage}", sums)
        # Damage that gets through has a line of its own.
        yield arithmetic(hit) if self.told or damage else hit
        if len(self.deadliness.parts) > 1:
            yield arithmetic(self.deadliness.explained("Deadliness {}"))
        if self.opening is not None:
            yield arithmetic(dim(f"Two opportunities can buy a critical of {self.opening}."))

    def overheard(self, fight: L5RFight, *, own: bool) -> Lines:
        told = "A miss." if self.damage is None else f"{self.target} is hit."
        yield arithmetic(told) if self.told else line(told)


class CriticalTaken(Event[L5RFight], tag="imperilled", heard=OwnerOnly):
    """A critical, before the check that resists it."""

    name: FighterName
    severity: int

    def apply(self, fight: L5RFight) -> L5RFight:
        return fight.replace(opening=None)

    def describe(self, fight: L5RFight) -> Lines:
        yield line(
            who(fight, self.name), Span(f" takes a critical of {self.severity}", "bad strong")
        )

    def overheard(self, fight: L5RFight, *, own: bool) -> Lines:
        yield line(f"{self.name} takes a critical.")


class CriticalResisted(Event[L5RFight], tag="resisted", heard=OwnerOnly):
    """A critical's severity was settled by the check against it."""

    name: FighterName
    severity: Tally

    def describe(self, fight: L5RFight) -> Lines:
        # A severity that differs from the critical's own is what the table hears.
        told = detail if any(amount for _, amount in self.severity.parts[1:]) else arithmetic
        yield told(self.severity.explained("Severity {}"))


def resistance(
    fight: L5RFight, fighter: L5RFighter, more: Tally, *, supernatural: bool = False
) -> Tally:
    """Add up what comes off damage, with `more` from the abilities of the roll. It is negative."""
    parts = [("resistance", fighter.resistance(supernatural=supernatural)), *more.parts]
    if not supernatural:
        parts += lasting_sum(fight, fighter, "armour").parts
    if Tally.of(*parts).total <= 0:
        return NOTHING
    return Tally.of(*[(name, -amount) for name, amount in parts])


def suffer(
    ctx: Context, name: str, damage: int, severity: int, cause: str = "", *, razor: bool = False
) -> None:
    """Deal damage as fatigue, or as a critical of this severity to one who can take no more."""
    fighter = ctx.fight.fighter(name)
    if damage and fighter.helpless and not fighter.gone:
        critical(ctx, name, severity, razor=razor)
    else:
        tracks.fatigue(ctx, name, damage, cause)


def critical(ctx: Context, name: str, severity: int, *, razor: bool = False) -> None:
    fighter = ctx.fight.fighter(name)
    changes = ((what, n) for what, n in SEVERITY_CHANGES.items() if fighter.is_(what))
    left = Tally.of((CRITICAL, severity), *changes)
    lead = CriticalTaken(name=name, severity=max(left.total, 0))
    # A minion makes no check, unless the table has made one for it.
    if fighter.minion and ctx.scoped(checks.RESIST) not in ctx.options:
        ctx.emit(lead)
        below_check = len(ctx.events)
    else:
        needed = max(left.total - wounds.LEAST_WOUND, 0)
        attempt = Attempt(checks.RESIST, "fitness", 1, also=(CRITICAL,), needed_bonus=needed)
        title = f"{name} resists a critical of {lead.severity}"
        rolled = checks.roll(ctx, name, title, attempt, checks.RESIST)
        below_check = checks.record(ctx, rolled, lead)
        left = left.plus(*rolled.modifiers.effect("deadliness").parts)
        if rolled.check.bonus is not None:
            left = left.plus(("resisted", -min(1 + rolled.check.bonus, max(left.total, 0))))
    left = left.plus(("never below 0:", max(-left.total, 0)))
    ctx.emit(CriticalResisted(name=name, severity=left), above=below_check)
    if fighter.has(BRACED):
        ctx.emit(ConditionEnded(name=name, condition=BRACED))
    if fighter.minion:
        tracks.fatigue(ctx, name, left.total)
        return
    wounds.deal(ctx, name, left.total, razor=razor)
    if fighter.is_(INCAPACITATED) and not ctx.fight.fighter(name).gone:
        wounds.give(ctx, name, UNCONSCIOUS)


def hit(
    ctx: Context, name: str, at: str, blow: Hit, opportunities: int, place: int | None = None
) -> None:
    """Land a hit. No critical is offered on top of one that it deals.

    A strike gives the `place` in the log for the hit's sums, below the line that told of it.
    """
    if ctx.fight.finisher == name:
        blow = blow.replace(finishing=True)
    if duel_turns.interrupts(ctx.fight, name, at):
        duel_turns.hold(ctx, name, hit=blow, opportunities=opportunities)
        return
    target, damage = ctx.fight.fighter(at), blow.dealt.plus(*blow.armour.parts)
    rage = SEVERITY_CHANGES[ENRAGED] if ctx.fight.fighter(name).is_(ENRAGED) else 0
    deadliness = blow.severity.plus((ENRAGED, rage))
    severity = max(deadliness.total, 0)
    if blow.finishing:
        struck = Struck(name=name, target=at, damage=Tally(), deadliness=deadliness, finishing=True)
        ctx.emit(struck, above=place)
        critical(ctx, at, severity, razor=blow.razor)
        return
    harmed = max(damage.total, 0)
    at_once = harmed and target.helpless
    immune = target.object or (target.known_stance == EARTH and target.standing)
    offered = opportunities >= CRITICAL_COST and not (immune or at_once)
    if offered:
        after = target.replace(fatigue=target.fatigue + harmed).with_derived(ctx.fight.rulebook)
        offered = not after.gone
    struck = Struck(
        name=name,
        target=at,
        damage=damage,
        opening=severity if offered else None,
        deadliness=deadliness if offered or at_once else NOTHING,
        razor=blow.razor,
        told=place is not None,
    )
    ctx.emit(struck, above=place)
    if harmed:
        suffer(ctx, at, harmed, severity, razor=blow.razor)


def burn(ctx: Context, name: str) -> None:
    """Deal what an action costs one who is burning."""
    tracks.strife(ctx, name, BURN)
    if (damage := BURN + resistance(ctx.fight, ctx.fight.fighter(name), Tally()).total) > 0:
        with ctx.rolling_for(name):
            suffer(ctx, name, damage, BURN, BURNING)


def changes_are_the_resisters(ctx: Context) -> None:
    """Take `dice=` and its like for `resist.dice=`, in a command that has no other roll."""
    for key in (*change_options(L5RFight), *checks.ADVANTAGES, *checks.KEEPING):
        if key in ctx.options and ctx.seat:
            raise Refusal(Code.NOT_ALLOWED, f"A seat cannot give {key}= here.")
        if key in ctx.options:
            ctx.options[f"{checks.RESIST}.{key}"] = ctx.options.pop(key)
