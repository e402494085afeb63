"""A simulation's results, as lines with bars."""

from collections.abc import Iterator, Sequence

from tracker.drawing.cells import padded, width_of
from tracker.engine import agenda
from tracker.model import names
from tracker.model.fight import AnyFight
from tracker.model.fighter import TEMPERAMENTS
from tracker.simulate.results import Results, knows_deaths, party, sides
from tracker.views.text import Line, Span, dim, line, percent, side_mark, side_tone, strong

BAR, LONGEST_LABEL = 30, 22


def report(fight: AnyFight, results: Results) -> Iterator[Line]:
    fighters = [fighter for fighter in fight.fighters if fighter.standing]
    labels = [*sides(fight), *(fighter.name for fighter in fighters), "Nobody"]
    column = min(max(width_of(line(label)) for label in labels), LONGEST_LABEL) + 2

    def label(name: str, side: str) -> Line:
        return padded(
            line(side_mark(sides(fight), side), Span(name, side_tone(sides(fight), side))), column
        )

    yield line(Span("Who wins", "heading"), dim(f"  in {names.counted(results.runs, 'run')}"))
    for side in sides(fight):
        yield line(label(side, side), _win_bar(fight, results, side))
    if share := results.share(None):
        yield line(
            label("Nobody", ""),
            _bar((share, "█", "dim")),
            _percent(share),
            dim("  a draw, an escape or no end"),
        )
    if results.fault:
        yield line(Span(f"A run stopped short: {results.fault[1]}", "bad"))
    short, median, long = (results.length(share) for share in (0.1, 0.5, 0.9))
    spread = f"take {short} to {long}" if short < long else "take just that"
    yield line(
        "It lasts ", strong(names.counted(median, "round")), dim(f", and 8 runs in 10 {spread}.")
    )
    yield ()
    if fight.goals:
        yield line(Span("Which goals are met", "heading"), dim("  or have no foe left in the way"))
        for goal in fight.goals:
            share = results.goals[goal.name] / results.runs
            bar = _bar((share, "█", side_tone(sides(fight), goal.side)))
            yield line(label(goal.side, goal.side), bar, _percent(share), " ", goal.name)
        yield ()
    known = knows_deaths(fight)
    heads = dim(" down  dead" if known else " down")
    yield line(padded(line(Span("Who falls", "heading")), column + BAR), heads)
    for fighter in fighters:
        down, dead = (count[fighter.name] / results.runs for count in (results.down, results.dead))
        bar = _bar((dead * known, "█", "bad"), (down - dead * known, "━", "warn"))
        died = line(" ", _percent(dead)) if known else ()
        yield line(label(fighter.name, fighter.side), bar, _percent(down), died)
    yield ()
    yield from _assumed(fight)


def varied_report(rows: Sequence[tuple[str, int, AnyFight, Results]]) -> Iterator[Line]:
    kind, _, fight, results = rows[0]
    side = party(fight)
    yield line(
        Span(f"The chance that {side} win", "heading"),
        dim(f"  {names.counted(results.runs, 'run')} each"),
    )
    for _, count, each, results in rows:
        yield line(f"{kind} ×{count:<3}", _win_bar(each, results, side))
    yield ()
    yield from _assumed(fight)


def _assumed(fight: AnyFight) -> Iterator[Line]:
    for tactics, does in TEMPERAMENTS.items():
        if whom := [f.name for f in fight.fighters if f.standing and f.tactics == tactics]:
            everyone = len(whom) == sum(fighter.standing for fighter in fight.fighters)
            yield line(
                dim(f"Assumed to {does}: {'all' if everyone else ', '.join(names.abridged(whom))}.")
            )
    for key in ("hunts", "guards"):
        for name in dict.fromkeys(filter(None, (getattr(f, key) for f in fight.fighters))):
            whom = [f.name for f in fight.fighters if getattr(f, key) == name]
            yield line(dim(f"Assumed to {key[:-1]} {name}: {', '.join(names.abridged(whom))}."))
    for trigger in (each for each in agenda.to_come(fight) if each.round or each.who):
        yield line(dim(f"Played too: {trigger.name}, {agenda.when(fight, trigger)}."))


def _win_bar(fight: AnyFight, results: Results, side: str) -> Line:
    share = results.share(side)
    bar = _bar((share, "█", side_tone(sides(fight), side)))
    return line(bar, _percent(share), dim(f" ±{max(round(100 * results.margin(side)), 1)}"))


def _bar(*parts: tuple[float, str, str]) -> Line:
    spans, total, drawn = [], 0.0, 0
    for share, mark, tone in parts:
        total += share
        spans.append(Span(mark * (round(total * BAR) - drawn), tone))
        drawn = round(total * BAR)
    return line(*spans, Span("·" * (BAR - drawn), "frame"))


def _percent(share: float) -> Span:
    return Span(f"{percent(share):>5}", "strong" if share else "dim")
