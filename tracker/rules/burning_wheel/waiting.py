"""What the fight waits for."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from tracker.engine import turns
from tracker.engine.action import Action
from tracker.engine.decision import GM, Decision, Offer, Usual
from tracker.engine.powers import Use
from tracker.model import names
from tracker.model.memo import Lazy
from tracker.rules.burning_wheel.moves import fire, leftovers, moving, shots, spells, spend
from tracker.rules.burning_wheel.moves.fire import Fire
from tracker.rules.burning_wheel.moves.movers import is_free, is_seated
from tracker.rules.burning_wheel.moves.moving import Go
from tracker.rules.burning_wheel.moves.scripts import Hesitate, Script
from tracker.rules.burning_wheel.moves.shoot import Shoot
from tracker.rules.burning_wheel.moves.shots import Target
from tracker.rules.burning_wheel.moves.shrug import Shrug
from tracker.rules.burning_wheel.moves.skills import Steel
from tracker.rules.burning_wheel.moves.spend import Spend
from tracker.rules.burning_wheel.moves.volley import Volley
from tracker.rules.burning_wheel.rolls import reach
from tracker.rules.burning_wheel.state.fight import BWFight
from tracker.rules.burning_wheel.state.fighter import BWFighter

ANY_SHOT = Action.of(Shoot.VERB)


def waiting(fight: BWFight) -> Iterator[Decision]:
    if fight.over:
        yield turns.over(fight)
        return
    for decision in _open(fight):
        won = fight.outcome if fight.goals else None
        if won and won.goal:
            text, offers = f"{won.winner} win: {won.goal}", [*turns.ending(fight), *decision.offers]
            yield decision._replace(words=text, does=decision.text, offers=offers)
        else:
            yield decision


def _open(fight: BWFight) -> Iterator[Decision]:
    settled = not fight.begun
    if not fight.round:
        yield turns.unstarted(fight.engaged or fight.in_lull)
    for decision in _to_settle(fight) if fight.round else ():
        settled = False
        yield decision
    unscripted, undecided = Script.due(fight), Hesitate.due(fight)
    for team in unscripted:
        yield Decision(
            team, "script", f"{team} script exchange {fight.round or 1}", Script.begin(team)
        )
    for team in undecided:
        yield Decision(team, "script", f"{team} pick how they hesitate", Hesitate.begin(team))
    if fight.round and settled and not (unscripted or undecided):
        yield _volley(fight)


def unsettled(fight: BWFight) -> Decision | None:
    """Find the first thing that the latest volley has left to settle."""
    return next(_to_settle(fight), None)


def _to_settle(fight: BWFight) -> Iterator[Decision]:
    """List what the latest volley has left to settle, in order."""
    hurt = [s for s in fight.fighters if (s.pending.hits or s.pending.owes_steel) and s.standing]
    for fighter in hurt:
        if fighter.pending.hits:
            name = fighter.name
            yield Decision(
                GM, "choice", f"Name {name}'s wound", Action.of("wound", name), about=name
            )
    for fighter in hurt:
        if fighter.pending.owes_steel:
            name, why = fighter.name, " for the wound" if fighter.wounds else ""
            yield Decision(name, "roll", f"{name} tests Steel{why}", Steel.begin(name))
    if early := shots.shooters(fight, early=True):
        yield from _shots(fight, early, early=True)
        return
    for team in Go.due(fight):
        yield _move(fight, team)
    for team in (spenders := Spend.due(fight)):
        yield _step(fight, team, team, partial(_spending, fight, team), Spend.begin(team))
    if armed := shots.shooters(fight):
        yield from _shots(fight, [s for s in armed if s.team_name not in spenders])


def _move(fight: BWFight, team: str) -> Decision:
    move = Decision(team, "choice", f"{team} may move to another zone", Go.begin(team))
    if is_seated(fight, team) or not fight.team(team).heading:
        return move
    offer = Offer(Go.ROW.key, "choose the zone", Go.begin(team))
    return move._replace(offers=[offer], usual=partial(_usual_move, fight, team))


def _usual_move(fight: BWFight, team: str) -> Usual:
    """Go the way that the maneuver went, or stay if no zone lies that way."""
    if zone := moving.proposed_zone(fight, team, fight.team(team).heading):
        return Usual(f"{team} go to {zone}", Go(team, zone).action)
    return Usual(f"{team} stay where they are", leftovers.Pass(team, "move").action)


def _shots(fight: BWFight, ready: Sequence[BWFighter], early: bool = False) -> Iterator[Decision]:
    """List the picks of targets, and then the shots. At a seat, each fighter's is their own."""
    for fighter in (aiming := shots.awaiting_targets(fight)):
        team = shots.targets(fight, fighter)[0].team_name
        text = f"{team} pick whom {fighter.name} aims at"
        yield Decision(team, "choice", text, Target(team, fighter.name).action)
    owners: dict[str, list[BWFighter]] = {}
    for fighter in [each for each in ready if each not in aiming and is_free(fight, each)]:
        owners.setdefault(leftovers.holder(fight, fighter), []).append(fighter)
    for owner, armed in owners.items():
        team = armed[0].team_name
        by_hand = ANY_SHOT if owner == team else Shoot.begin(owner)
        yield _step(fight, owner, team, partial(_shooting, fight, owner, armed, early), by_hand)


