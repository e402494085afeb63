"""How the tracker plays a fighter."""

from collections.abc import Iterator, Sequence
from random import Random

from tracker.engine import pursuit, tactics, turns
from tracker.engine.changes import holding
from tracker.engine.decision import Decision
from tracker.engine.event import applied
from tracker.engine.game import Bot, Game, Proposal
from tracker.model.abilities import Adjustment
from tracker.model.fighter import THING
from tracker.model.squares import Square, apart, square_name, square_named
from tracker.rules.l5r.moves import actions, allowance, moving, strikes, turn, walking
from tracker.rules.l5r.moves.actions import Guard, Maneuver, Stance
from tracker.rules.l5r.moves.free import Stand, Unmask
from tracker.rules.l5r.moves.moving import Close, Flee, Walk, Withdraw
from tracker.rules.l5r.moves.opportunities import Critical, Spend, purchases
from tracker.rules.l5r.moves.positions import Walked
from tracker.rules.l5r.moves.support import Assist, Calm, Prepare
from tracker.rules.l5r.moves.techniques import Technique
from tracker.rules.l5r.rolls import pools, reach
from tracker.rules.l5r.state import grid
from tracker.rules.l5r.state.conditions import INCAPACITATED, PRONE
from tracker.rules.l5r.state.equipment import Weapon
from tracker.rules.l5r.state.fight import L5RFight
from tracker.rules.l5r.state.fighter import L5RFighter
from tracker.rules.l5r.state.skills import ATTACK, RINGS, SUPPORT, VOID

WORTH_BUYING = ("pierce", "rest", "settle", "cancel", "brace")
BOWSHOT = 3
"""The band that a fighter with a missile weapon likes to keep."""


def choose(
    game: Game[L5RFight], fight: L5RFight, decision: Decision, random: Random
) -> Proposal | None:
    if not fight.holds(decision.who):
        return None
    fighter = fight.fighter(decision.who)
    if not (fighter.standing and turns.may_act(fight, fighter)):
        return None
    return next(filter(None, _wishes(game, fight, fighter, random)), None)


def _wishes(
    game: Game[L5RFight], fight: L5RFight, fighter: L5RFighter, random: Random
) -> Iterator[Proposal | None]:
    """List what a fighter would like to do, the most pressing first. None is what they cannot."""
    name = fighter.name
    yield _spending(fight, name)
    if fighter.derived.conditions and not Unmask.barred(fight, name):
        yield Proposal(Unmask(name), "unmasks")
    if fighter.has(PRONE) and not Stand.barred(fight, name):
        yield Proposal(Stand(name), "gets up")
    if fighter.stance and not turn.no_stance(fighter):
        best = max((fighter.stance, *RINGS), key=lambda ring: fighter.stats.get(ring, 0))
        # A power brings the stance of its own ring.
        if best != fighter.stance and not _casting(game, fight, fighter):
            yield Proposal(Stance(name, best), f"takes the {best.title()} stance")
    if fight.goals and (thing := pursuit.to_fetch(fight, fighter)):
        if (take := Prepare(name, thing.name)) in Prepare.legal(fight, name):
            yield Proposal(take, f"picks up the {thing.name}")
        elif fight.steps_to(fighter, (thing.name,)):
            yield _toward(fight, fighter, [thing.name])
            yield _farther(fight, fighter)
        return
    if places := pursuit.destination(fight, fighter):
        yield _toward(fight, fighter, places)
        yield _farther(fight, fighter)
    foes = pursuit.known_foes(fight, fighter)
    if pursuit.wants_to_flee(fight, fighter):
        yield _leaving(fight, fighter, foes)
        yield _farther(fight, fighter, racing=True)
    if not foes or fighter.tactics == THING:
        return
    peaceful = pursuit.is_peaceful(fighter)
    if peaceful and _is_crowded(fight, fighter, foes) and not pursuit.errand(fight, fighter):
        yield _backing_away(fight, fighter, foes)
        yield _farther(fight, fighter)
    if fighter.is_(INCAPACITATED):
        if not Calm.barred(fight, name):
            yield Proposal(Calm(name), "takes a calming breath")
    elif peaceful:
        yield _casting(game, fight, fighter)
    else:
        yield from _fighting(game, fight, fighter, foes, random)


