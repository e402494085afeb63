"""What a fighter can do, in the order in which it is offered."""

from collections.abc import Sequence

from tracker.engine.move import Move
from tracker.rules.l5r.duel import clash
from tracker.rules.l5r.duel import moves as duel_moves
from tracker.rules.l5r.moves import (
    actions,
    free,
    initiative,
    moving,
    opportunities,
    strikes,
    support,
)
from tracker.rules.l5r.state.fight import L5RFight

MOVES: Sequence[type[Move[L5RFight]]] = (
    opportunities.Critical,
    opportunities.Spend,
    duel_moves.Bid,
    duel_moves.Land,
    duel_moves.Forgo,
    clash.Accept,
    clash.Decline,
    free.Unmask,
    free.Wake,
    initiative.Arrive,
    free.Drop,
    actions.Stance,
    strikes.Attack,
    duel_moves.Center,
    duel_moves.Predict,
    actions.Guard,
    actions.Treat,
    actions.OtherCheck,
    support.Assist,
    support.Prepare,
    support.Calm,
    support.Wait,
    free.Grip,
    actions.Maneuver,
    free.Stand,
    free.Ride,
    free.Dismount,
    moving.Walk,
    moving.Close,
    moving.Withdraw,
    moving.Flee,
    clash.Challenge,
    duel_moves.Concede,
    duel_moves.EndTurn,
)
