"""Answering a blow: declaring a defence, dodging, parrying, or taking it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Self

from tracker.engine.action import Choice, Question, Tweak
from tracker.engine.context import CommandContext
from tracker.engine.dice import Dice
from tracker.engine.rolling import succeeded
from tracker.model import names
from tracker.model.errors import Bar, Code, Refusal
from tracker.model.memo import for_latest_pairs
from tracker.rules.forbidden_lands.moves import blows, rolls
from tracker.rules.forbidden_lands.moves.blows import BlowsQueued
from tracker.rules.forbidden_lands.moves.deed import DECLARED, Deed, held_up, spend, told_as
from tracker.rules.forbidden_lands.rolls import pools
from tracker.rules.forbidden_lands.rolls.pools import Test
from tracker.rules.forbidden_lands.state.equipment import SHIELD, WEAPON
from tracker.rules.forbidden_lands.state.fight import BEFORE, DODGE, PARRY, Blow, Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import PRONE
from tracker.views.text import dim, line

STANDING, NONE, DEFENCE = "standing", "none", "defence"
STRUCK = ("armour", "ones", "critical", "resist")
"""The dice of one on whom a blow lands."""
BLOW = ("roll", *STRUCK, "venom")


class Answer(
    Deed,
    options=BLOW,
    own_dice=("roll", *STRUCK),
    rolls=True,
    menu=False,
    applies=lambda fight: fight.pending,
):
    """A target's answer to a blow that waits for one."""

    MOVES_ON = False

    @classmethod
    def who(cls, ctx: Context) -> str:
        if not (struck := [blow.target for blow in ctx.fight.pending]):
            message = "No blow is waiting for an answer. It is offered right after a hit."
            raise Refusal(Code.NOT_NOW, message)
        choices = [Choice(f.name, listed=f.name in struck) for f in ctx.fight.fighters]
        return ctx.pick("fighter", "", choices, assume=struck[0])

    @classmethod
    def barred(cls, fight: FLFight, name: str) -> Bar | None:
        if name in (struck := [blow.target for blow in fight.pending]):
            return None
        aimed = names.listing(struck) or "nobody"
        return Bar(Code.BAD_TARGET, f"The blow is aimed at {aimed}, not at {name}.")

    @classmethod
    def check(cls, ctx: Context, name: str) -> None:
        """Put the fighter's own blow first, if several are waiting."""
        if bar := cls.barred(ctx.fight, name):
            raise Refusal(*bar)
        if (blow := blow_at(ctx.fight, name)) is not ctx.fight.blow:
            others = (each for each in ctx.fight.pending if each is not blow)
            ctx.emit(BlowsQueued(blows=(blow, *others)))


class Take(
    Answer,
    usage="take A [armour=N] [ones=N]",
    summary="Take the blow",
    cost="",
    options=(*STRUCK, "venom"),
    own_dice=STRUCK,
):
    """The blow lands, on any armour."""

    def label(self, besides: str = "") -> str:
        return "take the hit"

    def play(self, ctx: Context) -> None:
        # The armour is this move's only roll, so its changes need no prefix.
        blows.land(ctx, blows.pay_declared(ctx, blow_at(ctx.fight, self.name)), prefix="")


class Defence(Answer):
    """A roll whose successes cancel the blow's."""

    how: str

    @property
    def way(self) -> str:
        """The defence as it is declared, such as "dodge-prone"."""
        return f"{self.VERB}-{self.how}"

    @classmethod
    def ways(cls, fight: FLFight, name: str) -> Iterable[Self]:
        return (way for way in open_ways(fight, blow_at(fight, name)) if isinstance(way, cls))

    @classmethod
    def check(cls, ctx: Context, name: str) -> None:
        super().check(ctx, name)
        blow = blow_at(ctx.fight, name)
        ctx.forbid(Code.CANNOT_ACT, blows.cannot_answer(ctx.fight, blow, cls.VERB))

    def test(self, fight: FLFight, blow: Blow) -> Test:
        raise NotImplementedError

    def detail(self, fight: FLFight) -> str:
        return self.test(fight, blow_at(fight, self.name)).pool.size

    def play(self, ctx: Context) -> None:
        name, blow = self.name, blow_at(ctx.fight, self.name)
        if blow.declared not in (None, self.way):
            ctx.forbid(Code.AGAINST_RULES, f"{name} declared another defence before the roll.")
        test, roll = rolls.roll(
            ctx,
            name,
            f"{name} rolls to {self.VERB}",
            lambda fight, _: self.test(fight, blow),
            notes=[line(dim(f"Each success cancels one of {blow.name}'s {blow.successes}."))],
            chance=lambda test: test.chance(spare=blow.successes - blow.needs),
            goal="escape the blow",
            secret_chance=blow.needs > 1,
        )
        count = cancelled(roll.successes, test.needs)
        speed = DECLARED if blow.paid else self.charge(ctx, test.modifiers)
        spend(ctx, name, self.VERB, speed, outcome=f"cancels {count}", in_vain=not count)
        rolls.record(ctx, self.VERB, test, roll)
        if self.how == PRONE:
            blows.floor(ctx, name)
        if count:
            succeeded(ctx, test.modifiers)
        blows.advance(ctx, blow.replace(cancelled=count, answerable=False))


