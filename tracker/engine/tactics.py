"""What every game's automatic player has in common: whom to go for, and which power to use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from tracker.effects.modifiers import Modifiers, abilities_of, unaffordable
from tracker.engine.action import Action
from tracker.engine.common_moves import Reveal
from tracker.engine.decision import Decision
from tracker.engine.game import Game, Proposal
from tracker.engine.move import Move
from tracker.engine.powers import use_move
from tracker.engine.pursuit import is_peaceful
from tracker.engine.waiting import answers
from tracker.model import names
from tracker.model.abilities import ALL, Ability, Power
from tracker.model.fight import AnyFight, F
from tracker.model.fighter import UNHURT, WEAKEST, AnyFighter
from tracker.model.memo import per_object

LOOKS = (UNHURT, "hurt", "badly hurt", "down")


def propose(
    game: Game[Any], fight: AnyFight, decision: Decision, random: Random
) -> Proposal | None:
    """Choose an answer to a decision. None stands for the decision's own action."""
    if decision.action and decision.action.resumes:
        return None
    found = _worthiest(game, fight, decision) or game.bot.choose(game, fight, decision, random)
    # A hidden fighter shows themself in order to attack.
    name = found.move.name if found and found.chance is not None else None
    if name and fight.holds(name) and fight.fighter(name).hidden:
        return Proposal(Reveal(name), "comes out")
    return found


@per_object
def _rated(game: Game[Any]) -> list[type[Move[Any]]]:
    return [kind for kind in game.moves if kind.worth is not Move.worth]


def _worthiest(game: Game[Any], fight: AnyFight, decision: Decision) -> Proposal | None:
    if not (kinds := _rated(game)):
        return None
    legal = (move for move in answers(game, fight, decision) if type(move) in kinds)
    best = max(legal, key=lambda move: move.worth(fight), default=None)
    return Proposal(best, f"will {best.label()}") if best and best.worth(fight) > 0 else None


def how_hurt(fighter: AnyFighter) -> int:
    """Rank the harm that anyone can see, from 0 for none."""
    return LOOKS.index(health) if (health := fighter.health) in LOOKS else 0


def preferred(
    fighter: AnyFighter, foes: Sequence[F], distance: Callable[[F], float], random: Random
) -> F | None:
    """Pick a foe by the fighter's temperament. A tie goes by lot, so that no place is favoured."""

    def rank(foe: F) -> tuple[float, ...]:
        keys = distance(foe), -how_hurt(foe)
        return *(keys[::-1] if fighter.tactics == WEAKEST else keys), random.random()

    return min(foes, key=rank, default=None)


def best_power(
    game: Game[Any], fight: AnyFight, name: str, safe: Callable[[Any], bool] = lambda power: True
) -> tuple[Proposal, float] | None:
    """Find the best use of a fighter's powers, and its worth, counted as points of damage."""
    user = fight.fighter(name)
    if not user.powers:
        return None
    best, most = None, 0.0
    for move in use_move(game).ways(fight, name):
        if not safe(power := move.used(fight)) or (is_peaceful(user) and not _is_boon(power)):
            continue
        listed = move.reached(fight)
        seen = [f for f in map(fight.fighter, listed) if f.side == user.side or not f.hidden]
        if len(seen) < len(listed) and power.targets != ALL:
            continue
        if (worth := sum([_worth(power, user, target) for target in seen])) > most:
            best, most = (move, seen), worth
    if best is None:
        return None
    move, seen = best
    whom = names.listing(names.abridged([target.name for target in seen]))
    return Proposal(move, f"uses {move.power} on {whom}"), most


def _is_boon(power: Power) -> bool:
    """Say whether a power is meant for friends, which makes its condition a boon and no bane."""
    return power.range is None or power.affects == "allies" or power.heal is not None


def _worth(power: Power, user: AnyFighter, target: AnyFighter) -> float:
    friend = target.side == user.side
    harm = 0 if power.damage is None else power.damage + power.per_success
    mends = 0 if power.heal is None else (power.heal + power.per_success) * how_hurt(target) / 2
    healing = mends if mends and (not friend or target.has_lost(power.track)) else 0
    fresh = bool(power.condition) and not target.is_(power.condition or "")
    return (healing - harm + (fresh if _is_boon(power) else -fresh)) * (1 if friend else -1)


def gain(ability: Ability) -> int:
    """Count what an ability adds to a roll, which is nothing if it also takes something."""
    parts = ability.dice, -ability.difficulty, ability.damage, ability.deadliness, ability.rerolls
    risky = min(parts) < 0 or (ability.condition and ability.to == "self")
    return 0 if risky else sum(parts) + bool(ability.artifact) + bool(ability.condition)


def has_offered(fight: AnyFight, fighter: AnyFighter) -> bool:
    """Say whether a fighter can pay for any offered ability that only adds."""
    for ability, _ in abilities_of(fight, fighter):
        if ability.offered is True and gain(ability) and not unaffordable(fight, fighter, ability):
            return True
    return False


def with_best_ability(action: Action, modifiers: Modifiers) -> Action:
    """Choose for a roll the offered ability that adds most, if one only adds."""
    best = max((each.ability for each in modifiers.offered), key=gain, default=None)
    if best is None or not gain(best) or "with" in action.options:
        return action
    return action.replace(options=action.options | {"with": best.name})
