"""What any action entails."""

from operator import attrgetter

from tracker.engine import events, turn_events, turns
from tracker.engine.event import Event, Lines
from tracker.engine.log import who
from tracker.engine.roll_events import Adjusted
from tracker.model.abilities import Adjustment
from tracker.model.base import FighterName, Term
from tracker.model.errors import Code, Refusal
from tracker.model.squares import square_name
from tracker.model.visibility import OwnerOnly
from tracker.rules.l5r.duel import flow as duel_flow
from tracker.rules.l5r.moves import harm, initiative, positions
from tracker.rules.l5r.moves.initiative import TurnsDropped
from tracker.rules.l5r.moves.positions import Banded, BandsGiven, Handled, Walked
from tracker.rules.l5r.moves.turn import Acted, StanceTaken
from tracker.rules.l5r.moves.wounds import Marked
from tracker.rules.l5r.state import conditions, setup
from tracker.rules.l5r.state.conditions import BURNING, DEPARTED, DYING, INCAPACITATED
from tracker.rules.l5r.state.fight import Context, L5RFight
from tracker.rules.l5r.state.skills import ATTACK, MOVEMENT, SCHEME, SUPPORT, VOID
from tracker.views.log import aside, detail, sheet
from tracker.views.text import Span, dim, strong

SHAKEN_OFF = {
    conditions.DAZED: (ATTACK, SCHEME),
    conditions.DISORIENTED: (MOVEMENT, SUPPORT),
    conditions.IMMOBILIZED: (MOVEMENT,),
}
"""The conditions that end with a turn in which no action of these kinds was taken."""
_carrying = attrgetter("carrying")


class Recovered(Event[L5RFight], tag="recovered", heard=OwnerOnly):
    """The scene ended for a fighter."""

    name: FighterName
    fatigue: tuple[int, int]
    """Before and after, as is the strife."""
    strife: tuple[int, int]
    ended: tuple[Term, ...]
    has_sheet: bool
    """Someone keeps this fighter on paper, and is told what to write."""

    def apply(self, fight: L5RFight) -> L5RFight:
        fighter = fight.fighter(self.name)
        lasting = tuple(held for held in fighter.conditions if held.name not in self.ended)
        return fight.change(
            self.name, fatigue=self.fatigue[1], strife=self.strife[1], conditions=lasting
        )

    def describe(self, fight: L5RFight) -> Lines:
        amounts = {"fatigue": self.fatigue, "strife": self.strife}
        fell = [f"{track} {was} → {now}" for track, (was, now) in amounts.items() if was != now]
        fell += (f"no longer {condition}" for condition in self.ended)
        if not (self.has_sheet and fight.holds(self.name)):
            if fell:
                yield aside(who(fight, self.name), f" recovers: {', '.join(fell)}.")
            return
        fighter = fight.fighter(self.name)
        figures = [f"{track} {now}" for track, (_, now) in amounts.items()]
        figures += (
            f"{'Void points' if what == 'void' else what} {n}"
            for what, n in fighter.all_resources.items()
        )
        figures += (
            f"{what} {fighter.stats[what]} (−{n})" if what in fighter.stats else f"{what} −{n}"
            for what, n in fighter.lost.items()
        )
        lasting = [c for c in fighter.condition_names() if c not in fighter.ENDS_WITH_FIGHT]
        lasting += fighter.wear
        told = strong(", ".join([*figures, *lasting]))
        yield sheet(who(fight, self.name), "'s sheet: ", told, ".")
        if fell:
            yield detail(dim(f"The scene's end: {', '.join(fell)}."))
        if fighter.has(DYING):
            yield detail(Span("Unless treated now, at TN 4 Medicine, they die.", "bad"))


def after_action(before: L5RFight, ctx: Context) -> None:
    # What follows takes for granted that every square and every load is real.
    happened = set(map(type, ctx.events))
    edited = events.Joined in happened or events.Corrected in happened
    if edited and (faults := list(setup.faults_in(ctx.fight))):
        raise Refusal(Code.BAD_INPUT, "\n".join(faults))
    for event in list(ctx.events) if Acted in happened else ():
        acted = type(event) is Acted and event.kind and event.name
        if acted and ctx.fight.fighter(acted).is_(BURNING):
            harm.burn(ctx, acted)
    if edited or ctx.fight.grid is not before.grid:
        _place_newcomers(before, ctx)
    if turn_events.TurnBegan in happened or turn_events.RoundBegan in happened:
        _end_turn(before, ctx)
    _share_turn(ctx)
    _release_void(before, ctx)
    if not happened.isdisjoint((Banded, Walked, StanceTaken)):
        _follow(ctx)
    if any(map(_carrying, ctx.fight.fighters)):
        _mind_loads(ctx)
    for was, fighter in turns.changed(before, ctx.fight):
        had = INCAPACITATED in was.derived.conditions
        has = INCAPACITATED in fighter.derived.conditions
        if has and not had:
            ctx.emit(events.Fell(name=fighter.name, state=INCAPACITATED))
        elif had and not has:
            ctx.emit(events.ConditionEnded(name=fighter.name, condition=INCAPACITATED))
    turns.report_falls(before, ctx)
    if before.duel or ctx.fight.duel:
        duel_flow.settle(before, ctx)
        _share_turn(ctx)
    if ctx.fight.ended and not before.ended:
        _aftermath(ctx)


