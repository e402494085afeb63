"""How the tracker plays a team."""

from collections.abc import Iterator
from functools import partial
from random import Random

from tracker.effects.modifiers import unaffordable
from tracker.engine import pursuit, tactics
from tracker.engine.decision import GM, Decision
from tracker.engine.game import Bot, Game, Proposal
from tracker.engine.powers import Use
from tracker.engine.waiting import is_players
from tracker.model import names
from tracker.model.fighter import FLEE, HOLD
from tracker.model.memo import per_object, per_object_and_values
from tracker.model.zone import steps_to
from tracker.rules.burning_wheel.moves import fire, moving, plans, shots, spells
from tracker.rules.burning_wheel.moves.fire import Fire
from tracker.rules.burning_wheel.moves.leftovers import Pass
from tracker.rules.burning_wheel.moves.movers import is_free
from tracker.rules.burning_wheel.moves.moving import Go
from tracker.rules.burning_wheel.moves.screening import Screen
from tracker.rules.burning_wheel.moves.scripts import Hesitate, Script
from tracker.rules.burning_wheel.moves.shoot import Shoot
from tracker.rules.burning_wheel.moves.shots import Target
from tracker.rules.burning_wheel.moves.shrug import Shrug
from tracker.rules.burning_wheel.moves.skills import Steel
from tracker.rules.burning_wheel.moves.volley import Volley
from tracker.rules.burning_wheel.moves.wield import Wield
from tracker.rules.burning_wheel.rolls import attempts, pools, reach
from tracker.rules.burning_wheel.rolls.artha import FATE
from tracker.rules.burning_wheel.rolls.dice import SUCCEEDS_FROM
from tracker.rules.burning_wheel.state import ranges
from tracker.rules.burning_wheel.state.equipment import Weapon
from tracker.rules.burning_wheel.state.fight import VOLLEYS, BWFight
from tracker.rules.burning_wheel.state.fighter import BWFighter
from tracker.rules.burning_wheel.state.maneuvers import Maneuver, hesitations, scriptable
from tracker.rules.burning_wheel.state.spell import BWPower

BOLDNESS = 4
"""The power to which a maneuver's likely successes are raised, to give its odds of being picked."""
FREE_SHOT = 2
"""What a free shot each is worth, in successes."""
POWER_WORTH_A_SHOT = 1
FORTE_TO_SPARE = 2
PERSONA = "persona"
LIKELY = 0.6
"""A shot that is less likely than this is worth a point of persona."""
FAIR_CHANCE = 0.15
"""Below this chance to hit, a team puts its bows away and closes."""


def choose(
    game: Game[BWFight], fight: BWFight, decision: Decision, random: Random
) -> Proposal | None:
    assert decision.action
    name = decision.who
    match decision.action.verb:
        case Volley.VERB:
            return _rearm(fight) or Proposal(Volley(GM), "plays the volley")
        case Script.VERB:
            if first := _before_scripting(fight, name):
                return first
            fight = _without_scripts(fight)
            told = partial(_rearming, fight, name, f"scripts for {name}, in secret")
            return Proposal(Script(name, *_script(fight, name, random)), told)
        case Hesitate.VERB:
            ways, flees = (
                map(fight.maneuvers.__getitem__, hesitations(fight.rulebook)),
                _flees(fight, name),
            )
            way = min(ways, key=lambda each: each.step if flees else -each.position)
            told = partial(_rearming, fight, name, f"picks how {name} hesitate")
            return Proposal(Hesitate(name, way.name), told)
        case Steel.VERB:
            return Proposal(Steel(name, options=_for_steel(fight, name)), "tests Steel")
        case Target.VERB:
            spared = {s.guards for s in fight.standing(name)}
            fittest = min(
                fight.standing(name),
                key=lambda s: (
                    (s.hidden, s.name in spared or pursuit.is_peaceful(s), s.harm_share),
                    random.random(),
                ),
            )
            pick = next(move for move in Target.ways(fight, name) if move.target == fittest.name)
            return Proposal(pick, "picks whom the enemy aims at")
        case Go.VERB:
            if (zone := _next_zone(fight, name)) is None:
                return Proposal(Pass(name, "move"), f"keeps {name} where they are")
            return Proposal(Go(name, zone), f"takes {name} to {zone}")
        case Shoot.VERB if not fight.members(name):
            return next(Proposal(m, f"attacks {m.target}") for m in Shoot.ways(fight, name))
    return None if name == GM else _power(game, fight, name) or _fire(fight, name)


