"""How the tracker plays a fighter."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from tracker.engine import pursuit, tables, tactics, turns
from tracker.engine.changes import holding
from tracker.engine.decision import Decision
from tracker.engine.game import Game, Proposal
from tracker.engine.powers import Use, powers_of, use_move
from tracker.model import names
from tracker.model.abilities import Adjustment
from tracker.model.fighter import THING
from tracker.model.zone import steps_to
from tracker.rules.forbidden_lands.moves import allowance, defences, monsters, rolls, usual_attack
from tracker.rules.forbidden_lands.moves.attacks import Strike, wound_of
from tracker.rules.forbidden_lands.moves.deed import Deed
from tracker.rules.forbidden_lands.moves.defences import Defence, Parry, Take
from tracker.rules.forbidden_lands.moves.grappling import BreakFree
from tracker.rules.forbidden_lands.moves.healing import Treat
from tracker.rules.forbidden_lands.moves.leaving import Flee, Retreat
from tracker.rules.forbidden_lands.moves.minor_actions import Aim, Draw, Load, Ready, TakeCover
from tracker.rules.forbidden_lands.moves.moving import GetUp, Ride, Run, runs
from tracker.rules.forbidden_lands.moves.push import Push, Reroll
from tracker.rules.forbidden_lands.moves.talents import Talent
from tracker.rules.forbidden_lands.moves.usual_attack import Attack, Forgo
from tracker.rules.forbidden_lands.rolls import pools, reach
from tracker.rules.forbidden_lands.state.equipment import Weapon
from tracker.rules.forbidden_lands.state.fight import BEFORE, OPEN, SHOOT, Blow, FLFight
from tracker.rules.forbidden_lands.state.fighter import AGILITY, SLOW, WITS, FLFighter
from tracker.rules.forbidden_lands.state.power_keys import FLPower

FAR = 99
SAFE_TO_PUSH = 3
"""The least of an attribute with which a missed attack is pushed."""


def choose(
    game: Game[FLFight], fight: FLFight, decision: Decision, random: Random
) -> Proposal | None:
    if not fight.holds(name := decision.who):
        return None
    fighter = fight.fighter(name)
    if fight.pending:
        way = _defence(fight, defences.blow_at(fight, name))
        return Proposal(way, way.TOLD) if way else Proposal(Take(name), "takes the hit")
    if foe := fighter.free_attack:
        attack = _if_legal(fight, Attack(name, foe), f"takes a free attack on {foe}")
        return attack if attack and not pursuit.is_peaceful(fighter) else Proposal(Forgo(name))
    if not fighter.standing:
        rally = next(
            (way for way in use_move(game).ways(fight, name) if way.used(fight).heal), None
        )
        return Proposal(rally, f"uses {rally.power}") if rally else None
    if not turns.may_act(fight, fighter):
        return None
    return next(filter(None, _wishes(game, fight, fighter, random)), None)


def _if_legal(fight: FLFight, move: Deed, words: str = "") -> Proposal | None:
    legal = move in move.legal(fight, move.name)
    return Proposal(move, words or move.TOLD) if legal else None


def _wishes(
    game: Game[FLFight], fight: FLFight, fighter: FLFighter, random: Random
) -> Iterator[Proposal | None]:
    """List what a fighter would like to do, the most pressing first. None is what they cannot."""
    name, wish = fighter.name, partial(_if_legal, fight)
    yield _second_try(fight, fighter) or _talent(fight, name)
    destination = pursuit.destination(fight, fighter)
    if not (allowance.left(fight, fighter) or destination):
        return
    yield wish(BreakFree(name)) or wish(GetUp(name)) if fighter.conditions else None
    if destination:
        yield _break_off(fight, fighter) or _toward(fight, fighter, destination)
    foes = pursuit.known_foes(fight, fighter)
    if pursuit.wants_to_flee(fight, fighter):
        yield _break_off(fight, fighter) or _head_start(fight, fighter, foes)
        yield wish(Flee(name), "flees")
        return
    if pursuit.is_peaceful(fighter):
        yield from _peaceful(game, fight, fighter, foes)
    elif foes and SLOW not in fighter.used:
        yield from _fighting(game, fight, fighter, foes, random)
    # A fast action that is left is kept for a defence, unless a ward has gone ahead.
    ward = pursuit.ward(fight, fighter)
    if ward and ward.zone and ward.zone != fighter.zone:
        yield _toward(fight, fighter, (ward.zone,))


def _peaceful(
    game: Game[FLFight], fight: FLFight, fighter: FLFighter, foes: Sequence[FLFighter]
) -> Iterator[Proposal | None]:
    if fighter.tactics == THING:
        return
    if not pursuit.errand(fight, fighter) and any(foe.zone == fighter.zone for foe in foes):
        yield _break_off(fight, fighter) or _away(fight, fighter, foes)
    yield (tactics.best_power(game, fight, fighter.name) or (None, 0))[0]
    yield _tending(fight, fighter)
    yield _cover(fight, fighter, foes)


def _fighting(
    game: Game[FLFight], fight: FLFight, fighter: FLFighter, foes: list[FLFighter], random: Random
) -> Iterator[Proposal | None]:
    name, wish = fighter.name, partial(_if_legal, fight)
    power, worth = tactics.best_power(game, fight, name) or (None, 0)
    if (
        power
        and isinstance(use := power.move, Use)
        and use.used(fight) in monsters.table_of(fight, fighter)
    ):
        power = _declared(fight, fighter, power)
    if monsters.rolls_for_attack(fight, fighter):
        power = None
    yield power if worth > fighter.weapon.damage else None
    yield _tending(fight, fighter)
    marked, holds = pursuit.quarry(fight, fighter), pursuit.holds_ground(fight, fighter)
    quarry = tactics.preferred(fighter, marked or foes, partial(_threat, fight, fighter), random)
    assert quarry
    ward = pursuit.ward(fight, fighter)
    if (weapon := _best_weapon(fight, fighter, quarry, holds)) is not fighter.weapon:
        yield wish(Draw(name, weapon.name), f"draws the {weapon.name}")
    yield wish(Load(name)) if fighter.weapon.ranged else None
    yield _attack(fight, fighter, marked, random) if marked else None
    in_sight = fighter.weapon.ranged and reach.carries(fight, fighter, quarry, fighter.weapon)
    if quarry.name == fighter.hunts and not (holds or in_sight):
        yield _advance(fight, fighter, quarry)
    yield _attack(fight, fighter, foes, random) or power
    if in_sight:
        yield wish(Ready(name), f"readies the {fighter.weapon.name}") or wish(Aim(name))
    elif not holds or (ward and ward.zone == quarry.zone == fighter.zone):
        yield _advance(fight, fighter, quarry)
    if not ward:
        yield _cover(fight, fighter, foes)


def _tending(fight: FLFight, fighter: FLFighter) -> Proposal | None:
    if fighter.stats.get("healing") and not fight.holders(fighter):
        for way in Treat.legal(fight, fighter.name):
            return Proposal(way, f"tends to {way.patient}")
    return None


def _cover(fight: FLFight, fighter: FLFighter, foes: Sequence[FLFighter]) -> Proposal | None:
    exposed = not (fighter.cover or fighter.engaged) and OPEN not in fight.ground(fighter.zone)
    shot_at = exposed and any(foe.weapon.ranged for foe in foes)
    return _if_legal(fight, TakeCover(fighter.name)) if shot_at else None


def _talent(fight: FLFight, name: str) -> Proposal | None:
    """Use a talent that can save a miss, or add to a hit."""
    for move in Talent.legal(fight, name) if fight.blow and fight.blow.later else ():
        if move.used(fight).adds_dice or move.used(fight).needs_hit:
            return Proposal(move, f"uses {move.ability}")
    return None


def knows_deaths(fight: FLFight) -> bool:
    """Say whether the GM has given the whole table for each kind of wound that is dealt here."""
    wounds = set[str]()
    for fighter in fight.fighters:
        wounds |= {wound_of(fighter.weapon, deed) for deed in pools.attacks_with(fighter)}
        own = (each for each in powers_of(fight, fighter) if isinstance(each, FLPower))
        wounds |= {each.wound for each in own if each.damage is not None}
    return all(tables.consulted(fight, wound).is_whole for wound in wounds)


def _second_try(fight: FLFight, fighter: FLFighter) -> Proposal | None:
    """Reroll or push an attack that missed."""
    name, attempt, blow = fighter.name, fight.attempt, fight.blow
    if not (attempt and blow and blow.name == name and blow.successes < blow.needs):
        return None
    if rolls.may_reroll(fight, name):
        return Proposal(Reroll(name), "rerolls")
    roll = attempt.roll
    left = fighter.left(roll.pool.attribute) if roll.pool.attribute else None
    safe = (left or 0) - roll.banes >= SAFE_TO_PUSH and not roll.pushed
    pushes = safe and not _is_beast(fighter) and rolls.may_push(fight, name)
    return Proposal(Push(name), "pushes the roll") if pushes else None


def _is_beast(fighter: FLFighter) -> bool:
    """An animal has no Wits, and so no will to push with."""
    return not (fighter.player or WITS in fighter.stats)


def _threat(fight: FLFight, fighter: FLFighter, foe: FLFighter) -> float:
    """Rank a foe by how near they are to the fighter, or to the one whom the fighter guards."""
    return _distance(fight, pursuit.ward(fight, fighter) or fighter, foe)


def _distance(fight: FLFight, fighter: FLFighter, foe: FLFighter) -> float:
    if foe.zone == fighter.zone:
        return 0 if foe.name in fighter.engaged else 0.5
    seen = reach.survey(fight.zones, fighter.zone).get(foe.zone or "") if fighter.zone else None
    return seen.segments if seen else FAR


def _best_weapon(fight: FLFight, fighter: FLFighter, foe: FLFighter, holds: bool) -> Weapon:
    """Keep the weapon in hand, unless it is spoilt or the distance calls for the other kind."""
    arrows = fighter.resources.get("arrows") != 0
    sound = [w for w in fighter.arsenal if not w.ruined and (arrows or "arrows" not in w.features)]
    if fight.holders(fighter):
        wanted = [w for w in sound if not w.ranged and w is not fighter.hands]
    elif _distance(fight, fighter, foe) > 1 or holds:
        wanted = [w for w in sound if w.ranged and reach.carries(fight, fighter, foe, w)]
    else:
        wanted = []
    return next(iter(wanted or sound), fighter.weapon)


def _attack(
    fight: FLFight, fighter: FLFighter, foes: Sequence[FLFighter], random: Random
) -> Proposal | None:
    ways = {way.target: way for way in usual_attack.usual_attacks(fight, fighter)}
    reached = [foe for foe in foes if foe.name in ways]
    foe = tactics.preferred(fighter, reached, partial(_threat, fight, fighter), random)
    if foe is None:
        return None
    if isinstance(move := ways[foe.name], Strike):
        return _strike(fight, move)
    return _declared(fight, fighter, Proposal(move, f"attacks {foe.name}", lambda: None))


def _declared(fight: FLFight, fighter: FLFighter, move: Proposal) -> Proposal:
    """Have the players asked for their defences, since whom a power strikes is not known yet."""
    players = (foe.name for foe in pursuit.known_foes(fight, fighter) if foe.player)
    asked = next(players, None) if fight.defend == BEFORE else None
    return move._replace(answer=(asked, {})) if asked else move


def _strike(fight: FLFight, move: Strike) -> Proposal:
    (there, fighter, foe), deed = move.before_roll(fight), move.VERB
    if tactics.has_offered(fight, fighter):
        best = tactics.with_best_ability(move.action, move.test(fight).modifiers)
        move = move.with_options(best.options)
    does = move.TOLD if deed == SHOOT else move.TOLD.removesuffix(" at")
    words = f"runs to {foe.name} and {does}" if move.close else f"{does} {foe.name}"
    if chosen := move.options.get("with"):
        words += f" with {chosen}"
    if helpers := _idle_friends(fight, fighter):
        move = move.with_options({"help": ",".join(helpers)})
        words += f", helped by {names.listing(helpers)}"
    blow = move.blow(fighter)
    defence = _defence(there, blow) if fight.defend == BEFORE else None
    way = defence.way if defence else None

    def chance() -> float | None:
        held = Adjustment(abilities=(chosen,) if chosen else (), helpers=tuple(helpers))
        changed = holding(fight, move.name, held)
        # A player has yet to choose their defence.
        met = blow if foe.player else blow.replace(declared=way)
        return defences.chance_to_hit(there, met, move.test(changed))

    answer = foe.name, {defences.DEFENCE: way or defences.NONE}
    return Proposal(move, words, chance, answer if fight.defend == BEFORE else None)


def _idle_friends(fight: FLFight, fighter: FLFighter) -> list[str]:
    """List those at hand who have let their turn go by, and so lose nothing by helping."""
    idle = [
        each.name
        for each in fight.fighters
        if not each.used and each.zone == fighter.zone and each.side == fighter.side
        if each.name != fighter.name and each.name not in fight.waiting
        if each.aware and not (each.player or each.hidden or each.engaged or each.conditions)
        if not (pursuit.is_peaceful(each) or each.grappling)
    ]
    return idle[: rolls.MOST_HELPERS]


def _defence(fight: FLFight, blow: Blow) -> Defence | None:
    """Parry or else dodge, unless that takes the last action from a turn that is still to come."""
    target, ways = fight.fighter(blow.target), defences.open_ways(fight, blow)
    if not ways or blow.declared:
        return next(iter(ways), None)
    if target.tactics == THING:
        return None
    if target.name in fight.waiting and allowance.left(fight, target) < 2:
        return None
    return next((way for way in ways if isinstance(way, Parry)), ways[-1])


def _advance(fight: FLFight, fighter: FLFighter, foe: FLFighter) -> Proposal | None:
    if foe.zone != fighter.zone:
        return _toward(fight, fighter, (foe.zone,)) if foe.zone else None
    if foe.name in fighter.engaged or Run.barred(fight, fighter.name):
        return None
    run = Run(fighter.name, other=foe.name)
    return Proposal(run, f"runs to {foe.name}", again=f"then to {foe.name}")


def _toward(fight: FLFight, fighter: FLFighter, zones: tuple[str, ...]) -> Proposal | None:
    """Ride as far along the way as the mount can, or else run."""
    routes = reach.routes(fight, fighter.zone) if fighter.zone else {}
    if not (way := min((routes[zone] for zone in zones if zone in routes), key=len, default=[])):
        return None
    rides = {ride.zone: ride for ride in Ride.legal(fight, fighter.name)} if fighter.mount else {}
    if zone := next((zone for zone in reversed(way) if zone in rides), None):
        return Proposal(rides[zone], f"rides to {zone}", again=f"then to {zone}")
    if Run.barred(fight, fighter.name):
        return None
    near = runs(fight, fighter) if fighter.movement > 1 else way[:1]
    goal = next((zone for zone in reversed(way) if zone in near), way[0])
    return Proposal(Run(fighter.name, goal), f"runs to {goal}", again=f"then to {goal}")


def _break_off(fight: FLFight, fighter: FLFighter) -> Proposal | None:
    able = fighter.engaged and (AGILITY in fighter.stats or fighter.tactics != THING)
    return _if_legal(fight, Retreat(fighter.name)) if able else None


def _head_start(fight: FLFight, fighter: FLFighter, foes: Sequence[FLFighter]) -> Proposal | None:
    """Run a zone before fleeing, which is easier from afar, unless this is the way out."""
    goal = pursuit.errand(fight, fighter)
    return None if fighter.used or not goal or goal.at else _away(fight, fighter, foes)


def _away(fight: FLFight, fighter: FLFighter, foes: Sequence[FLFighter]) -> Proposal | None:
    steps = steps_to(fight.zones, tuple(sorted({foe.zone for foe in foes if foe.zone})))
    near = (border.to for border in fight.borders(fighter.zone) if not border.blocked)
    farther = (zone for zone in near if steps.get(zone, FAR) > steps.get(fighter.zone or "", FAR))
    zone = next(farther, None)
    return _toward(fight, fighter, (zone,)) if zone else None
