"""The context of one command: its words, its dice and the events that it emits."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from tracker.engine.action import Action, Choice, Figure, Question, Tweak, quoted
from tracker.engine.dice import Dice
from tracker.engine.event import AnyEvent, Terms, applied
from tracker.engine.events import Overruled
from tracker.engine.words import S_co, Words, whole_number
from tracker.model import names
from tracker.model.errors import Code, Refusal, RuleRefusal
from tracker.views.text import Line, plain

AUTO, AUTO_ONCE = "auto", "once"


class CommandContext(Words[S_co]):
    """Collects the events that a command decides on. Nothing is kept unless it returns."""

    def __init__(
        self,
        fight: S_co,
        action: Action,
        dice: Dice,
        *,
        guided: bool = False,
        selected: str | None = None,
        asks_dice: bool = False,
    ) -> None:
        super().__init__(fight, action, guided=guided, selected=selected)
        self.dice = dice
        self.events: list[AnyEvent] = []
        self._asks_dice = guided or asks_dice
        """The table's dice are asked for, even if nothing else is."""
        self.has_rolled = False
        """One of its rolls has been made, at the table or here."""
        self.resumed = False
        """It runs a begun move again, for the next answer."""

    def emit(self, event: AnyEvent, *, above: int | None = None) -> None:
        """Apply an event and append it. The log tells it `above` those from that place on."""
        if above is not None:
            event = event.replace(heads=len(self.events) - above)
        self.fight = applied(event, self.fight)
        self.events.append(event)

    def forbid(self, code: Code, reason: str | None) -> None:
        """Refuse for this reason, if there is one, unless the GM overrules."""
        if reason and not self._given.overrule:
            raise RuleRefusal(code, reason)
        # A move that is played as another can meet one rule twice.
        if reason and (ruling := Overruled(reason=reason)) not in self.events:
            self.emit(ruling)

    def count(self, key: str) -> int:
        """Read a further figure of a roll at the table. It is 0 if left out."""
        return whole_number(self.options.get(self.scoped(key), "0"), f"number for {key}", 0, 99)

    def is_left_to_us(self, key: str) -> bool:
        """Say whether a roll is neither typed nor asked for, so that it needs no prompt."""
        if self._asks_dice or (self.options and self.scoped(key) in self.options):
            return False
        self.has_rolled = True
        return True

    def typed_roll(
        self,
        key: str,
        title: str,
        notes: Callable[[], Sequence[Line]],
        *,
        who: str,
        ask: bool,
        terms: Callable[[], Terms | None] = lambda: None,
        can_roll: bool = True,
        what: str = "successes",
        span: tuple[int, int] = (0, 99),
        verb: str = "Roll",
        most: int = 30,
        figures: Sequence[str] = (),
        tweaks: Callable[[], Sequence[Tweak]] = tuple,
        tapped: Sequence[Figure] = (),
    ) -> int | None:
        """Return the result from the table's dice, or None when the program is to roll.

        A picker asks only if told to `ask`, or if the program cannot roll. The entry may go on with
        further `figures`, which are then put in the options of those names. A phone offers each
        from 0 to `most`, unless told what can be `tapped`.
        """
        key = self.scoped(key)
        given = self.options.get(key)
        if given is not None and given.casefold() not in (AUTO, AUTO_ONCE):
            if figures and not any(self.scoped(each) in self.options for each in figures):
                given = self._split_entry(key, figures)
            if self.guided and given.isdecimal() and len(given) < 9 and int(given) > most:
                raise Refusal(
                    Code.BAD_INPUT,
                    f"These dice cannot give {given}. Type the number of {what} alone, "
                    "and first add any dice that are missing.",
                )
            self.has_rolled = True
            return whole_number(given, f"{what} for {key}", *span)
        if can_roll and (given or not (ask and self._asks_dice) or AUTO in self.options.values()):
            self.has_rolled = True
            return None
        for_me = (
            Choice(AUTO_ONCE, "", f"{verb} for me"),
            Choice(AUTO, "and ask no more in this action", f"{verb} them all"),
        )
        told = notes()
        first = Figure(what, range(span[0], min(span[1], most) + 1))
        further = [Figure(re.split("[-.]", each)[-1], range(most + 1)) for each in figures]
        advice = f"Roll at the table, and add {quoted(key)}={what.upper()}."
        raise Question(
            f"{plain(told[-1]) if told else title}. {advice}",
            action=self.action,
            title=title,
            known=for_me if can_roll else (),
            notes=told,
            entry=", ".join(each.name for each in tapped or (first, *further))
            if figures
            else f"{what} from the table",
            numeric=True,
            figures=tapped or [first, *further],
            example="210"[: len(figures) + 1] if figures else "",
            option=key,
            tweaks=tweaks(),
            who=who,
            terms=terms() or Terms(""),
        )

    def _split_entry(self, key: str, figures: Sequence[str]) -> str:
        """Read "421" or "4 2 1" as three figures. A typed "12" is twelve only if overruled."""
        entry = self.options[key].strip()
        parts = re.split(r"[ ,]+", entry)
        if entry.isdecimal() and (self.guided or len(entry) > 2):
            parts = list(entry)
        if not self.guided and re.fullmatch("[1-9][0-9]", entry) and len(figures) > 1:
            self.forbid(
                Code.BAD_INPUT,
                f"That could be {entry} successes, or two figures. For two, type {key}={entry}0.",
            )
        if len(parts) > len(figures) + 1:
            wanted = names.listing(["successes", *figures])
            raise Refusal(
                Code.BAD_INPUT, f"These dice cannot give {entry}. Type only the {wanted}."
            )
        self.options[key] = parts[0]
        for figure, part in zip_longest(figures, parts[1:], fillvalue="0"):
            self.options[self.scoped(figure)] = part
        return parts[0]
