"""What a seat is shown of a question that the real fight asks, and how its answer goes back."""

from dataclasses import replace
from typing import Any

from tracker.commands.options import plain_key
from tracker.engine.action import Action, Choice, Question, Tweak
from tracker.engine.changes import CHOOSING, paid_options
from tracker.engine.command import Command
from tracker.engine.context import AUTO
from tracker.engine.game import Game
from tracker.model.disguise import Disguise
from tracker.model.errors import Code, Refusal
from tracker.model.name_lists import split_list
from tracker.viewer import SeatView
from tracker.views.text import Line

NAMING = ("help", "target", "targets", "by")
"""The options whose values are fighters."""


def players_tweaks(
    game: Game[Any], command: Command[Any], question: Question, *, kept: bool
) -> list[Tweak]:
    """Keep the keys that are a player's. Those of a later roll count once the move is `kept`."""
    if not kept:
        return [tweak for tweak in question.tweaks if tweak.option in command.own_dice]
    own = {*command.own_dice, *paid_options(game.fight), *game.fight.DECLARES}
    return [tweak for tweak in question.tweaks if plain_key(tweak.option) in own]


def _disguise(view: SeatView) -> Disguise:
    return Disguise(view.path[-1].fight, view.visibility(view.path[-1]))


def filtered(view: SeatView, question: Question) -> Question:
    """Put a question in a seat's names, and leave out what the seat may not know."""
    disguise = _disguise(view)

    def value(option: str | None, text: str) -> str:
        return disguise(text) if plain_key(option or "") in NAMING else text

    def worded(text: Line) -> Line:
        return tuple(span._replace(text=disguise(span.text), link="") for span in text)

    choices = [
        Choice(
            value(question.option, each.value),
            disguise(each.detail),
            disguise(each.label),
            columns=tuple(map(disguise, each.columns)),
            ticked=each.ticked,
        )
        for each in question.choices
        if not (each.instead or each.value == AUTO or disguise.gives_away(each.label or each.value))
    ]
    usual = value(question.option, question.choices[question.default].value) if choices else ""
    title = disguise(question.title)
    shown = replace(
        question,
        message=f"{title} Add {disguise(question.option or '')}=.",
        title=title,
        known=choices,
        default=next((at for at, each in enumerate(choices) if each.value == usual), 0),
        notes=[worded(note) for note in question.notes if note not in question.gm_only],
        tweaks=[
            each._replace(label=disguise(each.label), value=value(each.option, each.value))
            for each in question.tweaks
        ],
        who=disguise(question.who or ""),
        so_far=(),
        gm_only=(),
        paused=None,
    )
    shown.led_in_by(view.so_far(question.so_far))
    return shown


def refused(view: SeatView, refusal: Refusal, action: Action) -> Refusal | None:
    """Pass on the real fight's refusal, if it is only of a slip in what was just given."""
    if refusal.code is Code.BAD_INPUT and action.options:
        return Refusal(refusal.code, _disguise(view)(str(refusal)))
    return None


def unmasked(view: SeatView, action: Action) -> Action:
    """Put the real names back into what a seat gave."""
    real = {mask: name for name, mask in view.visibility(view.path[-1]).masks.items()}

    def in_real(word: str) -> str:
        listed = split_list(bare := word.removesuffix(CHOOSING), real)
        if not any(name in real for name in listed):
            return word
        return real.get(word) or ",".join(real.get(n, n) for n in listed) + word[len(bare) :]

    options = {k: in_real(v) if plain_key(k) in NAMING else v for k, v in action.options.items()}
    return action.replace(words=tuple(map(in_real, action.words)), options=options)
