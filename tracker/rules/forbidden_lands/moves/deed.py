"""What every action has in common: who may do it, what it costs, and its line in the log."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from tracker.effects.modifiers import Modifiers
from tracker.engine import turns
from tracker.engine.decision import GM
from tracker.engine.event import Event, Lines, Scores
from tracker.engine.log import who
from tracker.engine.move import Move
from tracker.engine.rolling import succeeded
from tracker.model.base import FighterName, Term, ZoneName
from tracker.model.errors import Bar, Code
from tracker.model.visibility import OwnerOnly, Public
from tracker.rules.forbidden_lands.moves import allowance, rolls
from tracker.rules.forbidden_lands.rolls.pools import TestOf
from tracker.rules.forbidden_lands.state.fight import ATTACKS, DEFENCES, GRAPPLE, Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import (
    AGILITY,
    EMPATHY,
    FAST,
    FREE,
    GRAPPLED,
    HELPLESS,
    PRONE,
    READIED,
    SLOW,
    STRENGTH,
    WITS,
    FLFighter,
)
from tracker.views.log import aside
from tracker.views.text import Span, dim, line, strong

Rule = Callable[[FLFight, FLFighter], str | None]
"""It says why a fighter cannot do something, if they cannot."""
SAME_ACTION, DECLARED = "the same action", "declared"
"""The speeds of a deed whose action has been spent already."""
UNANSWERED = "A blow is waiting for its answer."
LEFT_TO_THE_BROKEN = {
    STRENGTH: "crawl",
    AGILITY: "crawl",
    WITS: "run",
    EMPATHY: "lash out with a punch or a shove, or withdraw",
}
STEPS = {
    "close": "closes with",
    "part": "steps away from",
    "strike": "attacks",
    "frighten": "tries to frighten",
    "cast": "casts",
    "act": "acts",
}
"""The log's words for what is done within a move, and is no move of its own."""
IMPLIED = ("cast", "act", "draw", "get-up")
"""The deeds that a neighbouring line of the log tells, by what they do."""
BY_VERB: dict[str, type["Deed"]] = {}
"""Each kind of deed by its verb, under which events and rolls store it."""


def told_as(deed: str) -> str:
    return BY_VERB[deed].TOLD if deed in BY_VERB else STEPS.get(deed, deed)


class Acted(Event[FLFight], tag="acted", heard=Public):
    """A fighter used an action."""

    name: FighterName
    deed: Term
    speed: Term
    poise: tuple[Term, ...] = ()
    """What is readied, aimed or swung afterwards."""
    target: FighterName | None = None
    zone: ZoneName | None = None
    weapon: Term | None = None
    outcome: Term = ""
    """How its roll went, in a word or two."""
    in_vain: bool = False
    """It is a defence that cancelled nothing."""

    def apply(self, fight: FLFight) -> FLFight:
        fighter = fight.fighter(self.name)
        used = fighter.used + ((self.speed,) if self.speed in (FAST, SLOW) else ())
        sneaking = fighter.sneaking and bool(self.poise)
        moved = {"zone": self.zone, "cover": 0} if self.zone else {}
        fight = fight.change(
            self.name, used=used, poise=self.poise, free_attack=None, sneaking=sneaking, **moved
        )
        if fight.blow and self.deed in DEFENCES:
            # An attack is pushed before its defence is rolled.
            return fight.without_rolls_of(fight.blow.name).past_roll(self.name)
        fight = fight.past_roll(self.name)
        return fight.replace(blow=None) if fight.blow else fight

    def counted(self) -> Scores:
        return [(self.name, "attacks", int(self.deed in (*ATTACKS, "strike", "frighten")))]

    def describe(self, fight: FLFight) -> Lines:
        aim = who(fight, self.target) if self.target else self.zone or ""
        how = dim(f" ({', '.join(filter(None, (self.weapon, self.speed)))})")
        deed = told_as(self.deed)
        outcome = self.outcome and line(": ", strong("in vain" if self.in_vain else self.outcome))
        told = line(who(fight, self.name), f" {deed}", " " if aim else "", aim, how, outcome)
        # A bow that is no longer readied has been shot in the same action.
        poise = fight.fighter(self.name).poise if fight.holds(self.name) else ()
        implied = self.deed in IMPLIED or (self.deed == "ready" and READIED not in poise)
        yield aside(told, unless=outcome or not implied)