def _fighting(
    game: Game[L5RFight],
    fight: L5RFight,
    fighter: L5RFighter,
    foes: list[L5RFighter],
    random: Random,
) -> Iterator[Proposal | None]:
    name, holds = fighter.name, pursuit.holds_ground(fight, fighter)
    marked, ward = pursuit.quarry(fight, fighter), pursuit.ward(fight, fighter)
    if turn.no_action(fight, fighter, ATTACK, checked=True):
        if ward:
            yield _beside(fight, fighter, ward)
        elif holds:
            return
        elif ATTACK not in fighter.kinds:
            yield _advance(fight, fighter, marked or foes, random)
        elif fighter.weapon.range[1] > BOWSHOT and _is_crowded(fight, fighter, foes):
            yield _backing_away(fight, fighter, foes)
        return
    yield _casting(game, fight, fighter)
    if fighter.weapon not in fighter.weapons:
        yield from (_ready(name, weapon) for weapon in _spares(fight, fighter))
    yield _strike(fight, fighter, marked, random) if marked else None
    if marked and marked[0].name == fighter.hunts and not holds:
        yield _advance(fight, fighter, marked, random)
        yield _maneuver(fight, fighter, racing=_is_chase(fight, marked)) if fighter.walked else None
    yield _strike(fight, fighter, foes, random)
    band = min(fight.band(fighter, foe) for foe in foes)
    if not fighter.weapon.reaches(band) and not fighter.walked:
        yield from (_ready(name, each) for each in _spares(fight, fighter) if each.reaches(band))
    if ward:
        yield _beside(fight, fighter, ward)
        near = Guard(name, ward.name)
        yield Proposal(near, f"guards {ward.name}") if near in Guard.ways(fight, name) else None
        yield _farther(fight, fighter)
    elif not holds:
        yield _advance(fight, fighter, marked or foes, random)
        # One whom friends keep from the foe does more by helping them than by going round.
        yield None if _is_spent(fight, fighter) else _assist(fight, fighter, foes)
        yield _maneuver(fight, fighter, racing=_is_chase(fight, marked))
    elif not turn.no_check(fight, fighter, actions.GUARD):
        yield _assist(fight, fighter, foes) or Proposal(Guard(name, name), "guards")


def _is_crowded(fight: L5RFight, fighter: L5RFighter, foes: list[L5RFighter]) -> bool:
    return any(fight.band(fighter, foe) < BOWSHOT for foe in foes)


def _backing_away(fight: L5RFight, fighter: L5RFighter, foes: list[L5RFighter]) -> Proposal | None:
    return _move(fight, fighter, min(foes, key=lambda foe: fight.band(fighter, foe)), Withdraw)


def _leaving(fight: L5RFight, fighter: L5RFighter, foes: list[L5RFighter]) -> Proposal | None:
    """Make for the nearest edge of the map, or with no way off it get away from the foes."""
    if fight.grid and not Flee.barred(fight, fighter.name):
        return Proposal(Flee(fighter.name), "flees")
    if fight.grid and (exits := fight.grid.nearest_exits(fighter.spot)):
        return _walk(fight, fighter, exits, "makes for the edge")
    return _backing_away(fight, fighter, foes) if foes else None


def _is_chase(fight: L5RFight, quarry: list[L5RFighter]) -> bool:
    return any(pursuit.wants_to_flee(fight, foe) for foe in quarry)


def _spares(fight: L5RFight, fighter: L5RFighter) -> list[Weapon]:
    busy = turn.no_action(fight, fighter, SUPPORT, checked=False)
    return [] if busy else [each for each in fighter.spares if each in fighter.weapons]


def _is_spent(fight: L5RFight, fighter: L5RFighter) -> bool:
    """Say whether the turn's movement has gone, so that a maneuver would take a fighter on."""
    return bool(fighter.walked) or not allowance.left(fight, fighter)


def _assist(fight: L5RFight, fighter: L5RFighter, foes: list[L5RFighter]) -> Proposal | None:
    """Help a friend who has a foe in reach, and no help yet."""
    for way in Assist.legal(fight, fighter.name):
        ally = fight.fighter(way.ally)
        idle = ally.adjustments or ally.hidden or pursuit.is_peaceful(ally)
        if not idle and any(ally.weapon.reaches(fight.band(ally, foe)) for foe in foes):
            return Proposal(way, f"assists {ally.name}")
    return None


