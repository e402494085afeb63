"""Turn order, and the conditions that run out with it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tracker.engine import agenda, events, turn_events
from tracker.engine.action import Action
from tracker.engine.context import CommandContext
from tracker.engine.decision import GM, Decision, Offer, notice
from tracker.model import names
from tracker.model.errors import Bar, Code, Refusal
from tracker.model.fight import AnyFight, F, Fight
from tracker.model.fighter import DEAD, OUT, AnyFighter
from tracker.model.memo import changed_places, for_latest_pairs

NEXT = Action(verb="next")
END_OF_ROUND = "round"
PLACES, LAST = {"start": "before", "end": "after"}, "last"


def gets_turn(fighter: AnyFighter) -> bool:
    """Say whether the turn stops at a fighter. Of the fallen, it stops only at able players."""
    return fighter.standing or (fighter.player and fighter.able)


def order(fight: AnyFight) -> list[str]:
    return [f.name for f in sorted(filter(fight.is_in_order, fight.fighters), key=fight.turn_rank)]


def moment(fight: AnyFight) -> tuple[str, str | None]:
    """Word the round, and the turn if there is one."""
    if fight.ended or not fight.round:
        return f"Over in round {fight.round}" if fight.ended else "Not started", None
    return f"Round {fight.round}", fight.turn and f"{fight.turn}'s turn"


def expire(
    ctx: CommandContext[Any], is_due: Callable[[str], bool], round_: int | None = None
) -> None:
    """End each condition whose `until` has come."""
    for fighter in ctx.fight.fighters:
        for held in fighter.conditions:
            if held.until and is_due(held.until) and held.round <= (round_ or ctx.fight.round):
                ctx.emit(
                    events.ConditionGained(name=fighter.name, condition=DEAD, replaces=held.name)
                    if held.name in fighter.FATAL
                    else events.ConditionEnded(name=fighter.name, condition=held.name)
                )


def last_round(fight: AnyFight, name: str, rounds: int) -> int:
    """Find the round of a fighter's next turn after so many whole rounds from now."""
    to_come = fight.turn == name or (fight.round > 0 and name in fight.waiting)
    return fight.round + rounds + (not to_come)


def in_rounds(fight: AnyFight, rounds: int, name: str, condition: str) -> dict[str, Any]:
    """Give the `until` and `round` of a condition that lasts so many whole rounds from now."""
    if fight.turn and condition in fight.fighter(name).FATAL:
        return {"until": f"end:{name}", "round": last_round(fight, name, rounds)}
    if fight.turn:
        return {"until": f"start:{fight.turn}", "round": fight.round + rounds}
    return {"until": END_OF_ROUND, "round": max(fight.round, 1) + rounds - 1}


def check_unstarted(ctx: CommandContext[Any]) -> None:
    if ctx.fight.round:
        raise Refusal(Code.NOT_NOW, "The fight is already under way.")
    if not order(ctx.fight):
        raise Refusal(Code.NOT_NOW, "There is nobody to fight. Type add NAME side=SIDE.")


def begin(ctx: CommandContext[Any]) -> None:
    ctx.emit(events.Started())
    ctx.emit(turn_events.RoundBegan(round=1))
    pass_turn(ctx)


def pass_turn(ctx: CommandContext[Any], *, to_shown: bool = False) -> None:
    """Give the turn to the next who stands. With a queue, none is skipped or repeated.

    With `to_shown`, the fighter whose turn the seats were shown gets it even if they are down.
    """
    expire(ctx, f"end:{ctx.fight.turn}".__eq__)
    if not (to_shown or ctx.fight.sides_left or any(each.standing for each in ctx.fight.fighters)):
        return
    for name in ctx.fight.postponed:
        if gets_turn(ctx.fight.fighter(name)):
            ctx.emit(turn_events.TurnBegan(name=name))
            return
    while not _next_in_queue(ctx, to_shown):
        if ctx.fight.holds_round:
            ctx.emit(turn_events.RoundHeld())
            return
        end_round(ctx)
        if not (to_shown or ctx.fight.sides_left):
            return
        ctx.emit(turn_events.RoundBegan(round=ctx.fight.round + 1))