class FreeAttack(Event[FLFight], tag="free-attack", heard=Public):
    """A fighter was owed a free attack, or let it go."""

    name: FighterName
    target: FighterName
    owed: bool

    def apply(self, fight: FLFight) -> FLFight:
        return fight.change(self.name, free_attack=self.target if self.owed else None)

    def describe(self, fight: FLFight) -> Lines:
        if self.owed:
            a, b = who(fight, self.name), who(fight, self.target)
            yield line(a, " has a free attack on ", b, ".")
        else:
            yield aside(dim(f"{self.name} makes no free attack."))


class Concluded(Event[FLFight], tag="concluded", heard=OwnerOnly):
    """A push or a reroll turned a skill's roll into a success."""

    name: FighterName

    def describe(self, fight: FLFight) -> Lines:
        yield line(who(fight, self.name), Span(" succeeds.", "good"))


class Deed(Move[FLFight], cost=FAST, seat="trusted"):
    """An action on a fighter's turn. A simple one gives its row, `TOLD`, its `RULES` and `play`."""

    TOLD: ClassVar[str] = ""
    """The log's words for it, such as "gets up"."""
    RULES: ClassVar[Sequence[Rule]] = ()
    IF_BROKEN: ClassVar[Sequence[str]] = ()
    """The attributes in which one can be broken, and still do it."""
    IF_GRAPPLED: ClassVar[bool] = False
    IF_GRAPPLING: ClassVar[bool] = False
    NEEDS_FOE: ClassVar[bool] = False
    """A blow that has yet to land may take away the foe whom it needs."""
    MOVES_ON: ClassVar[bool] = True
    """It settles the blows that still wait for an answer."""

    def __init_subclass__(cls, **row: Any) -> None:
        super().__init_subclass__(**row)
        BY_VERB[cls.VERB] = cls
        cls.ASKS = f"Who is to {cls.VERB.replace('-', ' ')}?"

    @classmethod
    def unfit(cls, fight: FLFight, fighter: FLFighter) -> str | None:
        """Say why the fighter cannot do this even with an action to spare, if so."""
        name = fighter.name
        if fighter.has(HELPLESS):
            return f"{name} is helpless, and cannot act."
        for attribute in () if fighter.standing else fighter.broken_in:
            if attribute not in cls.IF_BROKEN:
                return f"{name} is broken, and can only {LEFT_TO_THE_BROKEN[attribute]}."
        if fighter.has(GRAPPLED) and not cls.IF_GRAPPLED:
            return f"{name} is grappled, and can only break free."
        if fighter.grappling and not cls.IF_GRAPPLING:
            return f"{name} is grappling {fighter.grappling}, and can only punch or let go."
        for rule in cls.RULES:
            if reason := rule(fight, fighter):
                return reason
        return None

    @classmethod
    def speed(cls, fighter: FLFighter) -> str:
        """Give what it costs before any ability."""
        return cls.ROW.cost or FREE

    @classmethod
    def price(cls, fight: FLFight, fighter: FLFighter, at_best: bool = False) -> str:
        return allowance.price(fight, fighter, cls.VERB, cls.speed(fighter), at_best)

    @classmethod
    def hindered(cls, fight: FLFight, fighter: FLFighter, at_best: bool = False) -> Bar | None:
        """Say why a fighter could not do this even on their turn."""
        if reason := cls.unfit(fight, fighter):
            return Bar(Code.CANNOT_ACT, reason)
        reason = allowance.lacks(fight, fighter, cls.price(fight, fighter, at_best))
        return Bar(Code.NO_ACTION_LEFT, reason) if reason else None

    @classmethod
    def barred(cls, fight: FLFight, name: str) -> Bar | None:
        fighter = fight.fighter(name)
        if bar := turns.barred(fight, fighter) or held_up(fight) or cls.hindered(fight, fighter):
            return bar
        for blow in fight.pending:
            # A grapple that has yet to land would leave its maker only a punch.
            if cls.NEEDS_FOE or name == blow.target or (name, GRAPPLE) == (blow.name, blow.deed):
                return Bar(Code.NOT_NOW, UNANSWERED)
        return None

    @classmethod
    def check(cls, ctx: Context, name: str) -> None:
        """Refuse less than `barred` does: the GM may move on, and an ability may cut the price."""
        fighter = ctx.fight.fighter(name)
        turns.check_turn(ctx, fighter)
        turns.refuse(ctx, name, cls.hindered(ctx.fight, fighter, at_best=True))
        forgo(ctx)

    @classmethod
    def read_other(cls, ctx: Context, name: str, title: str) -> str:
        """Read whom it is aimed at. A picker lists those of the `ways`, and anyone can be typed."""
        ways = cls.ways(ctx.fight, name)
        offered = {other: way.detail(ctx.fight) for way in ways for _, other in way.aims()}
        return ctx.other(ctx.fight.fighter(name), title, offered).name

    def charge(self, ctx: Context, rolled: Modifiers | None = None) -> str:
        speed = self.speed(ctx.fight.fighter(self.name))
        return allowance.charge(ctx, self.name, self.VERB, speed, rolled)

    def spend(self, ctx: Context, rolled: Modifiers | None = None, **details: Any) -> None:
        """Use the action, and log the deed."""
        spend(ctx, self.name, self.VERB, self.charge(ctx, rolled), **details)

    def attempt(
        self, ctx: Context, title: str, test_of: TestOf, target: str | None = None, **how: Any
    ) -> None:
        """Spend the action on a roll, which `succeed` follows up now or after a push."""
        test, fell = rolls.roll(ctx, self.name, title, test_of, **how)
        self.spend(ctx, test.modifiers, target=target, outcome=rolls.verdict(test, fell))
        rolls.record(ctx, self.VERB, test, fell, target=target)
        if fell.successes >= test.needs:
            self.succeed(ctx, self.name, target)
            succeeded(ctx, test.modifiers)

    @classmethod
    def succeed(cls, ctx: Context, name: str, target: str | None) -> None:
        ctx.emit(Concluded(name=name))