def _without_scripts(fight: BWFight) -> BWFight:
    """Give the fight without its scripts.

    Equal fights come out as one object, so that the teams, and a simulation's runs, share what
    has been worked out for it.
    """
    for team in fight.team_states:
        fight = fight.change_team(team.name, script=()) if team.script else fight
    for other in (alike := _met_with(fight.fighters)):
        if other == fight:
            return other
    alike.append(fight)
    return fight


@per_object
def _met_with(fighters: object) -> list[BWFight]:
    return []


def _before_scripting(fight: BWFight, team: str) -> Proposal | None:
    """Shrug off a wound, or screen the friends who have a goal to reach or are guarded."""
    members = fight.standing(team)
    for shrug in (move for s in members if s.wounds for move in Shrug.ways(fight, s.name)):
        return Proposal(shrug, f"has {shrug.name} shrug off a wound")
    wards = [pursuit.ward(fight, member) for member in members]
    if fight.goals and not any(pursuit.errand(fight, member) for member in members):
        wards += (each for each in fight.fighters if each.standing and pursuit.errand(fight, each))
    if not any(wards) or fight.team(team).screens or all(map(pursuit.is_peaceful, members)):
        return None
    wanted = {ward.team_name for ward in wards if ward and not ward.hidden}
    screens = (move for move in Screen.legal(fight, team) if move.ward in wanted)
    return next((Proposal(move, f"has {team} screen {move.ward}") for move in screens), None)


def _for_steel(fight: BWFight, name: str) -> dict[str, str]:
    fighter = fight.fighter(name)
    able = map(fight.fighter, pools.allies_with(fight, fighter, "steel"))
    mates = (s for s in able if s.team_name == fighter.team_name and not s.hidden)
    helpers = ",".join(mate.name for mate in mates if not mate.pending.owes_steel)
    return ({"help": helpers} if helpers else {}) | ({FATE: "1"} if fighter.resource(FATE) else {})


def _destination(fight: BWFight, team: str) -> tuple[str, ...]:
    return next(filter(None, (pursuit.destination(fight, s) for s in fight.standing(team))), ())


def _next_zone(fight: BWFight, team: str) -> str | None:
    """Choose where a won move leads: on toward a goal, or else the way that the team went."""
    leader = fight.leader(team)
    if places := _destination(fight, team):
        steps = steps_to(fight.zones, places)
        near = (zone.name for zone in moving.open_zones(fight, leader) if zone.name in steps)
        return next((z for z in near if steps[z] < steps.get(leader.zone or "", 0)), None)
    if leader.tactics == HOLD or any(
        (g := pursuit.errand(fight, s)) and g.at for s in fight.standing(team)
    ):
        return None
    known = fight if leader.hidden else fight.without_hidden()
    return moving.proposed_zone(known, team, fight.team(team).heading)


def _rearm(fight: BWFight) -> Proposal | None:
    """Change one fighter's weapon for a better one, the players' last."""
    found = [(each, weapon) for each in fight.fighters if (weapon := _sidearm(fight, each))]
    if not found:
        return None
    fighter, weapon = min(found, key=lambda each: is_players(fight, each[0].team_name))
    told = f"puts the {fighter.weapon.name} away for the {weapon}"
    words = partial(_rearming, fight, fighter.team_name, told, fighter.name)
    return Proposal(Wield(fighter.name, weapon), words)


def _rearming(fight: BWFight, team: str, told: str, besides: str = "") -> str:
    """Add who of a team is about to change weapon, which the same turn will do."""
    others = [s.name for s in fight.standing(team) if s.name != besides and _sidearm(fight, s)]
    whom = names.listing(names.abridged(others))
    return f"{told}, and has {whom} change weapon" if others else told


def _sidearm(fight: BWFight, fighter: BWFighter) -> str | None:
    """Name the weapon that suits the range better than the one in hand, if there is one."""
    if not fighter.standing or pursuit.is_peaceful(fighter):
        return None
    melee = fighter.weapon.melee
    others = [weapon for weapon in fighter.weapons[1:] if weapon.melee != melee]
    if melee and not others:
        return None
    known = fight.without_hidden() if not fighter.hidden else fight
    if not (enemies := known.enemies(fighter.team_name)):
        return None
    if reach.overrun(known, fighter):
        return fighter.sidearm.name
    if not others:
        return None
    other = others[0]
    if not melee:
        return (
            None
            if pursuit.holds_ground(fight, fighter) or _shoots(known, fighter.team_name)
            else other.name
        )
    rows = [known.distance(fighter.team_name, enemy).row for enemy in enemies]
    far = reach.HAND_TO_HAND not in rows and reach.nearest_range(known, fighter) == ranges.OUT
    return other.name if far and _shoots(known, fighter.team_name) else None


