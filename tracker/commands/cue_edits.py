"""Keeping goals and triggers true when a fighter or a zone is renamed or removed."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tracker.commands.triggers import Commands, read_command
from tracker.engine import events, zone_events
from tracker.engine.action import Action
from tracker.engine.context import CommandContext
from tracker.engine.goal_events import GoalDropped, GoalSet, Misfired, TriggerSet
from tracker.model import names
from tracker.model.errors import Refusal
from tracker.model.fight import AnyFight
from tracker.model.goals import STANDING, Goal, Trigger
from tracker.model.name_lists import split_list

Reader = Callable[[Action], Action]
"""Spells a command's names in full, as far as the fight before the edit knows them."""
NAMING = ("zone", "like", "until", "against", "for", "hunts", "guards", "who", "at")
"""The options whose value may be a name cut short."""


class Change(NamedTuple):
    """A name that an edit has changed, or with no `new` one removed."""

    old: str
    new: str | None
    among: Sequence[str]

    def means(self, word: str, *, cut_short: bool = False) -> bool:
        with suppress(Refusal):
            found = names.match(word, self.among, "") if cut_short else names.find(word, self.among)
            return found == self.old
        return False

    def made_in(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(filter(None, (self.new if self.means(word) else word for word in words)))


def changes(before: AnyFight, ctx: CommandContext[Any]) -> Iterator[Change]:
    fighters, zones = [f.name for f in before.fighters], [z.name for z in before.zones]
    for event in list(ctx.events):
        if isinstance(event, events.Renamed):
            yield Change(event.was, event.name, fighters)
        elif isinstance(event, events.Removed):
            yield Change(event.name, None, fighters)
        elif isinstance(event, zone_events.ZoneRenamed):
            yield Change(event.was, event.zone, zones)


def follow(ctx: CommandContext[Any], change: Change, commands: Commands, read: Reader) -> None:
    for goal in ctx.fight.goals:
        _follow_goal(ctx, goal, change)
    for trigger in ctx.fight.triggers:
        _follow_trigger(ctx, trigger, change, commands, read)


def _follow_goal(ctx: CommandContext[Any], goal: Goal, change: Change) -> None:
    who, at = change.made_in(goal.who), change.made_in(goal.at)
    if (goal.who and not who) or (goal.at and not at):
        if goal.met:
            won = Goal(name=goal.name, side=goal.side, shown=goal.shown, met=goal.met)
            ctx.emit(GoalSet(goal=won, quietly=True))
        else:
            ctx.emit(GoalDropped(goal=goal.name, why=f"{change.old} is gone"))
    elif (who, at) != (goal.who, goal.at):
        ctx.emit(GoalSet(goal=goal.replace(who=who, at=at), quietly=True))


def _follow_trigger(
    ctx: CommandContext[Any], trigger: Trigger, change: Change, commands: Commands, read: Reader
) -> None:
    kept = []
    for typed in trigger.do:
        if line := _rewritten(typed, change, commands, read):
            kept.append(line)
        elif not trigger.done:
            ctx.emit(Misfired(trigger=trigger.name, command=typed, reason=f"{change.old} is gone."))
    new = trigger.replace(
        who=change.made_in(trigger.who), at=change.made_in(trigger.at), do=tuple(kept)
    )
    if cut_loose := bool((trigger.who and not new.who) or (trigger.at and not new.at)):
        new = new.replace(round=None, who=(), count=None, at=(), state=STANDING)
    if new != trigger:
        idle = trigger.done or not (new.say or new.do)
        ctx.emit(TriggerSet(trigger=new.replace(done=idle), quietly=idle or not cut_loose))


def _rewritten(typed: str, change: Change, commands: Commands, read: Reader) -> str | None:
    """Put the new name in a command. None if the command is about one who is gone."""
    try:
        action = read_command(typed, commands)
    except Refusal:
        return typed
    if commands[action.verb].free_text:
        return typed
    action = read(action)
    # What is added is named after a reserve, which keeps its name.
    words = action.words if action.verb == "add" else [_in(w, change, False) for w in action.words]
    options = {key: _in(value, change, key in NAMING) for key, value in action.options.items()}
    if (tuple(words), options) == (action.words, action.options):
        return typed
    if not all(words):
        return None
    return str(action.replace(words=tuple(words), options={k: v for k, v in options.items() if v}))


def _in(value: str, change: Change, cut_short: bool) -> str:
    """Make the change in a word, which may be a list or such as "end:Ana"."""
    edge = found[0] if (found := re.match("(?i)(start|end):", value)) else ""
    parts = split_list(value.removeprefix(edge), change.among)
    meant = [change.means(part, cut_short=cut_short) for part in parts]
    if not any(meant):
        return value
    left = filter(None, (change.new if hit else p for p, hit in zip(parts, meant, strict=True)))
    return edge + listed if (listed := ",".join(left)) else ""
