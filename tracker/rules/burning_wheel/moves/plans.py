"""What the tracker proposes that a team buys with its margin, and who shoots at whom."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from tracker.engine import pursuit
from tracker.model import names
from tracker.model.memo import per_object_and_values
from tracker.rules.burning_wheel.moves import purchases, shoot, shots
from tracker.rules.burning_wheel.moves.movers import is_free
from tracker.rules.burning_wheel.moves.spend import Spend
from tracker.rules.burning_wheel.rolls import artha, asking, pools, reach
from tracker.rules.burning_wheel.state.fight import BWFight
from tracker.rules.burning_wheel.state.fighter import BWFighter, Shot
from tracker.views.text import Line, Span, line

PERSONA = "persona"
UNKNOWN_CHANCE = 1e-9
"""What a shot is worth whose dice are not on record: little, but more than a sure miss."""


class Aim(NamedTuple):
    """One shot of a plan."""

    name: str
    target: str
    others: Sequence[str]
    """Everyone whom it could be at."""
    before: BWFight
    """The fight after the fighter's earlier shots."""

    @property
    def next_target(self) -> str:
        return self.others[(self.others.index(self.target) + 1) % len(self.others)]

    def sketch(self, target: str) -> str:
        return shots.next_attack(self.before, self.name, target).sketch


class Plan(NamedTuple):
    """How a team's margin would be spent."""

    purchases: Sequence[Spend]
    lapsing: int
    """The successes that would be left over."""
    after: BWFight


@per_object_and_values
def planned(fight: BWFight, team: str) -> Plan:
    """Spend a margin on any wall, on shots for the best shooters, on aim, and then on position."""
    bought: list[Spend] = []

    def buy(purchase: Spend) -> bool:
        nonlocal fight
        if not purchase.is_open(fight):
            return False
        bought.append(purchase)
        fight = purchase.after(fight)
        return True

    if not fight.margins(team):
        return Plan((), 0, fight)
    for wall in Spend.of(fight, team, "wall"):
        buy(wall)
    rated = [(_worth(fight, shot), shot) for shot in Spend.ways(fight, team, ["shot"])]
    for worth, shot in sorted(rated, key=itemgetter(0), reverse=True):
        if worth and fight.margins(team):
            buy(shot)
    aims = Spend.of(fight, team, "aim")
    while aims and fight.margins(team):
        aim = min(aims, key=lambda each: sum(fight.fighter(each.member or "").pending.aim.values()))
        if not buy(aim):
            aims = [each for each in aims if each is not aim]
            continue
        # Aim may give a chance to a shot that had none.
        for worth, shot in rated:
            if not worth and shot.member == aim.member and _worth(fight, shot):
                buy(shot)
    for position in Spend.of(fight, team, "position"):
        while buy(position):
            pass
    return Plan(bought, sum(fight.margins(team).values()), fight)


def _worth(fight: BWFight, purchase: Spend) -> float:
    """Rate the purchase of a shot by its chance to hit."""
    fighter = fight.fighter(purchase.member or "")
    if pursuit.is_peaceful(fighter):
        return 0
    marked = purchase.against in [foe.team_name for foe in pursuit.quarry(fight, fighter)]
    for foe in fight.standing(purchase.against):
        chance = reach.attack(fight, fighter, foe.team_name, foe, None).chance
        if chance != 0:
            return marked + (UNKNOWN_CHANCE if chance is None else chance)
    return 0


def spending(fight: BWFight, team: str) -> Iterator[Line]:
    """Word what the plan buys, and what it leaves unused."""
    if fires_early(fight, team):
        return
    plan = planned(fight, team)
    if bought := [each.purchase(fight) for each in plan.purchases]:
        yield line(f"{team} buy ", purchases.worded(fight, bought), ".")
    if plan.lapsing:
        yield line(Span(f"{names.counted(plan.lapsing, 'success')} will lapse.", "warn"))
    offered = list(Spend.ways(fight, team, ["shot"]))
    could_hit = {each.member for each in offered if _worth(fight, each)}
    if idle := list(dict.fromkeys(e.member or "" for e in offered if e.member not in could_hit)):
        whom = names.listing(names.abridged(idle))
        yield line(Span(f"No shot is bought for {whom}, who could not hit.", "warn"))