class Dodge(Defence, usage="dodge A [prone|standing] [roll=N]", summary="Dodge the blow"):
    """A Move roll, which is harder for one who stays standing."""

    TOLD = "dodges"

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        ways = [Choice(PRONE, "and fall prone"), Choice(STANDING, "at −2")]
        settled = PRONE if ctx.fight.fighter(name).has(PRONE) else None
        if isinstance(chosen := declared(blow_at(ctx.fight, name)), cls):
            settled = chosen.how
        title = f"How does {name} dodge?"
        return cls(name, ctx.pick("way", title, ways, assume=settled, default=PRONE))

    def test(self, fight: FLFight, blow: Blow) -> Test:
        return pools.dodge(fight, fight.fighter(self.name), blow, standing=self.how == STANDING)


class Parry(Defence, usage="parry A [weapon|shield] [roll=N]", summary="Parry the blow"):
    """A Melee roll with a weapon or a shield."""

    TOLD = "parries"

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fighter, blow = ctx.fight.fighter(name), blow_at(ctx.fight, name)
        items, chosen = pools.parrying_items(ctx.fight, fighter, blow), declared(blow)
        usual = chosen.how if chosen and chosen.how in items else next(iter(items), WEAPON)
        choices = [Choice(WEAPON), *([Choice(SHIELD)] if fighter.shield else [])]
        item = ctx.pick("item", "", choices, assume=usual)
        ctx.forbid(Code.AGAINST_RULES, pools.cannot_parry(fighter, blow, item))
        return cls(name, item)

    def test(self, fight: FLFight, blow: Blow) -> Test:
        return pools.parry(fight, fight.fighter(self.name), blow, self.how)


def blow_at(fight: FLFight, name: str) -> Blow:
    for blow in fight.pending:
        if blow.target == name:
            return blow
    raise LookupError(name)


def declared(blow: Blow) -> Defence | None:
    deed, _, how = (blow.declared or "").partition("-")
    return (Dodge if deed == DODGE else Parry)(blow.target, how) if deed else None


@for_latest_pairs
def open_ways(fight: FLFight, blow: Blow) -> list[Defence]:
    """List the defences against a blow, with the best parry first."""
    if not (kinds := blows.affordable(fight, blow)):
        return []
    name, fighter, chosen = blow.target, fight.fighter(blow.target), declared(blow)
    ways: list[Defence] = []
    if DODGE in kinds:
        ways += [Dodge(name, PRONE), *([] if fighter.has(PRONE) else [Dodge(name, STANDING)])]
    if PARRY in kinds and not isinstance(chosen, Dodge):
        ways += [Parry(name, item) for item in pools.parrying_items(fight, fighter, blow)]
    if chosen is None:
        return ways
    # One who was to dodge standing can still dodge after being floored.
    needed = Dodge(name, PRONE) if chosen.how == STANDING else chosen
    return [chosen] if needed in ways else []


def chance_to_hit(fight: FLFight, blow: Blow, attack: Test) -> float | None:
    """Give the chance that an attack has enough successes left after the declared defence."""
    if (chosen := declared(blow)) is None:
        return attack.chance()
    defence = chosen.test(fight, blow)
    if attack.pool.unknown or defence.pool.unknown:
        return None
    total, this_many, count = 0.0, 1.0, 0
    while this_many:
        more = defence.chance(spare=count) or 0
        total += (this_many - more) * (attack.chance(spare=count) or 0)
        this_many, count = more, count + 1
    return total