def _casting(game: Game[L5RFight], fight: L5RFight, fighter: L5RFighter) -> Proposal | None:
    """Find the best power, if it is worth more than a strike or there is nobody to strike."""
    power = tactics.best_power(game, fight, fighter.name)
    if power is None:
        return None
    foes = pursuit.known_foes(fight, fighter)
    plans = (plan for foe in foes for plan in _plans(fight, fighter, foe))
    return power[0] if power[1] > fighter.weapon.damage or not any(plans) else None


def _ready(name: str, weapon: Weapon) -> Proposal:
    return Proposal(Prepare(name, weapon.name), f"readies the {weapon.name}")


def _spending(fight: L5RFight, name: str) -> Proposal | None:
    if fight.opening and not Critical.barred(fight, name):
        return Proposal(Critical(name), "buys a critical")
    for move in Technique.legal(fight, name) if fight.spare and fight.spare.later else ():
        # Strife is too dear a price for the tracker to judge.
        if (used := move.used(fight)).needs_hit and "strife" not in used.cost:
            return Proposal(move, f"uses {used.name}")
    if not (fight.spare and fight.spare.name == name):
        return None
    open_ = {way.word for way in purchases(fight)}
    word = next((word for word in WORTH_BUYING if word in open_), None)
    return Proposal(Spend(name, word), "spends opportunities") if word else None


def _strike(
    fight: L5RFight, fighter: L5RFighter, foes: list[L5RFighter], random: Random
) -> Proposal | None:
    left, ward = list(foes), pursuit.ward(fight, fighter)
    far = {
        foe.name: fight.band(ward, foe) if ward else _beyond_reach(fight, fighter, foe)
        for foe in foes
    }
    while foe := tactics.preferred(fighter, left, lambda foe: far[foe.name], random):
        for plan in _plans(fight, fighter, foe):
            return _planned(fight, fighter, plan)
        left.remove(foe)
    return None


def _plans(fight: L5RFight, fighter: L5RFighter, foe: L5RFighter) -> Iterator[strikes.Plan]:
    """List the strikes at a foe, less those whose move the fighter would rather not make."""
    for plan in strikes.plans_for(fight, fighter, foe):
        strays = plan.move and _would_stray(fight, fighter, foe)
        crowds = (
            isinstance(plan.move, Walked)
            and square_named(plan.move.square) in walking.taken(fight, fighter)
            and reach.span(fight, fighter, foe)[1] > 0
        )
        if not (strays or crowds):
            yield plan


def _would_stray(fight: L5RFight, fighter: L5RFighter, foe: L5RFighter) -> bool:
    if pursuit.errand(fight, fighter) or pursuit.wants_to_flee(fight, fighter):
        return True
    post = pursuit.ward(fight, fighter) or fighter
    return pursuit.holds_ground(fight, fighter) and fight.band(post, foe) > 2


def _beyond_reach(fight: L5RFight, fighter: L5RFighter, foe: L5RFighter) -> int:
    band, (least, most) = fight.band(fighter, foe), fighter.weapon.range
    return max(band - most, least - band, 0)


def _planned(fight: L5RFight, fighter: L5RFighter, plan: strikes.Plan) -> Proposal:
    name, foe = fighter.name, plan.foe
    attack, chosen = plan.made_by(name), plan.ability
    if not chosen and tactics.has_offered(fight, fighter):
        there = applied(plan.move, fight) if plan.move else fight
        striker = there.fighter(name)
        modifiers = pools.modifiers_for(there, striker, reach.striking(striker, foe))
        chosen = tactics.with_best_ability(attack.action, modifiers).options.get("with")
    spends = not (chosen or fighter.held_void) and fighter.resource(VOID) > 0
    if chosen or spends:
        attack = attack.with_options({"with": chosen} if chosen else {VOID: "1"})

    def chance() -> float | None:
        held = Adjustment(abilities=(chosen,) if chosen else (), spent={VOID: 1} if spends else {})
        changed = holding(applied(plan.move, fight) if plan.move else fight, name, held)
        return reach.strike(changed, changed.fighter(name), foe).chance

    means = f" with {chosen}" if chosen else " with a Void point" if spends else ""
    return Proposal(attack, f"{'moves and ' if plan.move else ''}strikes {foe.name}{means}", chance)


def _maneuver(fight: L5RFight, fighter: L5RFighter, *, racing: bool = False) -> Proposal | None:
    """Move farther. A race is worth a check's strife, since plain maneuvers would never end it."""
    if not allowance.can_gain(fight, fighter):
        return None
    checked = Maneuver(fighter.name, "check")
    able = racing and fighter.fights and checked in Maneuver.ways(fight, fighter.name)
    return Proposal(checked if able else Maneuver(fighter.name), "maneuvers")