def end_round(ctx: CommandContext[Any]) -> None:
    expire(ctx, END_OF_ROUND.__eq__)
    expire(ctx, partial(_place_is_passed, ctx.fight, None))


def _next_in_queue(ctx: CommandContext[Any], to_shown: bool) -> bool:
    fight: AnyFight = ctx.fight
    to_come = [f for f in fight.fighters if f.name in fight.waiting and fight.is_in_order(f)]
    queue = [each.name for each in sorted(to_come, key=fight.turn_rank)]
    shown, gone_by = fight.shown_turn, set[str]()
    if shown and fight.round <= shown.round:
        # The real turn never falls behind the one that the seats have been shown.
        seen = [name for name in queue if not fight.fighter(name).hidden]
        gone_by = set(seen if fight.round < shown.round else shown.passed)
        if shown.name in seen and fight.round == shown.round:
            later = [n for n in seen[: seen.index(shown.name)] if n not in gone_by]
            at = queue.index(shown.name) + 1
            queue = [name for name in queue[:at] if name not in later] + later + queue[at:]
    passed: list[str] = []
    timed = [held for fighter in fight.fighters for held in fighter.conditions if held.until]
    for name in queue:
        if timed:
            expire(ctx, partial(_place_is_passed, ctx.fight, ctx.fight.fighter(name)))
            expire(ctx, f"start:{name}".__eq__)
        promised = to_shown and shown is not None and name == shown.name
        if name not in gone_by and (promised or gets_turn(ctx.fight.fighter(name))):
            ctx.emit(turn_events.TurnBegan(name=name, passed=tuple(passed)))
            return True
        passed.append(name)
        expire(ctx, f"end:{name}".__eq__)
    return False


def remove(ctx: CommandContext[Any], name: str) -> None:
    """Remove a fighter, and time by their place in the order what was timed by their turn."""
    before: AnyFight = ctx.fight
    place = before.fighter(name).initiative
    ctx.emit(events.Removed(name=name))
    if before.turn == name:
        expire(ctx, f"end:{name}".__eq__)
    due = before.round + (name not in before.waiting) if before.turn else 0
    for fighter in ctx.fight.fighters:
        for held in fighter.conditions:
            edge, _, timer = (held.until or "").partition(":")
            if edge in PLACES and timer == name:
                until = f"after:{LAST}" if place is None else f"{PLACES[edge]}:{place}"
                ctx.emit(
                    events.ConditionGained(
                        name=fighter.name,
                        condition=held.name,
                        until=until,
                        round=max(held.round, due),
                    )
                )
    if before.turn == name:
        pass_turn(ctx)


def _place_is_passed(fight: AnyFight, next_up: AnyFighter | None, until: str) -> bool:
    """Say whether a place in the order has gone by. With nobody next up, all have."""
    edge, _, place = until.partition(":")
    if edge not in PLACES.values() or next_up is None or place == LAST:
        return edge in PLACES.values() and next_up is None
    own, theirs = (fight.turn_rank(f)[0] for f in (next_up, next_up.replace(initiative=int(place))))
    return own > theirs or (own == theirs and edge == "before")


def barred(fight: AnyFight, fighter: AnyFighter) -> Bar | None:
    """Say why a fighter may not act now. Before the start, anyone may."""
    if not fighter.able:
        state = names.listing(fighter.condition_names()) or "not a fighter"
        return Bar(Code.CANNOT_ACT, f"{fighter.name} is {state}, and cannot act.")
    if fight.ended:
        return Bar(Code.NOT_NOW, "The fight has been ended.")
    if fight.round and fight.turn != fighter.name:
        whose = f"It is {fight.turn or 'nobody'}'s turn, not {fighter.name}'s."
        return Bar(Code.NOT_YOUR_TURN, f"{whose} next passes it on.")
    return None


