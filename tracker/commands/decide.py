"""An action goes through the rules. Nothing is stored here."""

from functools import partial
from itertools import filterfalse
from typing import Any, NamedTuple

from tracker.commands import begun, cue_edits, several, triggers
from tracker.commands.command_table import commands_of
from tracker.commands.options import with_known_options
from tracker.commands.rehearsal import Rehearsal
from tracker.effects.checking import with_former_words
from tracker.engine import events, hidden_turns, zone_events
from tracker.engine.action import Action, Question
from tracker.engine.command import Command
from tracker.engine.context import CommandContext
from tracker.engine.dice import Dice, NoDice, WouldRoll
from tracker.engine.event import as_told
from tracker.engine.game import Game
from tracker.engine.log import log_lines
from tracker.engine.move import Move
from tracker.engine.roll_events import Defined
from tracker.engine.waiting import first_decision
from tracker.model import names
from tracker.model.errors import Code, Refusal
from tracker.model.fight import AnyFight
from tracker.model.name_lists import split_list
from tracker.model.unfinished import BegunMove
from tracker.model.visibility import Names, names_in
from tracker.rules import in_other_games
from tracker.views.replies import Reply
from tracker.views.text import dim, line

EDITS = {events.Joined, events.Corrected, zone_events.ZoneSet, events.Reserved, Defined}
LOSSES = {events.Removed, events.Corrected}


class Trial(NamedTuple):
    """How far a command gets without dice."""

    ctx: CommandContext[Any]
    reply: Reply | None = None
    refusal: Refusal | None = None


def decide(
    game: Game[Any],
    fight: AnyFight,
    given: Action | Move[Any],
    dice: Dice,
    *,
    guided: bool = False,
    selected: str | None = None,
    asks_dice: bool = False,
) -> tuple[CommandContext[Any], Reply | None]:
    """Play a move or run a command, and return its context and any reply, or raise a `Refusal`."""
    move = given if isinstance(given, Move) else None
    action = given.action if isinstance(given, Move) else given
    if action.verb == "next" and not (move or action.seat or action.resumes):
        action = _awaited(game, fight, action, guided)
    resuming, action = _resuming(game, fight, action, guided, selected)
    if resuming:
        fight, move, dice.kept = begun.without(fight, resuming), None, list(resuming.dice)
    command = _command(game, action)
    known = action if move else with_known_options(command, action, fight)
    ctx = CommandContext(fight, known, dice, guided=guided, selected=selected, asks_dice=asks_dice)
    ctx.resumed = resuming is not None
    try:
        reply = _play(game, ctx, command, action, move)
        _check_one_reading(game, fight, action, ctx)
        # What a move entails can ask for a roll too.
        if not reply:
            conclude(game, fight, ctx)
    except Question as question:
        _check_one_reading(game, fight, action, ctx)
        question.so_far = as_told(ctx.events, lambda event: event.heads)
        if guided or asks_dice:
            question.led_in_by(t for event in question.so_far for t in log_lines(event, ctx.fight))
        if (guided or asks_dice or action.seat) and question.action.verb == action.verb:
            _pause(command, ctx, question, resuming)
        raise
    return ctx, _measured(reply, ctx) if reply and reply.metres else reply


def _command(game: Game[Any], action: Action) -> Command[Any]:
    command = commands_of(game).get(action.verb)
    if command is None or command.run is None:
        raise Refusal(Code.BAD_INPUT, f'{game.title} has no action "{action.verb}".')
    return command


def _play(
    game: Game[Any],
    ctx: CommandContext[Any],
    command: Command[Any],
    action: Action,
    move: Move[Any] | None = None,
) -> Reply | None:
    if move:
        ctx.take_as_read(move.name)
    if action.seat:
        hidden_turns.go_ahead(game, ctx)
    game.before_action(ctx)
    if move is None:
        return _run(command, ctx, action)
    move.check(ctx, move.name)
    move.play(ctx)
    return None