def _farther(fight: L5RFight, fighter: L5RFighter, *, racing: bool = False) -> Proposal | None:
    """Maneuver, but only once the turn's own movement has gone."""
    return _maneuver(fight, fighter, racing=racing) if _is_spent(fight, fighter) else None


def _advance(
    fight: L5RFight, fighter: L5RFighter, foes: list[L5RFighter], random: Random
) -> Proposal | None:
    if not allowance.left(fight, fighter):
        return None
    foe = tactics.preferred(fighter, foes, lambda foe: fight.band(fighter, foe), random)
    if foe is None or not reach.barred(fight, fighter, foe):
        return None
    too_near = fight.band(fighter, foe) < fighter.weapon.range[0]
    return _move(fight, fighter, foe, Withdraw if too_near else Close)


def _move(
    fight: L5RFight, fighter: L5RFighter, foe: L5RFighter, how: type[moving.Step]
) -> Proposal | None:
    words = f"{'closes on' if how is Close else 'backs away from'} {foe.name}"
    if not (left := allowance.left(fight, fighter)):
        return None
    if not fight.grid:
        most = min(left, max(_beyond_reach(fight, fighter, foe), 1)) if how is Close else left
        far = max(moving.distances(fight, fighter, foe, how.HOW, most), default=0)
        return Proposal(how(fighter.name, foe.name, far), words) if far else None
    if how is Close:
        return _walk(fight, fighter, [foe.spot], words)
    free = sorted(_free_squares(fight, fighter))
    farther = (s for s in free if apart(s, foe.spot) > apart(fighter.spot, foe.spot))
    goal = max(farther, key=lambda square: apart(square, foe.spot), default=None)
    return Proposal(Walk(fighter.name, square_name(goal)), words) if goal else None


def _beside(fight: L5RFight, fighter: L5RFighter, ward: L5RFighter) -> Proposal | None:
    return _toward(fight, fighter, [ward.name]) if fight.steps_to(fighter, (ward.name,)) else None


def _toward(fight: L5RFight, fighter: L5RFighter, places: Sequence[str]) -> Proposal | None:
    """Make for the nearest of some squares, objects or fighters."""
    ranked = {p: steps for p in places if (steps := fight.steps_to(fighter, (p,))) is not None}
    place = min(ranked, key=ranked.__getitem__)
    words = f"makes for {place}"
    if fight.grid:
        squares = filter(None, map(fight.square_at, sorted(ranked, key=ranked.__getitem__)))
        return _walk(fight, fighter, list(squares), words)
    most = min(allowance.left(fight, fighter), ranked[place])
    far = max(moving.distances(fight, fighter, fight.fighter(place), Close.HOW, most), default=0)
    return Proposal(Close(fighter.name, place, far), words) if far else None


def _walk(
    fight: L5RFight, fighter: L5RFighter, goals: Sequence[Square], words: str
) -> Proposal | None:
    """Walk onto one of some squares, or else as near to the first as this turn allows."""
    free = _free_squares(fight, fighter)
    goal = next((square for square in goals if square in free), None)
    if goal is None:
        best = walking.grid_of(fight).nearest(goals[0], {fighter.spot, *free})
        nearer = () if fighter.spot in best else best
        goal = min(nearer, key=lambda square: apart(square, goals[0]), default=None)
    return Proposal(Walk(fighter.name, square_name(goal)), words) if goal else None


def _free_squares(fight: L5RFight, fighter: L5RFighter) -> set[Square]:
    ground = walking.grid_of(fight)
    free = walking.reachable(fight, fighter).keys() - walking.taken(fight, fighter)
    return {square for square in free if grid.DANGEROUS not in ground.kinds(square)}


def draw_lots(fight: L5RFight, random: Random) -> L5RFight:
    if fight.round:
        return fight
    order = sorted(fight.fighters, key=lambda f: (fight.turn_rank(f)[1], random.random()))
    places = {fighter.name: place for place, fighter in enumerate(order, 1)}
    return fight.change_all(places, lambda fighter: fighter.replace(tiebreak=places[fighter.name]))


BOT: Bot[L5RFight] = Bot(choose, draw_lots, knows_deaths=lambda fight: True)
