"""The present moment as one character has it, or as someone with none does."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from tracker.access.seat import Seat
from tracker.engine import turns
from tracker.engine.action import Action, Question
from tracker.engine.context import CommandContext
from tracker.engine.decision import Decision
from tracker.engine.dice import NoDice
from tracker.engine.move import Move
from tracker.engine.waiting import decisions, legal_moves
from tracker.model import names
from tracker.model.errors import Refusal
from tracker.page.scene import scene
from tracker.views.as_json import as_json
from tracker.views.board import Board
from tracker.views.fighters import FighterView
from tracker.views.maps import LadderMap
from tracker.views.replies import Reply

MOST_FOES = 24
"""How many foes have their chance worked out unasked. A tap gives that of any other."""


class Outlook:
    """What one character is shown and may do, worked out once for each moment."""

    def __init__(self, seat: Seat, name: str | None) -> None:
        self.seat, self.name = seat, name
        self.fight = fight = seat.fight
        self.awaited: Decision = seat.awaited()
        self.board: Board = seat.game.board(fight, name or fight.in_focus)
        self.own = seat.own
        """The names that the character acts under: their own, and those of their groups."""

    @cached_property
    def legal(self) -> list[Move[Any]]:
        seat, commands = self.seat, self.seat.commands
        if not self.name or seat.stale or all(each.seat == "asks" for each in commands.values()):
            return []
        listed = legal_moves(seat.game, self.fight, self.name)
        verbs = {move.VERB for move in listed} & commands.keys()
        verbs = {verb for verb in verbs if seat.in_time(commands[verb])}
        return [move for move in listed if move.VERB in verbs]

    @cached_property
    def _beginnings(self) -> set[tuple[str, ...]]:
        whole = [(move.VERB, *move.action.words) for move in self.legal]
        return {words[:length] for words in whole for length in range(3, len(words))}

    def is_half_made(self, action: Action) -> bool:
        """Say whether an action is a legal move with some of its choices made, and some to come."""
        return not action.options and (action.verb, *action.words) in self._beginnings

    @cached_property
    def begun(self) -> Question | None:
        """The question of the first begun move that waits for this character."""
        asked = map(self.seat.question_of, () if self.seat.stale else self.seat.session.fight.begun)
        return next(filter(None, asked), None)

    @cached_property
    def due(self) -> Decision | None:
        """What the fight waits for from this character, even if only the GM can enter it."""
        if self.awaited.action and self.awaited.who in self.own:
            return self.awaited
        first = next(decisions(self.seat.game, self.fight))
        return first if first.action and first.who in self.own and not self.seat.stale else None

    def ask(self, verb: str, *words: str) -> Reply | None:
        """Put a question such as `odds`, and return None if it has no answer."""
        with suppress(Refusal):
            return self.seat.do(Action.of(verb, *words))
        return None

    @cached_property
    def shown(self) -> dict[str, Any]:
        """All of the page that does not depend on what its player has tapped."""
        game, name = self.seat.game, self.name
        return {
            "title": self.fight.name,
            "side": self.seat.side,
            "characters": list(self.seat.characters.values()),
            "me": name,
            "selected": name or self.fight.turn,
            "scene": scene(self.board),
            "waiting": self._waiting(),
            "signal": self._signal(),
            "idle": self._idle(),
            "sheet": as_json(game.details(self.fight, name)) if name else [],
            "foes": self._foes(name) if name and not self.fight.ended else [],
        }

    def _waiting(self) -> str:
        """Say what the fight waits for, unless the signal or the open roll says it."""
        if self.begun or (self.due and self.due.kind == "turn" and not self.fight.outcome):
            return ""
        if self.due or self.awaited.kind == "turn":
            return self.awaited.text
        found = [each for each in decisions(self.seat.game, self.fight) if each.action]
        owners = [who for who in dict.fromkeys(each.who for each in found) if who]
        named = owners[1:] or (owners and self.fight.begun)
        return f"Waiting for {names.listing(owners)}" if named else self.awaited.text

    def _signal(self) -> str | None:
        if self.seat.stale:
            return "stale"
        if self.due:
            return self.due.kind if self.due.kind in ("roll", "choice") else "now"
        return "next" if self.name and self._next_turn() == self.name else None

    def _next_turn(self) -> str | None:
        if self.fight.ended or self.fight.turn in (None, self.name):
            return None
        passing = CommandContext(self.fight, Action(verb="next"), NoDice())
        turns.pass_turn(passing)
        following: str | None = passing.fight.turn
        return following

    def _idle(self) -> str:
        """Say why the character has little or nothing to tap, if that is not plain."""
        if not self.name or self.seat.stale:
            return ""
        fighter = self.fight.fighter(self.name)
        if not fighter.standing:
            state = names.listing(fighter.derived.conditions or fighter.condition_names()) or "down"
            return f"{self.name} is {state}{'' if fighter.able else ', and cannot act'}."
        return "Tell the GM what you do." if self.due and not self.awaited.action else ""

    def _foes(self, name: str) -> list[dict[str, Any]]:
        side = self.seat.side
        foes = [f for f in self.board.fighters if f.side != side and f.standing and f.weapon]
        foes = [f for f in foes if self.fight.is_in_order(self.fight.fighter(f.name))]
        foes.sort(key=lambda foe: not (foe.range and foe.range.can_attack))
        return [self._foe(name, foe) for foe in foes[:MOST_FOES]]

    def _foe(self, name: str, foe: FighterView) -> dict[str, Any]:
        reach, odds = self.measure(name, foe.name)
        return {
            "name": foe.name,
            "range": self._range(foe, reach),
            "difficulty": self.difficulty(reach) if odds else "",
            "chance": odds.fields.get("chance") if odds else None,
        }

    def measure(self, name: str, foe: str) -> tuple[Reply | None, Reply | None]:
        """Give the range to a foe, and the odds if the character could attack at all."""
        able = self.fight.fighter(name).standing and not self.fight.ended
        return self.ask("range", name, foe), self.ask("odds", name, foe) if able else None

    def difficulty(self, reach: Reply | None) -> str:
        """Word how hard an attack at some range is, such as "Ob 3"."""
        key, fields = self.fight.DIFFICULTY, reach.fields if reach else {}
        number = fields.get(key, fields.get(f"{key}_in_reach"))
        called = self.board.difficulty_name or key.capitalize()
        return "" if number is None else f"{called} {number}"

    def _range(self, foe: FighterView, reach: Reply | None) -> str:
        if (ladder := self.board.map(LadderMap)) is None:
            return foe.range.name if foe.range else ""
        # On a ladder, the board has each fighter's own range, and not the one from this fighter.
        rung = str(reach.fields.get("range", "")) if reach else ""
        return next((each.short for each in ladder.rungs if each.name == rung), rung)