@contextmanager
def declaring(ctx: Context, blow: Blow) -> Iterator[tuple[Blow, Sequence[Tweak]]]:
    """Settle the defence before the attack's roll, which is to be made within this.

    It gives the blow with its defence, and any key for the roll's prompt. A player is asked in a
    picker. A foe's defence is that key, so that a player's attack takes no further question.
    """
    fight, key = ctx.fight, ctx.scoped(DEFENCE)
    target, defences = fight.fighter(blow.target), open_ways(fight, blow)
    ways = [each.way for each in defences]
    # A seat does not speak for its target, who therefore answers after a hit.
    wanted = ways and fight.defend == BEFORE and not ctx.seat
    own = target.player or target.side in fight.trusted
    in_prompt = wanted and fight.asks_for(fight.fighter(blow.name)) and not own
    if wanted and ctx.guided and not in_prompt:
        choices = [Choice(NONE, "keeps the action", "No defence")]
        # A parry keeps its digit, whether or not the target can dodge.
        dodges, parries = {PRONE: "2", STANDING: "3"}, iter("4567890")
        for each in defences:
            digit = dodges[each.how] if isinstance(each, Dodge) else next(parries, "")
            dice = each.test(fight, blow).pool.size
            choices.append(Choice(each.way, dice, each.label().capitalize(), digit=digit))
        using = f" with {blow.power}" if blow.power else ""
        title = f"{blow.name} {told_as(blow.deed)} {target.name}{using}. Any defence?"
        ctx.offer_option(key, title, choices, who=target.name)
    way = _read_way(ctx, blow, ways, ctx.options[key]) if key in ctx.options else None
    tweaks = []
    if in_prompt:
        cycle = [NONE, *ways]
        after = cycle[(cycle.index(way) + 1) % len(cycle)] if way in cycle else cycle[1]
        label = f"{target.name}'s defence: {(way or NONE).replace('-', ' ')}"
        tweaks.append(Tweak("d", label, key, after))
    try:
        yield blow.replace(answerable=False) if way == NONE else blow.replace(declared=way), tweaks
    except Question as question:
        if in_prompt:
            question.action = question.action.replace(options={key: NONE} | question.action.options)
        raise


def _read_way(ctx: Context, blow: Blow, ways: list[str], typed: str) -> str:
    known = [f"{DODGE}-{PRONE}", f"{DODGE}-{STANDING}", f"{PARRY}-weapon", f"{PARRY}-shield"]
    way = names.match(typed, [NONE, DODGE, PARRY, *known], DEFENCE)
    if way == NONE:
        return way
    if found := next((each for each in ways if each.startswith(way)), None):
        return found
    deed, _, item = way.partition("-")
    reason = blows.cannot_answer(ctx.fight, blow, deed)
    if deed == PARRY and not reason:
        reason = pools.cannot_parry(ctx.fight.fighter(blow.target), blow, item or WEAPON)
    raise Refusal(Code.CANNOT_ACT, reason or f"{blow.target} cannot {way.replace('-', ' ')} now.")


def awaited(fight: FLFight, blow: Blow) -> Answer:
    """Give what a waiting blow comes to if nobody chooses: its declared defence, or the hit."""
    return next(iter(open_ways(fight, blow) if blow.declared else ()), None) or Take(blow.target)


def move_on(ctx: Context) -> None:
    """Settle the blows that the GM plays on past. A seat must wait for them."""
    if ctx.seat and (bar := held_up(ctx.fight, ctx.mover or "".join(ctx.unread[:1]))):
        raise Refusal(*bar)
    settle(ctx)


def settle(ctx: Context) -> None:
    """Finish the blows that nobody answered, because play has moved on.

    Each is played as a command of its own, so that it reads none of this command's dice. On the
    screen a player's dice are asked for first.
    """
    while (fight := ctx.fight).pending:
        answer = awaited(fight, blow := fight.pending[0])
        if ctx.guided and fight.asks_about(fight.fighter(blow.target)) and not ctx.seat:
            _played(fight, answer, deepcopy(ctx.dice), guided=True)
        if isinstance(answer, Defence) and answer.test(fight, blow).pool.unknown:
            answer = Take(blow.target)
        for event in _played(fight, answer, ctx.dice).events:
            ctx.emit(event)


def _played(fight: FLFight, answer: Answer, dice: Dice, guided: bool = False) -> Context:
    ctx = CommandContext(fight, answer.action, dice, guided=guided)
    ctx.take_as_read(answer.name)
    answer.check(ctx, answer.name)
    answer.play(ctx)
    return ctx


def cancelled(successes: int, needs: int) -> int:
    """Count what a defence cancels. If it was made harder, its first successes do nothing."""
    return max(successes - needs + 1, 0)
