"""What any action settles before it, and entails after it."""

from contextlib import suppress
from operator import attrgetter

from tracker.engine import turns
from tracker.model import names
from tracker.model.errors import Code, Refusal
from tracker.rules.forbidden_lands import aftermath
from tracker.rules.forbidden_lands.commands import cards
from tracker.rules.forbidden_lands.moves import (
    MOVES,
    defences,
    grappling,
    harm,
    healing,
    poison,
    usual_attack,
)
from tracker.rules.forbidden_lands.moves.blows import BlowsQueued
from tracker.rules.forbidden_lands.moves.deed import Deed, FreeAttack, forgo
from tracker.rules.forbidden_lands.moves.minor_actions import Rearmed
from tracker.rules.forbidden_lands.moves.moving import Engaged, Seated
from tracker.rules.forbidden_lands.state.fight import Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import PRONE, FLFighter

_PLACE = attrgetter("name", "zone", "engaged")
_ENDING = {"next", "end", "start"}
_NEW_DEEDS = {kind.VERB for kind in MOVES if issubclass(kind, Deed) and kind.MOVES_ON}


def before_action(ctx: Context) -> None:
    """Settle what the GM plays on past. A seat must wait for it."""
    fight, verb, leaving = ctx.fight, ctx.verb, None
    if fight.pending and verb == "remove":
        with suppress(Refusal):
            leaving = names.match(" ".join(ctx.unread), (f.name for f in fight.fighters), "")
    takes_action = verb == "roll" and ctx.options.get("action", "none") != "none"
    if verb in _NEW_DEEDS or verb in _ENDING or takes_action:
        defences.move_on(ctx)
    elif any(blow.name == leaving for blow in fight.pending):
        defences.settle(ctx)
    if verb in _ENDING:
        forgo(ctx)


def after_action(before: FLFight, ctx: Context) -> None:
    if ctx.fight.round > before.round > 0:
        harm.count_down(ctx)
        poison.take_toll(ctx)
    if ctx.fight.differs_from(before, _PLACE):
        _pair_up(before, ctx)
    grappling.loosen(before, ctx)
    for was, fighter in turns.changed(before, ctx.fight):
        if was.weapon.name != fighter.weapon.name:
            ctx.emit(Rearmed(name=fighter.name))
    for fighter in ctx.fight.fighters:
        name = fighter.name
        if fighter.free_attack and not usual_attack.can_strike_freely(ctx.fight, fighter):
            ctx.emit(FreeAttack(name=name, target=fighter.free_attack, owed=False))
        if fighter.mount and fighter.riding and _cannot_ride(fighter):
            ctx.emit(Seated(name=name, mounted=False, thrown=True))
        if fighter.treated_by or fighter.save_tried_by:
            healing.renew_tries(before, ctx, fighter)
    for was, fighter in turns.changed(before, ctx.fight):
        if was.injuries:
            harm.end_conditions(ctx, was, fighter)
    if ctx.fight.queued and ctx.fight.pending[0] is not ctx.fight.blow:
        ctx.emit(BlowsQueued(blows=ctx.fight.queued))
    if ctx.fight.round:
        cards.deal(ctx)
    turns.report_falls(before, ctx)
    if ctx.fight.ended and not before.ended:
        aftermath.write_up(ctx)


def _cannot_ride(fighter: FLFighter) -> bool:
    return fighter.has(PRONE) or (not fighter.standing and bool(fighter.broken_in))


def _pair_up(before: FLFight, ctx: Context) -> None:
    """Make an engagement that one fighter began or ended count for both, within one zone."""
    for fighter in ctx.fight.fighters:
        for name in fighter.engaged:
            if not ctx.fight.holds(name) or name == fighter.name:
                why = f'There is no other fighter "{name}". Use run to engage one.'
                raise Refusal(Code.UNKNOWN_NAME, why)
            other = ctx.fight.fighter(name)
            mutual = fighter.name in other.engaged
            dropped = (
                not mutual and before.holds(name) and fighter.name in before.fighter(name).engaged
            )
            if dropped or other.zone != fighter.zone:
                if name in ctx.fight.fighter(fighter.name).engaged:
                    ctx.emit(Engaged(name=fighter.name, target=name, engaged=False))
            elif not mutual:
                ctx.emit(Engaged(name=fighter.name, target=name, engaged=True))
