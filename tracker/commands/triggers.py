"""Meeting goals and firing triggers, as part of the action that brings them about."""

from collections.abc import Callable, Mapping
from typing import Any

from tracker.commands.parse import parse
from tracker.engine.action import Action
from tracker.engine.command import Command
from tracker.engine.context import CommandContext
from tracker.engine.dice import Dice
from tracker.engine.game import Game
from tracker.engine.goal_events import Fired, GoalMet, Misfired
from tracker.model.errors import Code, Refusal, RuleRefusal
from tracker.model.fight import AnyFight
from tracker.model.goals import Trigger, open_goals

Commands = Mapping[str, Command[Any]]
Runner = Callable[[AnyFight, Action, Dice], CommandContext[Any]]
"""Runs one command with all that the rules make of it, but fires no trigger."""
BARRED = frozenset({"trust", "ask", "next", "start", "act", "trigger", "goal"})
"""A scenario may be a stranger's. Without `trigger`, each fires once, and so any chain ends."""


def read_command(typed: str, commands: Commands) -> Action:
    """Read one of a trigger's commands, and refuse any that does more than change the fight."""
    action = parse(typed, commands)
    command = commands[action.verb]
    # A command without a function is the session's, as is each one that touches a file.
    if command.run is None or command.seat == "asks" or action.verb in BARRED:
        raise Refusal(
            Code.NOT_ALLOWED,
            f"A trigger cannot run {action.verb}. It takes only commands that change the fight.",
        )
    return action


def settle(
    game: Game[Any], before: AnyFight, ctx: CommandContext[Any], commands: Commands, run: Runner
) -> None:
    """Fire each trigger that is due, in the list's order, and announce the goals that are met."""
    leader = before.winner
    while True:
        _meet_goals(ctx, leader)
        if ctx.fight.firing:
            _fire(game, ctx, commands, run)
        elif due := _due(ctx.fight):
            ctx.emit(Fired(trigger=due.name, say=due.say))
        else:
            return


def _due(fight: AnyFight) -> Trigger | None:
    pending = (each for each in fight.triggers if not (each.done or fight.ended))
    return next((each for each in pending if each.holds(fight)), None)


def _meet_goals(ctx: CommandContext[Any], leader: str | None) -> None:
    for goal in ctx.fight.goals:
        is_open = leader in (None, goal.side) and not goal.met
        if is_open and goal.holds(ctx.fight) and goal in open_goals(ctx.fight):
            ctx.emit(GoalMet(side=goal.side, goal=goal.name))


def _fire(game: Game[Any], ctx: CommandContext[Any], commands: Commands, run: Runner) -> None:
    """Run the commands of the first trigger that is firing."""
    trigger = next(each for each in ctx.fight.triggers if each.name == ctx.fight.firing[0])
    for typed in trigger.do:
        try:
            _join(ctx, run(ctx.fight, read_command(typed, commands), ctx.dice))
        except Refusal as refusal:
            advice = " A ! after its verb would overrule that." * isinstance(refusal, RuleRefusal)
            ctx.emit(Misfired(trigger=trigger.name, command=typed, reason=f"{refusal}{advice}"))
    # If those whom it was to bring have not come, the fight may now be decided.
    after = CommandContext(ctx.fight.replace(firing=ctx.fight.firing[1:]), ctx.action, ctx.dice)
    game.after_action(ctx.fight, after)
    _join(ctx, after)


def _join(ctx: CommandContext[Any], part: CommandContext[Any]) -> None:
    ctx.fight = part.fight
    ctx.events += part.events