def held_up(fight: FLFight, name: str = "") -> Bar | None:
    """Say what play must wait for once there are seats, so that none forfeits another's answer."""
    if not fight.trusted:
        return None
    # To wait for a hidden foe would give them away.
    unseen = {f.name for f in fight.fighters if f.hidden and f.side not in fight.trusted}
    if any(unseen.isdisjoint(blow.pair) for blow in fight.pending):
        return Bar(Code.NOT_NOW, UNANSWERED)
    seen = (f for f in fight.fighters if unseen.isdisjoint((f.name, f.free_attack)))
    owed = [f.name for f in seen if f.free_attack]
    return Bar(Code.NOT_NOW, "A free attack comes first.") if owed and name not in owed else None


def requires(holds: Callable[[FLFighter], object], reason: str) -> Rule:
    """Make a rule, whose reason may name the fighter as {name} and their {weapon}."""
    return lambda fight, f: None if holds(f) else reason.format(name=f.name, weapon=f.weapon.name)


UPRIGHT = requires(lambda f: not f.has(PRONE), "{name} is prone, and must get up first.")


def in_melee(fight: FLFight, fighter: FLFighter) -> str | None:
    return None if fight.holders(fighter) else f"{fighter.name} has no enemy at arm's length."


def spend(ctx: Context, name: str, deed: str, speed: str, **details: Any) -> None:
    speed = speed if ctx.fight.round else FREE
    ctx.emit(Acted(name=name, deed=deed, speed=speed, **details))


def forgo(ctx: Context, name: str = GM) -> None:
    """Drop one fighter's free attack, or by default all that were not made at once."""
    for fighter in ctx.fight.fighters:
        if fighter.free_attack and name in (GM, fighter.name):
            ctx.emit(FreeAttack(name=fighter.name, target=fighter.free_attack, owed=False))