def _run(command: Command[Any], ctx: CommandContext[Any], action: Action) -> Reply | None:
    """Run a command once, or once for each fighter if its first word names several."""
    assert command.run
    groups = command.several and not action.seat
    if groups and (fighters := several.fighters_meant(ctx.fight, ctx.unread)) is not None:
        unread, reply = several.run_for_each(ctx, command, fighters), None
    else:
        reply, unread = command.run(ctx), ctx.unread
    if unread:
        raise Refusal(Code.BAD_INPUT, f'"{" ".join(unread)}" is too much. Type: {command.usage}')
    return reply


def trial(
    game: Game[Any],
    fight: AnyFight,
    action: Action,
    *,
    guided: bool = False,
    selected: str | None = None,
) -> Trial:
    """Read a command, and run it as far as its first die."""
    command = _command(game, action)
    known = with_known_options(command, action, fight)
    ctx = CommandContext(fight, known, NoDice(), guided=guided, selected=selected)
    try:
        tried = Trial(ctx, _run(command, ctx, action))
    except WouldRoll:
        tried = Trial(ctx)
    except Refusal as refusal:
        tried = Trial(ctx, refusal=refusal)
    if tried.refusal is None or isinstance(tried.refusal, Question):
        _check_one_reading(game, fight, action, ctx)
    return tried


def _resuming(
    game: Game[Any], fight: AnyFight, action: Action, guided: bool, selected: str | None
) -> tuple[BegunMove | None, Action]:
    """Find the begun move that a command answers or gives again, and put the two together."""
    if action.resumes:
        found = begun.numbered(fight, action.resumes)
        return found, begun.resumed(found, action)
    if fight.begun and any(each.action.get("verb") == action.verb for each in fight.begun):
        read = trial(game, fight, action, guided=guided, selected=selected).ctx
        in_full = read.action.replace(words=(*read.action.words, *read.unread))
        if again := begun.same_as(fight, in_full):
            return again, begun.resumed(again, in_full)
    return None, action


def _pause(
    command: Command[Any], ctx: CommandContext[Any], question: Question, was: BegunMove | None
) -> None:
    """Note on a question the move so far, if the fight must keep it."""
    move = begun.stopped(command, ctx, question)
    question.who = move.who
    if was and (move := move.replace(number=was.number)) == was:
        question.action = Action.answering(was.number)
    elif was or begun.must_be_kept(command, ctx, question, move):
        question.paused = move


def _check_one_reading(
    game: Game[Any], fight: AnyFight, action: Action, ctx: CommandContext[Any]
) -> None:
    """Refuse "hurt Orc 2" where there are both an Orc and an Orc 2."""
    if ctx.fork is None:
        return
    other, _, refusal = trial(game, fight, action.replace(bare=action.bare - {ctx.fork}))
    before, (word, *after) = action.words[: ctx.fork], action.words[ctx.fork :]
    lacks_words = refusal and not (isinstance(refusal, Question) and refusal.option)
    # Nobody is renamed "2 Bob", or has the condition "2 prone".
    if lacks_words or (other.text_from == ctx.fork and word.isdecimal()):
        return
    one = ctx.action.replace(options={})
    two = " ".join([action.verb, *before[:-1], f'"{before[-1]}"', word, *after])
    raise Refusal(Code.AMBIGUOUS_NAME, f"That can be read two ways: {one}, or {two}. Add quotes.")


def conclude(game: Game[Any], before: AnyFight, ctx: CommandContext[Any]) -> None:
    """Add what the action entails: by the rules, and then by the goals and the triggers."""
    _entail(game, before, ctx)
    if ctx.fight.goals or ctx.fight.triggers:
        triggers.settle(game, before, ctx, commands_of(game), partial(_run_alone, game))
    # A seat's copy of the fight says only whom they wait for.
    for each in ctx.fight.begun:
        if each.action:
            _follow(game, ctx, each)


def rehearsed(game: Game[Any], fight: AnyFight) -> Rehearsal:
    return Rehearsal(fight, commands_of(game), partial(_run_alone, game))


def _run_alone(game: Game[Any], fight: AnyFight, action: Action, dice: Dice) -> CommandContext[Any]:
    """Run one of a trigger's commands, which sets off no other trigger by itself."""
    command = _command(game, action)
    ctx = CommandContext(fight, with_known_options(command, action, fight), dice)
    if _play(game, ctx, command, action):
        raise Refusal(Code.NOT_ALLOWED, "That is a question, which changes nothing.")
    _check_one_reading(game, fight, action, ctx)
    _entail(game, fight, ctx)
    return ctx