@per_object_and_values
def _shoots(fight: BWFight, team: str) -> bool:
    """Say whether any of a team carries a missile weapon that is worth shooting."""
    return any(
        _worth_shooting(fight, fighter, weapon)
        for fighter in fight.standing(team)
        for weapon in fighter.weapons
        if not weapon.melee
    )


def _worth_shooting(fight: BWFight, fighter: BWFighter, weapon: Weapon) -> bool:
    """Say whether a missile weapon would have a fair chance against anyone, at optimal range."""
    shooter = fighter if weapon is fighter.weapon else fighter.replace(weapons=(weapon,))
    for enemy in fight.enemies(fighter.team_name):
        foe = _as_known(min(fight.standing(enemy), key=lambda each: each.shield > 0))
        chance = reach.attack(fight, shooter, enemy, foe, None, range_=ranges.OPTIMAL).chance
        if chance is None or chance >= FAIR_CHANCE:
            return True
    return False


def _as_known(foe: BWFighter) -> BWFighter:
    """Leave out what protects a foe besides a shield and cover, which is a secret."""
    return foe.replace(abilities=()) if foe.abilities else foe


def _power(game: Game[BWFight], fight: BWFight, team: str) -> Proposal | None:
    """Use the best power of any member, if it is worth more than a shot."""
    free = [user for user in fight.standing(team) if user.powers and is_free(fight, user)]
    if not free or shots.shooters(fight, early=True):
        return None
    found = (tactics.best_power(game, fight, s.name, partial(_bearable, s)) for s in free)
    best, worth = max(filter(None, found), key=lambda each: each[1], default=(None, 0))
    if best is None or worth < POWER_WORTH_A_SHOT:
        return None
    if isinstance(use := best.move, Use) and use.name != fight.leader(team).name:
        seen = [name for name in use.reached(fight) if not fight.fighter(name).hidden]
        return Proposal(
            use, f"has {use.name} use {use.power} on {names.listing(names.abridged(seen))}"
        )
    return best


def _fire(fight: BWFight, team: str) -> Proposal:
    """Play a team's part. If players are shot at, their leader picks who takes each shot."""
    told = f"spends and fires for {team}"
    if not plans.fires_early(fight, team) and (lapsing := plans.planned(fight, team).lapsing):
        told += f", letting {names.counted(lapsing, 'success')} lapse"
    if extras := dict(_for_shots(fight, team)):
        told += ", with artha"
    if players := [s for enemy in fight.enemies(team) for s in fight.standing(enemy) if s.player]:
        asking = Fire(team, options={"plan": fire.ASK, **extras})
        return Proposal(asking, told, answer=(players[0].name, {}))
    return Proposal(Fire(team, options={"plan": fire.GO, **extras}), told)


def _for_shots(fight: BWFight, team: str) -> Iterator[tuple[str, str]]:
    """Put artha on each fighter's first shot, if it is in doubt."""
    if not any(s.resource(PERSONA) or s.resource(FATE) for s in fight.standing(team)):
        return
    seen = set[str]()
    for number, aim in enumerate(plans.planned_aims(fight, team, {}), 1):
        fighter = fight.fighter(aim.name)
        spent = PERSONA if fighter.resource(PERSONA) else FATE
        if aim.name in seen or fighter.adjustments or not fighter.resource(spent):
            continue
        seen.add(aim.name)
        foe = _as_known(fight.fighter(aim.target))
        chance = reach.attack(
            aim.before, aim.before.fighter(aim.name), foe.team_name, foe, None
        ).chance
        if chance is not None and FAIR_CHANCE <= chance < LIKELY:
            yield f"{number}:{spent}", "1"


def _bearable(caster: BWFighter, power: BWPower) -> bool:
    """Say whether a spell's likely Tax leaves the caster Forte to spare."""
    forte = caster.left_of("forte")
    return not power.taxes or forte - max((power.difficulty or 1) - forte / 2, 0) >= FORTE_TO_SPARE


def _has_spell_in_range(fight: BWFight, caster: BWFighter) -> bool:
    foes = (foe for team in fight.enemies(caster.team_name) for foe in fight.standing(team))
    return any(
        spells.in_range(fight, caster, foe, power)
        for foe in (foes if caster.powers else ())
        for power in fight.powers
        if power.name in caster.powers and power.taxes and _bearable(caster, power)
        if (power.damage or 0) + power.per_success >= POWER_WORTH_A_SHOT
        if not unaffordable(fight, caster, power)
    )


