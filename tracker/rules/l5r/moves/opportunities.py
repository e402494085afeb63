"""Spending the opportunities of the latest check."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple, Self

from tracker.engine import turns
from tracker.engine.action import Choice
from tracker.engine.event import Event, Lines
from tracker.engine.events import ConditionGained
from tracker.engine.log import who
from tracker.engine.move import Move
from tracker.model.base import FighterName, Term
from tracker.model.errors import Bar, Code, Refusal
from tracker.model.memo import for_latest
from tracker.model.visibility import GMOnly, OwnerOnly
from tracker.rules.l5r.moves import checks, harm, tracks, wounds
from tracker.rules.l5r.moves.harm import CRITICAL_COST
from tracker.rules.l5r.moves.kinds import AtAnyTime
from tracker.rules.l5r.moves.positions import MovementGained
from tracker.rules.l5r.state.conditions import BRACED, DYING, EVASIVE, GUARDED, IGNORING, UNBALANCED
from tracker.rules.l5r.state.fight import Context, L5RFight
from tracker.rules.l5r.state.pending import Opening, Spare
from tracker.rules.l5r.state.skills import AIR, EARTH, FIRE, VOID, WATER
from tracker.views.log import arithmetic, aside

NOT_IGNORED = (DYING, GUARDED, EVASIVE, BRACED, IGNORING)


class Spent(Event[L5RFight], tag="opportunities-spent", heard=OwnerOnly):
    """A fighter spent opportunities."""

    name: FighterName
    amount: int
    on: Term
    whom: FighterName | None = None
    spare: Annotated[Spare | None, GMOnly]
    opening: Annotated[Opening | None, GMOnly]

    def apply(self, fight: L5RFight) -> L5RFight:
        return fight.replace(spare=self.spare, opening=self.opening)

    def describe(self, fight: L5RFight) -> Lines:
        amount = "an opportunity" if self.amount == 1 else f"{self.amount} opportunities"
        if self.amount:
            on = f": {self.on}" * bool(self.on) + f" ({self.whom})" * bool(self.whom)
            told = who(fight, self.name), f" spends {amount}{on}."
            yield aside(*told) if fight.is_told_aloud(self.name) else arithmetic(*told)


class Purchase(NamedTuple):
    """One thing that the opportunities at hand can buy."""

    word: str
    label: str
    does: str
    cost: int = 1
    choices: Sequence[str] = ()
    """The fighters or conditions of which one must be named."""


def opening(fight: L5RFight) -> Opening | None:
    """Find the hit that can still buy a critical."""
    found = fight.opening
    return found if found and not (fight.ended or fight.fighter(found.target).gone) else None


@for_latest
def purchases(fight: L5RFight) -> Sequence[Purchase]:
    spare = fight.spare
    if spare is None or fight.ended or not fight.fighter(spare.name).standing:
        return []
    return [way for way in _useful(fight, spare) if way.cost <= spare.left]


def _useful(fight: L5RFight, spare: Spare) -> Iterator[Purchase]:
    fighter = fight.fighter(spare.name)
    target = fight.fighter(spare.target) if spare.target else None
    others = [s for s in fight.fighters if s.standing and s is not fighter]
    if spare.strife and fighter.strife:
        yield Purchase("cancel", "−1 strife", "cancel 1 strife of this check")
    if (hit := opening(fight)) and hit.razor and spare.left > CRITICAL_COST:
        yield Purchase("deadlier", "deadlier", "+1 deadliness, for the critical")
    if spare.ring == AIR and not fighter.has(EVASIVE):
        yield Purchase("evade", "evade", "+2 TN on the next ranged attack against them", 2)
    if spare.ring == EARTH:
        if not fighter.has(BRACED):
            yield Purchase("brace", "brace", "−1 severity on their next critical")
        if allies := [s.name for s in others if s.side == fighter.side and s.strife]:
            yield Purchase("reassure", "reassure", "an ally loses 2 strife", choices=allies)
    if spare.ring == FIRE:
        if target and target.standing and not target.has(UNBALANCED):
            yield Purchase("unbalance", "unbalance", "+1 TN on the target's next check to resist")
        if others:
            others.sort(key=lambda s: (s is not target, s.side == fighter.side))
            whom = [s.name for s in others]
            yield Purchase("provoke", "provoke", "someone takes 2 strife", choices=whom)
    if spare.ring == WATER:
        if spare.absorbed and target and not target.gone:
            does = "1 more damage gets past resistance"
            yield Purchase("pierce", "+1 damage", does, 1 + spare.surplus)
        if fighter.fatigue:
            yield Purchase("rest", "−1 fatigue", "lose 1 fatigue")
        if fighter.strife:
            yield Purchase("settle", "−2 strife", "lose 2 strife")
        if fight.turn == fighter.name:
            yield Purchase("flow", "+1 band", "move a band more", 2)
    if spare.ring == VOID:
        held = (each for each in fighter.condition_names() if not each.startswith(NOT_IGNORED))
        if felt := [each for each in held if fighter.is_(each)]:
            yield Purchase(
                "ignore", "ignore", "ignore a condition until their next turn ends", 2, felt
            )


def pay(
    ctx: Context,
    name: str,
    cost: int,
    on: str = "",
    whom: str | None = None,
    deadlier: int = 0,
    **changes: object,
) -> None:
    """Spend opportunities. `changes` are what that does to further fields of the `Spare`."""
    spare = ctx.fight.spare
    spare = spare and spare.replace(left=max(spare.left - cost, 0), **changes)
    hit = ctx.fight.opening if spare and spare.left >= CRITICAL_COST else None
    hit = hit and hit.replace(severity=hit.severity + deadlier)
    kept = spare if spare and (spare.left or spare.later) else None
    ctx.emit(Spent(name=name, amount=cost, on=on, whom=whom, spare=kept, opening=hit))


class Spend(AtAnyTime, usage="spend A USE [WHOM]", summary="Spend the check's opportunities"):
    ASKS = "Who spends?"

    use: str
    whom: FighterName = ""
    """A fighter or a condition, if the use takes one."""

    @classmethod
    def who(cls, ctx: Context) -> str:
        if not purchases(ctx.fight):
            raise Refusal(Code.NOT_NOW, "No check has opportunities left that could buy anything.")
        return super().who(ctx)

    @classmethod
    def ways(cls, fight: L5RFight, name: str) -> Iterable[Self]:
        own = purchases(fight) if fight.spare and fight.spare.name == name else ()
        return (cls(name, way.word, each) for way in own for each in way.choices or [""])

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        spare, known = ctx.fight.spare, {way.word: way for way in purchases(ctx.fight)}
        assert spare
        if name != spare.name:
            raise Refusal(Code.NOT_NOW, f"The opportunities are {spare.name}'s.")
        choices = [Choice(way.word, way.does, columns=(str(way.cost),)) for way in known.values()]
        way = known[ctx.pick("use", f"{name} has {spare.left} to spend. On what?", choices)]
        which = "who" if all(map(ctx.fight.holds, way.choices)) else "which"
        title, choices = f"{way.does.capitalize()}: {which}?", [*map(Choice, way.choices)]
        whom = ctx.pick("choice", title, choices, skip_if_sole=True) if choices else ""
        return cls(name, way.word, whom)

    def _way(self, fight: L5RFight) -> Purchase:
        return next(way for way in purchases(fight) if way.word == self.use)

    def detail(self, fight: L5RFight) -> str:
        return self._way(fight).does

    def label(self, besides: str = "") -> str:
        return self.use if besides == self.whom else f"{self.use} {self.whom}".strip()

    def play(self, ctx: Context) -> None:
        fight, spare, name, whom = ctx.fight, ctx.fight.spare, self.name, self.whom
        assert spare
        way = self._way(fight)
        changes: dict[str, dict[str, Any]] = {
            "cancel": {"strife": spare.strife - 1},
            "pierce": {"absorbed": spare.absorbed - 1, "surplus": 0, "dulled": None},
            "deadlier": {"deadlier": 1},
        }
        pay(
            ctx,
            name,
            way.cost,
            way.does,
            whom if fight.holds(whom) else None,
            **changes.get(self.use, {}),
        )

        def give(to: str, condition: str, until: str | None = None, round_: int = 0) -> None:
            ctx.emit(ConditionGained(name=to, condition=condition, until=until, round=round_))

        target = spare.target or ""
        next_turn = turns.last_round(fight, name, int(fight.turn == name))
        effects: dict[str, Callable[[], None]] = {
            "cancel": lambda: tracks.strife(ctx, name, -1),
            "evade": lambda: give(name, EVASIVE),
            "brace": lambda: give(name, BRACED),
            "reassure": lambda: tracks.strife(ctx, whom, -2),
            "unbalance": lambda: give(target, UNBALANCED),
            "provoke": lambda: tracks.strife(ctx, whom, 2),
            "pierce": lambda: tracks.fatigue(ctx, target, 1),
            "rest": lambda: tracks.fatigue(ctx, name, -1),
            "settle": lambda: tracks.strife(ctx, name, -2),
            "flow": lambda: ctx.emit(MovementGained(name=name, bands=1)),
            "ignore": lambda: give(name, IGNORING + whom, f"end:{name}", next_turn),
        }
        if self.use in effects:
            effects[self.use]()
        if self.use == "pierce" and spare.dulled:
            wounds.wear(ctx, name, spare.dulled, -1)


class Critical(
    Move[L5RFight],
    usage="critical [resist=N]",
    summary="Buy a critical with the hit's two opportunities",
    menu=False,
    options=checks.RESISTING,
    rolls=True,
    applies=opening,
):
    @classmethod
    def who(cls, ctx: Context) -> str:
        if (hit := opening(ctx.fight)) is None or ctx.unread:
            advice = "inflict NAME N deals a critical outright."
            raise Refusal(Code.NOT_NOW, f"No hit has two opportunities to spend. {advice}")
        return hit.name

    @classmethod
    def barred(cls, fight: L5RFight, name: str) -> Bar | None:
        own = (hit := opening(fight)) and hit.name == name
        return None if own else Bar(Code.NOT_NOW, f"{name} has no hit to spend on.")

    def play(self, ctx: Context) -> None:
        harm.changes_are_the_resisters(ctx)
        hit = ctx.fight.opening
        assert hit
        pay(ctx, self.name, CRITICAL_COST, "a critical")
        harm.critical(ctx, hit.target, hit.severity, razor=hit.razor)
