"""Rolling a pool, and letting its player choose the dice to reroll and to keep."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.engine.action import Choice, Question, Tweak
from tracker.engine.changes import CHOOSING
from tracker.engine.dice import check_pool
from tracker.engine.words import whole_number
from tracker.model import names
from tracker.model.errors import Code, Refusal
from tracker.rules.l5r.rolls import dice
from tracker.rules.l5r.rolls.dice import Die, Pool
from tracker.rules.l5r.rolls.keeping import Keeper
from tracker.rules.l5r.state.fight import Context
from tracker.rules.l5r.state.fighter import L5RFighter
from tracker.views.text import dim, line, strong


class Chooser(NamedTuple):
    """The one whose dice they are."""

    ctx: Context
    fighter: L5RFighter
    prefix: str
    """What the options of this roll begin with."""
    is_asked: bool
    tweaks: Sequence[Tweak] = ()
    """The keys for keeping further dice."""

    def key(self, option: str) -> str:
        return self.ctx.scoped(self.prefix + option)

    def question(self, message: str, option: str, **more: Any) -> Question:
        key, who = self.key(option), self.fighter.name
        return Question(message, action=self.ctx.action, option=key, who=who, **more)


class Selection(NamedTuple):
    """A choice of some of the dice."""

    verb: str
    """What is done to them, which is also the option that names them."""
    least: int
    most: int
    usual: list[int]
    outcome: Callable[[Sequence[Die]], str]
    fault: Callable[[Sequence[Die]], str | None] = lambda chosen: None


def rolled(chooser: Chooser, pool: Pool, keeper: Keeper) -> list[Die]:
    """Roll a pool. What the roller does not choose, the keeper does."""
    ctx, fighter, counts = chooser.ctx, chooser.fighter, pool.counts
    check_pool(sum(counts.values()))
    fallen = [Die.rolled(kind, ctx.dice) for kind, n in counts.items() for _ in range(n)]

    def roll_again(places: Sequence[int]) -> None:
        for at in places:
            fallen[at] = fallen[at].rerolled(ctx.dice)

    if pool.forced.total:
        roll_again(keeper.forced(fallen, pool.forced.total))
    if most := pool.rerolls.total:
        usual = keeper.rerolled(fallen, most)
        again = Selection("reroll", 0, most, usual, lambda some: f"{len(some)} of {most}")
        roll_again(_select(chooser, fallen, again))
    elif chooser.key("reroll") in ctx.options:
        raise Refusal(Code.BAD_INPUT, "Nothing lets this check reroll. Add advantage=1, say.")
    if pool.reserve:
        fallen = keeper.with_reserve(fallen, pool.reserve)
    keep = keeper.kept(fallen)
    if keep and (chooser.is_asked or chooser.key("keep") in ctx.options):
        keep = _select(chooser, fallen, _keeping(fighter, pool, keep))
    for at in keep:
        fallen[at] = fallen[at].marked(kept=True)
    asked = 0
    for at, die in enumerate(fallen):
        if die.kept and die.explodes:
            extra = Die.rolled(die.kind, ctx.dice)
            wanted = keeper.keeps_extra(
                extra,
                len([each for each in fallen if each.kept and each.success]),
                more_to_come=any(each.kept and each.explodes for each in fallen[at + 1 :]),
            )
            if extra.strife and not fighter.compromised:
                wanted, asked = _keep_extra(chooser, extra, asked, wanted), asked + 1
            fallen.append(extra.marked(kept=wanted, extra=True))
    return fallen


def _keeping(fighter: L5RFighter, pool: Pool, usual: list[int]) -> Selection:
    def outcome(kept: Sequence[Die]) -> str:
        successes, opportunities, strife = dice.symbols(kept)
        got = names.counted(successes, "success")
        return f"{got} at TN {pool.tn.total}, {opportunities} opp., {strife} strife"

    def fault(kept: Sequence[Die]) -> str | None:
        if fighter.compromised and any(die.strife for die in kept):
            return f"{fighter.name} is compromised, and cannot keep dice with strife."
        return None

    return Selection("keep", 1, pool.kept, usual, outcome, fault)


def _select(chooser: Chooser, fallen: Sequence[Die], what: Selection) -> list[int]:
    chosen, typed = what.usual, chooser.ctx.options.get(chooser.key(what.verb))
    if typed is None:
        if chooser.is_asked:
            chooser.ctx.offer(lambda: _question(chooser, fallen, what, chosen, None))
        return chosen
    if numbers := typed.removesuffix(CHOOSING):
        places = (
            whole_number(n, f"die to {what.verb}", 0, len(fallen)) for n in numbers.split(",")
        )
        chosen = sorted({place - 1 for place in places if place})
    fault = what.fault([fallen[at] for at in chosen])
    if not what.least <= len(chosen) <= what.most:
        fault = f"{what.verb.title()} from {what.least} to {what.most} dice."
    if typed.endswith(CHOOSING):
        raise _question(chooser, fallen, what, chosen, fault)
    if fault:
        raise Refusal(Code.BAD_INPUT, fault)
    return chosen


def _question(
    chooser: Chooser, fallen: Sequence[Die], what: Selection, chosen: list[int], fault: str | None
) -> Question:
    def written(places: Sequence[int]) -> str:
        return ",".join(str(at + 1) for at in sorted(places)) or "0"

    choices = [
        Choice(
            written([*{*chosen} ^ {at}]) + CHOOSING,
            die.words,
            f"{die.kind} {die.face or '–'}",
            ticked=at in chosen,
        )
        for at, die in enumerate(fallen)
    ]
    done = written(chosen) + (CHOOSING if fault else "")
    outcome = fault or what.outcome([fallen[at] for at in chosen])
    choices.append(Choice(done, outcome, f"{what.verb.title()} these"))
    faces = ", ".join(f"{at} {die.words}" for at, die in enumerate(fallen, 1))
    may_add = what.verb == "keep" and chooser.key("reroll") not in chooser.ctx.options
    tweaks = [Tweak("r", "reroll for an advantage", chooser.key("advantage"), "1")] * may_add
    return chooser.question(
        f"The dice are: {faces}. Add {chooser.key(what.verb)}={written(chosen)}, say.",
        what.verb,
        title=f"Which dice does {chooser.fighter.name} {what.verb}?",
        known=choices,
        notes=[line(strong(f"Up to {what.most}."), dim(" Choose a die to take or drop it."))],
        default=len(fallen),
        tweaks=[*tweaks, *(chooser.tweaks if what.verb == "keep" else ())],
    )


def _keep_extra(chooser: Chooser, die: Die, asked: int, usual: bool) -> bool:
    """Read from `more=` whether to keep an exploded die that shows strife."""
    answers = chooser.ctx.options.get(chooser.key("more"), "").lower()
    if set(answers) - {"y", "n"}:
        why = "more= takes a y or an n for each exploded die with strife, such as more=yn."
        raise Refusal(Code.BAD_INPUT, why)
    if asked < len(answers):
        return answers[asked] == "y"
    if chooser.is_asked:
        title = f"The explosion rolls {die.words}."
        choices = [Choice(f"{answers}y", label="Keep it"), Choice(f"{answers}n", label="Drop it")]
        asking = chooser.question(title, "more", title=title, known=choices, default=int(not usual))
        chooser.ctx.offer(asking)
    return usual
