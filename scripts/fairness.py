"""Check the automatic player against itself, against random play, and against ignoring its goal.

Prints the table of docs/automatic.md. A number on the command line sets the runs of each fight.
"""

import sys
from collections.abc import Iterator
from functools import cache
from multiprocessing import Pool
from random import Random
from typing import Any

from tracker.engine.decision import Decision
from tracker.engine.game import Game, Proposal
from tracker.engine.tactics import propose
from tracker.engine.waiting import answers
from tracker.model.fight import AnyFight
from tracker.rules import PACKAGES, game_named
from tracker.scenario.bundle import locate
from tracker.scenario.read import fight_from, read_scenario
from tracker.simulate.many import ready
from tracker.simulate.run import play, run_seed

SIDES = ("Red", "Blue")
BW_STATS = "will perception agility speed power forte steel stealthy tactics observation bow sword"
STATS: dict[str, dict[str, int]] = {
    "burning-wheel": dict.fromkeys(BW_STATS.split(), 4),
    "forbidden-lands": {
        "strength": 4,
        "agility": 4,
        "wits": 3,
        "empathy": 3,
        "melee": 2,
        "marksmanship": 2,
        "move": 1,
    },
    "l5r": {"air": 2, "earth": 3, "fire": 2, "water": 2, "void": 2, "melee": 2, "ranged": 2},
}
WEAPONS = {
    "burning-wheel": (["hunting bow", "sword"], ["hunting bow", "sword"]),
    "forbidden-lands": (["broadsword"], ["longbow", "dagger"]),
    "l5r": (["katana"], ["yumi", "knife"]),
}
WITH_A_GOAL = {
    "burning-wheel": "kings-courier",
    "forbidden-lands": "salt-cart",
    "l5r": "postern-gate",
}


def mirror(rules: str) -> AnyFight:
    """Make a fight of two against the same two."""
    zoned = rules == "forbidden-lands"
    fighters = [
        {"name": f"{side} {number}", "side": side, "weapons": weapons, "stats": STATS[rules]}
        | ({"zone": side} if zoned else {})
        for side in SIDES
        for number, weapons in enumerate(WEAPONS[rules], 1)
    ]
    zones = [{"name": "Middle", "borders": SIDES}, *({"name": side} for side in SIDES)]
    return fight_from(
        {"rules": rules, "combatant": fighters, "zone": zones if zoned else []}, rules
    )


def at_random(
    game: Game[Any], fight: AnyFight, decision: Decision, random: Random
) -> Proposal | None:
    """Pick one of the legal verbs, and then one of that verb's moves."""
    if not (legal := answers(game, fight, decision)):
        return propose(game, fight, decision, random)
    verb = random.choice(sorted({move.VERB for move in legal}))
    return Proposal(random.choice([move for move in legal if verb == move.VERB]))


def winner(job: tuple[str, int, str | None]) -> str | None:
    rules, number, careless = job

    def player(
        game: Game[Any], fight: AnyFight, decision: Decision, random: Random
    ) -> Proposal | None:
        is_careless = any(each.side == careless for each in fight.called(decision.who))
        return (at_random if is_careless else propose)(game, fight, decision, random)

    return play(mirror(rules), run_seed(1, number), player).winner


@cache
def with_a_goal(rules: str) -> AnyFight:
    return ready(read_scenario(locate(WITH_A_GOAL[rules])))


def meets_goal(job: tuple[str, int, bool]) -> bool:
    """Play for the scenario's first goal, which its own side knows or else is blind to."""
    rules, number, knows = job
    goal = with_a_goal(rules).goals[0]

    def player(
        game: Game[Any], fight: AnyFight, decision: Decision, random: Random
    ) -> Proposal | None:
        blind = not knows and any(each.side == goal.side for each in fight.called(decision.who))
        return propose(game, fight.replace(goals=()) if blind else fight, decision, random)

    return goal.name in play(with_a_goal(rules), run_seed(1, number), player).goals


def rows(runs: int) -> Iterator[str]:
    with Pool() as pool:
        for rules in PACKAGES:
            even = pool.map(winner, [(rules, n, None) for n in range(runs)])
            uneven = pool.map(winner, [(rules, n, SIDES[n % 2]) for n in range(runs)])
            beaten = sum(side == SIDES[1 - n % 2] for n, side in enumerate(uneven))
            red, blue = (even.count(side) / runs for side in SIDES)
            shares = f"{red:.0%} and {blue:.0%} | {red + blue:.1%} | {beaten / runs:.0%}"
            knowing, blind = (
                sum(pool.map(meets_goal, [(rules, n, knows) for n in range(runs)])) / runs
                for knows in (True, False)
            )
            yield f"| {game_named(rules).title} | {shares} | {knowing:.0%} against {blind:.0%} |"


if __name__ == "__main__":
    print("| Game | Mirror images win | Runs that end | Beats the random player | Meets its goal |")
    print("|---|---|---|---|---|")
    for row in rows(int(sys.argv[1]) if sys.argv[1:] else 1000):
        print(row, flush=True)
