"""Putting fighters and objects somewhere, at no cost."""

from tracker.engine.action import anywhere
from tracker.engine.events import ConditionEnded, Joined
from tracker.model.errors import Code, Refusal
from tracker.model.limits import MOST_FIGHTERS
from tracker.model.numbering import free_name
from tracker.model.squares import square_name
from tracker.rules.l5r.moves import moving, walking
from tracker.rules.l5r.moves.positions import BandsGiven, Walked
from tracker.rules.l5r.moves.wounds import Marked
from tracker.rules.l5r.state import bands
from tracker.rules.l5r.state.bands import FARTHEST
from tracker.rules.l5r.state.conditions import DEPARTED
from tracker.rules.l5r.state.fight import Context
from tracker.rules.l5r.state.fighter import L5RFighter


def band(ctx: Context) -> None:
    moving.check_banded(ctx.fight)
    fighter = ctx.fighter("Who moves?")
    mark = moving.read_mark(ctx, fighter, f"From whom is {fighter.name} placed?", fighter.carrying)
    wanted = ctx.number(
        "band", f"At which band from {mark.name}? 7 leaves the scene.", 0, FARTHEST + 1
    )
    if fighter.has(DEPARTED) and wanted <= FARTHEST:
        ctx.emit(ConditionEnded(name=fighter.name, condition=DEPARTED))
    ctx.emit(moving.moved(ctx.fight, fighter, mark, wanted, "band", fighter.walked))
    if wanted > FARTHEST:
        ctx.emit(Marked(name=fighter.name, condition=DEPARTED))


def add_object(ctx: Context) -> None:
    fight = ctx.fight
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refusal(Code.LIMIT, f"A fight holds at most {MOST_FIGHTERS} fighters and objects.")
    typed = ctx.word("name", "What is the object called?")
    name = free_name(typed, [*(s.name for s in fight.fighters), *fight.gone])
    beside = ctx.fighter(f"At whose feet is the {name}?")
    entry = L5RFighter(name=name, object=True, silhouette=0, square=beside.square)
    ctx.emit(Joined(name=name, entry=entry.as_table()))
    if not fight.grid:
        ctx.emit(BandsGiven(name=name, row=bands.joined(fight.bands.table, beside.name, 0)))


def place(ctx: Context) -> None:
    ground = walking.grid_of(ctx.fight)
    fighter = ctx.fighter("Who is placed?")
    goal = ctx.square(f"Where is {fighter.name}?", anywhere(fighter.spot))
    if unfit := ground.unfit(goal):
        raise Refusal(Code.NO_WAY, unfit)
    if fighter.has(DEPARTED):
        ctx.emit(ConditionEnded(name=fighter.name, condition=DEPARTED))
    ctx.emit(Walked(name=fighter.name, square=square_name(goal), cost=None, walked=fighter.walked))