def _flees(fight: BWFight, team: str) -> bool:
    """Say whether a team is in flight. It does not turn back when the one who led it off falls."""
    shaken = (s for s in fight.members(team) if s.standing or s.tactics == FLEE)
    return any(pursuit.wants_to_flee(fight, member) for member in shaken)


@per_object_and_values
def _lots(fight: BWFight, team: str) -> list[dict[str, float]]:
    """Weigh, for each volley that is left, the maneuvers that go the right way."""
    known = fight if fight.leader(team).hidden else fight.without_hidden()
    ways = _ways(known, team)[: VOLLEYS - fight.volleys_played]
    maneuvers = [fight.maneuvers[name] for name in scriptable(fight.rulebook)]
    wanted = {step for steps in ways for step in steps}
    weighed = [(each, _weight(known, team, each)) for each in maneuvers if each.step in wanted]
    return [{each.name: odds for each, odds in weighed if each.step in steps} for steps in ways]


def _script(fight: BWFight, team: str, random: Random) -> list[str]:
    """Draw each maneuver by lot, favouring the larger pools."""
    return [random.choices([*lot], [*lot.values()])[0] for lot in _lots(fight, team)]


def _ways(fight: BWFight, team: str) -> list[tuple[int, ...]]:
    """List for each volley the ways that the team would go: 1 is in, 0 stays, and -1 is out."""
    leader = fight.leader(team)
    if _flees(fight, team):
        return [(-1,)] * VOLLEYS
    range_ = reach.nearest_range(fight, leader)
    if range_ and _destination(fight, team):
        return list(_marching(fight, team))
    members = fight.standing(team)
    if all(map(pursuit.is_peaceful, members)) and not any(
        pursuit.errand(fight, s) for s in members
    ):
        return [(-1,)] * VOLLEYS
    leader = next((s for s in members if not pursuit.is_peaceful(s)), leader)
    if marked := [f for f in pursuit.quarry(fight, leader) if fight.faces(team, f.team_name)]:
        range_ = reach.range_of(fight, leader, marked[0].team_name)
    if pursuit.holds_ground(fight, leader) or range_ is None:
        return [(0,)] * VOLLEYS
    if range_ == ranges.TOO_CLOSE:
        return [(-1, 0)] * VOLLEYS
    if leader.weapon.melee and _has_spell_in_range(fight, leader):
        return [(0,)] * VOLLEYS
    if leader.weapon.melee or range_ == ranges.OUT:
        return [(1,) if range_ != ranges.OPTIMAL else (0,)] * VOLLEYS
    if range_ == ranges.EXTREME:
        # Holding here would let the enemy walk out of range, and then away.
        return [(1,), (1, 0), (1, 0)]
    theirs = (reach.range_of(fight, fight.leader(enemy), team) for enemy in fight.enemies(team))
    pressed = any(each != ranges.OUT for each in theirs)
    outranges = all(
        fight.leader(enemy).weapon.paces < leader.weapon.paces for enemy in fight.enemies(team)
    )
    return [(-1, 0) if pressed and outranges else (0,), (0,), (0,)]


def _marching(fight: BWFight, team: str) -> Iterator[tuple[int, ...]]:
    """Keep moving, since any won move crosses a border, but never so far out as to leave."""
    enemy = fight.enemies(team)[0]
    row, tiers = fight.distance(team, enemy).row, (fight.tier(team), fight.tier(enemy))
    for _ in range(VOLLEYS):
        step = -1 if row.stepped(*tiers, -1, fight.rulebook) else 1
        row = row.stepped(*tiers, step, fight.rulebook) or row
        yield (step,)


def _weight(fight: BWFight, team: str, maneuver: Maneuver) -> float:
    pool = attempts.attempt(fight, team, maneuver, {}).pool
    if pool is None or pool.unknown:
        return 1e-9
    successes = pool.count * (7 - SUCCEEDS_FROM[pool.shade]) / 6 / (2 if pool.unskilled else 1)
    # Holding gives a free shot, and a charge or a retreat gives the enemy some.
    worth = successes + FREE_SHOT * maneuver.holds - bool(maneuver.exposes) - (maneuver.price - 1)
    return max(worth, 0.1) ** BOLDNESS


BOT: Bot[BWFight] = Bot(choose)