def _in_full(game: Game[Any], fight: AnyFight, action: Action) -> Action:
    """Spell a command's names in full, as far as it can be read."""
    try:
        read = trial(game, fight, action.replace(overrule=True))
    except Refusal:
        return action
    # A name that is refused has been taken from the unread words, and must not be lost.
    if read.refusal and read.refusal.code in (Code.UNKNOWN_NAME, Code.AMBIGUOUS_NAME):
        return action
    return action.replace(words=(*read.ctx.action.words, *read.ctx.unread))


def _entail(game: Game[Any], before: AnyFight, ctx: CommandContext[Any]) -> None:
    """Add what the rules entail. An edit must leave a fight that a scenario could hold."""
    if not EDITS.isdisjoint(map(type, ctx.events)):
        _check_named(ctx)
    game.after_action(before, ctx)
    ctx.fight = hidden_turns.with_shown_turn(game, ctx.fight)
    if not LOSSES.isdisjoint(map(type, ctx.events)) and (ctx.fight.abilities or ctx.fight.powers):
        ctx.fight = with_former_words(ctx.fight)
    if not EDITS.isdisjoint(map(type, ctx.events)):
        fight, faults = game.with_abilities_checked(ctx.fight)
        if faults := faults + game.prepare(ctx.fight)[1]:
            raise Refusal(Code.BAD_INPUT, "\n".join(faults))
        if fight.abilities or fight.powers:
            ctx.fight = fight
    for change in cue_edits.changes(before, ctx) if before.goals or before.triggers else ():
        cue_edits.follow(ctx, change, commands_of(game), partial(_in_full, game, before))


def _follow(game: Game[Any], ctx: CommandContext[Any], move: BegunMove) -> None:
    """Bring a begun move up to date with the fight, or drop it if it can no longer be made."""
    # Read again, the name of one who has gone could pass for the start of another's.
    gone = [each.name for each in ctx.events if isinstance(each, events.Removed)]
    named = (name for word in move.action["words"] for name in split_list(word, gone))
    if left := next((name for name in (move.who, *named) if name in gone), None):
        ctx.emit(events.Dropped(number=move.number, reason=f"{left} is no longer in the fight."))
        return
    try:
        decide(
            game,
            ctx.fight.replace(begun=(move,)),
            Action.answering(move.number),
            NoDice(),
            guided=True,
        )
    except WouldRoll:
        pass
    except Question as question:
        if question.paused:
            ctx.emit(events.Paused(move=question.paused, was=move.number))
    except Refusal as refusal:
        ctx.emit(events.Dropped(number=move.number, reason=str(refusal)))


def _check_named(ctx: CommandContext[Any]) -> None:
    """Refuse an edit that ties a fighter to nobody, before the rules follow the tie."""
    fight: AnyFight = ctx.fight
    edited = (e.name for e in ctx.events if isinstance(e, events.Joined | events.Corrected))
    for fighter in map(fight.fighter, filter(fight.holds, edited)):
        for name in filterfalse(fight.holds, names_in(fighter, Names.FIGHTER, type(fighter))):
            advice = names.hint(name, (each.name for each in fight.fighters))
            raise Refusal(Code.UNKNOWN_NAME, f'There is no fighter "{name}". {advice}')


def _measured(answer: Reply, ctx: CommandContext[Any]) -> Reply:
    assert answer.metres
    ruler = in_other_games(ctx.fight.rules, answer.metres, ctx.options.get("weapon"))
    asked = ctx.says_yes("ruler", "answer for ruler") or "weapon" in ctx.options
    lines = [*answer.lines, line(dim(ruler))] if asked else answer.lines
    return answer._replace(lines=lines, fields={**answer.fields, "ruler": ruler})


def _awaited(game: Game[Any], fight: AnyFight, given: Action, guided: bool) -> Action:
    first = first_decision(game, fight)
    if first.action is None:
        raise Refusal(Code.NOT_NOW, first.text)
    return given if first.lapses and fight.round and not guided else first.action.with_more(given)
