"""What the fight waits for, and the keys that are worth pressing."""

from collections.abc import Iterator
from functools import partial

from tracker.engine import turns
from tracker.engine.action import Action
from tracker.engine.decision import Decision, Offer
from tracker.model.memo import Lazy
from tracker.rules.l5r.duel import waiting as duel_waiting
from tracker.rules.l5r.moves import allowance, initiative, opportunities, powers, strikes, turn
from tracker.rules.l5r.moves.actions import Stance
from tracker.rules.l5r.moves.free import Unmask, Wake
from tracker.rules.l5r.moves.harm import CRITICAL_COST
from tracker.rules.l5r.moves.initiative import Arrive
from tracker.rules.l5r.moves.moving import Walk
from tracker.rules.l5r.moves.opportunities import Critical, Spend
from tracker.rules.l5r.moves.strikes import Attack
from tracker.rules.l5r.moves.techniques import Technique
from tracker.rules.l5r.state.conditions import INCAPACITATED
from tracker.rules.l5r.state.fight import L5RFight
from tracker.rules.l5r.state.fighter import L5RFighter
from tracker.rules.l5r.state.skills import ATTACK, EARTH, OTHER

DIGITS = {
    "cancel": "2",
    **dict.fromkeys(("evade", "brace", "unbalance", "pierce", "ignore"), "3"),
    **dict.fromkeys(("reassure", "provoke", "rest"), "4"),
    "settle": "5",
    "flow": "6",
    "deadlier": "7",
}
"""Each purchase keeps its key, whatever else is on offer. Those that share one differ in ring."""


def waiting(fight: L5RFight) -> Iterator[Decision]:
    yield from duel_waiting.decisions(fight) or [_awaited(fight)]
    for name in () if fight.ended else _late(fight):
        yield Decision(name, "roll", f"{name}'s initiative", Arrive.begin(name), "roll initiative")


def _late(fight: L5RFight) -> list[str]:
    return [s.name for s in fight.fighters if s.initiative is None and initiative.is_late(fight, s)]


def _awaited(fight: L5RFight) -> Decision:
    if not fight.turn or fight.ended:
        return turns.awaited(fight)
    fighter = fight.fighter(fight.turn)
    offers = Lazy(_offers, fight, fighter)
    if not (fight.round and fighter.standing) or fight.outcome:
        return turns.awaited(fight, offers)
    words, tip = partial(_whose_turn, fight, fighter), _why_no_critical(fight)
    return Decision(fighter.name, "turn", words, turns.NEXT, "next turn", offers, tip)


def _whose_turn(fight: L5RFight, fighter: L5RFighter) -> str:
    return f"{fighter.name}'s turn: {_left(fight, fighter)}"


def _left(fight: L5RFight, fighter: L5RFighter) -> str:
    """Word what a fighter has left of the turn."""
    left = "" if fight.duel_with(fighter.name) else f"{allowance.worded(fight, fighter)} to move"
    if not turn.no_action(fight, fighter, OTHER, checked=False):
        left = f"{left}, 1 action".removeprefix(", ")
    left = left or "no action left"
    if (spare := fight.spare) and spare.left and _can_spend(fight, spare.name):
        left = f"{spare.left} opp., {left}"
    return left


def _can_spend(fight: L5RFight, name: str) -> bool:
    usual = opportunities.opening(fight) or opportunities.purchases(fight)
    return bool(usual) or any(Technique.legal(fight, name))


def _why_no_critical(fight: L5RFight) -> str:
    spare = fight.spare
    if not (spare and spare.target and spare.left >= CRITICAL_COST) or fight.opening:
        return ""
    target, striker = fight.fighter(spare.target), fight.fighter(spare.name)
    if not (target.known_stance == EARTH and target.standing and ATTACK in striker.kinds):
        return ""
    return f"{target.name} is in the Earth stance, so opportunities buy no critical."


def _spending(fight: L5RFight) -> Iterator[Offer]:
    if hit := opportunities.opening(fight):
        yield Offer("1", f"critical {hit.severity}", Critical.begin(hit.name), hit.name)
    if fight.spare:
        name = fight.spare.name
        for key, offer in zip("890", Technique.offers(fight, name), strict=False):
            yield offer._replace(key=key)
        for each in opportunities.purchases(fight):
            yield Offer(DIGITS[each.word], each.label, Spend(name, each.word).action, name)


def _offers(fight: L5RFight, fighter: L5RFighter) -> Iterator[Offer]:
    yield from _spending(fight)
    for name in _late(fight)[:1]:
        yield Offer("I", f"{name}'s initiative", Arrive.begin(name), name)
    if fighter.standing:
        yield from _own_offers(fight, fighter)
    for other in [s for s in fight.fighters if turn.may_react(fight, s)][:1]:
        yield Offer("F", f"{other.name} strikes", Attack.begin(other.name), other.name)
        yield Offer("X", "or acts", Action.of("act", other.name), other.name)
    for other in [s for s in fight.fighters if s.player and any(Wake.legal(fight, s.name))][:1]:
        yield Offer("W", f"wake {other.name}", Wake.begin(other.name), other.name)
    able = {s.side for s in fight.fighters if s.standing and not s.is_(INCAPACITATED)}
    if len(able) < 2 <= len(fight.sides_left) and not fight.duel:
        yield Offer("E", "end the fight", Action.of("end", *able))


def _own_offers(fight: L5RFight, fighter: L5RFighter) -> Iterator[Offer]:
    if not Stance.barred(fight, fighter.name):
        yield Offer("s", "stance", Stance.begin(fighter.name))
    if next(strikes.plans(fight, fighter), None):
        yield Offer("f", "strike", Attack.begin(fighter.name))
    own = (power for power in fight.powers if power.name in fighter.powers)
    if any(not powers.barred(fight, fighter.name, power) for power in own):
        yield Offer("U", "power", Action.of("use"))
    yield from duel_waiting.offers(fight, fighter.name)
    if allowance.left(fight, fighter) or allowance.can_gain(fight, fighter):
        yield Offer("m", "move", Walk.begin(fighter.name))
    if not Unmask.barred(fight, fighter.name):
        yield Offer("M", "unmask", Unmask.begin(fighter.name))
    if not turn.no_action(fight, fighter, OTHER, checked=False):
        yield Offer("x", "other actions", Action.of("act"))