def _spending(fight: BWFight, team: str) -> str:
    return f"{team} spend {spend.unspent(fight, team)}"


def _shooting(fight: BWFight, owner: str, armed: Sequence[BWFighter], early: bool) -> str:
    s = "" if owner == armed[0].team_name else "s"
    deed = f"strike{s}" if all(each.weapon.melee for each in armed) else f"shoot{s}"
    if early:
        deed = f"{deed} before the move" if s else "fire their free shots before the move"
    elif any(map(shots.may_take_cover, armed if s else fight.members(owner))):
        deed += f", or take{s} cover"
    return f"{owner} {deed}"


def _step(
    fight: BWFight, owner: str, team: str, words: Callable[[], str], by_hand: Action
) -> Decision:
    """Wait for a team's part, which `next` plays in one step unless seats make its choices."""
    whole = fight.has_players and not is_seated(fight, team)
    offers = Lazy(_step_offers, fight, team, by_hand if whole else None)
    if not whole:
        return Decision(owner, "choice", words, by_hand, offers=offers, at_once=True)
    action, usual = Fire.begin(team), partial(fire.usual, fight, team)
    return Decision(owner, "choice", words, action, offers=offers, at_once=True, usual=usual)


def _step_offers(fight: BWFight, team: str, by_hand: Action | None) -> Iterator[Offer]:
    """List the other ways to play a team's part, which may be `by_hand` or else in one step."""
    if by_hand:
        tied = any(map(shots.may_take_cover, fight.members(team)))
        yield Offer(Fire.ROW.key, "take cover, or " * tied + "change the plan", Fire.begin(team))
        key = (Spend if by_hand.verb == Spend.VERB else Shoot).ROW.key
        yield Offer(key, f"{by_hand.verb} by hand", by_hand)
    else:
        yield Offer(Fire.ROW.key, "all in one step", Fire.begin(team))
    for use in spells.usable(fight, team)[:1]:
        yield Offer(Use.ROW.key, f"{use.name}'s powers", Use.begin(use.name), use.name)


def _volley(fight: BWFight) -> Decision:
    crowded = [s.name for s in fight.fighters if s.standing and reach.overrun(fight, s)]
    advice = "w takes up a melee weapon, free before the roll."
    return Decision(
        GM,
        "roll",
        f"Play volley {fight.volleys_played + 1}",
        Volley(GM).action,
        tip=f"Too close: {names.listing(crowded)}. {advice}" if crowded else "",
        about=next(iter(crowded), None),
        offers=Lazy(_shrug_offer, fight),
    )


def _shrug_offer(fight: BWFight) -> list[Offer]:
    players = (s for s in fight.fighters if s.player and s.standing)
    shrugs = islice((move for s in players for move in Shrug.ways(fight, s.name)), 1)
    return [Offer("k", f"{m.name} shrugs off a wound", m.action, m.name) for m in shrugs]