def _place_newcomers(before: L5RFight, ctx: Context) -> None:
    for fighter in ctx.fight.fighters:
        fight, name = ctx.fight, fighter.name
        if fight.grid and not fighter.square:
            square = square_name(fight.square_for(fighter.side))
            ctx.emit(Walked(name=name, square=square, cost=None, walked=fighter.walked))
        elif not fight.grid and name not in fight.bands.table:
            row = setup.first_bands(fight, fight.bands.table, fighter)
            ctx.emit(BandsGiven(name=name, row=row))
    joined = (event.name for event in list(ctx.events) if isinstance(event, events.Joined))
    for name in joined if before.round else ():
        initiative.admit(ctx, ctx.fight.fighter(name))


def _end_turn(before: L5RFight, ctx: Context) -> None:
    ends = turn_events.TurnBegan, turn_events.RoundBegan, turn_events.RoundHeld
    places = [at for at, each in enumerate(ctx.events) if isinstance(each, ends)]
    if not (places and before.turn):
        return
    leader = before.fighter(before.turn)
    for fighter in (leader, *before.squad_mates(leader)):
        if not ctx.fight.holds(fighter.name):
            continue
        if fighter is not leader:
            turns.expire(ctx, f"end:{fighter.name}".__eq__, before.round)
        for held in fighter.conditions:
            kinds = None if held.until else SHAKEN_OFF.get(held.name)
            avoided = kinds and not {*kinds} & {*leader.kinds}
            if avoided and ctx.fight.fighter(fighter.name).has(held.name):
                ctx.emit(
                    events.ConditionEnded(name=fighter.name, condition=held.name), above=places[0]
                )


def _share_turn(ctx: Context) -> None:
    fight = ctx.fight
    if not (mates := fight.turn and fight.squad_mates(fight.fighter(fight.turn))):
        return
    if sharing := tuple(mate.name for mate in mates if mate.name in fight.waiting):
        ctx.emit(TurnsDropped(names=sharing))
        turns.expire(ctx, {f"start:{name}" for name in sharing}.__contains__)


def _release_void(before: L5RFight, ctx: Context) -> None:
    """Let a promised Void point lapse once it is gone, or no check of that fighter's could pay."""
    for fighter in ctx.fight.fighters:
        if fighter.adjustments and fighter.held_void > min(fighter.resource(VOID), 1):
            name = fighter.name
            if before.holds(name) and fighter.held_void > before.fighter(name).held_void:
                raise Refusal(
                    Code.CANNOT_PAY, f"{name} has no Void point to add to the next check."
                )
            free = (held.replace(spent={}) for held in fighter.adjustments)
            left = tuple(held for held in free if held != Adjustment(why=held.why))
            ctx.emit(Adjusted(name=fighter.name, held=left))


def _aftermath(ctx: Context) -> None:
    anyone = not ctx.fight.has_players
    for fighter in (s for s in ctx.fight.fighters if s.takes_turns and not s.felled):
        timed = {held.name for held in fighter.conditions if held.until} - {DYING}
        passing = (c.name for c in fighter.conditions if c.name in (*timed, *conditions.PASSING))
        event = Recovered(
            name=fighter.name,
            fatigue=(fighter.fatigue, fighter.at_rest("fatigue")),
            strife=(fighter.strife, fighter.at_rest("strife")),
            ended=tuple(passing),
            has_sheet=fighter.player or (anyone and not fighter.minion),
        )
        ctx.emit(event)


def _follow(ctx: Context) -> None:
    """Bring along the squads of those who moved or took a stance in this action."""
    for event in [each for each in ctx.events if type(each) in (Banded, Walked, StanceTaken)]:
        if isinstance(event, StanceTaken):
            for mate in ctx.fight.followers(ctx.fight.fighter(event.name)):
                if mate.stance != event.ring:
                    ctx.emit(event.replace(name=mate.name))
        elif isinstance(event, Banded | Walked) and _is_paid_for(event):
            _bring_squad(ctx, event.name)


def _mind_loads(ctx: Context) -> None:
    """Bring each load to its carrier, and drop those of the fallen."""
    while move := next(positions.strayed_loads(ctx.fight), None):
        ctx.emit(move)
    for fighter in ctx.fight.fighters:
        if fighter.carrying and not (fighter.standing or fighter.has(DEPARTED)):
            for thing in fighter.carrying:
                ctx.emit(Handled(name=fighter.name, thing=thing, held=False))


def _is_paid_for(move: Banded | Walked) -> bool:
    """Tell a fighter's own move from the GM's placing."""
    return move.how != "band" if isinstance(move, Banded) else move.cost is not None


def _bring_squad(ctx: Context, name: str) -> None:
    leader = ctx.fight.fighter(name)
    for mate in ctx.fight.followers(leader):
        ctx.emit(positions.beside(ctx.fight, ctx.fight.fighter(mate.name), leader))
        if leader.has(DEPARTED):
            ctx.emit(Marked(name=mate.name, condition=DEPARTED))
