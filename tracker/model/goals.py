"""Goals and triggers, and the test of when each holds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from tracker.model import names
from tracker.model.base import Entry, Many, Name, Text, Word
from tracker.model.fighter import OUT, AnyFighter
from tracker.model.limits import MOST_COMMANDS, MOST_FIGHTERS

if TYPE_CHECKING:
    from tracker.model.fight import AnyFight

DOWN, STANDING = "down", "standing"
LAST_ROUND = 999
Round = Annotated[int, Field(ge=1, le=LAST_ROUND)]


class Cue(Entry):
    """A state of the fight, which holds when all of the keys that are given do."""

    name: Name
    round: Round | None = None
    who: Many[Name] = ()
    """Fighters, groups or sides."""
    count: int | None = Field(default=None, ge=1, le=MOST_FIGHTERS)
    at: Many[Name] = ()
    """Any one of these places will do."""
    state: Word = Field(default=STANDING, alias="is")

    def subjects(self, fight: "AnyFight") -> list[Any]:
        found = {f.name: f for word in self.who for f in members(fight, word)}
        return list(found.values())

    def needed(self, subjects: Sequence[AnyFighter]) -> int:
        return self.count or max(len(subjects), 1)

    def is_so(self, fight: "AnyFight", fighter: AnyFighter) -> bool:
        """Say whether one fighter is as the keys ask."""
        if self.state == STANDING:
            # One who has got away is safe, but is nowhere on the map.
            so = _is_afoot(fight, fighter) or not (self.at or _is_lost(fight, fighter))
        elif self.state == DOWN:
            so = fighter.down
        elif self.state == OUT:
            so = fight.has_left(fighter) and not fighter.down
        else:
            so = fighter.is_(self.state)
        return so and (not self.at or fight.steps_to(fighter, self.at) == 0)

    def fighters_hold(self, fight: "AnyFight") -> bool:
        if not self.who:
            return True
        subjects = self.subjects(fight)
        return sum(self.is_so(fight, each) for each in subjects) >= self.needed(subjects)

    def holds(self, fight: "AnyFight") -> bool:
        given = self.round or self.who
        return bool(given and fight.round >= (self.round or 1) and self.fighters_hold(fight))

    def in_reach(self, fight: "AnyFight") -> bool:
        """Say whether it can still come about, unless someone is healed or brought back."""
        subjects = self.subjects(fight)
        able = sum(self.is_so(fight, f) or _is_afoot(fight, f) for f in subjects)
        return not subjects or able >= min(self.needed(subjects), len(subjects))

    def unused_keys(self) -> Iterator[tuple[str, str]]:
        given = {"count": self.count, "at": self.at, "is": self.state != STANDING}
        for key in (key for key, value in given.items() if value and not self.who):
            yield key, "it says nothing without who. Name a fighter, a group or a side."


class Goal(Cue):
    """A way for a side to win."""

    INTERNAL = ("met",)

    side: Name
    shown: bool = False
    """The seats of its side know of it."""
    met: Round | None = None
    """The round in which it was met."""

    @property
    def is_journey(self) -> bool:
        """It asks its fighters to get somewhere, or away."""
        return self.state == OUT or (bool(self.at) and self.state == STANDING)

    def holds(self, fight: "AnyFight") -> bool:
        if not super().holds(fight):
            return False
        if not self.who:
            return self.side in fight.sides_left
        if self.state != DOWN or self.count:
            return True
        # A group is not all down while more of it are on their way.
        coming = {word for trigger in _coming(fight) for word in trigger.called}
        return coming.isdisjoint(names.fold(word) for word in self.who if not fight.holds(word))

    def unused_keys(self) -> Iterator[tuple[str, str]]:
        yield from super().unused_keys()
        if not (self.met or self.round or self.at or self.state != STANDING):
            yield "name", 'nothing says when it is met. Add round, at, or is = "down" or "out".'


class Trigger(Cue):
    """Something that happens once, by itself. With no round and nobody, it waits for the GM."""

    INTERNAL = ("done", "brings", "called", "sets_off")

    say: Text = ""
    do: Many[Text] = Field(default=(), max_length=MOST_COMMANDS)
    done: bool = False
    """It has fired, or the GM has skipped it."""
    brings: Many[Name] = ()
    """The sides that its commands add to, as worked out when they were read."""
    called: Many[Text] = ()
    """The sides, teams and kinds by which a goal could name the newcomers, likewise."""
    sets_off: Many[Name] = ()
    """The triggers that its commands set off, likewise."""

    def unused_keys(self) -> Iterator[tuple[str, str]]:
        yield from super().unused_keys()
        if not (self.say or self.do or self.done):
            yield "name", "nothing happens when it fires. Add say or do."


def _is_afoot(fight: "AnyFight", fighter: AnyFighter) -> bool:
    return (fighter.standing or not fighter.takes_turns) and not fight.has_left(fighter)


def _is_lost(fight: "AnyFight", fighter: AnyFighter) -> bool:
    return fighter.down or not fight.has_left(fighter)


def members(fight: "AnyFight", word: str) -> list[Any]:
    """List whom a word names: one fighter, or else a side, a team or like fighters."""
    if fight.holds(word):
        return [fight.fighter(word)]
    wanted = names.fold(word)
    return [f for f in fight.fighters if names.fold(f.name) == wanted] or [
        f for f in fight.fighters if f.takes_turns and wanted in group_words(fight, f)
    ]


def group_words(fight: "AnyFight", fighter: AnyFighter) -> set[str]:
    """Give the folded words for a fighter's side, team and kind."""
    return _called(fighter.name, fighter.lasting_id, *fight.groups_of(fighter))


@lru_cache(maxsize=4096)
def _called(name: str, first_name: str, *groups: str) -> set[str]:
    kinds = [found[0] for each in (name, first_name) if (found := names.numbered(each))]
    return set(map(names.fold, [*groups, *kinds, *(f"{each}s" for each in kinds or [name])]))


def open_goals(fight: "AnyFight") -> list[Goal]:
    """List the goals that can still be met. Once a side has won, only its own can."""
    if fight.ended:
        return []
    won = next((goal.side for goal in fight.goals if goal.met), None)
    return [goal for goal in fight.goals if not goal.met and won in (None, goal.side)]


def sides_to_come(fight: "AnyFight") -> list[str]:
    """List the sides with reinforcements on the way, which those who stand have yet to meet."""
    return [side for trigger in _coming(fight) for side in trigger.brings]


def _coming(fight: "AnyFight") -> list[Trigger]:
    coming = [t for t in fight.triggers if (t.brings or t.sets_off) and _is_coming(fight, t)]
    for trigger in coming:
        called = (each for each in fight.triggers if each.name in trigger.sets_off)
        coming += [each for each in called if not (each.done or each in coming)]
    return coming


def _is_coming(fight: "AnyFight", trigger: Trigger) -> bool:
    if trigger.done or not (trigger.round or trigger.who):
        return trigger.name in fight.firing
    on_the_road = trigger.at and any(
        each.is_journey and each.in_reach(fight) for each in open_goals(fight)
    )
    return trigger.fighters_hold(fight) or bool(on_the_road and trigger.in_reach(fight))
