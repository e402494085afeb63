"""What can happen to goals and triggers."""

from typing import Annotated, TypeVar

from tracker.engine import agenda
from tracker.engine.event import Lines, SharedEvent
from tracker.model.base import Term
from tracker.model.fight import AnyFight
from tracker.model.goals import Cue, Goal, Trigger
from tracker.model.visibility import GMOnly
from tracker.views.text import Span, dim, line, strong

C = TypeVar("C", bound=Cue)


def _with(cues: tuple[C, ...], new: C) -> tuple[C, ...]:
    if all(each.name != new.name for each in cues):
        return (*cues, new)
    return tuple(new if each.name == new.name else each for each in cues)


def _done(fight: AnyFight, name: str) -> AnyFight:
    triggers = (each.replace(done=True) if each.name == name else each for each in fight.triggers)
    return fight.replace(triggers=tuple(triggers))


class GoalSet(SharedEvent, tag="goal-set"):
    """A goal was made or changed."""

    goal: Annotated[Goal, GMOnly]
    quietly: bool = False

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(goals=_with(fight.goals, self.goal))

    def describe(self, fight: AnyFight) -> Lines:
        if not self.quietly:
            secret = "shown to their seats" if self.goal.shown else "secret"
            told = dim(f" ({agenda.when(fight, self.goal)}; {secret})")
            yield line(f"A goal for {self.goal.side}: ", strong(self.goal.name), told, ".")


class GoalDropped(SharedEvent, tag="goal-dropped"):
    """A goal was taken out of the fight."""

    goal: Annotated[str, GMOnly]
    why: Annotated[str, GMOnly] = ""

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(goals=tuple(each for each in fight.goals if each.name != self.goal))

    def describe(self, fight: AnyFight) -> Lines:
        yield line(strong(self.goal), f" is no longer a goal{self.why and ': '}{self.why}.")


class GoalMet(SharedEvent, tag="goal-met"):
    """A side met a goal."""

    side: Term
    goal: Term

    def apply(self, fight: AnyFight) -> AnyFight:
        (goal,) = (each for each in fight.goals if each.name == self.goal)
        return fight.replace(goals=_with(fight.goals, goal.replace(met=fight.round)))

    def describe(self, fight: AnyFight) -> Lines:
        yield line(Span(f"{self.side} have met their goal: {self.goal}.", "accent strong"))

    def overheard(self, fight: AnyFight, *, own: bool) -> Lines:
        # A seat's copy of the fight holds only the goals that it is shown.
        known = any(each.name == self.goal for each in fight.goals)
        return self.describe(fight) if known else ()


class Won(SharedEvent, tag="won"):
    """The GM ended the fight in a side's favour."""

    side: Term

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(victor=self.side)

    def describe(self, fight: AnyFight) -> Lines:
        yield line(Span(f"{self.side} have won.", "accent strong"))

    def overheard(self, fight: AnyFight, *, own: bool) -> Lines:
        return self.describe(fight) if fight.victor else ()


class TriggerSet(SharedEvent, tag="trigger-set"):
    """A trigger was made, changed or delayed."""

    trigger: Annotated[Trigger, GMOnly]
    quietly: bool = False

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(triggers=_with(fight.triggers, self.trigger))

    def describe(self, fight: AnyFight) -> Lines:
        if not self.quietly:
            does = dim(f" ({'; '.join(self.trigger.do)})" if self.trigger.do else "")
            when = f", {agenda.when(fight, self.trigger)}"
            yield line("To come: ", strong(self.trigger.name), when, does, ".")


class Fired(SharedEvent, tag="fired"):
    """A trigger fired. The events of its commands follow."""

    trigger: Annotated[str, GMOnly]
    say: Annotated[str, GMOnly] = ""

    def apply(self, fight: AnyFight) -> AnyFight:
        return _done(fight, self.trigger).replace(firing=(*fight.firing, self.trigger))

    def describe(self, fight: AnyFight) -> Lines:
        yield line(Span(f"» {self.trigger}", "warn strong"), self.say and f": {self.say}")


class Skipped(SharedEvent, tag="skipped"):
    """The GM called a trigger off."""

    trigger: Annotated[str, GMOnly]

    def apply(self, fight: AnyFight) -> AnyFight:
        return _done(fight, self.trigger)

    def describe(self, fight: AnyFight) -> Lines:
        yield line(strong(self.trigger), " will not happen.")


class Misfired(SharedEvent, tag="misfired"):
    """One of a trigger's commands could not be run, and play went on without it."""

    trigger: Annotated[str, GMOnly]
    command: Annotated[str, GMOnly]
    reason: Annotated[str, GMOnly]

    def describe(self, fight: AnyFight) -> Lines:
        yield line(Span(f"{self.trigger} goes without: {self.command}. {self.reason}", "warn"))