def refuse(ctx: CommandContext[Any], name: str, bar: Bar | None) -> None:
    """Refuse for a bar, if there is one. Those who share a place in the order may act together."""
    if bar and not (bar.code is Code.NOT_YOUR_TURN and _goes_along(ctx, name)):
        ctx.forbid(*bar)


def check_turn(ctx: CommandContext[Any], fighter: AnyFighter) -> None:
    refuse(ctx, fighter.name, barred(ctx.fight, fighter))


def _goes_along(ctx: CommandContext[Any], name: str) -> bool:
    """Say whether a fighter is one of several, and shares the place of the one who has the turn."""
    if not (ctx.one_of and ctx.fight.turn):
        return False
    fighter, acting = ctx.fight.fighter(name), ctx.fight.fighter(ctx.fight.turn)
    return (fighter.side, fighter.initiative) == (acting.side, acting.initiative)


def may_act(fight: AnyFight, fighter: AnyFighter) -> bool:
    """Say whether `check_turn` would let a fighter act."""
    return fighter.able and not fight.ended and (not fight.round or fight.turn == fighter.name)


@for_latest_pairs
def changed(before: "Fight[F, Any]", fight: "Fight[F, Any]") -> list[tuple[F, F]]:
    """List the fighters whom an action has changed, each as they were and as they are."""
    old, new, pairs = before.fighters, fight.fighters, []
    for at in () if new is old else changed_places(old, new):
        if before.holds(name := new[at].name):
            pairs.append((before.fighter(name), new[at]))
    return pairs


def report_falls(before: AnyFight, ctx: CommandContext[Any]) -> None:
    """Say who has been felled, and when that leaves one side alone."""
    for was, fighter in changed(before, ctx.fight):
        if fighter.felled and not was.felled:
            state = names.listing(sorted({*fighter.derived.conditions} - {*was.derived.conditions}))
            ctx.emit(events.Fell(name=fighter.name, state=state or OUT))
    if is_just_decided(before, ctx.fight):
        ctx.emit(events.Decided(left=tuple(ctx.fight.sides_left)))


def is_just_decided(before: AnyFight, fight: AnyFight) -> bool:
    """Say whether an action has decided the fight. A goal has an announcement of its own."""
    if not (before.round and (outcome := fight.outcome)) or outcome.why in ("goal", "ended"):
        return False
    return not before.outcome and not any(goal.holds(fight) for goal in fight.goals)


def ending(fight: AnyFight) -> list[Offer]:
    return [Offer("E", "end the fight", Action.of("end"))] if fight.outcome else []


def over(fight: AnyFight, offers: Sequence[Offer] = ()) -> Decision:
    by_goal = fight.outcome and fight.outcome.goal
    won = (
        f" {agenda.verdict(fight)}" if by_goal else f" {fight.winner} won." if fight.winner else ""
    )
    return notice(f"The fight is over.{won}", offers)


def unstarted(ready: object, offers: Sequence[Offer] = ()) -> Decision:
    """Wait for the start, or for the fighters without whom the fight is not `ready`."""
    text = "Start the fight" if ready else "Add fighters, on at least two sides"
    return Decision(GM, "choice", text, Action.of("start" if ready else "add"), offers=offers)


def awaited(fight: AnyFight, offers: Sequence[Offer] = ()) -> Decision:
    """Give what a fight of turns waits for: its start, a turn, or nothing."""
    if fight.ended:
        return over(fight, offers)
    if not fight.round:
        return unstarted(fight.sides[1:] or fight.contenders[1:], offers)
    text = f"{fight.turn}'s turn" if fight.turn else f"Round {fight.round}"
    if outcome := fight.outcome:
        if not outcome.winner:
            return notice("Nobody is left standing.")
        won = f"{outcome.winner} win: {outcome.goal}"
        text = won if outcome.goal else f"Only {outcome.winner} still stand"
        offers = [*ending(fight), *offers]
    return Decision(fight.turn or GM, "turn", text, NEXT, "next turn", offers)


def waiting(fight: AnyFight) -> list[Decision]:
    """List the decisions of a game that has only turns."""
    return [awaited(fight)]