def fires_early(fight: BWFight, team: str) -> bool:
    """Say whether a team has free shots to fire before the move."""
    return any(fighter.team_name == team for fighter in shots.shooters(fight, early=True))


def planned_aims(fight: BWFight, team: str, options: Mapping[str, str]) -> list[Aim]:
    """List the shots that a team would make after its purchases."""
    early = fires_early(fight, team)
    return aims_of(fight if early else planned(fight, team).after, team, early, options)


def aims_of(fight: BWFight, team: str, early: bool, options: Mapping[str, str]) -> list[Aim]:
    """Plan each shot. They are spread over the enemy, unless `N:target=` says otherwise."""
    return _aims(fight, team, early, tuple(o for o in options.items() if o[0].endswith("target")))


@per_object_and_values
def _aims(start: BWFight, team: str, early: bool, given: tuple[tuple[str, str], ...]) -> list[Aim]:
    fight, options, unassigned = start, dict(given), start.team(team).shots
    aims: list[Aim] = []
    aimed_at: list[str] = []
    for name in [fighter.name for fighter in start.standing(team) if is_free(start, fighter)]:
        # One fighter's shots change another's only where the team's are not yet given out.
        fight = fight if unassigned else start
        while ready := next_shots(fight, name, early):
            fighter = fight.fighter(name)
            foes = [foe for enemy in ready for foe in fight.standing(enemy)]
            others = [foe.name for foe in foes]
            typed = options.get(f"{len(aims) + 1}:target") or options.get("target")
            picked = names.match(typed, others, "target") if typed else fighter.pending.target
            wanted = _wanted(fight, fighter, foes)
            foe = min(
                foes,
                key=lambda s: (
                    s.name != picked,
                    s.hidden,
                    s.name not in wanted,
                    aimed_at.count(s.name),
                ),
            )
            aims.append(Aim(name, foe.name, others, fight))
            aimed_at.append(foe.name)
            if not (fighter.pending.shots[1:] or unassigned):
                break
            fight = shoot.after_shot(fight, name, foe.team_name, ready[foe.team_name])
            if missiles := fighter.weapon.ammunition:
                left = {missiles: fighter.resource(missiles) - 1}
                fight = fight.change(name, resources=fighter.resources | left)
    return aims


def next_shots(fight: BWFight, name: str, early: bool) -> dict[str, Shot]:
    """Give a fighter's next shot at each enemy team. With `early`, only those before the move."""
    ready = shots.ready_shots(fight, fight.fighter(name))
    return {enemy: shot for enemy, shot in ready.items() if shot.before_move} if early else ready


def _wanted(fight: BWFight, fighter: BWFighter, foes: Sequence[BWFighter]) -> list[str]:
    """List whom a fighter would rather hit. A guard in the team takes a ward's shots."""
    if not (marked := [each for each in pursuit.quarry(fight, fighter) if each in foes]):
        return [foe.name for foe in foes if foe.fights]
    guards = [s for foe in marked for s in fight.standing(foe.team_name) if s.guards == foe.name]
    return [each.name for each in guards or marked]


def is_hopeless(fight: BWFight, name: str, target: str) -> bool:
    """Say whether a shot misses however its dice fall, even with all artha and another FoRK."""
    fighter, enemy = fight.fighter(name), fight.fighter(target).team_name
    shot = shots.ready_shot(fight, fighter, enemy)
    test = reach.attack(fight, fighter, enemy, fight.fighter(target), shot)
    if test.chance != 0 or test.may_help or test.modifiers.offered or artha.may_follow(fight, test):
        return False
    persona = min(fighter.resource(PERSONA), artha.MOST[PERSONA])
    forks = (fighter.dice_lent(s, pools.FORK_TWO_FROM) for s in asking.spare_skills(fight, test))
    return test.pool.count + persona + max(forks, default=0) < test.ob.total
