"""Checking a stored fight against today's rules."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from tracker.commands.command_table import commands_of
from tracker.commands.decide import decide
from tracker.engine.dice import RecordedDice
from tracker.engine.event import as_told
from tracker.engine.events import Overruled, Paused, RollBegun
from tracker.engine.game import Game
from tracker.engine.log import log_lines
from tracker.model.errors import Refusal
from tracker.store.effects import Json
from tracker.store.history import Moment
from tracker.store.records import store_event
from tracker.views.text import plain


def disagreement(game: Game[Any], moment: Moment) -> str | None:
    """Say what today's rules and tables make of an action with its recorded dice, if it differs."""
    record = moment.record
    if record is None or moment.parent is None:
        return None
    command = commands_of(game).get(record.action.verb)
    if (command and command.run is None) or (
        moment.may_hold(RollBegun, Paused) and not record.events[1:]
    ):
        return None  # No rule gave its events.
    dice = RecordedDice(record.dice)
    try:
        ctx, _ = decide(game, moment.parent.fight.played_by(game.rulebook()), record.action, dice)
    except Refusal as refusal:
        return f"Today's rules refuse it: {refusal}"
    except LookupError as error:
        return f"Today's rules do not know {error}."
    today, stored = (
        _each_ruling_once(as_told(events, lambda event: event.get("heads", 0)))
        for events in (map(store_event, ctx.events), record.events)
    )
    if tuple(dice.fallen) == record.dice and _holds(today, list(map(_without_prose, stored))):
        changed = _first_difference(moment.fight, ctx.fight, [])
        return changed and f"Today's rules leave {changed}."
    recorded = set(moment.lines)
    told = (line for event in ctx.events for line in log_lines(event, ctx.fight))
    if differences := " / ".join(plain(line.text) for line in told if line not in recorded):
        return f"Today's rules give: {differences}"
    return "Today's rules give a different result."


def _each_ruling_once(events: Sequence[Json]) -> list[Json]:
    """Leave out a ruling that a stored action tells again, which is no difference in the rules."""
    return [e for at, e in enumerate(events) if e["event"] != Overruled.TAG or e not in events[:at]]


def _without_prose(event: dict[str, Any]) -> dict[str, Any]:
    """Leave out the words of an older write-up, in whose place today's rules store figures."""
    return {key: value for key, value in event.items() if key != "notes"}


def _holds(today: Any, recorded: Any) -> bool:
    """Say whether today's JSON has all that was recorded. Fields that came later do not count."""
    if isinstance(today, dict) and isinstance(recorded, dict):
        return all(key in today and _holds(today[key], value) for key, value in recorded.items())
    if isinstance(today, list) and isinstance(recorded, list):
        return len(today) == len(recorded) and all(map(_holds, today, recorded))
    return bool(today == recorded)


def _first_difference(recorded: Any, today: Any, place: list[str]) -> str | None:
    """Word the first field that was stored and now comes out otherwise."""
    if recorded is today or recorded == today:
        return None
    if isinstance(recorded, BaseModel) and isinstance(today, BaseModel):
        stored = (key for key, _ in recorded if key in recorded.model_fields_set)
        parts = [(getattr(recorded, key), getattr(today, key), [*place, key]) for key in stored]
    elif _lists_models(recorded) and _lists_models(today) and len(recorded) == len(today):
        parts = [
            (a, b, [*place[:-1], getattr(a, "name", place[-1])])
            for a, b in zip(recorded, today, strict=True)
        ]
    else:
        now, then = (to_json(value).decode() for value in (today, recorded))
        return f"{' '.join(place)} as {now}, not {then}"
    return next(filter(None, (_first_difference(*part) for part in parts)), None)


def _lists_models(value: Any) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], BaseModel)
