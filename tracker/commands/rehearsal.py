"""Trying a fight's goals and triggers ahead of time, to find their faults and whom they bring."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.commands.triggers import Commands, Runner, read_command
from tracker.engine.dice import Dice
from tracker.model import names
from tracker.model.errors import Code, Refusal, RuleRefusal
from tracker.model.fight import AnyFight
from tracker.model.goals import DOWN, STANDING, Cue, Goal, Trigger, group_words, members
from tracker.model.numbering import kind_of

SLIPS = (Code.BAD_INPUT, Code.NEEDS_ANSWER, Code.UNKNOWN_NAME, Code.AMBIGUOUS_NAME, Code.LIMIT)
"""The refusals that waiting does not mend."""


class Rehearsal:
    """A fight in which all that its triggers add is already there."""

    def __init__(self, fight: AnyFight, commands: Commands, run: Runner) -> None:
        self._commands, self._run = commands, run
        self.future = fight.replace(ended=False, begun=())
        self._added: set[tuple[str, int]] = set()
        triggers = tuple(each if each.done else self._adding(each) for each in fight.triggers)
        goals = (g.replace(side=names.find(g.side, self.sides) or g.side) for g in fight.goals)
        self.fight = fight.replace(
            triggers=tuple(map(self._placed, triggers)), goals=tuple(map(self._placed, goals))
        )
        """The fight, with its sides and places spelt in full, and each trigger's `brings`."""

    def _placed(self, cue: Cue) -> Cue:
        return cue.replace(at=tuple(names.find(at, self.future.places) or at for at in cue.at))

    @property
    def sides(self) -> list[str]:
        return list(self.future.sides)

    @property
    def subjects(self) -> list[str]:
        """All that `who` can name: the fighters, then their kinds, teams and sides."""
        fighters = self.future.fighters
        acting = [each for each in fighters if each.takes_turns]
        kinds = (kind_of(each)[1] for each in acting)
        groups = (group for each in acting for group in self.future.groups_of(each))
        return list(dict.fromkeys([*(each.name for each in fighters), *kinds, *groups]))

    def _adding(self, trigger: Trigger) -> Trigger:
        first, sets_off = len(self.future.fighters), list[str]()
        for number, typed in enumerate(trigger.do):
            with suppress(Refusal):
                before, after = self.future, self._tried(self.future, typed)
                sets_off += after.firing
                if any(
                    len(getattr(after, key)) > len(getattr(before, key))
                    for key in ("fighters", "zones", "weapons", "abilities", "powers")
                ):
                    self.future = after
                    self._added.add((trigger.name, number))
        new = [each for each in self.future.fighters[first:] if each.fights]
        return trigger.replace(
            brings=tuple(dict.fromkeys(each.side for each in new)),
            called=tuple(sorted({word for f in new for word in group_words(self.future, f)})),
            sets_off=tuple(sets_off),
        )

    def _tried(self, fight: AnyFight, typed: str) -> AnyFight:
        after: AnyFight = self._run(fight, read_command(typed, self._commands), Dice(0)).fight
        return after

    def faults(self) -> list[str]:
        found: list[str] = []
        for kind, cues in (("goal", self.fight.goals), ("trigger", self.fight.triggers)):
            for cue in cues:
                found += (f'{kind} "{cue.name}", key "{k}": {why}' for k, why in self.slips(cue))
        return found

    def slips(self, cue: Cue) -> Iterator[tuple[str, str]]:
        """List each faulty key of a goal or a trigger, with the reason."""
        if cue.done if isinstance(cue, Trigger) else isinstance(cue, Goal) and cue.met:
            return
        fight = self.future
        strangers = [word for word in cue.who if not members(fight, word)]
        for word in strangers:
            advice = names.hint(word, self.subjects)
            yield "who", f'there is no fighter, group or side "{word}". {advice}'
        if cue.who and not strangers and (cue.count or 0) > (most := len(cue.subjects(fight))):
            yield "count", f"{cue.count} is more than there are. Use {most} or less."
        for place in (place for place in cue.at if not fight.is_place(place)):
            yield "at", f'there is no place "{place}". {names.hint(place, fight.places)}'.strip()
        usual = [DOWN, STANDING, *fight.fighter_model().USUAL_CONDITIONS]
        if cue.state not in usual and (near := names.nearest(cue.state, usual, 0.8)):
            yield "is", f'nobody becomes "{cue.state}". Did you mean "{near}"?'
        if isinstance(cue, Goal) and cue.side not in self.sides:
            yield "side", f'there is no side "{cue.side}". {names.hint(cue.side, self.sides)}'
        if isinstance(cue, Trigger):
            yield from (("do", fault) for fault in self._command_faults(cue))

    def _command_faults(self, trigger: Trigger) -> Iterator[str]:
        fight = self.future
        for number, typed in enumerate(trigger.do):
            try:
                if (trigger.name, number) not in self._added:
                    fight = self._tried(fight, typed)
            except Refusal as refusal:
                slip = refusal.code in (*SLIPS, Code.NOT_ALLOWED)
                if slip and not isinstance(refusal, RuleRefusal):
                    yield f"{typed}: {' '.join(str(refusal).splitlines())}"
