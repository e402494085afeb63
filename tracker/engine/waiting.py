"""The one list of what the fight waits for, and the moves that answer it."""

from collections.abc import Iterable, Iterator
from typing import Any

from tracker.engine.action import Action
from tracker.engine.common_moves import EndTurn, Reveal
from tracker.engine.decision import GM, Decision
from tracker.engine.game import Game
from tracker.engine.move import Move
from tracker.engine.powers import use_move
from tracker.model.fight import AnyFight
from tracker.model.memo import per_object
from tracker.model.unfinished import BegunMove


@per_object
def moves_of(game: Game[Any]) -> dict[str, type[Move[Any]]]:
    """Give a game's kinds of move by their verbs, its own first."""
    table = {kind.VERB: kind for kind in game.moves}
    for kind in (EndTurn, *([use_move(game)] if game.powers else ()), Reveal):
        table.setdefault(kind.VERB, kind)
    return table


def decisions(game: Game[Any], fight: AnyFight) -> Iterator[Decision]:
    """List all that is open, the most pressing first. If nothing is, one notice says why."""
    by_the_rules = game.waiting(fight)
    return with_begun(fight, by_the_rules) if fight.begun else iter(by_the_rules)


def with_begun(fight: AnyFight, by_the_rules: Iterable[Decision]) -> Iterator[Decision]:
    """Put the begun moves first, and hold back what must wait for them."""
    for each in fight.begun:
        answer = Action.answering(each.number)
        yield Decision(each.who, each.kind, each.text, answer, "answers")
    for decision in by_the_rules:
        if not (fight.begun and (decision.kind == "turn" or _has_nobody_free(fight, decision.who))):
            yield decision


def _has_nobody_free(fight: AnyFight, name: str) -> bool:
    """A team answers through any standing member, and so waits while all of them do."""
    members = [is_busy(fight, each.name) for each in fight.called(name) if each.standing]
    return is_busy(fight, name) or (bool(members) and all(members))


def first_decision(game: Game[Any], fight: AnyFight) -> Decision:
    return next(decisions(game, fight))


def is_busy(fight: AnyFight, name: str) -> bool:
    """Say whether one must wait for a begun move: their own, the GM's, or an enemy's at them."""
    return any(each.name in (name, GM) or _is_under(fight, name, each) for each in fight.begun)


def _is_under(fight: AnyFight, name: str, move: BegunMove) -> bool:
    """An enemy's move is run anew at each answer, so its targets may change nothing meanwhile."""
    own, asked, movers = ({f.side for f in fight.called(n)} for n in (name, move.who, move.name))
    return bool(own & asked - movers)


def legal_moves(game: Game[Any], fight: AnyFight, *fighters: str) -> list[Move[Any]]:
    """List all that some fighters may do now, for themselves or for their teams."""
    free = [name for name in fighters if not is_busy(fight, name)]
    return [
        move
        for kind in moves_of(game).values()
        for name in dict.fromkeys(each for f in free for each in kind.movers(fight, f))
        if not is_busy(fight, name)
        for move in kind.legal(fight, name)
    ]


def answers(game: Game[Any], fight: AnyFight, decision: Decision) -> list[Move[Any]]:
    """List the moves that answer a decision. Before the GM's, anyone may still make theirs."""
    owners = fight.fighters if decision.who == GM else fight.called(decision.who)
    return legal_moves(game, fight, *(fighter.name for fighter in owners))


def is_players(fight: AnyFight, name: str) -> bool:
    """Say whether a name is a player's, or a team's with one. The GM's moves wait for them too."""
    if fight.holds(name):
        return bool(fight.fighter(name).player)
    members = fight.fighters if name == GM else fight.called(name)
    return any(fighter.player and fighter.standing for fighter in members)
