"""The buttons of a page. Each is rehearsed first, so that none is offered that is refused."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tracker.engine.action import Action, Choice, Question
from tracker.engine.move import Move
from tracker.model.errors import Refusal
from tracker.model.squares import square_name
from tracker.views.board import Board
from tracker.views.maps import GridMap, ZoneMap
from tracker.web.outlook import Outlook

AHEAD = 3
"""How many questions a button is followed through. One that ticks a list leads to itself."""


@dataclass(frozen=True)
class Button:
    """Something to tap, and the action that it stands for."""

    label: str
    action: Action
    kind: Literal["main", "plain", "more", "tweak"] = "plain"
    """The page keeps `more` folded away, and a `tweak` leaves its question open."""
    details: Sequence[str] = ()
    link: str | None = None
    """The fighter or the zone on the map that can be tapped in its place."""

    ticked: bool | None = None

    def shown(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "action"}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def leads_on(
    outlook: Outlook, action: Action, *, for_real: bool = False, ahead: int = AHEAD
) -> bool:
    """Say whether an action would be taken, or ask something that has an answer."""
    if outlook.is_half_made(action):
        return True
    try:
        asked = outlook.seat.rehearse(action, outlook.name, for_real=for_real)
    except Refusal:
        return False
    return asked is None or has_answer(outlook, asked, ahead)


def has_answer(outlook: Outlook, question: Question, ahead: int = AHEAD) -> bool:
    if not ahead or question.option or question.spot or question.figures:
        return True
    if not (choices := _choices(outlook, question)):
        # A legal move may still lack some free text.
        begun = question.action.verb, question.action.words
        return bool(question.entry) and any(
            (m.VERB, m.action.words) == begun for m in outlook.legal
        )
    return any(leads_on(outlook, question.answered(each), ahead=ahead - 1) for each in choices)


def menu(outlook: Outlook) -> list[Button]:
    """List what a character can begin: what the fight waits for, and all else that is legal."""
    first = [each for each in _awaited(outlook) if leads_on(outlook, each.action)]
    taken = {button.action.verb for button in first}
    others = (each for each in _others(outlook) if each.action.verb not in taken)
    return [*first, *(each for each in others if leads_on(outlook, each.action))]


def _awaited(outlook: Outlook) -> Iterator[Button]:
    awaited = outlook.awaited
    # The page lists the legal moves itself, in place of `act`.
    yield from (
        Button(capitalised(o.label), o.action) for o in awaited.offers if o.action.verb != "act"
    )
    if awaited.action and awaited.kind == "turn":
        yield Button("End turn", awaited.action)
    elif awaited.action:
        kind = [move for move in outlook.legal if awaited.action.verb == move.VERB]
        whole = (move.label() for move in kind if move.action == awaited.action)
        label = next(whole, kind[0].title() if kind else awaited.action.verb.replace("-", " "))
        yield Button(capitalised(label), awaited.action, "main")


def _others(outlook: Outlook) -> Iterator[Button]:
    commands, kinds = outlook.seat.commands, dict[str, list[Move[Any]]]()
    for move in outlook.legal:
        kinds.setdefault(move.VERB, []).append(move)
    for verb, (move, *others) in kinds.items():
        summary = commands[verb].summary
        if others:
            yield Button(capitalised(move.title()), move.begin(move.name), "more", [summary])
        else:
            detail = move.detail(outlook.fight) or summary
            yield Button(capitalised(move.label()), move.action, "more", [detail])
    for verb, command in commands.items():
        # What is always a seat's own to choose can be chosen anew, for as long as the rules allow.
        if command.seat == "always" and verb not in kinds:
            again = (Action.of(verb, name) for name in sorted(outlook.own))
            if allowed := next((each for each in again if leads_on(outlook, each)), None):
                yield Button(f"{capitalised(verb)} again", allowed, "more")
    if outlook.name and outlook.awaited.action and "roll" in commands:
        yield Button("Roll", Action.of("roll", outlook.name), "more", ["any skill or stat"])


def links_on(board: Board) -> dict[str, str]:
    """Give the link of all that the map shows, by the word that names it in an action."""
    zones, grid = board.map(ZoneMap), board.map(GridMap)
    squares = map(square_name, grid.reachable if grid else ())
    return {
        **{name: f"square:{name}" for name in squares},
        **{zone.name: f"zone:{zone.name}" for zone in (zones.zones if zones else ())},
        **{fighter.name: f"fighter:{fighter.name}" for fighter in board.fighters},
    }


def aimed(outlook: Outlook) -> dict[str, list[Move[Any]]]:
    """Group the legal moves by the link of each fighter, zone or square that they are aimed at."""
    on_map = {*links_on(outlook.board).values()}
    found: dict[str, list[Move[Any]]] = {}
    for move in outlook.legal:
        for link in on_map & {f"{kind.name.lower()}:{name}" for kind, name in move.aims()}:
            found.setdefault(link, []).append(move)
    return found


def as_choices(outlook: Outlook, moves: Iterable[Move[Any]], besides: str = "") -> list[Choice]:
    """Offer some moves, under a name that they need not repeat."""
    return [
        Choice(
            move.label(besides),
            move.detail(outlook.fight) or outlook.seat.commands[move.VERB].summary,
            instead=move.action,
        )
        for move in moves
    ]


def _choices(outlook: Outlook, question: Question) -> list[Choice]:
    """Where the GM could type any word, such as a weapon to invent, offer the legal moves."""
    if question.entry and not (question.option or question.spot or question.figures):
        verb, words = question.action.verb, question.action.words
        legal = [
            m for m in outlook.legal if (m.VERB, m.action.words[: len(words)]) == (verb, words)
        ]
        longer = (move for move in legal if move.action.words != words)
        return as_choices(outlook, longer) or question.choices
    return question.choices


def answers(outlook: Outlook, question: Question) -> list[Button]:
    """List the choices of a question, and then its tweaks."""
    links = links_on(outlook.board)
    choices = [
        Button(
            choice.label or choice.value
            if choice.value in links
            else capitalised(choice.label or choice.value),
            question.answered(choice),
            "main" if number and number == question.default else "plain",
            [*filter(None, (" · ".join(filter(None, choice.columns)), choice.detail))],
            None if choice.instead else links.get(choice.value),
            choice.ticked,
        )
        for number, choice in enumerate(_choices(outlook, question))
    ]
    alike = Counter(tweak.label for tweak in question.tweaks)
    tweaks = [
        Button(
            capitalised(f"{tweak.label} {tweak.value}" if alike[tweak.label] > 1 else tweak.label),
            question.tweaked(tweak),
            "tweak",
            ticked=tweak.ticked,
        )
        for tweak in question.tweaks
        if all(question.tweaked(tweak) != each.action for each in choices)
    ]
    # Only what the real fight has asked is tried there, or a missing button could tell a secret.
    for_real = bool(question.option)
    return [b for b in (*choices, *tweaks) if leads_on(outlook, b.action, for_real=for_real)]
