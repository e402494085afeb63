"""Who rolls what for a team's maneuver."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from tracker.effects.modifiers import NOTHING
from tracker.effects.tally import Tally
from tracker.model.memo import per_pair
from tracker.rules.burning_wheel.rolls import pools, reach
from tracker.rules.burning_wheel.rolls.dice import OPEN_ENDED, Pool, exponent
from tracker.rules.burning_wheel.rolls.pools import Test
from tracker.rules.burning_wheel.state.advancement import STATS
from tracker.rules.burning_wheel.state.fight import BWFight
from tracker.rules.burning_wheel.state.fighter import HESITATING, SKILLS, BWFighter
from tracker.rules.burning_wheel.state.maneuvers import Maneuver

LONG_LEAD = 4
UNOPPOSED_OB = 1
MOST_COMPARED = 12
"""Of a larger team, only the most promising are tried as its roller."""


class Attempt(NamedTuple):
    """One team's maneuver, with who rolls what for it."""

    team: str
    maneuver: Maneuver
    roller: BWFighter
    test: Test | None = None

    def with_test(self, test: Test) -> "Attempt":
        return self if test is self.test else self._replace(test=test)

    @property
    def pool(self) -> Pool | None:
        return self.test.pool if self.test else None

    @property
    def ob(self) -> Tally:
        return self.test.ob if self.test else NOTHING


def attempt(
    fight: BWFight,
    team: str,
    maneuver: Maneuver,
    against: Mapping[str, Maneuver],
    by: str | None = None,
    *,
    luck: bool = True,
) -> Attempt:
    """Work out a team's roll. `against` holds the enemies' maneuvers, as far as known."""
    ability = _ability(maneuver, list(against.values()))
    if ability is None:
        return Attempt(team, maneuver, fight.leader(team))
    ready = may_roll(fight, team, maneuver)
    able = [fighter for fighter in ready if ability in fighter.stats]
    untaught = [fighter for fighter in ready if luck and fighter.root_rating(ability)]
    tried = [fight.fighter(by)] if by else [*able, *untaught] or ready[:1]
    # Copies of one foe would all roll alike.
    tried = tried[:1] + [
        b for a, b in pairwise(tried) if a.stats != b.stats or vars(a) | {"name": b.name} != vars(b)
    ]
    if len(tried) > MOST_COMPARED:
        tried = sorted(tried, key=lambda s: -_promise(fight, s, ability))[:MOST_COMPARED]
    helpers = [fighter.name for fighter in able if fighter.left_of(ability)]
    lead = 0 if maneuver.holds else _stride_dice(fight, team)
    tests = [_test(fight, fighter, maneuver, ability, helpers, lead, luck) for fighter in tried]
    best = max(tests, key=lambda test: _likely_score(test, maneuver)) if tests[1:] else tests[0]
    return Attempt(team, maneuver, best.roller, best)


def _likely_score(test: Test, maneuver: Maneuver) -> tuple[float, int]:
    """Rank a roller by the average score, and then by the dice, which can reach higher."""
    halved = test.doubled and not maneuver.holds
    return (test.pool.expected - test.ob.total) / (2 if halved else 1), test.pool.count


def _promise(fight: BWFight, fighter: BWFighter, ability: str) -> float:
    """Guess at a roller's score without working out the whole test."""
    root, range_ = fighter.root_rating(ability), reach.nearest_range(fight, fighter)
    dice = (fighter.weapon.range_dice(range_) if range_ else 0) - fighter.lost_dice
    rating = root or fighter.stats[ability]
    count = Tally.of(("", exponent(rating) + dice))
    pool = Pool(dice=count, shade=rating[0], open_ended=ability in OPEN_ENDED)
    return (pool.expected - fighter.wound_ob) / (2 if root else 1)


def may_roll(fight: BWFight, team: str, maneuver: Maneuver) -> list[BWFighter]:
    upright = fight.standing(team) or fight.members(team)
    return [s for s in upright if maneuver.hesitation or not s.has(HESITATING)] or upright


def _test(
    fight: BWFight,
    roller: BWFighter,
    maneuver: Maneuver,
    ability: str,
    helpers: list[str],
    lead: int,
    luck: bool,
) -> Test:
    team, (nearest, range_) = fight.team(roller.team_name), reach.nearest(fight, roller)
    if team.adjustments:
        roller = roller.replace(adjustments=(*team.adjustments, *roller.adjustments))
    return pools.work_out(
        fight,
        roller,
        ability,
        ("maneuver", maneuver.name),
        target=fight.leader(nearest) if nearest else None,
        tags={
            f"range:{range_}": 1,
            "position": team.position,
            "stride": lead,
            "light": fight.light_in(roller.zone),
        },
        extras=[
            (maneuver.title, maneuver.bonus if ability == maneuver.rolls else 0),
            (roller.weapon.name, roller.weapon.range_dice(range_) if range_ else 0),
        ],
        mates={name: ability for name in helpers if name != roller.name},
        luck=luck,
    )


def stride(fight: BWFight, team: str) -> int:
    """Give a team's stride, which is that of its slowest."""
    return min((fighter.actual_stride for fighter in fight.standing(team)), default=0)


@per_pair
def _stride_dice(fight: BWFight, team: str) -> int:
    rivals = [stride(fight, enemy) for enemy in fight.enemies(team)]
    lead = stride(fight, team) - max(rivals) if rivals else 0
    return 2 if lead >= LONG_LEAD else int(lead > 0)


def _ability(maneuver: Maneuver, against: list[Maneuver]) -> str | None:
    if maneuver.hesitation:
        return maneuver.rolls
    if against and all(enemy.drops_out for enemy in against):
        return "observation"
    if maneuver.holds and any(enemy.rolls in ("stealthy", "tactics") for enemy in against):
        return "observation"
    return maneuver.rolls


def is_halved(own: Attempt, enemy: Attempt) -> bool:
    if own.test is None or own.maneuver.holds:
        return False
    unskilled_enemy = enemy.test is not None and enemy.test.doubled and not enemy.maneuver.holds
    if own.test.doubled or unskilled_enemy:
        return not unskilled_enemy
    skilled_enemy = enemy.pool is not None and enemy.pool.ability in SKILLS
    return own.test.pool.ability in STATS and skilled_enemy and not enemy.maneuver.holds


def score(own: Attempt, enemy: Attempt, successes: int) -> float:
    return (successes - own.ob.total) / (2 if is_halved(own, enemy) else 1)


def beats(own: Attempt, successes: int, enemy: Attempt, theirs: int | None) -> bool:
    """Say whether some successes win outright. `theirs` is None if the enemy makes no roll."""
    if theirs is None:
        return score(own, enemy, successes) >= UNOPPOSED_OB
    return successes > 0 and score(own, enemy, successes) > score(enemy, own, theirs)
